"""OpenSpiel's games of perfect information, for plywise to search.

>>> import plywise, pyspiel
>>> from plywise.openspiel import State
>>> plywise.solve(State(pyspiel.load_game("tic_tac_toe"), key=str)).value
0.0
"""

from collections.abc import Callable
from typing import Any, Self

import pyspiel

from ._game import CHANCE, Points, Turn
from ._native import Error

__all__ = ["State"]


class State:
    """An OpenSpiel state as a `plywise.Game`. Moves are its actions, and values its returns."""

    state: Any
    """The `pyspiel.State`, for an evaluator to look at."""

    def __init__(self, state: Any, *, key: Callable[[Any], object] | None = None) -> None:
        """Takes a state, or a game for its start.

        `key` is a function of a state that tells it from all others, and allows a transposition
        table. `str` will do if the game prints all that matters; `plywise.check` tests that.
        """
        self.state = state.new_initial_state() if isinstance(state, pyspiel.Game) else state
        game = self.state.get_game()
        sort, sorts = game.get_type(), pyspiel.GameType
        if sort.information != sorts.Information.PERFECT_INFORMATION:
            raise Error(f"{sort.short_name} has hidden information, which plywise cannot search")
        if sort.dynamics != sorts.Dynamics.SEQUENTIAL:
            raise Error(f"the players of {sort.short_name} do not take turns, as plywise needs")
        if sort.chance_mode == sorts.ChanceMode.SAMPLED_STOCHASTIC:
            raise Error(f"{sort.short_name} does not list the outcomes of chance, as plywise needs")
        self.players: int = game.num_players()
        self.chance: bool = sort.chance_mode != sorts.ChanceMode.DETERMINISTIC
        self.zero_sum: bool = sort.utility == sorts.Utility.ZERO_SUM
        self.payoff_range = (min(game.min_utility(), 0), max(game.max_utility(), 0))
        self._key = key
        self._odds: dict[int, float] | None = None

    def turn(self) -> Turn:
        """Who acts, or the returns."""
        if self.state.is_terminal():
            return Points(*self.state.returns())
        return CHANCE if self.state.is_chance_node() else int(self.state.current_player())

    def moves(self) -> list[int]:
        """The legal actions."""
        return list(self.state.legal_actions())

    def play(self, action: int, /) -> Self:
        """The state after an action. This one stays as it is."""
        return self._around(self.state.child(action))

    def probability(self, outcome: int, /) -> float:
        """The odds of an outcome of chance."""
        self._odds = self._odds or dict(self.state.chance_outcomes())
        return self._odds[outcome]

    def evaluate(self, player: int, /) -> float:
        """The returns so far."""
        return float(self.state.returns()[player])

    @property
    def key(self) -> Callable[[], object] | None:
        """The hook that `plywise.Game` describes, if a `key` was given."""
        key, state = self._key, self.state
        if key is None:
            return None
        # Values include what was earned on the way, so that is part of the position.
        return lambda: (key(state), state.current_player(), state.returns())

    def copy(self) -> Self:
        """A state that is played on apart from this one."""
        return self._around(self.state.clone())

    def _around(self, state: Any) -> Self:
        made = object.__new__(type(self))
        made.__dict__.update(self.__dict__, state=state, _odds=None)
        return made

    def __str__(self) -> str:
        return str(self.state)
