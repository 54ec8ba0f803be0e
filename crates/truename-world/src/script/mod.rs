//! Luau scripts, in a sandbox.
//!
//! Loading runs each script once, and all that it may do then is declare. Afterwards every table is
//! frozen, so the only state is that on things, where the journal and the saves can see it.
//!
//! - `instrument` finds, and guards against, state that would escape.
//! - `host` lends the game to a script while it runs, and `budget` stops one that runs away.
//! - `declare` and `commands` are what a script can say as it loads; `actions` and `things` are what
//!   it can do in play. `options` and `values` carry data across.

mod actions;
mod budget;
mod commands;
mod declare;
mod host;
mod instrument;
mod options;
mod rulebook;
mod things;
mod values;

use std::collections::HashMap;
use std::rc::Rc;

use mlua::{Function, Lua, LuaOptions, StdLib, Table, Value};
use truename::command::Outcome;
use truename::names::Diagnostic;

use crate::load::{Sources, suggesting};
use crate::{Game, Turn};
use host::{Host, describe};

/// The API as Luau type definitions, for editors.
pub const TYPE_DEFINITIONS: &str = include_str!("../../data/truename.d.luau");

const PRELUDE: &str = include_str!("../../data/prelude.luau");

/// Where the scripts declared each command, for `check`.
#[derive(Debug, Default)]
pub(crate) struct Declarations {
    /// The set, the command's key, and a diagnostic that points there.
    pub commands: Vec<(String, String, Diagnostic)>,
}

/// What loading has gathered so far.
#[derive(Default)]
struct Loading {
    /// Each script's text as written and as it will run, by its name.
    scripts: HashMap<String, (String, String)>,
    /// What each script returned, or `None` while it runs.
    modules: HashMap<String, Option<Value>>,
    diagnostics: Vec<Diagnostic>,
    declarations: Declarations,
    pending: declare::Pending,
    mentions: Vec<instrument::Mention>,
}

/// The mistakes that can be found without a world to run the scripts in.
pub(crate) fn check_alone(sources: &Sources) -> Vec<Diagnostic> {
    let scripts = sources.with_extension("luau");
    scripts
        .into_iter()
        .filter_map(|(file, text)| instrument::prepare(file, text).err())
        .flatten()
        .collect()
}

/// Runs the scripts at the top of the world's folder, in name order.
pub(crate) fn load(game: &mut Game, sources: &Sources) -> (Declarations, Vec<Diagnostic>) {
    let scripts = sources.with_extension("luau");
    let mut loading = Loading::default();
    for &(file, text) in &scripts {
        match instrument::prepare(file, text) {
            Ok((prepared, mentions)) => {
                loading.mentions.extend(mentions);
                drop(loading.scripts.insert(file.to_owned(), (text.to_owned(), prepared)))
            }
            Err(found) => loading.diagnostics.extend(found),
        }
    }
    if loading.scripts.is_empty() {
        return (loading.declarations, loading.diagnostics);
    }
    let host = Rc::new(Host::new(loading));
    let files: Vec<&str> =
        scripts.iter().map(|(file, _)| *file).filter(|file| !file.contains('/')).collect();
    let failure = run_all(&host, game, &files).err();
    let mut loading = host.loading.take().unwrap_or_default();
    loading
        .diagnostics
        .extend(failure.map(|error| Diagnostic::error("script", "", describe(&error).0)));
    loading
        .diagnostics
        .sort_by_key(|found| (found.file.clone(), found.span.as_ref().map(|span| span.start)));
    loading.diagnostics.dedup();
    (loading.declarations, loading.diagnostics)
}

fn run_all(host: &Rc<Host>, game: &mut Game, files: &[&str]) -> mlua::Result<()> {
    let libraries = StdLib::TABLE | StdLib::STRING | StdLib::MATH | StdLib::UTF8 | StdLib::BIT;
    let lua = Lua::new_with(libraries, LuaOptions::default())?;
    lua.set_app_data(Rc::clone(host));
    lua.globals().set("require", lua.create_function(|lua, path: String| require(lua, &path))?)?;
    declare::install(&lua)?;
    actions::install(&lua)?;
    things::install(&lua)?;
    rulebook::install(&lua)?;
    let freeze: Function = lua.load(PRELUDE).set_name("=truename").call(budget::install(&lua)?)?;

    for file in files {
        if host.with_loading(|loading| loading.scripts.contains_key(*file))?
            && let Err(error) = host.lend(&lua, game, || run_module(&lua, file))
        {
            host.with_loading(|loading| loading.diagnostics.push(locate(loading, file, &error)))?;
        }
    }
    let pending = host.with_loading(|loading| std::mem::take(&mut loading.pending))?;
    let mut found = pending.finish(game);
    for mention in host.with_loading(|loading| std::mem::take(&mut loading.mentions))? {
        found.extend(misspelt(&lua, game, mention)?);
    }
    host.with_loading(|loading| {
        // What a broken script would have declared is unknown, so missing names prove nothing.
        found.retain(|_| loading.diagnostics.is_empty());
        loading.diagnostics.extend(found);
    })?;
    host.lend(&lua, game, || freeze.call::<Vec<Table>>(()))?
        .iter()
        .for_each(|table| table.set_readonly(true));
    lua.globals().set_readonly(true);
    lua.type_metatable::<mlua::LuaString>()
        .iter()
        .for_each(|table: &Table| table.set_readonly(true));
    Ok(())
}

