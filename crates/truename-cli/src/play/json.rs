//! Replies and the state as JSON, for bots and tests.

use serde_json::{Map, Value, json};
use truename::command::{Object, World};
use truename_world::{CallRecord, Game, LineOutcome, Reply, ThingId, flag_names};

pub fn reply(reply: &Reply) -> Value {
    let calls: Vec<Value> = reply.calls.iter().map(call).collect();
    let mut json = json!({"text": reply.text(), "outcome": reply.outcome.name(), "calls": calls});
    if reply.outcome == LineOutcome::Asked {
        json["choices"] = json!(reply.choices);
    }
    if reply.quit {
        json["quit"] = json!(true);
    }
    json
}

fn call(record: &CallRecord) -> Value {
    let mut json = json!({"command": record.command});
    for (key, object) in [("direct", &record.direct), ("indirect", &record.indirect)] {
        json[key] = match object {
            Some(Object::Thing(text) | Object::Direction(text) | Object::Text(text)) => json!(text),
            Some(Object::Number(number)) => json!(number),
            None => continue,
        };
    }
    if record.implied {
        json["implied"] = json!(true);
    }
    json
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
