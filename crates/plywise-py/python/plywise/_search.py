"""Finding the best move."""

import os
import warnings
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, TypedDict, Unpack

from . import _native
from ._copies import check_copies
from ._game import Game
from ._position import Position, as_game, native

Path: TypeAlias = str | os.PathLike[str]
Evaluator: TypeAlias = Path | Callable[[Any, int], float]
Assumptions: TypeAlias = Mapping[Any, Literal["adversary", "random", "selfish"]]


@dataclass(frozen=True)
class Batched:
    """An `eval` that judges up to `size` positions at once, as a neural network likes to.

    `function(games, player)` gives an item for each game: what `player` can expect, from -1 to 1
    where games are won or lost, or a pair of that and a weight for each of the game's `moves()`.
    The algorithm is then `mcts`, which tries the moves with the most weight first.
    """

    function: Callable[[list[Any], int], Iterable[Any]]
    size: int = 32

    def __post_init__(self) -> None:
        if self.size not in range(1, 4097):
            raise _native.Error(f"size={self.size!r}: it must be from 1 to 4096")

    def __call__(self, game: Any, player: int) -> float:
        (found,) = self.function([game], player)
        return float(found[0] if isinstance(found, tuple | list) else found)


class Options(TypedDict, total=False):
    """The keywords of `search` and `Searcher`. The first limit that is reached ends a search."""

    depth: int | None
    """A limit on the players' moves to look ahead."""
    nodes: int | None
    """A limit on the positions searched."""
    playouts: int | None
    """A limit on the playouts of Monte Carlo search."""
    time: float | None
    """A limit in seconds."""
    clock: tuple[float, float] | None
    """The seconds for the rest of the game, and those added after each move."""
    algorithm: str
    """auto (the default), pvs, minimax, alphabeta, negamax, expectimax, star1, star2, maxn,
    paranoid, mcts, ismcts, paths or random."""
    level: int | None
    """How well to play, from 1 (a beginner can win) to 6 (full strength, the default)."""
    eval: Evaluator | None
    """A function of a game and a player, which gives the points that the player can expect, or a
    `Batched` one, or what `learn` wrote. For a built-in game also an evaluator's name, or weights."""
    top: int
    """How many best moves to report."""
    assume: Assumptions | None
    """How a player, or `"chance"`, is taken to choose."""
    utility: str
    """Maximise expected utility: linear, sqrt, square, log, power:R or exp:A."""
    threads: int
    """For built-in games with built-in evaluators only."""
    hash_bytes: int | None
    """The size of the transposition table; 16 MiB by default."""
    seed: int | None
    """Let chance decide between moves of equal value."""
    exact: bool
    """Have pvs return exactly the value that minimax gives at the same depth."""
    order: str
    """The order in which textbook algorithms try moves."""
    cutoff: float
    """Have auto stop at positions less likely than this, in a game with chance."""
    samples: int | None
    """Have auto average over a sample of this many outcomes, where chance has more."""
    exploration: float | None
    """How much mcts favours moves that it has seldom tried; 0.5 by default."""
    rollouts: float | None
    """The share of a leaf's value that mcts takes from a random playout."""
    rave: float | None
    """How many playouts a move's results as a later move are worth to mcts; 0 switches RAVE off."""
    noise: float
    """The share of the root's priors that mcts deals out at random."""
    tablebase: Path | None
    """A folder of endgame tables."""
    remember: bool
    """Keep a `Searcher`'s table from one search to the next, which is stronger over a game."""


@dataclass(frozen=True)
class Line:
    """A move, its value and `win_in` as in a `Report`, and the play expected from it on."""

    move: Any
    value: float
    win_in: int | None
    line: list[Any]
    visits: int = 0
    """The playouts of Monte Carlo search that began with this move."""


@dataclass(frozen=True)
class Report:
    """What a search found."""

    move: Any
    """The best move; `None` if the game is over or chance is to act."""
    value: float
    """For the player to move. A win in N plies is 10**9 - N, and a loss its opposite."""
    win_in: int | None
    """That player's moves to a forced win, negative for a loss."""
    line: list[Any]
    """The expected play, from the best move on."""
    depth: int
    nodes: int
    seconds: float
    top: list[Line]
    """The best moves, best first."""
    playouts: int = 0
    """Those of Monte Carlo search."""


