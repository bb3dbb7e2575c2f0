"""Runs engines in turn on the same files, and checks that they agree."""

import json
import math
import statistics
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from bench import HIVE, SCRIPTS
from bench.peers import PEERS
from bench.process import BenchError, Run, measure

START_UP_RUNS = 25

Engine = Callable[[str, Path, Path], Run]
"""Runs a workload on a folder of data, in an empty scratch folder."""


def skep(workload: str, data: Path, scratch: Path) -> Run:
    return measure([HIVE, "-S", "--hivevar", f"data={data}", "-f", SCRIPTS / workload / "hive.sql"], scratch)


def peer(name: str) -> Engine:
    environment = PEERS[name].install()

    def run(workload: str, data: Path, scratch: Path) -> Run:
        result = scratch / "result.json"
        process = measure([sys.executable, "-m", "bench.peers", name, workload, data, result], scratch, environment)
        seconds, rows = json.loads(result.read_text(encoding="utf-8"))
        return replace(process, seconds=seconds, rows=rows)

    return run


def check_rows(name: str, rows: list[str], reference_name: str, reference_rows: list[str]) -> None:
    if not rows:
        raise BenchError(f"{name} gave no rows")
    ours, theirs = Counter(rows), Counter(reference_rows)
    if ours != theirs:
        raise BenchError(
            f"{name} and {reference_name} gave different rows\n"
            f"  only {name}: {sorted(ours - theirs)[:3]}\n  only {reference_name}: {sorted(theirs - ours)[:3]}"
        )


def same_value(got: str, expected: str) -> bool:
    """Hive rounds a quotient of decimals to as few as six places, where DuckDB gives a double."""
    try:
        return got == expected or math.isclose(float(got), float(expected), rel_tol=1e-9, abs_tol=1e-6)
    except ValueError:
        return False


def same_row(got: str, expected: str) -> bool:
    return got.count("\t") == expected.count("\t") and all(map(same_value, got.split("\t"), expected.split("\t")))


def race(engines: dict[str, Engine], workload: str, data: Path, rounds: int) -> dict[str, list[Run]]:
    """The engines take turns, so that a slow spell of the machine falls on all alike."""
    runs: dict[str, list[Run]] = {name: [] for name in engines}
    first = next(iter(engines))
    for name in list(engines) * rounds:
        with tempfile.TemporaryDirectory(prefix="skep-bench-") as scratch:
            runs[name].append(engines[name](workload, data, Path(scratch)))
        check_rows(name, runs[name][-1].rows, first, runs[first][0].rows)
    return runs


def median_seconds(runs: list[Run]) -> float:
    return statistics.median(run.seconds for run in runs)


def print_row(label: str, cells: Iterable[str]) -> None:
    print(f"{label:12}" + "".join(f"{cell:>13}" for cell in cells), flush=True)


def race_start_up(duckdb_cli: Path) -> tuple[float, float]:
    """The seconds that Skep's shell and DuckDB's take to answer `select 1` and exit."""
    hive_runs, duckdb_runs = [], []
    with tempfile.TemporaryDirectory(prefix="skep-bench-") as scratch:
        for _ in range(START_UP_RUNS):
            hive_runs.append(measure([HIVE, "-e", "select 1"], Path(scratch)))
            duckdb_runs.append(measure([duckdb_cli, "-c", "select 1"], Path(scratch)))
    return median_seconds(hive_runs), median_seconds(duckdb_runs)
