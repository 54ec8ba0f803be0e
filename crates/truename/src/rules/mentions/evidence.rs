//! Whether some words are a name, and of what kind.
//!
//! 1. Each sort of evidence is tried in turn, strongest first. [`Trial::weigh`] has the order.
//! 2. A sort that applies suggests some kinds, and the name is resolved as those.
//! 3. The first to find one entry wins. An ambiguity is kept aside, and stands only if none does.
//!
//! Suppose that *Bane* is both a spell and a feat, in a book that sets its spells in italics. In
//! `the Bane feat`, the kind beside it settles the matter at once. In `use *bane*`, no kind or
//! label applies, and then the italics suggest a spell. In `the bane of kings`, nothing applies,
//! and there is no mention.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::conventions::{Suggested, Traits};
use super::habits::ENOUGH;
use super::lists::Groups;
use super::sighting::{Facts, Sighting};
use super::survey::Field;
use super::{Evidence, Linker};
use crate::rules::resolve::shared_parts;
use crate::rules::{EntryId, KindId, Origin, Resolution};

/// A kind settles a clash if its names are mentioned this many times as often as each rival's.
const FAR_COMMONER: u32 = 2;

/// What some words are. It is small enough to be passed in a register.
#[derive(Clone, Copy)]
pub(super) enum Judgement {
    Name(EntryId, Evidence),
    /// They are a name of several entries, which are the trial's [rivals](Trial::into_rivals).
    Ambiguous(Evidence),
    /// The words are spoken for, and no part of them is linked.
    LeftAlone,
}

/// The trial of one sighting against each sort of evidence, strongest first.
pub(super) struct Trial<'a> {
    linker: &'a Linker<'a>,
    sighting: &'a Sighting,
    field: &'a Field,
    groups: &'a Groups<'a>,
    from: Origin<'a>,
    /// The citing entry's kind, if the words are its name.
    own_kind: Option<KindId>,
    /// Stands unless weaker evidence finds one entry.
    ambiguity: Option<(Vec<EntryId>, Evidence)>,
}

impl<'a> Trial<'a> {
    pub fn new(
        linker: &'a Linker<'a>,
        sighting: &'a Sighting,
        groups: &'a Groups<'a>,
        from: Origin<'a>,
    ) -> Self {
        let own_kind = match from.entry {
            Some(own) if linker.book.trie.is_name_of(sighting.term, own) => {
                Some(linker.book.summary(own).kind)
            }
            _ => None,
        };
        let field = groups.survey.field_of(sighting);
        Self { linker, sighting, field, groups, from, own_kind, ambiguity: None }
    }

    /// Nothing, if there is no sign that the words are a name.
    pub fn judge(&mut self) -> Option<Judgement> {
        let signs = &self.linker.signs;
        let listed = self.linker.listed_kinds(self.field);
        if listed.is_some_and(|listed| listed.kinds().is_empty()) {
            return None;
        }
        if self.has(Traits::FORCED)
            && let Some(&entry) = signs.force.get(&self.sighting.term)
        {
            return Some(Judgement::Name(entry, Evidence::Marked));
        }
        let mut judgement = self.weigh(listed);
        if judgement.is_none()
            && let Some((_, evidence)) = self.ambiguity
        {
            judgement = Some(Judgement::Ambiguous(evidence));
        }
        let is_left_alone = match judgement {
            Some(_) => self.is(Facts::FORBIDDEN),
            // No part of an entry's own name is a link. In italics it may be another's name.
            None => self.own_kind.is_some() && !self.is(Facts::ITALIC),
        };
        if is_left_alone { Some(Judgement::LeftAlone) } else { judgement }
    }

    /// The entries that the words could mean, if they were judged ambiguous.
    pub fn into_rivals(self) -> Vec<EntryId> {
        match self.ambiguity {
            Some((rivals, _)) => rivals,
            None => Vec::new(),
        }
    }

