"""A game for a person: in the terminal, in a browser, or as a whole program."""

import contextlib
import random
import signal
import sys
from collections.abc import Iterable
from typing import Any, NoReturn

from . import _native
from ._game import Game
from ._position import Position, as_game, is_hidden, played_out
from ._records import Record


def play(
    game: Game | str,
    *,
    side: int | None = None,
    level: int = 3,
    time: float = 1.0,
    seed: int | None = None,
    moves: str | Iterable[Any] = (),
) -> Record:
    """Plays against you, by `input` and `print`, until the game ends or you quit.

    - `side`: the player whom you play, from 0; by default the one to move.
    - `level`: from 1 (beginner) to 6 (full strength).
    - `time`: the most seconds that a move or a hint takes.
    - `seed`: for the dice and the level's mistakes.
    - `moves`: those played so far, such as the `moves` of a record that this returned.

    If you quit a game with hidden information, its record has only those `moves`, and a tag `Seen`
    with what your player knew.
    """
    start, _, given = played_out(as_game(game), moves, judges=True)
    seed = random.SystemRandom().getrandbits(64) if seed is None else seed
    options = {"side": side, "level": level, "time": time, "seed": seed}
    dialogue = _native.Dialogue(start, given, options)
    answer: str | None = dialogue.begin()
    with contextlib.suppress(EOFError):
        while answer is not None:
            print(answer)
            if dialogue.standing()[0].result():
                break
            answer = dialogue.obey(input(dialogue.prompt()).strip())
    board, played, person = dialogue.standing()
    sides = {tag: "plywise" for tag in start.side_tags()} | {start.side_tags()[person]: "Player"}
    tags = [("Event", "plywise play"), *sides.items()]
    if is_hidden(game) and not board.result():
        # The moves would tell what the others hold.
        played, tags = given, [*tags, ("Seen", " ".join(board.information(person).split()))]
    return Record._of(_native.Record(start, played, tags))


def serve(game: Game | str | None = None, *, port: int = 8048) -> None:
    """Serves the web page to this machine, until Ctrl-C: for one game, or every built-in one.

    It prints the page's address. `port=0` takes any port that is free.
    """
    if isinstance(game, Position):
        raise TypeError(f"the page sets up its own positions; give the name {game.game!r}")
    start = None if game is None else played_out(as_game(game), (), judges=True)[0]

    def tell(url: str) -> None:
        print(f"Open {url} in a browser. Ctrl-C stops the server.", flush=True)

    with contextlib.suppress(KeyboardInterrupt):
        _native.serve(start, port, tell)


def main(*games: Game) -> NoReturn:
    """Makes a script the whole `plywise` program for your games, and exits with its status.

    Each game is given by its start, and named as its class is, in lower case. With none, the
    program has the built-in games.
    """
    for game in games:
        if isinstance(game, Position | str):
            raise TypeError(f"this takes games of your own, not {game!r}")
    # The program keeps finished work on Ctrl-C, and then ends by it.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.stdout.flush()
    sys.exit(_native.run_program(games, sys.argv))
