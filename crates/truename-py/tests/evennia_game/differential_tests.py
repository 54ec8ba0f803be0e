"""Wherever the plain game understands a line, the adapted one says and does just the same.

A scene is played plain, rolled back, and played again adapted. The adapted game gets the lines that
the plain one refused too, so that it has questions open and pronouns set. What those do is undone.
"""

import random
import re
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

import scenes
from django.db import transaction
from evennia import DefaultExit, DefaultRoom, ObjectDB, create_object
from evennia.commands import cmdhandler
from evennia.commands.cmdparser import cmdparser as evennias_parser
from evennia.utils.idmapper.models import flush_cache
from evennia.utils.test_resources import EvenniaTest
from harness import text_of

REFUSAL = re.compile(
    r"Could not find|is not available|More than one match|You aren't carrying|You carry more than"
    r"|Usage: give"
)
FORMS = (
    *["{verb} {name}"] * 8, "{verb} {start}", "{verb} {word}",
    "{verb} {name}-1", "{verb} {word}-2", "{verb} 2 {name}", "{verb} the {name}", "{verb} {name}s",
    "{verb} it", "{verb} all", "{verb} at {name}", "{verb} {name}. look", "give {name} to Bob",
    "give Bob {name}", "take {name}", "{word}", "again", "2", "yes", "i",
)  # fmt: skip


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    flush_cache()
    cmdhandler._CMDSET_MERGE_CACHE.clear()


def state(players):
    """The places, names, attributes and aliases of everything that is near them."""
    rooms = {one.location for one in players} - {None}
    things = [*rooms, *(thing for room in rooms for thing in room.contents)]
    things += [inner for thing in things for inner in thing.contents]
    return {
        thing.pk: (
            thing.key,
            thing.location and thing.location.pk,
            {one.key: str(one.value) for one in thing.attributes.all()},
            set(thing.aliases.all(return_key_and_category=True)),
        )
        for thing in things
    }


def generated(chance, player, verbs):
    name = chance.choice(player.contents + player.location.contents).get_display_name(player)
    name = re.sub(r"\|\w", "", name)
    parts = {"name": name, "word": chance.choice(name.split()), "start": name[:3]}
    return chance.choice(FORMS).format(verb=chance.choice(verbs), **parts)


class Differential(EvenniaTest):
    def stage(self, scene, typeclass):
        hall, yard = (create_object(DefaultRoom, key=key) for key in ("Hall", "Yard"))
        create_object(DefaultExit, key="north", aliases=["n"], location=hall, destination=yard)
        create_object(DefaultExit, key="south", location=yard, destination=hall)
        players = [create_object(typeclass, key=key, location=hall) for key in ("Ann", "Bob")]
        if scene is scenes.tutorial:
            players[0].permissions.add("Builder")
        random.seed(0)
        return players, *scene(*players)

    def play(self, players, line):
        random.seed(line)
        with ExitStack() as stack:
            heard = [stack.enter_context(patch.object(one, "msg")) for one in players]
            players[0].execute_cmd(line)
        return [text_of(msg) for msg in heard], state(players)

    def play_and_undo(self, players, line):
        things = [ObjectDB.objects.get(pk=row) for row in state(players)]
        before = [
            (
                thing.location,
                {one.key: one.value for one in thing.attributes.all()},
                thing.aliases.all(return_key_and_category=True),
            )
            for thing in things
        ]
        was = state(players)
        heard, now = self.play(players, line)
        self.assertNotIn("Traceback", heard[0])
        for thing, (place, attributes, aliases) in zip(things, before, strict=True):
            # Moving them all in turn gives each holder its contents in their old order.
            if list(now.items()) != list(was.items()):
                thing.location = None
                thing.location = place
            if now.get(thing.pk) != was[thing.pk]:
                thing.attributes.clear()
                thing.attributes.batch_add(*attributes.items())
                thing.aliases.clear()
                thing.aliases.batch_add(*aliases)

    def compare(self, scene, typeclass="Plain", count=250, least=45):
        chance, record = random.Random(scene.__name__), []
        with rolled_back(), patch.object(cmdhandler, "_COMMAND_PARSER", evennias_parser):
            players, written, verbs = self.stage(scene, f"characters.{typeclass}")
            for line in [*written, *[None] * count]:
                line = line or generated(chance, players[0], verbs)
                record.append((line, *self.play(players, line)))

        compared = 0
        with rolled_back():
            players, *_ = self.stage(scene, f"characters.Adapted{typeclass}")
            for line, said, after in record:
                if not REFUSAL.search(said[0]):
                    self.assertEqual(self.play(players, line), (said, after), line)
                    compared += 1
                # A trade's offers are in no attribute, and what is crafted cannot be unmade.
                elif not line.startswith(("offer", "craft", "again")):
                    self.play_and_undo(players, line)
        self.assertGreaterEqual(compared, least)

    def test_the_stock_commands(self):
        self.compare(scenes.stock, count=300, least=120)

    def test_rpsystem(self):
        self.compare(scenes.roleplay, "Roleplayer")

    def test_clothing(self):
        self.compare(scenes.clothes, "Clothed")

    def test_containers(self):
        self.compare(scenes.bags)

    def test_barter(self):
        self.compare(scenes.trade)

    def test_crafting(self):
        self.compare(scenes.craft)

    def test_extended_room(self):
        self.compare(scenes.details)

    def test_building_menu(self):
        self.compare(scenes.menu)

    def test_the_tutorial_world(self):
        self.account.is_superuser = True
        self.account.save()
        self.char1.locks.reset()
        with patch.object(self.char1, "msg"):
            self.char1.execute_cmd("batchcommand tutorial_world.build", session=self.session)
        flush_cache()
        self.compare(scenes.tutorial, least=60)
