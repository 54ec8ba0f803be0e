//! Luau scripts, in a sandbox.
//!
//! 1. Each script is parsed. `instrument` finds, and guards against, state that would escape the journal.
//!    `mentions` finds the names and conditions that can be checked before play.
//! 2. Each is run once, and all that it may do then is declare: see `declare`, `commands`, `hooks` and `menus`.
//! 3. `pending` settles what needed every script to have run, and `misspellings` checks the names.
//! 4. Every table is frozen. So the only state is that on things, where the journal and the saves see it.
//! 5. In play, `host` lends the game to each handler as it runs, and `budget` stops one that runs away.
//!    `actions`, `making`, `methods`, `story` and `timers` are what a handler can do.
//!
//! ```text
//! local rings = 0
//! after("attack", "gong", function()
//!     rings += 1                              refused at step 1, since `undo` would not see it
//!     world.rings = (world.rings or 0) + 1    one entry in the journal, at step 5
//! end)
//! ```

mod actions;
mod budget;
mod classic;
mod commands;
mod declare;
mod handler;
mod hooks;
mod host;
mod instrument;
mod lines;
mod making;
mod mentions;
mod menus;
mod methods;
mod misspellings;
mod modules;
mod options;
mod pending;
#[cfg(feature = "rulebooks")]
mod rulebook;
mod story;
mod things;
mod timers;
mod values;

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use mlua::{Function, Lua, LuaOptions, StdLib, Table, Value};
use truename::names::{Diagnostic, Severity};

use crate::engine::Game;
use crate::sources::Sources;
use crate::state::State;
use handler::Handler;
use host::{Host, describe};
use lines::Lines;
use mentions::{Mentioned, Named, Names};

use modules::{require, run_module};

/// The API as Luau type definitions, for editors.
pub const TYPE_DEFINITIONS: &str = include_str!("../../data/truename.d.luau");

const PRELUDE: &str = include_str!("../../data/prelude.luau");

struct Script {
    /// As it was written.
    lines: Lines,
    /// As it will run.
    instrumented: String,
}

/// What loading has gathered so far.
#[derive(Default)]
struct Loading {
    /// By file name.
    scripts: HashMap<String, Script>,
    /// What each script returned, or `None` while it runs.
    modules: HashMap<String, Option<Value>>,
    diagnostics: Vec<Diagnostic>,
    /// For `check`: each command's set and key, and a diagnostic that points to its declaration.
    commands: Vec<(String, String, Diagnostic)>,
    pending: pending::Pending,
    /// The lists that the game has handed to scripts, which must be frozen with the scripts' own.
    lists: Vec<Table>,
}

impl Loading {
    fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
    }

    /// Reports an error in running `file`, at the innermost line of any script that it names.
    fn report_failure(&mut self, file: &str, error: &mlua::Error) {
        let (message, traceback) = describe(error);
        let diagnostic = if let Some(at_its_own_line) = self.error_at(&message) {
            at_its_own_line
        } else if let Some(caller) = traceback.lines().find_map(|line| self.error_at(line)) {
            Diagnostic { message, ..caller }
        } else {
            Diagnostic::error("script", file, message)
        };
        self.diagnostics.push(diagnostic);
    }

    /// Reads `game.luau:3: boom`.
    fn error_at(&self, text: &str) -> Option<Diagnostic> {
        let (file, rest) = text.trim().split_once(':')?;
        let (line, message) = rest.split_once(':').unwrap_or((rest, ""));
        let span = self.scripts.get(file)?.lines.span(line.parse().ok()?);
        Some(Diagnostic::error("script", file, message.trim()).at(span))
    }
}

/// A world's scripts, parsed and not yet run.
#[derive(Default)]
pub(crate) struct Scripts {
    loading: Loading,
    /// Those at the top of the world's folder, in name order.
    top_files: Vec<String>,
    /// Those of all the scripts together.
    names: Names,
    #[cfg(feature = "rulebooks")]
    catalogue: Option<Rc<crate::rulebook::Catalogue>>,
}

impl Scripts {
    pub(crate) fn prepare(sources: &Sources) -> Self {
        let mut scripts = Self::default();
        for (file, text) in sources.with_extension("luau") {
            match instrument::prepare(file, text) {
                Ok(prepared) => scripts.add(file, text, prepared),
                Err(errors) => scripts.loading.diagnostics.extend(errors),
            }
        }
        // A scene sets the world's property of its name.
        let scenes: Vec<Rc<str>> = scripts.declared(Named::Scene).map(Rc::from).collect();
        scripts.names.fields.extend(scenes);
        scripts
    }

    fn add(&mut self, file: &str, text: &str, prepared: instrument::Prepared) {
        self.names.extend(prepared.names);
        let script = Script { lines: Lines::new(text), instrumented: prepared.text };
        self.loading.scripts.insert(file.to_owned(), script);
        if !file.contains('/') {
            self.top_files.push(file.to_owned());
        }
    }

