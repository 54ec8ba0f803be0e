//! Whether some words are a name, and of what kind.

use std::cmp::Reverse;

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

pub(super) enum Judgement {
    Name(Resolution, Evidence),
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
    ambiguity: Option<(Resolution, Evidence)>,
}

impl<'a> Trial<'a> {
    pub fn new(
        linker: &'a Linker<'a>,
        sighting: &'a Sighting,
        groups: &'a Groups<'a>,
        from: Origin<'a>,
    ) -> Self {
        let own = from.entry.filter(|&own| linker.book.lexicon.is_name_of(sighting.term, own));
        let own_kind = own.map(|own| linker.book.summary(own).kind);
        let field = groups.survey.field_of(sighting);
        Self { linker, sighting, field, groups, from, own_kind, ambiguity: None }
    }

    /// Nothing, if there is no sign that the words are a name.
    pub fn judge(mut self) -> Option<Judgement> {
        let signs = &self.linker.signs;
        let listed = self.field.label.and_then(|label| signs.labels.get(&label.key));
        if listed.is_some_and(|listed| listed.kinds().is_empty()) {
            return None;
        }
        if self.has(Traits::FORCED)
            && let Some(&entry) = signs.force.get(&self.sighting.term)
        {
            return Some(Judgement::Name(Resolution::Found(entry), Evidence::Marked));
        }
        let judgement = self.weigh(listed).or_else(|| {
            self.ambiguity.take().map(|(rivals, evidence)| Judgement::Name(rivals, evidence))
        });
        match judgement {
            Some(_) if self.is(Facts::FORBIDDEN) => Some(Judgement::LeftAlone),
            None if self.own_kind.is_some() && !self.is(Facts::ITALIC) => {
                Some(Judgement::LeftAlone)
            }
            judgement => judgement,
        }
    }

    fn weigh(&mut self, listed: Option<&Suggested>) -> Option<Judgement> {
        if self.is(Facts::ALONE) && self.is_category() && !self.is_near() {
            return None;
        }
        if let Some(judgement) = self.beside_kind().or_else(|| self.pointed_at()) {
            return Some(judgement);
        }
        if self.is_in_table_of_words() {
            return None;
        }
        self.after_label(listed)
            .or_else(|| self.among_fellows())
            .or_else(|| self.in_italics())
            .or_else(|| self.with_capitals())
            .or_else(|| self.alone())
            .or_else(|| self.unadorned())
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
        let ends_other_name = self.is(Facts::FOLLOWS_CAPITAL_OR_NUMBER | Facts::ENDS_ITEM)
            && self.is(Facts::CAPITAL)
            && (self.sighting.tokens.start, self.field.other_words) == (1, 1);
        let is_stray = self.is(Facts::ALONE) && self.groups.is_in_sparse_series(self.sighting);
        ends_other_name || (is_stray && !self.is_near())
    }

    /// Whether any entry of this name is in the citing file.
    fn is_near(&self) -> bool {
        let book = self.linker.book;
        let mut entries = book.lexicon.term(self.sighting.term).entries.iter();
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
        // `fear spells` are a sort of spell, and not the spell Fear.
        let is_one = self.is(Facts::KIND_IS_SINGULAR) && !self.is_everyday();
        let is_telling = self.sighting.stands_out() || self.is(Facts::PHRASE) || is_one;
        let kind = self.sighting.kind_after?;
        (is_telling && !self.is(Facts::IN_COMPOUND) && self.is_styled_as(kind)).then_some(kind)
    }

    /// In a book that always sets its spells in italics, a plain `light spell` is not Light.
    fn is_styled_as(&self, kind: KindId) -> bool {
        self.sighting.facts.intersects(Facts::ITALIC | Facts::CAPITAL)
            || !self.linker.signs.kinds[kind.index()].is_always_styled
    }

    fn beside_kind(&mut self) -> Option<Judgement> {
        let (book, sighting) = (self.linker.book, self.sighting);
        let named = [self.kind_after(), sighting.kind_before].into_iter().flatten();
        let may_be_cued = sighting.stands_out() || !self.is_everyday();
        let cued = sighting.cued.filter(|&kind| may_be_cued && self.is_styled_as(kind));
        self.in_turn(
            named.filter(|&kind| book.has_entries_of(kind)).chain(cued),
            Evidence::KindWord,
        )
    }

