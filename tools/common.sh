# Sourced by the scripts beside it: the Debian packages that each job needs, and how to build.
# It never changes folder, so that a caller's relative paths keep their meaning.
# shellcheck shell=bash disable=SC2034

set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}

compiler_packages=(g++ cmake ninja-build pkgconf git)
demo_packages=("${compiler_packages[@]}" libcli11-dev libdraco-dev libenet-dev libfast-float-dev
  libmeshoptimizer-dev libprotobuf-dev protobuf-compiler libsodium-dev libspdlog-dev libutfcpp-dev
  nlohmann-json3-dev)
build_packages=("${demo_packages[@]}" libcpp-httplib-dev prometheus-cpp-dev libgtest-dev
  libgmock-dev)
bench_only_packages=(libbenchmark-dev libbullet-dev)
play_only_packages=(libsdl2-dev libimgui-dev libstb-dev libgl-dev)
sanitize_packages=("${build_packages[@]}" clang libclang-rt-dev llvm)
lint_packages=(git clang-format clang-tidy shellcheck flake8 mypy)
arm_packages=(g++-aarch64-linux-gnu qemu-user)
windows_packages=(g++-mingw-w64-x86-64-posix wine wine64)

say() { printf '%s\n' "$*" >&2; }

# fail STATUS MESSAGE
fail() {
  say "${0##*/}: $2"
  exit "$1"
}

# Prints the calling script's opening comment and exits, if asked for help.
help_if_asked() {
  if [[ ${1:-} == --help || ${1:-} == -h ]]; then
    sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0" | grep -v '^shellcheck'
    exit 0
  fi
}

# install_packages PACKAGE...
install_packages() {
  if ! command -v apt-get >/dev/null; then
    say "This is not Debian, so nothing is installed. Debian's packages would be: $*"
    return
  fi
  local package missing=() as_root=()
  for package; do
    if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed* ]]; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]})) || return 0

  say "Installing missing Debian packages: ${missing[*]}"
  if (($(id -u) != 0)); then
    command -v sudo >/dev/null ||
      fail 1 "there is no sudo here. As root, run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq >&2 || say "Could not refresh the package lists; going on."
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2
}

# quietly COMMAND... shows the command's output only if it fails.
quietly() {
  local output status=0
  output=$("$@" 2>&1) || status=$?
  ((status == 0)) || say "$output"
  return "$status"
}

# use_wine FOLDER keeps Wine's files there, and stops it from offering to install .NET and a browser.
use_wine() {
  export WINEPREFIX=$1 WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml=" LC_ALL=C.UTF-8
}

# configure PRESET [CMAKE_OPTION...]
configure() {
  local command=(cmake -S "$root" --preset "$@")
  # A tree that was moved, or made for another generator, has to start afresh.
  "${command[@]}" >/dev/null 2>&1 || quietly "${command[@]}" --fresh
}

# build PRESET [TARGET...]
build() {
  local preset=$1
  shift
  configure "$preset"
  (cd "$root" && cmake --build --preset "$preset" --parallel "$jobs" --target "${@:-all}" >&2)
}

# run_tests PRESET [CTEST_OPTION...]
run_tests() {
  (cd "$root" && ctest --parallel "$jobs" --progress --preset "$@")
}
