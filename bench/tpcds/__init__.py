"""Times the TPC-DS queries from ORC beside DuckDB from Parquet, and fails unless both give the same rows."""

import argparse
import math
import re
import tempfile
from pathlib import Path

from bench import race
from bench.process import BenchError, Run
from bench.statements import run_peer, run_skep
from bench.tpcds import data

SET_UP = {
    "duckdb": ["set default_null_order = 'nulls_first_on_asc_last_on_desc'"],
    "spark": ["set spark.sql.legacy.charVarcharAsString = true"],
}
DECLARE = {
    "duckdb": "create view {table} as from read_parquet('{folder}/rows.parquet')",
    "spark": "create temporary view {table} using parquet options (path '{folder}')",
}


def translate(query: str, peer: str) -> list[str]:
    # To Hive, a date kept as a string plus a bare number is NULL.
    query = re.sub(r"d_date \+ \d+\b(?! +days)", "d_date + cast(null as int)", query)
    query = re.sub(r"([+-]) *(\d+) +days", r"\1 \2", query)
    if peer == "duckdb":
        query = re.sub(r"(?i)\b(at|returns)\b", r'"\1"', query.replace("`", '"'))  # Words that only DuckDB reserves.
    return list(filter(str.strip, query.split(";")))


def run_on_peer(peer: str, queries: dict[str, str], parquet: Path) -> dict[str, Run]:
    set_up = SET_UP[peer] + [
        DECLARE[peer].format(table=folder.name, folder=folder) for folder in parquet.iterdir() if folder.is_dir()
    ]
    scripts = {name: translate(query, peer) for name, query in queries.items()}
    with tempfile.TemporaryDirectory(prefix="skep-bench-") as scratch:
        statements = [statement for script in scripts.values() for statement in script]
        runs = iter(run_peer(peer, set_up + statements, Path(scratch))[len(set_up) :])
    parts = {name: [next(runs) for _ in script] for name, script in scripts.items()}
    return {
        name: Run(sum(run.seconds for run in own), own[0].peak_bytes, [row for run in own for row in run.rows])
        for name, own in parts.items()
    }


def same_value(got: str, expected: str) -> bool:
    """Hive rounds a quotient of decimals to as few as six places, where DuckDB gives a double."""
    try:
        return got == expected or math.isclose(float(got), float(expected), rel_tol=1e-9, abs_tol=1e-6)
    except ValueError:
        return False


def same_row(got: str, expected: str) -> bool:
    return got.count("\t") == expected.count("\t") and all(map(same_value, got.split("\t"), expected.split("\t")))


def difference(got: list[str], expected: list[str]) -> str | None:
    if len(got) != len(expected):
        return f"{len(got)} rows instead of {len(expected)}"
    # Rows that ORDER BY does not tell apart may come in any order.
    unmatched = list(expected)
    for row in got:
        match = next((other for other in unmatched if same_row(row, other)), None)
        if match is None:
            return f"got {row!r}, expected {unmatched[0]!r}"
        unmatched.remove(match)
    return None


def print_times(label: str, ours: float, theirs: list[float], last: str = "") -> None:
    cells = [cell for seconds in theirs for cell in (f"{seconds:.2f} s", f"{seconds / ours:.2f}x")]
    race.print_row(label, [f"{ours:.2f} s", *cells, last])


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
    peers = {peer: run_on_peer(peer, queries, parquet) for peer in ["duckdb", *["spark"] * arguments.spark]}

    race.print_row("query", ["skep", *(cell for peer in peers for cell in (peer, "speed-up")), "skep's peak"])
    total, problems = 0.0, []
    for name, query in queries.items():
        run = run_skep(query, orc)
        total += run.seconds
        print_times(name, run.seconds, [runs[name].seconds for runs in peers.values()], f"{run.peak_bytes >> 20} MB")
        if problem := difference(run.rows, peers["duckdb"][name].rows):
            problems.append(f"query {name}: {problem}")
    print_times("all", total, [sum(run.seconds for run in runs.values()) for runs in peers.values()])
    if problems:
        raise BenchError("\n".join(["skep and duckdb gave different rows", *problems]))
