#!/usr/bin/env python3
"""Measures plywise beside its peers, and prints the rows of docs/figures.md.

Needs Fairy-Stockfish (Debian: fairy-stockfish) and the packages in requirements.txt, and
for the group python, plywise's own package.
Run it on an idle machine. Name groups to run only those.
"""

import argparse
import json
import random
import re
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

from build_rows import compiling
from draughts_rows import dame, draughts_perft, tablebase
from explain_rows import paths
from hidden_rows import equilibria, ismcts, matrices, tricks, values
from learning_rows import learned, network_training, techniques, two_threads
from level_rows import levels
from peers import fairy_stockfish
from program import ROOT, Row, answer, answers, build, peak_megabytes, rows
from python_rows import open_spiel, python
from strength_rows import chariot, endings, pikafish, scan
from twenty48_rows import players, small_boards, training

XIANGQI_POSITIONS = [
    "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1",
    "r1bak2nr/4a4/1cn1b2c1/p1p1p1pCp/9/P8/2P1P1P1P/1C2B4/4A4/RN2KABNR b - - 7 4",
    "r1bak4/4a4/4b1n2/P3p1p1p/1np4c1/4P1P1P/1RP6/C1N1B1NC1/1c2A4/2BA1K3 b - - 0 1",
    "2bak4/2r1an3/1ccr4b/p1R1N3p/4p4/1C3NP2/P3P3P/4B4/3CA4/3AK1BR1 w - - 0 1",
    "4k1b2/4a4/1N4r2/2R6/9/9/4p3P/B2A5/9/4KA3 w - - 0 1",
]
ROUNDS = 5


def last_number(name: str, text: str) -> int:
    return int(re.findall(rf"\b{name}:? (\d+)", text)[-1])


def speed(*options: str) -> float:
    found = answer("best", "xiangqi", "--time", "1s", *options)
    return float(found["nodes"] / found["seconds"])


def perft() -> Iterator[Row]:
    ours = answer("perft", "xiangqi", "--depth", "5")
    said, seconds = fairy_stockfish("position startpos\ngo perft 5", "Nodes searched")
    assert ours["nodes"] == last_number("Nodes searched", said)
    ratio = seconds / ours["seconds"]
    yield "Xiangqi perft 5", f"{ours['seconds']:.2f} s", f"{seconds:.1f} s", f"{ratio:.1f}x"


def search() -> Iterator[Row]:
    speeds = []
    for fen in XIANGQI_POSITIONS * ROUNDS:
        said, _ = fairy_stockfish(f"position fen {fen}\ngo movetime 1000", "bestmove")
        speeds.append((speed("--position", fen), last_number("nps", said)))
    for name, pairs in ("five positions", speeds), ("the start", speeds[:: len(XIANGQI_POSITIONS)]):
        ours, peer = (statistics.mean(column) for column in zip(*pairs, strict=True))
        figures = f"{ours / 1e6:.2f}M", f"{peer / 1e6:.2f}M", f"{ours / peer:.1f}x"
        yield f"Xiangqi nodes/s, {name}", *figures

    said, _ = fairy_stockfish("position startpos\ngo movetime 1000", "bestmove")
    depth = statistics.median(answer("best", "xiangqi")["depth"] for _ in range(ROUNDS))
    yield "depth from the Xiangqi start in 1 s", str(depth), str(last_number("depth", said)), ""


def threads() -> Iterator[Row]:
    def gains() -> tuple[float, float]:
        """Separate processes show what the machine's second core is worth."""
        alone = speed()
        with ThreadPoolExecutor() as pool:
            apart = sum(it.result() for it in [pool.submit(speed), pool.submit(speed)])
        return speed("--threads", "2") / alone, apart / alone

    together, apart = map(statistics.median, zip(*(gains() for _ in range(21)), strict=True))
    figures = f"{together:.2f}x", f"{apart:.2f}x as two processes"
    yield "nodes/s on two threads against one", *figures, ""


def mates() -> Iterator[Row]:
    table = rows("xiangqi-mates.tsv")
    for limit in "100ms", "2s":
        found = answers("best", "xiangqi", "--time", limit, positions=[row[0] for row in table])
        right = sum(it["win_in"] == int(row[1]) for it, row in zip(found, table, strict=True))
        yield f"Xiangqi mates at their true distance in {limit}", f"{right} of {len(table)}", "", ""


