"""What the adapter adds to Evennia's contribs, and to commands that are built on the stock ones."""

import scenes
from characters import AdaptedClothed
from django.test import override_settings
from evennia import ObjectDB, create_object, default_cmds
from harness import Game


class CmdBuy(default_cmds.CmdGet):
    key, aliases = "buy", []

    def func(self):
        self.msg("You buy it.")


class CmdBurn(default_cmds.CmdDrop):
    key = "burn"

    def func(self):
        self.msg("You burn it.")


class Subclasses(Game):
    def test_none_takes_over_a_stock_phrase(self):
        self.add(CmdBuy, CmdBurn)
        self.make("rock")
        self.assertEqual(self.types("take rock"), "You pick up a rock.")
        self.assertEqual(self.types("put down rock"), "You drop a rock.")

    def test_a_named_thing_is_refused_and_not_passed_over(self):
        self.make("stone", "guard", locks="get:false()")
        self.make("small stone", "guard's sword")
        for line in ("get the stone", "take stone", "pick up the guard"):
            self.assertEqual(self.types(line), "You can't get that.", line)

    def test_a_cooldown_is_met_once(self):
        class CmdTired(default_cmds.CmdGet):
            def at_pre_cmd(self):
                was_tired, self.caller.ndb.is_tired = self.caller.ndb.is_tired, True
                if was_tired:
                    self.msg("Wait.")
                return was_tired

        self.add(CmdTired)
        self.make("coin", "coin", "coin")
        said = self.types("get the coins").splitlines()
        self.assertEqual(said[:2], ["You pick up a coin.", "Wait."])
        self.assertEqual((said.count("Wait."), self.types("get coins")), (1, "Wait."))

    def test_a_search_keeps_its_options(self):
        goblins = self.make("goblin", "goblin", "goblin")
        self.player.db.foes = goblins
        found = []

        class CmdCount(default_cmds.MuxCommand):
            key = "count"

            def func(self):
                rows = ObjectDB.objects.filter(db_key="goblin")
                for candidates in (tuple(goblins), rows, self.caller.db.foes):
                    found.append(self.caller.search(self.args, quiet=True, candidates=candidates))
                found.append(self.caller.search(self.args, quiet=True, use_locks=False))
                found.append(self.caller.search(self.args, stacked=2))

        self.add(CmdCount)
        self.types("count goblin")
        self.assertEqual(found, [goblins] * 4 + [goblins[:2]])

    def test_a_search_of_the_commands_own_is_left_alone(self):
        class CmdRead(default_cmds.MuxCommand):
            key = "read"

            def func(self):
                self.caller.search("the torch")

        self.add(CmdRead)
        self.make("torch")
        self.assertEqual(self.types("read book"), "Could not find 'the torch'.")

    def test_a_declared_second_object_arrives_after_its_separator(self):
        from truename import Sentence, Slot
        from truename.evennia import Grammar

        class CmdTie(default_cmds.MuxCommand):
            key = "tie"
            truename_grammar = Grammar(Sentence(Slot.nearby(), "to", Slot.nearby()))

            def func(self):
                self.msg(f"{self.caller.search(self.lhs)} on {self.caller.search(self.rhs)}")

        self.add(CmdTie)
        self.make("red rope", "blue rope", "post")
        self.assertEqual(
            self.types("tie the ropes to the post"), "red rope on post\nblue rope on post"
        )


class Contribs(Game):
    def setUp(self):
        super().setUp()
        self.player.key, self.char1.key = "Ann", "Bob"

    def test_one_coin_is_never_offered_three_times(self):
        scenes.trade(self.player, self.char1)
        for line in ("offer coin, coin, coin", "offer the coin, a coin", "offer coin-1, coin"):
            self.assertNotIn("You offer", self.types(line), line)
        self.assertIn("You offer coin and gem", self.types("offer a coin, the gem"))

    def test_one_log_is_never_used_three_times(self):
        scenes.craft(self.player, self.char1)
        self.assertIn("More than one match", self.types("craft raft from log, log, log using axe"))

    def test_clothing(self):
        self.player = create_object(AdaptedClothed, key="Cy", location=self.room1)
        scenes.clothes(self.player, self.char1)
        self.assertIn("You put on scarf", self.types("wear the scarf"))
        self.assertIn("More than one match", self.types("wear shirt-2", "remove shirt"))
        scenes.make(self.player, "wool cape", "silk cape", typeclass=type(self.player.contents[0]))
        self.player.search("hat").key = "tin hat"
        self.types("wear tin hat", "wear red hat")
        self.assertEqual(
            self.types("cover hat with cape"), "Which do you mean, the tin hat or the red hat?"
        )
        self.assertEqual(self.types("red"), "Which do you mean, the wool cape or the silk cape?")
        self.assertIn("You cover red hat with silk cape", self.types("silk"))

    def test_containers(self):
        scenes.bags(self.player, self.char1)
        self.assertEqual(
            self.types("put 2 apples in bag"), "\n".join(["You put an apple in a bag."] * 2)
        )
        self.assertEqual(self.types("look lamp", "put it in bag"), "You put a lamp in a bag.")
        self.assertEqual(self.types("get it from the bag"), "You get a lamp from a bag.")
        self.assertEqual(self.types("take coin from bag"), "You get a coin from a bag.")
        self.assertEqual(self.types("put down the lamp"), "You drop a lamp.")
        self.types("get all from bag")
        self.assertEqual(self.player.search("bag").contents, [])

    def test_details(self):
        scenes.details(self.player, self.char1)
        self.assertEqual(self.types("look at swords"), "It is the detail swords.")
        self.assertEqual(self.types("look at the rack. look the seal").splitlines()[1], "seal")


class Settings(Game):
    def test_a_slip_is_only_offered(self):
        lamp = self.make("lamp")
        self.assertEqual(
            self.types("get lapm. n"), 'You see no "lapm" here. Did you mean: get lamp?'
        )
        self.holds()
        self.types("yes")
        self.assertEqual((lamp.location, self.player.location), (self.player, self.room2))

    def test_each_feature_can_be_turned_off(self):
        self.make("lamp", "coin", "coin")
        for setting, line, start in [
            ("ALL", "get all", "Could not find 'all'."),
            ("CHAINS", "get lamp. n", "Could not find 'lamp. n'."),
            ("CHAINS", "n. get lamp", "Command 'n. get lamp' is not available."),
            ("OFFERS", "get lapm", "Could not find 'lapm'."),
            ("FIRST_OF_ALIKE", "get coin", "More than one match"),
            ("FIRST_OF_ALIKE", "get the coin", "More than one match"),
        ]:
            with override_settings(**{f"TRUENAME_{setting}": False}):
                self.assertTrue(self.types(line).startswith(start), line)
        self.holds()

    @override_settings(TRUENAME_REPLIES={"nothing-to-act-on": "Eh?", "rest-dropped": "Stopped."})
    def test_replies_can_be_reworded(self):
        self.assertEqual(self.types("drop all. n"), "Eh?\nStopped.")
