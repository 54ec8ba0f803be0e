//! Stopping a script that runs too long, or takes too much memory or depth.

use std::cell::Cell;
use std::time::{Duration, Instant};

use mlua::{Error, Function, Lua, Value, VmState};

use super::host::{Host, describe};

/// Loops and calls that one handler may make, with all that it sets off: some tens of milliseconds.
const STEPS: u64 = 1_000_000;
/// A few slow steps, such as repeating a long string, would otherwise outlast any count.
const TIME: Duration = Duration::from_secs(1);
const MEMORY: usize = 64 << 20;

const OUT_OF_STEPS: &str = "the script ran for too long, and was stopped";
const OUT_OF_MEMORY: &str = "the script used too much memory, and was stopped";
const TOO_DEEP: &str = "the script's calls nested too deeply, and it was stopped";

#[derive(Default)]
pub(super) struct Budget {
    spent: Cell<u64>,
    /// Set at the first look at the clock, which most handlers finish before.
    started: Cell<Option<Instant>>,
    /// Once set, every further step fails, so nothing can catch it and carry on.
    exhausted: Cell<Option<&'static str>>,
}

impl Budget {
    pub(super) fn renew(&self) {
        self.spent.set(0);
        self.started.set(None);
        self.exhausted.set(None);
    }

    /// Work that the game does for a script costs steps too, in proportion to what it stores.
    pub(super) fn spend(&self, steps: usize) -> mlua::Result<()> {
        const BETWEEN_LOOKS: u64 = 16;
        let before = self.spent.replace(self.spent.get().saturating_add(steps as u64));
        let is_late = || {
            let started = self.started.get().unwrap_or_else(Instant::now);
            self.started.set(Some(started));
            started.elapsed() > TIME
        };
        if self.spent.get() > STEPS
            || (before / BETWEEN_LOOKS != self.spent.get() / BETWEEN_LOOKS && is_late())
        {
            self.exhaust(OUT_OF_STEPS);
        }
        self.check()
    }

    pub(super) fn check(&self) -> mlua::Result<()> {
        self.exhausted.get().map_or(Ok(()), |reason| Err(Error::runtime(reason)))
    }

    fn exhaust(&self, reason: &'static str) {
        self.exhausted.set(self.exhausted.get().or(Some(reason)));
    }
}

/// What a limit's error should say instead of the interpreter's own words.
pub(super) fn limit_reached(message: &str) -> Option<&'static str> {
    if message.contains("not enough memory") || message.contains("block too big") {
        return Some(OUT_OF_MEMORY);
    }
    message.contains("stack overflow").then_some(TOO_DEEP)
}

/// Sets the limits. Returns the function to which `pcall` must show whatever it catches.
pub(super) fn install(lua: &Lua) -> mlua::Result<Function> {
    lua.set_memory_limit(MEMORY)?;
    let host = Host::of(lua)?;
    lua.set_interrupt(move |lua| match host.budget.spend(1) {
        Ok(()) => Ok(VmState::Continue),
        // An interruption gets no traceback of its own.
        Err(error) => {
            Err(Error::runtime(lua.traceback(Some(&describe(&error).0), 0)?.to_string_lossy()))
        }
    });
    lua.create_function(|lua, caught: Value| {
        let host = Host::of(lua)?;
        let message = match &caught {
            Value::String(text) => text.to_string_lossy(),
            Value::Error(error) => describe(error).0,
            _ => String::new(),
        };
        limit_reached(&message).into_iter().for_each(|reason| host.budget.exhaust(reason));
        host.budget.check()?;
        host.check_not_failed()
    })
}
