//! A review: what was linked and why, what was not, and the setting that would change each.
//!
//! 1. `findings` goes through each chapter for its links, its ambiguous names, and the matches
//!    of names that are neither. `spots` says where each is.
//! 2. Repeats are grouped by their words, and links also by their target and their reason.
//! 3. `certainty` puts the links in order.
//!
//! If `sea legs` is linked twice as a name of several words, and `Sea Legs` once for its capitals,
//! those are two groups. The first is overruled by `"sea legs" = "everyday"`, which spares the
//! second. The second needs `"never"`, and says that two other links would go with it.

mod certainty;
mod findings;
mod spots;

use std::cmp::Reverse;

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use truename::internal::key;
use truename::rules::{EntryId, Tree};

use self::certainty::NameUses;
pub use self::certainty::{Certainty, Reason};
use self::findings::{Finding, Findings};
pub use self::spots::Spot;
use crate::overrule::Ruling;
use crate::{Book, Linked};

/// What an author should look over. As JSON, it has the keys that it has here.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Review {
    /// The path of the book's `rulebook.toml`, which may not be there yet.
    pub settings_file: String,
    /// The lines there that each `setting` must come under.
    pub settings_header: String,
    /// The links to add, the least certain first.
    pub links: Vec<LinkGroup>,
    /// The names that could mean several entries, the commonest first.
    pub ambiguous: Vec<NameGroup>,
    /// The names that had no sign of being one. Those that most often stand out come first, and
    /// then the commonest.
    pub unlinked: Vec<NameGroup>,
    /// The entries that no link and no prerequisite leads to, in the order written.
    pub unmentioned: Vec<Unmentioned>,
}

/// The links that have the same words, target and reason.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LinkGroup {
    /// Their words, as first written.
    pub words: String,
    /// The id of the entry that they lead to.
    pub target: String,
    /// Why the words were taken for a name.
    pub reason: Reason,
    /// How far that can be trusted.
    pub certainty: Certainty,
    /// The line that removes them. There is none for what the text itself marks.
    pub setting: Option<String>,
    /// How many links of other groups that line removes too.
    pub also_removes: usize,
    /// Where they are.
    pub places: Vec<Spot>,
}

/// The uses of one name that are not linked.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct NameGroup {
    /// Their words, as first written.
    pub words: String,
    /// What they could mean, the likeliest first.
    pub candidates: Vec<Candidate>,
    /// Where they are.
    pub places: Vec<Spot>,
}

/// An entry that a name could mean.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Candidate {
    /// Its id.
    pub target: String,
    /// The line that links the name to it.
    pub setting: String,
}

/// An entry that nothing mentions.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Unmentioned {
    /// Its id.
    pub id: String,
    /// Its name.
    pub name: String,
    /// Its kind.
    pub kind: String,
    /// The name of its file.
    pub file: String,
    /// The line that it begins on, if its file has lines.
    pub line: Option<usize>,
}

impl Linked<'_> {
    /// Reviews the links that would be added. Those that are in the files already are the author's.
    #[doc(hidden)]
    pub fn review(&self) -> Review {
        let book = self.book;
        let Findings { links, ambiguous, mut unlinked } = findings::find(self);
        let links = link_groups(book, links, &unlinked);
        // A title is too often an everyday word to be worth listing in lower case.
        let is_topic =
            |entry: &EntryId| book.rules.taxonomy().get(book.rules.entry(*entry).kind).is_topic;
        unlinked.retain(|one| one.stands_out || !one.candidates.iter().all(is_topic));
        // With a settings file, a book that marks many headings is no longer guessed at.
        let guess = if book.has_settings { "" } else { "guess = true\n" };
        Review {
            settings_file: book.settings_path.clone(),
            settings_header: format!("{guess}[overrule]"),
            links,
            ambiguous: name_groups(
                book,
                grouped(ambiguous, |one| one.candidates.clone()),
                Ruling::Prefer,
            ),
            unlinked: name_groups(book, grouped(unlinked, |_| ()), Ruling::Always),
            unmentioned: self.unmentioned(),
        }
    }

    fn unmentioned(&self) -> Vec<Unmentioned> {
        let (book, rules) = (self.book, self.book.rules());
        let in_text = self.mentions.iter().flatten().map(|(_, mention)| &mention.resolution);
        let leaves = book.trees.values().flat_map(Tree::leaves);
        let mut mentioned: FxHashSet<EntryId> = in_text.filter_map(|one| one.found()).collect();
        mentioned
            .extend(leaves.flat_map(|leaf| [leaf.target.found(), leaf.choice_target]).flatten());
        let is_mentioned = |entry: EntryId| {
            mentioned.contains(&entry)
                || rules.stub(entry).is_some_and(|own| mentioned.contains(&own))
        };
        let mut finders = FxHashMap::default();
        let entries = book.entries().filter(|&entry| book.is_public(entry) && !is_mentioned(entry));
        let entries = entries.filter_map(|entry| {
            let place = book.place(entry)?;
            let chapter = &book.chapters[place.chapter];
            let finder = finders
                .entry(place.chapter)
                .or_insert_with(|| spots::SpotFinder::new(rules, chapter));
            Some(Unmentioned {
                id: rules.id(entry).to_owned(),
                name: rules.entry(entry).name.clone(),
                kind: rules.kind_name(entry).to_owned(),
                file: chapter.name().to_owned(),
                line: finder.line_of_section(place.section),
            })
        });
        entries.collect()
    }
}

