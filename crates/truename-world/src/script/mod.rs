//! Luau scripts, in a sandbox.
//!
//! Loading runs each script once, and all that it may do then is declare. Afterwards every table is
//! frozen, so the only state is that on things, where the journal and the saves can see it.
//!
//! - `instrument` finds, and guards against, state that would escape. `mentions` finds what else can
//!   be checked before play, and `misspellings` checks it.
//! - `host` lends the game to a script while it runs, and `budget` stops one that runs away.
//! - `declare` and `commands` are what a script can say as it loads. `actions`, `making`, `story`, `things` and
//!   `timers` are what it can do in play. `options` and `values` carry data across.

mod actions;
mod budget;
mod classic;
mod commands;
mod declare;
mod handler;
mod host;
mod instrument;
mod making;
mod mentions;
mod misspellings;
mod modules;
mod options;
#[cfg(feature = "rulebooks")]
mod rulebook;
mod story;
mod things;
mod timers;
mod values;

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use mlua::{Function, Lua, LuaOptions, StdLib, Table, Value};
use truename::names::Diagnostic;

use crate::engine::Game;
use crate::sources::Sources;
use crate::state::State;
use handler::Handler;
use host::{Host, describe};
use mentions::{Literal, Mention, Mentioned, Named};
use misspellings::Vocabulary;
use modules::{require, run_module};

/// The API as Luau type definitions, for editors.
pub const TYPE_DEFINITIONS: &str = include_str!("../../data/truename.d.luau");

const PRELUDE: &str = include_str!("../../data/prelude.luau");

/// What loading has gathered so far.
#[derive(Default)]
struct Loading {
    /// Each script's text as written and as it will run, by its name.
    scripts: HashMap<String, (String, String)>,
    /// What each script returned, or `None` while it runs.
    modules: HashMap<String, Option<Value>>,
    diagnostics: Vec<Diagnostic>,
    /// For `check`: each command's set and key, and a diagnostic that points to its declaration.
    commands: Vec<(String, String, Diagnostic)>,
    pending: declare::Pending,
    /// The lists that the game has handed to scripts, which must be frozen with the scripts' own.
    lists: Vec<Table>,
}

/// A world's scripts, parsed and not yet run.
#[derive(Default)]
pub(crate) struct Scripts {
    loading: Loading,
    /// Those at the top of the world's folder, in name order.
    top_files: Vec<String>,
    mentions: Vec<Mention>,
    fields: BTreeSet<Rc<str>>,
    functions: BTreeSet<String>,
    literals: Vec<Literal>,
    #[cfg(feature = "rulebooks")]
    catalogue: Option<Rc<crate::rulebook::Catalogue>>,
}

impl Scripts {
    pub(crate) fn prepare(sources: &Sources) -> Self {
        let (mut scripts, mut functions) = (Self::default(), BTreeSet::new());
        for (file, text) in sources.with_extension("luau") {
            match instrument::prepare(file, text) {
                Ok(prepared) => {
                    scripts.mentions.extend(prepared.names.mentions);
                    scripts.fields.extend(prepared.names.fields);
                    functions.extend(prepared.names.functions);
                    scripts.literals.extend(prepared.names.literals);
                    scripts
                        .loading
                        .scripts
                        .insert(file.to_owned(), (text.to_owned(), prepared.text));
                    if !file.contains('/') {
                        scripts.top_files.push(file.to_owned());
                    }
                }
                Err(found) => scripts.loading.diagnostics.extend(found),
            }
        }
        // What a script gives to a function of its own is its own business.
        scripts.mentions.retain(|mention| match mention.sort {
            // So may an `id` be, in a table of its own.
            Mentioned::Argument("id", _) => !scripts.fields.contains("id"),
            Mentioned::Argument(function, _) => !functions.contains(function),
            Mentioned::Asked => !functions.contains("holds"),
            _ => true,
        });
        let scenes: Vec<Rc<str>> = scripts.declaring(Named::Scene).map(Rc::from).collect();
        scripts.fields.extend(scenes);
        Self { functions, ..scripts }
    }

