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
        let (told_before, mut returned) = (turn.told_so_far(), Value::Nil);
        let declared = host::run(&self.lua, turn, &self.function, |call| {
            returned = self.function.call((call, subject.map(things::ThingRef)))?;
            Ok(())
        });
        if declared.is_some() || returned != Value::Boolean(false) {
            return declared;
        }
        // Returning false is how other systems stop a command, and must not let it go ahead.
        if turn.told_so_far() == told_before && turn.is_typed() {
            return Some(turn.refuse("unavailable"));
        }
        Some(Outcome::Refused)
    }

    /// Runs it on a call's first object. It is done unless it says otherwise.
    pub(super) fn run_as_effect(&self, turn: &mut Turn<'_>) -> Outcome {
        self.run(turn, turn.direct()).unwrap_or(Outcome::Done)
    }

    pub(super) fn into_effect(self) -> Effect {
        Effect::new(move |turn| self.run_as_effect(turn))
    }
}
