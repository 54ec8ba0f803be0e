//! Learning a book's habits from the book itself.
//!
//! A name of several words, or one with its kind beside it, is seldom anything but a name. So the
//! way those are set in sentences shows how the book sets each kind. If nine in ten of the spells
//! among them are in italics, then *light* is a spell and `Light` is not.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::conventions::{Signs, Suggested, Traits};
use super::lists::Votes;
use super::sighting::{Facts, Sighting, longest};
use super::survey::{Field, PROSE_WORDS, Survey};
use super::{Conventions, Linker};
use crate::rules::lexicon::TermId;
use crate::rules::words::Key;
use crate::rules::{KindId, Taxonomy};

/// Fewer sightings than this show no habit.
pub(super) const ENOUGH: u32 = 12;

/// No one name counts for more sightings than this, or the everyday `magic weapon` would outweigh
/// a hundred other spells.
const MOST_FOR_ONE_NAME: f32 = 12.0;

/// A kind is set in italics if this share of its names are. Few italics are there by chance.
const ITALIC_SHARE: f32 = 0.2;

/// A kind has capitals if this share of its names have them without italics.
const CAPITAL_SHARE: f32 = 0.25;

/// A kind's names need no sign if this share of them have none.
const PLAIN_SHARE: f32 = 0.4;

/// A kind's names always need a sign if no more than this share of them lack one.
const STRAY_SHARE: f32 = 0.15;

/// A word is frequent if it is one in so many of all the everyday uses of names.
const FREQUENT_SHARE: u32 = 200;

/// How the sure sightings of some names are set.
#[derive(Clone, Copy, Default)]
struct Styles {
    italic: f32,
    /// With capitals and no italics.
    capitalised: f32,
    plain: f32,
}

impl Styles {
    fn total(self) -> f32 {
        self.italic + self.capitalised + self.plain
    }

    fn add(&mut self, other: Self) {
        let weight = (MOST_FOR_ONE_NAME / other.total()).min(1.0);
        self.italic += other.italic * weight;
        self.capitalised += other.capitalised * weight;
        self.plain += other.plain * weight;
    }

    fn is_enough(self) -> bool {
        self.total() >= ENOUGH as f32
    }
}

/// How one name is used.
#[derive(Clone, Copy, Default)]
struct Uses {
    sure: Styles,
    /// As one word in lower case.
    plain: u32,
    /// As one word with a capital in mid-sentence.
    capitalised: u32,
    /// How many of those come before a noun, with nothing to show that they are the name.
    describing: u32,
}

/// What follows one label.
#[derive(Default)]
struct Listed {
    items: u32,
    votes: Votes,
    /// One of the names among them, and whether there is any other.
    first: Option<TermId>,
    is_varied: bool,
}

#[derive(Default)]
struct Counts {
    /// For each term.
    uses: Vec<Uses>,
    /// For each kind, its sightings beside its own name or a cue.
    confirmed: FxHashMap<(KindId, usize), Styles>,
    labels: FxHashMap<Key, Listed>,
    rows: FxHashMap<KindId, u32>,
}

