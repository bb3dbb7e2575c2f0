#!/usr/bin/env bash
# Stands in for `hive -S ARG...` in a conformance case, and runs it on Spark. See conformance.py.
# Each case has a SKEP_HOME of its own and Spark has one metastore address, so the cases take turns at serving it.
set -euo pipefail
hive=$(dirname "$0")/../build/release/compat/hive
exec 9>"$SPARK_CASES/turn"
flock 9
coproc metastore { exec "$hive" --service metastore -p "$METASTORE_PORT" 2>&1; }
# shellcheck disable=SC2154 # coproc sets it.
trap 'kill "$metastore_PID"; wait' EXIT
while read -r line <&"${metastore[0]}" && [[ $line != *Ready* ]]; do :; done
{
  "$hive" --hiveconf hive.execution.engine=spark --hiveconf skep.spark.url="$SPARK_URL" "${@:2}" 2>&1 >&3 |
    tee -a "$SPARK_CASES/notices" >&2
} 3>&1
