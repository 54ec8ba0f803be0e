"""One of Evennia's commands as it runs, watched through its hooks.

1. It runs as it was typed, and its searches go through `Searches`.
2. If it ends by complaining of a search, and has not acted on anything that it found, its `parse`
   and `func` may make a second pass: with that search settled, or on its line's first command.
3. Its `at_post_cmd` runs. That and `at_pre_cmd` run once, so a cooldown or a cost is not doubled.
4. Once any delay that it set is over, a question is kept for its answer, or else the pronouns are
   set and the rest of a plural is queued. The runner then goes on.

For `get lamp. north`, the first pass fails to find "lamp. north". The second has the arguments
"lamp", and the runner is left with "north".
"""

from __future__ import annotations

import re
import time
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from functools import partial
from types import GeneratorType
from typing import Any

from twisted.internet.defer import Deferred

from .calls import Call, Unfinished, typed_call
from .chain import Chain, has_the_same_words
from .conversation import Conversation
from .grammar import grammar_use, is_for_staff
from .movement import Movement
from .searches import Searches

_BETWEEN_OBJECTS = re.compile(r"\s*=\s*| to ")
_HOOKS = ("parse", "func", "at_post_cmd")


def watched(command: Any, line: str) -> Any:
    """The command, ready to tell us when it runs. Parsing may have no effect but that."""
    has_own_hook = "at_pre_cmd" in vars(command) and not isinstance(command.at_pre_cmd, partial)
    is_running = isinstance(getattr(command.func, "__self__", None), CommandRun)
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
    return CommandRun(command, typed_call(command, line, own_attributes)).at_pre_cmd()


