//! The verbs that nearly every game gives an effect.
//!
//! A slot says three things about its object. Its *scope* is where it may be, what *fits* is what
//! the verb can ever apply to, and its *preferences* break ties. Scopes are wide, so that the game
//! can say why a thing cannot be taken, and the parser does not deny that it is there.

use super::{ORDER, named};
use crate::command::sets::Builtin;
use crate::command::{Command, Filter, Flags, Follow, Sentence, Slot, Syntax};

const PORTABLE: Filter =
    Filter::not(Flags::FIXED.union(Flags::SCENERY).union(Flags::PERSON).union(Flags::DOOR));
const HOLDER: Filter =
    Filter::any_of(Flags::CONTAINER.union(Flags::SUPPORTER).union(Flags::PERSON));
const SHUT: Filter = Filter::is(Flags::OPENABLE).but_not(Flags::OPEN);
const REACHABLE: Filter = Filter::not(Flags::SHUT_AWAY);

pub(super) fn commands<A>() -> Vec<Command<A>> {
    let groups = [
        ("Looking", looking().into_iter().map(|command| command.passive(true)).collect()),
        ("Moving", moving()),
        ("Carrying", carrying()),
        ("Using things", using()),
        ("Talking", talking()),
        ("The game", about_the_game()),
    ];
    let mut commands = Vec::new();
    for (category, group) in groups {
        commands.extend(group.into_iter().map(|command| command.category(category)));
    }
    commands
}

/// A sentence with this first object.
fn on(slot: Slot) -> Sentence {
    Sentence::new().direct(slot)
}

/// Anything nearby, where the verb applies only to things with these flags.
fn having(flags: Flags) -> Slot {
    Slot::nearby().fits(Filter::is(flags))
}

/// Something to act with, which is picked up if need be.
fn in_hand() -> Slot {
    Slot::things([Slot::HELD, Slot::AROUND, Slot::PACKED, Slot::BORNE])
        .fits(PORTABLE)
        .first("take", Filter::not(Flags::HELD.union(Flags::IN_OTHER)))
}

/// Something to part with.
fn to_hand_over() -> Slot {
    in_hand()
        .prefer(Filter::not(Flags::IN_OTHER))
        .prefer(Slot::HELD)
        .prefer(Filter::not(Flags::WORN))
        .prefer(REACHABLE)
        .all_leaves_out(Flags::WORN)
        .first("remove", Filter::is(Flags::WORN.union(Flags::HELD)))
        .inferred(Filter::NOTHING)
}

/// Something to lock or unlock with.
fn key() -> Slot {
    in_hand().prefer(Slot::HELD).inferred(Filter::is(Flags::CARRIED)).inferred_if_called("key")
}

fn looking<A>() -> Vec<Command<A>> {
    vec![
        named("look, l")
            .help("Describe where you are.")
            .syntax(Sentence::new().particles(["around", "about"])),
        named("examine, x, inspect, describe, check, study, watch, view, see, regard, observe")
            .precedence(1)
            .help("Look closely at something.")
            .syntax(on(Slot::nearby()).particles(["out"])),
        named("search, rummage")
            .help("See what is in or on something.")
            .syntax(on(Slot::nearby().prefer(HOLDER)).particles(["in", "through"])),
        named("read, peruse, skim")
            .help("Read what is written on something.")
            .syntax(on(Slot::nearby())),
        named("look toward")
            .precedence(-1)
            .help("See whether a way leads anywhere.")
            .syntax(on(Slot::direction())),
        named("inventory, i, inv").precedence(1).help("List what you are carrying."),
        named("exits").help("List the ways out."),
    ]
}

fn moving<A>() -> Vec<Command<A>> {
    let way_in = Slot::nearby().fits(Filter::any_of(Flags::ENTERABLE | Flags::DOOR)).single();
    vec![
        named("enter, board, mount, cross")
            .help("Get into or onto something, or go through a door.")
            .syntax(on(way_in.optional()).particles(["in", "through"])),
        named("exit, leave, dismount, disembark")
            .help("Get out of or off something, or go out.")
            .syntax(on(having(Flags::ENTERABLE).single().optional())),
        named("back, return").help("Go back the way you came."),
    ]
}

