//! The folded words that one thing answers to, and how it uses each.
//!
//! Each unshown adjective, the name itself, each alias and each kind is a *section*. Words are
//! numbered across all the sections. A plural or a variant has the position of the word that it
//! comes from, so that one typed word uses up all its forms.
//!
//! ```text
//! "a red yo-yo", with the alias "toy"
//!
//! word      red  yo  yo    yos     yoes     yoyo     toy   toys
//! section   0    0   0     0       0        0        1     1
//! position  1    2   3     3       3        3        4     4
//! role               head  plural  variant  variant  head  plural
//! ```

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use super::head::{Piece, head, pieces};
use super::sieve::Sieve;
use super::{Kind, english, fold, plurals};

bitflags::bitflags! {
    /// What a word does in a name.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct WordRole: u8 {
        /// Says what the thing is, rather than what it is like.
        const HEAD = 1;
        /// Asks for every thing that answers to it.
        const PLURAL = 1 << 1;
        /// Can be counted though it looks singular: `two sheep`.
        const COUNTABLE = 1 << 2;
        /// Comes from a kind, not from the thing's own name.
        const KIND = 1 << 3;
        /// The last word of its name or alias.
        const LAST = 1 << 4;
        /// Followed by punctuation that belongs to the name.
        const STOPPED = 1 << 5;
        /// Accepted but never offered, such as `yoyo` for `yo-yo`.
        const VARIANT = 1 << 6;
    }
}

/// One way in which a word can be used for a thing.
#[derive(Clone, Debug)]
pub(crate) struct Usage {
    letters: Range<u32>,
    /// Its first byte, which rules out most comparisons.
    initial: u8,
    /// Its place among all the thing's words. A plural shares its singular's.
    pub position: u16,
    /// Which adjective, name, alias or kind it comes from.
    pub section: u16,
    pub role: WordRole,
}

impl Usage {
    /// Its place in a set of a name's words. Those from the 64th on have none, so they can be typed
    /// twice, which does no harm.
    pub(crate) fn bit(&self) -> u64 {
        1_u64.checked_shl(self.position.into()).unwrap_or(0)
    }

    /// Whether it is a plural that differs from its singular.
    pub(crate) fn is_only_plural(&self) -> bool {
        self.role.contains(WordRole::PLURAL) && !self.role.contains(WordRole::COUNTABLE)
    }

    /// Whether it comes later than `before`, in the same section.
    pub(crate) fn is_after(&self, before: &Self) -> bool {
        self.section == before.section && self.position > before.position
    }

    /// The same, with no word between.
    pub(crate) fn is_next_after(&self, before: &Self) -> bool {
        self.is_after(before) && self.position - before.position == 1
    }
}

/// All the usages of one name. Their words share one string, so that a name makes few allocations.
#[derive(Debug, Default)]
pub(super) struct Vocabulary {
    letters: String,
    usages: Vec<Usage>,
    /// How many positions, and how many sections, have been given out.
    pub positions: u16,
    sections: u16,
}

impl Vocabulary {
    pub(super) fn iter(&self) -> impl Iterator<Item = (&str, &Usage)> {
        self.usages.iter().map(|usage| (self.text(usage), usage))
    }

    /// The usages of the words that begin with `typed`, and whether each is that word in full.
    #[inline]
    pub(super) fn begun_by(&self, typed: &str) -> impl Iterator<Item = (&Usage, bool)> {
        let initial = typed.bytes().next();
        let likely = self.usages.iter().filter(move |usage| Some(usage.initial) == initial);
        likely.filter_map(move |usage| {
            Some((usage, self.text(usage).strip_prefix(typed)?.is_empty()))
        })
    }

    #[inline]
    fn text(&self, usage: &Usage) -> &str {
        &self.letters[usage.letters.start as usize..usage.letters.end as usize]
    }

    fn push(&mut self, word: &str, position: u16, role: WordRole) {
        let start = self.letters.len() as u32;
        self.letters.push_str(word);
        let letters = start..self.letters.len() as u32;
        self.usages.push(Usage {
            letters,
            initial: word.bytes().next().unwrap_or_default(),
            position,
            section: self.sections,
            role,
        });
    }

