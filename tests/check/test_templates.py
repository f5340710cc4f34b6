from pathlib import Path

import pytest

from inspector.analysis.find.check import sandbox
from tests.check.folders import CHATML, first, model, problems, with_template
from tests.check.templates import KINDS


@pytest.mark.sweep
@pytest.mark.parametrize("kind", KINDS)
def test_a_sound_template_gets_at_most_notes(kind):
    specials, template = KINDS[kind]
    config = {"chat_template": template, "bos_token": specials[0]}
    assert problems(model(specials=specials, tokenizer_config=config)) == []


@pytest.mark.parametrize(
    "template",
    [
        "{% for tool in tools %}{% endfor %}" + CHATML,
        "Call a function: {{ functions + '' }}" + CHATML,
        "{% if not messages[0].language %}{{ raise_exception('Name it') }}{% endif %}" + CHATML,
    ],
)
def test_a_template_that_wants_input_of_its_own_is_no_error(template):
    assert problems(with_template(template)) == ["warning template"]


@pytest.mark.sweep
@pytest.mark.parametrize("typo", ["<|im_ned|>", "<|im_end>", "<|im_end|", "<｜im_end｜>"])
def test_a_misspelled_marker_is_one_error_that_names_the_right_one(typo):
    folder = with_template(CHATML.replace("<|im_end|>", typo))
    assert problems(folder) == ["error template"]
    assert first(folder)["fix"] == "Write <|im_end|> in the template."


def test_a_misspelled_role_in_the_prompt_is_a_warning():
    row = first(with_template(CHATML.replace(">assistant", ">asistant")))
    assert (row["severity"], "'asistant'" in row["message"]) == ("warning", True)


def test_a_template_that_never_writes_the_stop_token_is_a_warning():
    assert problems(with_template(CHATML.replace("<|im_end|>", ""))) == ["warning stop-token"]


def test_a_template_that_loses_the_answers_is_a_warning():
    row = first(with_template(CHATML.replace("messages", "messages if m.role != 'assistant'")))
    assert (row["severity"], "earlier answers" in row["message"]) == ("warning", True)


def test_the_template_of_the_processor_is_checked_beside_the_tokenizer_s():
    assert problems(model("same", chat_template={"chat_template": CHATML})) == []
    row = first(model(chat_template={"chat_template": "{% broken"}))
    assert (row["severity"], row["file"]) == ("error", "chat_template.json")


def test_the_template_s_own_file_outranks_the_config_and_a_named_one_is_read_too():
    folder = with_template("{% broken")
    (folder / "chat_template.jinja").write_text(CHATML)
    assert problems(folder) == ["warning template"]
    (folder / "additional_chat_templates").mkdir()
    (folder / "additional_chat_templates/rag.jinja").write_text("{% broken")
    assert first(folder)["file"] == "additional_chat_templates/rag.jinja"


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("template", "cause"),
    [
        ("{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}", "runs"),
        ("{{ 9 ** (9 ** 9) }}", "runs"),
        ("{% set text = 'x' * messages | length * 10 ** 9 %}", "memory"),
        ("{% for a in range(99999) %}a long line{% endfor %}", "characters"),
        ("{% macro f() %}{{ f() }}{% endmacro %}{{ f() }}", "recursion"),
        ("{{ messages.__class__.__mro__ }}", "unsafe"),
        ("{% include 'config.json' %}", "no loader"),
    ],
)
def test_a_template_is_kept_within_the_sandbox_and_its_limits(monkeypatch, template, cause):
    if cause == "runs":
        monkeypatch.setattr(sandbox, "MOST_SECONDS", 0.4)
        monkeypatch.setattr(sandbox, "MOST_MEGABYTES", 2000)
    row = first(with_template(template))
    assert (row["severity"], row["check"]) == ("error", "template")
    assert cause in row["message"]


def test_no_python_file_of_the_model_is_run(monkeypatch):
    folder = model(tokenizer_config={"auto_map": {"AutoTokenizer": ["jinja2.Own", None]}})
    (folder / "jinja2.py").write_text("open('ran', 'w')")
    monkeypatch.chdir(folder)
    assert problems(".") == []
    assert not Path("ran").exists()


def test_a_template_s_message_can_t_drive_the_terminal(cli):
    out = cli.out("check", "-v", with_template("{{ raise_exception('\x1b[2J') }}"))
    assert "\x1b" not in out
    assert r"\x1b[2J" in out
