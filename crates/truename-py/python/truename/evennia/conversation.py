"""What the adapter remembers about one character."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from .calls import Unfinished
from .pronouns import Pronouns
from .runner import Runner
from .searches import Searches


@dataclass
class Conversation:
    """One character's pronouns, open question and line in progress.

    Attributes:
        unfinished: Their last command, if an answer, a "yes" or an "oops" could mend it.
        is_in_a_command: One of their commands is running, so any line is that command's doing.
        searches: Those of that command, unless they are left to Evennia.
    """

    runner: Runner
    pronouns: Pronouns = field(default_factory=Pronouns)
    unfinished: Unfinished | None = None
    is_in_a_command: bool = False
    searches: Searches | None = None

    @classmethod
    def of(cls, caller: Any) -> Conversation:
        """It is kept on the object and not in `ndb`, where it would pin the object in the cache."""
        found: Conversation | None = vars(caller).get("_truename")
        if found is None:
            found = vars(caller)["_truename"] = cls(Runner(caller))
        return found
