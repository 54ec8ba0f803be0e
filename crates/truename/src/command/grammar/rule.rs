//! Verb-modifier rules, after MUD2's: `drop` with `in` is `insert`.

use std::fmt;

use crate::names::fold;

/// How many objects a sentence has, and what stands between them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Alone,
    One,
    /// `swapped` when the command's second object is typed first: `give Ann the key`.
    Two {
        link: Option<String>,
        swapped: bool,
    },
}

impl Shape {
    /// The preposition between its objects.
    pub(crate) fn link(&self) -> Option<&str> {
        match self {
            Self::Two { link, .. } => link.as_deref(),
            Self::Alone | Self::One => None,
        }
    }

    /// Whether the command's second object is typed first.
    pub(crate) fn is_swapped(&self) -> bool {
        matches!(self, Self::Two { swapped: true, .. })
    }
}

/// Says that a verb with certain modifiers is another command.
///
/// The pattern is a verb, then its modifiers, with `_` for each object. A word between two objects
/// is the preposition that separates them. Any other word is a particle, which the player may put
/// before or after the object. `_2` before `_1` swaps the objects.
///
/// ```
/// use truename::command::Rule;
///
/// for (pattern, command) in [
///     ("drop _ in _", "insert"),
///     ("pick up _", "take"),     // also "pick it up" and "pick it up from the table"
///     ("give _2 _1", "give"),
///     ("get up", "exit"),
///     ("walk quietly _", "sneak"),
/// ] {
///     assert!(Rule::new(pattern, command).is_ok());
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    /// A command's key, which covers its aliases, or one alias, or a word of the rule's own.
    pub(crate) verb: String,
    pub(crate) particles: Vec<String>,
    pub(crate) shape: Shape,
    pub(crate) command: String,
}

/// Why a [`Rule`]'s pattern cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RuleError {
    /// It does not start with a verb.
    NoVerb,
    /// It has more than two objects.
    TooManyObjects,
    /// It has more than two particles.
    TooManyParticles,
}

impl Rule {
    /// A rule that `pattern` calls the command named `command`, whenever that is in force.
    pub fn new(pattern: &str, command: &str) -> Result<Self, RuleError> {
        let pattern = fold(pattern);
        let is_object = |word: &&str| matches!(*word, "_" | "_1" | "_2");
        let words: Vec<&str> = pattern.split_whitespace().collect();
        let (verb, words) = match words.split_first() {
            Some((verb, words)) if !is_object(verb) => (verb, words),
            _ => return Err(RuleError::NoVerb),
        };
        let runs: Vec<&[&str]> = words.split(is_object).collect();
        let (shape, particles) = match runs[..] {
            [only] => (Shape::Alone, only.to_vec()),
            [before, after] => (Shape::One, [before, after].concat()),
            [before, between, after] => {
                let link = if between.is_empty() { None } else { Some(between.join(" ")) };
                let swapped = words[before.len()] == "_2";
                (Shape::Two { link, swapped }, [before, after].concat())
            }
            _ => return Err(RuleError::TooManyObjects),
        };
        // Each particle may stand in several places, so each multiplies the ways to divide a
        // sentence.
        if particles.len() > 2 {
            return Err(RuleError::TooManyParticles);
        }
        let particles = particles.into_iter().map(str::to_owned).collect();
        Ok(Self { verb: (*verb).to_owned(), particles, shape, command: fold(command) })
    }
}

impl fmt::Display for RuleError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::NoVerb => "a rule must start with its verb, as in `drop _ in _`",
            Self::TooManyObjects => "a rule can have at most two objects",
            Self::TooManyParticles => "a rule can have at most two words outside its objects",
        })
    }
}

impl std::error::Error for RuleError {}
