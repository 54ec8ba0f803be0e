"""What a caller's own search can find, and under which names.

An object is `Seen` only if its holder would list it, and `caller.search` of the name that the
caller is shown finds it, with the options of the search that we are standing in for. So it has
passed every hook and lock that the game has, wherever those are.

For the words "the key", in a room with a brass key, a lamp, and a secret key that is locked against
searches, only the brass key is seen. The lamp is not searched for, since its name is nothing like.
"""

from __future__ import annotations

import inspect
import re
from collections import Counter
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

is_unassisted = ContextVar("is_unassisted", default=False)
"""Set while we ask the game about its objects. Any search that is made then is Evennia's own."""

# In `Surroundings`, these stand for the caller and for wherever the caller is.
ACTOR = object()
_ROOM = object()

_MARK = "unlike"


@contextmanager
def unassisted() -> Iterator[None]:
    """Sets `is_unassisted`."""
    token = is_unassisted.set(True)
    try:
        yield
    finally:
        is_unassisted.reset(token)


@dataclass(frozen=True)
class Seen:
    """An object under one name. Under a mask it is another, so no pronoun follows it there.

    Attributes:
        row: Its key in the database.
        shown: The name that the caller is shown, without colours.
        aliases: The parts of its aliases that the player has typed.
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
        with unassisted():
            shown = str(thing.get_display_name(caller))
        # Stripping is slow, and most names need none.
        if "|" in shown or "\x1b" in shown:
            shown = strip_ansi(shown)
        flags = Flags.PERSON if "character" in thing._content_types else Flags.NONE
        return cls(thing.pk, shown, thing, flags)

    @property
    def is_a_person(self) -> bool:
        """Whether it is one of Evennia's characters."""
        return Flags.PERSON in self.flags

    @property
    def name(self) -> Name:
        """Every person is "he", since a gender that the game does not show is no clue."""
        pronoun = "he" if self.is_a_person else "it"
        adjectives = (self.mark,) if self.mark else ()
        return cached_name(self.shown, self.aliases, adjectives, pronoun=pronoun)


@cache
def _default_options() -> dict[str, Any]:
    """Evennia's search hooks expect to be given every option of `search`."""
    parameters = inspect.signature(evennia.DefaultObject.search).parameters.values()
    return {one.name: one.default for one in parameters if one.default is not one.empty}


@dataclass(frozen=True)
class Search:
    """One call of `caller.search`."""

    caller: Any
    words: str
    options: dict[str, Any]

    @property
    def plain_words(self) -> str:
        """Its words, as they are compared with what was typed."""
        return self.words.strip().lower()

    @property
    def is_quiet(self) -> bool:
        """Whether it returns a list of every match, and says nothing."""
        return bool(self.options.get("quiet"))

    @property
    def is_stacked(self) -> bool:
        """Whether it asks for several things of one name, as `get 2 coin` does."""
        return bool(self.options.get("stacked"))

    def result(self, thing: Any) -> Any:
        """One thing, as this search returns it."""
        return [thing] if self.is_quiet else thing

    def find(self, words: str) -> list[Any]:
        """What the same search finds for other words, with no help from us."""
        options = {**self.options, "quiet": True, "stacked": 0, "use_nicks": False}
        with unassisted():
            return list(make_iter(self.caller.search(words, **options) or ()))

    def with_nicks(self) -> str:
        """Its words, as the player's nicks have them."""
        options = _default_options() | self.options
        return str(self.caller.get_search_query_replacement(self.words, **options))

    def see(self, words: str, is_wanted: Callable[[Seen], bool]) -> list[Seen]:
        """The candidates that resemble some words or are wanted anyway, oldest first."""
        # Things of one name share a search.
        find = cache(self.find)
        things = []
        with unassisted():
            for thing in self._candidates():
                seen = Seen.by(self.caller, thing)
                aliases = _aliases_among(thing, words)
                # Checking a thing costs a search, so most are turned away by their names.
                is_likely = aliases or is_wanted(seen) or cached_name(seen.shown).resembles(words)
                if is_likely and self._can_name(seen, find):
                    typed = [_as_typed(alias, words) for alias in aliases if thing in find(alias)]
                    things.append(self._described(seen, typed))
        return things

    def still_finds(self, seen: Seen) -> bool:
        """Whether it would be seen now, under the same name."""
        with unassisted():
            # A deleted object has no `pk`.
            if not seen.thing.pk or Seen.by(self.caller, seen.thing) != seen:
                return False
            return self._can_name(seen, self.find)

    def _candidates(self) -> list[Any]:
        options = _default_options() | self.options
        candidates = self.caller.get_search_candidates(self.words, **options) or ()
        by_row = {thing.pk: thing for thing in candidates if thing and thing.pk}
        return [by_row[row] for row in sorted(by_row)]

    def _described(self, seen: Seen, aliases: list[str]) -> Seen:
        thing, flags = seen.thing, seen.flags
        if thing is self.caller.location or "exit" in thing._content_types:
            flags |= Flags.SCENERY | Flags.FIXED
        elif not thing.access(self.caller, "get"):
            flags |= Flags.FIXED
        is_held = thing.location is self.caller
        return replace(seen, flags=flags, is_held=is_held, aliases=tuple(sorted(aliases)))

    def _can_name(self, seen: Seen, find: Callable[[str], list[Any]]) -> bool:
        thing, caller = seen.thing, self.caller
        # No holder lists the caller, or the room that they are in.
        needs_no_listing = thing is caller or thing is caller.location
        holder = thing.location or caller
        if not needs_no_listing and not holder.filter_visible([thing], caller):
            return False
        # A game may show "lamp (lit)", and search only for "lamp".
        shows_its_key = strip_ansi(thing.key).casefold() in seen.shown.casefold()
        return (shows_its_key and thing in find(thing.key)) or thing in find(seen.shown)


def _aliases_among(thing: Any, words: str) -> list[str]:
    """Those that the player has typed a word of. To suggest any other would give it away."""
    aliases = []
    for tag in thing.aliases.all(return_objs=True):
        # Evennia files "two coins" as an alias, and leaves it there after a rename.
        is_a_plural = tag.db_category == thing.plural_category
        if not is_a_plural and cached_name(tag.db_key).shares_a_word(words):
            aliases.append(tag.db_key)
    return aliases


def _as_typed(alias: str, words: str) -> str:
    """An alias, without those of its words that the player has not used."""
    return " ".join(word for word in alias.split() if cached_name(word).shares_a_word(words))


def tell_apart(things: list[Seen], are_all_different: bool) -> list[Seen]:
    """Marks things of one name that are not interchangeable, such as a worn shirt and a spare.

    The parser takes the first of things whose names are alike, and asks if their marks differ.
    """
    counts = Counter(seen.shown for seen in things)
    states_by_name: dict[str, list[Any]] = {}
    marked = []
    for seen in things:
        if counts[seen.shown] == 1:
            marked.append(seen)
            continue
        # A list, since the values of attributes may have no hash.
        states = states_by_name.setdefault(seen.shown, [])
        state = seen.row if are_all_different else _state(seen.thing)
        if state not in states:
            states.append(state)
        marked.append(replace(seen, mark=f"{_MARK}{states.index(state)}"))
    return marked


def without_marks(text: str) -> str:
    """A question of the parser's, without the words that `tell_apart` added."""
    return re.sub(rf"{_MARK}\d+ ", "", text)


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
