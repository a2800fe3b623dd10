"""Times sqlglot's lineage of the queries on standard input, and answers in JSON."""

import json
import sys
import time
from importlib.metadata import version

from sqlglot.lineage import lineage
from sqlglot.schema import MappingSchema


def trace(queries: list[str], schema: MappingSchema) -> tuple[float, int]:
    """One call for all of a query's columns is its fastest way."""
    began = time.perf_counter()
    columns = sum(len(lineage(None, query, schema=schema, dialect="spark")) for query in queries)
    return time.perf_counter() - began, columns


def main() -> None:
    task = json.load(sys.stdin)
    schema = MappingSchema({table: dict(columns) for table, columns in task["schema"].items()}, dialect="spark")
    seconds, columns = min(trace(task["queries"], schema) for _ in range(task["rounds"]))
    json.dump({"version": version("sqlglot"), "seconds": seconds, "columns": columns}, sys.stdout)


if __name__ == "__main__":
    main()