impl Linker<'_> {
    /// Whether the conventions leave anything to [study](Self::study).
    #[doc(hidden)]
    pub fn is_learning(&self) -> bool {
        self.signs.is_learning
    }

    /// Learns from surveys of a book's text whichever lists `conventions` leave open, and what
    /// follows each of its labels.
    #[doc(hidden)]
    pub fn study(&mut self, conventions: &Conventions, surveys: &[Survey]) {
        if !self.is_learning() {
            return;
        }
        let uses = vec![Uses::default(); self.book.lexicon.terms().len()];
        let mut counts = Counts { uses, ..Counts::default() };
        for survey in surveys {
            self.count(survey, &mut counts);
        }
        let by_kind = self.styles_by_kind(&counts);
        let signs = Arc::make_mut(&mut self.signs);
        learn_styles(signs, conventions, self.book.taxonomy(), &by_kind);
        for (kind, rows) in counts.rows {
            signs.kinds[kind.index()].rows = rows;
        }
        let all_plain = counts.uses.iter().map(|uses| uses.plain).sum();
        for (traits, uses) in signs.traits.iter_mut().zip(&counts.uses) {
            *traits |= traits_of(uses, all_plain);
        }
        for (label, Listed { items, votes, is_varied, .. }) in counts.labels {
            let best = votes.best(|kind| signs.kinds[kind.index()].rows);
            // Half of a creature's languages may be the names of monsters, but not two thirds.
            if let Some((kind, count)) = best
                && is_varied
                && count >= ENOUGH
                && count * 3 >= items * 2
            {
                signs.learnt_labels.insert(label, kind);
            }
        }
    }

    fn count(&self, survey: &Survey, counts: &mut Counts) {
        for term in &survey.plain_uses {
            counts.uses[term.index()].plain += 1;
        }
        for field in &survey.fields {
            if let Some(label) = field.label {
                counts.labels.entry(label.key).or_default().items += field.separators + 1;
            }
        }
        for (field, sightings) in survey.by_field() {
            if let Some((kind, _)) = self.row_kind(field, sightings) {
                *counts.rows.entry(kind).or_default() += 1;
            }
            let mut listed = field.label.and_then(|label| counts.labels.remove_entry(&label.key));
            for sighting in longest(sightings.iter()) {
                if let Some((_, listed)) = &mut listed
                    && sighting.is(Facts::BEGINS_ITEM | Facts::ENDS_ITEM)
                    && self.signs.has(sighting.term, Traits::RULE)
                {
                    listed.votes.add(self, sighting);
                    listed.is_varied |= *listed.first.get_or_insert(sighting.term) != sighting.term;
                }
                self.count_style(field, sighting, counts);
            }
            counts.labels.extend(listed);
        }
    }

    fn count_style(&self, field: &Field, sighting: &Sighting, counts: &mut Counts) {
        let term = self.book.lexicon.term(sighting.term);
        let is_singular = sighting.is(Facts::KIND_IS_SINGULAR);
        let named = sighting.kind_after.filter(|&kind| is_singular && term.may_be(kind));
        let confirmed = named.or(sighting.cued);
        let uses = &mut counts.uses[sighting.term.index()];
        if sighting.is(Facts::CAPITALISED) && !sighting.is(Facts::PHRASE) {
            uses.capitalised += 1;
            uses.describing += u32::from(sighting.is(Facts::BEFORE_NOUN) && confirmed.is_none());
        }
        // Lists and tables have styles of their own, and any word may begin a sentence.
        let is_unclear = sighting.is(Facts::CAPITAL) && !sighting.stands_out();
        if field.other_words < PROSE_WORDS || is_unclear {
            return;
        }
        let styles = match confirmed {
            Some(kind) => counts.confirmed.entry((kind, sighting.term.index())).or_default(),
            None if sighting.is(Facts::PHRASE) => &mut uses.sure,
            None => return,
        };
        if sighting.is(Facts::ITALIC) {
            styles.italic += 1.0;
        } else if sighting.is(Facts::CAPITALISED) {
            styles.capitalised += 1.0;
        } else {
            styles.plain += 1.0;
        }
    }

    fn styles_by_kind(&self, counts: &Counts) -> Vec<Styles> {
        let taxonomy = self.book.taxonomy();
        let mut by_kind: Vec<Styles> = taxonomy.kinds().map(|_| Styles::default()).collect();
        for (term, uses) in self.book.lexicon.terms().iter().zip(&counts.uses) {
            let mut kinds = term.kinds.iter().filter(|&&kind| !taxonomy.get(kind).is_topic);
            // A name of two kinds shows the habit of neither.
            if let (Some(kind), None) = (kinds.next(), kinds.next()) {
                by_kind[kind.index()].add(uses.sure);
            }
        }
        let mut confirmed: Vec<_> = counts.confirmed.iter().collect();
        confirmed.sort_unstable_by_key(|(place, _)| **place);
        for ((kind, _), styles) in confirmed {
            by_kind[kind.index()].add(*styles);
        }
        by_kind
    }
}

fn learn_styles(
    signs: &mut Signs,
    conventions: &Conventions,
    taxonomy: &Taxonomy,
    by_kind: &[Styles],
) {
    let rules = signs.rules.kinds().to_vec();
    let mut overall = Styles::default();
    for kind in &rules {
        let own = by_kind[kind.index()];
        overall.italic += own.italic;
        overall.capitalised += own.capitalised;
        overall.plain += own.plain;
        let habits = &mut signs.kinds[kind.index()];
        habits.mentions = own.total() as u32;
        habits.is_always_styled = own.is_enough() && own.plain <= own.total() * STRAY_SHARE;
    }
    // A kind that is seldom mentioned is taken to be like those above it, or the rest of the book.
    let usual = |share: f32, count: fn(Styles) -> f32, fallback: Styles| {
        let is_usual = |kind: &KindId| {
            let lineage = taxonomy.lineage(*kind).iter().map(|kind| by_kind[kind.index()]);
            let styles = lineage.chain([fallback]).find(|one| one.is_enough());
            styles.is_none_or(|styles| count(styles) >= styles.total() * share)
        };
        Suggested::Among(rules.iter().copied().filter(is_usual).collect())
    };
    if conventions.italics.is_none() {
        // Italics are so seldom there by chance that they count until a kind shows otherwise.
        signs.italics = usual(ITALIC_SHARE, |styles| styles.italic, Styles::default());
    }
    if conventions.capitals.is_none() {
        signs.capitals = usual(CAPITAL_SHARE, |styles| styles.capitalised, overall);
    }
    if conventions.phrases.is_none() {
        signs.phrases = usual(PLAIN_SHARE, |styles| styles.plain, overall);
    }
}

/// `all_plain` is how often all the names together are used as everyday words.
fn traits_of(uses: &Uses, all_plain: u32) -> Traits {
    let mut traits = Traits::empty();
    // Such a word says what sort of thing something is, as `Light` does of a weapon.
    traits
        .set(Traits::ORDINARY, uses.describing >= ENOUGH && uses.describing * 2 > uses.capitalised);
    // One use in lower case may be a slip.
    let is_common_phrase = uses.sure.is_enough() && uses.sure.plain * 2.0 > uses.sure.total();
    let is_common_word = uses.plain > 1 && uses.plain > uses.capitalised;
    traits.set(Traits::COMMON, is_common_word || is_common_phrase);
    traits.set(Traits::ITALIC, uses.sure.italic > uses.sure.plain);
    traits.set(Traits::PROPER, uses.plain == 0 && uses.capitalised > 1);
    traits.set(Traits::TERM, uses.plain * 8 <= uses.capitalised && uses.capitalised > 1);
    traits.set(Traits::FREQUENT, uses.plain > ENOUGH && uses.plain > all_plain / FREQUENT_SHARE);
    traits
}
