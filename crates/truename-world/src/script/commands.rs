//! Reading one command's declaration.
//!
//! 1. It starts as the command that it `extends`, or the stock verb that has its key, or else as nothing.
//! 2. Each option that it states replaces what it inherited.
//! 3. Its syntax is the one that it names, or that its options imply.
//!
//! ```text
//! command { key = "take", run = f }                    the stock verb's aliases and grammar, running f
//! command { key = "chime", switches = "s", run = f }   a new command, in MUX syntax
//! ```

use mlua::{Function, Lua, Table, Value};
use truename::command::stock::MINOR;
use truename::command::{
    Command, Filter, Flags, Follow, Mux, Outcome, Sentence, Slot, Syntax, SystemCommand,
};
use truename::internal::STOCK_PRIORITY;
use truename::names::fold;

use super::Handler;
use super::host::{self, Host, declare_in_game};
use super::options::{CallSite, Options};
#[cfg(feature = "rulebooks")]
use super::rulebook::entry_slot;
use crate::engine::{Effect, Message, Turn};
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

/// What sort of set a command is declared in.
#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    pub is_lent: bool,
    /// The set takes its commands away, so they need nothing but their names.
    pub only_removes: bool,
}

/// `value` is a declaration, or the name of an earlier command. `None` if an error has been reported.
pub(super) fn read(site: &CallSite, value: Value, context: Context) -> Option<Command<Effect>> {
    if let Some(name) = value.as_string().map(mlua::LuaString::to_string_lossy) {
        if context.only_removes {
            return Some(known_command(&site.lua, &name).unwrap_or_else(|| Command::new(&name)));
        }
        return earlier_command(site, &name);
    }
    let options =
        Options::new(site, site.convert::<Table>("a command", value)?, "a command", &KEYS);
    let key = options.required("key")?;
    let (command, inherits) = starting_point(&options, &key, context)?;
    let command = with_options(command, &options);
    if let Some(run) = options.function("run") {
        let handler = Handler::new(&site.lua, run);
        return Some(command.runs(effect(
            handler,
            options.function("parse"),
            options.is("timeless"),
        )));
    }
    if !inherits && !context.only_removes {
        let message = format!("the command `{key}` needs a `run` function");
        site.report(site.diagnostic("missing-key", message));
        return None;
    }
    Some(command)
}

fn with_options(mut command: Command<Effect>, options: &Options<'_>) -> Command<Effect> {
    command = command.aliases(options.texts("aliases"));
    if let Some(help) = options.get::<String>("help") {
        command = command.help(help);
    }
    if let Some(category) = options.get::<String>("category") {
        command = command.category(category);
    }
    if let Some(precedence) = options.get("precedence") {
        command = command.precedence(precedence);
    }
    if let Some(lock) = options.condition("lock") {
        command = command.lock(lock);
    }
    if let Some(is_passive) = options.truth("passive") {
        command = command.passive(is_passive);
    }
    if let Some(infers) = options.truth("infers") {
        command = command.infers(infers);
    }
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
    if let Some(syntax) = syntax(options, command.reads()) {
        command = command.syntax(syntax);
    }
    command
}

