"""What an object holds, so that a move or key of any class is known, and shown, by its contents."""

import enum
from numbers import Integral


def contents(value: object) -> object:
    """One step from an object towards numbers, text and containers."""
    name = type(value).__qualname__
    if isinstance(value, enum.Enum):
        return name, value.name
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, bytearray):
        return bytes(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, type):
        return value.__qualname__
    try:
        # All that pickling would save: its attributes, its slots and its items.
        saved = value.__reduce_ex__(2)
    except TypeError:
        saved = None
    if isinstance(saved, tuple):
        arguments, state, items, pairs = (*saved[1:], None, None, None)[:4]
        if arguments != (type(value),) or state or items or pairs or hasattr(value, "__dict__"):
            return name, arguments, state, list(items or ()), dict(pairs or ())
    raise TypeError(
        f"a move or key cannot hold {value!r}, whose contents cannot be seen;"
        " make it of numbers, text and tuples"
    )


def text_of(value: object, depth: int = 0) -> str:
    """Its `str`, unless its class has none, when that would give only an address."""
    kind: type = type(value)
    own = {name for base in kind.__mro__[:-1] for name in vars(base)}
    if own & {"__str__", "__repr__"}:
        return str(value)
    if depth == 3:
        return kind.__name__
    # Slots come as the second of two dicts.
    state = object.__getstate__(value)
    parts = state if isinstance(state, tuple) else [state]
    fields = [field for part in parts if isinstance(part, dict) for field in part.items()]
    inside = ", ".join(f"{name}={text_of(it, depth + 1)}" for name, it in fields)
    return f"{kind.__name__}({inside})"


def insides(value: object) -> object:
    """The same step for `learn`, which needs no names, and passes over what cannot be seen."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if hasattr(value, "__dict__") and not hasattr(value, "__slots__"):
        return vars(value)
    try:
        return contents(value)
    except TypeError:
        return None
