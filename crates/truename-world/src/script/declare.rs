//! What a script can declare as it loads: commands, sets, rules, menus, hooks, timers and messages.

use mlua::{Function, Lua, Table, Value};
use truename::command::{Command, CommandSet, Merge, Object, Outcome, Rule, When};
use truename::internal::fold;
use truename::names::Diagnostic;

use super::actions::add;
use super::host::Host;
use super::options::{Options, Site, items};
use super::{Handler, commands};
use crate::engine::{
    Effect, Game, Menu, MenuOption, Message, SERVERS_KEYS, Target, Trigger, check_template,
    mentions, placeholders_for,
};
use crate::state::WHENS;
use crate::suggest::suggesting;

/// The set that holds the commands declared outside any set. It is above the stock verbs.
const GAME: (&str, i32) = ("game", -50);
/// The priority of a lent set, unless it says: above the game's commands, and below the states that
/// an actor is in, so that a state wraps a thing's command instead of tying with it.
const LENT_PRIORITY: i32 = -10;

const MERGES: [(&str, Merge); 4] = [
    ("union", Merge::Union),
    ("intersect", Merge::Intersect),
    ("replace", Merge::Replace),
    ("remove", Merge::Remove),
];

/// What cannot be settled until every script has run.
#[derive(Default)]
pub(super) struct Pending {
    /// The commands outside any set, and their rules.
    game: Option<CommandSet<Effect>>,
    /// Every command so far, for `extends`.
    declared: Vec<Command<Effect>>,
    hooks: Vec<VerbHook>,
    /// Names that some script must declare.
    wanted: Vec<(Wanted, String, Diagnostic)>,
}

struct VerbHook {
    trigger: fn(String) -> Trigger,
    verb: String,
    targets: Vec<Target>,
    handler: Handler,
}

#[derive(Clone, Copy)]
enum Wanted {
    Command,
    Set,
    Menu,
}

impl Pending {
    pub(super) fn command(&self, name: &str) -> Option<&Command<Effect>> {
        self.declared.iter().rev().find(|command| command.names().iter().any(|own| own == name))
    }

    fn take_game_set(&mut self) -> CommandSet<Effect> {
        self.game.take().unwrap_or_else(|| CommandSet::new(GAME.0).priority(GAME.1))
    }

    pub(super) fn finish(self, game: &mut Game) -> Vec<Diagnostic> {
        self.game.into_iter().for_each(|set| game.declare_standing(set, None));
        for VerbHook { trigger, verb, targets, handler } in self.hooks {
            let key = game
                .sets()
                .rev()
                .find_map(|set| set.get(&verb))
                .map_or(verb.clone(), |command| command.key().to_owned());
            // On a server, a stock verb's alias may be a command of its own.
            let is_a_channel = game.state().channels.contains(&verb);
            if key != verb && (is_a_channel || SERVERS_KEYS.contains(&verb.as_str())) {
                add_hook(game, &trigger(verb.clone()), targets.clone(), &handler);
            }
            if key == verb || !is_a_channel {
                add_hook(game, &trigger(key), targets, &handler);
            }
        }
        let missing = |(wanted, name, diagnostic): (Wanted, String, Diagnostic)| {
            let commands = game.sets().flat_map(CommandSet::commands);
            let known: Vec<&str> = match wanted {
                Wanted::Command => {
                    let names = commands.flat_map(Command::names).chain(&game.state().channels);
                    names.map(String::as_str).chain(SERVERS_KEYS).collect()
                }
                Wanted::Set => game.sets().map(CommandSet::name).chain(["exits"]).collect(),
                Wanted::Menu => game.menu_names().collect(),
            };
            (!known.contains(&name.as_str())).then(|| suggesting(diagnostic, &name, known))
        };
        self.wanted.into_iter().filter_map(missing).collect()
    }
}

fn pending<T>(lua: &Lua, work: impl FnOnce(&mut Pending) -> T) -> mlua::Result<T> {
    Host::of(lua)?.with_loading(|loading| work(&mut loading.pending))
}

fn with_game(lua: &Lua, work: impl FnOnce(&mut Game)) -> mlua::Result<()> {
    Host::of(lua)?.with_game(|game| {
        work(game);
        Ok(())
    })
}

