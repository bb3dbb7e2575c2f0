#!/usr/bin/env bash
# Spark 4.0.1's SQL shell, with its own flags: spark_sql -S -e "select 1". It keeps its metastore in the working folder.
set -euo pipefail
# shellcheck source=scripts/peers/lib.sh
. "$(dirname "$0")/lib.sh"
use_spark
export LC_ALL=C.UTF-8
exec "$SPARK_HOME/bin/spark-sql" --master 'local[1]' --conf spark.ui.enabled=false \
  --driver-java-options -XX:TieredStopAtLevel=1 "$@"
