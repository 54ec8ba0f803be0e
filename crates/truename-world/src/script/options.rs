//! Reading the table that a declaration is given. A mistake is reported, and loading goes on.

use std::collections::BTreeMap;

use mlua::{FromLua, Function, Lua, Table, Value};
use truename::command::{Filter, Test};
use truename::names::Diagnostic;

use super::Handler;
use super::budget::{PaidText, paid_to_string, pay_to_copy};
use super::host::{Host, describe, position, read};
use super::pending::Wanted;
use super::things::ThingRef;
use crate::engine::{Effect, Message, Target};
use crate::state::State;
use crate::suggest::suggesting;

/// The place in a script where something is being declared.
#[derive(Clone)]
pub(super) struct CallSite {
    pub lua: Lua,
    /// An error that points there, and has no message yet.
    pub place: Diagnostic,
}

impl CallSite {
    /// Fails outside loading.
    pub(super) fn here(lua: &Lua) -> mlua::Result<Self> {
        let (file, line) = position(lua).unwrap_or_default();
        let span = Host::of(lua)?.with_loading(|loading| {
            loading.scripts.get(&file).map(|script| script.lines.span(line))
        })?;
        Ok(Self { lua: lua.clone(), place: Diagnostic { span, ..Diagnostic::error("", file, "") } })
    }

    pub(super) fn diagnostic(&self, id: &'static str, message: impl Into<String>) -> Diagnostic {
        Diagnostic { id, message: message.into(), ..self.place.clone() }
    }

    pub(super) fn report(&self, diagnostic: Diagnostic) {
        if let Ok(host) = Host::of(&self.lua)
            && let Some(loading) = host.loading.borrow_mut().as_mut()
        {
            loading.diagnostics.push(diagnostic);
        }
    }

    /// Notes a name that some script must declare, before this one or after it.
    pub(super) fn want(&self, wanted: Wanted, name: &str) -> mlua::Result<()> {
        let (id, noun) = match wanted {
            Wanted::Command => ("unknown-verb", "command"),
            Wanted::Set => ("unknown-set", "set"),
            Wanted::Menu => ("unknown-menu", "menu"),
        };
        let error = self.diagnostic(id, format!("there is no {noun} `{name}`"));
        Host::of(&self.lua)?
            .with_loading(|loading| loading.pending.wanted.push((wanted, name.to_owned(), error)))
    }

    /// The value for `word` among `choices`. `noun` is what those are.
    pub(super) fn choose<T: Clone>(
        &self,
        noun: &str,
        word: &str,
        choices: &[(&str, T)],
    ) -> Option<T> {
        if let Some((_, value)) = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)) {
            return Some(value.clone());
        }
        let error = self.diagnostic("unknown-value", format!("there is no {noun} `{word}`"));
        self.report(suggesting(error, word, choices.iter().map(|(name, _)| *name)));
        None
    }

    /// What an id, a kind's name, a thing or a list of those stands for.
    pub(super) fn targets(&self, value: Value) -> Vec<Target> {
        items(value).into_iter().filter_map(|item| self.target(item)).collect()
    }

    /// An id wins over a kind.
    fn target(&self, value: Value) -> Option<Target> {
        if !value.is_string() {
            return Some(Target::Thing(self.convert::<ThingRef>("the thing", value)?.0));
        }
        let name: String = self.convert("the thing", value)?;
        let find = |state: &State| {
            if let Some(thing) = state.find(&name) {
                return Some(Target::Thing(thing));
            }
            if let Some(kind) = state.kind(&name) {
                return Some(Target::Kind(kind.to_owned()));
            }
            let message = format!("there is no room, thing or kind called `{name}`");
            let known = state.all().map(|thing| state.id(thing)).chain(state.kinds());
            self.report(suggesting(self.diagnostic("unknown-id", message), &name, known));
            None
        };
        read(&self.lua, find).ok()?
    }

    /// `what` names the value in an error.
    pub(super) fn convert<T: FromLua>(&self, what: &str, value: Value) -> Option<T> {
        // A script that cannot pay is about to be stopped, and is told so then.
        pay_to_copy(&self.lua, &value).ok()?;
        match T::from_lua(value, &self.lua) {
            Ok(converted) => Some(converted),
            Err(error) => {
                let message = format!("{what} is wrong: {}", describe(&error).0);
                self.report(self.diagnostic("wrong-type", message));
                None
            }
        }
    }

    /// An effect that says some text, or runs a function.
    pub(super) fn text_or_handler(&self, what: &str, value: Value) -> Option<Effect> {
        match value {
            Value::Nil => None,
            Value::Function(function) => Some(Handler::new(&self.lua, function).into_effect()),
            other => {
                let text: String = self.convert(what, other)?;
                Some(Effect::new(move |turn| turn.reply(Message::prose(&text))))
            }
        }
    }

    pub(super) fn texts(&self, what: &str, value: Value) -> Vec<String> {
        items(value).into_iter().filter_map(|item| self.convert(what, item)).collect()
    }

    fn load_condition(&self, text: &str) {
        let place = self.diagnostic("bad-condition", "");
        let errors = self.with_state(|state| state.load_condition(text, &place));
        for error in errors.into_iter().flatten() {
            self.report(error);
        }
    }

    /// A condition as one of a slot's tests. One that has errors lets anything pass.
    pub(super) fn slot_test(&self, text: &str) -> Test {
        let place = self.diagnostic("bad-condition", "");
        let errors = match self.with_state(|state| state.load_slot_test(text, &place)) {
            Some(Ok(test)) => return test,
            Some(Err(errors)) => errors,
            None => Vec::new(),
        };
        for error in errors {
            self.report(error);
        }
        Filter::ANYTHING.into()
    }

    fn with_state<T>(&self, work: impl FnOnce(&mut State) -> T) -> Option<T> {
        Host::of(&self.lua).and_then(|host| host.with_game(|game| Ok(work(game.state_mut())))).ok()
    }
}

