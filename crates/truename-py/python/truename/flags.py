"""What can be true of a thing, and tests of it."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntFlag

from . import _native

_BITS = dict(_native.flags())


class Flags(IntFlag):
    """What is true of a thing. `World.flags` gives the first group, and the parser adds the rest.

    What is in a `CONTAINER` cannot be seen unless that is `OPEN` or `TRANSPARENT`. `SCENERY` and
    `PERSON` are left out of "all". `HIDDEN` and `VANISHING` things cannot be named, and
    nothing is inferred about an `UNOBVIOUS` one.

    A `DISTANT` thing and its contents are `SHUT_AWAY`: seen, but out of reach. They are left out of
    "all" and are never inferred. They can still be named, as in "examine moon". So a command that
    touches things must refuse them, or have `Filter(none_of=Flags.SHUT_AWAY)` as its slot's scope.
    """

    NONE = 0
    CONTAINER = _BITS["CONTAINER"]
    SUPPORTER = _BITS["SUPPORTER"]
    OPENABLE = _BITS["OPENABLE"]
    OPEN = _BITS["OPEN"]
    LOCKABLE = _BITS["LOCKABLE"]
    LOCKED = _BITS["LOCKED"]
    TRANSPARENT = _BITS["TRANSPARENT"]
    WEARABLE = _BITS["WEARABLE"]
    WORN = _BITS["WORN"]
    EDIBLE = _BITS["EDIBLE"]
    FIXED = _BITS["FIXED"]
    SCENERY = _BITS["SCENERY"]
    PERSON = _BITS["PERSON"]
    SWITCHABLE = _BITS["SWITCHABLE"]
    ON = _BITS["ON"]
    LIGHT = _BITS["LIGHT"]
    HIDDEN = _BITS["HIDDEN"]
    ENTERABLE = _BITS["ENTERABLE"]
    DRINKABLE = _BITS["DRINKABLE"]
    DOOR = _BITS["DOOR"]
    VANISHING = _BITS["VANISHING"]
    UNOBVIOUS = _BITS["UNOBVIOUS"]
    DISTANT = _BITS["DISTANT"]

    SHINING = _BITS["SHINING"]
    HELD = _BITS["HELD"]
    CARRIED = _BITS["CARRIED"]
    BORNE = _BITS["BORNE"]
    SHUT_AWAY = _BITS["SHUT_AWAY"]
    IS_OTHER = _BITS["IS_OTHER"]
    IN_OTHER = _BITS["IN_OTHER"]
    WITHIN_OTHER = _BITS["WITHIN_OTHER"]
    LENDER = _BITS["LENDER"]

    @classmethod
    def custom(cls, index: int) -> Flags:
        """One of 32 flags, from 0 to 31, that a game may give meanings of its own."""
        return cls(_native.custom_flag(index))


@dataclass(frozen=True)
class Filter:
    """Passes a thing that has every flag in `all_of` and none in `none_of`."""

    all_of: Flags = Flags.NONE
    none_of: Flags = Flags.NONE
