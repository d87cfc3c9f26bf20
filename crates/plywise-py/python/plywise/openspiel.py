"""OpenSpiel's games, for plywise to search and solve.

>>> import plywise, pyspiel
>>> from plywise.openspiel import State
>>> plywise.solve(State(pyspiel.load_game("tic_tac_toe"), key=str)).value
0.0
>>> round(plywise.equilibrium(State(pyspiel.load_game("kuhn_poker"))).value[0], 2)
-0.06
"""

import functools
import hashlib
import random
import re
from collections import Counter
from collections.abc import Callable
from typing import Any, Self

import pyspiel

from ._game import CHANCE, Points, Turn
from ._native import Error

__all__ = ["State"]

NUMBERED = "state"
# Shared, since a state never changes its choices in place.
NONE_CHOSEN: dict[int, int] = {}
# What each game's `resample_from_infostate` keeps of the truth, so that a search with it would cheat.
PEEKS = {
    "colored_trails": "the first proposal",
    "euchre": "the dealer's discard",
    "oh_hell": "which cards were dealt",
}


class State:
    """An OpenSpiel state as a `plywise.Game`. Moves are its actions, and values its returns.

    Players who act at once do so in turn, and none sees what the others have chosen.
    """

    state: Any
    """The `pyspiel.State`, for an evaluator to look at."""

    # As OpenSpiel's own policies do, a strategy knows an action by its number.
    _numbers_in_strategies = True
    _without_deal = "OpenSpiel cannot resample its states; give `State` a function as resample="

    def __init__(
        self,
        state: Any,
        *,
        key: Callable[[Any], object] | None = None,
        resample: Callable[[Any, int, random.Random], Any] | None = None,
    ) -> None:
        """Takes a state, or a game for its start.

        `key` is a function of a state that tells it from all others, and allows a transposition
        table. `str` will do if the game prints all that matters; `plywise.check` tests that.

        `resample` draws, from a state, a player and a `random.Random`, another state that looks the
        same to that player. A search needs it if the game has no `resample_from_infostate`.
        """
        self.state = state.new_initial_state() if isinstance(state, pyspiel.Game) else state
        game = self.state.get_game()
        sort, sorts = game.get_type(), pyspiel.GameType
        self._has_secrets: bool = sort.information == sorts.Information.IMPERFECT_INFORMATION
        self._recalls: bool = sort.provides_information_state_string or not self._has_secrets
        if not self._recalls and not sort.provides_observation_string:
            raise Error(f"{sort.short_name} does not say what a player knows, as plywise needs")
        if sort.dynamics == sorts.Dynamics.MEAN_FIELD:
            raise Error(f"{sort.short_name} is a mean-field game, which plywise cannot search")
        if sort.chance_mode == sorts.ChanceMode.SAMPLED_STOCHASTIC:
            raise Error(f"{sort.short_name} does not list the outcomes of chance, as plywise needs")
        self.players: int = game.num_players()
        self.chance: bool = sort.chance_mode != sorts.ChanceMode.DETERMINISTIC
        self.zero_sum: bool = sort.utility == sorts.Utility.ZERO_SUM
        self.payoff_range = (min(game.min_utility(), 0), max(game.max_utility(), 0))
        self._only_ends_count = sort.reward_model == sorts.RewardModel.TERMINAL
        self._game_name, self._has_tensor = str(game), sort.provides_observation_tensor
        self.hidden: bool = self._has_secrets or sort.dynamics == sorts.Dynamics.SIMULTANEOUS
        self._key, self._resample = key, resample
        # A subclass may have other rules.
        if not self.hidden and type(self).play is State.play and type(self).turn is State.turn:
            is_duel = self.players == 2 and self.zero_sum and not self.chance
            maker = _duel_playouts if is_duel and self._only_ends_count else _playouts
            self._playouts = functools.partial(maker, game)
        # What the first players have chosen, where all act at once.
        self._chosen: dict[int, int] = {}
        self._odds: dict[int, float] | None = None
        # Where the game gives only observations, each player's history is worked out when it is asked for.
        self._histories: dict[int, bytes] = {}
        self._parent: State | None = None
        self._names: dict[int, str] | None = None
        self._short_name: str = sort.short_name
        if kept := PEEKS.get(sort.short_name):
            self._without_deal = (
                f"OpenSpiel's resampling keeps {kept}; give `State` one as resample="
            )
        parameters = game.get_parameters()
        commands = {"boardsize": parameters.get("board_size"), "komi": parameters.get("komi")}
        self._gtp_setup = [(key, str(it)) for key, it in commands.items() if it is not None]

    def turn(self) -> Turn:
        """Who acts, or the returns."""
        actor: int = self.state.current_player()
        if actor >= 0:
            return actor
        if self.state.is_terminal():
            return Points(*self.state.returns())
        return CHANCE if self.state.is_chance_node() else self._still_to_choose()[0]

    def moves(self) -> list[int]:
        """The legal actions."""
        if self.hidden and self.state.is_simultaneous_node():
            return list(self.state.legal_actions(self._still_to_choose()[0]))
        actions: list[int] = self.state.legal_actions()
        return actions

    def move_name(self, action: int, /) -> str:
        """OpenSpiel's name for an action, as one word. Go's `B a1` is `a1`, as GTP has it."""
        if self._short_name == NUMBERED:
            return str(action)
        if self._names is None:
            state = self.state
            mover = self.turn() if state.is_simultaneous_node() else state.current_player()
            names = {it: _word(state.action_to_string(mover, it)) for it in self.moves()}
            uses = Counter(map(str.lower, names.values()))
            self._names = {
                it: name if name and uses[name.lower()] == 1 else f"{name}_{it}"
                for it, name in names.items()
            }
        return self._names[action]

    def _numbered(self) -> Self:
        """The same state, for reading the records that give no game but `state`, and actions' numbers."""
        made = self.copy()
        made._short_name = NUMBERED
        return made

    def play(self, action: int, /) -> Self:
        """The state after an action. This one stays as it is."""
        if not (self.hidden and self.state.is_simultaneous_node()):
            return self._around(self.state.child(action), None, self)
        mover, *later = self._still_to_choose()
        chosen = self._chosen | {mover: action}
        if later:
            return self._around(self.state, chosen, self)
        state = self.state.clone()
        state.apply_actions([chosen.get(it, pyspiel.INVALID_ACTION) for it in range(self.players)])
        return self._around(state, parent=self)

    def information(self, player: int, /) -> str:
        """OpenSpiel's information state, or the history if the game has no secrets.

        In a game that has only observations, it is the last of those, and a digest of all the
        player's observations and actions.
        """
        state = self.state
        if not self._recalls:
            known = f"{state.observation_string(player)}\n{self._history(player).hex()}"
        elif self._has_secrets:
            known = state.information_state_string(player)
        else:
            known = state.history_str()
        return f"{known} and chose {self._chosen[player]}" if player in self._chosen else known

    def _history(self, player: int) -> bytes:
        if player not in self._histories:
            steps, earlier = self.state.full_history(), self._parent
            while earlier and player not in earlier._histories:
                earlier = earlier._parent
            if earlier:
                digest, state = earlier._histories[player], earlier.state.clone()
            else:
                state = self.state.get_game().new_initial_state()
                digest = _digest(b"", state.observation_string(player))
            while (done := len(state.history())) < len(steps):
                together = state.is_simultaneous_node()
                acted = steps[done : done + (self.players if together else 1)]
                if together:
                    state.apply_actions([it.action for it in acted])
                else:
                    state.apply_action(acted[0].action)
                own = [it.action for it in acted if it.player == player]
                digest = _digest(digest, f"{own}{state.observation_string(player)}")
            self._histories[player] = digest
        return self._histories[player]

    def deal(self, player: int, rng: random.Random, /) -> Any:
        """A state that looks the same to `player`, or `NotImplemented` if the game cannot draw one."""
        state = self.state
        if self._resample:
            state = self._resample(state, player, rng)
        elif self._short_name in PEEKS:
            return NotImplemented
        elif self._has_secrets:
            try:
                state = state.resample_from_infostate(player, rng.random)
            except pyspiel.SpielError as error:
                if "not implemented" not in str(error):
                    raise
                return NotImplemented
        return self._around(state, {it: rng.choice(state.legal_actions(it)) for it in self._chosen})

    def _still_to_choose(self) -> list[int]:
        players = range(self.players)
        return [it for it in players if it not in self._chosen and self.state.legal_actions(it)]

    def probability(self, outcome: int, /) -> float:
        """The odds of an outcome of chance."""
        self._odds = self._odds or dict(self.state.chance_outcomes())
        return self._odds[outcome]

    def evaluate(self, player: int, /) -> float:
        """The returns so far."""
        return float(self.state.returns()[player])

    def features(self) -> list[float] | str:
        """What `learn` sees: the observation tensors, or the text of a game that has none."""
        if not self._has_tensor:
            return str(self.state)
        viewers = range(self.players if self._has_secrets else 1)
        return [it for viewer in viewers for it in self.state.observation_tensor(viewer)]

    @property
    def key(self) -> Callable[[], object] | None:
        """The hook that `plywise.Game` describes, if a `key` was given."""
        key, state, chosen = self._key, self.state, self._chosen
        if key is None:
            return None
        # Values include what was earned on the way, so that is part of the position.
        return lambda: (key(state), state.current_player(), state.returns(), chosen)

    def copy(self) -> Self:
        """A state that is played on apart from this one."""
        return self._around(self.state.clone(), self._chosen, self)

    def _around(
        self, state: Any, chosen: dict[int, int] | None = None, parent: Self | None = None
    ) -> Self:
        made = object.__new__(type(self))
        made.__dict__ = self.__dict__.copy()
        made.state, made._chosen, made._odds, made._names = state, chosen or NONE_CHOSEN, None, None
        if not self._recalls:
            made._histories, made._parent = {}, parent
        return made

    def __str__(self) -> str:
        return str(self.state)


def _playouts(game: Any, seed: int) -> Callable[[State], Any]:
    """OpenSpiel plays a random game to its end far sooner than calls from Python do."""
    rng, players = random.Random(seed), game.num_players()
    bots = [pyspiel.make_uniform_random_bot(it, rng.getrandbits(31)) for it in range(players)]
    return lambda it: pyspiel.evaluate_bots(it.state.clone(), bots, rng.getrandbits(31))


def _duel_playouts(game: Any, seed: int) -> Callable[[State], Any]:
    """A search of one simulation is a playout at twice that speed, but gives only the mover's return."""
    rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
    search = pyspiel.MCTSBot(game, rollouts, 1, 1, 1, False, seed, False).mcts_search

    def play_out(it: State) -> tuple[float, float]:
        root = search(it.state)
        own = root.total_reward
        return (-own, own) if root.player else (own, -own)

    return play_out


def _digest(earlier: bytes, text: str) -> bytes:
    return hashlib.blake2b(earlier + text.encode(), digest_size=8).digest()


def _word(text: str) -> str:
    return re.sub(r"[^\w+#=-]+", "_", re.sub(r"^[BW] ", "", text)).strip("_")
