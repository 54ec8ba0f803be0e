"""Prerequisite trees, and whether a character meets them.

"Str 13, Dodge or Bane" is a `Group` that needs both of its parts: the `Requirement` "Str 13", and a
`Group` that needs one of two. Checked with Dodge and a Str of 12, it leaves "Str 13" as the `rest`.
"""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from . import _native
from ._words import words_of

if TYPE_CHECKING:
    from .rulebook import Entry, Rulebook


@dataclass(frozen=True)
class Verdict:
    """Whether a character meets some prerequisites. It is true only if they do.

    `met` is None when that hangs on words that only a person can judge. `rest` is what is missing,
    or what it hangs on.
    """

    met: bool | None
    rest: Prerequisite | None

    def __bool__(self) -> bool:
        return self.met is True


@dataclass(frozen=True)
class Prerequisite:
    """A `Requirement` or a `Group` of them. `str()` shows it on one line."""

    _book: Rulebook = field(repr=False, compare=False)
    _tree: _native.Tree = field(repr=False, compare=False)
    _citing: tuple[str, str] = field(repr=False, compare=False)

    def check(
        self, has: Iterable[str] = (), numbers: Mapping[str, float | str] | None = None
    ) -> Verdict:
        """Checks a character, whose entries are named as a prerequisite would name them.

        A number may be given as a rank, such as "expert".

        Raises:
            ValueError: A name in `has` means no entry, or several, or a value in `numbers` is
                neither a finite number nor a rank.
        """
        scores = [(name, self._score(name, value)) for name, value in (numbers or {}).items()]
        met, rest = self._book._native.check(self._tree, words_of(has), scores, self._citing)
        if rest is None:
            return Verdict(met, None)
        return Verdict(met, from_tree(self._book, rest, self._citing))

    def requirements(self) -> Iterator[Requirement]:
        """Its single requirements, in the order written."""
        if isinstance(self, Requirement):
            yield self
        elif isinstance(self, Group):
            for part in self.parts:
                yield from part.requirements()

    def __str__(self) -> str:
        return str(self._tree)

    def _score(self, name: str, value: float | str) -> float:
        if isinstance(value, str):
            return self._book._native.rank(value)
        # `math.isfinite` would raise for an `int` that is too large to be a `float`.
        if isinstance(value, (int, float)) and abs(value) <= sys.float_info.max:
            return value
        raise ValueError(f"{name!r} must be a finite number or a rank, not {value!r}")


@dataclass(frozen=True)
class Requirement(Prerequisite):
    """One requirement. With no `entry` and no `minimum`, it is only text.

    Attributes:
        text: Its words, as written.
        entry: What it names.
        candidates: What it could name, if it is ambiguous.
        choice: What stands in brackets: "fire", in "Spell Focus (fire)".
        minimum: The least number that will do. A whole number is an `int`.
        negated: The entry must be absent.
    """

    text: str
    entry: Entry | None
    candidates: tuple[Entry, ...]
    choice: str | None
    minimum: int | float | None
    negated: bool


@dataclass(frozen=True)
class Group(Prerequisite):
    """Met by `count` of its `parts`, which for "and" is all of them."""

    count: int
    parts: tuple[Prerequisite, ...]


def from_tree(book: Rulebook, tree: _native.Tree, citing: tuple[str, str]) -> Prerequisite:
    """Wraps a tree of the native half."""
    leaf = tree.leaf(book._native)
    if leaf is None:
        count, branches = tree.branch()
        parts = tuple(from_tree(book, branch, citing) for branch in branches)
        return Group(book, tree, citing, count, parts)
    entry, candidates = book._meanings(leaf.pop("meanings"))
    if leaf["minimum"] is not None and leaf["minimum"].is_integer():
        leaf["minimum"] = int(leaf["minimum"])
    return Requirement(book, tree, citing, entry=entry, candidates=candidates, **leaf)
