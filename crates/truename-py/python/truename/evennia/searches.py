"""The searches of one command: Evennia's result if there is one, and otherwise ours."""

from __future__ import annotations

import re
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from evennia.utils.utils import make_iter

from . import settings
from .calls import Call, PinKey
from .grammar import Grammar
from .messages import Held, say
from .phrases import Phrase, Pronouns, Reading, is_a_pronoun, read
from .sight import Search, Seen

_ARTICLE = re.compile(r"^(the|my|an?)\s+", re.I)
_COUNT = re.compile(r"(\d+\s+)?(.*)", re.S)


class Searches:
    """One pass through a command's `parse` and `func`.

    Attributes:
        arguments: What was typed after the command's name, in lower case.
        pins: The searches that we have settled, in this pass or before it.
        failure: The first that a player would be told had failed, and that we could not settle.
        named: What was found, each with whether it is the first object.
        without_the_rest: Takes later commands off the end of a search that has failed.
        time_spent: By us, in seconds.
    """

    def __init__(
        self, caller: Any, call: Call, arguments: str, grammar: Grammar | None, pronouns: Pronouns
    ) -> None:
        self._caller, self._call, self._grammar, self._pronouns = caller, call, grammar, pronouns
        self.arguments = arguments.strip().lower()
        self._counts: Counter[str] = Counter()
        self._quiet_failures: list[tuple[PinKey, Search]] = []
        self._held: Held | None = None
        self._first_words: str | None = None
        self.pins = dict(call.pins)
        self.failure: tuple[PinKey, Reading] | None = None
        self.named: list[tuple[Seen, bool]] = []
        self.without_the_rest: Callable[[str], str] | None = None
        self.time_spent = 0.0

    @property
    def has_complained(self) -> bool:
        """Whether the command has said that a search failed. The player has yet to hear it."""
        return self._held is not None and self._held.is_holding

    def search(self, search: Search, evennias: Callable[[str], Any]) -> Any:
        """The result of `caller.search`. `evennias` gives the plain game's, for some words."""
        words = search.words.strip().lower()
        # A command may look for a torch of its own accord.
        if not words or words not in self.arguments:
            return evennias(search.words)
        key = (words, self._counts[words])
        self._counts[words] += 1
        if pinned := self._pinned(key):
            return self._give(search, pinned[self._call.turn if len(pinned) > 1 else 0])
        # Evennia would take "it" for an item, but only its own lines are promised that.
        is_ours_first = not self._call.is_typed and is_a_pronoun(words)
        if is_ours_first and (thing := self._step_in(key, search)):
            return [thing] if search.options.get("quiet") else thing
        if search.options.get("quiet"):
            return self._search_quietly(key, search, evennias)
        return self._search_aloud(key, search, evennias, is_ours_first)

    def settle_a_quiet_failure(self) -> bool:
        """Once the command has complained of it. True if it should run again, with the new pin."""
        for key, search in self._quiet_failures:
            former, self.failure = self.failure, None
            if self._step_in(key, search):
                return True
            if former is not None and (self.failure is None or self.failure[1].reply is None):
                self.failure = former
        return False

    def release_messages(self) -> None:
        """Sends the command's complaint, or our reply in its place."""
        reply = self.failure[1].reply if self.failure and self.has_complained else None
        if reply is not None:
            self.drop_messages()
            say(self._caller, reply, self._call.session)
        elif self._held is not None:
            self._held.release()
            self._held = None

    def drop_messages(self) -> None:
        """For a pass that is to be made again."""
        if self._held is not None:
            self._held.drop()
            self._held = None

    def _pinned(self, key: PinKey) -> tuple[Seen, ...]:
        """A plural's thing serves every search for its words."""
        first = self.pins.get((key[0], 0), ())
        return first if len(first) > 1 else self.pins.get(key, ())

    def _give(self, search: Search, seen: Seen) -> Any:
        is_quiet = search.options.get("quiet")
        if not search.still_finds(seen):
            if not is_quiet:
                say(self._caller, settings.reply("out-of-scope"), self._call.session)
            return [] if is_quiet else None
        self.named.append((seen, self._is_first(search)))
        return [seen.thing] if is_quiet else seen.thing

    def _search_quietly(self, key: PinKey, search: Search, evennias: Callable[[str], Any]) -> Any:
        """The command may have a use for no result or many, so it gets just what it always did."""
        found = evennias(search.words)
        results = list(make_iter(found or ()))
        if len(results) == 1:
            self._note(search, results)
        elif not search.options.get("stacked"):
            self._held = self._held or Held(self._caller)
            self._held.expect_complaint(results, search.words)
            self._quiet_failures.append((key, search))
        return found

    def _search_aloud(
        self, key: PinKey, search: Search, evennias: Callable[[str], Any], has_tried: bool
    ) -> Any:
        complaint = Held(self._caller)
        complaint.is_holding = True
        try:
            found = evennias(search.words)
            if found:
                self._note(search, list(make_iter(found)))
            elif (
                self.without_the_rest
                and (words := self.without_the_rest(search.words)) != search.words
            ):
                complaint.drop()
                self._first_words = None if self._first_words == key[0] else self._first_words
                return self.search(replace(search, words=words), evennias)
            elif not has_tried and (found := self._step_in(key, search) or found):
                complaint.drop()
            elif listed := self._words_to_list(key, search):
                complaint.forget()
                evennias(listed)
        finally:
            messages = complaint.drop()
        if not found:
            self._held = self._held or Held(self._caller)
            self._held.is_holding = True
        for arguments, options in messages:
            self._caller.msg(*arguments, **options)
        return found

    def _words_to_list(self, key: PinKey, search: Search) -> str | None:
        """For "the sword", Evennia would not list the swords. For "sword" it does."""
        needs_a_list = self.failure and self.failure[0] == key and self.failure[1].needs_a_list
        bare = _ARTICLE.sub("", search.words.strip())
        return bare if needs_a_list and len(search.find(bare)) > 1 else None

    def _note(self, search: Search, things: list[Any]) -> None:
        if hasattr(things[0], "_content_types"):
            self.named.append((Seen.by(self._caller, things[0]), self._is_first(search)))

    def _is_first(self, search: Search) -> bool:
        words = search.words.strip().lower()
        starts = (self.arguments, self.arguments.lstrip("0123456789 "))
        # In "give guard badge to guard", both objects start the line.
        if self._first_words is None and any(start.startswith(words) for start in starts):
            self._first_words = words
        return words == self._first_words

    def _step_in(self, key: PinKey, search: Search) -> Any:
        """The object that the words mean, or the first of several. Otherwise it notes a failure."""
        is_stacked = search.options.get("stacked") and self._grammar is None
        if self.failure is not None or is_stacked:
            return None
        began = time.perf_counter()
        count, rest = _COUNT.findall(self.arguments)[0]
        count = count if rest.startswith(key[0]) else ""
        phrase = Phrase(search, self._call.line, self._grammar, count, self._is_first(search))
        reading = read(phrase, self._pronouns)
        self.time_spent += time.perf_counter() - began
        # "offer coin, coin" must not offer one coin twice.
        is_taken = reading.has_namesakes and any(
            seen == reading.things[0] for seen, _ in self.named
        )
        has_a_plural = any(len(things) > 1 for things in self.pins.values())
        if not reading.things or is_taken or (len(reading.things) > 1 and has_a_plural):
            self.failure = (key, replace(reading, things=()))
            return None
        self.pins[key] = reading.things
        if len(reading.things) > 1:
            self._pronouns.adopt(reading)
        self.named.append((reading.things[0], phrase.is_first))
        return reading.things[0].thing
