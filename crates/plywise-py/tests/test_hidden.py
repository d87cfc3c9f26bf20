import dataclasses
import pickle

import numpy
import plywise
import pytest
from plywise import CHANCE, Error, Points, Position, Searcher, Strategy
from scipy.optimize import linprog

KUHN = {"deck": "kuhn"}


class Bluff:
    """The first player sees a coin, and may claim heads for a second chip. The other may doubt."""

    chance = True

    def __init__(self, *past):
        self.past = list(past)

    def turn(self):
        match self.past:
            case [_, "pass"]:
                return Points(-1, 1)
            case [_, _, "trust"]:
                return Points(1, -1)
            case [coin, _, "doubt"]:
                return Points(2, -2) if coin == "heads" else Points(-2, 2)
        return len(self.past) - 1 if self.past else CHANCE

    def moves(self):
        return [["heads", "tails"], ["claim", "pass"], ["trust", "doubt"]][len(self.past)]

    def play(self, move):
        self.past.append(move)

    def information(self, player):
        return " ".join(self.past[player:])

    def deal(self, player, rng):
        if player == 1:
            self.past[0] = rng.choice(["heads", "tails"])


def test_a_game_of_ones_own_bluffs_a_third_of_the_time():
    plywise.check(Bluff())
    found = plywise.equilibrium(Bluff(), exploitability=1e-6)
    assert found.promised and found.value[0] == pytest.approx(1 / 3, abs=1e-5)
    assert dict(found.strategy.mix(Bluff("tails")))["claim"] == pytest.approx(1 / 3, abs=1e-4)
    assert found.svg().count('class="set"') == 1
    sampled = plywise.equilibrium(Bluff(), method="sampling", iterations=300)
    assert sampled.value[0] == pytest.approx(1 / 3, abs=0.05)


def test_an_evaluator_judges_dealt_worlds():
    seen = set()

    class Judged(Bluff):
        def evaluate(self, player):
            seen.add(self.past[0])
            return 0.0

    plywise.search(Judged("secret", "claim"), playouts=200)
    assert seen and "secret" not in seen


def test_the_search_is_picked_by_itself_and_never_peeks():
    games = [Bluff(coin, "claim") for coin in ("heads", "tails")]
    one, other = (plywise.search(game, nodes=200, top=2).top for game in games)
    assert one == other and one[0].move == "doubt"
    assert [game.past[0] for game in games] == ["heads", "tails"]
    for peek in plywise.solve, lambda game: plywise.search(game, algorithm="expectimax"):
        with pytest.raises(Error, match="would peek; use ismcts"):
            peek(games[0])
    with pytest.raises(Error, match="start before the deal"):
        plywise.equilibrium(games[0])


def test_check_finds_a_leak():
    class Leaky(Bluff):
        def information(self, player):
            return tuple(self.past)

    with pytest.raises(Error, match="leaks"):
        plywise.check(Leaky())


def test_a_strategy_is_saved_judged_and_played(tmp_path):
    start, path = Position("poker", rules=KUHN), tmp_path / "kuhn.json"
    found = plywise.equilibrium(start, exploitability=1e-6)
    found.strategy.save(path)
    loaded = pickle.loads(pickle.dumps(Strategy.load(path, seed=1)))
    assert plywise.assess(start, loaded).value[0] == pytest.approx(-1 / 18, abs=1e-5)
    king = Position("poker", "J K bet", rules=KUHN)
    assert loaded(king) == plywise.search(king, eval=path).move == "call"
    bully = Strategy({key: {list(moves)[-1]: 1} for key, moves in loaded.items()})
    meek = Strategy({key: {next(iter(moves)): 1} for key, moves in loaded.items()})
    result = plywise.match(start, bully, meek, games=20)
    assert (result.wins, result.forfeits) == (20, (0, 0))
    with pytest.raises(Error, match="no legal mix"):
        loaded(Position("poker", "Js Ks"))
    with pytest.raises(Error, match="sum to 0.5"):
        Strategy({(0, "J"): {"bet": 0.5}})


def test_a_best_reply_to_random_play_gains_what_the_assessment_says():
    # Against a coin toss, claiming wins 1.5 with heads and loses 0.5 with tails.
    reply = plywise.best_reply(Bluff(), {}, 0)
    assert plywise.assess(Bluff(), reply).value[0] == 0.5
    assert dataclasses.astuple(plywise.assess(Bluff(), {}))[1][0] == 0.75


def test_a_function_in_a_match_is_not_shown_the_coin():
    def peeking(game):
        return "claim" if game.turn() == 0 else "trust" if game.past[0] == "heads" else "doubt"

    games = plywise.match(Bluff(), peeking, peeking, games=60).played
    assert {game.moves[2] for game in games if game.moves[0] == "heads"} == {"trust", "doubt"}


def test_the_verdict_follows_the_chips_and_not_the_hands():
    start = Position("poker", rules=KUHN)
    sound = plywise.equilibrium(start, seed=1).strategy
    bully = Strategy({key: {list(moves)[-1]: 1} for key, moves in sound.items()})
    result = plywise.match(start, bully, sound, games=2000)
    assert result.wins > result.losses and result.elo < 0 and result.payoff < 0


def test_searchers_play_a_match_of_ones_own_game():
    result = plywise.match(Bluff(), Searcher(nodes=50), lambda it: it.moves()[1], games=20)
    assert result.forfeits == (0, 0) and result.wins > result.losses


@pytest.mark.parametrize("seed", range(5))
def test_a_matrix_has_the_value_of_its_linear_program(seed):
    matrix = numpy.random.default_rng(seed).uniform(1, 2, (6, 4))
    least = linprog(numpy.ones(6), A_ub=-matrix.T, b_ub=-numpy.ones(4)).fun
    assert plywise.equilibrium(matrix, exploitability=1e-7).value[0] == pytest.approx(
        1 / least, abs=1e-6
    )


def test_a_general_sum_is_solved_and_bad_tables_are_refused():
    found = plywise.equilibrium([[(3, 3), (0, 5)], [(5, 0), (1, 1)]])
    assert found.reached and found.value == [1, 1]
    for source, cause in (
        ([[1], [1, 2]], "one length"),
        ([[1, "x"]], r"\[0\]\[1\]"),
        ("2048", "no hidden"),
    ):
        with pytest.raises(Error, match=cause):
            plywise.equilibrium(source)


def test_a_search_mixes_unless_it_is_seeded():
    jack = Position("poker", "K J check", rules=KUHN)
    assert {plywise.search(jack).move for _ in range(60)} == {"check", "bet"}
    assert len({plywise.search(jack, seed=1).move for _ in range(60)}) == 1


def test_a_person_is_not_told_what_is_hidden(monkeypatch, capsys):
    lines = iter(["undo", "hint", "trust"])
    monkeypatch.setattr("builtins.input", lambda _: next(lines, "quit"))
    record = plywise.play(Bluff(), side=1, moves=["heads"], level=6, seed=1)
    shown = capsys.readouterr().out
    assert record.moves == ["heads", "claim", "trust"]
    assert "heads" not in shown and "Try " in shown and "No move is taken back" in shown


def test_the_record_of_an_unfinished_hand_shows_only_what_was_seen(monkeypatch):
    monkeypatch.setattr("builtins.input", lambda _: "quit")
    record = plywise.play("poker", side=0, seed=1)
    cards = [card for card in ("Js", "Jh", "Qs", "Qh", "Ks", "Kh") if card in record.write()]
    assert record.moves == [] and cards == [record.tags["Seen"]]
