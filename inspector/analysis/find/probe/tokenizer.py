"""Check that a server's tokenizer is this vocabulary, by the counts of tokens that it reports.

A server adds a start token or a chat template to each prompt. So the test is whether a text adds
as many tokens to its count as to ours.
"""

from inspector.core.errors import InspectorError
from inspector.core.vocabulary import Vocabulary
from inspector.encoding.encoders import encoder_for
from inspector.server.client import Client
from inspector.server.questions import Message, Question

_TEXTS = (
    "one",
    "if x >= 1234567:\n        return 'They'LL'\n\n\tcamelCase",
    "größer değil người спасибо شكرا",
    "धन्यवाद ขอบคุณ 我们的 ありがとう 합니다",
)
"""The first is the baseline. The others hold what tokenizers differ on: digits, spaces, scripts."""
_OWN_WORDS = 24


def samples(vocabulary: Vocabulary) -> list[str]:
    """Return the texts to count. One has words from all over the vocabulary."""
    texts = filter(None, vocabulary.texts)
    words = [text for text in texts if text.startswith(" ") and text[1:].isalpha()]
    own = "".join(words[:: -(len(words) // _OWN_WORDS + 1)]).strip()
    return [f"Text:\n{text}\nNow say the word OK" for text in (*_TEXTS, own) if text]


def check_tokenizer(client: Client, vocabulary: Vocabulary) -> bool:
    """Refuse a server that counts otherwise. Return False if it gives no counts to compare."""
    texts = samples(vocabulary)
    questions = [
        Question(messages=(Message("user", text),)) if client.api == "chat" else Question(text)
        for text in texts
    ]
    replies = client.ask(questions, "Checking the tokenizer", keep=False)
    counts = [
        (reply.prompt_tokens, len(encoder_for(vocabulary).encode(text)))
        for text, reply in zip(texts, replies, strict=True)
        if reply.prompt_tokens is not None
    ]
    if len({theirs - ours for theirs, ours in counts}) > 1:
        added = counts[0][0] - counts[0][1]
        theirs, ours = next((t - added, o) for t, o in counts if t - added != o)
        evidence = f"it counts {theirs} tokens in a test text that has {ours}"
        raise another_tokenizer(client, vocabulary, evidence)
    return len(counts) > 1


def another_tokenizer(client: Client, vocabulary: Vocabulary, evidence: str) -> InspectorError:
    pattern = ", and its pattern with --pattern" if vocabulary.guess else ""
    return InspectorError(
        f"The tokenizer of {client.model} is not {vocabulary.name}: {evidence}. "
        f"Serve this model, or name the served one's vocabulary with -v{pattern}."
    )
