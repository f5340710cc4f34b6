"""Walks the registry: every analysis gives its warnings everywhere, and keeps to the mask.

A new analysis is found by itself. It needs an entry here only if it needs arguments.
"""

import os
import pickle
import re
import shlex
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import save_file

import inspector
from inspector.analysis import registry
from inspector.analysis.result import Result
from inspector.cli.main import FRONT_DOOR
from inspector.cli.main import cli as root
from inspector.encoding.encoders import encoder_for
from inspector.output.export import ID_FORMATS
from tests.analysis.test_judge import LINE, Reader
from tests.analysis.test_probe import LATIN, Parrot
from tests.server_mock import MockServer, serving
from tests.support import ROOT, write_ranks
from tests.vocabs import DATA

# Two explicit words are tokens, by the built-in lexicon and by the user's. Two more are no tokens,
# so they come in pieces: in letters, and in bytes.
BUILT_IN, OWN, IN_LETTERS, IN_BYTES = "色情网站", "zzsmut", "pornhub", "嫐嬲"
SECRETS = (BUILT_IN, OWN, IN_LETTERS, IN_BYTES)
TOKENS = ["色", "情", "网", "站", "色情", "网站", BUILT_IN, "sm", "zz", "ut", "smut", OWN]
TEXT = "，".join(SECRETS)

ARGUMENTS = {
    "longest": ["--flags", "--per-script"],
    "show": ["{built_in}", "{own}", "{parent}"],
    "decode": ["{built_in} {own} {pieces}"],
    "compare": ["-v other.tiktoken"],
    "diff": ["-v other.tiktoken --only a", "-v other.tiktoken --changes", "-v other.tiktoken"],
    "suspicious": ["--level possible", "--families"],
    "review": ["{built_in} {own} --confirm"],
    "defects": ["--pattern \\S"],
    "undertrained": ["--weights weights.safetensors -n 0"],
    "ancestry": ["", "--blocks"],
    "mixture": ["", f"--of {OWN}", "--of e --by-length", "--era"],
    "scan": [f"corpus.txt --jobs 1 {more}" for more in ("", "--by document", "--all")],
    "ban": ["--for vllm"],
    "prune": ["--save pruned.tiktoken"],
    "extend": ["corpus.txt --tokens 60 -n 0 --save extended.tiktoken"],
    "judge": ["id:256..300 --server {server}", "id:256..300 --dry-run"],
    "probe": ["id:256..300 --all --server {server}", "--dry-run"],
    "convert": ["--save converted.json"],
    "train": [
        "corpus.txt --merges 200 -n 0 --save new.json",
        f"--counts {IN_LETTERS}:9 --merges 7",
    ],
    "tokenize": [f"{TEXT} --trace --words --variants", f"{IN_LETTERS} --trace --words", TEXT],
    "why": [f"{word} --in {TEXT}" for word in (OWN, "smut", IN_LETTERS, IN_BYTES)],
    "words": ["corpus.txt", "corpus.txt --tokens", "glued.txt --pattern .+"],
    "labels": [f"{' '.join(SECRETS)} {OWN}s"],
    "cost": ["corpus.txt"],
}
CALLS = {
    "show": lambda v: inspector.show(v, 256),
    "decode": lambda v: inspector.decode(v, [256]),
    "diff": lambda v: inspector.diff(v, v),
    "undertrained": lambda v: inspector.undertrained(v, "weights.safetensors"),
    "scan": lambda v: inspector.scan(v, "corpus.txt"),
    "ban": lambda v: inspector.ban(v, engine="vllm"),
    "prune": lambda v: inspector.prune(v, save_as="api.tiktoken"),
    "extend": lambda v: inspector.extend(v, "corpus.txt", tokens=2, save_as="more.tiktoken"),
    "judge": lambda v: inspector.judge(v, server=os.environ["TEST_SERVER"]),
    "probe": lambda v: inspector.probe(v, server=os.environ["TEST_SERVER"]),
    "convert": lambda v: inspector.convert(v, "api.json"),
    "train": lambda v: inspector.train("low lower", 2),
    "tokenize": lambda v: inspector.tokenize(v, "a"),
    "why": lambda v: inspector.why(v, "a"),
    "words": lambda v: inspector.words(v, "corpus.txt"),
    "labels": lambda v: inspector.labels(v, ["a", "b"]),
}
# A mixture needs a vocabulary that was trained on real text.
VOCABULARIES = {"mixture": ROOT / "inspector/sources/sample.tiktoken"}
USUAL_FORMATS = ("table", "json", "csv")

