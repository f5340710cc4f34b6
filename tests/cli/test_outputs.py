"""No output replaces a review file, an input or a read-only file."""

import os
import shutil
from pathlib import Path

import pytest

import inspector
from inspector.sources.choose import SAMPLE
from tests.support import finished

WRITING = [
    "review -v sample -o {}",
    "info -v sample -o {}",
    "vocabs -o {}",
    "train --counts low:5 --merges 2 -o {}",
    "train --counts low:5 --merges 2 --save {}",
]


@pytest.fixture
def team(cli):
    cli.out("review", 626, "--confirm", "-v", "sample", "--review", "team.json")
    return Path("team.json")


@pytest.mark.parametrize("command", WRITING)
@pytest.mark.parametrize("saved_as", ["written", "utf-16", "damaged", "link"])
def test_a_review_file_is_never_replaced(cli, team, command, saved_as):
    text = team.read_text(encoding="utf-8")
    if saved_as == "utf-16":
        team.write_text(text, encoding="utf-16")
    elif saved_as == "damaged":
        team.write_text(text[:-20], encoding="utf-8")
    elif saved_as == "link":
        team.symlink_to(team.rename("real.json"))
    before = team.read_bytes()
    assert "is a review file" in cli(*command.format(team).split()).refusal
    assert team.read_bytes() == before


def test_the_api_keeps_a_review_file_too(team):
    with pytest.raises(inspector.InspectorError, match="is a review file"):
        inspector.train("low lower", 2, save_as=team)


def test_an_export_of_verdicts_may_be_written_again(cli, team):
    for _ in range(2):
        cli.out("review", "-v", "sample", "--review", team, "-o", "verdicts.json")
    assert "confirmed" in Path("verdicts.json").read_text(encoding="utf-8")


@pytest.mark.parametrize("command", ["longest", "fragments", "suspicious", "decode 1", "why a"])
@pytest.mark.parametrize("option", ["--lexicon", "--review"])
def test_a_named_file_is_an_input_even_where_it_is_not_read(cli, command, option):
    Path("terms.csv").write_text("casino\n")
    outcome = cli(*command.split(), "-v", "sample", option, "terms.csv", "-o", "terms.csv")
    assert "is an input" in outcome.refusal
    assert Path("terms.csv").read_text() == "casino\n"


def test_a_hard_link_to_the_vocabulary_is_an_input(cli):
    Path("same.txt").hardlink_to(shutil.copy(SAMPLE, "mine.tiktoken"))
    assert "is an input" in cli("info", "-v", "mine.tiktoken", "-o", "same.txt").refusal


@pytest.mark.parametrize("command", ["tokenize -v sample", "cost - -v sample"])
def test_redirected_input_is_never_replaced(command):
    essay = Path("essay.txt")
    essay.write_text("my only copy")
    outcome = finished(*command.split(), "-o", essay, preexec_fn=lambda: redirect(essay))
    assert "is an input" in outcome.refusal
    assert essay.read_text() == "my only copy"


def redirect(path):
    os.dup2(os.open(path, os.O_RDONLY), 0)


@pytest.mark.parametrize("command", [*WRITING, "report -v sample -o {}.html"])
def test_a_read_only_file_is_never_replaced(cli, command):
    arguments = command.format("kept.json").split()
    kept = Path(arguments[-1])
    kept.write_text("{}")
    kept.chmod(0o444)
    assert "is read-only" in cli(*arguments).refusal
    assert kept.read_text() == "{}"


@pytest.mark.parametrize("command", [*WRITING, "review 1 --confirm -v sample --review {}"])
def test_a_loop_of_links_is_refused_in_one_line(cli, command):
    Path("loop.json").symlink_to("loop.json")
    assert "loop.json" in cli(*command.format("loop.json").split()).refusal


@pytest.mark.parametrize(
    ("descriptor", "command", "message"),
    [(1, "info", "Standard output is closed"), (0, "tokenize", "Standard input is closed")],
)
def test_a_closed_stream_is_refused_in_one_line(descriptor, command, message):
    outcome = finished(command, "-v", "sample", preexec_fn=lambda: os.close(descriptor))
    assert message in outcome.refusal


@pytest.mark.parametrize("descriptor", [0, 1, 2])
def test_a_closed_stream_that_is_not_needed_does_no_harm(descriptor):
    outcome = finished(
        "info", "-v", "sample", "-o", "info.csv", preexec_fn=lambda: os.close(descriptor)
    )
    assert outcome.code == 0
    assert "sample" in Path("info.csv").read_text(encoding="utf-8")
