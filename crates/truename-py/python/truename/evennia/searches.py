"""The searches of one command: Evennia's result if there is one, and otherwise ours.

For each `caller.search` of words that the player typed:

1. If an earlier pass, an answer or a plural has settled it, the result is that thing. Such a result
   is a *pin*.
2. Otherwise Evennia searches, and whatever it finds is the result.
3. If it finds nothing or too much, the words are read as a noun phrase. A thing that they mean is
   pinned and returned, and Evennia's complaint is dropped.
4. If they mean none, the complaint is held, and the reading is kept for its question or offer.

A quiet search stops after step 2, since the command may have a use for no result or for many. Its
step 3 comes only if the command complains of it, and the pin then serves a second pass.

For `get the 2nd sword`, Evennia finds nothing called "the 2nd sword". Step 3 returns the second
oldest sword, and `get` goes on as if its search had worked.
"""

from __future__ import annotations

import re
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from evennia.utils.utils import make_iter

from . import settings
from .calls import Call, FailedSearch, PinKey
from .grammar import Grammar
from .messages import Complaints, captured, say, send
from .phrases import Phrase, Reading, is_a_pronoun, read
from .pronouns import Pronouns
from .sight import Search, Seen

PlainSearch = Callable[[str], Any]
"""What the game without us would give for some words, with the options of one search."""

_ARTICLE = re.compile(r"^(the|my|an?)\s+", re.IGNORECASE)
_LEADING_COUNT = re.compile(r"\d+\s+")


class Found(NamedTuple):
    """A search's result, and whether it is the command's first object."""

    seen: Seen
    is_first: bool


