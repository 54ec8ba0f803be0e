"""The synthetic commands. They hand Evennia's command handler one plain line at a time.

So each stock command runs as if it had been typed, with its own locks, hooks and messages, under
the cmdsets then in force. An object is written as its name, and the mixin is told what that means.
"""

from __future__ import annotations

import re
from collections.abc import Generator, Sequence
from typing import Any

from evennia.commands import cmdhandler
from evennia.commands.cmdparser import build_matches
from evennia.commands.command import Command as EvenniaCommand
from twisted.internet.defer import inlineCallbacks

from ..commands import Outcome
from ..sets import CommandSet
from ..steps import Problem, Question, Step
from ..world import words_of
from .conversation import Conversation
from .grammar import DROP, GET, GIVE, Grammar, StandIn, grammar_of, sets_for
from .search import chosen

Work = Generator[Any, Any, None]

# What the handler sets on every command. Anything else is a keyword that `execute_cmd` was given.
_GIVEN = {"account", "args", "caller", "cmdset", "cmdset_providers", "session"}
_GIVEN |= {"cmdname", "cmdstring", "raw_cmdname", "raw_string"}
_LIST_OR_CHAIN = re.compile(r"[.,;!?]\s*\w|\b(all|everything|and|but|except|then)\b", re.I)
_OURS_TO_TELL = ("too-many", "line-too-long", "nothing-to-repeat", "nothing-to-correct", "out-of")
_TIGHT_EQUALS = re.compile(r"^([^.;!?=]*)=")


class _Synthetic(EvenniaCommand):  # type: ignore[misc]
    key = "truename"
    auto_help = False

    def __init__(self, sets: Sequence[CommandSet] = ()) -> None:
        super().__init__()
        self._sets = list(sets)
        self._own = {*vars(self), *_GIVEN, "_own", "conversation", "lockhandler"}

    def at_pre_cmd(self) -> Any:
        """Does all the work, since the handler waits for this hook and reports what it raises.

        The true result then stops the handler, which would otherwise forget the last real command.
        """
        return inlineCallbacks(self._while_busy)()

    def _while_busy(self) -> Generator[Any, Any, bool]:
        self.conversation = Conversation.of(self.caller)
        self.conversation.is_busy = True
        try:
            yield from self.carry_out(self.args)
        finally:
            self.conversation.is_busy = False
        return True

    def carry_out(self, line: str) -> Work:
        raise NotImplementedError

    def hand_over(self, line: str, pins: dict[str, Any] | None = None) -> Work:
        keywords = {key: value for key, value in vars(self).items() if key not in self._own}
        self.conversation.pins = pins or {}
        try:
            yield cmdhandler.cmdhandler(
                self.caller, line, callertype="object", session=self.session, **keywords
            )
        finally:
            self.conversation.pins = {}


class CmdRetained(_Synthetic):
    """Runs a command that keeps one instance, and so cannot be copied to be watched."""

    def carry_out(self, line: str) -> Work:
        """Notes the line, and passes it on."""
        self.conversation.passes_on(line)
        yield from self.hand_over(line)


class CmdAnswer(_Synthetic):
    """Answers a question that a command's search raised."""

    def carry_out(self, line: str) -> Work:
        """Runs the command again with that search settled, or else narrows the question."""
        question = self.conversation.question
        if question is None:
            return
        steps = list(question.session.steps(line))
        for thing in chosen(steps)[:1]:
            self.conversation.question = None
            self.conversation.session.mention(thing)
            yield from self.hand_over(question.line, {**question.pins, question.words: thing})
        for step in steps:
            if isinstance(step, Question):
                self.conversation.say(step.text, self.session)