    fn weigh(&mut self, listed: Option<&Suggested>) -> Option<Judgement> {
        if self.is(Facts::ALONE) && self.is_category() && !self.is_in_citing_file() {
            return None;
        }
        if let Some(judgement) = self.beside_kind().or_else(|| self.pointed_at()) {
            return Some(judgement);
        }
        if self.is_in_table_of_words() {
            return None;
        }
        self.after_label(listed)
            .or_else(|| self.among_like_items())
            .or_else(|| self.in_italics())
            .or_else(|| self.with_capitals())
            .or_else(|| self.alone())
            .or_else(|| self.without_style())
            .or_else(|| self.before_general_kind())
            .or_else(|| self.as_topic())
    }

    /// Whether it is one word that only happens to be a name, in a list or column of other things:
    /// `Shadow` in a table for naming inns, or the end of `Detect Magic`.
    fn is_in_table_of_words(&self) -> bool {
        if self.sighting.facts.intersects(Facts::PHRASE | Facts::ITALIC)
            || !self.groups.is_in_mixed_series(self.sighting)
        {
            return false;
        }
        // The item is two words with capitals, and only the second is a name.
        let ends_other_name = self.is(Facts::FOLLOWS_CAPITAL_OR_NUMBER | Facts::ENDS_ITEM)
            && self.is(Facts::CAPITAL)
            && (self.sighting.tokens.start, self.field.other_words) == (1, 1);
        let is_stray = self.is(Facts::ALONE) && self.groups.is_in_sparse_series(self.sighting);
        ends_other_name || (is_stray && !self.is_in_citing_file())
    }

    /// Whether any entry of this name is in the citing file.
    fn is_in_citing_file(&self) -> bool {
        let book = self.linker.book;
        let mut entries = book.trie.term(self.sighting.term).entries.iter();
        entries.any(|&entry| book.entry(entry).file == self.from.file)
    }

    fn is(&self, facts: Facts) -> bool {
        self.sighting.is(facts)
    }

    fn has(&self, traits: Traits) -> bool {
        self.linker.signs.has(self.sighting.term, traits)
    }

    fn is_everyday(&self) -> bool {
        self.has(Traits::EVERYDAY) || self.linker.supposed_everyday == Some(self.sighting.term)
    }

    /// The kind whose name follows the words, if it says what they are.
    fn kind_after(&self) -> Option<KindId> {
        let kind = self.sighting.kind_after?;
        // `fear spells` are a sort of spell, and not the spell Fear.
        let is_one = self.is(Facts::KIND_IS_SINGULAR) && !self.is_everyday();
        let is_telling = self.sighting.stands_out() || self.is(Facts::PHRASE) || is_one;
        if !is_telling || self.is(Facts::IN_COMPOUND) || !self.is_styled_as(kind) {
            return None;
        }
        Some(kind)
    }

    /// In a book that always sets its spells in italics, a plain `light spell` is not Light.
    fn is_styled_as(&self, kind: KindId) -> bool {
        self.sighting.facts.intersects(Facts::ITALIC | Facts::CAPITAL)
            || !self.linker.signs.kinds[kind.index()].is_always_styled
    }

    /// `the Run feat`, `the feat Run`, or a cue such as `cast light`.
    fn beside_kind(&mut self) -> Option<Judgement> {
        let (book, sighting) = (self.linker.book, self.sighting);
        if (sighting.kind_after, sighting.kind_before, sighting.cued) == (None, None, None) {
            return None;
        }
        let named = [self.kind_after(), sighting.kind_before].into_iter().flatten();
        let named = named.filter(|&kind| book.has_entries_of(kind));
        self.try_in_turn(named.chain(self.cued_kind()), Evidence::KindWord)
    }

    /// The kind whose cue is beside the words, if they are set as its names are.
    fn cued_kind(&self) -> Option<KindId> {
        let kind = self.sighting.cued?;
        let is_only_word = self.is_everyday() && !self.sighting.stands_out();
        if is_only_word || !self.is_styled_as(kind) {
            return None;
        }
        Some(kind)
    }

    /// A kind such as `ability`, which has no entries of its own, says little.
    fn before_general_kind(&mut self) -> Option<Judgement> {
        self.try_in_turn([self.kind_after()?], Evidence::KindWord)
    }

