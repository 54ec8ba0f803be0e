//! What a name's neighbours in a list, a line or a column say of its kind.
//!
//! A *row* is a field that holds names and little else. A *series* is the cells of a column, or the
//! items of a list. In both, each name votes for every kind that it may be, and a clear majority
//! speaks for all. Within a sentence, a name that has evidence vouches for the next in its list.
//!
//! In a column of `Heal`, `Harm`, `Fire` and `Light`, where `Fire` is both a spell and a trait,
//! spells have four votes and traits one. So that `Fire` is the spell.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::conventions::Traits;
use super::habits::ENOUGH;
use super::sighting::{Facts, Sighting, longest};
use super::survey::{Field, Survey};
use super::{Evidence, Judged, Linker};
use crate::rules::trie::TermId;
use crate::rules::{KindId, Origin};

/// A list or column with fewer items than this shows nothing of what it holds.
const SHORTEST_SERIES: u32 = 4;

/// A list or column is not of names if fewer than one item in so many is one. Any long table of
/// words holds a few names by chance.
const SPARSE_SHARE: u32 = 5;

/// A name that fills so many cells of one column only sorts the rows. A reference comes once or
/// twice.
const FEWEST_OF_CATEGORY: u32 = 3;

/// How many of some names may be of each kind.
#[derive(Default)]
pub(super) struct Votes(SmallVec<[(KindId, u32); 4]>);

impl Votes {
    pub fn add(&mut self, linker: &Linker, sighting: &Sighting) {
        let kinds = linker.book.trie.term(sighting.term).kinds.iter();
        for &kind in kinds.filter(|&&kind| !linker.book.taxonomy.is_topic(kind)) {
            match self.0.iter_mut().find(|(own, _)| *own == kind) {
                Some((_, count)) => *count += 1,
                None => self.0.push((kind, 1)),
            }
        }
    }

    /// The kind with most votes, and how many. Of equals, the one that `rank` puts highest.
    pub fn best(&self, rank: impl Fn(KindId) -> u32) -> Option<(KindId, u32)> {
        self.0.iter().copied().max_by_key(|&(kind, count)| (count, rank(kind)))
    }

    /// The [best](Self::best) kind, if two in three of so many items may be of it. Half would not
    /// do: half of a creature's languages may be the names of monsters.
    pub fn majority(&self, items: u32, rank: impl Fn(KindId) -> u32) -> Option<(KindId, u32)> {
        self.best(rank).filter(|&(_, count)| count * 3 >= items * 2)
    }
}

#[derive(Default)]
struct Series {
    length: u32,
    /// How many of its items are names.
    named: u32,
    votes: Votes,
}

/// A survey, with the kinds that fill its lines, lists and columns.
pub(super) struct Groups<'a> {
    pub survey: &'a Survey,
    /// For each field that holds only names of one kind, that kind.
    rows: FxHashMap<u32, KindId>,
    /// For each series that is long enough to tell, the kind of most of its items.
    series: FxHashMap<u32, Option<KindId>>,
    /// The long series in which few items are names.
    sparse: FxHashSet<u32>,
    /// How many items of each series are each name.
    repeats: FxHashMap<(u32, TermId), u32>,
}

impl<'a> Groups<'a> {
    pub fn find(linker: &Linker, survey: &'a Survey) -> Self {
        let (rows, series, sparse, repeats) = Default::default();
        let mut groups = Self { survey, rows, series, sparse, repeats };
        if linker.signs.is_learning {
            groups.find_rows(linker);
            groups.find_series(linker);
        }
        groups
    }

    fn find_rows(&mut self, linker: &Linker) {
        for (field, sightings) in self.survey.by_field() {
            if let Some(kind) = linker.row_kind(field, sightings)
                && linker.rows_of(kind) >= ENOUGH
            {
                self.rows.insert(sightings[0].field, kind);
            }
        }
    }

    fn find_series(&mut self, linker: &Linker) {
        let mut all: FxHashMap<u32, Series> = FxHashMap::default();
        for id in self.survey.fields.iter().filter_map(|field| field.series) {
            all.entry(id).or_default().length += 1;
        }
        for (field, sightings) in self.survey.by_field() {
            let (Some(id), item) = (field.series, &sightings[0]) else { continue };
            if !item.is(Facts::BEGINS_ITEM | Facts::ENDS_ITEM) || field.other_words > 0 {
                continue;
            }
            let series = all.entry(id).or_default();
            series.named += 1;
            let repeats = self.repeats.entry((id, item.term)).or_default();
            *repeats += 1;
            // A name has one vote, however often it comes.
            if *repeats == 1 {
                series.votes.add(linker, item);
            }
        }
        for (id, Series { length, named, votes }) in all {
            if named * SPARSE_SHARE < length {
                self.sparse.insert(id);
            }
            if length >= SHORTEST_SERIES {
                let majority = votes.majority(length, |kind| linker.rows_of(kind));
                self.series.insert(id, majority.map(|(kind, _)| kind));
            }
        }
    }

