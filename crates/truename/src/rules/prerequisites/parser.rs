//! The parser, and what it must be told of a game.

use std::fmt;

use super::line::Line;
use super::pattern::Pattern;
use super::ranks::Ranks;
use super::scores::Scores;
use super::spelled::Spelled;
use super::tree::Tree;
use crate::rules::tokens::{Superscripts, TextTokens};
use crate::rules::{KindId, Origin, Passage, Rulebook};

/// In bytes. Items are compared with one another, so the work grows faster than the line does.
const LONGEST_LINE: usize = 8 << 10;

/// Each pair of brackets takes a pass over what it holds.
pub(super) const DEEPEST_BRACKET: usize = 64;

/// A line past a limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TooBig {
    /// It is over 8 KiB.
    Line,
    /// Its brackets are over 64 deep.
    Nesting,
}

impl fmt::Display for TooBig {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Line => write!(
                out,
                "this prerequisite line is over the limit of {} KiB",
                LONGEST_LINE >> 10
            ),
            Self::Nesting => {
                write!(out, "brackets are nested over the limit of {DEEPEST_BRACKET} deep")
            }
        }
    }
}

impl std::error::Error for TooBig {}

/// How a game words its prerequisites. Kinds that the rulebook lacks are ignored.
#[derive(Clone, Debug, Default)]
pub struct PrerequisiteForms {
    /// The kinds that a bare name is tried as, in turn, before any kind at all.
    pub kinds: Vec<String>,
    /// The kinds that a name in italics is tried as first.
    pub italics: Vec<String>,
    /// The forms that say more than a name, each with the kinds that its name is tried as. With no
    /// kinds it is tried as a bare name is.
    pub patterns: Vec<(Pattern, Vec<String>)>,
    /// The words that `RANK` stands for in a pattern.
    #[doc(hidden)]
    pub ranks: Ranks,
    /// The numbers that need no entry.
    #[doc(hidden)]
    pub scores: Scores,
    /// The kinds whose entries are not scores, even if they have a score's name.
    pub not_scores: Vec<String>,
    /// Whether the text has superscripts fused to their words, as in `InitiativeB`.
    pub fused_superscripts: bool,
}

/// Parses prerequisite lines against a rulebook.
pub struct PrerequisiteParser<'a> {
    pub(super) book: &'a Rulebook,
    pub(super) kinds: Vec<KindId>,
    /// The first of the forms' kinds, if the book has it. In most games that is the feat.
    feat: Option<KindId>,
    pub(super) italics: Vec<KindId>,
    pub(super) patterns: Vec<(&'a Pattern, Vec<KindId>)>,
    pub(super) ranks: &'a Ranks,
    pub(super) scores: &'a Scores,
    pub(super) not_scores: Vec<KindId>,
    fused_superscripts: bool,
}

impl<'a> PrerequisiteParser<'a> {
    /// A parser for one rulebook.
    pub fn new(book: &'a Rulebook, forms: &'a PrerequisiteForms) -> Self {
        let find = |names| book.taxonomy().find_all(names);
        let mut patterns: Vec<_> =
            forms.patterns.iter().map(|(form, kinds)| (form, find(kinds))).collect();
        // `expert in NAME` goes before `RANK in NAME` only if it has kinds of its own to try.
        patterns.sort_by_key(|(pattern, kinds)| {
            if !pattern.begins_with_rank(&forms.ranks) {
                1
            } else if kinds.is_empty() {
                2
            } else {
                0
            }
        });
        Self {
            book,
            fused_superscripts: forms.fused_superscripts,
            kinds: find(&forms.kinds),
            feat: forms.kinds.first().and_then(|name| book.taxonomy().find(name)),
            italics: find(&forms.italics),
            patterns,
            ranks: &forms.ranks,
            scores: &forms.scores,
            not_scores: find(&forms.not_scores),
        }
    }

    /// Whether a kind is one of some kinds, or a sort of one.
    pub(super) fn is_among(&self, kind: KindId, kinds: &[KindId]) -> bool {
        kinds.iter().any(|&one| self.book.taxonomy().is_a(kind, one))
    }

    /// Whether some pattern expects a rank in entries of a kind.
    pub(super) fn has_ranks(&self, kind: KindId) -> bool {
        let mut patterns = self.patterns.iter();
        patterns.any(|(pattern, kinds)| pattern.takes_any_rank() && self.is_among(kind, kinds))
    }

    /// Whether a rank cannot be in a kind. A book that has skills gives no ranks in its feats, so
    /// `trained in Sea Lore` is not met by a feat of that name. `wanted` are the pattern's kinds.
    pub(super) fn is_unranked(&self, kind: KindId, wanted: &[KindId]) -> bool {
        self.feat == Some(kind)
            && !self.is_among(kind, wanted)
            && !self.has_ranks(kind)
            && self.kinds.iter().any(|&other| self.has_ranks(other))
    }

    /// The tree of a line, which is `None` if the line has no words.
    ///
    /// # Errors
    /// If the line is too long, or its brackets too deep.
    pub fn parse(&self, passage: Passage, from: Origin) -> Result<Option<Tree>, TooBig> {
        // Links are not counted, or linking could take a line over the limit.
        if passage.runs.iter().map(|run| run.span.len()).sum::<usize>() > LONGEST_LINE {
            return Err(TooBig::Line);
        }
        let superscripts = if self.fused_superscripts {
            Superscripts::Fused(&self.book.trie.unfused)
        } else {
            Superscripts::Apart
        };
        let words = Spelled::new(TextTokens::of(passage, superscripts));
        Ok(Line::new(self, &words, from)?.tree())
    }
}
