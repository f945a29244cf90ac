#!/usr/bin/env bash
# Checks that programs written for the first release still work. It takes that release's examples
# and public-API tests from git history, unchanged, and builds and runs them on today's package.
# Usage: tools/compat.sh [PREFIX]
# PREFIX is where Surefoot is installed. Without it, this checkout is built and installed.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/common.sh"
help_if_asked "$@"

release=f58051dfc4bd2940231bfc0f14963615aa5fa4a7
out=$root/build-compat

(($# <= 1)) || fail 2 "give at most one folder"
(($# == 0)) || [[ -x $1/bin/surefoot ]] || fail 2 "Surefoot is not installed in $1"
install_packages "${build_packages[@]}" libbullet-dev
git -C "$root" cat-file -e "$release" 2>/dev/null ||
  fail 1 "the release $release is not in this clone; in a shallow one, run: git fetch --unshallow"

if (($#)); then
  prefix=$(cd "$1" && pwd)
else
  prefix=$out/package
  build release
  rm -rf "$prefix"
  quietly cmake --install "$root/build" --prefix "$prefix"
fi

# None of the release's headers or sources are taken, so only today's can be found.
rm -rf "$out/release"
mkdir -p "$out/release"
git -C "$root" archive "$release" docs tests | tar -x -C "$out/release"

quietly cmake -S "$root/tools/cmake/compat" -B "$out/build" -G Ninja -U surefoot_DIR \
  -DCMAKE_PREFIX_PATH="$prefix" -DPROGRAMS="$prefix/bin" -DRELEASE="$out/release"
cmake --build "$out/build" --parallel "$jobs" >&2
ctest --test-dir "$out/build" --parallel "$jobs" --progress --output-on-failure --no-tests=error \
  --timeout 600
