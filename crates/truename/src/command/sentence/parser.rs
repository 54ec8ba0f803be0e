//! Finding the best reading of a sentence.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use super::divisions::{Division, Layout};
use super::{Gap, Meaning, Plan, Reading, ReadingRank, Tier, objects, ways};
use crate::command::bind::{Binder, Binding, Matcher, NounPhrase, PhraseReader, Pin, Pool};
use crate::command::grammar::{Shape, Takes};
use crate::command::problem::Failure;
use crate::command::scene::Scene;
use crate::command::sets::{Form, slots};
use crate::command::tokens::{Break, Reason, Source, TokenFailure, Tokens};
use crate::command::{Flags, Object, Problem, Slot, Staff, Verdict, Wants, World, limits};
use crate::names::fold;

/// Parses and binds a sentence. `pins` holds the answers to earlier questions.
pub(crate) fn parse<W: World, A>(
    scene: &Scene<'_, W, A>,
    source: Source<'_>,
    forms: &[Form],
    pins: &[Pin<W::Id>],
) -> Result<Reading<W::Id>, Failure<W::Id>> {
    let lists = scene.commands.merged.lists_of(forms);
    let mut failure = None;
    for names_first in [true, false] {
        let source = Source { lists: &lists, names_first, ..source.clone() };
        let Some(tokens) = Tokens::read(scene, source) else { break };
        if tokens.text.len() > limits::MOST_WORDS && tokens.word_count() > limits::MOST_WORDS {
            return Err(Problem::TooManyWords.into());
        }
        let mut parser =
            Parser { scene, tokens: &tokens, matcher: Matcher::new(scene, &tokens), forms, pins };
        let miss = match parser.run() {
            Ok(reading) => return Ok(reading),
            Err(_) if scene.is_spent() => return Err(Problem::TooTangled.into()),
            Err(miss) => miss,
        };
        failure.get_or_insert_with(|| miss.into_failure(&tokens));
        if !tokens.kept_adverb {
            break;
        }
    }
    let front = source.text[source.front].trim();
    Err(failure.unwrap_or_else(|| Problem::Leftover { words: front.to_owned() }.into()))
}

struct Parser<'s, W: World, A> {
    scene: &'s Scene<'s, W, A>,
    tokens: &'s Tokens<'s>,
    matcher: Matcher<'s, W, A>,
    forms: &'s [Form],
    pins: &'s [Pin<W::Id>],
}

type ReadingResult<Id> = Result<Reading<Id>, TokenFailure<Id>>;

