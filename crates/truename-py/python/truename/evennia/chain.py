"""Splitting a line into commands, and writing each as Evennia would have it typed.

`please pick the lamp up, then n` gives `get the lamp` and `n`. No object is looked for here: every
slot takes text, and the command's own search says later what that means.
"""

from __future__ import annotations

import re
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
from .grammar import EXIT, GIVE, GrammarUse, grammar_use
from .sight import Search, Seen

# Each length that is tried costs a search, and three words cover "the tall man".
_MOST_WORDS_IN_A_RECIPIENT = 3


class _StandIn(Command):
    """What the parser knows of one name of an Evennia command."""

    use: GrammarUse | None
    evennias_name: str
    exact = True


class _Again(Command):
    """Ours, so a game's own "again" or "g" covers it."""

    exact = True


class _EmptyWorld(World):
    def name(self, thing: Any) -> str:
        return ""


class Chain:
    """The commands of one line. Each is read under the cmdset that is in force when it is due."""

    def __init__(self, caller: Any, line: str, session: Any) -> None:
        self._caller = caller
        self._evennias_session = session
        self._session = Session(object(), world=_EmptyWorld(), repairs=())
        self._steps: Iterator[Step] = self._session.steps(line)

    @property
    def has_more(self) -> bool:
        """Whether any of the line has yet to be read."""
        return self._session.has_more_commands

    def first(self, cmdset: Any, last_line: str | None) -> str | None:
        """The first command, if the line starts with one. Evennia has applied its nicks."""
        step = self._step(cmdset)
        if not isinstance(step, (_StandIn, _Again)):
            return None
        if self.has_more and not settings.allows("CHAINS"):
            return None
        return self._for_evennia(step, last_line)

    def following(self, cmdset: Any, last_line: str | None) -> str | None:
        """The next command. What we cannot read is left for Evennia to run or refuse."""
        step = self._step(cmdset)
        if step is None:
            return None
        typed = self._session.last_command or ""
        nicked = self._caller.nicks.nickreplace(
            typed, ("inputline", "channel"), include_account=True
        )
        if nicked != typed or not isinstance(step, (_StandIn, _Again)):
            return str(nicked)
        return self._for_evennia(step, last_line)

    def _step(self, cmdset: Any) -> Step | None:
        self._session.sets = _sets_for(cmdset, self._caller, self._evennias_session)
        return next(self._steps, None)

    def _for_evennia(self, call: _StandIn | _Again, last_line: str | None) -> str | None:
        if isinstance(call, _Again):
            return last_line
        if call.use is None:
            return _from_its_name_on(self._session.last_command or "", call.evennias_name)
        objects = [words for words in (call.direct, call.indirect) if words]
        if call.use.grammar is GIVE and call.use.is_stock and objects:
            objects = _gift_and_recipient(self._caller, objects[0])
        return f"{call.evennias_name} {call.use.grammar.separator.join(objects)}".strip()


def has_the_same_words(line: str, other: str) -> bool:
    """Whether two lines differ only in case and spacing."""
    return line.lower().split() == other.lower().split()


def lacks_its_separator(command: Any, arguments: str) -> bool:
    """Whether a command of two objects would print its usage, with no search to step into."""
    use = grammar_use(command)
    if use is None or use.grammar.sentence.indirect is None or " " not in arguments.strip():
        return False
    if use.is_stock:
        return not _has_a_stock_separator(arguments)
    # A command that only inherits "give" may have a syntax of its own.
    if not use.is_declared:
        return False
    own_separators = make_iter(getattr(command, "rhs_split", None) or ())
    separators = (use.grammar.separator.strip(), *own_separators)
    return not any(separator in arguments for separator in separators)


def _from_its_name_on(typed: str, name: str) -> str:
    """Free text keeps its spacing, and loses only a "please" before its verb."""
    # Not inside a word, as "p" is in "please". A name such as ":" needs no space after it.
    end = r"(?![^\W\d])" if name[-1].isalpha() else ""
    found = re.search(rf"(?<!\w){re.escape(name)}{end}", typed, re.IGNORECASE)
    return typed if found is None else typed[found.start() :]


