//! Reading one command's declaration.

use mlua::{Function, Lua, Table, Value};
use truename::command::{
    Command, Filter, Flags, Follow, Mux, Outcome, Sentence, Slot, Syntax, SystemCommand,
};
use truename::internal::{MINOR, STOCK_PRIORITY, fold};

use super::Handler;
use super::host::{self, Host};
use super::options::{Options, Site, items};
use crate::engine::{Effect, Message};
use crate::suggest::suggesting;

const KEYS: [&str; 23] = [
    "key",
    "aliases",
    "help",
    "category",
    "extends",
    "lock",
    "staff",
    "exact",
    "secret",
    "passive",
    "infers",
    "precedence",
    "timeless",
    "run",
    "syntax",
    "parse",
    "direct",
    "indirect",
    "prepositions",
    "particles",
    "switches",
    "separators",
    "glued",
];

/// Commands by which a script stands in for the parser's own replies.
const SYSTEM: [(&str, SystemCommand); 3] = [
    ("(empty)", SystemCommand::NoInput),
    ("(unknown)", SystemCommand::NoMatch),
    ("(tie)", SystemCommand::Tie),
];

/// `needs_run` is false in a set that only removes.
pub(super) fn read(
    lua: &Lua,
    site: &Site,
    value: Value,
    is_lent: bool,
    needs_run: bool,
) -> Option<Command<Effect>> {
    if let Some(key) = value.as_string().map(mlua::LuaString::to_string_lossy) {
        return known_command(lua, &key)
            .or_else(|| (!needs_run).then(|| Command::new(&key)))
            .or_else(|| unknown(lua, site, &key));
    }
    let options =
        Options::new(site, site.convert::<Table>("a command", value)?, "a command", &KEYS);
    let key = options.required("key")?;
    let (mut command, inherits) = starting_point(lua, &options, &key, is_lent)?;
    command = command.aliases(options.texts("aliases"));
    command = options.get::<String>("help").into_iter().fold(command, Command::help);
    command = options.get::<String>("category").into_iter().fold(command, Command::category);
    command = options.get("precedence").into_iter().fold(command, Command::precedence);
    command = options.condition("lock").into_iter().fold(command, Command::lock);
    command = options.get("passive").into_iter().fold(command, Command::passive);
    command = options.get("infers").into_iter().fold(command, Command::infers);
    if options.is("glued") {
        command = command.follow(Follow::Symbols);
    }
    if options.is("exact") {
        command = command.exact();
    }
    command = match options.value("secret") {
        Value::Nil => command,
        Value::Boolean(is_secret) => command.secret(is_secret),
        _ => command.secret_aliases(options.texts("secret")),
    };
    if options.is("staff") {
        command = command.staff();
    }
    if let Some(syntax) = syntax(&options, command.reads()) {
        command = command.syntax(syntax);
    }
    match options.function("run") {
        Some(run) => Some(command.runs(effect(
            Handler::new(lua, run),
            options.function("parse"),
            options.is("timeless"),
        ))),
        None if needs_run && !inherits => {
            site.report(
                site.diagnostic(
                    "missing-key",
                    format!("the command `{key}` needs a `run` function"),
                ),
            );
            None
        }
        None => Some(command),
    }
}

/// The command to build on, and whether it has an effect to inherit.
fn starting_point(
    lua: &Lua,
    options: &Options<'_>,
    key: &str,
    is_lent: bool,
) -> Option<(Command<Effect>, bool)> {
    if let Some((_, which)) = SYSTEM.iter().find(|(own, _)| *own == key) {
        return Some((Command::system(*which), false));
    }
    let parent = match options.get::<String>("extends") {
        Some(name) => {
            Some(known_command(lua, &name).or_else(|| unknown(lua, options.site, &name))?)
        }
        // A command with a stock verb's key is that verb, until it says otherwise.
        None => stock_command(lua, &fold(key)),
    };
    let Some(parent) = parent else { return Some((Command::new(key), false)) };
    let mut command = parent.extend(key);
    if parent.category_name() == MINOR {
        command = command.category("").precedence(0);
        if is_lent && !options.has("extends") {
            command = command.syntax(Sentence::new());
        }
    }
    // Under another key, the stock effect would no longer know which verb it is.
    if command.key() != parent.key() && !parent.is_builtin() {
        let parent = parent.key().to_owned();
        let inherited = command.action().cloned().filter(|_| stock_command(lua, &parent).is_none());
        command = command
            .runs(inherited.unwrap_or_else(|| Effect::new(move |turn| turn.perform_as(&parent))));
    }
    Some((command, true))
}

pub(super) fn stock_command(lua: &Lua, key: &str) -> Option<Command<Effect>> {
    let found = Host::of(lua).ok()?.with_game(|game| {
        let stock = game.sets().filter(|set| set.merging().0 == STOCK_PRIORITY);
        Ok(stock.filter_map(|set| set.get(key)).find(|command| command.key() == key).cloned())
    });
    found.ok()?
}

/// The command with this name that was declared last, or else the stock one.
fn known_command(lua: &Lua, name: &str) -> Option<Command<Effect>> {
    let (host, name) = (Host::of(lua).ok()?, fold(name));
    let pending = host.with_loading(|loading| loading.pending.command(&name).cloned()).ok()?;
    pending.or_else(|| {
        host.with_game(|game| Ok(game.sets().find_map(|set| set.get(&name)).cloned())).ok()?
    })
}

