"""What the journeys of Atlas's clients share: their settings, and checks that stop at the first failure."""

import os
import secrets
import time
from collections.abc import Callable, Iterable
from typing import Any

USER = "admin"
# In every name, so that a journey can run again on the same catalog. One word, so that text search keeps it whole.
RUN = "j" + "".join(secrets.choice("bcdfghkmnpqrtvwxz") for _ in range(10))
PATIENCE_SECONDS = 30


def setting(name: str) -> str:
    if not os.environ.get(name):
        raise SystemExit(f"Set {name}.")
    return os.environ[name]


def expect(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        raise AssertionError(f"{what}: expected {wanted!r}, found {found!r}")


def eventually(what: str, ask: Callable[[], object], wanted: object) -> None:
    """For search and for the spread of tags, which may follow a write by a moment."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while (found := ask()) != wanted and time.monotonic() < deadline:
        time.sleep(0.2)
    expect(what, found, wanted)


def refused(what: str, call: Callable[[], object], code: str) -> None:
    try:
        answer = call()
    except KeyboardInterrupt:
        raise
    # The errors of pyapacheatlas do not derive from Exception.
    except BaseException as error:
        if code not in str(error):
            raise AssertionError(f"{what}: expected {code}, found {error}") from error
    else:
        raise AssertionError(f"{what}: expected {code}, found the answer {answer!r}")


def each(key: str, items: Iterable[Any] | None) -> list[Any]:
    """One field of every item, sorted. Atlas leaves empty lists out."""
    return sorted(item[key] for item in items or [])


def names(entities: Iterable[Any] | None) -> list[str]:
    return sorted(entity["attributes"]["name"] for entity in entities or [])


def mutated(answer: Any, operation: str) -> list[str]:
    return each("guid", (answer.get("mutatedEntities") or {}).get(operation))


def travel(steps: Iterable[Callable[[], None]]) -> None:
    for step in steps:
        print(step.__name__.replace("_", " "), flush=True)
        step()
    print("The journey is complete.")
