"""Draughts against dame, and the endgame tables."""

import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from program import PROGRAM, Row, answer, answers, peak_megabytes, rows

DAME = Path(sys.executable).with_name("dame")
ROUNDS = 7


def dame_speed(fen: str) -> float:
    """Its nodes a second at the last depth that it reports, in a search of one second."""
    board = ["e"] * 50
    for pieces in fen.split(":")[1:]:
        for piece in pieces[1:].split(","):
            board[int(piece.lstrip("K")) - 1] = pieces[0] if "K" in piece else pieces[0].lower()
    script = f"hub\ninit\npos pos={fen[0]}{''.join(board)}\nlevel move-time=1\ngo think"
    pipe = subprocess.PIPE
    with subprocess.Popen([DAME, "hub"], stdin=pipe, stdout=pipe, text=True) as peer:
        assert peer.stdin and peer.stdout
        print(script, file=peer.stdin, flush=True)
        fields: dict[str, str] = {}
        while not (line := peer.stdout.readline()).startswith("done"):
            fields |= re.findall(r"(\w+)=(\S+)", line)
    return int(fields["nodes"]) / float(fields["time"])


def draughts_perft() -> Iterator[Row]:
    table = rows("draughts-perft.tsv")
    right = sum(
        answer("perft", game, "--position", fen, "--depth", depth)["nodes"] == int(nodes)
        for game, fen, depth, nodes, _ in table
    )
    yield "draughts perft counts that are right", f"{right} of {len(table)}", "", ""


def dame() -> Iterator[Row]:
    def seconds(*command: str | Path) -> float:
        start = time.perf_counter()
        assert b"41022423" in subprocess.check_output(command).replace(b",", b"")
        return time.perf_counter() - start

    pairs = [
        (seconds(PROGRAM, "perft", "draughts", "--depth", "9"), seconds(DAME, "perft", "9"))
        for _ in range(ROUNDS)
    ]
    ours, peer = (statistics.median(column) for column in zip(*pairs, strict=True))
    yield "10x10 perft 9", f"{ours:.2f} s", f"{peer:.2f} s", f"{peer / ours:.1f}x"

    fens, moves = list[str](), list[str]()
    while len(fens) < 5:
        now = answer("best", "draughts", "--moves", " ".join(moves), "--depth", "6")
        if len(moves) >= 15 * len(fens) and "x" not in now["move"]:
            fens.append(now["position"])
        moves.append(now["move"])
    pairs = []
    for fen in fens * 3:
        found = answer("best", "draughts", "--position", fen)
        pairs.append((found["nodes"] / found["seconds"], dame_speed(fen)))
    ours, peer = (statistics.mean(column) for column in zip(*pairs, strict=True))
    yield "10x10 nodes/s", f"{ours / 1e6:.2f}M", f"{peer / 1e6:.2f}M", f"{ours / peer:.1f}x"


def won_endings(tables: tuple[str, ...], count: int) -> list[str]:
    rng, won = random.Random(1), list[str]()
    while len(won) < count:
        # Men stay off the back rows, where some would be kings.
        squares = rng.sample(range(1, 33), 4)
        pieces = [f"{'K' * (rng.random() < 0.5 or not 4 < it < 29)}{it}" for it in squares]
        split = rng.choice((1, 2, 2, 3))
        fen = f"B:W{','.join(pieces[:split])}:B{','.join(pieces[split:])}"
        if answer("solve", "checkers", "--position", fen, *tables)["value"] == 1:
            won.append(fen)
    return won


def tablebase() -> Iterator[Row]:
    for pieces in "5", "4":
        with tempfile.TemporaryDirectory() as folder:
            start = time.perf_counter()
            peak = peak_megabytes("tablebase", "checkers", "--pieces", pieces, "--output", folder)
            seconds = time.perf_counter() - start
            size = sum(file.stat().st_size for file in Path(folder).iterdir()) / 2**20
            figures = f"{seconds:.1f} s, {peak:.0f} MB of memory, {size:.1f} MB of files"
            yield f"English tables to {pieces} pieces", figures, "", ""
            if pieces == "4":
                yield play_out(("--tablebase", folder, "--rule", "move-limits=off"))


def play_out(tables: tuple[str, ...]) -> Row:
    endings = won_endings(tables, 200)
    results = [answers("autoplay", "checkers", "--position", fen, *tables)[0] for fen in endings]
    won = sum(result["wins"][0] for result in results)
    return "won four-piece endings that are won in play", f"{won} of {len(endings)}", "", ""
