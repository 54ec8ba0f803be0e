"""The commands that stand for lines which Evennia would refuse. Each only gives the runner work."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from evennia.commands.command import Command

from . import settings
from .calls import Call, FailedSearch, typed_call
from .chain import Chain
from .conversation import Conversation
from .messages import say


class _AdapterCommand(Command):  # type: ignore[misc]
    key = "truename"
    auto_help = False

    def __init__(self) -> None:
        super().__init__()
        # Evennia adds `lockhandler` when it is first used.
        self._own_attributes = {*vars(self), "_own_attributes", "lockhandler"}

    def at_pre_cmd(self) -> Any:
        """The true result stops the handler, which would otherwise forget the last real command."""
        typed = typed_call(self, self.args, self._own_attributes)
        self.carry_out(Conversation.of(self.caller), typed)
        return True

    def carry_out(self, conversation: Conversation, typed: Call) -> None:
        raise NotImplementedError


class CmdTypedAhead(_AdapterCommand):
    """Any line, while the last is still being carried out."""

    def carry_out(self, conversation: Conversation, typed: Call) -> None:
        """Keeps it for its turn."""
        conversation.runner.type_ahead(typed)


class CmdChain(_AdapterCommand):
    """A line that starts with a command in other words than Evennia's: `take it. n`, `again`."""

    def __init__(self, first: str, rest: Chain) -> None:
        self._first = first
        self._rest = rest
        super().__init__()

    def carry_out(self, conversation: Conversation, typed: Call) -> None:
        """Has its commands run in turn."""
        runner = conversation.runner
        call = runner.begin(typed, runs_a_command=False)
        runner.add([Call(self._first, call.session, call.keywords)], self._rest)
        runner.finish(call, went_well=True)


class CmdFollowUp(_AdapterCommand):
    """An answer to a question, a "yes" to an offer, or an "oops"."""

    def carry_out(self, conversation: Conversation, typed: Call) -> None:
        """Runs the unfinished command again with its search settled, or says why not."""
        runner, unfinished = conversation.runner, conversation.unfinished
        if unfinished is None:
            return
        key = unfinished.failure.key
        reading = unfinished.failure.reading.follow_up(typed.line)
        call = runner.begin(typed, runs_a_command=False)
        conversation.unfinished = None
        if reading.awaits:
            conversation.unfinished = replace(unfinished, failure=FailedSearch(key, reading))
        if len(reading.things) > 1:
            conversation.pronouns.adopt(reading.session)
        if reading.things:
            settled = replace(
                unfinished.call,
                session=call.session,
                is_typed=False,
                pins={**unfinished.call.pins, key: reading.things},
                as_meant=reading.line_as_meant,
            )
            runner.add([settled], unfinished.rest)
        else:
            say(self.caller, reading.reply or settings.reply("unavailable"), call.session)
        runner.finish(call, went_well=True)
