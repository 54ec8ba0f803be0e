//! The effects of the stock verbs. The library has their grammar, and this gives each something to do.
//!
//! Every stock verb is run by [`run`], which stops at the first of these that applies:
//!
//! 1. A verb that touches is refused if an object is shut away, or is another player's.
//! 2. The author's `replies` answer it.
//! 3. It is refused if an object is too far away.
//! 4. It plainly means another verb, which is performed in its place. See `meaning`.
//! 5. Its effect runs. A verb that has none is refused with a message of its own.
//!
//! ```text
//! > take pearl      The pearl is in a closed glass case, so step 1 refuses.
//! > rub lamp        The lamp has `replies = { rub = "No genie." }`, so step 2 says that.
//! > use lamp        The lamp is off, so step 4 performs `switch on`.
//! ```

mod carrying;
mod help;
mod hiding;
mod listing;
mod looking;
mod meaning;
mod moving;
mod talking;
mod travelling;
mod using;
pub(crate) mod walking;

use truename::command::stock::MINOR;
use truename::command::{Command, CommandSet, Flags, Outcome, stock};

use crate::engine::{Effect, Message, Turn, works_from_afar};
use crate::state::ThingId;

/// The verbs with no effect that are about the game, and not the story.
const TIMELESS: [&str; 3] = ["about", "hint", "score"];

