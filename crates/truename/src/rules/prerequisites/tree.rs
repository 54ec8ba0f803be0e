//! What a line requires: a tree of `all` and `any`, with one requirement at each leaf.

use std::fmt;
use std::ops::Range;

use crate::names::join_list;
use crate::names::numbers::spell;
use crate::rules::{EntryId, Resolution};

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
        let mut parts = Vec::with_capacity(trees.len());
        for tree in trees {
            match tree {
                Self::All(own) => parts.extend(own),
                other => parts.push(other),
            }
        }
        if parts.len() > 1 { Some(Self::All(parts)) } else { parts.pop() }
    }

    /// So many of some trees, made as flat as [`all`](Self::all) makes them.
    pub(super) fn any(count: usize, trees: Vec<Tree>) -> Option<Tree> {
        let mut options = Vec::with_capacity(trees.len());
        for tree in trees {
            match tree {
                Self::Any(1, own) if count == 1 => options.extend(own),
                other => options.push(other),
            }
        }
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
        match self {
            Self::Leaf(leaf) => leaf.wording.clone(),
            Self::All(parts) => listed(parts, "and"),
            Self::Any(1, parts) => listed(parts, "or"),
            Self::Any(count, parts) => format!("{} of {}", spell(*count), listed(parts, "and")),
        }
    }

    /// Its wording within a longer list, with a first word that shows where it begins.
    fn wording_as_part(&self) -> String {
        let opening = match self {
            Self::Any(1, _) => "either ",
            Self::All(parts) if parts.len() == 2 => "both ",
            Self::All(_) => "all of ",
            _ => "",
        };
        format!("{opening}{}", self.wording())
    }
}

fn listed(parts: &[Tree], conjunction: &str) -> String {
    let mut words: Vec<String> = parts.iter().map(Tree::wording_as_part).collect();
    // Where a part has a conjunction of its own, a comma sets the list's apart.
    if let [.., before_last, _] = &mut words[..]
        && parts.iter().any(|part| !matches!(part, Tree::Leaf(_)))
    {
        before_last.push(',');
    }
    join_list(&words, conjunction)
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
