//! The world's wording: the library's, then this crate's, then the author's `[messages]`.

use toml::de::DeTable;
use truename::command::Wording;

use super::reader::{Entry, Reader};

const STOCK: &str = include_str!("../../data/messages.toml");

/// What any message about an action may mention. Each may also start with a capital.
pub(super) const ACTION_PLACEHOLDERS: [&str; 7] =
    ["actor", "direct", "indirect", "a direct", "a indirect", "their", "it"];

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

/// The placeholders that a message may use, if there is one with this id.
pub(crate) fn placeholders_for(wording: &Wording, id: &str) -> Option<Vec<String>> {
    let mut known = placeholders(wording.get(id)?);
    known.retain(|name| !name.contains('|'));
    if Wording::english().get(id).is_none() {
        known.extend(ACTION_PLACEHOLDERS.map(str::to_owned));
    }
    Some(known)
}

/// The first placeholder in `template` that is not among those `known`.
pub(crate) fn unknown_placeholder(template: &str, known: &[&str]) -> Option<String> {
    let is_action = known.contains(&"actor");
    let is_known = |name: &String| match is_action {
        true => name.contains('|') || known.iter().any(|known| known.eq_ignore_ascii_case(name)),
        false => known.contains(&name.as_str()),
    };
    placeholders(template).into_iter().find(|name| !is_known(name))
}

pub(super) fn check_template(reader: &Reader, entry: Entry<'_>, template: &str, known: &[&str]) {
    if let Some(name) = unknown_placeholder(template, known) {
        let diagnostic =
            entry.at_value("unknown-placeholder", format!("this message cannot use `{{{name}}}`"));
        reader.report_unknown(diagnostic, &name, known.iter().copied());
    }
}

fn placeholders(template: &str) -> Vec<String> {
    let mut names = Vec::new();
    Wording::expand(template, |name| {
        names.push(name.to_owned());
        Some(String::new())
    });
    names
}