class CommandRun:
    """One command, from its `at_pre_cmd` to the moment that the next may follow."""

    def __init__(self, command: Any, typed: Call) -> None:
        self._command = command
        self._caller = command.caller
        self._hooks = {name: getattr(command, name) for name in _HOOKS}
        self._instance_hooks = {
            name: vars(command)[name] for name in _HOOKS if name in vars(command)
        }

        self._conversation = Conversation.of(self._caller)
        self._conversation.unfinished = None
        self._runner = self._conversation.runner
        # The runner knows it by the first of these. The second changes if the line is rephrased.
        self._began_as = self._call = self._runner.begin(typed)
        self._runner.last_line = self._call.as_meant or self._call.line

        use = grammar_use(command)
        self._grammar = None if use is None else use.grammar
        self._is_for_staff = is_for_staff(command)
        # As they were before `parse`, which changes them.
        self._arguments = command.args
        self._searches = self._new_searches()
        self._may_rephrase = self._call.is_typed and use is not None
        # A game's own `func` may have done something before it searches, so spare it a second pass.
        if self._may_rephrase and use is not None and not use.is_stock:
            self._searches.without_later_commands = self._without_later_commands

        self._movement: Movement | None = None
        if self._grammar is not None and self._grammar.moves:
            self._movement = Movement(self._caller)
        self._has_failed = False
        self._is_passed_on = False
        self._is_over = False
        self._time_taken = 0.0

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
                return self._func_that_yields(result)
            if not self._prepare_another_pass():
                return result

    def _func_that_yields(self, steps: Generator[Any, Any, Any]) -> Generator[Any, Any, None]:
        response = None
        while True:
            with self._running():
                try:
                    request = steps.send(response)
                except StopIteration:
                    break
            self._searches.release_messages()
            # A second pass would make the player wait again.
            if self._may_rephrase:
                self._searches.without_later_commands = self._without_later_commands
            response = yield request
            self._searches.complaints.resume()
        if self._prepare_another_pass():
            yield from self._func() or ()

    def _at_post_cmd(self) -> Any:
        self._restore_hooks()
        # A question comes before the prompt that this hook may send.
        self._searches.release_messages()
        with self._running():
            result = self._command.at_post_cmd()
        self._searches.release_messages()
        delay = self._awaited_delay()
        if delay is None:
            self._finish()
        else:
            delay.addBoth(self._after_delay)
        return result

    def _awaited_delay(self) -> Any:
        is_followed = self._runner.has_more or self._starts_a_plural()
        if self._movement is None or not is_followed:
            return None
        return self._movement.awaited_delay()

    def _after_delay(self, result: Any) -> Any:
        self._finish()
        return result

    @contextmanager
    def _running(self) -> Iterator[None]:
        """The game's code runs inside it. If that raises, the command is over."""
        conversation = self._conversation
        conversation.is_in_a_command = True
        conversation.searches = None if self._is_for_staff else self._searches
        began = time.perf_counter()
        try:
            try:
                yield
            finally:
                conversation.is_in_a_command = False
                conversation.searches = None
                self._time_taken += time.perf_counter() - began
        except BaseException:
            self._finish(is_stopped=True)
            raise

    def _new_searches(self) -> Searches:
        pronouns = self._conversation.pronouns
        return Searches(self._caller, self._call, self._arguments or "", self._grammar, pronouns)

    def _prepare_another_pass(self) -> bool:
        """At the end of a pass. If there should be another, it runs `parse` and returns True."""
        searches = self._searches
        if not searches.complaints.is_holding:
            self._has_failed = searches.failure is not None and not searches.found
            return False
        if searches.complaints.has_acted:
            self._has_failed = True
            return False

        with self._running():
            is_settled = searches.settle_a_quiet_failure()
            first_command = None if is_settled else self._split_the_line()
        self._runner.charge(searches.time_spent)
        if not is_settled and first_command is None:
            self._has_failed = True
            return False

        searches.complaints.take()
        if first_command is None:
            self._call = replace(self._call, pins=searches.pins)
        elif not self._rephrase(first_command):
            return False
        self._command.args = self._arguments
        self._searches = self._new_searches()
        self._parse()
        return True

    def _read_the_line(self) -> tuple[str | None, Chain]:
        """Its first command, as Evennia would have that typed, and the rest."""
        chain = Chain(self._caller, self._call.line, self._call.session)
        return chain.first(self._command.cmdset or (), last_line=None), chain

    def _split_the_line(self) -> str | None:
        """Gives the runner the rest, and returns the first command, unless that is the line."""
        if not self._may_rephrase:
            return None
        self._may_rephrase = False
        first_command, rest = self._read_the_line()
        if first_command is None or has_the_same_words(first_command, self._call.line):
            return None
        if self._runner.is_current(self._began_as):
            self._runner.add([], rest)
            self._runner.last_line = first_command
        return first_command

    def _rephrase(self, line: str) -> bool:
        """False if the line is some other command's, as "put down" is not "put"'s."""
        self._call = Call(line, self._call.session, self._call.keywords)
        name = self._command.cmdname
        if line.split()[: len(name.split())] != name.split():
            if self._runner.is_current(self._began_as):
                self._runner.add([self._call])
            self._is_passed_on = True
            return False
        self._arguments = line[len(name) :]
        self._command.raw_string = line
        return True

    def _without_later_commands(self, words: str) -> str:
        """Splits a chain in mid-pass: the words "lamp. north" of a search become "lamp"."""
        line, _ = self._read_the_line()
        if line is None or not line.startswith(self._command.cmdname):
            return words
        arguments = line.removeprefix(self._command.cmdname).strip()
        last_object = _BETWEEN_OBJECTS.split(arguments)[-1]
        runs_past_the_command = last_object in words and words not in arguments
        if not last_object or not runs_past_the_command:
            return words
        self._searches.without_later_commands = None
        if self._split_the_line() is None:
            return words
        self._call = Call(line, self._call.session, self._call.keywords)
        self._arguments = arguments
        self._searches.arguments = arguments.lower()
        return arguments if arguments in words else last_object

    def _restore_hooks(self) -> None:
        for name in _HOOKS:
            vars(self._command).pop(name, None)
        vars(self._command).update(self._instance_hooks)

    def _finish(self, is_stopped: bool = False) -> None:
        if self._is_over:
            return
        self._is_over = True
        self._restore_hooks()
        searches = self._searches
        searches.release_messages()
        self._runner.charge(searches.time_spent)
        # A line that was typed while this one waited has taken its place.
        if not self._runner.is_current(self._began_as):
            return
        call = replace(self._call, pins=searches.pins)
        # An answer runs the whole command again, so one that has acted takes none.
        if searches.failure is not None and self._has_failed and not searches.complaints.has_acted:
            rest = self._runner.take_the_rest() if searches.failure.reading.awaits else None
            self._conversation.unfinished = Unfinished(call, searches.failure, rest)
        elif not is_stopped and not self._is_passed_on:
            self._queue_the_rest_of_a_plural(call)
            self._set_pronouns()
        self._runner.finish(self._began_as, self._went_well(), is_stopped, self._time_taken)

    def _went_well(self) -> bool:
        if self._is_passed_on:
            return True
        if self._has_failed:
            return False
        return self._movement is None or self._movement.has_happened

    def _starts_a_plural(self) -> bool:
        return self._call.turn == 0 and self._searches.plural_size > 1

    def _queue_the_rest_of_a_plural(self, call: Call) -> None:
        if self._starts_a_plural():
            turns = range(1, self._searches.plural_size)
            self._runner.add([replace(call, is_typed=False, turn=turn) for turn in turns])

    def _set_pronouns(self) -> None:
        """In "give the gem to Ann", "it" is the gem and "her" is Ann. A plural has set "them"."""
        is_single = self._searches.plural_size == 1
        for seen, is_first in self._searches.found:
            if (is_first and is_single) or (not is_first and seen.is_a_person):
                self._conversation.pronouns.mention(seen)
