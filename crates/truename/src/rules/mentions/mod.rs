//! Mentions: names in running text.
//!
//! Most matches of a name are everyday words, so a match counts only with [`Evidence`], which also
//! gives the kind to search as. The work has three steps, and the text is read only in the first:
//!
//! 1. [`Linker::survey`] notes each match, with the facts about where it stands.
//! 2. [`Linker::study`] learns from those facts how the book sets each kind.
//! 3. [`Linker::judge`] weighs each match, and resolves those that have evidence.
//!
//! In `Cast *light* to light the way`, the survey notes that the first `light` is in italics and
//! follows `cast`. The second has no such facts, so only the first becomes a mention.

mod conventions;
mod evidence;
mod habits;
mod lists;
mod lookup;
mod occurrence;
mod review;
mod sighting;
mod survey;

use std::ops::Range;
use std::sync::Arc;

pub use self::conventions::Conventions;
use self::conventions::Signs;
use self::evidence::{Judgement, Trial};
use self::lists::Groups;
use self::lookup::ResolutionCache;
pub use self::review::Match;
use self::sighting::{Facts, Sighting};
pub use self::survey::{Surroundings, Survey};
use super::trie::TermId;
use super::{EntryId, Origin, Passage, Resolution, Rulebook};

/// Why some words were taken for a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Evidence {
    /// The author said so.
    Marked,
    /// The name of a kind, or one of its cues, is beside them.
    KindWord,
    /// The reader is sent to them: `see Movement`, `the Weather table`.
    Pointer,
    /// They are an item after a label, or under the head of a column.
    Label,
    /// They are in italics.
    Italics,
    /// They have capitals in mid-sentence.
    Capitals,
    /// They fill a table cell or a list item.
    Alone,
    /// They are in a list with a name of the same kind.
    List,
    /// They are a name of several words.
    Phrase,
    /// Their kind is always linked.
    Always,
    /// They say what state something is in: `falls prone`.
    State,
}

/// A name in a passage.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Mention {
    /// Its bytes in the passage's text.
    pub span: Range<usize>,
    /// What it means. Only a marked name can mean nothing.
    pub resolution: Resolution,
    /// Why it was taken for a name.
    pub evidence: Evidence,
    /// Whether any of it is in a link already.
    pub linked: bool,
}

/// Finds the [`Mention`]s of a rulebook's entries.
pub struct Linker<'a> {
    book: &'a Rulebook,
    signs: Arc<Signs>,
    cache: Arc<ResolutionCache>,
    /// A name to treat as an everyday word, to see what that would change.
    supposed_everyday: Option<TermId>,
}

/// What a [`Linker`] was told and has learnt, to keep beside its rulebook.
#[derive(Clone, Debug)]
pub struct Habits {
    signs: Arc<Signs>,
    cache: Arc<ResolutionCache>,
}

/// A sighting, with what it means if there is evidence for it yet.
struct Judged<'a> {
    sighting: &'a Sighting,
    meaning: Option<(Resolution, Evidence)>,
}

impl Judged<'_> {
    fn entry(&self) -> Option<EntryId> {
        let (resolution, _) = self.meaning.as_ref()?;
        resolution.found()
    }
}

impl<'a> Linker<'a> {
    /// A linker for one rulebook.
    pub fn new(book: &'a Rulebook, conventions: &Conventions) -> Self {
        let signs = Arc::new(Signs::new(book, conventions));
        Self::with_habits(book, &Habits { signs, cache: Arc::default() })
    }

    /// A linker that goes on from another's [habits](Self::habits), for the same rulebook.
    #[doc(hidden)]
    pub fn with_habits(book: &'a Rulebook, habits: &Habits) -> Self {
        Self {
            book,
            signs: Arc::clone(&habits.signs),
            cache: Arc::clone(&habits.cache),
            supposed_everyday: None,
        }
    }

    /// Its conventions, with whatever it has [studied](Self::study).
    #[doc(hidden)]
    pub fn habits(&self) -> Habits {
        Habits { signs: Arc::clone(&self.signs), cache: Arc::clone(&self.cache) }
    }

    /// The names in one passage, in order. They never overlap.
    pub fn mentions(&self, passage: Passage, from: Origin) -> Vec<Mention> {
        let survey = self.survey([(passage, Surroundings::default())]);
        self.judge(&survey, |_| from).into_iter().map(|(_, mention)| mention).collect()
    }

