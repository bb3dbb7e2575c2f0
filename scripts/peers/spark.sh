#!/usr/bin/env bash
# spark DIR [PORT [OPTION]...]: Spark 4.0.1's Thrift Server on 127.0.0.1:PORT (default 10000).
# Ready when PORT accepts connections. Options go to spark-submit, for example
#   --conf spark.hadoop.hive.metastore.uris=thrift://127.0.0.1:9083   to use a remote metastore
#   --master spark://127.0.0.1:7077                                   to attach to a standalone cluster
set -euo pipefail
# shellcheck source=scripts/peers/lib.sh
. "$(dirname "$0")/lib.sh"
dir=$(realpath -m "${1:?usage: spark DIR [PORT [OPTION]...]}") port=${2:-10000}
json_serde=$(maven_jars org.apache.hive.hcatalog:hive-hcatalog-core:2.3.10 '-*:*')/hive-hcatalog-core-2.3.10.jar
use_spark
mkdir -p "$dir"
cd "$dir"
export SPARK_LOCAL_DIRS=$dir/tmp
exec "$SPARK_HOME/bin/spark-submit" --class org.apache.spark.sql.hive.thriftserver.HiveThriftServer2 \
  --master 'local[2]' --jars "$json_serde" --conf spark.ui.enabled=false --conf spark.sql.shuffle.partitions=4 "${@:3}" spark-internal \
  --hiveconf hive.server2.thrift.bind.host=127.0.0.1 --hiveconf hive.server2.thrift.port="$port"
