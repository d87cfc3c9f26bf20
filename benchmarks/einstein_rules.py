#!/usr/bin/env python3
"""Plays seeded random EinStein games in OpenSpiel, and holds plywise to the same moves and ends."""

import random
from typing import Any

import pyspiel

from program import answers, build

GAMES = 300


def position(state: Any, mover: int, die: str) -> str:
    """OpenSpiel's black, its player 0, starts top left, as our first player does."""

    def letter(cell: str) -> str:
        return "." if cell == "__" else chr(ord("A" if cell[0] == "b" else "a") + int(cell[1]) - 1)

    rows = ("".join(map(letter, row.strip("|").split("||"))) for row in str(state).split())
    return f"{'/'.join(rows)} {mover + 1} {die}"


def main() -> int:
    build()
    rng = random.Random(1)
    # Each position, with its number of moves and its payoffs.
    expected: list[tuple[str, int, list[float] | None]] = []
    for _ in range(GAMES):
        state = pyspiel.load_game("einstein_wurfelt_nicht").new_initial_state()
        action = mover = 0
        while not state.is_terminal():
            if not state.is_chance_node():
                mover = state.current_player()
                count = len(state.legal_actions())
                expected.append((position(state, mover, str(action + 1)), count, None))
            state.apply_action(action := rng.choice(state.legal_actions()))
        expected.append((position(state, 1 - mover, "-"), 0, state.returns()))

    found = answers("moves", "einstein", positions=[text for text, _, _ in expected])
    differ = [
        text
        for (text, count, payoffs), it in zip(expected, found, strict=True)
        if "error" in it
        or (len(it["moves"]), (it["result"] or {}).get("payoffs")) != (count, payoffs)
    ]
    print(f"{len(expected)} positions, {len(differ)} differ from OpenSpiel", *differ[:5], sep="\n")
    return int(bool(differ))


if __name__ == "__main__":
    raise SystemExit(main())