/// A warning if a global or an id does not exist, which would otherwise show only in play.
fn misspelt(
    lua: &Lua,
    game: &Game,
    mention: instrument::Mention,
) -> mlua::Result<Option<Diagnostic>> {
    let (instrument::Mention { name, is_id, warning }, state) = (mention, game.state());
    if is_id {
        return Ok(state
            .find(&name)
            .is_none()
            .then(|| suggesting(warning, &name, state.all().map(|thing| state.id(thing)))));
    }
    if lua.globals().contains_key(name.as_str())? {
        return Ok(None);
    }
    let mut known: Vec<String> =
        lua.globals().pairs::<String, Value>().flatten().map(|(name, _)| name).collect();
    known.sort();
    Ok(Some(suggesting(warning, &name, known.iter().map(String::as_str))))
}

/// `require("./lib/name")`: a script in the world's folder, relative to the one that asks.
fn require(lua: &Lua, path: &str) -> mlua::Result<Value> {
    let caller = host::position(lua).map(|(file, _)| file).unwrap_or_default();
    let mut parts: Vec<&str> = caller.split('/').collect();
    parts.pop();
    let outside = || mlua::Error::runtime(format!("`{path}` is outside the world's folder"));
    if path.starts_with(['/', '\\', '@', '~']) || path.contains(':') {
        return Err(outside());
    }
    for part in path.trim_end_matches(".luau").split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop().ok_or_else(outside)?),
            name => parts.push(name),
        }
    }
    if Host::of(lua)?.loading.borrow().is_none() {
        return Err(mlua::Error::runtime(
            "`require` belongs at the top of a script, not in a handler",
        ));
    }
    run_module(lua, &format!("{}.luau", parts.join("/")))
}

fn run_module(lua: &Lua, file: &str) -> mlua::Result<Value> {
    let host = Host::of(lua)?;
    match host.with_loading(|loading| loading.modules.get(file).cloned())? {
        Some(Some(result)) => return Ok(result),
        Some(None) => {
            return Err(mlua::Error::runtime(format!("`{file}` requires itself, directly or not")));
        }
        None => {}
    }
    let source = host
        .with_loading(|loading| loading.scripts.get(file).map(|(_, prepared)| prepared.clone()))?;
    let source = source
        .ok_or_else(|| mlua::Error::runtime(format!("there is no working script `{file}`")))?;
    host.with_loading(|loading| loading.modules.insert(file.to_owned(), None))?;
    let result = lua
        .load(source)
        .set_name(format!("={file}"))
        .set_mode(mlua::chunk::ChunkMode::Text)
        .call::<Value>(());
    host.with_loading(|loading| {
        loading.modules.insert(file.to_owned(), Some(result.clone().unwrap_or_default()))
    })?;
    result
}

/// An error in running `file`, at the innermost line of any script that it names.
fn locate(loading: &Loading, file: &str, error: &mlua::Error) -> Diagnostic {
    let (message, traceback) = describe(error);
    let place = |text: &str| {
        let (file, rest) = text.trim().split_once(':')?;
        let (line, rest) = rest.split_once(':').unwrap_or((rest, ""));
        Some((loading.scripts.get_key_value(file)?, line.parse().ok()?, rest.trim().to_owned()))
    };
    match place(&message).or_else(|| {
        traceback.lines().find_map(place).map(|(script, line, _)| (script, line, message.clone()))
    }) {
        Some(((file, (text, _)), line, message)) => {
            Diagnostic::error("script", file, message).at(instrument::line_span(text, line))
        }
        None => Diagnostic::error("script", file, message),
    }
}

/// A script's function, as something that the game can run.
#[derive(Clone)]
struct Handler {
    /// Keeps the interpreter alive, which a function alone does not.
    lua: Lua,
    function: Function,
}

impl Handler {
    fn new(lua: &Lua, function: Function) -> Self {
        Self { lua: lua.clone(), function }
    }

    /// The outcome that the script declared, if it did.
    fn run(&self, turn: &mut Turn<'_>, subject: Option<crate::ThingId>) -> Option<Outcome> {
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

    fn into_effect(self) -> crate::Effect {
        crate::Effect::new(move |turn| self.run(turn, turn.direct()).unwrap_or(Outcome::Done))
    }
}
