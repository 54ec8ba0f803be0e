//! Questions for an author who is checking the links: what was passed over, and what would change.

use std::ops::Range;
use std::sync::Arc;

use super::conventions::Traits;
use super::lists::Groups;
use super::sighting::{Facts, Sighting, longest};
use super::{Linker, Survey};
use crate::rules::{EntryId, Origin, Resolution};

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
    /// A linker whose surveys keep even the everyday words in a sentence, for [`matches`](Self::matches).
    #[doc(hidden)]
    pub fn keeping_every_match(&self) -> Self {
        let mut linker = Self::with_habits(self.book, &self.habits());
        for traits in &mut Arc::make_mut(&mut linker.signs).traits {
            *traits |= Traits::FORCED;
        }
        linker
    }

    /// The longest match at each place in a survey, with or without evidence, each with the place of
    /// its passage. It leaves out what is in a link, is forbidden, or names where it is written.
    #[doc(hidden)]
    pub fn matches<'o>(
        &self,
        survey: &Survey,
        origin: impl Fn(usize) -> Origin<'o>,
    ) -> Vec<(usize, Match)> {
        let matches = longest(survey.sightings.iter()).filter_map(|sighting| {
            let field = survey.field_of(sighting);
            let (passage, from) = (field.passage as usize, origin(field.passage as usize));
            let listed = field.label.and_then(|label| self.signs.labels.get(&label.key));
            let is_named = |own: EntryId| self.book.lexicon.is_name_of(sighting.term, own);
            if sighting.facts.intersects(Facts::LINKED | Facts::FORBIDDEN)
                || listed.is_some_and(|listed| listed.kinds().is_empty())
                || from.entry.is_some_and(|citing| self.book.ancestry(citing).any(is_named))
            {
                return None;
            }
            let resolution = self.resolve_among(sighting.term, |_| true, from);
            let (span, stands_out) = (sighting.span(), sighting.stands_out());
            Some((passage, Match { span, resolution, stands_out }))
        });
        matches.collect()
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
            let named = |linker: &Self| -> Vec<&Sighting> {
                let mut readings = Vec::new();
                linker.read(sightings, &groups, origin(passage), &mut readings);
                linker.follow_lists(&mut readings, origin(passage));
                readings
                    .iter()
                    .filter(|one| one.meaning.is_some())
                    .map(|one| one.sighting)
                    .collect()
            };
            let mut before = named(self);
            before.sort_by_key(|sighting| sighting.term.index());
            for of_name in before.chunk_by(|one, next| one.term == next.term) {
                supposing.supposed_everyday = Some(of_name[0].term);
                let after = named(&supposing);
                let gone =
                    of_name.iter().filter(|one| after.iter().all(|own| own.bytes != one.bytes));
                lost.extend(gone.map(|sighting| (passage, sighting.span())));
            }
        }
        lost
    }
}
