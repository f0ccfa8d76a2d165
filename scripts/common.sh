# shellcheck shell=bash
# What the other scripts share: installing missing packages, and building. Source it.
# Installing and building print to standard error only, and leave standard input unread.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(
  g++ cmake ninja-build pkg-config libboost-dev libboost-context-dev libgmp-dev libutf8proc-dev
  libfmt-dev libcli11-dev robin-map-dev nlohmann-json3-dev libpcre2-dev libreadline-dev doctest-dev
)
if [ "$(uname -m)" = x86_64 ]; then
  build_packages+=(libasmjit-dev)
fi

# For the package in python/, with its tests and its benchmark. They are for the system's Python,
# which need not be the first on the path.
# shellcheck disable=SC2034 # the scripts that source this one use them
python_packages=(python3-dev python3-pip pybind11-dev python3-numpy python3-pandas) \
  system_python=/usr/bin/python3

# For orrery-mpi, and for its tests.
# shellcheck disable=SC2034 # the scripts that source this one use it
mpi_packages=(libopenmpi-dev openmpi-bin)

# CMake options that compile each target as one unit, so that its headers are compiled once. For
# builds that are made once and not timed.
# shellcheck disable=SC2034 # the scripts that source this one use it
unity_build=(-DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0)

cores() {
  nproc 2>/dev/null || getconf _NPROCESSORS_ONLN
}

has_apt() {
  command -v dpkg-query >/dev/null && command -v apt-get >/dev/null
}

# need_packages PACKAGE...: installs those that are missing. Without apt it cannot tell which are,
# and leaves that to CMake.
need_packages() {
  has_apt || return 0
  local installed package missing=() as_root=()
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package; do
    [[ $'\n'$installed$'\n' == *$'\n'"installed $package"$'\n'* ]] || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0

  echo "orrery: missing packages: ${missing[*]}"
  if [ "$(id -u)" -ne 0 ]; then
    if ! command -v sudo >/dev/null; then
      echo "orrery: there is no sudo here. As root, run: apt-get install ${missing[*]}"
      exit 2
    fi
    as_root=(sudo)
  fi
  echo "orrery: installing them with apt-get"
  # One unreachable repository fails the update, yet the packages may be in another.
  "${as_root[@]}" apt-get update -qq || true
  if ! "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq -y --no-install-recommends "${missing[@]}"; then
    echo "orrery: could not install: ${missing[*]}"
    exit 2
  fi
} >&2 </dev/null

# configure FOLDER [CMAKE_OPTION...]: does nothing if that was done before and no option is given.
configure() {
  local folder=$1 generator=() log
  shift
  if [ $# -eq 0 ] && { [ -f "$folder/build.ninja" ] || [ -f "$folder/Makefile" ]; }; then
    return 0
  fi
  if [ ! -f "$folder/CMakeCache.txt" ] && command -v ninja >/dev/null; then
    generator=(-G Ninja)
  fi
  if ! log=$(cmake -S "$root" -B "$folder" "${generator[@]}" "$@" 2>&1); then
    echo "$log"
    echo "orrery: the build needs what Debian calls: ${build_packages[*]}"
    exit 2
  fi
} >&2 </dev/null

# build FOLDER TARGET...: shows its progress, but is silent when there is nothing to do.
build() {
  local folder=$1 jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(cores)}
  shift
  cmake --build "$folder" --parallel "$jobs" --target "$@" |
    { grep --line-buffered -vE 'Re-checking globbed|no work to do|Built target' || true; }
  [ "${PIPESTATUS[0]}" -eq 0 ] || exit 2
} >&2 </dev/null

# prepare TARGET...: from a fresh checkout to those targets, up to date, in build/.
# Two scripts started together take turns.
prepare() {
  if command -v flock >/dev/null; then
    flock 9
  fi
  need_packages "${build_packages[@]}"
  configure "$root/build"
  build "$root/build" "$@"
} 9<"$root/CMakeLists.txt"

# run_tests FOLDER [CTEST_OPTION...]
run_tests() {
  ctest --test-dir "$1" --parallel "$(cores)" --output-on-failure --no-tests=error "${@:2}"
}
