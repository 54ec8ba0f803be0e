"""The `COMMAND_PARSER`: Evennia's own matches, unless it has none and the line is one of ours.

Evennia may parse a line without running it, so nothing is changed here.
"""

from __future__ import annotations

from typing import Any

from evennia.commands.cmdparser import cmdparser as evennias_parser
from evennia.commands.cmdparser import create_match

from .chain import Chain, lacks_its_separator
from .conversation import Conversation
from .mixin import TruenameMixin
from .run import watched
from .runner import takes_every_line

Match = tuple[Any, ...]


def cmdparser(
    raw_string: str,
    cmdset: Any,
    caller: Any,
    match_index: int | None = None,
    session: Any = None,
    **kwargs: Any,
) -> list[Match]:
    """Evennia's matches, or a command of ours for a line that it would refuse."""
    matches: list[Match] = evennias_parser(
        raw_string, cmdset, caller, match_index=match_index, session=session, **kwargs
    )
    if not raw_string or not isinstance(caller, TruenameMixin):
        return matches
    conversation = Conversation.of(caller)
    if conversation.is_in_a_command or conversation.runner.is_beside_the_line(session):
        return matches
    command = _our_command(caller, raw_string, matches, cmdset, session)
    if command is not None:
        return [create_match("", raw_string, command, "")]
    if len(matches) != 1:
        return matches
    name, arguments, command, *rest = matches[0]
    return [(name, arguments, watched(command, raw_string), *rest)]


def _our_command(caller: Any, line: str, matches: list[Match], cmdset: Any, session: Any) -> Any:
    # They cannot be defined until Evennia has imported this module.
    from .commands import CmdChain, CmdFollowUp, CmdTypedAhead

    conversation = Conversation.of(caller)
    runner = conversation.runner
    if (not matches and takes_every_line(cmdset)) or (
        runner.expected and not runner.expected.is_typed
    ):
        return None
    if runner.is_busy:
        return CmdTypedAhead()
    if len(matches) > 1 or (matches and not lacks_its_separator(matches[0][2], matches[0][1])):
        return None
    chain = Chain(caller, line, session)
    first = chain.first(cmdset, runner.last_line)
    if first is not None and first.lower().split() != line.lower().split():
        return CmdChain(first=first, chain=chain)
    unfinished = conversation.unfinished
    if not matches and unfinished is not None and unfinished.reading.is_followed_up_by(line):
        return CmdFollowUp()
    return None
