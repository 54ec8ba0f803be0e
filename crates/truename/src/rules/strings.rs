//! The strings that an entry is found by, and how well each fits.

use std::borrow::Cow;
use std::fmt;

use smallvec::{SmallVec, smallvec};

use super::entry::Entry;
use super::taxonomy::Taxonomy;
use super::tokens::words_of;
use super::words::{Key, WordList};
use crate::names::english::ends_head;
use crate::names::plurals;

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
        Key::default().extended(self.words.iter().copied())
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
        if let Some((head, rest)) = name.split_once(", ") {
            add(name.into(), is_alias);
            add(format!("{head} ({rest})").into(), is_alias);
            spoken = name.rsplit(", ").collect::<Vec<_>>().join(" ").into();
        }
        let takes_plurals =
            taxonomy.get(entry.kind).plurals && (is_alias || entry.plurals.is_empty());
        let plurals = if takes_plurals { plurals_of(&spoken.to_lowercase()) } else { Vec::new() };
        add(spoken, is_alias);
        plurals.into_iter().for_each(|plural| add(plural.into(), true));
    }
    entry.plurals.iter().for_each(|plural| add(plural.into(), true));
    all
}

/// The plurals of a lower-case name, inflected at its head noun.
pub(super) fn plurals_of(name: &str) -> Vec<String> {
    let mut spaces = name.match_indices(' ').map(|(at, _)| at);
    let end = spaces
        .find(|&at| name[at + 1..].split(' ').next().is_some_and(ends_head))
        .unwrap_or(name.len());
    let start = name[..end].trim_end_matches(char::is_alphabetic).len();
    if end - start < 2 {
        return Vec::new();
    }
    let forms = plurals::of(&name[start..end]).into_iter();
    forms.map(|noun| format!("{}{noun}{}", &name[..start], &name[end..])).collect()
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
    pub fn alone(self) -> Option<Offset> {
        self.is_bare.then_some(Offset { tenths: BARE + u16::from(self.is_alias) })
    }

    /// With a kind after it that is so many steps above the entry's own.
    pub fn with_kind(self, steps: usize, is_kind_alias: bool) -> Offset {
        // However deep the taxonomy, naming a kind is closer than naming none.
        let whole = (self.qualifiers_left_out + steps as u16).min(8);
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
