//! Reading drafts, the cheapest first, until the best is known.
//!
//! 1. Take the cheapest draft that is waiting, and parse it.
//! 2. If it fails on its words, propose further edits to it. If it reads, keep it.
//! 3. Stop when no waiting draft could beat the best, or be its rival.
//!
//! The search goes on past the first success, since a second that is as near makes both uncertain:
//!
//! ```text
//! take lmap    `take lamp` and `take map` are each one slip away, so the first is only offered
//! ```

use super::cost::Cost;
use super::draft::Draft;
use super::read_draft::ReadDraft;
use super::stuck::Stuck;
use super::{Repairs, kinds, phrasing, slips};
use crate::command::interpret::{Input, Interpretation, interpret_within_allowance};
use crate::command::problem::{Blame, Failure};
use crate::command::scene::Scene;
use crate::command::tokens::FoldedWords;
use crate::command::{Problem, World};
use crate::names::{english, fold};

/// Each draft costs a parse. A slip has only a few mendings, so a line that needs more drafts than
/// this is too far from any command for a repair to be trusted.
const MOST_DRAFTS: usize = 40;

/// The work of looking a draft over and proposing edits, in the parser's units. Without it, drafts
/// that fail at their first word would be nearly free.
const PROPOSING_WORK: u32 = 60;

/// Whether other words might help. Other problems come of words that were well understood.
pub(super) fn is_about_words<Id>(problem: &Problem<Id>) -> bool {
    matches!(
        problem,
        Problem::UnknownVerb { .. }
            | Problem::NotFound { .. }
            | Problem::Leftover { .. }
            | Problem::NotADirection { .. }
            | Problem::OnlyOne { .. }
            | Problem::PronounUnset { .. }
            | Problem::Inquiry
            | Problem::Negation
            | Problem::Empty
    )
}

pub(super) struct RepairSearch<'s, W: World, A> {
    scene: &'s Scene<'s, W, A>,
    allowed: Repairs,
    /// Those that have yet to be read.
    drafts: Vec<Draft<W::Id>>,
    /// Drafts that failed, for which doubtful edits have yet to be proposed. Most lines need none.
    awaiting_doubtful: Vec<(Draft<W::Id>, Failure<W::Id>)>,
    found: Vec<ReadDraft<W::Id>>,
    /// A sure draft whose failure says more than the line's own: `tkae unicorn` lacks a unicorn.
    pub clearest: Option<(Input<W::Id>, Failure<W::Id>)>,
}

impl<'s, W: World, A> RepairSearch<'s, W, A> {
    pub(super) fn new(scene: &'s Scene<'s, W, A>, allowed: Repairs) -> Self {
        let (drafts, awaiting_doubtful, found) = (Vec::new(), Vec::new(), Vec::new());
        Self { scene, allowed, drafts, awaiting_doubtful, found, clearest: None }
    }

    pub(super) fn run(&mut self) {
        let scene = self.scene;
        let mut seen: Vec<String> = Vec::new();
        while seen.len() < MOST_DRAFTS && !scene.work.is_spent() {
            let Some(draft) = self.next_draft() else { break };
            // Two edits can be made in either order. But with pins, one text can mean two things.
            if draft.input.pins.is_empty() && seen.contains(&draft.input.text) {
                continue;
            }
            seen.push(draft.input.text.clone());
            match scene.untraced(|| interpret_within_allowance(scene, &draft.input)) {
                Ok(interpretation) => self.keep(draft, interpretation),
                Err(failure) if is_about_words(&failure.problem) => {
                    self.note_if_clearest(&draft, &failure);
                    self.propose(draft, failure);
                }
                Err(_) => {}
            }
        }
    }

    /// The cheapest draft, unless a reading has been found that it could not even equal.
    fn next_draft(&mut self) -> Option<Draft<W::Id>> {
        if self.found.is_empty() && self.drafts.iter().all(|draft| !draft.cost.is_sure()) {
            for (draft, failure) in std::mem::take(&mut self.awaiting_doubtful) {
                let allowed = self.allowed;
                self.propose_by(|stuck| kinds::propose_doubtful(stuck, allowed), &draft, &failure);
            }
        }
        let at = (0..self.drafts.len())
            .filter(|&at| self.could_matter(self.drafts[at].cost))
            .min_by_key(|&at| self.drafts[at].cost.order())?;
        Some(self.drafts.remove(at))
    }

    /// Whether a draft of this cost could beat the best reading so far, or put it in doubt.
    fn could_matter(&self, cost: Cost) -> bool {
        let best = self.found.iter().map(|found| found.cost).min_by_key(|cost| cost.order());
        best.is_none_or(|best| cost.order() <= best.order() || cost.is_as_near_as_sure(best))
    }

