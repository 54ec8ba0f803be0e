"""Commands, as classes. The idea is Evennia's.

A class's attributes declare its grammar, which is compiled when a `CommandSet` takes the class. For
each call, the session makes an instance, sets what was typed and bound on it, and runs it. With
`key, syntax = "take", Stock()`, "pick up the lamp" runs `func` with the lamp as `self.direct`.
"""

from __future__ import annotations

import inspect
from collections.abc import Awaitable, Sequence
from enum import Enum
from types import GenericAlias
from typing import TYPE_CHECKING, Any, ClassVar, Generic

from . import _native
from ._words import words_of
from .errors import DefinitionError
from .syntax import Mux, Split, Syntax, Text

if TYPE_CHECKING:
    from typing_extensions import TypeVar

    from .session import Session

    Thing = TypeVar("Thing", default=Any)
    Direct = TypeVar("Direct", default=Thing)
    Indirect = TypeVar("Indirect", default=Thing)
else:
    from typing import TypeVar

    # Before Python 3.13, only a type checker knows of their defaults.
    Thing, Direct, Indirect = TypeVar("Thing"), TypeVar("Direct"), TypeVar("Indirect")

# The docstrings of these modules' classes are no help to a player.
_MODULES_OF_BASES = (__name__, "builtins", "typing")

NO_INPUT = "__noinput_command"
"""The key of a command that runs for an empty line."""
NO_MATCH = "__nomatch_command"
"""The key of a command that runs, with the line in `args`, when no other is found."""
MULTI_MATCH = "__multimatch_command"
"""The key of a command that runs in place of asking which of several commands is meant."""


class Outcome(str, Enum):
    """How a command went. If all its calls are refused, the rest of the line is dropped."""

    DONE = "done"
    ALREADY_SO = "already-so"
    REFUSED = "refused"


class Command(Generic[Thing, Direct, Indirect]):
    """Something that a player can type. Subclass it, set `key` and write `func`.

    A new instance is made for each call, and a plural gives one call for each thing.

    For a type checker, `Command[Item]` says that the caller and both objects are `Item`s. Give the
    objects' own types if they differ: `Command[Item, Item, str]`, `Command[Item, Item | None]`.

    Attributes:
        key: Its name, of one word or more.
        aliases: Its other names.
        syntax: How the rest of its line is read.
        lock: It exists only for those who pass this, as `World.passes` says.
        exact: It is never abbreviated.
        infers: An object that is left out is inferred, if only one makes sense.
        staff: It is exact, is behind the lock "staff", and may use "#12" and "$name".
        caller: Who is acting.
        cmdname: The name that they used.
        args: What they typed after it.
        direct: A sentence's first object: one of your things, a number or some words.
        indirect: Its second object.
        modifiers: Its particles and preposition.
        adverbs: Its adverbs, such as "very quietly".
        lender: The thing that lent the command, if any did.
        implied: This is a needed step, which the player did not type.
        read_as: The command as it was read, if it was repaired. Only its first call has this.
        plural: The first object was named by a list, a plural or "all".
    """

    key: ClassVar[str] = ""
    aliases: ClassVar[str | Sequence[str]] = ()
    syntax: ClassVar[Syntax] = Text()
    lock: ClassVar[str | None] = None
    exact: ClassVar[bool] = False
    infers: ClassVar[bool] = True
    staff: ClassVar[bool] = False

    session: Session
    caller: Thing
    cmdname: str
    args: str
    direct: Direct
    indirect: Indirect
    modifiers: list[str]
    adverbs: list[str]
    lender: Thing | None
    implied: bool
    read_as: str | None
    plural: bool

    _covered: Command | None = None
    _is_exit: ClassVar[bool] = False

    if not TYPE_CHECKING:
        # `Generic` would refuse `Command[Item]`, for want of the other two types.
        __class_getitem__ = classmethod(GenericAlias)

    def parse(self) -> None:
        """Takes `args` apart, and leaves the parts on `self` for `func`."""

    def func(self) -> Outcome | Awaitable[Outcome | None] | None:
        """Carries the command out. Returning None means that it was done."""
        raise NotImplementedError(f"{type(self).__name__} has no func")

    def msg(self, text: str) -> None:
        """Adds a line to the reply."""
        self.session.msg(text)

    def run(self) -> Any:
        """Calls `parse` and then `func`, and returns what that returns."""
        self.parse()
        return self.func()

    def run_covered(self) -> Any:
        """Runs the command of a lower set that this one replaced, on the same objects.

        So a state can add to a command without knowing which other states have done the same. With
        nothing beneath, the result is `Outcome.REFUSED`.
        """
        if self._covered is None:
            return Outcome.REFUSED
        return self._covered.run()

    @classmethod
    def help(cls) -> str:
        """The nearest docstring of its own, or else its stock verb's help."""
        for ancestor in cls.__mro__:
            if ancestor.__doc__ and ancestor.__module__ not in _MODULES_OF_BASES:
                return inspect.cleandoc(ancestor.__doc__)
        return cls._compiled().help

    @classmethod
    def _compiled(cls) -> _native.Command:
        if not isinstance(cls.key, str) or not cls.key.strip():
            raise DefinitionError(f"{cls.__name__} needs a key: the word that a player types")
        if not isinstance(cls.syntax, Syntax):
            raise DefinitionError(f"{cls.__name__}.syntax is {cls.syntax!r}, which is no syntax")
        try:
            if cls._is_exit:
                command = _native.Command.exit(cls.key)
            else:
                command = cls.syntax._compiled(cls.key)
            if not cls.infers:
                command = command.never_inferring()
            return command.finish(id(cls), words_of(cls.aliases), cls.lock, cls.exact, cls.staff)
        except (TypeError, ValueError) as error:
            raise DefinitionError(f"{cls.__name__}: {error}") from error


class MuxCommand(Command[Thing]):
    """A command that reads `/switches lhs = rhs`. A `Mux` of its own can limit the switches."""

    syntax: ClassVar[Syntax] = Mux()

    switches: list[str]
    lhs: str
    rhs: str | None
    lhslist: list[str]
    rhslist: list[str]


class SplitCommand(Command[Thing]):
    """A command that gets MOO's strings: the words on either side of the first preposition."""

    syntax: ClassVar[Syntax] = Split()

    dobj: str
    prep: str | None
    iobj: str


def declare(
    key: str, syntax: Syntax, base: type[Command] = Command, **attributes: Any
) -> type[Command]:
    """A command class with no `func`, for grammar that the session or an adapter carries out."""
    return type(key, (base,), {"key": key, "syntax": syntax, **attributes})
