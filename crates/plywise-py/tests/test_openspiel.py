import random

import plywise
import pyspiel
import pytest
from open_spiel.python.algorithms import minimax
from plywise.openspiel import State


def wandered(name, plies, seed):
    state, rng = pyspiel.load_game(name).new_initial_state(), random.Random(seed)
    for _ in range(plies):
        if not (child := state.child(rng.choice(state.legal_actions()))).is_terminal():
            state = child
    return state


@pytest.mark.parametrize(
    ("name", "plies"), [("tic_tac_toe", 3), ("nim(pile_sizes=1;2;4)", 1), ("tic_tac_toe", 0)]
)
def test_values_equal_those_of_openspiels_alpha_beta(name, plies):
    for seed in range(8 if plies else 1):
        state = wandered(name, plies, seed)
        player = state.current_player()
        value, _ = minimax.alpha_beta_search(state.get_game(), state, maximizing_player_id=player)
        assert plywise.search(State(state), depth=20).value == value
        assert plywise.solve(State(state, key=str)).value == value


@pytest.mark.parametrize("algorithm", ["auto", "expectimax", "star1", "star2"])
def test_pig_has_the_values_of_openspiels_expectiminimax(algorithm):
    values = set()
    for seed in range(4):
        state = wandered("pig(winscore=6,diceoutcomes=4)", 2 * seed, seed)
        while state.is_chance_node():
            state = state.child(1)
        value, _ = minimax.expectiminimax(state, 6, lambda _: 0, state.current_player())
        found = plywise.search(State(state), depth=6, algorithm=algorithm)
        assert found.value == pytest.approx(value, abs=1e-9)
        values.add(value)
    assert len(values) > 1


@pytest.mark.parametrize("name", ["othello", "backgammon", "2048", "pig(players=3)", "mancala"])
def test_other_kinds_of_game_get_a_legal_move(name):
    state = wandered(name, 4, 0)
    while state.is_chance_node():
        state = state.child(state.legal_actions()[0])
    assert plywise.search(State(state), depth=2).move in state.legal_actions()


@pytest.mark.parametrize(("name", "reason"), [("kuhn_poker", "hidden"), ("oshi_zumo", "turns")])
def test_a_game_that_cannot_be_searched_is_refused(name, reason):
    with pytest.raises(plywise.Error, match=reason):
        State(pyspiel.load_game(name))
