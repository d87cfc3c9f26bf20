import copy
import pickle
import threading
import time
from xml.etree import ElementTree

import plywise
import pytest
from plywise import CHANCE, Error, Position, Searcher, Win


def test_every_game_has_a_start_a_picture_and_a_legal_best_move():
    for game in plywise.games():
        position = Position(game.name)
        while position.turn() is CHANCE:
            position.play(position.moves()[0])
        evaluator = list(game.evaluators)[-1]
        # A small game that hides things would be solved whole.
        effort = {"algorithm": "ismcts", "nodes": 10} if game.hidden else {"depth": 2}
        assert plywise.search(position, eval=evaluator, **effort).move in position.moves()
        assert ElementTree.fromstring(position._repr_svg_()).get("width")


def test_xiangqi_has_44_first_moves_and_1920_answers():
    start = Position("xiangqi")
    assert len(start.moves()) == 44
    assert sum(len(start.after(move).moves()) for move in start.moves()) == 1920


def test_moves_are_read_and_written_in_any_notation():
    assert Position("xiangqi", moves="1. 炮二平五 H8+7").played == ["h2e2", "h9g7"]
    assert Position("xiangqi").notate(["h2e2", "h9g7"], "wxf") == ["C2=5", "H8+7"]


def test_a_finished_game_has_a_result_and_no_move():
    position = Position("connect4", moves=[1, 2, 1, 2, 1, 2, 1])
    assert (position.turn(), position.result.payoffs, position.moves()) == (Win(0), [1, -1], [])
    assert plywise.search(position, depth=1).move is None


def test_a_copy_or_a_pickle_keeps_the_history_that_repetition_needs():
    position = Position("xiangqi", moves="h0g2 h9g7 g2h0 g7h9 h0g2 h9g7 g2h0")
    for twin in copy.copy(position), copy.deepcopy(position), pickle.loads(pickle.dumps(position)):
        assert twin == position
        twin.play("g7h9")
        assert twin.result.payoffs == [0, 0]
    assert position.result is None


@pytest.mark.parametrize(
    ("game", "options", "flags"),
    [
        ("xiangqi", {"nodes": 3000, "top": 2}, "--nodes 3000 --top 2"),
        ("connect4", {"depth": 6}, "--depth 6"),
        ("einstein", {"depth": 2, "algorithm": "star1"}, "--depth 2 --algorithm star1"),
        ("tictactoe", {"depth": 5, "assume": {1: "random"}}, "--depth 5 --assume 2=random"),
    ],
)
def test_a_search_is_that_of_the_command_line(command_line, game, options, flags):
    ours, theirs = plywise.search(game, **options), command_line("best", game, *flags.split())
    for key in "move", "value", "win_in", "line", "depth", "nodes":
        assert getattr(ours, key) == theirs[key]
    assert [vars(line) for line in ours.top] == [{"visits": 0} | row for row in theirs["top"]]


def test_solving_finds_the_win_or_says_that_it_ran_out():
    found = plywise.solve(Position("tictactoe", "xx./oo./..."))
    assert (found.value, found.plies, found.move) == (1, 1, "c3")
    with pytest.raises(Error, match="limit ended"):
        plywise.solve("connect4", nodes=100)


def test_a_python_function_evaluates_a_built_in_game():
    def likes_the_edge(position, player):
        return (position.played[:1] == ["7"]) * (1 - 2 * player)

    assert plywise.search("connect4", depth=2, eval=likes_the_edge).move == "7"


def test_a_searcher_that_remembers_needs_fewer_nodes_until_it_forgets():
    searcher = Searcher(depth=7, remember=True)
    first, second = searcher.search("connect4"), searcher.search("connect4")
    searcher.forget()
    assert second.nodes < first.nodes == searcher.search("connect4").nodes
    assert searcher.search("tictactoe").move in Position("tictactoe").moves()


def test_other_threads_run_during_a_search():
    searching = threading.Thread(target=plywise.search, args=["connect4"], kwargs={"time": 0.5})
    searching.start()
    turns = 0
    while searching.is_alive():
        turns += 1
        time.sleep(0.001)
    assert turns > 10


@pytest.mark.parametrize(
    "endless",
    [
        lambda _: plywise.search("xiangqi", depth=99, threads=2),
        lambda _: plywise.search("connect4", depth=40, algorithm="minimax"),
        lambda _: plywise.solve(Position("tictactoe", rules={"size": "9x9", "line": 5})),
        lambda _: plywise.match("xiangqi", Searcher(depth=99), Searcher(depth=99)),
        lambda _: plywise.autoplay("2048", Searcher(depth=12, eval="heuristic"), games=9),
        lambda folder: plywise.selfplay("draughts", folder, Searcher(depth=99)),
    ],
)
def test_ctrl_c_stops_a_job_that_would_not_end(endless, tmp_path, ctrl_c):
    with pytest.raises(KeyboardInterrupt):
        endless(tmp_path)


@pytest.mark.parametrize(
    ("call", "kind", "message"),
    [
        (lambda: Position("chess"), Error, "no game .*xiangqi"),
        (lambda: Position("connect4", moves="4 9"), Error, "move 2"),
        (lambda: Position("2048", rules={"colour": 1}), Error, "no rule"),
        (lambda: plywise.search("connect4", depth=-1), Error, "depth=-1"),
        (lambda: plywise.search("connect4", depth="3"), TypeError, "depth='3'"),
        (lambda: plywise.search("connect4", time=float("nan")), Error, "time=NaN"),
        (lambda: plywise.search("connect4", dept=3), TypeError, "no option 'dept'"),
        (lambda: plywise.search("connect4", algorithm="best"), Error, "choose from auto"),
        (lambda: plywise.search("connect4", eval="mine"), Error, "choose from threats"),
        (lambda: plywise.search("connect4", assume={2: "random"}), Error, "no player 2"),
        (lambda: plywise.search("einstein", algorithm="alphabeta"), Error, "use expectimax"),
    ],
)
def test_bad_input_names_its_cause(call, kind, message):
    with pytest.raises(kind, match=message):
        call()
