"""What a game in Python is, and what its `turn` may say."""

import enum
import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Final, Protocol, TypeAlias


class Marker(enum.Enum):
    """The turns that carry no number."""

    CHANCE = enum.auto()
    DRAW = enum.auto()

    def __repr__(self) -> str:
        return self.name


CHANCE: Final = Marker.CHANCE
"""Chance picks the next move."""
DRAW: Final = Marker.DRAW
"""The game is over, and nobody won."""


@dataclass(frozen=True, slots=True)
class Win:
    """The game is over, and this player won. A win outranks any estimate."""

    player: int


@dataclass(frozen=True, slots=True, init=False)
class Points:
    """The game is over, with a number of points for each player, as `Points(3, -3)`."""

    payoffs: tuple[float, ...]

    def __init__(self, *payoffs: float) -> None:
        object.__setattr__(self, "payoffs", payoffs)

    def __repr__(self) -> str:
        return f"Points({', '.join(map(repr, self.payoffs))})"


@dataclass(frozen=True)
class Pruning:
    """A game's member `pruning`: the ways in which the engine may search some moves less deeply.

    Each can change the result, so keep one only if a match shows that it helps.
    """

    reductions: bool = False
    """Search late moves less deeply, unless they turn out to be good."""
    futility: float | None = None
    """Skip what looks hopeless near the depth limit. How many units a ply may gain."""
    null_move: bool = False
    """Cut off where even passing would be good enough. It needs `can_pass` and `pass_turn`."""
    extensions: bool = False
    """Search a move more deeply where it is the only good one."""
    unit: float = 100
    """What the evaluator gives for a small but clear advantage."""

    def __post_init__(self) -> None:
        if not 0 < self.unit < math.inf or not 0 <= (self.futility or 0) < math.inf:
            raise ValueError(f"{self}: unit must be more than 0, and futility 0 or more")


@dataclass(frozen=True)
class Grid:
    """A game's member `grid`: a board to click on. Places are `(column, row)`, from the top left.

    It needs two methods, and may have the third:

    - `piece(column, row)`: `None`, or the player whose piece is there, or that and a symbol.
    - `route(move)`: the places to click for it. A move with none gets a button.
    - `picture(player, symbol)`: such a piece as the text of a square SVG file, or `None`.
    """

    columns: int
    rows: int
    chequered: bool = False
    """Light and dark squares, as in chess."""
    bottom: int | None = None
    """The player who sits at the bottom, if players have sides. It is turned for the other."""

    def __post_init__(self) -> None:
        if not (0 < self.columns < 256 and 0 < self.rows < 256):
            raise ValueError(f"{self}: columns and rows must be from 1 to 255")


Turn: TypeAlias = int | Marker | Win | Points
"""The player to move, from 0, or `CHANCE`, or how the game ended."""


class Game(Protocol):
    """A position of a game. A class need not inherit from this.

    These are optional:

    - `probability(outcome)`: the odds of an outcome of chance. For even odds, `chance = True` does.
    - `players`: how many, from 1 to 8, or a list of their names; 2 by default.
    - `zero_sum`: whether the payoffs sum to 0; by default they do for two players only.
    - `evaluate(player)`: the points that `player` can expect, whoever is to move.
    - `key()`: a value that tells this position, with who is to move, from all others. It allows a
      transposition table. A frozen dataclass or a named tuple is its own key.
    - `undo(move)`: takes back a `play` that changed the position, which saves copying it.
    - `copy()`: used in place of `copy.deepcopy`.
    - `reward(move)`: the points that the mover earns at once, which stay out of the key.
    - `priority(move)`: a whole number within ±32,767. Moves with more are tried first.
    - `move_name(move)`: one word for a legal move, for people, records and other programs.
    - `__str__()`: the board that `play` and `serve` show.
    - `grid`: a `Grid`, for a board to click on in its place.
    - `move_notation(move)`: a second way to write a move, which records use.
    - `to_text()` and `from_text(text)`: a position as a line of text, such as a FEN. The second is
      called on the start, and returns a position or raises `ValueError`.
    - `rules` and `with_rules(values)`: a dict with a `Rule` for each that may be varied, and the start
      under a dict of the texts chosen for them all. It may raise `ValueError`.
    - `is_noisy(move)`: whether it changes the evaluation sharply, as a capture does. The engine
      follows such moves past its depth limit.
    - `pruning`: a `Pruning`. With that or `is_noisy`, the engine also heeds `in_danger()`, whether
      the mover must answer a threat, and `is_forcing(move)`, whether a move makes one.
    - `features()`: what `learn` sees in place of the object's contents: a list or an array of
      numbers, or a set of the facts that hold.
    - `payoff_range`: the least and most that anyone can still get. Star1 and Star2 prune by it.

    A game that hides things has the first of these, and a large one the second too:

    - `information(player)`: a value that holds all that `player` has seen and done, and no more.
    - `deal(player, rng)`: draws anew, by a `random.Random`, all that `player` cannot see. Like
      `play`, it changes the position or returns another.
    - `describe(player)`: the text that `play` and `serve` show to that player.
    """

    def turn(self) -> Turn:
        """Who acts now, or how the game ended. Turns need not alternate."""

    def moves(self) -> Iterable[Any]:
        """The legal moves or outcomes of chance, at least one. Not asked once the game is over."""

    def play(self, move: Any, /) -> "Game | None":
        """Plays a move: either changes this position, or returns the next one."""