/// Something to pick up. What is lying about comes first, since the rest is had already or is
/// someone's.
fn to_take() -> Slot {
    Slot::things([Slot::AROUND, Slot::PACKED, Slot::HELD, Slot::BORNE])
        .inside_other()
        .fits(PORTABLE)
        .prefer(Filter::not(Flags::HELD))
        .prefer(REACHABLE)
        .prefer(Filter::not(Flags::BORNE))
        .prefer(Filter::not(Flags::CARRIED))
        .inferred(Filter::not(Flags::CARRIED.union(Flags::BORNE)))
}

/// Something to put down. It is first taken out of its bag, or taken off.
fn to_drop() -> Slot {
    Slot::held()
        .prefer(Filter::not(Flags::WORN))
        .all_leaves_out(Flags::WORN)
        .first("take", Filter::not(Flags::HELD))
        .first("remove", Filter::is(Flags::WORN))
        .inferred(Filter::ANYTHING)
}

fn carrying<A>() -> Vec<Command<A>> {
    const TAKE: &str = "take, get, t, grab, carry, hold, fetch, collect, gather, seize, snatch, \
        steal, acquire, obtain, retrieve";
    let take = on(to_take())
        .indirect(["from", "off", "in", "on"], Slot::nearby().fits(HOLDER).optional())
        .particles(["out", "up", "down", "back"]);
    let container = having(Flags::CONTAINER).prefer(Filter::is(Flags::OPEN)).first("open", SHUT);
    let surface = having(Flags::SUPPORTER);
    let source = Slot::nearby()
        .fits(HOLDER)
        .prefer(Filter::is(Flags::CARRIED))
        .first("open", SHUT)
        .inferred(Filter::NOTHING);
    let empty = on(source)
        .indirect(["in", "on", "over", "to"], Slot::nearby().prefer(HOLDER).optional())
        .particles(["out"]);
    let throw = on(Slot::held())
        .indirect(["at", "to", "against", "through", "over", "off"], Slot::nearby().optional());
    let person = || having(Flags::PERSON);
    vec![
        named(TAKE).precedence(1).help("Pick something up.").syntax(take),
        named("drop, dr, discard, ditch")
            .precedence(1)
            .help("Put something down.")
            .syntax(on(to_drop()).particles(["down", "here"])),
        named("insert")
            .help("Put something into a container.")
            .syntax(on(to_hand_over()).indirect(["in"], container).particles(["back", "away"])),
        named("put, place, lay, stick, stash, stow, store, deposit, transfer")
            .help("Put something on a surface, or into a container.")
            .syntax(on(to_hand_over()).indirect(["on"], surface).particles(["back"])),
        named("put under")
            .precedence(-1)
            .help("Put something under something else.")
            .syntax(on(to_hand_over()).indirect(["under"], Slot::nearby())),
        named("put behind")
            .precedence(-1)
            .help("Put something behind something else.")
            .syntax(on(to_hand_over()).indirect(["behind"], Slot::nearby())),
        named("empty, pour, tip, dump, spill").help("Tip out what is in something.").syntax(empty),
        named("throw, toss, hurl, fling, chuck").help("Throw something.").syntax(throw),
        named("give, offer, hand, feed, pay")
            .help("Hand something to someone.")
            .syntax(on(to_hand_over()).indirect(["to"], person()).particles(["over", "back"])),
        named("show, present, display")
            .help("Show something to someone.")
            .syntax(on(Slot::nearby().prefer(Slot::HELD)).indirect(["to"], person())),
    ]
}

