//! What an author has told the parser about things: which are likely, and which want a command.

use rustc_hash::FxHashMap;

use super::{State, ThingId, Value, memo};

#[derive(Clone, Debug, Default)]
pub(super) struct ParserHints {
    /// Whether anything says how likely it is. If not, no candidate's memos need be read.
    has_likelihoods: bool,
    /// By a command's key.
    heeding: FxHashMap<String, Heeding>,
}

/// The things and the kinds that have an early hook on one command.
#[derive(Clone, Debug, Default)]
struct Heeding {
    things: Vec<ThingId>,
    kinds: Vec<String>,
}

impl ParserHints {
    pub(super) fn of(state: &State) -> Self {
        let mut properties = state.definitions().flat_map(|definition| &definition.properties);
        let has_likelihoods =
            properties.any(|(key, _)| matches!(&**key, memo::LIKELY | memo::UNLIKELY));
        Self { has_likelihoods, ..Self::default() }
    }
}

impl State {
    /// 1 for a thing that is `likely`, -1 for one that is `unlikely`, and otherwise 0.
    pub(super) fn stated_likelihood(&self, actor: ThingId, thing: ThingId) -> i8 {
        if !self.parser_hints.has_likelihoods {
            return 0;
        }
        let holds = |memo| match self.property(thing, memo) {
            Some(Value::Text(condition)) => self.holds(condition, thing, actor),
            other => other.is_some_and(Value::is_true),
        };
        i8::from(holds(memo::LIKELY)) - i8::from(holds(memo::UNLIKELY))
    }

    pub(crate) fn add_heeding_thing(&mut self, thing: ThingId, key: &str) {
        self.parser_hints.heeding.entry(key.to_owned()).or_default().things.push(thing);
    }

    pub(crate) fn add_heeding_kind(&mut self, kind: &str, key: &str) {
        self.parser_hints.heeding.entry(key.to_owned()).or_default().kinds.push(kind.to_owned());
    }

    pub(super) fn is_heeding(&self, thing: ThingId, key: &str) -> bool {
        let Some(Heeding { things, kinds }) = self.parser_hints.heeding.get(key) else {
            return false;
        };
        things.contains(&self.original_or_self(thing))
            || kinds.iter().any(|kind| self.is_of_kind(thing, kind))
    }
}
