"""Which of Evennia's commands take a sentence.

A command has the grammar of the nearest of its classes that declares one or is a stock command. So
`class CmdBuy(CmdGet)` has `GET`. One that takes no arguments is a sentence with no objects, and any
other takes the rest of its line.
"""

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
        for slot in (self.sentence.direct, self.sentence.indirect):
            if slot is not None and (slot.takes != "things" or slot.list_name or slot.first):
                raise DefinitionError(
                    "a Grammar's slots take things in reach, with no needed steps"
                )


_PORTABLE = Filter(none_of=Flags.FIXED)
_RECIPIENT = Slot.nearby(prefer=[Filter(Flags.PERSON)])

GET = Grammar(Sentence(Slot.around(fits=_PORTABLE)), ("take _", "pick up _"), moves=True)
DROP = Grammar(Sentence(Slot.held()), ("put down _",), moves=True)
GIVE = Grammar(Sentence(Slot.held(), ("to", "="), _RECIPIENT), moves=True)
LOOK = Grammar(Sentence(Slot.nearby(optional=True), particles="at"))
ALONE = Grammar(Sentence())
EXIT = Grammar(Sentence(), moves=True)

# By name, since Evennia cannot import its commands until it has imported its parser.
_STOCK_MODULE = "evennia.commands.default.general"
_STOCK = {"CmdGet": GET, "CmdDrop": DROP, "CmdGive": GIVE, "CmdLook": LOOK}
_STOCK_KEYS = {GET: "get", DROP: "drop", GIVE: "give", LOOK: "look"}
# The patterns for `arg_regex` that allow nothing after a name.
_TAKES_NO_ARGUMENTS = ("$", "^$")

_STAFF_CATEGORIES = ("admin", "building", "system")
_STAFF_LOCK = re.compile(
    r"cmd:[^;]*perm(_above)?\(\s*(helper|builder|admin|developer)", re.IGNORECASE
)


@dataclass(frozen=True)
class GrammarUse:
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


def grammar_use(command: Any) -> GrammarUse | None:
    """None if the command takes the rest of its line."""
    is_decided, use = _use_by_class(command.__class__, command.key)
    if not is_decided and getattr(command.arg_regex, "pattern", None) in _TAKES_NO_ARGUMENTS:
        return GrammarUse(EXIT if command.is_exit else ALONE)
    return use


# It is asked of every command in force, for each line that is split.
@lru_cache(maxsize=4096)
def _use_by_class(own: Any, key: str) -> tuple[bool, GrammarUse | None]:
    """Whether any of its classes decides the matter, and how."""
    for ancestor in own.__mro__:
        if "truename_grammar" in vars(ancestor):
            grammar = ancestor.truename_grammar
            if grammar is None:
                return True, None
            # A mixin may declare it, and have no key of its own.
            has_rules = key == _STOCK_KEYS.get(grammar, getattr(ancestor, "key", key))
            return True, GrammarUse(grammar, is_declared=True, has_rules=has_rules)
        if ancestor.__module__ == _STOCK_MODULE and ancestor.__name__ in _STOCK:
            grammar = _STOCK[ancestor.__name__]
            is_stock = own.parse is ancestor.parse and own.func is ancestor.func
            return True, GrammarUse(grammar, is_stock=is_stock, has_rules=key == ancestor.key)
    return False, None


def is_for_staff(command: Any) -> bool:
    """Whether a command is a builder's, where a guess at which object is meant could do harm."""
    return (
        command.key.startswith("@")
        or command.help_category in _STAFF_CATEGORIES
        or _STAFF_LOCK.search(command.lock_storage) is not None
    )
