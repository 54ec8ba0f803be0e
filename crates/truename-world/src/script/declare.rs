//! Declaring commands, rules, sets and messages, as a script loads.

use mlua::{Lua, Table, Value};
use truename::command::{Command, CommandSet, Merge, Rule, When};
use truename::names::fold;

use super::budget::PaidText;
use super::commands::{self, Context};
use super::host::{Host, declare_in_game, define};
use super::options::{CallSite, Options, items};
use super::pending::{GAME_SET, Wanted};
use crate::engine::{Effect, check_template, placeholders_for};
use crate::state::WHENS;
use crate::suggest::suggesting;

/// The priority of a lent set, unless it says: above the game's commands, and below the states that
/// an actor is in, so that a state wraps a thing's command instead of tying with it.
const LENT_PRIORITY: i32 = -10;

const MERGES: [(&str, Merge); 4] = [
    ("union", Merge::Union),
    ("intersect", Merge::Intersect),
    ("replace", Merge::Replace),
    ("remove", Merge::Remove),
];

const SET_KEYS: [&str; 13] = [
    "name",
    "commands",
    "priority",
    "merge",
    "exceptions",
    "duplicates",
    "no_exits",
    "no_objs",
    "rules",
    "adverbs",
    "lent_by",
    "when",
    "condition",
];

type Set = CommandSet<Effect>;

pub(super) fn install(lua: &Lua) -> mlua::Result<()> {
    let globals = &lua.globals();
    define(lua, globals, "command", declare_command)?;
    define(lua, globals, "rule", declare_rule)?;
    define(lua, globals, "set", declare_set)?;
    define(lua, globals, "message", declare_message)
}

fn declare_command(lua: &Lua, table: Table) -> mlua::Result<()> {
    let site = &CallSite::here(lua)?;
    match commands::read(site, Value::Table(table), Context::default()) {
        Some(command) => change_game_set(lua, |set| add_command(site, set, command)),
        None => Ok(()),
    }
}

fn declare_rule(lua: &Lua, (pattern, command): (PaidText, PaidText)) -> mlua::Result<()> {
    let site = &CallSite::here(lua)?;
    change_game_set(lua, |set| add_rule(site, set, &pattern.0, &command.0))
}

fn change_game_set(lua: &Lua, change: impl FnOnce(Set) -> mlua::Result<Set>) -> mlua::Result<()> {
    let host = Host::of(lua)?;
    let set = change(host.with_loading(|loading| loading.pending.take_game_set())?)?;
    host.with_loading(|loading| loading.pending.game_set = Some(set))
}

/// Adds a command to a set, and reports it if an earlier one would be lost by that.
fn add_command(site: &CallSite, mut set: Set, command: Command<Effect>) -> mlua::Result<Set> {
    let lua = &site.lua;
    // A command that covers a stock verb has that verb's aliases only until another wants one.
    let command = without_stock_aliases(lua, command, |alias| set.get(alias).is_some());
    if shared_name(&command, &set).is_some() {
        let is_wanted = |alias: &str| has_name(&command, alias);
        set = set.filter_map(|earlier| Some(without_stock_aliases(lua, earlier, is_wanted)));
    }
    if let Some(name) = shared_name(&command, &set) {
        let set = set.name();
        let message = format!(
            "two commands in the set `{set}` are called `{name}`, so the first would be lost"
        );
        let help = "rename one, or put it in a set of its own, where it can call the other with `covered()`";
        site.report(site.diagnostic("clashing-commands", message).help(help));
    }
    Host::of(lua)?.with_loading(|loading| {
        loading.pending.commands.push(command.clone());
        loading.commands.push((
            set.name().to_owned(),
            command.key().to_owned(),
            site.place.clone(),
        ));
    })?;
    Ok(set.with(command))
}

fn has_name(command: &Command<Effect>, name: &str) -> bool {
    command.names().iter().any(|own| own == name)
}

/// The first of a command's names that is taken in a set.
fn shared_name<'c>(command: &'c Command<Effect>, set: &Set) -> Option<&'c String> {
    command.names().iter().find(|name| set.get(name).is_some())
}

