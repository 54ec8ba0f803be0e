//! `@timers`, which lists the timers that are running, and stops them.

use truename::command::MuxArguments;

use super::Report;
use super::naming::{indented_list, label, target};
use crate::engine::{Delay, Message, Turn};
use crate::state::{State, ThingId, Timer, TimerNumber, Unit};

/// Soonest first: all the timers, or those whose subject is `thing`. A timer with no subject is its
/// player's.
pub(super) fn running_timers<'t>(turn: &'t Turn<'_>, thing: Option<ThingId>) -> Vec<&'t Timer> {
    let is_meant =
        |timer: &Timer| thing.is_none_or(|one| timer.subject.unwrap_or(timer.actor) == one);
    let mut timers: Vec<_> = turn.timers().filter(|(_, timer)| is_meant(timer)).collect();
    timers.sort_by_key(|(number, timer)| (timer.unit == Unit::Turns, timer.due.to_bits(), *number));
    timers.into_iter().map(|(_, timer)| timer).collect()
}

/// `1 turn`, or `2.5 seconds`. No timer is set more finely than to a tenth.
fn amount(count: f64, unit: &str) -> String {
    let count = (count.max(0.0) * 10.0).round() / 10.0;
    format!("{count} {unit}{}", if count == 1.0 { "" } else { "s" })
}

pub(super) fn when_due(turn: &Turn<'_>, timer: &Timer) -> String {
    match timer.unit {
        Unit::Seconds => format!("in {}", amount(timer.due - turn.clock(), "second")),
        Unit::Turns => format!("in {}", amount(timer.due - turn.turns(timer.actor), "turn")),
    }
}

pub(super) fn timers(turn: &mut Turn<'_>, arguments: &MuxArguments) -> Report {
    if arguments.has("stop") {
        return stop(turn, &arguments.args);
    }
    let thing = if arguments.args.is_empty() { None } else { Some(target(turn, &arguments.args)?) };
    let timers = running_timers(turn, thing);
    if timers.is_empty() {
        return Ok(Message::new("staff-no-timers"));
    }
    let count = timers.len().to_string();
    let listed = indented_list(timers.into_iter().map(|timer| describe_timer(turn, timer)));
    Ok(Message::new("staff-timers").value("count", count).value("timers", listed))
}

fn stop(turn: &mut Turn<'_>, name: &str) -> Report {
    let named = turn.timers().filter(|(_, timer)| *timer.name == *name);
    let numbers: Vec<TimerNumber> = named.map(|(number, _)| number).collect();
    if numbers.is_empty() {
        return Err(Message::new("staff-not-found").value("words", name));
    }
    for &number in &numbers {
        State::stop_timer(turn, number);
    }
    Ok(Message::new("staff-timers-stopped").value("count", numbers.len().to_string()))
}

fn describe_timer(turn: &Turn<'_>, timer: &Timer) -> String {
    let mut text = timer.name.to_string();
    if let Some(subject) = timer.subject {
        text += &format!(" on {}", label(turn, subject));
    }
    if timer.subject.is_none() || timer.unit == Unit::Turns {
        text += &format!(" for {}", label(turn, timer.actor));
    }
    let Some(declared) = turn.game.declared_timer(&timer.name) else {
        return format!("{text}: waiting for a script to declare it");
    };
    text += &format!(": {}", when_due(turn, timer));
    if let Some(period) = declared.period {
        let period = match period {
            Delay::Turns(turns) => amount(turns.into(), "turn"),
            Delay::Time(time) => amount(time.as_secs_f64(), "second"),
        };
        text += &format!(", and every {period}");
    }
    match declared.failures.get() {
        0 => text,
        count => format!("{text}; its handler has failed {}", amount(count as f64, "time")),
    }
}
