"""An opponent for a game loop."""

import asyncio
import atexit
import random
import threading
import weakref
from collections.abc import Generator
from concurrent.futures import Future
from typing import Any, Unpack

from . import _native
from ._copies import copied
from ._game import Game
from ._position import as_game
from ._search import Options, Searcher

_running = weakref.WeakKeyDictionary[threading.Thread, _native.Stop]()


@atexit.register
def _stop_all() -> None:
    """A search must not outlive the interpreter, or hold it up."""
    for thread, signal in list(_running.items()):
        signal.stop()
        thread.join()


class Thought:
    """A move that a `Bot` is thinking of. Ask `done()` in each frame, or `wait()`, or `await` it.

    Dropping it stops the search.
    """

    def __init__(self, move: "Future[Any]", signal: _native.Stop) -> None:
        self._move, self._signal = move, signal
        weakref.finalize(self, signal.stop)

    def done(self) -> bool:
        """Whether `wait` would return at once."""
        return self._move.done()

    def wait(self) -> Any:
        """The move, once it is ready. What the search raised is raised here."""
        try:
            return self._move.result()
        finally:
            self.stop()

    def stop(self) -> None:
        """Has it settle on the best move so far."""
        self._signal.stop()

    def __await__(self) -> Generator[Any, None, Any]:
        try:
            return (yield from asyncio.wrap_future(self._move).__await__())
        finally:
            self.stop()


class Bot:
    """Plays any game at a `level`, and thinks while your frames go on.

    It takes the `Options` of a search, such as `level`, `eval` and `time`. It keeps its table or tree
    from move to move, and with no `seed` plays otherwise in each run. Dropping it stops its thinking.

    >>> from plywise import Position
    >>> Bot(depth=4).think(Position("tictactoe", "xx./oo./...")).wait()
    'c3'
    """

    def __init__(self, **options: Unpack[Options]) -> None:
        options.setdefault("remember", True)
        self._searcher = Searcher(None, **options)
        self._rng = random.Random(options.get("seed"))
        self._turn = threading.Lock()
        self._stop_last = weakref.finalize(self, _native.Stop().stop)

    def think(self, game: Game | str, time: float | None = None) -> Thought:
        """Starts to think of a move on a copy of `game`, and returns at once.

        `time` is in seconds; with no limit at all it takes one. An earlier thought is stopped.
        """
        game = as_game(game)
        if not isinstance(game.turn(), int):
            raise _native.Error("no player is to move: the game is over, or chance is to act")
        self._stop_last()
        signal, move = _native.Stop(), Future[Any]()
        self._stop_last = weakref.finalize(self, signal.stop)
        more: dict[str, object] = {"stop": signal, "move_seed": self._rng.getrandbits(64)}
        more |= {} if time is None else {"time": time}
        spare = copied(game)
        searcher, turn = self._searcher, self._turn

        def run() -> None:
            try:
                with turn:
                    move.set_result(searcher._search(spare, more).move)
            except BaseException as error:  # noqa: BLE001
                move.set_exception(error)

        move.set_running_or_notify_cancel()
        thread = threading.Thread(target=run, name="plywise bot", daemon=True)
        thread.start()
        _running[thread] = signal
        return Thought(move, signal)