/// Findings with the same words and the same `also`, in the order first written.
fn grouped<K: Eq + std::hash::Hash>(
    findings: Vec<Finding>,
    also: impl Fn(&Finding) -> K,
) -> Vec<Vec<Finding>> {
    let mut groups: IndexMap<(String, K), Vec<Finding>> = IndexMap::new();
    for finding in findings {
        groups.entry((key(&finding.spot.words), also(&finding))).or_default().push(finding);
    }
    groups.into_values().collect()
}

fn link_groups(book: &Book, links: Vec<Finding>, unlinked: &[Finding]) -> Vec<LinkGroup> {
    let mut uses: FxHashMap<String, NameUses> = FxHashMap::default();
    for link in &links {
        let own = uses.entry(key(&link.spot.words)).or_default();
        own.linked += 1;
        own.removable += usize::from(link.reason != Some(Reason::Marked));
        own.plain += usize::from(link.is_lost_if_everyday);
    }
    for finding in unlinked {
        uses.entry(key(&finding.spot.words)).or_default().unlinked += 1;
    }
    let mut groups = Vec::new();
    for group in grouped(links, |one| (one.candidates.clone(), one.reason)) {
        let uses = uses[&key(&group[0].spot.words)];
        groups.extend(link_group(book, group, uses));
    }
    groups.sort_by_key(|(doubt, group)| Reverse((*doubt, group.places.len())));
    groups.into_iter().map(|(_, group)| group).collect()
}

/// Some links with the same words, target and reason, after their doubt.
fn link_group(book: &Book, links: Vec<Finding>, uses: NameUses) -> Option<(u8, LinkGroup)> {
    let (words, reason, target) =
        (links[0].spot.words.clone(), links[0].reason?, *links[0].candidates.first()?);
    // The gentler ruling is offered wherever it would remove them all.
    let (setting, removed) = if reason == Reason::Marked {
        (None, links.len())
    } else if links.iter().all(|one| one.is_lost_if_everyday) {
        (Some(Ruling::Everyday.line(&words)), uses.plain)
    } else {
        (Some(Ruling::Never.line(&words)), uses.removable)
    };
    let doubt = certainty::doubt(book, &words, target, reason, uses);
    let group = LinkGroup {
        words,
        target: book.rules.id(target).to_owned(),
        reason,
        certainty: Certainty::of(doubt),
        setting,
        also_removes: removed - links.len(),
        places: links.into_iter().map(|one| one.spot).collect(),
    };
    Some((doubt, group))
}

fn name_groups(
    book: &Book,
    mut groups: Vec<Vec<Finding>>,
    ruling: fn(String) -> Ruling,
) -> Vec<NameGroup> {
    for group in &mut groups {
        group.sort_by_key(|one| !one.stands_out);
    }
    let standing_out = |group: &[Finding]| group.partition_point(|one| one.stands_out);
    groups.sort_by_key(|group| Reverse((standing_out(group), group.len())));
    groups.into_iter().map(|group| name_group(book, group, ruling)).collect()
}

fn name_group(book: &Book, uses: Vec<Finding>, ruling: fn(String) -> Ruling) -> NameGroup {
    let mut votes: IndexMap<EntryId, usize> = IndexMap::new();
    for &entry in uses.iter().flat_map(|one| &one.candidates) {
        *votes.entry(entry).or_default() += 1;
    }
    votes.sort_by(|_, one, _, other| other.cmp(one));
    let words = uses[0].spot.words.clone();
    let mut candidates = Vec::new();
    for &entry in votes.keys() {
        let target = book.rules.id(entry).to_owned();
        candidates.push(Candidate { setting: ruling(target.clone()).line(&words), target });
    }
    NameGroup { words, candidates, places: uses.into_iter().map(|one| one.spot).collect() }
}
