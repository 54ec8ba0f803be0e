"""Handing Evennia the later calls of a chain or a plural, one at a time.

Each goes through its command handler, with the locks and hooks of a typed line. Between two, the
reactor is free for at least as long as Evennia's rate limit asks, and as the last one took. A line
that is typed meanwhile waits its turn, so a player never gets more commands by chaining them.

While a command is slow, the runner is idle. A line that is typed then runs at once, as it would in
the plain game, and the rest of the old line is dropped.

For `get coins. north` with two coins, the first `get` runs as the typed line. The runner then hands
over the `get` of the second coin, and last reads "north" from the chain and hands that over.
"""

from __future__ import annotations

from collections import deque
from typing import Any

from django.conf import settings as evennias_settings
from evennia.commands.cmdparser import cmdparser as evennias_parser
from evennia.utils import logger
from twisted.internet import reactor
from twisted.internet.defer import ensureDeferred
from twisted.internet.task import deferLater

from ..commands import NO_MATCH
from . import settings
from .calls import Call
from .chain import Chain
from .messages import say

# Without these, one line or a flood of them could keep a character working for as long as it liked.
_MOST_CALLS = 200
_MOST_TYPED_AHEAD = 50


def takes_every_line(cmdset: Any) -> bool:
    """Whether a menu, an editor or the game itself has a use for lines that name no command."""
    catcher = cmdset.get(NO_MATCH)
    return catcher is not None and not getattr(catcher, "truename_only_refuses", False)


