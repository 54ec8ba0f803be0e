"""Rulebooks."""

import multiprocessing
import os
import pickle
import random
import re

import pytest
from support import ROOT

from truename import AmbiguousError, Group, NotFoundError, Rulebook, RulebookError

SALTWICK = ROOT / "examples/saltwick-rules"
FILES = {
    "rulebook.toml": """
        kinds = { feat = {}, spell = {}, score = {} }
        mentions = { italics = ["spell"], capitals = ["feat"], never = ["plain Dodge"] }
    """,
    "book.md": """
# Str {.score}
# Dodge {.feat}
# Bane {.feat}
# Bane {.spell}
# Mobility {.feat}
Prerequisites: Str 13, Dodge or Bane.

You may use Dodge while you cast *bane*.
# Spring Attack {.feat}
Prerequisites: Mobility, a brave heart.
""",
}


@pytest.fixture(scope="module")
def book():
    return Rulebook.from_texts(FILES)


def test_find(book):
    spell = book.find("bane", kind="spell")
    assert (spell.id, spell.name, spell.kind) == ("spell.bane:local!book", "Bane", "spell")
    assert spell == book.find("bane spell") == book.find("Bane", hints="spell") == book[spell.id]
    assert len(book) == len(set(book)) == 6


def test_badly_decoded_text_is_only_text(book):
    assert book.find("bane\udc80", kind="spell").name == "Bane"
    assert book.parse_prerequisites("born at sea\udc80") is not None


def test_failures_to_find(book):
    with pytest.raises(AmbiguousError) as ambiguous:
        book.find("bane")
    assert [entry.kind for entry in ambiguous.value.candidates] == ["feat", "spell"]
    with pytest.raises(NotFoundError, match="did you mean 'Mobility'") as missing:
        book.find("moblity")
    assert missing.value.suggestion == book.find("mobility")
    with pytest.raises(NotFoundError, match="fits that kind"):
        book.find("dodge", kind="spell")
    with pytest.raises(ValueError, match='no kind "hat"'):
        book.find("dodge", kind="hat")
    with pytest.raises(KeyError):
        book["feat.nothing:local!book"]


def test_relations(book):
    mobility = book.find("mobility")
    assert [entry.name for entry in mobility.leads_to] == ["Spring Attack"]
    assert mobility in book.find("spring attack").needs
    assert [(words, to.kind) for words, to in mobility.links] == [
        ("Dodge", "feat"),
        ("bane", "spell"),
    ]


def test_mentions_count_characters(book):
    text = "Café 🎲: use Dodge, and dodge the *bane*."
    found = book.mentions(text)
    assert [text[one.start : one.end] for one in found] == ["Dodge", "bane"]
    assert [one.entry.kind for one in found] == ["feat", "spell"]


def test_linking_changes_nothing_else_and_can_be_repeated(book):
    text = "Use Dodge, not `Dodge` or plain Dodge.\r\n\r\n    a Dodge\n\nSee [the Dodge](x)."
    linked = book.link(text)
    assert linked == text.replace("Use Dodge", "Use [Dodge](#feat.dodge:local!book)")
    assert book.link(linked) == linked
    assert book.link("Use Dodge.", lambda words, entry: f"<{entry.kind}>") == "Use <feat>."


def test_no_link_changes_the_marks_beside_it(book):
    for text in ["Use it now!Dodge.", "Use Dodge{x}.", "Use ^Dodge.", "Use *(*Dodge*)* now."]:
        assert book.link(text) == text


def test_text_is_linked_as_the_books_own_is():
    book = Rulebook.load(SALTWICK)
    text = (SALTWICK / "harbour-book.md").read_text(encoding="utf-8")
    compared = 0
    for name, kind, body in re.findall(
        r"^#+ (.*) \{\.(feat|spell|gear)\}\n((?:[^#\n].*\n|\n)*)", text, re.MULTILINE
    ):
        entry = book.find(name, kind=kind, source="quay!harbour")
        body = re.sub(r"^\W*Prerequisite.*", "", body, flags=re.MULTILINE)
        found = book.mentions(body, source="quay!harbour")
        assert [(m.words, m.entry) for m in found if m.entry not in (None, entry)] == entry.links
        compared += len(entry.links)
    assert compared >= 5


