"""The program against python-chess. It is looked for beside the one that PLYWISE names."""

import io
import json
import os
import random
import subprocess
from pathlib import Path

import chess
import chess.engine
import chess.pgn
import pytest

PROGRAM = str(Path(os.environ["PLYWISE"]).with_name("chess"))
KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"


def run(*args, text="", status=0):
    done = subprocess.run([PROGRAM, *args], input=text, capture_output=True, text=True, check=False)
    assert done.returncode == status, done.stderr
    return done.stdout + (done.stderr if status else "")


def ask(command, *args):
    return json.loads(run(command, "chess", *args, "--json").splitlines()[-1])


# The counts are those of the Chess Programming Wiki.
@pytest.mark.parametrize(
    ("fen", "depth", "nodes"),
    [
        ("start", 4, 197_281),
        (KIWIPETE, 3, 97_862),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 5, 674_624),
        ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 3, 62_379),
    ],
)
def test_perft(fen, depth, nodes):
    assert ask("perft", "--position", fen, "--depth", str(depth))["nodes"] == nodes


def test_a_bad_fen_is_refused():
    assert "bad position" in run("moves", "chess", "--position", "8/8 w - - 0 1", status=2)


def test_the_third_repetition_draws():
    there_and_back = "g1f3 g8f6 f3g1 f6g8 "
    assert ask("moves", "--moves", there_and_back)["result"] is None
    assert ask("moves", "--moves", 2 * there_and_back)["result"]["payoffs"] == [0, 0]


def test_the_engine_finds_a_mate_and_beats_random_moves():
    with chess.engine.SimpleEngine.popen_uci([PROGRAM, "engine", "chess"]) as engine:
        board = chess.Board("r2qkb1r/pp2nppp/3p4/2pNN1B1/2BnP3/3P4/PPP2PPP/R2bK2R w KQkq - 1 10")
        found = engine.analyse(board, chess.engine.Limit(depth=7))
        assert found["score"].white() == chess.engine.Mate(2)
        assert board.variation_san(found["pv"]) == "10. Nf6+ gxf6 11. Bxf7#"

        board, rng = chess.Board(), random.Random(1)
        while not board.is_game_over():
            own = board.turn == chess.BLACK and engine.play(board, chess.engine.Limit(depth=4))
            board.push(own.move if own else rng.choice(list(board.legal_moves)))
        assert board.result() == "0-1"


@pytest.mark.parametrize("seed", range(6))
def test_pgn_goes_there_and_back(seed):
    later = KIWIPETE.replace(" w ", " b ").replace("0 1", "0 23")
    board, rng = chess.Board(later if seed % 2 else chess.STARTING_FEN), random.Random(seed)
    while not board.is_game_over() and len(board.move_stack) < 150:
        board.push(rng.choice(list(board.legal_moves)))
    theirs = str(chess.pgn.Game.from_board(board))
    ours = run("convert", "-", text=theirs)
    game = chess.pgn.read_game(io.StringIO(ours))
    assert not game.errors
    assert game.end().board() == board
    assert ours.split("\n\n")[1].split() == theirs.split("\n\n")[1].split()


def test_a_mate_is_unquoted_and_keeps_its_number():
    pgn = '[FEN "6k1/5ppp/8/8/8/8/8/3R2K1 w - - 0 31"]\n\n31. d1d8 1-0\n'
    assert "31. Rd8# 1-0" in run("convert", "-", text=pgn)