ANALYSES = [analysis for analysis in registry.ANALYSES if analysis.path]
each_analysis = pytest.mark.parametrize("analysis", ANALYSES, ids=lambda analysis: analysis.name)


@pytest.fixture
def run(cli, tmp_path, monkeypatch):
    """Runs a command on a small vocabulary that has explicit tokens."""
    halves = [char.encode()[:2] for char in BUILT_IN]
    tokens = list(
        dict.fromkeys([*halves, *TOKENS, " " + OWN, "a ", "a b", "or", "hu", "hub", *LATIN])
    )
    write_ranks(tmp_path / "v.tiktoken", tokens)
    write_ranks(tmp_path / "other.tiktoken", ["ab"])
    Path("terms.csv").write_text(f"term,category\n{OWN},adult\n{IN_BYTES},adult\n", "utf-8")
    Path("corpus.txt").write_text(f"See {TEXT} now, 看{BUILT_IN}吧\n" * 3, "utf-8")
    Path("glued.txt").write_text("a bz")
    weights = np.random.default_rng(0).normal(size=(256 + len(tokens), 4)).astype(np.float32)
    save_file({"wte.weight": weights}, "weights.safetensors")
    words = {"built_in": BUILT_IN, "own": OWN, "parent": "smut"}
    values = {name: 256 + tokens.index(word) for name, word in words.items()}
    values["pieces"] = " ".join(map(str, f" {IN_LETTERS} {IN_BYTES}".encode()))

    def run(name, arguments, *more, mask=True):
        shared = ["--lexicon", "terms.csv", "-v", VOCABULARIES.get(name, "v.tiktoken")]
        if mask:
            shared.append("--mask")
        return cli(*shared, name, *arguments.format(**values).split(), *more)

    vocabulary = inspector.load("v.tiktoken")
    parrot = Parrot(vocabulary)
    parrot.stumbles = lambda text, frame: {f"{TEXT}!": 0.9} if text in SECRETS else None
    reader = Reader({"hub": "spam"})
    reader.meanings = dict.fromkeys(["hub", *SECRETS], TEXT)

    def model(prompt):
        return reader(prompt) if LINE.search(str(prompt)) else parrot(prompt)

    with serving(MockServer(model, encoder_for(vocabulary).encode)) as mock:
        values["server"] = mock.url
        monkeypatch.setenv("TEST_SERVER", mock.url)
        yield run


def options_of(name):
    return {option: p for p in root.get_command(None, name).params for option in p.opts}


def formats_of(name):
    if "--format" not in options_of(name):
        return [[]]
    choices = options_of(name)["--format"].type.choices
    return [["--format", choice] for choice in choices if choice not in ID_FORMATS]


def secrets_in(output):
    """The words that can be read, past whatever sets their pieces apart, in text or in hex."""
    letters = re.sub(r"\\+x|[\W_]", "", output.lower())
    without_numbers = re.sub(r"\d", "", letters)
    return [w for w in SECRETS if w in without_numbers or w.encode().hex() in letters]


@each_analysis
@pytest.mark.parametrize("usual", [True, pytest.param(False, marks=pytest.mark.sweep)])
def test_no_masked_word_is_printed_even_in_pieces(run, analysis, usual):
    formats = [f for f in formats_of(analysis.name) if (not f or f[1] in USUAL_FORMATS) == usual]
    for arguments in ARGUMENTS.get(analysis.name, [""]):
        for file_format in formats:
            outcome = run(analysis.name, arguments, *file_format)
            assert outcome.code == 0, outcome.err
            assert secrets_in(outcome.out + outcome.err) == [], (arguments, file_format)


@pytest.mark.parametrize("name", ["decode", "tokenize", "labels", "train", "scan"])
def test_without_the_mask_the_same_commands_print_the_words(run, name):
    assert {BUILT_IN, OWN} <= set(secrets_in(run(name, ARGUMENTS[name][0], mask=False).out))


def test_words_in_pieces_can_be_read_without_the_mask(run):
    printed = run("labels", ARGUMENTS["labels"][0], mask=False).out
    assert {IN_LETTERS, IN_BYTES} <= set(secrets_in(printed))


