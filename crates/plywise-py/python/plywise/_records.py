"""Game records: Xiangqi in PGN, XQF or DhtmlXQ, and draughts in PDN."""

import os
import warnings
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Self

from . import _native
from ._position import Position
from ._search import Path


class Record:
    """One game, with its comments and variations.

    >>> record = Record(Position("xiangqi", moves="炮二平五 马8进7"), {"Event": "Club night"})
    >>> record.moves, record.write("wxf").splitlines()[-2]
    (['h2e2', 'h9g7'], '1. C2=5 H8+7 *')
    """

    def __init__(self, position: Position, tags: Mapping[str, str] | None = None) -> None:
        """The game that has led to `position`, which is of Xiangqi or draughts."""
        if not isinstance(position, Position):
            raise TypeError(
                f"a Record is made from a Position of Xiangqi or draughts, not from "
                f"{type(position).__name__}: a game of your own has no notation to write it in"
            )
        pairs = [(name, str(value)) for name, value in (tags or {}).items()]
        self._record = _native.Record(position._start, position.played, pairs)

    @classmethod
    def _of(cls, record: _native.Record) -> Self:
        made = object.__new__(cls)
        made._record = record
        return made

    @property
    def game(self) -> str:
        """The name of its game."""
        return self._record.game()

    @property
    def tags(self) -> dict[str, str]:
        """A copy of its tags. Of one that is given twice, the first counts."""
        tags: dict[str, str] = {}
        for name, value in self._record.tags():
            tags.setdefault(name, value)
        return tags

    @property
    def moves(self) -> list[str]:
        """The main line."""
        return self._record.moves()

    @property
    def result(self) -> str:
        """`1-0`, `0-1`, `1/2-1/2` or `*`."""
        return self._record.result()

    def positions(self) -> list[Position]:
        """The position before each move of the main line, and then the last."""
        boards, moves = self._record.boards(), tuple(self.moves)
        start = Position(self.game, boards[0].text())
        positions = [start.copy() for _ in boards]
        for ply, (position, board) in enumerate(zip(positions, boards, strict=True)):
            position._board, position._played = board, moves[:ply]
        return positions

    def write(self, notation: str = "usual") -> str:
        """As PGN or PDN. Xiangqi has the notations iccs, wxf, chinese, traditional and algebraic,
        and draughts has short and full."""
        return self._record.write(notation)

    def __repr__(self) -> str:
        return f"<Record of {self.game}: {len(self.moves)} plies, {self.result}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _reread, (self.write(), self.game)


def _reread(text: str, game: str) -> Record:
    return next(read_records(text.encode(), game=game))


def read_records(
    source: Path | bytes,
    *,
    game: str | None = None,
    encoding: str | None = None,
    keep_legal: bool = False,
    on_error: Callable[[_native.Error], object] | None = None,
) -> Iterator[Record]:
    """The games of a file, given its path or its bytes, read as they are needed.

    The format, the `game` and the `encoding` are worked out from the contents. A game that cannot
    be read raises `Error`. With `on_error`, that is handed the error, and reading goes on.
    With `keep_legal`, an illegal move ends only its variation. What is dropped or in doubt is told
    in a `UserWarning`.
    """
    place = "the bytes given" if isinstance(source, bytes) else os.fspath(source)
    return _games(_native.Reader(source, game, encoding, keep_legal), place, on_error)


def _games(
    reader: _native.Reader, place: str, on_error: Callable[[_native.Error], object] | None
) -> Iterator[Record]:
    is_empty = True
    while True:
        try:
            reading = reader.read()
        except _native.Error as fault:
            error = _native.Error(f"{place}, {fault}")
            if on_error is None:
                raise error from None
            on_error(error)
        else:
            if reading is None:
                break
            record, notes = reading
            for note in notes:
                warnings.warn(f"{place}, {note}", stacklevel=2)
            yield Record._of(record)
        is_empty = False
    if is_empty:
        raise _native.Error(f"there is no game in {place}; it should be PGN, PDN, XQF or DhtmlXQ")
