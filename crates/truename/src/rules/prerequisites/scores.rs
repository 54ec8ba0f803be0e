//! Scores: numbers that every character has, whether or not the book has entries for them.

use crate::rules::key;

/// A game's scores, under their full names and their short ones.
#[derive(Clone, Debug, Default)]
pub struct Scores {
    /// The folded words of each name, with the full name that it stands for.
    names: Vec<(Vec<String>, String)>,
}

impl Scores {
    /// Adds a score, such as `Strength`, with its other names, such as `Str`.
    pub fn add(&mut self, name: &str, others: &[String]) {
        for one in others.iter().map(String::as_str).chain([name]) {
            self.names.push((key(one).split(' ').map(str::to_owned).collect(), name.to_owned()));
        }
    }

    /// The full name of the score that some folded words name. The last to be added wins.
    pub(super) fn find<'a>(
        &self,
        words: impl ExactSizeIterator<Item = &'a str> + Clone,
    ) -> Option<&str> {
        let is_named = |own: &[String]| own.len() == words.len() && own.iter().eq(words.clone());
        self.names.iter().rfind(|(own, _)| is_named(own)).map(|(_, name)| name.as_str())
    }
}
