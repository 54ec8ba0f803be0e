//! Prerequisites: from a line to a tree, and from trees to a verdict or a graph.

mod check;
mod graph;
mod leaf;
mod pattern;
mod split;

use std::fmt;
use std::ops::Range;

pub use check::{Character, Verdict};
pub use graph::Graph;
pub use pattern::{Pattern, PatternError};

use super::tokens::Tokens;
use super::{EntryId, KindId, Origin, Passage, Resolution, Rulebook};
use crate::names::join_list;
use crate::names::numbers::spell;

const LONGEST_LINE: usize = 8 << 10;
const DEEPEST_BRACKET: usize = 64;

/// What a line requires.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Tree {
    /// Every one of these.
    All(Vec<Tree>),
    /// So many of these.
    Any(usize, Vec<Tree>),
    /// One requirement.
    Leaf(Box<Leaf>),
}

/// One requirement. With no target and no minimum, it is only text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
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
    pub minimum: Option<usize>,
    /// Whether the target must be absent.
    pub negated: bool,
    /// Whether it has further words that only a person can judge: `with the chosen weapon`.
    pub has_proviso: bool,
}

impl Tree {
    /// All of some trees, with no node of one child and none within its own sort.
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
}

/// Parses prerequisite lines against a rulebook.
pub struct PrerequisiteParser<'a> {
    book: &'a Rulebook,
    kinds: Vec<KindId>,
    italics: Vec<KindId>,
    patterns: Vec<(Pattern, Vec<KindId>)>,
}

impl<'a> PrerequisiteParser<'a> {
    /// A parser for one rulebook.
    pub fn new(book: &'a Rulebook, forms: &PrerequisiteForms) -> Self {
        let find = |names| book.taxonomy().find_all(names);
        Self {
            book,
            kinds: find(&forms.kinds),
            italics: find(&forms.italics),
            patterns: forms
                .patterns
                .iter()
                .map(|(form, kinds)| (form.clone(), find(kinds)))
                .collect(),
        }
    }

    /// The tree of a line, which is `None` if the line has no words. `span` is the line's bytes
    /// with their markup, which the leaves' text keeps.
    pub fn parse(
        &self,
        passage: Passage,
        span: Range<usize>,
        from: Origin,
    ) -> Result<Option<Tree>, TooBig> {
        // Links are not counted, or linking could take a line over the limit.
        if passage.runs.iter().map(|run| run.span.len()).sum::<usize>() > LONGEST_LINE {
            return Err(TooBig::Line);
        }
        Ok(split::Line::new(self, &Tokens::of(passage), span, from)?.tree())
    }
}