/// Takes from a command each alias that it inherited from a stock verb, and that `is_wanted` elsewhere.
fn without_stock_aliases(
    lua: &Lua,
    command: Command<Effect>,
    is_wanted: impl Fn(&str) -> bool,
) -> Command<Effect> {
    match commands::stock_command(lua, command.key()) {
        Some(stock) => command.without_aliases(|alias| is_wanted(alias) && has_name(&stock, alias)),
        None => command,
    }
}

fn add_rule(site: &CallSite, set: Set, pattern: &str, command: &str) -> mlua::Result<Set> {
    site.want(Wanted::Command, &fold(command))?;
    match Rule::new(pattern, command) {
        Ok(rule) => Ok(set.rule(rule)),
        Err(error) => {
            site.report(site.diagnostic("bad-rule", error.to_string()));
            Ok(set)
        }
    }
}

fn declare_set(lua: &Lua, table: Table) -> mlua::Result<()> {
    let site = &CallSite::here(lua)?;
    let options = Options::new(site, table, "a set", &SET_KEYS);
    let Some(name) = options.required("name") else { return Ok(()) };
    let is_lent = options.has("lent_by") || options.has("when");
    let merge = options.choice("merge", "merge", &MERGES).unwrap_or_default();
    let priority = options.get("priority").unwrap_or(if is_lent { LENT_PRIORITY } else { 0 });
    let mut set = with_options(CommandSet::new(&name).merge(merge).priority(priority), &options)?;

    let context = Context { is_lent, only_removes: merge == Merge::Remove };
    for value in items(options.value("commands")) {
        set = match commands::read(site, value, context) {
            Some(command) if context.only_removes => set.with(command),
            Some(command) => add_command(site, set, command)?,
            None => set,
        };
    }

    let when = options.choice("when", "time to lend", &WHENS).unwrap_or(When::Nearby);
    let lenders = site.targets(options.value("lent_by"));
    let condition = options.condition("condition");
    declare_in_game(lua, |game| {
        if name == GAME_SET || game.sets().any(|other| other.name() == name) {
            let message = format!("there is already a set called `{name}`");
            site.report(site.diagnostic("duplicate-id", message));
        } else if is_lent {
            game.declare_lent(set, &lenders, when, condition);
        } else if condition.is_some() {
            game.declare_standing(set, condition);
        } else {
            game.declare(set);
        }
    })
}

fn with_options(mut set: Set, options: &Options<'_>) -> mlua::Result<Set> {
    let site = options.site;
    if let Some(is_on) = options.truth("duplicates") {
        set = set.duplicates(is_on);
    }
    if let Some(is_on) = options.truth("no_exits") {
        set = set.no_exits(is_on);
    }
    if let Some(is_on) = options.truth("no_objs") {
        set = set.no_objs(is_on);
    }
    for adverb in options.texts("adverbs") {
        set = set.adverb(&adverb);
    }
    for (other, word) in options.pairs("exceptions") {
        site.want(Wanted::Set, &other)?;
        if let Some(merge) = site.choose("merge", &word, &MERGES) {
            set = set.merge_with(&other, merge);
        }
    }
    for (pattern, command) in options.pairs("rules") {
        set = add_rule(site, set, &pattern, &command)?;
    }
    Ok(set)
}

fn declare_message(
    lua: &Lua,
    (PaidText(id), PaidText(template)): (PaidText, PaidText),
) -> mlua::Result<()> {
    let site = &CallSite::here(lua)?;
    declare_in_game(lua, |game| {
        let wording = game.wording_mut();
        let Some(known) = placeholders_for(wording, &id) else {
            let error = site.diagnostic("unknown-message", format!("there is no message `{id}`"));
            return site.report(suggesting(error, &id, wording.iter().map(|(id, _)| id)));
        };
        match check_template(game.state_mut(), &template, &known, &site.place) {
            Some(error) => site.report(error),
            None => game.wording_mut().set(id, template),
        }
    })
}
