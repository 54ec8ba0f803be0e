"""Reading the words of a failed search as a noun phrase: `the 2nd sword`, `all but the key`, `it`.

1. `sight` finds the things that the words could mean, and marks namesakes that differ.
2. The parser reads the sentence "VERB words" in a world of just those, with the command's slot.
3. Its calls are the things that are meant. A question, an offer or a problem becomes the reply.

Among a brass key and an iron key, "the iron one" comes to the iron key, and "the key" to the reply
"Which do you mean, the brass key or the iron key?" That reading can then take an answer.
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
from .sight import Search, Seen, Surroundings, tell_apart, without_marks

# No name will hold it.
_VERB = "truenamesearch"
_EVERYTHING = re.compile(r"\b(all|every\w*)\b", re.IGNORECASE)
_HELD = re.compile(r"\b(my|held|holding|carried|carrying|have)\b", re.IGNORECASE)
_PRONOUN = re.compile(r"\b(it|him|her|them)\b", re.IGNORECASE)
# For any other problem, such as a thing that is not there, the game's own reply is as good.
_WORTH_TELLING = ("too-few", "not-two", "zero", "nothing-to-act-on", "only-one", "not-a-choice")
# A line with one of these problems was not meant for the open question or offer.
_NO_FOLLOW_UP = ("unknown-verb", "inquiry", "negation", "empty", "nothing-to-correct")


def is_a_pronoun(words: str) -> bool:
    """Whether the words are just one."""
    return _PRONOUN.fullmatch(words.strip()) is not None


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

    @property
    def slot(self) -> Slot:
        """The grammar's slot for these words, or else one for any single thing."""
        return _slot(self.grammar, self.is_first)

    def line_with(self, sentence: str) -> str:
        """The whole command, with the words of one of the parser's sentences in place of these."""
        typed = re.escape((self.count + self.search.words).strip())
        # As whole words after the verb, so that mending the "ook" of "look ook" leaves "look".
        found = re.search(rf"(?<=\W){typed}(?!\w)", self.line, re.IGNORECASE)
        # A command may need no space after its name.
        found = found or re.search(rf"{typed}$", self.line, re.IGNORECASE)
        if found is None:
            return self.line
        meant = sentence.removeprefix(_VERB).strip()
        return self.line[: found.start()] + meant + self.line[found.end() :]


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


def read(phrase: Phrase, pronouns: Session) -> Reading:
    """Reads a phrase with the pronouns of a session, and changes nothing."""
    words = phrase.search.with_nicks()
    if phrase.may_be_plural:
        words = phrase.count + words
    session = pronouns.fork()
    # So that the words are never taken for an answer, or a correction of an earlier line.
    session.remember("")
    # The parser is told that every person is a "he".
    line = f"{_VERB} him" if words.strip().lower() == "her" else f"{_VERB} {words}"
    return _read(phrase, session, line, words, is_follow_up=False)


def _read(phrase: Phrase, before: Session, line: str, words: str, is_follow_up: bool) -> Reading:
    """Gives `line` to a fork of `before`, among the things that `words` could mean."""
    wants_all = _EVERYTHING.search(words) is not None
    if wants_all and not (phrase.may_be_plural and settings.allows("ALL")):
        return Reading(phrase, before)
    things = _candidates(phrase, before, words, wants_all)
    session = before.fork(Surroundings(things))
    session.sets = [_set(phrase.grammar, phrase.is_first, wants_all)]
    session.wording = settings.wording()
    # Without "unasked", a slip is only ever offered.
    session.set_repairs(["slips"] if settings.allows("OFFERS") else [])
    steps = list(session.steps(line))

    # The parser would read "lamp. north" as a chain, but a search's words are one phrase or none.
    is_one_phrase = is_follow_up or (session.last_command or "").split() == line.split()
    if not steps or not is_one_phrase:
        return Reading(phrase, before)
    chosen = _chosen(steps)
    if chosen:
        namesakes = [seen for seen in things if seen.shown == chosen[0].shown]
        return Reading(phrase, session, chosen, has_namesakes=len(namesakes) > 1)
    if _needs_a_list(steps[-1]):
        # Its numbers would not be those of our question, so that must take no answer.
        return Reading(phrase, before, needs_a_list=True)
    # Evennia would quote the whole of "all but the kye", or the words from before an answer.
    return _unsettled(phrase, session, steps[-1], tells_not_found=is_follow_up or wants_all)


