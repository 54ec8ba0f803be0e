"""The adapter in a real game, under Evennia's own test runner. `test_evennia.py` starts it."""

from unittest.mock import patch

import evennia
from evennia import CmdSet, create_object, default_cmds
from evennia.commands.cmdhandler import cmdhandler
from evennia.commands.cmdparser import cmdparser as evennias_parser
from evennia.utils.ansi import strip_ansi
from evennia.utils.evmenu import EvMenu, get_input
from evennia.utils.test_resources import EvenniaTest

from truename import Sentence, Slot
from truename.evennia import Grammar, cmdparser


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
        said = [call.args[0] if call.args else call.kwargs["text"] for call in msg.mock_calls]
        said = [strip_ansi(str(one[0] if isinstance(one, tuple) else one)) for one in said]
        self.assertNotIn("Traceback", "".join(said))
        return "\n".join(said)

    def holds(self, *things):
        self.assertCountEqual(self.player.contents, things)

    def add(self, *commands, to=None):
        cmdset = CmdSet(to or self.player, key="extra")
        cmdset.priority = 1
        for command in commands:
            cmdset.add(command)
        (to or self.player).cmdset.add(cmdset)


class Phrases(Game):
    def test_an_ordinal(self):
        _, second, third = self.make("sword", "sword", "sword")
        self.assertEqual(self.types("get the 2nd sword"), "You pick up a sword.")
        self.holds(second)
        self.types("get sword-2")
        self.holds(second, third)

    def test_all_but(self):
        key, *others = self.make("brass key", "apple", "lamp", where=self.player)
        said = self.types("drop all but the key")
        self.assertEqual(said, "You drop an apple.\nYou drop a lamp.")
        self.holds(key)
        self.assertEqual([one.location for one in others], [self.room1] * 2)

    def test_a_mistyped_exception_drops_nothing_and_can_be_mended(self):
        key, apple = self.make("key", "apple", where=self.player)
        self.assertIn('Did you mean "key"?', self.types("drop all but the kye"))
        self.holds(key, apple)
        self.types("oops key")
        self.holds(key)

    def test_a_count(self):
        coins = self.make("coin", "coin", "coin")
        self.types("get 2 coins")
        self.holds(*coins[:2])
        self.assertEqual(self.types("get 2 coins"), "There is only one of those.")
        self.holds(*coins[:2])

    def test_a_count_before_a_singular_is_still_evennias(self):
        coins = self.make("coin", "coin", "coin")
        self.assertEqual(self.types("get 2 coin"), "You pick up two coins.")
        self.holds(*coins[:2])

    def test_unlike_things_keep_their_names(self):
        self.make("apple", "coin", "coin")
        said = self.types("get the apple and two coins").splitlines()
        self.assertEqual(said, ["You pick up an apple.", *["You pick up a coin."] * 2])

    def test_unlike_things_are_never_stacked(self):
        self.make("apple")
        self.make("coin", "coin", aliases=["apple"])
        self.assertIsNone(self.player.search("apple", stacked=3))

    def test_all_leaves_out_people_exits_and_fixtures(self):
        lamp = self.make("lamp")
        self.make("statue", locks="get:false()")
        self.assertEqual(self.types("get all"), "You pick up a lamp.")
        self.holds(lamp)
        self.assertEqual(self.types("get statue"), "You can't get that.")

    def test_hooks_run_for_each_object(self):
        lamp, cursed, rope = self.make("lamp", "idol", "rope")
        with patch.object(cursed, "at_pre_get", return_value=False):
            self.types("get all")
        self.holds(lamp, rope)

    def test_other_ways_to_say_it(self):
        lamp = self.make("lamp", attributes=[("desc", "It is dented.")])
        self.assertIn("It is dented.", self.types("look at the lamp"))
        for take, drop in [("pick it up", "put it down"), ("please take lamp", "drop my lamp")]:
            self.types(take)
            self.holds(lamp)
            self.types(drop)
            self.holds()
        self.assertIn("Room", self.types("look here"))
        self.assertIn("Char2", self.types("look at me"))

    def test_giving(self):
        for line in ["give all to Char", "give all = Char", "give all=char", "give Char the gems"]:
            gems = self.make("gem", "gem", where=self.player)
            self.assertEqual(self.types(line), "\n".join(["You give a gem to Char."] * 2), line)
            self.assertEqual([gem.location for gem in gems], [self.char1] * 2)

    def test_awkward_names(self):
        names = ["7 league boots", "#1", "me", "e = mc2", "salt and pepper", "Dr. Bear", "Char"]
        things = self.make(*names, "|rred|n herring")
        self.types("get all")
        self.holds(*things)
        self.types("drop salt and pepper. get it", "give all to Char")
        self.assertCountEqual(self.char1.contents, things)

    def test_a_renamed_object(self):
        frog = self.make("frog")
        self.types("look", "look frog")
        frog.key = "prince"
        self.types("get frog. look", "get the frogs", "get frog", "get a frog")
        self.holds()
        self.types("get the prince")
        self.holds(frog)

    def test_nicks(self):
        _, blade, rope = self.make("sword", "Excalibur", "rope")
        self.player.nicks.add("sword", "Excalibur", category="object")
        self.player.nicks.add("line", "rope", category="object")
        self.player.nicks.add("hi", "say Well met")
        self.types("get sword")
        self.holds(blade)
        self.assertIn('You say, "Well met"', self.types("get line. hi"))
        self.holds(blade, rope)


