"""What a session gives back, besides commands to run."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from . import _native
from .commands import Command, Outcome


@dataclass(frozen=True)
class Choice:
    """One answer to a question. Its label chooses it, as does its number."""

    label: str
    thing: Any


@dataclass(frozen=True)
class Question:
    """The next line may answer this, or abandon it. With no `choices`, an object was left out."""

    text: str
    choices: tuple[Choice, ...] = ()


@dataclass(frozen=True)
class Problem:
    """Why nothing, or nothing more, was done. `kind` is such as "not-found" or "unknown-verb".

    `offer` is a command that may have been meant. If the next line is "yes", that runs.
    """

    text: str
    kind: str
    offer: str | None = None


@dataclass(frozen=True)
class Explanation:
    """How a line would be understood. The player typed "explain"."""

    text: str


Step = Command | Question | Problem | Explanation


@dataclass
class Reply:
    """All that a line led to. `str()` of it is the text for the player.

    Attributes:
        lines: What the commands and the parser said.
        outcome: How the last call went, or None if none was made.
        question: What the line ended by asking.
        problem: The last thing that was not understood.
    """

    lines: list[str] = field(default_factory=list)
    outcome: Outcome | None = None
    question: Question | None = None
    problem: Problem | None = None

    def __str__(self) -> str:
        return "\n".join(self.lines)


class Wording:
    """The parser's own replies, with any that you replace: {"empty": "Speak up!"}."""

    def __init__(self, changes: Mapping[str, str] | None = None) -> None:
        self._compiled = _native.Wording(list((changes or {}).items()))

    @property
    def templates(self) -> dict[str, str]:
        """Every reply, by its id."""
        return dict(self._compiled.templates())
