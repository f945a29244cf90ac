#!/usr/bin/env bash
# Installs missing Debian packages, builds everything and runs the tests.
# Usage: tools/test.sh [CTEST_OPTION...], as in: tools/test.sh -R Prone
# shellcheck source=tools/common.sh
source "$(dirname "$0")/common.sh"
help_if_asked "$@"

install_packages "${build_packages[@]}"
build release
run_tests release "$@"
