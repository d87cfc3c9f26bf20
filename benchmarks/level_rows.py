"""Each level against the one below, and the lowest against random moves."""

from collections.abc import Iterator
from itertools import pairwise

from program import Row, answer

GAMES = {
    "Connect Four": "connect4",
    "Xiangqi": "xiangqi",
    "Russian draughts": "russian",
    "five in a row on 9x9": "tictactoe --rule size=9x9 --rule line=5",
    "EinStein": "einstein",
    "liar's dice": "liars-dice",
}
SIDES = ["--algorithm random", *(f"--level {level}" for level in range(1, 7))]
PLAN = "--games 100 --time 5ms --random-plies 0"


def score(game: str, first: str, second: str) -> str:
    found = answer("match", *f"{game} {PLAN}".split(), "--first", first, "--second", second)
    return f"{(found['wins'] + found['draws'] / 2) / found['games']:.0%}"


def levels() -> Iterator[Row]:
    for name, game in GAMES.items():
        scores = (score(game, higher, lower) for lower, higher in pairwise(SIDES))
        yield f"levels 1 to 6 in {name}", " ".join(scores), "", ""
