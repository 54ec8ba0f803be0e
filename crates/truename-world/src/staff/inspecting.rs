//! The staff commands that only look.

use truename::command::{MuxArguments, World, classic};
use truename::internal::{STOCK_PRIORITY, fold};

use super::naming::{label, listing, target, usage};
use super::timers::{running_timers, when_due};
use crate::engine::{Message, Turn};
use crate::state::{Exit, SheetItem, ThingId, Timer, Value, flag_names, word_for};

fn show(turn: &Turn<'_>, value: &Value) -> String {
    match value {
        Value::Nil => "nothing".to_owned(),
        Value::Bool(truth) => truth.to_string(),
        Value::Number(number) => number.to_string(),
        Value::Text(text) => format!("{text:?}"),
        Value::Thing(thing) if !turn.contains(*thing) => label(turn, *thing),
        Value::Thing(thing) => format!("${}", turn.id(*thing)),
        Value::List(items) => format!(
            "[{}]",
            items.iter().map(|item| show(turn, item)).collect::<Vec<_>>().join(", ")
        ),
        Value::Table(entries) => format!(
            "{{{}}}",
            entries
                .iter()
                .map(|(key, value)| format!("{key} = {}", show(turn, value)))
                .collect::<Vec<_>>()
                .join(", ")
        ),
    }
}

pub(super) fn examine(turn: &mut Turn<'_>, arguments: &MuxArguments) -> Result<Message, Message> {
    let thing = target(turn, if arguments.args.is_empty() { "here" } else { &arguments.args })?;
    let mut lines = vec![label(turn, thing)];
    lines.extend(turn.location(thing).map(|place| format!("  in: {}", label(turn, place))));
    let flags: Vec<&str> =
        flag_names(turn.flags(thing)).chain((!turn.exists(thing)).then_some("destroyed")).collect();
    lines.extend((!flags.is_empty()).then(|| format!("  flags: {}", flags.join(", "))));
    for key in turn.property_names(thing) {
        lines.extend(
            turn.property(thing, key).map(|value| format!("  {key}: {}", show(turn, value))),
        );
    }
    lines.extend(lists(turn, thing));
    let contents: Vec<ThingId> = turn.contents(thing).collect();
    lines.extend(
        (!contents.is_empty())
            .then(|| format!("  holds:{}", listing(turn, contents).replace('\n', "\n  "))),
    );
    Ok(Message::verbatim(lines.join("\n")))
}

/// A line for each of the thing's lists that has anything in it.
fn lists(turn: &Turn<'_>, thing: ThingId) -> Vec<String> {
    let exit = |exit: Exit<'_>| {
        let mut text = format!(
            "{} to {}",
            exit.direction,
            exit.to.map_or("nowhere".to_owned(), |room| format!("${}", turn.id(room)))
        );
        text.extend(exit.door.map(|door| format!(" through ${}", turn.id(door))));
        text.extend(exit.condition.map(|condition| format!(" if {condition}")));
        text
    };
    let sheet_item = |item: SheetItem| match item.number {
        Some(number) => format!("{} {number}", item.key),
        None => item.key.to_string(),
    };
    let lent = |(set, when)| format!("{set} when {}", word_for(when));
    let timer = |timer: &Timer| format!("{} {}", timer.name, when_due(turn, timer));
    let lists: [(&str, Vec<String>); 6] = [
        ("copy of", turn.original(thing).iter().map(|&one| label(turn, one)).collect()),
        ("exits", turn.exits(thing).map(exit).collect()),
        ("sets", turn.sets(thing).map(str::to_owned).collect()),
        ("lends", turn.lent_by(thing).map(lent).collect()),
        ("sheet", turn.sheet(thing).into_iter().map(sheet_item).collect()),
        ("timers", running_timers(turn, Some(thing)).into_iter().map(timer).collect()),
    ];
    let filled = lists.into_iter().filter(|(_, items)| !items.is_empty());
    filled.map(|(name, items)| format!("  {name}: {}", items.join(", "))).collect()
}

pub(super) fn find(turn: &mut Turn<'_>, arguments: &MuxArguments) -> Result<Message, Message> {
    let everything = turn.all().filter(|&thing| thing != ThingId::WORLD && turn.exists(thing));
    match classic::match_all(&**turn, &arguments.args, everything) {
        _ if arguments.args.is_empty() => Err(usage(turn)),
        found if found.is_empty() => {
            Err(Message::new("staff-not-found").value("words", &arguments.args))
        }
        found => Ok(Message::new("staff-found").value("things", listing(turn, found))),
    }
}

pub(super) fn sets(turn: &mut Turn<'_>, arguments: &MuxArguments) -> Result<Message, Message> {
    let actor = arguments.rhs.as_ref().map_or(Ok(turn.actor()), |who| target(turn, who))?;
    let commands = turn.game.commands(actor);
    let mut lines = vec![format!("Sets of {}, from the top:", label(turn, actor))];
    for report in commands.sets() {
        let lent = report.lender.and_then(|lender| {
            Some((lender, turn.lent_by(lender).find(|(name, _)| *name == report.name)?.1))
        });
        let why = match lent {
            Some((lender, when)) => {
                format!("lent by {} when {}", label(turn, lender), word_for(when))
            }
            None if turn.sets(actor).any(|name| name == report.name) => "added in play".to_owned(),
            None if turn.sets(ThingId::WORLD).any(|name| name == report.name) => {
                "added in play for everyone".to_owned()
            }
            None => "always".to_owned(),
        };
        let condition = turn
            .game
            .condition_of(&report.name)
            .map(|condition| format!(", if {condition}"))
            .unwrap_or_default();
        let own = commands
            .iter()
            .filter(|found| found.set().name() == report.name && found.lender() == report.lender);
        let keys: Vec<&str> = own.map(|found| found.command().key()).collect();
        let result = match keys.len() {
            _ if report.dropped => "dropped by no_objs or no_exits".to_owned(),
            count @ 1..=8 if report.priority != STOCK_PRIORITY => {
                format!("{count} in force ({})", keys.join(", "))
            }
            count => format!("{count} in force"),
        };
        lines.push(format!(
            "  {}: {:?} at {}, {why}{condition}; {result}",
            report.name, report.merge, report.priority
        ));
    }
    if !arguments.lhs.is_empty() {
        let covering =
            std::iter::successors(commands.get(&fold(&arguments.lhs)), |found| found.covered());
        let chain: Vec<String> = covering
            .map(|found| format!("{} from {}", found.command().key(), found.set().name()))
            .collect();
        let chain =
            if chain.is_empty() { "not in force".to_owned() } else { chain.join(", covering ") };
        lines.push(format!("\"{}\" is {chain}.", arguments.lhs));
    }
    Ok(Message::verbatim(lines.join("\n")))
}
