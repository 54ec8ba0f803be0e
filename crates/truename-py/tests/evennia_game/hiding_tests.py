"""What the game hides changes no reply, however it hides it."""

import random

from characters import AdaptedRoleplayer
from evennia import create_object
from harness import Game

SHOWN = ("brass key", "iron key", "gold coin", "gold coin", "lamp", "red gem")
# None has just a name that a line uses: Evennia's own search would let that hide the others.
HIDDEN = ("secret key", "gold coin", "tin coin", "damp lamb", "ruby gem", "brass bell")
PHRASES = (
    "key", "the key", "keys", "the 2nd key", "the last key", "3 keys", "both keys", "all", "it",
    "all keys", "all but the key", "all but the secret key", "the coins", "3 coins", "the 3rd coin",
    "the secret key", "secret", "the secert key", "lamb", "the lmab", "the lapm", "the gem", "them",
    "the brass", "rubies", "him", "the lamp and the bell", "the other key", "alias", "the ailas",
)  # fmt: skip
FORMS = (
    "get {}", "take {}", "look at {}", "drop {}", "give {} to Char", "give lamp to {}",
    "give Char {}", "get {}. look at the key", "oops {}", "{}", "yes", "2", "3", "again",
    "drop all",
)  # fmt: skip


class Hidden(Game):
    def replies(self, typeclass, lines, **hiding):
        """In a room of its own. With `hiding`, that has hidden things among the others."""
        room = create_object(self.room_typeclass, key="Cell")
        # Only the search hides them, so the room is kept from listing them too.
        room.get_display_things = lambda looker, **options: ""
        create_object(self.character_typeclass, key="Char", location=room)
        player = create_object(typeclass, key="Ann", location=room)
        for shown, hidden in zip(SHOWN, HIDDEN, strict=True):
            if hiding:
                self.make(hidden, where=room, aliases=["alias"], **hiding)
            self.make(shown, where=room)
        return [self.types(line, who=player) for line in lines]

    def compare(self, typeclass, **hiding):
        chance = random.Random(typeclass)
        lines = [f"look at {phrase}" for phrase in PHRASES] + ["get key", "2"] * 3
        lines += [chance.choice(FORMS).format(chance.choice(PHRASES)) for _ in range(120)]
        without = self.replies(f"characters.{typeclass}", lines)
        beside = self.replies(f"characters.{typeclass}", lines, **hiding)
        for line, expected, reply in zip(lines, without, beside, strict=True):
            self.assertEqual(reply, expected, line)
        self.assertGreater(sum("Which do you mean" in reply for reply in without), 2)
        self.assertGreater(sum("You pick up" in reply for reply in without), 2)

    def test_by_a_lock(self):
        self.compare("AdaptedPlain", locks="search:false()")

    def test_in_get_search_result(self):
        self.compare("AdaptedResults", tags=["hidden"])

    def test_in_get_search_candidates(self):
        self.compare("AdaptedCandidates", tags=["hidden"])

    def test_in_a_parents_search(self):
        self.compare("AdaptedSearch", tags=["hidden"])

    def test_in_the_characters_own_search(self):
        self.compare("OwnSearch", tags=["hidden"])

    def test_what_is_hidden_while_a_question_is_open_cannot_be_chosen(self):
        _, iron = self.make("brass key", "iron key")
        self.types("get key")
        iron.locks.add("search:false()")
        self.assertNotIn("pick up an iron", self.types("2"))
        self.assertEqual(iron.location, self.room1)

    def test_someone_unseen_is_not_taken_for_a_recipient(self):
        bob = create_object(self.character_typeclass, key="Bob", location=self.room1)
        bob.locks.add("view:false()")
        self.make("lamp", where=self.player)
        self.assertEqual(self.types("give Bob lamp"), self.types("give Zed lamp"))

    def test_one_word_of_an_alias_does_not_give_away_the_rest(self):
        self.make("chest", aliases=["secret hoard"])
        self.assertNotIn("hoard", self.types("look the secret haord"))

    def test_a_mask_ends_a_pronoun_and_an_alias_is_never_given_away(self):
        ann, bob = (create_object(AdaptedRoleplayer, key=key, location=self.room2) for key in "AB")
        bob.sdesc.add("a tall man")
        bob.aliases.add("Redhand")
        bob.db.desc, bob.db.gender = "He is scarred.", "male"
        for pronoun in ("him", "her"):
            self.assertIn("scarred", self.types("look tall", f"look {pronoun}", who=ann))
        bob.sdesc.add("a masked figure")
        for line in ("look him", "look redhand", "look at redhnd", "look at the redhand"):
            self.assertRegex(self.types(line, who=ann), r"^Could not find '[a-z ]*'\.$")
        self.assertIn("scarred", self.types("look at the figure", who=ann))
        self.assertEqual(ann.get_search_result("figure", [bob]), [bob])
