"""How strong a game's rules alone, and `learn`, make a player. The whole table takes hours.

Each row, each learned player and each game of a match is kept in FOLDER, so the same command
resumes. Name rows to run only those; --list shows them, with the processor time that each takes.
The row `python` needs the package plywise and OpenSpiel, and the rows `rhino*` need GRhino: its
command comes from GTP_RHINO. The row `backgammon` needs `gnubg` on the PATH.
"""

import argparse
import functools
import json
import os
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from program import ROOT, Answer

CRATE = ROOT / "benchmarks" / "rust"
MILLISECONDS = 20


class Row(NamedTuple):
    game: str
    learns: bool
    opponent: str
    """As rust/main.rs names it, `rhino` and a level, `gnubg`, or `nobody`."""
    handicap: float
    """How many times our time the opponent has, or about takes."""
    plies: int
    """Roughly, to tell how long the row takes."""


ROWS = {
    "auto-othello": Row("othello", False, "uct", 1, 56),
    "auto-breakthrough": Row("breakthrough", False, "uct", 1, 50),
    "auto-hex": Row("hex", False, "uct", 1, 40),
    "othello": Row("othello", True, "uct", 10, 56),
    "breakthrough": Row("breakthrough", True, "uct", 10, 50),
    "hex": Row("hex", True, "uct", 1, 30),
    "hex-tenfold": Row("hex", True, "uct", 10, 30),
    "rhino3": Row("othello", True, "rhino3", 1, 56),
    "rhino5": Row("othello", True, "rhino5", 100, 56),
    "kalah": Row("kalah", True, "hand", 1, 35),
    "einstein": Row("einstein", True, "hand", 1, 16),
    "clobber": Row("clobber", True, "uct", 10, 20),
    "dots": Row("dots", True, "uct", 10, 36),
    "splendor": Row("splendor", True, "hand", 1, 110),
    "splendor-blind": Row("splendor-blind", True, "hand", 1, 110),
    "hearts": Row("hearts", True, "auto", 1, 52),
    "no-thanks": Row("no-thanks", True, "auto", 1, 100),
    "backgammon": Row("backgammon", True, "gnubg", 50, 100),
    "tiles": Row("tiles", True, "nobody", 0, 700),
    "piles": Row("piles", True, "nobody", 0, 50),
    "python": Row("python", True, "openspiel", 1, 24),
}


@functools.cache
def program() -> str:
    if "SELF_TAUGHT" in os.environ:
        return os.environ["SELF_TAUGHT"]
    target = ROOT / "target" / "self_taught"
    build = "cargo", "build", "--release", "--quiet", "--target-dir", str(target)
    subprocess.run(build, cwd=CRATE, check=True)
    return str(target / "release" / "self-taught")


def ask(*args: object) -> Answer:
    answer: Answer = json.loads(subprocess.check_output([program(), *map(str, args)]))
    return answer


def kept(file: Path, make: Callable[[], Answer]) -> Answer:
    if not file.exists():
        text = json.dumps(make())
        file.write_text(text)
    answer: Answer = json.loads(file.read_text())
    return answer


def play(name: str, row: Row, args: argparse.Namespace) -> Answer:
    player: Path = args.folder / f"{row.game}.safetensors"
    journal = args.folder / f"{name}.jsonl"

    if row.game == "python":
        # Imported here, since only this row needs its packages.
        import from_rules_python

    def learn() -> Answer:
        # A run that was cut short would go on, and so have more than its time.
        player.unlink(missing_ok=True)
        if row.game == "python":
            return from_rules_python.learn(player, 2 * args.seconds, args.jobs)
        return ask(row.game, "learn", player, args.seconds, args.jobs)

    learned = kept(player.with_suffix(".learned"), learn) if row.learns else None
    if row.game == "python":
        found = from_rules_python.match(player, journal, args.games, MILLISECONDS / 1000)
    elif row.opponent == "nobody":
        found = ask(row.game, "score", args.games, args.jobs, player, MILLISECONDS)
    else:
        opponent = row.opponent
        if opponent == "gnubg":
            opponent = f"peer:gnubg -t -q -p '{CRATE / 'gnubg_peer.py'}'"
        if opponent.startswith("rhino"):
            opponent = f"gtp:{os.environ['GTP_RHINO']} --level {opponent[-1]}"
        sides = (
            player if row.learns else "auto",
            MILLISECONDS,
            opponent,
            MILLISECONDS * row.handicap,
        )
        found = ask(row.game, "match", journal, args.games, args.jobs, *sides)
    return found | {"learned": learned}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW")
    parser.add_argument("--folder", type=Path, default=ROOT / "runs" / "self_taught")
    parser.add_argument("--seconds", type=int, default=300, help="of learning; Python has twice")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--list", action="store_true")
    args = parser.parse_args()
    if unknown := set(args.rows) - set(ROWS):
        parser.error(f"there is no row {min(unknown)}; choose from {', '.join(ROWS)}")
    args.folder = args.folder.resolve() / f"{args.seconds}s-{args.jobs}jobs-{args.games}games"
    taught = set()
    for name in args.rows or ROWS:
        row = ROWS[name]
        if args.list:
            is_new = row.learns and row.game not in taught
            taught |= {row.game} if row.learns else set()
            learning = is_new * args.seconds * args.jobs * (1 + (row.game == "python")) / 60
            playing = args.games * row.plies / 2 * (1 + row.handicap) * MILLISECONDS / 60_000
            print(f"{name}: {learning:.0f} + {playing:.0f} processor minutes to learn and to play")
        elif row.opponent.startswith("rhino") and "GTP_RHINO" not in os.environ:
            print(f"{name}: not played")
        else:
            args.folder.mkdir(parents=True, exist_ok=True)
            found = kept(args.folder / f"{name}.json", functools.partial(play, name, row, args))
            result = f"{found['score']:.1%}" if "score" in found else found["mean"]
            print(f"{name}: {result}, {json.dumps(found)}", flush=True)


if __name__ == "__main__":
    main()
