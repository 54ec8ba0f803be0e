//! Stopping a script that runs too long, or takes too much memory or depth.
//!
//! 1. The outermost handler starts with a number of steps, and a deadline.
//! 2. The interpreter spends a step at each loop and call. Work that the game does for the script costs
//!    more, by its size, since neither the steps nor the limit on memory would otherwise see it.
//! 3. Once either runs out, every further step fails. So `pcall` cannot catch that and go on.
//!
//! ```text
//! while true do end                  stopped after a million times round
//! while true do say("spam") end      stopped after about a thousand
//! ```

use std::cell::Cell;
use std::time::Duration;

use mlua::FromLua;
use mlua::{Error, Function, Lua, Table, Value, VmState};

use super::host::{Host, describe};
use crate::engine::Clock;

/// Loops and calls that one handler may make, with all that it sets off: some tens of milliseconds.
const STEPS: u64 = 1_000_000;
/// A few slow steps, such as repeating a long string, would otherwise outlast any count.
const TIME: Duration = Duration::from_secs(1);
/// For all of a world's scripts together. Their state is on things, so they need little of their own.
const MEMORY: usize = 64 << 20;

const OUT_OF_STEPS: &str = "the script ran for too long, and was stopped";
const OUT_OF_MEMORY: &str = "the script used too much memory, and was stopped";
const TOO_DEEP: &str = "the script's calls nested too deeply, and it was stopped";

/// Steps charged for one change to the world.
pub(super) const CHANGE: usize = 50;
/// Steps charged for one message or new thing, so that a handler can have about a thousand.
pub(super) const MESSAGE: usize = 1000;
/// So a handler can tell about 2 MB.
pub(super) const BYTES_TOLD_PER_STEP: usize = 2;
/// So it can store about 16 MB.
pub(super) const BYTES_STORED_PER_STEP: usize = 16;
/// So it can have about as much copied out of the interpreter as that can hold. A list may have one long
/// text in it a million times, at almost no cost in the interpreter's own memory.
const BYTES_COPIED_PER_STEP: usize = 64;

/// The most that one property or message may hold, in bytes.
pub(super) const LARGEST_VALUE: usize = 1 << 20;

/// Text from a script, whose copying has been paid for.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PaidText(pub String);

impl FromLua for PaidText {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Self> {
        pay_to_copy(lua, &value)?;
        String::from_lua(value, lua).map(Self)
    }
}

pub(super) fn pay_to_copy(lua: &Lua, value: &Value) -> mlua::Result<()> {
    match value.as_string() {
        Some(text) => Host::of(lua)?.budget.spend_on_copying(text.as_bytes().len()),
        None => Ok(()),
    }
}

/// Any value, as `tostring` would write it.
pub(super) fn paid_to_string(lua: &Lua, value: &Value) -> mlua::Result<String> {
    let text = value.to_string()?;
    Host::of(lua)?.budget.spend_on_copying(text.len())?;
    Ok(text)
}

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

    pub(super) fn spend_on_copying(&self, bytes: usize) -> mlua::Result<()> {
        self.spend(bytes / BYTES_COPIED_PER_STEP)
    }

    pub(super) fn check(&self) -> mlua::Result<()> {
        match self.exhausted.get() {
            Some(reason) => Err(Error::runtime(reason)),
            None => Ok(()),
        }
    }

    /// The first reason stands.
    fn exhaust(&self, reason: &'static str) {
        self.exhausted.set(self.exhausted.get().or(Some(reason)));
    }
}

/// What a limit's error should say instead of the interpreter's own words.
pub(super) fn limit_reached(message: &str) -> Option<&'static str> {
    if message.contains("not enough memory") || message.contains("block too big") {
        Some(OUT_OF_MEMORY)
    } else if message.contains("stack overflow") {
        Some(TOO_DEEP)
    } else {
        None
    }
}

/// Whether so much is in use that a full collection is worth its time. An ordinary failure leaves far less.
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
    for item in list.sequence_values::<Value>().flatten() {
        bytes += BYTES_PER_ITEM;
        if let Some(text) = item.as_string() {
            bytes += text.as_bytes().len();
        }
        if bytes > MOST_BYTES {
            return true;
        }
    }
    false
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
        if let Some(reason) = limit_reached(&message) {
            host.budget.exhaust(reason);
        }
        host.budget.check()?;
        host.check_not_failed()
    })?;
    let is_slow = lua.create_function(|_, (list, compare): (Value, Value)| {
        Ok(list.as_table().is_some_and(|list| is_slow_to_sort(list, compare.as_function())))
    })?;
    let give_up = lua.create_function(|lua, ()| Host::of(lua)?.budget.spend(usize::MAX))?;
    Ok((check_caught, is_slow, give_up))
}
