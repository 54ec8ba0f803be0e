"""Sessions over the caller's own objects."""

import asyncio
import gc
import random
import weakref

import pytest
from support import BASIC, Player, Take, Thing

from truename import (
    REPAIRS,
    Command,
    CommandSet,
    Filter,
    Flags,
    Name,
    Outcome,
    Problem,
    Question,
    Sentence,
    Session,
    Slot,
    Stock,
    Wording,
    World,
    _native,
)


def test_calls_get_the_callers_own_objects():
    player = Player()
    first, _, lamp = player.room.add("a red key", "a red key", "a lamp")
    assert player.types("take all but the 2nd red key") == "You take a red key.\nYou take a lamp."
    assert player.holds(first, lamp)


def test_a_question_takes_an_answer_and_the_chain_goes_on():
    player = Player()
    brass, iron, lamp = player.room.add("a brass key", "an iron key", "a lamp")
    reply = player.session.run("take key. take lamp")
    assert str(reply) == "Which do you mean, the brass key or the iron key?"
    assert [choice.thing for choice in reply.question.choices] == [brass, iron]
    assert reply.outcome is None
    assert player.types("", "") == str(reply)
    assert player.session.run("the iron one").outcome is Outcome.DONE
    assert player.holds(iron, lamp)


def test_pronouns_again_and_oops():
    player = Player()
    coins = player.room.add("a coin", "a coin", "a coin")
    assert player.types("take coin", "again", "g", "drop it") == "You drop a coin."
    assert player.holds(*coins[:2])
    problem = player.session.run("take corn").problem
    assert (problem.kind, problem.offer) == ("not-found", "take coin")
    assert player.types("oops coin") == "You take a coin."


def test_a_slip_is_mended_aloud_unless_the_host_says_otherwise():
    player = Player()
    player.room.add("a coin", "a coin")
    assert player.types("tkae cion") == "(take coin)\nYou take a coin."
    player.session.set_repairs(REPAIRS - {"unasked"})
    assert player.session.run("take cion").problem.offer == "take coin"
    assert player.types("yes") == "You take a coin."
    player.session.set_repairs([])
    assert player.session.run("drop cion").problem.offer is None
    with pytest.raises(ValueError, match="slips"):
        player.session.set_repairs(["typos"])


def test_it_outlasts_a_time_out_of_sight():
    player = Player()
    lamp = player.room.add("a lamp")
    player.session.mention(lamp)
    player.me.move_to(Thing("Yard"))
    assert player.types("explain take it", "take it") == "That isn't there now."
    player.me.move_to(player.room)
    assert player.types("take it") == "You take a lamp."


def test_needed_steps_and_rules():
    player = Player()
    player.room.add("a gem")
    player.room.add("a box", flags=Flags.CONTAINER | Flags.OPENABLE)
    said = player.types("put gem in box").splitlines()
    assert said == ["You open a box.", "First you take a gem.", "You put a gem in a box."]
    assert player.types("pick it up") == "You take a gem."


def test_a_refusal_ends_the_chain_but_not_the_plural():
    player = Player()
    player.room.add("an anvil", flags=Flags.FIXED)
    lamp = player.room.add("a lamp")
    reply = player.session.run("take anvil. take lamp")
    assert (str(reply), reply.outcome) == ("It won't budge.", Outcome.REFUSED)
    player.types("take anvil and lamp")
    assert player.holds(lamp)


def test_a_renamed_object_loses_its_old_name():
    player = Player()
    frog = player.room.add("a frog")
    frog.aliases = ["toad"]
    player.types("take toad", "drop frog")
    frog.name, frog.aliases[0] = "a prince", "heir"
    assert player.types("take frog") == 'You see no "frog" here.'
    assert player.types("take toad") == 'You see no "toad" here.'
    assert player.types("take heir") == "You take a prince."


