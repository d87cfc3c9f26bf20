import pickle

import pytest
from plywise import Error, Position, Record, read_records

from sample_games import Brittle, Coins, Nim, TicTacToe

GAME = '[Red "许银川"]\r\n1. 炮二平五 {中炮} 马８进７ (1... 炮８平５) 1-0\r\n\r\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_a_file_is_read_as_it_was_saved(encoding, tmp_path):
    (tmp_path / "game.pgn").write_bytes(GAME.encode(encoding))
    [record] = read_records(tmp_path / "game.pgn")
    assert (record.game, record.tags["Red"], record.result) == ("xiangqi", "许银川", "1-0")
    assert record.positions()[-1] == Position("xiangqi", moves="h2e2 h9g7")
    assert "{中炮} 1... H8+7 (1... C8=5)" in pickle.loads(pickle.dumps(record)).write("wxf")


def test_a_bad_game_raises_or_is_handed_over():
    data, errors = (GAME + GAME.replace("马８进７", "马８进８") + GAME).encode(), []
    with pytest.raises(Error, match="game 2, line 5"):
        list(read_records(data))
    assert (len(list(read_records(data, on_error=errors.append))), len(errors)) == (2, 1)


def test_a_missing_or_empty_file_is_an_error(tmp_path):
    with pytest.raises(FileNotFoundError, match="nowhere"):
        read_records(tmp_path / "nowhere")
    with pytest.raises(Error, match="no game"):
        list(read_records(b""))


def test_a_game_played_in_python_is_written_with_its_result():
    text = Record(Position("russian", "W:Wh6:Bg7,c5,d2", "h6xe1"), {"White": "me"}).write()
    [record] = read_records(text.encode())
    assert (record.game, record.tags["White"], record.result) == ("russian", "me", "1-0")


def test_a_bad_variation_may_be_dropped_with_a_warning():
    data = GAME.replace("炮８平５", "炮８平９ 2. 车一进九").encode()
    with pytest.raises(Error, match="in a variation"):
        list(read_records(data))
    with pytest.warns(UserWarning, match="game 1, line 2: dropped 1 ply"):
        [record] = read_records(data, keep_legal=True)
    assert "(1... C8=9)" in record.write("wxf")


@pytest.mark.parametrize(
    ("game", "rules", "moves", "result"),
    [
        ("connect4", {}, "1 2 1 2 1 2 1", "1-0"),
        ("tictactoe", {"size": "4x4", "players": 3}, "a1 b2", "*"),
    ],
)
def test_every_built_in_game_has_records_under_its_rules(game, rules, moves, result):
    position = Position(game, moves=moves, rules=rules)
    record = pickle.loads(pickle.dumps(Record(position)))
    assert (record.game, record.moves, record.result) == (game, moves.split(), result)
    last = record.positions()[-1]
    assert (str(last), last.players, last.played) == (
        str(position),
        position.players,
        moves.split(),
    )


def test_a_game_of_ones_own_is_written_and_read_from_its_start():
    start = Nim(7)
    text = Record(start, {"Event": "Tea"}, moves=[3, "2", 2]).write()
    assert text == '[Game "nim"]\n[Result "1-0"]\n[Event "Tea"]\n\n1. 3 2 2. 2 1-0\n\n'
    [record] = read_records(text.encode(), game=start)
    positions = pickle.loads(pickle.dumps(record)).positions()
    assert [it.sticks for it in positions] == [7, 4, 2, 0]
    positions[0].play(1)
    start.play(2)
    assert record.positions()[0].sticks == 7
    with pytest.raises(Error, match='in nim after the moves 3, "3" is not a legal move'):
        Record(start, moves=[3, 3])
    with pytest.raises(TypeError, match="give its start, and moves="):
        Record(start)


def test_a_class_may_have_the_name_of_a_built_in_game():
    text = Record(TicTacToe(), moves=[4, 0]).write()
    [record] = read_records(text.encode(), game=TicTacToe())
    assert record.positions()[-1] == TicTacToe("o...x....")


def test_moves_are_named_by_their_contents_or_by_the_class():
    class Take:
        def __init__(self, sticks):
            self.sticks = sticks

    class Wrapped(Nim):
        def moves(self):
            return map(Take, super().moves())

        def play(self, move):
            super().play(move.sticks)

    class Named(Wrapped):
        def move_name(self, move):
            return "|" * min(move.sticks, self.sticks - 3)

    assert Record(Wrapped(9), moves=[Take(2)]).moves == ["Take_sticks_2"]
    assert Record(Named(9), moves=[Take(2)]).moves == ["||"]
    with pytest.raises(Error, match=r"in named after the moves \|\|\| \|, two moves are both"):
        Record(Named(9), moves=[Take(3), Take(1)])


def test_three_players_have_their_names_and_a_digit_each():
    record = Record(Coins((1, 5, 2)), moves=["left", "left", "left"])
    assert record.result == "0-1-0"
    with pytest.raises(Error, match="Bo's move 1"):
        list(read_records(b"1. left middle *", game=Coins((1, 5, 2))))


def test_an_exception_in_the_rules_comes_back_with_the_moves_that_led_there():
    for attempt in (
        lambda: Record(Brittle(7), moves=[2, 1]),
        lambda: list(read_records(b"1. 2 1 *", game=Brittle(7))),
    ):
        with pytest.raises(ArithmeticError, match="a stick broke") as raised:
            attempt()
        assert "in brittle after the moves 2 1" in raised.value.__notes__[0]