/// The command to build on, and whether it has an effect to inherit.
fn starting_point(
    options: &Options<'_>,
    key: &str,
    context: Context,
) -> Option<(Command<Effect>, bool)> {
    let lua = &options.site.lua;
    if let Some((_, which)) = SYSTEM.iter().find(|(name, _)| *name == key) {
        return Some((Command::system(*which), false));
    }
    let parent = match options.get::<String>("extends") {
        Some(name) => Some(earlier_command(options.site, &name)?),
        // A command with a stock verb's key is that verb, until it says otherwise.
        None => stock_command(lua, &fold(key)),
    };
    let Some(parent) = parent else { return Some((Command::new(key), false)) };
    let mut command = parent.extend(key);
    // A minor verb that is given something to do is minor no longer.
    if parent.category_name() == MINOR {
        command = command.category("").precedence(0);
        // What a lent one acts on is its lender, so it does not ask for the stock verb's object.
        if context.is_lent && !options.has("extends") {
            command = command.syntax(Sentence::new());
        }
    }
    let needs_parents_key =
        stock_command(lua, parent.key()).is_some() || command.action().is_none();
    // Under another key, a stock effect would no longer know which verb it is.
    if command.key() != parent.key() && !parent.is_builtin() && needs_parents_key {
        let parent = parent.key().to_owned();
        command = command.runs(Effect::new(move |turn| turn.perform_as(&parent)));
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
    let declared = host.with_loading(|loading| loading.pending.command(&name).cloned()).ok()?;
    if declared.is_some() {
        return declared;
    }
    host.with_game(|game| Ok(game.sets().find_map(|set| set.get(&name)).cloned())).ok()?
}

/// The same, and it is an error that there should be none.
fn earlier_command(site: &CallSite, name: &str) -> Option<Command<Effect>> {
    if let Some(command) = known_command(&site.lua, name) {
        return Some(command);
    }
    let error = site
        .diagnostic("unknown-verb", format!("there is no command `{name}` yet"))
        .help("a command must be declared before it is built on");
    let reported = declare_in_game(&site.lua, |game| {
        let keys = game.sets().flat_map(|set| set.commands()).map(Command::key);
        site.report(suggesting(error, name, keys));
    });
    reported.ok()?;
    None
}

fn effect(handler: Handler, parse: Option<Function>, is_timeless: bool) -> Effect {
    Effect::new(move |turn| {
        if is_timeless {
            turn.take_no_time();
        }
        match &parse {
            Some(parse) => parse_and_run(turn, parse, &handler),
            None => handler.run_as_effect(turn),
        }
    })
}

/// Runs a handler with what the script's own `parse` makes of the text, unless that is nil.
fn parse_and_run(turn: &mut Turn<'_>, parse: &Function, handler: &Handler) -> Outcome {
    let mut refusal = None;
    let outcome = host::run(&handler.lua, turn, &handler.function, |call| {
        let (parsed, reason): (Value, Option<String>) = parse.call(call.get::<Value>("text")?)?;
        if parsed.is_nil() {
            refusal = Some(match reason {
                Some(reason) => Message::verbatim(reason),
                None => Message::new("parse-failed"),
            });
            return Ok(());
        }
        call.set("parsed", parsed)?;
        handler.function.call(call)
    });
    match refusal {
        Some(refusal) => turn.refuse(refusal),
        None => outcome.unwrap_or(Outcome::Done),
    }
}

/// The syntax that the options state, if they state any. A sentence builds on the `inherited` one.
fn syntax(options: &Options<'_>, inherited: &Syntax) -> Option<Syntax> {
    let name = syntax_name(options)?;
    let mut mux = Mux::new().switches(options.texts("switches"));
    if options.has("separators") {
        mux = mux.separators(options.texts("separators"));
    }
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
    options.site.choose("syntax", &name, &choices)
}

/// The syntax that the options name or imply. It is an error that they should disagree.
fn syntax_name(options: &Options<'_>) -> Option<String> {
    const IMPLIED_BY: [(&str, &[&str]); 3] = [
        ("sentence", &["direct", "indirect", "prepositions", "particles"]),
        ("mux", &["switches", "separators"]),
        ("text", &["parse"]),
    ];
    let mut names = Vec::new();
    if let Some(name) = options.get::<String>("syntax") {
        names.push(name.to_lowercase());
    }
    for (name, keys) in IMPLIED_BY {
        if keys.iter().any(|key| options.has(key)) {
            names.push(name.to_owned());
        }
    }
    names.dedup();
    if let [one, other, ..] = &names[..] {
        let message = format!("this command has options of both the {one} and the {other} syntax");
        options.site.report(options.site.diagnostic("contradiction", message));
    }
    names.into_iter().next()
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
    let has_direct = options.has("direct") || sentence.slots()[0].is_some();
    let has_indirect = options.has("indirect");
    if (has_indirect && !has_direct) || (options.has("prepositions") && !has_indirect) {
        site.report(site.diagnostic(
            "missing-key",
            "`prepositions` needs an `indirect`, and `indirect` needs a `direct`",
        ));
    }
    sentence
}

/// `value` is a scope's name, a table, or nil for no slot.
fn slot(site: &CallSite, value: Value) -> Option<Slot> {
    const KEYS: [&str; 8] =
        ["scope", "entry", "known", "fits", "prefer", "first", "optional", "single"];
    let options = match value {
        Value::Nil => return None,
        Value::Table(table) => Options::new(site, table, "a slot", &KEYS),
        other => return scope(site, &site.convert::<String>("a slot", other)?),
    };
    let mut slot = if options.has("entry") {
        entry_slot(&options)?
    } else {
        scope(site, options.get::<String>("scope").as_deref().unwrap_or("nearby"))?
    };
    if let Some(test) = options.get::<String>("fits") {
        slot = slot.fits(site.slot_test(&test));
    }
    for test in options.texts("prefer") {
        slot = slot.prefer(site.slot_test(&test));
    }
    for (command, test) in options.pairs("first") {
        slot = slot.first(&command, site.slot_test(&test));
    }
    if options.is("optional") {
        slot = slot.optional();
    }
    if options.is("single") {
        slot = slot.single();
    }
    Some(slot)
}

fn scope(site: &CallSite, name: &str) -> Option<Slot> {
    let scopes = [
        ("nearby", Slot::nearby()),
        ("reachable", Slot::things([Filter::not(Flags::SHUT_AWAY)])),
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
    site.choose("scope", name, &scopes)
}

#[cfg(not(feature = "rulebooks"))]
fn entry_slot(Options { site, .. }: &Options<'_>) -> Option<Slot> {
    site.report(site.diagnostic("no-rulebook", "a slot for an entry needs a rulebook"));
    None
}