fn want(lua: &Lua, site: &Site, wanted: Wanted, name: &str) -> mlua::Result<()> {
    let (id, noun) = match wanted {
        Wanted::Command => ("unknown-verb", "command"),
        Wanted::Set => ("unknown-set", "set"),
        Wanted::Menu => ("unknown-menu", "menu"),
    };
    pending(lua, |pending| {
        pending.wanted.push((
            wanted,
            name.to_owned(),
            site.diagnostic(id, format!("there is no {noun} `{name}`")),
        ))
    })
}

fn add_hook(game: &mut Game, trigger: &Trigger, targets: Vec<Target>, handler: &Handler) {
    for target in targets {
        let handler = handler.clone();
        game.on_from(handler.source(), trigger.clone(), target, move |turn, thing| {
            handler.run(turn, thing)
        });
    }
}

/// The arguments `(target, handler)`, or `(handler)` for a hook on nothing in particular.
fn hook_arguments(
    lua: &Lua,
    site: &Site,
    first: Value,
    second: Option<Function>,
) -> mlua::Result<(Vec<Target>, Handler)> {
    Ok(match second {
        Some(function) => (site.targets(first), Handler::new(lua, function)),
        None => (vec![Target::Anything], Handler::new(lua, lua.unpack(first)?)),
    })
}

pub(super) fn install(lua: &Lua) -> mlua::Result<()> {
    let globals = &lua.globals();
    add(lua, globals, "command", |lua, table: Table| {
        let site = Site::here(lua)?;
        let Some(command) = commands::read(lua, &site, Value::Table(table), false, true) else {
            return Ok(());
        };
        let set = pending(lua, Pending::take_game_set)?;
        let set = add_command(lua, &site, set, command)?;
        pending(lua, |pending| pending.game = Some(set))
    })?;
    add(lua, globals, "rule", |lua, (pattern, command): (String, String)| {
        let rule = read_rule(lua, &Site::here(lua)?, &pattern, &command)?;
        pending(lua, |pending| {
            pending.game = Some(rule.into_iter().fold(pending.take_game_set(), CommandSet::rule));
        })
    })?;
    add(lua, globals, "set", declare_set)?;
    add(lua, globals, "menu", declare_menu)?;
    add(lua, globals, "topic", declare_topic)?;
    add(lua, globals, "message", declare_message)?;
    for (name, trigger) in [
        ("early", Trigger::Early as fn(String) -> Trigger),
        ("before", Trigger::Before),
        ("after", Trigger::After),
    ] {
        add(
            lua,
            globals,
            name,
            move |lua, (verbs, first, second): (Value, Value, Option<Function>)| {
                let site = Site::here(lua)?;
                let (targets, handler) = hook_arguments(lua, &site, first, second)?;
                let verbs = site.texts("the verb", verbs);
                if verbs.is_empty() {
                    site.report(
                        site.diagnostic("unknown-verb", "this hook names no verb")
                            .help("`\"*\"` means any"),
                    );
                }
                for verb in verbs.iter().map(|verb| fold(verb)) {
                    if verb != Trigger::ANY_VERB {
                        want(lua, &site, Wanted::Command, &verb)?;
                    }
                    pending(lua, |pending| {
                        pending.hooks.push(VerbHook {
                            trigger,
                            verb,
                            targets: targets.clone(),
                            handler: handler.clone(),
                        })
                    })?;
                }
                Ok(())
            },
        )?;
    }
    for (name, trigger) in [
        ("on_enter", Trigger::Enter),
        ("on_start", Trigger::Start),
        ("on_load", Trigger::Load),
        ("each_turn", Trigger::Turn),
        ("on_connect", Trigger::Connect),
        ("on_disconnect", Trigger::Disconnect),
    ] {
        add(lua, globals, name, move |lua, (first, second): (Value, Option<Function>)| {
            let (targets, handler) = hook_arguments(lua, &Site::here(lua)?, first, second)?;
            with_game(lua, |game| add_hook(game, &trigger, targets, &handler))
        })?;
    }
    Ok(())
}

