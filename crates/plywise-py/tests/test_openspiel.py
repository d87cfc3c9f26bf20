import random

import plywise
import pyspiel
import pytest
from open_spiel.python import policy
from open_spiel.python.algorithms import exploitability, minimax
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


def test_a_game_that_cannot_be_searched_is_refused():
    with pytest.raises(plywise.Error, match="mean-field"):
        State(pyspiel.load_game("mfg_crowd_modelling"))


@pytest.mark.parametrize("name", ["hanabi", "gin_rummy", "skat"])
def test_a_game_with_only_observations_keeps_each_players_history(name):
    rng, game, known = random.Random(1), State(pyspiel.load_game(name)), []
    while not game.state.is_terminal() and len(known) < 70:
        game = game.play(rng.choice(game.moves()))
        known.append(game.information(0))
    # Nothing is forgotten, and a state that is wrapped afresh has the same history.
    assert len(set(known)) == len(known)
    assert State(game.state).information(0) == known[-1]


def test_a_history_leaves_out_what_the_player_has_not_seen():
    start = State(pyspiel.load_game("hanabi"))
    one, other = (start.play(card) for card in (0, 7))
    for card in range(10, 19):
        one, other = one.play(card), other.play(card)
    assert one.information(0) == other.information(0)
    assert one.information(1) != other.information(1)


@pytest.mark.filterwarnings("ignore:the strategy is not known")
@pytest.mark.parametrize("name", ["kuhn_poker", "kuhn_poker(players=3)"])
def test_exploitability_is_openspiels_on_the_same_strategy(name):
    game = pyspiel.load_game(name)
    found, table = (
        plywise.equilibrium(State(game), method="discounted", iterations=7),
        policy.TabularPolicy(game),
    )
    for (_, information), moves in found.strategy.items():
        for action, odds in moves.items():
            table.policy_for_key(information)[int(action)] = odds
    assert len(found.strategy) == len(table.states) and found.exploitability > 1e-3
    assert sum(found.gains) == pytest.approx(exploitability.nash_conv(game, table), abs=1e-12)


def test_moves_made_at_once_are_not_seen():
    found = plywise.equilibrium(State(pyspiel.load_game("matrix_brps")), exploitability=1e-6)
    # Rock, paper and scissors for stakes of 25, 5 and 50: each is played as the other two's stake.
    for player in 0, 1:
        assert list(found.strategy[player, ""].values()) == pytest.approx(
            [1 / 16, 10 / 16, 5 / 16], abs=1e-4
        )


@pytest.mark.parametrize(
    "name",
    ["leduc_poker", "kuhn_poker(players=3)", "goofspiel(num_cards=4)", "oshi_zumo(coins=5)"],
)
def test_worlds_that_look_alike_get_the_same_search(name):
    game, rng, others = State(pyspiel.load_game(name)), random.Random(1), 0
    while not isinstance(turn := game.turn(), plywise.Points):
        if isinstance(turn, int):
            world = game.deal(turn, rng)
            others += (str(world), world._chosen) != (str(game), game._chosen)
            one, other = (plywise.search(it, nodes=10, top=99).top for it in (game, world))
            assert one == other
        game = game.play(rng.choice(game.moves()))
    assert others


def test_a_game_that_cannot_resample_is_told_so():
    with pytest.raises(plywise.Error, match="resample="):
        plywise.search(State(wandered("liars_dice", 2, 0)), nodes=10)


@pytest.mark.filterwarnings("ignore:check found no fault")
def test_a_deal_that_only_lists_the_cards_in_another_order_does_not_peek():
    assert plywise.check(State(pyspiel.load_game("blackjack")), games=3, time=6) is None


def test_resampling_that_keeps_hidden_cards_is_found_and_not_searched_with():
    def own(state, player, rng):
        return state.resample_from_infostate(player, rng.random)

    with pytest.raises(plywise.Error, match="`deal` peeks"):
        plywise.check(
            State(pyspiel.load_game("oh_hell(num_tricks_fixed=3)"), resample=own), games=3
        )
    with pytest.raises(plywise.Error, match="keeps the dealer's discard"):
        plywise.search(State(wandered("euchre", 24, 0)), nodes=10)


def test_openspiel_plays_out_its_own_games_and_a_seed_repeats_them():
    start = State(pyspiel.load_game("hex(board_size=3)"))
    one, other = (plywise.search(start, algorithm="mcts", playouts=2000, seed=1) for _ in "12")
    # The first player wins by the short diagonal or the middle row.
    assert one.top == other.top and one.move in (2, 3, 4, 5, 6)
