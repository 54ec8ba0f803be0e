//! What is wrong with the names that a script [mentions](super::mentions), and would otherwise show only in play.
//!
//! A function, a method, an id or the like must be one that exists. But Luau has no types here, so a field
//! could be of any table. One is taken for a misspelling only if both of these hold:
//!
//! 1. It is only ever read, or only ever assigned to, and is nowhere else in the world's files.
//! 2. It is near the name of a flag, a property or one of the engine's fields.
//!
//! ```text
//! cup.opne = true        nothing ever reads `opne`; did you mean `open`?
//! cup.polished = true    nothing, since it is near no known name
//! ```

use std::collections::{BTreeSet, HashMap, HashSet};

use mlua::{Lua, Table, Value};
use truename::command::{Command, CommandSet};
use truename::internal::nearest;
use truename::names::{Diagnostic, fold};

use super::TYPE_DEFINITIONS;
use super::mentions::{Mention, Mentioned, Named, Names};
use crate::engine::{Game, SERVERS_KEYS};
use crate::state::all_flag_names;
use crate::suggest::suggesting;

/// Each suggestion is a search of all the known names, and nobody reads more than this many.
const MOST_SUGGESTIONS: usize = 100;

/// Suggests what was meant, until it has done so often enough.
#[derive(Default)]
pub(super) struct Suggestions {
    made: usize,
}

impl Suggestions {
    pub(super) fn add<'k>(
        &mut self,
        diagnostic: Diagnostic,
        word: &str,
        known: impl IntoIterator<Item = &'k str>,
    ) -> Diagnostic {
        self.made += 1;
        if self.made > MOST_SUGGESTIONS { diagnostic } else { suggesting(diagnostic, word, known) }
    }
}

/// Every name that a command has, or will have on a server.
pub(super) fn command_names(game: &Game) -> impl Iterator<Item = &str> {
    let names = game.sets().flat_map(CommandSet::commands).flat_map(Command::names);
    names.chain(&game.state().channels).map(String::as_str).chain(SERVERS_KEYS)
}

/// Call it once every script has run. It also compiles the conditions that they mention.
pub(super) fn find(lua: &Lua, game: &mut Game, names: Names) -> mlua::Result<Vec<Diagnostic>> {
    let Names { mut mentions, fields, functions, .. } = names;
    // What a script gives to a function of its own is its own business.
    mentions.retain(|mention| match mention.sort {
        // So may an `id` be, in a table of its own.
        Mentioned::Argument("id", _) => !fields.contains("id"),
        Mentioned::Argument(function, _) => !functions.contains(function),
        Mentioned::Asked => !functions.contains("holds"),
        _ => true,
    });
    let mut checker = Checker::new(lua, game, &mentions, functions)?;
    let mut found = Vec::new();
    for mention in &mentions {
        match mention.sort {
            Mentioned::Asked | Mentioned::Case => {
                let place = Diagnostic { id: "bad-condition", ..mention.place.clone() };
                found.extend(game.state_mut().load_condition(&mention.text, &place));
            }
            Mentioned::Global => found.extend(checker.check_global(mention)),
            Mentioned::Method => found.extend(checker.check_method(game, mention)),
            Mentioned::Read | Mentioned::Written => {
                found.extend(checker.check_field(game, mention))
            }
            Mentioned::Argument(_, named) => {
                found.extend(checker.check_argument(game, named, mention))
            }
        }
    }
    Ok(found)
}

/// How many times a field's word is in the world's files.
#[derive(Default)]
struct Uses {
    /// In any way, even in a comment.
    all: usize,
    reads: usize,
    writes: usize,
}

struct Checker {
    globals: BTreeSet<String>,
    methods: BTreeSet<String>,
    commands: HashSet<String>,
    /// Those that the engine gives to things and calls.
    fields: BTreeSet<&'static str>,
    uses: HashMap<String, Uses>,
    suggestions: Suggestions,
}

impl Checker {
    /// `functions` are those that the scripts define, as globals or as methods.
    fn new(
        lua: &Lua,
        game: &Game,
        mentions: &[Mention],
        functions: BTreeSet<String>,
    ) -> mlua::Result<Self> {
        let mut methods = functions;
        methods.extend(keys(&lua.globals().get("string")?));
        methods.extend(defined_before('(').map(str::to_owned));
        Ok(Self {
            globals: keys(&lua.globals()).collect(),
            methods,
            commands: command_names(game).map(str::to_owned).collect(),
            fields: defined_before(':').chain(all_flag_names()).collect(),
            uses: count_uses(game, mentions),
            suggestions: Suggestions::default(),
        })
    }

