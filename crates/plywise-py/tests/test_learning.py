"""`learn`, Monte Carlo search and selective search, for games in Python."""

import enum
import multiprocessing

import numpy
import plywise
import pyspiel
import pytest
from plywise import Batched, Position, Pruning
from plywise.openspiel import State

from sample_games import Nim, TicTacToe, UndoingNim

QUIET = {"progress": None, "time": 3600}


class Stick(enum.Enum):
    STANDING = "|"
    TAKEN = "."


class Row(Nim):
    """Nim as a row of an enum, with a history, a wide bitboard and things that cannot be read."""

    def __init__(self, sticks):
        super().__init__(sticks)
        self.row, self.history, self.bits = [Stick.STANDING] * sticks, [], 0
        self.helper, self.token = len, object()

    def play(self, taken):
        super().play(taken)
        self.row[self.sticks :] = [Stick.TAKEN] * (len(self.row) - self.sticks)
        self.history.append(taken)
        self.bits |= 1 << 60 + self.sticks

    def copy(self):
        made = object.__new__(type(self))
        made.__dict__ = vars(self) | {"row": self.row[:], "history": self.history[:]}
        return made


def after(game, *moves):
    for move in moves:
        game.play(move)
    return game


def test_a_class_is_learned_from_its_contents_on_two_processes(tmp_path):
    seen = []
    options = QUIET | {"progress": seen.append}
    # With fewer sticks the rules alone play too well for a network to beat them.
    learned = plywise.learn(Row(21), tmp_path / "row", games=600, jobs=2, **options)
    assert (learned.games, seen[-1].games, multiprocessing.active_children()) == (600, 600, [])
    assert (tmp_path / "row.svg").read_text() == learned.svg
    # One playout finds nothing by itself.
    for moves, best in ((3,), 2), ((2,), 3), ((3, 3), 3), ((1, 3), 1):
        game = after(Row(21), 3, 3, 2, *moves)
        report = plywise.search(game, eval=learned, algorithm="mcts", playouts=1, rollouts=0)
        assert report.move == best
    for other, reason in (Nim(21), 'for "row"'), (Row(22), "another board"):
        with pytest.raises(plywise.Error, match=reason):
            plywise.search(other, eval=learned)
    with pytest.raises(plywise.Error, match="changed since"):
        plywise.learn(Row(22), learned, jobs=1, **QUIET)


class Auction:
    """Each of three draws a secret card, and may then bet that it is the highest."""

    players, chance, zero_sum = 3, True, False

    def __init__(self, *cards):
        self.cards, self.bets = list(cards), []

    def turn(self):
        if len(self.bets) < 3:
            return plywise.CHANCE if len(self.cards) < 3 else len(self.bets)
        stakes = [1 if card == max(self.cards) else -1 for card in self.cards]
        return plywise.Points(*(bet * stake for bet, stake in zip(self.bets, stakes, strict=True)))

    def moves(self):
        return [0, 1] if len(self.cards) == 3 else [it for it in range(6) if it not in self.cards]

    def play(self, move):
        (self.cards if len(self.cards) < 3 else self.bets).append(move)

    def information(self, player):
        return self.cards[player : player + 1], self.bets

    def deal(self, player, rng):
        own = self.cards[player]
        self.cards = rng.sample([it for it in range(6) if it != own], 2)
        self.cards.insert(player, own)


def test_a_hidden_game_for_three_is_learned_and_never_peeks(tmp_path):
    learned = plywise.learn(Auction(), tmp_path / "auction", games=300, jobs=2, **QUIET)
    one, other, top = (
        plywise.search(Auction(*cards), eval=learned, playouts=300, top=2)
        for cards in ((2, 0, 1), (2, 4, 5), (5, 0, 1))
    )
    assert one.top == other.top and (one.move, top.move) == (0, 1)


