"""Evennia's tests of its default commands, with the adapter on.

They use `DefaultCharacter`, whatever the settings say, so they are given the game's `Character`.
"""

from django.conf import settings
from evennia.commands import cmdhandler
from evennia.commands.default.tests import *  # noqa: F403
from evennia.utils import test_resources
from typeclasses.characters import Character

from truename.evennia import cmdparser

test_resources.EvenniaTestMixin.character_typeclass = Character

# They reset every setting too, and most of their time would go on hashing passwords.
for case in (test_resources.BaseEvenniaTest, test_resources.BaseEvenniaCommandTest):
    case._overridden_settings["PASSWORD_HASHERS"] = settings.PASSWORD_HASHERS


class TestTheAdapterIsOn(test_resources.BaseEvenniaCommandTest):
    def test_both_halves(self):
        self.assertIs(cmdhandler._COMMAND_PARSER, cmdparser)
        self.assertEqual(self.char1.search("the obj2"), self.obj2)
