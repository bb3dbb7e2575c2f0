"""Times tables, scripts and queries of awkward shapes, and how a job's time follows its input and its threads."""

import argparse
import os
import statistics
import tempfile
from collections.abc import Callable
from pathlib import Path

from bench import HIVE, SCRIPTS, functions, race
from bench.generator import WORKLOADS
from bench.process import Run, measure
from bench.source import Source
from bench.statements import run_peer, run_skep, run_skep_session
from bench.workload_race import input_folder
from scripts.peers import clients

RUNS = 3
ORC = "stored as orc tblproperties ('orc.compress' = 'snappy')"
SMALL_TABLES = "create table few as select 1 as a, 'x' as b; create table log (a int, b string)"


def compare(steps: dict[str, tuple[str, str]], set_up: tuple[str, str], scratch: Path) -> None:
    """Each pair has a statement for Skep and one for DuckDB."""
    ours = run_skep_session([hive for hive, _ in (set_up, *steps.values())], scratch)[1:]
    theirs = run_peer("duckdb", [duckdb for _, duckdb in (set_up, *steps.values())], scratch)[1:]
    for name, skep, peer in zip(steps, ours, theirs, strict=True):
        if skep.rows:
            race.check_rows("skep", skep.rows, "duckdb", peer.rows)
        print(f"{name}: {skep.seconds:.2f} s, DuckDB {peer.seconds:.2f} s, {peer.seconds / skep.seconds:.2f}x")


def strings(scratch: Path) -> None:
    folder = functions.table_folder(10_000_000)
    queries = {
        "group by them": "select count(*) from (select s from t group by s having count(*) = 1) g",
        "count distinct": "select count(distinct s) from t",
        "join on them": "select count(*) from t a join t b on a.s = b.s",
        "rank by them": "select max(r) from (select rank() over (order by s) as r from t) g",
    }
    steps = {f"10 M unique strings, {name}": (query, query) for name, query in queries.items()}
    steps["10 M unique strings, write two columns"] = (
        f"create table c {ORC} as select s, url from t",
        "copy (select s, url from t) to 'c.parquet'",
    )
    create = f"create external table t (s string, url string) stored as parquet location 'file://{folder}'"
    compare(steps, (create, f"create view t as from '{folder}/t.parquet'"), scratch)


def wide(scratch: Path) -> None:
    columns = {f"c{i}": "int" if i % 2 else "string" for i in range(1000)}
    values = ", ".join(f"hash(range, {i}) % {10 ** (1 + i % 5)}" for i in range(len(columns)))
    (scratch / "text").mkdir()
    run_peer("duckdb", [f"copy (select {values} from range(100000)) to 'text/w.csv' (header false)"], scratch)
    create = (
        f"create external table w ({', '.join(map(' '.join, columns.items()))})"
        f" row format delimited fields terminated by ',' location 'file://{scratch}/text'"
    )
    view = f"create view w as from read_csv('text/w.csv', columns = {columns}, header = false, auto_detect = false)"
    steps = {
        "1,000 columns, 100,000 rows, text to columns": (
            f"create table c {ORC} as select * from w",
            "copy w to 'c.parquet'",
        )
    }
    totals = [f"sum({name})" if kind == "int" else f"sum(length({name}))" for name, kind in columns.items()]
    for name, list_ in {"two": ", ".join(totals[:2]), "all": ", ".join(totals)}.items():
        steps[f"1,000 columns, read {name}"] = (f"select {list_} from c", f"select {list_} from 'c.parquet'")
    compare(steps, (create, view), scratch)


def script(scratch: Path) -> None:
    forms = [
        "select b, count(*) from few where a > {} group by b",
        "select a from few where b = 'x{}'",
        "select l.a from few l join few r on l.a = r.a where r.a < {}",
        "insert into log values ({}, 'x')",
        "describe few",
    ]
    path = scratch / "script.sql"
    path.write_text("".join(f"{forms[i % len(forms)].format(i)};\n" for i in range(5000)), encoding="utf-8")
    run_skep(SMALL_TABLES, scratch)
    print(f"5,000 small statements, in the shell: {measure([HIVE, '-S', '-f', path], scratch).seconds:.2f} s")
    environment = {"PATH": os.environ["PATH"], "HOME": str(scratch)}
    with clients.skep_hiveserver2([HIVE.with_name("hiveserver2")], scratch, environment, {}) as server:
        beeline: list[str | Path] = [HIVE.with_name("beeline"), "-u", f"jdbc:hive2://127.0.0.1:{server.port}"]
        measure([*beeline, "-e", SMALL_TABLES], scratch)
        print(f"5,000 small statements, through HiveServer2: {measure([*beeline, '-f', path], scratch).seconds:.2f} s")


def planning(scratch: Path) -> None:
    def alternatives(count: int) -> str:
        return "select count(*) from few where " + " or ".join(f"(a = {i} and b = 'x{i}')" for i in range(count))

    def chain(count: int) -> str:
        steps = "".join(f", w{i + 1} as (select a + 1 as a from w{i} where a > {-i})" for i in range(count - 1))
        return f"with w0 as (select a from few){steps} select a from w{count - 1}"

    queries = {f"{count:,} conditions joined by OR": alternatives(count) for count in (1000, 10_000)}
    queries |= {f"a chain of {count} filtered WITH tables": chain(count) for count in (39, 390)}
    run_skep(SMALL_TABLES, scratch)
    for name, run in zip(queries, run_skep_session(list(queries.values()), scratch), strict=True):
        print(f"{name}: {run.seconds:.2f} s")


def run_workload(workload: str, scale: int, threads: int) -> Run:
    """The median, from warehouses in memory, so that syncing plays no part."""
    data = input_folder(workload, Source(seed=1, scale=scale, messy=False))
    options = ["--hiveconf", f"skep.threads={threads}", "--hivevar", f"data={data}"]
    runs = []
    for _ in range(RUNS):
        with tempfile.TemporaryDirectory(prefix="skep-bench-", dir="/dev/shm") as scratch:
            runs.append(measure([HIVE, "-S", *options, "-f", SCRIPTS / workload / "hive.sql"], Path(scratch)))
    return Run(statistics.median(run.seconds for run in runs), max(run.peak_bytes for run in runs), [])


def threads(_scratch: Path) -> None:
    for workload in WORKLOADS:
        one, two = (run_workload(workload, 1, count).seconds for count in (1, 2))
        print(f"{workload}: {one:.2f} s on one thread, {two:.2f} s on two, {one / two:.2f}x")


def growth(_scratch: Path) -> None:
    small, large = (run_workload("behavior", scale, 2) for scale in (1, 10))
    print(
        f"behavior: {small.seconds:.2f} s in {small.peak_bytes >> 20} MB; on ten times the input {large.seconds:.2f} s"
        f" in {large.peak_bytes >> 20} MB, {large.seconds / small.seconds:.1f}x as long"
    )


SHAPES: dict[str, Callable[[Path], None]] = {
    shape.__name__: shape for shape in (strings, wide, script, planning, threads, growth)
}


def main(words: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="./dev bench shapes", description=__doc__)
    parser.add_argument("shapes", nargs="*", choices=SHAPES, metavar="SHAPE", help="any of %(choices)s (default: all)")
    for name in parser.parse_args(words).shapes or SHAPES:
        with tempfile.TemporaryDirectory(prefix="skep-bench-") as scratch:
            SHAPES[name](Path(scratch))
