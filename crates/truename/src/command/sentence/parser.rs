//! Finding the best reading of a sentence.
//!
//! There are four loops, each of which stops at its first success:
//!
//! 1. Words that may be adverbs are first left in, for `hard hat`, and then taken out.
//! 2. The command ends at each of its breaks, the latest first.
//! 3. Each [`Tier`] of shapes is tried, the likeliest first.
//! 4. Each division of that tier is bound.
//!
//! A reading that binds but does not suit the verb is kept until its tier is over, in case a better
//! comes. If nothing binds, the failure that got farthest is reported.
//!
//! ```text
//! put key box    Whole, Empty, Linked   no division
//!                WholeUnfinished        (key box) names nothing
//!                Adjacent               (key) (box) binds
//! ```

use super::attempt::Parser;
use super::divisions::{Division, Layout};
use super::{Reading, ReadingRank, Tier};
use crate::command::bind::{Matcher, Pin};
use crate::command::grammar::Shape;
use crate::command::problem::Failure;
use crate::command::scene::Scene;
use crate::command::sets::Form;
use crate::command::tokens::{Break, Reason, Source, TokenFailure, Tokens};
use crate::command::{Problem, ReadingVerdict, World, limits};

/// Parses and binds a sentence. `pins` holds the answers to earlier questions.
pub(crate) fn parse<W: World, A>(
    scene: &Scene<'_, W, A>,
    source: Source<'_>,
    forms: &[Form],
    pins: &[Pin<W::Id>],
) -> Result<Reading<W::Id>, Failure<W::Id>> {
    let lists = scene.commands.merged.lists_of(forms);
    let mut first_failure = None;
    for names_first in [true, false] {
        let source = Source { lists: &lists, names_first, ..source.clone() };
        let Some(tokens) = Tokens::read(scene, source) else { break };
        // A line with few bytes has few words, and is spared the count.
        if tokens.text.len() > limits::MOST_WORDS && tokens.word_count() > limits::MOST_WORDS {
            return Err(Problem::TooManyWords.into());
        }
        let mut parser =
            Parser { scene, tokens: &tokens, matcher: Matcher::new(scene, &tokens), forms, pins };
        match parser.longest_command() {
            Ok(reading) => return Ok(reading),
            Err(_) if scene.work.is_spent() => return Err(Problem::TooTangled.into()),
            Err(failure) if first_failure.is_none() => {
                first_failure = Some(failure.into_failure(&tokens))
            }
            Err(_) => {}
        }
        if !tokens.kept_adverb {
            break;
        }
    }
    match first_failure {
        Some(failure) => Err(failure),
        // The words before the verb have a full stop in them.
        None => {
            Err(Problem::Leftover { words: source.text[source.front].trim().to_owned() }.into())
        }
    }
}

impl<'s, W: World, A> Parser<'s, W, A> {
    /// The longest command wins: `take bell and pick` is one command before it is two.
    fn longest_command(&mut self) -> Result<Reading<W::Id>, TokenFailure<W::Id>> {
        let tokens = self.tokens;
        let mut farthest = None;
        for &end in &tokens.breaks {
            if self.scene.work.is_spent() {
                break;
            }
            if let Some(reading) = self.best_reading(end, &mut farthest) {
                return Ok(reading);
            }
        }
        let words = if tokens.fronted > 0 { 0..tokens.fronted } else { 0..tokens.list.len() };
        Err(farthest.unwrap_or(TokenFailure::new(Reason::Leftover, words)))
    }

    /// The reading of least rank, of those that stop at `end`. Divisions come tier by tier, so the
    /// search is over once no later one could do better. `farthest` keeps the best failure.
    fn best_reading(
        &mut self,
        end: Break,
        farthest: &mut Option<TokenFailure<W::Id>>,
    ) -> Option<Reading<W::Id>> {
        let (scene, tokens) = (self.scene, self.tokens);
        let layout = Layout { merged: &scene.commands.merged, tokens, forms: self.forms, end };
        let forms = layout.plausible_forms();
        let mut best: Option<Reading<W::Id>> = None;
        for tier in Tier::ALL {
            // `drop 2 coins in purse`, with one in hand, must not turn to those in the purse.
            if tier == Tier::Placed && farthest.as_ref().is_some_and(TokenFailure::is_conclusive) {
                break;
            }
            for division in &layout.divisions(&forms, tier) {
                if !scene.work.spend() {
                    break;
                }
                match self.traced_attempt(division, tier, end) {
                    Ok(reading) if reading.rank == (ReadingRank { tier, is_unfit: false }) => {
                        return Some(reading);
                    }
                    Ok(reading) if best.as_ref().is_some_and(|best| best.rank <= reading.rank) => {}
                    Ok(reading) => best = Some(reading),
                    // `get all chest` does not take the chest just because it is empty.
                    Err(failure) if tier == Tier::Adjacent && failure.parsed && best.is_some() => {
                        *farthest = Some(failure);
                        return None;
                    }
                    // Any words can be cut in two, so it says little that the halves mean nothing.
                    Err(failure)
                        if tier == Tier::Adjacent && !failure.is_about_a_count_or_pronoun() => {}
                    Err(failure) => failure.keep_best(farthest),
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
    ) -> Result<Reading<W::Id>, TokenFailure<W::Id>> {
        self.scene.trace.record(|stages| stages.open_reading(self.describe(division)));
        let attempt = self.attempt(division, tier, end);
        self.scene.trace.record(|stages| {
            stages.close_reading(match &attempt {
                Ok(reading) if reading.rank.is_unfit => ReadingVerdict::Unfit,
                Ok(_) => ReadingVerdict::Bound,
                Err(failure) => {
                    ReadingVerdict::Failed(failure.clone().into_failure(self.tokens).problem)
                }
            });
        });
        attempt
    }

    /// A reading as `explain` shows it: `insert: (t x diamonds) in (box)`.
    fn describe(&self, division: &Division<'_>) -> String {
        let form = division.form;
        let object =
            |span: &std::ops::Range<usize>| format!("({})", self.tokens.typed(span.clone()));
        let mut parts = form.particles.clone();
        if form.shape != Shape::Alone {
            parts.push(object(&division.first));
        }
        if let Shape::Two { link, .. } = &form.shape {
            parts.extend(link.clone());
            parts.push(object(&division.second));
        }
        if let Some(tail) = &division.tail {
            parts.push(format!("except {}", object(tail)));
        }
        let key = self.scene.command(form.entry).key();
        if parts.is_empty() { key.to_owned() } else { format!("{key}: {}", parts.join(" ")) }
    }
}
