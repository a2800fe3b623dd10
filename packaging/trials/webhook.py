"""A webhook's receiver on loopback, which outlives both builds."""

import base64
import hmac
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread


class Receiver(HTTPServer):
    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.host = f"127.0.0.1:{self.server_port}"
        self.signatures: dict[str, str] = {}

    def has_heard(self, word: str, secret: str) -> bool:
        """Whether a call held the word, and was signed with the secret."""
        key = base64.b64decode(secret.removeprefix("whsec_"))
        return any(
            word in signed and base64.b64encode(hmac.digest(key, signed.encode(), "sha256")).decode() in signature
            for signed, signature in self.signatures.copy().items()
        )


class Handler(BaseHTTPRequestHandler):
    server: Receiver

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["Content-Length"])).decode()
        signed = f"{self.headers['webhook-id']}.{self.headers['webhook-timestamp']}.{body}"
        self.server.signatures[signed] = self.headers["webhook-signature"]
        self.send_response(204)
        self.end_headers()

    def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
        pass


@contextmanager
def receive() -> Iterator[Receiver]:
    with Receiver() as receiver:
        Thread(target=receiver.serve_forever).start()
        try:
            yield receiver
        finally:
            receiver.shutdown()