def _candidates(phrase: Phrase, session: Session, words: str, wants_all: bool) -> list[Seen]:
    referents = session.referents() if _PRONOUN.search(words) else []
    things = phrase.search.see(words, lambda seen: wants_all or seen in referents)
    if not wants_all:
        things = _among_evennias(phrase, things)
        things = tell_apart(things, are_all_different=not settings.allows("FIRST_OF_ALIKE"))
    if not _asks_what_is_held(phrase, words):
        # The parser would count what is held first, and Evennia counts only by age.
        things = [replace(seen, is_held=False) for seen in things]
    return things


def _asks_what_is_held(phrase: Phrase, words: str) -> bool:
    slot = phrase.slot
    takes_anything = tuple(slot.scope) == (Filter(),) and not slot.prefer
    return not takes_anything or _HELD.search(words) is not None


def _among_evennias(phrase: Phrase, things: list[Seen]) -> list[Seen]:
    """Where Evennia found several, we only choose among those."""
    words = phrase.search.with_nicks()
    if len(things) < 2 or is_a_pronoun(words):
        return things
    found = phrase.search.find(words)
    if len(found) < 2:
        return things
    return [seen for seen in things if seen.thing in found]


def _chosen(steps: Iterable[Step]) -> tuple[Seen, ...]:
    """The objects of the calls, or none if any step is not a call on a thing that was seen."""
    things = []
    for step in steps:
        if not isinstance(step, Command) or not isinstance(step.direct, Seen):
            return ()
        things.append(step.direct)
    return tuple(things)


def _needs_a_list(step: Step) -> bool:
    if not isinstance(step, Question):
        return False
    names = [choice.thing.shown for choice in step.choices]
    return len(set(names)) < len(names)


def _unsettled(phrase: Phrase, session: Session, step: Step, tells_not_found: bool) -> Reading:
    """With a reply, if the parser has a better one than the game's."""
    if isinstance(step, Question) and step.choices:
        return Reading(phrase, session, reply=without_marks(step.text), awaits=True)
    if not isinstance(step, Problem):
        return Reading(phrase, session)
    if step.offer is not None:
        reply = step.text.replace(step.offer, phrase.line_with(step.offer))
        return Reading(phrase, session, reply=reply, awaits=True)
    if step.kind in _WORTH_TELLING or (tells_not_found and step.kind == "not-found"):
        verb = phrase.line.split()[0] if phrase.line else ""
        reply = step.text.replace(_VERB, verb)
        return Reading(phrase, session, reply=reply, awaits=session.is_asking)
    return Reading(phrase, session)


def _slot(grammar: Grammar | None, is_first: bool) -> Slot:
    slot = None
    if grammar is not None:
        slot = grammar.sentence.direct if is_first else grammar.sentence.indirect
    return slot or Slot.nearby(single=True)


@lru_cache(maxsize=256)
def _set(grammar: Grammar | None, is_first: bool, wants_all: bool) -> CommandSet:
    slot = _slot(grammar, is_first)
    # What the command would refuse is left out of "all". Named, it must reach the command, and
    # not lose to some other thing with a like name.
    fits = slot.fits if wants_all else Filter()
    slot = replace(slot, fits=fits, optional=False, single=slot.single or not is_first)
    command = declare(_VERB, Sentence(slot), exact=True, infers=False)
    return CommandSet("search", [command, *builtin_commands("oops")])