class CmdLine(_Synthetic):
    """Carries out a line of sentences."""

    def carry_out(self, line: str) -> Work:
        """Takes the session's steps until they end, or until a command raises a question."""
        conversation, session = self.conversation, self.conversation.session
        conversation.question, conversation.is_staff = None, False
        is_answer, session.sets = session.is_asking, self._sets
        steps = session.steps(self._spaced(line))
        while (step := next(steps, None)) is not None:
            typed = session.last_command or ""
            if isinstance(step, StandIn):
                yield from self._call(step, typed, is_answer)
            elif label := self._named_in_full(step, typed):
                steps, is_answer = session.steps(label), True
                continue
            elif self._is_evennias(step, typed, is_answer):
                if isinstance(step, Question):
                    session.remember(typed)
                yield from self.hand_over(self._with_nicks(typed))
            else:
                conversation.say(getattr(step, "text", ""), self.session)
            if conversation.question is not None or not self.caller.pk:
                return
            if session.is_between_commands and (is_answer or typed != line):
                is_answer = False
                yield from self._merge_again()

    def _spaced(self, line: str) -> str:
        """Makes a word of the sign in "give all=Ann"."""
        command = self._named_by(line)
        grammar = None if command is None else grammar_of(command)[0]
        has_sign = grammar is not None and "=" in grammar.sentence.links and " = " not in line
        return _TIGHT_EQUALS.sub(r"\1 = ", line) if has_sign else line

    def _merge_again(self) -> Work:
        _, providers, *_ = cmdhandler.generate_cmdset_providers(self.caller, session=self.session)
        self.cmdset = yield cmdhandler.get_and_merge_cmdsets(self.caller, providers, "object", "")
        self.conversation.session.sets = sets_for(self.cmdset or (), self.caller, self.session)

    def _named_by(self, line: str) -> Any:
        matches = build_matches(line, self.cmdset or (), include_prefixes=True)
        return max(matches, key=lambda match: match[3])[2] if matches else None

    def _with_nicks(self, line: str) -> str:
        """Evennia replaced them only at the start of what was typed."""
        if self.args.startswith(line) or line == self.conversation.passed:
            return line
        categories = ("inputline", "channel")
        return str(self.caller.nicks.nickreplace(line, categories=categories, include_account=True))

    def _named_in_full(self, step: Step, typed: str) -> str | None:
        """To Evennia, "key" is the thing of just that name, even beside a "brass key"."""
        if not isinstance(step, Question) or not step.choices:
            return None
        session = self.conversation.session
        names = {one.label: re.escape(str(session.world.name(one.thing))) for one in step.choices}
        labels = [key for key in names if re.search(rf"(?<!\w){names[key]}(?!\w)", typed, re.I)]
        is_answer = len(labels) == 1 and isinstance(self._first_step(labels[0]), StandIn)
        return labels[0] if is_answer else None

    def _first_step(self, line: str) -> Step | None:
        return next(self.conversation.session.fork().steps(line), None)

    def _is_evennias(self, step: Step, typed: str, is_answer: bool) -> bool:
        """Whether Evennia should have a command that we could not bind: it may know more."""
        if isinstance(step, Problem) and step.kind == "unknown-verb":
            # A menu that opened in mid-line must not take the rest as its input.
            return self.cmdset is not None and self.cmdset.get(cmdhandler.CMD_NOMATCH) is None
        command = self._named_by(typed)
        grammar, is_adapted = (None, False) if command is None else grammar_of(command)
        match step:
            case _ if grammar is None or is_answer:
                return False
            case Question(choices=choices):
                return is_adapted and not choices
            case Problem(kind=kind) if is_adapted:
                return not kind.startswith(_OURS_TO_TELL)
            case Problem(kind="not-found" | "leftover") if grammar is not None:
                particles = set(words_of(grammar.sentence.particles)) & set(typed.split()[1:2])
                return not particles and not _LIST_OR_CHAIN.search(typed)
        return False

    def _call(self, call: StandIn, typed: str, is_answer: bool) -> Work:
        if call.grammar is None:
            yield from self.hand_over(self._with_nicks(typed))
            return
        before = self._whereabouts(call.direct)
        if self._reads_it_itself(call, typed) and not is_answer:
            yield from self.hand_over(typed)
        else:
            yield from self.hand_over(*self._written(call, call.grammar))
        failed = call.grammar.moves and before == self._whereabouts(call.direct)
        self.conversation.session.report(Outcome.REFUSED if failed else Outcome.DONE)

    def _reads_it_itself(self, call: StandIn, typed: str) -> bool:
        """A changed command may mean more by its words, and to Evennia "2 coin" is two coins."""
        if call.plural or call.direct is None or self._named_by(typed) is None:
            return False
        if bool(call.modifiers) != (call.indirect is not None) or call.adverbs:
            return False
        takes_counts = call.grammar in (GET, DROP, GIVE)
        return call.is_adapted or (takes_counts and re.match(r"\d+\s", call.args) is not None)

    def _written(self, call: StandIn, grammar: Grammar) -> tuple[str, dict[str, Any]]:
        pins: dict[str, Any] = {}
        for thing in filter(None, (call.direct, call.indirect)):
            name = " ".join(re.sub("[=,]", " ", str(call.session.world.name(thing))).split())
            # Keep it from reading as a count, a dbref, a keyword or the other object.
            while not name[:1].isalpha() or name.lower() in ("me", "self", "here") or name in pins:
                name = f"the {name}".strip()
            pins[name] = thing
        return f"{call.typed_as} {grammar.separator.join(pins)}".strip(), pins

    def _whereabouts(self, thing: Any) -> tuple[Any, ...]:
        return (
            self.caller.location,
            len(self.caller.contents),
            thing and thing.pk and thing.location,
        )
