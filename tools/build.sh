#!/usr/bin/env bash
# Installs missing Debian packages, and builds an optimised tree in build/.
# Usage: tools/build.sh [TARGET...]
# shellcheck source=tools/common.sh
source "$(dirname "$0")/common.sh"
help_if_asked "$@"

install_packages "${build_packages[@]}"
build release "$@"
say "The programs are in $root/build/bin."
