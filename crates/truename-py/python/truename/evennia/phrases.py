"""Reading the words of a failed search as a noun phrase: `the 2nd sword`, `all but the key`, `it`.

The words are given to the parser as the sentence "VERB words", in a world of what has been seen.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from ..commands import Command, declare
from ..flags import Filter
from ..session import Session
from ..sets import CommandSet, builtin_commands
from ..steps import Problem, Question, Step
from ..syntax import Sentence, Slot
from . import settings
from .grammar import Grammar
from .sight import ACTOR, Search, Seen, Surroundings, tell_apart

# No name will hold it.
_VERB = "truenamesearch"
_EVERYTHING = re.compile(r"\b(all|every\w*)\b", re.I)
_HELD = re.compile(r"\b(my|held|holding|carried|carrying|have)\b", re.I)
_PRONOUN = re.compile(r"\b(it|him|her|them)\b", re.I)
# For any other problem, such as a thing that is not there, the game's own reply is as good.
_WORTH_TELLING = ("too-few", "not-two", "zero", "nothing-to-act-on", "only-one", "not-a-choice")
_NO_FOLLOW_UP = ("unknown-verb", "inquiry", "negation", "empty", "nothing-to-correct")


def is_a_pronoun(words: str) -> bool:
    """Whether the words are just one."""
    return _PRONOUN.fullmatch(words.strip()) is not None


class Pronouns:
    """What one character's "it", "him" and "them" stand for."""

    def __init__(self) -> None:
        self._session = Session(ACTOR, world=Surroundings())
        # Most are never referred to, so the parser is told only when it is needed.
        self._untold: list[Seen] = []

    def mention(self, seen: Seen) -> None:
        """Makes a pronoun stand for it."""
        self._untold = [*self._untold[-7:], seen]

    def adopt(self, reading: Reading) -> None:
        """Makes "them" stand for the things of a reading."""
        self._session, self._untold = reading.session, []

    def session(self) -> Session:
        """The one that remembers. Fork it before use."""
        for seen in self._untold:
            self._session.mention(seen)
        self._untold = []
        return self._session


@dataclass(frozen=True)
class Phrase:
    """The words of a search, and their part in the command.

    Attributes:
        line: The whole command, for an offer to quote.
        count: A number that the command took off the front of the words, with its space.
        is_first: They are the command's first object. Only that can be plural, with a grammar.
    """

    search: Search
    line: str
    grammar: Grammar | None = None
    count: str = ""
    is_first: bool = False

    @property
    def may_be_plural(self) -> bool:
        """Whether the command can be run once for each object."""
        return self.is_first and self.grammar is not None

    def line_with(self, sentence: str) -> str:
        """The whole command, with the words of one of the parser's sentences in place of these."""
        typed, meant = self.count + self.search.words, sentence.removeprefix(_VERB).strip()
        return re.sub(re.escape(typed), lambda _: meant, self.line, count=1, flags=re.I)


@dataclass(frozen=True)
class Reading:
    """What a phrase came to.

    Attributes:
        session: It can take an answer, a "yes" or an "oops".
        things: What is meant. If none, `reply` may say why, or ask.
        awaits: The reply is a question or an offer.
        has_namesakes: Other things were seen under the name of the first.
        needs_a_list: The words fit things of one name, which only Evennia's list tells apart.
    """

    phrase: Phrase
    session: Session
    things: tuple[Seen, ...] = ()
    reply: str | None = None
    awaits: bool = False
    has_namesakes: bool = False
    needs_a_list: bool = False

    @property
    def line_as_meant(self) -> str:
        """The whole command, with any correction in it."""
        return self.phrase.line_with(self.session.last_command or "")

    def is_followed_up_by(self, line: str) -> bool:
        """Whether a line is an answer, a "yes" or an "oops" to this."""
        if self.needs_a_list:
            return False
        step = next(self.session.fork().steps(line), None)
        return not (isinstance(step, Problem) and step.kind in _NO_FOLLOW_UP)

    def follow_up(self, line: str) -> Reading:
        """Reads such a line, among what can be seen now."""
        words = f"{self.session.offer or ''} {self.session.last_command} {line}"
        return _read(self.phrase, self.session, line, words.replace(_VERB, ""), is_follow_up=True)


def read(phrase: Phrase, pronouns: Pronouns) -> Reading:
    """Reads a phrase, and changes nothing."""
    words = phrase.search.with_nicks()
    words = (phrase.count if phrase.may_be_plural else "") + words
    session = pronouns.session().fork()
    session.remember("")
    line = f"{_VERB} {'him' if words.strip().lower() == 'her' else words}"
    return _read(phrase, session, line, words, is_follow_up=False)


