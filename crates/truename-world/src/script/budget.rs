//! Stopping a script that runs too long, or takes too much memory or depth.

use std::cell::Cell;
use std::time::Duration;

use mlua::{Error, Function, Lua, Table, Value, VmState};

use super::host::{Host, describe};
use crate::engine::Clock;

/// Loops and calls that one handler may make, with all that it sets off: some tens of milliseconds.
const STEPS: u64 = 1_000_000;
/// A few slow steps, such as repeating a long string, would otherwise outlast any count.
const TIME: Duration = Duration::from_secs(1);
const MEMORY: usize = 64 << 20;

const OUT_OF_STEPS: &str = "the script ran for too long, and was stopped";
const OUT_OF_MEMORY: &str = "the script used too much memory, and was stopped";
const TOO_DEEP: &str = "the script's calls nested too deeply, and it was stopped";

/// Steps charged for one change to the world.
pub(super) const CHANGE: usize = 50;
/// Steps charged for one message or new thing, so that a handler can have about a thousand.
pub(super) const MESSAGE: usize = 1000;

pub(super) struct Budget {
    clock: Clock,
    spent: Cell<u64>,
    deadline: Cell<Duration>,
    /// Once set, every further step fails, so nothing can catch it and carry on.
    exhausted: Cell<Option<&'static str>>,
}

impl Budget {
    pub(super) fn new(clock: Clock) -> Self {
        let deadline = Cell::new(clock() + TIME);
        Self { clock, spent: Cell::new(0), deadline, exhausted: Cell::new(None) }
    }

    pub(super) fn renew(&self) {
        self.spent.set(0);
        self.deadline.set((self.clock)() + TIME);
        self.exhausted.set(None);
    }

    /// Work that the game does for a script costs steps too, in proportion to what it stores. The
    /// clock is read at every step, since any one of them may have been slow.
    pub(super) fn spend(&self, steps: usize) -> mlua::Result<()> {
        self.spent.set(self.spent.get().saturating_add(steps as u64));
        if self.spent.get() > STEPS || (self.clock)() > self.deadline.get() {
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

pub(super) fn is_short_of_memory(lua: &Lua) -> bool {
    lua.used_memory() > MEMORY / 4
}

/// Whether sorting a list might take longer than a moment. Luau cannot interrupt a sort, unless it
/// compares with a function that is itself written in Luau.
fn is_slow_to_sort(list: &Table, compare: Option<&Function>) -> bool {
    /// Comparing two items takes about as long as comparing this many bytes of them.
    const BYTES_PER_ITEM: usize = 200;
    /// Each item is compared some twenty times, so this is about a tenth of a second.
    const MOST_BYTES: usize = 50_000_000;
    if let Some(compare) = compare {
        return compare.info().what == "C";
    }
    let mut bytes = 0;
    list.sequence_values::<Value>().flatten().any(|item| {
        bytes += BYTES_PER_ITEM + item.as_string().map_or(0, |text| text.as_bytes().len());
        bytes > MOST_BYTES
    })
}

/// Sets the limits. Returns the functions with which the prelude closes the ways round them.
pub(super) fn install(lua: &Lua) -> mlua::Result<(Function, Function, Function)> {
    lua.set_memory_limit(MEMORY)?;
    let host = Host::of(lua)?;
    lua.set_interrupt(move |lua| match host.budget.spend(1) {
        Ok(()) => Ok(VmState::Continue),
        // An interruption gets no traceback of its own.
        Err(error) => {
            Err(Error::runtime(lua.traceback(Some(&describe(&error).0), 0)?.to_string_lossy()))
        }
    });
    let check_caught = lua.create_function(|lua, caught: Value| {
        let host = Host::of(lua)?;
        let message = match &caught {
            Value::String(text) => text.to_string_lossy(),
            Value::Error(error) => describe(error).0,
            _ => String::new(),
        };
        limit_reached(&message).into_iter().for_each(|reason| host.budget.exhaust(reason));
        host.budget.check()?;
        host.check_not_failed()
    })?;
    let is_slow = lua.create_function(|_, (list, compare): (Value, Value)| {
        Ok(list.as_table().is_some_and(|list| is_slow_to_sort(list, compare.as_function())))
    })?;
    let give_up = lua.create_function(|lua, ()| Host::of(lua)?.budget.spend(usize::MAX))?;
    Ok((check_caught, is_slow, give_up))
}
