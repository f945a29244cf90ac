# A match between two platforms' programs, over ENet on loopback.
# shellcheck shell=bash

match_seconds=20

# play_match FOLDER SUREFOOT SERVER CLIENT: a bot with a token plays, and must never be corrected.
# The last three are commands that stand for surefoot, surefoot-server and surefoot-client.
play_match() (
  local surefoot=$2 server=$3 client=$4 address=''
  rm -rf "$1"
  mkdir -p "$1"
  cd "$1" || exit
  # No Windows code page holds all of this name, which the files get.
  local name=José-技
  quietly "$surefoot" token keygen --out "$name.key"
  quietly "$surefoot" token issue --key "$name.key" --player 7 --expires 600 --out "$name.token"

  # With the longest wait limit, a busy machine is not taken for an outage.
  "$server" --port 0 --key "$name.key" --wait-limit 1000 --trace "$name" \
    --exit-when-empty 0.5 --duration 120 >server.log 2>&1 &
  local pid=$!
  trap 'kill "$pid" 2>/dev/null || true' EXIT
  until [[ $address ]]; do
    kill -0 "$pid" 2>/dev/null || fail 1 "the server did not start: $(cat server.log)"
    sleep 0.2
    address=$(sed -n 's/^listening on \([0-9.:]*\).*/\1/p' server.log)
  done

  "$client" --connect "$address" --token "$name.token" --duration "$match_seconds" \
    --trace "$name.csv" --record "$name.rec" | tee client.log || fail 1 "the client failed"
  wait "$pid" || fail 1 "the server failed: $(cat server.log)"
  grep -q "^$((60 * match_seconds)) moves, .* 0 corrections" client.log ||
    fail 1 "the client was corrected, or did not make every move; see $PWD"
  cmp "$name.csv" "$name/1.csv" ||
    fail 1 "the server's states are not the predicted ones; see $PWD"
  "$surefoot" replay "$name.rec"
)
