"""Times single statements. `python -m bench.statements PEER RESULT SQL...` is the peer's own process."""

import json
import re
import sys
import time
from pathlib import Path

from bench import HIVE
from bench.peers import PEERS, connect_duckdb, connect_spark
from bench.process import Run, measure

END = "end-of-script"
LOAD_ENGINE = "select count(*) from (select explode(array(1))) t"


def run_peer(name: str, statements: list[str], scratch: Path) -> list[Run]:
    """One run for each statement, all in one session of DuckDB or Spark. The time to load the engine is left out."""
    result = scratch / "result.json"
    command: list[str | Path] = [sys.executable, "-m", "bench.statements", name, result, *statements]
    peak = measure(command, scratch, PEERS[name].install() | {"TZ": "UTC"}).peak_bytes
    return [Run(seconds, peak, rows) for seconds, rows in json.loads(result.read_text(encoding="utf-8"))]


def run_skep(sql: str, scratch: Path) -> Run:
    """One whole process."""
    return measure([HIVE, "-S", "-e", sql], scratch, {"TZ": "UTC"})


def run_skep_session(statements: list[str], scratch: Path) -> list[Run]:
    """As `run_peer`, by the times that the shell reports."""
    script = "".join(f"{statement}\n;\n!echo {END};\n" for statement in [LOAD_ENGINE, *statements])
    (scratch / "session.sql").write_text(script, encoding="utf-8")
    whole = measure([HIVE, "-f", "session.sql"], scratch, {"TZ": "UTC"})
    times, rows = re.findall(r"Time taken: ([\d.]+)", whole.errors), iter(whole.rows)
    return [Run(float(seconds), whole.peak_bytes, list(iter(rows.__next__, END))) for seconds in times][1:]


def main(peer: str, result: str, *statements: str) -> None:
    execute = {"duckdb": connect_duckdb, "spark": connect_spark}[peer]()
    runs = []
    for statement in statements:
        start = time.perf_counter()
        rows = execute(statement)
        seconds = time.perf_counter() - start
        runs.append([seconds, ["\t".join("NULL" if value is None else str(value) for value in row) for row in rows]])
    Path(result).write_text(json.dumps(runs), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
