"""Arguments that may be one string or several."""

from __future__ import annotations

from collections.abc import Iterable


def words_of(words: str | Iterable[str] | None) -> tuple[str, ...]:
    """Several words, where a lone string is one of them and not its letters."""
    if isinstance(words, str):
        return (words,)
    return tuple(words or ())
