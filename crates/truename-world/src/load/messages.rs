//! The world's wording: the library's, then this crate's, then the author's `[messages]`.

use toml::de::DeTable;
use truename::command::Wording;

use super::reader::{Entry, Reader};
use crate::engine::{placeholders_for, unknown_placeholder};

const STOCK: &str = include_str!("../../data/messages.toml");

pub(super) fn read(reader: &Reader, overrides: &[Entry<'_>]) -> Wording {
    let mut wording = Wording::english();
    let (stock, _) = DeTable::parse_recoverable(STOCK);
    for entry in Entry::all("", 0, stock.get_ref()) {
        wording.set(entry.key.to_owned(), reader.prose(entry).unwrap_or_default());
    }
    for &entry in overrides {
        let Some(known) = placeholders_for(&wording, entry.key) else {
            let diagnostic =
                entry.at_key("unknown-message", format!("there is no message `{}`", entry.key));
            reader.report_unknown(diagnostic, entry.key, wording.iter().map(|(id, _)| id));
            continue;
        };
        let known: Vec<&str> = known.iter().map(String::as_str).collect();
        if let Some(template) = reader.prose(entry) {
            check_template(reader, entry, &template, &known);
            wording.set(entry.key.to_owned(), template);
        }
    }
    wording
}

pub(super) fn check_template(reader: &Reader, entry: Entry<'_>, template: &str, known: &[&str]) {
    if let Some(name) = unknown_placeholder(template, known) {
        let diagnostic =
            entry.at_value("unknown-placeholder", format!("this message cannot use `{{{name}}}`"));
        reader.report_unknown(diagnostic, &name, known.iter().copied());
    }
}
