"""The mixin, through which a character's searches reach us.

In a command that we are watching, a search by name goes to that command's `Searches`. Outside any
command it may still be read as a noun phrase. Every other search is left to the game.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Any

from .conversation import Conversation
from .messages import captured, send
from .phrases import Phrase, read
from .searches import PlainSearch
from .sight import Search, is_unassisted, unassisted

# With any of these, a search is not for a name among the things nearby.
_SPECIAL_OPTIONS = ("global_search", "exact", "typeclass", "tags", "attribute_name")


def _assisted(own_search: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(own_search)
    def assisted_search(caller: Any, searchdata: Any, *arguments: Any, **options: Any) -> Any:
        def plain(words: Any) -> Any:
            with unassisted():
                return own_search(caller, words, *arguments, **options)

        if is_unassisted.get():
            return plain(searchdata)
        conversation = Conversation.of(caller)
        if not _is_by_name(searchdata, arguments, options):
            result = plain(searchdata)
            if conversation.searches is not None:
                conversation.searches.note_other_search(result)
            return result
        search = Search(caller, searchdata, options)
        if conversation.searches is not None:
            return conversation.searches.search(search, plain)
        if conversation.is_in_a_command or search.is_quiet or search.is_stacked:
            return plain(searchdata)
        return _search_outside_a_command(conversation, search, plain)

    return assisted_search


def _is_by_name(searchdata: Any, arguments: tuple[Any, ...], options: dict[str, Any]) -> bool:
    # A game's own `search` may order its parameters in any way, so we cannot read these arguments.
    if arguments or not isinstance(searchdata, str):
        return False
    return bool(options.get("use_locks", True)) and not any(map(options.get, _SPECIAL_OPTIONS))


def _search_outside_a_command(
    conversation: Conversation, search: Search, plain: PlainSearch
) -> Any:
    """With no command to run again, there can be no question and no guess."""
    with captured(search.caller) as said:
        result = plain(search.words)
        if not result and not search.find(search.with_nicks()):
            reading = read(Phrase(search, ""), conversation.pronouns.session())
            if reading.things and not reading.has_namesakes:
                return reading.things[0].thing
    send(search.caller, said)
    return result


class TruenameMixin:
    """Put it first among your `Character`'s parents.

    A search that would tell the player it had failed then tries their words as a noun phrase.
    """

    def __init_subclass__(cls, **options: Any) -> None:
        """A class's own `search` goes inside ours too, so that we never see what it hides."""
        super().__init_subclass__(**options)
        if "search" in vars(cls):
            cls.search = _assisted(vars(cls)["search"])  # type: ignore[method-assign]

    @_assisted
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