    pub(super) fn add_adjective(&mut self, text: &str) {
        self.add_section(&pieces(text), None, WordRole::empty(), None);
    }

    pub(super) fn add_noun(&mut self, text: &str, plural: Option<&str>) {
        let pieces = pieces(text);
        self.add_section(&pieces, Some(head(&pieces)), WordRole::empty(), plural);
    }

    /// One bit for the position of each word of the section that was added last, but for articles.
    pub(super) fn last_section(&self) -> u64 {
        let mut bits = 0;
        for (word, usage) in self.iter() {
            if usage.section.saturating_add(1) == self.sections && !english::is_article(word) {
                bits |= usage.bit();
            }
        }
        bits
    }

    pub(super) fn add_kind(&mut self, kind: &Kind) {
        let pieces = pieces(&kind.name.replace('_', " "));
        let plural = kind.plural.as_deref();
        self.add_section(&pieces, Some(head(&pieces)), WordRole::KIND, plural);
    }

    /// `head` is the index of the noun, unless the section is an adjective. Every word gets the
    /// `base` role. `plural` is a declared plural of the whole section.
    fn add_section(
        &mut self,
        pieces: &[Piece],
        head: Option<usize>,
        base: WordRole,
        plural: Option<&str>,
    ) {
        // The hyphenated word so far, run together: `yoyo`.
        let mut compound = String::new();
        for (at, piece) in pieces.iter().enumerate() {
            let next = pieces.get(at + 1);
            // An alias `dragon's` does not say that the thing is a dragon.
            let is_owner = next.is_some_and(|next| next.folded == "'s");
            let is_head = head == Some(at) && !is_owner;
            let is_second_noun = head.is_some_and(|head| is_second_noun(pieces, head, at));
            let mut role = base;
            role.set(WordRole::HEAD, is_head || is_second_noun);
            role.set(WordRole::LAST, next.is_none());
            role.set(WordRole::STOPPED, piece.stopped);

            let position = self.position_for(&piece.folded, pieces.len() == 1);
            if is_head {
                let declared = plural.and_then(|plural| word_at(plural, at));
                self.push_noun(&piece.folded, position, role, declared);
            } else {
                self.push(&piece.folded, position, role);
            }

            if !piece.attached {
                compound.clear();
            }
            compound.extend(piece.folded.chars().filter(|&letter| letter != '\''));
            let ends_compound = next.is_none_or(|next| !next.attached);
            if ends_compound && compound != piece.folded {
                self.push(&compound, position, role | WordRole::VARIANT);
            }
        }
        self.sections = self.sections.saturating_add(1);
    }

    /// A lone word that the thing has already is the same word, so `ruby ruby` names nothing.
    fn position_for(&mut self, word: &str, lone: bool) -> u16 {
        if lone && let Some((_, earlier)) = self.iter().find(|(text, _)| *text == word) {
            return earlier.position;
        }
        self.positions = self.positions.saturating_add(1);
        self.positions
    }

    /// Adds a noun and its plurals, of which any `declared` one is the usual.
    fn push_noun(&mut self, noun: &str, position: u16, role: WordRole, declared: Option<String>) {
        // `treasure` is declared to be its own plural, and so means all the treasure.
        if declared.as_deref() == Some(noun) {
            let collective = WordRole::PLURAL | WordRole::COUNTABLE;
            // The thing's own name may use the word too, and must agree that it is a plural.
            for usage in self.usages.iter_mut().filter(|usage| usage.position == position) {
                usage.role |= collective;
            }
            self.push(noun, position, role | collective);
            return;
        }
        let mut plurals = plurals::of(noun);
        if let Some(declared) = declared {
            plurals.retain(|plural| *plural != declared);
            plurals.insert(0, declared);
        }
        // `sheep` is only its own plural by the rules of English, and means one unless it is
        // counted.
        let is_unchanged = plurals.iter().any(|plural| plural == noun);
        self.push(noun, position, if is_unchanged { role | WordRole::COUNTABLE } else { role });
        let mut role = role | WordRole::PLURAL;
        for plural in plurals.iter().filter(|plural| *plural != noun) {
            self.push(plural, position, role);
            role |= WordRole::VARIANT;
        }
    }

