"""Fails if a snapshot lacks anything that the release had, as git has it at that commit.

The snapshots are held to the code by `check` and by the Python tests.
"""

import ast
import re
import subprocess
import sys
from pathlib import Path

RELEASE = "17a8445"
FOLDER = Path(__file__).parent


def git(*args: str) -> str:
    return subprocess.check_output(["git", *args], cwd=FOLDER, text=True)


def parameters(line: str) -> tuple[list[str], set[str], set[str]]:
    """Those that go by position, those that go by name alone, and those that must be given."""
    function = ast.parse(f"def f({line.partition('(')[2]}: ...").body[0]
    assert isinstance(function, ast.FunctionDef)
    found = function.args
    placed = [*found.posonlyargs, *found.args]
    defaults = [None] * (len(placed) - len(found.defaults)) + found.defaults + found.kw_defaults
    pairs = list(zip([*placed, *found.kwonlyargs], defaults, strict=True))
    texts = [it.arg + (f"={ast.unparse(default)}" if default else "") for it, default in pairs]
    rest = {mark for mark, it in (("*", found.vararg), ("**", found.kwarg)) if it}
    needed = {it.arg for it, default in pairs if default is None}
    return texts[: len(placed)], {*texts[len(placed) :], *rest}, needed


def extends(now: str, then: str) -> bool:
    """Whether a Python function takes every call that it took."""
    if now.partition("(")[0] != then.partition("(")[0] or not now[-1] == then[-1] == ")":
        return False
    (placed, named, needed), (old_placed, old_named, old_needed) = map(parameters, (now, then))
    return placed[: len(old_placed)] == old_placed and old_named <= named and needed <= old_needed


def promised(line: str) -> str:
    """A line of Rust without what is private: a struct's fields, and the module that defines a type.

    The line that declares a type keeps the path by which users name it.
    """
    if re.match(r"(#\[\w+\] )?pub (struct|enum|trait) ", line):
        return re.sub(r"\(_(, _)*\)$", "", line)
    return re.sub(r"\b(plywise\w*)(::[a-z0-9_]+)+(?=::[A-Z][a-z])", r"\1", line)


def lost(snapshot: str) -> list[str]:
    now = (FOLDER / snapshot).read_text().splitlines()
    then = git("show", f"{RELEASE}:./{snapshot}").splitlines()
    if snapshot == "python.txt":
        return [old for old in then if old not in now and not any(extends(it, old) for it in now)]
    kept = set(map(promised, now))
    return [old for old in then if promised(old) not in kept]


def main() -> None:
    snapshots = [it for it in git("ls-tree", "--name-only", RELEASE).split() if it.endswith(".txt")]
    broken = [f"{snapshot}: {line}" for snapshot in snapshots for line in lost(snapshot)]
    stored = ":/crates/plywise-cli/tests/stored/v1"
    broken += git("diff", "--name-only", RELEASE, "--", stored).splitlines()
    if broken:
        sys.exit("\n".join([f"These were released in {RELEASE}, and must not change:", *broken]))


if __name__ == "__main__":
    main()
