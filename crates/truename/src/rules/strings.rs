//! The strings that an entry is found by, and how well each fits.
//!
//! 1. Its *spellings* are its name, its aliases and their plurals.
//! 2. Its *stems* are each spelling followed by each choice of its qualifiers: its parent, whom it
//!    is for, and what it modifies. A parent may also come first.
//! 3. Its *search strings* are each stem followed by its kind or one above that, and each spelling
//!    alone.
//!
//! A string's offset counts the qualifiers that it leaves out and its steps up the kinds. For the
//! class feature *Rage* of the *Barbarian*, where a class feature is a feature:
//!
//! ```text
//! 0  rage barbarian class feature    0  barbarian rage class feature
//! 1  rage barbarian feature          1  barbarian rage feature
//! 1  rage class feature              2  rage feature
//! 9  rage
//! ```

use std::borrow::Cow;
use std::fmt;

use smallvec::{SmallVec, smallvec};

use super::entry::Entry;
use super::plurals::plurals_of;
use super::taxonomy::Taxonomy;
use super::tokens::words_of;
use super::words::{Key, WordList};

/// The offset of a bare name, in tenths.
const BARE: u16 = 90;

/// How loosely a string fits an entry. The full name with its own kind is 0; the bare name is 9.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Offset {
    tenths: u16,
}

impl Offset {
    /// Its value.
    pub fn value(self) -> f64 {
        f64::from(self.tenths) / 10.0
    }
}

impl fmt::Display for Offset {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.value().fmt(out)
    }
}

/// One of an entry's names.
pub(super) struct Spelling<'a> {
    /// With its punctuation, which running text must have too.
    pub written: Cow<'a, str>,
    pub words: WordList,
    pub is_alias: bool,
}

impl Spelling<'_> {
    pub fn key(&self) -> Key {
        Key::of_words(&self.words)
    }
}

/// An entry's name, aliases and plurals, each also in the order of speech.
pub(super) fn spellings<'a>(entry: &'a Entry, taxonomy: &Taxonomy) -> SmallVec<[Spelling<'a>; 4]> {
    let mut all = SmallVec::new();
    let mut add = |written: Cow<'a, str>, is_alias| {
        let words = words_of(&written);
        if !words.is_empty() {
            all.push(Spelling { written, words, is_alias });
        }
    };
    for (place, name) in [&entry.name].into_iter().chain(&entry.aliases).enumerate() {
        let is_alias = place > 0;
        let mut spoken = Cow::from(name);
        if name.as_bytes().contains(&b',')
            && let Some((head, rest)) = name.split_once(", ")
        {
            add(name.into(), is_alias);
            add(format!("{head} ({rest})").into(), is_alias);
            spoken = name.rsplit(", ").collect::<Vec<_>>().join(" ").into();
        }
        let takes_plurals =
            taxonomy.get(entry.kind).plurals && (is_alias || entry.plurals.is_empty());
        let plurals = if takes_plurals { plurals_of(&spoken.to_lowercase()) } else { Vec::new() };
        add(spoken, is_alias);
        for plural in plurals {
            add(plural.into(), true);
        }
    }
    for plural in &entry.plurals {
        add(plural.into(), true);
    }
    all
}

/// How a search string, less its kind, fits an entry.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stem {
    qualifiers_left_out: u16,
    is_alias: bool,
    /// Whether it is only a name, and so a search string with no kind after it too.
    is_bare: bool,
}

impl Stem {
    /// With no kind after it, if it is a search string so.
    pub fn alone(self) -> Option<Offset> {
        if !self.is_bare {
            return None;
        }
        Some(Offset { tenths: BARE + u16::from(self.is_alias) })
    }

    /// With a kind after it that is so many steps above the entry's own.
    pub fn with_kind(self, steps: usize, is_kind_alias: bool) -> Offset {
        // However deep the taxonomy, naming a kind is closer than naming none.
        let whole = (self.qualifiers_left_out + steps as u16).min(BARE / 10 - 1);
        Offset { tenths: whole * 10 + u16::from(self.is_alias) + u16::from(is_kind_alias) }
    }
}

/// Calls `found` with each name, followed by each choice of its qualifiers. `qualifiers` are the
/// entry's parent, whom it is for and what it modifies. A parent may also come before the name.
pub(super) fn each_stem<T>(
    names: &[(T, bool)],
    qualifiers: &[T],
    has_parent: bool,
    mut found: impl FnMut(&[&T], Stem),
) {
    for (name, is_alias) in names {
        // Each bit of this says whether one qualifier is left out.
        for left_out in 0..1_u8 << qualifiers.len() {
            let mut parts: SmallVec<[&T; 4]> = smallvec![name];
            for (place, qualifier) in qualifiers.iter().enumerate() {
                if left_out >> place & 1 == 0 {
                    parts.push(qualifier);
                }
            }
            let qualifiers_left_out = left_out.count_ones() as u16;
            let stem = Stem { qualifiers_left_out, is_alias: *is_alias, is_bare: parts.len() == 1 };
            found(&parts, stem);
            if has_parent && left_out & 1 == 0 {
                parts.swap(0, 1);
                found(&parts, stem);
            }
        }
    }
}