/// The items of a list. Nothing has none, and any other value is its own only item.
pub(super) fn items(value: Value) -> Vec<Value> {
    match value {
        Value::Nil => Vec::new(),
        Value::Table(table) if table.raw_len() > 0 || table.is_empty() => {
            table.sequence_values().flatten().collect()
        }
        other => vec![other],
    }
}

/// A table of named options.
pub(super) struct Options<'s> {
    pub site: &'s CallSite,
    table: Table,
}

impl<'s> Options<'s> {
    /// Reports any key that is not among those `known` for an `owner`.
    pub(super) fn new(site: &'s CallSite, table: Table, owner: &str, known: &[&str]) -> Self {
        for (key, _) in table.pairs::<Value, Value>().flatten() {
            let Ok(key) = paid_to_string(&site.lua, &key) else { break };
            if !known.contains(&key.as_str()) {
                let error = site.diagnostic("unknown-key", format!("{owner} has no key `{key}`"));
                site.report(suggesting(error, &key, known.iter().copied()));
            }
        }
        Self { site, table }
    }

    pub(super) fn value(&self, key: &str) -> Value {
        self.table.raw_get(key).unwrap_or_default()
    }

    pub(super) fn has(&self, key: &str) -> bool {
        !self.value(key).is_nil()
    }

    pub(super) fn get<T: FromLua>(&self, key: &str) -> Option<T> {
        match self.value(key) {
            Value::Nil => None,
            value => self.site.convert(&format!("`{key}`"), value),
        }
    }

    /// Text that must be there.
    pub(super) fn required(&self, key: &str) -> Option<String> {
        let text = self.get::<String>(key).unwrap_or_default();
        // If the budget has run out, that is why there is no text.
        Host::of(&self.site.lua).ok()?.budget.check().ok()?;
        if text.trim().is_empty() {
            self.site.report(self.site.diagnostic("missing-key", format!("this needs a `{key}`")));
            return None;
        }
        Some(text)
    }

    /// The value among `choices` that the option names. `noun` is what those are.
    pub(super) fn choice<T: Clone>(
        &self,
        key: &str,
        noun: &str,
        choices: &[(&str, T)],
    ) -> Option<T> {
        self.site.choose(noun, &self.get::<String>(key)?, choices)
    }

    /// Luau takes any other value for true, even `"false"` and 0, so that draws a warning.
    pub(super) fn truth(&self, key: &str) -> Option<bool> {
        match self.value(key) {
            Value::Nil => None,
            Value::Boolean(truth) => Some(truth),
            _ => {
                let message = format!("`{key}` should be `true` or `false`, and counts as `true`");
                self.site.report(self.site.diagnostic("wrong-type", message).as_warning());
                Some(true)
            }
        }
    }

    pub(super) fn is(&self, key: &str) -> bool {
        self.truth(key) == Some(true)
    }

    pub(super) fn texts(&self, key: &str) -> Vec<String> {
        self.site.texts(&format!("`{key}`"), self.value(key))
    }

    pub(super) fn function(&self, key: &str) -> Option<Function> {
        self.get(key)
    }

    pub(super) fn condition(&self, key: &str) -> Option<String> {
        self.get::<String>(key).inspect(|text| self.site.load_condition(text))
    }

    /// A table from text to text, in key order, since Luau keeps none.
    pub(super) fn pairs(&self, key: &str) -> BTreeMap<String, String> {
        let pairs = self.get::<BTreeMap<PaidText, PaidText>>(key).unwrap_or_default();
        pairs.into_iter().map(|(key, value)| (key.0, value.0)).collect()
    }
}
