"""One of Evennia's commands as it runs, watched through its hooks.

It runs as it was typed. If it ends by complaining of a search, its `parse` and `func` may run once
more, on the first command of its line or with that search settled. Its `at_pre_cmd` and
`at_post_cmd` still run once, so a cooldown or a cost is not doubled.
"""

from __future__ import annotations

import re
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from functools import partial
from types import GeneratorType
from typing import Any

from twisted.internet.defer import Deferred

from ..flags import Flags
from .calls import Call, Unfinished
from .chain import Chain
from .conversation import Conversation
from .grammar import is_for_staff, usage_of
from .searches import Searches

# What the handler sets on every command. Anything else is a keyword that `execute_cmd` was given.
_SET_BY_EVENNIA = {"account", "args", "caller", "cmdset", "cmdset_providers", "session"}
_SET_BY_EVENNIA |= {"cmdname", "cmdstring", "raw_cmdname", "raw_string"}
_SECOND_OBJECT = re.compile(r"\s*=\s*| to ")
_HOOKS = ("parse", "func", "at_post_cmd")


def typed_call(command: Any, line: str, own_attributes: set[str]) -> Call:
    """The call that a command has been given by the handler."""
    known = own_attributes | _SET_BY_EVENNIA
    keywords = {name: value for name, value in vars(command).items() if name not in known}
    return Call(line, command.session, keywords, is_typed=True)


def watched(command: Any, line: str) -> Any:
    """The command, ready to tell us when it runs. Parsing may have no effect but that."""
    has_own_hook = "at_pre_cmd" in vars(command) and not isinstance(command.at_pre_cmd, partial)
    is_running = isinstance(getattr(command.func, "__self__", None), Run)
    if has_own_hook or is_running:
        return command
    is_retained = command.retain_instance
    if not is_retained:
        # Evennia would make this copy anyway.
        command = copy(command)
        command.retain_instance = True
    command.at_pre_cmd = partial(_begin, command, line, set(vars(command)), is_retained)
    return command


def _begin(command: Any, line: str, own_attributes: set[str], is_retained: bool) -> Any:
    del command.at_pre_cmd
    command.retain_instance = is_retained
    return Run(command, typed_call(command, line, own_attributes)).at_pre_cmd()