def refuse_unknown(given: Mapping[str, object], known: Collection[str]) -> None:
    for key in given:
        if key not in known:
            raise TypeError(f"there is no option {key!r}; choose from {', '.join(sorted(known))}")


class Searcher:
    """A way to search, for many positions or as one side of a match.

    >>> Searcher(depth=9).search(Position("tictactoe", "xx./oo./...")).move
    'c3'
    """

    def __init__(self, name: str | None = None, **options: Unpack[Options]) -> None:
        """`name` is what a match calls it. `Options` lists the keywords."""
        refuse_unknown(options, Options.__annotations__)
        self._name, self._options = name, options
        self._idle: dict[object, _native.Searcher] = {}

    @property
    def name(self) -> str:
        """The name given, or one made from the options."""
        named = {key: getattr(it, "__name__", it) for key, it in self._options.items()}
        return self._name or " ".join(["plywise", *(f"{key}={it}" for key, it in named.items())])

    def search(self, game: Game | str) -> Report:
        """Finds the best move. With no limit it takes a second. `game` is left as it is."""
        return self._search(as_game(game), {})

    def _search(self, game: Game, more: Mapping[str, object]) -> Report:
        options: dict[str, object] = {**self._options, **more}
        sort: object = type(game)
        if isinstance(game, Position):
            sort, options["banked"] = repr(game._identity()[:2]), game.score
        # Taken out while in use, so that two threads never share one.
        searcher = self._idle.pop(sort, None) or _native.Searcher()
        found = searcher.search(native(game, options.get("eval")), options)
        self._idle = {sort: searcher}
        top = [Line(line[0], value, win, line, n) for value, win, line, n in found.pop("top")]
        best = top[0] if top else Line(None, 0, None, [])
        return Report(move=best.move, win_in=best.win_in, line=best.line, top=top, **found)

    def forget(self) -> None:
        """Drops what `remember` has kept, as before a new game."""
        self._idle = {}

    def __getstate__(self) -> dict[str, object]:
        return {**self.__dict__, "_idle": {}}

    def __repr__(self) -> str:
        options = ({"name": self._name} if self._name else {}) | dict(self._options)
        return f"Searcher({', '.join(f'{key}={it!r}' for key, it in options.items())})"


def search(game: Game | str, **options: Unpack[Options]) -> Report:
    """Finds the best move of a `Position`, a game of your own, or a built-in game's start.

    `Options` lists the keywords. With no limit it takes a second.
    """
    return Searcher(**options).search(game)


@dataclass(frozen=True)
class Solution:
    """A position under best play."""

    value: float
    """For the player to move: 1, 0 or -1, or the points to expect."""
    plies: int | None
    """To the end, if someone wins."""
    move: Any
    nodes: int
    seconds: float


def solve(
    game: Game | str,
    *,
    nodes: int | None = None,
    time: float | None = None,
    hash_bytes: int | None = None,
    tablebase: Path | None = None,
) -> Solution:
    """The exact value, in a game for one or a zero-sum game for two.

    Raises `Error` if a limit comes first.

    >>> solve("tictactoe").value
    0.0
    """
    options = {"nodes": nodes, "time": time, "hash_bytes": hash_bytes, "tablebase": tablebase}
    return Solution(**_native.solve(native(as_game(game)), options))


def check(
    game: Game,
    *,
    eval: Callable[[Any, int], float] | None = None,
    games: int = 100,
    seed: int = 0,
    time: float | None = 10,
) -> None:
    """Plays random games to check the rules that searches rely on, and the evaluator.

    A fault raises `Error`, which names the method and says what to do. Its `moves` lead there.
    After `time` seconds the check stops, and warns that it has not played all the `games`.
    """
    options = {"eval": eval, "games": games, "seed": seed, "time": time}
    check_copies(as_game(game), seed)
    if not _native.check(as_game(game), options):
        warnings.warn(
            f"check found no fault in {time:g} s, which was too short for its {games} games; "
            "raise time=, or pass time=None",
            stacklevel=2,
        )
