#!/usr/bin/env python3
"""Plays fast games through each engine protocol, with random stops and pondering.

It fails on an illegal move, an error, a hang, or memory that grows. Moves are judged by the Python
package, whose rules the tests hold to other programs. It needs Linux.
"""

import argparse
import random
import re
import signal
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

import plywise

from program import PROGRAM, build

PATIENCE_SECONDS = 10
MAX_PLIES = 100
# The table is touched a page at a time, so it is small enough to fill in the first games.
HASH = "1MB"
MAX_GROWTH_MEGABYTES = 4


@dataclass(frozen=True)
class Protocol:
    game: str
    greeting: str
    new_game: str
    position: str
    limits: list[str]
    think: str
    ponder: str
    endless: str
    ponder_hit: str
    answer: str


def xiangqi(greeting: str, new_game: str, limits: list[str]) -> Protocol:
    going = "go {}", "go ponder {}", "go infinite", "ponderhit"
    # UCCI's `nobestmove` is passed over, since it also answers a `stop` that comes too late.
    position, answer = "position startpos moves {}", r"bestmove (\S+)"
    return Protocol("xiangqi", greeting, new_game, position, limits, *going, answer)


PROTOCOLS = {
    "uci": xiangqi("uci", "ucinewgame", ["nodes 200", "depth 2", "movetime 0", "wtime 9 btime 9"]),
    "ucci": xiangqi(
        "ucci\nsetoption usemillisec true", "setoption newgame", ["nodes 200", "depth 2", "time 9"]
    ),
    "hub": Protocol(
        "draughts",
        "hub\ninit",
        "new-game",
        'pos moves="{}"',
        ["nodes=200", "depth=2", "move-time=0", "time=0.009"],
        "level {}\ngo think",
        "level {}\ngo ponder",
        "go analyze",
        "ponder-hit",
        r"done(?: move=(\S+))?",
    ),
}


class Engine:
    def __init__(self, protocol: Protocol, threads: int) -> None:
        command = [str(PROGRAM), "engine", protocol.game, "--hash", HASH, "--threads", str(threads)]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True)
        self.protocol = protocol
        self.say(protocol.greeting)

    def say(self, text: str) -> None:
        print(text, file=self.process.stdin, flush=True)

    def answer(self) -> str:
        assert self.process.stdout
        signal.alarm(PATIENCE_SECONDS)
        for line in self.process.stdout:
            assert "error" not in line, line
            if found := re.match(self.protocol.answer, line):
                signal.alarm(0)
                return found[1] or ""
        raise RuntimeError("the engine ended")

    def move(self, moves: list[str], rng: random.Random) -> str:
        protocol, limit = self.protocol, rng.choice(self.protocol.limits)
        start, end = rng.choice(
            [
                (protocol.think, ""),
                (protocol.think, "stop"),
                (protocol.endless, "stop"),
                (protocol.ponder, "stop"),
                (protocol.ponder, protocol.ponder_hit),
                (protocol.ponder, f"{protocol.ponder_hit}\nstop"),
            ]
        )
        self.say(f"{protocol.position.format(' '.join(moves))}\n{start.format(limit)}")
        if rng.random() < 0.5:
            time.sleep(rng.uniform(0, 0.0005))
        self.say(end)
        return self.answer()

    def megabytes(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.findall(r"VmRSS:\s*(\d+)", status)[0]) / 1024


def successor(position: plywise.Position, move: str) -> plywise.Position:
    """Hub names a capture's start, its end, and then the pieces taken."""
    if "x" not in move:
        return position.after(move)
    start, end, *taken = move.split("x")
    legal = position.moves()
    options = [position.after(it) for it in legal if re.fullmatch(rf"{start}(x\d+)*x{end}", it)]
    [after] = [it for it in options if not set(taken) & set(re.findall(r"\d+", str(it)))]
    return after


def soak(name: str, games: int, threads: int) -> None:
    protocol, rng, plies, early = PROTOCOLS[name], random.Random(1), 0, 0.0
    engine = Engine(protocol, threads)
    try:
        for number in range(games):
            engine.say(protocol.new_game)
            position, moves = plywise.Position(protocol.game), list[str]()
            while not position.result and len(moves) < MAX_PLIES:
                moves.append(engine.move(moves, rng))
                position = successor(position, moves[-1])
            plies += len(moves)
            if number == games // 10:
                early = engine.megabytes()
        late = engine.megabytes()
        print(f"{name}: {games} games, {plies} moves, memory from {early:.1f} to {late:.1f} MB")
        assert late < early + MAX_GROWTH_MEGABYTES
    finally:
        engine.process.kill()


def hang(*_: object) -> None:
    raise TimeoutError("the engine gives no answer")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--threads", type=int, default=1)
    args = parser.parse_args()
    build()
    signal.signal(signal.SIGALRM, hang)
    for name in PROTOCOLS:
        soak(name, args.games, args.threads)


if __name__ == "__main__":
    main()
