"""Turns words into the things they mean.

A `Session` runs typed lines as `Command`s on your own objects, and a `Rulebook` resolves the names
in a game's rules. `truename.moo` is the classic matcher, and `truename.evennia` gives the parser to
an Evennia game.
"""

from . import _native
from ._native import Name
from .commands import MULTI_MATCH, NO_INPUT, NO_MATCH, Command, MuxCommand, Outcome, SplitCommand
from .errors import (
    AmbiguousError,
    DefinitionError,
    Diagnostic,
    InternalError,
    NotFoundError,
    Refusal,
    RulebookError,
    TruenameError,
)
from .flags import Filter, Flags
from .prerequisites import Group, Prerequisite, Requirement, Verdict
from .rulebook import Entry, Mention, Rulebook
from .session import REPAIRS, Session
from .sets import STOCK, CommandSet, Exits, Merge
from .steps import Choice, Explanation, Problem, Question, Reply, Step, Wording
from .syntax import Mux, Sentence, Slot, Split, Stock, Syntax, Text
from .world import When, World

__version__ = _native.VERSION

__all__ = [
    "MULTI_MATCH",
    "NO_INPUT",
    "NO_MATCH",
    "REPAIRS",
    "STOCK",
    "AmbiguousError",
    "Choice",
    "Command",
    "CommandSet",
    "DefinitionError",
    "Diagnostic",
    "Entry",
    "Exits",
    "Explanation",
    "Filter",
    "Flags",
    "Group",
    "InternalError",
    "Mention",
    "Merge",
    "Mux",
    "MuxCommand",
    "Name",
    "NotFoundError",
    "Outcome",
    "Prerequisite",
    "Problem",
    "Question",
    "Refusal",
    "Reply",
    "Requirement",
    "Rulebook",
    "RulebookError",
    "Sentence",
    "Session",
    "Slot",
    "Split",
    "SplitCommand",
    "Step",
    "Stock",
    "Syntax",
    "Text",
    "TruenameError",
    "Verdict",
    "When",
    "Wording",
    "World",
]
