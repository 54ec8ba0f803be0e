//! Ranks: words that stand for numbers, such as `trained`, `expert` and `master`.

use crate::names::join_list;
use crate::rules::key;

/// A game's ranks, in order. The lowest is worth 1.
#[derive(Clone, Debug, Default)]
pub struct Ranks {
    /// The folded words of each.
    ranks: Vec<Vec<String>>,
}

impl Ranks {
    /// The ranks of these names, lowest first.
    pub fn new(names: &[String]) -> Self {
        let words = |name: &String| key(name).split(' ').map(str::to_owned).collect();
        Self { ranks: names.iter().map(words).collect() }
    }

    /// What a rank is worth.
    pub fn value(&self, name: &str) -> Option<f64> {
        let name = key(name);
        let words: Vec<&str> = name.split(' ').collect();
        match self.leading(&words) {
            Some((value, length)) if length == words.len() => Some(value),
            _ => None,
        }
    }

    /// What a rank is worth, where a number would also do. The error lists the ranks.
    pub fn worth(&self, name: &str) -> Result<f64, String> {
        if let Some(value) = self.value(name) {
            return Ok(value);
        }
        let names: Vec<String> =
            self.ranks.iter().map(|words| format!("`{}`", words.join(" "))).collect();
        let known = match &names[..] {
            [] => "this book has no ranks".to_owned(),
            [only] => format!("this book's only rank is {only}"),
            _ => format!("this book's ranks are {}", join_list(&names, "and")),
        };
        Err(format!("`{name}` is neither a number nor a rank; {known}"))
    }

    /// The longest rank that some words begin with: what it is worth, and how many words it has.
    pub(super) fn leading(&self, words: &[&str]) -> Option<(f64, usize)> {
        let is_leading = |rank: &[String]| words.get(..rank.len()).is_some_and(|own| rank == own);
        let found = self.ranks.iter().enumerate().filter(|(_, rank)| is_leading(rank));
        let (place, rank) = found.max_by_key(|(_, rank)| rank.len())?;
        Some(((place + 1) as f64, rank.len()))
    }
}
