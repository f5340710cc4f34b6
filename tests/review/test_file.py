import json
import resource
import shutil
import signal
import subprocess
import sys

import pytest

import inspector
from tests.support import finished, path_of, process
from tests.vocabs import DATA

OWN = ("-v", "sample", "--review", "r.json")


def verdicts(cli, *options):
    return {row["id"]: (row["verdict"], row["note"]) for row in cli.rows("review", *options)}


def test_confirmed_tokens_join_the_list_and_dismissed_ones_leave_it(cli):
    first, *others = cli.ids("suspicious", "-v", "sample")
    cli.out("review", 97, "--confirm", "--note", "odd", "-v", "sample")
    cli.out("review", first, "--dismiss", "-v", "sample")
    assert cli.ids("suspicious", "-v", "sample") == [97, *others]
    assert cli.ids("search", "verdict:dismissed", "-v", "sample") == [first]
    cli.out("review", 97, first, "--clear", "-v", "sample")
    assert cli.ids("suspicious", "-v", "sample") == [first, *others]


def test_verdicts_follow_the_digest_from_format_to_format(cli, known_names):
    cli.out("review", 262, "--confirm", "-v", "r50k")
    cli.out("review", 262, "--note", "kept", "-v", path_of("gpt2"))
    assert verdicts(cli, "-v", "r50k") == {262: ("confirmed", "kept")}
    assert verdicts(cli, "-v", "cl100k") == {}


def test_a_file_of_version_1_opens_whole_and_stays_whole(cli, known_names):
    shutil.copy(DATA / "review-v1.json", "r.json")
    cli.out("review", 5, "--confirm", *OWN)
    racing = ("confirmed", "Beijing Racing, 北京赛车")
    assert verdicts(cli, "--review", "r.json") == {
        2314: ("dismissed", None),
        4046: racing,
        181081: racing,
    }
    assert verdicts(cli, "--review", "r.json", "-v", "r50k") == {262: (None, "only a note")}


def test_a_trained_vocabulary_of_version_1_opens(cli):
    assert cli.rows("tokenize", "lowest", "-v", DATA / "trained-v1.json")[0]["pieces"] == [
        "low",
        "est",
    ]


def test_a_review_file_that_does_not_apply_is_pointed_out(cli, known_names):
    assert "r.json is missing" in cli("suspicious", *OWN).err
    cli.out("review", 5, "--confirm", "--review", "r.json", "-v", "r50k")
    assert "has none for this vocabulary" in cli("suspicious", *OWN).err


def test_one_wrong_id_changes_nothing(cli):
    assert "no token 999999" in cli("review", 5, 999999, "--confirm", *OWN).refusal
    assert verdicts(cli, *OWN) == {}


def test_writers_at_once_lose_nothing(cli):
    writers = [process("review", n, "--confirm", *OWN) for n in range(8)]
    assert [(writer.communicate(), writer.returncode)[1] for writer in writers] == [0] * 8
    assert list(verdicts(cli, *OWN)) == list(range(8))


def test_a_kill_in_mid_write_loses_nothing_that_was_saved(cli):
    cli.out("review", 1, "--confirm", *OWN)
    program = (
        "import os, sys; from inspector.cli.main import run;"
        "os.fsync = lambda file: (os.ftruncate(file, 20), os.kill(os.getpid(), 9));"
        "run(sys.argv[1:])"
    )
    killed = subprocess.run([sys.executable, "-c", program, "review", "2", "--confirm", *OWN])
    assert killed.returncode == -signal.SIGKILL
    cli.out("review", 3, "--confirm", *OWN)
    assert list(verdicts(cli, *OWN)) == [1, 3]


def test_a_full_disk_loses_nothing_that_was_saved(cli, tmp_path):
    cli.out("review", 1, "--confirm", *OWN)

    def fill():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))

    assert "has room" in finished("review", "2-99", "--confirm", *OWN, preexec_fn=fill).refusal
    assert list(verdicts(cli, *OWN)) == [1]
    assert not list(tmp_path.glob("*.part"))


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda text: text[:200], "damaged (line "),
        (lambda text: "", "it is empty"),
        (
            lambda text: text.replace('"dismissed"', '"maybe"'),
            'token "2314" of o200k_base: the verdict "maybe"',
        ),
        (lambda text: text.replace('"2314"', '"4046"'), '"4046" appears twice'),
        (lambda text: text.replace('"2314"', '"#2314"'), '"#2314" of o200k_base: an id is digits'),
        (lambda text: text.replace('"only a note"', "7"), "the note 7 must be text"),
        (lambda text: text.replace('"only a note"', '"x",'), "a comma stands before"),
        (lambda text: text.replace("{", "{\n<<<<<<< HEAD", 1), "line 2: a merge conflict"),
        (lambda text: text.replace('"tokens"', '"token"'), 'an object "tokens"'),
        (lambda text: text.replace('"version": 1', '"version": "1"'), '"version" is "1"'),
        (lambda text: json.dumps(json.loads(text) | {"version": 2}), "newer"),
        (lambda text: '{"name": "another program\'s"}', "not a review file"),
    ],
)
def test_a_damaged_or_newer_file_is_refused_and_left_untouched(cli, tmp_path, edit, cause):
    content = edit((DATA / "review-v1.json").read_text(encoding="utf-8")).encode()
    (tmp_path / "r.json").write_bytes(content)
    assert cause in cli("review", 1, "--confirm", *OWN).refusal
    assert cause in cli("suspicious", *OWN).refusal
    assert (tmp_path / "r.json").read_bytes() == content


def test_a_category_and_a_gloss_are_kept_until_they_are_cleared(cli):
    cli.out("review", 97, "--category", "game", "--gloss", "a letter", *OWN)
    [row] = cli.rows("review", 97, "--confirm", "--note", "n", *OWN)
    assert (row["category"], row["gloss"]) == ("game", "a letter")
    assert "gloss: a letter" in cli.out("review", *OWN)
    [row] = cli.rows("review", 97, "--gloss", "", *OWN)
    assert (row["category"], row["gloss"]) == ("game", None)
    cli.out("review", 97, "--clear", *OWN)
    assert verdicts(cli, *OWN) == {}


def test_what_was_typed_into_the_file_is_read_and_survives_a_save(cli, tmp_path):
    cli.out("review", 97, "--confirm", *OWN)
    content = json.loads((tmp_path / "r.json").read_bytes()) | {"team": "x"}
    [section] = content["vocabularies"].values()
    section["tokens"]["97"] |= {"verdict": "Confirmed", "by": "AB", "category": "casino"}
    (tmp_path / "r.json").write_text(json.dumps(content), encoding="utf-16")
    audit = inspector.Audit(inspector.load("sample"), review="r.json")
    assert audit.mark(97) == ("confirmed", None, None, None)
    assert 'token 97: ignored the category "casino"' in audit.notices[0]
    cli.out("review", 97, "--note", "n", *OWN)
    section["tokens"]["97"] |= {"verdict": "confirmed", "note": "n"}
    assert json.loads((tmp_path / "r.json").read_bytes()) == content


@pytest.mark.parametrize("command", [("review",), ("review", 1, "--confirm"), ("suspicious",)])
def test_a_loop_of_links_is_refused_in_one_line(cli, tmp_path, command):
    (tmp_path / "r.json").symlink_to("r.json")
    assert "symbolic links" in cli(*command, *OWN).refusal