fn unknown<T>(lua: &Lua, site: &Site, name: &str) -> Option<T> {
    let diagnostic = site
        .diagnostic("unknown-verb", format!("there is no command `{name}` yet"))
        .help("a command must be declared before it is built on");
    let suggested = Host::of(lua).ok()?.with_game(|game| {
        Ok(suggesting(
            diagnostic,
            name,
            game.sets().flat_map(|set| set.commands()).map(Command::key),
        ))
    });
    site.report(suggested.ok()?);
    None
}

fn effect(handler: Handler, parse: Option<Function>, is_timeless: bool) -> Effect {
    Effect::new(move |turn| {
        if is_timeless {
            turn.take_no_time();
        }
        let Some(parse) = &parse else {
            return handler.run(turn, turn.direct()).unwrap_or(Outcome::Done);
        };
        let mut complaint = None;
        let outcome = host::run(&handler.lua, turn, &handler.function, |call| {
            match parse.call::<(Value, Option<String>)>(call.get::<Value>("text")?)? {
                (Value::Nil, reason) => {
                    complaint =
                        Some(reason.map_or(Message::new("parse-failed"), Message::verbatim));
                    Ok(())
                }
                (parsed, _) => {
                    call.set("parsed", parsed).and_then(|()| handler.function.call(call))
                }
            }
        });
        complaint.map_or(outcome.unwrap_or(Outcome::Done), |complaint| turn.refuse(complaint))
    })
}

/// The syntax that the options state, if they state any. A sentence builds on the `inherited` one.
fn syntax(options: &Options<'_>, inherited: &Syntax) -> Option<Syntax> {
    let site = options.site;
    let is_sentence =
        ["direct", "indirect", "prepositions", "particles"].iter().any(|key| options.has(key));
    let is_mux = options.has("switches") || options.has("separators");
    let implied = [(is_sentence, "sentence"), (is_mux, "mux"), (options.has("parse"), "text")]
        .into_iter()
        .filter(|(is, _)| *is);
    let mut names: Vec<String> = options
        .get::<String>("syntax")
        .map(|name| name.to_lowercase())
        .into_iter()
        .chain(implied.map(|(_, name)| name.to_owned()))
        .collect();
    names.dedup();
    if let [one, other, ..] = &names[..] {
        site.report(site.diagnostic(
            "contradiction",
            format!("this command has options of both the {one} and the {other} syntax"),
        ));
    }
    let mux = Mux::new().switches(options.texts("switches"));
    let mux =
        if options.has("separators") { mux.separators(options.texts("separators")) } else { mux };
    let base = match inherited {
        Syntax::Sentence(sentence) if !options.has("syntax") && !options.has("direct") => {
            Sentence::clone(sentence)
        }
        _ => Sentence::new(),
    };
    let choices = [
        ("sentence", sentence(options, base).into()),
        ("split", Syntax::Split),
        ("mux", mux.into()),
        ("text", Syntax::Text),
    ];
    site.choose("syntax", names.first()?, &choices)
}

fn sentence(options: &Options<'_>, mut sentence: Sentence) -> Sentence {
    let site = options.site;
    if let Some(direct) = slot(site, options.value("direct")) {
        sentence = sentence.direct(direct);
    }
    if let Some(indirect) = slot(site, options.value("indirect")) {
        sentence = sentence.indirect(options.texts("prepositions"), indirect);
    }
    if options.has("particles") {
        sentence = sentence.particles(options.texts("particles"));
    }
    if (options.has("indirect") && sentence.slots()[0].is_none() && !options.has("direct"))
        || (options.has("prepositions") && !options.has("indirect"))
    {
        site.report(site.diagnostic(
            "missing-key",
            "`prepositions` needs an `indirect`, and `indirect` needs a `direct`",
        ));
    }
    sentence
}

fn slot(site: &Site, value: Value) -> Option<Slot> {
    let reachable = Slot::things([Filter::not(Flags::SHUT_AWAY)]);
    let scopes = [
        ("nearby", Slot::nearby()),
        ("reachable", reachable),
        ("held", Slot::held()),
        ("around", Slot::things([Slot::AROUND])),
        ("person", Slot::nearby().fits(Filter::is(Flags::PERSON))),
        ("lender", Slot::lender()),
        ("inside", Slot::nearby().inside_other()),
        ("direction", Slot::direction()),
        ("number", Slot::number()),
        ("text", Slot::text()),
        ("line", Slot::rest_of_line()),
    ];
    let table = match value {
        Value::Nil => return None,
        Value::Table(table) => table,
        other => return site.choose("scope", &site.convert::<String>("a slot", other)?, &scopes),
    };
    let options = Options::new(
        site,
        table,
        "a slot",
        &["scope", "entry", "known", "fits", "prefer", "first", "optional", "single"],
    );
    let scope = options.get::<String>("scope").unwrap_or_else(|| "nearby".to_owned());
    let mut slot = match options.has("entry") {
        #[cfg(feature = "rulebooks")]
        true => super::rulebook::slot(&options)?,
        #[cfg(not(feature = "rulebooks"))]
        true => {
            site.report(site.diagnostic("no-rulebook", "a slot for an entry needs a rulebook"));
            return None;
        }
        false => site.choose("scope", &scope, &scopes)?,
    };
    slot = options
        .get::<String>("fits")
        .map(|text| site.slot_test(&text))
        .into_iter()
        .fold(slot, Slot::fits);
    slot = items(options.value("prefer"))
        .into_iter()
        .filter_map(|item| site.convert::<String>("`prefer`", item))
        .fold(slot, |slot, text| slot.prefer(site.slot_test(&text)));
    slot = options
        .pairs("first")
        .iter()
        .fold(slot, |slot, (command, when)| slot.first(command, site.slot_test(when)));
    slot = if options.is("optional") { slot.optional() } else { slot };
    Some(if options.is("single") { slot.single() } else { slot })
}
