"""Commands as classes, and command sets."""

import re

import pytest
from support import Player, Take, Thing

from truename import (
    NO_MATCH,
    Command,
    CommandSet,
    DefinitionError,
    Exits,
    Filter,
    Flags,
    Merge,
    Mux,
    Sentence,
    Slot,
    Split,
    Stock,
    When,
    World,
)


def saying(key, text, **attributes):
    """A command that replies with `text`, in which its attributes can be named."""

    def func(self):
        self.msg(text.format_map(vars(self)))

    return type("Saying", (Command,), {"key": key, "func": func, **attributes})


def test_parse_is_inherited():
    class Listing(Command):
        """Takes a list."""

        def parse(self):
            self.items = [item.strip() for item in self.args.split(",")]

    class Count(Listing):
        key, aliases = "count", "tally"

        def func(self):
            self.msg(f"{self.caller.name} {self.cmdname}: {self.items}")

    assert Player(Count).types("tally a. b, c") == "Ann tally: ['a. b', 'c']"
    assert Count.help() == Listing.help() == "Takes a list."
    assert Take.help() == "Pick something up."


@pytest.mark.parametrize(
    ("syntax", "line", "shown", "expected"),
    [
        (Mux(["quiet"]), "do/q a, b = c", "{switches} {lhslist} {rhs}", "['quiet'] ['a', 'b'] c"),
        (Split(), "do ball into box", "{dobj}|{prep}|{iobj}", "ball|in|box"),
        (Sentence(Slot.number()), "do twelve slowly", "{direct!r} {adverbs}", "12 ['slowly']"),
        (Sentence(Slot.direction()), "do ne", "{direct}", "northeast"),
        (Sentence(Slot.nearby(), "about", Slot.text()), "do me about Tea", "{indirect}", "Tea"),
        (Sentence(Slot.nearby(), particles="up"), "do me up", "{modifiers}", "['up']"),
        (Stock("examine"), "do here", "{direct.name}", "Hall"),
    ],
)
def test_syntaxes(syntax, line, shown, expected):
    assert Player(saying("do", shown, syntax=syntax)).types(line) == expected


def test_states_combine_and_come_apart_in_any_order():
    class Dizzy(Command):
        key = "look"

        def func(self):
            self.msg("The world spins.")
            return self.run_covered()

    dark = CommandSet("dark", [saying("look", "It is dark.")], priority=1)
    dizzy = CommandSet("dizzy", [Dizzy], priority=2)
    player = Player(saying("look", "A hall."))
    player.session.sets += [dizzy, dark]
    assert player.types("look") == "The world spins.\nIt is dark."
    player.session.sets.remove(dark)
    assert player.types("look") == "The world spins.\nA hall."


@pytest.mark.parametrize(
    ("merge", "keys"),
    [(Merge.UNION, "abc"), (Merge.INTERSECT, "b"), (Merge.REPLACE, "bc"), (Merge.REMOVE, "a")],
)
def test_merges(merge, keys):
    player = Player()
    lower, upper = ([saying(key, "") for key in keys] for keys in ("ab", "bc"))
    for options in ({"merge": merge}, {"merge_with": {"lower": merge}}):
        player.session.sets = [CommandSet("lower", lower), CommandSet("upper", upper, **options)]
        assert sorted(command.key for command in player.session.commands()) == list(keys)


def test_a_menu_replaces_everything_from_the_next_command_on():
    menu = CommandSet.menu("shop", [saying("1", "Sold."), saying(NO_MATCH, "Not {args}.")])

    class Shop(Command):
        key, syntax = "shop", Sentence()

        def func(self):
            self.session.sets.append(menu)

    player = Player(Shop)
    assert player.types("shop. 1") == "Sold."
    assert player.types("take all") == "Not take all."


def test_lent_sets():
    fishing = CommandSet("fishing", [saying("cast", "With {lender.name}.", syntax=Sentence())])
    player = Player()
    for rod in player.room.add("a sea rod", "a fly rod"):
        rod.lends = {fishing: When.HELD}
    assert player.session.run("cast").problem.kind == "unknown-verb"
    assert player.types("take rods. cast").endswith("the fly rod or the sea rod?")
    assert player.types("cast sea rod") == "With a sea rod."


def test_exits_call_go():
    player = Player(saying("go", "Off {direct}.", syntax=Stock()))
    player.session.sets += [Exits(), Exits(("trapdoor", "td"))]
    assert player.types("n. td. go south") == "Off north.\nOff trapdoor.\nOff south."
    player.session.sets.append(CommandSet("seated", no_exits=True))
    assert player.session.run("n").outcome is None


