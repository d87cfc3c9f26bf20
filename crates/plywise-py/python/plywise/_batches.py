"""Runs of games that one searcher plays alone."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Unpack

from . import _native
from ._match import RunOptions
from ._position import Position, as_position
from ._search import Path, Searcher, refuse_unknown


@dataclass(frozen=True)
class SelfplayResult:
    """What a run of self-play now holds. Results are player 0's."""

    games: int
    new_games: int
    positions: int
    wins: int
    draws: int
    losses: int


def selfplay(
    game: Position | str,
    output: Path,
    searcher: Searcher | None = None,
    *,
    games: int = 10_000,
    **options: Unpack[RunOptions],
) -> SelfplayResult:
    """Plays a built-in game for two into the folder `output`, for `plywise train` to learn from.

    Games that the folder already has are kept, so the same call resumes. By default a move takes
    2,000 nodes and a 2 MiB table, and `random_plies` is 8. The keywords are as in `match`.
    """
    refuse_unknown(options, RunOptions.__annotations__)
    start, player = as_position(game), built_in_options(searcher)
    return play_shards(start, output, player, {**options, "games": games})


def play_shards(
    start: Position, output: Path, player: Mapping[str, object], options: Mapping[str, object]
) -> SelfplayResult:
    return SelfplayResult(**_native.selfplay(start._board, output, dict(player), dict(options)))


@dataclass(frozen=True)
class AutoplayResult:
    """What a run of games came to."""

    games: int
    moves: int
    wins: list[int]
    """For each player."""
    draws: int
    mean_score: float | None
    """In a game for one."""
    score_interval: tuple[float, float] | None
    """Of the mean, with 95% confidence."""
    reached: dict[int, float]
    """In 2048, the share of games that reached each tile."""


def autoplay(
    game: Position | str,
    searcher: Searcher | None = None,
    *,
    games: int = 1,
    seed: int | None = None,
    jobs: int | None = None,
) -> AutoplayResult:
    """Plays whole games of a built-in game on every side, by default to depth 2.

    >>> autoplay("2048", Searcher(depth=1, eval="heuristic"), games=2).reached[64]
    1.0
    """
    start, options = as_position(game), {"games": games, "seed": seed, "jobs": jobs}
    return summary(start, _native.autoplay(start._board, built_in_options(searcher), dict(options)))


def summary(start: Position, games: list[Any]) -> AutoplayResult:
    found = _native.summarise(games, start.players)
    return AutoplayResult(reached=dict(found.pop("reached")), **found)


def built_in_options(searcher: Searcher | None) -> dict[str, object]:
    if not isinstance(searcher, Searcher | None):
        raise TypeError(f"the searcher must be a Searcher, not {searcher!r}")
    options: dict[str, object] = dict(searcher._options) if searcher else {}
    if callable(options.get("eval")):
        raise _native.Error("eval: this takes a built-in evaluator or a file of weights")
    return options
