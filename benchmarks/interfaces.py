#!/usr/bin/env python3
"""Times each command and search through Rust, Python, the program and the page, beside its peer.

Each cell is a fresh process, from its start to its end, with its peak memory. The page's is one request
to a fresh server. Each case has a usual size, and one of about ten times the work. `silent` is the longest
that the program shows nothing on a terminal. Needs what run.py does. Give words to run only the cases that have them.
"""

import json
import os
import pty
import re
import select
import shlex
import subprocess
import sys
import tempfile
import time
import urllib.request
from dataclasses import dataclass
from pathlib import Path

from interface_cases import CASES, Case, prepare
from program import PROGRAM, ROOT, build

RUST = ROOT / "benchmarks" / "rust"
SEARCHES = Path(os.environ.get("PLYWISE_SEARCHES", ROOT / "target" / "release" / "searches"))
# A quick cell is the best of so many runs.
ROUNDS, QUICK_SECONDS = 3, 1.0


@dataclass(order=True)
class Cost:
    seconds: float
    megabytes: float
    silence: float = 0

    def __str__(self) -> str:
        return f"{self.seconds:.3g} s, {self.megabytes:.0f} MB"


def run(command: list[str], typed: str = "") -> Cost:
    """A child's peak memory starts at its parent's, so GNU time, which is small, does the starting."""
    ours, theirs = pty.openpty()
    with tempfile.NamedTemporaryFile("r") as report, tempfile.TemporaryFile("w+") as keys:
        print(typed, file=keys, flush=True)
        keys.seek(0)
        timed = ["time", "--format=%M", f"--output={report.name}", *command]
        began = heard = time.perf_counter()
        child = subprocess.Popen(
            timed, stdin=keys, stdout=theirs, stderr=theirs, env=os.environ | {"TERM": "xterm"}
        )
        silence, last, ended = 0.0, b"", os.pidfd_open(child.pid)
        while ours in select.select([ours, ended], [], [])[0]:
            last, now = (last + os.read(ours, 1 << 16))[-400:], time.perf_counter()
            silence, heard = max(silence, now - heard), now
        now = time.perf_counter()
        for descriptor in ours, theirs, ended:
            os.close(descriptor)
        if child.wait():
            raise RuntimeError(f"{shlex.join(command)}: {last.decode(errors='replace')}")
        return Cost(now - began, int(report.read()) / 1024, max(silence, now - heard))


def request(text: str) -> Cost:
    """`text` is a route, and then JSON or the name of a file."""
    route, body = text.split(" ", 1)
    data = body.encode() if body.startswith("{") else Path(body).read_bytes()
    command = [str(PROGRAM), "serve", "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            url, began = json.loads(server.stdout.readline())["url"], time.perf_counter()
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with opener.open(f"{url}api/{route}", data) as answer:
                if (last := answer.read().splitlines()[-1]).startswith(b'{"error"'):
                    raise RuntimeError(f"{route}: {last.decode()}")
            seconds = time.perf_counter() - began
            [peak] = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())
            return Cost(seconds, int(peak) / 1024)
        finally:
            server.kill()


def once(interface: str, text: str) -> Cost:
    Path("out").mkdir()
    try:
        match interface:
            case "rust":
                return run([str(SEARCHES), *shlex.split(text)])
            case "program":
                arguments, _, typed = text.partition("\n")
                return run([str(PROGRAM), *shlex.split(arguments)], typed)
            case "python":
                return run([sys.executable, "-c", f"from plywise import *\n{text}"])
            case "page":
                return request(text)
        # A peer times its own work, so that it does not pay for starting Python.
        cost = run([sys.executable, str(ROOT / "benchmarks" / "peers.py"), *shlex.split(text)])
        return Cost(float(Path("out/seconds").read_text()), cost.megabytes)
    finally:
        subprocess.run(["rm", "-r", "out"], check=True)


def measure(interface: str, text: str) -> Cost:
    costs = [once(interface, text)]
    while len(costs) < ROUNDS and costs[0].seconds < QUICK_SECONDS:
        costs.append(once(interface, text))
    return min(costs)


def row(case: Case, size: object) -> list[str]:
    texts = {it: getattr(case, it) for it in ("rust", "python", "program", "page", "peer")}
    costs = {it: measure(it, text.replace("SIZE", str(size))) for it, text in texts.items() if text}
    cells = [str(costs.get(it, "")) for it in texts]
    peer, program = costs.pop("peer", None), costs.get("program")
    ratio = f"{peer.seconds / min(costs.values()).seconds:.1f}x" if peer else ""
    silence = f"{program.silence:.1f} s" if program else ""
    return [case.name.replace("SIZE", str(size)), *cells, ratio, silence]


def main() -> None:
    build()
    if "PLYWISE_SEARCHES" not in os.environ:
        options = "--release", "--quiet", "--bin", "searches", "--target-dir", str(ROOT / "target")
        subprocess.run(["cargo", "build", *options], cwd=RUST, check=True)
    print("| | Rust | Python | program | page | peer | our best is faster by | silent |")
    print("| --- " * 8 + "|")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        prepare()
        for case in CASES:
            if not sys.argv[1:] or any(word in case.name for word in sys.argv[1:]):
                for size in case.sizes:
                    print("| " + " | ".join(row(case, size)) + " |", flush=True)


if __name__ == "__main__":
    main()
