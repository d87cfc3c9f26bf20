import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


@pytest.fixture(scope="session")
def program():
    """The plywise program, as `cargo test` leaves it unless PLYWISE names another."""
    return os.environ.get("PLYWISE", str(ROOT / "target" / "debug" / "plywise"))


@pytest.fixture(scope="session")
def command_line(program):
    def run(*args):
        return json.loads(subprocess.check_output([program, *map(str, args), "--json"]))

    return run
