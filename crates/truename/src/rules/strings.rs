//! The strings that an entry is found by, and how well each fits.

use std::fmt;

use super::entry::Entry;
use super::taxonomy::Taxonomy;
use super::tokens::key;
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
pub(super) struct Spelling {
    /// With its punctuation, which running text must have too.
    pub written: String,
    pub key: String,
    pub is_alias: bool,
}

/// An entry's name, aliases and plurals, each also in the order of speech.
pub(super) fn spellings(entry: &Entry, taxonomy: &Taxonomy) -> Vec<Spelling> {
    let mut all = Vec::new();
    let mut add = |written: String, is_alias| {
        all.push(Spelling { key: key(&written), written, is_alias });
    };
    for (place, name) in [&entry.name].into_iter().chain(&entry.aliases).enumerate() {
        let spoken = name.rsplit(", ").collect::<Vec<_>>().join(" ");
        if let Some((head, rest)) = name.split_once(", ") {
            add(name.clone(), place > 0);
            add(format!("{head} ({rest})"), place > 0);
        }
        let takes_plurals =
            taxonomy.get(entry.kind).plurals && (place > 0 || entry.plurals.is_empty());
        let plurals = if takes_plurals { plurals_of(&spoken.to_lowercase()) } else { Vec::new() };
        add(spoken, place > 0);
        plurals.into_iter().for_each(|plural| add(plural, true));
    }
    entry.plurals.iter().for_each(|plural| add(plural.clone(), true));
    all.retain(|spelling| !spelling.key.is_empty());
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

/// Calls `found` with each name, followed by each choice of its qualifiers.
pub(super) fn each_stem(
    entry: &Entry,
    spellings: &[Spelling],
    parent: Option<&str>,
    mut found: impl FnMut(String, Stem),
) {
    let others = [&entry.alternate, &entry.modifies].into_iter().flatten().map(|name| key(name));
    let qualifiers: Vec<String> = parent.map(str::to_owned).into_iter().chain(others).collect();
    for Spelling { key: name, is_alias, .. } in spellings {
        for left_out in 0..1_u8 << qualifiers.len() {
            let kept = (0..qualifiers.len()).filter(|place| left_out >> place & 1 == 0);
            let mut words: Vec<&str> =
                [&**name].into_iter().chain(kept.map(|at| &*qualifiers[at])).collect();
            let qualifiers_left_out = left_out.count_ones() as u16;
            let stem = Stem { qualifiers_left_out, is_alias: *is_alias, is_bare: words.len() == 1 };
            found(words.join(" "), stem);
            if parent.is_some() && left_out & 1 == 0 {
                words.swap(0, 1);
                found(words.join(" "), stem);
            }
        }
    }
}
