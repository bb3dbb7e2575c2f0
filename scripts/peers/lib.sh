# shellcheck shell=bash
# Shared by the scripts in this folder. Each installs what it needs once, into the cache of ./dev.

# shellcheck source=scripts/dependencies.sh
. "$(dirname "${BASH_SOURCE[0]}")/../dependencies.sh"

# Prints the home of a Java 8, which Hive 3, HBase and Sqoop need.
java8() { conda_packages openjdk=8; }

# Prints the home of a Java 17.
java17() { echo "$(java_tools)/lib/jvm"; }

# Sets SPARK_HOME to Spark 4.0.1, which then listens on loopback only.
use_spark() {
  SPARK_HOME=$(python_packages pyspark==4.0.1)/pyspark
  JAVA_HOME=$(java17)
  export JAVA_HOME SPARK_HOME SPARK_LOCAL_IP=127.0.0.1
}

# Turns lines of KEY=VALUE into one of Hadoop's *-site.xml files.
site_xml() {
  echo '<configuration>'
  sed -E 's|([^=]*)=(.*)|<property><name>\1</name><value>\2</value></property>|'
  echo '</configuration>'
}

# Prints a log4j.properties that sends warnings to standard error.
quiet_log4j() {
  printf '%s\n' log4j.rootLogger=WARN,out log4j.appender.out{=org.apache.log4j.ConsoleAppender,.target=System.err} \
    log4j.appender.out.layout=org.apache.log4j.SimpleLayout
}
