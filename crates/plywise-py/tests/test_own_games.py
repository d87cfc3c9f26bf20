import enum
import traceback
import warnings
from dataclasses import dataclass
from fractions import Fraction

import numpy
import plywise
import pytest
from plywise import CHANCE, Error, Points, Searcher

from sample_games import Coins, Nim, Race, TicTacToe, UndoingNim, expectation

EXACT = ["auto", "pvs", "minimax", "alphabeta", "expectimax", "star1", "maxn", "paranoid", "paths"]


@pytest.mark.parametrize("algorithm", [*EXACT, "star2", "mcts"])
@pytest.mark.parametrize("nim", [Nim, UndoingNim])
def test_every_algorithm_leaves_a_multiple_of_four(nim, algorithm):
    game = nim(7)
    limit = {"nodes": 3000} if algorithm == "mcts" else {"depth": 7}
    assert plywise.search(game, algorithm=algorithm, **limit).move == 3
    assert (game.sticks, game.player) == (7, 0)


def test_a_forced_result_is_counted_in_the_movers_moves():
    assert plywise.search(Nim(10), depth=10).win_in == 3
    assert plywise.search(Nim(8), depth=10).win_in == -2
    assert plywise.solve(UndoingNim(40)).plies == 20


def test_tic_tac_toe_is_a_draw():
    assert plywise.solve(TicTacToe()).value == plywise.search(TicTacToe(), depth=9).value == 0


@pytest.mark.parametrize("algorithm", ["auto", "expectimax", "star1", "star2"])
def test_chance_is_averaged_by_its_odds(algorithm):
    game = Race((3, 1), 2)
    assert expectation(game) != 0
    found = plywise.search(game, depth=8, algorithm=algorithm)
    assert found.value == pytest.approx(expectation(game), abs=1e-9)


def test_each_of_three_players_looks_after_itself():
    # Taking 2 lets the others take 9 and 3, and leaves 1. Taking 3 leaves them 2 and 9, and 1.
    found = plywise.search(Coins((2, 9, 1, 3)), depth=4, top=2)
    assert [(line.move, line.value) for line in found.top] == [("right", 4), ("left", 3)]


def test_rewards_add_up():
    class Greedy(UndoingNim):
        def turn(self):
            return self.player if self.sticks else plywise.DRAW

        def reward(self, taken):
            return taken

    assert plywise.search(Greedy(8), depth=8).value == 3 - 3 + 2


def test_the_evaluator_is_the_function_given_or_else_the_method():
    class Judged(Nim):
        def evaluate(self, player):
            return self.sticks * (1 - 2 * player)

    assert plywise.search(Judged(50), depth=1).value == 49
    assert plywise.search(Judged(50), depth=1, eval=lambda *it: -Judged.evaluate(*it)).value == -47


class Size(enum.Enum):
    ONE, TWO, THREE = 1, 2, 3


@dataclass(slots=True)
class Slotted:
    taken: int


class Plain:
    def __init__(self, taken):
        self.taken = taken


