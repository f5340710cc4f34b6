"""Runs a job on the user's Ray cluster. Ray schedules and retries; this module only joins it.

Inspector never starts a cluster, because Ray calls out to the internet when it starts one.
"""

import logging
import re
import socket
import uuid
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from itertools import islice
from typing import Any

from inspector.core.errors import InspectorError
from inspector.corpus.executor import Done, Job
from inspector.corpus.reader import Advance
from inspector.corpus.streams import ReadError

_ADDRESS = re.compile(r"(?:ray://)?(?P<host>[\w.-]+|\[[0-9a-fA-F:]+\]):(?P<port>[0-9]{1,5})")
_CONNECT_SECONDS = 10
_RETRIES = 5
_LEAST_IN_FLIGHT = 64


def check_address(address: str) -> tuple[str, int]:
    """Return the host and port. Given "local", "auto" or nothing, Ray might start a cluster."""
    match = _ADDRESS.fullmatch(address)
    if not match or not 0 < int(match["port"]) < 1 << 16:
        raise InspectorError(
            f"'{address}' is not the address of a running Ray cluster, and Inspector never starts "
            "one. Give HOST:PORT or ray://HOST:PORT, or leave out --ray to use this machine."
        )
    if find_spec("ray") is None:
        raise InspectorError("--ray needs Ray. Run: pip install 'vocab-inspector[ray]'")
    return match["host"].strip("[]"), int(match["port"])


@contextmanager
def joined(address: str) -> Iterator["RayExecutor"]:
    """Join the cluster. A program that has already called `ray.init` keeps its connection."""
    endpoint = check_address(address)
    import ray

    if ray.is_initialized():
        yield RayExecutor()
        return
    try:
        socket.create_connection(endpoint, _CONNECT_SECONDS).close()  # Ray would try for minutes
        ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
    except Exception as error:
        raise InspectorError(
            f"Can't join the Ray cluster at {address}: {_last_line(error)}. Check that it runs. "
            "From a machine outside the cluster, use ray://HOST:10001."
        ) from error
    try:
        yield RayExecutor()
    finally:
        ray.shutdown()


class RayExecutor:
    def run(
        self, job: Job[Any, Done], items: Sequence[Any], advance: Advance
    ) -> Generator[tuple[int, Done], None, None]:
        import ray

        task = ray.remote(max_retries=_RETRIES, retry_exceptions=[ReadError])(_run_item)
        shared, job_id = [ray.put(job)], uuid.uuid4().hex  # in a list, Ray passes the reference
        # More tasks than cores, so that an autoscaler sees demand, but not a million at once.
        most = max(4 * int(ray.cluster_resources().get("CPU", 0)), _LEAST_IN_FLIGHT)
        waiting = enumerate(items)
        running: dict[Any, int] = {}
        try:
            while True:
                for place, item in islice(waiting, most - len(running)):
                    running[task.remote(job_id, shared, item)] = place
                if not running:
                    return
                [finished], _ = ray.wait(list(running))
                place = running.pop(finished)
                outcome = ray.get(finished)
                advance(items[place].size)
                yield place, outcome
        except ray.exceptions.RayError as error:
            cause = getattr(error, "cause", None)
            if isinstance(cause, InspectorError):
                raise InspectorError(f"On the cluster: {cause}") from error
            raise InspectorError(
                f"The Ray cluster failed: {_last_line(error)}. Check that every node has this "
                "version of Inspector. --state DIR keeps what is done."
            ) from error
        finally:
            for reference in running:
                ray.cancel(reference)


def _last_line(error: Exception) -> str:
    return (str(error).strip() or type(error).__name__).splitlines()[-1][:200].rstrip(".")


_prepared: dict[str, Callable[[Any, Advance], Any]] = {}
"""In a worker process, the job that it last ran."""


def _run_item(job_id: str, shared: list[Any], item: Any) -> Any:
    import ray

    if job_id not in _prepared:
        _prepared.clear()
        _prepared[job_id] = ray.get(shared[0]).prepare()
    return _prepared[job_id](item, lambda size: None)
