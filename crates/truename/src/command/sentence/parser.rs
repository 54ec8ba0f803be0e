//! Trying readings in order until one binds.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use super::readings::{Layout, Reading, Tier};
use super::tokens::Break;
use super::{Form, Miss, Phrase, PhraseReader, Reason, Shape, Slot, Takes, Tokens, objects, slots};
use crate::command::bind::{Binder, Binding, Lexicon, Pin, Pool, Tie};
use crate::command::problem::Failure;
use crate::command::scene::Scene;
use crate::command::{Flags, Object, Problem, Staff, Verdict, Wants, World, limits};
use crate::names::fold;

/// A command, ready to be called once for each first object.
#[derive(Clone, Debug)]
pub(crate) struct Plan<Id> {
    pub entry: usize,
    pub direct: SmallVec<[Object<Id>; 1]>,
    pub indirect: Option<Object<Id>>,
    pub plural: bool,
    pub modifiers: Vec<String>,
    pub adverbs: Vec<String>,
    /// The bytes that were taken as free text.
    pub free_text: Option<Range<usize>>,
}

impl<Id> Plan<Id> {
    pub(crate) fn bare(entry: usize) -> Self {
        Self {
            entry,
            direct: SmallVec::new(),
            indirect: None,
            plural: false,
            modifiers: Vec::new(),
            adverbs: Vec::new(),
            free_text: None,
        }
    }
}

/// An object that the player left out.
#[derive(Clone, Debug)]
pub(crate) struct Gap<Id> {
    /// The byte at which the answer belongs.
    pub at: usize,
    pub wants: Wants,
    pub particles: Vec<String>,
    /// The first objects, if it is the second that is missing.
    pub before: Vec<Object<Id>>,
    /// The prepositions that could introduce it.
    pub links: Vec<String>,
    pub link_typed: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Meaning<Id> {
    Plan(Plan<Id>),
    Which(Tie<Id>),
    Missing(Gap<Id>),
}

#[derive(Clone, Debug)]
pub(crate) struct Parsed<Id> {
    pub meaning: Meaning<Id>,
    /// Whether the verb can apply to all that was bound.
    pub fits: bool,
    /// The byte at which this command ends.
    pub end: usize,
    /// The byte at which the next begins.
    pub next: usize,
}

/// Parses and binds the sentence whose verb ends at `rest`. `front` holds a phrase that stood
/// before the verb, and `pins` the answers to earlier questions.
pub(crate) fn parse<W: World, A>(
    scene: &Scene<'_, W, A>,
    text: &str,
    forms: &[Form],
    front: Range<usize>,
    rest: usize,
    pins: &[Pin<W::Id>],
) -> Result<Parsed<W::Id>, Failure<W::Id>> {
    let wanted = forms.iter().map(|form| super::slots(&scene.commands.merged, form.entry));
    let lists = wanted
        .flat_map(|(direct, indirect)| [direct, indirect])
        .filter_map(|slot| slot?.list.as_deref());
    lists.for_each(|list| scene.look_in(list));
    let mut failure = None;
    for names_first in [true, false] {
        let Some(tokens) = Tokens::read(scene, text, front.clone(), rest, names_first) else {
            break;
        };
        if text.len() > limits::WORDS && tokens.word_count() > limits::WORDS {
            return Err(Problem::TooManyWords.into());
        }
        let mut parser =
            Parser { scene, tokens: &tokens, lexicon: Lexicon::new(scene, &tokens), forms, pins };
        let miss = match parser.run() {
            Ok(parsed) => return Ok(parsed),
            Err(_) if scene.is_spent() => return Err(Problem::TooTangled.into()),
            Err(miss) => miss,
        };
        failure.get_or_insert_with(|| miss.into_failure(&tokens));
        if !tokens.kept_adverb {
            break;
        }
    }
    Err(failure
        .unwrap_or_else(|| Problem::Leftover { words: text[front].trim().to_owned() }.into()))
}

struct Parser<'s, W: World, A> {
    scene: &'s Scene<'s, W, A>,
    tokens: &'s Tokens<'s>,
    lexicon: Lexicon<'s, W, A>,
    forms: &'s [Form],
    pins: &'s [Pin<W::Id>],
}

/// A reading that bound, and whether its first object is [strained](Binding::strained).
type Attempt<Id> = Result<(Parsed<Id>, bool), Miss<Id>>;