def test_any_text_can_be_linked(book):
    pieces = ["Dodge", "bane", "é🎲", "&amp;", "<b>", "](x)", "[[", "]]", "> ", "- ", "|-|", "\r\n"]
    pieces += list("*_`[]!|#\\ \n\t\0")
    chance = random.Random(7)
    for _ in range(3000):
        text = "".join(chance.choices(pieces, k=chance.randrange(16)))
        assert book.link(text, lambda words, entry: words) == text


def test_prerequisites(book):
    tree = book.find("mobility").prerequisites
    assert str(tree) == "all of [Str 13; one of [Dodge; Bane]]"
    assert isinstance(tree, Group)
    strength, either = tree.parts
    assert (strength.entry.name, strength.minimum, either.count) == ("Str", 13, 1)
    assert [one.text for one in tree.requirements()] == ["Str 13", "Dodge", "Bane"]
    assert book.parse_prerequisites("Str 13, Dodge or Bane") == tree
    assert book.find("dodge").prerequisites is None


def test_checking(book):
    tree = book.find("mobility").prerequisites
    assert tree.check(["Dodge"], {"Str": 13})
    unmet = tree.check("Dodge", {"Str": 12})
    assert (unmet.met, str(unmet.rest)) == (False, "Str 13")
    unknown = book.find("spring attack").prerequisites.check(["Mobility"])
    assert (bool(unknown), unknown.met, str(unknown.rest)) == (False, None, "a brave heart")
    with pytest.raises(ValueError, match=r"Dogde.*did you mean `Dodge`"):
        tree.check(["Dogde"])
    with pytest.raises(ValueError, match="'Str' must be a finite number"):
        tree.check([], {"Str": float("nan")})


def test_numbers_may_be_negative_fractional_or_ranks(book):
    tree = book.parse_prerequisites("luck -2, fame 2.5, expert in Rowing")
    assert [repr(one.minimum) for one in tree.requirements()] == ["-2", "2.5", "2"]
    assert tree.check([], {"luck": -1, "fame": 2.5, "Rowing": "master"})
    assert tree.check([], {"luck": -3, "fame": 2.5, "Rowing": "master"}).met is False
    with pytest.raises(ValueError, match="neither a number nor a rank"):
        tree.check([], {"Rowing": "splendid"})


@pytest.mark.parametrize(
    ("line", "message"), [("", "no words"), ("a, " * 5000, "8 KiB"), ("(" * 99 + "a", "64 deep")]
)
def test_lines_that_cannot_be_parsed(book, line, message):
    with pytest.raises(ValueError, match=message):
        book.parse_prerequisites(line)


def test_every_error_is_reported_with_its_place(tmp_path):
    with pytest.raises(TypeError, match=r"Rulebook\.load"):
        Rulebook(SALTWICK)
    with pytest.raises(RulebookError, match="a rulebook is a folder"):
        Rulebook.load(tmp_path / "absent")
    settings = '[kinds.feat]\nis = "faet"\n[kinds.spell]\nis = "hat"'
    with pytest.raises(RulebookError, match=r"rulebook\.toml:4") as raised:
        Rulebook.from_texts({**FILES, "rulebook.toml": settings})
    assert [one.id for one in raised.value.diagnostics] == ["kinds"] * 2
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)


def test_warnings():
    book = Rulebook.from_texts({**FILES, "more.md": "# Leap {.feat}\nPrerequisites: Moblity."})
    assert ["Moblity" in warning.message for warning in book.warnings()] == [True]
    untidy = Rulebook.from_texts({**FILES, "more.md": "# A {.faet}"})
    assert [warning.id for warning in untidy.warnings()] == ["unknown-kind"]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_child_can_load_a_book(book):
    child = multiprocessing.get_context("fork").Process(target=Rulebook.load, args=[SALTWICK])
    child.daemon = True
    child.start()
    child.join(60)
    assert child.exitcode == 0
