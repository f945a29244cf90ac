#!/usr/bin/env bash
# Installs SDL2 and Dear ImGui if they are missing, then builds and starts the playground.
# Usage: tools/play.sh [OPTION...]
# The options go to the playground. For the list, run: build/bin/surefoot-playground --help
# shellcheck source=tools/common.sh
source "$(dirname "$0")/common.sh"
help_if_asked "$@"

install_packages "${demo_packages[@]}" "${play_only_packages[@]}"
build release surefoot-playground
exec "$root/build/bin/surefoot-playground" "$@"