def test_a_thing_that_goes_in_mid_plural_is_not_called():
    class Burn(Command):
        key, syntax = "burn", Sentence(Slot.nearby())

        def func(self):
            self.msg("Whoosh.")
            del self.caller.location.contents[1:]

    player = Player(Burn)
    player.room.add("a log", "a log")
    assert player.types("burn logs") == "Whoosh.\nThat isn't there now."


def test_what_cannot_be_perceived_is_as_if_absent():
    class Foggy(World):
        def can_perceive(self, actor, thing):
            return thing.name != "a chest"

    player = Player(world=Foggy())
    lines = ["take ruby", "take rubby", "take all", "open chest", "explain take ruby"]
    absent = [player.types(line) for line in lines], player.session.complete("take r")
    player.room.add("a chest", flags=Flags.CONTAINER | Flags.OPEN).add("a ruby")
    assert ([player.types(line) for line in lines], player.session.complete("take r")) == absent


def test_a_distant_thing_and_its_contents_are_seen_but_not_reached():
    class Examine(Command):
        key, syntax = "examine", Stock()

        def func(self):
            self.msg(f"You see {self.direct.name}.")

    class Pat(Examine):
        key, syntax = "pat", Sentence(Slot.nearby(scope=[Filter(none_of=Flags.SHUT_AWAY)]))

    player = Player(Examine, Pat)
    ledge = player.room.add("a ledge", flags=Flags.SUPPORTER | Flags.DISTANT)
    ledge.add("a gold cup")
    assert player.types("examine ledge. x cup") == "You see a ledge.\nYou see a gold cup."
    for line in ("pat ledge", "pat cup", "take all", "take"):
        assert player.session.run(line).outcome is None, line

    tin = player.room.add("a tin cup")
    assert player.types("take cup") == "You take a tin cup."
    ledge.flags &= ~Flags.DISTANT
    assert player.types("pat ledge") == "You see a ledge."
    assert player.holds(tin)


def test_things_may_be_plain_ids():
    class Tables(World):
        def name(self, thing):
            return {0: "Hall", 1: "you", 1000: Name("a staff", kinds=["weapon"])}[thing]

        def location(self, thing):
            return 0 if thing else None

        def contents(self, holder):
            return [] if holder else [1, int("1000")]

    session = Session(1, BASIC, world=Tables())
    assert [next(session.steps(line)).direct for line in ("take weapon", "take it")] == [1000] * 2


def test_steps_run_nothing():
    player = Player()
    player.room.add("a lamp", "a red key", "a blue key")
    steps = player.session.steps("take lamp. take key")
    assert [type(step) for step in steps] == [Take, Question]
    steps = player.session.steps("take lamp. xyzzy")
    next(steps)
    player.session.report(Outcome.REFUSED)
    assert list(steps) == []
    assert isinstance(next(player.session.steps("xyzzy")), Problem)
    assert player.holds()


def test_a_fork_leaves_the_session_alone():
    player = Player()
    red, _ = player.room.add("a red key", "a blue key")
    player.types("take key")
    assert next(player.session.fork().steps("red")).direct is red
    assert player.session.is_asking


def test_a_command_may_run_a_line():
    class Loot(Command):
        key, syntax = "loot", Sentence()

        def func(self):
            self.msg(f"[{self.session.run('take all')}]")

    player = Player(Loot)
    player.room.add("a gem")
    assert player.types("loot. drop gem") == "[You take a gem.]\nYou drop a gem."


def test_coroutines():
    class Pray(Command):
        key, syntax = "pray", Sentence()

        async def func(self):
            await asyncio.sleep(0)
            self.msg("Silence.")
            return Outcome.REFUSED

    player = Player(Pray)
    assert str(asyncio.run(player.session.run_async("pray. pray"))) == "Silence."
    with pytest.raises(TypeError, match="use run_async"):
        player.types("pray")


def test_completion_counts_characters():
    player = Player()
    player.room.add("a crème cake", "a candle")
    assert player.session.complete("take crème c") == ["take crème cake"]