/// Adds a command to a set, and reports it if an earlier one would be lost by that.
fn add_command(
    lua: &Lua,
    site: &Site,
    mut set: CommandSet<Effect>,
    command: Command<Effect>,
) -> mlua::Result<CommandSet<Effect>> {
    // A command that covers a stock verb has that verb's aliases only until another wants one.
    let without_stock_aliases = |own: Command<Effect>, is_wanted: &dyn Fn(&str) -> bool| {
        let Some(stock) = commands::stock_command(lua, own.key()) else { return own };
        own.without_aliases(|alias| {
            is_wanted(alias) && stock.names().iter().any(|own| own == alias)
        })
    };
    let command = without_stock_aliases(command, &|alias| set.get(alias).is_some());
    let is_its_name = |name: &str| command.names().iter().any(|own| own == name);
    if command.names().iter().any(|name| set.get(name).is_some()) {
        set = set.filter_map(|earlier| Some(without_stock_aliases(earlier, &is_its_name)));
    }
    if let Some(name) = command.names().iter().find(|name| set.get(name).is_some()) {
        let set = set.name();
        let diagnostic = site.diagnostic(
            "clashing-commands",
            format!(
                "two commands in the set `{set}` are called `{name}`, so the first would be lost"
            ),
        );
        site.report(diagnostic.help("rename one, or put it in a set of its own, where it can call the other with `covered()`"));
    }
    Host::of(lua)?.with_loading(|loading| {
        loading.pending.declared.push(command.clone());
        loading.commands.push((
            set.name().to_owned(),
            command.key().to_owned(),
            site.diagnostic("", ""),
        ));
    })?;
    Ok(set.with(command))
}

fn read_rule(lua: &Lua, site: &Site, pattern: &str, command: &str) -> mlua::Result<Option<Rule>> {
    want(lua, site, Wanted::Command, &fold(command))?;
    Ok(Rule::new(pattern, command)
        .map_err(|error| site.report(site.diagnostic("bad-rule", error.to_string())))
        .ok())
}

