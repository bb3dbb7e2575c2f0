"""Times Skep beside other engines on the same files, and checks that all give the same rows."""

import argparse
import math
import sys
from pathlib import Path

from bench import cache_folder, race
from bench.generator import WORKLOADS, generate
from bench.peers import PEERS
from bench.process import BenchError
from bench.source import Source
from scripts.peers import installed

DUCKDB_CLI = "duckdb-cli=1.5.1"


def parse_arguments(words: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument(
        "workloads", nargs="*", choices=WORKLOADS, metavar="WORKLOAD", help="any of %(choices)s (default: all)"
    )
    parser.add_argument("--scale", type=float, default=1, help="1, the default, is about 500 MB a workload")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--messy", action="store_true", help="vary the keys, spaces and escapes of JSON lines")
    parser.add_argument("--runs", type=int, default=3, help="how many runs each median is of (default: 3)")
    parser.add_argument("--peers", default="duckdb,clickhouse,polars", help=f"any of {','.join(PEERS)}")
    parser.add_argument("--min", type=float, default=0, metavar="RATIO", help="fail if any speed-up is below RATIO")
    arguments = parser.parse_intermixed_args(words)
    arguments.peers = arguments.peers.split(",")

    for name in set(arguments.peers).difference(PEERS):
        parser.error(f"no peer `{name}`; there are {', '.join(PEERS)}")
    if not 0 < arguments.scale < math.inf or arguments.runs < 1:
        parser.error("--scale and --runs must be above 0")
    return arguments


def input_folder(workload: str, source: Source) -> Path:
    """Generates the files on first use."""
    variant = f"scale-{source.scale:g}-seed-{source.seed}{'-messy' if source.messy else ''}"
    folder = cache_folder() / "data" / variant / workload
    complete = folder / ".complete"
    if not complete.exists():
        print(f"bench: generating {folder}", file=sys.stderr)
        generate(workload, source, folder)
        complete.touch()
    return folder


def run(arguments: argparse.Namespace) -> float:
    """Prints the figures and returns the lowest speed-up."""
    engines = {name: race.peer(name) for name in arguments.peers}
    engines["skep"] = race.skep
    inputs = {
        workload: input_folder(workload, Source(arguments.seed, arguments.scale, arguments.messy))
        for workload in arguments.workloads or WORKLOADS
    }

    speed_ups = []
    race.print_row("workload", [*engines, "speed-up", "skep's peak"])
    for workload, data in inputs.items():
        runs = race.race(engines, workload, data, arguments.runs)
        seconds = {name: race.median_seconds(runs[name]) for name in engines}
        speed_ups.append(min(seconds[name] for name in arguments.peers) / seconds["skep"])
        peak = max(run.peak_bytes for run in runs["skep"])
        times = [f"{median:.2f} s" for median in seconds.values()]
        race.print_row(workload, [*times, f"{speed_ups[-1]:.2f}x", f"{peak / 1e6:.0f} MB"])

    hive, duckdb = race.race_start_up(installed("conda_packages", DUCKDB_CLI) / "bin/duckdb")
    print(f"\nselect 1: skep {hive * 1000:.1f} ms, duckdb {duckdb * 1000:.1f} ms ({hive / duckdb:.2f} times as long)")
    return min(speed_ups)


def main(words: list[str]) -> None:
    arguments = parse_arguments(words)
    lowest = run(arguments)
    if lowest < arguments.min:
        raise BenchError(f"the lowest speed-up, {lowest:.2f}x, is below {arguments.min:g}x")
