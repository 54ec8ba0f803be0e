"""Holding back a command's "Could not find", in case we can do better.

While a command runs, a function of ours may stand in for its caller's `msg`. From the first
complaint of a search on, it holds messages back. They are then sent as they were, replaced by a
question, or dropped for a second pass.

For `get key` among two keys, Evennia's "More than one match" is held, and "Which do you mean" is
sent instead. For `whisper Bob, guard = hi` among two guards, the command goes on to say "You
whisper to Bob". It has acted, so the player gets just what Evennia said.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from types import MethodType
from typing import Any, NamedTuple

from evennia.utils.ansi import raw
from evennia.utils.utils import at_search_result


class Message(NamedTuple):
    """One call of `msg`."""

    arguments: tuple[Any, ...]
    options: dict[str, Any]

    @property
    def text(self) -> Any:
        """None for a prompt, or for data that is meant for the client."""
        text = self.arguments[0] if self.arguments else self.options.get("text")
        return text[0] if isinstance(text, tuple) else text


def say(caller: Any, text: str, session: Any) -> None:
    """Sends a reply as plain text, since it may quote the player or an object's name."""
    if text:
        caller.msg(raw(text), session=session)


def send(caller: Any, messages: Iterable[Message]) -> None:
    """Sends messages that were captured or held."""
    for message in messages:
        caller.msg(*message.arguments, **message.options)


@contextmanager
def captured(caller: Any) -> Iterator[list[Message]]:
    """Collects what the caller is told meanwhile, and sends none of it."""
    messages: list[Message] = []
    restore = _replace_msg(caller, messages.append)
    try:
        yield messages
    finally:
        restore()


def _replace_msg(caller: Any, receive: Callable[[Message], None]) -> Callable[[], None]:
    """Has `receive` get the caller's messages, until the function that it returns is called."""

    def msg(_caller: Any, /, *arguments: Any, **options: Any) -> None:
        receive(Message(arguments, options))

    def restore() -> None:
        # The game may have put a `msg` of its own over ours.
        if vars(caller).get("msg") is not replacement:
            return
        if former is None:
            del vars(caller)["msg"]
        else:
            vars(caller)["msg"] = former

    former = vars(caller).get("msg")
    # A method, since Evennia stores a persistent callback as its object and its name.
    replacement = vars(caller)["msg"] = MethodType(msg, caller)
    return restore


class Complaints:
    """What one pass of a command tells its caller, from its first search on.

    Attributes:
        is_holding: The command has complained of a search, and the player has yet to hear it.
        has_acted: It has found something, and has since said something other than a complaint. So
            it may have done part of its work, which another pass would do again.
    """

    def __init__(self, caller: Any) -> None:
        self.is_holding = False
        self.has_acted = False
        self._caller = caller
        self._has_found_something = False
        self._expected_texts: list[Any] = []
        self._held: list[Message] = []
        self._restore_msg: Callable[[], None] | None = None

    def note_a_find(self) -> None:
        """A search has succeeded."""
        self._has_found_something = True
        self._listen()

    def hold(self, complaint: list[Message]) -> None:
        """A search has failed, and this is what it said."""
        self._listen()
        self.is_holding = True
        self._held += complaint

    def expect(self, results: list[Any], words: str) -> None:
        """A quiet search has failed, and the command may go on to report that as Evennia would."""
        # Not the game's own `SEARCH_AT_RESULT`, which may do more than speak.
        with captured(self._caller) as complaint:
            at_search_result(results, self._caller, words)
        self._expected_texts += [message.text for message in complaint]
        self._listen()

    def take(self) -> list[Message]:
        """Gives the caller their own `msg` back, and returns what has been held."""
        if self._restore_msg is not None:
            self._restore_msg()
            self._restore_msg = None
        held, self._held = self._held, []
        self._expected_texts = []
        self.is_holding = False
        return held

    def resume(self) -> None:
        """Listens again, when a command goes on after a wait."""
        if self._has_found_something:
            self._listen()

    def _listen(self) -> None:
        if self._restore_msg is not None:
            return
        own_msg = self._caller.msg

        def receive(message: Message) -> None:
            self._note(message)
            if self.is_holding:
                self._held.append(message)
            else:
                own_msg(*message.arguments, **message.options)

        self._restore_msg = _replace_msg(self._caller, receive)

    def _note(self, message: Message) -> None:
        if message.text in self._expected_texts:
            self.is_holding = True
        elif message.text and self._has_found_something:
            self.has_acted = True
