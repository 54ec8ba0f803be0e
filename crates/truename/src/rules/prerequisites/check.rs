//! Checking a tree against a character.

use super::{Leaf, Tree};
use crate::rules::{EntryId, Resolution, Rulebook, key};

#[derive(Clone, Debug, PartialEq, Eq)]
enum Subject {
    Entry(EntryId),
    /// The key of something that is no entry, such as `level`.
    Words(String),
}

#[derive(Clone, Debug)]
struct Holding {
    subject: Subject,
    choice: Option<String>,
    number: Option<usize>,
}

/// What someone has: entries and numbers.
#[derive(Clone, Debug, Default)]
pub struct Character {
    holdings: Vec<Holding>,
}

/// Whether a [`Character`] meets a [`Tree`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It does.
    Met,
    /// It does not, for want of this.
    Unmet(Tree),
    /// It hangs on this, which only a person can judge.
    Unknown(Tree),
}

impl Character {
    /// Gives it an entry, with the choice made for it and its ranks, level or score.
    pub fn hold(&mut self, entry: EntryId, choice: Option<&str>, number: Option<usize>) {
        self.holdings.push(Holding {
            subject: Subject::Entry(entry),
            choice: choice.map(key),
            number,
        });
    }

    /// Gives it a number that belongs to no entry, such as `level`.
    pub fn set_number(&mut self, name: &str, number: usize) {
        self.holdings.push(Holding {
            subject: Subject::Words(key(name)),
            choice: None,
            number: Some(number),
        });
    }

    /// Checks it against a tree. An entry is as good as its reprint.
    pub fn check(&self, book: &Rulebook, tree: &Tree) -> Verdict {
        let (wanted, parts) = match tree {
            Tree::Leaf(leaf) => {
                return match self.meets(book, leaf) {
                    Some(true) => Verdict::Met,
                    Some(false) => Verdict::Unmet(tree.clone()),
                    None => Verdict::Unknown(tree.clone()),
                };
            }
            Tree::All(parts) => (parts.len(), parts),
            Tree::Any(count, parts) => (*count, parts),
        };
        let (mut unmet, mut unknown) = (Vec::new(), Vec::new());
        for part in parts {
            match self.check(book, part) {
                Verdict::Met => {}
                Verdict::Unmet(missing) => unmet.push(missing),
                Verdict::Unknown(open) => unknown.push(open),
            }
        }
        let short = wanted.saturating_sub(parts.len() - unmet.len() - unknown.len());
        let rest = |parts: Vec<Tree>| {
            if short >= parts.len() { Tree::all(parts) } else { Tree::any(short, parts) }
                .unwrap_or_else(|| tree.clone())
        };
        match tree {
            _ if short == 0 => Verdict::Met,
            _ if short <= unknown.len() => Verdict::Unknown(rest(unknown)),
            Tree::All(_) => Verdict::Unmet(rest(unmet)),
            _ => Verdict::Unmet(rest([unmet, unknown].concat())),
        }
    }

    fn meets(&self, book: &Rulebook, leaf: &Leaf) -> Option<bool> {
        let name = key(&leaf.name);
        let is_about = |holding: &&Holding| match (&holding.subject, &leaf.target) {
            (Subject::Entry(held), Resolution::Found(target)) => book.are_alike(*held, *target),
            (Subject::Words(words), Resolution::None) => leaf.minimum.is_some() && *words == name,
            _ => false,
        };
        let answers: Vec<Option<bool>> =
            self.holdings.iter().filter(is_about).map(|holding| holding.satisfies(leaf)).collect();
        let is_unlisted = answers.is_empty() && leaf.target.found().is_none();
        match answers.contains(&Some(true)) {
            false if is_unlisted || answers.contains(&None) => None,
            true if leaf.has_proviso => None,
            is_held => Some(is_held != leaf.negated),
        }
    }
}

impl Holding {
    fn satisfies(&self, leaf: &Leaf) -> Option<bool> {
        let is_enough = leaf.minimum.map_or(Some(true), |minimum| Some(self.number? >= minimum));
        let is_chosen = leaf.choice.as_ref().map_or(Some(true), |wanted| {
            let mut options = wanted.split(',').flat_map(|part| part.split(" or ")).map(key);
            let own = self.choice.as_ref()?;
            Some(options.any(|option| option == *own || option == "any"))
        });
        match (is_enough, is_chosen) {
            (Some(false), _) | (_, Some(false)) => Some(false),
            _ => is_enough.and(is_chosen),
        }
    }
}
