"""A stand-in on loopback for a server of OpenAI's API, with the habits of several real ones.

A test gives `MockServer` a model, which is a function from a prompt to a reply, and a tokenizer.
"""

import json
import math
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

TEMPLATE_TOKENS = 4
"""What the chat template adds to each message."""


class Http(NamedTuple):
    """A response to send as it is. With the status 0, the connection is dropped."""

    status: int
    body: object = None
    headers: dict | None = None


class Said(NamedTuple):
    """A reply as its tokens: for each, the likeliest texts and their probabilities, best first."""

    steps: list[dict[str, float]]


class Request(NamedTuple):
    path: str
    headers: dict
    body: dict | None
    at: float


def error(status, message, **headers):
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return Http(status, {"error": {"message": message}}, named)


class MockServer:
    """`model(prompt)` gets a completion's text or ids, or a chat's last message.

    It returns a str, which gets no logprobs, or a `Said`, or an `Http`. The `style` is one of:

    - llama.cpp: both APIs, logprobs in the shape of chat, and any name for the model;
    - vllm: both APIs, a start token, and completions' own shape of logprobs;
    - ollama: no ids and no logprobs, and a completion's prompt gets the chat template;
    - hosted: only chat, with at most 5 alternatives;
    - reasoning: only chat, and no max_tokens, temperature or logprobs. It thinks for 100 tokens.
    """

    def __init__(self, model, encode=str.split, style="llama.cpp"):
        self.model, self.encode, self.style = model, encode, style
        self.url = None
        self.models = [{"id": "tiny"}]
        """What /models lists. None makes that path unknown."""
        self.key = None
        self.faults = []
        """The `Http` responses that the next POSTs get."""
        self.gives_usage = True
        self.requests = []

    @property
    def posts(self):
        return [request for request in self.requests if request.body is not None]

    def respond(self, request):
        self.requests.append(request)
        if self.key and request.headers.get("authorization") != f"Bearer {self.key}":
            return error(401, f"Incorrect API key: {request.headers.get('authorization')}")
        if request.path == "/v1/models" and self.models is not None:
            return Http(200, {"object": "list", "data": self.models})
        if request.path not in ("/v1/completions", "/v1/chat/completions"):
            return Http(404, b"<html>Not found</html>")
        with suppress(IndexError):
            return self.faults.pop(0)
        return self._refusal(request.body) or self._completion(request.body)

    def _refusal(self, body):
        style = self.style
        if style != "llama.cpp" and self.models and body["model"] not in str(self.models):
            return error(404, f"The model `{body['model']}` does not exist.")
        if style in ("hosted", "reasoning") and "prompt" in body:
            return error(404, "This is a chat model, not supported in the v1/completions endpoint.")
        if style == "ollama" and isinstance(body.get("prompt"), list):
            return error(400, "json: cannot unmarshal array into a field of type string")
        if style == "hosted" and body.get("top_logprobs", 0) > 5:
            return error(400, "Invalid value for 'top_logprobs': must be at most 5.")
        if style == "reasoning" and "max_tokens" in body:
            return error(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens'.")
        if style == "reasoning" and "temperature" in body:
            return error(400, "Unsupported value: 'temperature' does not support 0.")
        if style == "reasoning" and "logprobs" in body:
            return error(403, "You are not allowed to request logprobs from this model")
        return None

    def _completion(self, body):
        chat = "messages" in body
        said = self.model(body["messages"][-1]["content"] if chat else body["prompt"])
        if isinstance(said, Http):
            return said
        steps = said.steps if isinstance(said, Said) else []
        text = "".join(next(iter(step)) for step in steps) if steps else said
        for stop in body.get("stop", ()):
            text = text.partition(stop)[0]
        choice, usage = {"finish_reason": "stop"}, {"prompt_tokens": self._count(body)}
        if self.style == "reasoning":
            usage["completion_tokens_details"] = {"reasoning_tokens": 100}
            if body["max_completion_tokens"] <= 100:
                text, choice["finish_reason"] = "", "length"
        choice |= {"message": {"role": "assistant", "content": text}} if chat else {"text": text}
        most = body.get("top_logprobs" if chat else "logprobs")
        if steps and most and self.style != "ollama":
            choice["logprobs"] = _logprobs(steps, most, chat or self.style == "llama.cpp")
        reply = {"choices": [choice], "usage": usage if self.gives_usage else None}
        return Http(200, reply | {"system_fingerprint": f"fp_{self.style}"})

    def _count(self, body):
        if "messages" in body:
            return sum(len(self.encode(m["content"])) + TEMPLATE_TOKENS for m in body["messages"])
        if isinstance(body["prompt"], list):
            return len(body["prompt"])
        added = {"vllm": 1, "ollama": TEMPLATE_TOKENS}.get(self.style, 0)
        return len(self.encode(body["prompt"])) + added


def _logprobs(steps, most, as_chat):
    tops = [[(text, math.log(p)) for text, p in list(step.items())[:most]] for step in steps]
    if not as_chat:
        return {
            "tokens": [top[0][0] for top in tops],
            "token_logprobs": [top[0][1] for top in tops],
            "top_logprobs": list(map(dict, tops)),
        }
    entries = [[{"token": text, "logprob": logprob} for text, logprob in top] for top in tops]
    return {"content": [{**top[0], "top_logprobs": top} for top in entries]}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self._answer(None)

    def do_POST(self):
        self._answer(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))

    def _answer(self, body):
        headers = {name.lower(): value for name, value in self.headers.items()}
        response = self.server.mock.respond(Request(self.path, headers, body, time.monotonic()))
        if response.status == 0:
            return
        content = response.body
        content = content if isinstance(content, bytes) else json.dumps(content).encode()
        sent = {"Content-Type": "application/json", "Content-Length": len(content)}
        with suppress(ConnectionError):  # the client may have given up
            self.send_response(response.status)
            for name, value in (sent | (response.headers or {})).items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *_):
        pass


class _Listener(ThreadingHTTPServer):
    request_queue_size = 64


@contextmanager
def serving(mock):
    """Serve the mock on a free port of 127.0.0.1, and set its `url`."""
    with _Listener(("127.0.0.1", 0), _Handler) as listener:
        listener.mock = mock
        mock.url = f"http://127.0.0.1:{listener.server_port}/v1"
        threading.Thread(target=listener.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield mock
        finally:
            listener.shutdown()
