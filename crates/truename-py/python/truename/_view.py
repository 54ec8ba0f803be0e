"""One actor's view of a world, with a number for each thing.

The native half holds only numbers, so it keeps no object alive and makes no cycle. It asks the view
about them: for `contents(7)`, the view calls `World.contents` on thing 7, and numbers the results.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from itertools import count
from typing import Any

from ._native import Name
from .flags import Flags
from .world import World, cached_name

# Shared by all views, so that a number which a session remembers never comes to mean another thing.
_NUMBERS = count()


class View:
    """The native half calls `name` and the methods after it by their names."""

    def __init__(self, world: World, actor: Any) -> None:
        self.world = world
        self.actor = actor
        self._numbers: dict[Hashable, int] = {}
        self._things: dict[int, Any] = {}

    def number(self, thing: Any) -> int:
        identity = self.world.identity(thing)
        number = self._numbers.get(identity)
        if number is None:
            number = self._numbers[identity] = next(_NUMBERS)
        self._things[number] = thing
        return number

    def thing(self, number: int | None) -> Any:
        if number is None:
            return None
        return self._things.get(number)

    def copy(self, world: World) -> View:
        view = View(world, self.actor)
        view._numbers, view._things = dict(self._numbers), dict(self._things)
        return view

    def keep_only(self, numbers: Iterable[int]) -> None:
        """Forgets every thing but these and the actor, so that a session keeps no other alive."""
        kept = {self.number(self.actor), *numbers}
        self._numbers = {key: number for key, number in self._numbers.items() if number in kept}
        self._things = {number: self._things[number] for number in self._numbers.values()}

    def name(self, number: int) -> Name:
        thing = self.thing(number)
        if thing is None:
            return cached_name("")
        name = self.world.name(thing)
        return cached_name(name) if isinstance(name, str) else name

    def location(self, number: int) -> int | None:
        thing = self.thing(number)
        if thing is None:
            return None
        return self._number_if_any(self.world.location(thing))

    def contents(self, number: int) -> list[int]:
        holder = self.thing(number)
        if holder is None:
            return []
        return list(map(self.number, self.world.contents(holder)))

    def flags(self, number: int) -> int:
        thing = self.thing(number)
        if thing is None:
            return Flags.HIDDEN
        flags = self.world.flags(thing)
        if not self.world.can_perceive(self.actor, thing):
            return flags | Flags.HIDDEN
        return flags

    def listed(self, list_name: str) -> list[int]:
        return list(map(self.number, self.world.listed(self.actor, list_name)))

    def by_reference(self, reference: int | str) -> int | None:
        return self._number_if_any(self.world.by_reference(reference))

    def _number_if_any(self, thing: Any) -> int | None:
        return None if thing is None else self.number(thing)
