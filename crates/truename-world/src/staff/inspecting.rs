//! The staff commands that only look.

use truename::command::{MuxArguments, World, classic};
use truename::internal::STOCK_PRIORITY;
use truename::names::fold;

use super::Report;
use super::naming::{label, list_of_labels, target, usage};
use super::timers::{running_timers, when_due};
use crate::engine::{Message, Turn};
use crate::state::{Exit, SheetItem, ThingId, Timer, Value, flag_names, word_for};

/// More of a set's commands than this are only counted, so that each set keeps to one line.
const MOST_NAMED: usize = 8;

pub(super) fn examine(turn: &mut Turn<'_>, arguments: &MuxArguments) -> Report {
    let thing = target(turn, if arguments.args.is_empty() { "here" } else { &arguments.args })?;
    let mut lines = vec![label(turn, thing)];
    if let Some(place) = turn.location(thing) {
        lines.push(format!("  in: {}", label(turn, place)));
    }
    let mut flags: Vec<&str> = flag_names(turn.flags(thing)).collect();
    if !turn.exists(thing) {
        flags.push("destroyed");
    }
    if !flags.is_empty() {
        lines.push(format!("  flags: {}", flags.join(", ")));
    }
    for key in turn.property_names(thing) {
        if let Some(value) = turn.property(thing, key) {
            lines.push(format!("  {key}: {}", show_value(turn, value)));
        }
    }
    for (name, items) in lists_of(turn, thing) {
        if !items.is_empty() {
            lines.push(format!("  {name}: {}", items.join(", ")));
        }
    }
    let contents: Vec<ThingId> = turn.contents(thing).collect();
    if !contents.is_empty() {
        lines.push(format!("  holds:{}", list_of_labels(turn, contents).replace('\n', "\n  ")));
    }
    Ok(Message::verbatim(lines.join("\n")))
}

fn show_value(turn: &Turn<'_>, value: &Value) -> String {
    match value {
        Value::Nil => "nothing".to_owned(),
        Value::Bool(truth) => truth.to_string(),
        Value::Number(number) => number.to_string(),
        Value::Text(text) => format!("{text:?}"),
        Value::Thing(thing) if !turn.contains(*thing) => label(turn, *thing),
        Value::Thing(thing) => format!("${}", turn.id(*thing)),
        Value::List(items) => {
            let items: Vec<String> = items.iter().map(|item| show_value(turn, item)).collect();
            format!("[{}]", items.join(", "))
        }
        Value::Table(entries) => {
            let entries = entries.iter();
            let entries =
                entries.map(|(key, value)| format!("{key} = {}", show_value(turn, value)));
            format!("{{{}}}", entries.collect::<Vec<_>>().join(", "))
        }
    }
}

/// Each of a thing's lists, by name.
fn lists_of(turn: &Turn<'_>, thing: ThingId) -> [(&'static str, Vec<String>); 6] {
    let sheet_item = |item: SheetItem| match item.number {
        Some(number) => format!("{} {number}", item.key),
        None => item.key.to_string(),
    };
    let lent = |(set, when)| format!("{set} when {}", word_for(when));
    let timer = |timer: &Timer| format!("{} {}", timer.name, when_due(turn, timer));
    [
        ("copy of", turn.original(thing).iter().map(|&original| label(turn, original)).collect()),
        ("exits", turn.exits(thing).map(|exit| show_exit(turn, &exit)).collect()),
        ("sets", turn.sets(thing).map(str::to_owned).collect()),
        ("lends", turn.lent_by(thing).map(lent).collect()),
        ("sheet", turn.sheet(thing).into_iter().map(sheet_item).collect()),
        ("timers", running_timers(turn, Some(thing)).into_iter().map(timer).collect()),
    ]
}

/// `north to $mill through $gate if actor.strong`
fn show_exit(turn: &Turn<'_>, exit: &Exit<'_>) -> String {
    let mut text = match exit.to {
        Some(room) => format!("{} to ${}", exit.direction, turn.id(room)),
        None => format!("{} to nowhere", exit.direction),
    };
    if let Some(door) = exit.door {
        text += &format!(" through ${}", turn.id(door));
    }
    if let Some(condition) = exit.condition {
        text += &format!(" if {condition}");
    }
    text
}

pub(super) fn find(turn: &mut Turn<'_>, arguments: &MuxArguments) -> Report {
    if arguments.args.is_empty() {
        return Err(usage(turn));
    }
    let everything = turn.all().filter(|&thing| thing != ThingId::WORLD && turn.exists(thing));
    let found = classic::match_all(&**turn, &arguments.args, everything);
    if found.is_empty() {
        return Err(Message::new("staff-not-found").value("words", &arguments.args));
    }
    Ok(Message::new("staff-found").value("things", list_of_labels(turn, found)))
}

pub(super) fn sets(turn: &mut Turn<'_>, arguments: &MuxArguments) -> Report {
    let actor = match &arguments.rhs {
        Some(who) => target(turn, who)?,
        None => turn.actor(),
    };
    let commands = turn.game.commands(actor);
    let mut lines = vec![format!("Sets of {}, from the top:", label(turn, actor))];
    for set in commands.sets() {
        let keys: Vec<&str> = commands
            .iter()
            .filter(|found| found.set().name() == set.name && found.lender() == set.lender)
            .map(|found| found.command().key())
            .collect();
        let result = if set.dropped {
            "dropped by no_objs or no_exits".to_owned()
        } else if (1..=MOST_NAMED).contains(&keys.len()) && set.priority != STOCK_PRIORITY {
            format!("{} in force ({})", keys.len(), keys.join(", "))
        } else {
            format!("{} in force", keys.len())
        };
        let mut why = why_merged(turn, actor, &set.name, set.lender);
        if let Some(condition) = turn.game.condition_of(&set.name) {
            why += &format!(", if {condition}");
        }
        lines.push(format!("  {}: {:?} at {}, {why}; {result}", set.name, set.merge, set.priority));
    }
    let verb = &arguments.lhs;
    if !verb.is_empty() {
        let covering = std::iter::successors(commands.get(&fold(verb)), |found| found.covered());
        let chain: Vec<String> = covering
            .map(|found| format!("{} from {}", found.command().key(), found.set().name()))
            .collect();
        if chain.is_empty() {
            lines.push(format!("\"{verb}\" is not in force."));
        } else {
            lines.push(format!("\"{verb}\" is {}.", chain.join(", covering ")));
        }
    }
    Ok(Message::verbatim(lines.join("\n")))
}

fn why_merged(turn: &Turn<'_>, actor: ThingId, set: &str, lender: Option<ThingId>) -> String {
    if let Some(lender) = lender
        && let Some((_, when)) = turn.lent_by(lender).find(|(name, _)| *name == set)
    {
        format!("lent by {} when {}", label(turn, lender), word_for(when))
    } else if turn.sets(actor).any(|name| name == set) {
        "added in play".to_owned()
    } else if turn.sets(ThingId::WORLD).any(|name| name == set) {
        "added in play for everyone".to_owned()
    } else {
        "always".to_owned()
    }
}
