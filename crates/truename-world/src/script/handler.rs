//! A script's function, as something that the game can run.

use mlua::{Function, Lua, Value};
use truename::command::Outcome;

use super::{host, things};
use crate::engine::{Effect, Turn};
use crate::state::ThingId;

#[derive(Clone)]
pub(super) struct Handler {
    /// Keeps the interpreter alive, which a function alone does not.
    pub lua: Lua,
    pub function: Function,
}

impl Handler {
    pub(super) fn new(lua: &Lua, function: Function) -> Self {
        Self { lua: lua.clone(), function }
    }

    /// Its file and line.
    pub(super) fn source(&self) -> String {
        let info = self.function.info();
        format!("{}:{}", info.short_src.unwrap_or_default(), info.line_defined.unwrap_or(0))
    }

    /// The outcome that the script declared, if it did.
    pub(super) fn run(&self, turn: &mut Turn<'_>, subject: Option<ThingId>) -> Option<Outcome> {
        let (told, mut result) = (turn.told_so_far(), Value::Nil);
        let outcome = host::run(&self.lua, turn, &self.function, |call| {
            self.function.call((call, subject.map(things::Thing))).map(|returned| result = returned)
        });
        // Returning false is how other systems stop a command, and must not let it go ahead.
        outcome.or_else(|| {
            (result == Value::Boolean(false)).then(|| {
                if turn.told_so_far() == told && turn.is_typed() {
                    turn.refuse("unavailable")
                } else {
                    Outcome::Refused
                }
            })
        })
    }

    pub(super) fn into_effect(self) -> Effect {
        Effect::new(move |turn| self.run(turn, turn.direct()).unwrap_or(Outcome::Done))
    }
}
