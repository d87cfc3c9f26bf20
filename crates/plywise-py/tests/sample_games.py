"""Small games, one for each way of writing them."""

import functools
from dataclasses import dataclass
from typing import NamedTuple

from plywise import CHANCE, DRAW, Points, Win


class Nim:
    """Changes itself, and has no hooks. A multiple of four sticks is lost for the mover."""

    def __init__(self, sticks):
        self.sticks, self.player = sticks, 0

    def turn(self):
        return self.player if self.sticks else Win(1 - self.player)

    def moves(self):
        return range(1, min(self.sticks, 3) + 1)

    def play(self, taken):
        self.sticks -= taken
        self.player = 1 - self.player


class UndoingNim(Nim):
    def undo(self, taken):
        self.play(-taken)

    def key(self):
        return self.sticks, self.player


class Brittle(Nim):
    def play(self, taken):
        if (self.sticks, taken) == (5, 1):
            raise ArithmeticError("a stick broke")
        super().play(taken)


@dataclass(frozen=True)
class TicTacToe:
    """Returns the next position, and is its own key."""

    cells: str = "." * 9

    def turn(self):
        for first, step in (0, 1), (3, 1), (6, 1), (0, 3), (1, 3), (2, 3), (0, 4), (2, 2):
            if (line := self.cells[first::step][:3]) in ("xxx", "ooo"):
                return Win("xo".index(line[0]))
        return (9 - self.cells.count(".")) % 2 if "." in self.cells else DRAW

    def moves(self):
        return [cell for cell, mark in enumerate(self.cells) if mark == "."]

    def play(self, cell):
        return TicTacToe(self.cells[:cell] + "xo"[self.turn()] + self.cells[cell + 1 :])


class Race(NamedTuple):
    """Step 1, or toss a coin that gives 3 one time in four, and else 0. Each has four turns."""

    places: tuple = (0, 0)
    turns: int = 0
    tossing: bool = False
    payoff_range = (-12, 12)

    def turn(self):
        if self.turns == 8:
            lead = max(self.places[0], 4) - max(self.places[1], 4)
            return Points(lead, -lead)
        return CHANCE if self.tossing else self.turns % 2

    def moves(self):
        return [3, 0] if self.tossing else ["step", "toss"]

    def probability(self, outcome):
        return 0.25 if outcome else 0.75

    def play(self, move):
        if move == "toss":
            return self._replace(tossing=True)
        places = list(self.places)
        places[self.turns % 2] += 1 if move == "step" else move
        return Race(tuple(places), self.turns + 1)


@functools.cache
def expectation(game):
    """Player 0's, by plain recursion."""
    turn = game.turn()
    if isinstance(turn, Points):
        return turn.payoffs[0]
    values = {move: expectation(game.play(move)) for move in game.moves()}
    if turn is CHANCE:
        return sum(game.probability(move) * value for move, value in values.items())
    return (max, min)[turn](values.values())


@dataclass(frozen=True)
class Coins:
    """Three players take a coin in turn, from either end of a row."""

    row: tuple
    purses: tuple = (0, 0, 0)
    player: int = 0
    players = ("Ann", "Bo", "Cy")

    def turn(self):
        return self.player if self.row else Points(*self.purses)

    def moves(self):
        return ["left", "right"]

    def play(self, end):
        coin, row = (self.row[0], self.row[1:]) if end == "left" else (self.row[-1], self.row[:-1])
        purses = tuple(it + coin * (who == self.player) for who, it in enumerate(self.purses))
        return Coins(row, purses, (self.player + 1) % 3)
