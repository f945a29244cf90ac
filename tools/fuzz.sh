#!/usr/bin/env bash
# Fuzzes each parser with libFuzzer, under ASan and UBSan.
# Usage: tools/fuzz.sh [SECONDS] [TARGET...], as in: tools/fuzz.sh 600 script token
# Each target runs for SECONDS (default 60). With none named, all of tools/fuzz/*_fuzz.cpp do.
# FUZZ_SEED in the environment chooses the mutations; by default each run takes a new seed.
# What they learn, their logs and any failing input are kept in build-sanitize/fuzz/.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/common.sh"
help_if_asked "$@"

seconds=60
if [[ ${1:-} =~ ^[1-9][0-9]*$ ]]; then
  seconds=$1
  shift
fi
all=("$root"/tools/fuzz/*_fuzz.cpp)
all=("${all[@]##*/}")
all=("${all[@]%_fuzz.cpp}")
names=("${@%_fuzz}")
((${#names[@]})) || names=("${all[@]}")
for name in "${names[@]}"; do
  [[ -e $root/tools/fuzz/${name}_fuzz.cpp ]] || fail 2 "no fuzz target $name; there are: ${all[*]}"
done

install_packages "${sanitize_packages[@]}"
build sanitize "${names[@]/%/_fuzz}"

fuzz() {
  local name=$1 out=$root/build-sanitize/fuzz
  local corpus=("$out/$name-corpus") log=$out/$name.log
  mkdir -p "${corpus[0]}"
  [[ ! -d $root/tools/fuzz/seeds/$name ]] || corpus+=("$root/tools/fuzz/seeds/$name")
  if "$out/${name}_fuzz" -max_total_time="$seconds" -timeout=25 -seed="${FUZZ_SEED:-0}" \
    -artifact_prefix="$out/$name-" "${corpus[@]}" >"$log" 2>&1; then
    echo "$name: $(tail -n 1 "$log")"
  else
    tail -n 60 "$log" >&2
    echo "$name: FAILED; see $log"
    return 1
  fi
}

export -f fuzz
export root seconds
# shellcheck disable=SC2016
printf '%s\n' "${names[@]}" | xargs -P "$jobs" -n 1 bash -c 'fuzz "$1"' fuzz || exit 1
