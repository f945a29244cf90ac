#!/usr/bin/env bash
# Builds one long run through every movement mode in several ways, and prints each build's hash of
# it. Exits 1 unless all are the pinned one.
# Usage: tools/determinism.sh [gcc] [clang] [arm] [windows]
#   gcc, clang  at -O0, and at -O3 with fused multiply-add
#   arm         for aarch64, run under qemu-user
#   windows     with MinGW, run under Wine
# With no arguments it tries all, first installing any of those tools that are missing.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/common.sh"
help_if_asked "$@"

(($#)) || set -- gcc clang arm windows
packages=("${compiler_packages[@]}")
for family; do
  case $family in
    gcc) ;;
    clang) packages+=(clang) ;;
    arm) packages+=("${arm_packages[@]}") ;;
    windows) packages+=("${windows_packages[@]}") ;;
    *) fail 2 "choose from gcc, clang, arm and windows, not $family" ;;
  esac
done
install_packages "${packages[@]}"

out=$root/build-determinism
failures=0
first_hash=

# Every aarch64 processor has fused multiply-add; on x86-64 it takes an option.
fast=-O3
if [[ $(uname -m) == x86_64 ]]; then
  if grep -qw fma /proc/cpuinfo; then
    fast="-O3 -mavx2 -mfma"
  else
    say "This processor has no fused multiply-add, so the x86-64 builds go without."
  fi
fi

# try_build COMPILER FLAGS RUNNER [CMAKE_OPTION...]
try_build() {
  local compiler=$1 flags=$2 runner=$3 hash verdict=ok
  local tree=$out/$compiler${flags// /}
  quietly cmake -S "$root/tools/cmake/pinned_hash" -B "$tree" -G Ninja \
    -DCMAKE_CXX_COMPILER="$compiler" -DCMAKE_CXX_FLAGS="$flags" "${@:4}"
  quietly cmake --build "$tree" --parallel "$jobs"
  hash=$("$runner" "$tree"/pinned_hash* | tr -d '\r') || verdict="NOT THE PINNED HASH"
  [[ $hash == "${first_hash:=$hash}" ]] || verdict=DIFFERS
  [[ $verdict == ok ]] || failures=$((failures + 1))
  printf '%-30s %-18s %s  %s\n' "$compiler" "$flags" "$hash" "$verdict"
}

under_wine() {
  local status=0
  use_wine "$out/wine"
  wine "$1" 2>"$out/wine.log" || status=$?
  ((status == 0)) || cat "$out/wine.log" >&2
  return "$status"
}

for family; do
  case $family in
    gcc | clang)
      compiler=${family/gcc/g}++
      try_build "$compiler" -O0 env
      try_build "$compiler" "$fast" env
      ;;
    arm)
      try_build aarch64-linux-gnu-g++ -O3 qemu-aarch64 -DCMAKE_EXE_LINKER_FLAGS=-static \
        -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64
      ;;
    windows)
      try_build x86_64-w64-mingw32-g++-posix -O3 under_wine -DCMAKE_EXE_LINKER_FLAGS=-static \
        -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=AMD64
      ;;
  esac
done

((failures == 0)) || fail 1 "$failures of the builds gave another hash"
echo "Every build gave the pinned hash."
