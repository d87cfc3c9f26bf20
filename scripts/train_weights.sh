#!/usr/bin/env bash
# Makes the built-in weights of Xiangqi and draughts, in the current folder. Run it again to resume.
# SHRINK=1000 plays a thousandth of the games, with smaller tables, to try the script out.
set -euo pipefail
shrink=${SHRINK:-1}

plywise() { command "${PLYWISE:-plywise}" "$@"; }

# GAME FOLDER GAMES OPTIONS...
play() {
  plywise selfplay "$1" --output "$2" --games $(($3 / shrink > 64 ? $3 / shrink : 64)) "${@:4}"
}

# GAME FILE OPTIONS...
train() {
  [ -e "$2" ] || plywise train "$1" --output "$2" "${@:3}"
}

# PREFIX FIRST LAST: the options that name those generations' games.
data() { seq -f "--data=$1%g" "$2" "$3"; }

xiangqi() {
  play xiangqi x1 20000 --depth 4 --eval classic --max-plies 300
  train xiangqi x1.net --data x1
  play xiangqi x2 50000 --depth 4 --eval x1.net --seed 2 --max-plies 300
  train xiangqi x2.net $(data x 1 2)
  train xiangqi x3.net $(data x 1 2) --result-weight 0.08 --epochs 7
  play xiangqi x3 22750 --depth 5 --eval x2.net --seed 3 --max-plies 250
  play xiangqi x4 36500 --depth 5 --eval x3.net --seed 4 --max-plies 200
  train xiangqi r0.net $(data x 1 4) --result-weight 0.06 --epochs 8

  local endings=(PvAABB NvAABB RvAABB CAvAABB)
  [ "$shrink" = 1 ] || endings=(NvA)
  plywise tablebase xiangqi "${endings[@]/#/--ending=}" --output xiangqi-tables
  local quick=(--soft-nodes 150 --tablebase xiangqi-tables --win-at 1300 --draw-at 8 --max-plies 300)
  local rich=(--model rich --result-weight 0.05 --ending-weight 0.4 --lookahead 0.6 --epochs 2)
  for g in $(seq 15); do
    play xiangqi "r$g" 40000 "${quick[@]}" --endings 0.25 --seed "$g" --eval "r$((g - 1)).net"
    train xiangqi "r$g.net" "${rich[@]}" $(data r $((g > 4 ? g - 4 : 1)) "$g") --from "r$((g - 1)).net" --pace 0.2
  done
  play xiangqi r16 50000 "${quick[@]}" --endings 1 --seed 16 --eval r15.net
  train xiangqi r16.net "${rich[@]}" $(data r 10 16) --from r15.net --pace 0.25
  for g in $(seq 17 20); do
    play xiangqi "r$g" 110000 "${quick[@]}" --endings 0.2 --seed "$g" --eval "r$((g - 1)).net"
    train xiangqi "r$g.net" "${rich[@]}" $(data r 16 "$g") --from "r$((g - 1)).net" --pace 0.12 --compact
  done
  cp r20.net xiangqi-rich.safetensors
}

RICH=(--model rich --result-weight 0.1 --ending-weight 0.4 --lookahead 0.7)

# GAME TEACHER FILE OPTIONS...: two generations of a rich network.
enrich() {
  local quick=(--soft-nodes 200 --endings 0.15 --max-plies 300)
  play "$1" "$1.1" 25000 "${quick[@]}" --eval "$2" --seed 1
  train "$1" "$1.net" "${RICH[@]}" --epochs 5 --data "$1.1" "${@:4}"
  play "$1" "$1.2" 25000 "${quick[@]}" --eval "$1.net" --seed 2
  train "$1" "$3" "${RICH[@]}" --epochs 5 $(data "$1." 1 2) --compact "${@:4}"
}

# GAME: the weights of `fitted`, and then the network.
small_board() {
  play "$1" "${1}1" 5000 --depth 3 --random-plies 6 --eval classic
  train "$1" "$1.first" --model linear --epochs 5 --data "${1}1"
  play "$1" "${1}2" 2000 --depth 3 --random-plies 6 --eval "$1.first" --seed 2
  train "$1" "$1.safetensors" --model linear --epochs 5 $(data "$1" 1 2)
  enrich "$1" "$1.safetensors" "$1-rich.safetensors" --hidden 64
}

international() {
  play draughts plain1 20000 --depth 3 --eval classic
  train draughts plain1.net --data plain1
  play draughts plain2 60000 --depth 4 --eval plain1.net --seed 2
  train draughts plain2.net $(data plain 1 2)
  enrich draughts plain2.net d2.net --from plain2.net --pace 0.5

  plywise tablebase draughts --pieces $((shrink == 1 ? 4 : 2)) --output draughts-tables
  local quick=(--soft-nodes 200 --tablebase draughts-tables --max-plies 300)
  local wide=("${RICH[@]}" --hidden 256 --epochs 4)
  for g in $(seq 3 9); do
    play draughts "draughts.$g" 60000 "${quick[@]}" --endings 0.3 --seed "$g" --eval "d$((g - 1)).net"
    train draughts "d$g.net" "${wide[@]}" $(data draughts. $((g > 6 ? g - 3 : 3)) "$g") --from "d$((g - 1)).net" --pace 0.25
  done
  play draughts draughts.10 150000 "${quick[@]}" --endings 1 --seed 10 --eval d9.net
  train draughts d10.net "${wide[@]}" $(data draughts. 6 10) --from d9.net --pace 0.1
  train draughts draughts-rich.safetensors "${wide[@]}" $(data draughts. 9 10) --from d10.net --pace 0.05 --compact
}

xiangqi
for game in checkers russian brazilian; do small_board "$game"; done
international