def test_wording():
    assert Player(wording=Wording({"empty": "Speak up!"})).types(" ") == "Speak up!"
    assert "{words}" in Wording().templates["not-found"]
    with pytest.raises(ValueError, match='did you mean "empty"'):
        Wording({"emty": ""})


@pytest.mark.parametrize("hook", ["name", "location", "contents", "flags", "lends", "can_perceive"])
@pytest.mark.parametrize("error", [KeyError("lost"), KeyboardInterrupt(), AttributeError("typo")])
def test_the_worlds_exception_comes_through_unchanged(hook, error):
    def fail(*arguments):
        raise error

    player = Player()
    player.room.add("a lamp")
    setattr(player.session.world, hook, fail)
    with pytest.raises(type(error)) as raised:
        player.types("take lamp")
    assert raised.value is error
    assert raised.traceback[-1].name == "fail"
    delattr(player.session.world, hook)
    assert player.types("take lamp") == "You take a lamp."


def test_a_commands_exception_drops_the_rest_of_the_line():
    class Kick(Command):
        key, syntax = "kick", Sentence(Slot.nearby())

        def func(self):
            raise ZeroDivisionError

    player = Player(Kick)
    player.room.add("a ball", "a ball")
    with pytest.raises(ZeroDivisionError):
        player.types("kick balls. take ball")
    assert player.types("take ball") == "You take a ball."


def test_mistakes_in_using_a_session_are_named():
    class Chatty(Command):
        key = "chat"

        def func(self):
            return "Hello."

    class Unwritten(Command):
        key = "mull"

    player = Player(Chatty, Unwritten)
    with pytest.raises(TypeError, match=r"to reply, use self\.msg"):
        player.types("chat")
    with pytest.raises(NotImplementedError, match="Unwritten has no func"):
        player.types("mull")
    with pytest.raises(RuntimeError, match="outside run"):
        player.session.msg("Hello.")
    player.session.sets.append(Take)
    with pytest.raises(TypeError, match="must be CommandSets"):
        player.types("take lamp")


def test_a_wrong_name_says_whose():
    player = Player()
    player.room.add(7)
    with pytest.raises(TypeError, match=r"the name of Thing\(name=7"):
        player.types("take lamp")


def test_things_that_hold_each_other_do_not_hang():
    player = Player()
    player.room.move_to(player.room.add("a bag"))
    assert player.session.run("take unicorn").problem.kind == "not-found"


def test_no_line_raises():
    words = "take drop put all but the 2nd it them in key box . , \" ' and g oops explain 0 -1 é"
    pieces = [*words.split(), "\udc80", "\0", "\x1b[31m", "\b", "9" * 30, "²", "#1", "\n", "İ"]
    chance = random.Random(7)
    player = Player()
    player.room.add("a red key", "a blue key", "\udc80", "")
    player.room.add("a box", flags=Flags.CONTAINER | Flags.OPENABLE)
    for _ in range(1500):
        line = chance.choice(["", " "]).join(chance.choices(pieces, k=chance.randrange(8)))
        assert player.session.run(line).lines
        player.session.complete(line)
        player.session.usage(line)
    assert player.session.run("x" * 1_000_000).problem.kind == "line-too-long"


def test_a_session_keeps_nothing_alive():
    player = Player()
    player.me.session = player.session
    crumb = weakref.ref(player.room.add("a crumb"))
    player.types("take unicorn")
    player.room.contents.pop()
    player.types("take unicorn")
    assert crumb() is None
    me = weakref.ref(player.me)
    del player
    gc.collect()
    assert me() is None


def test_flags_are_the_librarys():
    assert [(name, int(flag)) for name, flag in Flags.__members__.items()][1:] == _native.flags()


def test_there_are_32_custom_flags():
    assert len({Flags.custom(index) for index in range(32)} - set(Flags)) == 32
    for index in (-1, 32, 10**9):
        with pytest.raises(ValueError, match="from 0 to 31"):
            Flags.custom(index)


def test_one_set_will_do():
    assert Session(Thing("Ann"), CommandSet("one", [Take])).commands() == [Take]