/// One object's words, parsed but not yet bound.
#[expect(
    clippy::large_enum_variant,
    reason = "the large variant is the usual one, and is never stored"
)]
enum ObjectWords<'s, Id> {
    /// The form has no such object.
    Absent,
    Missing(&'s Slot),
    Things(&'s Slot, Pool, NounPhrase<Id>),
    Value(Object<Id>),
    /// A direction, which the words only describe.
    Way(String),
}

impl<'s, W: World, A> Parser<'s, W, A> {
    /// The longest command wins: `take bell and pick` is one command before it is two.
    fn run(&mut self) -> ReadingResult<W::Id> {
        let tokens = self.tokens;
        let mut nearest = None;
        for &end in &tokens.breaks {
            if self.scene.is_spent() {
                break;
            }
            if let Some(reading) = self.best_reading(end, &mut nearest) {
                return Ok(reading);
            }
        }
        let words = if tokens.fronted > 0 { 0..tokens.fronted } else { 0..tokens.list.len() };
        Err(nearest.unwrap_or(TokenFailure::new(Reason::Leftover, words)))
    }

    /// The reading of least rank, of those that stop at `end`. Divisions come tier by tier, so the
    /// search is over once no later one could do better. `nearest` keeps the best miss.
    fn best_reading(
        &mut self,
        end: Break,
        nearest: &mut Option<TokenFailure<W::Id>>,
    ) -> Option<Reading<W::Id>> {
        let (scene, tokens) = (self.scene, self.tokens);
        let layout = Layout { merged: &scene.commands.merged, tokens, forms: self.forms, end };
        let forms = layout.plausible_forms();
        let mut best: Option<Reading<W::Id>> = None;
        for tier in Tier::ALL {
            // `drop 2 coins in purse`, with one in hand, must not turn to those in the purse.
            if tier == Tier::Placed && nearest.as_ref().is_some_and(TokenFailure::is_conclusive) {
                break;
            }
            for division in layout.divisions(&forms, tier).iter().take_while(|_| scene.spend()) {
                match self.traced_attempt(division, tier, end) {
                    Ok(reading) if reading.rank == (ReadingRank { tier, is_unfit: false }) => {
                        return Some(reading);
                    }
                    Ok(reading) if best.as_ref().is_some_and(|best| best.rank <= reading.rank) => {}
                    Ok(reading) => best = Some(reading),
                    // `get all chest` does not take the chest just because it is empty.
                    Err(miss) if tier == Tier::Adjacent && miss.parsed && best.is_some() => {
                        *nearest = Some(miss);
                        return None;
                    }
                    // Any words can be cut in two, so it says little that the halves mean nothing.
                    Err(miss) if tier == Tier::Adjacent && !miss.is_about_a_count_or_pronoun() => {}
                    Err(miss) => miss.keep_best(nearest),
                }
            }
            if best.as_ref().is_some_and(|best| best.rank.tier <= tier) {
                break;
            }
        }
        best
    }

    fn traced_attempt(
        &mut self,
        division: &Division<'s>,
        tier: Tier,
        end: Break,
    ) -> ReadingResult<W::Id> {
        self.scene.record(|stages| stages.open_reading(self.describe(division)));
        let attempt = self.attempt(division, tier, end);
        self.scene.record(|stages| {
            stages.close_reading(match &attempt {
                Ok(reading) if reading.rank.is_unfit => Verdict::Unfit,
                Ok(_) => Verdict::Bound,
                Err(miss) => Verdict::Failed(miss.clone().into_failure(self.tokens).problem),
            });
        });
        attempt
    }

    fn attempt(&mut self, division: &Division<'s>, tier: Tier, end: Break) -> ReadingResult<W::Id> {
        let form = division.form;
        let mut plan = Plan::bare(form.entry);
        let (direct_slot, indirect_slot) = slots(&self.scene.commands.merged, form.entry);
        let (first_slot, second_slot, swapped) = match form.shape {
            Shape::Alone => (None, None, false),
            Shape::One => (direct_slot, None, false),
            Shape::Two { swapped: false, .. } => (direct_slot, indirect_slot, false),
            Shape::Two { swapped: true, .. } => (indirect_slot, direct_slot, true),
        };
        let first =
            self.words(first_slot, division.first.clone(), !swapped, division, end, &mut plan)?;
        let second =
            self.words(second_slot, division.second.clone(), swapped, division, end, &mut plan)?;
        let takes_line =
            [first_slot, second_slot].iter().flatten().any(|slot| slot.takes == Takes::Line);
        let text_end = self.tokens.text.len();
        let (stop, next) = match plan.free_text {
            Some(_) if takes_line => (text_end, text_end),
            _ => (end.end, end.next),
        };

        let (direct, indirect) = if swapped { (&second, &first) } else { (&first, &second) };
        let (direct_bound, indirect_bound) = self.bind(form.entry, direct, indirect)?;
        let bound = || direct_bound.iter().chain(&indirect_bound);
        let mut rank = ReadingRank { tier, is_unfit: bound().any(|binding| !binding.fits) };
        if tier < Tier::Linked && bound().any(|binding| binding.all_of_a_holder) {
            rank.tier = Tier::Unlikely;
        }
        // `climb the ladder` is about the ladder, if the game has one.
        if matches!(first, ObjectWords::Way(_)) || matches!(second, ObjectWords::Way(_)) {
            rank.tier = rank.tier.max(Tier::Unlikely);
        }
        let is_unfinished =
            matches!(first, ObjectWords::Missing(_)) || matches!(second, ObjectWords::Missing(_));
        let done = |meaning| Ok(Reading { meaning, rank, is_unfinished, end: stop, next });
        if tier == Tier::Adjacent {
            // Nothing marks where one object ends, so both must be plainly named and suit the verb.
            let is_indirect_first = (division.first.start > division.second.start) != swapped;
            let leading = if is_indirect_first { &indirect_bound } else { &direct_bound };
            let is_optional = indirect_slot.is_some_and(|slot| slot.optional);
            let lacks_noun = |bound: &Option<Binding<W::Id>>| {
                bound.as_ref().is_some_and(|binding| !binding.by_noun)
            };
            if rank.is_unfit || lacks_noun(leading) || (is_optional && lacks_noun(&indirect_bound))
            {
                return Err(TokenFailure::new(Reason::Leftover, division.second.clone()));
            }
        }
        if let ObjectWords::Missing(slot) = first {
            let at = self.byte_before(division.first.start);
            let other = indirect_bound.iter().chain(&direct_bound).find_map(Binding::sole);
            let links = self.leading_links(form, slot);
            return done(Meaning::Missing(Gap {
                other,
                links,
                ..gap(division, slot, !swapped, at)
            }));
        }
        // What is inside the second object depends on which that is, so it is asked about first.
        let mut ties = bound().filter_map(Binding::question);
        let holder_first = direct_slot.is_some_and(|slot| slot.inside_other);
        if let Some(tie) = if holder_first { ties.next_back() } else { ties.next() } {
            return done(Meaning::Which(tie.clone()));
        }

        plan.plural = direct_bound.as_ref().is_some_and(|binding| binding.plural);
        plan.direct = objects_of(direct, direct_bound);
        plan.indirect = objects_of(indirect, indirect_bound).pop();
        if let ObjectWords::Missing(slot) = second {
            let before: Vec<_> = plan.direct.into_iter().chain(plan.indirect).collect();
            let other = before.last().and_then(Object::thing);
            let links = self.links(division);
            // It belongs before any `please` or `where it was`, unless that is part of some free text.
            let at = if plan.free_text.is_some() { end.end } else { self.byte_before(end.token) };
            let gap = Gap { before, other, links, ..gap(division, slot, swapped, at) };
            return done(Meaning::Missing(gap));
        }
        plan.objects =
            [&division.first, &division.second].map(|span| self.tokens.bytes(span.clone()));
        if swapped {
            plan.objects.reverse();
        }
        self.add_modifiers(&mut plan, division, stop);
        done(Meaning::Plan(plan))
    }

    fn words(
        &mut self,
        slot: Option<&'s Slot>,
        span: Range<usize>,
        is_direct: bool,
        division: &Division<'_>,
        end: Break,
        plan: &mut Plan<W::Id>,
    ) -> Result<ObjectWords<'s, W::Id>, TokenFailure<W::Id>> {
        let (scene, tokens) = (self.scene, self.tokens);
        let tail = division.tail.clone().filter(|_| is_direct);
        let takes_things = slot.is_some_and(|slot| slot.takes == Takes::Things) && !span.is_empty();
        if let Some(tail) = tail.clone().filter(|_| !takes_things) {
            return Err(TokenFailure::new(Reason::Leftover, tail.start - 1..tail.end));
        }
        let Some(slot) = slot else { return Ok(ObjectWords::Absent) };
        let value = match slot.takes {
            _ if span.is_empty() => return Ok(ObjectWords::Missing(slot)),
            Takes::Things => {
                let command = scene.commands.at(division.form.entry);
                let staff = command.command().is_staff().then(Staff::granted);
                let pool = self.matcher.pool(slot, staff);
                // In `get folder cab`, what is taken shows whether the cabinet was meant.
                let (direct_slot, _) = slots(&scene.commands.merged, division.form.entry);
                let is_source = !is_direct && direct_slot.is_some_and(|slot| slot.inside_other);
                let mut reader = PhraseReader {
                    scene,
                    tokens,
                    matcher: &mut self.matcher,
                    slot,
                    key: command.command().key(),
                    pool,
                    lender: command.lender(),
                    staff,
                    places: division.places,
                    exceptions: is_direct && tail.is_none(),
                    nounless: false,
                    is_at_stake: !command.command().is_passive() && !is_source,
                };
                return Ok(ObjectWords::Things(slot, pool, reader.read(span, tail)?));
            }
            Takes::Direction => match objects::direction(scene.commands, tokens, span.clone()) {
                Some(direction) => Ok(Object::Direction(direction)),
                None => match ways::described(scene, tokens, span.clone()) {
                    Some(direction) => return Ok(ObjectWords::Way(direction)),
                    None => Err(Reason::NotADirection),
                },
            },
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
        value.map(ObjectWords::Value).map_err(|reason| TokenFailure::new(reason, span))
    }

    fn bind(
        &self,
        entry: usize,
        direct: &ObjectWords<'_, W::Id>,
        indirect: &ObjectWords<'_, W::Id>,
    ) -> Result<(Option<Binding<W::Id>>, Option<Binding<W::Id>>), TokenFailure<W::Id>> {
        let binder = |slot, pool: &Pool, single| Binder {
            scene: self.scene,
            tokens: self.tokens,
            pool: self.matcher.things(*pool),
            slot,
            key: self.scene.commands.merged.command(entry).key(),
            lender: self.scene.commands.at(entry).lender(),
            pins: self.pins,
            single,
        };
        Ok(match (direct, indirect) {
            (
                ObjectWords::Things(slot, pool, phrase),
                ObjectWords::Things(other_slot, other_pool, other_phrase),
            ) => {
                let other = binder(other_slot, other_pool, true);
                let (direct, indirect) =
                    binder(slot, pool, slot.single).bind_pair(phrase, &other, other_phrase)?;
                (Some(direct), Some(indirect))
            }
            (ObjectWords::Things(slot, pool, phrase), _) => {
                (Some(binder(slot, pool, slot.single).bind(phrase, None)?), None)
            }
            (_, ObjectWords::Things(slot, pool, phrase)) => {
                (None, Some(binder(slot, pool, true).bind(phrase, None)?))
            }
            _ => (None, None),
        })
    }

    fn byte_before(&self, token: usize) -> usize {
        let body = &self.tokens.list[self.tokens.fronted..token];
        body.last().map_or(self.tokens.rest, |token| token.span.end)
    }

    /// The `to` of `talk to`, if the first object is a person who must be introduced by it.
    fn leading_links(&self, form: &Form, slot: &Slot) -> Vec<String> {
        let sentence = self.scene.commands.merged.command(form.entry).sentence();
        let first = sentence.and_then(|sentence| sentence.particles.first());
        let is_needed = form.particles.is_empty() && slot.fits.requires(Flags::PERSON);
        first
            .filter(|word| is_needed && matches!(&***word, "to" | "at" | "with"))
            .cloned()
            .into_iter()
            .collect()
    }

    /// The prepositions that could introduce the missing second object.
    fn links(&self, division: &Division<'_>) -> Vec<String> {
        let forms =
            if division.link_typed { std::slice::from_ref(division.form) } else { self.forms };
        let mut alike: Vec<&Form> =
            forms.iter().filter(|form| form.particles == division.form.particles).collect();
        alike.sort_by_key(|form| form.by_rule);
        let links = alike.into_iter().filter_map(|form| match &form.shape {
            Shape::Two { link, swapped } if *swapped == division.is_swapped() => link.clone(),
            _ => None,
        });
        links.collect()
    }

    fn add_modifiers(&self, plan: &mut Plan<W::Id>, division: &Division<'_>, end: usize) {
        plan.modifiers.clone_from(&division.form.particles);
        if let Shape::Two { link: Some(link), .. } = &division.form.shape {
            plan.modifiers.push(link.clone());
        }
        let in_text = |span: &Range<usize>| {
            plan.free_text.as_ref().is_some_and(|text| text.contains(&span.start))
        };
        let adverbs = self.tokens.adverbs.iter().filter(|span| span.end <= end && !in_text(span));
        let adverbs = adverbs.map(|span| fold(&self.tokens.text[span.clone()]));
        plan.adverbs = adverbs.filter(|adverb| !division.form.particles.contains(adverb)).collect();
    }

    /// A reading as `explain` shows it: `insert: (t x diamonds) in (box)`.
    fn describe(&self, division: &Division<'_>) -> String {
        let object = |span: &Range<usize>| format!("({})", self.tokens.typed(span.clone()));
        let mut parts =
            vec![format!("{}:", self.scene.commands.merged.command(division.form.entry).key())];
        parts.extend(division.form.particles.iter().cloned());
        if division.form.shape != Shape::Alone {
            parts.push(object(&division.first));
        }
        if let Shape::Two { link, .. } = &division.form.shape {
            parts.extend(link.iter().cloned().chain([object(&division.second)]));
        }
        parts.extend(division.tail.iter().map(|tail| format!("except {}", object(tail))));
        parts.join(" ").trim_end_matches(':').to_owned()
    }
}

fn gap<Id>(division: &Division<'_>, slot: &Slot, is_direct: bool, at: usize) -> Gap<Id> {
    let wants = match slot.takes {
        Takes::Things if slot.fits.requires(Flags::PERSON) => Wants::Person,
        Takes::Things => Wants::Thing,
        Takes::Direction => Wants::Direction,
        Takes::Number => Wants::Number,
        Takes::Text | Takes::Line => Wants::Text,
    };
    let particles = division.form.particles.clone();
    Gap {
        at,
        entry: division.form.entry,
        is_direct,
        other: None,
        wants,
        particles,
        before: Vec::new(),
        links: Vec::new(),
        link_typed: division.link_typed,
    }
}

fn objects_of<Id: Clone>(
    words: &ObjectWords<'_, Id>,
    bound: Option<Binding<Id>>,
) -> SmallVec<[Object<Id>; 1]> {
    match (words, bound) {
        (_, Some(binding)) => binding.things.into_iter().map(Object::Thing).collect(),
        (ObjectWords::Value(value), None) => smallvec![value.clone()],
        (ObjectWords::Way(direction), None) => smallvec![Object::Direction(direction.clone())],
        _ => SmallVec::new(),
    }
}
