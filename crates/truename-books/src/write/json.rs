//! Entries, prerequisite trees and searches as JSON.

use std::borrow::Cow;
use std::io::{self, Write};

use rustc_hash::FxHashSet;
use serde::Serialize;
use serde_json::{Value, json};
use truename::internal::collapse_spaces;
use truename::rules::{EntryId, Leaf, Resolution, Rulebook, Search, Tree};

use crate::document::Field;
use crate::linked::Linked;

#[derive(Serialize)]
struct EntryRecord<'a> {
    id: &'a str,
    name: &'a str,
    kind: &'a str,
    #[serde(skip_serializing_if = "is_false")]
    draft: bool,
    prerequisites: Option<Value>,
    links: Vec<LinkRecord<'a>>,
}

#[derive(Serialize)]
struct LinkRecord<'a> {
    text: Cow<'a, str>,
    target: &'a str,
    /// Whether the target is a draft.
    #[serde(skip_serializing_if = "is_false")]
    draft: bool,
}

fn is_false(flag: &bool) -> bool {
    !flag
}

/// Writes one object a line, for each of the book's own entries. A draft, and a link to one, has
/// `"draft": true`. With `first_only`, an entry's later links to one target are left out.
pub fn entries(linked: &Linked, first_only: bool, mut out: impl Write) -> io::Result<()> {
    let (book, rules) = (linked.book, linked.book.rules());
    for entry in book.entries() {
        let record = EntryRecord {
            id: rules.id(entry),
            name: &rules.entry(entry).name,
            kind: rules.kind_name(entry),
            draft: !book.is_public(entry),
            prerequisites: book.prerequisites(entry).map(|root| tree(rules, root)),
            links: link_records(linked, entry, first_only),
        };
        serde_json::to_writer(&mut out, &record)?;
        out.write_all(b"\n")?;
    }
    out.flush()
}

fn link_records<'a>(linked: &'a Linked, entry: EntryId, first_only: bool) -> Vec<LinkRecord<'a>> {
    let mut seen = FxHashSet::default();
    let mut records = Vec::new();
    for (words, target) in linked.links(entry) {
        if first_only && !seen.insert(target) {
            continue;
        }
        records.push(LinkRecord {
            text: on_one_line(words),
            target: linked.book.rules().id(target),
            draft: !linked.book.is_public(target),
        });
    }
    records
}

fn on_one_line(words: &str) -> Cow<'_, str> {
    if words.contains(['\n', '\r', '\u{a0}']) {
        collapse_spaces(words).into()
    } else {
        words.into()
    }
}

/// A prerequisite tree.
pub fn tree(rules: &Rulebook, node: &Tree) -> Value {
    let list = |parts: &[Tree]| parts.iter().map(|part| tree(rules, part)).collect::<Value>();
    match node {
        Tree::All(parts) => json!({ "all": list(parts) }),
        Tree::Any(1, parts) => json!({ "any": list(parts) }),
        Tree::Any(count, parts) => json!({ "any": list(parts), "count": count }),
        Tree::Leaf(requirement) => leaf(rules, requirement),
    }
}

fn leaf(rules: &Rulebook, leaf: &Leaf) -> Value {
    let target = leaf.target.found().map(|entry| rules.id(entry));
    let mut object = json!({ "text": leaf.text, "target": target });
    if let Some(means) = &leaf.means {
        object["means"] = json!(means);
    }
    if let Some(choice) = &leaf.choice {
        object["choice"] = json!(choice);
    }
    if let Some(entry) = leaf.choice_target {
        object["choice_target"] = json!(rules.id(entry));
    }
    if let Some(minimum) = leaf.minimum {
        object["minimum"] = number(minimum);
    }
    if leaf.negated {
        object["negated"] = json!(true);
    }
    if let Resolution::Ambiguous(entries) = &leaf.target {
        object["candidates"] = entries.iter().map(|&entry| rules.id(entry)).collect();
    }
    object
}

/// A whole number is written with no decimal point.
fn number(value: f64) -> Value {
    let whole = value as i64;
    if whole as f64 == value { json!(whole) } else { json!(value) }
}

/// A search's result, with the strings of the entry that it found.
pub fn search(rules: &Rulebook, search: &Search) -> Value {
    let found = search.resolution.found();
    let result = match search.resolution {
        Resolution::Found(_) => "found",
        Resolution::Ambiguous(_) => "ambiguous",
        Resolution::None => "none",
    };
    let mut candidates = Vec::new();
    for candidate in &search.candidates {
        let (id, offset) = (rules.id(candidate.entry), candidate.offset.value());
        candidates.push(json!({ "id": id, "offset": offset }));
    }
    let mut strings = Vec::new();
    if let Some(entry) = found {
        for (text, offset) in rules.strings(entry) {
            strings.push(json!({ "text": text, "offset": offset.value() }));
        }
    }
    let id = found.map(|entry| rules.id(entry));
    json!({ "result": result, "id": id, "candidates": candidates, "strings": strings })
}

/// An entry's labelled facts, in order.
pub fn fields(fields: &[Field]) -> Value {
    fields.iter().map(|field| json!({ "label": field.label, "value": field.value })).collect()
}
