//! Things, values and items as they are stored.
//!
//! JSON's objects are kept for saying what a value is, so a thing is `{"thing": "lamp"}` and a
//! table is `{"table": {"fuel": 3.0}}`. Everything else is itself.

use serde_json::{Value as Json, json};

use super::{List, StoredItem};
use crate::state::items::{Item, PositionedItem};
use crate::state::{SheetKey, State, ThingId, Value, when_named, word_for};

/// The number in the id of a thing that was made in play: 12 for `rat#12`.
pub(crate) fn number_in(id: &str) -> Option<u64> {
    id.rsplit_once('#')?.1.parse().ok()
}

impl State {
    /// A forgotten thing has only its number left.
    pub(super) fn stored_id(&self, thing: ThingId) -> String {
        if self.contains(thing) || self.is_missing(thing) {
            self.id(thing).to_owned()
        } else {
            format!("#{}", thing.number())
        }
    }

    pub(super) fn encode(&self, value: &Value) -> Json {
        match value {
            Value::Nil => Json::Null,
            Value::Bool(truth) => json!(truth),
            Value::Number(number) => json!(number),
            Value::Text(text) => json!(**text),
            Value::Thing(thing) => json!({"thing": self.stored_id(*thing)}),
            Value::List(items) => items.iter().map(|item| self.encode(item)).collect(),
            Value::Table(entries) => {
                let entries =
                    entries.iter().map(|(key, value)| (key.to_string(), self.encode(value)));
                json!({"table": entries.collect::<serde_json::Map<_, _>>()})
            }
        }
    }

    pub(super) fn encode_item(&self, (position, item): &PositionedItem) -> StoredItem {
        let (list, name, value) = match item {
            Item::Exit { direction, to } => {
                (List::Exits, direction, json!(to.map(|room| self.stored_id(room))))
            }
            Item::Lending { set, when } => (List::Lending, set, json!(when.map(word_for))),
            Item::Set { name, is_given } => (List::Sets, name, true_or_null(*is_given)),
            Item::Sheet { key, number: Some(number), .. } => {
                (List::Sheet, &key.name, json!(number))
            }
            Item::Sheet { key, is_held, .. } => (List::Sheet, &key.name, true_or_null(*is_held)),
        };
        let choice = match item {
            Item::Sheet { key: SheetKey { choice: Some(choice), .. }, .. } => choice.to_string(),
            _ => String::new(),
        };
        StoredItem { list, name: name.to_string(), choice, position: *position, value }
    }
}

/// An item that has been taken away is null.
fn true_or_null(is_there: bool) -> Json {
    if is_there { Json::Bool(true) } else { Json::Null }
}

/// `resolve` says what a stored id means now.
pub(super) fn decode(json: &Json, resolve: &mut impl FnMut(&str) -> ThingId) -> Value {
    match json {
        Json::Null => Value::Nil,
        Json::Bool(truth) => Value::Bool(*truth),
        Json::Number(number) => number.as_f64().map_or(Value::Nil, Value::Number),
        Json::String(text) => Value::from(text.as_str()),
        Json::Array(items) => items.iter().map(|item| decode(item, resolve)).collect(),
        Json::Object(_) => match json["thing"].as_str() {
            Some(id) => Value::Thing(resolve(id)),
            None => {
                let entries = json["table"].as_object().into_iter().flatten();
                let entry =
                    |(key, json): (&String, _)| (key.as_str().into(), decode(json, resolve));
                Value::Table(entries.map(entry).collect())
            }
        },
    }
}

pub(super) fn decode_item(
    stored: &StoredItem,
    resolve: impl FnOnce(&str) -> ThingId,
) -> PositionedItem {
    let (name, value) = (stored.name.as_str().into(), &stored.value);
    let item = match stored.list {
        List::Exits => Item::Exit { direction: name, to: value.as_str().map(resolve) },
        List::Lending => Item::Lending { set: name, when: value.as_str().and_then(when_named) },
        List::Sets => Item::Set { name, is_given: !value.is_null() },
        List::Sheet => {
            let choice = match stored.choice.as_str() {
                "" => None,
                choice => Some(choice.into()),
            };
            let key = SheetKey { name, choice };
            Item::Sheet { key, is_held: !value.is_null(), number: value.as_f64() }
        }
    };
    (stored.position, item)
}
