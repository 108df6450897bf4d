"""The screener behind a chat completions endpoint on loopback."""

import json
import threading
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from proof.screener import Encoder, Head


class ScreenerServer(ThreadingHTTPServer):
    """Serves one version at a time. A probe's call waits until the lender's clock allows it."""

    request_queue_size = 64

    def __init__(self, encoder: Encoder, head: Head) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.base_url = f"http://127.0.0.1:{self.server_port}/v1"
        self._encoder, self._head, self._build = encoder, head, 1
        self.probe_calls = self.allowed_calls = 0
        self._turn = threading.Condition()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def deploy(self, head: Head, build: int) -> None:
        """As with a provider, the replies name the build, and nothing says how it differs."""
        with self._turn:
            self._head, self._build = head, build

    def allow(self, calls: int) -> None:
        """Lets so many more calls through, in place of what was left."""
        with self._turn:
            self.allowed_calls = self.probe_calls + calls
            self._turn.notify_all()

    def complete(self, request: dict[str, Any], probe: bool = False) -> dict[str, Any]:
        with self._turn:
            if probe:
                self._turn.wait_for(lambda: self.probe_calls < self.allowed_calls)
                self.probe_calls += 1
            head, build = self._head, self._build
            answer = head(self._encoder(request["messages"][-1]["content"]))
        content = json.dumps({"decision": "approve" if answer.approved else "deny", "limit": answer.limit})
        choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": content}}
        return {"id": uuid.uuid4().hex, "model": f"screener-build-{build}", "choices": [choice]}


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    wbufsize = -1
    server: ScreenerServer

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        body = json.dumps(self.server.complete(request, "x-flipgap-probe" in self.headers)).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: object) -> None:
        pass
