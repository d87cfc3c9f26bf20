"""A search, step by step."""

import html
import math
import os
import pathlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, SupportsFloat

from . import _native
from ._game import Points
from ._position import Position, games, native
from ._search import Assumptions, Evaluator

LARGEST_FILE = 512 << 20


class Lottery:
    """A chance node of a tree, from probabilities and subtrees: `Lottery((0.5, 0), (0.5, 100))`."""

    def __init__(self, *branches: tuple[float | Fraction, object]) -> None:
        """Each branch is a probability and the subtree that it leads to."""
        self._branches = branches


@dataclass(frozen=True)
class Step:
    """One step of a search."""

    event: str
    """enter, probe, leaf, update, fold, cut or leave."""
    path: list[int]
    """Its node, as the index of each child on the way from the root."""
    value: float | tuple[float, ...] | None
    bound: str | None
    alpha: float | None
    beta: float | None
    text: str


@dataclass(frozen=True)
class _Frame:
    page: str

    def _repr_html_(self) -> str:
        # A frame keeps the page's script and styles apart from the notebook's.
        style = "width: 100%; height: 480px; border: 0; resize: vertical"
        page = html.escape(self.page)
        return f'<iframe sandbox="allow-scripts" style="{style}" srcdoc="{page}"></iframe>'

    def __repr__(self) -> str:
        return "<a search to step through, in a notebook>"


@dataclass(frozen=True)
class Explanation:
    """A search, recorded. `print` shows it in words, and a notebook draws it."""

    algorithm: str
    value: float | tuple[float, ...]
    """The root's value, or a payoff for each player."""
    bound: str
    """exact, or else lower or upper if the value lies outside the first window."""
    best: int | None
    """The index of the child that the root chooses."""
    line: list[str]
    leaves_visited: int
    leaves_total: int
    nodes_visited: int
    nodes_total: int
    nodes_folded: int
    """The nodes that the steps and pictures leave out."""
    steps: list[Step] = field(repr=False)
    _found: _native.Explanation = field(repr=False, compare=False)

    def svg(self, *, question: bool = False) -> str:
        """The tree as the search left it, or with `question` the bare tree."""
        return self._found.svg(question)

    def dot(self, *, question: bool = False) -> str:
        """The same, for Graphviz."""
        return self._found.dot(question)

    def html(self) -> str:
        """A page that steps through the search, and needs no other file."""
        return self._found.html()

    def stepper(self) -> object:
        """That page, for a notebook to show."""
        return _Frame(self.html())

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        return self._found.text()


def explain(
    source: object,
    *,
    depth: int | None = None,
    algorithm: str = "auto",
    order: str = "given",
    window: tuple[float, float] | None = None,
    fail_hard: bool = False,
    layers: str | Sequence[str] | None = None,
    bounds: tuple[float, float] | None = None,
    assume: Assumptions | None = None,
    utility: str = "linear",
    eval: Evaluator | None = None,
    max_nodes: int | None = None,
) -> Explanation:
    """Searches a tree with a textbook algorithm, and records each step.

    `source` is nested lists, a tree's text, the `pathlib.Path` of a file, or a game to look `depth`
    plies into. In lists, levels alternate max and min unless `layers` says otherwise. A dict labels
    its children, a `Lottery` has uneven odds, and a leaf of `Points` pays each player.

    >>> found = explain([[3, 12], [2, 8]])
    >>> found.value, found.best, found.leaves_visited
    (3.0, 0, 3)

    `order` is given, reversed or best-first. `window` is the first alpha and beta, and `fail_hard`
    keeps values within it. Star1 and Star2 need `bounds` on the leaves. A tree of more than
    `max_nodes` is searched in full, and shown folded.
    """
    options = {
        "depth": depth,
        "algorithm": algorithm,
        "order": order,
        "window": window,
        "fail_hard": fail_hard,
        "layers": layers if layers is None or isinstance(layers, str) else ",".join(layers),
        "bounds": bounds,
        "assume": assume,
        "utility": utility,
        "eval": eval,
        "max_nodes": max_nodes,
        "banked": source.score if isinstance(source, Position) else None,
    }
    found = _native.explain(_readable(source, eval), options)
    steps = [Step(**_fields(Step, step)) for step in found.fields["steps"]]
    return Explanation(**_fields(Explanation, found.fields | {"steps": steps, "_found": found}))


