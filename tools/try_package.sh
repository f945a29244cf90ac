#!/usr/bin/env bash
# Uses Surefoot as a game would, in a temporary folder outside the checkout.
# Usage: tools/try_package.sh [archive] [git]
#   archive  makes the CPack archive and unpacks it; runs a soak with its programs; builds on it
#   git      builds on the last commit of this checkout, through FetchContent
# Each way builds and runs the starter, and a game that wants movement alone while every
# third-party package is hidden. With no arguments it tries both.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/common.sh"
help_if_asked "$@"

(($#)) || set -- archive git
for way; do
  [[ $way == archive || $way == git ]] || fail 2 "choose archive or git, not $way"
done

install_packages "${build_packages[@]}"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

no_packages=(--no-warn-unused-cli)
for package in CLI11 draco FastFloat GTest meshoptimizer nlohmann_json PkgConfig Protobuf spdlog \
  Threads utf8cpp; do
  no_packages+=("-DCMAKE_DISABLE_FIND_PACKAGE_$package=ON")
done

# try_project TITLE FOLDER CMAKE_OPTION... copies the project, builds it and runs its program.
try_project() {
  local copy
  say "== $1"
  copy=$(mktemp -d "$scratch/a game XXXX")
  cp -r "$2/." "$copy"
  quietly cmake -S "$copy" -B "$copy/build" -G Ninja "${@:3}"
  quietly cmake --build "$copy/build" --parallel "$jobs"
  "$copy/build/${2##*/}"
}

try_archive() {
  build release
  quietly cpack --config "$root/build/CPackConfig.cmake" -B packed
  mkdir unpacked
  tar -xzf packed/surefoot-*.tar.gz -C unpacked --strip-components=1
  rm -r packed

  say "== The archive's programs"
  unpacked/bin/surefoot-server --version
  unpacked/bin/surefoot-client --version
  unpacked/bin/surefoot soak --enet --clients 4 --duration 3

  local found=-DCMAKE_PREFIX_PATH=$scratch/unpacked consumer=$root/tools/cmake/consumer
  try_project "The starter, on the archive" unpacked/share/doc/surefoot/docs/examples/starter "$found"
  try_project "The starter in C, on the archive" unpacked/share/doc/surefoot/docs/examples/starter-c \
    "$found" "${no_packages[@]}"
  try_project "Movement alone, on the archive" "$consumer" "$found" "${no_packages[@]}"
  try_project "Every component, on the archive" "$consumer" "$found" \
    "-DLINKS=movement;client;server;enet;assets;import;recording;dedicated;testing"
  try_project "The rig and a server for cooked levels, on the archive" "$consumer" "$found" \
    "-DLINKS=rig;dedicated_cooked" -DCMAKE_DISABLE_FIND_PACKAGE_draco=ON
}

try_git() {
  local url=-DSUREFOOT_GIT_URL=file://$root
  try_project "Movement alone, from git" "$root/tools/cmake/consumer" "$url" "${no_packages[@]}"
  try_project "The starter, from git" "$root/docs/examples/starter" "$url"
}

for way; do
  "try_$way"
done
