#!/usr/bin/env bash
# Builds and tests Surefoot with another toolchain, in build-cross/TARGET/.
# A toolchain is installed once. Delete its folder to get a newer one.
# Usage: tools/cross.sh TARGET...
# shellcheck source=tools/common.sh
source "$(dirname "$0")/common.sh"

# A target is a file, cross/NAME.sh, whose first line describes it. It defines the function
# target_NAME, which works in the folder $out.
list_targets() {
  local file
  for file in "$root"/tools/cross/*.sh; do
    printf '  %-8s %s\n' "$(basename "$file" .sh)" "$(sed -n '1s/^# //p' "$file")"
  done
}

if [[ ${1:-} == --help || ${1:-} == -h ]]; then
  (help_if_asked "$@")
  list_targets
  exit 0
fi

# conda_environment FOLDER PACKAGE...
conda_environment() {
  local folder=$1
  shift
  [[ $(cat "$folder/asked-for" 2>/dev/null) != "$*" ]] || return 0
  command -v micromamba >/dev/null || fail 1 "this target needs micromamba on the path"
  say "Installing from conda-forge into $folder: $*"
  quietly micromamba create -y -p "$folder" --override-channels -c conda-forge "$@"
  echo "$*" >"$folder/asked-for"
}

# build_tree SOURCE TREE [CMAKE_OPTION...] goes on after an error, so that one run shows them all.
build_tree() {
  quietly cmake -S "$1" -B "$2" -G Ninja "${@:3}"
  cmake --build "$2" --parallel "$jobs" -- -k 0 >&2
}

(($#)) || fail 2 "name a target:"$'\n'"$(list_targets)"
for target; do
  [[ $target != */* && -f $root/tools/cross/$target.sh ]] ||
    fail 2 "no target $target; there are:"$'\n'"$(list_targets)"
done

for target; do
  # shellcheck disable=SC2034
  out=$root/build-cross/$target
  # In a subshell, so that one toolchain's variables do not reach the next.
  (
    # shellcheck source=/dev/null
    source "$root/tools/cross/$target.sh"
    "target_$target"
  )
  echo "$target: passed"
done
