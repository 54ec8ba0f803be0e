//! Finding the entry that an item's name means.
//!
//! 1. Words that the author has marked mean what the marks say.
//! 2. Otherwise the name is tried as each of its pattern's kinds. If that has none, it is tried as
//!    each of the game's usual kinds, and then as any kind at all.
//! 3. Words in brackets are tried as part of the name, and then as a hint.
//! 4. If all that fails, the name's last words are tried as its kind.
//!
//! `Alertness (mythic)` is the mythic feat, by step 3. `Spell Focus (fire)` finds nothing there, so
//! it is *Spell Focus* with a choice. `rage class feature` is found by step 4.

use super::item::ItemReading;
use super::line::{Line, Places};
use super::pattern::LONGEST_NAME;
use crate::rules::tokens::key_of;
use crate::rules::words::Key;
use crate::rules::{KindId, Resolution, Role};

/// What a name means.
struct NameTarget {
    resolution: Resolution,
    /// Whether its brackets helped to find it.
    used_brackets: bool,
}

impl<'a> Line<'a> {
    /// A reading with its target, if its name means anything. `kinds` are those of its pattern.
    pub fn with_target(
        &self,
        mut reading: ItemReading<'a>,
        kinds: &[KindId],
        brackets: Option<&Places>,
    ) -> Option<ItemReading<'a>> {
        // The only marks among the words are fractions, which a name's key would leave out.
        let has_fraction = reading.name.iter().any(|&at| self.tokens[at].is_mark());
        if has_fraction || !(1..=LONGEST_NAME).contains(&reading.name.len()) {
            return None;
        }
        let mut target = self.target(&reading.name, kinds, brackets);
        // A rank is most often in a skill, but may be in anything: `expert in Perception`.
        if target.is_none() && reading.is_rank && !kinds.is_empty() {
            target = self.target(&reading.name, &[], brackets);
        }
        if let Some(target) = &target {
            reading.used_brackets = target.used_brackets;
            reading.target = target.resolution.clone();
        }
        if reading.is_rank
            && self.kind_of(&reading).is_some_and(|kind| self.parser.is_unranked(kind, kinds))
        {
            return None;
        }
        if let Some(score) = reading.score
            && reading.minimum.is_some()
        {
            reading.target = self.entry_of_score(score, &reading.target);
            return Some(reading);
        }
        if target.is_some() { Some(reading) } else { self.with_kind_after_name(reading, brackets) }
    }

    fn with_kind_after_name(
        &self,
        reading: ItemReading<'a>,
        brackets: Option<&Places>,
    ) -> Option<ItemReading<'a>> {
        for length in 1..reading.name.len() {
            let (name, kind_words) = reading.name.split_at(length);
            if let Some(kind) = self.parser.book.taxonomy.find_key(self.key_at(kind_words))
                && let Some(NameTarget { resolution, used_brackets }) =
                    self.target(name, &[kind], brackets)
            {
                let (name, closing) = (name.to_vec(), [kind_words, &reading.closing].concat());
                return Some(ItemReading {
                    name,
                    closing,
                    target: resolution,
                    used_brackets,
                    ..reading
                });
            }
        }
        None
    }

    /// The one entry that explains a score, if there is one. `named` is what its words resolve to.
    fn entry_of_score(&self, score: &str, named: &Resolution) -> Resolution {
        let book = self.parser.book;
        let may_be_score = |kind| !self.parser.is_among(kind, &self.parser.not_scores);
        if let Some(entry) = named.found()
            && may_be_score(book.summary(entry).kind)
        {
            return Resolution::Found(entry);
        }
        match book.resolve_among(key_of(score), may_be_score, self.from) {
            // A score needs no entry, so several headings of its name are no reason to complain.
            Resolution::Ambiguous(_) => Resolution::None,
            resolution => resolution,
        }
    }

    fn target(
        &self,
        name: &[usize],
        kinds: &[KindId],
        brackets: Option<&Places>,
    ) -> Option<NameTarget> {
        let role = &self.tokens[name[0]].run.role;
        let resolution = if let Role::Marked(marking) = role {
            if name.iter().any(|&at| self.tokens[at].run.role != *role) {
                return None;
            }
            let written = self.tokens.key(name.iter().copied());
            self.parser.book.resolve_marked(&written, marking, self.from).unless_none()?
        } else if let Some(inside) = brackets
            && let Some(resolution) = self.search_with_brackets(name, kinds, inside.clone())
        {
            return Some(NameTarget { resolution, used_brackets: true });
        } else {
            self.search(self.key_at(name), name, kinds, &[])?
        };
        Some(NameTarget { resolution, used_brackets: false })
    }

    fn search_with_brackets(
        &self,
        name: &[usize],
        kinds: &[KindId],
        inside: Places,
    ) -> Option<Resolution> {
        let key = self.key_at(name);
        let whole = key.extended(self.tokens.words(inside.clone()));
        let hints = [self.tokens.key(inside)];
        let found =
            self.search(whole, name, kinds, &[]).or_else(|| self.search(key, name, kinds, &hints));
        found.or_else(|| {
            let written = self.tokens.key(name.iter().copied());
            self.parser.book.resolve(&written, None, &hints, self.from).unless_none()
        })
    }

    /// Resolves a key as some kinds, or if there are none as the style of `name` suggests.
    fn search(
        &self,
        key: Key,
        name: &[usize],
        kinds: &[KindId],
        hints: &[String],
    ) -> Option<Resolution> {
        let (parser, book) = (self.parser, self.parser.book);
        // Most of the words that a pattern offers are no name at all.
        if !book.has_stem(key) {
            return None;
        }
        let as_first_of = |kinds: &[KindId]| {
            kinds
                .iter()
                .find_map(|&kind| book.resolve_as(key, kind, hints, self.from).unless_none())
        };
        if !kinds.is_empty() {
            return as_first_of(kinds);
        }
        let first = &self.tokens[name[0]];
        let by_style =
            if first.run.italic && !self.is_all_italic { &parser.italics[..] } else { &[] };
        let found = as_first_of(by_style).or_else(|| as_first_of(&parser.kinds));
        if found.is_some() || !hints.is_empty() {
            return found;
        }
        // Where spells are set in italics, a plain `shield` is not the spell.
        let is_plain_word = name.len() == 1 && !first.has_capital();
        let is_possible = |kind| !is_plain_word || !parser.is_among(kind, &parser.italics);
        book.resolve_among(key, is_possible, self.from).unless_none()
    }

    fn key_at(&self, words: &[usize]) -> Key {
        Key::default().extended(words.iter().map(|&at| self.tokens[at].word))
    }
}
