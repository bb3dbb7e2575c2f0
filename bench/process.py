"""Runs a command and measures it from outside."""

import os
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from bench import PROJECT


class BenchError(Exception):
    """A run that failed or gave the wrong rows. No time is worth reporting after one."""


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_bytes: int
    """The most memory that was resident at once."""
    rows: list[str]
    errors: str = ""
    """All of standard error."""


def measure(command: Sequence[str | Path], scratch: Path, variables: Mapping[str, str] | None = None) -> Run:
    """The command sees none of the user's settings, and keeps whatever it writes in `scratch`."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("HIVE_", "HADOOP_"))}
    environment |= {"HOME": str(scratch), "SKEP_HOME": str(scratch / "skep"), "PYTHONPATH": str(PROJECT)}
    environment |= variables or {}
    with (
        tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as output,
        tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as errors,
    ):
        start = time.perf_counter()
        process = subprocess.Popen(
            command, cwd=scratch, env=environment, stdin=subprocess.DEVNULL, stdout=output, stderr=errors
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if process.returncode != 0:
            words = " ".join(map(str, command))
            raise BenchError(f"`{words}` failed with status {process.returncode}:\n{errors.read()[-2000:]}")
        return Run(seconds, usage.ru_maxrss * 1024, output.read().splitlines(), errors.read())