fn using<A>() -> Vec<Command<A>> {
    let garment = in_hand()
        .fits(Filter::is(Flags::WEARABLE))
        .prefer(Filter::not(Flags::WORN))
        .prefer(Slot::HELD)
        .all_leaves_out(Flags::WORN)
        .inferred(Filter::not(Flags::WORN));
    let worn = Filter::is(Flags::WORN | Flags::HELD);
    // What is eaten or drunk cannot be had back, so it is never inferred.
    let food = in_hand()
        .fits(Filter::is(Flags::EDIBLE))
        .prefer(Slot::HELD)
        .prefer(REACHABLE)
        .inferred(Filter::NOTHING);
    let liquid = Slot::things([Slot::HELD, Filter::ANYTHING])
        .fits(Filter::is(Flags::DRINKABLE))
        .prefer(Slot::HELD)
        .inferred(Filter::NOTHING);
    let (is, not) = (Filter::is, Filter::not);
    let to_remove = Slot::things([worn, Filter::ANYTHING])
        .fits(is(Flags::WEARABLE))
        .prefer(worn)
        .inferred(worn);
    // A thing of one sort, which is best not in the state that the verb would leave it in.
    let needing = |sort, filter| having(sort).prefer(filter).inferred(filter);
    let to_lock = needing(Flags::LOCKABLE, not(Flags::LOCKED))
        .first("close", is(Flags::OPEN | Flags::OPENABLE));
    vec![
        named("wear, don").help("Put on clothing.").syntax(on(garment)),
        named("remove, doff, shed").help("Take off clothing.").syntax(on(to_remove)),
        named("open, unwrap, uncover").help("Open something, with a key if it is locked.").syntax(
            on(needing(Flags::OPENABLE, not(Flags::OPEN)))
                .indirect(["with"], key().optional())
                .particles(["up"]),
        ),
        named("close, shut, slam")
            .help("Close something.")
            .syntax(on(needing(Flags::OPENABLE, is(Flags::OPEN))).particles(["up"])),
        named("lock")
            .help("Lock something with its key.")
            .syntax(on(to_lock).indirect(["with"], key()).particles(["up"])),
        named("unlock")
            .help("Unlock something with its key.")
            .syntax(on(needing(Flags::LOCKABLE, is(Flags::LOCKED))).indirect(["with"], key())),
        named("switch on, activate")
            .help("Turn something on.")
            .syntax(on(needing(Flags::SWITCHABLE, not(Flags::ON)))),
        named("switch off, deactivate, extinguish, douse, snuff")
            .help("Turn something off.")
            .syntax(on(needing(Flags::SWITCHABLE, is(Flags::ON)))),
        named("switch, toggle, flick, flip")
            .help("Turn something on if it is off, and off if it is on.")
            .syntax(on(having(Flags::SWITCHABLE))),
        named("light, kindle, ignite").help("Light a lamp.").syntax(
            on(needing(Flags::LIGHT, not(Flags::ON)))
                .indirect(["with"], Slot::nearby().optional())
                .particles(["up"]),
        ),
        named("eat, devour, consume, munch")
            .help("Eat something.")
            .syntax(on(food).particles(["up"])),
        named("drink, sip, swallow, quaff")
            .help("Drink something.")
            .syntax(on(liquid).particles(["up", "from"])),
    ]
}

fn talking<A>() -> Vec<Command<A>> {
    const ORDER_HELP: &str =
        "Tell someone to do something. You can also type their name, a comma and the command.";
    let person = || having(Flags::PERSON).single();
    vec![
        named("say, \", '")
            .follow(Follow::Symbols)
            .help("Say something aloud.")
            .syntax(Syntax::Text),
        named("talk, speak, chat, converse, parley")
            .passive(true)
            .help("Start a conversation.")
            .syntax(
                on(person()).indirect(["about"], Slot::text().optional()).particles(["to", "with"]),
            ),
        named("ask, question, query")
            .passive(true)
            .help("Ask someone about something.")
            .syntax(on(person()).indirect(["about", "for"], Slot::text())),
        named("tell, inform")
            .help("Tell someone about something.")
            .syntax(on(person()).indirect(["about", "that"], Slot::text())),
        named(ORDER)
            .aliases(["command", "instruct"])
            .help(ORDER_HELP)
            .syntax(on(person()).indirect(["to"], Slot::rest_of_line())),
    ]
}

fn about_the_game<A>() -> Vec<Command<A>> {
    vec![
        named("wait, z").help("Let time pass."),
        named("again, g").builtin(Builtin::Again).help("Repeat your last command."),
        named("oops, o")
            .builtin(Builtin::Oops)
            .help("Mend a mistyped word: \"oops lamp\".")
            .syntax(Syntax::Text),
        named("explain")
            .builtin(Builtin::Explain)
            .precedence(-1)
            .help("Show how a line would be understood, without doing it.")
            .syntax(Syntax::Text),
        named("help, ?, commands, verbs")
            .help("List the commands, or say more about one: \"help take\".")
            .syntax(Syntax::Text),
        named("quit, q, quit game, exit game").exact().help("Stop playing."),
    ]
}