    fn declared(&self, wanted: Named) -> impl Iterator<Item = &str> {
        self.names.mentions.iter().filter_map(move |mention| match mention.sort {
            Mentioned::Argument(_, named) if named == wanted => Some(mention.text.as_str()),
            _ => None,
        })
    }

    /// The names of the placeholders that they declare.
    pub(crate) fn function_fields(&self) -> BTreeSet<String> {
        self.declared(Named::Placeholder).map(str::to_owned).collect()
    }

    /// Whether any might have a character follow or walk. A wrong yes only costs a little time.
    pub(crate) fn moves_characters(&self) -> bool {
        story::WALKING.iter().any(|function| self.names.variables.contains(*function))
    }

    /// Reads the markup of each text in quotes. Returns each with its place, and whether it is a template.
    pub(crate) fn load_markup(&self, state: &mut State) -> Vec<(String, Diagnostic, bool)> {
        if self.names.literals.is_empty() {
            return Vec::new();
        }
        // Only Luau knows all of its escapes.
        let Ok(lua) = Lua::new_with(StdLib::NONE, LuaOptions::default()) else { return Vec::new() };
        let mut texts = Vec::new();
        for literal in &self.names.literals {
            if let Ok(text) = lua.load(format!("return {}", literal.source)).eval::<String>() {
                state.load_markup(&text);
                texts.push((text, literal.place.clone(), literal.is_a_template));
            }
        }
        texts
    }

    /// The properties that they may set, unless one of them could not be read.
    pub(crate) fn property_names(&self) -> Option<BTreeSet<Rc<str>>> {
        if self.loading.has_errors() { None } else { Some(self.names.fields.clone()) }
    }

    /// The mistakes that can be found without a world to run the scripts in.
    pub(crate) fn into_diagnostics(self) -> Vec<Diagnostic> {
        self.loading.diagnostics
    }

    #[cfg(feature = "rulebooks")]
    pub(crate) fn with_rulebook(self, catalogue: Option<Rc<crate::rulebook::Catalogue>>) -> Self {
        Self { catalogue, ..self }
    }

    /// Returns where each command was declared, and all the mistakes.
    pub(crate) fn run(
        mut self,
        game: &mut Game,
    ) -> (Vec<(String, String, Diagnostic)>, Vec<Diagnostic>) {
        if self.loading.scripts.is_empty() {
            return (Vec::new(), self.loading.diagnostics);
        }
        let host = Rc::new(Host::new(std::mem::take(&mut self.loading), Rc::clone(&game.clock)));
        let result = self.run_in(&host, game);
        let Loading { commands, mut diagnostics, .. } = host.loading.take().unwrap_or_default();
        if let Err(error) = result {
            diagnostics.push(Diagnostic::error("script", "", describe(&error).0));
        }
        diagnostics
            .sort_by_key(|found| (found.file.clone(), found.span.as_ref().map(|span| span.start)));
        // A declaration in a loop makes the same mistake each time round.
        diagnostics.dedup();
        (commands, diagnostics)
    }

    fn run_in(self, host: &Rc<Host>, game: &mut Game) -> mlua::Result<()> {
        let lua = interpreter(host)?;
        #[cfg(feature = "rulebooks")]
        rulebook::install(&lua, self.catalogue)?;
        let end_loading: Function =
            lua.load(PRELUDE).set_name("=truename").call(budget::install(&lua)?)?;

        for file in &self.top_files {
            if let Err(error) = host.lend(&lua, game, || run_module(&lua, file)) {
                host.with_loading(|loading| loading.report_failure(file, &error))?;
            }
        }

        let pending = host.with_loading(|loading| std::mem::take(&mut loading.pending))?;
        let mut found = pending.finish(game);
        found.extend(misspellings::find(&lua, game, self.names)?);
        host.with_loading(|loading| {
            // What a broken script would have declared is unknown, so missing names prove nothing.
            if loading.has_errors() {
                found.retain(|diagnostic| diagnostic.id == "bad-condition");
            }
            loading.diagnostics.extend(found);
        })?;

        let mut tables = host.lend(&lua, game, || end_loading.call::<Vec<Table>>(()))?;
        tables.extend(host.with_loading(|loading| std::mem::take(&mut loading.lists))?);
        tables.extend(lua.type_metatable::<mlua::LuaString>());
        tables.push(lua.globals());
        for table in tables {
            table.set_readonly(true);
        }
        Ok(())
    }
}

fn interpreter(host: &Rc<Host>) -> mlua::Result<Lua> {
    let libraries = StdLib::TABLE | StdLib::STRING | StdLib::MATH | StdLib::UTF8 | StdLib::BIT;
    let lua = Lua::new_with(libraries, LuaOptions::default())?;
    lua.set_app_data(Rc::clone(host));
    lua.globals().set("require", lua.create_function(|lua, path: String| require(lua, &path))?)?;
    declare::install(&lua)?;
    hooks::install(&lua)?;
    menus::install(&lua)?;
    actions::install(&lua)?;
    classic::install(&lua)?;
    making::install(&lua)?;
    story::install(&lua)?;
    things::install(&lua)?;
    timers::install(&lua)?;
    Ok(lua)
}
