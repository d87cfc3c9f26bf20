import io
import json
import signal
import subprocess
import urllib.error
import urllib.request

import plywise
import pytest
from plywise import Error, Position

from sample_games import Brittle, Coins, Nim, Race, TicTacToe


@pytest.fixture
def typed(monkeypatch):
    return lambda *lines: monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines)))


def test_a_person_plays_with_hints_and_takes_moves_back(typed, capsys):
    typed("undo", "moves", "4", "1", "undo", "hint", "3", "3", "3", "3")
    record = plywise.play(Nim(7), level=6, time=0.5)
    said = capsys.readouterr().out
    for words in "no move to take back", "1 2 3", "not a legal move", "Second plays 2.":
        assert words in said
    assert "Try 3 (win in 2)." in said
    assert "Nim(sticks=4, player=1)" not in said and "Nim(sticks=4, player=0)" in said
    assert (record.moves[0], record.tags["First"]) == ("3", "Player")


def test_a_game_is_taken_up_again_and_the_opponent_wins_it(typed, capsys):
    class Drawn(TicTacToe):
        def __str__(self):
            return "\n".join(self.cells[row : row + 3] for row in (0, 3, 6))

        def play(self, cell):
            return Drawn(super().play(cell).cells)

    typed("8", "0")
    record = plywise.play(Drawn(), moves=[0, 3, 1, 4, 6], side=0, level=6, time=0.5)
    assert (record.moves, record.result) == (["0", "3", "1", "4", "6", "5"], "0-1")
    assert "\nxx.\nooo\nx..\n\nSecond plays 5. Second wins" in capsys.readouterr().out


def test_dice_three_players_and_built_in_games_are_played_too(typed, capsys):
    typed(*["toss"] * 4)
    race = plywise.play(Race(), level=1, seed=1)
    assert race.positions()[-1].turns == 8 and "Chance gives" in capsys.readouterr().out
    typed("left")
    coins = plywise.play(Coins((9, 1, 2)), side=1, level=6, time=0.2)
    assert (coins.result, coins.tags["Bo"]) == ("1-0-0", "Player")
    typed("4", "quit", "4")
    assert plywise.play(Position("connect4", moves="1 1"), level=1).moves[:-1] == ["1", "1", "4"]


def test_a_card_that_is_dealt_face_down_is_not_announced(typed, capsys):
    typed("undo", "quit")
    record = plywise.play("poker", side=0, level=1)
    said = capsys.readouterr().out
    assert "Seen" in record.tags and "Chance gives" not in said and "No move is taken" in said


def test_levels_suit_an_evaluator_of_any_scale(typed):
    class Row(Coins):
        players = 2

        def evaluate(self, player):
            return (self.purses[player] - self.purses[1 - player]) / 100

        def play(self, end):
            after = super().play(end)
            return Row(after.row, after.purses, 1 - self.player)

    # The large coin goes to whoever takes it first. Level 1 leans to it, however small the numbers.
    def opening(seed):
        typed()
        return plywise.play(Row((1,) * 60 + (50,)), side=1, level=1, seed=seed).moves

    assert [opening(seed) for seed in range(100)].count(["right"]) > 60


def test_play_raises_what_the_game_raises_and_refuses_bad_options(typed):
    typed("2")
    with pytest.raises(ArithmeticError, match="a stick broke"):
        plywise.play(Brittle(7))
    for options, message in ({"level": 7}, "from 1 to 6"), ({"side": 2}, "from 0 to 1"):
        with pytest.raises(Error, match=message):
            plywise.play(Nim(7), **options)


def test_the_page_is_served_survives_an_exception_and_stops_at_ctrl_c(script):
    lines = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
    command = script(lines + "plywise.serve(Brittle(7), port=0); print('stopped')")
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = server.stdout.readline().split()[1]
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))

            def ask(route, **body):
                request = json.dumps({"game": "brittle", **body}).encode()
                with direct.open(f"{url}api/{route}", request, timeout=60) as reply:
                    return json.loads(reply.readlines()[-1])

            assert b"<script" in direct.open(url).read()
            with pytest.raises(urllib.error.HTTPError) as refusal:
                ask("search", moves=["2"], depth=3)
            error = json.load(refusal.value)["error"]
            assert "after the moves 2 1: ArithmeticError: a stick broke" in error
            assert "sample_games.py, line" in error
            assert ask("search", moves=["3", "1"], depth=3)["move"] == "3"
        finally:
            server.send_signal(signal.SIGINT)
        assert (server.stdout.read(), server.wait()) == ("stopped\n", 0)


def test_a_script_is_the_whole_program(script):
    command = script("plywise.main(Nim(7), TicTacToe())")

    def run(*args, text=""):
        return subprocess.run(
            [*command, *args], input=text, capture_output=True, text=True, check=False
        )

    assert (
        json.loads(run("perft", "tictactoe", "--depth", "3", "--json").stdout)["nodes"] == 9 * 8 * 7
    )
    analysed = run("analyse", "-", "--depth", "7", "--json", text='[Game "nim"] 1. 1 2 *')
    assert [it["verdict"] for it in json.loads(analysed.stdout)["analysis"]] == ["blunder", None]
    assert run("moves", "xiangqi").returncode == 2


@pytest.mark.parametrize("call", ["plywise.main(Words(5))", "plywise.play(Words(5))"])
def test_a_move_may_have_the_name_of_a_command(call, script):
    words = "class Words(Nim): move_name = lambda _, taken: ['quit', 'hint', 'undo'][taken - 1]"
    said = subprocess.check_output([*script(f"{words}\n{call}"), "play", "words"], input=b"Quit\n")
    assert b"Second plays" in said
