"""The opponent for a game loop, the steps up of a class, and PettingZoo's games."""

import asyncio
import copy
import subprocess
import sys
import threading
from dataclasses import dataclass, replace
from pathlib import Path

import pettingzoo
import plywise
import pytest
from plywise.pettingzoo import State


@dataclass(frozen=True)
class Race:
    """Each moves a piece one or two cells along its row. The first to the end wins."""

    cells: tuple = (0, 0)
    mover: int = 0

    grid = plywise.Grid(6, 3, chequered=True)
    rules = {"players": plywise.Rule("2", "how many race")}  # noqa: RUF012

    @property
    def players(self):
        return len(self.cells)

    def turn(self):
        return plywise.Win(self.cells.index(5)) if 5 in self.cells else self.mover

    def moves(self):
        return [it for it in (1, 2) if self.cells[self.mover] + it <= 5]

    def play(self, step):
        cells = tuple(it + step * (i == self.mover) for i, it in enumerate(self.cells))
        return Race(cells, (self.mover + 1) % self.players)

    def move_notation(self, step):
        return ["walk", "jump"][step - 1]

    def to_text(self):
        return "".join(map(str, self.cells)) + f"/{self.mover}"

    def from_text(self, text):
        cells, _, mover = text.partition("/")
        if len(cells) != self.players:
            raise ValueError(f"it needs {self.players} cells")
        return Race(tuple(map(int, cells)), int(mover))

    def with_rules(self, values):
        return replace(self, cells=(0,) * int(values["players"]))

    def piece(self, column, row):
        return (row, "R") if row < self.players and self.cells[row] == column else None

    def route(self, step):
        return [(self.cells[self.mover] + it, self.mover) for it in (0, step)]

    def picture(self, player, symbol):
        return f"<svg>{symbol}{player}</svg>" if player else None


def program(*args, text=""):
    script = "import plywise, test_bot; plywise.main(test_bot.Race())"
    command = [sys.executable, "-c", script, *args]
    options = {"capture_output": True, "text": True, "cwd": Path(__file__).parent}
    done = subprocess.run(command, input=text, check=False, **options)
    return done.stdout + done.stderr


def test_a_class_has_text_rules_a_notation_and_a_board():
    three = ("--rule", "players=3", "--position")
    assert '"move":"2"' in program("best", "race", *three, "143/2", "--depth", "2", "--json")
    assert "it needs 3 cells" in program("best", "race", *three, "14/0")
    assert "1. jump walk" in program("convert", "-", text='[Game "race"]\n\n1. 2 a2b2 *')
    svg = plywise._native.Board.own(Race(), False).svg(0, False)
    assert svg.count("<image") == 1
    assert "%3Csvg%3ER1%3C/svg%3E" in svg


def test_a_thought_is_waited_for_or_awaited():
    bot = plywise.Bot(depth=5)
    assert bot.think(Race((3, 4))).wait() == 2

    async def think():
        return await bot.think(plywise.Position("connect4", moves="1 2 1 2 1 2"))

    assert asyncio.run(think()) == "1"


@pytest.mark.parametrize("end", ["stop", "drop the thought", "drop the bot"])
def test_a_long_thought_goes_on_until_it_is_ended(end):
    bot = plywise.Bot()
    thought = bot.think("xiangqi", time=3600)
    (thread,) = (it for it in threading.enumerate() if it.name == "plywise bot")
    assert not thought.done()
    if end == "stop":
        thought.stop()
        assert thought.wait() in plywise.Position("xiangqi").moves()
    elif end == "drop the thought":
        del thought
    else:
        del bot
    thread.join()


def test_python_exits_while_a_bot_thinks():
    script = "import plywise; bot = plywise.Bot(); thought = bot.think('xiangqi', 3600)"
    assert subprocess.run([sys.executable, "-c", script], check=False, timeout=200).returncode == 0


def test_levels_vary_their_play_and_a_seed_repeats_it():
    def openings(**options):
        bot = plywise.Bot(level=1, **options)
        return [bot.think("connect4").wait() for _ in range(30)]

    assert openings(seed=1) == openings(seed=1) != openings()
    assert len(set(openings(seed=1))) > 3


def test_errors_are_raised_where_the_move_is_taken():
    with pytest.raises(ZeroDivisionError):
        plywise.Bot(eval=lambda game, player: 1 / 0, depth=1).think(Race()).wait()
    with pytest.raises(plywise.Error, match="level=7"):
        plywise.Bot(level=7).think(Race()).wait()
    with pytest.raises(plywise.Error, match="the game is over"):
        plywise.Bot().think(Race((5, 0)))


def started(name, actions=(), **options):
    env = pettingzoo.make("aec", f"classic/{name}", **options)
    env.reset()
    for action in actions:
        env.step(action)
    return env


def test_pettingzoos_games_are_searched_from_where_they_stand():
    env = started("connect_four-v3", [3, 3, 4, 4])
    report = plywise.search(State(env), depth=3)
    assert report.move in (2, 5)
    assert report.win_in == 2
    assert sum(map(bool, env.unwrapped.board)) == 4
    assert State(started("tictactoe-v3", [0, 3, 1, 4, 2])).turn() == plywise.Win(0)
    for env in started("tictactoe-v3"), started("go-v6", board_size=5):
        plywise.check(State(env), games=2, time=None)
    with pytest.raises(plywise.Error, match="hides_nothing"):
        State(started("rps-v2"))


def test_check_names_a_copy_that_forgets_the_position():
    class Naive(State):
        def play(self, action):
            self.env.step(action)

        def copy(self):
            made = copy.deepcopy(self)
            made.env.reset()
            return made

    with pytest.raises(plywise.Error, match=r"copy\(\) gives another position, whose turn"):
        plywise.check(Naive(started("tictactoe-v3")))
