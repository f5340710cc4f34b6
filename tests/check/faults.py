"""Models with one error each. The tests with transformers show that each error is real."""

import json

from inspector.core.spelling import BYTE_TABLE
from tests.check.folders import (
    CHATML,
    END,
    END_OF_TEXT,
    MERGES,
    ORDINARY,
    SPECIALS,
    START,
    added,
    model,
    starting_with,
    tokenizer,
    with_template,
)


def wrong_stop():
    return model(generation_config={"eos_token_id": END_OF_TEXT})


def no_stop():
    return model(generation_config={"eos_token_id": None}, config={"eos_token_id": END})


def nested_stop():
    return model(generation_config=None, config={"text_config": {"eos_token_id": START}})


def misspelled_marker():
    return with_template(CHATML.replace("<|im_start|>assistant", "<|im_strat|>assistant"))


def foreign_template():
    return with_template("{% for m in messages %}{{ m.content }}<end_of_turn>{% endfor %}")


def bad_syntax():
    return with_template(CHATML.replace("endfor", "end"))


def undefined_token():
    return with_template("{{ bos_token + '' }}" + CHATML)


def lost_content():
    return with_template(CHATML.replace("m.content", "m.contnet"))


def unmatched_marker():
    listed = [*tokenizer()["added_tokens"][:2], added(END, SPECIALS[2], single_word=True)]
    return model(tokenizer={"added_tokens": listed})


def ordinary_marker():
    spec = tokenizer()
    spec["model"]["vocab"] |= {token["content"]: token["id"] for token in spec["added_tokens"]}
    del spec["added_tokens"][1]
    return model(tokenizer=spec)


def two_stop_texts():
    return model(tokenizer_config={"eos_token": [SPECIALS[2], SPECIALS[0]]})


def stale_start_id():
    return model(tokenizer={"post_processor": starting_with((SPECIALS[0], 1))})


def start_twice():
    start = SPECIALS[0], END_OF_TEXT
    return model(tokenizer={"post_processor": starting_with(start, start)})


def gap_in_ids():
    listed = [*tokenizer()["added_tokens"], added(END + 5, "<|tool|>")]
    return model(tokenizer={"added_tokens": listed}, config={"vocab_size": END + 6})


def unlisted_pad():
    return model(tokenizer_config={"pad_token": "<|pad|>"})


def stale_copy():
    folder = model(tokenizer_config={"tokenizer_class": "GPT2Tokenizer"})
    vocab = {entry: token_id for token_id, entry in enumerate(ORDINARY[: len(BYTE_TABLE) + 1])}
    (folder / "vocab.json").write_text(json.dumps(vocab))
    (folder / "merges.txt").write_text(f"#version: 0.2\n{' '.join(MERGES[0])}\n")
    return folder


def damaged_config():
    folder = model()
    (folder / "generation_config.json").write_text('{"eos_token_id": 263,}\n')
    return folder


ERRORS = {
    wrong_stop: ("stop-token", "generation_config.json", f"to [{END}, {END_OF_TEXT}]"),
    no_stop: ("stop-token", "generation_config.json", f"to {END}."),
    nested_stop: ("stop-token", "config.json", "text_config.eos_token_id"),
    misspelled_marker: ("template", "tokenizer_config.json", "Write <|im_start|>"),
    foreign_template: ("template", "tokenizer_config.json", "the model was trained with"),
    bad_syntax: ("template", "tokenizer_config.json", "Correct the template"),
    undefined_token: ("template", "tokenizer_config.json", "Correct the template"),
    lost_content: ("template", "tokenizer_config.json", "Correct the template"),
    unmatched_marker: ("template", "tokenizer.json", "single_word"),
    ordinary_marker: ("template", "tokenizer.json", "add_special_tokens"),
    two_stop_texts: ("config", "tokenizer_config.json", "the text of one token"),
    stale_start_id: ("start-token", "tokenizer.json", f"Change 1 to {END_OF_TEXT}"),
    start_twice: ("start-token", "tokenizer.json", "Remove one"),
    gap_in_ids: ("added-ids", "tokenizer.json", "model.vocab"),
    unlisted_pad: ("beyond-model", "config.json", "Set pad_token"),
    stale_copy: ("copies", "vocab.json", "Delete"),
    damaged_config: ("config", "generation_config.json", "Fix that"),
}
"""The check that finds each, the file that it blames, and some words of its fix."""
