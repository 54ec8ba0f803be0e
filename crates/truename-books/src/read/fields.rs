//! What people call the facts about an entry, as a column's name or a key in front matter.

use truename::rules::key;

/// One fact about an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Name,
    Kind,
    /// The kind in some books, and a sort of feat or weapon in others.
    Type,
    Prerequisites,
    Text,
    /// One of the keys that a heading's braces may hold.
    Key(&'static str),
}

impl Field {
    pub fn called(name: &str) -> Option<Self> {
        Some(match key(name).as_str() {
            "name" | "title" => Self::Name,
            "kind" => Self::Kind,
            "type" | "category" => Self::Type,
            "prerequisites" | "prerequisite" | "prerequisite s" | "prereqs" | "prereq"
            | "pre requisites" | "requirements" | "requires" => Self::Prerequisites,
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
