//! The effects of the stock verbs.

mod carrying;
mod help;
mod hiding;
mod looking;
mod meaning;
mod moving;
mod talking;
mod travelling;
mod using;
pub(crate) mod walking;

use truename::command::{Command, CommandSet, Outcome, stock};
use truename::internal::MINOR;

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
        let verb = verb(command.key());
        Some(if command.is_builtin() {
            command
        } else {
            command.runs(Effect::new(move |turn| run(turn, verb)))
        })
    })
}

fn run(turn: &mut Turn<'_>, verb: Option<Verb>) -> Outcome {
    let actor = turn.actor();
    let mut touched = turn
        .direct()
        .into_iter()
        .chain(turn.indirect())
        .filter(|_| matches!(verb, Some(Verb::Touching(_))));
    if let Some((thing, barrier)) =
        touched.find_map(|thing| Some((thing, turn.barrier(actor, thing)?)))
    {
        return turn.refuse(Message::new("out-of-reach").direct([thing]).indirect(barrier));
    }
    let bearer = turn.direct().and_then(|thing| turn.bearer(actor, thing));
    if let (Some(Verb::Touching(_)), Some(player)) =
        (verb, bearer.filter(|&one| turn.is_played(one)))
    {
        return turn.refuse(Message::new("take-borne").indirect(player));
    }
    if let Some(outcome) = authored_reply(turn) {
        return outcome;
    }
    if let Some(thing) = too_far(turn) {
        return turn.refuse(Message::new("too-far").direct([thing]));
    }
    if let Some(outcome) = meaning::perform_what_is_meant(turn) {
        return outcome;
    }
    match (verb, turn.direct()) {
        (Some(Verb::Plain(effect)), _) => effect(turn),
        (Some(Verb::Seeing(effect) | Verb::Touching(effect)), Some(thing)) => effect(turn, thing),
        (Some(_), None) => turn.refuse("no-effect"),
        (None, _) => {
            let outcome = moving::push_toward(turn)
                .or_else(|| moving::drive(turn))
                .or_else(|| hiding::discover(turn));
            outcome.unwrap_or_else(|| refuse_politely(turn))
        }
    }
}

/// An object that the verb would have to touch, and that can only be seen.
fn too_far(turn: &Turn<'_>) -> Option<ThingId> {
    let mut things = turn.direct().into_iter().chain(turn.indirect());
    things
        .find(|&one| turn.is_distant(turn.actor(), one))
        .filter(|_| !works_from_afar(turn.call().key()))
}

/// Says what the thing's `replies` have for this verb or, with no thing, what the room's have, or else
/// the world's.
fn authored_reply(turn: &mut Turn<'_>) -> Option<Outcome> {
    let (actor, command) = (turn.actor(), turn.call().command());
    let owners = match turn.direct().or(turn.indirect()) {
        Some(_) => [
            turn.direct(),
            turn.indirect()
                .filter(|_| !matches!(command.key(), "take" | "lock" | "unlock" | "open")),
        ],
        None => [turn.room_of(actor), Some(ThingId::WORLD)],
    };
    let reply = owners.into_iter().flatten().find_map(|owner| {
        let reply =
            turn.varying(turn.property(owner, "replies")?.get(command.key())?, owner, actor)?;
        Some((owner, Message::template(reply).owned_by(owner)))
    });
    let (owner, reply) = reply?;
    if owner == ThingId::WORLD && TIMELESS.contains(&command.key()) {
        turn.take_no_time();
    }
    turn.tell(reply);
    // For a verb that would have changed something, a reply says why it did not.
    let only_speaks =
        command.category_name() == MINOR || matches!(verb(command.key()), Some(Verb::Seeing(_)));
    Some(if only_speaks { Outcome::Done } else { Outcome::Refused })
}

/// A verb with no effect has a message under its own key, and one for when it has no object.
fn refuse_politely(turn: &mut Turn<'_>) -> Outcome {
    let id = turn.call().key().replace(' ', "-");
    if TIMELESS.contains(&id.as_str()) {
        turn.take_no_time();
    }
    let status = if id == "score" { turn.game.status_line(turn.actor()) } else { String::new() };
    if !status.is_empty() {
        return turn.reply(Message::verbatim(status));
    }
    let variant = match turn.direct() {
        Some(thing) if thing == turn.actor() => "self",
        Some(thing) if turn.is(thing, truename::command::Flags::PERSON) => "person",
        _ if turn.call().direct.is_none() => "alone",
        _ => "",
    };
    let id =
        [format!("{id}-{variant}"), id].into_iter().find(|id| turn.wording().get(id).is_some());
    turn.refuse(id.map_or(Message::new("no-effect"), Message::new))
}
