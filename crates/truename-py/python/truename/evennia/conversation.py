"""What the adapter remembers about one character."""

from __future__ import annotations

import re
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from evennia.utils.ansi import raw

from ..session import Session
from ..sets import CommandSet
from .surroundings import Surroundings

_STAFF_CATEGORIES = ("admin", "building", "system")
_STAFF_LOCK = re.compile(r"cmd:[^;]*perm(_above)?\(\s*(helper|builder|admin|developer)", re.I)


class _Session(Session):
    def _lenders(self) -> Iterator[tuple[CommandSet, int | None]]:
        """Evennia has gathered the objects' cmdsets already."""
        return iter(())


@dataclass
class Running:
    """The command that is running. It has `named` a thing once a search of its has found one."""

    line: str
    named: bool = False


@dataclass
class SearchQuestion:
    """A question that a command's search raised. With its answer, the command runs again.

    `unasked` is its text, until that has been sent.
    """

    session: Session
    line: str
    words: str
    pins: dict[str, Any]
    unasked: str | None


@dataclass
class Conversation:
    """One character's session, and what passes between the runner and the mixin.

    Attributes:
        pins: Searches whose result is settled, while a command runs on chosen objects.
        passed: The last line that went to Evennia as typed. Its nicks are replaced already.
        is_busy: A line is being carried out, so other lines go straight to Evennia.
        is_staff: A builder's command has begun, so searches are Evennia's own.
    """

    caller: Any
    session: Session
    pins: dict[str, Any] = field(default_factory=dict)
    question: SearchQuestion | None = None
    running: Running | None = None
    passed: str | None = None
    is_busy: bool = False
    is_staff: bool = False

    @classmethod
    def of(cls, caller: Any) -> Conversation:
        """It is kept on the object and not in `ndb`, where it would pin the object in the cache."""
        found: Conversation | None = vars(caller).get("_truename")
        if found is None:
            # A line that Evennia would refuse may draw an offer, but nothing runs unasked.
            session = _Session(caller, world=Surroundings(caller), repairs=["slips"])
            found = cls(caller, session)
            vars(caller)["_truename"] = found
        return found

    def say(self, text: str, session: Any = None) -> None:
        """Sends a reply as plain text, since it may quote the player or an object's name."""
        self.caller.msg(raw(text), session=session)

    def passes_on(self, line: str) -> None:
        """Notes a line that Evennia runs as typed. It ends any question, and "again" repeats it."""
        self.session.remember(line)
        self.question, self.passed = None, line

    def watched(self, match: tuple[Any, ...], line: str) -> tuple[Any, ...]:
        """The same match, with a copy of its command that tells us when it runs.

        Evennia would make that copy anyway. Parsing may have no effects, so this is how a command
        that is passed through ends a question and becomes the one that "again" repeats.
        """
        name, args, command, *rest = match
        if command.retain_instance:
            return match
        command = copy(command)
        command.retain_instance = True
        command.at_pre_cmd = partial(self._begin, command, line)
        return (name, args, command, *rest)

    def _begin(self, command: Any, line: str) -> Any:
        del command.at_pre_cmd
        command.retain_instance = False
        if self.running is not None:
            return command.at_pre_cmd()
        if not self.is_busy:
            self.passes_on(line)
        self.is_staff, running = is_for_staff(command), Running(line)
        for hook in ("at_pre_cmd", "parse", "func"):
            setattr(command, hook, partial(self._during, running, command, hook))
        return command.at_pre_cmd()

    def _during(self, running: Running, command: Any, hook: str) -> Any:
        delattr(command, hook)
        self.running = running
        try:
            result = getattr(command, hook)()
        finally:
            self.running = None
        # A func that yields has yet to search, so it stays a builder's until the next command.
        if hook == "func" and result is None:
            self.is_staff = False
        return result


def is_for_staff(command: Any) -> bool:
    """Whether a command is a builder's, where a guess at which object is meant could do harm."""
    return (
        command.key.startswith("@")
        or command.help_category in _STAFF_CATEGORIES
        or _STAFF_LOCK.search(command.lock_storage) is not None
    )