    /// The names in a survey, in order, each with the place of its passage. `origin` says where the
    /// passage at a place is written.
    #[doc(hidden)]
    pub fn judge<'o>(
        &self,
        survey: &Survey,
        origin: impl Fn(usize) -> Origin<'o>,
    ) -> Vec<(usize, Mention)> {
        let groups = Groups::find(self, survey);
        let mut mentions = Vec::with_capacity(survey.sightings.len() / 2);
        let mut judged_names = Vec::new();
        for (passage, sightings) in survey.by_passage() {
            let from = origin(passage);
            self.judge_passage(sightings, &groups, from, &mut judged_names);
            for Judged { sighting, meaning } in judged_names.drain(..) {
                if let Some((resolution, evidence)) = meaning
                    && !self.is_own(&resolution, from)
                {
                    let (span, linked) = (sighting.span(), sighting.is(Facts::LINKED));
                    mentions.push((passage, Mention { span, resolution, evidence, linked }));
                }
            }
        }
        for marked in &survey.marked {
            let from = origin(marked.passage);
            let resolution = self.book.resolve_marked(&marked.key, &marked.marking, from);
            let (span, evidence, linked) = (marked.span.clone(), Evidence::Marked, marked.linked);
            mentions.push((marked.passage, Mention { span, resolution, evidence, linked }));
        }
        if !survey.marked.is_empty() {
            mentions.sort_by_key(|(passage, mention)| (*passage, mention.span.start));
        }
        mentions
    }

    /// Takes, at each place in one passage, the longest name that has evidence. Those then vouch
    /// for their neighbours in lists.
    fn judge_passage<'s>(
        &self,
        sightings: &'s [Sighting],
        groups: &Groups,
        from: Origin,
        judged_names: &mut Vec<Judged<'s>>,
    ) {
        let mut spoken_for = 0;
        for rivals in sightings.chunk_by(|one, next| one.tokens.start == next.tokens.start) {
            let longest = &rivals[0];
            if longest.tokens.start < spoken_for {
                continue;
            }
            // A longer name that had no evidence may reach over this place.
            let is_covered = judged_names
                .last()
                .is_some_and(|last| last.sighting.tokens.end > longest.tokens.start);
            let Some(judged) = self.judge_rivals(rivals, is_covered, groups, from) else {
                if !is_covered {
                    judged_names.push(Judged { sighting: longest, meaning: None });
                }
                continue;
            };
            spoken_for = judged.sighting.tokens.end;
            if judged.meaning.is_some() {
                if is_covered {
                    judged_names.pop();
                }
                judged_names.push(judged);
            }
        }
        self.follow_lists(judged_names, from);
    }

    /// The longest of the sightings at one place that has evidence. It has no meaning if it is to
    /// be left alone.
    #[inline(always)]
    fn judge_rivals<'s>(
        &self,
        rivals: &'s [Sighting],
        is_covered: bool,
        groups: &Groups,
        from: Origin,
    ) -> Option<Judged<'s>> {
        for (place, sighting) in rivals.iter().enumerate() {
            let mut trial = Trial::new(self, sighting, groups, from);
            let (resolution, evidence) = match trial.judge() {
                None => continue,
                Some(Judgement::LeftAlone) => return Some(Judged { sighting, meaning: None }),
                Some(Judgement::Name(entry, evidence)) => (Resolution::Found(entry), evidence),
                Some(Judgement::Ambiguous(evidence)) => {
                    (Resolution::Ambiguous(trial.into_rivals()), evidence)
                }
            };
            // The `goblin` of `goblin dog` needs a sign of its own.
            let is_part = is_covered || place > 0;
            let has_no_sign =
                matches!(evidence, Evidence::Phrase | Evidence::Always | Evidence::State);
            if !(is_part && has_no_sign) {
                return Some(Judged { sighting, meaning: Some((resolution, evidence)) });
            }
        }
        None
    }

    /// A link to the entry that the reader is in, or to one around it, leads nowhere new.
    fn is_own(&self, resolution: &Resolution, from: Origin) -> bool {
        let Some(target) = resolution.found() else { return false };
        self.book.citing_family(from).any(|own| self.book.are_alike(own, target))
    }
}
