"""A stand-in for the Hugging Face hub, with commits, byte ranges and the faults of a busy one."""

import hashlib
import json
import re
from collections import Counter
from http.server import BaseHTTPRequestHandler
from urllib.parse import unquote, urlsplit


class Hub:
    def __init__(self, url):
        self.url = url
        self.commits = {}
        """The commit and the files of each (repository, branch or commit)."""
        self.requests = []
        self.sent = Counter()
        """How many bytes of each file were sent."""
        self.faults = {"listing": [], "HEAD": [], "GET": []}
        """The statuses with which the next requests of each kind are answered."""
        self.retry_after = None
        self.ignores_ranges = False
        self.corrupts = False
        self.git_hash = hashlib.sha1
        self.offers_xet = False
        """Whether files are said to be in Xet's storage, which is this server and has none."""
        self.waits = []

    def publish(self, files, repository="org/name", branch="main"):
        commit = self.git_hash(b"%d" % len(self.commits)).hexdigest()
        self.commits[repository, branch] = self.commits[repository, commit] = commit, files


class HubHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub, path = self.server.hub, urlsplit(self.path).path
        hub.requests.append(path)
        if path == "/xet-token":
            token = {"X-Xet-Access-Token": "none", "X-Xet-Token-Expiration": 2**32}
            answer = {"casUrl": hub.url, "accessToken": "none", "exp": 2**32}
            return self.reply(200, json.dumps(answer).encode(), token | {"X-Xet-Cas-Url": hub.url})
        listing = re.fullmatch("/api/models/(.+?)/revision/(.+)", path)
        match = listing or re.fullmatch("/(.+?)/resolve/([^/]+)/(.+)", path)
        if faults := hub.faults["listing" if listing else self.command]:
            return self.reply(faults.pop(0), headers={"Retry-After": hub.retry_after})
        if match is None or (match[1], "main") not in hub.commits:
            return self.reply(404, headers={"X-Error-Code": "RepoNotFound"})
        if (match[1], unquote(match[2])) not in hub.commits:
            return self.reply(404, headers={"X-Error-Code": "RevisionNotFound"})
        commit, files = hub.commits[match[1], unquote(match[2])]
        if listing:
            info = {"id": match[1], "sha": commit, "siblings": [{"rfilename": f} for f in files]}
            return self.reply(200, json.dumps(info).encode())
        return self.send_file(unquote(match[3]), commit, files)

    def do_HEAD(self):
        self.do_GET()

    def send_file(self, name, commit, files):
        hub, content, status = self.server.hub, files[name], 200
        headers = {"X-Repo-Commit": commit}
        wanted = re.fullmatch(r"bytes=(\d+)-(\d+)", self.headers.get("Range", ""))
        if wanted and not hub.ignores_ranges:
            content, status = content[int(wanted[1]) : int(wanted[2]) + 1], 206
        else:
            headers["ETag"] = hub.git_hash(b"blob %d\0" % len(content) + content).hexdigest()
        if hub.offers_xet:
            headers |= {"X-Xet-Hash": "ab" * 32, "X-Xet-Refresh-Route": hub.url + "/xet-token"}
        if self.command == "GET":
            hub.sent[name] += len(content)
        self.reply(status, content[::-1] if hub.corrupts else content, headers)

    def reply(self, status, content=b"", headers=None):
        self.send_response(status)
        for name, value in {"Content-Length": len(content), **(headers or {})}.items():
            if value is not None:
                self.send_header(name, str(value))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(content)

    def log_message(self, *_):
        pass
