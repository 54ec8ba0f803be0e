//! An entry: one named thing in a rulebook.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::taxonomy::KindId;

/// An entry's place in its [`Rulebook`](super::Rulebook).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct EntryId(pub(super) u32);

impl EntryId {
    /// Its place, from 0: entries in the order that they were added, and then stubs.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A feat, a spell, a class feature or the like.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Its name, as printed.
    pub name: String,
    /// What it is.
    pub kind: KindId,
    /// The entry that it is part of, as a feature is of a class.
    pub parent: Option<EntryId>,
    /// A short code for who published it. A stub has none.
    pub publisher: String,
    /// A short code for its book. A stub has none.
    pub source: String,
    /// Its other names.
    pub aliases: Vec<String>,
    /// Its plurals, in place of those that English would give it.
    pub plurals: Vec<String>,
    /// Words that pick it out from others of its name.
    pub hints: Vec<String>,
    /// Whom it is for, such as the race of a racial archetype.
    pub alternate: Option<String>,
    /// What it changes, such as the class of an archetype.
    pub modifies: Option<String>,
    /// What stands for it in its id, if that is not its name.
    pub id_name: Option<String>,
    /// The path of its file, with `/` between the parts. The nearest wins a clash.
    pub file: String,
    /// Of entries with one name that are equally near, the lowest wins if it alone is lowest.
    pub rank: u8,
}

impl Entry {
    /// An entry with no parent and one name.
    pub fn new(name: &str, kind: KindId, publisher: &str, source: &str) -> Self {
        Self {
            name: name.to_owned(),
            kind,
            parent: None,
            publisher: publisher.to_owned(),
            source: source.to_owned(),
            aliases: Vec::new(),
            plurals: Vec::new(),
            hints: Vec::new(),
            alternate: None,
            modifies: None,
            id_name: None,
            file: String::new(),
            rank: 0,
        }
    }
}

/// A name as it stands in an id.
///
/// ```
/// assert_eq!(truename::internal::slug("Ranger’s Mark, Greater"), "rangers-mark-greater");
/// ```
pub fn slug(name: &str) -> String {
    let mut slug = String::with_capacity(name.len());
    push_slug(name, &mut slug);
    slug
}

/// Adds a name's [`slug`] to `out`.
pub(super) fn push_slug(name: &str, out: &mut String) {
    if name.is_ascii() {
        push_lower_case_slug(name.bytes().map(|byte| char::from(byte.to_ascii_lowercase())), out);
    } else {
        push_lower_case_slug(name.to_lowercase().nfc(), out);
    }
}

fn push_lower_case_slug(letters: impl Iterator<Item = char>, out: &mut String) {
    let start = out.len();
    let mut needs_hyphen = false;
    for letter in letters {
        if letter.is_alphanumeric() || (!letter.is_ascii() && is_combining_mark(letter)) {
            if needs_hyphen {
                out.push('-');
                needs_hyphen = false;
            }
            out.push(letter);
        } else if !matches!(letter, '\'' | '’') {
            needs_hyphen = out.len() > start;
        }
    }
}

/// Makes a code its own [`slug`]. Most are already, and are not copied.
pub(super) fn make_slug(code: &mut String) {
    if !code.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit()) {
        *code = slug(code);
    }
}