    fn check_global(&mut self, mention: &Mention) -> Option<Diagnostic> {
        if self.globals.contains(&mention.text) {
            return None;
        }
        let warning = there_is_no("unknown-name", "function or variable called", mention);
        Some(self.suggestions.add(warning, &mention.text, self.globals.iter().map(String::as_str)))
    }

    fn check_method(&mut self, game: &Game, mention: &Mention) -> Option<Diagnostic> {
        let name = &mention.text;
        // A table of the script's own may have been given it as a field.
        if self.methods.contains(name) || game.state().is_a_declared_property(name) {
            return None;
        }
        let warning = there_is_no("unknown-name", "method called", mention);
        Some(self.suggestions.add(warning, name, self.methods.iter().map(String::as_str)))
    }

    fn check_field(&self, game: &Game, mention: &Mention) -> Option<Diagnostic> {
        let Mention { sort, text, place } = mention;
        let uses = self.uses.get(text)?;
        let (alike, lacking) = match sort {
            Mentioned::Written => (uses.writes, "reads"),
            _ => (uses.reads, "sets"),
        };
        if uses.all > alike || self.fields.contains(text.as_str()) || self.methods.contains(text) {
            return None;
        }
        let properties = game.state().declared_properties().filter(|property| property != text);
        let near = nearest(text, self.fields.iter().copied().chain(properties))?;
        let message = format!("nothing ever {lacking} `{text}`");
        let warning = Diagnostic { id: "unknown-name", message, ..place.clone() }.as_warning();
        Some(warning.help(format!("did you mean `{near}`?")))
    }

    fn check_argument(
        &mut self,
        game: &Game,
        named: Named,
        mention: &Mention,
    ) -> Option<Diagnostic> {
        let (state, name) = (game.state(), mention.text.as_str());
        let warning = |id, noun| there_is_no(id, noun, mention);
        let suggestions = &mut self.suggestions;
        Some(match named {
            Named::Thing if state.find(name).is_none() => {
                let ids = state.all().map(|thing| state.id(thing));
                suggestions.add(warning("unknown-id", "room or thing with the id"), name, ids)
            }
            Named::Kind if state.kind(name).is_none() => {
                suggestions.add(warning("unknown-kind", "kind"), name, state.kinds())
            }
            Named::Timer if game.declared_timer(name).is_none() => {
                warning("unknown-name", "timer called")
            }
            Named::Menu if game.menu_names().all(|menu| menu != name) => {
                suggestions.add(warning("unknown-menu", "menu"), name, game.menu_names())
            }
            Named::Set if game.set(name).is_none() => {
                let sets = game.sets().map(CommandSet::name);
                suggestions.add(warning("unknown-set", "set"), name, sets)
            }
            Named::Command if !self.commands.contains(&fold(name)) => {
                suggestions.add(warning("unknown-verb", "command"), name, command_names(game))
            }
            _ => return None,
        })
    }
}

fn there_is_no(id: &'static str, noun: &str, mention: &Mention) -> Diagnostic {
    let message = format!("there is no {noun} `{}`", mention.text);
    Diagnostic { id, message, ..mention.place.clone() }.as_warning()
}

fn count_uses(game: &Game, mentions: &[Mention]) -> HashMap<String, Uses> {
    let mut uses: HashMap<String, Uses> = HashMap::new();
    for Mention { sort, text, .. } in mentions {
        match sort {
            Mentioned::Read | Mentioned::Method => uses.entry(text.clone()).or_default().reads += 1,
            Mentioned::Written => uses.entry(text.clone()).or_default().writes += 1,
            _ => {}
        }
    }
    let files = [game.sources.with_extension("toml"), game.sources.with_extension("luau")].concat();
    for word in files.into_iter().flat_map(|(_, text)| words(text)) {
        if let Some(uses) = uses.get_mut(word) {
            uses.all += 1;
        }
    }
    uses
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
}

fn keys(table: &Table) -> impl Iterator<Item = String> {
    table.pairs::<String, Value>().flatten().map(|(name, _)| name)
}

/// The names that the type definitions give to things and calls: methods before `(`, and fields before `:`.
fn defined_before(mark: char) -> impl Iterator<Item = &'static str> {
    let lines =
        TYPE_DEFINITIONS.lines().take_while(|line| !line.starts_with("export type Handler"));
    let starts = lines.filter_map(move |line| Some(line.trim().split_once(mark)?.0));
    starts
        .map(|start| start.trim_start_matches("function "))
        .filter(|name| words(name).count() == 1)
}
