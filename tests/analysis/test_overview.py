import inspector
from tests.support import real

BY_SCRIPT = {
    "Han": [43, 840, 7534],
    "Devanagari": [1, 23, 3943],
    "Tamil": [0, 3, 962],
    "Cyrillic": [17, 729, 14211],
}
OPENAI = ("-v", "r50k", "-v", "cl100k", "-v", "o200k")


def test_tokens_by_script(cli, known_names):
    counts = {(row["vocab"], row["script"]): row["tokens"] for row in cli.rows("scripts", *OPENAI)}
    for script, expected in BY_SCRIPT.items():
        assert [counts.get((f"{v}_base", script), 0) for v in OPENAI[1::2]] == expected


def test_several_vocabularies_share_a_line_for_each_script(cli, known_names):
    line = next(line for line in cli.out("scripts", *OPENAI).splitlines() if "Devanagari" in line)
    assert [word for word in line.split() if word[0].isdigit()] == ["1", "23", "3,943"]


def test_what_o200k_added_to_cl100k():
    rows = {row["script"]: row for row in inspector.diff(real("cl100k"), real("o200k"))}
    assert rows["all"] == {"script": "all", "a": 15223, "b": 114965, "both": 85033}
    assert rows["Han"]["b"] + rows["Han"]["both"] == 7534


def test_one_side_of_a_diff_is_listed_with_its_own_ids(cli, known_names):
    rows = cli.rows("diff", "-v", "r50k", "-v", "p50k", "--only", "b")
    assert [(row["id"], row["text"]) for row in rows] == [
        (50255 + n, " " * n) for n in range(2, 26)
    ]


def test_a_continuation_differs_from_the_same_bytes_at_a_word_s_start(tmp_path):
    for name, entry in (("a", "ing"), ("b", "##ing")):
        (tmp_path / name).write_text(f"[UNK]\n##s\n{entry}\n")
    everything = inspector.diff(inspector.load("./a"), inspector.load("./b"))[0]
    assert (everything["a"], everything["b"], everything["both"]) == (1, 1, 1)