    fn declaring(&self, sort: Named) -> impl Iterator<Item = &str> {
        let is_wanted =
            move |one: &&Mention| matches!(one.sort, Mentioned::Argument(_, own) if own == sort);
        self.mentions.iter().filter(is_wanted).map(|one| one.text.as_str())
    }

    /// The names of the placeholders that they declare.
    pub(crate) fn function_fields(&self) -> BTreeSet<String> {
        self.declaring(Named::Placeholder).map(str::to_owned).collect()
    }

    /// Whether any might have a character follow or walk.
    pub(crate) fn moves_characters(&self) -> bool {
        self.mentions.iter().any(|one| {
            one.sort == Mentioned::Global
                && story::WALKING.contains(&one.text.as_str())
                && !self.functions.contains(&one.text)
        })
    }

    /// Reads the markup of each text in quotes. Returns each with its place, and whether it is a template.
    pub(crate) fn load_markup(&self, state: &mut State) -> Vec<(String, Diagnostic, bool)> {
        if self.literals.is_empty() {
            return Vec::new();
        }
        // Only Luau knows all of its escapes.
        let Ok(lua) = Lua::new_with(StdLib::NONE, LuaOptions::default()) else { return Vec::new() };
        let mut texts = Vec::new();
        for Literal { source, place, is_a_template } in &self.literals {
            if let Ok(text) = lua.load(format!("return {source}")).eval::<String>() {
                state.load_markup(&text);
                texts.push((text, place.clone(), *is_a_template));
            }
        }
        texts
    }

    /// The properties that they may set, unless one of them could not be read.
    pub(crate) fn property_names(&self) -> Option<BTreeSet<Rc<str>>> {
        self.loading.diagnostics.is_empty().then(|| self.fields.clone())
    }

    /// The mistakes that can be found without a world to run the scripts in.
    pub(crate) fn into_mistakes(self) -> Vec<Diagnostic> {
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
        let failure = self.run_in(&host, game).err();
        let Loading { commands, mut diagnostics, .. } = host.loading.take().unwrap_or_default();
        diagnostics
            .extend(failure.map(|error| Diagnostic::error("script", "", describe(&error).0)));
        diagnostics
            .sort_by_key(|found| (found.file.clone(), found.span.as_ref().map(|span| span.start)));
        diagnostics.dedup();
        (commands, diagnostics)
    }

    fn run_in(self, host: &Rc<Host>, game: &mut Game) -> mlua::Result<()> {
        let lua = interpreter(host)?;
        #[cfg(feature = "rulebooks")]
        rulebook::install(&lua, self.catalogue)?;
        let freeze: Function =
            lua.load(PRELUDE).set_name("=truename").call(budget::install(&lua)?)?;

        for file in &self.top_files {
            if let Err(error) = host.lend(&lua, game, || run_module(&lua, file)) {
                host.with_loading(|loading| {
                    loading.diagnostics.push(locate(loading, file, &error))
                })?;
            }
        }
        let pending = host.with_loading(|loading| std::mem::take(&mut loading.pending))?;
        let mut found = pending.finish(game);
        let vocabulary = Vocabulary::new(&lua, game, &self.mentions, self.functions)?;
        for mention in &self.mentions {
            found.extend(vocabulary.mistakes_in(game, mention));
        }
        let lists = host.with_loading(|loading| {
            // What a broken script would have declared is unknown, so missing names prove nothing.
            found.retain(|one| loading.diagnostics.is_empty() || one.id == "bad-condition");
            loading.diagnostics.extend(found);
            std::mem::take(&mut loading.lists)
        })?;
        let made = host.lend(&lua, game, || freeze.call::<Vec<Table>>(()))?;
        let strings = lua.type_metatable::<mlua::LuaString>();
        for table in made.into_iter().chain(lists).chain(strings).chain([lua.globals()]) {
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
    actions::install(&lua)?;
    classic::install(&lua)?;
    making::install(&lua)?;
    story::install(&lua)?;
    things::install(&lua)?;
    timers::install(&lua)?;
    Ok(lua)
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
