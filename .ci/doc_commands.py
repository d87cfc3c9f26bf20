"""Checks the docs' links, and runs each plywise command that they show, with its effort cut down, in a scratch folder.

The browser tests run `serve` and `site`, and the Rust tests compare the guide's output and pictures.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = os.environ.get("PLYWISE", str(ROOT / "target" / "debug" / "plywise"))
SMALL = {
    "--clock": "200ms+5ms",
    "--delay": "0",
    "--depth": "1",
    "--ending": "NvA",
    "--epochs": "1",
    "--games": "2",
    "--grow": "3",
    "--last-stage": "2",
    "--nodes": "50",
    "--pieces": "3",
    "--time": "2ms",
    "--tuples": "6x5",
}
XIANGQI, DRAUGHTS = "1. 炮二平五 马8进7 *\n", '[GameType "20"]\n1. 32-28 19-23 *\n\n'
# A record's format is told by its contents, whatever its name.
FILES = {
    "game.pgn": XIANGQI,
    "book.xqf": XIANGQI,
    "club.pdn": 3 * DRAUGHTS,
    "lecture.tree": "((3 12) (2 8))",
    "game.efg": (ROOT / "fuzz" / "seeds" / "trees" / "efg").read_text(),
}


def run_small(args: list[str]) -> int:
    """Stands in for the program."""
    if args[0] in ("serve", "site"):
        return 0
    added = {"match": ["--games", "--max-plies"], "selfplay": ["--max-plies"]}
    added |= {"tune": ["--games", "--max-plies", "--nodes"]}
    added |= {"analyse": ["--time"], "autoplay": ["--delay"]}
    for flag in added.get(args[0], []):
        args += [] if flag in args else [flag, ""]
    small = SMALL | {"--max-plies": "30"} | ({"--games": "64"} if args[0] == "selfplay" else {})
    args = [small.get(flag, arg) for flag, arg in zip(["", *args], args, strict=False)]
    args = [arg.replace("dame hub", f"{shlex.quote(PROGRAM)} engine draughts") for arg in args]
    args = [arg.replace("'plywise engine", f"'{PROGRAM} engine") for arg in args]
    if args[:2] == ["autoplay", "2048"] and "--watch" in args:
        args += ["--rule", "size=3x3"]
    status = subprocess.run([PROGRAM, *args], stdin=subprocess.DEVNULL, check=False).returncode
    if status:
        print("plywise", shlex.join(args), file=sys.stderr)
        # A failure before `&&` would not end the block.
        Path("failed").touch()
    return status


def broken_links(page: Path) -> list[str]:
    def is_there(path: str, heading: str) -> bool:
        target = page.parent / path if path else page
        titles = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE) if heading else []
        anchors = [re.sub(r"[^\w -]", "", it.lower()).replace(" ", "-") for it in titles]
        return heading in anchors if heading else target.exists()

    links = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text())
    return [
        f"{page.name}: {path}#{heading}" for path, heading in links if not is_there(path, heading)
    ]


def main() -> int:
    pages = *ROOT.glob("*.md"), *sorted((ROOT / "docs").glob("*.md"))
    if broken := [link for page in pages for link in broken_links(page)]:
        print("These links lead nowhere:", *broken, sep="\n", file=sys.stderr)
        return 1
    stand_in = f'plywise() {{ {shlex.join([sys.executable, __file__])} "$@"; }}\n'
    blocks = 0
    for page in pages:
        with tempfile.TemporaryDirectory() as folder:
            shutil.copytree(ROOT / "docs" / "trees", Path(folder, "trees"))
            Path(folder, "pictures").mkdir()
            for name, text in FILES.items():
                Path(folder, name).write_text(text)
            for block in re.findall(r"```sh\n(.*?)```", page.read_text(), re.DOTALL):
                block = re.sub(r"^(cargo install|rustup) .*\n", "", block, flags=re.MULTILINE)
                block = block.replace("cargo run --release -- ", "plywise ")
                if re.search(r"^plywise ", block, re.MULTILINE):
                    script = ["bash", "-ec", stand_in + block]
                    done = subprocess.run(
                        script, cwd=folder, stdout=subprocess.DEVNULL, check=False
                    )
                    if done.returncode or Path(folder, "failed").exists():
                        print(f"A command in {page.name} fails", file=sys.stderr)
                        return 1
                    blocks += 1
    print(f"{blocks} blocks of commands run")
    return int(blocks == 0)


if __name__ == "__main__":
    raise SystemExit(run_small(sys.argv[1:]) if sys.argv[1:] else main())
