"""Times the TPC-DS queries from ORC beside DuckDB from Parquet, and fails unless both give the same rows."""

import argparse
import re
import tempfile
from pathlib import Path

from bench import race
from bench.process import BenchError, Run
from bench.statements import run_peer, run_skep_session
from bench.tpcds import data

SET_UP = {
    "duckdb": ["set default_null_order = 'nulls_first_on_asc_last_on_desc'"],
    "spark": ["set spark.sql.shuffle.partitions = 200"],  # Its default. It merges the small ones by itself.
}
DECLARE = {
    "duckdb": "create view {table} as from read_parquet('{folder}/rows.parquet')",
    "spark": "create temporary view {table} using parquet options (path '{folder}')",
}


def translate(query: str, engine: str) -> list[str]:
    if engine != "skep":
        # To add a bare number to a date that is kept as a string, Hive reads that as a number, which gives NULL.
        number = "try_cast(cast({} as string) as double)".format
        query = re.sub(
            r"(\w+\.d_date) > (\w+\.d_date) \+", lambda dates: f"{number(dates[1])} > {number(dates[2])} +", query
        )
        query = re.sub(r"([+-]) *(\d+) +days", r"\1 \2", query)
    if engine == "duckdb":
        query = re.sub(r"(?i)\b(at|returns)\b", r'"\1"', query.replace("`", '"'))  # Words that only DuckDB reserves.
    return list(filter(str.strip, query.split(";")))


def run_queries(engine: str, queries: dict[str, str], folder: Path) -> dict[str, Run]:
    """All in one session."""
    scripts = {name: translate(query, engine) for name, query in queries.items()}
    statements = [statement for script in scripts.values() for statement in script]
    if engine == "skep":
        runs = iter(run_skep_session(statements, folder))
    else:
        tables = filter(Path.is_dir, folder.iterdir())
        set_up = [*SET_UP[engine], *(DECLARE[engine].format(table=table.name, folder=table) for table in tables)]
        with tempfile.TemporaryDirectory(prefix="skep-bench-") as scratch:
            runs = iter(run_peer(engine, set_up + statements, Path(scratch))[len(set_up) :])
    parts = {name: [next(runs) for _ in script] for name, script in scripts.items()}
    return {
        name: Run(sum(run.seconds for run in own), own[0].peak_bytes, [row for run in own for row in run.rows])
        for name, own in parts.items()
    }


def difference(got: list[str], expected: list[str]) -> str | None:
    if len(got) != len(expected):
        return f"{len(got)} rows instead of {len(expected)}"
    # Rows that ORDER BY does not tell apart may come in any order.
    unmatched = list(expected)
    for row in got:
        match = next((other for other in unmatched if race.same_row(row, other)), None)
        if match is None:
            return f"got {row!r}, expected {unmatched[0]!r}"
        unmatched.remove(match)
    return None


def total(runs: dict[str, Run]) -> float:
    return sum(run.seconds for run in runs.values())


def print_times(label: str, ours: float, theirs: list[float]) -> None:
    cells = [cell for seconds in theirs for cell in (f"{seconds:.3f} s", f"{seconds / ours:.2f}x")]
    race.print_row(label, [f"{ours:.3f} s", *cells])


def main(words: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="./dev bench tpcds", description=__doc__)
    parser.add_argument("suite", type=Path, help="a folder with schema.sql and queries/NN.sql, in HiveQL")
    parser.add_argument("queries", nargs="*", metavar="NN", help="run only these")
    parser.add_argument("--scale", type=int, default=1, help="the scale factor (default: 1)")
    parser.add_argument("--spark", action="store_true", help="also time Spark, on DuckDB's files")
    arguments = parser.parse_intermixed_args(words)
    folder = arguments.suite / "queries"
    names = arguments.queries or sorted(path.stem for path in folder.glob("*.sql"))
    queries = {name: (folder / f"{name}.sql").read_text(encoding="utf-8") for name in names}
    parquet, orc = data.prepare(arguments.suite, arguments.scale)
    peers = {peer: run_queries(peer, queries, parquet) for peer in ["duckdb", *["spark"] * arguments.spark]}

    ours = run_queries("skep", queries, orc)

    race.print_row("query", ["skep", *(cell for peer in peers for cell in (peer, "speed-up"))])
    problems = []
    for name, run in ours.items():
        print_times(name, run.seconds, [runs[name].seconds for runs in peers.values()])
        if problem := difference(run.rows, peers["duckdb"][name].rows):
            problems.append(f"query {name}: {problem}")
    print_times("all", total(ours), list(map(total, peers.values())))
    if problems:
        raise BenchError("\n".join(["skep and duckdb gave different rows", *problems]))
