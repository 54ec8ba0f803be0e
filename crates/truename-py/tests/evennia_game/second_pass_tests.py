"""A command that we help keeps its switches, its costs and its other messages."""

from unittest.mock import Mock, patch

from django.test import override_settings
from evennia import Command, create_object, default_cmds
from evennia.utils.utils import at_search_result
from harness import Game, text_of

from truename.evennia import GIVE

REPORT = Mock()


class CmdSmash(default_cmds.MuxCommand):
    key = "smash"

    def func(self):
        found = self.caller.search(self.args, quiet=True)
        if target := at_search_result(found, self.caller, self.args):
            self.msg(f"{target} {self.switches}")


class CmdBend(default_cmds.CmdGet):
    def func(self):
        self.msg("You bend.")
        super().func()

    def at_post_cmd(self):
        self.msg("HP 10>")


class CmdOffer(default_cmds.CmdGive):
    def func(self):
        self.msg("You bow.")
        super().func()


class CmdDeclaredGive(default_cmds.CmdGive):
    truename_grammar = GIVE


class CmdNab(Command):
    key = "nab"

    def func(self):
        self.caller.execute_cmd("destroy/force" + self.args)


class CmdSniff(Command):
    key = "sniff"

    def func(self):
        if not self.caller.search(self.args.strip(), quiet=True):
            self.msg("Rain.")


class CmdKick(default_cmds.MuxCommand):
    key = "kick"

    def func(self):
        for name in self.lhslist:
            found = self.caller.search(name, quiet=True)
            target = at_search_result(found, self.caller, name)
            if not target:
                return
            target.db.kicks = (target.db.kicks or 0) + 1
            self.msg(f"You kick {target}.")


class PartlyDone(Game):
    """A command that has acted on one thing, and fails to find another, is not run again."""

    def test_a_whisper_is_heard_once_and_the_whisperer_is_told_of_it(self):
        self.make("red guard", "blue guard")
        for line in ("whisper Char, guard = psst", "whisper guard, Char = psst"):
            with patch.object(self.char1, "msg") as heard:
                said = self.types(line)
                self.assertIn("not available", self.types("red"))
            self.assertRegex(said, r"(?s)More than one match.*You whisper to Char")
            self.assertEqual(text_of(heard).count("psst"), 1)

    def test_a_whisper_that_reached_nobody_still_asks(self):
        self.make("red guard", "blue guard")
        self.assertIn("Which do you mean", self.types("whisper guard = psst"))
        self.assertIn("You whisper to red guard", self.types("red"))

    def test_no_second_pass_repeats_what_was_done(self):
        self.add(CmdKick)
        ball, can = self.make("ball", "can")
        said = self.types("kick ball, the can")
        self.assertEqual(said, "You kick ball.\nCould not find 'the can'.")
        self.assertEqual((ball.db.kicks, can.db.kicks), (1, None))
        self.assertEqual(self.types("kick the can, ball"), "You kick can.\nYou kick ball.")

    def test_a_find_that_got_no_help_counts_too(self):
        class CmdPay(Command):
            key = "pay"

            def func(self):
                self.caller.search("Char", **self.caller.ndb.options)
                self.caller.db.fees = (self.caller.db.fees or 0) + 1
                self.msg("You pay.")
                words = self.args.strip()
                at_search_result(self.caller.search(words, quiet=True), self.caller, words)

        self.add(CmdPay)
        self.make("gem")
        for fees, options in enumerate([{}, {"global_search": True, "exact": True}], start=1):
            self.player.ndb.options = options
            self.assertEqual(self.types("pay the gem"), "You pay.\nCould not find 'the gem'.")
            self.assertEqual(self.player.db.fees, fees)

    def test_a_question_does_not_swallow_a_prompt(self):
        class CmdProd(Command):
            key = "prod"

            def func(self):
                self.caller.search(self.args.strip())
                self.caller.msg(prompt="HP 10>")

        self.add(CmdProd)
        self.make("brass key", "iron key")
        with patch.object(self.player, "msg") as msg:
            self.player.execute_cmd("prod key")
        self.assertIn("Which do you mean", text_of(msg))
        msg.assert_called_with(prompt="HP 10>")

    def test_a_command_can_still_store_its_callers_msg(self):
        stored = []

        class CmdRemind(Command):
            key = "remind"

            def func(self):
                self.caller.search(self.args.strip())
                stored.append(self.caller.msg)

        self.add(CmdRemind)
        self.player.execute_cmd("remind me")
        self.assertEqual((stored[0].__self__, stored[0].__name__), (self.player, "msg"))
        self.assertNotIn("msg", vars(self.player))


