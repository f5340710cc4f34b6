import re
from pathlib import Path

import inspector
from inspector.contamination import meanings
from inspector.contamination.detect import detect
from inspector.contamination.terms import built_in
from inspector.review.file import Mark
from scripts.missing_meanings import lacks_meaning
from tests.support import write_ranks

LOTTERY, EXPLICIT, UNKNOWN = " 重慶時時彩", "高清无码", "时时彩苍鹭"


def vocabulary():
    return inspector.load(write_ranks(Path("a.tiktoken"), [LOTTERY, EXPLICIT, UNKNOWN]))


def glosses(**options):
    return [row["gloss"] for row in inspector.suspicious(vocabulary(), **options)]


def test_the_file_has_sorted_hashes_and_short_meanings_in_latin_letters():
    _title, *lines = meanings.FILE.read_text(encoding="utf-8").splitlines()
    assert [line for line in lines if not re.fullmatch(r"[0-9a-f]{12}\t[ -ſ]{3,100}", line)] == []
    hashes = [line[:12] for line in lines]
    assert hashes == sorted(set(hashes))


def test_a_meaning_is_found_in_any_spelling_and_masked_like_any_gloss():
    lottery, explicit, unknown = glosses()
    assert lottery.startswith("Chongqing's") and explicit == "high-definition uncensored porn"
    assert glosses(mask=True) == [lottery, "", unknown]


def test_a_meaning_belongs_to_its_own_token():
    assert "Mickey" in meanings.written_meaning("米奇影视")
    assert meanings.written_meaning("无码亚洲") == "uncensored Asian porn"


def test_the_list_says_that_a_model_wrote_the_meanings(cli):
    said = cli.out("suspicious", "--families", "-v", vocabulary().name)
    assert "Meanings are model-written" in " ".join(said.split())


def test_the_users_gloss_wins():
    Path("mine.csv").write_text("重庆时时彩,gambling,my own words\n", encoding="utf-8")
    audit = inspector.Audit(vocabulary(), lexicons="mine.csv")
    audit.change_marks([257], lambda _, mark: Mark(gloss="from my sheet"))
    assert "my own words" in audit.finding(256).meaning
    assert audit.finding(257).meaning == "from my sheet"


def test_a_family_has_the_meaning_of_its_stem():
    tokens = ["天天爱彩票", "天天爱彩票是", "天天爱彩票网站"]
    known = inspector.load(write_ranks(Path("a.tiktoken"), tokens))
    Path("mine.csv").write_text("爱彩票,gambling\n", encoding="utf-8")
    [family] = inspector.families(known, audit=inspector.Audit(known, lexicons="mine.csv"))
    assert family["gloss"] == "Love the Lottery Daily (an app)"
    Path("mine.csv").write_text("爱彩票,gambling,my own words\n", encoding="utf-8")
    [family] = inspector.families(known, audit=inspector.Audit(known, lexicons="mine.csv"))
    assert family["gloss"] == "my own words"


def test_meanings_decide_nothing(monkeypatch):
    def verdicts():
        found = detect(inspector.load("sample"), built_in()).values()
        return [vars(finding) | {"meaning": ""} for finding in found]

    with_meanings = verdicts()
    monkeypatch.setattr(meanings, "_meanings", dict)
    assert verdicts() == with_meanings != []


def test_the_script_lists_what_has_only_a_pieced_gloss():
    audit = inspector.Audit(vocabulary())
    lacking = [lacks_meaning(f, audit.vocabulary[f.id].text) for f in audit.findings()]
    assert lacking == [False, False, True]
