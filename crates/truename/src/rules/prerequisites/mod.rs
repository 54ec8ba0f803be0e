//! Prerequisites: from a line to a tree, and from trees to a verdict or a graph.

mod check;
mod choice;
mod doubt;
mod forbidden;
mod graph;
mod item;
mod leaf;
mod lists;
mod numeral;
mod pattern;
mod ranks;
mod scores;
mod share;
mod spelled;
mod split;

use std::fmt;
use std::ops::Range;

pub use check::{Character, Verdict};
pub use graph::Graph;
pub use pattern::{Pattern, PatternError};
pub use ranks::Ranks;
pub use scores::Scores;

use self::spelled::Spelled;
use super::tokens::{Superscripts, Tokens};
use super::{EntryId, KindId, Origin, Passage, Resolution, Rulebook};
use crate::names::join_list;
use crate::names::numbers::spell;

const LONGEST_LINE: usize = 8 << 10;
const DEEPEST_BRACKET: usize = 64;

/// What a line requires.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Tree {
    /// Every one of these.
    All(Vec<Tree>),
    /// So many of these.
    Any(usize, Vec<Tree>),
    /// One requirement.
    Leaf(Box<Leaf>),
}

/// One requirement. With no target and no minimum, it is only text.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Leaf {
    /// Its words, as written.
    pub text: String,
    /// Its bytes in the passage's text.
    pub span: Range<usize>,
    /// Its words with those that it shares: `Int 13`, in `Int or Cha 13`.
    pub means: Option<String>,
    /// Its words and those that it shares, without their markup, to show to a reader.
    pub wording: String,
    /// The words that name what is required.
    pub name: String,
    /// Their bytes, if a link can be put round them.
    pub name_span: Option<Range<usize>>,
    /// What they mean.
    pub target: Resolution,
    /// What stands in brackets: `fire`, in `Spell Focus (fire)`.
    pub choice: Option<String>,
    /// The entry that the choice means, if the author marked it.
    pub choice_target: Option<EntryId>,
    /// The least number that will do.
    pub minimum: Option<f64>,
    /// Whether the minimum was written as a rank: `expert in Stealth`.
    pub is_rank: bool,
    /// The full name of the score that it names: `Strength`, for `Str 13`.
    pub score: Option<String>,
    /// Whether the target must be absent.
    pub negated: bool,
    /// Whether it has further words that only a person can judge: `with the chosen weapon`.
    pub has_proviso: bool,
}

impl Tree {
    /// All of some trees, with no node of one child and none within its own sort.
    #[doc(hidden)]
    pub fn all(trees: Vec<Tree>) -> Option<Tree> {
        let parts = trees.into_iter().flat_map(|tree| match tree {
            Self::All(parts) => parts,
            other => vec![other],
        });
        let mut parts: Vec<Tree> = parts.collect();
        if parts.len() > 1 { Some(Self::All(parts)) } else { parts.pop() }
    }

    fn any(count: usize, trees: Vec<Tree>) -> Option<Tree> {
        let options = trees.into_iter().flat_map(|tree| match tree {
            Self::Any(1, options) if count == 1 => options,
            other => vec![other],
        });
        let mut options: Vec<Tree> = options.collect();
        if options.len() > 1 { Some(Self::Any(count, options)) } else { options.pop() }
    }

    /// Its leaves, in the order written.
    pub fn leaves(&self) -> Vec<&Leaf> {
        match self {
            Self::Leaf(leaf) => vec![leaf],
            Self::All(parts) | Self::Any(_, parts) => parts.iter().flat_map(Self::leaves).collect(),
        }
    }

    /// Its leaves, to change.
    #[doc(hidden)]
    pub fn leaves_mut(&mut self) -> Vec<&mut Leaf> {
        match self {
            Self::Leaf(leaf) => vec![leaf],
            Self::All(parts) | Self::Any(_, parts) => {
                parts.iter_mut().flat_map(Self::leaves_mut).collect()
            }
        }
    }

