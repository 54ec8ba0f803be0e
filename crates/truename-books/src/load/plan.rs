//! An outline: what each section of a file is to become.
//!
//! Section 0 is the file itself, and section `n` is its `n`th heading.

use crate::document::Attributes;

/// The kind of a title that may be linked to, and is no entry.
pub const TITLE_KIND: &str = "section title";

/// Why a section is an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// Its braces, its style, its row or the settings say so.
    Stated,
    /// It is taken for one of many such things, as a spell is.
    Rule,
    /// It is taken for a subject that the book explains.
    Topic,
    /// It is only a title. Its text belongs to whatever holds it.
    Title,
}

impl Basis {
    /// Whether it is only a subject or a title, and no rule.
    pub fn is_topic(self) -> bool {
        matches!(self, Self::Topic | Self::Title)
    }
}

/// An entry that is yet to be made.
#[derive(Clone, Debug)]
pub struct EntryPlan {
    pub kind: String,
    /// The kind that its own is a special sort of, if the book does not declare it.
    pub sort_of: Option<String>,
    pub basis: Basis,
    pub name: String,
    /// What stands for it in its id, if that is not its name.
    pub id_name: Option<String>,
    /// 1 for a heading that gives way to a whole file of its name, or to one in a plainer file.
    pub rank: u8,
    pub aliases: Vec<String>,
    /// What a note's front matter says of it. A heading has its own.
    pub attributes: Option<Box<Attributes>>,
}

#[derive(Debug, Default)]
pub struct Outline {
    /// For each section.
    pub plans: Vec<Option<EntryPlan>>,
    /// For each section, how deep it lies: twice its level, or one less if it heads its equals.
    pub depths: Vec<usize>,
    /// For each section, whether it must not be an entry.
    pub skipped: Vec<bool>,
    /// For each section, the kind that its title or one above it names.
    pub listed_kinds: Vec<Option<String>>,
    /// Whether anything in the file was left to be guessed.
    pub is_guessed: bool,
    /// The words that narrow the kind in the file's title: `epic`, in `Epic Skills`.
    pub qualifier: String,
}

impl Outline {
    pub fn new(levels: impl Iterator<Item = usize>) -> Self {
        let depths: Vec<usize> = [0].into_iter().chain(levels.map(|level| level * 2)).collect();
        let count = depths.len();
        Self {
            plans: vec![None; count],
            depths,
            skipped: vec![false; count],
            listed_kinds: vec![None; count],
            ..Self::default()
        }
    }

    pub fn has_entries(&self) -> bool {
        self.entries().next().is_some()
    }

    pub fn entries(&self) -> impl Iterator<Item = &EntryPlan> {
        self.plans.iter().flatten().filter(|plan| plan.basis != Basis::Title)
    }

    /// Whether a section may yet be made an entry.
    pub fn is_free(&self, section: usize) -> bool {
        self.plans[section].is_none() && !self.skipped[section]
    }

    /// For each section, the one that holds it. The file holds itself.
    pub fn parents(&self) -> Vec<usize> {
        let mut open = vec![0];
        let mut parents = vec![0];
        for (section, &depth) in self.depths.iter().enumerate().skip(1) {
            while open.pop_if(|above| self.depths[*above] >= depth).is_some() {}
            parents.push(open[open.len() - 1]);
            open.push(section);
        }
        parents
    }
}
