"""Times a write and a scan of each file format, beside DuckDB or, where DuckDB lacks the format, Spark."""

import argparse
import tempfile
from dataclasses import dataclass
from pathlib import Path

from bench import cache_folder, race
from bench.formats import table
from bench.process import Run
from bench.statements import run_peer, run_skep


@dataclass(frozen=True)
class Format:
    stored_as: str
    rows: int
    copy_options: str = ""
    """How DuckDB writes the format; Spark runs if there are none."""
    reader: str = "read_parquet('{}')"
    scans_peers_file: bool = False
    """Otherwise each engine scans what it wrote."""

    @property
    def peer(self) -> str:
        return "duckdb" if self.copy_options else "spark"


PARQUET = "stored as parquet tblproperties ('parquet.compression' = 'snappy')"
FORMATS = {
    "parquet": Format(PARQUET, 30_000_000, "format parquet"),
    "duckdb-file": Format(PARQUET, 30_000_000, "format parquet", scans_peers_file=True),
    "orc": Format("stored as orc tblproperties ('orc.compress' = 'snappy')", 30_000_000, "format parquet"),
    "text": Format(
        "row format delimited fields terminated by ','",
        5_000_000,
        "format csv, header false",
        f"read_csv('{{}}', auto_detect = false, columns = {table.FOR_DUCKDB})",
    ),
    "json": Format(
        "stored as jsonfile", 5_000_000, "format json", f"read_ndjson('{{}}', columns = {table.FOR_DUCKDB})"
    ),
    "avro": Format("stored as avro", 1_000_000),
    "sequencefile": Format("stored as sequencefile", 1_000_000),
    "rcfile": Format("stored as rcfile", 1_000_000),
}


def source_folder(rows: int) -> Path:
    """The Parquet file that every write copies, generated on first use."""
    folder = cache_folder() / "data" / f"orders-{rows}"
    if not folder.exists():
        with tempfile.TemporaryDirectory(dir=cache_folder()) as scratch:
            Path(scratch, "made").mkdir()
            run_peer("duckdb", [f"copy ({table.generate(rows)}) to 'made/orders.parquet'"], Path(scratch))
            folder.parent.mkdir(exist_ok=True)
            Path(scratch, "made").rename(folder)
    return folder


def peer_round(chosen: Format, source: Path, scratch: Path) -> list[Run]:
    if chosen.peer == "spark":
        casts = ", ".join(f"cast({name} as {sql_type}) {name}" for name, (sql_type, _) in table.COLUMNS.items())
        write = f"create table {{}} {chosen.stored_as} as select {casts} from parquet.`{source}`"
        # The first two statements warm up the JVM.
        return run_peer("spark", [sql for name in "ab" for sql in (write.format(name), table.scan(name))], scratch)[2:]
    (scratch / "peer").mkdir()
    write = f"copy (from read_parquet('{source}/*')) to 'peer/orders' ({chosen.copy_options})"
    return run_peer("duckdb", [write, table.scan(chosen.reader.replace("{}", "peer/orders"), "strlen")], scratch)


def skep_round(chosen: Format, source: Path, scratch: Path) -> list[Run]:
    external = f"create external table {{}} ({table.DECLARED}) stored as parquet location 'file://{{}}';"
    declared = external.format("source", source) + external.format("theirs", scratch / "peer")
    run_skep(f"{declared} create table ours ({table.DECLARED}) {chosen.stored_as}", scratch)
    write = run_skep("insert into ours select * from source", scratch)
    return [write, run_skep(table.scan("theirs" if chosen.scans_peers_file else "ours"), scratch)]


def time_format(name: str, scale: float, runs: int) -> None:
    chosen = FORMATS[name]
    rows = max(1, int(chosen.rows * scale))
    source = source_folder(rows)
    rounds = []
    for _ in range(runs):
        with tempfile.TemporaryDirectory(prefix="skep-bench-") as scratch:
            peer_write, peer_scan = peer_round(chosen, source, Path(scratch))
            write, scan = skep_round(chosen, source, Path(scratch))
        race.check_rows("skep", scan.rows, chosen.peer, peer_scan.rows)
        rounds.append((peer_write, write, peer_scan, scan))
    medians = [race.median_seconds(list(step)) for step in zip(*rounds, strict=True)]
    cells = [f"{rows:,}", chosen.peer]
    for theirs, ours in (medians[:2], medians[2:]):
        cells += [f"{theirs:.2f} s", f"{ours:.2f} s", f"{theirs / ours:.2f}x"]
    race.print_row(name, cells)


def main(words: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="./dev bench formats", description=__doc__)
    parser.add_argument(
        "formats", nargs="*", choices=FORMATS, metavar="FORMAT", help="any of %(choices)s (default: all)"
    )
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of rows")
    parser.add_argument("--runs", type=int, default=3, help="how many runs each median is of (default: 3)")
    arguments = parser.parse_intermixed_args(words)
    if not arguments.scale > 0 or arguments.runs < 1:
        parser.error("--scale and --runs must be above 0")
    race.print_row("format", ["rows", "peer", "its write", "skep's", "speed-up", "its scan", "skep's", "speed-up"])
    for name in arguments.formats or FORMATS:
        time_format(name, arguments.scale, arguments.runs)
