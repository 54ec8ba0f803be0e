//! Questions for an author who is checking the links: what was passed over, and what would change.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::conventions::Traits;
use super::lists::Groups;
use super::sighting::{Facts, Sighting, longest};
use super::{Linker, Survey};
use crate::rules::{EntryId, Origin, Resolution};

/// A passage is judged again for each of its names, unless it has more than this. Then none is said
/// to be lost, and so the author is offered `never`, which always works.
const MOST_SUPPOSED: usize = 256;

/// Some words that are spelt as a name is, whatever they mean.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Match {
    /// Their bytes in the passage's text.
    pub span: Range<usize>,
    /// What they would mean, if they were a name.
    pub resolution: Resolution,
    /// Whether they are in italics, or have capitals in mid-sentence.
    pub stands_out: bool,
}

impl<'a> Linker<'a> {
    /// A linker whose surveys keep even the everyday words in a sentence, for
    /// [`matches`](Self::matches).
    #[doc(hidden)]
    pub fn keeping_every_match(&self) -> Self {
        let mut linker = Self::with_habits(self.book, &self.habits());
        for traits in &mut Arc::make_mut(&mut linker.signs).traits {
            *traits |= Traits::FORCED;
        }
        linker
    }

    /// The longest match at each place in a survey, with or without evidence, each with the place
    /// of its passage. It leaves out what is in a link, is forbidden, or names where it is written.
    #[doc(hidden)]
    pub fn matches<'o>(
        &self,
        survey: &Survey,
        origin: impl Fn(usize) -> Origin<'o>,
    ) -> Vec<(usize, Match)> {
        let mut matches = Vec::new();
        for sighting in longest(survey.sightings.iter()) {
            let field = survey.field_of(sighting);
            let (passage, from) = (field.passage as usize, origin(field.passage as usize));
            let is_named = |own: EntryId| self.book.trie.is_name_of(sighting.term, own);
            if sighting.facts.intersects(Facts::LINKED | Facts::FORBIDDEN)
                || self.listed_kinds(field).is_some_and(|listed| listed.kinds().is_empty())
                || self.book.citing_family(from).any(is_named)
            {
                continue;
            }
            let resolution = self.resolve_among(sighting.term, |_| true, from);
            let (span, stands_out) = (sighting.span(), sighting.stands_out());
            matches.push((passage, Match { span, resolution, stands_out }));
        }
        matches
    }

    /// The bytes of the mentions in a survey that would be none if their name, and no other, were
    /// listed as [`everyday`](super::Conventions::everyday). Each has the place of its passage.
    #[doc(hidden)]
    pub fn lost_if_everyday<'o>(
        &self,
        survey: &Survey,
        origin: impl Fn(usize) -> Origin<'o>,
    ) -> Vec<(usize, Range<usize>)> {
        let (groups, mut lost) = (Groups::find(self, survey), Vec::new());
        let mut supposing = Self::with_habits(self.book, &self.habits());
        for (passage, sightings) in survey.by_passage() {
            let from = origin(passage);
            let mut before = self.names_among(sightings, &groups, from);
            before.sort_by_key(|sighting| sighting.term.index());
            let by_name: Vec<_> = before.chunk_by(|one, next| one.term == next.term).collect();
            if by_name.len() > MOST_SUPPOSED {
                continue;
            }
            for of_name in by_name {
                supposing.supposed_everyday = Some(of_name[0].term);
                let after = supposing.names_among(sightings, &groups, from);
                let kept: FxHashSet<_> = after.iter().map(|sighting| &sighting.bytes).collect();
                let gone = of_name.iter().filter(|sighting| !kept.contains(&sighting.bytes));
                lost.extend(gone.map(|sighting| (passage, sighting.span())));
            }
        }
        lost
    }

    /// Those of one passage's sightings that are taken for names.
    fn names_among<'s>(
        &self,
        sightings: &'s [Sighting],
        groups: &Groups,
        from: Origin,
    ) -> Vec<&'s Sighting> {
        let mut judged = Vec::new();
        self.judge_passage(sightings, groups, from, &mut judged);
        judged.iter().filter(|one| one.meaning.is_some()).map(|one| one.sighting).collect()
    }
}
