//! Learning a book's typographic habits from the book itself.
//!
//! A name of several words is seldom anything but a name, so the way those are set shows how the
//! book sets each kind.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::conventions::Suggested;
use super::site::Site;
use super::{Conventions, Linker};
use crate::rules::tokens::Tokens;
use crate::rules::{KindId, Passage, Role};

/// Fewer sightings than this show no habit.
const ENOUGH: usize = 12;

#[derive(Clone, Copy, Default)]
struct Styles {
    total: usize,
    italic: usize,
    capitalised: usize,
    /// With capitals and no italics.
    only_capitalised: usize,
}

impl Styles {
    fn count(&mut self, site: &Site) {
        self.total += 1;
        self.italic += usize::from(site.is_italic());
        self.capitalised += usize::from(site.is_capitalised());
        self.only_capitalised += usize::from(site.is_capitalised() && !site.is_italic());
    }
}

/// How often a one-word name has a capital in mid-sentence.
#[derive(Default)]
struct Capitals {
    kinds: Vec<KindId>,
    seen: usize,
    /// How often something else showed it to be the name.
    confirmed: usize,
}

impl Linker<'_> {
    /// Learns from a book's text whichever lists `conventions` leave open.
    pub fn study<'t>(
        &mut self,
        conventions: &Conventions,
        passages: impl Iterator<Item = Passage<'t>>,
    ) {
        let Conventions { italics, capitals, phrases, .. } = conventions;
        if italics.is_some() && capitals.is_some() && phrases.is_some() {
            return;
        }
        let mut overall = Styles::default();
        let mut by_kind: FxHashMap<KindId, Styles> = FxHashMap::default();
        let mut words: FxHashMap<String, Capitals> = FxHashMap::default();
        for passage in passages {
            self.each_name(&Tokens::of(passage), |site| {
                if site.is_phrase() {
                    overall.count(site);
                    site.term
                        .kinds
                        .iter()
                        .for_each(|&kind| by_kind.entry(kind).or_default().count(site));
                } else if site.is_capitalised() && !site.is_italic() {
                    let word = words.entry(site.term.key.clone()).or_default();
                    word.kinds = site.term.kinds.to_vec();
                    word.seen += 1;
                    word.confirmed += usize::from(self.is_confirmed(site));
                }
            });
        }
        let usual = |is_usual: fn(Styles) -> bool| {
            let kinds = self.book.taxonomy().kinds().filter(|kind| {
                let mut evidence = by_kind.get(kind).copied().into_iter().chain([overall]);
                evidence.find(|styles| styles.total >= ENOUGH).is_none_or(is_usual)
            });
            Suggested::Among(kinds.collect())
        };
        let signs = Arc::make_mut(&mut self.signs);
        if italics.is_none() {
            signs.italics = usual(|styles| styles.italic * 5 >= styles.total);
        }
        if phrases.is_none() {
            signs.phrases = usual(|styles| styles.capitalised * 2 < styles.total);
        }
        if capitals.is_none() {
            signs.capitals = usual(|styles| styles.only_capitalised * 4 >= styles.total);
            signs.ordinary = ordinary_terms(&words).collect();
        }
    }

    fn each_name(&self, tokens: &Tokens, mut visit: impl FnMut(&Site)) {
        let mut start = 0;
        while let Some(token) = tokens.get(start) {
            let longest = self.book.lexicon.matches(tokens, start).first().copied();
            match longest.filter(|_| token.run.role == Role::Prose) {
                Some((end, term)) => {
                    visit(&Site { tokens, start, end, term });
                    start = end;
                }
                None => start += 1,
            }
        }
    }

    fn is_confirmed(&self, site: &Site) -> bool {
        let kind_after = site.kind_after(self.book.taxonomy());
        kind_after.is_some_and(|(kind, _)| site.may_be(kind))
            || self.signs.cued(site).next().is_some()
            || (site.begins_item() && site.ends_item())
    }
}

/// Names such as `Light`, which have a capital far more often than others of their kind, and
/// seldom any other sign of being the entry.
fn ordinary_terms(words: &FxHashMap<String, Capitals>) -> impl Iterator<Item = String> {
    let mut counts: FxHashMap<KindId, Vec<usize>> = FxHashMap::default();
    for word in words.values() {
        word.kinds.iter().for_each(|&kind| counts.entry(kind).or_default().push(word.seen));
    }
    counts.values_mut().for_each(|counts| counts.sort_unstable());
    let is_ordinary = move |word: &Capitals| {
        let median = |kind| counts[kind][(counts[kind].len() - 1) / 2];
        word.seen >= ENOUGH
            && word.confirmed * 4 < word.seen
            && word.kinds.iter().any(|kind| word.seen > 3 * median(kind))
    };
    words.iter().filter(move |(_, word)| is_ordinary(word)).map(|(name, _)| name.clone())
}
