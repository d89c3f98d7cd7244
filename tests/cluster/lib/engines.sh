# shellcheck shell=bash
# Installs the cache engines that the tests make images of, each in a folder of its own below $TOOLS/engines.
# A folder counts once it has the file "installed", so an interrupted run is made good by the next.

VINEYARD_VERSION=0.24.2

install_engine() { # NAME
  local folder=$TOOLS/engines/$1
  [ ! -e "$folder/installed" ] || return 0
  mkdir -p "$folder"
  "install_$1" "$folder"
  touch "$folder/installed"
}

install_seaweedfs() { conda_install "$1" seaweedfs=4; }

install_workloads() { # what make bench-data reads with, and what checks its Python
  conda_install "$1" python=3.12 pytorch-cpu pillow numpy pyarrow safetensors ruff mypy
}

install_vineyard() { # a Python of its own, since the client's wheels are made for certain versions
  conda_install "$1" python=3.11 pip
  "$1/bin/python" -m pip install -q --disable-pip-version-check --root-user-action=ignore --no-compile --no-deps \
    --only-binary :all: "vineyard==$VINEYARD_VERSION" "vineyard-bdist==$VINEYARD_VERSION" makefun psutil pyyaml \
    sortedcontainers six 'numpy<2' 'pandas<3' 'pyarrow<18' python-dateutil pytz 'setuptools<80'
  "$1/bin/python" -m pip install -q --disable-pip-version-check --root-user-action=ignore --no-deps lazy-import
}

install_alluxio() {
  conda_install "$1/java" openjdk=11
  echo "localcluster: installing Alluxio with Maven into $1"
  # With log4j-slf4j-impl, Alluxio logs nothing.
  mvn -q -B -f "${SELF%/*}/alluxio/pom.xml" dependency:copy-dependencies \
    -DincludeScope=runtime -DexcludeArtifactIds=log4j-slf4j-impl -DoutputDirectory="$1/jars"
}