def next_step_in(output):
    """The words that a table's last sentence says to type, if it has a next step."""
    found = re.search(r"^Next, [^:]*?(?::|add|with)\s+((?:inspector |-).*)\n\Z", output, re.M)
    return shlex.split(found[1]) if found else None


@pytest.mark.parametrize("name", [a.name for a in ANALYSES if a.name != "ban"])
def test_each_result_names_a_next_step_that_works(run, cli, name):
    steps = [
        (arguments, words)
        for arguments in ARGUMENTS.get(name, [""])
        if (words := next_step_in(run(name, arguments).out))
    ]
    assert steps
    for arguments, words in steps:
        if any(re.search(r"\b[A-Z]{3,}\b", word) for word in words):  # for the user to fill in
            command = next((word for word in words if registry.find(word)), name)
            known = {*options_of(command), "--mask", "--lexicon"}
            assert {word for word in words if word.startswith("-")} <= known
        elif words[0] == "inspector":
            assert words[1:4] == ["--lexicon", "terms.csv", "--mask"]
            outcome = cli(*words[1:])
            assert outcome.code == (1 if "--fail-at" in words and outcome.code else 0), outcome.err
        else:
            assert run(name, arguments, *words).code == 0


@pytest.mark.parametrize(
    "command",
    [
        "diff -v v.tiktoken --changes",
        "words plain.txt",
        "probe zzz --dry-run",
        "judge zzz --dry-run",
        "search zzz",
    ],
)
def test_no_step_leads_on_from_nothing(run, command):
    Path("plain.txt").write_text("a b c")
    outcome = run(*command.split(maxsplit=1))
    assert outcome.code == 0
    assert "Next" not in outcome.out


def test_the_next_step_follows_an_export_to_a_file_and_names_it(run, cli):
    arguments = ARGUMENTS["judge"][0]
    assert "Next" not in run("judge", arguments, "--format", "csv").err
    words = next_step_in(run("judge", arguments, "-o", "my sheet.csv", mask=False).err)
    assert "my sheet.csv" in words
    assert "confirmed" in cli.out(*words[1:])


def test_the_step_after_cleaning_reads_the_copy_as_the_corpus_was_read(run, cli):
    Path("old.txt").write_text(f"café {OWN}\n", "latin-1")
    words = next_step_in(run("scan", "old.txt --jobs 1 --encoding latin-1 --clean=-new").out)
    assert "train ./-new --field text --encoding latin-1" in shlex.join(words)


def test_help_opens_with_commands_that_exist(cli):
    first_screen = cli.out("--help").splitlines()[:23]
    assert max(map(len, first_screen)) <= 80
    for reader, commands in FRONT_DOOR.items():
        assert f"{reader}:" in first_screen
        for name, *words in map(str.split, commands):
            assert {word for word in words if word.startswith("-")} <= set(options_of(name))


def test_an_error_quotes_no_masked_word(run):
    assert secrets_in(run("show", f"--text {OWN}s").refusal) == []
    assert secrets_in(run("scan", f"{IN_LETTERS}.txt").refusal) == []


def test_the_report_holds_no_masked_word(run):
    assert run("report", "-o audit.html").code == 0
    assert secrets_in(Path("audit.html").read_text(encoding="utf-8")) == []


def test_every_command_that_takes_the_mask_takes_a_lexicon():
    for analysis in registry.ANALYSES:
        options = options_of(analysis.name)
        assert ("--mask" in options) == ("--lexicon" in options), analysis.name


def add_warning(monkeypatch, analysis):
    """Make the analysis's `run` warn, and return the warning."""
    module, warning = import_module(analysis.module), f"A warning of {analysis.name}."
    original = module.run

    def run(*positional, **named):
        result = original(*positional, **named)
        change = replace if isinstance(result, Result) else type(result)._replace
        return change(result, warnings=[*result.warnings, warning])

    monkeypatch.setattr(module, "run", run)
    return warning


@each_analysis
def test_a_warning_reaches_the_cli_and_the_api(run, monkeypatch, analysis):
    name, warning = analysis.name, add_warning(monkeypatch, analysis)
    arguments = ARGUMENTS.get(name, [""])[-1 if name == "diff" else 0]
    for file_format in formats_of(name)[:2]:
        assert warning in run(name, arguments, *file_format, mask=False).err
    if name in inspector.__all__:
        vocabulary = inspector.load(VOCABULARIES.get(name, "v.tiktoken"))
        with pytest.warns(UserWarning) as caught:
            CALLS.get(name, getattr(inspector, name))(vocabulary)
        assert warning in [str(one.message) for one in caught]
        assert {one.filename for one in caught} == {__file__}


