"""pyiceberg against the metastore that the argument names: it creates, appends, evolves, and commits from 8 threads."""

import sys
from concurrent.futures import ThreadPoolExecutor

# Neither is installed where the linters run.
import pyarrow  # type: ignore[import-not-found, import-untyped, unused-ignore]
from journey import expect, refused, travel
from pyiceberg import catalog, exceptions, types  # type: ignore[import-not-found, unused-ignore]

COMMITTERS = 8
COMMITS = 3
SETTINGS = {"type": "hive", "uri": sys.argv[1], "lock-check-retries": "200", "lock-check-max-wait-time": "0.2"}
hive = catalog.load_catalog("hive", **SETTINGS)


def create_and_append() -> None:
    hive.create_namespace("lake", {"comment": "湖"})
    rows = pyarrow.table({"id": [0], "city": ["上海"]})
    hive.create_table("lake.trips", rows.schema).append(rows)
    refused("a second table of that name", lambda: hive.create_table("lake.trips", rows.schema), "already exists")
    expect("tables", hive.list_tables("lake"), [("lake", "trips")])


def evolve() -> None:
    with hive.load_table("lake.trips").update_schema() as update:
        update.add_column("tip", types.LongType()).rename_column("city", "town").move_first("city")
    hive.rename_table("lake.trips", "lake.rides")
    rows = hive.load_table("lake.rides").scan().to_arrow().to_pylist()
    expect("rows", rows, [{"town": "上海", "id": 0, "tip": None}])


def commit(first: int) -> None:
    own = catalog.load_catalog("hive", **SETTINGS)
    waiting = list(range(first, first + COMMITS))
    while waiting:
        try:
            own.load_table("lake.rides").append(pyarrow.table({"id": waiting[-1:]}))
            waiting.pop()
        except exceptions.CommitFailedException:
            continue


def commit_at_once() -> None:
    with ThreadPoolExecutor(COMMITTERS) as threads:
        list(threads.map(commit, range(1, COMMITTERS * COMMITS, COMMITS)))
    ids = hive.load_table("lake.rides").scan().to_arrow()["id"].to_pylist()
    expect("ids", sorted(ids), list(range(COMMITTERS * COMMITS + 1)))


if __name__ == "__main__":
    travel([create_and_append, evolve, commit_at_once])