def _read(phrase: Phrase, before: Session, line: str, words: str, is_follow_up: bool) -> Reading:
    wants_all = _EVERYTHING.search(words) is not None
    if wants_all and not (phrase.may_be_plural and settings.allows("ALL")):
        return Reading(phrase, before)
    remembered = before.referents() if _PRONOUN.search(words) else []
    things = phrase.search.see(words, lambda seen: wants_all or seen in remembered)
    if not wants_all:
        things = tell_apart(_among_evennias(phrase, things), not settings.allows("FIRST_OF_ALIKE"))

    if not _asks_what_is_held(phrase, words):
        # The parser would count what is held first, and Evennia counts only by age.
        things = [replace(one, is_held=False) for one in things]

    session = before.fork(Surroundings(things))
    session.sets = [_set(phrase.grammar, phrase.is_first, wants_all)]
    session.wording = settings.wording()
    # Without "unasked", a slip is only ever offered.
    session.set_repairs(["slips"] if settings.allows("OFFERS") else [])
    steps = list(session.steps(line))
    is_whole = is_follow_up or (session.last_command or "").split() == line.split()
    if not steps or not is_whole:
        return Reading(phrase, before)
    chosen = _chosen(steps)
    if not chosen and _needs_a_list(steps[-1]):
        # Its numbers would not be those of our question, so that must take no answer.
        return Reading(phrase, before, needs_a_list=True)
    if not chosen:
        return _failure(phrase, session, steps[-1], is_follow_up or wants_all)
    namesakes = [one for one in things if one.shown == chosen[0].shown]
    return Reading(phrase, session, chosen, has_namesakes=len(namesakes) > 1)


def _asks_what_is_held(phrase: Phrase, words: str) -> bool:
    slot = _slot(phrase.grammar, phrase.is_first)
    return tuple(slot.scope) != (Filter(),) or bool(slot.prefer) or bool(_HELD.search(words))


def _slot(grammar: Grammar | None, is_first: bool) -> Slot:
    sentence = grammar.sentence if grammar else Sentence()
    return (sentence.direct if is_first else sentence.indirect) or Slot.nearby(single=True)


def _among_evennias(phrase: Phrase, things: list[Seen]) -> list[Seen]:
    """Where Evennia found several, we only choose among those."""
    words = phrase.search.with_nicks()
    found = [] if len(things) < 2 or is_a_pronoun(words) else phrase.search.find(words)
    return [one for one in things if one.thing in found] if len(found) > 1 else things


def _chosen(steps: Iterable[Step]) -> tuple[Seen, ...]:
    things = [step.direct if isinstance(step, Command) else None for step in steps]
    seen = tuple(thing for thing in things if isinstance(thing, Seen))
    return seen if len(seen) == len(things) else ()


def _needs_a_list(step: Step) -> bool:
    choices = step.choices if isinstance(step, Question) else ()
    return len({choice.thing.shown for choice in choices}) < len(choices)


def _failure(phrase: Phrase, session: Session, step: Step, names_the_fault: bool) -> Reading:
    verb = phrase.line.split()[0] if phrase.line else ""
    match step:
        case Question(text=text, choices=choices) if choices:
            return Reading(phrase, session, reply=_unmarked(text), awaits=True)
        case Problem(text=text, offer=str(offer)):
            line = phrase.line_with(offer)
            return Reading(phrase, session, reply=text.replace(offer, line), awaits=True)
        case Problem(text=text, kind=kind) if (
            names_the_fault and kind == "not-found"
        ) or kind in _WORTH_TELLING:
            return Reading(
                phrase, session, reply=text.replace(_VERB, verb), awaits=session.is_asking
            )
    return Reading(phrase, session)


def _unmarked(text: str) -> str:
    return re.sub(r"unlike\d+ ", "", text)


@lru_cache(maxsize=256)
def _set(grammar: Grammar | None, is_first: bool, wants_all: bool) -> CommandSet:
    slot = _slot(grammar, is_first)
    # What the command would refuse is left out of "all". Named, it must reach the command, and
    # not lose to some other thing with a like name.
    fits = slot.fits if wants_all else Filter()
    slot = replace(slot, fits=fits, optional=False, single=slot.single or not is_first)
    command = declare(_VERB, Sentence(slot), exact=True, infers=False)
    return CommandSet("search", [command, *builtin_commands("oops")])
