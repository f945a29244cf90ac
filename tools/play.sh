#!/usr/bin/env bash
# Installs SDL2 and Dear ImGui if they are missing, then builds and starts the playground.
# Usage: tools/play.sh [arena] [OPTION...]
# With "arena" it starts the example shooter instead, against bots.
# The options go to the program. For the list, run: build/bin/surefoot-playground --help
# shellcheck source=tools/common.sh
source "$(dirname "$0")/common.sh"
help_if_asked "$@"

program=surefoot-playground
packages=("${demo_packages[@]}")
if [[ ${1:-} == arena ]]; then
  shift
  program=arena-play
  packages=("${build_packages[@]}") # the examples are built only beside the tests
else
  say "For a whole game, with rockets and bots that fight, run: tools/play.sh arena"
fi

install_packages "${packages[@]}" "${play_only_packages[@]}"
build release "$program"
exec "$root/build/bin/$program" "$@"
