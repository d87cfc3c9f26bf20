"""The player that counts paths."""

from collections.abc import Iterator
from functools import cache

from program import Answer, Row, answer


@cache
def on_board(command: str, position: str, *options: str) -> Answer:
    return answer(command, "tictactoe", "--position", position, *options)


def odds(algorithm: str, player: int, position: str = "start") -> tuple[float, float]:
    """The exact odds that `player` wins and loses, against one who moves at random."""
    now = on_board("moves", position)
    if now["result"]:
        payoff = now["result"]["payoffs"][player - 1]
        return float(payoff > 0), float(payoff < 0)
    moves = now["moves"]
    if now["turn"] == player:
        moves = [on_board("best", position, "--algorithm", algorithm, "--depth", "9")["move"]]
    after = [on_board("moves", position, "--moves", move)["position"] for move in moves]
    wins, losses = zip(*(odds(algorithm, player, it) for it in after), strict=True)
    return sum(wins) / len(moves), sum(losses) / len(moves)


def paths() -> Iterator[Row]:
    for algorithm in "paths", "minimax":
        for player, name in (1, "X"), (2, "O"):
            wins, losses = odds(algorithm, player)
            what = f"tic-tac-toe as {name} against a random player, `{algorithm}`"
            yield what, f"wins {wins:.2%}, loses {losses:.2%}", "", ""