/// How a verb deals with its first object.
#[derive(Clone, Copy)]
enum Verb {
    Plain(fn(&mut Turn<'_>) -> Outcome),
    /// It needs to see the thing.
    Seeing(fn(&mut Turn<'_>, ThingId) -> Outcome),
    /// It needs to reach the thing, and its second object.
    Touching(fn(&mut Turn<'_>, ThingId) -> Outcome),
}

fn verb(key: &str) -> Option<Verb> {
    use Verb::{Plain, Seeing, Touching};
    Some(match key {
        "look" => Plain(looking::look),
        "look toward" => Plain(looking::look_toward),
        "examine" => Seeing(looking::examine),
        "search" => Seeing(looking::search),
        "read" => Seeing(looking::read),
        "inventory" => Plain(looking::inventory),
        "exits" => Plain(looking::exits),
        "go" => Plain(moving::go),
        "back" => Plain(moving::back),
        "find" => Plain(travelling::find),
        "enter" => Plain(moving::enter),
        "exit" => Plain(moving::exit),
        "take" => Touching(carrying::take),
        "drop" => Touching(carrying::drop),
        "insert" | "put" => Touching(carrying::put),
        "put under" | "put behind" => Touching(hiding::put),
        "empty" => Touching(carrying::empty),
        "throw" => Seeing(carrying::throw),
        "give" => Touching(carrying::give),
        "show" => Seeing(carrying::show),
        "wear" => Touching(using::wear),
        "remove" => Touching(using::remove),
        "open" => Touching(using::open),
        "close" => Touching(using::close),
        "lock" => Touching(using::lock),
        "unlock" => Touching(using::unlock),
        "switch on" => Touching(using::switch_on),
        "switch off" => Touching(using::switch_off),
        "switch" => Touching(using::switch),
        "light" => Touching(using::light),
        "eat" => Touching(using::eat),
        "drink" => Touching(using::drink),
        "say" => Plain(talking::say),
        "talk" | "ask" | "tell" | "consult" => Seeing(talking::address),
        "order" => Seeing(talking::order),
        "wait" => Plain(|turn| turn.reply("wait")),
        "verbose" => Plain(looking::set_verbosity),
        "help" => Plain(help::help),
        "quit" => Plain(|turn| turn.quit()),
        _ => return None,
    })
}

/// The stock verbs, and then the ways of walking, each with its effect.
pub(crate) fn stock_sets() -> [CommandSet<Effect>; 2] {
    [stock::verbs(), stock::movement()].map(with_effects)
}

fn with_effects(set: CommandSet<Effect>) -> CommandSet<Effect> {
    set.filter_map(|command: Command<Effect>| {
        if command.is_builtin() {
            return Some(command);
        }
        let verb = verb(command.key());
        Some(command.runs(Effect::new(move |turn| run(turn, verb))))
    })
}

fn run(turn: &mut Turn<'_>, verb: Option<Verb>) -> Outcome {
    if matches!(verb, Some(Verb::Touching(_)))
        && let Some(refusal) = why_untouchable(turn)
    {
        return turn.refuse(refusal);
    }
    if let Some(outcome) = tell_authored_reply(turn) {
        return outcome;
    }
    if let Some(thing) = distant_object(turn)
        && !works_from_afar(turn.call().key())
    {
        return turn.refuse(Message::new("too-far").direct([thing]));
    }
    if let Some(outcome) = meaning::perform_what_is_meant(turn) {
        return outcome;
    }
    match (verb, turn.direct()) {
        (Some(Verb::Plain(effect)), _) => effect(turn),
        (Some(Verb::Seeing(effect) | Verb::Touching(effect)), Some(thing)) => effect(turn, thing),
        (Some(_), None) => turn.refuse("no-effect"),
        (None, _) => run_minor_verb(turn),
    }
}

fn objects(turn: &Turn<'_>) -> impl Iterator<Item = ThingId> + use<> {
    turn.direct().into_iter().chain(turn.indirect())
}

fn why_untouchable(turn: &Turn<'_>) -> Option<Message> {
    let actor = turn.actor();
    for thing in objects(turn) {
        if let Some(barrier) = turn.barrier(actor, thing) {
            return Some(Message::new("out-of-reach").direct([thing]).indirect(barrier));
        }
    }
    let bearer = turn.bearer(actor, turn.direct()?)?;
    if turn.is_played(bearer) { Some(Message::new("take-borne").indirect(bearer)) } else { None }
}

fn distant_object(turn: &Turn<'_>) -> Option<ThingId> {
    objects(turn).find(|&thing| turn.is_distant(turn.actor(), thing))
}

/// Whose `replies` may answer this call, in order.
fn reply_owners(turn: &Turn<'_>) -> [Option<ThingId>; 2] {
    if objects(turn).next().is_none() {
        return [turn.room_of(turn.actor()), Some(ThingId::WORLD)];
    }
    match turn.call().command().key() {
        // The second object is only a key, or what something is taken from.
        "take" | "lock" | "unlock" | "open" => [turn.direct(), None],
        _ => [turn.direct(), turn.indirect()],
    }
}

/// `None` if the author has written no reply for this call.
fn tell_authored_reply(turn: &mut Turn<'_>) -> Option<Outcome> {
    let (actor, command) = (turn.actor(), turn.call().command());
    let (owner, reply) = reply_owners(turn).into_iter().flatten().find_map(|owner| {
        let cases = turn.property(owner, "replies")?.get(command.key())?;
        let reply = turn.varying(cases, owner, actor)?;
        Some((owner, Message::template(reply).owned_by(owner)))
    })?;
    if owner == ThingId::WORLD && TIMELESS.contains(&command.key()) {
        turn.take_no_time();
    }
    turn.tell(reply);
    // For a verb that would have changed something, a reply says why it did not.
    let only_speaks =
        command.category_name() == MINOR || matches!(verb(command.key()), Some(Verb::Seeing(_)));
    Some(if only_speaks { Outcome::Done } else { Outcome::Refused })
}

/// A minor verb has no effect, except on a thing that can be pushed or driven, or that hides another.
fn run_minor_verb(turn: &mut Turn<'_>) -> Outcome {
    for special_case in [moving::push_toward, moving::drive, hiding::discover] {
        if let Some(outcome) = special_case(turn) {
            return outcome;
        }
    }
    let key = turn.call().key();
    if TIMELESS.contains(&key) {
        turn.take_no_time();
    }
    if key == "score" {
        let status = turn.game.status_line(turn.actor());
        if !status.is_empty() {
            return turn.reply(Message::verbatim(status));
        }
    }
    turn.refuse(no_effect_message(turn))
}

/// The first of these that the wording has: `kick-person` or the like, `kick`, and `no-effect`.
fn no_effect_message(turn: &Turn<'_>) -> Message {
    let id = turn.call().key().replace(' ', "-");
    let variant = match turn.direct() {
        Some(thing) if thing == turn.actor() => "self",
        Some(thing) if turn.is(thing, Flags::PERSON) => "person",
        _ if turn.call().direct.is_none() => "alone",
        _ => "",
    };
    for id in [format!("{id}-{variant}"), id] {
        if turn.wording().get(&id).is_some() {
            return Message::new(id);
        }
    }
    Message::new("no-effect")
}
