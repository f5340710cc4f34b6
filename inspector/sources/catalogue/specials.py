"""The special tokens of published `.tiktoken` files, which live in their publishers' code."""

from collections.abc import Iterable

_WHISPER_LANGUAGES = (
    "en zh de es ru ko fr ja pt tr pl ca nl ar sv it id hi fi vi he uk el ms cs ro da hu ta no th "
    "ur hr bg lt la mi ml cy sk te fa lv bn sr az sl kn et mk br eu is hy ne mn bs kk sq sw gl mr "
    "pa si km sn yo so af oc ka be tg sd gu am yi lo uz fo ht ps tk nn mt sa lb my bo tl mg as tt "
    "haw ln ha ba jw su"
)


def _numbered(first_id: int, *groups: str | Iterable[str]) -> dict[int, str]:
    """Give ids from `first_id` on to the names in the groups, and write each as `<|name|>`."""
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
    """The special tokens of gpt-oss. Id 200018 has two names, and keeps o200k_base's."""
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


def qwen2() -> dict[int, str]:
    return _numbered(151643, "endoftext im_start im_end")


def qwen2_5() -> dict[int, str]:
    return (
        qwen2()
        | _numbered(151646, "object_ref_start object_ref_end box_start box_end quad_start quad_end")
        | _numbered(151652, "vision_start vision_end vision_pad image_pad video_pad")
        | {151657: "<tool_call>", 151658: "</tool_call>"}
        | _numbered(151659, "fim_prefix fim_middle fim_suffix fim_pad repo_name file_sep")
    )


def qwen3() -> dict[int, str]:
    added = ("<tool_response>", "</tool_response>", "<think>", "</think>")
    return qwen2_5() | dict(enumerate(added, 151665))


def qwen3_5() -> dict[int, str]:
    """Those of Qwen3, after more ordinary tokens, and then the ones for sound."""
    speech = ("<tts_pad>", "<tts_text_bos>", "<tts_text_eod>", "<tts_text_bos_single>")
    names = [*qwen3().values(), "<|audio_start|>", "<|audio_end|>", *speech, "<|audio_pad|>"]
    return dict(enumerate(names, 248044))


def whisper() -> dict[int, str]:
    """The special tokens up to large-v2. large-v3 has one more language, which shifts the rest."""
    return _numbered(
        50257,
        "endoftext startoftranscript",
        _WHISPER_LANGUAGES,
        "translate transcribe startoflm startofprev nospeech notimestamps",
        [f"{step / 50:.2f}" for step in range(1501)],
    )
