"""From a game's rules to a strong player."""

import pathlib
import sys
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, field
from time import monotonic
from typing import Any, TypedDict, Unpack

from . import _native
from ._game import Game
from ._pool import WorkerPool, processes
from ._position import Position, as_game, native
from ._search import Path, refuse_unknown


@dataclass(frozen=True)
class Learned:
    """How far `learn` has come. It stands for its file, so `eval=` takes it."""

    output: pathlib.Path
    generations: int
    games: int
    """Of self-play, in all runs."""
    seconds: float
    """Of this run."""
    algorithm: str
    """The search that it plays best with."""
    elo: float | None
    """Against the player that has only the rules, from a match at the end of the run."""
    elo_interval: tuple[float, float] | None
    """With 95% confidence."""
    mean_score: float | None
    """For one player or a team, in that match."""
    svg: str = field(repr=False)
    """The learning curve, which is also written beside `output`."""

    def __fspath__(self) -> str:
        return str(self.output)

    def __str__(self) -> str:
        text = f"Generation {self.generations}, {self.games:,} games"
        if self.elo is None or self.elo_interval is None:
            return text
        low, high = self.elo_interval
        return f"{text}, {self.elo:.0f} Elo above the rules alone ({low:+.0f} to {high:+.0f})"

    def _repr_svg_(self) -> str:
        return self.svg


class LearnOptions(TypedDict, total=False):
    time: float
    games: int | None
    seed: int
    progress: Callable[[Learned], object] | None


def learn(
    game: Game | str,
    output: Path | None = None,
    *,
    jobs: int | None = None,
    **options: Unpack[LearnOptions],
) -> Learned:
    """Teaches a game from its start, and keeps the best player so far in `output`.

    The same call goes on from that file, which is by default named after the game.

    - `time`: the seconds to take; 300 by default.
    - `games`: end after so many games of self-play, if the time lasts. With the same `seed` and
      `jobs`, the run is then the same every time.
    - `jobs`: how many games to play at once; by default one for each core. A game in Python gets a
      process for each. Outside Linux it must then be picklable, and a script needs its
      `if __name__ == "__main__"`.
    - `progress`: is shown each generation. By default that is printed; `None` keeps quiet.
    """
    game = as_game(game)
    jobs = _native.jobs({"jobs": jobs})
    with nullcontext() if isinstance(game, Position) else processes(game, jobs) as pool:
        return teach(game, output, pool, jobs, options)


def teach(
    game: Game, output: Path | None, pool: WorkerPool | None, jobs: int, options: LearnOptions
) -> Learned:
    refuse_unknown(options, LearnOptions.__annotations__)
    progress = options.get("progress", lambda so_far: print(so_far, file=sys.stderr))
    began, latest = monotonic(), list[Learned]()

    def watch(fields: dict[str, Any]) -> None:
        so_far = Learned(seconds=monotonic() - began, **fields)
        if progress and [str(so_far)] != list(map(str, latest)):
            progress(so_far)
        latest[:] = [so_far]

    _native.learn(
        native(game), {"time": 300, **options, "output": output, "jobs": jobs}, pool, watch
    )
    return latest[0]