    /// Proposes the sure edits to a draft that has failed, and keeps it for the doubtful round.
    pub(super) fn propose(&mut self, draft: Draft<W::Id>, failure: Failure<W::Id>) {
        let allowed = self.allowed;
        self.propose_by(|stuck| kinds::propose_sure(stuck, allowed), &draft, &failure);
        self.awaiting_doubtful.push((draft, failure));
    }

    /// Proposes edits to a command that did not fail, so that no one word of it is to blame.
    pub(super) fn propose_for_whole(
        &mut self,
        draft: &Draft<W::Id>,
        kind: impl FnOnce(&mut Stuck<'_, W, A>),
    ) {
        let text = &draft.input.text;
        let blame = Blame { word: 0..0, phrase: 0..text.len(), command_end: text.len() };
        let failure = Failure { problem: Problem::Empty, blame: Some(blame) };
        let unless_reversed = |stuck: &mut Stuck<'_, W, A>| {
            if stuck.first_reversal().is_none() {
                kind(stuck);
            }
        };
        self.propose_by(unless_reversed, draft, &failure);
    }

    fn propose_by(
        &mut self,
        propose: impl FnOnce(&mut Stuck<'_, W, A>),
        draft: &Draft<W::Id>,
        failure: &Failure<W::Id>,
    ) {
        if !self.scene.work.spend_many(PROPOSING_WORK) {
            return;
        }
        let folded = FoldedWords::new(&draft.input.text);
        if let Some(mut stuck) = Stuck::new(self.scene, draft, &folded, failure) {
            propose(&mut stuck);
            self.drafts.append(&mut stuck.proposals);
        }
    }

    fn note_if_clearest(&mut self, draft: &Draft<W::Id>, failure: &Failure<W::Id>) {
        let (Problem::NotFound { .. }, Some(blame)) = (&failure.problem, &failure.blame) else {
            return;
        };
        let is_past_the_edits = draft.changed.iter().all(|span| span.end <= blame.phrase.start);
        // `what is love` is no question about some missing love.
        let noun = fold(&draft.input.text[blame.word.clone()]);
        let is_a_thing = english::is_everyday_noun(&noun) || self.scene.room_mentions(&noun);
        if !draft.is_a_guess() && is_past_the_edits && is_a_thing && self.clearest.is_none() {
            self.clearest = Some((draft.input.clone(), failure.clone()));
        }
    }

    fn keep(&mut self, draft: Draft<W::Id>, interpretation: Interpretation<W::Id>) {
        if self.gives_away_a_secret(&draft, &interpretation) {
            return;
        }
        // `put the pan in the corner of the counter` comes down to `in the counter`, and means
        // `on`.
        if draft.is_reshaped
            && !interpretation.is_sound()
            && self.allowed.contains(Repairs::PHRASING)
        {
            self.propose_for_whole(&draft, phrasing::swap_in_and_on);
        }
        // `go to teh yrad` is still only some words to look for, after one slip is mended.
        let speech = interpretation.plan().and_then(|plan| plan.free_text.as_ref());
        if speech.is_some_and(|speech| draft.has_changed(speech))
            && self.allowed.contains(Repairs::SLIPS)
        {
            self.propose_for_whole(&draft, slips::propose_sure);
        }
        self.found.extend(ReadDraft::new(self.scene, draft, interpretation));
    }

    /// Whether it is the edits, and not the player, that name a secret command.
    fn gives_away_a_secret(&self, draft: &Draft<W::Id>, read: &Interpretation<W::Id>) -> bool {
        let Interpretation::Command(understood) = read else { return false };
        if let Some(plan) = read.plan()
            && Some(plan.entry) != understood.named
            && self.scene.command(plan.entry).has_secret_key()
        {
            return true;
        }
        let Some(named) = understood.named else { return false };
        self.scene.command(named).is_secret(&understood.verb)
            && draft.has_changed(&understood.verb_span())
    }

    /// The cheapest reading. It is in doubt if another that is as near means something else.
    pub(super) fn best(&mut self) -> Option<ReadDraft<W::Id>> {
        // A search that was cut short may not have reached a rival.
        let is_unfinished = self.scene.work.is_spent()
            || self.drafts.iter().any(|draft| self.could_matter(draft.cost));
        let at = (0..self.found.len()).min_by_key(|&at| self.found[at].cost.order())?;
        let mut best = self.found.remove(at);
        let is_rival = |other: &ReadDraft<W::Id>| {
            other.cost.is_as_near_as_sure(best.cost)
                && !other.interpretation.means_the_same(&best.interpretation)
        };
        let has_rival = self.found.iter().any(is_rival);
        // `@destory` is nearer to `@destroy`, which must be asked about, than to `destroy`.
        if has_rival
            && let Some(nearer) =
                self.found.iter().position(|one| one.cost.effort < best.cost.effort)
        {
            return Some(self.found.remove(nearer));
        }
        best.cost = best.cost.doubtful_if(has_rival || is_unfinished);
        Some(best)
    }
}
