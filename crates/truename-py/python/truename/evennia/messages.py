"""Holding back a command's "Could not find", in case we can do better."""

from __future__ import annotations

from typing import Any

from evennia.utils.ansi import raw
from evennia.utils.utils import at_search_result

_Message = tuple[tuple[Any, ...], dict[str, Any]]


def say(caller: Any, text: str, session: Any) -> None:
    """Sends a reply as plain text, since it may quote the player or an object's name."""
    if text:
        caller.msg(raw(text), session=session)


def _text(message: _Message) -> Any:
    arguments, options = message
    text = arguments[0] if arguments else options.get("text")
    return text[0] if isinstance(text, tuple) else text


class Held:
    """Stands in for one caller's `msg`, until it is released or dropped.

    Messages pass straight through, until `is_holding` is set or a complaint that it expects comes.
    """

    def __init__(self, caller: Any) -> None:
        self._caller, self._send = caller, caller.msg
        self._before = vars(caller).get("msg")
        self._messages: list[_Message] = []
        self._complaints: list[Any] = []
        self.is_holding = False
        vars(caller)["msg"] = self._receive

    def expect_complaint(self, results: list[Any], words: str) -> None:
        """A command that searches quietly may go on to report the failure as Evennia would."""
        # Not the game's own `SEARCH_AT_RESULT`, which may do more than speak.
        rehearsal = Held(self._caller)
        rehearsal.is_holding = True
        try:
            at_search_result(results, self._caller, words)
        finally:
            self._complaints += map(_text, rehearsal.drop())

    def release(self) -> None:
        """Sends what has been held."""
        for arguments, options in self.drop():
            self._send(*arguments, **options)

    def forget(self) -> None:
        """Discards what has been held so far, and goes on holding."""
        self._messages = []

    def drop(self) -> list[_Message]:
        """Gives the caller their own `msg` back, and returns what has been held."""
        if self._before is None:
            vars(self._caller).pop("msg", None)
        else:
            vars(self._caller)["msg"] = self._before
        messages, self._messages, self._complaints, self.is_holding = self._messages, [], [], False
        return messages

    def _receive(self, *arguments: Any, **options: Any) -> None:
        self.is_holding = self.is_holding or _text((arguments, options)) in self._complaints
        if self.is_holding:
            self._messages.append((arguments, options))
        else:
            self._send(*arguments, **options)
