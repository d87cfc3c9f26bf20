"""Copies of a game's position, as the searches make them."""

import copy
import random
import re
from typing import Any

from ._contents import text_of
from ._game import CHANCE
from ._native import Error

PLIES = 40


def copied(game: Any) -> Any:
    return game.copy() if callable(getattr(game, "copy", None)) else copy.deepcopy(game)


def _is_over(game: Any) -> bool:
    return not isinstance(game.turn(), int) and game.turn() is not CHANCE


def _answers(game: Any) -> dict[str, object]:
    answers = {"turn()": game.turn()} | ({} if _is_over(game) else {"moves()": list(game.moves())})
    answers |= {"key()": game.key()} if callable(getattr(game, "key", None)) else {}
    return dict(answers)


def _alike(one: object, other: object) -> bool:
    """Objects with no `==` of their own may differ in their addresses."""
    texts = {re.sub(r" at 0x\w+", "", text_of(it)) for it in (one, other)}
    return len(texts) == 1 or bool(one == other)


def check_copies(game: Any, seed: int) -> None:
    """The other checks play only on copies, so they cannot see one that forgets its position."""
    rng, played = random.Random(seed), list[Any]()
    for ply in range(PLIES):
        try:
            spare = copied(game)
            own, again, theirs = _answers(game), _answers(game), _answers(spare)
            steady = (it for it in own if _alike(own[it], again[it]))
            method = next((it for it in steady if not _alike(own[it], theirs.get(it))), None)
            if method is None:
                # The caller's object stays as it is.
                game = spare if ply == 0 else game
                played.append(rng.choice([] if _is_over(game) else list(game.moves())))
                following = game.play(played[-1])
                game = following if hasattr(following, "turn") else game
                continue
        except Exception:  # noqa: BLE001
            # The game is over, or has a fault that the other checks name.
            return
        maker = "copy()" if hasattr(game, "copy") else "copy.deepcopy"
        error = Error(
            f"{maker} gives another position, whose {method} is {theirs.get(method)} and not "
            f"{own[method]}; give the class a method copy() that keeps all of it "
            f"(after {', '.join(map(text_of, played)) or 'no move'})"
        )
        vars(error)["moves"] = [text_of(it) for it in played]
        raise error
