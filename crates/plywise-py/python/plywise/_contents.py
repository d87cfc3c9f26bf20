"""What an object holds, so that a move or key of any class is known by its contents."""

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
