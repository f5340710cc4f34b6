"""Encoding by a tokenizer.json's pipeline, with tokenizers."""

import re
from collections.abc import Sequence
from functools import cached_property

from inspector.core.merges import ListedMerges
from inspector.core.rules import ADDED_TOKEN_FLAGS, Json, PipelineRules, steps_of
from inspector.core.spelling import BYTE_TABLE, byte_piece
from inspector.core.utf8 import loose
from inspector.core.vocabulary import Vocabulary
from inspector.encoding.library import Encoder, PreToken, calling
from inspector.encoding.pretokenizer import PreTokenizer
from inspector.encoding.tokenizers_library import Tokenizer

_FLAGS = dict.fromkeys((*ADDED_TOKEN_FLAGS, "special"), False)
_LEFT_OUT = ("truncation", "padding", "post_processor", "role_to_token")
_OUTSIDE_BYTE_TABLE = re.compile(f"[^{re.escape(BYTE_TABLE)}]")


class TokenizersEncoder(Encoder):
    """Encodes with tokenizers.

    The library is given indexes in place of ids, because it renumbers added tokens after a gap.
    """

    library = "tokenizers"

    def __init__(self, vocabulary: Vocabulary, rules: PipelineRules) -> None:
        self._vocabulary, self._repairs_text = vocabulary, rules.repairs_text
        self._settings = {k: v for k, v in rules.settings.items() if k not in _LEFT_OUT}
        self.whole_first = bool(rules.settings["model"].get("ignore_merges"))
        self._spare_pieces: list[str] = []
        """The byte pieces that the vocabulary lacks. They get indexes past its end."""
        if rules.drops_missing_bytes:
            pieces = set(map(byte_piece, range(256)))
            self._spare_pieces = sorted(pieces.difference(vocabulary.entries or ()))
        self._dense = vocabulary.ids[-1] == len(vocabulary) - 1 and not self._spare_pieces
        with calling(self.library, vocabulary):
            self.may_skip_text = any(map(_removes_text, steps_of(self._settings)))
            self.unknown = self._find_unknown()
            added = [t | {"id": vocabulary.index_of(t["id"])} for t in self._added_tokens()]
            spec = self._settings | {"model": self._model(), "added_tokens": added}
            self._tokenizer = Tokenizer(spec, vocabulary.name)

    def encode(self, text: str) -> list[int]:
        with calling(self.library, self._vocabulary):
            return self._ids(self._tokenizer.encode(self._repaired(text)))

    def encode_batch(self, texts: Sequence[str]) -> list[list[int]]:
        with calling(self.library, self._vocabulary):
            batch = self._tokenizer.encode_batch(list(map(self._repaired, texts)))
            return list(map(self._ids, batch))

    def normalize(self, text: str) -> str:
        with calling(self.library, self._vocabulary):
            return loose(b"".join(part.data for part in self._normalizer(self._repaired(text))))

    def pretokens(self, text: str) -> list[PreToken]:
        with calling(self.library, self._vocabulary):
            return self._pretokenizer(self._repaired(text))

    def _ids(self, indexes: list[int]) -> list[int]:
        ids = self._vocabulary.ids
        return indexes if self._dense else [ids[index] for index in indexes if index < len(ids)]

    def _repaired(self, text: str) -> str:
        if not self._repairs_text:
            return text
        import html

        import ftfy

        return html.unescape(html.unescape(ftfy.fix_text(text)))

    @cached_property
    def _pretokenizer(self) -> PreTokenizer:
        return PreTokenizer(self._settings, self._added_tokens(), self._vocabulary.spelling.space)

    @cached_property
    def _normalizer(self) -> PreTokenizer:
        later_steps = ("pre_tokenizer", "piece_normalizer")
        settings = {key: v for key, v in self._settings.items() if key not in later_steps}
        return PreTokenizer(settings, (), self._vocabulary.spelling.space)

    def _find_unknown(self) -> int | None:
        model, vocabulary = self._settings["model"], self._vocabulary
        entries = vocabulary.entries or ()
        if model.get("unk_token") in entries:
            return vocabulary.ids[entries.index(model["unk_token"])]
        return None if model.get("unk_id") is None else int(model["unk_id"])

    def _added_tokens(self) -> list[Json]:
        vocabulary, entries = self._vocabulary, self._vocabulary.entries or ()
        listed = {token["id"]: token for token in self._settings.get("added_tokens") or ()}
        return [
            _FLAGS | listed.get(i, {"id": i, "content": entries[vocabulary.index_of(i)]})
            for i, kind in vocabulary.reserved.items()
            if kind == "added" and vocabulary[i].data
        ]

    def _model(self) -> Json:
        vocabulary, model = self._vocabulary, dict(self._settings["model"])
        entries, hidden = list(vocabulary.entries or ()), self._hidden_ids()
        for token_id in hidden:
            entries[vocabulary.index_of(token_id)] = f"\uffff{token_id}\uffff"
        if self.unknown is not None and "unk_token" in model:
            model["unk_token"] = entries[vocabulary.index_of(self.unknown)]
        if vocabulary.scores is not None:
            return model | {"vocab": list(zip(entries, vocabulary.scores, strict=True))}
        model["vocab"] = {entry: index for index, entry in enumerate(entries + self._spare_pieces)}
        if isinstance(merges := vocabulary.merges, ListedMerges):
            # An added token that is in the model too has the model's spelling there.
            model["vocab"] |= {
                entry: vocabulary.index_of(i)
                for entry, i in merges.id_of.items()
                if vocabulary.reserved.get(i) == "added"
            }
            model["dropout"] = None
            model["merges"] = merges.pairs(without=hidden)
        return model

    def _hidden_ids(self) -> set[int]:
        """Return the tokens that the model must not find in a text.

        A Unigram model would find a special token such as `<s>`. tokenizers 1.x would take a
        byte-level entry that is not spelled in the byte table for raw text, unlike 0.x.
        """
        vocabulary = self._vocabulary
        hidden = {i for i, kind in vocabulary.reserved.items() if kind == "special"}
        if vocabulary.spelling.byte_table and self._settings.get("version") != "2.0":
            entries = zip(vocabulary.ids, vocabulary.entries or (), strict=True)
            raw = {i for i, entry in entries if _OUTSIDE_BYTE_TABLE.search(entry)}
            hidden |= raw - vocabulary.reserved.keys()
        return hidden


def _removes_text(step: Json) -> bool:
    behavior = str(step.get("behavior")).lower()
    return step.get("type") == "CharDelimiterSplit" or behavior == "removed"
