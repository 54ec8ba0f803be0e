"""What a game can turn off or reword in its `settings.py`."""

from __future__ import annotations

from functools import lru_cache
from typing import Literal

from django.conf import settings

from ..steps import Wording

# Replies that only the adapter makes. The rest are the parser's.
_OWN_REPLIES = {"rest-dropped": "(The rest of the line was dropped.)"}


def allows(feature: Literal["ALL", "CHAINS", "OFFERS", "FIRST_OF_ALIKE"]) -> bool:
    """Whether `TRUENAME_` and the feature's name is unset or true."""
    return bool(getattr(settings, f"TRUENAME_{feature}", True))


def wording() -> Wording:
    """The parser's replies, as `TRUENAME_REPLIES` has them."""
    changes = [(name, text) for name, text in _replies().items() if name not in _OWN_REPLIES]
    return _wording(tuple(changes))


def reply(reply_id: str) -> str:
    """A reply that has no placeholders."""
    if reply_id in _OWN_REPLIES:
        return _replies().get(reply_id, _OWN_REPLIES[reply_id])
    return wording().templates[reply_id]


def time_between_commands() -> float:
    """In seconds, by Evennia's own limit."""
    rate = float(settings.MAX_COMMAND_RATE)
    return 1 / rate if rate > 0 else 0.0


def _replies() -> dict[str, str]:
    return dict(getattr(settings, "TRUENAME_REPLIES", {}))


# By the changes, since a game's tests may override its settings.
@lru_cache(maxsize=4)
def _wording(changes: tuple[tuple[str, str], ...]) -> Wording:
    return Wording(dict(changes))
