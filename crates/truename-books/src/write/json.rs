//! Entries, trees and searches as JSON.

use std::borrow::Cow;
use std::io::{self, Write};

use rustc_hash::FxHashSet;
use serde::Serialize;
use serde_json::{Value, json};
use truename::internal::collapse_spaces;
use truename::rules::{Leaf, Resolution, Rulebook, Search, Tree};

use crate::Linked;
use crate::document::Field;

#[derive(Serialize)]
struct Row<'a> {
    id: &'a str,
    name: &'a str,
    kind: &'a str,
    prerequisites: Option<Value>,
    links: Vec<Link<'a>>,
}

#[derive(Serialize)]
struct Link<'a> {
    text: Cow<'a, str>,
    target: &'a str,
}

/// Writes one object a line, for each of the book's own entries. With `first_only`, an entry's
/// later links to one target are left out.
pub fn entries(linked: &Linked, first_only: bool, mut out: impl Write) -> io::Result<()> {
    let (book, rules) = (linked.book, linked.book.rules());
    for entry in book.entries() {
        let mut seen = FxHashSet::default();
        let links = linked.links(entry).filter(|(_, target)| !first_only || seen.insert(*target));
        let links = links
            .map(|(words, target)| Link { text: on_one_line(words), target: rules.id(target) });
        let row = Row {
            id: rules.id(entry),
            name: &rules.entry(entry).name,
            kind: rules.kind_name(entry),
            prerequisites: book.prerequisites(entry).map(|own| tree(rules, own)),
            links: links.collect(),
        };
        serde_json::to_writer(&mut out, &row)?;
        out.write_all(b"\n")?;
    }
    out.flush()
}

fn on_one_line(words: &str) -> Cow<'_, str> {
    match words.contains(['\n', '\r', '\u{a0}']) {
        true => collapse_spaces(words).into(),
        false => words.into(),
    }
}

/// A prerequisite tree.
pub fn tree(rules: &Rulebook, node: &Tree) -> Value {
    let list = |parts: &[Tree]| parts.iter().map(|part| tree(rules, part)).collect::<Value>();
    match node {
        Tree::All(parts) => json!({ "all": list(parts) }),
        Tree::Any(1, parts) => json!({ "any": list(parts) }),
        Tree::Any(count, parts) => json!({ "any": list(parts), "count": count }),
        Tree::Leaf(own) => leaf(rules, own),
    }
}

fn leaf(rules: &Rulebook, leaf: &Leaf) -> Value {
    let id = |entry| rules.id(entry);
    let candidates = match &leaf.target {
        Resolution::Ambiguous(entries) => entries.iter().copied().map(id).collect(),
        _ => Value::Null,
    };
    let mut object = json!({ "text": leaf.text, "target": leaf.target.found().map(id) });
    let extras = [
        ("means", json!(leaf.means)),
        ("choice", json!(leaf.choice)),
        ("choice_target", json!(leaf.choice_target.map(id))),
        ("minimum", json!(leaf.minimum.map(number))),
        ("negated", json!(leaf.negated.then_some(true))),
        ("candidates", candidates),
    ];
    for (key, value) in extras.into_iter().filter(|(_, value)| !value.is_null()) {
        object[key] = value;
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
    let candidates = search.candidates.iter();
    let strings = found.into_iter().flat_map(|entry| rules.strings(entry));
    json!({
        "result": match search.resolution {
            Resolution::Found(_) => "found",
            Resolution::Ambiguous(_) => "ambiguous",
            Resolution::None => "none",
        },
        "id": found.map(|entry| rules.id(entry)),
        "candidates": candidates.map(|one| json!({ "id": rules.id(one.entry), "offset": one.offset.value() })).collect::<Value>(),
        "strings": strings.map(|(text, offset)| json!({ "text": text, "offset": offset.value() })).collect::<Value>(),
    })
}

/// An entry's labelled facts, in order.
pub fn fields(fields: &[Field]) -> Value {
    fields.iter().map(|field| json!({ "label": field.label, "value": field.value })).collect()
}