/// One object's words, parsed but not yet bound.
#[expect(
    clippy::large_enum_variant,
    reason = "the large variant is the usual one, and is never stored"
)]
enum Words<'s, Id> {
    /// The form has no such object.
    Absent,
    Missing(&'s Slot),
    Things(&'s Slot, Pool, Phrase<Id>),
    Value(Object<Id>),
}

impl<'s, W: World, A> Parser<'s, W, A> {
    fn run(&mut self) -> Result<Parsed<W::Id>, Miss<W::Id>> {
        let (scene, tokens) = (self.scene, self.tokens);
        let mut best: Option<Miss<W::Id>> = None;
        for &end in tokens.breaks.iter().take_while(|_| !scene.is_spent()) {
            let layout = Layout { merged: &scene.commands.merged, tokens, forms: self.forms, end };
            let forms = layout.plausible_forms();
            let mut strained = None;
            for tier in Tier::ALL {
                // `drop 2 coins in purse`, with one in hand, must not turn to those in the purse.
                if tier == Tier::Placed && best.as_ref().is_some_and(Miss::is_conclusive) {
                    break;
                }
                let mut unfit = None;
                for reading in layout.readings(&forms, tier).iter().take_while(|_| scene.spend()) {
                    match self.traced_attempt(reading, end) {
                        Ok((parsed, true)) if tier < Tier::Linked => {
                            strained = strained.or(Some(parsed))
                        }
                        Ok((parsed, _)) if parsed.fits => return Ok(parsed),
                        Ok((parsed, _)) => {
                            unfit = unfit.or(Some(parsed).filter(|_| !reading.adjacent))
                        }
                        Err(miss) if reading.adjacent && strained.is_some() && miss.parsed => {
                            return Err(miss);
                        }
                        Err(miss)
                            if reading.adjacent && !matches!(miss.reason, Reason::TooFew(_)) => {}
                        Err(miss) => miss.keep_best(&mut best),
                    }
                }
                if let Some(parsed) = unfit.or(strained.take_if(|_| tier == Tier::Adjacent)) {
                    return Ok(parsed);
                }
            }
        }
        let words = if tokens.fronted > 0 { 0..tokens.fronted } else { 0..tokens.list.len() };
        Err(best.unwrap_or(Miss::new(Reason::Leftover, words)))
    }

    fn traced_attempt(&mut self, reading: &Reading<'s>, end: Break) -> Attempt<W::Id> {
        self.scene.note(|stages| stages.open_reading(self.describe(reading)));
        let attempt = self.attempt(reading, end);
        self.scene.note(|stages| {
            stages.close_reading(match &attempt {
                Ok((parsed, _)) if parsed.fits => Verdict::Bound,
                Ok(_) => Verdict::Unfit,
                Err(miss) => Verdict::Failed(miss.clone().into_failure(self.tokens).problem),
            });
        });
        attempt
    }

    fn attempt(&mut self, reading: &Reading<'s>, end: Break) -> Attempt<W::Id> {
        let form = reading.form;
        let mut plan = Plan::bare(form.entry);
        let (direct_slot, indirect_slot) = slots(&self.scene.commands.merged, form.entry);
        let (first_slot, second_slot, swapped) = match form.shape {
            Shape::Alone => (None, None, false),
            Shape::One => (direct_slot, None, false),
            Shape::Two { swapped: false, .. } => (direct_slot, indirect_slot, false),
            Shape::Two { swapped: true, .. } => (indirect_slot, direct_slot, true),
        };
        let first =
            self.words(first_slot, reading.first.clone(), !swapped, reading, end, &mut plan)?;
        let second =
            self.words(second_slot, reading.second.clone(), swapped, reading, end, &mut plan)?;
        let takes_line =
            [first_slot, second_slot].iter().flatten().any(|slot| slot.takes == Takes::Line);
        let text_end = self.tokens.text.len();
        let (stop, next) = match plan.free_text {
            Some(_) if takes_line => (text_end, text_end),
            _ => (end.end, end.next),
        };

        let (direct, indirect) = if swapped { (&second, &first) } else { (&first, &second) };
        let (direct_bound, indirect_bound) = self.bind(form.entry, direct, indirect)?;
        let strained = direct_bound.as_ref().is_some_and(|binding| binding.strained);
        let done = |meaning, fits| Ok((Parsed { meaning, fits, end: stop, next }, strained));
        let bound = || direct_bound.iter().chain(&indirect_bound);
        let fits = bound().all(|binding| binding.fits);
        let leading = if (reading.first.start > reading.second.start) != swapped {
            &indirect_bound
        } else {
            &direct_bound
        };
        let unasked =
            indirect_bound.as_ref().filter(|_| indirect_slot.is_some_and(|slot| slot.optional));
        if reading.adjacent && leading.iter().chain(unasked).any(|binding| !binding.by_noun) {
            return Err(Miss::new(Reason::Leftover, reading.second.clone()));
        }
        if let Words::Missing(slot) = first {
            let at = self.byte_before(reading.first.start);
            return done(Meaning::Missing(gap(reading, slot, at)), true);
        }
        // What is inside the second object depends on which that is, so it is asked about first.
        let mut ties = bound().filter_map(Binding::question);
        let holder_first = direct_slot.is_some_and(|slot| slot.inside_other);
        if let Some(tie) = if holder_first { ties.next_back() } else { ties.next() } {
            return done(Meaning::Which(tie.clone()), fits);
        }

        plan.plural = direct_bound.as_ref().is_some_and(|binding| binding.plural);
        plan.direct = objects_of(direct, direct_bound);
        plan.indirect = objects_of(indirect, indirect_bound).pop();
        if let Words::Missing(slot) = second {
            let before = plan.direct.into_iter().chain(plan.indirect).collect();
            let gap = Gap { before, links: self.links(reading), ..gap(reading, slot, end.end) };
            return done(Meaning::Missing(gap), true);
        }
        self.add_modifiers(&mut plan, reading, stop);
        done(Meaning::Plan(plan), fits)
    }

    fn words(
        &mut self,
        slot: Option<&'s Slot>,
        span: Range<usize>,
        is_direct: bool,
        reading: &Reading<'_>,
        end: Break,
        plan: &mut Plan<W::Id>,
    ) -> Result<Words<'s, W::Id>, Miss<W::Id>> {
        let (scene, tokens) = (self.scene, self.tokens);
        let tail = reading.tail.clone().filter(|_| is_direct);
        let takes_things = slot.is_some_and(|slot| slot.takes == Takes::Things) && !span.is_empty();
        if let Some(tail) = tail.clone().filter(|_| !takes_things) {
            return Err(Miss::new(Reason::Leftover, tail.start - 1..tail.end));
        }
        let Some(slot) = slot else { return Ok(Words::Absent) };
        let value = match slot.takes {
            _ if span.is_empty() => return Ok(Words::Missing(slot)),
            Takes::Things => {
                let command = scene.commands.at(reading.form.entry);
                let staff = command.command().is_staff().then(Staff::granted);
                let pool = self.lexicon.pool(slot, staff);
                let mut reader = PhraseReader {
                    scene,
                    tokens,
                    lexicon: &mut self.lexicon,
                    slot,
                    pool,
                    lender: command.lender(),
                    staff,
                    places: reading.places,
                    exceptions: is_direct && tail.is_none(),
                    nounless: false,
                };
                return Ok(Words::Things(slot, pool, reader.read(span, tail)?));
            }
            Takes::Direction => objects::direction(scene.commands, tokens, span.clone())
                .map(Object::Direction)
                .ok_or(Reason::NotADirection),
            Takes::Number => {
                objects::number(tokens, span.clone()).map(Object::Number).ok_or(Reason::NotANumber)
            }
            Takes::Text | Takes::Line => {
                let mut bytes = objects::text_span(tokens, span.clone(), end.end);
                if slot.takes == Takes::Line && span.end == end.token {
                    bytes.end = tokens.text.len();
                }
                plan.free_text = Some(bytes.clone());
                Ok(Object::Text(objects::unquote(&tokens.text[bytes]).to_owned()))
            }
        };
        value.map(Words::Value).map_err(|reason| Miss::new(reason, span))
    }

    fn bind(
        &self,
        entry: usize,
        direct: &Words<'_, W::Id>,
        indirect: &Words<'_, W::Id>,
    ) -> Result<(Option<Binding<W::Id>>, Option<Binding<W::Id>>), Miss<W::Id>> {
        let binder = |slot, pool: &Pool, single| Binder {
            scene: self.scene,
            tokens: self.tokens,
            pool: self.lexicon.things(*pool),
            slot,
            lender: self.scene.commands.at(entry).lender(),
            pins: self.pins,
            single,
        };
        Ok(match (direct, indirect) {
            (
                Words::Things(slot, pool, phrase),
                Words::Things(other_slot, other_pool, other_phrase),
            ) => {
                let other = binder(other_slot, other_pool, true);
                let (direct, indirect) =
                    binder(slot, pool, slot.single).bind_pair(phrase, &other, other_phrase)?;
                (Some(direct), Some(indirect))
            }
            (Words::Things(slot, pool, phrase), _) => {
                (Some(binder(slot, pool, slot.single).bind(phrase, None)?), None)
            }
            (_, Words::Things(slot, pool, phrase)) => {
                (None, Some(binder(slot, pool, true).bind(phrase, None)?))
            }
            _ => (None, None),
        })
    }

    fn byte_before(&self, token: usize) -> usize {
        let body = &self.tokens.list[self.tokens.fronted..token];
        body.last().map_or(self.tokens.rest, |token| token.span.end)
    }

    /// The prepositions that could introduce the missing second object of a reading.
    fn links(&self, reading: &Reading<'_>) -> Vec<String> {
        let forms =
            if reading.link_typed { std::slice::from_ref(reading.form) } else { self.forms };
        let mut alike: Vec<&Form> =
            forms.iter().filter(|form| form.particles == reading.form.particles).collect();
        alike.sort_by_key(|form| form.by_rule);
        let links = alike.into_iter().filter_map(|form| match &form.shape {
            Shape::Two { link, swapped } if reading.link_typed || !swapped => link.clone(),
            _ => None,
        });
        links.collect()
    }

    fn add_modifiers(&self, plan: &mut Plan<W::Id>, reading: &Reading<'_>, end: usize) {
        plan.modifiers.clone_from(&reading.form.particles);
        if let Shape::Two { link: Some(link), .. } = &reading.form.shape {
            plan.modifiers.push(link.clone());
        }
        let in_text = |span: &Range<usize>| {
            plan.free_text.as_ref().is_some_and(|text| text.contains(&span.start))
        };
        let adverbs = self.tokens.adverbs.iter().filter(|span| span.end <= end && !in_text(span));
        let adverbs = adverbs.map(|span| fold(&self.tokens.text[span.clone()]));
        plan.adverbs = adverbs.filter(|adverb| !reading.form.particles.contains(adverb)).collect();
    }

    /// A reading as `explain` shows it: `insert: (t x diamonds) in (box)`.
    fn describe(&self, reading: &Reading<'_>) -> String {
        let object = |span: &Range<usize>| format!("({})", self.tokens.typed(span.clone()));
        let mut parts =
            vec![format!("{}:", self.scene.commands.merged.command(reading.form.entry).key())];
        parts.extend(reading.form.particles.iter().cloned());
        if reading.form.shape != Shape::Alone {
            parts.push(object(&reading.first));
        }
        if let Shape::Two { link, .. } = &reading.form.shape {
            parts.extend(link.iter().cloned().chain([object(&reading.second)]));
        }
        parts.extend(reading.tail.iter().map(|tail| format!("except {}", object(tail))));
        parts.join(" ").trim_end_matches(':').to_owned()
    }
}

fn gap<Id>(reading: &Reading<'_>, slot: &Slot, at: usize) -> Gap<Id> {
    let wants = match slot.takes {
        Takes::Things if slot.fits.requires(Flags::PERSON) => Wants::Person,
        Takes::Things => Wants::Thing,
        Takes::Direction => Wants::Direction,
        Takes::Number => Wants::Number,
        Takes::Text | Takes::Line => Wants::Text,
    };
    let particles = reading.form.particles.clone();
    Gap {
        at,
        wants,
        particles,
        before: Vec::new(),
        links: Vec::new(),
        link_typed: reading.link_typed,
    }
}

fn objects_of<Id: Clone>(
    words: &Words<'_, Id>,
    bound: Option<Binding<Id>>,
) -> SmallVec<[Object<Id>; 1]> {
    match (words, bound) {
        (_, Some(binding)) => binding.things.into_iter().map(Object::Thing).collect(),
        (Words::Value(value), None) => smallvec![value.clone()],
        _ => SmallVec::new(),
    }
}
