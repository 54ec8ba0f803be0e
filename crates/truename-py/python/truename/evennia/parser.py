"""The `COMMAND_PARSER`: Evennia's own matches, unless it has none and the line is one of ours.

For `get lamp`, that is Evennia's match, with the command watched. For `take lamp` it is a
`CmdChain`, for the answer `brass` a `CmdFollowUp`, and for a line in mid-plural a `CmdTypedAhead`.

Evennia may parse a line without running it, so nothing is changed here.
"""

from __future__ import annotations

from typing import Any

from evennia.commands.cmdparser import cmdparser as evennias_parser
from evennia.commands.cmdparser import create_match

from .chain import Chain, has_the_same_words, lacks_its_separator
from .conversation import Conversation
from .mixin import TruenameMixin
from .run import watched
from .runner import takes_every_line

Match = tuple[Any, ...]
"""Evennia's: a name, the arguments, the command, and then what it ranks matches by."""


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
    if conversation.is_in_a_command or conversation.runner.is_sent_by_a_hook(session):
        return matches
    command = _our_command(caller, raw_string, matches, cmdset, session)
    if command is not None:
        return [create_match("", raw_string, command, "")]
    if len(matches) != 1:
        return matches
    name, arguments, command, *ranking = matches[0]
    return [(name, arguments, watched(command, raw_string), *ranking)]


def _our_command(caller: Any, line: str, matches: list[Match], cmdset: Any, session: Any) -> Any:
    # They cannot be defined until Evennia has imported this module.
    from .commands import CmdChain, CmdFollowUp, CmdTypedAhead

    conversation = Conversation.of(caller)
    runner = conversation.runner
    if not matches and takes_every_line(cmdset):
        return None
    # We wrote this line ourselves, so it is in Evennia's words already.
    if runner.expected is not None and not runner.expected.is_typed:
        return None
    if runner.is_busy:
        return CmdTypedAhead()
    if _evennia_can_read(matches):
        return None
    chain = Chain(caller, line, session)
    first = chain.first(cmdset, runner.last_line)
    if first is not None and not has_the_same_words(first, line):
        return CmdChain(first, chain)
    unfinished = conversation.unfinished
    if matches or unfinished is None:
        return None
    return CmdFollowUp() if unfinished.failure.reading.is_followed_up_by(line) else None


def _evennia_can_read(matches: list[Match]) -> bool:
    """If several commands match, asking which is Evennia's business too."""
    if len(matches) != 1:
        return bool(matches)
    _, arguments, command, *_ = matches[0]
    return not lacks_its_separator(command, arguments)
