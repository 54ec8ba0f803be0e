"""One actor's view of a world, with a number for each thing. The native half calls this."""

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
        return None if number is None else self._things.get(number)

    def copy(self, world: World) -> View:
        view = View(world, self.actor)
        view._numbers, view._things = dict(self._numbers), dict(self._things)
        return view

    def keep_only(self, numbers: Iterable[int]) -> None:
        kept = {self.number(self.actor), *numbers}
        self._numbers = {key: number for key, number in self._numbers.items() if number in kept}
        self._things = {number: self._things[number] for number in self._numbers.values()}

    def name(self, number: int) -> Name:
        thing = self.thing(number)
        name = "" if thing is None else self.world.name(thing)
        return cached_name(name) if isinstance(name, str) else name

    def location(self, number: int) -> int | None:
        thing = self.thing(number)
        return None if thing is None else self._number_if_any(self.world.location(thing))

    def contents(self, number: int) -> list[int]:
        holder = self.thing(number)
        return [] if holder is None else list(map(self.number, self.world.contents(holder)))

    def flags(self, number: int) -> int:
        thing = self.thing(number)
        if thing is None:
            return Flags.HIDDEN
        flags = self.world.flags(thing)
        return flags if self.world.can_perceive(self.actor, thing) else flags | Flags.HIDDEN

    def listed(self, list_name: str) -> list[int]:
        return list(map(self.number, self.world.listed(self.actor, list_name)))

    def by_reference(self, reference: int | str) -> int | None:
        return self._number_if_any(self.world.by_reference(reference))

    def _number_if_any(self, thing: Any) -> int | None:
        return None if thing is None else self.number(thing)
