"""The time and peak memory of whole processes, and of the TUI in a pseudo-terminal."""

import fcntl
import os
import pty
import resource
import select
import struct
import subprocess
import termios
import time
from collections.abc import Mapping, Sequence
from typing import NamedTuple

_PATIENCE = 60


class Usage(NamedTuple):
    seconds: float
    megabytes: float
    cpu: float = 0
    """The seconds of user and system time. It is 0 for a wait, which only a clock can measure."""

    def in_cpu_time(self) -> "Usage":
        return self._replace(seconds=self.cpu or self.seconds)


def _usage(seconds: float, used: resource.struct_rusage) -> Usage:
    return Usage(seconds, used.ru_maxrss / 1024, used.ru_utime + used.ru_stime)


def run(command: Sequence[str], environment: Mapping[str, str]) -> Usage:
    start = time.perf_counter()
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(command, env=environment, stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return _usage(seconds, usage)


class Terminal:
    """A program on a screen of 100 by 30 cells."""

    def __init__(self, command: Sequence[str], environment: Mapping[str, str]) -> None:
        self._screen, own = pty.openpty()
        fcntl.ioctl(own, termios.TIOCSWINSZ, struct.pack("4H", 30, 100, 0, 0))
        self._since = time.perf_counter()
        self._process = subprocess.Popen(
            command,
            env={**environment, "TERM": "xterm-256color"},
            stdin=own,
            stdout=own,
            stderr=own,
        )
        os.close(own)

    def press(self, keys: str) -> None:
        self._since = time.perf_counter()
        os.write(self._screen, keys.encode())

    def wait_for(self, text: str) -> float:
        """The seconds from the start, or from the last key, until this is drawn."""
        drawn = b""
        while text.encode() not in drawn:
            if time.perf_counter() - self._since > _PATIENCE:
                raise TimeoutError(f"The screen never showed {text!r}: {drawn[-300:]!r}")
            if select.select([self._screen], [], [], 1)[0]:
                drawn += os.read(self._screen, 1 << 16)
        return time.perf_counter() - self._since

    def rest(self, seconds: float) -> None:
        end = time.perf_counter() + seconds
        while (left := end - time.perf_counter()) > 0:
            if select.select([self._screen], [], [], left)[0]:
                os.read(self._screen, 1 << 16)

    def close(self) -> Usage:
        """End the program, and return what it has used so far."""
        self._process.kill()
        usage = os.wait4(self._process.pid, 0)[2]
        self._process.returncode = 0
        os.close(self._screen)
        return _usage(time.perf_counter() - self._since, usage)
