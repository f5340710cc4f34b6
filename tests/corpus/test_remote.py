"""Corpora behind a URL, on a web server on loopback and on a mock of an object store."""

import socket
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import fsspec
import pytest

from inspector import InspectorError, scan
from inspector.corpus import remote
from inspector.corpus.files import find_sources
from tests.corpus.corpora import PLANTED, QUERY, TEXTS, URLS, flagged, json_lines, write


class Handler(SimpleHTTPRequestHandler):
    """Serves the working folder. A path that is a number gets that status."""

    def send_head(self):
        if self.path[1:].isdecimal():
            return self.send_error(int(self.path[1:]))
        return super().send_head()

    def log_message(self, *arguments):
        pass


@pytest.fixture
def web():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize("name", ["a.json.gz", "a.csv", "a.json", "a.arrow", "a.wet"])
def test_a_web_file_is_cleaned_and_known_by_its_time(sample, web, name):
    url = f"{web}/{write(Path(name))}"
    assert flagged(sample, url, clean="out", state="state") == PLANTED
    assert flagged(sample, f"out/{name}") == []
    assert len(list(Path("state").iterdir())) == 2


def test_a_download_may_take_any_time_while_it_goes_on(web):
    with remote.open_url(f"{web}/{write(Path('a.jsonl'))}") as stream:
        assert (stream.session.timeout.total, stream.session.timeout.sock_read) == (None, 300)


@pytest.mark.parametrize(
    ("status", "message"),
    [(403, "403 Forbidden. Check that you may"), (404, "404 Not Found"), (429, "429.*later")],
)
def test_a_servers_refusal_is_named(web, status, message):
    with pytest.raises(InspectorError, match=message):
        find_sources(f"{web}/{status}")


def test_a_refused_connection_is_named():
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        with pytest.raises(InspectorError, match="connection was refused"):
            find_sources(f"http://127.0.0.1:{bound.getsockname()[1]}/a.jsonl")


@pytest.fixture
def store():
    class Store(fsspec.AbstractFileSystem):
        """Flat keys, and a listing that is cached until it is invalidated, as in s3fs."""

        protocol = "store"
        version_key = "ETag"
        objects, listing = {}, {}

        def find(self, path, detail=False, **options):
            if not self.listing:
                for key, data in self.objects.items():
                    details = {"name": key, "size": len(data), "type": "file"}
                    self.listing[key] = details | {self.version_key: hash(data)}
            return {key: details for key, details in self.listing.items() if key.startswith(path)}

        def info(self, path, **options):
            if not (found := self.find(path := self._strip_protocol(path))):
                raise FileNotFoundError(path)
            return found.get(path, {"name": path, "size": 0, "type": "directory"})

        def invalidate_cache(self, path=None):
            self.listing.clear()

        def cat_file(self, path, start=None, end=None, **options):
            return self.objects[path][start:end]

    fsspec.register_implementation("store", Store, clobber=True)
    Store.objects["b/in/a[1].jsonl"] = json_lines(TEXTS, URLS)
    return Store


@pytest.mark.parametrize("url", ["store://b/in", "store://b/in/a[1].jsonl", "store://b/in/a*"])
def test_folder_markers_and_brackets_in_keys_are_harmless(sample, store, url):
    store.objects |= {"b/in/": b"", "b/in/empty/": b""}
    assert flagged(sample, url, clean="out") == PLANTED
    assert [path.name for path in Path("out").glob("[!._]*")] == ["a[1].jsonl"]


def test_an_object_that_is_replaced_during_the_scan_gets_no_copy(sample, store):
    def replace(task, done, total):
        if task == "Scanning" and done == total:
            store.objects["b/in/a[1].jsonl"] = json_lines(TEXTS[::-1], URLS)

    with pytest.raises(InspectorError, match="changed during the scan"):
        scan(sample, "store://b/in", query=QUERY, clean="out", progress=replace)
    assert not Path("out/a[1].jsonl").exists()


def test_a_read_that_fails_during_the_copy_is_not_blamed_on_the_folder(sample, store):
    def time_out(*arguments, **options):
        raise TimeoutError

    def fail_from_now(task, done, total):
        if task == "Scanning" and done == total:
            store.cat_file = time_out

    with pytest.raises(InspectorError, match=r"Can't read .* stopped answering"):
        scan(sample, "store://b/in", query=QUERY, clean="out", progress=fail_from_now)


def test_state_knows_a_hub_file_by_its_blob_and_says_when_it_knows_nothing(sample, store):
    store.version_key = "colour"
    with pytest.warns(UserWarning, match="--state saves nothing"):
        scan(sample, "store://b/in", query=QUERY, state="state")
    assert list(Path("state").iterdir()) == []
    store.version_key = "blob_id"
    scan(sample, "store://b/in", query=QUERY, state="state")
    assert len(list(Path("state").iterdir())) == 1
