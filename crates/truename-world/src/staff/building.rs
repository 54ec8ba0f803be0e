//! The staff commands that change the world.

use truename::command::{Flags, MuxArguments, World};
use truename::names::Name;

use super::naming::{label, message_about, target, usage};
use super::{Report, nothing_more};
use crate::engine::{Message, Request, Turn};
use crate::state::{DARK, Reserved, ThingId, Value, direction_key, flag_named, reserved};

pub(super) fn teleport(turn: &mut Turn<'_>, arguments: &MuxArguments) -> Report {
    let (thing, mut place) = match &arguments.rhs {
        Some(place) => (target(turn, &arguments.lhs)?, target(turn, place)?),
        None => (turn.actor(), target(turn, &arguments.lhs)?),
    };
    // Going to a thing means going to where it is, unless one can get into it.
    if turn.is(thing, Flags::PERSON) && !turn.is_room(place) && !turn.is(place, Flags::ENTERABLE) {
        place = turn.room_of(place).unwrap_or(place);
    }
    let done = message_about(turn, "staff-teleport", thing).value("place", label(turn, place));
    let failed = message_about(turn, "staff-teleport-failed", thing);
    confirm_if_in_the_pattern(turn, arguments, thing)?;
    let is_quiet = arguments.has("quiet");
    if !is_quiet && thing == turn.actor() {
        return if turn.arrive(place) { nothing_more() } else { Err(failed) };
    }
    let has_moved = if !is_quiet && turn.present.values().any(|&player| player == thing) {
        turn.relocate_player(thing, place)
    } else {
        turn.move_to(thing, Some(place))
    };
    if has_moved { Ok(done) } else { Err(failed) }
}

/// Asks before a thing is taken from what a server's new characters start with.
fn confirm_if_in_the_pattern(
    turn: &mut Turn<'_>,
    arguments: &MuxArguments,
    thing: ThingId,
) -> Result<(), Message> {
    if arguments.has("force") || !turn.is_in_character_template(thing) {
        return Ok(());
    }
    let switches: String = arguments.switches.iter().map(|switch| format!("/{switch}")).collect();
    let line = format!("{}{switches}/force {}", turn.call().key(), arguments.args);
    turn.request(Request::Confirm(line));
    Err(message_about(turn, "confirm-pattern", thing))
}

/// Refuses a word that no player could walk by.
fn refuse_if_a_command(turn: &Turn<'_>, direction: &str) -> Result<(), Message> {
    if turn.game.clashes_with_exit(direction) {
        return Err(Message::new("staff-exit-clashes").value("words", direction));
    }
    Ok(())
}

fn has_exit(turn: &Turn<'_>, room: ThingId, direction: &str) -> bool {
    turn.exits(room).any(|exit| exit.direction == direction)
}

/// The name and aliases in `name;alias;alias`.
fn name_and_aliases<'a>(turn: &Turn<'_>, text: &'a str) -> Result<(&'a str, Value), Message> {
    let mut names = text.split(';').map(str::trim).filter(|name| !name.is_empty());
    let name = names.next().ok_or_else(|| usage(turn))?;
    Ok((name, names.map(Value::from).collect()))
}

/// `apple` is `an apple`, but `Ann` and `some wine` are as they were.
fn with_article(text: &str) -> String {
    let name = Name::new(text);
    if name.is_proper() || name.article().is_some() {
        text.to_owned()
    } else if text.starts_with(['a', 'e', 'i', 'o', 'u']) {
        format!("an {text}")
    } else {
        format!("a {text}")
    }
}

pub(super) fn create(turn: &mut Turn<'_>, arguments: &MuxArguments) -> Report {
    let (name, aliases) = name_and_aliases(turn, &arguments.lhs)?;
    let kinds = arguments.rhs_list();
    if let Some(unknown) = kinds.iter().find(|kind| turn.kind(kind).is_none()) {
        return Err(Message::new("staff-no-kind").value("words", *unknown));
    }
    let thing = turn.make(&with_article(name), &kinds);
    if !aliases.items().is_empty() {
        turn.set_property(thing, "aliases", aliases);
    }
    let actor = turn.actor();
    let place = if arguments.has("drop") { turn.location(actor) } else { Some(actor) };
    let made = message_about(turn, "staff-create", thing);
    if turn.move_to(thing, place) {
        return Ok(made);
    }
    // It would have been nested too deeply, so it stays off stage.
    turn.tell(made);
    Err(message_about(turn, "staff-teleport-failed", thing))
}

pub(super) fn destroy(turn: &mut Turn<'_>, arguments: &MuxArguments) -> Report {
    let thing = target(turn, &arguments.args)?;
    confirm_if_in_the_pattern(turn, arguments, thing)?;
    if turn.exists(thing) && turn.destroy(thing) {
        Ok(message_about(turn, "staff-destroy", thing))
    } else {
        Err(message_about(turn, "staff-destroy-failed", thing))
    }
}

