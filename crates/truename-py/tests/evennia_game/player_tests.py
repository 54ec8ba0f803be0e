"""What players gain with the stock commands."""

from unittest.mock import patch

from evennia.commands.cmdhandler import cmdhandler
from evennia.utils.evmenu import get_input
from harness import Game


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
        self.assertEqual('You see no "kye" here.', self.types("drop all but the kye"))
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
        names = ["7 league boots", "e = mc2", "salt and pepper", "Dr. Bear", "Char"]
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
        self.types("look lamp", "pick it up")
        self.holds(lamp)
        self.types("get coins")
        self.holds(lamp, *coins)
        self.types("drop them")
        self.holds(lamp)

    def test_him(self):
        lamp = self.make("lamp")
        self.types("look char. get lamp. give it to her")
        self.assertEqual(lamp.location, self.char1)

    def test_him_is_the_last_person_however_many_things_came_after(self):
        bob = self.make("Bob", typeclass=self.character_typeclass)
        self.types("look Char", "look him", "look Bob")
        things = self.make(*(f"cup{letter}" for letter in "abcdefghijklmnopqrst"))
        self.types(*(f"look {thing.key}" for thing in things), "get cupa", "give it to him")
        self.assertEqual(things[0].location, bob)

    def test_it_after_the_object_is_deleted(self):
        lamp = self.make("lamp")
        self.types("look lamp")
        lamp.delete()
        self.assertEqual(self.types("get it"), "Could not find 'it'.")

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

    def test_an_answer_that_is_a_command_is_that_command(self):
        north, _ = self.make("north key", "south key")
        self.types("get key", "the north one")
        self.holds(north)
        self.types("drop it", "get key", "north")
        self.assertEqual(self.player.location, self.room2)

    def test_a_whole_name_needs_no_question(self):
        _, plain = self.make("brass key", "key")
        self.types("get the key. n")
        self.holds(plain)
        self.assertEqual(self.player.location, self.room2)

    def test_a_reply_quotes_only_the_words_at_fault(self):
        self.assertEqual(self.types("get unicorn"), "Could not find 'unicorn'.")
        self.assertEqual(self.types("look at unicorn"), "Could not find 'unicorn'.")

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
        self.assertEqual([self.types("get"), self.types("take")], ["Get what?"] * 2)
        self.assertEqual(lamp.location, self.room1)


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
        key = self.make("key")
        for count in (50, 1000):
            self.assertIn("Could not find", self.types("get key" + ". i" * count))
        self.holds()
        self.assertEqual(self.types("get key" + ". i" * 49).count("You are carrying"), 49)
        self.holds(key)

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
