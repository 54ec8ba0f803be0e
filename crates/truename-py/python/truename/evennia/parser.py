"""The `COMMAND_PARSER`: whether a line goes to Evennia as it is, or to the runner.

Evennia may parse one line twice, so everything here is tried on copies.
"""

from __future__ import annotations

import re
from typing import Any

from evennia.commands.cmdparser import cmdparser as evennias_parser
from evennia.commands.cmdparser import create_match

from ..commands import NO_INPUT, NO_MATCH, Command
from ..sets import CommandSet
from ..steps import Problem, Question
from .conversation import Conversation
from .grammar import StandIn, grammar_of, sets_for
from .search import TruenameMixin, chosen

Match = tuple[Any, ...]

# A line with one of these was never meant for us.
_NOT_A_SENTENCE = ("unknown-verb", "empty", "inquiry", "negation", "leftover", "unavailable")


def cmdparser(
    raw_string: str,
    cmdset: Any,
    caller: Any,
    match_index: int | None = None,
    session: Any = None,
    **kwargs: Any,
) -> list[Match]:
    """Evennia's own matches, or one synthetic command that carries out a sentence or an answer."""
    matches: list[Match] = evennias_parser(
        raw_string, cmdset, caller, match_index=match_index, session=session, **kwargs
    )
    if not raw_string or not isinstance(caller, TruenameMixin) or _is_prompt(cmdset):
        return matches
    conversation = Conversation.of(caller)
    if len(matches) < 2 and not conversation.is_busy and conversation.running is None:
        command = _synthetic(conversation, raw_string, matches, cmdset, session)
        if command is not None:
            return [create_match("", raw_string, command, "")]
    return [conversation.watched(matches[0], raw_string)] if len(matches) == 1 else matches


def _is_prompt(cmdset: Any) -> bool:
    """Menus, editors and prompts take every line with one command."""
    catcher = cmdset.get(NO_MATCH)
    return catcher is not None and NO_INPUT in (catcher.key, *catcher.aliases)


def _synthetic(
    conversation: Conversation, line: str, matches: list[Match], cmdset: Any, session: Any
) -> Any:
    # The runner's commands cannot be defined until Evennia has imported this module.
    from .runner import CmdAnswer, CmdLine, CmdRetained

    if _answers_a_search(conversation, line, bool(matches)):
        return CmdAnswer()
    command, args = (matches[0][2], matches[0][1].strip()) if matches else (None, "")
    unchanged = CmdRetained() if command is not None and command.retain_instance else None
    grammar = None if command is None else grammar_of(command)[0]
    if command is not None and not conversation.session.is_asking:
        if grammar is None or args.startswith("/") or _has_nick(conversation.caller, args):
            return unchanged
        direct = grammar.sentence.direct
        if not args and (direct is None or direct.optional):
            return unchanged
    sets = sets_for(cmdset, conversation.caller, session)
    if sets and (grammar or _is_ours(conversation, line, sets, command, cmdset)):
        return CmdLine(sets=sets)
    return unchanged


def _has_nick(caller: Any, args: str) -> bool:
    """Whether the player has said that an object's words stand for others."""
    parts = [part.strip() for part in re.split("=| to ", args)]
    return any(caller.get_search_query_replacement(part, use_nicks=True) != part for part in parts)


def _is_ours(
    conversation: Conversation, line: str, sets: list[CommandSet], command: Any, cmdset: Any
) -> bool:
    """For a line that Evennia reads as no command, or as free text while a question is open."""
    trial = conversation.session.fork()
    trial.sets = sets
    match next(trial.steps(line), None):
        case StandIn(grammar=None):
            # "again" leads to a command that is not in the line.
            return command is None and (trial.last_command or "").split() != line.split()
        case Problem() if command is not None:
            return False
        case Problem(kind=kind) if not conversation.session.is_asking:
            return kind not in _NOT_A_SENTENCE and cmdset.get(NO_MATCH) is None
        case Problem(kind=kind):
            return kind not in _NOT_A_SENTENCE
        case step:
            return isinstance(step, (Command, Question))


def _answers_a_search(conversation: Conversation, line: str, is_command: bool) -> bool:
    question = conversation.question
    if question is None:
        return False
    trial = question.session.fork()
    steps = list(trial.steps(line))
    things = chosen(steps)
    if is_command:
        # "north" may be an exit, or the north key. Only a whole word of its name is an answer.
        words = (trial.world.name(thing) for thing in things)
        return any(line.lower() in str(name).lower().split() for name in words)
    return len(things) == 1 or any(isinstance(step, Question) for step in steps)