def _has_a_stock_separator(words: str) -> bool:
    return "=" in words or " to " in words


def _gift_and_recipient(caller: Any, text: str) -> list[str]:
    """Takes `Ann the gems` apart, if someone is called by its first words."""
    words = text.split()
    if _has_a_stock_separator(text) or len(words) < 2:
        return [text]
    if words[0].lower() in ("him", "her"):
        return [" ".join(words[1:]), words[0]]
    longest = min(len(words) - 1, _MOST_WORDS_IN_A_RECIPIENT)
    for length in range(longest, 0, -1):
        recipient = " ".join(words[:length])
        if _names_someone(caller, recipient):
            return [" ".join(words[length:]), recipient]
    return [text]


def _names_someone(caller: Any, words: str) -> bool:
    search = Search(caller, words, {})
    found = search.find(words.removeprefix("the "))
    if len(found) != 1:
        return False
    seen = Seen.by(caller, found[0])
    return seen.is_a_person and search.still_finds(seen)


def _sets_for(cmdset: Any, caller: Any, session: Any) -> list[CommandSet]:
    """Exits are a set apart, so that the far larger set of commands is the same in every room."""
    uses = _uses_by_name(cmdset, caller, session)
    exits, others = [], []
    for name in sorted(uses):
        # Evennia's system commands have names such as "__nomatch_command".
        if not name.strip() or name.startswith("__"):
            continue
        if uses[name] == _AS_AN_EXIT:
            exits.append(name)
        else:
            others.append((name, uses[name]))
    return [_AGAIN, _exits(tuple(exits), with_go="go" not in uses), _commands(tuple(others))]


def _uses_by_name(cmdset: Any, caller: Any, session: Any) -> dict[str, GrammarUse | None]:
    uses: dict[str, GrammarUse | None] = {}
    for command in cmdset:
        use = grammar_use(command)
        # Evennia checks the others' locks itself, when they are handed to it.
        if use is not None and not command.access(caller, "cmd", session=session):
            continue
        for name in (command.key, *command.aliases):
            # If two commands of one name differ, the line is left whole for Evennia to choose.
            is_disputed = name in uses and uses[name] != use
            uses[name] = None if is_disputed else use
    return uses


_AS_AN_EXIT = GrammarUse(EXIT)
_AGAIN = CommandSet("again", [declare(name, Sentence(), _Again) for name in ("again", "g")])


# Compiling a set costs more than reading a line, so these three are cached. They are bounded, since
# builders can name exits without end.
@lru_cache(maxsize=4096)
def _stand_in(name: str, evennias_name: str, use: GrammarUse | None) -> type[Command]:
    syntax = Text() if use is None else _with_text_slots(use)
    return declare(name, syntax, _StandIn, use=use, evennias_name=evennias_name)


@lru_cache(maxsize=1024)
def _exits(names: tuple[str, ...], with_go: bool) -> CommandSet:
    verbs = ("", "go ") if with_go else ("",)
    exits = [_stand_in(verb + name, name, _AS_AN_EXIT) for name in names for verb in verbs]
    return CommandSet("exits", exits)


@lru_cache(maxsize=256)
def _commands(uses: tuple[tuple[str, GrammarUse | None], ...]) -> CommandSet:
    rules: dict[str, str] = {}
    for name, use in uses:
        if use is not None and use.has_rules:
            for rule in use.grammar.rules:
                rules.setdefault(rule, name)
    commands = [_stand_in(name, name, use) for name, use in uses]
    return CommandSet("commands", commands, rules=rules)


def _with_text_slots(use: GrammarUse) -> Sentence:
    """Unless the game has declared two objects, they stay together for its own `parse`."""
    sentence = use.grammar.sentence
    text = Slot.text(optional=True)
    if sentence.direct is None:
        return Sentence(particles=sentence.particles)
    if sentence.indirect is not None and use.is_declared:
        return Sentence(text, sentence.links, text, sentence.particles)
    return Sentence(text, particles=sentence.particles)
