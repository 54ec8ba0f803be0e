//! The survey: one pass over the text, which notes every match of a name and the field it is in.
//!
//! 1. A passage is cut into *fields*, at each label and line break.
//! 2. At each word, the trie gives the names that begin there.
//! 3. Each becomes a *sighting*, unless it is an everyday word in prose with no sign beside it.
//!
//! `**Feats** Dodge, Run; **Gear** a rope` has two fields. The first has the label `Feats`, two
//! separators, no other words, and a sighting of each feat.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Linker;
use super::conventions::{Suggested, Traits};
use super::occurrence::{LONGEST_KIND, Occurrence, is_line_break};
use super::sighting::{Facts, Sighting};
use crate::rules::tokens::{Class, Superscripts, TextTokens, words_of};
use crate::rules::trie::TermId;
use crate::rules::words::{Key, WordCode, WordList};
use crate::rules::{KindId, Marking, Passage, Role, key};

/// A field with so many words that are no names is prose. A list may have one or two, such as
/// `any`.
pub(super) const PROSE_WORDS: u32 = 3;

/// What stands round a passage, and says what it holds.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Surroundings<'a> {
    /// The head of its row or column, which is read as a label.
    pub head: Option<&'a str>,
    /// The kind that the heading above it names.
    pub kind: Option<KindId>,
    /// A number that it shares with the other cells of its column, or items of its list.
    pub series: Option<u32>,
}

/// The matches of names in some passages, for a [`Linker`] to study and judge.
#[derive(Debug, Default)]
pub struct Survey {
    /// Those with no sighting are kept only if there are habits to learn.
    pub(super) fields: Vec<Field>,
    /// In order, and at each place the longest first.
    pub(super) sightings: Vec<Sighting>,
    pub(super) marked: Vec<Marked>,
    /// Each use of a one-word name as an everyday word.
    pub(super) plain_uses: Vec<TermId>,
}

/// A stretch of a passage, from a label or the start of a line to the next.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Field {
    pub passage: u32,
    pub label: Option<Label>,
    pub heading_kind: Option<KindId>,
    pub series: Option<u32>,
    /// How many commas and semicolons it has, outside brackets.
    pub separators: u32,
    /// How many of its words are in no name, no link and no brackets.
    pub other_words: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Label {
    pub key: Key,
    /// The kind that its last words name.
    pub kind: Option<KindId>,
}

/// Words that the author has marked as a name.
#[derive(Debug)]
pub(super) struct Marked {
    pub passage: usize,
    pub span: Range<usize>,
    pub key: String,
    pub marking: Marking,
    pub linked: bool,
}

/// The walk through one passage.
struct PassageWalk<'a> {
    linker: &'a Linker<'a>,
    tokens: &'a TextTokens<'a>,
    survey: &'a mut Survey,
    field: Field,
    /// The token after the last that is in any name.
    named_until: usize,
    /// How many brackets are open.
    depth: usize,
    /// Room for the names that begin at one token, each with the place after its end.
    matches: &'a mut Vec<(usize, TermId)>,
}

impl Linker<'_> {
    /// Notes the matches of names in some passages, such as those of one file.
    #[doc(hidden)]
    pub fn survey<'t>(
        &self,
        passages: impl IntoIterator<Item = (Passage<'t>, Surroundings<'t>)>,
    ) -> Survey {
        let (mut survey, mut tokens) = (Survey::default(), TextTokens::new());
        let passages = passages.into_iter();
        // Room that is not used costs nothing, and growing would copy what is there.
        survey.fields.reserve(passages.size_hint().0 * 2);
        survey.sightings.reserve(passages.size_hint().0 * 6);
        // Every cell of a column has the same head.
        let mut heads: FxHashMap<&str, Label> = FxHashMap::default();
        let mut matches = Vec::new();
        for (place, (passage, around)) in passages.enumerate() {
            let mut field = Field {
                passage: place as u32,
                heading_kind: around.kind,
                series: around.series,
                ..Field::default()
            };
            if let Some(head) = around.head {
                field.label =
                    Some(*heads.entry(head).or_insert_with(|| self.label(&words_of(head))));
            }
            tokens.read(passage, self.superscripts_in(passage));
            let (tokens, survey, matches) = (&tokens, &mut survey, &mut matches);
            PassageWalk { linker: self, tokens, survey, field, named_until: 0, depth: 0, matches }
                .run();
        }
        survey
    }

    fn superscripts_in(&self, passage: Passage) -> Superscripts<'_> {
        // Superscripts are commonest in stat blocks, where nothing else has their shape.
        let has_label = passage.runs.first().is_some_and(|run| matches!(run.role, Role::Label));
        if self.signs.fused_superscripts || has_label {
            Superscripts::Fused(&self.book.trie.unfused)
        } else {
            Superscripts::Apart
        }
    }

    fn label(&self, words: &[WordCode]) -> Label {
        let key_from = |start: usize| Key::of_words(&words[start..]);
        let mut endings = words.len().saturating_sub(LONGEST_KIND)..words.len();
        let kind = endings.find_map(|start| self.book.taxonomy().find_key(key_from(start)));
        Label { key: key_from(0), kind: kind.filter(|&kind| self.book.has_entries_of(kind)) }
    }

    /// The kinds that the conventions give for what follows a field's label.
    pub(super) fn listed_kinds(&self, field: &Field) -> Option<&Suggested> {
        self.signs.labels.get(&field.label?.key)
    }

    /// Whether anything is known of what follows a label.
    fn is_known(&self, label: Label) -> bool {
        label.kind.is_some() || self.signs.labels.contains_key(&label.key)
    }
}

