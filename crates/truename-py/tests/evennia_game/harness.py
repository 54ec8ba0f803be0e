"""A room with a player in it, on Evennia's own test harness and database."""

from unittest.mock import patch

from evennia import CmdSet, create_object
from evennia.utils.ansi import strip_ansi
from evennia.utils.test_resources import EvenniaTest


def text_of(msg):
    """All that a stand-in for `msg` was given."""
    said = [call.args[0] if call.args else call.kwargs.get("text") for call in msg.call_args_list]
    return "\n".join(strip_ansi(str(one[0] if isinstance(one, tuple) else one)) for one in said)


class Game(EvenniaTest):
    """The player is Char2, who has no permissions. Char is a developer."""

    def create_objs(self):
        self.exit.key = "north"
        self.exit.aliases.add("n")
        self.exit.at_cmdset_get(force_init=True)

    def setUp(self):
        super().setUp()
        self.player = self.char2

    def make(self, *keys, where=None, **options):
        where = where or self.room1
        made = [create_object(key=key, location=where, home=where, **options) for key in keys]
        return made if len(made) > 1 else made[0]

    def types(self, *lines, who=None):
        """What the last line says."""
        who = who or self.player
        for line in lines:
            with patch.object(who, "msg") as msg:
                who.execute_cmd(line)
        self.assertNotIn("Traceback", text_of(msg))
        return text_of(msg)

    def holds(self, *things):
        self.assertCountEqual(self.player.contents, things)

    def add(self, *commands, to=None):
        cmdset = CmdSet(to or self.player, key="extra")
        cmdset.priority = 1
        for command in commands:
            cmdset.add(command)
        (to or self.player).cmdset.add(cmdset)
