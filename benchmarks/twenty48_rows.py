"""2048: the players' scores, and the speed of play and of training.

TDL2048 may name the program of TDL2048+.
"""

import os
import re
import statistics
import subprocess
import tempfile
from collections.abc import Iterator

from program import Answer, Row, answer

TILES = "2048", "8192", "16384", "32768"


def autoplay(options: str) -> Row:
    found = answer("autoplay", "2048", *options.split())
    mean = found["mean_score"]
    tiles = ", ".join(f"{tile} in {found['reached'].get(tile, 0):.0%}" for tile in TILES)
    figures = f"{mean:,.0f} ± {found['score_interval'][1] - mean:,.0f}; {tiles}"
    return f"2048 `{options}`", f"{figures}; {speed(found):,.0f} moves/s", "", ""


def speed(played: Answer) -> float:
    return float(played["moves"] / played["seconds"])


def players() -> Iterator[Row]:
    pessimist = "--algorithm alphabeta --assume chance=adversary --eval score"
    for options in (
        f"{pessimist} --depth 4 --games 40",
        "--eval heuristic --depth 2 --games 200",
        "--depth 1 --games 500",
        "--depth 2 --games 500",
        "--depth 3 --games 100",
    ):
        yield autoplay(f"{options} --jobs 1")


def train(games: str, threads: int) -> Answer:
    with tempfile.TemporaryDirectory() as folder:
        options = "--tuples", "4x6", "--games", games, "--threads", str(threads)
        return answer("train", "2048", *options, "--output", f"{folder}/network")


def training() -> Iterator[Row]:
    # What two cores gain depends on whether they share a cache, which a virtual machine's may not.
    pairs = [[train("6k", threads)["moves_per_second"] for threads in (1, 2)] for _ in range(3)]
    alone, together = (statistics.mean(column) for column in zip(*pairs, strict=True))
    yield "2048 training on two threads against one", f"{together / alone:.2f}x", "", ""
    what = "2048 training with four 6-tuples, moves/s"
    if "TDL2048" not in os.environ:
        yield what, f"{alone:,.0f}", "not played", ""
        return
    # The same rule of learning: TD(0.5) with temporal coherence.
    options = "-n", "4x6patt", "-a", "1", "coherence", "-l", "0.5", "-t", "12"
    said = subprocess.check_output([os.environ["TDL2048"], *options], text=True)
    blocks = [(float(ms), float(ops)) for ms, ops in re.findall(r"([\d.]+)ms ([\d.]+)ops", said)]
    peer = sum(ms * ops for ms, ops in blocks) / sum(ms for ms, _ in blocks)
    yield what, f"{alone:,.0f}", f"{peer:,.0f}", f"{alone / peer:.2f}x"


def small_boards() -> Iterator[Row]:
    for size in "2x4", "3x3":
        found = answer("solve", "2048", "--rule", f"size={size}")
        yield f"solving {size} 2048", f"{found['value']:.9f} in {found['seconds']:.0f} s", "", ""
