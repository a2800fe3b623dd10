"""Runs the SQL on stdin in a local Spark, against the metastore of scripts/with-metastore.

A statement ends with a semicolon at the end of a line. Each prints one line: a JSON array of its rows, as objects.
Run it with `scripts/with-python --clients python peers/spark_sql.py`.
"""

import json
import os
import re
import sys
import tempfile

# Spark is not installed where the linters run.
from pyspark.sql import SparkSession  # type: ignore[import-not-found, unused-ignore]


def run(statements: list[str], scratch: str) -> None:
    settings = {
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.log.level": "ERROR",
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.driver.extraJavaOptions": (
            f"-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Djava.net.preferIPv4Stack=true -Djava.io.tmpdir={scratch}"
        ),
        "spark.sql.shuffle.partitions": "1",
        "spark.sql.warehouse.dir": f"file:{os.environ['GAZETTEER_TEST_WAREHOUSE']}",
        "spark.hadoop.hive.metastore.uris": os.environ["GAZETTEER_TEST_METASTORE"],
        "spark.hadoop.hive.exec.scratchdir": f"{scratch}/hive",
        "spark.hadoop.hive.exec.dynamic.partition.mode": "nonstrict",
    }
    spark = SparkSession.builder.master("local[1]").config(map=dict(settings)).enableHiveSupport().getOrCreate()
    try:
        for statement in statements:
            try:
                rows = [row.asDict(recursive=True) for row in spark.sql(statement).collect()]
            except Exception as error:
                raise SystemExit(f"{statement}\nfailed: {error}") from error
            print(json.dumps(rows, ensure_ascii=False, default=str), flush=True)
    finally:
        spark.stop()


def main() -> None:
    parts = re.split(r";[ \t\r]*$", sys.stdin.read(), flags=re.MULTILINE)
    # Java takes the encoding of file names from the locale.
    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", LC_ALL="C.UTF-8")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        os.chdir(scratch)
        run([part.strip() for part in parts if part.strip()], scratch)


if __name__ == "__main__":
    main()