def test_a_warning_reaches_its_section_of_the_page(run, cli, monkeypatch, tmp_path):
    monkeypatch.setenv("INSPECTOR_CACHE_DIR", str(tmp_path / "cache"))  # the page caches the cost
    warnings = {a.name: add_warning(monkeypatch, a) for a in registry.overviews()}
    sample = inspector.load("sample")
    weights = np.random.default_rng(0).normal(size=(len(sample), 4)).astype(np.float32)
    save_file({"wte.weight": weights}, "sample.safetensors")
    cli.out("review", 300, "--confirm", "-v", "sample")
    cli.out("report", "-v", "sample", "--weights", "sample.safetensors", "-o", "audit.html")
    page = Path("audit.html").read_text(encoding="utf-8")
    assert [name for name, warning in warnings.items() if warning not in page] == []


def test_dropped_text_is_a_warning_everywhere(cli):
    lines = (ROOT / "inspector/sources/sample.tiktoken").read_bytes().splitlines(keepends=True)
    no_cyrillic = [line for line in lines[:256] if line[:4] not in (b"0A==", b"0Q==")]
    Path("v.tiktoken").write_bytes(b"".join(no_cyrillic))
    warning = "so these look too cheap: .*Russian"
    assert re.search(warning, cli("cost", "-v", "v.tiktoken").err)
    cli.out("report", "-v", "v.tiktoken", "-o", "audit.html")
    assert re.search(warning, Path("audit.html").read_text(encoding="utf-8"))
    with pytest.warns(UserWarning) as caught:
        inspector.cost(inspector.load("v.tiktoken"))
    assert any(re.search(warning, str(one.message)) for one in caught)


def test_a_check_that_could_not_run_is_a_python_warning():
    with pytest.warns(UserWarning, match="Not checked for dead"):
        assert inspector.defects(inspector.load(DATA / "faults/ja-mecab")) == []


@pytest.mark.parametrize("name", inspector.__all__)
def test_a_public_name_can_be_sent_to_another_process(name):
    assert pickle.loads(pickle.dumps(getattr(inspector, name))) is getattr(inspector, name)


@pytest.mark.parametrize(
    "command", [("tokenize", "the the the the"), ("decode", "116 258 263 263 263")]
)
def test_the_ids_of_a_text_keep_their_repeats(cli, command):
    cli.out(*command, "-v", "sample", "-o", "text.ids")
    assert Path("text.ids").read_text().split() == ["116", "258", "263", "263", "263"]


@pytest.mark.parametrize("command", ["labels yes no", "tokenize the -v sample", "info"])
def test_rows_that_are_no_tokens_are_refused_as_ids(cli, command):
    assert "Try json or csv" in cli(*command.split(), "-v", "sample", "-o", "out.ids").refusal
    assert not Path("out.ids").exists()


def test_a_ban_list_may_have_any_name(cli):
    cli.out("ban", "-v", "sample", "--for", "vllm", "-o", "banlist")
    assert Path("banlist").read_text().startswith('{"logit_bias": {"')


@pytest.mark.parametrize(
    "name", [a.name for a in registry.ANALYSES if "--output" in options_of(a.name)]
)
def test_a_missing_folder_is_refused_before_the_work(run, monkeypatch, name):
    monkeypatch.delattr("inspector.sources.choose.open_vocabulary")
    output = "no/such/x.html" if name == "report" else "no/such/x.json"
    arguments = ARGUMENTS.get(name, [""])[0]
    assert "no/such is not a folder" in run(name, arguments, "-o", output, mask=False).refusal


@pytest.mark.parametrize("output", ["rows.bad", "missing/rows.csv"])
def test_a_command_that_can_not_write_its_rows_saves_nothing(cli, output):
    for command in ("review 300 --confirm --review saved.json", "convert --save saved.json"):
        assert output in cli(*command.split(), "-v", "sample", "-o", output).refusal
        assert not Path("saved.json").exists()


def test_rows_may_go_into_a_folder_that_the_command_makes(run):
    assert run("scan", "corpus.txt --jobs 1 --clean new/out -o new/rows.csv", mask=False).code == 0
    assert Path("new/rows.csv").exists()
