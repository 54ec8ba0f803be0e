"""The exceptions that truename raises. Those of your own code come through unchanged."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from .rulebook import Entry


class TruenameError(Exception):
    """The base of truename's own exceptions."""


class InternalError(TruenameError, RuntimeError):
    """A bug in truename itself. Please report it."""


class DefinitionError(TruenameError, ValueError):
    """A command or a command set is declared wrongly."""


class Refusal(TruenameError):
    """Raise it in `parse` or `func` to refuse a command. Its text is shown to the player."""


class Diagnostic(NamedTuple):
    """One mistake in a rulebook's files. `rendered` shows it with its line and a caret."""

    id: str
    file: str
    message: str
    rendered: str

    def __str__(self) -> str:
        return self.rendered


class RulebookError(TruenameError, ValueError):
    """A rulebook cannot be loaded. `diagnostics` holds every error in it."""

    def __init__(self, diagnostics: Iterable[tuple[str, str, str, str]]) -> None:
        self.diagnostics = [Diagnostic(*parts) for parts in diagnostics]
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.diagnostics))


class NotFoundError(TruenameError, LookupError):
    """No entry has the name. `suggestion` is one that is spelled nearly so, or None."""

    def __init__(self, message: str, suggestion: Entry | None = None) -> None:
        super().__init__(message)
        self.suggestion = suggestion


class AmbiguousError(TruenameError, LookupError):
    """Several entries have the name. They are the `candidates`."""

    def __init__(self, message: str, candidates: Iterable[Entry] = ()) -> None:
        super().__init__(message)
        self.candidates = list(candidates)