    /// `see Movement`, `the Weather table`
    fn pointed_at(&mut self) -> Option<Judgement> {
        if !self.is(Facts::POINTED_AT) || self.is(Facts::ITALIC) || self.is(Facts::IN_COMPOUND) {
            return None;
        }
        // One word in lower case is too often only a word: `see invisible`, `the following table`.
        let is_title = self.is(Facts::CAPITAL) && !self.is(Facts::IN_LONGER_TITLE);
        let is_phrase =
            self.is(Facts::PHRASE) && (self.is(Facts::CAPITAL) || !self.has(Traits::RULE));
        if is_title || is_phrase { self.among_topics(Evidence::Pointer) } else { None }
    }

    /// `**Feats** Dodge, Run`. `listed` is what the conventions say of the label.
    fn after_label(&mut self, listed: Option<&Suggested>) -> Option<Judgement> {
        let label = self.field.label?;
        if !self.sighting.is_item() {
            return None;
        }
        if let Some(listed) = listed {
            return self.try_suggested(listed, Evidence::Label);
        }
        // Sentences may follow a label too, and their last words are no items.
        let mut learnt = None;
        if self.sighting.facts.intersects(Facts::BEGINS_ITEM | Facts::PHRASE) {
            learnt = self.linker.signs.learnt_labels.get(&label.key).copied();
        }
        let named = label.kind.filter(|&kind| self.may_be_kind_of_label(kind));
        self.try_in_turn(learnt.into_iter().chain(named), Evidence::Label)
    }

    fn may_be_kind_of_label(&self, kind: KindId) -> bool {
        // After `Spell-Like Abilities`, a name in italics is a spell and no ability.
        let italics = &self.linker.signs.italics;
        if self.is(Facts::ITALIC) && italics.is_learnt() && !italics.kinds().contains(&kind) {
            return false;
        }
        // A topic is no more named by one word in lower case here than anywhere else.
        self.is_rule(kind) || self.sighting.facts.intersects(Facts::CAPITAL | Facts::PHRASE)
    }

    /// The rest of its line, list or column are names of one kind.
    fn among_like_items(&mut self) -> Option<Judgement> {
        if !self.linker.signs.is_learning {
            return None;
        }
        let is_item = self.is(Facts::BEGINS_ITEM | Facts::ENDS_ITEM) && self.field.other_words == 0;
        let series = if is_item { self.groups.series_kind(self.sighting) } else { None };
        let row = self.groups.row_kind(self.sighting);
        self.try_in_turn(row.into_iter().chain(series), Evidence::List)
    }

    /// Whether it only sorts the rows of a table of other things.
    fn is_category(&self) -> bool {
        self.groups.is_category(self.sighting) && self.groups.is_in_mixed_series(self.sighting)
    }

    /// A whole name in italics, or one word of a short phrase in them.
    fn in_italics(&mut self) -> Option<Judgement> {
        let signs = &self.linker.signs;
        if !self.is(Facts::ITALIC) || (self.is(Facts::ITALIC_HEADING) && !self.is(Facts::PHRASE)) {
            return None;
        }
        if self.is(Facts::PHRASE) || self.is(Facts::BEGINS_ITALIC_ITEM | Facts::ENDS_ITALIC_ITEM) {
            return self.try_suggested(&signs.italics, Evidence::Italics);
        }
        if !self.is(Facts::SHORT_ITALICS) {
            return None;
        }
        if let Some(judgement) = self.try_suggested(&signs.within_italics, Evidence::Italics) {
            return Some(judgement);
        }
        // The last word of *wand of sleep* is a name. That of *+1 steel shield* is not.
        let is_last = self.is(Facts::ENDS_ITALIC_ITEM)
            && !self.sighting.facts.intersects(Facts::ITALICS_HOLD_NUMBER | Facts::IN_LONGER_TITLE)
            && !self.is_everyday();
        if is_last { self.try_suggested(&signs.italics, Evidence::Italics) } else { None }
    }

    /// Capitals that the start of a sentence does not account for.
    fn with_capitals(&mut self) -> Option<Judgement> {
        if !self.is(Facts::CAPITAL) {
            None
        } else if self.is(Facts::PHRASE) {
            self.phrase_with_capitals()
        } else {
            self.word_with_capital()
        }
    }

