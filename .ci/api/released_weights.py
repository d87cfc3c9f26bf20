"""Fails unless the release's built-in weights, as `--eval FILE`, give the values that they gave there."""

import gzip
import json
import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from released import FOLDER, RELEASE

DRAUGHTS = "draughts/eval/learned"
MIDDLE_GAME = "W:W25,27,28,30,32-35,37,38:B12-14,16,18,19,21,23,24,26"
# Each value is what the release's own program printed.
CASES = [
    ("xiangqi/eval/xiangqi.safetensors", "xiangqi --moves 'h2e2 h9g7 b0c2'", -44),
    (f"{DRAUGHTS}/draughts.safetensors", f"draughts --position {MIDDLE_GAME}", 100),
    (f"{DRAUGHTS}/checkers.safetensors", "checkers --position B:WK7,22,30:B5,9,K27", -22),
    (f"{DRAUGHTS}/russian.safetensors", "russian --moves c3-d4", 30),
    (f"{DRAUGHTS}/brazilian.safetensors", "brazilian --moves c3-d4", 27),
    (
        "twenty48/network/embedded.safetensors.gz",
        "2048 --position 2,0,0,0/4,2,0,0/64,16,8,2/16384,512,128,4",
        82912,
    ),
]


def value(path: str, position: str) -> float:
    show = "git", "show", f"{RELEASE}:crates/plywise-games/src/{path}"
    weights = subprocess.check_output(show, cwd=FOLDER)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "weights")
        file.write_bytes(gzip.decompress(weights) if path.endswith(".gz") else weights)
        search = "--algorithm", "expectimax", "--depth", "1", "--eval", str(file), "--json"
        said = subprocess.check_output(
            [os.environ["PLYWISE"], "best", *shlex.split(position), *search]
        )
    return float(json.loads(said)["value"])


def main() -> None:
    for path, position, expected in CASES:
        if (found := value(path, position)) != expected:
            sys.exit(f"{path} of {RELEASE} gives {found}, not {expected}, for {position}")


if __name__ == "__main__":
    main()
