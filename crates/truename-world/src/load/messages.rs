//! The world's wording: the library's, then this crate's, then the author's `[messages]`.

use toml::de::DeTable;
use truename::command::Wording;

use super::reader::{Entry, Reader};

const STOCK: &str = include_str!("../../data/messages.toml");

/// What any message about an action may mention. Each may also start with a capital.
pub(super) const ACTION_PLACEHOLDERS: [&str; 7] =
    ["actor", "direct", "indirect", "a direct", "a indirect", "their", "it"];

pub(super) fn read(reader: &Reader, overrides: &[Entry<'_>]) -> Wording {
    let parser = Wording::english();
    let mut wording = parser.clone();
    let (stock, _) = DeTable::parse_recoverable(STOCK);
    for entry in Entry::all("", stock.get_ref()) {
        wording.set(entry.key.to_owned(), reader.prose(entry).unwrap_or_default());
    }
    for &entry in overrides {
        let Some(stock) = wording.get(entry.key) else {
            let diagnostic =
                entry.at_key("unknown-message", format!("there is no message `{}`", entry.key));
            reader.report_unknown(diagnostic, entry.key, wording.iter().map(|(id, _)| id));
            continue;
        };
        let own = placeholders(stock);
        let general = ACTION_PLACEHOLDERS.into_iter().filter(|_| parser.get(entry.key).is_none());
        let known: Vec<&str> = general
            .chain(own.iter().map(String::as_str).filter(|name| !name.contains('|')))
            .collect();
        if let Some(template) = reader.prose(entry) {
            check_template(reader, entry, &template, &known);
            wording.set(entry.key.to_owned(), template);
        }
    }
    wording
}

pub(super) fn check_template(reader: &Reader, entry: Entry<'_>, template: &str, known: &[&str]) {
    let is_action = known.contains(&"actor");
    for name in placeholders(template) {
        let is_known = known
            .iter()
            .any(|known| *known == name || (is_action && known.eq_ignore_ascii_case(&name)));
        if !(is_known || is_action && name.contains('|')) {
            let diagnostic = entry
                .at_value("unknown-placeholder", format!("this message cannot use `{{{name}}}`"));
            reader.report_unknown(diagnostic, &name, known.iter().copied());
        }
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
