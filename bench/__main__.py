"""`./dev bench NAME` runs a named benchmark, and anything else races the workloads."""

import importlib
import sys

from bench.process import BenchError

# Each NAME is a module bench.NAME with `main(arguments: list[str]) -> None`, which prints its figures.
NAMED: dict[str, str] = {
    "server": "HiveServer2: round trips, 64 clients at once, and a million rows beside Spark",
    "spark": "The workloads on HDFS: natively, on a Spark cluster through Skep, and on Spark alone",
    "sqoop": "A million rows to and from MariaDB and PostgreSQL, beside Sqoop",
    "console": "The console in Chromium: loading it, and 100,000 rows in its grid",
    "catalog": "A table of 50,000 partitions in each kind of catalog",
    "flow": "What the flow runner adds to each job",
    "formats": "A write and a scan of each file format, beside DuckDB or Spark",
    "functions": "Each family of functions on 10 million rows, beside DuckDB",
    "shapes": "Unique strings, wide tables, long scripts and queries, ten times the input, and two threads",
    "tpcds": "The TPC-DS queries from ORC, beside DuckDB from Parquet, or Spark",
    "check": "skep check on 100,000 lines",
    "scripts": "TRANSFORM beside a shell pipe, and the functions for web logs",
    "udf": "A Java function, beside Hive and Spark",
}


def main(arguments: list[str]) -> None:
    module = arguments.pop(0) if arguments and arguments[0] in NAMED else "workload_race"
    if module not in NAMED and {"-h", "--help"} & {*arguments}:
        print(*(f"./dev bench {name:10} {summary}" for name, summary in NAMED.items()), sep="\n", end="\n\n")
    try:
        importlib.import_module(f"bench.{module}").main(arguments)
    except BenchError as error:
        sys.exit(f"bench: {error}")


main(sys.argv[1:])
