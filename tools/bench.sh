#!/usr/bin/env bash
# Builds and runs the benchmarks, beside Bullet and, if micromamba is here to install it, Jolt.
# Usage: tools/bench.sh [OPTION...]
# With no options it runs every benchmark on the built-in course. With options it runs
# surefoot-bench once, with those. For the list, run: build/bin/surefoot-bench --help
# shellcheck source=tools/common.sh
source "$(dirname "$0")/common.sh"
help_if_asked "$@"

install_jolt() {
  local prefix=$root/build/jolt
  [[ ! -e $prefix/lib/libJolt.so ]] || return 0
  command -v micromamba >/dev/null || return 1
  say "Installing Jolt 5.5 from conda-forge into $prefix"
  quietly micromamba create -y -p "$prefix" --override-channels -c conda-forge jolt-physics=5.5
}

install_packages "${demo_packages[@]}" "${bench_only_packages[@]}"
install_jolt || say "Going on without Jolt, which takes micromamba and conda-forge to install."
build release surefoot-bench surefoot-microbench

bench=$root/build/bin/surefoot-bench
if (($#)); then
  exec "$bench" "$@"
fi

printf '\nOne step, beside the peers\n'
"$bench"
printf '\nA large level, beside a small one\n'
"$bench" --terrain 1000000
for players in 10 100 1000; do
  printf '\nThe server with %s players, beside bare ENet\n' "$players"
  "$bench" --players "$players"
done
public=(--sealed --loss 5 --player-contact --shove-every 2)
printf '\nThe same with a key, loss, contact and knockbacks\n'
"$bench" --players 1000 "${public[@]}"
printf '\nThe plain server with 1,000 projectiles in flight\n'
"$bench" --players 1000 --projectiles 1
printf '\nThe plain server on two threads\n'
"$bench" --players 1000 --threads 2
printf '\nThe most players that two threads hold, with a key, loss, contact and knockbacks\n'
"$bench" --players 1000 --threads 2 --find-most "${public[@]}"
printf '\nSweeps, replays and codecs\n'
"$root/build/bin/surefoot-microbench"
