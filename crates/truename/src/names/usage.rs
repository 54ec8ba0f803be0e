//! The folded words that one thing answers to, and how it uses each.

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
    /// Its place in a set of a name's words. Those past the 64th have none.
    pub(crate) fn bit(&self) -> u64 {
        1_u64.checked_shl(self.position.into()).unwrap_or(0)
    }
}

#[derive(Debug, Default)]
pub(super) struct Vocabulary {
    letters: String,
    usages: Vec<Usage>,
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
        let own = self.iter().filter(|(word, usage)| {
            usage.section.saturating_add(1) == self.sections && !english::ARTICLES.contains(word)
        });
        own.fold(0, |bits, (_, usage)| bits | usage.bit())
    }

    pub(super) fn add_kind(&mut self, kind: &Kind) {
        let pieces = pieces(&kind.name.replace('_', " "));
        let plural = kind.plural.as_deref();
        self.add_section(&pieces, Some(head(&pieces)), WordRole::KIND, plural);
    }

    fn add_section(
        &mut self,
        all: &[Piece],
        head: Option<usize>,
        base: WordRole,
        plural: Option<&str>,
    ) {
        let mut compound = String::new();
        let is_portion = head.is_some_and(|head| is_portion_of(&all[head.min(all.len())..]));
        for (at, piece) in all.iter().enumerate() {
            // Both halves of `mortar and pestle` say what it is.
            let paired = at == 0 && all.len() == 3 && all[1].folded == "and" && head.is_some();
            // So do both nouns of `loaf of bread`. But an alias `dragon's` does not say `dragon`.
            let is_portioned = is_portion && at + 1 == all.len();
            let is_owner = all.get(at + 1).is_some_and(|next| next.folded == "'s");
            let is_head = head == Some(at) && !is_owner;
            let mut role = base;
            role.set(WordRole::HEAD, is_head || paired || is_portioned);
            role.set(WordRole::LAST, at + 1 == all.len());
            role.set(WordRole::STOPPED, piece.stopped);
            let position = self.position_for(&piece.folded, all.len() == 1);
            if is_head {
                self.push_noun(&piece.folded, position, role, plural.map(|text| (text, at)));
            } else {
                self.push(&piece.folded, position, role);
            }
            if !piece.attached {
                compound.clear();
            }
            compound.extend(piece.folded.chars().filter(|&letter| letter != '\''));
            if compound != piece.folded && !all.get(at + 1).is_some_and(|next| next.attached) {
                self.push(&compound, position, role | WordRole::VARIANT);
            }
        }
        self.sections = self.sections.saturating_add(1);
    }

    /// A lone word that the thing has already is the same word, so `ruby ruby` names nothing.
    fn position_for(&mut self, word: &str, lone: bool) -> u16 {
        if let Some((_, earlier)) = self.iter().find(|(text, _)| lone && *text == word) {
            return earlier.position;
        }
        self.positions = self.positions.saturating_add(1);
        self.positions
    }

    /// `declared` is a plural of the whole section, with the index of the head in it.
    fn push_noun(
        &mut self,
        noun: &str,
        position: u16,
        role: WordRole,
        declared: Option<(&str, usize)>,
    ) {
        let declared = declared.and_then(|(text, head)| {
            let mut pieces = pieces(text);
            pieces.truncate(head + 1);
            pieces.pop().map(|piece| piece.folded)
        });
        if declared.as_deref() == Some(noun) {
            // The thing's own name may use the word too, and must agree that it is a plural.
            for usage in self.usages.iter_mut().filter(|usage| usage.position == position) {
                usage.role |= WordRole::PLURAL | WordRole::COUNTABLE;
            }
            return self.push(noun, position, role | WordRole::PLURAL | WordRole::COUNTABLE);
        }
        let mut plurals = plurals::of(noun);
        plurals.retain(|plural| Some(plural) != declared.as_ref());
        plurals.splice(0..0, declared);
        let unchanged = plurals.iter().any(|plural| plural == noun);
        self.push(noun, position, if unchanged { role | WordRole::COUNTABLE } else { role });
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
        self.iter().for_each(|(word, _)| sieve.add(word));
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
    let kind = kinds.iter().find(|kind| fold(&kind.name) == head.folded);
    let lower = written.to_lowercase();
    let plural = kind.and_then(|kind| kind.plural.clone());
    let plural = plural.unwrap_or_else(|| plurals::of(&lower).swap_remove(0));
    let kept = written.chars().zip(lower.chars().zip(plural.chars()));
    let kept: String = kept.map_while(|(own, (old, new))| (old == new).then_some(own)).collect();
    let ending: String = plural.chars().skip(kept.chars().count()).collect();
    format!("{}{kept}{ending}{}", &text[..head.span.start], &text[head.span.end..])
}
