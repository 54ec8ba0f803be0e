//! Lending the game to a script while it runs.
//!
//! A script's calls come back through the interpreter, which cannot carry a Rust borrow. So the borrow
//! is wrapped in a value of the interpreter's own, which it revokes when the script returns. A call
//! that sets off another script lends its own borrow in the same way.

use std::cell::RefCell;
use std::rc::Rc;

use mlua::{AnyUserData, Error, Function, Lua, Table};
use truename::command::Outcome;

use super::budget::{Budget, CHANGE, is_short_of_memory, limit_reached};
use super::{Loading, values};
use crate::engine::{Call, Clock, Game, Turn};
use crate::state::ThingId;

/// More lines of traceback than this are left out.
const LONGEST_TRACEBACK: usize = 12;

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
        lua.app_data_ref::<Rc<Self>>()
            .map(|host| Rc::clone(&host))
            .ok_or_else(|| Error::runtime("there is no game"))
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
            let result = script().and_then(|result| self.budget.check().map(|()| result));
            self.loans.borrow_mut().pop();
            result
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
        let loan = self.loans.borrow().last().cloned();
        loan.ok_or_else(|| Error::runtime("the game cannot be reached from here"))?
            .borrow_mut_scoped(work)?
    }

    pub(super) fn with_loading<T>(&self, work: impl FnOnce(&mut Loading) -> T) -> mlua::Result<T> {
        let mut loading = self.loading.borrow_mut();
        loading.as_mut().map(work).ok_or_else(|| {
            Error::runtime("declarations belong at the top of a script, not in a handler")
        })
    }

    /// Does something in play, at a cost in steps.
    pub(super) fn with_turn<T>(
        &self,
        cost: usize,
        work: impl FnOnce(&mut Turn<'_>) -> mlua::Result<T>,
    ) -> mlua::Result<T> {
        self.budget.spend(cost)?;
        let frame = self.frames.borrow().last().map(|frame| (frame.call.clone(), frame.depth));
        let (call, depth) = frame.ok_or_else(|| {
            Error::runtime(
                "the world is still loading: set this in the world's files, or do it in `on_start`",
            )
        })?;
        let result = self.with_game(|game| work(&mut Turn::new(game, &call, depth)))?;
        self.check_not_failed().map(|()| result)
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
        self.with_game(|game| {
            if game.has_failed() {
                Err(Error::runtime("a call that this script made has failed"))
            } else {
                Ok(())
            }
        })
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
            if let (true, Some(file), Some(line)) =
                (traceback.is_empty(), info.short_src, info.line_defined)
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
    let lines = traceback.lines().map(str::trim).filter(|line| line.contains(".luau:"));
    lines.take(LONGEST_TRACEBACK).map(|line| format!("  {line}\n")).collect()
}

/// The file and line of the script that is calling.
pub(super) fn position(lua: &Lua) -> Option<(String, usize)> {
    (0..8).find_map(|level| {
        lua.inspect_stack(level, |frame| {
            let file = frame.source().source?.strip_prefix('=')?.to_owned();
            Some((file, frame.current_line()?))
                .filter(|(file, _)| file.to_lowercase().ends_with(".luau"))
        })?
    })
}
