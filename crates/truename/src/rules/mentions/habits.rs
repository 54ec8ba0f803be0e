//! Learning a book's habits from the book itself.
//!
//! A name of several words, or one with its kind beside it, is seldom anything but a name. So the
//! way those *sure* sightings are set in sentences shows how the book sets each kind.
//!
//! 1. Count each name's sure sightings by their style, and its uses as an everyday word.
//! 2. Add those up by kind, and give each style the kinds that often have it.
//! 3. Give each name its traits, and each label the kind that mostly follows it.
//!
//! If nine in ten of the sure spells are in italics, then *light* is a spell and `Light` is not.
//!
//! The shares here are judgements, and follow from no theory. The more often a style is there by
//! chance, the higher its share must be: italics seldom are, capitals sometimes, and plain text
//! always.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::conventions::{Signs, Suggested, Traits};
use super::lists::Votes;
use super::sighting::{Facts, Sighting, longest};
use super::survey::{Field, PROSE_WORDS, Survey};
use super::{Conventions, Linker};
use crate::rules::trie::TermId;
use crate::rules::words::Key;
use crate::rules::{KindId, Taxonomy};

/// Fewer sightings than this show no habit, since one odd paragraph could give them all.
pub(super) const ENOUGH: u32 = 12;

/// No one name counts for more sightings than this, or the everyday `magic weapon` would outweigh
/// a hundred other spells.
const MOST_FOR_ONE_NAME: f32 = 12.0;

/// A kind is set in italics if this share of its names are. Few italics are there by chance.
const ITALIC_SHARE: f32 = 0.2;

/// A kind has capitals if this share of its names have them without italics. Titles have them too.
const CAPITAL_SHARE: f32 = 0.25;

/// A kind's names need no sign if this share of them have none. Some of those are only words.
const PLAIN_SHARE: f32 = 0.4;

/// A kind's names always need a sign if no more than this share of them lack one. Even a careful
/// book drops a few.
const STRAY_SHARE: f32 = 0.15;

/// A word is frequent if it is one in so many of all the everyday uses of names.
const FREQUENT_SHARE: u32 = 200;

/// A word is kept for a name if it has a capital so many times for each use in lower case.
const TERM_RATIO: u32 = 8;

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

    /// Adds one name's sightings, scaled down if they are many.
    fn add_name(&mut self, other: Self) {
        self.add(other, (MOST_FOR_ONE_NAME / other.total()).min(1.0));
    }

    fn add(&mut self, other: Self, weight: f32) {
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
        let uses = vec![Uses::default(); self.book.trie.terms().len()];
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
            let majority = votes.majority(items, |kind| signs.kinds[kind.index()].rows);
            // A label that one name always follows says nothing of that name's kind.
            if let Some((kind, count)) = majority
                && is_varied
                && count >= ENOUGH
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
            if let Some(kind) = self.row_kind(field, sightings) {
                *counts.rows.entry(kind).or_default() += 1;
            }
            for sighting in longest(sightings.iter()) {
                if let Some(label) = field.label {
                    self.count_item(sighting, counts.labels.entry(label.key).or_default());
                }
                self.count_style(field, sighting, counts);
            }
        }
    }

    /// Counts a sighting that follows a label, if it is a whole item.
    fn count_item(&self, sighting: &Sighting, listed: &mut Listed) {
        if sighting.is(Facts::BEGINS_ITEM | Facts::ENDS_ITEM)
            && self.signs.has(sighting.term, Traits::RULE)
        {
            listed.votes.add(self, sighting);
            let first = *listed.first.get_or_insert(sighting.term);
            listed.is_varied |= first != sighting.term;
        }
    }

    fn count_style(&self, field: &Field, sighting: &Sighting, counts: &mut Counts) {
        let is_singular = sighting.is(Facts::KIND_IS_SINGULAR);
        let named = sighting
            .kind_after
            .filter(|&kind| is_singular && self.book.may_be(sighting.term, kind));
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
        for ((_, term), uses) in self.book.trie.terms().zip(&counts.uses) {
            let mut kinds = term.kinds.iter().filter(|&&kind| !taxonomy.is_topic(kind));
            // A name of two kinds shows the habit of neither.
            if let (Some(kind), None) = (kinds.next(), kinds.next()) {
                by_kind[kind.index()].add_name(uses.sure);
            }
        }
        // A sum of fractions depends on its order, which must not be that of a hash.
        let mut confirmed: Vec<_> = counts.confirmed.iter().collect();
        confirmed.sort_unstable_by_key(|(place, _)| **place);
        for ((kind, _), styles) in confirmed {
            by_kind[kind.index()].add_name(*styles);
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
        overall.add(own, 1.0);
        let habits = &mut signs.kinds[kind.index()];
        habits.mentions = own.total() as u32;
        habits.is_always_styled = own.is_enough() && own.plain <= own.total() * STRAY_SHARE;
    }
    let usual = |share: f32, count: fn(Styles) -> f32, fallback: Styles| {
        let mut kinds = rules.clone();
        kinds.retain(|&kind| match telling_styles(taxonomy.lineage(kind), by_kind, fallback) {
            Some(styles) => count(styles) >= styles.total() * share,
            None => true,
        });
        Suggested::Among(kinds)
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

/// The styles of the first kind in a lineage to show a habit, or else `fallback` if that shows one.
/// So a kind that is seldom mentioned is taken to be like those above it, or the rest of the book.
fn telling_styles(lineage: &[KindId], by_kind: &[Styles], fallback: Styles) -> Option<Styles> {
    let own = lineage.iter().map(|kind| by_kind[kind.index()]);
    own.chain([fallback]).find(|styles| styles.is_enough())
}

/// `all_plain` is how often all the names together are used as everyday words.
fn traits_of(uses: &Uses, all_plain: u32) -> Traits {
    let mut traits = Traits::empty();
    // Such a word says what sort of thing something is, as `Light` does of a weapon.
    let mostly_describes = uses.describing >= ENOUGH && uses.describing * 2 > uses.capitalised;
    traits.set(Traits::ORDINARY, mostly_describes);
    let is_common_phrase = uses.sure.is_enough() && uses.sure.plain * 2.0 > uses.sure.total();
    // One use, in lower case here or with a capital below, may be a typing error.
    let is_common_word = uses.plain > 1 && uses.plain > uses.capitalised;
    traits.set(Traits::COMMON, is_common_word || is_common_phrase);
    traits.set(Traits::ITALIC, uses.sure.italic > uses.sure.plain);
    traits.set(Traits::PROPER, uses.plain == 0 && uses.capitalised > 1);
    traits.set(Traits::TERM, uses.plain * TERM_RATIO <= uses.capitalised && uses.capitalised > 1);
    traits.set(Traits::FREQUENT, uses.plain > ENOUGH && uses.plain > all_plain / FREQUENT_SHARE);
    traits
}