    /// A kind such as `ability`, which has no entries of its own, says little.
    fn before_general_kind(&mut self) -> Option<Judgement> {
        self.in_turn(self.kind_after(), Evidence::KindWord)
    }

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

    fn after_label(&mut self, listed: Option<&Suggested>) -> Option<Judgement> {
        let label = self.field.label.filter(|_| self.sighting.is_item())?;
        if let Some(listed) = listed {
            return self.suggested(listed, Evidence::Label);
        }
        let learnt = self.linker.signs.learnt_labels.get(&label.key).copied();
        // Sentences may follow a label too, and their last words are no items.
        let is_listed = self.is(Facts::BEGINS_ITEM) || self.is(Facts::PHRASE);
        // After `Spell-Like Abilities`, a name in italics is a spell and no ability.
        let italics = &self.linker.signs.italics;
        let is_other = self.is(Facts::ITALIC) && matches!(italics, Suggested::Among(_));
        let named = label.kind.filter(|kind| !is_other || italics.kinds().contains(kind));
        // A topic is no more named by one word in lower case here than anywhere else.
        let is_plain_word = !self.sighting.facts.intersects(Facts::CAPITAL | Facts::PHRASE);
        let named = named.filter(|&kind| self.is_rule(kind) || !is_plain_word);
        self.in_turn(learnt.filter(|_| is_listed).into_iter().chain(named), Evidence::Label)
    }

    /// The rest of its line, list or column are names of one kind.
    fn among_fellows(&mut self) -> Option<Judgement> {
        let is_item = self.is(Facts::BEGINS_ITEM | Facts::ENDS_ITEM) && self.field.other_words == 0;
        let series = self.groups.series_kind(self.sighting).filter(|_| is_item);
        self.in_turn(self.groups.row_kind(self.sighting).into_iter().chain(series), Evidence::List)
    }

    /// Whether it only sorts the rows of a table of other things.
    fn is_category(&self) -> bool {
        self.groups.is_category(self.sighting) && self.groups.is_in_mixed_series(self.sighting)
    }

    fn in_italics(&mut self) -> Option<Judgement> {
        let signs = &self.linker.signs;
        if !self.is(Facts::ITALIC) || (self.is(Facts::ITALIC_HEADING) && !self.is(Facts::PHRASE)) {
            return None;
        }
        if self.is(Facts::PHRASE) || self.is(Facts::BEGINS_ITALIC_ITEM | Facts::ENDS_ITALIC_ITEM) {
            return self.suggested(&signs.italics, Evidence::Italics);
        }
        if !self.is(Facts::SHORT_ITALICS) {
            return None;
        }
        if let Some(judgement) = self.suggested(&signs.within_italics, Evidence::Italics) {
            return Some(judgement);
        }
        // The last word of *wand of sleep* is a name. That of *+1 steel shield* is not.
        let is_last = self.is(Facts::ENDS_ITALIC_ITEM)
            && !self.sighting.facts.intersects(Facts::ITALICS_HOLD_NUMBER | Facts::IN_LONGER_TITLE)
            && !self.is_everyday();
        if is_last { self.suggested(&signs.italics, Evidence::Italics) } else { None }
    }