class Searches:
    """One pass through a command's `parse` and `func`.

    Attributes:
        arguments: What was typed after the command's name, in lower case.
        complaints: What the command has told its caller.
        pins: The searches that we have settled, in this pass or before it.
        failure: The first that a player would be told had failed, and that we could not settle.
        found: The results so far, ours and Evennia's.
        without_later_commands: Takes the rest of a chain off the words of a search that has failed.
        time_spent: By us, in seconds.
    """

    def __init__(
        self, caller: Any, call: Call, arguments: str, grammar: Grammar | None, pronouns: Pronouns
    ) -> None:
        self.arguments = arguments.strip().lower()
        self.complaints = Complaints(caller)
        self.pins = dict(call.pins)
        self.failure: FailedSearch | None = None
        self.found: list[Found] = []
        self.without_later_commands: Callable[[str], str] | None = None
        self.time_spent = 0.0
        self._caller = caller
        self._call = call
        self._grammar = grammar
        self._pronouns = pronouns
        self._counts: Counter[str] = Counter()
        self._quiet_failures: list[tuple[PinKey, Search]] = []
        self._first_object: str | None = None

    @property
    def plural_size(self) -> int:
        """How many calls the command needs: one, unless a search has come to several things."""
        return max(map(len, self.pins.values()), default=1)

    def search(self, search: Search, plain: PlainSearch) -> Any:
        """The result of `caller.search`."""
        words = search.plain_words
        # A command may look for a torch of its own accord.
        if not words or words not in self.arguments:
            return self.note_other_search(plain(search.words))
        key = PinKey(words, self._counts[words])
        self._counts[words] += 1
        pinned = self._pinned(key)
        if pinned is not None:
            return self._if_still_there(search, pinned)
        # Evennia would take "it" for an item, but only lines that were typed are promised that.
        reads_first = not self._call.is_typed and is_a_pronoun(words)
        if reads_first and (thing := self._read_as_a_phrase(key, search)):
            return search.result(thing)
        if search.is_quiet:
            return self._search_quietly(key, search, plain)
        return self._search_aloud(key, search, plain, has_been_read=reads_first)

    def note_other_search(self, result: Any) -> Any:
        """Passes on the result of a search that gets no help. The command may act on it."""
        if result:
            self.complaints.note_a_find()
        return result

    def settle_a_quiet_failure(self) -> bool:
        """Once the command has complained of it. True if it should run again, with the new pin."""
        for key, search in self._quiet_failures:
            former, self.failure = self.failure, None
            if self._read_as_a_phrase(key, search):
                return True
            if former is not None and self._own_reply() is None:
                self.failure = former
        return False

    def release_messages(self) -> None:
        """Sends the command's complaint, or our reply in its place."""
        may_replace = self.complaints.is_holding and not self.complaints.has_acted
        reply = self._own_reply() if may_replace else None
        held = self.complaints.take()
        if reply is not None:
            say(self._caller, reply, self._call.session)
            held = [message for message in held if message.text is None]
        send(self._caller, held)

    def _own_reply(self) -> str | None:
        return None if self.failure is None else self.failure.reading.reply

    def _pinned(self, key: PinKey) -> Seen | None:
        # A plural's thing serves every search for its words.
        plural = self.pins.get(PinKey(key.words, 0), ())
        things = plural if len(plural) > 1 else self.pins.get(key, ())
        if not things:
            return None
        return things[self._call.turn] if len(things) > 1 else things[0]

    def _if_still_there(self, search: Search, seen: Seen) -> Any:
        if search.still_finds(seen):
            self._note(search, seen)
            return search.result(seen.thing)
        if search.is_quiet:
            return []
        say(self._caller, settings.reply("out-of-scope"), self._call.session)
        return None

    def _search_quietly(self, key: PinKey, search: Search, plain: PlainSearch) -> Any:
        result = plain(search.words)
        things = list(make_iter(result or ()))
        if len(things) == 1:
            self._note_evennias(search, things[0])
        elif not search.is_stacked:
            self.complaints.expect(things, search.words)
            self._quiet_failures.append((key, search))
        elif things:
            self.complaints.note_a_find()
        return result

    def _search_aloud(
        self, key: PinKey, search: Search, plain: PlainSearch, has_been_read: bool
    ) -> Any:
        with captured(self._caller) as said:
            result = plain(search.words)
        if result:
            send(self._caller, said)
            self._note_evennias(search, next(iter(make_iter(result))))
            return result

        if self.without_later_commands is not None:
            words = self.without_later_commands(search.words)
            if words != search.words:
                if self._first_object == key.words:
                    self._first_object = None
                return self.search(replace(search, words=words), plain)
        if not has_been_read and (thing := self._read_as_a_phrase(key, search)):
            return thing
        if words_to_list := self._words_to_list(key, search):
            with captured(self._caller) as said:
                plain(words_to_list)
        self.complaints.hold(said)
        return result

    def _words_to_list(self, key: PinKey, search: Search) -> str | None:
        """For "the sword", Evennia would not list the swords. For "sword" it does."""
        failure = self.failure
        if failure is None or failure.key != key or not failure.reading.needs_a_list:
            return None
        words = _ARTICLE.sub("", search.words.strip())
        return words if len(search.find(words)) > 1 else None

    def _note_evennias(self, search: Search, thing: Any) -> None:
        # A game's own `search` may return something that is no object, such as a room's detail.
        if hasattr(thing, "_content_types"):
            self._note(search, Seen.by(self._caller, thing))

    def _note(self, search: Search, seen: Seen) -> None:
        self.found.append(Found(seen, self._is_first(search)))
        self.complaints.note_a_find()

    def _is_first(self, search: Search) -> bool:
        words = search.plain_words
        starts = (self.arguments, self.arguments.lstrip("0123456789 "))
        # In "give guard badge to guard", both objects start the line, so the earlier search has it.
        if self._first_object is None and any(start.startswith(words) for start in starts):
            self._first_object = words
        return words == self._first_object

    def _count_before(self, words: str) -> str:
        """The "2 " of `get 2 coins`, which the command took off before it searched."""
        count = _LEADING_COUNT.match(self.arguments)
        if count is None or not self.arguments.startswith(words, count.end()):
            return ""
        return count[0]

    def _read_as_a_phrase(self, key: PinKey, search: Search) -> Any:
        """The object that the words mean, or the first of several. Otherwise it notes a failure."""
        # Without a grammar, nothing would run the command again for the rest of a stack.
        if self.failure is not None or (search.is_stacked and self._grammar is None):
            return None
        count = self._count_before(key.words)
        phrase = Phrase(search, self._call.line, self._grammar, count, self._is_first(search))
        began = time.perf_counter()
        # Whatever the game's hooks say to our trial searches is not for the player.
        with captured(self._caller):
            reading = read(phrase, self._pronouns.session())
        self.time_spent += time.perf_counter() - began
        if not self._can_use(reading):
            self.failure = FailedSearch(key, replace(reading, things=()))
            return None
        self.pins[key] = reading.things
        if len(reading.things) > 1:
            self._pronouns.adopt(reading.session)
        self._note(search, reading.things[0])
        return reading.things[0].thing

    def _can_use(self, reading: Reading) -> bool:
        if not reading.things:
            return False
        # "offer coin, coin" must not offer one coin twice.
        if reading.has_namesakes and any(found.seen == reading.things[0] for found in self.found):
            return False
        # Calls go through one plural, and not through two at once.
        return len(reading.things) == 1 or self.plural_size == 1
