import pickle

import pytest
from plywise import Error, Position, Record, read_records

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


def test_a_game_of_ones_own_has_no_record():
    with pytest.raises(TypeError, match="not from Nim: a game of your own"):
        Record(type("Nim", (), {})())
