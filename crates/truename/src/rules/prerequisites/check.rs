//! Checking a tree against a character.
//!
//! A leaf is met, unmet or unknown, which is `Some(true)`, `Some(false)` or `None` here. A node
//! that wants so many of its parts is met if that many are, unknown if the unknown ones could make
//! up the number, and otherwise unmet. The verdict holds the part of the tree that is still wanted.
//!
//! For one who has only Dodge, `any two of Dodge, Mobility, or Run` is unmet for want of
//! `one of [Mobility; Run]`. `Dodge, born at sea` is unknown, and hangs on `born at sea`.

use super::{Leaf, Tree};
use crate::rules::{EntryId, Resolution, Rulebook, key};

/// What the lowest rank is worth.
const LOWEST_RANK: f64 = 1.0;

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
    number: Option<f64>,
}

/// What someone has: entries and numbers.
#[derive(Clone, Debug, Default)]
pub struct Character {
    holdings: Vec<Holding>,
    is_complete: bool,
}

/// Whether a [`Character`] meets a [`Tree`].
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Verdict {
    /// It does.
    Met,
    /// It does not, for want of this.
    Unmet(Tree),
    /// It hangs on this, which only a person can judge.
    Unknown(Tree),
}

impl Character {
    /// One whose holdings will be all that there is to know: an entry with no number has 0, and a
    /// class brings no features with it.
    pub fn complete() -> Self {
        Self { holdings: Vec::new(), is_complete: true }
    }

    /// Gives it an entry, with the choice made for it and its ranks, level or score.
    pub fn hold(&mut self, entry: EntryId, choice: Option<&str>, number: Option<f64>) {
        self.holdings.push(Holding {
            subject: Subject::Entry(entry),
            choice: choice.map(key),
            number,
        });
    }

    /// Gives it a number that belongs to no entry, such as `level`.
    pub fn set_number(&mut self, name: &str, number: f64) {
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
            Tree::All(parts) => (parts.len(), Vec::from_iter(parts)),
            Tree::Any(1, parts) => (1, Vec::from_iter(parts)),
            Tree::Any(count, parts) => (*count, distinct(book, parts)),
        };
        let (mut unmet, mut unknown) = (Vec::new(), Vec::new());
        for part in &parts {
            match self.check(book, part) {
                Verdict::Met => {}
                Verdict::Unmet(missing) => unmet.push(missing),
                Verdict::Unknown(open) => unknown.push(open),
            }
        }
        let met = parts.len() - unmet.len() - unknown.len();
        let lacking = wanted.saturating_sub(met);
        let still_wanted = |parts: Vec<Tree>| {
            let rest =
                if lacking >= parts.len() { Tree::all(parts) } else { Tree::any(lacking, parts) };
            rest.unwrap_or_else(|| tree.clone())
        };
        if lacking == 0 {
            Verdict::Met
        } else if lacking <= unknown.len() {
            Verdict::Unknown(still_wanted(unknown))
        } else if matches!(tree, Tree::All(_)) {
            Verdict::Unmet(still_wanted(unmet))
        } else {
            Verdict::Unmet(still_wanted([unmet, unknown].concat()))
        }
    }

    /// Its holdings of what a leaf names.
    fn holdings_for(&self, book: &Rulebook, leaf: &Leaf) -> Vec<&Holding> {
        let names = [Some(key(&leaf.name)), leaf.score.as_deref().map(key)];
        let is_named =
            |name: &String| leaf.minimum.is_some() && names.iter().flatten().any(|own| own == name);
        let is_about = |holding: &&Holding| match (&holding.subject, &leaf.target) {
            (Subject::Entry(held), Resolution::Found(target)) => book.are_alike(*held, *target),
            (Subject::Words(words), Resolution::None) => is_named(words),
            // A score is the same number whether or not the book has a heading for it.
            (Subject::Words(words), _) => leaf.score.is_some() && is_named(words),
            (Subject::Entry(_), _) => false,
        };
        let mut holdings: Vec<&Holding> = self.holdings.iter().filter(is_about).collect();
        // What is listed, and also given a number, has that number.
        let numbered: Vec<_> =
            holdings.iter().filter(|one| one.number.is_some()).map(|one| &one.choice).collect();
        holdings.retain(|one| one.number.is_some() || !numbered.contains(&&one.choice));
        holdings
    }

    fn meets(&self, book: &Rulebook, leaf: &Leaf) -> Option<bool> {
        let holdings = self.holdings_for(book, leaf);
        let answers: Vec<Option<bool>> =
            holdings.iter().map(|holding| self.satisfies(holding, leaf)).collect();
        let is_held = answers.contains(&Some(true));
        let is_open = match leaf.target {
            _ if !answers.is_empty() => answers.contains(&None),
            Resolution::Found(target) => self.may_come_with_parent(book, target),
            _ => true,
        };
        if !is_held && is_open {
            return None;
        }
        let is_met = is_held != leaf.negated;
        // Words that we cannot judge may undo a yes, or narrow what is forbidden.
        if leaf.has_proviso && (is_met || leaf.negated) {
            return None;
        }
        Some(is_met)
    }

    /// Whether it has something that an entry is part of. A member of a class may have its feature,
    /// or may be of too low a level, and the sheet does not say which.
    fn may_come_with_parent(&self, book: &Rulebook, entry: EntryId) -> bool {
        if self.is_complete {
            return false;
        }
        let is_held = |parent: EntryId| {
            self.holdings.iter().any(|holding| match holding.subject {
                Subject::Entry(held) => book.are_alike(held, parent),
                Subject::Words(_) => false,
            })
        };
        let namesakes = book.members(book.stub(entry).unwrap_or(entry));
        namesakes.iter().chain([&entry]).any(|&one| book.ancestry(one).skip(1).any(is_held))
    }

    fn satisfies(&self, holding: &Holding, leaf: &Leaf) -> Option<bool> {
        let is_enough = match (leaf.minimum, holding.number) {
            (None, _) => Some(true),
            (Some(minimum), Some(number)) => Some(number >= minimum),
            // To have a skill at all is to be trained in it.
            (Some(minimum), None) if leaf.is_rank && minimum <= LOWEST_RANK => Some(true),
            (Some(minimum), None) if self.is_complete => Some(minimum <= 0.0),
            (Some(_), None) => None,
        };
        let is_chosen = match &leaf.choice {
            Some(wanted) => holding.choice.as_ref().and_then(|own| is_chosen(own, wanted)),
            None => Some(true),
        };
        match (is_enough, is_chosen) {
            (Some(false), _) | (_, Some(false)) => Some(false),
            _ => is_enough.and(is_chosen),
        }
    }
}

