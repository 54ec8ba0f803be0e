"""Which of Evennia's commands take a sentence."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from ..errors import DefinitionError
from ..flags import Filter, Flags
from ..syntax import Sentence, Slot


@dataclass(frozen=True, eq=False)
class Grammar:
    """Set one as a command's `truename_grammar`, and it takes plurals and chains as "get" does.

    Attributes:
        sentence: What may follow its name. Its slots take things.
        rules: Other ways to say it, such as "pick up _".
        separator: What its `parse` expects between two objects.
        moves: It has failed unless it moved the caller or a thing. A failure ends a chain.
    """

    sentence: Sentence
    rules: tuple[str, ...] = ()
    separator: str = " = "
    moves: bool = False

    def __post_init__(self) -> None:
        slots = filter(None, (self.sentence.direct, self.sentence.indirect))
        if any(slot.takes != "things" or slot.list_name or slot.first for slot in slots):
            raise DefinitionError("a Grammar's slots take things in reach, with no needed steps")


_PORTABLE = Filter(none_of=Flags.FIXED)
_RECIPIENT = Slot.nearby(prefer=[Filter(Flags.PERSON)])

GET = Grammar(Sentence(Slot.around(fits=_PORTABLE)), ("take _", "pick up _"), moves=True)
DROP = Grammar(Sentence(Slot.held()), ("put down _",), moves=True)
GIVE = Grammar(Sentence(Slot.held(), ("to", "="), _RECIPIENT), moves=True)
LOOK = Grammar(Sentence(Slot.nearby(optional=True), particles="at"))
ALONE = Grammar(Sentence())
EXIT = Grammar(Sentence(), moves=True)

# By name, since Evennia cannot import its commands until it has imported its parser.
_DEFAULTS = "evennia.commands.default.general"
_STOCK = {"CmdGet": GET, "CmdDrop": DROP, "CmdGive": GIVE, "CmdLook": LOOK}
_STOCK_KEYS = {GET: "get", DROP: "drop", GIVE: "give", LOOK: "look"}
_TAKES_NO_ARGUMENTS = ("$", "^$")

_STAFF_CATEGORIES = ("admin", "building", "system")
_STAFF_LOCK = re.compile(r"cmd:[^;]*perm(_above)?\(\s*(helper|builder|admin|developer)", re.I)


@dataclass(frozen=True)
class Usage:
    """How one command has its grammar.

    Attributes:
        is_declared: The game set it, and so asks for two objects to arrive around the separator.
        is_stock: The command inherits it, and has the stock `parse` and `func`.
        has_rules: The grammar's other phrases are this command's. A `buy` that is built on "get"
            does not answer to "take".
    """

    grammar: Grammar
    is_declared: bool = False
    is_stock: bool = False
    has_rules: bool = False


def usage_of(command: Any) -> Usage | None:
    """None if the command takes the rest of its line."""
    is_stated, usage = _usage_of_class(command.__class__, command.key)
    if not is_stated and getattr(command.arg_regex, "pattern", None) in _TAKES_NO_ARGUMENTS:
        return Usage(EXIT if command.is_exit else ALONE)
    return usage


@lru_cache(maxsize=4096)
def _usage_of_class(own: Any, key: str) -> tuple[bool, Usage | None]:
    for kind in own.__mro__:
        if "truename_grammar" in vars(kind):
            grammar = kind.truename_grammar
            has_rules = key == _STOCK_KEYS.get(grammar, kind.key)
            return True, grammar and Usage(grammar, is_declared=True, has_rules=has_rules)
        if kind.__module__ == _DEFAULTS and kind.__name__ in _STOCK:
            is_stock = own.parse is kind.parse and own.func is kind.func
            return True, Usage(_STOCK[kind.__name__], is_stock=is_stock, has_rules=key == kind.key)
    return False, None


def is_for_staff(command: Any) -> bool:
    """Whether a command is a builder's, where a guess at which object is meant could do harm."""
    return (
        command.key.startswith("@")
        or command.help_category in _STAFF_CATEGORIES
        or _STAFF_LOCK.search(command.lock_storage) is not None
    )
