"""The TPC-DS tables, made once for each scale factor: as Parquet by DuckDB, and as ORC in a warehouse by Skep."""

import re
import shutil
import subprocess
from pathlib import Path

from bench import cache_folder
from bench.statements import run_peer, run_skep
from scripts.peers import installed

Columns = dict[str, str]


def tables(suite: Path) -> dict[str, Columns]:
    """The type of each column of each table. The schema keeps the calendar's dates as strings, which only Hive compares
    with dates, so here they are dates."""
    schema = (suite / "schema.sql").read_text(encoding="utf-8")
    return {
        table: {
            name: "date" if name == "d_date" else kind
            for name, kind in re.findall(r"(\w+)\s+(\w+(?:\([\d, ]+\))?)", columns)
        }
        for table, columns in re.findall(r"(?is)create external table (\w+)\s*\((.*?)\)\s*row format", schema)
    }


def write_parquet(suite: Path, scale: int, folder: Path) -> None:
    generator = installed("python_packages", "tpcgen-cli==4.0.0") / "bin/tpcgen-cli"
    text = folder / "text"
    subprocess.run([generator, "tpcds", f"--scale-factor={scale}", f"--output-dir={text}"], check=True)
    statements = ["set preserve_insertion_order = true"]
    for table, columns in tables(suite).items():
        (folder / table).mkdir()
        fields = columns | {"rest": "string"}  # Each line ends with a separator.
        statements.append(
            f"copy (select * exclude (rest) from read_csv('text/{table}.dat', columns = {fields}, delim = '|',"
            f" quote = '', header = false, auto_detect = false)) to '{table}/rows.parquet'"
        )
    run_peer("duckdb", statements, folder)
    shutil.rmtree(text)


def write_orc(suite: Path, parquet: Path, folder: Path) -> None:
    run_skep((suite / "schema.sql").read_text(encoding="utf-8"), folder)
    for table, columns in tables(suite).items():
        declared = ", ".join(map(" ".join, columns.items()))
        run_skep(
            f"create external table source ({declared}) stored as parquet location 'file://{parquet / table}';"
            f" insert into {table} select * from source; drop table source",
            folder,
        )


def prepare(suite: Path, scale: int) -> tuple[Path, Path]:
    """The folder with a folder of Parquet for each table, and the one in which `run_skep` finds the ORC tables."""
    root = cache_folder() / "data" / f"tpcds-{scale}"
    parquet, orc, partial = root / "parquet", root / "orc", root / "partial"
    for folder in parquet, orc:
        if not folder.exists():
            shutil.rmtree(partial, ignore_errors=True)
            partial.mkdir(parents=True)
            write_parquet(suite, scale, partial) if folder == parquet else write_orc(suite, parquet, partial)
            partial.rename(folder)
    return parquet, orc