class Runner:
    """What is left of one character's line.

    Attributes:
        expected: The call that has been handed over, until its command begins.
        last_line: What "again" repeats.
    """

    def __init__(self, caller: Any) -> None:
        self.expected: Call | None = None
        self.last_line: str | None = None
        self._caller = caller
        self._current: Call | None = None
        self._calls: deque[Call] = deque()
        self._chain: Chain | None = None
        self._typed_ahead: deque[Call] = deque()
        self._last: Call | None = None
        self._is_working = False
        self._calls_made = 0
        self._any_went_well = False
        self._next_call_at = 0.0
        self._charged_until = 0.0

    @property
    def is_busy(self) -> bool:
        """Whether a typed line must wait."""
        if self.expected is not None:
            return False
        return self._is_working or (reactor.running and reactor.seconds() < self._charged_until)

    @property
    def has_more(self) -> bool:
        """Whether any calls are still to come."""
        return bool(self._calls) or (self._chain is not None and self._chain.has_more)

    def is_sent_by_a_hook(self, session: Any) -> bool:
        """Whether a line is some hook's doing, in the middle of one that came from a session."""
        if session is not None or self.expected is not None or not self.has_more:
            return False
        return self._last is not None and self._last.session is not None

    def begin(self, typed: Call, runs_a_command: bool = True) -> Call:
        """The call that a command is beginning. Unless it was handed over, it starts a new line."""
        call = self.expected or typed
        self.expected = None
        if call.is_typed:
            self._drop_the_rest()
            self._calls_made = 1 if runs_a_command else 0
        if call.turn == 0:
            self._any_went_well = False
        self._current = self._last = call
        return call

    def is_current(self, call: Call) -> bool:
        """Whether a call has begun, and has neither finished nor given way to a later line."""
        return call is self._current

    def add(self, calls: list[Call], chain: Chain | None = None) -> None:
        """Has some calls follow the present one, and then the rest of a line."""
        self._calls.extendleft(reversed(calls))
        if chain is not None:
            self._chain = chain

    def take_the_rest(self) -> Chain | None:
        """Takes the rest of the line away, to wait for an answer."""
        chain, self._chain = self._chain, None
        self._calls.clear()
        return chain

    def finish(
        self, call: Call, went_well: bool, is_stopped: bool = False, took: float = 0
    ) -> None:
        """Goes on, unless the call was stopped or it and the rest of its plural all failed."""
        if call is not self._current:
            return
        self._current = None
        self._any_went_well |= went_well
        has_failed_throughout = not self._calls and not self._any_went_well
        if is_stopped or has_failed_throughout:
            self._drop_the_rest()
        self._next_call_at = reactor.seconds() + max(settings.time_between_commands(), took)
        self._wake()

    def charge(self, seconds: float) -> None:
        """Has typed lines wait too, after work of ours that took more than two commands' time."""
        allowance = settings.time_between_commands()
        # A game with no rate limit has asked for no waiting.
        if allowance > 0 and seconds > 2 * allowance:
            self._charged_until = reactor.seconds() + seconds

    def type_ahead(self, call: Call) -> None:
        """Keeps a typed line until its turn."""
        if len(self._typed_ahead) >= _MOST_TYPED_AHEAD:
            self._caller.msg(evennias_settings.COMMAND_RATE_WARNING, session=call.session)
            return
        self._typed_ahead.append(call)
        self._wake()

    def _drop_the_rest(self) -> None:
        if self.has_more and self._last is not None:
            say(self._caller, settings.reply("rest-dropped"), self._last.session)
        self.take_the_rest()

    def _wake(self) -> None:
        if not self._is_working and (self.has_more or self._typed_ahead):
            self._is_working = True
            ensureDeferred(self._work())

    async def _work(self) -> None:
        try:
            # A deleted character has no `pk`.
            while self._caller.pk and (self._typed_ahead or self._can_go_on()):
                await self._pause()
                if call := await self._next_call():
                    await self._hand_over(call)
        except Exception:
            logger.log_trace()
            self._drop_the_rest()
            self._typed_ahead.clear()
        finally:
            self._is_working = False

    def _can_go_on(self) -> bool:
        """A command that has not finished wakes us when it does."""
        return self.has_more and self._current is None

    async def _pause(self) -> None:
        # A game's unit tests have no reactor, and expect a line to be over when it returns.
        wait = max(self._next_call_at, self._charged_until) - reactor.seconds()
        if reactor.running:
            await deferLater(reactor, max(wait, 0), lambda: None)

    async def _next_call(self) -> Call | None:
        if self._last is not None and self._can_go_on():
            return await self._next_of_the_line(self._last)
        if not self._typed_ahead:
            return None
        typed = self._typed_ahead.popleft()
        return None if self._has_left(typed) else typed

    async def _next_of_the_line(self, last: Call) -> Call | None:
        cmdset = await self._merged(last.session)
        if self._calls:
            call = self._calls.popleft()
        elif self._chain is not None and (line := self._chain.following(cmdset, self.last_line)):
            call = Call(line, last.session, last.keywords)
        else:
            return None
        if self._calls_made >= _MOST_CALLS or self._has_left(call) or self._is_input(call, cmdset):
            # Put back, so that the player is told of it even if it was the last.
            self._calls.append(call)
            self._drop_the_rest()
            return None
        self._calls_made += 1
        return call

    def _is_input(self, call: Call, cmdset: Any) -> bool:
        """Whether a menu that has opened in mid-line would take the call as its input."""
        if not takes_every_line(cmdset):
            return False
        return not evennias_parser(call.line, cmdset, self._caller, session=call.session)

    def _has_left(self, call: Call) -> bool:
        return call.session is not None and call.session.puppet is not self._caller

    async def _merged(self, session: Any) -> Any:
        # Evennia imports us while it is importing this.
        from evennia.commands import cmdhandler

        _, providers, *_ = cmdhandler.generate_cmdset_providers(self._caller, session=session)
        return await cmdhandler.get_and_merge_cmdsets(self._caller, providers, "object", "")

    async def _hand_over(self, call: Call) -> None:
        from evennia.commands.cmdhandler import cmdhandler

        self.expected = call
        try:
            await cmdhandler(
                self._caller, call.line, callertype="object", session=call.session, **call.keywords
            )
        finally:
            # A command that began has taken it.
            was_refused = self.expected is not None
            self.expected = None
        if was_refused:
            self._next_call_at = reactor.seconds() + settings.time_between_commands()
            self._drop_the_rest()
