import doctest
import importlib
import inspect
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
        "._bot",
        "._explain",
        "._hidden",
        "._match",
        "._position",
        "._records",
        "._search",
        ".openspiel",
        ".pettingzoo",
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


def test_every_public_name_has_a_docstring():
    for module in plywise, plywise.openspiel, plywise.ray:
        for item in (getattr(module, name) for name in module.__all__):
            members = vars(item).items() if inspect.isclass(item) else ()
            for it in item, *(value for name, value in members if name[0] != "_"):
                assert it.__doc__ or not (inspect.isfunction(it) or inspect.isclass(it)), it
