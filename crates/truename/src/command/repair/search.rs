//! Reading drafts, the cheapest first, until one is a command.

use super::draft::{Cost, Draft, as_read};
use super::stuck::{Folded, Stuck};
use super::{Repairs, descriptions, phrasing, slips, synonyms, talk, trimming};
use crate::command::grammar::MINOR;
use crate::command::interpret::{Edit, Input, Interpretation, Understood, interpret_further};
use crate::command::problem::{Failure, Place};
use crate::command::scene::Scene;
use crate::command::sentence::{Meaning, Tier};
use crate::command::{Object, Problem, Searched, World};
use crate::names::{english, fold};

/// Each draft costs a parse.
const MOST_DRAFTS: usize = 40;

/// The parsing work that all the drafts of one command share. An everyday one needs some tens.
const WORK: u32 = 3_000;

/// Past the effort of three slips and a little more, even sure edits add up to a doubt.
const MOST_SURE_EFFORT: usize = 7;

/// An offer is never cut short, so a longer one is not made.
const LONGEST_OFFER: usize = 300;

/// What is to be done about a command that failed.
pub(crate) enum Repair<Id> {
    /// Nobody would dispute this reading of it.
    Act(Input<Id>, Box<Interpretation<Id>>),
    /// This may be what was meant. It starts at its verb, and has the rest of the line.
    Offer(Input<Id>, Failure<Id>),
    /// Nothing helps. This is the line at its clearest, and why that fails.
    Refuse(Input<Id>, Failure<Id>),
}

pub(crate) fn repair<W: World, A>(
    scene: &Scene<'_, W, A>,
    allowed: Repairs,
    input: &Input<W::Id>,
    failure: Failure<W::Id>,
) -> Repair<W::Id> {
    let mut search = Search::new(scene, allowed);
    if is_about_words(&failure.problem) {
        search.propose(Draft::new(input.clone()), failure.clone());
        search.run();
    }
    match search.best() {
        Some(found) if found.cost.doubts == 0 && allowed.contains(Repairs::UNASKED) => found.act(),
        Some(found) => match found.offer() {
            Some(offer) => Repair::Offer(offer, failure),
            None => Repair::Refuse(input.clone(), failure),
        },
        None => {
            let (input, failure) = search.clearest.unwrap_or((input.clone(), failure));
            let failure = as_unimportant(scene, &input, failure);
            Repair::Refuse(input, failure)
        }
    }
}

/// A better reading of a command that was understood, but only because its verb takes any words or
/// any person: `go to the kichen`, `tell me about the cape`.
pub(crate) fn reconsider<W: World, A>(
    scene: &Scene<'_, W, A>,
    allowed: Repairs,
    input: &Input<W::Id>,
    understood: &Understood<W::Id>,
) -> Option<Repair<W::Id>> {
    let Meaning::Plan(plan) = &understood.reading.meaning else { return None };
    let is_me = |object: &Object<W::Id>| object.thing() == Some(scene.actor);
    let is_catch_all = plan.free_text.is_some()
        && understood.named != Some(plan.entry)
        && scene.commands.merged.command(plan.entry).category_name() == MINOR;
    let is_about_me =
        plan.indirect.is_some() && plan.direct.iter().chain(&plan.indirect).any(is_me);
    if !(is_catch_all || is_about_me) || !allowed.contains(Repairs::UNASKED) {
        return None;
    }
    let words = understood.rest..understood.reading.end;
    let place = Place { word: words.clone(), phrase: words.clone(), command_end: words.end };
    let failure = Failure { problem: Problem::Inquiry, place: Some(place) };
    let (draft, folded) = (Draft::new(input.clone()), Folded::new(&input.text));
    let mut stuck = Stuck::new(scene, &draft, &folded, &failure)?;
    if is_catch_all && allowed.contains(Repairs::SLIPS) && stuck.first_reversal().is_none() {
        slips::mend(&mut stuck);
    }
    if is_about_me && allowed.contains(Repairs::PHRASING) {
        phrasing::answer_question(&mut stuck);
    }
    // With nothing more allowed, a draft that fails is a dead end.
    let mut search = Search::new(scene, Repairs::empty());
    search.drafts = stuck.proposals;
    search.run();
    search.best().filter(|found| found.cost.doubts == 0).map(Found::act)
}

