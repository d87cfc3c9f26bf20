#!/bin/sh
# Grows the books that the levels open with. Run it after a default evaluator changes.
set -eu
books=$(dirname "$0")
grow() {
  "${PLYWISE:-plywise}" book "$1" --grow "$2" --nodes "$3" --output "$books/$1.book"
}

grow xiangqi 300 150k
grow draughts 150 80k
grow checkers 150 50k
grow russian 150 50k
grow brazilian 150 50k
grow connect4 100 200k
