"""The built-in games, and their positions."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, Self

from . import _native
from ._game import Game, Turn


@dataclass(frozen=True)
class Rule:
    """A rule that a game lets its players vary."""

    default: str
    about: str


@dataclass(frozen=True)
class GameInfo:
    """A built-in game. `evaluators` says what each looks at, and the first is the default."""

    name: str
    aliases: list[str]
    about: str
    players: int
    chance: bool
    zero_sum: bool
    rules: dict[str, Rule]
    evaluators: dict[str, str]
    hidden: bool = False


def games() -> list[GameInfo]:
    """Every built-in game."""
    found = _native.games()
    for game in found:
        game["rules"] = {it.pop("key"): Rule(**it) for it in game["rules"]}
        game["evaluators"] = {it["name"]: it["about"] for it in game["evaluators"]}
    return [GameInfo(**game) for game in found]


@dataclass(frozen=True)
class Verdict:
    """How a game ended: what each player gets, and why."""

    payoffs: list[float]
    reason: str


class Position:
    """A position of a built-in game. Moves are text, and `str` gives the game's own notation.

    >>> position = Position("tictactoe", rules={"size": "4x4", "line": 3})
    >>> position.play("b2")
    >>> str(position)
    '..../..../.x../....'
    """

    def __init__(
        self,
        game: str,
        position: str | None = None,
        moves: str | Iterable[str] = (),
        rules: Mapping[str, object] | None = None,
    ) -> None:
        """The start of `game`, or a written `position`, and then `moves`, as a list or as text."""
        self._rules = dict(rules or {})
        self._text = position
        settings = [f"{key}={value}" for key, value in self._rules.items()]
        self._start = _native.Board(game, settings, position)
        text = moves if isinstance(moves, str) else " ".join(map(str, moves))
        self._board, played = self._start.after_all(text)
        self._played = tuple(played)

    @classmethod
    def _of(cls, start: _native.Board, board: _native.Board, played: Iterable[str]) -> Self:
        made = object.__new__(cls)
        made._rules, made._text, made._start = dict(start.rules()), start.text(), start
        made._board, made._played = board, tuple(played)
        return made

    @property
    def game(self) -> str:
        """The game's name."""
        return self._board.game()

    @property
    def players(self) -> int:
        """The number of players."""
        return self._board.kind()[0]

    @property
    def chance(self) -> bool:
        """Whether chance ever acts."""
        return self._board.kind()[1]

    @property
    def zero_sum(self) -> bool:
        """Whether the payoffs sum to 0."""
        return self._board.kind()[2]

    @property
    def hidden(self) -> bool:
        """Whether a player may not see all of it."""
        return self._board.kind()[3]

    def information(self, player: int, /) -> str:
        """What a player knows. Where nothing is hidden, that is the position's text."""
        return self._board.information(player)

    @property
    def player_names(self) -> list[str]:
        """What people call each player."""
        return self._board.player_names()

    @property
    def played(self) -> list[str]:
        """The moves since the position was set up, in their usual spelling."""
        return list(self._played)

    @property
    def result(self) -> Verdict | None:
        """How the game ended, if it has."""
        result = self._board.result()
        return Verdict(*result) if result else None

    @property
    def score(self) -> float | None:
        """In a game for one, the points gained by the moves played."""
        return self._board.score()

    def turn(self) -> Turn:
        """The player to move, from 0, or `CHANCE`, or how the game ended."""
        return self._board.turn()

    def moves(self) -> list[str]:
        """The legal moves or outcomes of chance; none if the game is over."""
        return self._board.moves()

    def play(self, move: str, /) -> None:
        """Plays a move in any of the game's notations. A bad one raises, and changes nothing."""
        self._board, name = self._board.after(str(move))
        self._played += (name,)

    def after(self, move: str, /) -> Self:
        """The position after a move. This one stays as it is."""
        position = self.copy()
        position.play(move)
        return position

    def copy(self) -> Self:
        """A position that is played on apart from this one."""
        position = object.__new__(type(self))
        position.__dict__.update(self.__dict__)
        return position

    def probability(self, outcome: str, /) -> float:
        """The odds of an outcome of chance, or 0 if it is none."""
        return self._board.probability(outcome)

    def reward(self, move: str, /) -> float:
        """The points that a move earns at once."""
        score = self.score
        return 0.0 if score is None else (self._board.after(move)[0].score() or 0.0) - score

    def key(self) -> int | None:
        """A number that tells this position from others. It may leave out history."""
        return self._board.key()

    def notate(self, line: Iterable[str], notation: str) -> list[str]:
        """A line of moves from here in another notation, such as `wxf` or `chinese`."""
        return self._board.styled(list(line), notation)

    def diagram(self, viewer: int = 0, pieces: Literal["chinese", "latin"] = "chinese") -> str:
        """The board as text, with `viewer`'s side at the bottom."""
        return self._board.diagram(viewer, _is_latin(pieces))

    def svg(self, viewer: int = 0, pieces: Literal["chinese", "latin"] = "chinese") -> str:
        """The board as a picture, which takes the width that it is given."""
        return self._board.svg(viewer, _is_latin(pieces))

    def _repr_svg_(self) -> str:
        return self.svg().replace("<svg ", '<svg width="320" ', 1)

    def __str__(self) -> str:
        return self._board.text()

    def __repr__(self) -> str:
        rules = f", rules={self._rules!r}" if self._rules else ""
        return f"Position({self.game!r}, {str(self)!r}{rules})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._identity() == other._identity()

    def _identity(self) -> tuple[object, ...]:
        return self.game, {key: str(value) for key, value in self._rules.items()}, str(self)

    def __copy__(self) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        # Repetition rules look back, so the moves are played again.
        return type(self), (self.game, self._text, self._played, self._rules)


def _is_latin(pieces: str) -> bool:
    if pieces not in ("chinese", "latin"):
        raise _native.Error(f"pieces={pieces!r}: choose from chinese, latin")
    return pieces == "latin"


def as_game(game: Game | str) -> Game:
    """A name stands for the start of that built-in game."""
    return Position(game) if isinstance(game, str) else game


def is_hidden(game: Game | str) -> bool:
    game = as_game(game)
    return (
        callable(getattr(game, "information", None)) and getattr(game, "hidden", True) is not False
    )


def as_position(game: Position | str) -> Position:
    position = as_game(game)
    if not isinstance(position, Position):
        raise TypeError(f"this takes a built-in game, by name or as a Position, not {game!r}")
    return position


def native(game: Game, *evaluators: object) -> Game | _native.Board:
    """A built-in game runs in Rust alone, unless an evaluator is a Python function."""
    if isinstance(game, Position) and not any(map(callable, evaluators)):
        return game._board
    return game


def played_out(
    game: Game, moves: str | Iterable[Any], *, judges: bool = False
) -> tuple[_native.Board, _native.Board, list[str]]:
    """The start of any game, the position after `moves`, and all the moves between, as text."""
    if isinstance(game, Position):
        start, board, played = game._start, game._board, game.played
    else:
        start = _native.Board.own(game, judges)
        board, played = start, []
    if isinstance(moves, str):
        board, more = board.after_all(moves)
        return start, board, played + more
    for move in moves:
        board, name = board.after(board.name(move))
        played.append(name)
    return start, board, played
