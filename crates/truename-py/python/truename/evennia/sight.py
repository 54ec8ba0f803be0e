"""What a caller's own search can find, and under which names.

An object is `Seen` only if its holder would list it, and `caller.search` of the name that the
caller is shown finds it, with the options of the search that we are standing in for. So it has
passed every hook and lock that the game has, wherever those are.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

import evennia
from evennia.utils.ansi import strip_ansi
from evennia.utils.utils import make_iter

from .._native import Name
from ..flags import Flags
from ..world import World, cached_name

is_looking = ContextVar("is_looking", default=False)
"""Set while we ask the game about its objects. Any search that is made then is Evennia's own."""

ACTOR, _ROOM = object(), object()


@contextmanager
def looking() -> Iterator[None]:
    """Sets `is_looking`."""
    token = is_looking.set(True)
    try:
        yield
    finally:
        is_looking.reset(token)


@dataclass(frozen=True)
class Seen:
    """An object under one name. Under a mask it is another, so no pronoun follows it there.

    Attributes:
        mark: A word that nobody would type. It tells this from others of its name that differ.
    """

    row: int
    shown: str
    thing: Any = field(compare=False)
    flags: Flags = field(default=Flags.NONE, compare=False)
    is_held: bool = field(default=False, compare=False)
    aliases: tuple[str, ...] = field(default=(), compare=False)
    mark: str = field(default="", compare=False)

    @classmethod
    def by(cls, caller: Any, thing: Any) -> Seen:
        """Just its name, and whether it is a person. Nothing is checked."""
        with looking():
            shown = str(thing.get_display_name(caller))
        flags = Flags.PERSON if "character" in thing._content_types else Flags.NONE
        return cls(
            thing.pk, strip_ansi(shown) if "|" in shown or "\x1b" in shown else shown, thing, flags
        )

    @property
    def name(self) -> Name:
        """Every person is "he", since a gender that the game does not show is no clue."""
        pronoun = "he" if Flags.PERSON in self.flags else "it"
        return cached_name(
            self.shown, self.aliases, (self.mark,) if self.mark else (), pronoun=pronoun
        )


@cache
def _usual_options() -> dict[str, Any]:
    parameters = inspect.signature(evennia.DefaultObject.search).parameters.values()
    return {one.name: one.default for one in parameters if one.default is not one.empty}


@dataclass(frozen=True)
class Search:
    """One call of `caller.search`."""

    caller: Any
    words: str
    options: dict[str, Any]

    def find(self, words: str) -> list[Any]:
        """What the same search finds for other words, with no help from us."""
        options = {**self.options, "quiet": True, "stacked": 0, "use_nicks": False}
        with looking():
            return list(make_iter(self.caller.search(words, **options) or ()))

    def with_nicks(self) -> str:
        """Its words, as the player's nicks have them."""
        options = _usual_options() | self.options
        return str(self.caller.get_search_query_replacement(self.words, **options))

    def see(self, words: str, is_wanted: Callable[[Seen], bool]) -> list[Seen]:
        """The candidates that resemble some words or are wanted anyway, oldest first."""
        with looking():
            options = _usual_options() | self.options
            candidates = self.caller.get_search_candidates(self.words, **options) or ()
            things = {thing.pk: thing for thing in candidates if thing and thing.pk}
            find = cache(self.find)
            seen = (self._see(things[row], words, is_wanted, find) for row in sorted(things))
            return [one for one in seen if one is not None]

    def still_finds(self, seen: Seen) -> bool:
        """Whether it would be seen now, under the same name."""
        with looking():
            is_same = bool(seen.thing.pk) and Seen.by(self.caller, seen.thing) == seen
            return is_same and self._can_name(seen, self.find)

    def _see(
        self,
        thing: Any,
        words: str,
        is_wanted: Callable[[Seen], bool],
        find: Callable[[str], list[Any]],
    ) -> Seen | None:
        seen = Seen.by(self.caller, thing)
        # Evennia files "two coins" as an alias, and leaves it there after a rename. An alias counts
        # only as it was typed, since a suggestion would give it away.
        tags = thing.aliases.all(return_objs=True)
        aliases = [tag.db_key for tag in tags if tag.db_category != thing.plural_category]
        aliases = [alias for alias in aliases if cached_name(alias).shares_a_word(words)]
        is_likely = aliases or is_wanted(seen) or cached_name(seen.shown).resembles(words)
        if not is_likely or not self._can_name(seen, find):
            return None
        flags = seen.flags
        if thing is self.caller.location or "exit" in thing._content_types:
            flags |= Flags.SCENERY
        if Flags.SCENERY in flags or not thing.access(self.caller, "get"):
            flags |= Flags.FIXED
        aliases = sorted(_as_typed(alias, words) for alias in aliases if thing in find(alias))
        is_held = thing.location is self.caller
        return replace(seen, flags=flags, is_held=is_held, aliases=tuple(aliases))

    def _can_name(self, seen: Seen, find: Callable[[str], list[Any]]) -> bool:
        thing, caller = seen.thing, self.caller
        is_own = thing is caller or thing is caller.location
        if not is_own and not (thing.location or caller).filter_visible([thing], caller):
            return False
        # A game may show "lamp (lit)", and search only for "lamp".
        shows_its_key = strip_ansi(thing.key).casefold() in seen.shown.casefold()
        return (shows_its_key and thing in find(thing.key)) or thing in find(seen.shown)


def tell_apart(things: list[Seen], are_all_different: bool) -> list[Seen]:
    """Marks things of one name that are not interchangeable, such as a worn shirt and a spare."""
    states: dict[str, list[Any]] = {}
    shown = [one.shown for one in things]
    marked = []
    for one in things:
        if shown.count(one.shown) > 1:
            known = states.setdefault(one.shown, [])
            state = one.row if are_all_different else _state(one.thing)
            known += [] if state in known else [state]
            one = replace(one, mark=f"unlike{known.index(state)}")
        marked.append(one)
    return marked


def _state(thing: Any) -> tuple[Any, ...]:
    attributes = {(one.key, one.category): one.value for one in thing.attributes.all()}
    tags = sorted(map(str, thing.tags.all(return_key_and_category=True)))
    return (type(thing), thing.location, thing.contents, attributes, tags)


class Surroundings(World):
    """Things that have been seen, as a world. Each is in the actor's hands, or else in one room."""

    def __init__(self, things: Iterable[Seen] = ()) -> None:
        self._things = list(things)

    def name(self, thing: Any) -> Name | str:
        """The actor and the room have none. Evennia's own are among the things."""
        return thing.name if isinstance(thing, Seen) else ""

    def location(self, thing: Any) -> Any:
        """The actor or the room."""
        if thing is _ROOM:
            return None
        return ACTOR if isinstance(thing, Seen) and thing.is_held else _ROOM

    def contents(self, holder: Any) -> Iterable[Any]:
        """Ordinals count in this order, as "sword-2" does."""
        return [one for one in (ACTOR, *self._things) if self.location(one) is holder]

    def flags(self, thing: Any) -> Flags:
        """Enough for "all" to leave out people, exits and what cannot be picked up."""
        return thing.flags if isinstance(thing, Seen) else Flags.SCENERY

    def identity(self, thing: Any) -> Hashable:
        """Its row and name, since Evennia may drop an object from its cache and load it again."""
        return (thing.row, thing.shown) if isinstance(thing, Seen) else id(thing)


def _as_typed(alias: str, words: str) -> str:
    """An alias, without those of its words that the player has not used."""
    return " ".join(word for word in alias.split() if cached_name(word).shares_a_word(words))
