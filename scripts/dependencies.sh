# shellcheck shell=bash
# Installs what the build needs into a cache that every checkout shares. Sourced by ./dev.

cache=${SKEP_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/skep}

duckdb_version=2.0.0
duckdb_headers_sha256=09de511ef0dc76a5213e8d3d87a8b89bb4d3e8a6fe73a9f60dc001269946b44f
declare -A duckdb_library_sha256=(
  [x64]=2f9b6e86ad150db10be37ba9488840ef80d13e5bc19cc9c38a67f0969ef3e556
  [arm64]=7beb1a3497a24a5ae4de0fbd530d369ef32c557e64fef2ccf332ae4e1308a2d5
)

# cache_folder NAME prints a folder for what is slow to make and safe to delete.
cache_folder() { mkdir -p "$cache/$1" && echo "$cache/$1"; }

conda_program() {
  local program
  for program in micromamba mamba conda; do
    command -v "$program" && return
  done
  echo "dev: needs micromamba, mamba or conda on PATH. To get one, see" >&2
  echo "     https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html" >&2
  return 1
}

# install_once KIND KEY INSTALLER [ARG...] prints a folder, which `INSTALLER FOLDER ARG...` fills the first time. Another
# KEY gets another folder. Tests that run side by side may ask for the same one.
install_once() {
  local folder log
  folder=$cache/$1-$(sha256sum <<<"$2" | cut -c1-12)
  if [[ ! -e $folder/.complete ]]; then
    mkdir -p "$cache"
    (
      flock 9
      [[ ! -e $folder/.complete ]] || exit 0
      echo "dev: installing ${*:4} into $folder" >&2
      rm -rf "$folder"
      # With --quiet, micromamba does not even say why it failed.
      if ! log=$("$3" "$folder" "${@:4}" 2>&1); then
        echo "$log" >&2
        exit 1
      fi
      touch "$folder/.complete"
    ) 9>"$folder.lock" || return
  fi
  echo "$folder"
}

# Prints the prefix of the conda environment that FILE describes.
conda_environment() { install_once env "$(grep -v '^ *#' "$1")" install_conda_environment "$1"; }

install_conda_environment() {
  local program
  program=$(conda_program) && "$program" env create --yes --prefix "$1" --file "$2"
}

# conda_packages SPEC... prints the prefix of a conda environment with just those packages.
conda_packages() { install_once env "$*" install_conda_packages "$@"; }

install_conda_packages() {
  local program
  program=$(conda_program) && "$program" create --yes --prefix "$1" --override-channels --channel conda-forge "${@:2}"
}

# Prints the prefix of a JDK and Maven.
java_tools() { conda_packages openjdk=17 maven=3; }

# Prints a folder with the jars that Java functions run on: Hive's and Hadoop's own, the libraries without which those
# do not load, and the few that functions most often expect Hive to have.
hive_jars() {
  maven_jars org.apache.hive:hive-exec:3.1.3 org.apache.hadoop:hadoop-{auth,common,mapreduce-client-core}:3.1.0 \
    org.slf4j:{jcl-over-slf4j,log4j-over-slf4j,slf4j-api,slf4j-simple}:1.7.36 com.fasterxml.woodstox:woodstox-core:5.4.0 \
    org.codehaus.woodstox:stax2-api:4.2.1 org.apache.htrace:htrace-core4:4.1.0-incubating \
    org.apache.commons:commons-configuration2:2.1.1 commons-collections:commons-collections:3.2.2 \
    commons-codec:commons-codec:1.15 commons-io:commons-io:2.6 com.google.code.gson:gson:2.8.9 '-*:*'
}

# Prints a folder with HBase's client and Hive's SerDe for it, which run on top of hive_jars.
hbase_jars() {
  maven_jars org.apache.hbase:hbase-client:2.6.3 org.apache.hive:hive-hbase-handler:3.1.3 \
    -org.apache.{hadoop,hive,avro}:'*' -org.apache.hbase:hbase-{mapreduce,server} -org.{slf4j,eclipse.jetty}:'*' \
    -{com.sun.jersey,commons-lang,org.jruby.jcodings,org.jruby.joni}:'*'
}