impl Survey {
    pub(super) fn field_of(&self, sighting: &Sighting) -> &Field {
        &self.fields[sighting.field as usize]
    }

    /// The place of each passage that has any sighting, with its sightings.
    pub(super) fn by_passage(&self) -> impl Iterator<Item = (usize, &[Sighting])> {
        let passage_of = |sighting: &Sighting| self.field_of(sighting).passage as usize;
        let groups = self.sightings.chunk_by(move |one, next| passage_of(one) == passage_of(next));
        groups.map(move |sightings| (passage_of(&sightings[0]), sightings))
    }

    /// Each field that has any sighting, with its sightings.
    pub(super) fn by_field(&self) -> impl Iterator<Item = (&Field, &[Sighting])> {
        let groups = self.sightings.chunk_by(|one, next| one.field == next.field);
        groups.map(|sightings| (self.field_of(&sightings[0]), sightings))
    }
}

impl PassageWalk<'_> {
    fn run(mut self) {
        let mut at = self.plain_label();
        while let Some(token) = self.tokens.get(at) {
            at = match &token.run.role {
                Role::Label => self.label(at),
                Role::Marked(marking) => self.marked(at, marking),
                _ if token.is_mark() => self.mark(at),
                _ => self.word(at),
            };
        }
        self.end_field();
    }

    /// Takes a word, and returns the place of the next token that may matter. So do those below.
    fn word(&mut self, at: usize) -> usize {
        // Once a field is known to be prose, its words need not be counted.
        if self.field.other_words >= PROSE_WORDS {
            return self.prose(at);
        }
        self.note_matches(at);
        self.field.other_words += u32::from(self.is_other_word(at));
        at + 1
    }

    /// Takes the words, commas and full stops of one run, which are most of a book.
    #[inline(never)]
    fn prose(&mut self, start: usize) -> usize {
        let (trie, tokens) = (&self.linker.book.trie, &self.tokens[start..]);
        for (at, pair) in (start..).zip(tokens.windows(2)) {
            match pair[0].class {
                _ if !std::ptr::eq(pair[0].run, tokens[0].run) => return at,
                Class::Mark(',') => self.field.separators += u32::from(self.depth == 0),
                Class::Mark('.') => {}
                Class::Mark(_) => return at,
                _ if trie.may_begin(pair[0].word, pair[1].word) => self.note_each_match(at),
                _ => {}
            }
        }
        // The last token has no other after it, and is taken in the usual way.
        if tokens.len() > 1 {
            return self.tokens.len() - 1;
        }
        self.note_matches(start);
        start + 1
    }

    fn is_other_word(&self, at: usize) -> bool {
        let token = &self.tokens[at];
        at >= self.named_until
            && self.depth == 0
            && token.class != Class::Number
            && !token.run.linked
            && !self.tokens.joins_items(at)
    }

    /// Takes `Skills:` for a label even with no style, and returns where the text after it begins.
    fn plain_label(&mut self) -> usize {
        let mut start = self.tokens.iter().take(LONGEST_KIND + 1);
        let Some(colon) = start.position(|token| token.is_mark()) else { return 0 };
        if !self.tokens[colon].is_any_of(":") || self.tokens[0].run.role != Role::Prose {
            return 0;
        }
        let label = self.linker.label(&self.tokens.words(0..colon).collect::<WordList>());
        if !self.linker.is_known(label) {
            return 0;
        }
        self.field.label = Some(label);
        colon + 1
    }

    fn begin_field(&mut self, at: usize, label: Option<Label>) {
        if at > 0 {
            self.end_field();
        }
        self.field = Field { label, separators: 0, other_words: 0, ..self.field };
        self.depth = 0;
    }

    fn end_field(&mut self) {
        let Survey { fields, sightings, .. } = self.survey;
        let has_sighting = sightings.last().is_some_and(|last| last.field as usize == fields.len());
        if has_sighting || self.linker.signs.is_learning {
            fields.push(self.field);
        }
    }

    fn label(&mut self, start: usize) -> usize {
        let later = self.tokens[start..].iter();
        let end = start + later.take_while(|next| next.is_in_label()).count();
        let label = self.linker.label(&self.tokens.words(start..end).collect::<WordList>());
        self.begin_field(start, Some(label));
        end
    }

    fn marked(&mut self, start: usize, marking: &Marking) -> usize {
        let first = &self.tokens[start];
        let later = self.tokens[start..].iter();
        let same = later
            .take_while(|next| next.stretch == first.stretch && next.run.role == first.run.role);
        let end = start + same.count();
        let span = self.tokens.span(start..end);
        self.survey.marked.push(Marked {
            passage: self.field.passage as usize,
            key: key(&self.tokens.passage.visible(span.clone())),
            span,
            marking: marking.clone(),
            linked: self.tokens[start..end].iter().any(|token| token.run.linked),
        });
        end
    }

    fn mark(&mut self, at: usize) -> usize {
        let token = &self.tokens[at];
        match token.class {
            Class::Mark(',' | ';') if self.depth == 0 => self.field.separators += 1,
            Class::Mark('(') => self.depth += 1,
            Class::Mark(')') => self.depth = self.depth.saturating_sub(1),
            Class::Mark(',' | ';' | '.') => {}
            _ if is_line_break(self.tokens, token) => self.begin_field(at, self.field.label),
            // A name may begin with a sign: `+1 Shield`.
            _ => self.note_matches(at),
        }
        at + 1
    }

    fn may_be_item(&self, occurrence: &Occurrence) -> bool {
        occurrence.ends_item()
            && (self.field.label.is_some()
                || occurrence.begins_item()
                || occurrence.next_item().is_some())
    }

    /// Notes the names that begin at a token, longest first.
    #[inline]
    fn note_matches(&mut self, start: usize) {
        let (word, next) = (self.tokens.word_at(start), self.tokens.word_at(start + 1));
        if self.linker.book.trie.may_begin(word, next) {
            self.note_each_match(start);
        }
    }

    #[inline(never)]
    fn note_each_match(&mut self, start: usize) {
        let trie = &self.linker.book.trie;
        trie.each_match(self.tokens, start, |end, term| self.matches.push((end, term)));
        while let Some((end, term)) = self.matches.pop() {
            self.named_until = self.named_until.max(end);
            self.note_match(&Occurrence::new(self.tokens, start, end), term);
        }
    }

    fn note_match(&mut self, occurrence: &Occurrence, term: TermId) {
        let (book, signs) = (self.linker.book, &*self.linker.signs);
        let kind_after = occurrence.kind_after(&book.taxonomy);
        let cued = signs.cued(occurrence, term, book);
        if occurrence.is_plain_word() {
            if signs.is_learning {
                self.survey.plain_uses.push(term);
            }
            // Many a match is an everyday word in a sentence, which nothing could link.
            let has_no_sign = kind_after.is_none() && cued.is_none() && !signs.needs_no_sign(term);
            let is_in_prose = self.field.other_words >= PROSE_WORDS;
            if has_no_sign && is_in_prose && !self.may_be_item(occurrence) {
                return;
            }
        }
        if occurrence.is_fragment()
            || (kind_after.is_none() && occurrence.is_plain_word_with_article())
        {
            return;
        }
        let mut facts = occurrence.facts();
        facts.set(Facts::FORBIDDEN, signs.forbids(occurrence, term));
        facts.set(Facts::KIND_IS_SINGULAR, kind_after.is_some_and(|(_, singular)| singular));
        facts.set(Facts::POINTED_AT, signs.has(term, Traits::TOPIC) && occurrence.is_pointed_at());
        facts.set(Facts::AS_STATE, signs.has(term, Traits::STATE) && occurrence.is_as_state());
        let stands_out = facts.intersects(Facts::ITALIC | Facts::CAPITALISED);
        let (start, end) = (occurrence.start, occurrence.end);
        let span = self.tokens.span(start..end);
        self.survey.sightings.push(Sighting {
            bytes: span.start as u32..span.end as u32,
            tokens: start as u32..end as u32,
            term,
            facts,
            field: self.survey.fields.len() as u32,
            next_item: occurrence.next_item().map(|at| at as u32),
            kind_after: kind_after.map(|(kind, _)| kind),
            kind_before: if stands_out { occurrence.kind_before(&book.taxonomy) } else { None },
            cued,
        });
    }
}
