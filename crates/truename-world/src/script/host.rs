//! Lending the game to a script while it runs.
//!
//! A script's calls come back through the interpreter, which cannot carry a Rust borrow. So the borrow
//! is wrapped in a value of the interpreter's own, which it revokes when the script returns. A call
//! that sets off another script lends its own borrow in the same way.
//!
//! ```text
//! The handler of `tidy` runs                 loans: tidy's
//!   and calls perform("take", "cup"),        which borrows the game from that loan
//!     which runs a hook on `take`            loans: tidy's, the hook's
//!       that calls say("Mine!").             This borrows from the innermost.
//! ```

use std::cell::RefCell;
use std::rc::Rc;

use mlua::{AnyUserData, Error, FromLuaMulti, Function, IntoLuaMulti, Lua, Table};
use truename::command::Outcome;

use super::budget::{
    BYTES_TOLD_PER_STEP, Budget, CHANGE, LARGEST_VALUE, MESSAGE, is_short_of_memory, limit_reached,
};
use super::{Loading, values};
use crate::engine::{Call, Clock, Game, Turn};
use crate::state::{State, ThingId};

/// Further lines of a traceback are left out, since runaway recursion repeats the same few.
const LONGEST_TRACEBACK: usize = 12;
/// Between a script and one of our functions there are only a few frames, such as the prelude's `pcall`.
const MOST_FRAMES_SEARCHED: usize = 8;

/// One handler that is running.
struct Frame {
    call: Call,
    depth: usize,
    outcome: Option<Outcome>,
}

pub(super) struct Host {
    pub budget: Budget,
    /// `None` once loading is over.
    pub loading: RefCell<Option<Loading>>,
    /// The borrows of the game, the innermost last.
    loans: RefCell<Vec<AnyUserData>>,
    frames: RefCell<Vec<Frame>>,
}

impl Host {
    pub(super) fn new(loading: Loading, clock: Clock) -> Self {
        Self {
            budget: Budget::new(clock),
            loading: RefCell::new(Some(loading)),
            loans: RefCell::default(),
            frames: RefCell::default(),
        }
    }

    pub(super) fn of(lua: &Lua) -> mlua::Result<Rc<Self>> {
        match lua.app_data_ref::<Rc<Self>>() {
            Some(host) => Ok(Rc::clone(&host)),
            None => Err(Error::runtime("there is no game")),
        }
    }

    /// Runs `script` with the game in reach. The outermost script gets a fresh budget.
    pub(super) fn lend<T>(
        &self,
        lua: &Lua,
        game: &mut Game,
        script: impl FnOnce() -> mlua::Result<T>,
    ) -> mlua::Result<T> {
        let is_outermost = self.loans.borrow().is_empty();
        if is_outermost {
            self.budget.renew();
        }
        let result = lua.scope(|scope| {
            self.loans.borrow_mut().push(scope.create_any_userdata_ref_mut(game)?);
            let result = script();
            self.loans.borrow_mut().pop();
            let value = result?;
            self.budget.check()?;
            Ok(value)
        });
        // What a failed script left behind must not count against the next.
        if result.is_err() && is_outermost && is_short_of_memory(lua) {
            self.budget.renew();
            lua.gc_collect()?;
        }
        result
    }

    /// `work` must not call into the interpreter, except through the game.
    pub(super) fn with_game<T>(
        &self,
        work: impl FnOnce(&mut Game) -> mlua::Result<T>,
    ) -> mlua::Result<T> {
        let Some(loan) = self.loans.borrow().last().cloned() else {
            return Err(Error::runtime("the game cannot be reached from here"));
        };
        loan.borrow_mut_scoped(work)?
    }

    pub(super) fn with_loading<T>(&self, work: impl FnOnce(&mut Loading) -> T) -> mlua::Result<T> {
        match self.loading.borrow_mut().as_mut() {
            Some(loading) => Ok(work(loading)),
            None => {
                Err(Error::runtime("declarations belong at the top of a script, not in a handler"))
            }
        }
    }

