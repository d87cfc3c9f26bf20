"""How fast many games are converted, and made into an opening book."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from program import Row, answer, peak_megabytes


def records() -> Iterator[Row]:
    for game, notation in ("xiangqi", "chinese"), ("draughts", "short"):
        with tempfile.TemporaryDirectory() as folder:
            few, many, out = (Path(folder, f"{name}.pgn") for name in ("few", "many", "out"))
            saving = "--notation", notation, "--output", str(few)
            plies = "--max-plies", "100"
            answer("match", game, "--games", "100", "--depth", "3", *plies, *saving)
            many.write_bytes(few.read_bytes() * 1000)
            start = time.perf_counter()
            peak = peak_megabytes("convert", str(many), "--output", str(out))
            figures = f"{time.perf_counter() - start:.1f} s, {peak:.0f} MB"
        yield f"converting 100,000 games of {game}", figures, "", ""


def books() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        played, few, many, book = (Path(folder, name) for name in ("own", "a.pgn", "b.pgn", "book"))
        brief = "--nodes", "1", "--max-plies", "40"
        answer("selfplay", "xiangqi", "--games", "50k", *brief, "--output", str(played))
        answer("match", "xiangqi", "--games", "100", "--depth", "1", "--output", str(few))
        many.write_bytes(few.read_bytes() * 500)
        for what, source, *more in (
            ("self-play", played),
            ("self-play, with `--min-games 1`", played, "--min-games", "1"),
            ("PGN", many),
        ):
            command = "book", "xiangqi", "--from", str(source), "--output", str(book), *more
            made, peak = answer(*command), peak_megabytes(*command)
            figures = f"{made['positions']:,} positions, {made['seconds']:.1f} s, {peak:.0f} MB"
            yield f"a book from 50,000 games of {what}", figures, "", ""
