//! Declaring hooks, and topics, which are hooks on the verbs for asking.

use mlua::{Error, Function, Lua, Value};
use truename::command::Object;
use truename::names::fold;

use super::Handler;
use super::host::{Host, declare_in_game, define};
use super::options::CallSite;
use super::pending::Wanted;
use crate::engine::{Game, SERVERS_KEYS, Target, Trigger, Turn, mentions};

/// The verbs that a topic answers.
const ASKING: [&str; 4] = ["ask", "tell", "talk", "consult"];

pub(super) fn install(lua: &Lua) -> mlua::Result<()> {
    let globals = &lua.globals();
    for (name, trigger) in [
        ("early", Trigger::Early as fn(String) -> Trigger),
        ("before", Trigger::Before),
        ("after", Trigger::After),
    ] {
        define(lua, globals, name, move |lua, arguments| {
            declare_on_verbs(lua, trigger, arguments)
        })?;
    }
    for (name, trigger) in [
        ("on_enter", Trigger::Enter),
        ("on_start", Trigger::Start),
        ("on_load", Trigger::Load),
        ("each_turn", Trigger::Turn),
        ("on_connect", Trigger::Connect),
        ("on_disconnect", Trigger::Disconnect),
    ] {
        define(lua, globals, name, move |lua, (first, second)| {
            let hook = ScriptHook::read(&CallSite::here(lua)?, first, second)?;
            declare_in_game(lua, |game| hook.add_to(game, &trigger))
        })?;
    }
    define(lua, globals, "topic", declare_topic)
}

#[derive(Clone)]
struct ScriptHook {
    targets: Vec<Target>,
    handler: Handler,
}

impl ScriptHook {
    /// Reads the arguments `(target, handler)`, or `(handler)` for a hook on nothing in particular.
    fn read(site: &CallSite, first: Value, second: Option<Function>) -> mlua::Result<Self> {
        let (targets, function) = match second {
            Some(function) => (site.targets(first), function),
            None => (vec![Target::Anything], site.lua.unpack(first)?),
        };
        Ok(Self { targets, handler: Handler::new(&site.lua, function) })
    }

    fn add_to(&self, game: &mut Game, trigger: &Trigger) {
        for target in &self.targets {
            let handler = self.handler.clone();
            game.on_from(handler.source(), trigger.clone(), target.clone(), move |turn, thing| {
                handler.run(turn, thing)
            });
        }
    }
}

/// A hook on a verb by any of its names. Which command that is, is known only once all are declared.
pub(super) struct VerbHook {
    trigger: fn(String) -> Trigger,
    verb: String,
    hook: ScriptHook,
}

impl VerbHook {
    pub(super) fn add_to(self, game: &mut Game) {
        let Self { trigger, verb, hook } = self;
        let key = match game.sets().rev().find_map(|set| set.get(&verb)) {
            Some(command) => command.key().to_owned(),
            None => verb.clone(),
        };
        if game.state().channels.contains(&verb) {
            // A channel takes its name from any verb that has it as an alias.
            hook.add_to(game, &trigger(verb));
            return;
        }
        // `reply` is an alias in single play, and on a server a command of its own.
        if key != verb && SERVERS_KEYS.contains(&verb.as_str()) {
            hook.add_to(game, &trigger(verb));
        }
        hook.add_to(game, &trigger(key));
    }
}

/// `before({ "eat", "drop" }, "fig", handler)`
fn declare_on_verbs(
    lua: &Lua,
    trigger: fn(String) -> Trigger,
    (verbs, first, second): (Value, Value, Option<Function>),
) -> mlua::Result<()> {
    let site = &CallSite::here(lua)?;
    let hook = ScriptHook::read(site, first, second)?;
    let verbs = site.texts("the verb", verbs);
    if verbs.is_empty() {
        let error = site.diagnostic("unknown-verb", "this hook names no verb");
        site.report(error.help("`\"*\"` means any"));
    }
    for verb in verbs {
        let verb = fold(&verb);
        if verb != Trigger::ANY_VERB {
            site.want(Wanted::Command, &verb)?;
        }
        let hook = VerbHook { trigger, verb, hook: hook.clone() };
        Host::of(lua)?.with_loading(|loading| loading.pending.hooks.push(hook))?;
    }
    Ok(())
}

/// `topic("monk", { "gong", "silence" }, answer)`
fn declare_topic(lua: &Lua, (who, phrases, answer): (Value, Value, Value)) -> mlua::Result<()> {
    let site = &CallSite::here(lua)?;
    let targets = site.targets(who);
    let phrases: std::rc::Rc<[String]> = site.texts("the topic", phrases).into();
    let Some(answer) = site.text_or_handler("the answer", answer) else {
        return Err(Error::runtime("a topic needs an answer: some text, or a function"));
    };
    let hook = move |turn: &mut Turn<'_>, _| {
        let typed = turn.call().indirect.as_ref().and_then(Object::text)?;
        let is_asked = phrases.iter().any(|phrase| mentions(typed, phrase).is_some());
        if is_asked { Some(answer.run(turn)) } else { None }
    };
    declare_in_game(lua, |game| {
        for verb in ASKING {
            for target in &targets {
                game.on(Trigger::Before(verb.to_owned()), target.clone(), hook.clone());
            }
        }
    })
}