    /// The kind of the names that fill a sighting's line.
    pub fn row_kind(&self, sighting: &Sighting) -> Option<KindId> {
        self.rows.get(&sighting.field).copied()
    }

    /// The kind of most items in a sighting's list or column.
    pub fn series_kind(&self, sighting: &Sighting) -> Option<KindId> {
        *self.series.get(&self.survey.field_of(sighting).series?)?
    }

    /// Whether it fills so many cells of its column that it only sorts the rows.
    pub fn is_category(&self, sighting: &Sighting) -> bool {
        let series = self.survey.field_of(sighting).series;
        let repeats = series.and_then(|series| self.repeats.get(&(series, sighting.term)));
        repeats.is_some_and(|&repeats| repeats >= FEWEST_OF_CATEGORY)
    }

    pub fn is_in_sparse_series(&self, sighting: &Sighting) -> bool {
        self.survey.field_of(sighting).series.is_some_and(|series| self.sparse.contains(&series))
    }

    /// Whether a sighting's list or column is mostly of other things than names of one kind.
    pub fn is_in_mixed_series(&self, sighting: &Sighting) -> bool {
        let series = self.survey.field_of(sighting).series;
        series.is_some_and(|series| self.series.get(&series) == Some(&None))
    }
}

impl Linker<'_> {
    /// How many of the book's lines hold only names of a kind.
    fn rows_of(&self, kind: KindId) -> u32 {
        self.signs.kinds[kind.index()].rows
    }

    /// The kind of a field's names, if it has several and little else.
    pub(super) fn row_kind(&self, field: &Field, sightings: &[Sighting]) -> Option<KindId> {
        if field.other_words > 1 {
            return None;
        }
        let (mut votes, mut names) = (Votes::default(), 0);
        // In the row `general skill`, the title `General Skills` is only a chance.
        let is_rule =
            |one: &&Sighting| !one.is(Facts::PHRASE) || self.signs.has(one.term, Traits::RULE);
        for sighting in longest(sightings.iter().filter(is_rule)) {
            votes.add(self, sighting);
            names += 1;
        }
        let (kind, count) = votes.best(|kind| self.rows_of(kind))?;
        // One word in four may be something else, as when a book lacks an entry for it.
        let strangers = names - count + field.other_words;
        if count >= 2 && strangers * 3 <= count { Some(kind) } else { None }
    }

    /// Lets each item of a list vouch for its neighbours.
    pub(super) fn follow_lists(&self, names: &mut [Judged], from: Origin) {
        for later in 1..names.len() {
            if are_neighbours(&names[later - 1], &names[later])
                && names[later].sighting.is(Facts::ENDS_ITEM)
            {
                self.vouch(names, later - 1, later, from);
            }
        }
        // Backwards too, for the first item of `Dodge, Mobility and more`.
        for later in (1..names.len()).rev() {
            if are_neighbours(&names[later - 1], &names[later]) {
                self.vouch(names, later, later - 1, from);
            }
        }
    }

    fn vouch(&self, names: &mut [Judged], known: usize, doubtful: usize, from: Origin) {
        let (Some(entry), None) = (names[known].entry(), names[doubtful].entry()) else { return };
        let (witness, sighting) = (names[known].sighting, names[doubtful].sighting);
        // In `an attack roll or save`, the list is only part of a sentence.
        let is_by_phrase = matches!(names[known].meaning, Some((_, Evidence::Phrase)));
        let is_everyday = is_by_phrase && self.signs.has(sighting.term, Traits::FREQUENT);
        if sighting.is_styled_like(witness) && !sighting.is(Facts::FORBIDDEN) && !is_everyday {
            let resolution = self.resolve_as(sighting.term, self.book.entry(entry).kind, from);
            if resolution.found().is_some() {
                names[doubtful].meaning = Some((resolution, Evidence::List));
            }
        }
    }
}

fn are_neighbours(earlier: &Judged, later: &Judged) -> bool {
    earlier.sighting.next_item == Some(later.sighting.tokens.start)
}
