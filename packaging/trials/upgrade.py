"""Checks that the second binary in the arguments takes over the first one's data. scripts/try-upgrade runs it."""

import difflib
import json
import os
import secrets
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlsplit

from answers import record
from server import ENVIRONMENT, require, serve, wait_for
from webhook import receive
from writes import fill, write_by_every_door


@contextmanager
def postgres_database() -> Iterator[str]:
    server = os.environ["GAZETTEER_TEST_POSTGRES"]
    name = f"upgrade_{secrets.token_hex(8)}"
    subprocess.run(["psql", "--quiet", "--command", f"CREATE DATABASE {name}", server], check=True)
    try:
        yield urlsplit(server)._replace(path=name).geturl()
    finally:
        subprocess.run(["psql", "--quiet", "--command", f"DROP DATABASE {name} WITH (FORCE)", server], check=True)


def compare(before: dict[str, Any], after: dict[str, Any]) -> None:
    changed = [question for question in before | after if before.get(question) != after.get(question)]
    for question in changed:
        old, new = (
            json.dumps(answers.get(question), indent=1, sort_keys=True, ensure_ascii=False).splitlines()
            for answers in (before, after)
        )
        print(*difflib.unified_diff(old, new, f"old: {question}", "new", lineterm=""), sep="\n")
    require(not changed, f"{len(changed)} of {len(before)} answers changed")


def upgrade(old: Path, new: Path, database: str, *database_flags: str) -> None:
    with TemporaryDirectory() as temporary, receive() as receiver:
        folder = Path(temporary)
        files = folder / "files"
        files.mkdir()
        storage = ["--data-dir", str(folder / "data"), *database_flags]
        flags = [*storage, "--source-folders", str(files), "--webhook-hosts", receiver.host]
        flags += ["--metastore-lease-seconds", "3600"]
        with serve(old, folder, *flags) as client:
            filled = fill(client, files, receiver.host)
            before = record(client, filled)
        with serve(new, folder, *flags) as client:
            compare(before, record(client, filled))
            write_by_every_door(client, files, "upgraded")
            wait_for("a signed call of the webhook", lambda: receiver.has_heard("upgraded", filled.webhook_secret))
        subprocess.run([new, "check", *storage], env=ENVIRONMENT, check=True)
    print(f"On {database}, {len(before)} answers are the same, every door writes, and the check passes.", flush=True)


def main(old: Path, new: Path) -> None:
    upgrade(old, new, "SQLite")
    with postgres_database() as url:
        upgrade(old, new, "PostgreSQL", "--database-url", url)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve())
