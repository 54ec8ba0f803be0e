//! Lending the game to a script while it runs.
//!
//! A script's calls come back through the interpreter, which cannot carry a borrow. So the game is
//! moved into the host for as long as the script runs, and each call moves it out again. A call that
//! sets off another script just moves it in once more.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use mlua::{Error, Function, Lua, Table};
use truename::command::Outcome;

use super::budget::{Budget, limit_reached};
use super::{Loading, values};
use crate::{Call, Game, ThingId, Turn};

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
    game: Cell<Option<Box<Game>>>,
    /// Empty games, to leave in the real one's place.
    #[expect(clippy::vec_box, reason = "the boxes are handed around whole")]
    spares: RefCell<Vec<Box<Game>>>,
    frames: RefCell<Vec<Frame>>,
}

impl Host {
    pub(super) fn new(loading: Loading) -> Self {
        Self {
            budget: Budget::default(),
            loading: RefCell::new(Some(loading)),
            game: Cell::new(None),
            spares: RefCell::default(),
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
        let is_outermost = self.frames.borrow().len() <= 1;
        if is_outermost {
            self.budget.renew();
        }
        let mut lent = self.spares.borrow_mut().pop().unwrap_or_default();
        std::mem::swap(game, &mut lent);
        self.game.set(Some(lent));
        let result = script().and_then(|result| self.budget.check().map(|()| result));
        if let Some(mut lent) = self.game.take() {
            std::mem::swap(game, &mut lent);
            self.spares.borrow_mut().push(lent);
        }
        if result.is_err() && is_outermost {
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
        let mut game = self
            .game
            .take()
            .ok_or_else(|| Error::runtime("the game cannot be reached from here"))?;
        let result = work(&mut game);
        self.game.set(Some(game));
        result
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
