"""Runs on a real Ray, and only where loopback is the one network: `.ci/loopback pytest`."""

import os
import random
import signal
import socket
from dataclasses import dataclass

import numpy
import plywise
import plywise.ray
import pytest
from plywise import Position, Searcher

pytestmark = pytest.mark.skipif(
    [name for _, name in socket.if_nameindex()] != ["lo"] and "CI" not in os.environ,
    reason="Ray is tested only in a network namespace",
)
DEEP, SHALLOW = Searcher(nodes=300), Searcher(nodes=30)


@pytest.fixture(scope="module", autouse=True)
def cluster():
    assert [name for _, name in socket.if_nameindex()] == ["lo"]
    plywise.ray.init_local(cpus=2)
    import ray

    assert [node["NodeManagerAddress"] for node in ray.nodes()] == ["127.0.0.1"]
    yield
    ray.shutdown()


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def dying_once(function, mark):
    """The first worker that has played its games is killed before it can hand them in."""

    def task(*args):
        result = function(*args)
        try:
            mark.mkdir()
        except FileExistsError:
            return result
        os.kill(os.getpid(), signal.SIGKILL)

    return task


def test_no_shard_is_lost_or_counted_twice_when_a_worker_dies(tmp_path, monkeypatch, command_line):
    mark, here, there = tmp_path / "died", tmp_path / "here", tmp_path / "there"
    monkeypatch.setattr(plywise.ray, "_play_shard", dying_once(plywise.ray._play_shard, mark))
    searcher, options = Searcher(nodes=2), {"max_plies": 4, "random_plies": 2, "seed": 1}
    plywise.selfplay("checkers", there, searcher, games=20, **options)
    spread = plywise.ray.selfplay("checkers", there, searcher, games=510, **options)
    assert (mark.exists(), spread.games, spread.new_games) == (True, 510, 490)

    flags = [
        "--nodes",
        "2",
        "--max-plies",
        "4",
        "--random-plies",
        "2",
        "--seed",
        "1",
        "--games",
        "510",
    ]
    alone = command_line("selfplay", "checkers", *flags, "--output", here)
    assert (len(contents(here)), alone["positions"]) == (3, spread.positions)
    assert contents(there) == contents(here)


def test_a_match_gives_the_file_of_one_machine(tmp_path, monkeypatch):
    mark, here, there = tmp_path / "died", tmp_path / "here.jsonl", tmp_path / "there.jsonl"
    monkeypatch.setattr(plywise.ray, "_play_pairs", dying_once(plywise.ray._play_pairs, mark))
    plywise.match("connect4", DEEP, SHALLOW, games=4, jobs=1, output=there)
    spread = plywise.ray.match("connect4", DEEP, SHALLOW, games=26, output=there)
    assert spread == plywise.match("connect4", DEEP, SHALLOW, games=26, jobs=1, output=here)
    assert (mark.exists(), there.read_bytes()) == (True, here.read_bytes())


def test_a_test_ends_on_the_same_game_with_a_python_evaluator():
    sides = Searcher(depth=3), Searcher(depth=1, eval=lambda position, player: 0)
    spread = plywise.ray.match("tictactoe", *sides, sprt=(0, 60), random_plies=2)
    assert spread == plywise.match("tictactoe", *sides, sprt=(0, 60), random_plies=2)
    assert spread.sprt.result == "H1"


def test_games_of_2048_come_to_the_same():
    start, searcher = Position("2048", rules={"size": "3x3"}), Searcher(depth=1, eval="heuristic")
    alone = plywise.autoplay(start, searcher, games=25, seed=2)
    assert plywise.ray.autoplay(start, searcher, games=25, seed=2) == alone


def test_weights_travel_with_the_task(tmp_path, monkeypatch, pytestconfig):
    folder = "crates/plywise-games/src/draughts/eval/learned"
    (tmp_path / "mine").write_bytes(
        (pytestconfig.rootpath / folder / "russian.safetensors").read_bytes()
    )
    # The workers stay in the folder that they started in, where no such file is.
    monkeypatch.chdir(tmp_path)
    sides, options = (Searcher(nodes=30, eval="mine"), SHALLOW), {"games": 2, "max_plies": 30}
    assert plywise.ray.match("russian", *sides, **options) == plywise.match(
        "russian", *sides, **options
    )


def test_learning_gives_the_player_of_one_machine(tmp_path):
    options = {"games": 6, "jobs": 2, "time": 3600, "progress": None}
    spread = plywise.ray.learn("tictactoe", tmp_path / "spread", **options)
    alone = plywise.learn("tictactoe", tmp_path / "alone", **options)
    first, second = (plywise.search("tictactoe", eval=it, depth=2) for it in (spread, alone))
    assert (spread.games, spread.elo, first.value) == (6, alone.elo, second.value)


def test_a_hidden_game_for_three_is_learned(tmp_path):
    @dataclass(frozen=True)
    class Bets:
        """Each is dealt a card of 0 or 1, and is paid for naming it."""

        cards: tuple = ()
        named: tuple = ()
        players, chance = 3, True

        def turn(self):
            if len(self.named) == 3:
                return plywise.Points(*map(int.__eq__, self.cards, self.named))
            return plywise.CHANCE if len(self.cards) < 3 else len(self.named)

        def moves(self):
            return 0, 1

        def play(self, it):
            if len(self.cards) < 3:
                return Bets((*self.cards, it))
            return Bets(self.cards, (*self.named, it))

        def information(self, player):
            return self.cards[player : player + 1], self.named

        def deal(self, player, rng):
            cards = (it if i == player else rng.randrange(2) for i, it in enumerate(self.cards))
            return Bets(tuple(cards), self.named)

    options = {"games": 40, "jobs": 2, "time": 3600, "progress": None}
    learned = plywise.ray.learn(Bets(), tmp_path / "bets", **options)
    assert learned.games == 40
    assert plywise.search(Bets((1, 0, 0)), eval=learned, playouts=200).move == 1


@pytest.mark.parametrize("generator", [random.Random(1), numpy.random.default_rng(1)])
def test_a_random_player_is_level_with_itself_and_each_task_plays_other_games(generator):
    def player(position):
        return str(generator.choice(position.moves()))

    result = plywise.ray.match("tictactoe", player, player, games=100, random_plies=0)
    assert result.distinct_pairs == 50 and result.elo_interval[0] < 0 < result.elo_interval[1]


def test_a_task_that_always_dies_says_what_is_saved(tmp_path, monkeypatch):
    monkeypatch.setattr(plywise.ray, "_play_pairs", lambda *_: os.kill(os.getpid(), signal.SIGKILL))
    with pytest.raises(plywise.Error, match=r"finished games are in .*out; the same call goes on"):
        plywise.ray.match("connect4", DEEP, SHALLOW, games=2, output=tmp_path / "out")
