"""Command sets: the commands of one game state, written without regard to any other."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from types import SimpleNamespace
from typing import Any, ClassVar

from . import _native
from .commands import Command, declare
from .errors import DefinitionError
from .flags import Filter
from .syntax import Stock, Text
from .world import words_of

STAND_INS = {"examine": "look", "insert": "put"}
"""In a game with no "examine", the stock "look" takes an object, and so on."""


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
        locks = [command.lock for command in self.commands if command.lock is not None]
        self._locks = frozenset(locks + ["staff" for command in self.commands if command.staff])
        self._keys = {one.key for one in self.commands if isinstance(one.key, str)}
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
        self._compiled = {frozenset[str](): self._compile(frozenset())}

    def _compiled_without(self, lacking: frozenset[str]) -> _native.CommandSet:
        """For a game that lacks some of the `STAND_INS`."""
        widened = frozenset(STAND_INS[key] for key in lacking if STAND_INS[key] in self._keys)
        if widened not in self._compiled:
            self._compiled[widened] = self._compile(widened)
        return self._compiled[widened]

    def _compile(self, widened: frozenset[str]) -> _native.CommandSet:
        def compiled(command: type[Command]) -> _native.Command:
            is_widened = command.key in widened and isinstance(command.syntax, Stock)
            return command._compiled().widened() if is_widened else command._compiled()

        try:
            return _native.CommandSet(self._declared, list(map(compiled, self.commands)))
        except (TypeError, ValueError) as error:
            raise DefinitionError(f"set {self.name!r}: {error}") from error

    @classmethod
    def menu(cls, name: str, commands: Iterable[type[Command]]) -> CommandSet:
        """A set that replaces all others, lent sets and exits too, while it is in force."""
        return cls(name, commands, priority=1000, merge=Merge.REPLACE, no_objs=True)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name!r}>"


class Exits(CommandSet):
    """Ways out, each a name or a name with its aliases. With none given, the twelve directions.

    Typing one calls whichever command "go" is in force, with the exit's name as `direct`.
    """

    _holds_exits = True

    def __init__(self, *exits: str | Sequence[str], **options: Any) -> None:
        spellings = [words_of(names) for names in exits or _native.compass()]
        commands = [declare(key, Text(), aliases=rest, _is_exit=True) for key, *rest in spellings]
        super().__init__("exits", commands, **options)


def builtin_commands(*keys: str) -> list[type[Command]]:
    """Commands that the session carries out. Each name stands alone, so a game can take one."""
    verbs = {"g": "again", "o": "oops"}
    return [declare(key, Stock(verbs.get(key, key))) for key in keys]


class _StockRules(CommandSet):
    _has_stock_rules = True


STOCK: CommandSet = _StockRules(
    "stock", builtin_commands("again", "g", "oops", "o", "explain"), priority=-100
)
"""The set that every session starts with: "again", "oops", "explain" and the stock verbs' rules."""
