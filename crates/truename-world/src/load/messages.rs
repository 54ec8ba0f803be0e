//! The world's wording: the library's, then this crate's, then the author's `[messages]`.

use toml::de::DeTable;
use truename::command::Wording;
use truename::names::fold;

use super::fields::Fields;
use super::keys::{PERSONS, TENSES};
use super::outline::Outline;
use super::reader::{Entry, Reader};
use super::texts::Usage;
use crate::engine::placeholders_for;
use crate::state::{Person, Voice};

const STOCK: &str = include_str!("../../data/messages.toml");

/// Those of the parser's replies that speak of the player's character, reworded to speak of nobody.
const IMPERSONAL: [(&str, &str); 8] = [
    ("not-carried", "That is not being carried."),
    ("not-found", "There is no \"{words}\" here."),
    ("not-found-behind", "There is no \"{words}\" behind {place}."),
    ("not-found-carried", "There is no \"{words}\" to hand."),
    ("not-found-in", "There is no \"{words}\" in {place}."),
    ("not-found-on", "There is no \"{words}\" on {place}."),
    ("not-found-under", "There is no \"{words}\" under {place}."),
    ("unavailable", "That is not possible."),
];

pub(super) fn read(fields: &Fields<'_, '_>, voice: Voice) -> Wording {
    let reader = fields.reader;
    let mut wording = Wording::english();
    if voice != Voice::default() {
        let be = if voice.is_past { " was " } else { " is " };
        for (id, text) in IMPERSONAL {
            wording.set(id, text.replace(" is ", be));
        }
    }
    let (stock, _) = DeTable::parse_recoverable(STOCK);
    for entry in Entry::all("", 0, stock.get_ref()) {
        wording.set(entry.key.to_owned(), reader.prose(entry).unwrap_or_default());
    }
    for &entry in &fields.outline.messages {
        let Some(known) = placeholders_for(&wording, entry.key) else {
            let diagnostic =
                entry.at_key("unknown-message", format!("there is no message `{}`", entry.key));
            reader.report_unknown(diagnostic, entry.key, wording.iter().map(|(id, _)| id));
            continue;
        };
        if let Some(template) = fields.prose(entry, &Usage::Template(known)) {
            wording.set(entry.key.to_owned(), template);
        }
    }
    wording
}

/// The `person` and `tense` of `[world]`.
pub(super) fn voice(reader: &Reader, outline: &Outline<'_>) -> Voice {
    let choice = |key, known: &[&str]| {
        let entry = outline.world_key(key)?;
        let word = fold(reader.text(entry)?.trim());
        if !known.contains(&word.as_str()) {
            let diagnostic = entry.at_value("unknown-value", format!("there is no {key} `{word}`"));
            reader.report_unknown(diagnostic, &word, known.iter().copied());
        }
        Some(word)
    };
    let person = match choice("person", &PERSONS).as_deref() {
        Some("first") => Person::First,
        Some("third") => Person::Third,
        _ => Person::Second,
    };
    Voice { person, is_past: choice("tense", &TENSES).as_deref() == Some("past") }
}
