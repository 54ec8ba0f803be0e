//! What a name's neighbours in a list, a line or a column say of its kind.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::conventions::Traits;
use super::habits::ENOUGH;
use super::sighting::{Facts, Sighting, longest};
use super::survey::{Field, Survey};
use super::{Evidence, Linker, Reading};
use crate::rules::lexicon::TermId;
use crate::rules::{KindId, Origin};

/// A list or column with fewer items than this shows nothing of what it holds.
const SHORTEST_SERIES: u32 = 4;

/// A list or column is not of names if fewer than one item in so many is one.
const SPARSE_SHARE: u32 = 5;

/// How many of some names may be of each kind.
#[derive(Default)]
pub(super) struct Votes(SmallVec<[(KindId, u32); 4]>);

impl Votes {
    pub fn add(&mut self, linker: &Linker, sighting: &Sighting) {
        let kinds = linker.book.lexicon.term(sighting.term).kinds.iter();
        for &kind in kinds.filter(|&&kind| !linker.book.taxonomy().get(kind).is_topic) {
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
        if !linker.signs.is_learning {
            return groups;
        }
        let mut all: FxHashMap<u32, Series> = FxHashMap::default();
        for series in survey.fields.iter().filter_map(|field| field.series) {
            all.entry(series).or_default().length += 1;
        }
        let rows_of = |kind: KindId| linker.signs.kinds[kind.index()].rows;
        for (field, sightings) in survey.by_field() {
            if let Some((kind, _)) = linker.row_kind(field, sightings)
                && rows_of(kind) >= ENOUGH
            {
                groups.rows.insert(sightings[0].field, kind);
            }
            if let Some(id) = field.series
                && let Some(series) = all.get_mut(&id)
                && sightings[0].is(Facts::BEGINS_ITEM | Facts::ENDS_ITEM)
                && field.other_words == 0
            {
                let repeats = groups.repeats.entry((id, sightings[0].term)).or_default();
                *repeats += 1;
                series.named += 1;
                if *repeats == 1 {
                    series.votes.add(linker, &sightings[0]);
                }
            }
        }
        for (id, Series { length, named, votes }) in all {
            if named * SPARSE_SHARE < length {
                groups.sparse.insert(id);
            }
            if length >= SHORTEST_SERIES {
                let best = votes.best(rows_of).filter(|&(_, count)| count * 3 >= length * 2);
                groups.series.insert(id, best.map(|(kind, _)| kind));
            }
        }
        groups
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
        repeats.is_some_and(|&repeats| repeats >= SHORTEST_SERIES - 1)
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
    /// The kind of a field's names and their number, if it has several and little else.
    pub(super) fn row_kind(&self, field: &Field, sightings: &[Sighting]) -> Option<(KindId, u32)> {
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
        let (kind, count) = votes.best(|kind| self.signs.kinds[kind.index()].rows)?;
        // One word in four may be something else, as when a book lacks an entry for it.
        let strangers = names - count + field.other_words;
        (count >= 2 && strangers * 3 <= count).then_some((kind, count))
    }

    /// Lets each item of a list vouch for its neighbours.
    pub(super) fn follow_lists(&self, readings: &mut [Reading], from: Origin) {
        for later in 1..readings.len() {
            if are_neighbours(&readings[later - 1], &readings[later])
                && readings[later].sighting.is(Facts::ENDS_ITEM)
            {
                self.vouch(readings, later - 1, later, from);
            }
        }
        for later in (1..readings.len()).rev() {
            if are_neighbours(&readings[later - 1], &readings[later]) {
                self.vouch(readings, later, later - 1, from);
            }
        }
    }

    fn vouch(&self, readings: &mut [Reading], known: usize, doubtful: usize, from: Origin) {
        let found = |reading: &Reading| reading.meaning.as_ref().and_then(|(own, _)| own.found());
        let (Some(entry), None) = (found(&readings[known]), found(&readings[doubtful])) else {
            return;
        };
        let (witness, sighting) = (readings[known].sighting, readings[doubtful].sighting);
        // In `an attack roll or save`, the list is only part of a sentence.
        let is_by_phrase = matches!(readings[known].meaning, Some((_, Evidence::Phrase)));
        let is_everyday = is_by_phrase && self.signs.has(sighting.term, Traits::FREQUENT);
        if sighting.is_styled_like(witness) && !sighting.is(Facts::FORBIDDEN) && !is_everyday {
            let resolution = self.resolve_as(sighting.term, self.book.entry(entry).kind, from);
            if resolution.found().is_some() {
                readings[doubtful].meaning = Some((resolution, Evidence::List));
            }
        }
    }
}

fn are_neighbours(earlier: &Reading, later: &Reading) -> bool {
    earlier.sighting.next_item == Some(later.sighting.tokens.start)
}
