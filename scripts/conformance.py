"""Runs the conformance suites, and fails if a case fails that is not known to."""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from scripts.peers.spark_engine import spark_engine

SUITES = ["hive-3.1", "reports"]
KNOWN_FAILURES = Path("tests/conformance_failures.txt")


def failing_cases(folder: Path, suite: str, *options: str, variables: Mapping[str, str] | None = None) -> set[str]:
    command = [
        sys.executable,
        f"{folder}/run",
        "--hive=build/release/compat/hive",
        f"--suite={folder / suite}",
        "--min=0",
    ]
    output = subprocess.check_output([*command, *options], encoding="utf-8", env={**os.environ, **(variables or {})})
    *failures, score = output.splitlines()
    print(f"{suite}: {score}", flush=True)
    return {f"{suite}/{line.removeprefix('FAIL ')}" for line in failures}


def failing_on_spark(folder: Path) -> set[str]:
    """Also prints how many queries Spark ran, and why it did not run the others."""
    # The statements are many and tiny, so Java's thorough compiler would cost more than it saves.
    java = "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=400m -XX:+UseSerialGC"
    java += " -Djdk.lang.Process.launchMechanism=VFORK"  # Hadoop starts `chmod` for each local file.
    with (
        tempfile.TemporaryDirectory(prefix="skep-cases-") as cases,
        spark_engine(
            "--driver-memory", "3g", "--driver-java-options", java, "--conf", "spark.sql.shuffle.partitions=2"
        ) as spark,
    ):
        variables = {"SPARK_CASES": cases, "SPARK_URL": spark.url, "METASTORE_PORT": str(spark.metastore_port)}
        options = ["--hive=scripts/spark_case.sh", "--group=core", "--timeout=1200"]
        failing = failing_cases(folder, SUITES[0], *options, variables=variables)
        notices = Path(cases, "notices").read_text(encoding="utf-8", errors="replace")
    choices = Counter(
        re.sub(r" from \w+\.\w+", "", line)[:110] for line in re.findall(r"(?m)^(?:Ran on|Running natively).*", notices)
    )
    for choice, count in choices.most_common():
        print(f"{count:6} {count / choices.total():6.1%}  {choice}")
    return failing


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev conformance", description=__doc__)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--spark", action="store_true", help="run the core group on the Spark engine")
    mode.add_argument("--update", action="store_true", help=f"write the failing cases to {KNOWN_FAILURES}")
    parser.add_argument(
        "--suites",
        type=Path,
        default="../shared/conformance",
        metavar="FOLDER",
        help="where the suites and their runner are (default: %(default)s)",
    )
    arguments = parser.parse_args()
    if not arguments.suites.exists():
        if arguments.update or arguments.suites != Path(parser.get_default("suites")):
            parser.error(f"{arguments.suites} does not exist")
        print(f"conformance: skipped, as there is no {arguments.suites}")
        return 0

    if arguments.spark:
        failing = failing_on_spark(arguments.suites)
    else:
        failing = {case for suite in SUITES for case in failing_cases(arguments.suites, suite)}
    if arguments.update:
        KNOWN_FAILURES.write_text("".join(f"{case}\n" for case in sorted(failing)), encoding="utf-8")
    known = set(KNOWN_FAILURES.read_text(encoding="utf-8").splitlines())
    if (fixed := known - failing) and not arguments.spark:
        print(f"conformance: {len(fixed)} known failures now pass; `./dev conformance --update` will guard them")
    for case in sorted(failing - known):
        print(f"conformance: {case} no longer passes")
    return 1 if failing - known else 0


if __name__ == "__main__":
    sys.exit(main())