/// Some options without their repeats, so that nothing counts twice towards `two of`.
fn distinct<'a>(book: &Rulebook, options: &'a [Tree]) -> Vec<&'a Tree> {
    let mut kept: Vec<&Tree> = Vec::new();
    for option in options {
        if !kept.iter().any(|earlier| is_repeat(book, earlier, option)) {
            kept.push(option);
        }
    }
    kept
}

fn is_repeat(book: &Rulebook, one: &Tree, other: &Tree) -> bool {
    match (one, other) {
        (Tree::Leaf(one), Tree::Leaf(other)) => {
            let is_same_subject = match (one.target.found(), other.target.found()) {
                (Some(one), Some(other)) => book.are_alike(one, other),
                _ if one.score.is_some() => one.score == other.score,
                _ => one.name.eq_ignore_ascii_case(&other.name),
            };
            let terms = |leaf: &Leaf| {
                (leaf.minimum, leaf.negated, leaf.has_proviso, leaf.choice.as_deref().map(key))
            };
            is_same_subject && terms(one) == terms(other)
        }
        (Tree::All(one), Tree::All(other)) | (Tree::Any(1, one), Tree::Any(1, other)) => {
            one.len() == other.len()
                && one.iter().all(|part| other.iter().any(|own| is_repeat(book, part, own)))
        }
        _ => false,
    }
}

/// Whether a character's choice is among those in a requirement's brackets: `act, dance, or sing`.
fn is_chosen(own: &str, wanted: &str) -> Option<bool> {
    let whole = key(wanted);
    if whole == own {
        return Some(true);
    }
    // One choice is not enough for `act, dance, and sing`, nor for `any but act, dance`.
    if whole.split(' ').any(|word| matches!(word, "and" | "but" | "except" | "not" | "both")) {
        return None;
    }
    let mut options = wanted.split(',').flat_map(|part| part.split(" or ")).map(key);
    let is_listed = options.any(|option| option == own || option == "any");
    // With no `or` to end it, `act, dance` may ask for both.
    let may_be_all = wanted.rsplit_once(',').is_some_and(|(_, last)| !last.contains(" or "));
    if is_listed && may_be_all { None } else { Some(is_listed) }
}
