//! A JSON schema for world files, from which an editor completes and checks them.

use serde_json::{Map, Value, json};

use super::keys::{Shape, Sort, flags_of_things};

/// The JSON schema of a world's TOML files.
pub fn schema() -> String {
    let each = |sort| json!({ "type": "object", "additionalProperties": table(sort) });
    let texts = json!({ "type": "object", "additionalProperties": { "type": "string" } });
    let schema = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A truename world",
        "type": "object",
        "additionalProperties": false,
        "properties": {
            "world": table(Sort::World),
            "player": table(Sort::Player),
            "kinds": each(Sort::Kind),
            "rooms": each(Sort::Room),
            "things": each(Sort::Thing),
            "names": texts,
            "messages": texts,
        },
    });
    format!("{schema:#}\n")
}

fn table(sort: Sort) -> Value {
    let mut properties = Map::new();
    for key in sort.keys() {
        let mut value = shape(key.shape);
        value["description"] = key.help.into();
        properties.insert(key.name.to_owned(), value);
    }
    json!({
        "type": "object",
        "additionalProperties": false,
        "required": sort.required(),
        "properties": properties,
    })
}

fn shape(shape: Shape) -> Value {
    let words = json!({ "type": "string" });
    let text = json!({ "type": ["string", "object"] });
    match shape {
        Shape::Words => words,
        Shape::Several => json!({ "type": ["string", "array"], "items": words }),
        Shape::OneOf(choices) => json!({ "enum": choices }),
        Shape::Truth => json!({ "type": "boolean" }),
        Shape::TruthOrMore => json!({ "type": ["boolean", "string", "array"] }),
        Shape::Number => json!({ "type": "integer", "minimum": 0 }),
        Shape::Flags => {
            let flag = json!({ "enum": flags_of_things().collect::<Vec<_>>() });
            json!({ "anyOf": [{ "type": "array", "items": flag }, flag] })
        }
        Shape::Text => text,
        Shape::Texts => json!({ "type": "object", "additionalProperties": text }),
        Shape::Exits => {
            let exit = json!({
                "type": ["string", "object"],
                "additionalProperties": false,
                "properties": { "to": words, "door": words, "if": words, "refusal": words },
            });
            json!({ "type": "object", "additionalProperties": exit })
        }
        Shape::Anything => json!({}),
    }
}
