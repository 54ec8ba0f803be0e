//! Replies and the state as JSON, for bots and tests.

use std::ops::Not;

use serde::Serialize;
use serde_json::{Map, Value, json};
use truename::command::{Object, World};
use truename_world::internal::{CallRecord, flag_names};
use truename_world::{Game, LineOutcome, Reply, ThingId};

#[derive(Serialize)]
struct Answer<'a> {
    text: String,
    outcome: &'a str,
    calls: Vec<Call<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    choices: Option<&'a [String]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    offer: Option<&'a str>,
    #[serde(skip_serializing_if = "Not::not")]
    quit: bool,
}

#[derive(Serialize)]
struct Call<'a> {
    command: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    direct: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    indirect: Option<Value>,
    #[serde(skip_serializing_if = "Not::not")]
    implied: bool,
}

pub fn reply(reply: &Reply) -> impl Serialize {
    Answer {
        text: reply.text(),
        outcome: reply.outcome.name(),
        calls: reply.calls.iter().map(call).collect(),
        choices: (reply.outcome == LineOutcome::Asked).then_some(&reply.choices),
        offer: reply.offer.as_deref(),
        quit: reply.quit,
    }
}

fn call(record: &CallRecord) -> Call<'_> {
    let object = |object: &Object<String>| match object {
        Object::Thing(text) | Object::Direction(text) | Object::Text(text) => json!(text),
        Object::Number(number) => json!(number),
    };
    Call {
        command: &record.command,
        direct: record.direct.as_ref().map(object),
        indirect: record.indirect.as_ref().map(object),
        implied: record.implied,
    }
}

pub fn state(game: &Game) -> Value {
    let state = game.state();
    let place = |thing| state.location(thing).map(|holder| state.id(holder));
    let is_listed = |&thing: &ThingId| {
        state.exists(thing)
            && !state.is_room(thing)
            && !state.is_entry(thing)
            && thing != game.player()
            && thing != ThingId::WORLD
    };
    let describe = |thing| {
        let flags: Vec<&str> = flag_names(state.flags(thing)).collect();
        (state.id(thing).to_owned(), json!({"in": place(thing), "flags": flags}))
    };
    let things: Map<String, Value> = state.all().filter(is_listed).map(describe).collect();
    json!({"player": {"in": place(game.player())}, "things": things})
}