# python_packages REQUIREMENT... prints a folder for PYTHONPATH.
python_packages() { install_once python "$*" install_python_packages "$@"; }

install_python_packages() { python -m pip install --target "$@"; }

# Prints a folder with the rules of parse_user_agent.
user_agent_rules() { python_packages ua-parser-builtins==202610; }

# maven_jars GROUP:ARTIFACT:VERSION[:CLASSIFIER]... [-GROUP:ARTIFACT]... prints a folder that holds those jars and their
# dependencies, less the ones named after a minus sign.
maven_jars() { install_once jars "$*" install_maven_jars "$@"; }

install_maven_jars() {
  local folder=$1 spec group artifact version classifier exclusions='' dependencies=''
  shift
  for spec; do
    IFS=: read -r group artifact <<<"${spec#-}"
    [[ $spec != -* ]] || exclusions+="<exclusion><groupId>$group</groupId><artifactId>$artifact</artifactId></exclusion>"
  done
  for spec; do
    [[ $spec != -* ]] || continue
    IFS=: read -r group artifact version classifier <<<"$spec"
    dependencies+="<dependency><groupId>$group</groupId><artifactId>$artifact</artifactId><version>$version</version>"
    dependencies+="${classifier:+<classifier>$classifier</classifier>}<exclusions>$exclusions</exclusions></dependency>"
  done
  mkdir -p "$folder"
  echo "<project><modelVersion>4.0.0</modelVersion><groupId>skep</groupId><artifactId>jars</artifactId>
    <version>1</version><dependencies>$dependencies</dependencies></project>" >"$folder/pom.xml"
  maven --quiet --batch-mode --file "$folder/pom.xml" dependency:copy-dependencies -DincludeScope=runtime \
    -DoutputDirectory="$folder"
}

# The machine's own Maven comes first: it knows the site's mirrors and certificates, and conda's JDK does not.
maven() {
  local tools
  if command -v mvn >/dev/null; then
    mvn "$@"
  else
    tools=$(java_tools) && JAVA_HOME=$tools/lib/jvm "$tools/bin/mvn" "$@"
  fi
}

# Prints a folder with DuckDB's include/ and lib/. Its makers publish the library, with its C++ symbols, in their
# Node package, and the matching headers in their Python source package.
duckdb_root() {
  local root=$cache/duckdb-$duckdb_version arch=x64
  [[ $(uname -m) != aarch64 ]] || arch=arm64
  if [[ ! -e $root/.complete ]]; then
    echo "dev: fetching DuckDB $duckdb_version into $root" >&2
    rm -rf "$root"
    mkdir -p "$root"/{lib,include}
    (
      cd "$root" &&
        library=$(npm pack --silent "@duckdb/node-bindings-linux-$arch@$duckdb_version-r.1") &&
        sha256sum --check --quiet <<<"${duckdb_library_sha256[$arch]}  $library" &&
        headers=$(download_duckdb_sources) &&
        tar -xzf "$library" -C lib --strip-components 1 package/libduckdb.so &&
        tar -xzf "$headers" -C include --strip-components 5 "duckdb-$duckdb_version/external/duckdb/src/include" &&
        rm "$library" "$headers" &&
        touch .complete
    ) >&2 || return
  fi
  echo "$root"
}

# Prints the name of the archive, which is in the working folder.
download_duckdb_sources() {
  local archive=duckdb-$duckdb_version.tar.gz
  python -m pip download --quiet --no-deps --no-binary duckdb "duckdb==$duckdb_version" >&2 &&
    sha256sum --check --quiet <<<"$duckdb_headers_sha256  $archive" >&2 && echo "$archive"
}

# Prints a folder with the licences of DuckDB and of the libraries inside it.
duckdb_licenses() { install_once licenses "$duckdb_version" install_duckdb_licenses "DuckDB's licences"; }

install_duckdb_licenses() (
  mkdir -p "$1" && cd "$1" && archive=$(download_duckdb_sources) &&
    tar -xzf "$archive" --strip-components 3 --wildcards "duckdb-$duckdb_version/external/duckdb/"{LICENSE,{src,third_party}'/*/LICENSE','*/NOTICES'} &&
    rm "$archive"
)