class Dialogue(Game):
    def test_it_and_them(self):
        lamp, *coins = self.make("lamp", "coin", "coin")
        self.make("item")
        self.types("look lamp", "get it")
        self.holds(lamp)
        self.types("get coins")
        self.holds(lamp, *coins)
        self.types("drop them")
        self.holds(lamp)

    def test_him(self):
        self.char1.db.gender = "male"
        lamp = self.make("lamp")
        self.types("look char. get lamp. give it to him")
        self.assertEqual(lamp.location, self.char1)

    def test_it_after_the_object_is_deleted(self):
        lamp = self.make("lamp")
        self.types("look lamp")
        lamp.delete()
        self.assertEqual(self.types("get it"), "That isn't there now.")

    def test_again(self):
        coins = self.make("coin", "coin", "coin", "coin")
        self.types("get coin", "again", "g")
        self.holds(*coins[:3])
        self.assertEqual(self.types("say hello. again", "again"), 'You say, "hello. again"')
        self.assertIn("You are carrying", self.types("i", "g"))
        self.holds(*coins[:3])

    def test_a_question_takes_an_answer(self):
        _, iron = self.make("brass key", "iron key")
        for answer in ["iron", "the iron one", "2", "second"]:
            asked = self.types("get key")
            self.assertEqual(asked, "Which do you mean, the brass key or the iron key?")
            self.holds()
            self.assertEqual(self.types(answer), "You pick up an iron key.")
            self.holds(iron)
            self.types("drop it")

    def test_an_answer_may_be_the_name_of_an_exit(self):
        north, _ = self.make("north key", "south key")
        self.types("get key", "north")
        self.holds(north)

    def test_a_whole_name_needs_no_question(self):
        _, plain = self.make("brass key", "key")
        self.types("get the key. n")
        self.holds(plain)
        self.assertEqual(self.player.location, self.room2)

    def test_a_reply_quotes_only_the_words_at_fault(self):
        self.assertEqual(self.types("get unicorn"), "Could not find 'unicorn'.")
        self.assertEqual(self.types("look at the unicorn"), 'You see no "unicorn" here.')
        self.assertEqual(self.types("give", "unicorn"), 'You have no "unicorn".')

    def test_a_command_abandons_a_question(self):
        self.make("brass key", "iron key")
        self.assertEqual(self.types("get key", "say iron"), 'You say, "iron"')
        self.assertIn("Command 'iron' is not available", self.types("iron"))
        self.assertEqual(self.types("get key", ":shrugs"), "Char2 shrugs")
        self.holds()

    def test_a_wrong_answer_leaves_the_question_open(self):
        brass, _ = self.make("brass key", "iron key")
        self.assertIn("doesn't pick one of those", self.types("get key", "wooden"))
        self.types("brass")
        self.holds(brass)

    def test_a_missing_object(self):
        lamp = self.make("lamp")
        self.assertEqual(self.types("get"), "What do you want to get?")
        self.types("lamp", "give lamp", "Char")
        self.assertEqual(lamp.location, self.char1)


