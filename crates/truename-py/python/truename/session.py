"""One actor's conversation with the game.

`run` hands a line to the native session, and then repeats these steps until it has no more:

1. Merge the actor's sets with those that things lend.
2. Ask for the next step, which is bound in the world as it is now.
3. If it is a call, run an instance of the command's class, and report how that went. Otherwise add
   the question, problem or explanation to the reply.

With a lamp and two keys in the room, "take lamp. take key" gives a `Take` of the lamp, and then the
`Question` "Which do you mean, the brass key or the iron key?"
"""

from __future__ import annotations

import inspect
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any

from . import _native
from ._view import View
from ._words import words_of
from .commands import Command, Outcome
from .errors import Refusal
from .sets import FALLBACK_VERBS, STOCK, CommandSet
from .steps import Choice, Explanation, Problem, Question, Reply, Step, Wording
from .world import World

_ENGLISH = Wording()

REPAIRS = frozenset(_native.Session.every_repair())


class Session:
    """One actor's command sets, pronouns, open question and last command.

    Keep one for each player, and give it one line at a time. `sets` is an ordinary list, with
    `STOCK` first, that may be changed at any time.
    """

    def __init__(
        self,
        actor: Any,
        sets: CommandSet | Iterable[CommandSet] = (),
        *,
        world: World | None = None,
        wording: Wording = _ENGLISH,
        repairs: Iterable[str] = REPAIRS,
    ) -> None:
        if isinstance(sets, CommandSet):
            sets = [sets]
        self.sets = [STOCK, *sets]
        self.wording = wording
        self._view = View(World() if world is None else world, actor)
        self._engine = _native.Session(self._view.number(actor))
        self.set_repairs(repairs)
        self._lent: list[tuple[CommandSet, int | None]] = []
        self._classes: dict[int, type[Command]] = {}
        self._reply: Reply | None = None
        self._lines_taken = 0

    @property
    def actor(self) -> Any:
        """Whose session it is."""
        return self._view.actor

    @property
    def world(self) -> World:
        """How it sees the actor's surroundings."""
        return self._view.world

    @property
    def is_asking(self) -> bool:
        """Whether a question awaits an answer."""
        return self._engine.is_asking

    @property
    def is_between_commands(self) -> bool:
        """Whether the last command has no more calls to come, so that a turn may pass."""
        return self._engine.is_between_commands

    @property
    def has_more_commands(self) -> bool:
        """Whether the line has commands that `steps` has yet to read."""
        return self._engine.has_more_commands

    @property
    def offer(self) -> str | None:
        """The command that "yes" would run."""
        return self._engine.offer

    @property
    def last_command(self) -> str | None:
        """The text that "again" would repeat."""
        return self._engine.last_command

    def run(self, line: str) -> Reply:
        """Understands a line and runs its commands. An exception in one drops the rest.

        A command may call this too. That line has a reply of its own, and is not remembered.
        """
        with self._replying() as (session, reply):
            for command in session._commands_of(line, reply):
                with session._reporting(reply):
                    result = command.run()
                    if inspect.iscoroutine(result):
                        result.close()
                        raise TypeError(f"{type(command).__name__}.func is async: use run_async")
                    reply.outcome = _outcome(result)
        return reply

    async def run_async(self, line: str) -> Reply:
        """The same as `run`, but a command's `func` may be a coroutine."""
        with self._replying() as (session, reply):
            for command in session._commands_of(line, reply):
                with session._reporting(reply):
                    result = command.run()
                    if inspect.isawaitable(result):
                        result = await result
                    reply.outcome = _outcome(result)
        return reply

    def steps(self, line: str) -> Iterator[Step]:
        """Understands a line one step at a time, and runs nothing.

        Run each `Command` and `report` how it went before taking the next step, which is bound in
        the world as it then is. A new line ends the steps of the one before.
        """
        self._engine.start(line)
        # An open question refers to things that `remembered` does not list.
        if not self.is_asking:
            self._view.keep_only(self._engine.remembered())
        self._lines_taken += 1
        return self._steps(self._lines_taken)

    def set_repairs(self, repairs: Iterable[str]) -> None:
        """Says which of `REPAIRS` may be made to a line that is not understood as it was typed."""
        self._engine.set_repairs(words_of(repairs))

    def report(self, outcome: Outcome) -> None:
        """Says how the last command from `steps` went. One that is not reported counts as done."""
        self._engine.report(outcome)

    def msg(self, text: str) -> None:
        """Adds a line to the reply that `run` is making. Override it to send each one at once."""
        if self._reply is None:
            raise RuntimeError("msg has no reply to add to outside run: override Session.msg")
        self._reply.lines.append(text)

    def mention(self, thing: Any) -> None:
        """Makes the pronouns stand for a thing that the game has drawn attention to."""
        self._engine.mention(self._view, self._view.number(thing))

    def referents(self) -> list[Any]:
        """The things that some pronoun stands for."""
        return [self._view.thing(number) for number in self._engine.referents()]

    def remember(self, line: str) -> None:
        """Notes a command that ran by other means: "again" repeats it, and any question ends."""
        self._engine.remember(line)

    def fork(self, world: World | None = None) -> Session:
        """A copy that remembers the same. Try a line on it to leave this one as it is."""
        fork = copy(self)
        fork.sets = list(self.sets)
        fork._engine = self._engine.fork()
        fork._reply = None
        fork._view = self._view.copy(self.world if world is None else world)
        return fork

    def complete(self, line: str) -> list[str]:
        """The lines that `line` becomes with each word that can finish or follow it."""
        start, words = self._engine.complete(self._view, self._merged(), line)
        return [line[:start] + word for word in words]

    def explain(self, line: str) -> str:
        """Shows how a line would be understood, and runs nothing."""
        return self._engine.explain(self._view, self._merged(), self.wording._compiled, line)

    def commands(self) -> list[type[Command]]:
        """The commands that the actor can type now, the upper sets' first."""
        actions = self._merged().actions()
        return [self._classes[action] for action in actions]

    def usage(self, name: str) -> list[str]:
        """The sentences that start with a command's name, for help: "give THING to PERSON"."""
        return self._merged().usage(name)

    def _steps(self, line_number: int) -> Iterator[Step]:
        while line_number == self._lines_taken:
            match self._engine.step(self._view, self._merged(), self.wording._compiled):
                case ("call", call):
                    yield self._instance(call)
                case ("question", text, numbered):
                    choices = (Choice(label, self._view.thing(one)) for label, one in numbered)
                    yield Question(text, tuple(choices))
                case ("problem", text, kind, offer):
                    yield Problem(text, kind, offer)
                case ("explanation", text):
                    yield Explanation(text)
                case _:
                    return

    def _merged(self) -> _native.Commands:
        """The commands in force. It notes their classes, for `_instance`."""
        # Finding lenders means asking about everything in sight, so a plural does it only once.
        if self.is_between_commands:
            self._lent = list(self._lent_sets())
        sets = [(own, None) for own in self.sets] + self._lent
        self._classes = {}
        locks: set[str] = set()
        missing_verbs = set(FALLBACK_VERBS)
        for one, _ in sets:
            if not isinstance(one, CommandSet):
                raise TypeError(f"a session's sets must be CommandSets, not {one!r}")
            self._classes |= one._by_action
            locks |= one._locks
            missing_verbs -= one._keys
        passed_locks = {lock for lock in sorted(locks) if self.world.passes(self.actor, lock)}
        stack = [(one._compiled(missing_verbs), lender, one._holds_exits) for one, lender in sets]
        return _native.Commands(stack, passed_locks)

    def _lent_sets(self) -> Iterator[tuple[CommandSet, int | None]]:
        """Each with its lender's number."""
        view = self._view
        actor = view.number(self.actor)
        for lender in _native.around(view, actor):
            for lent, when in self.world.lends(view.thing(lender)).items():
                if _native.lends(view, actor, lender, when):
                    yield lent, lender

    def _instance(self, call: _native.Call) -> Command:
        command = self._classes[call.action]()
        command.session = self
        command.caller = self.actor
        for attribute, value in call.typed().items():
            setattr(command, attribute, value)
        for attribute, filling in call.objects():
            setattr(command, attribute, self._object(filling))
        covered = call.covered()
        if covered is not None:
            command._covered = self._instance(covered)
        return command

    def _object(self, filling: tuple[str, Any] | None) -> Any:
        """What fills a slot: one of the host's things, a number, some words or nothing."""
        if filling is None:
            return None
        sort, value = filling
        return self._view.thing(value) if sort == "thing" else value

    @contextmanager
    def _replying(self) -> Iterator[tuple[Session, Reply]]:
        """A new reply, and the session to make it: a fork, if this one is in mid-line."""
        session = self
        if self._reply is not None:
            session = self.fork()
            session.sets = self.sets
        session._reply = reply = Reply()
        try:
            yield session, reply
        finally:
            session._reply = None
            # A command that raised may have left calls to come, and a fork has none.
            session._engine = session._engine.fork()

    def _commands_of(self, line: str, reply: Reply) -> Iterator[Command]:
        """The steps that are commands. The others go into the reply."""
        for step in self.steps(line):
            if isinstance(step, Command):
                if step.read_as is not None:
                    self.msg(self.wording._compiled.read_as(step.read_as))
                yield step
                continue
            self.msg(step.text)
            if isinstance(step, Question):
                reply.question = step
            elif isinstance(step, Problem):
                reply.problem = step

    @contextmanager
    def _reporting(self, reply: Reply) -> Iterator[None]:
        """Reports the outcome of the command that runs inside it, which a `Refusal` may end."""
        try:
            yield
        except Refusal as refusal:
            if refusal.args:
                self.msg(str(refusal))
            reply.outcome = Outcome.REFUSED
        self.report(reply.outcome or Outcome.DONE)


def _outcome(result: object) -> Outcome:
    if result is None:
        return Outcome.DONE
    if isinstance(result, Outcome):
        return result
    raise TypeError(f"func must return an Outcome or None, not {result!r}; to reply, use self.msg")
