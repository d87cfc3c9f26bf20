"""Adversarial game search. Describe a game, and get an opponent.

>>> import plywise
>>> position = plywise.Position("connect4", moves="4 4 5 5")
>>> plywise.search(position, depth=4).win_in
2

`Game` says what a game of your own needs. `Bot` plays one in your game loop. `plywise.openspiel` and
`plywise.pettingzoo` adapt those libraries' games, and `plywise.ray` spreads long runs over machines.
"""

from ._batches import AutoplayResult, SelfplayResult, autoplay, selfplay
from ._bot import Bot, Thought
from ._explain import Explanation, Lottery, Step, explain
from ._game import CHANCE, DRAW, Game, Grid, Points, Pruning, Turn, Win
from ._hidden import Assessment, Equilibrium, Strategy, assess, best_reply, equilibrium
from ._learning import Learned, learn
from ._match import MatchResult, PlayedGame, Program, Sprt, match
from ._native import VERSION as _VERSION
from ._native import Error
from ._playing import main, play, serve
from ._position import GameInfo, Position, Rule, Verdict, games
from ._records import Record, read_records
from ._search import Batched, Line, Options, Report, Searcher, Solution, check, search, solve

__version__ = _VERSION

__all__ = [
    "CHANCE",
    "DRAW",
    "Assessment",
    "AutoplayResult",
    "Batched",
    "Bot",
    "Equilibrium",
    "Error",
    "Explanation",
    "Game",
    "GameInfo",
    "Grid",
    "Learned",
    "Line",
    "Lottery",
    "MatchResult",
    "Options",
    "PlayedGame",
    "Points",
    "Position",
    "Program",
    "Pruning",
    "Record",
    "Report",
    "Rule",
    "Searcher",
    "SelfplayResult",
    "Solution",
    "Sprt",
    "Step",
    "Strategy",
    "Thought",
    "Turn",
    "Verdict",
    "Win",
    "assess",
    "autoplay",
    "best_reply",
    "check",
    "equilibrium",
    "explain",
    "games",
    "learn",
    "main",
    "match",
    "play",
    "read_records",
    "search",
    "selfplay",
    "serve",
    "solve",
]
