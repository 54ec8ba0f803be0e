//! What a game tells the player, as JSON. `docs/hosting.md` lists the keys.

use serde_json::{Value, json};
use truename_world::internal::Prompt;
use truename_world::{Passage, Status, Style};

/// Some text to show.
pub fn passage(passage: &Passage) -> Value {
    let mut event = json!({ if passage.is_heading { "heading" } else { "text" }: passage.text });
    if passage.is_speech && !passage.is_heading {
        event["speech"] = true.into();
    }
    if !passage.styles.is_empty() {
        event["runs"] = passage.runs().into_iter().map(run).collect();
    }
    if passage.pauses {
        event["pause"] = true.into();
    }
    event
}

fn run((text, styles): (&str, Vec<Style>)) -> Value {
    json!({ "text": text, "styles": styles.into_iter().map(Style::tag).collect::<Vec<_>>() })
}

/// The line that is being answered.
pub fn typed(line: &str) -> Value {
    json!({ "typed": line })
}

/// The end of an answer.
pub fn ready(prompt: &Prompt) -> Value {
    let mut event = json!({ "ready": true, "choices": prompt.choices });
    if prompt.is_menu {
        event["menu"] = true.into();
    }
    if let Some(offer) = &prompt.offer {
        event["offer"] = offer.as_str().into();
    }
    if !prompt.names.is_empty() {
        event["names"] = json!(prompt.names);
    }
    event
}

/// What is shown beside the text. `counted` is the inventory with like things counted.
pub fn status(status: &Status, counted: &[String]) -> Value {
    let exits: Vec<&str> = status.exits.iter().map(|(way, _)| way.as_str()).collect();
    let room = status.room.as_ref().map(|(name, _)| name);
    let mut event = json!({ "room": room, "exits": exits, "inventory": status.inventory });
    if counted != status.inventory {
        event["counted"] = json!(counted);
    }
    if !status.line.is_empty() {
        event["status"] = status.line.as_str().into();
    }
    event
}

/// The words that can follow `stem`, which is a line without the word that is being typed.
pub fn completion(stem: &str, words: &[String]) -> Value {
    json!({ "stem": stem, "words": words })
}