def solve() -> Iterator[Row]:
    import bitbully

    solver = bitbully.BitBully(opening_book=None)

    def peer_seconds(method: str, moves: str, score: str) -> float:
        board = bitbully.Board([int(column) - 1 for column in moves])
        solver.reset_transposition_table()
        start = time.perf_counter()
        value = getattr(solver, method)(board)
        assert value == int(score)
        return time.perf_counter() - start

    for name in "mid", "early":
        table = rows(f"connect4-{name}.tsv")
        found = answers("solve", "connect4", positions=[moves for moves, _ in table])
        for it, (moves, score) in zip(found, table, strict=True):
            assert it["value"] * (22 - (len(moves) + (it["plies"] or 0) + 1) // 2) == int(score)
        ours = sum(it["seconds"] for it in found)
        peer = min(sum(peer_seconds(way, *row) for row in table) for way in ("mtdf", "null_window"))
        what = f"solving {len(table)} {name} Connect Four positions"
        yield what, f"{ours:.2f} s", f"{peer:.2f} s", f"{peer / ours:.1f}x"


def minimax() -> Iterator[Row]:
    command = ["cargo", "bench", "--quiet", "-p", "plywise-games", "--bench", "minimax_peer"]
    found = json.loads(subprocess.check_output(command, cwd=ROOT))
    ours, peer, settings = found["ours"], found["peer"], ", ".join(found["peer_settings"])
    figures = f"{1000 * ours:.0f} ms", f"{1000 * peer:.0f} ms ({settings})", f"{peer / ours:.1f}x"
    yield "Connect Four to depth 14", *figures


def overheads() -> Iterator[Row]:
    overrun = max(
        answer("best", game, "--time", f"{ms}ms", "--threads", count)["seconds"] * 1000 - ms
        for game in ("xiangqi", "connect4")
        for ms in (1, 10, 50, 200) * 3
        for count in ("1", "2")
    )
    yield "overrun of `--time`", f"{overrun:.1f} ms", "", ""
    peak = peak_megabytes("best", "xiangqi", "--hash", "256MB", "--threads", "2")
    yield "memory above the hash size", f"{peak - 256:.0f} MB", "", ""


def ordering() -> Iterator[Row]:
    for order in "given", "history":
        options = "--algorithm", "alphabeta", "--eval", "classic", "--depth", "6", "--order", order
        nodes = answer("best", "xiangqi", *options)["nodes"]
        yield f"textbook alpha-beta with `--order {order}`", f"{nodes:,} nodes", "", ""


def star() -> Iterator[Row]:
    rng, positions = random.Random(1), list[str]()
    while len(positions) < 50:
        moves: list[str] = []
        # Four moves each, with their rolls, and the next roll.
        while legal := (now := answer("moves", "einstein", "--moves", " ".join(moves)))["moves"]:
            if len(moves) == 17:
                positions.append(now["position"])
                break
            moves.append(rng.choice(legal))
    names = "expectimax", "star1", "star2", "auto"
    plain, *pruned = (
        answers("best", "einstein", "--depth", "5", "--algorithm", name, positions=positions)
        for name in names
    )
    for name, found in zip(names[1:], pruned, strict=True):
        assert all(abs(a["value"] - b["value"]) < 1e-9 for a, b in zip(plain, found, strict=True))
        saved = 1 - sum(it["nodes"] for it in found) / sum(it["nodes"] for it in plain)
        yield f"EinStein nodes that `{name}` saves against expectimax", f"{saved:.0%}", "", ""


GROUPS: dict[str, Callable[[], Iterator[Row]]] = {
    group.__name__: group
    for group in (perft, search, threads, mates, solve, minimax, overheads)
    + (ordering, star, players, training, small_boards)
    + (pikafish, chariot, scan, endings, compiling)
    + (draughts_perft, dame, tablebase, paths)
    + (values, equilibria, matrices, tricks, ismcts)
    + (learned, techniques, two_threads, network_training)
    + (python, open_spiel, levels)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", help=f"any of {', '.join(GROUPS)}")
    names = parser.parse_args().groups or list(GROUPS)
    if unknown := set(names) - set(GROUPS):
        parser.error(f"no such group: {', '.join(unknown)}")
    build()
    print("| | plywise | peer | plywise is faster by |\n| --- | --- | --- | --- |")
    for name in names:
        for row in GROUPS[name]():
            print("| " + " | ".join(row) + " |", flush=True)


if __name__ == "__main__":
    main()
