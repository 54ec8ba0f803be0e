"""The mixin: noun phrases for any command that calls `caller.search`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ..commands import Command, declare
from ..sets import CommandSet
from ..steps import Question, Step
from ..syntax import Sentence, Slot
from .conversation import Conversation, SearchQuestion
from .surroundings import Surroundings, is_looking

# A search is read as the sentence "VERB words", with a verb that no name will hold.
_VERB = "truenamesearch"
_ONE, _SEVERAL = (
    CommandSet("search", [declare(_VERB, Sentence(Slot.nearby(single=single)), exact=True)])
    for single in (True, False)
)
_PRONOUNS = ("it", "him", "her", "them")


class _Candidates(list[Any]):
    """Carries the options of a search to `get_search_result`, which Evennia does not give them."""

    options: dict[str, Any]


class TruenameMixin:
    """Put it first among your `Character`'s parents.

    Its searches then understand articles, ordinals, adjectives, plurals and pronouns, take the
    first of things that are alike, and ask about those that are not.
    """

    def get_search_query_replacement(self, searchdata: Any, **kwargs: Any) -> Any:
        """Keeps nicks away from the name of an object that has been chosen already."""
        if _pinned(self, searchdata) is not None:
            return searchdata
        return _parent(self).get_search_query_replacement(searchdata, **kwargs)

    def get_search_candidates(self, searchdata: Any, **kwargs: Any) -> Any:
        """The same candidates."""
        found = _parent(self).get_search_candidates(searchdata, **kwargs)
        if not isinstance(found, list):
            return found
        candidates = _Candidates(found)
        candidates.options = kwargs
        return candidates

    def get_search_result(
        self,
        searchdata: Any,
        attribute_name: str | None = None,
        typeclass: Any = None,
        candidates: Iterable[Any] | None = None,
        exact: bool = False,
        use_dbref: bool | None = None,
        tags: Any = None,
        **kwargs: Any,
    ) -> Any:
        """Evennia's result where that is one object, and otherwise what the words best fit."""

        def evennias(among: Any) -> Any:
            return _parent(self).get_search_result(
                searchdata,
                attribute_name=attribute_name,
                typeclass=typeclass,
                candidates=among,
                exact=exact,
                use_dbref=use_dbref,
                tags=tags,
                **kwargs,
            )

        conversation, options = Conversation.of(self), getattr(candidates, "options", {})
        if (
            candidates is None
            or attribute_name
            or not isinstance(searchdata, str)
            or is_looking.get()
        ):
            return evennias(candidates)
        if not (typeclass or tags) and (pinned := _pinned(self, searchdata)) is not None:
            return [pinned] if pinned in candidates else []
        is_special = exact or typeclass or tags or not options.get("use_locks", True)
        if is_special or conversation.is_staff:
            return evennias(candidates)

        # Evennia applies this lock afterwards, which is too late for counting and asking.
        searchable = [one for one in candidates if one and one.access(self, "search", default=True)]
        found = evennias(searchable)
        wants_list = bool(options.get("quiet") or options.get("stacked"))
        is_pronoun = searchdata.strip().lower() in _PRONOUNS
        if found and not is_pronoun and (wants_list or len(found) == 1):
            return found
        return _understand(conversation, searchdata, searchable, list(found), options) or found

    def get_stacked_results(self, results: Any, **kwargs: Any) -> Any:
        """Never stacks unlike objects, since the command would call them all by one name."""
        if kwargs.get("stacked") and len({one.key.casefold() for one in results}) > 1:
            return False, results
        return _parent(self).get_stacked_results(results, **kwargs)

    def handle_search_results(self, searchdata: Any, results: Any, **kwargs: Any) -> Any:
        """Lets "it" stand for what was found, and puts a question in place of a list of matches."""
        conversation = Conversation.of(self)
        question, running = conversation.question, conversation.running
        if not (kwargs.get("quiet") or conversation.is_staff or is_looking.get()):
            if question and question.unasked and len(results) > 1:
                conversation.say(question.unasked)
                question.unasked = None
                return None
            if len(results) == 1 and not conversation.pins and not (running and running.named):
                conversation.session.mention(results[0])
                if running:
                    running.named = True
        return _parent(self).handle_search_results(searchdata, results, **kwargs)


def _parent(caller: TruenameMixin) -> Any:
    return super(TruenameMixin, caller)


def _pinned(caller: Any, searchdata: Any) -> Any:
    return Conversation.of(caller).pins.get(searchdata) if isinstance(searchdata, str) else None


def _understand(
    conversation: Conversation,
    words: str,
    candidates: list[Any],
    evennias: list[Any],
    options: dict[str, Any],
) -> list[Any]:
    """The candidates that a noun phrase means, or the choices if it could mean several."""
    is_pronoun = words.strip().lower() in _PRONOUNS
    # Where Evennia found several, we only choose among them.
    among = candidates if is_pronoun or not evennias else evennias
    world = Surroundings(conversation.caller, among)
    session = conversation.session.fork(world)
    session.sets = [_SEVERAL if options.get("quiet") or options.get("stacked") else _ONE]
    line = f"{_VERB} {words}"
    session.remember("")
    steps = list(session.steps(line))
    if (session.last_command or "").split() != line.split():
        return []
    question = steps[0] if steps and isinstance(steps[0], Question) else None
    things = [choice.thing for choice in question.choices] if question else chosen(steps)
    # A bare "2" or "all" is no name, and many commands give it a meaning when the search fails.
    is_named = is_pronoun or all(world.name(one).shares_a_word(words) for one in things)
    if not is_named or not all(one in among for one in things):
        return []
    running = conversation.running
    if question and things and running and not options.get("quiet") and not options.get("stacked"):
        pins = dict(conversation.pins)
        conversation.question = SearchQuestion(session, running.line, words, pins, question.text)
    return things


def chosen(steps: list[Step]) -> list[Any]:
    """The first objects of some steps, unless any of them is not a call."""
    calls = [step for step in steps if isinstance(step, Command)]
    return [call.direct for call in calls] if len(calls) == len(steps) else []
