"""Each error of `check` is real in transformers, and its reading of a folder is theirs."""

import json

import pytest

import inspector
from inspector.analysis.find.check import chats
from inspector.analysis.find.check.model import Model
from inspector.loaders.model import folder as model_folder
from tests.check import faults
from tests.check.folders import END, END_OF_TEXT, SPECIALS, START, added, model, problems
from tests.check.templates import KINDS

pytestmark = pytest.mark.transformers

QUESTION = [{"role": "user", "content": chats.QUESTION}]
CHAT = [*QUESTION, {"role": "assistant", "content": chats.ANSWER}]


@pytest.fixture
def library():
    import transformers

    return transformers


@pytest.fixture
def load(library):
    return library.AutoTokenizer.from_pretrained


def chat_ids(tokenizer, messages=CHAT, **options):
    return tokenizer.apply_chat_template(messages, return_dict=True, **options)["input_ids"]


def stop_ids(library, folder):
    """A model takes its generation settings from one of these two places."""
    if (folder / "generation_config.json").exists():
        stop = library.GenerationConfig.from_pretrained(folder).eos_token_id
    else:
        values = json.loads((folder / "config.json").read_text())
        section = library.LlamaConfig(**values["text_config"])
        config = library.LlavaConfig(text_config=section)
        stop = library.GenerationConfig.from_model_config(config).eos_token_id
    return stop if isinstance(stop, list) else [stop]


def test_the_sound_model_stops_where_a_turn_ends(library, load):
    folder = model()
    assert stop_ids(library, folder) == [chat_ids(load(folder))[-2]] == [END]


@pytest.mark.parametrize(
    ("fault", "stop"),
    [(faults.wrong_stop, END_OF_TEXT), (faults.no_stop, None), (faults.nested_stop, START)],
)
def test_generation_does_not_stop_where_a_turn_ends(library, load, fault, stop):
    folder = fault()
    assert chat_ids(load(folder))[-2] == END
    assert stop_ids(library, folder) == [stop]


def test_a_misspelled_marker_is_not_its_token(load):
    ids = chat_ids(load(faults.misspelled_marker()), QUESTION, add_generation_prompt=True)
    assert ids.count(START) == 1


@pytest.mark.parametrize("fault", [faults.foreign_template, faults.unmatched_marker])
def test_no_stop_token_ends_the_turn(load, fault):
    assert END not in chat_ids(load(fault()))


@pytest.mark.parametrize("fault", [faults.bad_syntax, faults.undefined_token])
def test_a_chat_fails(load, fault):
    import jinja2

    with pytest.raises(jinja2.TemplateError):
        chat_ids(load(fault()))


def test_a_marker_that_is_not_special_is_spelled_out(load):
    assert START not in chat_ids(load(faults.ordinary_marker()))


@pytest.mark.parametrize(
    "values",
    [{"eos_token": list(SPECIALS)}, {"eos_token": END}, {"added_tokens_decoder": []}],
)
def test_a_value_of_the_wrong_type_is_refused(load, values):
    folder = model(tokenizer_config=values)
    assert problems(folder) == ["error config"]
    with pytest.raises((TypeError, AttributeError)):
        load(folder)


def test_the_question_is_lost(load):
    assert "otters" not in load(faults.lost_content()).apply_chat_template(CHAT, tokenize=False)


def test_a_stale_id_starts_each_text(load):
    tokenizer = load(faults.stale_start_id())
    assert tokenizer.encode("a")[0] == 1 != tokenizer.convert_tokens_to_ids(SPECIALS[0])


def test_two_start_tokens_start_each_text(load):
    assert load(faults.start_twice()).encode("a")[:2] == [END_OF_TEXT] * 2


def test_an_added_token_moves(load):
    assert load(faults.gap_in_ids()).convert_tokens_to_ids("<|tool|>") == END + 1


def test_the_pad_token_has_no_row(library, load):
    folder = faults.unlisted_pad()
    assert load(folder).pad_token_id == library.AutoConfig.from_pretrained(folder).vocab_size


def test_the_copies_give_different_ids(load):
    folder = faults.stale_copy()
    by_json = load(folder).encode("otter")
    (folder / "tokenizer.json").unlink()
    assert len(by_json) == 1 < len(load(folder).encode("otter"))


def test_a_damaged_config_is_not_read(library):
    with pytest.raises(OSError, match="valid JSON"):
        library.GenerationConfig.from_pretrained(faults.damaged_config())


def test_a_byte_order_mark_is_refused(load):
    path = model() / "tokenizer_config.json"
    path.write_text(path.read_text(), encoding="utf-8-sig")
    with pytest.raises(ValueError, match="BOM"):
        load(path.parent)


@pytest.mark.parametrize("lists_added", [False, True])
def test_the_same_file_names_the_stop_token(load, lists_added):
    listed = {"added_tokens_decoder": {END: added(END, SPECIALS[2])}} if lists_added else {}
    for token in listed.get("added_tokens_decoder", {}).values():
        del token["id"]
    folder = model(tokenizer_config=listed, special_tokens_map={"eos_token": SPECIALS[0]})
    (folder / "chat_template.jinja").write_text("{{ messages[0].content }}")
    settings, tokenizer = model_folder.read(folder), load(folder)
    assert settings.named["eos_token"].text == tokenizer.eos_token
    assert [template.text for template in settings.templates] == [tokenizer.chat_template]


@pytest.mark.parametrize("kind", KINDS)
def test_a_template_renders_and_encodes_as_in_transformers(load, kind):
    specials, template = KINDS[kind]
    config = {"chat_template": template, "bos_token": specials[0]}
    folder = model(specials=specials, tokenizer_config=config)
    ours = Model(inspector.load(folder))
    text = ours.chat.texts["question"]
    content = [{"type": "text", "text": chats.QUESTION}] if "parts" in kind else chats.QUESTION
    messages = [{"role": "user", "content": content}]
    assert ours.encode(text) == chat_ids(load(folder), messages, add_generation_prompt=True)