    fn with_capitals(&mut self) -> Option<Judgement> {
        let signs = &self.linker.signs;
        let is_learnt = matches!(signs.capitals, Suggested::Among(_));
        if self.is(Facts::PHRASE | Facts::CAPITALISED) {
            let judgement = self.suggested(&signs.capitals, Evidence::Capitals);
            // Several words with capitals are a name, whatever the habit of their kind.
            let is_open = judgement.is_none() && is_learnt && self.ambiguity.is_none();
            return if is_open {
                self.suggested(&signs.rules, Evidence::Capitals)
            } else {
                judgement
            };
        }
        if self.is(Facts::PHRASE) || self.is(Facts::IN_LONGER_TITLE) || self.has(Traits::ORDINARY) {
            return None;
        }
        // A word that the book never writes in lower case is a name even at the start of a sentence.
        let is_proper = self.is(Facts::CAPITAL) && is_learnt && self.has(Traits::PROPER);
        // The first word after a label has a capital in any case, so it must not be an everyday one.
        let is_listed = self.is(Facts::CAPITAL | Facts::BEGINS_ITEM | Facts::ENDS_ITEM)
            && is_learnt
            && self.field.label.is_some()
            && self.field.other_words == 0
            && !self.has(Traits::COMMON)
            && !self.is_category();
        if !self.is(Facts::CAPITALISED) && !is_proper && !is_listed {
            return None;
        }
        let judgement = self.suggested(&signs.capitals, Evidence::Capitals);
        if judgement.is_some() || !is_proper {
            return judgement;
        }
        let is_wanted = |kind| self.is_rule(kind) && !signs.kinds[kind.index()].is_always_styled;
        let resolution = self.linker.resolve_among(self.sighting.term, is_wanted, self.from);
        self.conclude(resolution, Evidence::Capitals)
    }