    /// It as a sentence would list it: `Brawn 3, and either Sea Legs or Knack`.
    pub fn wording(&self) -> String {
        let list = |parts: &[Tree], last: &str| {
            let words = parts.iter().map(|part| match part {
                Self::Any(1, _) => format!("either {}", part.wording()),
                Self::All(both) if both.len() == 2 => format!("both {}", part.wording()),
                Self::All(_) => format!("all of {}", part.wording()),
                _ => part.wording(),
            });
            let mut words: Vec<String> = words.collect();
            if let [.., before, _] = &mut words[..]
                && parts.iter().any(|part| !matches!(part, Self::Leaf(_)))
            {
                before.push(',');
            }
            join_list(&words, last)
        };
        match self {
            Self::Leaf(leaf) => leaf.wording.clone(),
            Self::All(parts) => list(parts, "and"),
            Self::Any(1, parts) => list(parts, "or"),
            Self::Any(count, parts) => format!("{} of {}", spell(*count), list(parts, "and")),
        }
    }
}

impl fmt::Display for Tree {
    /// One line that leaves no doubt of the structure.
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let list =
            |parts: &[Tree]| parts.iter().map(Tree::to_string).collect::<Vec<_>>().join("; ");
        match self {
            Self::Leaf(leaf) => out.write_str(leaf.means.as_ref().unwrap_or(&leaf.text)),
            Self::All(parts) => write!(out, "all of [{}]", list(parts)),
            Self::Any(count, parts) => {
                write!(out, "{} of [{}]", spell(*count), list(parts))
            }
        }
    }
}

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
    book: &'a Rulebook,
    kinds: Vec<KindId>,
    /// The first of the forms' kinds, if the book has it. In most games that is the feat.
    feat: Option<KindId>,
    italics: Vec<KindId>,
    patterns: Vec<(&'a Pattern, Vec<KindId>)>,
    ranks: &'a Ranks,
    scores: &'a Scores,
    not_scores: Vec<KindId>,
    fused_superscripts: bool,
}

impl<'a> PrerequisiteParser<'a> {
    /// A parser for one rulebook.
    pub fn new(book: &'a Rulebook, forms: &'a PrerequisiteForms) -> Self {
        let find = |names| book.taxonomy().find_all(names);
        let mut patterns: Vec<_> =
            forms.patterns.iter().map(|(form, kinds)| (form, find(kinds))).collect();
        // `expert in NAME` goes before `RANK in NAME` only if it has kinds of its own to try.
        patterns.sort_by_key(|(pattern, kinds)| match pattern.begins_with_rank(&forms.ranks) {
            true if !kinds.is_empty() => 0,
            true => 2,
            false => 1,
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
    fn is_among(&self, kind: KindId, kinds: &[KindId]) -> bool {
        kinds.iter().any(|&one| self.book.taxonomy().is_a(kind, one))
    }

    /// Whether some pattern expects a rank in entries of a kind.
    fn has_ranks(&self, kind: KindId) -> bool {
        let mut patterns = self.patterns.iter();
        patterns.any(|(pattern, kinds)| pattern.takes_any_rank() && self.is_among(kind, kinds))
    }

    /// Whether a rank cannot be in a kind. A book that has skills gives no ranks in its feats, so
    /// `trained in Sea Lore` is not met by a feat of that name. `wanted` are the pattern's kinds.
    fn is_unranked(&self, kind: KindId, wanted: &[KindId]) -> bool {
        self.feat == Some(kind)
            && !self.is_among(kind, wanted)
            && !self.has_ranks(kind)
            && self.kinds.iter().any(|&other| self.has_ranks(other))
    }

    /// The tree of a line, which is `None` if the line has no words.
    pub fn parse(&self, passage: Passage, from: Origin) -> Result<Option<Tree>, TooBig> {
        // Links are not counted, or linking could take a line over the limit.
        if passage.runs.iter().map(|run| run.span.len()).sum::<usize>() > LONGEST_LINE {
            return Err(TooBig::Line);
        }
        let superscripts = match self.fused_superscripts {
            true => Superscripts::Fused(&self.book.lexicon.unfused),
            false => Superscripts::Apart,
        };
        let words = Spelled::new(Tokens::of(passage, superscripts));
        Ok(split::Line::new(self, &words, from)?.tree())
    }
}