    fn phrase_with_capitals(&mut self) -> Option<Judgement> {
        let signs = &self.linker.signs;
        if !self.is(Facts::CAPITALISED) {
            return None;
        }
        let judgement = self.try_suggested(&signs.capitals, Evidence::Capitals);
        if judgement.is_some() || self.ambiguity.is_some() || !signs.capitals.is_learnt() {
            return judgement;
        }
        // Several words with capitals are a name, whatever the habit of their kind.
        self.try_suggested(&signs.rules, Evidence::Capitals)
    }

    fn word_with_capital(&mut self) -> Option<Judgement> {
        let signs = &self.linker.signs;
        if self.is(Facts::IN_LONGER_TITLE) || self.has(Traits::ORDINARY) {
            return None;
        }
        let is_learnt = signs.capitals.is_learnt();
        // A word that the book never writes in lower case is a name even at the start of a
        // sentence.
        let is_proper = is_learnt && self.has(Traits::PROPER);
        // The first word after a label has a capital in any case, so it must not be an everyday
        // one.
        let is_listed = self.is(Facts::BEGINS_ITEM | Facts::ENDS_ITEM)
            && is_learnt
            && self.field.label.is_some()
            && self.field.other_words == 0
            && !self.has(Traits::COMMON)
            && !self.is_category();
        if !self.is(Facts::CAPITALISED) && !is_proper && !is_listed {
            return None;
        }
        let judgement = self.try_suggested(&signs.capitals, Evidence::Capitals);
        if judgement.is_some() || !is_proper {
            return judgement;
        }
        let is_wanted = |kind| self.is_rule(kind) && !signs.kinds[kind.index()].is_always_styled;
        let resolution = self.linker.resolve_among(self.sighting.term, is_wanted, self.from);
        self.conclude(resolution, Evidence::Capitals)
    }

    fn is_rule(&self, kind: KindId) -> bool {
        !self.linker.book.taxonomy.is_topic(kind)
    }

    /// Whether it fills its cell, item or line.
    fn is_alone(&self) -> bool {
        let fills_line = self.is(Facts::BEGINS_ITEM | Facts::ENDS_ITEM)
            && self.sighting.tokens.start == 0
            && (self.field.other_words, self.field.separators) == (0, 0);
        self.is(Facts::ALONE) || (self.linker.signs.is_learning && fills_line)
    }

    /// Whether it is one everyday word, which fills a cell of some table of other things.
    fn is_chance_item(&self) -> bool {
        !self.is(Facts::PHRASE)
            && self.groups.is_in_mixed_series(self.sighting)
            && (self.has(Traits::COMMON) || self.groups.is_category(self.sighting))
    }

    /// A name that has a cell, an item or a line to itself.
    fn alone(&mut self) -> Option<Judgement> {
        let signs = &self.linker.signs;
        if !self.is_alone() || self.has(Traits::ORDINARY) {
            return None;
        }
        if signs.is_learning
            && !self.groups.is_in_mixed_series(self.sighting)
            && let Some(judgement) = self.try_in_turn(self.field.heading_kind, Evidence::Alone)
        {
            return Some(judgement);
        }
        if self.is_chance_item() {
            return None;
        }
        // A line in lower case is a row of tags that happens to have only one.
        if !self.is(Facts::CAPITAL)
            && self.field.series.is_none()
            && let Some(judgement) = self.try_in_turn(self.usual_kind_of_rows(), Evidence::Alone)
        {
            return Some(judgement);
        }
        let is_distinct =
            signs.is_learning && (self.is(Facts::PHRASE) || !self.has(Traits::COMMON));
        if is_distinct {
            return self.try_suggested(&signs.rules, Evidence::Alone);
        }
        let is_styled =
            |kind| signs.capitals.kinds().contains(&kind) || signs.italics.kinds().contains(&kind);
        self.try_among(is_styled, Evidence::Alone)
    }

    /// Of the name's kinds, the one whose names most often fill a line, if that is a habit.
    fn usual_kind_of_rows(&self) -> Option<KindId> {
        let kinds = self.linker.book.trie.term(self.sighting.term).kinds.iter().copied();
        let rows = |kind: &KindId| self.linker.signs.kinds[kind.index()].rows;
        kinds.max_by_key(rows).filter(|kind| rows(kind) >= ENOUGH)
    }

