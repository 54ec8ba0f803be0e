"""Evennia's commands, as truename's grammar."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from ..commands import Command, declare
from ..errors import DefinitionError
from ..flags import Filter, Flags
from ..sets import CommandSet, builtin_commands
from ..syntax import Sentence, Slot, Text


@dataclass(frozen=True, eq=False)
class Grammar:
    """Set one as a command's `truename_grammar`, and it takes sentences as "get" does.

    Attributes:
        sentence: What may follow its name. Its slots take things.
        rules: Other ways to say it, such as "pick up _".
        separator: What its `parse` expects between two objects.
        moves: It has failed unless it moved the caller or a thing. A failure ends a chain.
    """

    sentence: Sentence
    rules: tuple[str, ...] = ()
    separator: str = " = "
    moves: bool = False

    def __post_init__(self) -> None:
        slots = filter(None, (self.sentence.direct, self.sentence.indirect))
        if any(slot.takes != "things" or slot.list_name or slot.first for slot in slots):
            raise DefinitionError("a Grammar's slots take things in reach, with no needed steps")


_PORTABLE = Filter(none_of=Flags.FIXED)
_RECIPIENT = Slot.nearby(prefer=[Filter(Flags.PERSON)], fits=Filter(none_of=Flags.HELD))

GET = Grammar(Sentence(Slot.around(fits=_PORTABLE)), ("take _", "pick up _"), moves=True)
DROP = Grammar(Sentence(Slot.held()), ("put down _",), moves=True)
GIVE = Grammar(Sentence(Slot.held(), ("to", "="), _RECIPIENT), moves=True)
LOOK = Grammar(Sentence(Slot.nearby(optional=True), particles="at"))
ALONE = Grammar(Sentence())
EXIT = Grammar(Sentence(), moves=True)

# By name, since Evennia cannot import its commands until it has imported its parser.
_DEFAULTS = "evennia.commands.default.general"
_STOCK = {"CmdGet": GET, "CmdDrop": DROP, "CmdGive": GIVE, "CmdLook": LOOK}
_TAKES_NO_ARGUMENTS = ("$", "^$")


class StandIn(Command):
    """What the session knows of one name of an Evennia command.

    Attributes:
        grammar: None if it takes the rest of the line.
        typed_as: The name that Evennia knows it by.
        is_adapted: The game changed a stock command, which may now read more than its grammar does.
    """

    grammar: Grammar | None
    typed_as: str
    is_adapted: bool
    exact = True


def grammar_of(command: Any) -> tuple[Grammar | None, bool]:
    """A command's grammar, and whether that is only inherited from one that the game changed."""
    for kind in type(command).__mro__:
        if "truename_grammar" in vars(kind):
            return kind.truename_grammar, False  # type: ignore[attr-defined]
        if kind.__module__ == _DEFAULTS and kind.__name__ in _STOCK:
            methods = ("parse", "func")
            changed = (getattr(type(command), one) is not getattr(kind, one) for one in methods)
            return _STOCK[kind.__name__], any(changed)
    if getattr(command.arg_regex, "pattern", None) in _TAKES_NO_ARGUMENTS:
        return (EXIT if command.is_exit else ALONE), False
    return None, False


def sets_for(cmdset: Any, caller: Any, session: Any) -> list[CommandSet]:
    """A merged cmdset as truename's sets, or none if no sentence can be typed, as in a menu."""
    names: dict[str, tuple[Grammar | None, bool]] = {}
    for command in cmdset:
        grammar = grammar_of(command)
        # Evennia checks the others' locks itself, when they are handed to it.
        if grammar[0] is None or command.access(caller, "cmd", session=session):
            for name in (command.key, *command.aliases):
                names[name] = grammar if names.get(name, grammar) == grammar else (None, False)
    if all(grammar is None for grammar, _ in names.values()):
        return []
    typed = sorted(name for name in names if name.strip() and not name.startswith("__"))
    entries = [(name, *names[name]) for name in typed]
    exits = tuple(name for name, grammar, _ in entries if grammar is EXIT)
    others = tuple(entry for entry in entries if entry[1] is not EXIT)
    return [_BUILT_IN, _exits(exits, "go" not in names), _commands(others)]


_BUILT_IN = CommandSet("built in", builtin_commands("again", "g", "oops"))


@lru_cache(maxsize=4096)
def _stand_in(name: str, typed_as: str, grammar: Grammar | None, is_adapted: bool) -> type[Command]:
    syntax = Text() if grammar is None else grammar.sentence
    attributes = {"grammar": grammar, "typed_as": typed_as, "is_adapted": is_adapted}
    return declare(name, syntax, StandIn, **attributes)


@lru_cache(maxsize=1024)
def _exits(names: tuple[str, ...], with_go: bool) -> CommandSet:
    verbs = ("", "go ") if with_go else ("",)
    return CommandSet("exits", [_stand_in(v + n, n, EXIT, False) for n in names for v in verbs])


@lru_cache(maxsize=256)
def _commands(entries: tuple[tuple[str, Grammar | None, bool], ...]) -> CommandSet:
    rules: dict[str, str] = {}
    for name, grammar, _ in entries:
        for rule in grammar.rules if grammar else ():
            rules.setdefault(rule, name)
        if grammar is GIVE and " " not in name:
            rules[f"{name} _2 _1"] = name
    commands = [_stand_in(name, name, grammar, is_adapted) for name, grammar, is_adapted in entries]
    return CommandSet("commands", commands, rules=rules)
