"""What a game's own commands gain, and what is left as it was."""

from unittest.mock import patch

import evennia
from commands.command import CmdPolish as ManualsPolish
from evennia import default_cmds
from evennia.commands.cmdparser import cmdparser as evennias_parser
from evennia.utils.evmenu import EvMenu, get_input
from harness import Game

from truename import DefinitionError, Filter, Sentence, Slot
from truename.evennia import Grammar, cmdparser


class CmdPoke(default_cmds.MuxCommand):
    key = "poke"

    def func(self):
        if target := self.caller.search(self.args):
            self.msg(f"You poke {target.key} #{target.id}.")


class CmdPolish(CmdPoke):
    key = "polish"
    truename_grammar = Grammar(Sentence(Slot.nearby()), rules=("buff up _",))


class CmdPay(default_cmds.CmdGive):
    def func(self):
        if self.lhs == "gold":
            self.msg(f"You pay {self.number} gold.")
        else:
            super().func()


class OwnCommands(Game):
    def test_a_search_takes_a_phrase_and_a_pronoun(self):
        self.add(CmdPoke)
        _, second = self.make("toad", "toad")
        self.assertEqual(self.types("poke the second toad"), f"You poke toad #{second.id}.")
        self.assertEqual(self.types("poke it"), f"You poke toad #{second.id}.")
        self.types("get it")
        self.holds(second)

    def test_a_search_asks_and_takes_an_answer(self):
        self.add(CmdPoke)
        _, red = self.make("green toad", "red toad")
        asked = self.types("poke toad")
        self.assertEqual(asked, "Which do you mean, the green toad or the red toad?")
        self.assertEqual(self.types("red"), f"You poke red toad #{red.id}.")
        self.assertIn("not available", self.types("red"))
        self.assertIn("not available", self.types("poke toad", "look", "red"))

    def test_a_search_finds_nothing_by_words_that_are_no_name(self):
        self.make("toad")
        for words in ["2", "all", "first", "anything", "toad. look", "toad and unicorn"]:
            self.assertEqual(self.player.search(words, quiet=True), [], words)

    def test_a_quiet_search_gives_every_match(self):
        toads = self.make("toad", "toad", "red toad")
        self.assertEqual(self.player.search("toa", quiet=True), toads)
        self.assertEqual(self.player.search("the toads", quiet=True), [])

    def test_special_searches_are_evennias(self):
        toad = self.make("toad", tags=["pet"], attributes=[("colour", "green")])
        search = self.player.search
        self.assertEqual(search("the toad", exact=True, quiet=True), [])
        self.assertEqual(search("the toad", global_search=True, quiet=True), [])
        self.assertEqual(search("green", attribute_name="colour"), toad)
        self.assertEqual(search("toad", tags=["wild"], quiet=True), [])
        self.assertEqual(search("toad", typeclass=self.exit_typeclass, quiet=True), [])

    def test_the_manuals_command(self):
        self.add(ManualsPolish)
        self.make("boot", "boot", where=self.player)
        self.assertEqual(self.types("buff up my boots").splitlines(), ["You polish the boot."] * 2)

    def test_a_declared_grammar(self):
        self.add(CmdPolish)
        self.make("boot", "boot", "hat")
        self.assertEqual(self.types("buff up the boots. polish hat").count("You poke"), 3)

    def test_a_changed_stock_command_keeps_its_own_syntax_and_gains_plurals(self):
        self.add(CmdPay)
        ring, *gems = self.make("gold ring", "gem", "gem", where=self.player)
        self.assertEqual(self.types("give 1 gold to Char"), "You pay 1 gold.")
        self.assertEqual(self.types("give 50 gold = Char"), "You pay 50 gold.")
        self.types("give gems to Char")
        self.holds(ring)
        self.assertCountEqual(self.char1.contents, gems)

    def test_evennias_container_commands(self):
        from evennia.contrib.game_systems.containers import ContainerCmdSet, ContribContainer

        self.player.cmdset.add(ContainerCmdSet)
        bag, *coins = self.make("bag", typeclass=ContribContainer), *self.make("coin", "coin")
        self.types("get coins", "put the first coin in the bag")
        self.assertEqual(bag.contents, coins[:1])
        self.types("get coin from bag")
        self.holds(*coins)

    def test_a_command_that_types_for_the_player_is_the_one_repeated(self):
        class CmdPeek(default_cmds.MuxCommand):
            key = "peek"

            def func(self):
                self.msg("You peek.")
                self.execute_cmd("look")

        self.add(CmdPeek)
        self.assertIn("You peek.", self.types("peek", "again"))

    def test_a_command_that_keeps_its_instance(self):
        class CmdCount(default_cmds.MuxCommand):
            key, retain_instance, count = "count", True, 0

            def func(self):
                self.count += 1
                self.msg(str(self.count))

        self.add(CmdCount)
        self.assertEqual(self.types("count", "count", "again"), "3")

    def test_a_games_own_name_wins(self):
        self.add(CmdPoke(key="g"), CmdPoke(key="take"))
        self.make("toad")
        self.assertIn("You poke", self.types("g toad"))
        self.assertIn("You poke", self.types("take toad"))

    def test_a_games_own_again_wins_in_a_chain(self):
        class CmdAgain(default_cmds.MuxCommand):
            key, arg_regex = "again", r"$"

            def func(self):
                self.msg("Encore!")

        self.add(CmdAgain)
        self.assertEqual(self.types("i. again").splitlines()[-1], "Encore!")

    def test_a_name_that_is_part_of_please(self):
        self.add(CmdPoke(key="p"), CmdPoke(key="as"))
        self.make("toad")
        for line in ("please p toad", "i. please as toad"):
            self.assertIn("You poke toad", self.types(line), line)

    def test_a_mixin_may_declare_the_grammar(self):
        class Rubbing:
            truename_grammar = Grammar(Sentence(Slot.nearby()), rules=("buff up _",))

        class CmdRub(Rubbing, CmdPoke):
            key = "rub"

        self.add(CmdRub)
        self.make("boot", "boot")
        self.assertEqual(self.types("buff up the boots").count("You poke"), 2)

    def test_a_grammar_takes_only_things_in_reach(self):
        for slot in (Slot.text(), Slot.listed("spells"), Slot.nearby(first=[("take", Filter())])):
            with self.assertRaisesRegex(DefinitionError, "things in reach"):
                Grammar(Sentence(slot))

    def test_keywords_and_the_last_command_get_through(self):
        class CmdSaved(CmdPolish):
            save_for_next = True

        self.add(CmdSaved)
        self.make("boot")
        self.player.execute_cmd("polish boot", vigour=3)
        self.assertEqual(self.player.ndb.last_cmd.vigour, 3)

    def test_an_exception_is_reported_and_the_next_line_works(self):
        lamp = self.make("lamp")
        with (
            patch.object(lamp, "get_display_name", side_effect=KeyError("no such mood")),
            patch.object(self.player, "msg") as msg,
        ):
            self.player.execute_cmd("get all")
        self.assertIn("no such mood", str(msg.mock_calls))
        self.types("get all")
        self.holds(lamp)


