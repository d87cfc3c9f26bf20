import doctest
import importlib
import inspect
import os
import re

import nbclient
import nbformat
import plywise
import plywise.openspiel
import plywise.ray
import pytest


@pytest.mark.parametrize(
    "name",
    [
        "",
        "._batches",
        "._explain",
        "._hidden",
        "._match",
        "._position",
        "._records",
        "._search",
        ".openspiel",
    ],
)
def test_the_examples_in_docstrings_run(name):
    failed, attempted = doctest.testmod(importlib.import_module(f"plywise{name}"))
    assert (failed, attempted > 0) == (0, True)


def test_the_examples_in_the_manual_run(pytestconfig, tmp_path, monkeypatch):
    page = (pytestconfig.rootpath / "docs" / "python.md").read_text()
    blocks = re.findall(r"```pycon\n(.*?)```", page, re.DOTALL)
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, "python.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert (failed, attempted > 0) == (0, True)


def test_the_notebook_runs_and_draws(pytestconfig):
    notebook = nbformat.read(pytestconfig.rootpath / "docs" / "tour.ipynb", as_version=4)
    nbclient.execute(notebook, timeout=120)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert {"image/svg+xml", "text/html"} <= {kind for it in outputs for kind in it.get("data", {})}


def line(name, function):
    assert function.__doc__, name
    parameters = inspect.signature(function).parameters.values()
    return f"{name}{inspect.Signature([it.replace(annotation=it.empty) for it in parameters])}"


def members(name, kind):
    assert kind.__doc__, name
    for member in sorted({*vars(kind), *getattr(kind, "__annotations__", ())}):
        value = vars(kind).get(member)
        # The constructors of results have no docstring, and are no part of the API.
        if inspect.isfunction(value) and (
            member[0] != "_" or member == "__init__" and value.__doc__
        ):
            yield line(f"{name}.{member}", value)
        elif member[0] != "_":
            yield f"{name}.{member}"


def signatures():
    """Every public name, with the parameters that callers may rely on."""
    for module in plywise, plywise.openspiel, plywise.ray:
        for name in module.__all__:
            item, name = getattr(module, name), f"{module.__name__}.{name}"
            yield line(name, item) if inspect.isfunction(item) else name
            yield from members(name, item) if inspect.isclass(item) else ()
    yield from (f"match(**options): {key}" for key in plywise._match.MatchOptions.__annotations__)


def test_the_public_names_are_those_of_the_snapshot(pytestconfig):
    snapshot = pytestconfig.rootpath / ".ci" / "api" / "python.txt"
    if "PLYWISE_UPDATE" in os.environ:
        snapshot.write_text("".join(f"{line}\n" for line in signatures()))
    assert list(signatures()) == snapshot.read_text().splitlines()
