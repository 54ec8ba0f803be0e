//! Questions, and the labels that tell their choices apart.
//!
//! Things that no word tells apart are one choice. Where two choices would read the same, each
//! label gains unshown adjectives, the rarest first, and then aliases and kinds, until none is left
//! that rules out a rival. Every word of a label is one that the thing answers to, so it can be
//! typed back.
//!
//! ```text
//! a drape (long, red), a drape (long, blue)  ->  the red drape, the blue drape
//! ```

use rustc_hash::{FxHashMap, FxHashSet};

use crate::command::{Object, World};
use crate::names::{Name, fold};

/// Something that the session needs to know. The next line may answer it, or abandon it by being a
/// command.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Question<Id> {
    /// Several things or commands fit equally.
    Which {
        /// In the order to show them. Things that are alike are one choice.
        choices: Vec<Choice<Id>>,
    },
    /// An object was left out.
    Missing {
        /// The verb, with its particles: `pick up`.
        verb: String,
        /// The objects that were given before it.
        before: Vec<Object<Id>>,
        /// The preposition that would introduce it.
        link: Option<String>,
        /// What sort of answer is wanted.
        wants: Wants,
    },
}

/// One answer to [`Question::Which`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Choice<Id> {
    /// Words that tell it from the others. Typing them chooses it, as does its number.
    pub label: String,
    /// The thing, or the lender of the command.
    pub thing: Option<Id>,
}

/// What sort of object a [`Question::Missing`] asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Wants {
    /// A thing.
    Thing,
    /// Someone.
    Person,
    /// Something to put things in or on.
    Place,
    /// A direction.
    Direction,
    /// A number.
    Number,
    /// Words.
    Text,
}

impl<Id: Copy> Question<Id> {
    /// The choices, if it offers any.
    pub fn choices(&self) -> &[Choice<Id>] {
        match self {
            Self::Which { choices } => choices,
            Self::Missing { .. } => &[],
        }
    }

    /// The things that its wording would ask the world to name.
    pub(crate) fn given(&self) -> impl Iterator<Item = Id> {
        let before = match self {
            Self::Missing { before, .. } => &before[..],
            Self::Which { .. } => &[],
        };
        before.iter().filter_map(Object::thing)
    }
}

/// One choice for each set of look-alikes among `rivals`.
pub(crate) fn choices_among<W: World>(world: &W, rivals: &[W::Id]) -> Vec<Choice<W::Id>> {
    let mut seen = FxHashSet::default();
    let mut things = rivals.to_vec();
    things.retain(|&thing| seen.insert(world.name(thing).likeness()));
    let mut namesakes: FxHashMap<String, Vec<&Name>> = FxHashMap::default();
    for &thing in &things {
        let name = world.name(thing);
        namesakes.entry(fold(name.bare())).or_default().push(name);
    }
    let choice = |thing: W::Id| {
        let name = world.name(thing);
        Choice { label: label(name, &namesakes[&fold(name.bare())]), thing: Some(thing) }
    };
    things.into_iter().map(choice).collect()
}

/// The name, with enough of its unshown words to tell it from others that read the same.
fn label(name: &Name, namesakes: &[&Name]) -> String {
    let mut rivals = namesakes.to_vec();
    rivals.retain(|other| !other.is_like(name));

    let mut adjectives: Vec<&str> = name.adjectives().iter().map(String::as_str).collect();
    adjectives.sort_by_cached_key(|words| count_answering(&rivals, words));
    adjectives.retain(|words| rule_out(&mut rivals, words));
    let mut nouns: Vec<&str> =
        name.aliases().iter().map(String::as_str).chain(name.kinds()).collect();
    nouns.retain(|words| rule_out(&mut rivals, words));

    let label = if adjectives.is_empty() {
        name.definite()
    } else {
        format!("the {} {}", adjectives.join(" "), name.bare())
    };
    if nouns.is_empty() { label } else { format!("{label} ({})", nouns.join(" ")) }
}

fn count_answering(rivals: &[&Name], words: &str) -> usize {
    rivals.iter().filter(|rival| answers_to_all(rival, words)).count()
}

/// Drops the rivals that do not answer to `words`, and says whether there were any.
fn rule_out(rivals: &mut Vec<&Name>, words: &str) -> bool {
    let before = rivals.len();
    rivals.retain(|rival| answers_to_all(rival, words));
    rivals.len() < before
}

fn answers_to_all(name: &Name, words: &str) -> bool {
    fold(words).split_whitespace().all(|word| name.answers_to(word))
}
