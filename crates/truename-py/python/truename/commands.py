"""Commands, as classes. The idea is Evennia's."""

from __future__ import annotations

import inspect
from collections.abc import Awaitable, Sequence
from enum import Enum
from typing import TYPE_CHECKING, Any, ClassVar

from . import _native
from .errors import DefinitionError
from .syntax import Stock, Syntax, Text
from .world import words_of

if TYPE_CHECKING:
    from .session import Session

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


class Command:
    """Something that a player can type. Subclass it, set `key` and write `func`.

    A new instance is made for each call, and a plural gives one call for each thing.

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
    caller: Any
    cmdname: str
    args: str
    direct: Any
    indirect: Any
    modifiers: list[str]
    adverbs: list[str]
    lender: Any
    implied: bool
    read_as: str | None
    plural: bool

    dobj: str
    prep: str | None
    iobj: str

    switches: list[str]
    lhs: str
    rhs: str | None
    lhslist: list[str]
    rhslist: list[str]

    _covered: Command | None = None
    _is_exit: ClassVar[bool] = False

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
        return Outcome.REFUSED if self._covered is None else self._covered.run()

    @classmethod
    def help(cls) -> str:
        """The nearest docstring of its own, or else its stock verb's help."""
        own = (kind.__doc__ for kind in cls.__mro__ if kind not in Command.__mro__)
        return inspect.cleandoc(next(filter(None, own), cls._compiled().help))

    @classmethod
    def _compiled(cls) -> _native.Command:
        if not isinstance(cls.key, str) or not cls.key.strip():
            raise DefinitionError(f"{cls.__name__} needs a key: the word that a player types")
        if not isinstance(cls.syntax, Syntax):
            raise DefinitionError(f"{cls.__name__}.syntax is {cls.syntax!r}, which is no syntax")
        try:
            if cls._is_exit:
                command = _native.Command.exit(cls.key)
            elif isinstance(cls.syntax, Stock):
                command = _native.Command.stock(cls.syntax.verb or cls.key, cls.key)
            else:
                command = cls.syntax._applied(_native.Command(cls.key))
            if not cls.infers:
                command = command.never_inferring()
            return command.finish(id(cls), words_of(cls.aliases), cls.lock, cls.exact, cls.staff)
        except (TypeError, ValueError) as error:
            raise DefinitionError(f"{cls.__name__}: {error}") from error


def declare(
    key: str, syntax: Syntax, base: type[Command] = Command, **attributes: Any
) -> type[Command]:
    """A command class with no `func`, for grammar that the session or an adapter carries out."""
    return type(key, (base,), {"key": key, "syntax": syntax, **attributes})
