"""The classic matcher against the installed MegaMOO, on its objects and in its starter world."""

import inspect
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from truename import _layout
from truename import moo as ours

theirs = pytest.importorskip("moo.match_utils")

FUNCTIONS = [name for name in ours.__all__ if name != "install"]
ADJECTIVES = ["big", "blue", "Blueberry", "two-handed", "é", "Straße", "the", "7", "ΟΔΟΣ"]
NOUNS = ["sword", "ball", "bell", "Épée", "anvil", "7", "me", "second", "weiß", "some"]
OTHERS = ["the", "a", "An", "some", "my", "me", "here", "2", "2nd", "2st", "third", "-1", "WEISS"]
PREPOSITIONS = ["in", "ins", "into", "upo", "fro", "fr", "with", "usi", "=", "?", "thru", "AT"]


@pytest.fixture
def db(tmp_path):
    from moo.database import Database

    db = Database(str(tmp_path / "world.db"), mode="create")
    db.load()
    db.create_object()
    yield db
    db.close()


def make(db, name, parent=0):
    thing = db.create_object(parent=parent)
    thing.noun = ""
    thing.add_property("name", name)
    return thing


def change(thing, places, chance):
    """One of the ways in which a game can alter what an object answers to."""
    words = [chance.choice(["a", "the", ""]), *chance.sample(ADJECTIVES, chance.randrange(3))]
    name, noun = " ".join([*words, chance.choice(NOUNS)]), chance.choice(NOUNS)
    match chance.randrange(10):
        case 0:
            thing.noun = noun
        case 1:
            thing.aliases = [noun, name][: chance.randrange(3)]
        case 2:
            thing.aliases[-1:] = [noun]
        case 3:
            thing.properties.pop("name", None)
        case 4:
            thing.properties = {}
            thing.invalidate_inheritance_cache()
        case 5:
            thing.adjectives = chance.sample(ADJECTIVES, chance.randrange(4))
        case 6:
            thing.location = chance.choice(places)
        case _ if "name" in thing.properties:
            thing.properties["name"].value = name
        case _:
            thing.add_property("name", name)


def phrase(things, chance):
    thing = chance.choice(things)
    words = [word for word in thing.name.split() if chance.random() < 0.6]
    words += chance.sample([*NOUNS, *thing.aliases], chance.random() < 0.3)
    words[:0] = chance.sample(OTHERS + ADJECTIVES, chance.choice([0, 0, 1, 1, 2]))
    cased = (chance.choice([str, str, str.upper])(word) for word in words)
    text = chance.choice([" ", " ", "  "]).join(word[: chance.randint(1, 12)] for word in cased)
    return chance.choice([text] * 12 + [f" {text} ", f"#{thing.objnum}", "$altar", "$font"])


@pytest.mark.parametrize("seed", range(4))
def test_it_agrees_while_the_objects_change(db, seed):
    """No input here has one of the faults that the next test covers."""
    chance = random.Random(seed)
    room, player, *things = (make(db, "a ball") for _ in range(14))
    player.location = room
    db.get_object(0).add_property("altar", things[0])
    db.get_object(0).add_property("font", things[1].objnum)
    found = 0
    for _ in range(2500):
        change(chance.choice(things), [room, player, None], chance)
        text, thing = phrase(things, chance), chance.choice(things)
        candidates = chance.sample(things, chance.randrange(len(things)))
        word = (text.split() or [""])[-1]
        for name, *arguments in [
            ("pmatch", text, player, candidates),
            ("bmatch", text, player, candidates),
            ("omatch", text, player, db),
            ("match", text, candidates, chance.randrange(-1, 3)),
            ("match_all", text, candidates),
            ("name_match", thing, word),
            ("adj_match", text.split(), thing),
            ("parse_ordinal", word),
            ("strip_articles", text),
            ("smatch", thing.name, word, chance.randrange(4)),
            ("prep_match", chance.choice([word, *PREPOSITIONS])),
            ("split_on_prep", f"put {text} {chance.choice([word, *PREPOSITIONS])} {text}"),
        ]:
            expected = getattr(theirs, name)(*arguments)
            assert getattr(ours, name)(*arguments) == expected, (name, arguments)
            found += name == "pmatch" and expected is not None
    assert found > 250


def test_megamoos_faults_are_absent(db):
    parent = make(db, "cloth")
    parent.add_property("adjectives", ["velvet"])
    player, drape, sign = make(db, "Ann"), make(db, "a drape", parent.objnum), make(db, "#999 $x")
    for name, arguments, right in [
        ("parse_ordinal", ["0"], None),
        ("bmatch", ["#999", player, [sign]], None),
        ("bmatch", ["$x", player, [sign]], None),
        ("omatch", ["$owner", player], None),
        ("match", ["velvet drape", [drape]], drape),
        ("strip_articles", ["the\tdrape"], "drape"),
        ("split_on_prep", ["get key out of bag"], ("get key", "from", "bag")),
        ("split_on_prep", ["bet 5 on red"], ("bet 5", "on", "red")),
    ] * 2:
        assert getattr(ours, name)(*arguments) == right != getattr(theirs, name)(*arguments)
    parent.adjectives = ["silk"]
    assert [ours.match(f"{word} drape", [drape]) for word in ("velvet", "silk")] == [None, drape]


def test_a_changed_name_property_is_obeyed(db, monkeypatch):
    frog = make(db, "a frog")
    assert _layout.is_known(type(frog))
    assert [ours.match("frog", [frog]) for _ in range(2)] == [frog, frog]
    monkeypatch.setattr(type(frog), "name", property(lambda self: "a prince"))
    assert (ours.match("frog", [frog]), ours.match("prince", [frog])) == (None, frog)


def test_more_objects_than_are_kept():
    from moo.objects import MOOObject

    things = [MOOObject(number) for number in range(9000)]
    assert [ours.match("#8999", things) for _ in range(2)] == [things[-1]] * 2


@pytest.mark.parametrize("name", FUNCTIONS)
def test_the_signatures_are_megamoos(name):
    def shape(module):
        parameters = inspect.signature(getattr(module, name)).parameters.values()
        return [(one.name, one.kind, one.default) for one in parameters]

    assert shape(ours) == shape(theirs)


def test_the_starter_worlds_verbs_use_it_once_it_is_installed(tmp_path):
    shutil.copy(Path(theirs.__file__).parent / "templates/starter/world.db", tmp_path)
    script = """if True:
        import moo.testing, truename.moo
        world = moo.testing.world("world.db")
        cloth = world.db.create_object(parent=10)
        cloth.add_property("adjectives", ["velvet"])
        drape = world.db.create_object(parent=cloth.objnum)
        drape.noun, drape.location = "drape", world.obj(100)
        assert "drape" not in str(world.command("@examine velvet dr"))
        truename.moo.install()
        assert "drape" in str(world.command("@examine velvet dr"))
    """
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)


def test_it_launches_megamoo(tmp_path):
    command = [sys.executable, "-m", "truename.moo", "--help"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert "--port" in done.stdout
