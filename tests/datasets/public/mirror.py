"""A local server that stands for every service, with scripted replies and faults."""

import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Reply:
    """`cut` sends half of the promised body; without `sized`, no length is promised."""

    body: bytes | str = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    cut: bool = False
    sized: bool = True


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address = self.path[1:]
        self.server.asked.append(address)
        self.server.times.append(time.monotonic())
        self.server.accepted[address] = self.headers["Accept"]
        script = self.server.scripts.get(address, [Reply("<html>Not found</html>", 404)])
        reply = script.pop(0) if len(script) > 1 else script[0]
        body = reply.body.encode() if isinstance(reply.body, str) else reply.body
        self.send_response(reply.status)
        length = {"Content-Length": len(body)} if reply.sized else {}
        for name, value in (length | reply.headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if reply.cut else body)

    def log_message(self, *_):
        pass


class Mirror(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.scripts, self.asked, self.times, self.accepted = {}, [], [], {}
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()

    def serve(self, address, *replies):
        """The replies to `host/path` in turn; the last one repeats."""
        self.scripts[address] = [r if isinstance(r, Reply) else Reply(r) for r in replies]

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()