def test_features_openspiel_and_built_in_games_are_learned_and_go_on(tmp_path):
    class Marks(TicTacToe):
        def play(self, cell):
            return Marks(super().play(cell).cells)

        def features(self):
            return numpy.array([[it == mark for it in self.cells] for mark in "xo"], "float32")

    for number, game in enumerate([Marks(), State(pyspiel.load_game("tic_tac_toe")), "tictactoe"]):
        file = tmp_path / str(number)
        runs = [plywise.learn(game, file, games=2, jobs=1, **QUIET | {"time": 20}) for _ in "12"]
        assert [run.games for run in runs] == [2, 4]
        assert plywise.search(game, eval=file, nodes=50).move is not None
    with pytest.raises(plywise.Error, match="tic_tac_toe"):
        plywise.search(State(pyspiel.load_game("connect_four")), eval=tmp_path / "1")


def test_a_fault_or_ctrl_c_ends_learning(tmp_path, ctrl_c):
    with pytest.raises(KeyboardInterrupt):
        plywise.learn(Nim(9), tmp_path / "nim", jobs=2, **QUIET)

    class Brittle(Nim):
        def turn(self):
            assert multiprocessing.parent_process() is None, "a stick broke"
            return super().turn()

    with pytest.raises(plywise.Error, match="a stick broke"):
        plywise.learn(Brittle(9), tmp_path / "brittle", jobs=2, **QUIET | {"time": 5})
    assert multiprocessing.active_children() == []


@pytest.mark.parametrize("kind", [Nim, UndoingNim])
def test_a_function_judges_batches_and_gives_priors(kind):
    sizes = []

    def theory(games, player):
        sizes.append(len(games))
        return [(0, [1 + 50 * (move == it.sticks % 4) for move in it.moves()]) for it in games]

    report = plywise.search(kind(102), eval=Batched(theory, 8), playouts=100, top=3)
    assert (report.move, report.playouts, max(sizes)) == (2, 100, 8)
    assert sum(line.visits for line in report.top) == 100
    with pytest.raises(TypeError, match="one item for each"):
        plywise.search(Position("connect4"), eval=Batched(lambda games, player: []))


def test_with_no_evaluator_auto_plays_out_what_it_cannot_prove():
    assert plywise.search(Nim(6), nodes=2000).win_in == 2
    assert plywise.search(UndoingNim(300), nodes=2000).playouts > 0


class Grabs(UndoingNim):
    """Whoever takes three sticks gains a point."""

    lead = 0

    def play(self, taken):
        self.lead += (taken == 3) * (1 - 2 * self.player)
        super().play(taken)

    def undo(self, taken):
        self.sticks, self.player = self.sticks + taken, 1 - self.player
        self.lead -= (taken == 3) * (1 - 2 * self.player)

    def key(self):
        return self.sticks, self.player, self.lead

    def evaluate(self, player):
        return self.lead * (1 - 2 * player)


def test_noisy_moves_are_followed_past_the_depth_limit():
    class Noisy(Grabs):
        def is_noisy(self, taken):
            return taken == 3 and self.player == 1

    plywise.check(Noisy(20), games=3)
    assert [plywise.search(kind(99), depth=1).value for kind in (Grabs, Noisy)] == [1, 0]


def test_pruning_saves_nodes():
    passes = []

    class Pruned(Grabs):
        pruning = Pruning(reductions=True, futility=1, null_move=True, unit=0.1)

        def can_pass(self):
            return True

        def pass_turn(self):
            passes.append(self.sticks)
            self.player = 1 - self.player

    whole, pruned = (plywise.search(kind(99), depth=14) for kind in (Grabs, Pruned))
    assert pruned.move == whole.move == 3
    assert pruned.nodes < whole.nodes and passes


@pytest.mark.parametrize("sticks", [21, 10, 500])
def test_a_file_is_refused_once_the_rules_have_changed(tmp_path, sticks):
    def game(winner):
        class Sticks(Nim):
            def __init__(self, sticks=21):
                super().__init__(sticks)

            def turn(self):
                return self.player if self.sticks else plywise.Win(winner(self.player))

        return Sticks

    usual, misere = game(lambda player: 1 - player), game(lambda player: player)
    learned = plywise.learn(usual(), tmp_path / "file", games=1, jobs=1, progress=None)
    assert plywise.search(usual(sticks), eval=learned, depth=1).move in (1, 2, 3)
    with pytest.raises(plywise.Error, match="have changed since"):
        plywise.search(misere(sticks), eval=learned, depth=1)
