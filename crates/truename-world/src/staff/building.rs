//! The staff commands that change the world.

use truename::command::{Flags, MuxArguments, World};
use truename::names::Name;

use super::naming::{about, label, target, usage};
use crate::engine::{Message, Request, Turn};
use crate::state::{DARK, Reserved, ThingId, Value, direction_key, flag_named, reserved};

pub(super) fn teleport(turn: &mut Turn<'_>, arguments: &MuxArguments) -> Result<Message, Message> {
    let (thing, place) = match &arguments.rhs {
        Some(place) => (target(turn, &arguments.lhs)?, target(turn, place)?),
        None => (turn.actor(), target(turn, &arguments.lhs)?),
    };
    // Going to a thing means going to where it is, unless one can get into it.
    let is_visit =
        turn.is(thing, Flags::PERSON) && !turn.is_room(place) && !turn.is(place, Flags::ENTERABLE);
    let place = if is_visit { turn.room_of(place).unwrap_or(place) } else { place };
    let done = about(turn, "staff-teleport", thing).value("place", label(turn, place));
    let failed = about(turn, "staff-teleport-failed", thing);
    check_the_pattern(turn, arguments, thing)?;
    let is_noticed = !arguments.has("quiet");
    if is_noticed && thing != turn.actor() && turn.present.values().any(|&one| one == thing) {
        return if turn.carry_off(thing, place) { Ok(done) } else { Err(failed) };
    }
    let walks = thing == turn.actor() && is_noticed;
    match if walks { turn.arrive(place) } else { turn.move_to(thing, Some(place)) } {
        true if walks => Ok(Message::verbatim("")),
        true => Ok(done),
        false => Err(failed),
    }
}

/// Asks before a thing is taken from what a server's new characters start with.
fn check_the_pattern(
    turn: &mut Turn<'_>,
    arguments: &MuxArguments,
    thing: ThingId,
) -> Result<(), Message> {
    if arguments.has("force") || !turn.is_in_the_pattern(thing) {
        return Ok(());
    }
    let switches: String = arguments.switches.iter().map(|switch| format!("/{switch}")).collect();
    let line = format!("{}{switches}/force {}", turn.call().key(), arguments.args);
    turn.request(Request::Confirm(line));
    Err(about(turn, "confirm-pattern", thing))
}

/// Refuses a word that no player could walk by.
fn check_the_exit(turn: &Turn<'_>, way: &str) -> Result<(), Message> {
    match turn.game.clashes_with_exit(way) {
        true => Err(Message::new("staff-exit-clashes").value("words", way)),
        false => Ok(()),
    }
}

/// The name and aliases in `name;alias;alias`.
fn names<'a>(turn: &Turn<'_>, text: &'a str) -> Result<(&'a str, Value), Message> {
    let mut names = text.split(';').map(str::trim).filter(|name| !name.is_empty());
    Ok((names.next().ok_or_else(|| usage(turn))?, names.map(Value::from).collect()))
}

pub(super) fn create(turn: &mut Turn<'_>, arguments: &MuxArguments) -> Result<Message, Message> {
    let (name, aliases) = names(turn, &arguments.lhs)?;
    let kinds = arguments.rhs_list();
    if let Some(unknown) = kinds.iter().find(|kind| turn.kind(kind).is_none()) {
        return Err(Message::new("staff-no-kind").value("words", *unknown));
    }
    let needs_article = !Name::new(name).is_proper() && Name::new(name).article().is_none();
    let article = if name.starts_with(['a', 'e', 'i', 'o', 'u']) { "an " } else { "a " };
    let thing = turn.make(&format!("{}{name}", if needs_article { article } else { "" }), &kinds);
    if !aliases.items().is_empty() {
        turn.set_property(thing, "aliases", aliases);
    }
    let place =
        if arguments.has("drop") { turn.location(turn.actor()) } else { Some(turn.actor()) };
    turn.move_to(thing, place);
    Ok(about(turn, "staff-create", thing))
}

pub(super) fn destroy(turn: &mut Turn<'_>, arguments: &MuxArguments) -> Result<Message, Message> {
    let thing = target(turn, &arguments.args)?;
    check_the_pattern(turn, arguments, thing)?;
    let is_destroyed = turn.exists(thing) && turn.destroy(thing);
    let message =
        about(turn, if is_destroyed { "staff-destroy" } else { "staff-destroy-failed" }, thing);
    if is_destroyed { Ok(message) } else { Err(message) }
}

