"""What can be true of a thing, and tests of it."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntFlag, auto


class Flags(IntFlag):
    """What is true of a thing. `World.flags` gives the first group, and the parser adds the rest.

    What is in a `CONTAINER` cannot be seen unless that is `OPEN` or `TRANSPARENT`. `SCENERY` and
    `PERSON` are left out of "all". `HIDDEN` and `VANISHING` things cannot be named, and
    nothing is inferred about an `UNOBVIOUS` one.
    """

    NONE = 0
    CONTAINER = 1
    SUPPORTER = auto()
    OPENABLE = auto()
    OPEN = auto()
    LOCKABLE = auto()
    LOCKED = auto()
    TRANSPARENT = auto()
    WEARABLE = auto()
    WORN = auto()
    EDIBLE = auto()
    FIXED = auto()
    SCENERY = auto()
    PERSON = auto()
    SWITCHABLE = auto()
    ON = auto()
    LIGHT = auto()
    HIDDEN = auto()
    ENTERABLE = auto()
    DRINKABLE = auto()
    DOOR = auto()
    VANISHING = auto()
    UNOBVIOUS = auto()

    SHINING = 1 << 23
    HELD = auto()
    CARRIED = auto()
    BORNE = auto()
    SHUT_AWAY = auto()
    IS_OTHER = auto()
    IN_OTHER = auto()
    WITHIN_OTHER = auto()
    LENDER = auto()

    @classmethod
    def custom(cls, index: int) -> Flags:
        """One of 32 flags, from 0 to 31, that a game may give meanings of its own."""
        if not 0 <= index < 32:
            raise ValueError(f"a custom flag's index is from 0 to 31, not {index}")
        return cls(1 << (32 + index))


@dataclass(frozen=True)
class Filter:
    """Passes a thing that has every flag in `all_of` and none in `none_of`."""

    all_of: Flags = Flags.NONE
    none_of: Flags = Flags.NONE