    /// A name of several words, of a kind that is always linked, or of a state.
    fn without_style(&mut self) -> Option<Judgement> {
        let signs = &self.linker.signs;
        if self.own_kind.is_some() || self.is(Facts::IN_COMPOUND) || self.is_everyday() {
            return None;
        }
        if let Some(judgement) = self.as_phrase() {
            return Some(judgement);
        }
        // Where a kind is written in lower case, `Goblin` with a capital is something else.
        if self.is(Facts::CAPITALISED) && !self.is(Facts::ALL_CAPITALS) {
            return None;
        }
        if self.has(Traits::ALWAYS) {
            return self.try_suggested(&signs.always, Evidence::Always);
        }
        if !self.is(Facts::AS_STATE) || self.is(Facts::ITALIC) {
            return None;
        }
        let states = signs.states.kinds().iter().copied();
        let states: SmallVec<[KindId; 4]> =
            states.filter(|&kind| self.is_styled_as(kind)).collect();
        self.try_in_turn(states, Evidence::State)
    }

    /// Several words are seldom a name by chance.
    fn as_phrase(&mut self) -> Option<Judgement> {
        let (signs, book) = (&self.linker.signs, self.linker.book);
        if !self.is(Facts::PHRASE) || self.has(Traits::KIND) {
            return None;
        }
        // Books drop a name's italics now and then, and stat blocks often do.
        let is_listed = self.is(Facts::BEGINS_ITEM | Facts::ENDS_ITEM)
            && self.field.label.is_some()
            && !self.has(Traits::COMMON);
        let may_lack_italics = (is_listed || self.has(Traits::ITALIC))
            && !self.has(Traits::TOPIC)
            && signs.phrases.is_learnt();
        let kinds = if may_lack_italics { &signs.rules } else { &signs.phrases };
        let judgement = self.try_suggested(kinds, Evidence::Phrase)?;
        // Some stranger's feature may be called Break Free, but those words are seldom its name.
        if let Judgement::Name(entry, _) = judgement
            && book.summary(entry).parent.is_some()
            && book.in_family(&[entry], self.from).is_empty()
        {
            return None;
        }
        Some(judgement)
    }

    /// A title is linked where it is plainly used as one.
    fn as_topic(&mut self) -> Option<Judgement> {
        if !self.has(Traits::TOPIC) || self.is(Facts::IN_COMPOUND) || self.ambiguity.is_some() {
            return None;
        }
        // An abbreviation such as `STR` is in every stat block, and no one needs it explained
        // there.
        if self.is(Facts::ALL_CAPITALS) && !self.is(Facts::PHRASE) {
            return None;
        }
        if self.is_alone() && self.is(Facts::CAPITAL) {
            let is_reference = !self.groups.is_category(self.sighting);
            return if is_reference { self.among_topics(Evidence::Alone) } else { None };
        }
        let is_distinct = self.is(Facts::PHRASE) || !self.has(Traits::COMMON);
        if self.has(Traits::ORDINARY) || self.is(Facts::IN_LONGER_TITLE) {
            return None;
        }
        let is_italic_name = self.is(Facts::BEGINS_ITALIC_ITEM | Facts::ENDS_ITALIC_ITEM)
            && !self.is(Facts::ITALIC_HEADING);
        if self.is(Facts::CAPITALISED) {
            self.among_topics(Evidence::Capitals)
        } else if is_italic_name && is_distinct {
            self.among_topics(Evidence::Italics)
        } else {
            None
        }
    }

    /// Books repeat their titles freely, so a clash of topics is not worth a warning.
    fn among_topics(&mut self, evidence: Evidence) -> Option<Judgement> {
        if self.own_kind.is_some() {
            return None;
        }
        let is_wanted = |kind| !self.is_rule(kind);
        let entry = self.linker.resolve_among(self.sighting.term, is_wanted, self.from).found()?;
        if !self.is_surely_topic(entry, evidence) {
            return None;
        }
        Some(Judgement::Name(entry, evidence))
    }

