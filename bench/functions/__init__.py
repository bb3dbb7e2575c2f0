"""Times calls of each family of functions on one Parquet file, beside DuckDB's nearest equivalents."""

import argparse
import tempfile
from pathlib import Path

from bench import cache_folder, race
from bench.functions.cases import COLUMNS, FAMILIES
from bench.process import BenchError, Run
from bench.statements import run_peer, run_skep_session


def table_folder(rows: int) -> Path:
    folder = cache_folder() / "data" / f"functions-{rows}"
    if not folder.exists():
        columns = ", ".join(f"{made} as {name}" for name, (_, made) in COLUMNS.items())
        with tempfile.TemporaryDirectory(dir=cache_folder()) as scratch:
            Path(scratch, "made").mkdir()
            source = f"(select range as i, hash(range) as h from range({rows}))"
            run_peer("duckdb", [f"copy (select {columns} from {source}) to 'made/t.parquet'"], Path(scratch))
            folder.parent.mkdir(exist_ok=True)
            Path(scratch, "made").rename(folder)
    return folder


def time_family(family: str, folder: Path, runs: int) -> list[str]:
    """Returns the calls for which the two disagree."""
    cases = FAMILIES[family]
    declared = ", ".join(f"{name} {kind}" for name, (kind, _) in COLUMNS.items())
    with tempfile.TemporaryDirectory(prefix="skep-bench-") as scratch:
        statements = [case.around.format(case.duckdb or case.hive) for case in cases] * runs
        theirs = run_peer("duckdb", [f"create view t as from '{folder}/t.parquet'", *statements], Path(scratch))[1:]
        create = f"create external table t ({declared}) stored as parquet location 'file://{folder}'"
        ours = run_skep_session([create, *[case.around.format(case.hive) for case in cases] * runs], Path(scratch))[1:]

    def best(all_runs: list[Run], case: int) -> float:
        return min(run.seconds for run in all_runs[case :: len(cases)])

    print(family)
    for i, case in enumerate(cases):
        peer, skep = best(theirs, i), best(ours, i)
        race.print_row(f"  {case.hive:58}", [f"{peer:.3f} s", f"{skep:.3f} s", f"{peer / skep:.2f}x"])
    peer, skep = (sum(best(all_runs, i) for i in range(len(cases))) for all_runs in (theirs, ours))
    race.print_row(f"  {'all':58}", [f"{peer:.3f} s", f"{skep:.3f} s", f"{peer / skep:.2f}x"])
    return [
        f"{case.hive}: {skep_run.rows}, and DuckDB {peer_run.rows}"
        for case, skep_run, peer_run in zip(cases, ours, theirs, strict=False)
        if not race.same_row(skep_run.rows[0].lower(), peer_run.rows[0].lower())
    ]


def main(words: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="./dev bench functions", description=__doc__)
    parser.add_argument(
        "families", nargs="*", choices=FAMILIES, metavar="FAMILY", help="any of %(choices)s (default: all)"
    )
    parser.add_argument("--rows", type=int, default=10_000_000, help="default: 10 million")
    parser.add_argument("--runs", type=int, default=2, help="how many runs each time is the best of (default: 2)")
    arguments = parser.parse_intermixed_args(words)
    folder = table_folder(arguments.rows)
    race.print_row(f"{'':60}", ["duckdb", "skep", "speed-up"])
    problems = [
        problem for family in arguments.families or FAMILIES for problem in time_family(family, folder, arguments.runs)
    ]
    if problems:
        raise BenchError("\n".join(["skep and duckdb gave different rows", *problems]))