class Chains(Game):
    def test_each_command_sees_the_room_as_it_then_is(self):
        self.make("key")
        far = self.make("key", where=self.room2)
        self.types("n. get key")
        self.assertEqual(self.player.location, self.room2)
        self.holds(far)

    def test_a_new_rooms_exits_are_in_force(self):
        back = {"typeclass": self.exit_typeclass, "destination": self.room1}
        self.make("trapdoor", where=self.room2, **back)
        lamp = self.make("lamp")
        self.types("go north then trapdoor, get lamp")
        self.holds(lamp)

    def test_a_failure_ends_the_chain(self):
        self.make("key")
        self.exit.locks.add("traverse:false()")
        self.types("n. get key")
        self.make("statue", locks="get:false()")
        self.types("get statue. get key", "get unicorn. get key", "look. xyzzy. get key")
        self.holds()

    def test_a_chain_goes_on_after_an_answer(self):
        brass, _ = self.make("brass key", "iron key")
        self.types("get key. n", "brass")
        self.holds(brass)
        self.assertEqual(self.player.location, self.room2)

    def test_free_text_takes_the_rest_of_the_line(self):
        self.assertEqual(self.types("say it. go north"), 'You say, "it. go north"')
        self.assertTrue(self.types("look. say it.  n").endswith('You say, "it.  n"'))
        self.assertEqual(self.player.location, self.room1)

    def test_a_prompt_that_opens_in_mid_line_does_not_get_the_rest(self):
        heard = []

        def ask(*arguments, **options):
            get_input(self.player, "Sure?", lambda caller, prompt, line: heard.append(line))

        with patch.object(self.make("lamp"), "at_get", ask):
            self.types("get lamp. yes", "no")
        self.assertEqual(heard, ["no"])

    def test_a_chain_is_no_way_round_a_lock(self):
        self.assertIn("not available", self.types("look. @tel Room2"))
        self.assertIn("not available", self.types("look. home"))

    def test_too_long_a_chain_does_nothing(self):
        self.make("key")
        self.assertIn("the limit is 50", self.types("get key" + ". look" * 60))
        self.holds()

    def test_a_line_from_a_session(self):
        self.account.puppet_object(self.session, self.char1)
        key = self.make("key", where=self.room2)
        cmdhandler(self.session, "n. get key", callertype="session", session=self.session)
        self.assertEqual(key.location, self.char1)


class Hidden(Game):
    LINES = (
        "get ruby", "get the ruby", "look at ruby", "get rub", "get rubies", "get 2 rubies",
        "get all", "get all but ruby", "get rubby. look", "get ruby-1", "get the 1st ruby",
    )  # fmt: skip

    def test_it_gets_the_replies_of_an_object_that_does_not_exist(self):
        absent = [self.types(line) for line in self.LINES]
        self.make("ruby", locks="search:false()")
        self.assertEqual([self.types(line) for line in self.LINES], absent)
        self.holds()

    def test_it_is_neither_counted_nor_offered(self):
        self.make("secret key", locks="search:false()")
        brass = self.make("brass key")
        self.assertEqual(self.types("get the 2nd key"), "There is only one of those.")
        self.assertEqual(self.player.search("key-1"), brass)
        self.assertEqual(self.player.search("the first key"), brass)
        self.assertEqual(self.types("get key"), "You pick up a brass key.")

    def test_what_the_room_does_not_list_is_not_in_all(self):
        self.make("ghost", locks="view:false()")
        self.assertEqual(self.types("get all"), "There is nothing to do that with.")

    def test_a_search_without_locks_still_finds_it(self):
        ruby = self.make("ruby", locks="search:false()")
        self.assertEqual(self.player.search("ruby", use_locks=False), ruby)

    def test_a_question_does_not_see_through_a_disguise(self):
        spy, _ = self.make("masked assassin", "masked dancer")
        with patch.object(spy, "get_display_name", return_value="masked figure"):
            self.assertNotIn("assassin", self.types("look masked"))

    def test_a_rule_of_sight_may_itself_search(self):
        def by_torchlight(things, looker, **kwargs):
            return things if looker.search("torch", location=looker, quiet=True) else []

        lamp = self.make("lamp")
        with patch.object(self.room1, "filter_visible", by_torchlight):
            self.assertEqual(self.types("get all"), "There is nothing to do that with.")
            torch = self.make("torch", where=self.player)
            self.types("get all")
        self.holds(lamp, torch)

    def test_quoted_words_are_not_markup(self):
        with patch.object(self.player, "msg") as msg:
            self.player.execute_cmd("get all but |rx")
        self.assertIn('"||rx"', msg.call_args.args[0])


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
        self.assertEqual(self.player.search("the toads", quiet=True), toads)

    def test_special_searches_are_evennias(self):
        toad = self.make("toad", tags=["pet"], attributes=[("colour", "green")])
        search = self.player.search
        self.assertEqual(search("the toad", exact=True, quiet=True), [])
        self.assertEqual(search("the toad", global_search=True, quiet=True), [])
        self.assertEqual(search("green", attribute_name="colour"), toad)
        self.assertEqual(search("toad", tags=["wild"], quiet=True), [])
        self.assertEqual(search("toad", typeclass=self.exit_typeclass, quiet=True), [])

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
        self.assertEqual(self.types("xyzzy. n"), "Huh? xyzzy. n")
        self.types("n. get key")
        self.holds(key)

    def test_an_object_without_the_mixin(self):
        robot = self.make("robot")
        robot.cmdset.add_default(default_cmds.CharacterCmdSet)
        self.assertEqual(self.types("get all", who=robot), "Could not find 'all'.")