def test_locks_and_references():
    class Staffed(World):
        granted = ()

        def passes(self, actor, lock):
            return lock in self.granted

        def by_reference(self, reference):
            return Thing(f"object {reference!r}")

    zap = saying("zap", "Zapped {direct.name}.", syntax=Sentence(Slot.nearby()), staff=True)
    player = Player(zap, saying("vote", "Aye.", lock="citizen"), world=Staffed())
    assert {player.session.run(line).problem.kind for line in ("zap me", "vote")} == {
        "unknown-verb"
    }
    player.session.world.granted = ("staff", "citizen")
    assert player.types("zap #12. vote") == "Zapped object 12.\nAye."
    assert player.session.run("take #12").problem.kind == "not-found"


def test_rules_states_and_lists():
    class Magic(World):
        def listed(self, actor, list_name):
            return spells[list_name]

    wet, spells = Flags.custom(0), {"spells": [Thing("fireball")]}
    cast = saying("cast", "{direct.name}!", syntax=Sentence(Slot.listed("spells")))
    player = Player(cast, world=Magic())
    player.session.sets.append(
        CommandSet("x", rules={"hurl _": "cast"}, states={"wet": Filter(wet)})
    )
    player.room.add("a rag")
    damp = player.room.add("a rag", flags=wet)
    assert player.types("hurl fire. take wet rag").startswith("fireball!")
    assert player.holds(damp)
    assert player.session.usage("cast") == ["cast THING"]


def test_a_game_can_take_g_and_keep_again():
    assert Player(saying("g", "Grunt.")).types("g", "again") == "Grunt."


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: CommandSet("s", [Command]), "Command needs a key"),
        (lambda: CommandSet("s", [Take()]), "not a subclass of Command"),
        (lambda: CommandSet([Take]), "first argument is its name"),
        (lambda: CommandSet("s", [saying("tkae", "", syntax=Stock())]), 'did you mean "take"'),
        (lambda: CommandSet("s", [saying("do", "", syntax="mux")]), "no syntax"),
        (lambda: CommandSet("s", rules={"_ up": "take"}), "must start with its verb"),
        (lambda: CommandSet("s", merge="onion"), "merge must be one of"),
        (lambda: CommandSet("s", priority=2**40), "set 's'"),
        (lambda: Exits(()), "an exit needs a name"),
    ],
)
def test_a_wrong_declaration_is_named(make, message):
    with pytest.raises(DefinitionError, match=message):
        make()


def test_a_sentences_parts_are_in_order():
    with pytest.raises(ValueError, match="needs a first"):
        Sentence(indirect=Slot.nearby())
    with pytest.raises(TypeError, match="comes between the slots"):
        Sentence(Slot.held(), Slot.nearby())


def test_look_and_put_stand_in_for_the_verbs_that_a_game_lacks():
    def calls(keys, *lines):
        def func(self):
            self.msg(f"{self.key} {self.direct.name} {self.modifiers}")

        commands = [
            type(key, (Command,), {"key": key, "syntax": Stock(), "func": func}) for key in keys
        ]
        player = Player()
        player.session.sets[1:] = [
            CommandSet(key, [one]) for key, one in zip(keys, commands, strict=True)
        ]
        player.me.add("a rope")
        player.room.add("a bag", flags=Flags.CONTAINER | Flags.OPEN)
        return [player.types(line) for line in lines]

    lines = ("look at rope", "put rope in bag")
    assert calls(["look", "put"], *lines) == ["look a rope ['at']", "put a rope ['in']"]
    said = calls(["look", "put", "examine", "insert"], *lines)
    assert [one.split()[0] for one in said] == ["examine", "insert"]


def test_a_type_checker_knows_a_commands_objects_and_which_attributes_it_has(tmp_path):
    api = pytest.importorskip("mypy.api")
    source = """
from truename import Command, MuxCommand

class Item:
    name: str

class Take(Command[Item]):
    def func(self) -> None:
        self.msg(self.direct.name + self.caller.name)
        self.direct.nmae
        self.lhs

class Ask(Command[Item, Item, str]):
    def func(self) -> None:
        self.msg(self.indirect)

class Set(MuxCommand[Item]):
    key = "set"

    def func(self) -> None:
        self.msg(self.lhs)

class Old(Command):
    def func(self) -> None:
        self.direct.anything
"""
    report = api.run(["--strict", "--config-file=", f"--cache-dir={tmp_path}", "-c", source])[0]
    assert re.findall(r'has no attribute "(\w+)"', report) == ["nmae", "lhs"]
    assert "Found 2 errors" in report

    names = {"__name__": "game"}
    exec(source, names)
    assert Player(names["Set"]).types("set a = b") == "a"
    assert names["Set"].help() == ""
