"""The ways in which a command can read the rest of its line."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from . import _native
from ._words import words_of
from .flags import Filter, Flags

_HELD = Filter(Flags.HELD)


@dataclass(frozen=True, kw_only=True)
class Slot:
    """What one object of a sentence may be. Start from one of the class methods.

    Attributes:
        scope: What can be bound, in parts. Plurals and ordinals keep to the first that matches.
        fits: What the verb can ever apply to. Such things outrank others, and alone are in "all".
        prefer: Breaks ties, the earlier filters first.
        first: Needed steps. When the thing passes the filter, the command is run on it first.
        all_leaves_out: What a bare "all" skips, besides scenery and people.
        inside_other: With a second object, look only inside that.
        optional: It may be left out, where otherwise the player would be asked for it.
        single: Lists and "all" are refused. A second object is always single.
    """

    takes: str = "things"
    list_name: str | None = None
    scope: Sequence[Filter] = (Filter(),)
    fits: Filter = Filter()  # noqa: RUF009 - it is frozen
    prefer: Sequence[Filter] = ()
    first: Sequence[tuple[str, Filter]] = ()
    all_leaves_out: Flags = Flags.NONE
    inside_other: bool = False
    optional: bool = False
    single: bool = False

    @classmethod
    def nearby(cls, **options: Any) -> Slot:
        """Anything that the actor perceives."""
        return cls(**options)

    @classmethod
    def around(cls, **options: Any) -> Slot:
        """What the actor perceives and nobody is carrying."""
        return cls(scope=[Filter(none_of=Flags.CARRIED | Flags.BORNE)], **options)

    @classmethod
    def held(cls, **options: Any) -> Slot:
        """What the actor carries, in the hands first."""
        options.setdefault("prefer", [_HELD])
        return cls(scope=[_HELD, Filter(Flags.CARRIED)], **options)

    @classmethod
    def lender(cls, **options: Any) -> Slot:
        """The thing that lent the command."""
        return cls(scope=[Filter(Flags.LENDER)], **options)

    @classmethod
    def listed(cls, list_name: str, **options: Any) -> Slot:
        """The things that `World.listed` gives for this name."""
        return cls(list_name=list_name, **options)

    @classmethod
    def direction(cls, *, optional: bool = False) -> Slot:
        """A point of the compass or an exit in force, as its full name."""
        return cls(takes="direction", optional=optional)

    @classmethod
    def number(cls, *, optional: bool = False) -> Slot:
        """A whole number, typed in digits or words."""
        return cls(takes="number", optional=optional)

    @classmethod
    def text(cls, *, optional: bool = False) -> Slot:
        """Any words, as typed. Only in quotes can they hold a full stop."""
        return cls(takes="text", optional=optional)

    @classmethod
    def rest_of_line(cls, *, optional: bool = False) -> Slot:
        """The rest of the line, full stops and all."""
        return cls(takes="line", optional=optional)


@dataclass(frozen=True)
class Sentence:
    """English, bound to things: sets `direct` and `indirect`. Only sentences can be chained.

    `links` are the prepositions that introduce the second object, and `particles` are words that
    may go with the verb, as "up" does in "tie up the rope".
    """

    direct: Slot | None = None
    links: str | Sequence[str] = ()
    indirect: Slot | None = None
    particles: str | Sequence[str] = ()

    def __post_init__(self) -> None:
        if self.indirect is not None and self.direct is None:
            raise ValueError("a sentence with a second object needs a first")
        if isinstance(self.links, Slot):
            raise TypeError('the preposition comes between the slots: Sentence(slot, "to", slot)')

    def _compiled(self, key: str) -> _native.Command:
        direct = None if self.direct is None else _native.Slot(self.direct)
        indirect = None if self.indirect is None else _native.Slot(self.indirect)
        links, particles = words_of(self.links), words_of(self.particles)
        return _native.Command(key).sentence(direct, indirect, links, particles)


@dataclass(frozen=True)
class Mux:
    """`/switches lhs = rhs`: sets `switches`, `lhs`, `rhs`, `lhslist` and `rhslist`.

    With `switches` given, only those are accepted, and each may be cut short.
    """

    switches: str | Sequence[str] = ()
    separators: str | Sequence[str] = "="

    def _compiled(self, key: str) -> _native.Command:
        return _native.Command(key).mux(words_of(self.switches), words_of(self.separators))


@dataclass(frozen=True)
class Split:
    """MOO's strings, for the classic matcher: sets `dobj`, `prep` and `iobj`."""

    def _compiled(self, key: str) -> _native.Command:
        return _native.Command(key).split()


@dataclass(frozen=True)
class Text:
    """The rest of the line, in `args`, for your own `parse` to take apart."""

    def _compiled(self, key: str) -> _native.Command:
        return _native.Command(key).text()


@dataclass(frozen=True)
class Stock:
    """The grammar of a stock verb, such as "take": its slots, preferences and needed steps.

    A command with the verb's own key gets its aliases and its other forms too ("pick up").
    """

    verb: str | None = None

    def _compiled(self, key: str) -> _native.Command:
        return _native.Command.stock(self.verb or key, key)


Syntax = Sentence | Mux | Split | Text | Stock
