"""A searcher's options, packed for a machine that does not have its files."""

import os
import pathlib
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from ._position import games


class Shipped:
    """Holds the file of weights that `eval` names, if it names one."""

    def __init__(self, options: Mapping[str, object]) -> None:
        self.options, self.weights = dict(options), None
        path = options.get("eval")
        if isinstance(path, str | os.PathLike):
            is_built_in = any(os.fspath(path).lower() in game.evaluators for game in games())
            self.weights = None if is_built_in else pathlib.Path(path).read_bytes()
        if isinstance(tables := options.get("tablebase"), str | os.PathLike):
            self.options["tablebase"] = os.path.abspath(tables)

    @contextmanager
    def unpacked(self) -> Iterator[dict[str, object]]:
        if self.weights is None:
            yield self.options
            return
        with tempfile.TemporaryDirectory() as folder:
            path = pathlib.Path(folder, "weights.safetensors")
            path.write_bytes(self.weights)
            yield self.options | {"eval": path}