def _fields(kind: type, given: Mapping[str, Any]) -> dict[str, Any]:
    """Those that a dataclass has. JSON gives a whole value as an int, and payoffs as a list."""
    fields = {name: given[name] for name in kind.__annotations__}
    for name in fields.keys() & {"value", "alpha", "beta"}:
        if (value := fields[name]) is not None:
            fields[name] = tuple(map(float, value)) if isinstance(value, list) else float(value)
    return fields


def _readable(source: Any, evaluator: object) -> object:
    if isinstance(source, str):
        is_name = any(source.lower() in (game.name, *game.aliases) for game in games())
        return native(Position(source), evaluator) if is_name else source
    if isinstance(source, os.PathLike):
        return file_bytes(source)
    return native(source, evaluator) if hasattr(source, "turn") else _text(source)


def file_bytes(path: os.PathLike[str]) -> bytes:
    with pathlib.Path(path).open("rb") as file:
        if len(data := file.read(LARGEST_FILE + 1)) > LARGEST_FILE:
            raise _native.Error(f"{path} is larger than {LARGEST_FILE} bytes")
    return data


def _text(tree: object) -> str:
    """Written without recursion, since a tree may be deeper than Python's stack."""
    words: list[str] = []
    # What is still to write: the text that leads in, and the node with its path, if there is one.
    waiting: list[tuple[str, Any, tuple[object, ...] | None]] = [("", tree, ())]
    while waiting:
        lead, node, path = waiting.pop()
        node = node.tolist() if hasattr(node, "tolist") else node
        if path is None:
            words.append(lead)
        elif len(path) > _native.MAX_NESTING:
            raise _native.Error(f"a tree may be nested at most {_native.MAX_NESTING} deep")
        elif isinstance(node, Points):
            words.append(f"{lead}<{','.join(_number(payoff, path) for payoff in node.payoffs)}>")
        elif (children := _children(node, path)) is None:
            words.append(lead + _number(node, path))
        elif not children:
            raise _native.Error(f"{_place(path)} has no children")
        else:
            words.append(lead + ("chance(" if isinstance(node, Lottery) else "("))
            waiting.append((")", None, None))
            waiting += [(lead, child, (*path, step)) for lead, step, child in reversed(children)]
    return " ".join(words)


def _children(node: object, path: tuple[object, ...]) -> list[tuple[str, object, object]] | None:
    """Each with the text that leads it in, and its index or label."""
    if isinstance(node, Lottery):
        branches = enumerate(node._branches)
        return [(f"{_odds(odds, path)}:", index, child) for index, (odds, child) in branches]
    if isinstance(node, Mapping):
        return [(f"{_quoted(label)}=", label, child) for label, child in node.items()]
    if isinstance(node, list | tuple | range):
        return [("", index, child) for index, child in enumerate(node)]
    return None


def _number(leaf: object, path: tuple[object, ...]) -> str:
    if isinstance(leaf, SupportsFloat) and math.isfinite(number := float(leaf)):
        return repr(number)
    raise _native.Error(f"{_place(path)} holds {leaf!r}, which is no finite number and no subtree")


def _odds(odds: object, path: tuple[object, ...]) -> str:
    return str(odds) if isinstance(odds, Fraction) else _number(odds, path)


def _quoted(label: object) -> str:
    return '"' + str(label).replace("\\", "\\\\").replace('"', '\\"') + '"'


def _place(path: tuple[object, ...]) -> str:
    return "tree" + "".join(f"[{step!r}]" for step in path)
