"""The limits on a vocabulary's size, and the errors that all loaders share."""

from inspector.core.errors import InspectorError

MAX_DATA = 512 * 2**20
MAX_TOKENS = 5_000_000
MAX_TOKEN_BYTES = 64 * 2**10
MAX_ID = 2**31 - 1
MAX_JSON_DEPTH = 64


class FormatError(InspectorError):
    """A fault in a file. The message lacks its subject: `load_file` puts the path in front."""


class CutOffError(FormatError):
    """A file that ends early."""

    def __init__(self, what: str) -> None:
        super().__init__(f"is cut off: {what}", "Download it again.")


def damaged(what: str) -> FormatError:
    return FormatError(f"is damaged: {what}", "Fix that, or download the file again.")


def over_limit(what: str) -> FormatError:
    return FormatError(f"is over the limit of {what}", "Check that it is a tokenizer's vocabulary.")


def check_size(size: int) -> None:
    if size > MAX_DATA:
        raise over_limit("512 MB of vocabulary data")


def check_count(tokens: int) -> None:
    if tokens > MAX_TOKENS:
        raise over_limit("5 million tokens")


def check_token(size: int) -> None:
    if size > MAX_TOKEN_BYTES:
        raise over_limit("64 KB a token")