class Untouched(Game):
    def cmdset(self):
        return self.char1.cmdset.current

    def test_free_text_and_builders_commands_get_evennias_matches(self):
        for line in ["say it. go north", ":waves, then bows", "@desc it = A. B", "dig a;b", "xyz"]:
            ours = cmdparser(line, self.cmdset(), self.char1)
            theirs = evennias_parser(line, self.cmdset(), self.char1)
            self.assertEqual(ours, theirs)
            self.assertEqual([type(one[2]) for one in ours], [type(one[2]) for one in theirs])

    def test_a_plural_is_one_command_and_parsing_has_no_effects(self):
        coins = self.make("gold coin", "gold coin", "tin coin")
        self.types("get coin", who=self.char1)
        with patch.object(self.char1, "msg") as msg:
            for line in ["get all", "tin", "say hello", "again", "look. look"] * 2:
                self.assertEqual(len(cmdparser(line, self.cmdset(), self.char1)), 1)
        msg.assert_not_called()
        self.assertEqual(self.char1.contents, [])
        self.types("gold", who=self.char1)
        self.assertEqual(self.char1.contents, coins[:1])

    def test_a_builders_command_never_guesses(self):
        boxes = self.make("box", "box")
        self.assertIn("More than one match", self.types("@desc box = Oak.", who=self.char1))
        self.types("look box", "@destroy/force it", "@destroy/force box", who=self.char1)
        self.assertTrue(all(box.pk and box.db.desc != "Oak." for box in boxes))

    def test_a_dbref_is_for_builders(self):
        far = self.make("vault", where=self.room2)
        self.assertIn("vault", self.types(f"look #{far.id}", who=self.char1))
        self.assertNotIn("vault", self.types(f"look #{far.id}"))

    def test_a_prompt_gets_every_line(self):
        heard = []
        get_input(self.player, "Name?", lambda caller, prompt, line: heard.append(line))
        self.types("again. get all")
        self.assertEqual(heard, ["again. get all"])

    def test_a_menu_gets_every_line(self):
        def start(caller):
            return "Pick.", {"key": "g", "goto": "end"}

        nodes = {"start": start, "end": lambda caller: ("Gone.", None)}
        EvMenu(self.player, nodes, cmdset_mergetype="Union")
        self.assertIn("Gone.", self.types("g"))

    def test_a_games_own_reply_to_unknown_commands(self):
        class CmdHuh(default_cmds.MuxCommand):
            key = evennia.syscmdkeys.CMD_NOMATCH

            def func(self):
                self.msg(f"Huh? {self.args}")

        self.add(CmdHuh)
        key = self.make("key", where=self.room2)
        self.assertEqual(self.types("n. get key"), "Huh? n. get key")
        CmdHuh.truename_only_refuses = True
        self.assertEqual(self.types("xyzzy. n"), "Huh? xyzzy. n")
        self.types("n. get key")
        self.holds(key)

    def test_an_object_without_the_mixin(self):
        robot = self.make("robot")
        robot.cmdset.add_default(default_cmds.CharacterCmdSet)
        self.assertEqual(self.types("get all", who=robot), "Could not find 'all'.")
