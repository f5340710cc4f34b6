"""The model under check: its vocabulary, its settings, and what several checks derive from them."""

import shlex
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from inspector.analysis.find.check import chats
from inspector.analysis.find.check.problems import NotApplicableError, quoted
from inspector.core import wording
from inspector.core.rules import NoRules, PipelineRules
from inspector.core.vocabulary import Vocabulary
from inspector.encoding.encoders import encoder_for
from inspector.loaders import tokenizer_classes
from inspector.loaders.model.read import settings_of
from inspector.loaders.model.settings import NamedToken, Settings
from inspector.writers import pruned_record


@dataclass(frozen=True)
class Model:
    vocabulary: Vocabulary
    has_all_files: bool = True
    """False if the hub may have files of this model that are not at hand."""
    weights: str | None = None
    """What the user gave as `--weights`."""

    @property
    def settings(self) -> Settings:
        return settings_of(self.vocabulary)

    @property
    def was_pruned(self) -> bool:
        """Whether `prune` wrote this folder, or the one that it was extended from."""
        folder = self.settings.folder
        return folder is not None and (folder / pruned_record.NAME).is_file()

    @property
    def file(self) -> str:
        """The name of the vocabulary's own file."""
        files = self.vocabulary.source.files
        return files[0].name if files and files[0].suffix else self.vocabulary.name

    def command(self, words: str, *, with_weights: bool = False) -> str:
        """Return the command line that runs a command of Inspector on this model."""
        if with_weights and self.weights:
            words += f" --weights {shlex.quote(self.weights)}"
        return f"inspector {words} -v {shlex.quote(self.vocabulary.name)}"

    @cached_property
    def stated_ids(self) -> dict[str, int]:
        """The id in the vocabulary of each token that is matched whole, before a text is cut."""
        vocabulary = self.vocabulary
        entries = vocabulary.entries or [data.decode(errors="replace") for data in vocabulary.data]
        ids = {entries[vocabulary.index_of(i)]: i for i in sorted(vocabulary.reserved)}
        # The libraries make a special token of an ordinary one that a setting names.
        named = [*self.settings.named_tokens, *self.settings.implied.values()]
        if others := {token.text for token in named} - ids.keys():
            ids |= {e: i for e, i in zip(entries, vocabulary.ids, strict=True) if e in others}
        if self.settings.library == "llama.cpp" and self.settings.stop:
            ids |= {entries[i]: i for i in self.settings.stop.ids}
        ids.pop("", None)
        return ids

    @cached_property
    def missing(self) -> list[NamedToken]:
        """The tokens that a setting names and that no file gives an id."""
        by_text = {token.text: token for token in reversed(self.settings.named_tokens)}
        numbered = {*self.stated_ids, *(m.content for m in self.vocabulary.source.moved_ids)}
        return [token for text, token in reversed(by_text.items()) if text not in numbered]

    @property
    def appends_missing(self) -> bool:
        """Whether transformers surely appends them. Some classes number their tokens in code."""
        vocabulary, folder = self.vocabulary, self.settings.folder
        if vocabulary.format == "tokenizer.json":
            return True
        if vocabulary.guess or folder is None or (folder / "tokenizer.json").exists():
            return False
        is_llama = self.settings.class_stem in tokenizer_classes.LLAMA
        return is_llama or vocabulary.format in ("vocab.json", "vocab.txt")

    @cached_property
    def special_ids(self) -> dict[str, int]:
        """The id that the library gives each token that is matched whole, once it has loaded."""
        ids = self.stated_ids | {m.content: m.real for m in self.vocabulary.source.moved_ids}
        if self.appends_missing:
            ordinary = [self.vocabulary.ids[i] for i in self.vocabulary.ordinary_indexes[-1:]]
            first = max([*ordinary, *ids.values()], default=-1) + 1
            ids |= {token.text: first + n for n, token in enumerate(self.missing)}
        return ids

    def token(self, key: str) -> NamedToken | None:
        """Return the token under a key such as `eos_token`, by the files or else by the class."""
        implied = self.settings.implied.get(key)
        usable = implied if implied and implied.text in self.stated_ids else None
        return self.settings.named.get(key, usable)

    def token_id(self, key: str) -> int | None:
        token = self.token(key)
        return self.special_ids.get(token.text) if token else None

    def label(self, token_id: int) -> str:
        """Return a token for a message, as in "</s> (2)"."""
        text = next((text for text, i in self.special_ids.items() if i == token_id), None)
        if text is None and token_id in self.vocabulary:
            text = self.vocabulary[token_id].display
        return f"{token_id} (no token)" if text is None else f"{quoted(text)} ({token_id})"

    def labels(self, ids: Iterable[int]) -> str:
        return wording.some([self.label(token_id) for token_id in ids], 3)

    @property
    def can_encode(self) -> bool:
        rules = self.vocabulary.rules
        return not (isinstance(rules, NoRules) or rules.stand_in)

    @cached_property
    def matching(self) -> Vocabulary:
        """The vocabulary as a model uses it: the name of a special token gives its id."""
        if not self.can_encode:
            raise NotApplicableError("Inspector can't reproduce this tokenizer")
        vocabulary, rules, options = self.vocabulary, self.vocabulary.rules, self.settings.matching
        if isinstance(rules, PipelineRules):
            added = rules.settings.get("added_tokens") or []
            added = [token | options.get(token["content"], {}) for token in added]
            rules = replace(rules, settings=rules.settings | {"added_tokens": added})
        reserved = dict(vocabulary.reserved)
        for token_id in self.stated_ids.values():
            reserved[token_id] = "added"
        return replace(vocabulary, rules=rules, reserved=reserved)

    def encode(self, text: str) -> list[int]:
        return encoder_for(self.matching).encode(text)

    @cached_property
    def rendered(self) -> list[chats.Rendered]:
        """What each chat template makes of a few conversations."""
        keys = [*self.settings.named, *self.settings.implied]
        tokens = {key: token.text for key in keys if (token := self.token(key))}
        if self.settings.library == "llama.cpp":  # it always defines these two
            tokens = {"bos_token": "", "eos_token": ""} | tokens
        return chats.render(self.settings.templates, tokens)

    @property
    def chat(self) -> chats.Rendered | None:
        """The same for the template that is used unless another is asked for."""
        return next((found for found in self.rendered if found.template.name == "default"), None)