    /// One word may head a part of any chapter, in any sense. So unless the reader is sent there,
    /// it must be a word that the book keeps for a name, or be near, or be the title of a whole
    /// file.
    fn is_surely_topic(&self, entry: EntryId, evidence: Evidence) -> bool {
        if evidence == Evidence::Pointer || self.is(Facts::PHRASE) || self.has(Traits::TERM) {
            return true;
        }
        if self.is_stray_cell() {
            return false;
        }
        let topic = self.linker.book.entry(entry);
        let is_whole_file = topic.rank == 0;
        let is_distinct = evidence == Evidence::Alone || !self.has(Traits::COMMON);
        topic.file == self.from.file || (is_whole_file && is_distinct)
    }

    /// Whether it is an everyday word under the head of a column of other things.
    fn is_stray_cell(&self) -> bool {
        self.field.label.is_some() && self.is_chance_item()
    }

    fn try_suggested(&mut self, suggested: &Suggested, evidence: Evidence) -> Option<Judgement> {
        match suggested {
            Suggested::InTurn(kinds) => self.try_in_turn(kinds.iter().copied(), evidence),
            Suggested::Among(kinds) => {
                self.try_among(|kind| kinds.binary_search(&kind).is_ok(), evidence)
            }
        }
    }

    /// Resolves the name among several kinds at once.
    fn try_among(
        &mut self,
        is_wanted: impl Fn(KindId) -> bool,
        evidence: Evidence,
    ) -> Option<Judgement> {
        if self.own_kind.is_some_and(&is_wanted) {
            return Some(Judgement::LeftAlone);
        }
        let resolution = self.linker.resolve_among(self.sighting.term, is_wanted, self.from);
        self.conclude(resolution, evidence)
    }

    /// Resolves the name as the first of some kinds that has it.
    fn try_in_turn(
        &mut self,
        kinds: impl IntoIterator<Item = KindId, IntoIter: Clone>,
        evidence: Evidence,
    ) -> Option<Judgement> {
        let kinds = kinds.into_iter();
        if self.own_kind.is_some_and(|own| kinds.clone().any(|kind| kind == own)) {
            return Some(Judgement::LeftAlone);
        }
        let (linker, term, from) = (self.linker, self.sighting.term, self.from);
        for kind in kinds.filter(|&kind| linker.book.may_be(term, kind)) {
            match linker.resolve_as(term, kind, from) {
                Resolution::None => {}
                resolution => return self.conclude(resolution, evidence),
            }
        }
        None
    }

    /// A judgement if one entry stands out. The first ambiguity is kept aside.
    fn conclude(&mut self, resolution: Resolution, evidence: Evidence) -> Option<Judgement> {
        match resolution {
            Resolution::None => None,
            Resolution::Found(entry) => Some(Judgement::Name(entry, evidence)),
            Resolution::Ambiguous(rivals) => {
                if let Some(entry) = self.likeliest(&rivals) {
                    return Some(Judgement::Name(entry, evidence));
                }
                self.ambiguity.get_or_insert((rivals, evidence));
                None
            }
        }
    }

    /// Of entries of different kinds, the one in this file, or else the one whose kind the book
    /// mentions far most, or else the one in the nearest folder. A short book shows too little.
    fn likeliest(&self, rivals: &[EntryId]) -> Option<EntryId> {
        let (book, signs) = (self.linker.book, &self.linker.signs);
        let mentions = |entry: EntryId| signs.kinds[book.summary(entry).kind.index()].mentions;
        let most = rivals.iter().map(|&rival| mentions(rival)).max()?;
        if most < ENOUGH {
            return None;
        }
        let mut here = rivals.iter().filter(|&&rival| book.entry(rival).file == self.from.file);
        if let (Some(&only), None) = (here.next(), here.next()) {
            return Some(only);
        }
        let likely = rivals.iter().copied().filter(|&rival| mentions(rival) * FAR_COMMONER > most);
        let nearness = |entry: EntryId| shared_parts(&book.entry(entry).file, self.from.file);
        let mut likely: Vec<EntryId> = likely.collect();
        likely.sort_by_key(|&entry| Reverse(nearness(entry)));
        match likely[..] {
            [only] => Some(only),
            [first, second, ..] if nearness(first) > nearness(second) => Some(first),
            _ => None,
        }
    }
}
