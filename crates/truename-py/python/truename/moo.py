"""The classic matcher, with MegaMOO's signatures: a string and candidates in, one of them out.

A candidate is any object with `name`, `aliases`, `noun` and `location`, and perhaps `adjectives`.
They are read at each match, so a rename needs no notice. Among "a blue sword", "a red sword" and
"a big blue sword", `match("the 2nd blue sw", ...)` gives the last.

`python -m truename.moo ARGUMENTS` runs MegaMOO with this matcher in place of its own.
"""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable
from typing import Any

from . import _native
from ._native import (
    adj_match,
    match,
    match_all,
    name_match,
    parse_ordinal,
    pmatch,
    prep_match,
    smatch,
    split_on_prep,
    strip_articles,
)

__all__ = [
    "adj_match",
    "bmatch",
    "install",
    "match",
    "match_all",
    "name_match",
    "omatch",
    "parse_ordinal",
    "pmatch",
    "prep_match",
    "smatch",
    "split_on_prep",
    "strip_articles",
]

_REFERENCE = re.compile(r"#(?P<number>[0-9]+)|\$(?P<name>.+)", re.DOTALL)
# Object numbers are SQLite integers, which can hold any 18 digits. `int` refuses very many.
_MOST_DIGITS = 18
# Every object has these, so they are not names that #0 gives to other objects.
_BUILT_IN_FIELDS = frozenset({"objnum", "parent", "owner", "flags", "location"})


def omatch(inp: str | None, pobj: Any, db: Any = None) -> Any:
    """The keywords alone: "me", "here", "#12" and "$name". Anything else gives None.

    `db` has a `get_object(number)` that raises `KeyError`. It defaults to the player's own.
    """
    text = (inp or "").strip().casefold()
    if text == "me":
        return pobj
    if text == "here":
        return pobj.location
    reference = _REFERENCE.fullmatch(text)
    if reference is None:
        return None
    if db is None:
        db = getattr(pobj, "_database", None)
    if db is None:
        return None
    if reference["name"]:
        return _named(db, reference["name"])
    digits = reference["number"].lstrip("0") or "0"
    if len(digits) > _MOST_DIGITS:
        return None
    return _numbered(db, int(digits))


def bmatch(inp: str | None, pobj: Any, candidates: Iterable[Any] | None, db: Any = None) -> Any:
    """The matcher for staff commands. Never use it in one that a player can type.

    It adds "#12" and "$name", which reach anywhere, and "my ..." searches all of `pobj.contents`.
    """
    text = (inp or "").strip()
    after_my = _native.after_my(text)
    if after_my is not None:
        return match(after_my, pobj.contents)
    if _REFERENCE.fullmatch(text) or text.casefold() in ("me", "here"):
        return omatch(text, pobj, db)
    return match(text, candidates)


def _numbered(db: Any, number: int) -> Any:
    try:
        return db.get_object(number)
    except KeyError:
        return None


def _named(db: Any, name: str) -> Any:
    """What "$name" means: the object, or the object's number, in that property of #0."""
    if name in _BUILT_IN_FIELDS or name.startswith("_"):
        return None
    value = getattr(_numbered(db, 0), name, None)
    if isinstance(value, int) and not isinstance(value, bool):
        return _numbered(db, value)
    return value if hasattr(value, "objnum") else None


def install() -> None:
    """Puts these functions in place of MegaMOO's, for its parser and for every verb."""
    from moo import builtins, match_utils

    for name in __all__:
        for module in (builtins, match_utils):
            if hasattr(module, name):
                setattr(module, name, globals()[name])
    # Verbs get their built-in functions from a copy, which is made again when it is missing.
    builtins._builtin_ns_cache = None


def _main() -> Any:
    try:
        from moo.cli import main
    except ModuleNotFoundError as error:
        return f"{error}. This runs MegaMOO, so install it first: pip install --pre megamoo"
    install()
    return main()


if __name__ == "__main__":
    sys.exit(_main())
