//! Declaring, starting and stopping timers, and reading the clock.

use std::time::Duration;

use mlua::{Error, Function, Lua, Table, Value};

use super::Handler;
use super::budget::PaidText;
use super::host::{change, declare_in_game, define, read};
use super::options::{CallSite, Options};
use super::things::ThingRef;
use crate::engine::{DeclaredTimer, Delay, Target, Turn};

const NEEDS_A_DELAY: &str = "a timer needs either `turns`, from 1, or `seconds`, from 0.1";

pub(super) fn install(lua: &Lua) -> mlua::Result<()> {
    let globals = &lua.globals();
    define(lua, globals, "timer", declare)?;
    define(lua, globals, "start_timer", start)?;
    define(lua, globals, "stop_timer", |lua, (name, subject): (String, Option<ThingRef>)| {
        change(lua, |turn| {
            declared(turn, &name)?;
            turn.stop_timer(&name, subject.map(|thing| thing.0));
            Ok(())
        })
    })?;
    define(lua, globals, "clock", |lua, ()| read(lua, |state| state.clock()))
}

/// `None` unless there is just one, and it is in range. A timer that repeated more often than each tenth of
/// a second could keep a server too busy for its players.
fn delay(turns: Option<u32>, seconds: Option<f64>) -> Option<Delay> {
    match (turns, seconds) {
        (Some(turns @ 1..), None) => Some(Delay::Turns(turns)),
        (None, Some(seconds @ 0.1..)) => Duration::try_from_secs_f64(seconds).ok().map(Delay::Time),
        _ => None,
    }
}

/// `timer(name, handler)`, or `timer(name, { seconds = 10, on = "rat" }, handler)` if it repeats.
fn declare(
    lua: &Lua,
    (PaidText(name), first, second): (PaidText, Value, Option<Function>),
) -> mlua::Result<()> {
    let site = &CallSite::here(lua)?;
    let (repeats, function) = match second {
        Some(function) => (repetition(site, first), function),
        None => (None, lua.unpack(first)?),
    };
    let effect = Handler::new(lua, function).into_effect();
    declare_in_game(lua, |game| {
        if game.declared_timer(&name).is_some() {
            let message = format!("the timer `{name}` is declared twice");
            site.report(site.diagnostic("duplicate-id", message));
        } else if let Some((period, on)) = repeats {
            game.declare_repeating_timer(&name, period, &on, effect);
        } else {
            game.declare_timer(&name, effect);
        }
    })
}

/// How often a timer repeats, and what it is on. `None` if a mistake has been reported.
fn repetition(site: &CallSite, value: Value) -> Option<(Delay, Vec<Target>)> {
    let Value::Table(table) = value else {
        let error = site.diagnostic("wrong-type", "a timer's period is a table");
        site.report(error.help("write `{ seconds = 60 }` or `{ turns = 5 }`"));
        return None;
    };
    let options = Options::new(site, table, "a timer", &["seconds", "turns", "on"]);
    let Some(period) = delay(options.get("turns"), options.get("seconds")) else {
        site.report(site.diagnostic("missing-key", NEEDS_A_DELAY));
        return None;
    };
    if options.has("on") && matches!(period, Delay::Turns(_)) {
        let error = site.diagnostic("contradiction", "only a timer in seconds can start by itself");
        site.report(error.help("turns are some player's, so use `each_turn` or `start_timer`"));
    }
    Some((period, site.targets(options.value("on"))))
}

fn start(lua: &Lua, (name, options): (String, Option<Table>)) -> mlua::Result<()> {
    let (turns, seconds, subject): (_, _, Option<ThingRef>) = match options {
        Some(options) => (options.get("turns")?, options.get("seconds")?, options.get("subject")?),
        None => (None, None, None),
    };
    let subject = subject.map(|thing| thing.0);
    change(lua, |turn| {
        let declared = declared(turn, &name)?;
        if !declared.can_be_on(turn, subject) {
            return Err(Error::runtime(format!(
                "the `subject` of `{name}` must be something that it is `on`"
            )));
        }
        let delay = match (declared.period, turns, seconds) {
            // So `on_load` can ask for it each time, and never put it off.
            (Some(_), None, None) if turn.has_timer(&name, subject) => return Ok(()),
            (Some(period), None, None) => period,
            _ => delay(turns, seconds).ok_or_else(|| Error::runtime(NEEDS_A_DELAY))?,
        };
        turn.start_timer(&name, delay, subject);
        Ok(())
    })
}

fn declared<'t>(turn: &'t Turn<'_>, name: &str) -> mlua::Result<&'t DeclaredTimer> {
    let undeclared = || Error::runtime(format!("no script declares a timer called `{name}`"));
    turn.game.declared_timer(name).ok_or_else(undeclared)
}
