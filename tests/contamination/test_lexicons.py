"""The form of the built-in lexicon, and the reading of a user's."""

from collections import Counter
from pathlib import Path

import pytest

from inspector import InspectorError
from inspector.contamination.findings import CATEGORIES
from inspector.contamination.terms import FOLDER, STRENGTHS, built_in
from inspector.contamination.user_lexicon import load_lexicon
from inspector.languages.spaced import usage
from tests.support import FAULTS


def read(text, encoding="utf-8"):
    Path("terms").write_text(text, encoding=encoding, newline="")
    terms, notices = load_lexicon(Path("terms"))
    return [(term.text, term.category) for term in terms], "\n".join(notices)


def test_every_built_in_file_passes_the_strict_reader_with_the_same_terms():
    strict = [load_lexicon(path) for path in sorted(FOLDER.glob("*.tsv"))]
    assert [notice for lexicon in strict for notice in lexicon.notices[1:]] == []
    assert [(*t[:5], t.explicit) for lexicon in strict for t in lexicon.terms] == [
        (*t[:5], t.explicit) for t in built_in()
    ]
    assert {term.category for term in built_in()} <= set(CATEGORIES)
    assert {term.strength for term in built_in()} == set(STRENGTHS)


def test_no_language_lists_a_term_twice():
    listed = Counter((term.language, term.text) for term in built_in())
    assert [term for term, times in listed.items() if times > 1] == []


def test_no_jargon_is_an_everyday_word_of_another_language():
    """Web text is full of porn and betting spam, so a language's own counts prove nothing."""
    everyday = {
        (term.text, language)
        for term in built_in()
        if term.strength == "jargon"
        for language, share in usage(term.text).items()
        if language != term.language and share > 2e-5
    }
    assert everyday == set()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("separator", ",;\t")
def test_a_table_is_read_by_its_heading(separator, encoding):
    text = 'Our list,,\r\n\r\nGloss,Term,Category,\r\n"a, b",Foo,Game,\r\n,,,\r\n,ＢＡＲ,,\r\n'
    terms, said = read(text.replace(",", separator), encoding)
    assert terms == [("foo", "game"), ("bar", "spam")]
    assert "read 2 terms from columns 1 (gloss), 2 (term), 3 (category)" in said
    assert "ignored line 1, above the heading" in said


@pytest.mark.parametrize(
    ("text", "terms", "notice"),
    [
        ("词,game,word\nb,game,x\n", ["词", "b"], "with no heading"),
        ("word,game\nb,game\n", ["word", "b"], "with no heading"),
        ("Keywords\nterm,gloss\na,x\n", ["a"], "ignored line 1"),
        ("a\nword\nb\n", ["a", "b"], "by the heading on line 2"),
        ("term,source\na,x\n", ["a"], "ignored column 2 ('source')"),
        ("word,term\na,b\n", ["b"], "ignored column 1 ('word')"),
        ("term,gloss\na,x,y\n", ["a"], "cells after column 2 on line 2"),
        ("term,gloss\na,x\nterm,gloss\nb,y\n", ["a", "b"], "line 3: the heading again"),
        ('# x,"y\n#tag\na\n', ["a"], "line 2: # starts a comment"),
        ('a,game,"x\ny"\nb\n', ["a", "b"], "several lines from line 1"),
        ("a,game\nA,adult\n", ["a", "a"], "another category or strength on line 2"),
        ("sep=;\na;game\n", ["a"], "read 1 term"),
        ("a\n```\n", ["a", "```"], "line 2 has no letter or digit"),
        ("以下，名無し\n", ["以下,名無し"], "Their category is spam"),
    ],
)
def test_whatever_is_ignored_or_ambiguous_is_named(text, terms, notice):
    found, said = read(text)
    assert [term for term, _ in found] == terms
    assert notice in said


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('a,game,"x\nb,game,y\n', "line 1: a quote is not closed"),
        ('a,game,"x\nb,game,5"\n', "line 1: a quote takes in the lines"),
        ('"a\nb"\n', "line 1: a quote takes in the lines"),
        ("term,type\na,adult\n", "column 2 ('type') holds a category"),
        ("term\na,adult\n", "line 1"),
        ("a,game\nb,game\nc;adult\n", "line 3: the term holds a category"),
        ((FAULTS / "lex-fullwidth-comma.csv").read_text(encoding="utf-8"), "U+FF0C"),
        ("a,game\n,game\n", "line 2 has no term"),
        ("a,game,x, y\n", "'y' in column 4"),
        ("term\n", "holds no terms"),
    ],
)
def test_a_file_that_would_be_misread_is_refused(text, cause):
    with pytest.raises(InspectorError) as refusal:
        read(text)
    assert cause in str(refusal.value)


def test_a_term_of_any_category_can_be_explicit():
    Path("terms").write_text(
        "term,category,strength,explicit\na,video,,Yes\nb,video\nc,adult\nd,adult,hint\n"
    )
    terms = load_lexicon(Path("terms")).terms
    assert [term.explicit for term in terms] == [True, False, True, False]