@pytest.mark.parametrize(
    ("wrap", "unwrap"),
    [
        (lambda n: -n, lambda it: -it),
        (lambda n: n << 64, lambda it: it >> 64),
        (lambda n: "|" * n, len),
        (lambda n: [{"take": {n}}], lambda it: min(it[0]["take"])),
        (lambda n: Fraction(1, n), lambda it: it.denominator),
        (lambda n: numpy.ones(n), len),
        (Size, lambda it: it.value),
        (Slotted, lambda it: it.taken),
        (Plain, lambda it: it.taken),
    ],
)
def test_moves_and_keys_may_be_of_any_type(wrap, unwrap):
    class Wrapped(Nim):
        def moves(self):
            return map(wrap, super().moves())

        def play(self, move):
            super().play(unwrap(move))

        def key(self):
            return [wrap(self.sticks % 3 + 1), self.sticks // 3, self.player]

    plywise.check(Wrapped(10), games=5)
    assert unwrap(plywise.search(Wrapped(10), depth=10).move) == 2


@pytest.mark.parametrize("method", ["turn", "moves", "play", "undo", "key", "evaluate"])
@pytest.mark.parametrize(
    "job",
    [
        lambda game: plywise.search(game, depth=4),
        lambda game: plywise.check(game, games=2),
        lambda game: plywise.match(game, Searcher(depth=4), Searcher(depth=4), random_plies=0),
    ],
)
def test_an_exception_comes_back_with_its_traceback(job, method, capfd):
    def faulty(self, *args):
        if self.sticks < 18:
            raise KeyError("mine")
        return getattr(UndoingNim, method, lambda *_: 0)(self, *args)

    game = type("Faulty", (UndoingNim,), {method: faulty})(21)
    with pytest.raises(KeyError, match="mine") as caught:
        job(game)
    assert traceback.extract_tb(caught.tb)[-1].name == "faulty"
    assert (game.sticks, capfd.readouterr().err) == (21, "")


@pytest.mark.parametrize(
    "endless",
    [
        lambda: plywise.search(Nim(150), depth=99),
        lambda: plywise.match(Nim(150), Searcher(depth=99), Searcher(depth=99)),
    ],
)
def test_ctrl_c_stops_a_game_in_python(endless, ctrl_c):
    with pytest.raises(KeyboardInterrupt):
        endless()


def itself():
    loop = []
    loop += [loop, loop]
    return loop


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"turn": lambda _: None}, r"turn\(\) returned None"),
        ({"turn": lambda _: 2}, "a player from 0 to 1"),
        ({"turn": lambda _: Points(1)}, "each of 2 players"),
        ({"turn": lambda _: CHANCE}, "chance = True"),
        ({"moves": lambda _: None}, r"moves\(\) returned None"),
        ({"moves": lambda _: []}, "no move is listed"),
        ({"key": lambda _: object()}, "cannot be seen"),
        ({"key": lambda _: itself()}, "holds itself"),
        ({"evaluate": lambda *_: "good"}, "not a number"),
        ({"evaluate": lambda *_: float("nan")}, "NaN"),
        ({"copy": lambda self: self}, "a new position"),
        ({"players": 9}, "from 1 to 8"),
        ({"players": "two"}, "`players`"),
        ({"play": None}, "no method play"),
    ],
)
def test_a_wrong_answer_is_named(members, message):
    with pytest.raises((TypeError, Error), match=message):
        plywise.search(type("Wrong", (Nim,), members)(9), depth=3)


@pytest.mark.parametrize(
    ("members", "method"),
    [
        ({"key": lambda self: self.sticks}, "key"),
        ({"undo": lambda self, taken: self.play(-1), "key": None}, "undo"),
        ({"evaluate": lambda self, _: self.sticks}, "evaluate"),
    ],
)
def test_the_check_names_the_method_at_fault(members, method):
    with pytest.raises(Error, match=f"^`{method}`"):
        plywise.check(type("Wrong", (UndoingNim,), members)(12))


def test_sound_games_pass_the_check():
    for game in Nim(9), UndoingNim(9), TicTacToe(), Race(), Coins((1, 2, 3, 4)):
        assert plywise.check(game, games=10) is None


def test_a_check_that_runs_out_of_time_stops_and_warns():
    with pytest.warns(UserWarning, match="too short for its 1000000000 games"):
        plywise.check(Nim(9), eval=lambda *_: 0, games=10**9, time=0.05)
    with warnings.catch_warnings(action="error"):
        plywise.check(Nim(9), eval=lambda *_: 0, games=2, time=None)


def test_a_fault_has_the_moves_that_lead_to_it():
    stuck = type("Stuck", (Nim,), {"moves": lambda self: [1] if self.sticks > 10 else []})
    with pytest.raises(Error, match="16 more") as caught:
        plywise.check(stuck(50))
    assert caught.value.moves == ["1"] * 40


def test_moves_need_no_names_of_their_own_to_be_searched():
    class Twice(Nim):
        def moves(self):
            return [*super().moves(), 1]

        def move_name(self, taken):
            return "all alike"

    assert plywise.search(Twice(7), depth=7).line[0] == plywise.solve(Twice(7)).move == 3
    sides = plywise.Searcher(depth=7), plywise.Searcher(depth=1)
    assert plywise.match(Twice(7), *sides, games=2, random_plies=0).forfeits == (0, 0)
