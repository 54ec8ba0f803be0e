//! How a game's books show that words are a name: as its settings state that, and as a linker holds
//! it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::occurrence::{Cue, Occurrence};
use crate::rules::tokens::{key_of, words_of};
use crate::rules::trie::{Term, TermId};
use crate::rules::words::{Key, WordCode};
use crate::rules::{EntryId, KindId, Rulebook};

/// A game's typographic habits, as lists of kinds to try in turn. Kinds that the rulebook lacks are
/// ignored. A list left as `None` is learnt from the text by
/// [`Linker::study`](super::Linker::study).
#[derive(Clone, Debug, Default)]
pub struct Conventions {
    /// What a name in italics is.
    pub italics: Option<Vec<String>>,
    /// What one word of a longer phrase in italics is, as in *+1 flaming sword*.
    pub within_italics: Vec<String>,
    /// What a name with capitals in mid-sentence is.
    pub capitals: Option<Vec<String>>,
    /// What a name of several words is, with no other sign.
    pub phrases: Option<Vec<String>>,
    /// Kinds whose names need no sign at all.
    pub always: Vec<String>,
    /// Kinds whose names need no sign where they say what state something is in: `falls prone`.
    pub states: Vec<String>,
    /// For each label, what the items after it are. Nothing is linked after a label with no kinds.
    pub labels: Vec<(String, Vec<String>)>,
    /// For each kind, words that stand beside its names, with `_` for the name and `#` for a
    /// number: `cast _`, `_ check`.
    pub cues: Vec<(String, Vec<String>)>,
    /// Names that are everyday words too, and so need italics, capitals or a label.
    pub everyday: Vec<String>,
    /// Words that are never linked: a name, or a name with the word before or after it.
    pub never: Vec<String>,
    /// Names that are always linked, each with the id of its entry.
    pub force: Vec<(String, String)>,
    /// Whether the text has superscripts fused to their words, as in `InitiativeB`.
    pub fused_superscripts: bool,
}

/// The kinds that one sort of evidence points to.
#[derive(Clone, Debug)]
pub(super) enum Suggested {
    InTurn(Vec<KindId>),
    /// With nothing to rank them, a name that is of two of these is ambiguous. They are in order.
    Among(Vec<KindId>),
}

impl Suggested {
    /// Whether the kinds were left open by the conventions, and so are learnt.
    pub fn is_learnt(&self) -> bool {
        matches!(self, Self::Among(_))
    }

    pub fn kinds(&self) -> &[KindId] {
        let (Self::InTurn(kinds) | Self::Among(kinds)) = self;
        kinds
    }
}

bitflags::bitflags! {
    /// What is known of one name.
    #[derive(Clone, Copy, Debug, Default)]
    pub(super) struct Traits: u16 {
        /// The conventions list it as an everyday word.
        const EVERYDAY = 1;
        /// It is never linked.
        const FORBIDDEN = 1 << 1;
        /// It is never linked beside certain words.
        const FORBIDDEN_BESIDE = 1 << 2;
        const FORCED = 1 << 3;
        /// It is of a kind that is always linked.
        const ALWAYS = 1 << 4;
        const STATE = 1 << 5;
        const TOPIC = 1 << 6;
        /// It is also the name of a kind.
        const KIND = 1 << 7;
        /// The book capitalises it as an ordinary term, as in `a Light weapon`.
        const ORDINARY = 1 << 8;
        /// The book uses it more often as an everyday word than as a name.
        const COMMON = 1 << 9;
        /// The book never writes it in lower case.
        const PROPER = 1 << 10;
        /// The book seldom does.
        const TERM = 1 << 11;
        /// It is one of the book's commonest everyday words.
        const FREQUENT = 1 << 12;
        /// It is of some kind that is no topic.
        const RULE = 1 << 13;
        /// It is of a kind that has cues.
        const CUED = 1 << 14;
        /// It has several words, which the book more often sets in italics than not.
        const ITALIC = 1 << 15;
    }
}

/// What has been learnt of one kind.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct KindHabits {
    /// Its names nearly always have italics or capitals, so without them the words are not one.
    pub is_always_styled: bool,
    /// How often its names are mentioned.
    pub mentions: u32,
    /// How many lines hold only its names.
    pub rows: u32,
}

/// [`Conventions`] in the terms of one rulebook.
#[derive(Clone, Debug)]
pub(super) struct Signs {
    /// Whether the conventions leave anything to be learnt.
    pub is_learning: bool,
    pub fused_superscripts: bool,
    /// Every kind that is no topic.
    pub rules: Suggested,
    pub italics: Suggested,
    pub within_italics: Suggested,
    pub capitals: Suggested,
    pub phrases: Suggested,
    pub always: Suggested,
    pub states: Suggested,
    pub labels: FxHashMap<Key, Suggested>,
    /// The kind that has been seen to follow each other label.
    pub learnt_labels: FxHashMap<Key, KindId>,
    pub force: FxHashMap<TermId, EntryId>,
    /// For each term.
    pub traits: Vec<Traits>,
    /// For each kind.
    pub kinds: Vec<KindHabits>,
    cues: Vec<(KindId, Cue)>,
    never: FxHashSet<Key>,
}

