#!/usr/bin/env bash
# Plays bots against a server over real ENet on loopback, with lag, loss and shoves, and prints a
# verdict. It first installs missing Debian packages and builds what it needs.
# Usage: tools/demo.sh [OPTION...]
# The options go to `surefoot soak`, and replace the demo's own. For the list, run:
# build/bin/surefoot soak --help
# shellcheck source=tools/common.sh
source "$(dirname "$0")/common.sh"
help_if_asked "$@"

install_packages "${demo_packages[@]}"
build release surefoot

given=("$@")
is_given() {
  local word
  for word in "${given[@]}"; do
    [[ ${word%%=*} != "$1" ]] || return 0
  done
  return 1
}

defaults=(--enet --clients=16 --duration=10 --shove-every=2)
is_given --link-trace || defaults+=(--rtt=150 --jitter=20 --loss=10)
options=()
for option in "${defaults[@]}"; do
  is_given "${option%%=*}" || options+=("$option")
done

say "surefoot soak ${options[*]} $*"
exec "$root/build/bin/surefoot" soak "${options[@]}" "$@"
