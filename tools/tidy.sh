#!/usr/bin/env bash
# Runs clang-tidy, with the checks in .clang-tidy, after building build/ for its generated headers.
# Usage: tools/tidy.sh [FILE...]
# It checks the whole part that each file is in.
# With no files it checks every source in the project, and the headers that they include.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/common.sh"
help_if_asked "$@"

install_packages "${build_packages[@]}" "${bench_only_packages[@]}" "${play_only_packages[@]}" \
  "${lint_packages[@]}"
build release

sources=()
(($# == 0)) || mapfile -t sources < <(realpath -- "$@")
if (($# == 0)); then
  while IFS= read -r -d '' file; do
    # Jolt's headers are here only once tools/bench.sh has installed them.
    if [[ $file != */jolt_* || -d $root/build/jolt ]]; then
      sources+=("$root/$file")
    fi
  done < <(git -C "$root" ls-files -z --cached --others --exclude-standard '*.cpp' '*.c')
fi

# The build compiles each part as one file that includes its sources, and so does this.
mapfile -t wholes < <(sed -n 's/^ *"file": "\(.*unity_.*\)",\{0,1\}$/\1/p' "$root/build/compile_commands.json")
mapfile -t units < <(for file in "${sources[@]}"; do
  grep -lF "\"$file\"" "${wholes[@]}" </dev/null || echo "$file"
done | sort -u)

export -f quietly say
# shellcheck disable=SC2016
printf '%s\0' "${units[@]}" |
  xargs -0 -P "$jobs" -n 1 bash -c 'quietly clang-tidy "$@"' clang-tidy --quiet -p "$root/build" \
    --extra-arg=-Wno-unknown-warning-option ||
  fail 1 "clang-tidy found the problems above"
echo "clang-tidy found nothing in ${#sources[@]} files."
