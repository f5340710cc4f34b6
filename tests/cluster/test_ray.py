"""A scan on two Ray nodes. Run it with `make test-cluster`, which takes the network away first."""

import json
import os
import signal
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path

import pytest

import inspector
from inspector import scan
from inspector.corpus import job, reader
from tests.corpus.corpora import QUERY, TEXTS, URLS, seen, tiktoken_counts, write
from tests.support import ROOT, finished

pytestmark = pytest.mark.cluster

PATIENCE = 180


@pytest.fixture(scope="module")
def cluster():
    """One node with one core. A test adds the second."""
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        pytest.exit("Ray calls out when it starts. Run `make test-cluster`, which isolates it.", 2)
    if not (Path.home() / "ray_bootstrap_config.yaml").exists():
        pytest.exit("The home folder is not a scratch one. Run `make test-cluster`.", 2)
    os.environ["PYTHONPATH"] = str(ROOT)
    from ray.cluster_utils import Cluster

    nodes = Cluster()
    add_node(nodes, include_dashboard=False)
    yield nodes
    nodes.shutdown()


def add_node(cluster, **settings):
    small = {"num_cpus": 1, "object_store_memory": 100 << 20}
    return cluster.add_node(node_ip_address="127.0.0.1", **small, **settings)


class HeldJob(job.ScanJob):
    """Each worker leaves its process id in a folder, and waits there until the gate is open."""

    def prepare(self):
        scan_shard = super().prepare()

        def held(shard, advance):
            folder = Path(shard.file.path).parent
            (folder / f"worker-{os.getpid()}").touch()
            wait_for(lambda: (folder / "open").exists())
            return scan_shard(shard, advance)

        return held


def wait_for(condition):
    end = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < end, "waited in vain"
        time.sleep(0.1)
    return result


def test_a_scan_survives_a_killed_worker_and_a_killed_node(cluster, monkeypatch):
    import ray  # it brings psutil

    psutil = import_module("psutil")

    sample = inspector.load("sample")
    monkeypatch.setattr(reader, "SMALLEST_SHARD", 1500)
    paths = [write(Path(name)) for name in ("a.jsonl", "a.json.gz", "a.wet")]
    serial = scan(sample, paths, query="kind:text", jobs=1)
    node = add_node(cluster)
    [raylet] = node.all_processes["raylet"]
    ray.cloudpickle.register_pickle_by_value(sys.modules[__name__])
    monkeypatch.setattr("inspector.analysis.origin.scan.analysis.ScanJob", HeldJob)
    killed = set()

    def busy_worker_of_second_node():
        workers = {int(path.name.partition("-")[2]) for path in Path().glob("worker-*")}
        children = psutil.Process(raylet.process.pid).children(recursive=True)
        return next(iter(workers.intersection(child.pid for child in children) - killed), None)

    def kill_both():
        try:
            killed.add(worker := wait_for(busy_worker_of_second_node))
            os.kill(worker, signal.SIGKILL)
            killed.add(wait_for(busy_worker_of_second_node))
            cluster.remove_node(node, allow_graceful=False)
        finally:
            Path("open").touch()

    with ThreadPoolExecutor() as pool:
        killing = pool.submit(kill_both)
        on_cluster = scan(sample, paths, query="kind:text", ray=cluster.address)
        killing.result()
    assert len(killed) == 2 and on_cluster == serial


def test_the_command_counts_cleans_and_names_damage_as_on_one_machine(cluster):
    def run(*arguments):
        return finished("scan", "a.jsonl", "b.json.gz", "-v", "sample", *arguments)

    on_ray = ("--ray", cluster.address)
    write(Path("a.jsonl"), TEXTS[:60], URLS[:60])
    whole = write(Path("b.json.gz"), TEXTS[60:], URLS[60:]).read_bytes()
    counted = run("--all", "--format", "json", *on_ray)
    assert seen(json.loads(counted.out)["rows"]) == tiktoken_counts(inspector.load("sample"))
    assert run("--query", QUERY, "--clean", "there", *on_ray).code == 0
    assert run("--query", QUERY, "--clean", "here").code == 0
    for name in ("a.jsonl", "b.json.gz", "_dropped.jsonl"):
        assert Path("there", name).read_bytes() == Path("here", name).read_bytes()
    Path("b.json.gz").write_bytes(whole[:-4])
    assert "b.json.gz is cut off, at line 61" in run("--all", *on_ray).refusal


def test_the_rule_evidence_flags_the_same_documents_with_the_users_terms(cluster):
    Path("mine.txt").write_text("zorblax\nquuxo\n")
    audit = inspector.Audit(inspector.load("sample"), lexicons="mine.txt")
    path = write(Path("a.jsonl"), ["zorblax quuxo", *TEXTS], ["u", *URLS])
    rows = scan(audit.vocabulary, path, by="document", audit=audit, ray=cluster.address)
    assert rows == scan(audit.vocabulary, path, by="document", audit=audit)
    assert rows[0]["terms"] == ["zorblax", "quuxo"]


def test_an_address_where_no_cluster_runs_is_refused(cluster):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        outcome = finished("scan", write(Path("a.txt")), "-v", "sample", "--all", "--ray", address)
    assert "Can't join" in outcome.refusal
