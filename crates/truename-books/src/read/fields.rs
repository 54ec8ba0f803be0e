//! What people call the facts about an entry, as a column's name or a key in front matter.
//!
//! ```text
//! Also known as: Top Hand     ->  aka: Top Hand
//! prereqs:
//!   feats: [Sea Legs]         ->  prerequisites: Sea Legs
//!   str: 13                   ->  prerequisites: str 13
//! ```

use truename::internal::key;

/// As keys, so `Prerequisite(s)` is `prerequisite s`.
const PREREQUISITES: [&str; 8] = [
    "prerequisites",
    "prerequisite",
    "prerequisite s",
    "prereqs",
    "prereq",
    "requirements",
    "requirement",
    "requires",
];

/// Keys in a map of prerequisites that only sort its values, and add nothing to them.
const SORTING_KEYS: [&str; 24] = [
    "feat",
    "feats",
    "skill",
    "skills",
    "class",
    "classes",
    "race",
    "races",
    "ancestry",
    "species",
    "spell",
    "spells",
    "feature",
    "features",
    "talents",
    "abilities",
    "ability scores",
    "attributes",
    "scores",
    "stats",
    "name",
    "other",
    "all",
    "all of",
];

/// One fact about an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    Name,
    Kind,
    /// The kind in some books, and a sort of feat or weapon in others.
    Type,
    Prerequisites,
    Text,
    /// One of the keys that a heading's braces may hold.
    Key(&'static str),
}

impl Fact {
    /// The fact that a column or a key of this name holds.
    pub fn called(name: &str) -> Option<Self> {
        let name = key(name);
        // A sheet may have a column for each: `Prereq 1`, `Prereq 2`.
        let stem = name.trim_end_matches(|last: char| last.is_ascii_digit() || last == ' ');
        if PREREQUISITES.contains(&stem.replace("pre req", "prereq").as_str()) {
            return Some(Self::Prerequisites);
        }
        Some(match name.as_str() {
            "name" | "title" => Self::Name,
            "kind" => Self::Kind,
            "type" | "category" => Self::Type,
            "text" | "description" => Self::Text,
            "aka" | "alias" | "aliases" | "also known as" => Self::Key("aka"),
            "plural" | "plurals" => Self::Key("plural"),
            "hint" | "hints" => Self::Key("hint"),
            "parent" => Self::Key("parent"),
            "modifies" => Self::Key("modifies"),
            "alternate" => Self::Key("alternate"),
            "publisher" => Self::Key("publisher"),
            "source" => Self::Key("source"),
            _ => return None,
        })
    }
}

/// Whether a value is a way of saying that there is none: a dash, `none` or `n/a`.
pub fn says_nothing(value: &str) -> bool {
    matches!(key(value).as_str(), "" | "none" | "n a")
}

/// The fields of front matter that mean something here, each with its value.
pub fn known_facts(front_matter: &[crate::document::Field]) -> Vec<(Fact, String)> {
    let mut facts = Vec::new();
    for list in front_matter.chunk_by(|one, next| one.label == next.label) {
        let label = &list[0].label;
        let values = list.iter().map(|item| item.value.as_str());
        if let Some(field) = Fact::called(label) {
            facts.extend(values.map(|value| (field, value.to_owned())));
        } else if let Some((outer, path)) = label.split_once('.')
            && Fact::called(outer) == Some(Fact::Prerequisites)
        {
            let values: Vec<&str> = values.filter(|value| !says_nothing(value)).collect();
            for line in prerequisite_lines(path, &values) {
                facts.push((Fact::Prerequisites, line));
            }
        }
    }
    facts
}

/// One key of a map of prerequisites, as lines: `feats: [Dodge]` is `Dodge`, `str: 15` is `str 15`.
fn prerequisite_lines(path: &str, values: &[&str]) -> Vec<String> {
    let keys = path.split('.').map(key).filter(|own| !SORTING_KEYS.contains(&own.as_str()));
    let subject = keys.collect::<Vec<_>>().join(" ");
    if matches!(subject.as_str(), "any" | "any of" | "one of" | "either" | "or") {
        // Lists come flattened, so four options or more may be two choices.
        return match values.len() {
            ..4 => vec![values.join("; or ")],
            _ => vec![format!("{subject} ({})", values.join(", "))],
        };
    }
    values.iter().map(|value| prerequisite_line(&subject, value)).collect()
}

fn prerequisite_line(subject: &str, value: &str) -> String {
    if subject.is_empty() {
        value.to_owned()
    } else if value == "true" {
        subject.to_owned()
    } else if value.parse::<f64>().is_ok() {
        format!("{subject} {value}")
    } else {
        format!("{subject}: {value}")
    }
}
