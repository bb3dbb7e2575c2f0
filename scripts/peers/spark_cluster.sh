#!/usr/bin/env bash
# spark_cluster DIR [PORT]: a Spark master at spark://127.0.0.1:PORT (default 7077), and two workers of one core each.
# The next five ports are theirs too. The workers keep their executors' logs in DIR/worker-1 and DIR/worker-2.
set -euo pipefail
# shellcheck source=scripts/peers/lib.sh
. "$(dirname "$0")/lib.sh"
dir=$(realpath -m "${1:?usage: spark_cluster DIR [PORT]}") port=${2:-7077}
use_spark
mkdir -p "$dir"
cd "$dir"
# Without Scala's version, the launcher looks for a build from source.
export SPARK_LOCAL_DIRS=$dir/tmp SPARK_SCALA_VERSION=2.13 SPARK_DAEMON_MEMORY=512m
export SPARK_DAEMON_JAVA_OPTS='-XX:TieredStopAtLevel=1 -Dspark.master.rest.enabled=false'
for worker in 1 2; do
  "$SPARK_HOME/bin/spark-class" org.apache.spark.deploy.worker.Worker --host 127.0.0.1 --port $((port + 2 * worker)) \
    --webui-port $((port + 2 * worker + 1)) --cores 1 --memory 4g --work-dir "worker-$worker" "spark://127.0.0.1:$port" &
done
exec "$SPARK_HOME/bin/spark-class" org.apache.spark.deploy.master.Master --host 127.0.0.1 --port "$port" \
  --webui-port $((port + 1))
