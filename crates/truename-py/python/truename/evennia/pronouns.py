"""What one character's "it", "him" and "them" stand for."""

from __future__ import annotations

from ..session import Session
from .sight import ACTOR, Seen, Surroundings

# The most things that wait to be told to the parser. Each keeps its object in memory.
_MOST_UNTOLD = 16


class Pronouns:
    """They are kept by a session of the parser, in a world that has nothing in it."""

    def __init__(self) -> None:
        self._session = Session(ACTOR, world=Surroundings())
        # Most are never referred to, so the parser is told late. The latest is last.
        self._untold: list[Seen] = []

    def mention(self, seen: Seen) -> None:
        """Makes a pronoun stand for it."""
        if seen in self._untold:
            self._untold.remove(seen)
        self._untold.append(seen)
        if len(self._untold) > _MOST_UNTOLD:
            self._tell()

    def adopt(self, session: Session) -> None:
        """Takes over the pronouns of a session that has read a plural, "them" among them."""
        self._session = session
        self._untold = []

    def session(self) -> Session:
        """The one that remembers. Fork it before use."""
        if self._untold:
            self._tell()
        return self._session

    def _tell(self) -> None:
        for seen in self._untold:
            self._session.mention(seen)
        self._untold = []
        # Starting a line has it forget the things that no pronoun stands for now.
        self._session.steps("")
