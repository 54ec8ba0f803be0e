"""The commands that stand for lines which Evennia would refuse. Each only gives the runner work."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from evennia.commands.command import Command

from . import settings
from .calls import Call
from .chain import Chain
from .conversation import Conversation
from .messages import say
from .run import typed_call


class _Ours(Command):  # type: ignore[misc]
    key = "truename"
    auto_help = False

    def __init__(self) -> None:
        super().__init__()
        self._own = {*vars(self), "_own", "lockhandler", "_first", "_chain"}

    def at_pre_cmd(self) -> Any:
        """The true result stops the handler, which would otherwise forget the last real command."""
        self.carry_out(Conversation.of(self.caller), typed_call(self, self.args, self._own))
        return True

    def carry_out(self, conversation: Conversation, typed: Call) -> None:
        raise NotImplementedError


class CmdTypedAhead(_Ours):
    """Any line, while the last is still being carried out."""

    def carry_out(self, conversation: Conversation, typed: Call) -> None:
        """Keeps it for its turn."""
        conversation.runner.type_ahead(typed)


class CmdChain(_Ours):
    """A line that starts with a command in other words than Evennia's: `take it. n`, `again`."""

    def __init__(self, first: str, chain: Chain) -> None:
        super().__init__()
        self._first, self._chain = first, chain

    def carry_out(self, conversation: Conversation, typed: Call) -> None:
        """Has its commands run in turn."""
        runner = conversation.runner
        call = runner.begin(typed)
        runner.add([Call(self._first, call.session, call.keywords)], self._chain)
        runner.finish(call, went_well=True)


class CmdFollowUp(_Ours):
    """An answer to a question, a "yes" to an offer, or an "oops"."""

    def carry_out(self, conversation: Conversation, typed: Call) -> None:
        """Runs the unfinished command again with its search settled, or says why not."""
        runner, unfinished = conversation.runner, conversation.unfinished
        if unfinished is None:
            return
        reading = unfinished.reading.follow_up(typed.line)
        call = runner.begin(typed)
        conversation.unfinished = replace(unfinished, reading=reading) if reading.awaits else None
        if reading.things:
            if len(reading.things) > 1:
                conversation.pronouns.adopt(reading)
            pins = {**unfinished.call.pins, unfinished.key: reading.things}
            again = replace(unfinished.call, session=call.session, is_typed=False, pins=pins)
            again = replace(again, as_meant=reading.line_as_meant)
            runner.add([again], unfinished.rest)
        else:
            say(self.caller, reading.reply or settings.reply("unavailable"), call.session)
        runner.finish(call, went_well=True)