/// The command that may have been meant by one whose verb could not apply, and which the game has
/// refused: `put the matches on the bag`.
pub(crate) fn after_refusal<W: World, A>(
    scene: &Scene<'_, W, A>,
    allowed: Repairs,
    input: &Input<W::Id>,
) -> Option<Input<W::Id>> {
    let words = 0..input.text.len();
    let place = Place { word: words.clone(), phrase: words.clone(), command_end: words.end };
    let failure = Failure { problem: Problem::Inquiry, place: Some(place) };
    let (draft, folded) = (Draft::new(input.clone()), Folded::new(&input.text));
    let mut stuck = Stuck::new(scene, &draft, &folded, &failure)?;
    if allowed.contains(Repairs::PHRASING) && stuck.first_reversal().is_none() {
        phrasing::swap_in_and_on(&mut stuck);
    }
    let mut search = Search::new(scene, Repairs::empty());
    search.drafts = stuck.proposals;
    search.run();
    search.best()?.offer()
}

/// Other problems come of words that were well understood.
fn is_about_words<Id>(problem: &Problem<Id>) -> bool {
    matches!(
        problem,
        Problem::UnknownVerb { .. }
            | Problem::NotFound { .. }
            | Problem::Leftover { .. }
            | Problem::NotADirection { .. }
            | Problem::OnlyOne { .. }
            | Problem::Inquiry
            | Problem::Negation
            | Problem::Empty
    )
}

/// The game has just spoken of a noun that is in the room's description, so it must not deny it.
fn as_unimportant<W: World, A>(
    scene: &Scene<'_, W, A>,
    input: &Input<W::Id>,
    mut failure: Failure<W::Id>,
) -> Failure<W::Id> {
    if let Problem::NotFound { words, searched: Searched::Nearby } = &failure.problem
        && let Some(place) = &failure.place
        && let Some(noun) = Folded::new(&input.text[place.phrase.clone()]).texts().last()
        && scene.room_mentions(noun)
        && !scene.perceived().iter().any(|&thing| scene.world.name(thing).has_noun(noun))
    {
        failure.problem = Problem::Unimportant { words: words.clone() };
    }
    failure
}

/// A draft that is a command. Its cost includes what is still amiss with it.
struct Found<Id> {
    draft: Draft<Id>,
    interpretation: Interpretation<Id>,
    cost: Cost,
}

impl<Id: Clone> Found<Id> {
    fn act(self) -> Repair<Id> {
        let mut input = self.draft.input;
        if let Interpretation::Command(understood) = &self.interpretation {
            let (start, end) = (understood.start, understood.reading.end);
            // An edit that only shows where the next command begins leaves nothing to say.
            if self.draft.changed.iter().any(|span| span.start < end || span.is_empty()) {
                input.read_as = Some(as_read(&input.text[start..end]));
            }
        }
        Repair::Act(input, Box::new(self.interpretation))
    }

    fn offer(self) -> Option<Input<Id>> {
        let Interpretation::Command(understood) = &self.interpretation else { return None };
        let mut input = self.draft.input.edited(&Edit::new(0..understood.start, ""));
        let mut text = as_read(&input.text);
        // A full stop that ends a speech is part of it.
        if self.interpretation.plan().is_none_or(|plan| plan.free_text.is_none()) {
            text.truncate(text.trim_end_matches(['.', '!', '?', ' ']).len());
        }
        (input.text, input.is_settled) = (text, true);
        Some(input).filter(|input| input.text.len() <= LONGEST_OFFER)
    }
}

struct Search<'s, W: World, A> {
    scene: &'s Scene<'s, W, A>,
    allowed: Repairs,
    /// Those that have yet to be read.
    drafts: Vec<Draft<W::Id>>,
    /// Drafts that failed, for which doubtful edits have yet to be proposed. Most lines need none.
    unguessed: Vec<(Draft<W::Id>, Failure<W::Id>)>,
    found: Vec<Found<W::Id>>,
    /// A sure draft whose failure says more than the line's own: `tkae unicorn` lacks a unicorn.
    clearest: Option<(Input<W::Id>, Failure<W::Id>)>,
}

