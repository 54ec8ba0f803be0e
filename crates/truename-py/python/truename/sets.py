"""Command sets: the commands of one game state, written without regard to any other.

A session merges its sets before each command, from the lowest priority up. With "look" and "take"
in one set, and another "look" in a higher one, the player has the higher "look" and the "take".
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from types import SimpleNamespace
from typing import Any, ClassVar

from . import _native
from ._words import words_of
from .commands import Command, declare
from .errors import DefinitionError
from .flags import Filter
from .syntax import Stock, Text

FALLBACK_VERBS = {"examine": "look", "insert": "put"}
"""In a game with no "examine", the stock "look" is widened to take an object, and so on."""

# Far apart, so that a game's own sets fall between them without a thought.
_STOCK_PRIORITY = -100
_MENU_PRIORITY = 1000


class Merge(str, Enum):
    """What a set does to one beneath it.

    `UNION` keeps both, with the upper's command where two share a name. `INTERSECT` keeps the
    upper's that share a name with one of the lower's, `REPLACE` keeps only the upper's, and
    `REMOVE` keeps the lower's that share no name with one of the upper's.
    """

    UNION = "union"
    INTERSECT = "intersect"
    REPLACE = "replace"
    REMOVE = "remove"


class CommandSet:
    """A fixed group of commands. Merging never changes it, so all players can share it.

    Args:
        name: What `merge_with` and "explain" call it.
        commands: Command classes. One evicts an earlier one that shares a name with it.
        priority: Higher sets are merged on top, and of equals the later.
        merge: What it does to the sets beneath it.
        merge_with: What it does to particular sets instead, by their names.
        duplicates: Whether a union of equal priority keeps both commands of a name.
        no_exits: Whether `Exits` are dropped.
        no_objs: Whether all but the actor's own sets are dropped.
        rules: Patterns that lead to other commands: {"drop _ in _": "insert"}.
        adverbs: Adverbs besides those of ordinary English.
        states: Adjectives for any thing in a state: {"wet": Filter(WET)}.
    """

    _holds_exits: ClassVar[bool] = False
    _has_stock_rules: ClassVar[bool] = False

    def __init__(
        self,
        name: str,
        commands: Iterable[type[Command]] = (),
        *,
        priority: int = 0,
        merge: Merge = Merge.UNION,
        merge_with: Mapping[str, Merge] | None = None,
        duplicates: bool | None = None,
        no_exits: bool | None = None,
        no_objs: bool | None = None,
        rules: Mapping[str, str] | None = None,
        adverbs: Sequence[str] = (),
        states: Mapping[str, Filter] | None = None,
    ) -> None:
        if not isinstance(name, str):
            raise DefinitionError(f"a set's first argument is its name, not {name!r}")
        self.name = name
        self.commands = tuple(commands)
        for command in self.commands:
            if not (isinstance(command, type) and issubclass(command, Command)):
                raise DefinitionError(f"set {name!r}: {command!r} is not a subclass of Command")
        self._by_action = {id(command): command for command in self.commands}
        self._locks = {command.lock for command in self.commands if command.lock is not None}
        if any(command.staff for command in self.commands):
            self._locks.add("staff")
        self._keys = {one.key for one in self.commands if isinstance(one.key, str)}
        # The native half reads these by their names.
        self._declared = SimpleNamespace(
            name=name,
            priority=priority,
            merge=merge,
            merge_with=list((merge_with or {}).items()),
            duplicates=duplicates,
            no_exits=no_exits,
            no_objs=no_objs,
            stock_rules=self._has_stock_rules,
            rules=list((rules or {}).items()),
            adverbs=words_of(adverbs),
            states=list((states or {}).items()),
        )
        # Compiled now, so that a wrong declaration raises where it is written.
        self._by_widened_keys = {frozenset[str](): self._compile(frozenset())}

    def _compiled(self, missing_verbs: set[str]) -> _native.CommandSet:
        """For a game that has no commands for some keys of `FALLBACK_VERBS`."""
        widened = frozenset(FALLBACK_VERBS[verb] for verb in missing_verbs) & self._keys
        if widened not in self._by_widened_keys:
            self._by_widened_keys[widened] = self._compile(widened)
        return self._by_widened_keys[widened]

    def _compile(self, widened_keys: frozenset[str]) -> _native.CommandSet:
        try:
            commands = []
            for command in self.commands:
                compiled = command._compiled()
                if command.key in widened_keys and isinstance(command.syntax, Stock):
                    compiled = compiled.widened()
                commands.append(compiled)
            return _native.CommandSet(self._declared, commands)
        except (TypeError, ValueError) as error:
            raise DefinitionError(f"set {self.name!r}: {error}") from error

    @classmethod
    def menu(cls, name: str, commands: Iterable[type[Command]]) -> CommandSet:
        """A set that replaces all others, lent sets and exits too, while it is in force."""
        return cls(name, commands, priority=_MENU_PRIORITY, merge=Merge.REPLACE, no_objs=True)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name!r}>"


class Exits(CommandSet):
    """Ways out, each a name or a name with its aliases. With none given, the twelve directions.

    Typing one calls whichever command "go" is in force, with the exit's name as `direct`.
    """

    _holds_exits = True

    def __init__(self, *exits: str | Sequence[str], **options: Any) -> None:
        commands = []
        for way in exits or _native.compass():
            names = words_of(way)
            if not names:
                raise DefinitionError("an exit needs a name")
            commands.append(declare(names[0], Text(), aliases=names[1:], _is_exit=True))
        super().__init__("exits", commands, **options)


def builtin_commands(*keys: str) -> list[type[Command]]:
    """Commands that the session carries out. Each name stands alone, so a game can take one."""
    verbs = {"g": "again", "o": "oops"}
    return [declare(key, Stock(verbs.get(key, key))) for key in keys]


class _StockRules(CommandSet):
    _has_stock_rules = True


STOCK: CommandSet = _StockRules(
    "stock", builtin_commands("again", "g", "oops", "o", "explain"), priority=_STOCK_PRIORITY
)
"""The set that every session starts with: "again", "oops", "explain" and the stock verbs' rules."""
