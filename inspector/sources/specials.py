"""The special tokens of published `.tiktoken` files, which live in their publishers' code."""

from collections.abc import Callable, Iterable

Specials = Callable[[], dict[int, str]]


def _numbered(first_id: int, *groups: str | Iterable[str]) -> dict[int, str]:
    names = (n for group in groups for n in (group.split() if isinstance(group, str) else group))
    return {token_id: f"<|{name}|>" for token_id, name in enumerate(names, first_id)}


def _series(stem: str, start: int, stop: int) -> list[str]:
    return [f"{stem}_{number}" for number in range(start, stop)]


def gpt2() -> dict[int, str]:
    return _numbered(50256, "endoftext")


def p50k_edit() -> dict[int, str]:
    return gpt2() | _numbered(50281, "fim_prefix fim_middle fim_suffix")


def cl100k() -> dict[int, str]:
    first = _numbered(100257, "endoftext fim_prefix fim_middle fim_suffix")
    return first | _numbered(100276, "endofprompt")


def o200k() -> dict[int, str]:
    return _numbered(199999, "endoftext") | _numbered(200018, "endofprompt")


def harmony() -> dict[int, str]:
    """Id 200018 has two names, and keeps the one that it has in o200k_base."""
    return (
        _numbered(200000, _series("reserved", 200000, 201088))
        | _numbered(199998, "startoftext")
        | _numbered(200002, "return constrain reserved_200004 channel start end message")
        | _numbered(200012, "call")
        | o200k()
    )


def llama3() -> dict[int, str]:
    spare = "reserved_special_token"
    return _numbered(
        128000,
        "begin_of_text end_of_text",
        _series(spare, 0, 2),
        "finetune_right_pad_id step_id start_header_id end_header_id eom_id eot_id "
        "python_tag image",
        _series(spare, 2, 246),
    )


def llama4() -> dict[int, str]:
    text, vision, reasoning, spare = (
        f"{use}reserved_special_token" for use in ("text_post_train_", "vision_", "reasoning_", "")
    )
    return _numbered(
        200000,
        "begin_of_text end_of_text fim_prefix fim_middle fim_suffix",
        "header_start header_end eom eot step",
        _series(text, 0, 6),
        "python_start python_end finetune_right_pad",
        _series(text, 8, 69),
        "image_start image_end",
        _series(vision, 0, 2),
        "tile_x_separator tile_y_separator",
        _series(vision, 2, 6),
        f"image {vision}_6 patch",
        _series(vision, 7, 1048),
        _series(reasoning, 0, 8),
        "reasoning_thinking_start reasoning_thinking_end",
        _series(spare, 0, 904),
    )


def qwen() -> dict[int, str]:
    return _numbered(151643, "endoftext im_start im_end", _series("extra", 0, 205))
