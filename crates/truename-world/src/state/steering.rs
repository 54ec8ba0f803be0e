//! What an author has told the parser about things: which are likely, and which want a command.

use rustc_hash::FxHashMap;

use super::{State, ThingId, Value, memo};

#[derive(Clone, Debug, Default)]
pub(super) struct Steering {
    /// Whether anything says how likely it is.
    has_likelihoods: bool,
    /// By a command's key, the things and the kinds that have an early hook on it.
    heeding: FxHashMap<String, (Vec<ThingId>, Vec<String>)>,
}

impl Steering {
    pub(super) fn of(state: &State) -> Self {
        let things = state.defined().map(|thing| &*state.thing(thing).defined);
        let mut properties =
            things.chain(state.taxonomy.settings.values()).flat_map(|own| &own.properties);
        let is_likelihood = |key: &str| matches!(key, memo::LIKELY | memo::UNLIKELY);
        Self { has_likelihoods: properties.any(|(key, _)| is_likelihood(key)), ..Self::default() }
    }
}

impl State {
    pub(super) fn stated_likelihood(&self, actor: ThingId, thing: ThingId) -> i8 {
        let holds = |memo| match self.property(thing, memo) {
            Some(Value::Text(condition)) => self.holds(condition, thing, actor),
            other => other.is_some_and(Value::is_true),
        };
        match self.steering.has_likelihoods {
            true => i8::from(holds(memo::LIKELY)) - i8::from(holds(memo::UNLIKELY)),
            false => 0,
        }
    }

    pub(crate) fn let_thing_heed(&mut self, thing: ThingId, key: &str) {
        self.steering.heeding.entry(key.to_owned()).or_default().0.push(thing);
    }

    pub(crate) fn let_kind_heed(&mut self, kind: &str, key: &str) {
        self.steering.heeding.entry(key.to_owned()).or_default().1.push(kind.to_owned());
    }

    pub(super) fn is_heeding(&self, thing: ThingId, key: &str) -> bool {
        self.steering.heeding.get(key).is_some_and(|(things, kinds)| {
            things.contains(&self.original(thing).unwrap_or(thing))
                || kinds.iter().any(|kind| self.is_of_kind(thing, kind))
        })
    }
}
