"""GNU Backgammon at 0 plies, for peers.rs. Run it as `gnubg -t -q -p gnubg_peer.py`."""

import sys

import gnubg

POINTS = 25
CONTEXT = {"cubeful": 0, "plies": 0, "deterministic": 1, "prune": 0, "noise": 0.0}


def after_best_move(dice: list[int], own: list[int], other: list[int]) -> list[int]:
    gnubg.command(f"set dice {dice[0]} {dice[1]}")
    points = gnubg.findbestmove((tuple(other), tuple(own)), gnubg.cubeinfo(), CONTEXT)
    for start, end in zip(points[::2], points[1::2], strict=True):
        own[start - 1] -= start > 0
        if end > 0:
            own[end - 1] += 1
            other[-1], other[24 - end] = other[-1] + other[24 - end], 0
    return own + other


# A match to one point has no cube, and gammons count for nothing.
for command in "set display off", "set player both human", "new match 1":
    gnubg.command(command)
for line in sys.stdin:
    dice, numbers = [int(it) for it in line.split()[:2]], [int(it) for it in line.split()[2:]]
    now, *ends = (numbers[at : at + 2 * POINTS] for at in range(0, len(numbers), 2 * POINTS))
    print(f"\n={ends.index(after_best_move(dice, now[:POINTS], now[POINTS:]))}", flush=True)