    /// Does something in play, at a cost in steps.
    pub(super) fn with_turn<T>(
        &self,
        cost: usize,
        work: impl FnOnce(&mut Turn<'_>) -> mlua::Result<T>,
    ) -> mlua::Result<T> {
        self.budget.spend(cost)?;
        let frame = self.frames.borrow().last().map(|frame| (frame.call.clone(), frame.depth));
        let Some((call, depth)) = frame else {
            return Err(Error::runtime(
                "the world is still loading: set this in the world's files, or do it in `on_start`",
            ));
        };
        let result = self.with_game(|game| work(&mut Turn::new(game, &call, depth)))?;
        self.check_not_failed()?;
        Ok(result)
    }

    /// The same, for work whose size shows only in how many changes it makes.
    pub(super) fn with_turn_by_the_change<T>(
        &self,
        cost: usize,
        work: impl FnOnce(&mut Turn<'_>) -> mlua::Result<T>,
    ) -> mlua::Result<T> {
        self.with_turn(cost, |turn| {
            let before = turn.uncommitted();
            let result = work(turn)?;
            self.budget.spend(CHANGE * turn.uncommitted().saturating_sub(before))?;
            Ok(result)
        })
    }

    /// Once something that a script set off has failed, so has the script.
    pub(super) fn check_not_failed(&self) -> mlua::Result<()> {
        if self.with_game(|game| Ok(game.has_failed()))? {
            return Err(Error::runtime("a call that this script made has failed"));
        }
        Ok(())
    }

    /// Whose call is running, once loading is over.
    pub(super) fn actor(&self) -> Option<ThingId> {
        self.frames.borrow().last().map(|frame| frame.call.actor)
    }

    /// Says how the running handler's call went.
    pub(super) fn conclude(&self, outcome: Outcome) {
        if let Some(frame) = self.frames.borrow_mut().last_mut() {
            frame.outcome = Some(outcome);
        }
    }
}

/// Gives scripts a function, in `table`.
pub(super) fn define<A: FromLuaMulti, R: IntoLuaMulti>(
    lua: &Lua,
    table: &Table,
    name: &str,
    function: impl Fn(&Lua, A) -> mlua::Result<R> + 'static,
) -> mlua::Result<()> {
    table.set(name, lua.create_function(function)?)
}

/// Looks at the world, in play or as it loads.
pub(super) fn read<T>(lua: &Lua, look: impl FnOnce(&State) -> T) -> mlua::Result<T> {
    Host::of(lua)?.with_game(|game| Ok(look(game.state())))
}

/// Makes one change to the world, in play.
pub(super) fn change<T>(
    lua: &Lua,
    work: impl FnOnce(&mut Turn<'_>) -> mlua::Result<T>,
) -> mlua::Result<T> {
    Host::of(lua)?.with_turn(CHANGE, work)
}

/// Tells a message of at most `length` bytes, in play.
pub(super) fn speak(
    lua: &Lua,
    length: usize,
    tell: impl FnOnce(&mut Turn<'_>),
) -> mlua::Result<()> {
    if length > LARGEST_VALUE {
        return Err(Error::runtime("that message is too long"));
    }
    Host::of(lua)?.with_turn(MESSAGE + length / BYTES_TOLD_PER_STEP, |turn| {
        tell(turn);
        Ok(())
    })
}

/// Adds to the game, as it loads.
pub(super) fn declare_in_game(lua: &Lua, work: impl FnOnce(&mut Game)) -> mlua::Result<()> {
    Host::of(lua)?.with_game(|game| {
        work(game);
        Ok(())
    })
}

/// Has `handler` run `function` on a turn's call. Returns the outcome that it declared; if it fails, the turn does.
pub(super) fn run(
    lua: &Lua,
    turn: &mut Turn<'_>,
    function: &Function,
    handler: impl FnOnce(Table) -> mlua::Result<()>,
) -> Option<Outcome> {
    let host = Host::of(lua).ok()?;
    if turn.has_failed() {
        return Some(Outcome::Refused);
    }
    let call = turn.call();
    host.frames.borrow_mut().push(Frame { call: call.clone(), depth: turn.depth, outcome: None });
    let result = host.lend(lua, turn.game, || handler(values::call_table(lua, call)?));
    let frame = host.frames.borrow_mut().pop();
    match result {
        Ok(()) => frame?.outcome,
        Err(error) => {
            let (message, mut traceback) = describe(&error);
            // Running out of memory leaves no traceback, but the handler is somewhere to start.
            let info = function.info();
            if traceback.is_empty()
                && let Some(file) = info.short_src
                && let Some(line) = info.line_defined
            {
                traceback = format!("  {file}:{line}: in this handler");
            }
            Some(turn.fail(format!("script error: {message}\n{traceback}").trim_end().to_owned()))
        }
    }
}

/// An error's message, and the lines of its traceback that are in scripts.
pub(super) fn describe(error: &Error) -> (String, String) {
    let (message, traceback) = match error {
        Error::CallbackError { traceback, cause } => {
            let (message, inner) = describe(cause);
            return (message, if inner.is_empty() { script_lines(traceback) } else { inner });
        }
        Error::BadArgument { cause, .. } if matches!(**cause, Error::RuntimeError(_)) => {
            return describe(cause);
        }
        Error::RuntimeError(text)
        | Error::MemoryError(text)
        | Error::SyntaxError { message: text, .. } => {
            let (message, traceback) = text.split_once("stack traceback:").unwrap_or((text, ""));
            (message.trim().to_owned(), script_lines(traceback))
        }
        other => (other.to_string(), String::new()),
    };
    let message = match limit_reached(&message) {
        Some(reason) => format!("{reason} ({message})"),
        None if message.contains("readonly table") || message.contains("is read-only now") => {
            format!(
                "{message}; state belongs on things, as in `world.count = 1`, and a table from a property must be copied and assigned back"
            )
        }
        None => message,
    };
    (message, traceback)
}

fn script_lines(traceback: &str) -> String {
    let lines =
        traceback.lines().map(str::trim).filter(|line| line.to_lowercase().contains(".luau:"));
    lines.take(LONGEST_TRACEBACK).map(|line| format!("  {line}\n")).collect()
}

/// The file and line of the script that is calling.
pub(super) fn position(lua: &Lua) -> Option<(String, usize)> {
    for level in 0..MOST_FRAMES_SEARCHED {
        let place = lua.inspect_stack(level, |frame| {
            let file = frame.source().source?.strip_prefix('=')?.to_owned();
            Some((file, frame.current_line()?))
        });
        if let Some((file, line)) = place.flatten()
            && file.to_lowercase().ends_with(".luau")
        {
            return Some((file, line));
        }
    }
    None
}
