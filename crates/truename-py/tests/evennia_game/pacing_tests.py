"""Chains and plurals under a reactor: they wait, and make others wait for nothing."""

from unittest.mock import patch

from django.conf import settings
from evennia import default_cmds
from evennia.contrib.grid import slow_exit
from evennia.scripts.taskhandler import TASK_HANDLER
from evennia.utils.utils import delay
from harness import Game, text_of
from twisted.internet.task import Clock

STEP = 1 / settings.MAX_COMMAND_RATE


class CmdStoop(default_cmds.CmdGet):
    def func(self):
        self.msg("You stoop.")
        yield 2
        super().func()


class CmdHeave(default_cmds.CmdGet):
    def func(self):
        if target := self.caller.search(self.args):
            delay(2, target.move_to, self.caller, quiet=True)


class Paced(Game):
    def setUp(self):
        super().setUp()
        self.clock = Clock()
        self.clock.running = True
        for patcher in (
            patch("truename.evennia.runner.reactor", self.clock),
            patch.object(TASK_HANDLER, "clock", self.clock),
            patch("evennia.commands.cmdhandler.utils.delay", delay),
            # How long our own work takes must not matter to these.
            patch("time.perf_counter", return_value=0.0),
        ):
            self.enterContext(patcher)
        self.msg = self.enterContext(patch.object(self.player, "msg"))

    def after(self, seconds, *lines):
        """What is said from typing the lines until some time has passed."""
        self.msg.reset_mock()
        for line in lines:
            self.player.execute_cmd(line)
        self.clock.pump([STEP / 4] * round(seconds / STEP * 4))
        return text_of(self.msg)

    def test_a_plural_keeps_to_the_rate_and_a_later_line_waits_its_turn(self):
        coins = self.make(*["coin"] * 10)
        self.after(0, "get all", "n")
        self.holds(coins[0])
        self.after(STEP * 4.5)
        self.assertIn(len(self.player.contents), (4, 5))
        self.after(1)
        self.holds(*coins)
        self.assertEqual(self.player.location, self.room2)

    def test_a_line_makes_only_so_many_calls_and_only_so_many_lines_wait(self):
        self.make(*["coin"] * 10)
        said = self.after(0, "l all. " * 50, *["i"] * 60)
        self.assertEqual(said.count(settings.COMMAND_RATE_WARNING), 10)
        said += self.after(10)
        self.assertEqual((said.count("You see nothing"), said.count("not carrying")), (200, 50))
        self.assertIn("was dropped", said)

    def test_the_typed_command_is_one_of_those_calls(self):
        self.make(*["coin"] * 6)
        with patch("truename.evennia.runner._MOST_CALLS", 2):
            for line in ("get all", "take all"):
                self.assertEqual(self.after(1, line).count("You pick up"), 2, line)

    def test_a_chain_waits_for_a_get_that_sets_a_delay(self):
        self.add(CmdHeave)
        anvil = self.make("anvil")
        self.assertEqual(self.after(1, "get anvil. n"), "")
        self.after(2)
        self.holds(anvil)
        self.assertEqual(self.player.location, self.room2)

    def test_a_plural_waits_for_its_first_delay_too(self):
        self.add(CmdHeave)
        anvils = self.make("anvil", "anvil")
        self.after(3, "get the anvils")
        self.holds(anvils[0])
        self.after(2)
        self.holds(*anvils)

    def test_a_chain_waits_for_a_slow_exit(self):
        self.exit.swap_typeclass(slow_exit.SlowExit)
        gem = self.make("gem", where=self.room2)
        self.assertEqual(self.after(1, "n. get gem"), "You start moving north at a walk.")
        self.after(4)
        self.holds(gem)

    def test_a_line_that_is_typed_meanwhile_runs_at_once_and_ends_the_chain(self):
        self.exit.swap_typeclass(slow_exit.SlowExit)
        self.add(slow_exit.CmdStop)
        self.make("gem")
        self.after(1, "n. get gem")
        self.assertEqual(
            self.after(0, "stop"), "(The rest of the line was dropped.)\nYou stop moving."
        )
        self.assertEqual(self.after(5), "")

    def test_a_command_that_yields_before_it_searches(self):
        self.add(CmdStoop)
        _, second, third = self.make("sword", "sword", "sword")
        self.assertEqual(self.after(1, "take the second sword"), "You stoop.")
        self.after(1.5)
        self.holds(second)
        said = self.after(2.5, "get sword-2. n")
        self.holds(second, third)
        self.assertEqual((said.count("stoop"), self.player.location), (1, self.room2))

    def test_each_call_of_a_plural_waits_for_the_last(self):
        self.add(CmdStoop)
        coins = self.make("coin", "coin")
        self.after(3, "get the coins. n")
        self.holds(coins[0])
        self.after(2)
        self.assertEqual(self.player.location, self.room2)

    def test_a_plural_that_gives_way_to_a_later_line_does_not_come_back(self):
        self.add(CmdStoop)
        coin, _, lamp = self.make("coin", "coin", "lamp")
        self.after(1, "get the coins")
        self.after(10, "get lamp")
        self.holds(coin, lamp)
        self.assertEqual(self.after(1, "say later"), 'You say, "later"')
