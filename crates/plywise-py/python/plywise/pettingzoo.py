"""PettingZoo's turn-based games, for plywise to search.

>>> import pettingzoo, plywise
>>> from plywise.pettingzoo import State
>>> env = pettingzoo.make("aec", "classic/tictactoe-v3")
>>> env.reset()
>>> for action in [0, 3, 1, 4]:
...     env.step(action)
>>> plywise.search(State(env), depth=2).move
2
"""

import copy
from typing import Any, Self

from ._game import DRAW, Points, Turn, Win
from ._native import Error

__all__ = ["State"]

OPEN_GAMES = {"chess", "connect_four", "go", "tictactoe"}


class State:
    """An AEC environment as it stands, as a `plywise.Game`. Moves are its actions.

    It is a copy, so make another after each `step`.
    """

    env: Any
    """The unwrapped environment, for an evaluator to look at."""

    def __init__(self, env: Any, *, hides_nothing: bool = False) -> None:
        """`env` must have been reset.

        A copy holds the deck and the dice, so a search of a game with either would cheat. Say
        `hides_nothing=True` for a game of your own that has no secrets and no chance.
        """
        name: str = env.metadata.get("name", type(env.unwrapped).__name__)
        self._game_name, self._short_name = name, name.rpartition("_v")[0] or name
        if not hides_nothing and self._short_name not in OPEN_GAMES:
            raise Error(
                f"{name} may hide cards or roll dice, which a search would see; "
                "if it does neither, say hides_nothing=True"
            )
        if not hasattr(env.unwrapped, "agent_selection"):
            raise Error(f"{name} has no agent to move; it must be an AEC environment, and be reset")
        self.env = _copy(env.unwrapped)
        self.players: list[str] = [str(it) for it in self.env.possible_agents]
        self.zero_sum = self._short_name in OPEN_GAMES
        self._totals = [float(self.env.rewards.get(it, 0)) for it in self.env.possible_agents]

    def turn(self) -> Turn:
        """The agent's index, or the end, with all the rewards since this state was made."""
        env, agent = self.env, self.env.agent_selection
        if env.agents and not (env.terminations[agent] or env.truncations[agent]):
            return int(env.possible_agents.index(agent))
        if self.zero_sum:
            return Win(self._totals.index(1)) if 1 in self._totals else DRAW
        return Points(*self._totals)

    def moves(self) -> list[int]:
        """The actions of the action mask, or all if there is none."""
        agent = self.env.agent_selection
        seen = self.env.observe(agent)
        mask = (seen if isinstance(seen, dict) else {}).get("action_mask")
        mask = self.env.infos[agent].get("action_mask") if mask is None else mask
        if mask is None:
            return list(range(self.env.action_space(agent).n))
        return [int(it) for it in mask.nonzero()[0]]

    def play(self, action: int, /) -> Self:
        """The state after an action. This one stays as it is."""
        made = copy.copy(self)
        made.env = env = _copy(self.env)
        env.step(action)
        rewards = (float(env.rewards.get(it, 0)) for it in env.possible_agents)
        made._totals = [a + b for a, b in zip(self._totals, rewards, strict=True)]
        return made

    def features(self) -> Any:
        """The mover's observation, for `learn`."""
        seen = self.env.observe(self.env.agent_selection)
        return (seen["observation"] if isinstance(seen, dict) else seen).ravel()

    def copy(self) -> Self:
        """It never changes, so the environment is shared."""
        return copy.copy(self)


def _copy(env: Any) -> Any:
    """`deepcopy` would make a new environment, at its start, so its attributes are copied."""
    made = object.__new__(type(env))
    unchanging = {"action_spaces", "observation_spaces", "_ezpickle_args", "_ezpickle_kwargs"}
    own = {
        name: it
        for name, it in vars(env).items()
        if name not in unchanging and not type(it).__module__.startswith("pygame")
    }
    vars(made).update(vars(env) | copy.deepcopy(own, {id(env): made}), render_mode=None)
    return made
