import plywise
import pytest
from plywise import Error, Position, Program, Searcher

from sample_games import Brittle, Coins, Nim, Race

DEEP, SHALLOW = Searcher(depth=4), Searcher(depth=1)


def test_the_command_line_resumes_a_match_from_python(command_line, tmp_path):
    here, there = tmp_path / "here.jsonl", tmp_path / "there.jsonl"
    plywise.match("connect4", DEEP, SHALLOW, games=6, seed=3, output=here)
    flags = "--first", "--depth 4", "--second", "--depth 1", "--games", 12, "--seed", 3
    resumed = command_line("match", "connect4", *flags, "--output", here)
    assert resumed == command_line("match", "connect4", *flags, "--output", there)
    ours = plywise.match("connect4", DEEP, SHALLOW, games=12, seed=3)
    for key in "games", "wins", "draws", "losses", "pairs", "score":
        assert getattr(ours, key) == resumed[key]


def test_both_interfaces_draw_the_same_openings_under_few_nodes(command_line, tmp_path):
    here, there = tmp_path / "here.jsonl", tmp_path / "there.jsonl"
    few = Searcher(nodes=50)
    plywise.match("connect4", few, few, games=20, seed=3, output=here)
    flags = "--first", "--nodes 50", "--second", "--nodes 50", "--games", 20, "--seed", 3
    command_line("match", "connect4", *flags, "--output", there)
    ours, theirs = (sorted(it.read_text().splitlines()[1:]) for it in (here, there))
    assert len(ours) == 20
    assert ours == theirs


def test_perfect_nim_wins_every_game_that_it_can():
    openings = [Nim(sticks) for sticks in (9, 10, 11)]
    result = plywise.match(Nim(9), Searcher(depth=11), SHALLOW, games=6, openings=openings)
    assert [game.result for game in result.played if game.first_plays == [0]] == [1, 1, 1]


def test_three_players_take_turns_alone():
    result = plywise.match(Coins((5, 1, 9, 2, 7, 3)), DEEP, SHALLOW, games=6, random_plies=0)
    assert [game.first_plays for game in result.played] == [[0], [1, 2], [1], [0, 2], [2], [0, 1]]


def test_a_clear_lead_ends_the_test_early():
    result = plywise.match("connect4", DEEP, SHALLOW, sprt=(0, 100))
    assert (result.sprt.result, result.games < 200) == ("H1", True)


def test_another_program_plays_and_the_games_have_records(program):
    other = Program([program, "engine", "checkers"], depth=2, name="outside")
    result = plywise.match("checkers", SHALLOW, other, games=2, max_plies=20)
    assert (result.games, result.forfeits) == (2, (0, 0))
    assert "outside" in result.played[0].record.write()


def by_theory(game):
    taken = game.sticks % 4 or 1
    # What a function does to its position stays with it.
    game.sticks = 0
    return taken


def test_a_plain_function_plays_a_game_of_ones_own_and_the_games_have_records():
    openings = [Nim(9), Nim(14)]
    result = plywise.match(Nim(9), by_theory, SHALLOW, games=4, openings=openings)
    assert (result.first, result.forfeits) == ("by_theory", (0, 0))
    assert [game.result for game in result.played if game.first_plays == [0]] == [1, 1]
    for game in result.played:
        first, *_, last = game.record.positions()
        assert (first.sticks, last.sticks) == (sum(map(int, game.moves)), 0)
        assert game.record.tags[["First", "Second"][game.first_plays[0]]] == "by_theory"


def test_a_function_sees_a_built_in_game_as_a_position_with_its_past():
    def centre(position):
        assert position == Position("connect4", moves=position.played)
        return min(map(int, position.moves()), key=lambda column: abs(column - 4))

    result = plywise.match("connect4", DEEP, centre, games=2, random_plies=0)
    assert (result.wins, result.forfeits, result.played[1].moves[0]) == (2, (0, 0), "4")


@pytest.mark.parametrize("game", [Race(), "connect4"])
def test_a_function_forfeits_by_an_illegal_move_and_raises_its_exception(game):
    result = plywise.match(game, lambda position: "jump", SHALLOW, games=2)
    assert result.forfeits == (2, 0)
    assert "jump" in result.played[0].reason and "not a legal move" in result.played[0].reason
    with pytest.raises(ZeroDivisionError):
        plywise.match(game, lambda position: 1 / 0, SHALLOW, games=2)


@pytest.mark.parametrize("ours", [by_theory, Searcher(depth=9, eval=lambda it, _: 0 * it.sticks)])
def test_another_program_plays_a_game_of_ones_own(ours, script):
    other = Program([*script("plywise.main(Nim(9))"), "engine", "nim"], depth=9)
    result = plywise.match(Nim(9), ours, other, games=2, random_plies=0)
    assert ([game.result for game in result.played], result.forfeits) == ([1, -1], (0, 0))
    assert [game.record.result for game in result.played] == ["1-0", "1-0"]


def test_an_exception_in_the_rules_ends_a_match_with_another_program(script):
    other = Program([*script("plywise.main(Nim(9))"), "engine", "nim"], depth=1)
    with pytest.raises(ArithmeticError, match="a stick broke"):
        plywise.match(Brittle(9), Searcher(depth=9), other, games=2, random_plies=0)
    with pytest.raises(Error, match="use random_plies"):
        plywise.match(Nim(9), DEEP, other, openings=[Nim(5)])


def test_what_cannot_be_played_is_refused():
    with pytest.raises(Error, match="use maxn"):
        plywise.match(Coins((1, 2, 3)), Searcher(algorithm="alphabeta"), DEEP)
    with pytest.raises(Error, match="of one game"):
        plywise.match("connect4", DEEP, DEEP, openings=[Position("connect4"), Position("russian")])
    with pytest.raises(Error, match="choose from hub"):
        plywise.match("russian", DEEP, Program("engine", protocol="uci"))


def test_self_play_and_autoplay_are_those_of_the_command_line(command_line, tmp_path):
    ours = plywise.selfplay("checkers", tmp_path, Searcher(nodes=30), games=3)
    theirs = command_line("selfplay", "checkers", "--nodes", 30, "--games", 3, "--output", tmp_path)
    assert (ours.new_games, theirs["new_games"], theirs["positions"]) == (3, 0, ours.positions)

    ours = plywise.autoplay("2048", Searcher(depth=1, eval="score"), games=3, seed=5)
    flags = "--depth", 1, "--eval", "score", "--games", 3, "--seed", 5
    assert ours.moves == command_line("autoplay", "2048", *flags)["moves"]


@pytest.mark.parametrize("game", [Nim(21), Coins((5, 1, 9, 2, 7, 3, 8, 4, 6)), "connect4"])
def test_a_searcher_is_level_with_itself(game):
    result = plywise.match(game, DEEP, DEEP, games=12, random_plies=2)
    assert (result.pairs[2], result.elo) == (6, 0)


def test_a_match_with_no_new_pair_ends_and_says_why():
    with pytest.warns(UserWarning, match="more openings"):
        result = plywise.match(Nim(9), DEEP, SHALLOW, games=200, random_plies=0)
    assert (result.distinct_pairs, result.exhausted) == (1, True)
