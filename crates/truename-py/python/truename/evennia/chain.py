"""Splitting a line into commands, and writing each as Evennia would have it typed.

`please pick the lamp up, then n` gives `get the lamp` and `n`. No object is looked for here: every
slot takes text, and the command's own search says later what that means.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from evennia.utils.utils import make_iter

from ..commands import Command, declare
from ..session import Session
from ..sets import CommandSet
from ..steps import Step
from ..syntax import Sentence, Slot, Text
from ..world import World
from . import settings
from .grammar import ALONE, EXIT, GIVE, Usage, usage_of
from .sight import Search, Seen

AGAIN = "again"


class _StandIn(Command):
    """What the parser knows of one name of an Evennia command."""

    usage: Usage | None
    evennias_name: str
    exact = True


class _Nowhere(World):
    def name(self, thing: Any) -> str:
        return ""


class Chain:
    """The commands of one line. Each is read under the cmdset that is in force when it is due."""

    def __init__(self, caller: Any, line: str, session: Any) -> None:
        self._caller, self._evennias_session = caller, session
        self._session = Session(object(), world=_Nowhere(), repairs=())
        self._steps: Iterator[Step] = self._session.steps(line)

    @property
    def has_more(self) -> bool:
        """Whether any of the line has yet to be read."""
        return self._session.has_more_commands

    def first(self, cmdset: Any, last_line: str | None) -> str | None:
        """The first command, if the line starts with one. Evennia has applied its nicks."""
        step = self._step(cmdset)
        if not isinstance(step, _StandIn) or (self.has_more and not settings.allows("CHAINS")):
            return None
        return self._written(step, last_line)

    def following(self, cmdset: Any, last_line: str | None) -> str | None:
        """The next command. What we cannot read is left for Evennia to run or refuse."""
        step = self._step(cmdset)
        if step is None:
            return None
        typed = self._session.last_command or ""
        nicked = self._caller.nicks.nickreplace(
            typed, ("inputline", "channel"), include_account=True
        )
        if nicked != typed or not isinstance(step, _StandIn):
            return str(nicked)
        return self._written(step, last_line)

    def _step(self, cmdset: Any) -> Step | None:
        self._session.sets = _sets_for(cmdset, self._caller, self._evennias_session)
        return next(self._steps, None)

    def _written(self, call: _StandIn, last_line: str | None) -> str | None:
        if call.usage is None:
            typed = self._session.last_command or ""
            # Free text keeps its spacing, and loses only a "please" before its verb.
            return typed[max(typed.lower().find(call.evennias_name), 0) :]
        if call.key in (AGAIN, "g") and call.evennias_name == AGAIN:
            return last_line
        objects = [words for words in (call.direct, call.indirect) if words]
        if call.usage.grammar is GIVE and call.usage.is_stock and objects:
            objects = _gift_and_recipient(self._caller, objects[0])
        return f"{call.evennias_name} {call.usage.grammar.separator.join(objects)}".strip()


def lacks_its_separator(command: Any, arguments: str) -> bool:
    """Whether a command of two objects would print its usage, with no search to step into."""
    usage = usage_of(command)
    if usage is None or usage.grammar.sentence.indirect is None or " " not in arguments.strip():
        return False
    if usage.is_stock:
        return not _has_a_recipient(arguments)
    own = make_iter(getattr(command, "rhs_split", None) or ())
    separators = (usage.grammar.separator.strip(), *own)
    return usage.is_declared and not any(separator in arguments for separator in separators)


def _has_a_recipient(words: str) -> bool:
    return "=" in words or " to " in words


def _gift_and_recipient(caller: Any, words: str) -> list[str]:
    """Takes `Ann the gems` apart."""
    parts = [] if _has_a_recipient(words) else words.split()
    if len(parts) > 1 and parts[0].lower() in ("him", "her"):
        return [" ".join(parts[1:]), parts[0]]
    for count in range(min(len(parts) - 1, 3), 0, -1):
        recipient = " ".join(parts[:count])
        search = Search(caller, recipient, {})
        found = search.find(recipient.removeprefix("the "))
        is_someone = len(found) == 1 and "character" in found[0]._content_types
        if is_someone and search.still_finds(Seen.by(caller, found[0])):
            return [" ".join(parts[count:]), recipient]
    return [words]


def _sets_for(cmdset: Any, caller: Any, session: Any) -> list[CommandSet]:
    usages: dict[str, Usage | None] = {}
    for command in cmdset:
        usage = usage_of(command)
        # Evennia checks the others' locks itself, when they are handed to it.
        if usage is None or command.access(caller, "cmd", session=session):
            for name in (command.key, *command.aliases):
                usages[name] = usage if usages.get(name, usage) == usage else None
    names = sorted(name for name in usages if name.strip() and not name.startswith("__"))
    exits = tuple(name for name in names if usages[name] == Usage(EXIT))
    others = tuple((name, usages[name]) for name in names if name not in exits)
    return [_AGAIN, _exits(exits, "go" not in usages), _commands(others)]


@lru_cache(maxsize=4096)
def _stand_in(name: str, evennias_name: str, usage: Usage | None) -> type[Command]:
    syntax = Text() if usage is None else _as_text(usage)
    return declare(name, syntax, _StandIn, usage=usage, evennias_name=evennias_name)


def _as_text(usage: Usage) -> Sentence:
    sentence, words = usage.grammar.sentence, Slot.text(optional=True)
    if sentence.indirect is not None and usage.is_declared:
        return Sentence(words, sentence.links, words, sentence.particles)
    return Sentence(sentence.direct and words, particles=sentence.particles)


_AGAIN = CommandSet("again", [_stand_in(name, AGAIN, Usage(ALONE)) for name in (AGAIN, "g")])


@lru_cache(maxsize=1024)
def _exits(names: tuple[str, ...], with_go: bool) -> CommandSet:
    verbs = ("", "go ") if with_go else ("",)
    exits = [_stand_in(verb + name, name, Usage(EXIT)) for name in names for verb in verbs]
    return CommandSet("exits", exits)


@lru_cache(maxsize=256)
def _commands(usages: tuple[tuple[str, Usage | None], ...]) -> CommandSet:
    rules: dict[str, str] = {}
    for name, usage in usages:
        for rule in usage.grammar.rules if usage and usage.has_rules else ():
            rules.setdefault(rule, name)
    commands = [_stand_in(name, name, usage) for name, usage in usages]
    return CommandSet("commands", commands, rules=rules)
