"""How much of the model-labelled spam the judge's shortlist reaches. `-s` prints the figures."""

import csv
from collections import Counter

import pytest

import inspector
from inspector.analysis.find.judge.shortlist import shortlist
from inspector.contamination.findings import TRADES
from tests.support import real
from tests.vocabs import DATA

VOCABULARIES = {
    "aranizer": "aranizer/SP_tokenizer_86.0K.json",
    "baichuan": "gguf/ggml-vocab-baichuan.gguf",
    "j2": "j2/j2-tokenizer.model",
    "mt5": "mt5/spiece.model",
    "qwen3.6": "qwen3.6/qwen3_6.tiktoken",
}
KINDS = {"spam": TRADES, "junk": ("boilerplate", "mojibake", "username", "dump")}


@pytest.mark.sweep
def test_the_findings_and_the_shortlist_hold_most_spam_and_junk():
    labelled, held = Counter(), Counter()
    for name, file in VOCABULARIES.items():
        audit = inspector.Audit(real(file))
        ids = shortlist(audit)
        with (DATA / f"labels/second/{name}.tsv").open(encoding="utf-8") as stream:
            # The stratum `flagged` came from the detector, so it says nothing about recall.
            rows = [r for r in csv.DictReader(stream, delimiter="\t") if r["stratum"] != "flagged"]
        for kind, labels in KINDS.items():
            wanted = {int(row["id"]) for row in rows if row["label"] in labels}
            labelled[kind] += len(wanted)
            for size in (0, 5_000, 10_000):
                held[kind, size] += len(wanted.intersection([*audit.detected, *ids[:size]]))
    print(dict(labelled), dict(held))
    for kind in KINDS:
        assert held[kind, 10_000] >= 0.85 * labelled[kind]
        assert held[kind, 10_000] > held[kind, 0]
