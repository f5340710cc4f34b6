"""The markers that a chat template writes, such as `<|im_end|>`, and which are not one token."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from inspector.analysis.find.check.chats import Rendered
from inspector.analysis.find.check.model import Model
from inspector.analysis.find.check.problems import Problem, quoted
from inspector.core.wording import some
from inspector.encoding.added import AddedTokens

MARKER = re.compile(r"<<[^\s<>]{1,40}>>|<[^\s<>]{1,60}>|<[|｜]\w{1,40}[|｜]|\[/?[A-Z_]{3,40}\]")
"""The look of a marker. One alternative finds `<|im_end|` with its end missing."""

_MOST_MARKERS = 50
_ALIKE = 0.8


def tokens_in(model: Model, text: str) -> list[int]:
    """Return the ids of the special tokens in a text. Added runs of white space do not count."""
    present = {name: i for name, i in model.special_ids.items() if name.strip() and name in text}
    return [token_id for _, token_id in AddedTokens(present).cut(text) if token_id is not None]


def strays_in(model: Model, text: str) -> list[str]:
    """Return whatever looks like a marker in a text but is not a token."""
    return [marker for marker in _not_special(model, text) if not model.vocabulary.find(marker)]


def _not_special(model: Model, text: str) -> list[str]:
    present = {name: i for name, i in model.special_ids.items() if name in text}
    whole = {name: i for name, i in present.items() if len(name) > 2}
    rest = (part for part, token_id in AddedTokens(whole).cut(text) if token_id is None)
    found = list(dict.fromkeys(marker for part in rest for marker in MARKER.findall(part)))
    return found[:_MOST_MARKERS]


def split_markers(model: Model) -> Iterator[Problem]:
    """Find the markers that a chat template writes and the tokenizer splits into pieces.

    Healthy models write some markers as text, so it is an error only with more evidence.
    """
    if not model.special_ids:  # the file names none, so the model's code does
        return
    seen: set[str] = set()
    for rendered in model.rendered:
        strays = dict.fromkeys(m for text in rendered.plain_texts for m in strays_in(model, text))
        harmless = []
        for marker in (marker for marker in strays if marker not in seen):
            if problem := _misspelled(model, rendered, marker) or _ends_turn(
                model, rendered, marker
            ):
                yield problem
            else:
                harmless.append(quoted(marker))
        seen.update(strays)
        if harmless and rendered is model.chat:
            yield Problem(
                "note",
                f"The chat template writes {some(harmless, 4)} as plain text, in several tokens. "
                "A user can type the same.",
                "Nothing, if the model was trained so.",
                rendered.template.file,
            )
    if model.chat and model.can_encode:
        yield from _unmatched(model, model.chat)
        yield from _ordinary(model, model.chat)


def _misspelled(model: Model, rendered: Rendered, marker: str) -> Problem | None:
    likeness, meant = max((_likeness(marker, name), name) for name in model.special_ids)
    if likeness < _ALIKE:
        return None
    return Problem(
        "error" if rendered is model.chat else "warning",
        f"The chat template writes {quoted(marker)}, which is not a token. The model gets "
        f"{_pieces(model, marker)} in place of {model.label(model.special_ids[meant])}.",
        f"Write {quoted(meant)} in the template.",
        rendered.template.file,
        [model.special_ids[meant]],
    )


def _likeness(marker: str, name: str) -> float:
    """Compare two markers by their letters. `</a>` and `[A]` are no misspellings of `<a>`."""
    first, second = ("".join(filter(str.isalnum, text)).lower() for text in (marker, name))
    if ("/" in marker) != ("/" in name) or marker[0] != name[0] or not first:
        return 0
    if first == second:
        return 1
    if min(len(first), len(second)) < 4 or abs(len(first) - len(second)) > 2:
        return 0
    return SequenceMatcher(None, first, second).ratio()


def _ends_turn(model: Model, rendered: Rendered, marker: str) -> Problem | None:
    """Report a marker that alone ends an answer and is not a token, so generation can't stop."""
    after_last, between = rendered.after_answers() or ("", "")
    if rendered is not model.chat or not after_last.lstrip().startswith(marker):
        return None
    stop_strings = model.settings.stop_strings
    if tokens_in(model, after_last) or any(text in after_last + between for text in stop_strings):
        return None
    return Problem(
        "error",
        f"The chat template ends a turn with {quoted(marker)}, which is not a token. "
        f"The model gets {_pieces(model, marker)}, and generation can't stop there.",
        "Use the template that the model was trained with, or add the token and train it.",
        rendered.template.file,
    )


def _unmatched(model: Model, rendered: Rendered) -> Iterator[Problem]:
    """Encode the conversations, and find the special tokens that do not come out whole."""
    lost: dict[str, int] = {}
    for text in rendered.plain_texts:
        present = {name: i for name, i in model.stated_ids.items() if name.strip() and name in text}
        written = [(name, i) for name, i in AddedTokens(present).cut(text) if i is not None]
        ids = model.encode(text)
        lost |= {name: i for name, i in set(written) if ids.count(i) < written.count((name, i))}
    for name, token_id in sorted(lost.items()):
        yield Problem(
            "error",
            f"The tokenizer does not match {model.label(token_id)} where the chat template writes "
            "it, so the model gets it as plain text.",
            f'Set "normalized" and "single_word" to false for {quoted(name)} in {model.file}.',
            model.file,
            [token_id],
        )


def _ordinary(model: Model, rendered: Rendered) -> Iterator[Problem]:
    """Find the markers that are ordinary tokens, which no merge builds."""
    written = (marker for text in rendered.plain_texts for marker in _not_special(model, text))
    for marker in dict.fromkeys(written):
        ids = [token.id for token in model.vocabulary.find(marker)]
        # After a line break, SentencePiece puts no space before it.
        if ids and set(ids).isdisjoint(model.encode(f"\n{marker}")):
            is_gguf = model.settings.library == "llama.cpp"
            yield Problem(
                "error",
                f"The chat template writes {model.label(ids[0])}, which is not marked as special, "
                f"so the model gets {_pieces(model, marker)} in its place.",
                "Convert the model again, so that the token has the type CONTROL."
                if is_gguf
                else "Add it with tokenizer.add_special_tokens, and save the tokenizer.",
                model.file,
                ids[:1],
            )


def _pieces(model: Model, marker: str) -> str:
    return f"{len(model.encode(marker))} pieces of text" if model.can_encode else "pieces of text"
