//! The survey: one pass over the text, which notes every match of a name and the field it is in.

use std::ops::Range;

use super::Linker;
use super::place::LONGEST_KIND;
use super::place::{Place, is_line_break};
use super::sighting::{Facts, Sighting};
use crate::rules::lexicon::TermId;
use crate::rules::tokens::{Class, Superscripts, Tokens, words_of};
use crate::rules::words::{Key, Word, WordList};
use crate::rules::{KindId, Marking, Passage, Role, key};

/// A field with so many words that are no names is prose.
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
    pub(super) fields: Vec<Field>,
    /// In order, and at each place the longest first.
    pub(super) sightings: Vec<Sighting>,
    pub(super) marked: Vec<Marked>,
    /// Each use of a one-word name as an everyday word.
    pub(super) plain_uses: Vec<TermId>,
}

/// A stretch of a passage, from a label or the start of a line to the next.
#[derive(Clone, Debug, Default)]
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
struct Walk<'a> {
    linker: &'a Linker<'a>,
    tokens: &'a Tokens<'a>,
    survey: &'a mut Survey,
    field: Field,
    /// The token after the last that is in any name.
    named_until: usize,
    /// How many brackets are open.
    depth: usize,
}

impl Linker<'_> {
    /// Notes the matches of names in some passages, such as those of one file.
    #[doc(hidden)]
    pub fn survey<'t>(
        &self,
        passages: impl IntoIterator<Item = (Passage<'t>, Surroundings<'t>)>,
    ) -> Survey {
        let (mut survey, mut tokens) = (Survey::default(), Tokens::new());
        let passages = passages.into_iter();
        survey.fields.reserve(passages.size_hint().0 * 3 / 2);
        survey.sightings.reserve(passages.size_hint().0 * 3);
        for (place, (passage, around)) in passages.enumerate() {
            // Superscripts are commonest in stat blocks, where nothing else has their shape.
            let has_label = passage.runs.first().is_some_and(|run| run.role == Role::Label);
            let superscripts = match self.signs.fused_superscripts || has_label {
                true => Superscripts::Fused(&self.book.lexicon.unfused),
                false => Superscripts::Apart,
            };
            tokens.read(passage, superscripts);
            let field = Field {
                passage: place as u32,
                label: around.head.map(|head| self.label(&words_of(head))),
                heading_kind: around.kind,
                series: around.series,
                ..Field::default()
            };
            let (tokens, survey) = (&tokens, &mut survey);
            Walk { linker: self, tokens, survey, field, named_until: 0, depth: 0 }.run();
        }
        survey
    }

    fn label(&self, words: &[Word]) -> Label {
        let key_from = |start: usize| Key::default().extended(words[start..].iter().copied());
        let mut endings = words.len().saturating_sub(LONGEST_KIND)..words.len();
        let kind = endings.find_map(|start| self.book.taxonomy().find_key(key_from(start)));
        Label { key: key_from(0), kind: kind.filter(|&kind| self.book.has_entries_of(kind)) }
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

impl Walk<'_> {
    fn run(mut self) {
        let (tokens, lexicon) = (self.tokens, &self.linker.book.lexicon);
        let mut at = self.plain_label();
        while let Some(token) = tokens.get(at) {
            match &token.run.role {
                Role::Label => at = self.label(at),
                Role::Marked(marking) => at = self.marked(at, marking),
                _ if token.is_mark() => {
                    self.mark(at);
                    at += 1;
                }
                _ => {
                    if lexicon.may_begin(token.word, tokens.word_at(at + 1)) {
                        self.sight(at);
                    }
                    // Once a field is known to be prose, the count no longer matters.
                    if self.field.other_words < PROSE_WORDS && self.is_other_word(at) {
                        self.field.other_words += 1;
                    }
                    at += 1;
                }
            }
        }
        self.survey.fields.push(self.field);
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
        let next = Field { label, separators: 0, other_words: 0, ..self.field.clone() };
        let ended = std::mem::replace(&mut self.field, next);
        if at > 0 {
            self.survey.fields.push(ended);
        }
        self.depth = 0;
    }

    fn label(&mut self, start: usize) -> usize {
        let later = self.tokens[start..].iter();
        let end = start + later.take_while(|next| matches!(next.run.role, Role::Label)).count();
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

    fn mark(&mut self, at: usize) {
        let token = &self.tokens[at];
        match token.class {
            Class::Mark(',' | ';') if self.depth == 0 => self.field.separators += 1,
            Class::Mark('(') => self.depth += 1,
            Class::Mark(')') => self.depth = self.depth.saturating_sub(1),
            Class::Mark(',' | ';' | '.') => {}
            _ if is_line_break(self.tokens, token) => self.begin_field(at, self.field.label),
            // A name may begin with a sign: `+1 Shield`.
            _ if self.linker.book.lexicon.may_begin(token.word, self.tokens.word_at(at + 1)) => {
                self.sight(at)
            }
            _ => {}
        }
    }

    fn may_be_item(&self, place: &Place) -> bool {
        let may_begin = || self.field.label.is_some() || place.begins_item();
        place.ends_item() && (may_begin() || place.next_item().is_some())
    }

    fn sight(&mut self, start: usize) {
        let (book, signs) = (self.linker.book, &self.linker.signs);
        for (end, id) in book.lexicon.matches(self.tokens, start) {
            let place = Place { tokens: self.tokens, start, end };
            self.named_until = self.named_until.max(end);
            let kind_after = place.kind_after(book.taxonomy());
            let cued = signs.cued(&place, id, &book.lexicon);
            if place.is_plain_word() {
                if signs.is_learning {
                    self.survey.plain_uses.push(id);
                }
                // Nearly every match is an everyday word in a sentence, which nothing could link.
                let has_no_sign =
                    kind_after.is_none() && cued.is_none() && !signs.needs_no_sign(id);
                let is_in_prose = self.field.other_words >= PROSE_WORDS;
                if has_no_sign && is_in_prose && !self.may_be_item(&place) {
                    continue;
                }
            }
            if place.is_fragment() || (place.is_plain_word_with_article() && kind_after.is_none()) {
                continue;
            }
            let mut facts = place.facts();
            facts.set(Facts::FORBIDDEN, signs.forbids(&place, id));
            facts.set(Facts::KIND_IS_SINGULAR, kind_after.is_some_and(|(_, singular)| singular));
            facts.set(Facts::POINTED_AT, signs.may_be_topic(id) && place.is_pointed_at());
            facts.set(Facts::AS_STATE, signs.may_be_state(id) && place.is_as_state());
            let stands_out = facts.intersects(Facts::ITALIC | Facts::CAPITALISED);
            let span = self.tokens.span(start..end);
            self.survey.sightings.push(Sighting {
                bytes: span.start as u32..span.end as u32,
                tokens: start as u32..end as u32,
                term: id,
                facts,
                field: self.survey.fields.len() as u32,
                next_item: place.next_item().map(|at| at as u32),
                kind_after: kind_after.map(|(kind, _)| kind),
                kind_before: if stands_out { place.kind_before(book.taxonomy()) } else { None },
                cued,
            });
        }
    }
}