class Run:
    """One command, from its `at_pre_cmd` to the moment that the next may follow."""

    def __init__(self, command: Any, typed: Call) -> None:
        self._command, self._caller = command, command.caller
        self._conversation = Conversation.of(self._caller)
        self._runner = self._conversation.runner
        self._began_as = self._call = self._runner.begin(typed)
        self._conversation.unfinished = None
        self._runner.last_line = self._call.as_meant or self._call.line
        usage = usage_of(command)
        self._grammar = usage.grammar if usage else None
        self._is_helped = not is_for_staff(command)
        self._arguments = command.args
        self._searches = self._new_searches()
        self._may_rephrase = self._call.is_typed and self._grammar is not None
        # A game's own `func` may have done something by the time that it searches.
        if self._may_rephrase and usage is not None and not usage.is_stock:
            self._searches.without_the_rest = self._without_the_rest
        self._has_failed = self._is_passed_on = self._is_over = False
        self._time_taken = 0.0
        self._whereabouts = self._where_things_are()
        self._tasks_before = self._tasks()
        self._hooks = {name: getattr(command, name) for name in _HOOKS}
        self._own_hooks = {name: vars(command)[name] for name in _HOOKS if name in vars(command)}

    def at_pre_cmd(self) -> Any:
        """Runs that hook, and takes over the others."""
        vars(self._command).update(
            parse=self._parse, func=self._func, at_post_cmd=self._at_post_cmd
        )
        with self._running():
            result = self._command.at_pre_cmd()
        if isinstance(result, Deferred):
            return result.addCallback(self._after_at_pre_cmd)
        return self._after_at_pre_cmd(result)

    def _after_at_pre_cmd(self, is_stopped: Any) -> Any:
        if is_stopped:
            self._finish(is_stopped=True)
        return is_stopped

    def _parse(self) -> Any:
        with self._running():
            return self._hooks["parse"]()

    def _func(self) -> Any:
        while True:
            with self._running():
                result = self._hooks["func"]()
            if isinstance(result, GeneratorType):
                return self._steps(result)
            if not self._tries_again():
                return result

    def _steps(self, steps: Generator[Any, Any, Any]) -> Generator[Any, Any, None]:
        """For a `func` that yields. Once it has waited, a chain is split with no second pass."""
        response = None
        while True:
            with self._running():
                try:
                    request = steps.send(response)
                except StopIteration:
                    break
            self._searches.release_messages()
            if self._may_rephrase:
                self._searches.without_the_rest = self._without_the_rest
            response = yield request
        if self._tries_again():
            yield from self._func() or ()

    def _at_post_cmd(self) -> Any:
        self._restore_hooks()
        self._searches.release_messages()
        with self._running():
            result = self._command.at_post_cmd()
        self._searches.release_messages()
        self._when_settled(self._finish)
        return result

    @contextmanager
    def _running(self) -> Iterator[None]:
        conversation, began = self._conversation, time.perf_counter()
        conversation.is_in_a_command = True
        conversation.searches = self._searches if self._is_helped else None
        try:
            try:
                yield
            finally:
                conversation.is_in_a_command, conversation.searches = False, None
                self._time_taken += time.perf_counter() - began
        except BaseException:
            self._finish(is_stopped=True)
            raise

    def _new_searches(self) -> Searches:
        pronouns = self._conversation.pronouns
        return Searches(self._caller, self._call, self._arguments or "", self._grammar, pronouns)

    def _tries_again(self) -> bool:
        """Decides at the end of a pass, and readies the command for another."""
        searches = self._searches
        if not searches.has_complained:
            self._has_failed = searches.failure is not None and not searches.named
            return False
        with self._running():
            is_settled = searches.settle_a_quiet_failure()
            line = None if is_settled else self._first_command()
        self._runner.rest(searches.time_spent)
        if is_settled:
            self._call = replace(self._call, pins=searches.pins)
        elif line is None:
            self._has_failed = True
            return False
        searches.drop_messages()
        if line is not None and not self._rephrase(line):
            return False
        self._command.args = self._arguments
        self._searches, self._tasks_before = self._new_searches(), self._tasks()
        self._parse()
        return True

    def _first_command(self) -> str | None:
        """What a typed line starts with, if that is not the whole of it just as it stands."""
        if not self._may_rephrase:
            return None
        self._may_rephrase = False
        chain = Chain(self._caller, self._call.line, self._call.session)
        line = chain.first(self._command.cmdset or (), None)
        if line is None or line.lower().split() == self._call.line.lower().split():
            return None
        if self._runner.is_current(self._began_as):
            self._runner.add([], chain)
            self._runner.last_line = line
        return line

    def _rephrase(self, line: str) -> bool:
        """False if the line is some other command's, as "put down" is not "put"'s."""
        self._call = Call(line, self._call.session, self._call.keywords)
        name = self._command.cmdname
        if line.split()[: len(name.split())] != name.split():
            if self._runner.is_current(self._began_as):
                self._runner.add([self._call])
            self._is_passed_on = True
            return False
        self._arguments, self._command.raw_string = line[len(name) :], line
        return True

    def _without_the_rest(self, words: str) -> str:
        chain = Chain(self._caller, self._call.line, self._call.session)
        line = chain.first(self._command.cmdset or (), None) or ""
        own = line.removeprefix(self._command.cmdname).strip()
        last = _SECOND_OBJECT.split(own)[-1]
        if own == line or not last or last not in words or words in own:
            return words
        self._searches.without_the_rest = None
        if self._first_command() is None:
            return words
        self._call = Call(line, self._call.session, self._call.keywords)
        self._arguments = own
        self._searches.arguments = own.lower()
        return own if own in words else last

    def _where_things_are(self) -> tuple[Any, ...]:
        if self._grammar is None or not self._grammar.moves:
            return ()
        return (self._caller.location, self._caller.contents)

    def _has_moved_nothing(self) -> bool:
        moves = self._grammar is not None and self._grammar.moves
        return moves and self._whereabouts == self._where_things_are()

    def _tasks(self) -> dict[int, Any] | None:
        """Evennia's delayed calls, unless nothing could have to wait for one."""
        from evennia.scripts.taskhandler import TASK_HANDLER

        return dict(TASK_HANDLER.tasks) if self._runner.has_more else None

    def _when_settled(self, then: Callable[[], None]) -> None:
        """A command that should move something, and has set a delay instead, is a slow one."""
        before = self._tasks_before
        if before is None or not self._has_moved_nothing():
            return then()
        tasks = (self._tasks() or {}).items()
        delays = [task[-1] for number, task in tasks if before.get(number) is not task]
        delay = next((one for one in delays if one is not None and not one.called), None)
        if delay is None:
            return then()

        def go_on(result: Any) -> Any:
            then()
            return result

        delay.addBoth(go_on)

    def _restore_hooks(self) -> None:
        for name in _HOOKS:
            vars(self._command).pop(name, None)
        vars(self._command).update(self._own_hooks)

    def _finish(self, is_stopped: bool = False) -> None:
        if self._is_over:
            return
        self._is_over = True
        self._restore_hooks()
        searches = self._searches
        searches.release_messages()
        self._runner.rest(searches.time_spent)
        # A line that was typed while this one waited has taken its place.
        if not self._runner.is_current(self._began_as):
            return
        call = replace(self._call, pins=searches.pins)
        if searches.failure is not None and self._has_failed:
            key, reading = searches.failure
            rest = self._runner.take_the_rest() if reading.awaits else None
            self._conversation.unfinished = Unfinished(call, key, reading, rest)
        elif not is_stopped and not self._is_passed_on:
            self._go_on_with(call)
        went_well = self._is_passed_on or not (self._has_failed or self._has_moved_nothing())
        self._runner.finish(self._began_as, went_well, is_stopped, self._time_taken)

    def _go_on_with(self, call: Call) -> None:
        """Sets the pronouns, and has the rest of a plural follow."""
        count = max(map(len, call.pins.values()), default=1)
        if call.turn == 0 and count > 1:
            self._runner.add([replace(call, is_typed=False, turn=turn) for turn in range(1, count)])
        # In "give the gem to Ann", "it" is the gem and "her" is Ann.
        for seen, is_first in self._searches.named:
            if Flags.PERSON in seen.flags if not is_first else count == 1:
                self._conversation.pronouns.mention(seen)