    fn is_rule(&self, kind: KindId) -> bool {
        !self.linker.book.taxonomy().get(kind).is_topic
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

    fn alone(&mut self) -> Option<Judgement> {
        let signs = &self.linker.signs;
        if !self.is_alone() || self.has(Traits::ORDINARY) {
            return None;
        }
        if signs.is_learning
            && !self.groups.is_in_mixed_series(self.sighting)
            && let Some(judgement) = self.in_turn(self.field.heading_kind, Evidence::Alone)
        {
            return Some(judgement);
        }
        if self.is_chance_item() {
            return None;
        }
        // A line in lower case is a row of tags that happens to have only one.
        if !self.is(Facts::CAPITAL) && self.field.series.is_none() {
            let kinds = self.linker.book.lexicon.term(self.sighting.term).kinds.iter().copied();
            let rows = |kind: &KindId| signs.kinds[kind.index()].rows;
            let usual = kinds.max_by_key(rows).filter(|kind| rows(kind) >= ENOUGH);
            if let Some(judgement) = self.in_turn(usual, Evidence::Alone) {
                return Some(judgement);
            }
        }
        let is_distinct =
            signs.is_learning && (self.is(Facts::PHRASE) || !self.has(Traits::COMMON));
        let is_wanted = |kind| match is_distinct {
            true => self.is_rule(kind),
            false => {
                signs.capitals.kinds().contains(&kind) || signs.italics.kinds().contains(&kind)
            }
        };
        if self.own_kind.is_some_and(is_wanted) {
            return Some(Judgement::LeftAlone);
        }
        let resolution = self.linker.resolve_among(self.sighting.term, is_wanted, self.from);
        self.conclude(resolution, Evidence::Alone)
    }

    fn unadorned(&mut self) -> Option<Judgement> {
        let (signs, book) = (&self.linker.signs, self.linker.book);
        if self.own_kind.is_some() || self.is(Facts::IN_COMPOUND) || self.is_everyday() {
            return None;
        }
        if self.is(Facts::PHRASE) && !self.has(Traits::KIND) {
            // Some stranger's feature may be called Break Free, but those words are seldom its name.
            let from = self.from;
            let is_strangers = |entry| {
                book.summary(entry).parent.is_some() && book.in_family(&[entry], from).is_empty()
            };
            // Books drop a name's italics now and then, and stat blocks often do.
            let is_listed = self.is(Facts::BEGINS_ITEM | Facts::ENDS_ITEM)
                && self.field.label.is_some()
                && !self.has(Traits::COMMON);
            let is_slip = (is_listed || self.has(Traits::ITALIC))
                && !self.has(Traits::TOPIC)
                && matches!(signs.phrases, Suggested::Among(_));
            let kinds = if is_slip { &signs.rules } else { &signs.phrases };
            match self.suggested(kinds, Evidence::Phrase) {
                Some(Judgement::Name(Resolution::Found(entry), _)) if is_strangers(entry) => {}
                None => {}
                judgement => return judgement,
            }
        }
        // Where a kind is written in lower case, `Goblin` with a capital is something else.
        if self.is(Facts::CAPITALISED) && !self.is(Facts::ALL_CAPITALS) {
            return None;
        }
        if self.has(Traits::ALWAYS) {
            return self.suggested(&signs.always, Evidence::Always);
        }
        if !self.is(Facts::AS_STATE) || self.is(Facts::ITALIC) {
            return None;
        }
        let states = signs.states.kinds().iter().copied();
        let states: Vec<KindId> = states.filter(|&kind| self.is_styled_as(kind)).collect();
        self.in_turn(states, Evidence::State)
    }

    /// A title is linked where it is plainly used as one.
    fn as_topic(&mut self) -> Option<Judgement> {
        if !self.has(Traits::TOPIC) || self.is(Facts::IN_COMPOUND) || self.ambiguity.is_some() {
            return None;
        }
        // An abbreviation such as `STR` is in every stat block, and no one needs it explained there.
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
        // One word may head a part of any chapter, in any sense. So unless the reader is sent
        // there, it must be near, or a whole file, or a word that the book keeps for a name.
        let topic = self.linker.book.entry(entry);
        let is_sure = evidence == Evidence::Pointer
            || self.is(Facts::PHRASE)
            || self.has(Traits::TERM)
            || (topic.rank == 0
                && (evidence == Evidence::Alone || !self.has(Traits::COMMON))
                && !self.is_stray_cell())
            || (topic.file == self.from.file && !self.is_stray_cell());
        is_sure.then_some(Judgement::Name(Resolution::Found(entry), evidence))
    }

    /// Whether it is an everyday word under the head of a column of other things.
    fn is_stray_cell(&self) -> bool {
        self.field.label.is_some() && self.is_chance_item()
    }

    fn suggested(&mut self, suggested: &Suggested, evidence: Evidence) -> Option<Judgement> {
        let kinds = match suggested {
            Suggested::InTurn(kinds) => return self.in_turn(kinds.iter().copied(), evidence),
            Suggested::Among(kinds) => kinds,
        };
        let is_wanted = |kind| kinds.binary_search(&kind).is_ok();
        if self.own_kind.is_some_and(is_wanted) {
            return Some(Judgement::LeftAlone);
        }
        let resolution = self.linker.resolve_among(self.sighting.term, is_wanted, self.from);
        self.conclude(resolution, evidence)
    }

    fn in_turn(
        &mut self,
        kinds: impl IntoIterator<Item = KindId, IntoIter: Clone>,
        evidence: Evidence,
    ) -> Option<Judgement> {
        let mut kinds = kinds.into_iter();
        if self.own_kind.is_some_and(|own| kinds.clone().any(|kind| kind == own)) {
            return Some(Judgement::LeftAlone);
        }
        let (linker, term, from) = (self.linker, self.sighting.term, self.from);
        let resolution = kinds.find_map(|kind| linker.resolve_as(term, kind, from).some())?;
        self.conclude(resolution, evidence)
    }

    fn conclude(&mut self, resolution: Resolution, evidence: Evidence) -> Option<Judgement> {
        let entry = match &resolution {
            Resolution::None => return None,
            Resolution::Found(entry) => Some(*entry),
            Resolution::Ambiguous(rivals) => self.likeliest(rivals),
        };
        if entry.is_none() {
            self.ambiguity.get_or_insert((resolution, evidence));
        }
        Some(Judgement::Name(Resolution::Found(entry?), evidence))
    }

    /// Of entries of different kinds, the one in this file, or else the one whose kind the book
    /// mentions far most, or else the one in the nearest folder. A short book shows too little.
    fn likeliest(&self, rivals: &[EntryId]) -> Option<EntryId> {
        let (book, signs) = (self.linker.book, &self.linker.signs);
        let mut here = rivals.iter().filter(|&&rival| book.entry(rival).file == self.from.file);
        let only_here = here.next().filter(|_| here.next().is_none());
        let mentions = |entry: EntryId| signs.kinds[book.summary(entry).kind.index()].mentions;
        let most =
            rivals.iter().map(|&rival| mentions(rival)).max().filter(|&most| most >= ENOUGH)?;
        if let Some(&only) = only_here {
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