impl Signs {
    pub fn new(book: &Rulebook, conventions: &Conventions) -> Self {
        let taxonomy = book.taxonomy();
        let rules = taxonomy.kinds().filter(|&kind| !taxonomy.is_topic(kind));
        let rules = Suggested::Among(rules.collect());
        let in_turn = |names: &[String]| Suggested::InTurn(taxonomy.find_all(names));
        let or_any = |names: &Option<Vec<String>>| match names {
            Some(names) => in_turn(names),
            None => rules.clone(),
        };
        let mut cues = Vec::new();
        for (kind, texts) in &conventions.cues {
            let Some(kind) = taxonomy.find(kind) else { continue };
            cues.extend(texts.iter().filter_map(|text| Some((kind, Cue::parse(text)?))));
        }
        let forced = |(name, id): &(String, String)| {
            Some((book.trie.find(key_of(name))?, book.with_id(id)?))
        };
        let labels = conventions.labels.iter();
        let Conventions { italics, capitals, phrases, .. } = conventions;
        let mut signs = Self {
            is_learning: italics.is_none() || capitals.is_none() || phrases.is_none(),
            fused_superscripts: conventions.fused_superscripts,
            italics: or_any(italics),
            within_italics: in_turn(&conventions.within_italics),
            capitals: or_any(capitals),
            phrases: or_any(phrases),
            always: in_turn(&conventions.always),
            states: in_turn(&conventions.states),
            labels: labels.map(|(label, kinds)| (key_of(label), in_turn(kinds))).collect(),
            learnt_labels: FxHashMap::default(),
            force: conventions.force.iter().filter_map(forced).collect(),
            traits: Vec::new(),
            kinds: taxonomy.kinds().map(|_| KindHabits::default()).collect(),
            cues,
            never: conventions.never.iter().map(|words| key_of(words)).collect(),
            rules,
        };
        signs.traits =
            book.trie.terms().map(|(id, term)| signs.traits_by_kind(book, id, term)).collect();
        signs.note_listed_names(book, conventions);
        signs
    }

    /// The traits that a name has by the kinds of its entries.
    fn traits_by_kind(&self, book: &Rulebook, id: TermId, term: &Term) -> Traits {
        let is_any = |kinds: &Suggested| kinds.kinds().iter().any(|&kind| book.may_be(id, kind));
        let mut traits = Traits::empty();
        traits.set(Traits::ALWAYS, is_any(&self.always));
        traits.set(Traits::STATE, is_any(&self.states));
        traits.set(Traits::CUED, self.cues.iter().any(|(kind, _)| book.may_be(id, *kind)));
        traits.set(Traits::KIND, book.taxonomy.find_key(term.key).is_some());
        for &kind in &term.kinds {
            traits |= if book.taxonomy.is_topic(kind) { Traits::TOPIC } else { Traits::RULE };
        }
        traits
    }

    /// Gives their traits to the names that the conventions list.
    fn note_listed_names(&mut self, book: &Rulebook, conventions: &Conventions) {
        let mut note = |words: &[WordCode], new: Traits| {
            if let Some(term) = book.trie.find(Key::of_words(words)) {
                self.traits[term.index()] |= new;
            }
        };
        for name in &conventions.everyday {
            note(&words_of(name), Traits::EVERYDAY);
        }
        for (name, _) in &conventions.force {
            note(&words_of(name), Traits::FORCED);
        }
        for words in conventions.never.iter().map(|words| words_of(words)) {
            note(&words, Traits::FORBIDDEN);
            if words.len() > 1 {
                note(&words[1..], Traits::FORBIDDEN_BESIDE);
                note(&words[..words.len() - 1], Traits::FORBIDDEN_BESIDE);
            }
        }
    }

    /// Whether a name has any of these traits.
    #[inline]
    pub fn has(&self, term: TermId, traits: Traits) -> bool {
        self.traits[term.index()].intersects(traits)
    }

    pub fn needs_no_sign(&self, term: TermId) -> bool {
        self.has(term, Traits::ALWAYS | Traits::STATE | Traits::FORCED | Traits::TOPIC)
    }

    /// Whether the conventions forbid a name, alone or with the word before or after it.
    pub fn forbids(
        &self,
        &Occurrence { tokens, start, end, .. }: &Occurrence,
        term: TermId,
    ) -> bool {
        if self.has(term, Traits::FORBIDDEN) {
            return true;
        }
        if !self.has(term, Traits::FORBIDDEN_BESIDE) {
            return false;
        }
        let is_listed = |from: usize, to: usize| {
            let Some(words) = tokens.get(from..to) else { return false };
            !words.iter().any(|word| word.is_mark()) && self.never.contains(&tokens.key(from..to))
        };
        is_listed(start, end + 1) || (start > 0 && is_listed(start - 1, end))
    }

    /// The first kind whose cue stands beside a name.
    pub fn cued(&self, occurrence: &Occurrence, term: TermId, book: &Rulebook) -> Option<KindId> {
        if !self.has(term, Traits::CUED) {
            return None;
        }
        for (kind, cue) in &self.cues {
            if occurrence.has_cue(cue) && book.may_be(term, *kind) {
                return Some(*kind);
            }
        }
        None
    }
}