impl<'s, W: World, A> Search<'s, W, A> {
    fn new(scene: &'s Scene<'s, W, A>, allowed: Repairs) -> Self {
        let (drafts, unguessed, found) = (Vec::new(), Vec::new(), Vec::new());
        Self { scene, allowed, drafts, unguessed, found, clearest: None }
    }

    fn run(&mut self) {
        let scene = self.scene;
        scene.set_allowance(WORK);
        let mut seen: Vec<String> = Vec::new();
        while seen.len() < MOST_DRAFTS && !scene.is_spent() {
            let Some(draft) = self.next_draft() else { break };
            if draft.input.pins.is_empty() && seen.contains(&draft.input.text) {
                continue;
            }
            seen.push(draft.input.text.clone());
            match scene.quietly(|| interpret_further(scene, &draft.input)) {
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
        if self.found.is_empty() && self.drafts.iter().all(|draft| draft.cost.doubts > 0) {
            for (draft, failure) in std::mem::take(&mut self.unguessed) {
                self.propose_by(guess, &draft, &failure);
            }
        }
        let at = (0..self.drafts.len()).min_by_key(|&at| self.drafts[at].cost.order())?;
        let cost = self.drafts[at].cost.order();
        if self.found.iter().any(|found| found.cost.order() < cost) {
            return None;
        }
        Some(self.drafts.remove(at))
    }

    fn propose(&mut self, draft: Draft<W::Id>, failure: Failure<W::Id>) {
        self.propose_by(mend, &draft, &failure);
        self.unguessed.push((draft, failure));
    }

    fn propose_by(
        &mut self,
        kinds: fn(&mut Stuck<'_, W, A>, Repairs),
        draft: &Draft<W::Id>,
        failure: &Failure<W::Id>,
    ) {
        let folded = Folded::new(&draft.input.text);
        if let Some(mut stuck) = Stuck::new(self.scene, draft, &folded, failure) {
            kinds(&mut stuck, self.allowed);
            self.drafts.append(&mut stuck.proposals);
        }
    }

    fn note_if_clearest(&mut self, draft: &Draft<W::Id>, failure: &Failure<W::Id>) {
        let (Problem::NotFound { .. }, Some(place)) = (&failure.problem, &failure.place) else {
            return;
        };
        let is_past_the_edits = draft.changed.iter().all(|span| span.end <= place.phrase.start);
        // `what is love` is no question about some missing love.
        let noun = fold(&draft.input.text[place.word.clone()]);
        let is_a_thing = english::is_everyday_noun(&noun) || self.scene.room_mentions(&noun);
        if draft.cost.doubts == 0 && is_past_the_edits && is_a_thing && self.clearest.is_none() {
            self.clearest = Some((draft.input.clone(), failure.clone()));
        }
    }

    fn keep(&mut self, draft: Draft<W::Id>, interpretation: Interpretation<W::Id>) {
        let more = match &interpretation {
            Interpretation::Command(understood) => self.cost_of_reading(&draft, understood),
            Interpretation::Tie(_) => Some(Cost::sure(1)).filter(|_| draft.cost.doubts == 0),
        };
        if let Some(more) = more {
            let is_too_much = draft.cost.effort > MOST_SURE_EFFORT;
            let cost = draft.cost + more + Cost { doubts: usize::from(is_too_much), effort: 0 };
            self.found.push(Found { draft, interpretation, cost });
        }
    }

    /// What a reading adds to the cost of its draft. `None` if it will not do at all.
    fn cost_of_reading(
        &self,
        draft: &Draft<W::Id>,
        understood: &Understood<W::Id>,
    ) -> Option<Cost> {
        let reading = &understood.reading;
        let is_unfinished = matches!(reading.meaning, Meaning::Missing(_));
        let is_flawed = reading.rank.is_unfit || is_unfinished;
        let is_guess = draft.cost.doubts > 0 || draft.is_reshaped;
        // Words that an edit has brought together must not be taken for two objects.
        if (is_guess && is_flawed) || (draft.is_reshaped && reading.rank.tier == Tier::Adjacent) {
            return None;
        }
        let effort = 2 * usize::from(reading.rank.is_unfit) + usize::from(is_unfinished);
        let mut cost = Cost::sure(effort);
        let mut entry = understood.named;
        if let Meaning::Plan(plan) = &reading.meaning {
            entry = Some(plan.entry);
            if let Some(speech) = plan.free_text.as_ref().filter(|speech| !speech.is_empty()) {
                if draft
                    .changed
                    .iter()
                    .any(|span| span.start <= speech.end && speech.start < span.end)
                {
                    return None;
                }
                // Any words will do for such a verb, so they are no sign that it was the one meant.
                if draft.has_changed(&(understood.start..understood.rest)) {
                    cost = cost + Cost::doubtful(2);
                }
            }
        }
        if let Some(command) = entry.map(|entry| self.scene.commands.merged.command(entry)) {
            if command.is_system() {
                return None;
            }
            // What may not be abbreviated, such as `quit`, may not be guessed at either.
            let is_grave = command.is_builtin() || command.abbreviation_rank().is_none();
            cost.doubts += usize::from(is_grave);
        }
        Some(cost)
    }

    /// The cheapest reading. It is in doubt if another as cheap means something else.
    fn best(&mut self) -> Option<Found<W::Id>> {
        let at = (0..self.found.len()).min_by_key(|&at| self.found[at].cost.order())?;
        let mut best = self.found.remove(at);
        let is_rival = |other: &Found<W::Id>| {
            other.cost.order() == best.cost.order()
                && !other.interpretation.means_the_same(&best.interpretation)
        };
        // A search that was cut short may not have reached the rival.
        let is_unfinished = self.drafts.iter().any(|draft| draft.cost.order() <= best.cost.order());
        if self.found.iter().any(is_rival) || is_unfinished {
            best.cost.doubts += 1;
        }
        Some(best)
    }
}

/// Proposes the edits that nobody would dispute.
fn mend<W: World, A>(stuck: &mut Stuck<'_, W, A>, allowed: Repairs) {
    if allowed.contains(Repairs::TALK) {
        talk::mend(stuck);
    }
    let reversal = stuck.first_reversal();
    if !may_edit(stuck, reversal) {
        return;
    }
    if allowed.contains(Repairs::PHRASING) {
        phrasing::mend_opening(stuck);
    }
    if *stuck.problem == Problem::Inquiry {
        return;
    }
    if allowed.contains(Repairs::DESCRIPTIONS) && reversal.is_none() {
        descriptions::mend(stuck);
    }
    if allowed.contains(Repairs::SYNONYMS) && !is_scenery(stuck) {
        synonyms::mend(stuck);
    }
    if allowed.contains(Repairs::SLIPS) {
        slips::mend(stuck);
    }
    if allowed.contains(Repairs::PHRASING) && reversal.is_none() {
        phrasing::mend(stuck);
    }
}

/// Proposes the edits that change or drop a word which might matter.
fn guess<W: World, A>(stuck: &mut Stuck<'_, W, A>, allowed: Repairs) {
    let reversal = stuck.first_reversal();
    if !may_edit(stuck, reversal) {
        return;
    }
    if allowed.contains(Repairs::TALK) {
        talk::guess(stuck);
    }
    if allowed.contains(Repairs::PHRASING) {
        phrasing::guess(stuck);
    }
    if *stuck.problem == Problem::Inquiry {
        return;
    }
    if allowed.contains(Repairs::SYNONYMS) && !is_scenery(stuck) {
        synonyms::guess(stuck);
    }
    if allowed.contains(Repairs::SLIPS) && !is_scenery(stuck) {
        slips::guess(stuck);
    }
    if allowed.contains(Repairs::TRIMMING) && reversal.is_none() {
        trimming::guess(stuck);
    }
}

/// Nothing is repaired in a command that forbids, or from its exceptions on.
fn may_edit<W: World, A>(stuck: &Stuck<'_, W, A>, reversal: Option<usize>) -> bool {
    let is_later_exception = |at: usize| {
        at >= stuck.phrase.end && english::exception([stuck.word(at), "", ""]).is_some()
    };
    *stuck.problem != Problem::Negation && reversal.is_none_or(is_later_exception)
}

/// A word that the room's description has was meant just as it was typed.
fn is_scenery<W: World, A>(stuck: &Stuck<'_, W, A>) -> bool {
    stuck.is_open(stuck.fault) && stuck.scene.room_mentions(stuck.word(stuck.fault))
}
