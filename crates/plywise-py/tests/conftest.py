import json
import os
import signal
import subprocess
import sys
import threading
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


@pytest.fixture
def ctrl_c():
    """Presses Ctrl-C soon. A shell's background job starts with it ignored, so this turns it on."""
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT])
    timer.start()
    yield
    timer.cancel()
    signal.signal(signal.SIGINT, handler)


@pytest.fixture
def script(tmp_path):
    """Gives the command that runs some lines of Python, with the sample games at hand."""

    def write(lines):
        path = tmp_path / "script.py"
        prelude = f"import sys\nsys.path.append({str(Path(__file__).parent)!r})\n"
        path.write_text(f"{prelude}import plywise\nfrom sample_games import *\n{lines}\n")
        return [sys.executable, str(path)]

    return write