pub(super) fn dig(turn: &mut Turn<'_>, arguments: &MuxArguments) -> Result<Message, Message> {
    let (name, _) = names(turn, &arguments.lhs)?;
    let here = turn.room_of(turn.actor()).ok_or_else(|| usage(turn))?;
    let ways: Vec<String> = arguments
        .rhs_list()
        .iter()
        .map(|way| direction_key(way.split(';').next().unwrap_or(way)))
        .collect();
    if ways.len() > 2 || ways.iter().any(String::is_empty) {
        return Err(usage(turn));
    }
    if let Some(taken) =
        ways.first().filter(|way| turn.exits(here).any(|exit| exit.direction == **way))
    {
        return Err(Message::new("staff-exit-taken").value("words", taken));
    }
    ways.iter().try_for_each(|way| check_the_exit(turn, way))?;
    let room = turn.make_room(name);
    if let Some(way) = ways.first() {
        turn.tell_others(Message::new("way-opens").value("way", way));
    }
    for (way, (from, to)) in ways.iter().zip([(here, room), (room, here)]) {
        turn.set_exit(from, way, Some(to));
    }
    turn.tell(about(turn, "staff-create", room));
    if arguments.has("teleport") {
        turn.arrive(room);
    }
    Ok(Message::verbatim(""))
}

pub(super) fn link(turn: &mut Turn<'_>, arguments: &MuxArguments) -> Result<Message, Message> {
    let way = direction_key(&arguments.lhs);
    let (Some(here), Some(words), false) =
        (turn.room_of(turn.actor()), &arguments.rhs, way.is_empty())
    else {
        return Err(usage(turn));
    };
    let room = if words.is_empty() { None } else { Some(target(turn, words)?) };
    if room.is_some_and(|room| !turn.is_room(room)) {
        return Err(usage(turn));
    }
    let was_there = turn.exits(here).any(|exit| exit.direction == way);
    if room.is_some() && !was_there {
        check_the_exit(turn, &way)?;
        turn.tell_others(Message::new("way-opens").value("way", &way));
    } else if room.is_none() && was_there {
        turn.tell_others(Message::new("way-closes").value("way", &way));
    }
    turn.set_exit(here, &way, room);
    Ok(about(turn, "staff-set", here))
}

pub(super) fn describe(turn: &mut Turn<'_>, arguments: &MuxArguments) -> Result<Message, Message> {
    let text = arguments.rhs.as_deref().ok_or_else(|| usage(turn))?;
    let thing = target(turn, &arguments.lhs)?;
    turn.set_property(thing, "description", text);
    Ok(about(turn, "staff-set", thing))
}

pub(super) fn set(turn: &mut Turn<'_>, arguments: &MuxArguments) -> Result<Message, Message> {
    let text = arguments.rhs.as_deref().ok_or_else(|| usage(turn))?;
    let (words, key) = arguments
        .lhs
        .split_once('/')
        .map_or((&*arguments.lhs, None), |(words, key)| (words.trim(), Some(key.trim())));
    let thing = target(turn, words)?;
    match key {
        Some(key)
            if key.is_empty()
                || matches!(reserved(key), Some(Reserved::Flag | Reserved::Field)) =>
        {
            return Err(Message::new("staff-reserved").value("words", key));
        }
        Some("name") if text.is_empty() => return Err(usage(turn)),
        Some(key @ ("aliases" | "adjectives")) => turn.set_property(
            thing,
            key,
            arguments.rhs_list().into_iter().map(Value::from).collect::<Value>(),
        ),
        Some(key @ ("name" | "description")) => turn.set_property(thing, key, text),
        Some(key) => {
            let value = value(turn, text)?;
            turn.set_property(thing, key, value);
        }
        None => {
            let flag = |word: &str| {
                let flag = flag_named(word.trim_start_matches('!'))
                    .filter(|&flag| flag != DARK || turn.is_room(thing));
                Ok((
                    flag.ok_or_else(|| Message::new("staff-no-flag").value("words", word))?,
                    !word.starts_with('!'),
                ))
            };
            let flags: Result<Vec<_>, Message> =
                text.split([',', ' ']).filter(|word| !word.is_empty()).map(flag).collect();
            flags?.into_iter().for_each(|(flag, on)| turn.set_flags(thing, flag, on));
        }
    }
    Ok(about(turn, "staff-set", thing))
}

/// Nothing, a truth, a number, a thing by reference, or else text.
fn value(turn: &Turn<'_>, text: &str) -> Result<Value, Message> {
    Ok(match text {
        "" => Value::Nil,
        "true" | "false" => Value::Bool(text == "true"),
        _ if text.starts_with(['#', '$']) => Value::Thing(target(turn, text)?),
        _ => match text.parse::<f64>() {
            Ok(number) if number.is_finite() => Value::Number(number),
            _ => Value::from(
                text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text),
            ),
        },
    })
}
