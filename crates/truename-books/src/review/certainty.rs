//! Why a link was made, and how far that can be trusted.
//!
//! A link's *doubt* is a sum. Each reason has some, and there is more if the words are often not
//! taken for a name, if they are a single word, and if they are a name of several kinds. So
//! `shield` alone in a cell, in a book full of plain shields, has 3 + 3 + 1, and `Sea Legs feat`
//! has 1.

use serde::Serialize;
use truename::rules::{EntryId, Evidence, Query};

use crate::book::Book;

/// How one name has fared in the whole book.
#[derive(Clone, Copy, Default)]
pub(super) struct NameUses {
    pub linked: usize,
    pub unlinked: usize,
    /// How many of its links `never` would remove.
    pub removable: usize,
    /// How many of them `everyday` would.
    pub plain: usize,
}

/// Why some words were taken for a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// The text marks them, with braces or a style.
    Marked,
    /// The settings force them.
    Forced,
    /// They are what a prerequisite names.
    Prerequisite,
    /// [`Evidence::KindWord`]
    KindWord,
    /// [`Evidence::Pointer`]
    Pointer,
    /// [`Evidence::Label`]
    Label,
    /// [`Evidence::Italics`]
    Italics,
    /// [`Evidence::Capitals`]
    Capitals,
    /// [`Evidence::Alone`]
    Alone,
    /// [`Evidence::List`]
    List,
    /// [`Evidence::Phrase`]
    Phrase,
    /// [`Evidence::Always`]
    Always,
    /// [`Evidence::State`]
    State,
}

/// How far a link can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Certainty {
    /// It should be read.
    Doubtful,
    /// It is probably right.
    Likely,
    /// It is seldom wrong.
    Sure,
}

impl Reason {
    /// The reason for a mention that the text does not mark.
    pub(super) fn of(evidence: Evidence) -> Self {
        match evidence {
            Evidence::Marked => Self::Forced,
            Evidence::KindWord => Self::KindWord,
            Evidence::Pointer => Self::Pointer,
            Evidence::Label => Self::Label,
            Evidence::Italics => Self::Italics,
            Evidence::Capitals => Self::Capitals,
            Evidence::Alone => Self::Alone,
            Evidence::List => Self::List,
            Evidence::Phrase => Self::Phrase,
            Evidence::State => Self::State,
            _ => Self::Always,
        }
    }

    /// What to tell an author.
    pub fn describe(self) -> &'static str {
        match self {
            Self::Marked => "marked in the text",
            Self::Forced => "forced by the settings",
            Self::Prerequisite => "a prerequisite",
            Self::KindWord => "beside its kind or a cue",
            Self::Pointer => "the reader is sent there",
            Self::Label => "after a label",
            Self::Italics => "in italics",
            Self::Capitals => "with capitals",
            Self::Alone => "alone in a cell or item",
            Self::List => "among names of its kind",
            Self::Phrase => "a name of several words",
            Self::Always => "of a kind that is always linked",
            Self::State => "names a state",
        }
    }
}

impl Certainty {
    pub(super) fn of(doubt: u8) -> Self {
        match doubt {
            0..=2 => Self::Sure,
            3..=4 => Self::Likely,
            _ => Self::Doubtful,
        }
    }
}

/// The weights only put the links in order, and are no chances. A reason has more doubt the more
/// often everyday words would give it too.
pub(super) fn doubt(
    book: &Book,
    words: &str,
    target: EntryId,
    reason: Reason,
    uses: NameUses,
) -> u8 {
    let of_reason = match reason {
        Reason::Marked | Reason::Forced | Reason::Prerequisite => return 0,
        Reason::KindWord | Reason::Label | Reason::Italics => 1,
        Reason::Pointer | Reason::Capitals => 2,
        Reason::Alone | Reason::List | Reason::State | Reason::Always => 3,
        Reason::Phrase => 4,
    };
    // Italics and cues are how a book picks a name out from the everyday word.
    let of_everyday_use = match uses.unlinked {
        _ if of_reason == 1 => u8::from(uses.unlinked > uses.linked),
        // Otherwise by the share of its uses that are unlinked: over four fifths, a half or a
        // fifth.
        unlinked if unlinked > uses.linked * 4 => 3,
        unlinked if unlinked > uses.linked => 2,
        unlinked => u8::from(unlinked * 4 > uses.linked),
    };
    let kind = book.rules.entry(target).kind;
    let candidates = book.rules.search(&Query::new(words)).candidates;
    let has_rival = candidates.iter().any(|one| book.rules.entry(one.entry).kind != kind);
    of_reason + of_everyday_use + u8::from(!words.contains(' ')) + u8::from(has_rival)
}
