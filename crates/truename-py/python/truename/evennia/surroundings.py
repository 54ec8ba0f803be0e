"""Evennia's objects, as truename's world."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from contextvars import ContextVar
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from evennia.utils.ansi import strip_ansi

from .._native import Name
from ..flags import Flags
from ..world import World, cached_name

_PRONOUNS = {"male": "he", "female": "she", "neutral": "it"}
_NOWHERE = object()
_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")

is_looking = ContextVar("is_looking", default=False)
"""Set while we ask the game about its objects. A search that it makes then must not ask again."""


def _looks(method: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    @wraps(method)
    def looking(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        token = is_looking.set(True)
        try:
            return method(*args, **kwargs)
        finally:
            is_looking.reset(token)

    return looking


class Surroundings(World):
    """What a search by `caller` could find. As in Evennia, nothing is seen inside other things.

    Given `candidates`, it holds just those. Ordinals count oldest first, as "sword-2" does.
    """

    def __init__(self, caller: Any, candidates: list[Any] | None = None) -> None:
        self._caller = caller
        self._candidates = candidates

    @_looks
    def name(self, thing: Any) -> Name:
        """The name that the caller is shown, so that no question sees through a disguise."""
        if thing is _NOWHERE:
            return cached_name("")
        shown = strip_ansi(str(thing.get_display_name(self._caller)))
        # Evennia files "two coins" as an alias, and leaves it there after a rename.
        tags = thing.aliases.all(return_objs=True)
        aliases = [tag.db_key for tag in tags if tag.db_category != thing.plural_category]
        own = {name.casefold() for name in (shown, *aliases)}
        aliases += [nick for nick, meaning in self._nicks() if meaning.casefold() in own]
        pronoun = _PRONOUNS.get(str(thing.db.gender), "they") if _is_a(thing, "character") else "it"
        return cached_name(shown, tuple(sorted(aliases)), pronoun=pronoun)

    def location(self, thing: Any) -> Any:
        """The caller or the room."""
        if thing is self._room():
            return None
        return self._caller if thing.location is self._caller else self._room()

    @_looks
    def contents(self, holder: Any) -> Iterable[Any]:
        """The candidates that the caller holds, or the others."""
        if holder is not self._caller and holder is not self._room():
            return ()
        candidates = self._candidates
        if candidates is None:
            candidates = self._caller.get_search_candidates("")
        things = {thing.pk: thing for thing in (*candidates, self._caller) if thing.pk}
        return [things[pk] for pk in sorted(things) if self.location(things[pk]) is holder]

    @_looks
    def flags(self, thing: Any) -> Flags:
        """Enough for "all" to leave out people, exits and what cannot be picked up."""
        if thing is _NOWHERE or thing is self._room() or _is_a(thing, "exit"):
            return Flags.SCENERY | Flags.FIXED
        flags = Flags.PERSON if _is_a(thing, "character") else Flags.NONE
        return flags if thing.access(self._caller, "get") else flags | Flags.FIXED

    @_looks
    def can_perceive(self, actor: Any, thing: Any) -> bool:
        """Whether its holder would list it, which by default takes the view and search locks."""
        if thing is _NOWHERE or thing is actor or thing is self._room():
            return True
        if not thing.pk or not thing.access(actor, "search", default=True):
            return False
        return bool((thing.location or actor).filter_visible([thing], actor))

    def identity(self, thing: Any) -> Hashable:
        """Its row, since Evennia may drop an object from its cache and load it again."""
        return getattr(thing, "pk", None) or (id(thing),)

    def _room(self) -> Any:
        return self._caller.location or _NOWHERE

    def _nicks(self) -> list[tuple[str, str]]:
        owners = filter(None, (self._caller, self._caller.account))
        nicks = (nick for owner in owners for nick in owner.nicks.all())
        return [tuple(nick.value[2:4]) for nick in nicks if nick.db_category == "object"]


def _is_a(thing: Any, content_type: str) -> bool:
    return content_type in thing._content_types