    pub(super) fn shrink_to_fit(&mut self) {
        self.letters.shrink_to_fit();
        self.usages.shrink_to_fit();
    }

    pub(super) fn sieve(&self) -> Sieve {
        let mut sieve = Sieve::default();
        for (word, _) in self.iter() {
            sieve.add(word);
        }
        sieve
    }

    /// A hash that two things share when no word tells them apart.
    pub(super) fn likeness(&self) -> u64 {
        let mut words: Vec<(&str, bool)> =
            self.iter().map(|(word, usage)| (word, usage.role.contains(WordRole::HEAD))).collect();
        words.sort_unstable();
        words.dedup();
        let mut hasher = DefaultHasher::new();
        words.hash(&mut hasher);
        hasher.finish()
    }
}

/// The folded word of a name at an index, or its last if it has too few.
fn word_at(text: &str, index: usize) -> Option<String> {
    let mut pieces = pieces(text);
    pieces.truncate(index + 1);
    Some(pieces.pop()?.folded)
}

/// Whether the word at `at` says what the thing is as well as its head does: `mortar` in `mortar
/// and pestle`, or `bread` in `loaf of bread`.
fn is_second_noun(pieces: &[Piece], head: usize, at: usize) -> bool {
    let is_first_of_pair = at == 0 && matches!(pieces, [_, and, _] if and.folded == "and");
    is_first_of_pair || (at + 1 == pieces.len() && is_portion_of(&pieces[head..]))
}

/// Whether the words from a name's head on are like `pair of leather boots`.
fn is_portion_of(pieces: &[Piece]) -> bool {
    let [noun, of, rest @ ..] = pieces else { return false };
    english::is_portion(&noun.folded)
        && of.folded == "of"
        && !rest.iter().any(|piece| english::is_grammatical(&piece.folded))
}

/// Whether one thing of this name is spoken of as several: `a pair of boots`, `some grapes`.
pub(super) fn is_plural(text: &str) -> bool {
    let pieces = pieces(text);
    let head = head(&pieces).min(pieces.len());
    let noun = if is_portion_of(&pieces[head..]) { pieces.last() } else { pieces.get(head) };
    noun.is_some_and(|noun| plurals::singular(&noun.folded).is_some())
}

/// `text` with its head in the plural, keeping its capitals and any declared plural of a kind.
pub(super) fn pluralise(text: &str, kinds: &[Kind]) -> String {
    let pieces = pieces(text);
    let Some(head) = pieces.get(head(&pieces)) else { return text.to_owned() };
    let written = &text[head.span.clone()];
    let lower = written.to_lowercase();
    let plural = match kinds.iter().find(|kind| fold(&kind.name) == head.folded) {
        Some(Kind { plural: Some(declared), .. }) => declared.clone(),
        _ => plurals::of(&lower).swap_remove(0),
    };
    // The letters that do not change stay as they were written: `Kni` of `Knives`.
    let unchanged = lower.chars().zip(plural.chars()).take_while(|(old, new)| old == new).count();
    let kept: String = written.chars().take(unchanged).collect();
    let ending: String = plural.chars().skip(kept.chars().count()).collect();
    [&text[..head.span.start], &kept, &ending, &text[head.span.end..]].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_forms_of_a_word_share_its_position() {
        let mut vocabulary = Vocabulary::default();
        vocabulary.add_noun("a red yo-yo", None);
        vocabulary.add_noun("toy", None);

        let listed: Vec<String> = vocabulary
            .iter()
            .map(|(word, usage)| format!("{word}:{}:{}", usage.section, usage.position))
            .collect();
        assert_eq!(
            listed.join(" "),
            "red:0:1 yo:0:2 yo:0:3 yos:0:3 yoes:0:3 yoyo:0:3 toy:1:4 toys:1:4"
        );
    }
}