pub(super) fn dig(turn: &mut Turn<'_>, arguments: &MuxArguments) -> Report {
    let (name, _) = name_and_aliases(turn, &arguments.lhs)?;
    let here = turn.room_of(turn.actor()).ok_or_else(|| usage(turn))?;
    // MUX's builders write `north;n`, but an exit here has just one word.
    let first_name = |exit: &&str| direction_key(exit.split(';').next().unwrap_or(exit));
    let directions: Vec<String> = arguments.rhs_list().iter().map(first_name).collect();
    if directions.len() > 2 || directions.iter().any(String::is_empty) {
        return Err(usage(turn));
    }
    let (there, back) = (directions.first(), directions.get(1));
    if let Some(there) = there
        && has_exit(turn, here, there)
    {
        return Err(Message::new("staff-exit-taken").value("words", there));
    }
    for direction in &directions {
        refuse_if_a_command(turn, direction)?;
    }

    let room = turn.make_room(name);
    if let Some(there) = there {
        turn.tell_others(Message::new("way-opens").value("way", there));
        turn.set_exit(here, there, Some(room));
    }
    if let Some(back) = back {
        turn.set_exit(room, back, Some(here));
    }
    turn.tell(message_about(turn, "staff-create", room));
    if arguments.has("teleport") && !turn.arrive(room) {
        return Err(message_about(turn, "staff-teleport-failed", turn.actor()));
    }
    nothing_more()
}

pub(super) fn link(turn: &mut Turn<'_>, arguments: &MuxArguments) -> Report {
    let direction = direction_key(&arguments.lhs);
    let (Some(here), Some(words)) = (turn.room_of(turn.actor()), &arguments.rhs) else {
        return Err(usage(turn));
    };
    if direction.is_empty() {
        return Err(usage(turn));
    }
    let room = if words.is_empty() { None } else { Some(target(turn, words)?) };
    if room.is_some_and(|room| !turn.is_room(room)) {
        return Err(usage(turn));
    }
    let was_there = has_exit(turn, here, &direction);
    if room.is_some() && !was_there {
        refuse_if_a_command(turn, &direction)?;
        turn.tell_others(Message::new("way-opens").value("way", &direction));
    } else if room.is_none() && was_there {
        turn.tell_others(Message::new("way-closes").value("way", &direction));
    }
    turn.set_exit(here, &direction, room);
    Ok(message_about(turn, "staff-set", here))
}

pub(super) fn describe(turn: &mut Turn<'_>, arguments: &MuxArguments) -> Report {
    let text = arguments.rhs.as_deref().ok_or_else(|| usage(turn))?;
    let thing = target(turn, &arguments.lhs)?;
    turn.set_property(thing, "description", text);
    Ok(message_about(turn, "staff-set", thing))
}

/// `@set THING = FLAGS`, or `@set THING/PROPERTY = VALUE`.
pub(super) fn set(turn: &mut Turn<'_>, arguments: &MuxArguments) -> Report {
    let text = arguments.rhs.as_deref().ok_or_else(|| usage(turn))?;
    let Some((words, key)) = split_off_property(turn, &arguments.lhs) else {
        let thing = target(turn, &arguments.lhs)?;
        set_flags(turn, thing, text)?;
        return Ok(message_about(turn, "staff-set", thing));
    };
    let thing = target(turn, words)?;
    if key.is_empty() || matches!(reserved(key), Some(Reserved::Flag | Reserved::Field)) {
        return Err(Message::new("staff-reserved").value("words", key));
    }
    let value = match key {
        "name" if text.is_empty() => return Err(usage(turn)),
        "name" | "description" => Value::from(text),
        "aliases" | "adjectives" => arguments.rhs_list().into_iter().map(Value::from).collect(),
        _ => parse_value(turn, text)?,
    };
    turn.set_property(thing, key, value);
    Ok(message_about(turn, "staff-set", thing))
}

/// The two halves of `THING/PROPERTY`. The id of a piece of scenery has a slash of its own.
fn split_off_property<'t>(turn: &Turn<'_>, text: &'t str) -> Option<(&'t str, &'t str)> {
    if text.strip_prefix('$').is_some_and(|id| turn.find(id).is_some()) {
        return None;
    }
    let (words, key) = text.rsplit_once('/')?;
    Some((words.trim(), key.trim()))
}

/// Sets none of them unless all are flags.
fn set_flags(turn: &mut Turn<'_>, thing: ThingId, text: &str) -> Result<(), Message> {
    let mut changes = Vec::new();
    for word in text.split([',', ' ']).filter(|word| !word.is_empty()) {
        match flag_named(word.trim_start_matches('!')) {
            Some(flag) if flag != DARK || turn.is_room(thing) => {
                changes.push((flag, !word.starts_with('!')));
            }
            _ => return Err(Message::new("staff-no-flag").value("words", word)),
        }
    }
    for (flag, is_on) in changes {
        turn.set_flags(thing, flag, is_on);
    }
    Ok(())
}

/// Nothing, a truth, a thing by reference, a number, or else text.
fn parse_value(turn: &Turn<'_>, text: &str) -> Result<Value, Message> {
    if text.is_empty() {
        return Ok(Value::Nil);
    }
    if let Ok(truth) = text.parse() {
        return Ok(Value::Bool(truth));
    }
    if text.starts_with(['#', '$']) {
        return target(turn, text).map(Value::Thing);
    }
    if let Ok(number) = text.parse::<f64>()
        && number.is_finite()
    {
        return Ok(Value::Number(number));
    }
    let unquoted = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    Ok(Value::from(unquoted.unwrap_or(text)))
}
