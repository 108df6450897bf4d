"""A model behind a chat completions endpoint on loopback."""

import json
import threading
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from proof.loans import Json

Model = Callable[[Json], Json]
"""Gives the reply to a request."""


class ModelServer(ThreadingHTTPServer):
    """Serves whichever `model` it is given. A probe's call waits until the lender's clock allows it."""

    request_queue_size = 64

    def __init__(self, model: Model) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.base_url = f"http://127.0.0.1:{self.server_port}/v1"
        self.model = model
        self.probe_calls = self.allowed_calls = self.answering = 0
        self._turn = threading.Condition()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def allow(self, calls: int) -> None:
        """Lets so many more calls through, in place of what was left."""
        with self._turn:
            self.allowed_calls = self.probe_calls + calls
            self._turn.notify_all()

    def complete(self, request: Json, probe: bool = False) -> Json:
        with self._turn:
            if probe:
                self._turn.wait_for(lambda: self.probe_calls < self.allowed_calls)
                self.probe_calls += 1
            self.answering += 1
        try:
            return self.model(request)
        finally:
            with self._turn:
                self.answering -= 1


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    wbufsize = -1
    server: ModelServer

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
