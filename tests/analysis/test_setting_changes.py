import pytest

import inspector
from inspector.analysis.compare import changes
from tests.check.folders import CHATML, END, END_OF_TEXT, SPECIALS, START, model, write_gguf

TRUNCATION = {"direction": "Right", "max_length": 128, "strategy": "LongestFirst", "stride": 0}
STATED = {"bos_token": SPECIALS[0], "pad_token": SPECIALS[0], "padding_side": "left"}


def compared(a, b):
    return changes.run(inspector.load(a), inspector.load(b))


def kinds(a, b):
    return [row["what"] for row in compared(a, b).rows]


@pytest.mark.parametrize(
    ("file", "values", "expected"),
    [
        ("generation_config", {"eos_token_id": [END]}, []),
        ("generation_config", {"eos_token_id": END_OF_TEXT}, ["stop token"]),
        ("generation_config", {"eos_token_id": None}, ["stop token"]),
        ("config", {"eos_token_id": END_OF_TEXT}, []),  # the generation config outranks it
        ("tokenizer_config", {"eos_token": SPECIALS[0]}, ["stop token"]),
        ("tokenizer_config", {"bos_token": SPECIALS[1]}, ["start token"]),
        ("tokenizer_config", {"pad_token": SPECIALS[1]}, ["pad token"]),
        ("tokenizer_config", {"padding_side": "right"}, ["padding"]),
        ("tokenizer_config", {"chat_template": CHATML.replace("_end", "_ned")}, ["chat template"]),
        ("tokenizer_config", {"chat_template": CHATML + "{# a comment #}"}, []),
        ("tokenizer", {"truncation": TRUNCATION}, ["truncation"]),
    ],
)
def test_each_changed_setting_is_listed_and_nothing_else(file, values, expected):
    files = {"tokenizer_config": STATED}
    changed = files | {file: files.get(file, {}) | values}
    assert kinds(model("a", **files), model("b", **changed)) == expected


def test_a_changed_template_shows_where_the_chats_part():
    changed = {"chat_template": CHATML.replace("_end", "_ned")}
    (row,) = compared(model("a"), model("b", tokenizer_config=changed)).rows
    assert (row["a"][:22], row["b"][:22]) == ("…tters live<|im_end|>\n", "…tters live<|im_ned|>\n")


def test_a_setting_that_one_side_states_is_a_note():
    result = compared(model("a"), model("b", tokenizer_config={"chat_template": None}))
    assert list(result.rows) == []
    assert "Not counted: only a states the chat template." in [*result.notes, *result.warnings]


@pytest.mark.parametrize(
    ("ids", "expected"),
    [
        ({"eos": END}, []),
        ({"eos": END_OF_TEXT, "eot": END}, []),
        ({"eos": START}, ["stop token"]),
        ({"eos": END, "bos": START}, ["start token"]),
    ],
)
def test_a_gguf_is_compared_with_its_folder(ids, expected):
    assert kinds(model(tokenizer_config=STATED), write_gguf(**ids)) == expected


@pytest.mark.filterwarnings("ignore:.*ignores the ids")
def test_an_added_id_that_moves_on_loading_is_a_change():
    spec = {"added_tokens_decoder": {START: {"content": "<|tool|>", "special": True}}}
    (row,) = compared(model("a"), model("b", tokenizer_config=spec)).rows
    assert (row["what"], row["b"]) == ("moved id", f"{END + 1} <|tool|> on loading")
