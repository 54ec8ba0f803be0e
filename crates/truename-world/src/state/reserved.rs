//! The names that cannot be ordinary properties. Files, scripts and staff all ask here.

use super::condition::Relation;
use super::flag_named;

/// What a name means instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reserved {
    Flag,
    /// Something about a thing that only the engine or the files can set.
    Field,
    /// A word of the condition language, which would hide the property from conditions.
    Relation,
    /// A name that would hide the property from scripts.
    InScripts,
}

const FIELDS: [&str; 13] = [
    "id", "kind", "was", "location", "contents", "room", "the", "exits", "start", "staff",
    "played", "exists", "lit",
];

/// What a script finds on every thing, besides the fields.
const IN_SCRIPTS: [&str; 15] = [
    "The",
    "is",
    "has",
    "sees",
    "holds",
    "perceived",
    "move",
    "destroy",
    "set_exit",
    "tell",
    "obey",
    "add_set",
    "remove_set",
    "has_set",
    "lend",
];

pub(crate) fn reserved(name: &str) -> Option<Reserved> {
    if flag_named(name).is_some() {
        Some(Reserved::Flag)
    } else if FIELDS.contains(&name) || super::memos::is_a_memo(name) {
        Some(Reserved::Field)
    } else if Relation::named(name).is_some() {
        Some(Reserved::Relation)
    } else if IN_SCRIPTS.contains(&name) {
        Some(Reserved::InScripts)
    } else {
        None
    }
}
