//! What is wrong with the names that a script [mentions](super::mentions), and would otherwise show only in play.
//!
//! Luau has no types here, so a field could be of any table. One is taken for a slip only if it is near a
//! known name, and nothing else in the world's files has its spelling.

use std::collections::{BTreeSet, HashMap};

use mlua::{Lua, Table, Value};
use truename::command::{Command, CommandSet};
use truename::internal::{fold, nearest};
use truename::names::Diagnostic;

use super::TYPE_DEFINITIONS;
use super::mentions::{Mention, Mentioned, Named};
use crate::engine::{Game, SERVERS_KEYS};
use crate::state::all_flag_names;
use crate::suggest::suggesting;

pub(super) struct Vocabulary {
    globals: BTreeSet<String>,
    methods: BTreeSet<String>,
    /// Those that the engine gives to things and calls.
    fields: BTreeSet<&'static str>,
    /// For each field, how many times its word is in the world's files other than as a field that is
    /// read, and other than as one that is assigned to.
    other_uses: HashMap<String, [usize; 2]>,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
}

fn keys(table: &Table) -> impl Iterator<Item = String> {
    table.pairs::<String, Value>().flatten().map(|(name, _)| name)
}

/// The names that the type definitions give to things and calls, before each `mark`.
fn defined(mark: char) -> impl Iterator<Item = &'static str> {
    let lines =
        TYPE_DEFINITIONS.lines().take_while(|line| !line.starts_with("export type Handler"));
    let names = lines.filter_map(move |line| {
        Some(line.trim().split_once(mark)?.0.trim_start_matches("function "))
    });
    names.filter(|name| words(name).count() == 1)
}

impl Vocabulary {
    /// `functions` are those that the scripts define, as globals or as methods.
    pub(super) fn new(
        lua: &Lua,
        game: &Game,
        mentions: &[Mention],
        functions: BTreeSet<String>,
    ) -> mlua::Result<Self> {
        let mut methods = functions;
        methods.extend(keys(&lua.globals().get("string")?).chain(defined('(').map(str::to_owned)));
        let fields: BTreeSet<&str> = defined(':').chain(all_flag_names()).collect();

        let is_a_field = |one: &&Mention| {
            matches!(one.sort, Mentioned::Read | Mentioned::Written | Mentioned::Method)
        };
        let mut other_uses: HashMap<String, [usize; 2]> =
            mentions.iter().filter(is_a_field).map(|one| (one.text.clone(), [0, 0])).collect();
        let files = ["toml", "luau"].into_iter().flat_map(|own| game.sources.with_extension(own));
        for word in files.flat_map(|(_, text)| words(text)) {
            other_uses.get_mut(word).into_iter().flatten().for_each(|count| *count += 1);
        }
        for mention in mentions.iter().filter(is_a_field) {
            if let Some(counts) = other_uses.get_mut(&mention.text) {
                let count = &mut counts[usize::from(mention.sort == Mentioned::Written)];
                *count = count.saturating_sub(1);
            }
        }
        Ok(Self { globals: keys(&lua.globals()).collect(), methods, fields, other_uses })
    }

    pub(super) fn mistakes_in(&self, game: &mut Game, mention: &Mention) -> Vec<Diagnostic> {
        let Mention { sort, text, place } = mention;
        let unknown = |id, noun: &str, known: Vec<&str>| {
            let message = format!("there is no {noun} `{text}`");
            let warning = Diagnostic { id, message, ..place.clone() }.as_warning();
            (!known.contains(&text.as_str())).then(|| suggesting(warning, text, known))
        };
        let found = match sort {
            Mentioned::Asked | Mentioned::Case => {
                let place = Diagnostic { id: "bad-condition", ..place.clone() };
                return game.state_mut().load_condition(text, &place);
            }
            Mentioned::Global if self.globals.contains(text) => None,
            Mentioned::Global => {
                unknown("unknown-name", "function or variable called", strings(&self.globals))
            }
            // A table of the script's own may have been given it as a field.
            Mentioned::Method
                if self.methods.contains(text) || game.state().is_a_declared_property(text) =>
            {
                None
            }
            Mentioned::Method => unknown("unknown-name", "method called", strings(&self.methods)),
            Mentioned::Read | Mentioned::Written => self.misspelt_field(game, mention),
            Mentioned::Argument(_, named) => unknown_argument(game, *named, text)
                .and_then(|(id, noun, known)| unknown(id, noun, known)),
        };
        found.into_iter().collect()
    }

    fn misspelt_field(&self, game: &Game, mention: &Mention) -> Option<Diagnostic> {
        let Mention { sort, text, place } = mention;
        let is_written = *sort == Mentioned::Written;
        let is_used_otherwise = self.other_uses.get(text)?[usize::from(is_written)] > 0;
        if is_used_otherwise || self.fields.contains(text.as_str()) || self.methods.contains(text) {
            return None;
        }
        let properties = game.state().declared_properties().filter(|own| own != text);
        let near = nearest(text, self.fields.iter().copied().chain(properties))?;
        let message =
            format!("nothing ever {} `{text}`", if is_written { "reads" } else { "sets" });
        let warning = Diagnostic { id: "unknown-name", message, ..place.clone() }.as_warning();
        Some(warning.help(format!("did you mean `{near}`?")))
    }
}

fn strings(names: &BTreeSet<String>) -> Vec<&str> {
    names.iter().map(String::as_str).collect()
}

/// If a name names nothing: the diagnostic's id, what was wanted, and the names that there are.
fn unknown_argument<'g>(
    game: &'g Game,
    named: Named,
    name: &str,
) -> Option<(&'static str, &'static str, Vec<&'g str>)> {
    let state = game.state();
    Some(match named {
        Named::Thing if state.find(name).is_none() => (
            "unknown-id",
            "room or thing with the id",
            state.all().map(|one| state.id(one)).collect(),
        ),
        Named::Kind if state.kind(name).is_none() => {
            ("unknown-kind", "kind", state.kinds().collect())
        }
        Named::Timer if game.declared_timer(name).is_none() => {
            ("unknown-name", "timer called", Vec::new())
        }
        Named::Menu => ("unknown-menu", "menu", game.menu_names().collect()),
        Named::Set if game.set(name).is_none() => {
            ("unknown-set", "set", game.sets().map(CommandSet::name).collect())
        }
        Named::Command => {
            let names = game.sets().flat_map(CommandSet::commands).flat_map(Command::names);
            let known: Vec<&str> =
                names.chain(&state.channels).map(String::as_str).chain(SERVERS_KEYS).collect();
            (!known.contains(&fold(name).as_str())).then_some(("unknown-verb", "command", known))?
        }
        _ => return None,
    })
}
