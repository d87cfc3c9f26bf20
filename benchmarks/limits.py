#!/usr/bin/env python3
"""Tries the limits that the docs state, at the limit and far past it, in 4 GB and a minute each."""

import resource
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass

from program import PROGRAM, ROOT, build

MEMORY_BYTES, SECONDS = 4 << 30, 60
MB = 1 << 20
HORSES = ["h0g2", "h9g7", "g2h0", "g7h9"]


@dataclass(frozen=True)
class Limit:
    """`{n}` in the command stands for the size, and `file` makes the contents of the file `in`."""

    name: str
    within: int
    beyond: int
    command: str
    file: Callable[[int], str] = lambda _: ""


def shuffling(plies: int) -> str:
    return " ".join(HORSES[ply % 4] for ply in range(plies))


def comparisons(count: int) -> str:
    return "".join(f"a{it % 199} >= a{it % 199 + 1}\n" for it in range(count))


def matrix(side: int) -> str:
    return f'NFG 1 R "" {{ "" "" }} {{ {side} {side} }} ' + "1 -1 " * min(side * side, MB)


def stored(name: str) -> str:
    return (ROOT / "crates/plywise-cli/tests/stored/v2" / name).read_text()


LIMITS = [
    Limit(
        "line of positions", MB, 500 * MB, "moves connect4 --positions in", lambda n: "4".ljust(n)
    ),
    Limit("threads", 256, 60_000, "best connect4 --depth 2 --threads {n}"),
    Limit("hash, in GB", 2, 6400, "best connect4 --depth 2 --hash {n}GB"),
    Limit("tic-tac-toe's side", 15, 10**9, "best tictactoe --depth 2 --rule size={n}"),
    Limit(
        "2048's side",
        6,
        10**9,
        "autoplay 2048 --nodes 1 --algorithm minimax --assume chance=adversary --eval score --rule size=2x{n}",
    ),
    Limit("2048's tile", 2**40, 2**200, "best 2048 --depth 2 --position {n},{n}/2,0"),
    Limit("policy's positions", 3, 15, "solve tictactoe --rule size={n} --policy out"),
    Limit("paths' positions", 3, 15, "paths tictactoe --rule size={n}"),
    Limit("tablebase's pieces", 4, 20, "tablebase checkers --pieces {n} --output out"),
    Limit("tree's nesting", 1000, 10**7, "explain in", lambda n: "(" * n + "1" + ")" * n),
    Limit("tree's nodes", 30_000_000, 150_000_000, "explain in", lambda n: f"({'1 ' * (n - 1)})"),
    Limit("tree's file", 512 * MB, 1500 * MB, "explain in", lambda n: "(1 2)".ljust(n)),
    Limit("tree's players", 8, 10**6, "explain in", lambda n: f"p1(<{','.join('1' * n)}>)"),
    Limit("game's tree, in plies", 8, 99, "explain connect4 --depth {n}"),
    Limit(
        "lottery's nesting",
        64,
        20_000,
        "utility --lottery {text}",
        lambda n: "1:(" * n + "1:1" + ")" * n,
    ),
    Limit("comparisons", 200, 50_000, "utility --preferences in", comparisons),
    Limit(
        "preferences' file", MB, 500 * MB, "utility --preferences in", lambda n: "a > b".ljust(n)
    ),
    Limit(
        "record's size",
        4 * MB - 99,
        500 * MB,
        "convert in",
        lambda n: "h2e2 {" + "words\n" * (n // 6) + "}",
    ),
    Limit(
        "record's moves", 100_000, 10**7, "convert in", lambda n: "h2e2\n" + "(b2e2)\n" * (n - 1)
    ),
    Limit("record's plies", 5000, 500_000, "convert in", shuffling),
    Limit(
        "record's nesting", 200, 500_000, "convert in", lambda n: "h2e2 " + "(b2e2 " * n + ")" * n
    ),
    Limit(
        "record's tags",
        1000,
        200_000,
        "convert in",
        lambda n: "".join(f'[T{it} "x"]\n' for it in range(n)) + "h2e2",
    ),
    Limit(
        "book's plies",
        200,
        10**6,
        "book xiangqi --from in --plies {n} --min-games 1 --output out",
        lambda _: "h2e2 h9g7 1-0",
    ),
    Limit("matrix's side", 300, 10**6, "equilibrium in --iterations 1", matrix),
    Limit("hidden game's dice", 1, 5, "equilibrium liars-dice --rule dice={n} --iterations 1"),
    Limit(
        "strategy's file",
        256 * MB,
        1500 * MB,
        "equilibrium poker --rule deck=kuhn --assess in",
        lambda n: stored("strategy.json").ljust(n),
    ),
    Limit(
        "tuning's file",
        MB,
        500 * MB,
        "best russian --depth 2 --tuning in",
        lambda n: stored("tuning.json").rjust(n),
    ),
    Limit("level", 6, 200, "best connect4 --level {n} --time 10ms"),
    Limit(
        "random tree's depth on a sheet",
        3,
        6,
        "explain --random --depth {n} --branching 3 --sheet 1 --output out.html",
    ),
    Limit(
        "exercise's width, in plies",
        1,
        2,
        "explain xiangqi --depth {n} --question --output out.html",
    ),
    Limit("samples of chance", 1000, 10**30, "best einstein --moves 4 --depth 2 --samples {n}"),
    Limit(
        "explained playouts",
        1000,
        10**9,
        "explain connect4 --depth 3 --algorithm mcts --playouts {n}",
    ),
]


def cap_memory() -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))


def attempt(limit: Limit, size: int) -> tuple[int, float, str]:
    with tempfile.TemporaryDirectory() as folder:
        text = limit.file(size)
        with open(f"{folder}/in", "w") as file:
            file.write(text)
        args = [word.format(n=size, text=text) for word in limit.command.split()]
        began = time.perf_counter()
        try:
            done = subprocess.run(
                [PROGRAM, *args],
                cwd=folder,
                capture_output=True,
                timeout=SECONDS,
                preexec_fn=cap_memory,
                check=False,
            )
        except subprocess.TimeoutExpired:
            return -1, SECONDS, "it takes too long"
        return (
            done.returncode,
            time.perf_counter() - began,
            done.stderr.decode().split("\n")[0][:120],
        )


def main() -> int:
    build()
    failures = 0
    for limit in LIMITS:
        within, beyond = attempt(limit, limit.within), attempt(limit, limit.beyond)
        is_kept = (within[0], beyond[0]) == (0, 2)
        failures += not is_kept
        times = f"{within[1]:.1f} s, refused in {beyond[1]:.1f} s"
        print(
            "ok  " if is_kept else "FAIL",
            f"{limit.name}: {times}",
            within[2],
            beyond[2],
            flush=True,
        )
    return failures


if __name__ == "__main__":
    raise SystemExit(main())
