//! Reading the table that a declaration is given. A mistake is reported, and loading goes on.

use mlua::{FromLua, Function, Lua, Table, Value};
use truename::command::{Filter, Test};
use truename::names::Diagnostic;

use super::host::{Host, describe, position};
use super::instrument::line_span;
use super::things::read;
use crate::engine::Target;
use crate::state::State;
use crate::suggest::suggesting;

/// The place in a script where something is being declared.
#[derive(Clone)]
pub(super) struct Site {
    pub lua: Lua,
    place: Diagnostic,
}

impl Site {
    /// Fails outside loading.
    pub(super) fn here(lua: &Lua) -> mlua::Result<Self> {
        let (file, line) = position(lua).unwrap_or_default();
        let span = Host::of(lua)?.with_loading(|loading| {
            loading.scripts.get(&file).map(|(text, _)| line_span(text, line))
        })?;
        Ok(Self { lua: lua.clone(), place: Diagnostic { span, ..Diagnostic::error("", file, "") } })
    }

    pub(super) fn diagnostic(&self, id: &'static str, message: impl Into<String>) -> Diagnostic {
        Diagnostic { id, message: message.into(), ..self.place.clone() }
    }

    pub(super) fn report(&self, diagnostic: Diagnostic) {
        if let Ok(host) = Host::of(&self.lua) {
            host.loading
                .borrow_mut()
                .iter_mut()
                .for_each(|loading| loading.diagnostics.push(diagnostic.clone()));
        }
    }

    /// The value for `word` among `choices`.
    pub(super) fn choose<T: Clone>(
        &self,
        what: &str,
        word: &str,
        choices: &[(&str, T)],
    ) -> Option<T> {
        let found = choices.iter().find(|(own, _)| own.eq_ignore_ascii_case(word));
        if found.is_none() {
            let diagnostic =
                self.diagnostic("unknown-value", format!("there is no {what} `{word}`"));
            self.report(suggesting(diagnostic, word, choices.iter().map(|(own, _)| *own)));
        }
        found.map(|(_, value)| value.clone())
    }

    /// What an id, a kind's name, a thing or a list of those stands for. An id wins over a kind.
    pub(super) fn targets(&self, value: Value) -> Vec<Target> {
        let one = |value: Value| {
            let Some(name) = value.as_string().map(mlua::LuaString::to_string_lossy) else {
                return self
                    .convert::<super::things::Thing>("the thing", value)
                    .map(|thing| Target::Thing(thing.0));
            };
            let found = read(&self.lua, |state| {
                let target = state
                    .find(&name)
                    .map(Target::Thing)
                    .or_else(|| Some(Target::Kind(state.kind(&name)?.to_owned())));
                let unknown = self.diagnostic(
                    "unknown-id",
                    format!("there is no room, thing or kind called `{name}`"),
                );
                target.ok_or_else(|| {
                    let names = state.all().map(|thing| state.id(thing)).chain(state.kinds());
                    Box::new(suggesting(unknown, &name, names))
                })
            });
            found.ok()?.map_err(|diagnostic| self.report(*diagnostic)).ok()
        };
        items(value).into_iter().filter_map(one).collect()
    }

    pub(super) fn convert<T: FromLua>(&self, what: &str, value: Value) -> Option<T> {
        let report = |error| {
            self.report(
                self.diagnostic("wrong-type", format!("{what} is wrong: {}", describe(&error).0)),
            )
        };
        T::from_lua(value, &self.lua).map_err(report).ok()
    }

    pub(super) fn texts(&self, what: &str, value: Value) -> Vec<String> {
        items(value).into_iter().filter_map(|item| self.convert(what, item)).collect()
    }

    fn load_condition(&self, text: &str) {
        let place = self.diagnostic("bad-condition", "");
        let faults = self.with_state(|state| state.load_condition(text, &place));
        faults.into_iter().flatten().for_each(|fault| self.report(fault));
    }

    /// A condition as one of a slot's tests.
    pub(super) fn slot_test(&self, text: &str) -> Test {
        let place = self.diagnostic("bad-condition", "");
        match self.with_state(|state| state.load_slot_test(text, &place)) {
            Some(Ok(test)) => return test,
            Some(Err(faults)) => faults.into_iter().for_each(|fault| self.report(fault)),
            None => {}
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
    pub site: &'s Site,
    table: Table,
}

impl<'s> Options<'s> {
    /// Reports any key that is not among those `known` for an `owner`.
    pub(super) fn new(site: &'s Site, table: Table, owner: &str, known: &[&str]) -> Self {
        for (key, _) in table.pairs::<Value, Value>().flatten() {
            let key = key.to_string().unwrap_or_default();
            if !known.contains(&key.as_str()) {
                site.report(suggesting(
                    site.diagnostic("unknown-key", format!("{owner} has no key `{key}`")),
                    &key,
                    known.iter().copied(),
                ));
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
        self.site
            .convert(&format!("`{key}`"), Some(self.value(key)).filter(|value| !value.is_nil())?)
    }

    /// Text that must be there.
    pub(super) fn required(&self, key: &str) -> Option<String> {
        let text = self.get::<String>(key).filter(|text| !text.trim().is_empty());
        if text.is_none() {
            self.site.report(self.site.diagnostic("missing-key", format!("this needs a `{key}`")));
        }
        text
    }

    pub(super) fn is(&self, key: &str) -> bool {
        self.get(key) == Some(true)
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
    pub(super) fn pairs(&self, key: &str) -> Vec<(String, String)> {
        self.get::<std::collections::BTreeMap<String, String>>(key)
            .unwrap_or_default()
            .into_iter()
            .collect()
    }
}
