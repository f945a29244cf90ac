#!/usr/bin/env bash
# Checks the server's metrics with a real Prometheus: promtool lints the page, then Prometheus
# scrapes a short match and must give the figures that were played. All of it stays on loopback.
# Usage: tools/check_metrics.sh [FOLDER]
# FOLDER holds surefoot-server and surefoot-client. Without it, they are built.
# It installs Debian's prometheus, which on a machine with systemd also starts a service.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/common.sh"
help_if_asked "$@"

(($# <= 1)) || fail 2 "give at most one folder"
(($#)) || build release surefoot-server surefoot-client
programs=${1:-$root/build/bin}
[[ -x $programs/surefoot-server ]] || fail 2 "there is no surefoot-server in $programs"
install_packages prometheus curl

work=$(mktemp -d)
started=()
clean_up() {
  ((${#started[@]} == 0)) || kill "${started[@]}" 2>/dev/null || true
  wait
  rm -rf "$work"
}
trap clean_up EXIT

# eventually COMMAND... tries for a minute, and gives the output of the try that succeeds.
eventually() {
  local deadline=$((SECONDS + 60))
  until "$@"; do
    if ((SECONDS > deadline)); then
      tail "$work"/*.log >&2
      fail 1 "this never held: $*"
    fi
    sleep 0.2
  done
}

# address_after WORDS LOG
address_after() { grep -so "$1.*" "$2" | grep -m 1 -o '127\.0\.0\.1:[1-9][0-9]*'; }

# A query gives no rows unless its comparison is true.
holds() { [[ $(promtool query instant "http://$prometheus" "$1" 2>/dev/null) == *'=>'* ]]; }

"$programs/surefoot-server" --port 0 --metrics-port 0 --wait-limit 1000 &>"$work/server.log" &
started+=($!)
game=$(eventually address_after "listening on" "$work/server.log")
metrics=$(eventually address_after "metrics on" "$work/server.log")

cat >"$work/prometheus.yml" <<END
scrape_configs:
  - job_name: surefoot
    scrape_interval: 500ms
    static_configs: [{targets: ["$metrics"]}]
END
prometheus --config.file "$work/prometheus.yml" --storage.tsdb.path "$work/data" \
  --web.listen-address 127.0.0.1:0 &>"$work/prometheus.log" &
started+=($!)
prometheus=$(eventually address_after "Listening on" "$work/prometheus.log")

quietly "$programs/surefoot-client" --connect "$game" --count 2 --duration 1
curl --silent --show-error --fail --noproxy '*' "http://$metrics/metrics" >"$work/page"
promtool check metrics <"$work/page"

eventually holds 'up == 1'
eventually holds 'surefoot_moves_simulated_total == 120'
eventually holds 'sum(surefoot_mode_ticks_total) == 120 + sum(surefoot_moves_filled_total)'
eventually holds 'surefoot_clients == 0'
eventually holds 'surefoot_tick_seconds_count == surefoot_ticks_total'
eventually holds 'rate(surefoot_ticks_total[1m]) > 0'
eventually holds 'histogram_quantile(0.99, rate(surefoot_tick_seconds_bucket[1m])) > 0'
eventually holds "count({__name__=~\"surefoot_.+\"}) == $(grep -c '^surefoot_' "$work/page")"
echo "metrics: passed, with $(prometheus --version 2>&1 | grep -m 1 -o '^prometheus, version [^ ]*')"
