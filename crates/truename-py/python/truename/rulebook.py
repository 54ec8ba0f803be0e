"""Rulebooks: which entry a name means, alone, in running text or in a prerequisite.

The native half holds the book, and names each entry by its id. These classes wrap what it gives. In
a book with one feat, `link("Use Dodge.")` gives "Use [Dodge](#feat.dodge:local!book)."
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from . import _native
from ._words import words_of
from .errors import AmbiguousError, Diagnostic, NotFoundError
from .prerequisites import Prerequisite, from_tree


@dataclass(frozen=True)
class Entry:
    """A feat, a spell or the like. Entries with one id are equal."""

    id: str
    name: str = field(compare=False)
    kind: str = field(compare=False, repr=False)
    publisher: str = field(compare=False, repr=False)
    source: str = field(compare=False, repr=False)
    aliases: list[str] = field(compare=False, repr=False)
    _book: Rulebook = field(compare=False, repr=False)

    @property
    def parent(self) -> Entry | None:
        """The entry that it is part of, as a feature is of a class."""
        parents = self._related("parent")
        return parents[0] if parents else None

    @property
    def members(self) -> list[Entry]:
        """What it stands for, if it is a stub for several entries of one name."""
        return self._related("members")

    @property
    def prerequisites(self) -> Prerequisite | None:
        """What it requires."""
        tree = self._book._native.prerequisites(self.id)
        if tree is None:
            return None
        return from_tree(self._book, tree, (self.publisher, self.source))

    @property
    def needs(self) -> list[Entry]:
        """Every entry that it builds on, however indirectly."""
        return self._related("needs")

    @property
    def leads_to(self) -> list[Entry]:
        """Every entry that builds on it, however indirectly."""
        return self._related("leads_to")

    @property
    def links(self) -> list[tuple[str, Entry]]:
        """The words and target of each mention in its own text, outside its prerequisites."""
        return [(words, self._book[target]) for words, target in self._book._native.links(self.id)]

    def _related(self, relation: str) -> list[Entry]:
        return [self._book[other] for other in self._book._native.related(self.id, relation)]


@dataclass(frozen=True)
class Mention:
    """A name at `text[start:end]`. If it is ambiguous, it has `candidates` and no `entry`."""

    words: str
    start: int
    end: int
    entry: Entry | None
    candidates: tuple[Entry, ...]
    is_in_link: bool


class Rulebook:
    """A loaded rulebook. Iterate over it for its own entries, or index it by an entry's id.

    A `source` argument is the book in which some words are written, as "publisher!source". Its
    own entries come first when names collide.
    """

    def __init__(self, native: _native.Book) -> None:
        if not isinstance(native, _native.Book):
            raise TypeError("make a Rulebook with Rulebook.load(folder) or Rulebook.from_texts")
        self._native = native

    @classmethod
    def load(cls, folder: str | os.PathLike[str]) -> Rulebook:
        """Reads a rulebook's folder or one file, or raises `RulebookError`."""
        return cls(_native.Book.read(folder))

    @classmethod
    def from_texts(cls, files: Mapping[str, str]) -> Rulebook:
        """The same from file names and their text, such as "rulebook.toml" and "feats.md"."""
        return cls(_native.Book.from_texts(list(files.items())))

    def __getitem__(self, entry_id: str) -> Entry:
        return Entry(entry_id, _book=self, **self._native.facts(entry_id))

    def __iter__(self) -> Iterator[Entry]:
        return (self[entry_id] for entry_id in self._native.entries())

    def __len__(self) -> int:
        return len(self._native.entries())

    def find(
        self,
        name: str,
        *,
        kind: str | None = None,
        hints: str | Iterable[str] = (),
        source: str = "",
    ) -> Entry:
        """The entry that a name means. A hint is a kind, parent, publisher or source to fit.

        Raises:
            NotFoundError: No entry fits.
            AmbiguousError: Several do.
            ValueError: The book has no such kind.
        """
        hints = words_of(hints)
        found = self._native.find(name, kind, hints, _citing(source))
        entry, candidates = self._meanings(found)
        if entry is not None:
            return entry
        if candidates:
            raise AmbiguousError(f"{name!r} could be {' or '.join(found)}", candidates)
        if (kind or hints) and self._native.find(name, None, (), _citing(source)):
            raise NotFoundError(f"no {name!r} fits that kind and those hints")
        nearest = self._native.nearest(name)
        if nearest is None:
            raise NotFoundError(f"no entry is called {name!r}")
        suggestion = self[nearest]
        message = f"no entry is called {name!r}; did you mean {suggestion.name!r}?"
        raise NotFoundError(message, suggestion)

    def mentions(self, text: str, *, source: str = "") -> list[Mention]:
        """The names in some plain text or Markdown, in order. They never overlap."""
        return self._mentions(text, source, only_linkable=False)

    def link(
        self, text: str, render: Callable[[str, Entry], str] | None = None, *, source: str = ""
    ) -> str:
        """`text` with `render(words, entry)` in place of each name, and nothing else changed.

        The default is a Markdown link to "#" and the entry's id. Names that are ambiguous or in a
        link already are left alone, as are those where a link would change the marks beside it.
        """
        render = render or _markdown_link
        pieces, copied = [], 0
        for mention in self._mentions(text, source, only_linkable=True):
            if mention.entry is not None:
                pieces += [text[copied : mention.start], render(mention.words, mention.entry)]
                copied = mention.end
        return "".join(pieces) + text[copied:]

    def parse_prerequisites(self, line: str, *, source: str = "") -> Prerequisite:
        """Parses a line such as "Str 13, Dodge or Mobility", with or without its label.

        Raises:
            ValueError: The line has no words, is over 8 KiB, or has brackets over 64 deep.
        """
        tree = self._native.parse(line, _citing(source))
        if tree is None:
            raise ValueError("the line has no words")
        return from_tree(self, tree, _citing(source))

    def warnings(self) -> list[Diagnostic]:
        """Ambiguous names, likely misspellings and cycles in the book's own text."""
        return [Diagnostic(*parts) for parts in self._native.warnings()]

    def _mentions(self, text: str, source: str, only_linkable: bool) -> list[Mention]:
        found = self._native.mentions(text, _citing(source), only_linkable)
        mentions = []
        for start, end, ids, is_in_link in found:
            entry, candidates = self._meanings(ids)
            mentions.append(Mention(text[start:end], start, end, entry, candidates, is_in_link))
        return mentions

    def _meanings(self, ids: Sequence[str]) -> tuple[Entry | None, tuple[Entry, ...]]:
        """The one entry that is meant, or else the candidates."""
        entries = tuple(self[entry_id] for entry_id in ids)
        if len(entries) == 1:
            return entries[0], ()
        return None, entries


def _citing(source: str) -> tuple[str, str]:
    publisher, _, book = source.partition("!")
    return publisher, book


def _markdown_link(words: str, entry: Entry) -> str:
    return f"[{words}](#{entry.id})"
