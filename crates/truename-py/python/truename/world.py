"""How the parser sees your objects."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from enum import Enum
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from ._native import Name
from ._words import words_of
from .flags import Flags

if TYPE_CHECKING:
    from .sets import CommandSet


class When(str, Enum):
    """When a thing lends a set: while the actor holds it, wears it, perceives it or is in it."""

    HELD = "held"
    WORN = "worn"
    NEARBY = "nearby"
    INSIDE = "inside"


# Bounded, since a game may make up names without end. A name that is dropped is folded again.
@lru_cache(maxsize=16_384)
def cached_name(
    text: str,
    aliases: tuple[str, ...] = (),
    adjectives: tuple[str, ...] = (),
    kinds: tuple[str, ...] = (),
    plural: str | None = None,
    pronoun: str = "it",
) -> Name:
    """A `Name`, folded only once. The key is the words themselves, so none can go stale."""
    return Name(
        text, aliases=aliases, adjectives=adjectives, kinds=kinds, plural=plural, pronoun=pronoun
    )


class World:
    """Tells the parser about your things. Rooms and actors are things too.

    By default each method reads the attribute of its own name, and only `name` must be there.
    Override those that your objects keep in another way. They are asked again for every command,
    and must change nothing.
    """

    def name(self, thing: Any) -> Name | str:
        """Reads `name`, and any `aliases`, `adjectives`, `kinds`, `plural` and `pronoun`."""
        name: Name | str = thing.name
        if isinstance(name, Name):
            return name
        if not isinstance(name, str):
            raise TypeError(f"the name of {thing!r} must be a str or a Name, not {name!r}")
        return cached_name(
            name,
            words_of(getattr(thing, "aliases", None)),
            words_of(getattr(thing, "adjectives", None)),
            words_of(getattr(thing, "kinds", None)),
            getattr(thing, "plural", None),
            getattr(thing, "pronoun", None) or "it",
        )

    def location(self, thing: Any) -> Any:
        """What the thing is directly in or on, or who holds it, or None."""
        return getattr(thing, "location", None)

    def contents(self, holder: Any) -> Iterable[Any]:
        """What is directly in or on `holder`, in the order in which ordinals count."""
        return getattr(holder, "contents", None) or ()

    def flags(self, thing: Any) -> Flags:
        """What is true of the thing. A `flags` attribute of another type is not ours to read."""
        flags = getattr(thing, "flags", None)
        return flags if isinstance(flags, Flags) else Flags.NONE

    def can_perceive(self, actor: Any, thing: Any) -> bool:
        """If not, neither it nor its contents are bound, counted, offered or suggested."""
        return True

    def lends(self, thing: Any) -> Mapping[CommandSet, When]:
        """The command sets that the thing lends, and when."""
        return getattr(thing, "lends", None) or {}

    def listed(self, actor: Any, list_name: str) -> Iterable[Any]:
        """The things for a `Slot.listed`, such as spells or players. They need not be near."""
        return ()

    def passes(self, actor: Any, lock: str) -> bool:
        """Whether the actor passes a command's lock. By default nobody passes any."""
        return False

    def by_reference(self, reference: int | str) -> Any:
        """The thing that "#12" or "$name" means in a staff command, or None."""
        return None

    def identity(self, thing: Any) -> Hashable:
        """What makes a thing the same one. Override it if you make new objects for one thing."""
        if isinstance(thing, (int, str)):
            # In a tuple, so that a thing that is a number never equals another thing's `id`.
            return (thing,)
        return id(thing)
