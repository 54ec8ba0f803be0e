"""A line to be run, with what has been settled about it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .chain import Chain
from .phrases import Reading
from .sight import Seen

# What the handler sets on every command.
_SET_BY_EVENNIA = frozenset({
    "account", "args", "caller", "cmdname", "cmdset", "cmdset_providers", "cmdstring",
    "raw_cmdname", "raw_string", "session",
})  # fmt: skip


class PinKey(NamedTuple):
    """A search's words, and how many searches for the same words the command has made before it."""

    words: str
    earlier: int


class FailedSearch(NamedTuple):
    """A search that we could not settle, and what its words came to."""

    key: PinKey
    reading: Reading


@dataclass(frozen=True)
class Call:
    """One command for Evennia's handler.

    Attributes:
        keywords: Those that `execute_cmd` was given.
        is_typed: It is just as the player typed it.
        pins: Searches whose result is settled.
        turn: Of a plural's things, the one that this call is for.
        as_meant: What "again" should repeat, if the line has since been corrected.
    """

    line: str
    session: Any
    keywords: Mapping[str, Any]
    is_typed: bool = False
    pins: Mapping[PinKey, tuple[Seen, ...]] = field(default_factory=dict)
    turn: int = 0
    as_meant: str | None = None


@dataclass(frozen=True)
class Unfinished:
    """A call whose search failed. After an answer, a "yes" or an "oops", it runs again.

    Attributes:
        rest: The rest of its line, if that is waiting too.
    """

    call: Call
    failure: FailedSearch
    rest: Chain | None = None


def typed_call(command: Any, line: str, own_attributes: set[str]) -> Call:
    """The call that a command has been given. Its other attributes are `execute_cmd`'s keywords."""
    known = own_attributes | _SET_BY_EVENNIA
    keywords = {name: value for name, value in vars(command).items() if name not in known}
    return Call(line, command.session, keywords, is_typed=True)
