"""Starts a binary on a free loopback port, and calls it."""

import base64
import json
import os
import re
import subprocess
import time
import urllib.error
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

PASSWORD = "a password for trials"
PATIENCE_SECONDS = 180
# The caller's own settings could name a real database or catalog.
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("GAZETTEER_")} | {
    "no_proxy": "127.0.0.1",
    "NO_PROXY": "127.0.0.1",
}
WITHOUT_PROXY = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def require(holds: object, failure: str) -> None:
    if not holds:
        raise AssertionError(failure)


def wait_for(what: str, has_come: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not has_come():
        require(time.monotonic() < deadline, f"gave up waiting for {what}")
        time.sleep(0.1)


def basic(user: str) -> str:
    return "Basic " + base64.b64encode(f"{user}:{PASSWORD}".encode()).decode()


@dataclass(frozen=True)
class Client:
    binary: Path
    url: str
    authorization: str = basic("admin")

    def as_user(self, name: str) -> "Client":
        return replace(self, authorization=basic(name))

    def with_token(self, token: str) -> "Client":
        return replace(self, authorization=f"Bearer {token}")

    def in_catalog(self, name: str) -> "Client":
        return replace(self, url=f"{self.url}/catalogs/{name}")

    def fetch(self, path: str, body: object = None) -> tuple[str, str]:
        """The answer's media type and text. With a body, it is a POST."""
        headers = {
            "Authorization": self.authorization,
            "Content-Type": "application/json",
            "Accept": "application/json, text/event-stream",
        }
        request = urllib.request.Request(self.url + path, None if body is None else json.dumps(body).encode(), headers)
        try:
            with WITHOUT_PROXY.open(request, timeout=PATIENCE_SECONDS) as answer:
                return answer.headers.get_content_type(), answer.read().decode()
        except urllib.error.HTTPError as error:
            raise AssertionError(f"{path} answered {error.code}: {error.read().decode()}") from None

    def rest(self, path: str, body: object = None) -> Any:
        return json.loads(self.fetch(path, body)[1] or "null")

    def ask(self, query: str, **variables: object) -> Any:
        answer = self.rest("/graphql", {"query": query, "variables": variables})
        require("errors" not in answer, f"{query} answered {answer.get('errors')}")
        return answer["data"]

    def change(self, mutation: str, wanted: str = "") -> Any:
        """Runs one mutation, given as `name(arguments)`, and gives the wanted fields of its payload."""
        payload = self.ask(f"mutation {{ payload: {mutation} {{ {wanted} userErrors {{ message }} }} }}")["payload"]
        require(not payload["userErrors"], f"{mutation} answered {payload['userErrors']}")
        return payload

    def id_of(self, qualified_name: str) -> str:
        entity = self.ask("query ($name: String) { entity(qualifiedName: $name) { id } }", name=qualified_name)[
            "entity"
        ]
        require(entity, f"there is no {qualified_name}")
        return str(entity["id"])

    def command(self, *arguments: str | Path) -> None:
        """Runs a client command as the administrator."""
        settings = {"GAZETTEER_URL": self.url, "GAZETTEER_PASSWORD": PASSWORD}
        subprocess.run([self.binary, *arguments], env=ENVIRONMENT | settings, stdout=subprocess.DEVNULL, check=True)


@contextmanager
def serve(binary: Path, folder: Path, *flags: str) -> Iterator[Client]:
    """Serves from within the folder, and requires a clean stop."""
    output = folder / "output"
    command: list[str | Path] = [binary, "serve", "--listen", "127.0.0.1:0", "--admin-password", PASSWORD, *flags]
    with output.open("w") as file:
        process = subprocess.Popen(command, cwd=folder, env=ENVIRONMENT, stdout=file)

    def address() -> str:
        require(process.poll() is None, f"{binary} ended with status {process.returncode}; its log is above")
        found = re.search(r"^Listening on (\S+)\n", output.read_text(), re.MULTILINE)
        return found[1] if found else ""

    try:
        wait_for("the server", address)
        yield Client(binary, address())
        process.terminate()
        require(process.wait(PATIENCE_SECONDS) == 0, f"{binary} stopped with status {process.returncode}")
    finally:
        process.kill()
        process.wait()
