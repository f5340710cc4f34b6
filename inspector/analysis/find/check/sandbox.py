"""Render chat templates in a process of their own, which is ended if it takes too much.

Jinja's sandbox keeps a template from Python's objects, but not from looping or filling memory.
"""

import json
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import Literal, NamedTuple

from inspector.core.errors import InspectorError
from inspector.core.rules import Json

MOST_SECONDS = 2
"""Of processor time, so that a busy machine fails no sound template."""
MOST_MEGABYTES = 200

_RENDERER = Path(__file__).with_name("renderer.py")
_WATCH_EVERY = 0.01


class Trial(NamedTuple):
    template: str
    variables: list[Json]
    """The template is rendered once with each."""


class Failure(NamedTuple):
    kind: Literal["syntax", "refusal", "crash", "limit"]
    """A refusal is the template's own call of `raise_exception`."""
    reason: str


Outcome = str | Failure


def run(trials: Sequence[Trial]) -> list[list[Outcome]]:
    """Return the outcomes of each trial, up to and with the first that had to be stopped."""
    if not trials:
        return []
    try:
        with TemporaryFile() as request, TemporaryFile() as reply:
            request.write(json.dumps(trials).encode())
            request.seek(0)
            # With -P, no module is imported from the working folder, which may be the model's.
            command = [sys.executable, "-P", str(_RENDERER)]
            with subprocess.Popen(
                command, stdin=request, stdout=reply, stderr=subprocess.DEVNULL
            ) as child:
                try:
                    excess = _watch(child)
                finally:
                    child.kill()
            reply.seek(0)
            lines = [line for line in reply if line.endswith(b"\n")]
    except OSError as error:
        raise InspectorError(f"Can't start the template's sandbox: {error.strerror}.") from error
    outcomes = [[o if isinstance(o, str) else Failure(*o) for o in json.loads(x)] for x in lines]
    if len(outcomes) < len(trials):
        if excess is None:
            raise InspectorError(f"The template's sandbox ended with code {child.returncode}.")
        outcomes.append([Failure("limit", excess)] * len(trials[len(outcomes)].variables))
    return outcomes


def _watch(child: "subprocess.Popen[bytes]") -> str | None:
    """Wait until the child ends, or return the limit that it has passed."""
    import psutil

    while child.poll() is None:
        with suppress(psutil.Error):  # macOS denies access to a process that is ending
            process = psutil.Process(child.pid)
            # On Windows, the Python of a virtual environment starts the real one as its child.
            for member in [process, *(process.children() if sys.platform == "win32" else [])]:
                if member.memory_info().rss > MOST_MEGABYTES * 2**20:
                    member.kill()
                    return f"it takes more than {MOST_MEGABYTES} MB of memory"
                if sum(member.cpu_times()[:2]) > MOST_SECONDS:
                    member.kill()
                    return f"it runs for more than {MOST_SECONDS} seconds"
        with suppress(subprocess.TimeoutExpired):
            child.wait(_WATCH_EVERY)
    return None
