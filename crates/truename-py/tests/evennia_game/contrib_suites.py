"""The contribs' own tests, with the mixin under every character that they make."""

import unittest
from importlib import import_module

from django.conf import settings
from evennia import DefaultCharacter
from evennia.utils import test_resources

from truename.evennia import mixin, parser

CONTRIBS = (
    "base_systems.building_menu", "full_systems.evscaperoom", "game_systems.barter",
    "game_systems.clothing", "game_systems.containers", "game_systems.crafting",
    "game_systems.gendersub", "game_systems.mail", "game_systems.multidescer",
    "game_systems.puzzles", "game_systems.storage", "game_systems.turnbattle",
    "grid.extended_room", "grid.simpledoor", "grid.slow_exit", "rpg.dice", "rpg.rpsystem",
    "tutorials.talking_npc", "tutorials.tutorial_world",
)  # fmt: skip

# They make characters of their own classes, which all have this parent.
DefaultCharacter.search = mixin._assisted(DefaultCharacter.search)
parser.TruenameMixin = DefaultCharacter

for case in (test_resources.BaseEvenniaTest, test_resources.BaseEvenniaCommandTest):
    case._overridden_settings["PASSWORD_HASHERS"] = settings.PASSWORD_HASHERS


class TestTheAdapterIsOn(test_resources.BaseEvenniaCommandTest):
    def test_both_halves(self):
        self.char1.execute_cmd("take the obj2")
        self.assertEqual(self.obj2.location, self.char1)


def load_tests(loader, own, pattern):
    modules = (import_module(f"evennia.contrib.{name}.tests") for name in CONTRIBS)
    return unittest.TestSuite([own, *map(loader.loadTestsFromModule, modules)])