fn declare_set(lua: &Lua, table: Table) -> mlua::Result<()> {
    let site = &Site::here(lua)?;
    let keys = [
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
    let options = Options::new(site, table, "a set", &keys);
    let Some(name) = options.required("name") else { return Ok(()) };
    let is_lent = options.has("lent_by") || options.has("when");
    let merge = options
        .get::<String>("merge")
        .and_then(|word| site.choose("merge", &word, &MERGES))
        .unwrap_or_default();
    let mut set = CommandSet::new(&name)
        .merge(merge)
        .priority(options.get("priority").unwrap_or(if is_lent { LENT_PRIORITY } else { 0 }));
    set = options.get("duplicates").into_iter().fold(set, CommandSet::duplicates);
    set = options.get("no_exits").into_iter().fold(set, CommandSet::no_exits);
    set = options.get("no_objs").into_iter().fold(set, CommandSet::no_objs);
    set = options.texts("adverbs").iter().fold(set, |set, adverb| set.adverb(adverb));
    for (other, word) in options.pairs("exceptions") {
        want(lua, site, Wanted::Set, &other)?;
        set = site
            .choose("merge", &word, &MERGES)
            .into_iter()
            .fold(set, |set, merge| set.merge_with(&other, merge));
    }
    for (pattern, command) in options.pairs("rules") {
        set = read_rule(lua, site, &pattern, &command)?.into_iter().fold(set, CommandSet::rule);
    }
    for value in items(options.value("commands")) {
        let Some(command) = commands::read(lua, site, value, is_lent, merge != Merge::Remove)
        else {
            continue;
        };
        set = match merge {
            Merge::Remove => set.with(command),
            _ => add_command(lua, site, set, command)?,
        };
    }
    let when = options
        .get::<String>("when")
        .and_then(|word| site.choose("time to lend", &word, &WHENS))
        .unwrap_or(When::Nearby);
    let (lenders, condition) =
        (site.targets(options.value("lent_by")), options.condition("condition"));
    with_game(lua, |game| match (is_lent, condition) {
        _ if name == GAME.0 || game.sets().any(|other| other.name() == name) => {
            site.report(
                site.diagnostic("duplicate-id", format!("there is already a set called `{name}`")),
            );
        }
        (true, condition) => game.declare_lent(set, &lenders, when, condition),
        (false, Some(condition)) => game.declare_standing(set, Some(condition)),
        (false, None) => game.declare(set),
    })
}

/// An effect that says some text, or runs a function.
fn saying_or_running(lua: &Lua, site: &Site, what: &str, value: Value) -> Option<Effect> {
    match value {
        Value::Nil => None,
        Value::Function(function) => Some(Handler::new(lua, function).into_effect()),
        other => site
            .convert::<String>(what, other)
            .map(|text| Effect::new(move |turn| turn.reply(Message::prose(&text)))),
    }
}

fn declare_menu(lua: &Lua, table: Table) -> mlua::Result<()> {
    let site = &Site::here(lua)?;
    let options = Options::new(site, table, "a menu", &["name", "prompt", "options", "leave"]);
    let Some(name) = options.required("name") else { return Ok(()) };
    let mut menu = Menu {
        prompt: saying_or_running(lua, site, "`prompt`", options.value("prompt")),
        options: Vec::new(),
    };
    for table in items(options.value("options"))
        .into_iter()
        .filter_map(|value| site.convert("an option", value))
    {
        let option = Options::new(
            site,
            table,
            "an option",
            &["text", "keys", "condition", "reply", "run", "next", "close"],
        );
        let steps: Vec<Effect> = ["reply", "run"]
            .iter()
            .filter_map(|key| saying_or_running(lua, site, key, option.value(key)))
            .collect();
        let next = option.get::<String>("next");
        next.iter().try_for_each(|next| want(lua, site, Wanted::Menu, next))?;
        let closes = option.is("close") || next.is_some();
        let effect = Effect::new(move |turn| {
            if closes {
                turn.close_menu();
            }
            let outcome = steps.iter().map(|step| step.run(turn)).min().unwrap_or(Outcome::Done);
            if let Some(next) = &next {
                turn.open_menu(next);
            }
            outcome
        });
        let text = option.required("text").unwrap_or_default();
        menu.options.push(MenuOption {
            text,
            keys: option.texts("keys"),
            condition: option.condition("condition"),
            effect,
        });
    }
    let leave = Some(options.value("leave"))
        .filter(|leave| *leave != Value::Boolean(false))
        .map(|_| options.get::<String>("leave"));
    with_game(lua, |game| {
        if let Some(text) = leave {
            let effect = Effect::new(|turn| {
                turn.close_menu();
                turn.reply("menu-left")
            });
            let text = text.unwrap_or_else(|| game.wording_mut().fill("menu-leave", |_| None));
            let is_free =
                |key: &String| menu.options.iter().all(|option| !option.keys.contains(key));
            let keys = ["leave", "bye", "goodbye"]
                .map(str::to_owned)
                .into_iter()
                .filter(is_free)
                .collect();
            menu.options.push(MenuOption { text, keys, condition: None, effect });
        }
        let is_taken = game.menu_names().any(|other| other == name);
        match is_taken {
            true => site.report(
                site.diagnostic("duplicate-id", format!("the menu `{name}` is declared twice")),
            ),
            false => game.declare_menu(&name, menu),
        }
    })
}

fn declare_topic(lua: &Lua, (who, phrases, answer): (Value, Value, Value)) -> mlua::Result<()> {
    let site = &Site::here(lua)?;
    let (targets, phrases) = (site.targets(who), site.texts("the topic", phrases));
    let answer = saying_or_running(lua, site, "the answer", answer)
        .ok_or_else(|| mlua::Error::runtime("a topic needs an answer: some text, or a function"))?;
    with_game(lua, |game| {
        for (verb, target) in ["ask", "tell", "talk", "consult"]
            .into_iter()
            .flat_map(|verb| targets.iter().map(move |target| (verb, target)))
        {
            let (phrases, answer) = (phrases.clone(), answer.clone());
            game.on(Trigger::Before(verb.to_owned()), target.clone(), move |turn, _| {
                let typed = turn.call().indirect.as_ref().and_then(Object::text)?;
                phrases
                    .iter()
                    .any(|phrase| mentions(typed, phrase).is_some())
                    .then(|| answer.run(turn))
            });
        }
    })
}

fn declare_message(lua: &Lua, (id, template): (String, String)) -> mlua::Result<()> {
    let site = &Site::here(lua)?;
    with_game(lua, |game| {
        let wording = game.wording_mut();
        let Some(known) = placeholders_for(wording, &id) else {
            let diagnostic =
                site.diagnostic("unknown-message", format!("there is no message `{id}`"));
            return site.report(suggesting(diagnostic, &id, wording.iter().map(|(id, _)| id)));
        };
        match check_template(game.state_mut(), &template, &known, &site.diagnostic("", "")) {
            Some(mistake) => site.report(mistake),
            None => game.wording_mut().set(id, template),
        }
    })
}