class Helped(Game):
    def test_switches_outlast_a_second_pass(self):
        self.add(CmdSmash)
        self.make("vase")
        self.assertEqual(self.types("smash/preview the vase"), "vase ['preview']")

    def test_a_subclass_runs_once_for_the_first_command_of_a_chain(self):
        self.add(CmdBend, CmdOffer)
        lamp = self.make("lamp")
        self.assertEqual(self.types("get lamp. i").count("You bend."), 1)
        self.assertEqual(self.types("give the lamp to Char. n").count("You bow."), 1)
        self.assertEqual((lamp.location, self.player.location), (self.char1, self.room2))

    def test_a_prompt_follows_a_question_and_an_offer(self):
        self.add(CmdBend)
        self.make("brass key", "iron key", "lamp")
        self.assertRegex(self.types("get key"), r"Which do you mean.*\nHP 10>$")
        self.assertRegex(self.types("get lapm"), r"Did you mean.*\nHP 10>$")

    def test_a_declared_grammar_keeps_the_commands_own_separator(self):
        self.add(CmdDeclaredGive)
        medal = self.make("St. George medal", where=self.player)
        self.types("give St. George medal to Char")
        self.assertEqual(medal.location, self.char1)

    def test_the_second_object_may_start_as_the_first_does(self):
        guard = create_object(self.character_typeclass, key="guard", location=self.room1)
        sword = self.make("guard's sword", where=self.player)
        self.types("give the guard's sword to the guard")
        self.assertEqual(sword.location, guard)

    def test_a_builders_command_gets_no_help_from_one_that_sends_it(self):
        self.add(CmdNab, to=self.char1)
        lamp = self.make("lamp")
        self.assertIn("Could not find", self.types("nab the lamp", who=self.char1))
        self.assertEqual(lamp.location, self.room1)

    def test_the_games_own_report_is_not_called_for_a_line_that_worked(self):
        self.add(CmdSniff)
        with override_settings(SEARCH_AT_RESULT=f"{__name__}.REPORT"):
            self.assertEqual(self.types("sniff air"), "Rain.")
        REPORT.assert_not_called()

    def unlike_swords(self):
        swords = [self.make("sword"), self.make("sword"), self.make("sword", where=self.player)]
        for number, sword in enumerate(swords):
            sword.db.desc = f"Number {number + 1}."

    def test_evennias_list_is_shown_for_the_sword_and_takes_no_answer_of_ours(self):
        self.unlike_swords()
        self.assertEqual(self.types("get the sword"), self.types("get sword"))
        self.assertIn("not available", self.types("look sword", "2"))

    def test_an_ordinal_counts_as_evennia_does_though_one_is_carried(self):
        self.unlike_swords()
        self.assertEqual(self.types("look at the 3rd sword"), self.types("look sword-3"))

    def test_again_repeats_the_command_as_it_was_corrected(self):
        self.make("lamp", attributes=[("desc", "Brass.")])
        self.assertIn("Brass.", self.types("look lapm", "yes", "again"))
        self.assertIn("Brass.", self.types("look xyz", "oops lamp", "again"))

    def test_a_correction_changes_only_whole_words_after_the_verb(self):
        self.make("book", attributes=[("desc", "Damp.")])
        self.assertIn("Damp.", self.types("look oo", "oops book", "again"))
        self.assertIn("Damp.", self.types("look look", "oops book", "again"))

    def test_an_answer_that_a_setting_forbids_gets_a_reply(self):
        self.make("red cup", "blue cup")
        with override_settings(TRUENAME_ALL=False):
            self.assertEqual(self.types("get cup", "all"), "You can't do that just now.")

    def test_a_pronoun_can_be_the_recipient(self):
        hat = self.make("hat", where=self.player)
        self.types("look Char", "give him the hat")
        self.assertEqual(hat.location, self.char1)
