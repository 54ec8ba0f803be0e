"""The mixin, through which a command's searches reach us."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Any

from .conversation import Conversation
from .messages import Held
from .phrases import Phrase, read
from .sight import Search, is_looking, looking

_SPECIAL = ("global_search", "exact", "typeclass", "tags", "attribute_name")


def _helped(own_search: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(own_search)
    def search(caller: Any, searchdata: Any, *arguments: Any, **options: Any) -> Any:
        def evennias(words: Any) -> Any:
            with looking():
                return own_search(caller, words, *arguments, **options)

        is_special = any(map(options.get, _SPECIAL)) or not options.get("use_locks", True)
        if is_special or arguments or is_looking.get() or not isinstance(searchdata, str):
            return evennias(searchdata)
        conversation, asked = Conversation.of(caller), Search(caller, searchdata, options)
        if conversation.searches is not None:
            return conversation.searches.search(asked, evennias)
        if conversation.is_in_a_command or options.get("quiet") or options.get("stacked"):
            return evennias(searchdata)
        return _search_outside_a_command(conversation, asked, evennias)

    return search


def _search_outside_a_command(
    conversation: Conversation, search: Search, evennias: Callable[[str], Any]
) -> Any:
    """With no command to run again, there can be no question and no guess."""
    complaint = Held(search.caller)
    complaint.is_holding = True
    try:
        if (found := evennias(search.words)) or search.find(search.with_nicks()):
            return found
        reading = read(Phrase(search, ""), conversation.pronouns)
        if not reading.things or reading.has_namesakes:
            return found
        complaint.drop()
        return reading.things[0].thing
    finally:
        complaint.release()


class TruenameMixin:
    """Put it first among your `Character`'s parents.

    A search that would tell the player it had failed then tries their words as a noun phrase.
    """

    def __init_subclass__(cls, **options: Any) -> None:
        """A class's own `search` goes inside ours too, so that we never see what it hides."""
        super().__init_subclass__(**options)
        if "search" in vars(cls):
            cls.search = _helped(vars(cls)["search"])  # type: ignore[method-assign]

    @_helped
    def search(self, searchdata: Any, *arguments: Any, **options: Any) -> Any:
        """Evennia's result if it has one, and otherwise the object that the words mean."""
        return super().search(searchdata, *arguments, **options)  # type: ignore[misc]

    def execute_cmd(self, *arguments: Any, **options: Any) -> Any:
        """A line that one of their commands sends gets none of that command's help."""
        conversation = Conversation.of(self)
        searches, conversation.searches = conversation.searches, None
        try:
            return super().execute_cmd(*arguments, **options)  # type: ignore[misc]
        finally:
            conversation.searches = searches
