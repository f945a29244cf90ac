#!/usr/bin/env bash
# Runs clang-tidy, with the checks in .clang-tidy, after building build/ for its generated headers.
# Usage: tools/tidy.sh [FILE...]
# With no files it checks every source in the project, and the headers that they include.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/common.sh"
help_if_asked "$@"

install_packages "${build_packages[@]}" "${bench_only_packages[@]}" "${play_only_packages[@]}" \
  "${lint_packages[@]}"
build release

sources=("$@")
if ((${#sources[@]} == 0)); then
  while IFS= read -r -d '' file; do
    # Jolt's headers are here only once tools/bench.sh has installed them.
    if [[ $file != */jolt_* ]] || grep -qF "$file" "$root/build/compile_commands.json"; then
      sources+=("$root/$file")
    fi
  done < <(git -C "$root" ls-files -z --cached --others --exclude-standard '*.cpp')
fi

export -f quietly say
# shellcheck disable=SC2016
printf '%s\0' "${sources[@]}" |
  xargs -0 -P "$jobs" -n 1 bash -c 'quietly clang-tidy --quiet -p "$0" "$1"' "$root/build" ||
  fail 1 "clang-tidy found the problems above"
echo "clang-tidy found nothing in ${#sources[@]} files."
