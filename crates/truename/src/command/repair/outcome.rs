//! What comes of trying to repair a command: it is run, offered or refused.

use super::draft::Draft;
use super::search::{RepairSearch, is_about_words};
use super::{Repairs, phrasing, slips};
use crate::command::interpret::{Input, Interpretation, Understood};
use crate::command::problem::Failure;
use crate::command::scene::Scene;
use crate::command::sentence::Meaning;
use crate::command::tokens::FoldedWords;
use crate::command::{Problem, Searched, World};

/// The parsing work that the repairs of one command may do. An everyday one needs a few hundred.
const WORK: u32 = 4_000;

/// The same for all the commands of a line. It mends a slip in each of the most commands that a
/// line may have, and yet is far short of a full search for each.
pub(crate) const LINE_WORK: u32 = 16_000;

/// What is to be done about a command that failed.
pub(crate) enum Repair<Id> {
    /// Nobody would dispute this reading of it.
    Act(Input<Id>, Box<Interpretation<Id>>),
    /// This may be what was meant. It starts at its verb, and has the rest of the line. There is
    /// no failure if the line could be read some other way.
    Offer(Input<Id>, Option<Failure<Id>>),
    /// Nothing helps. This is the line at its clearest, and why that fails.
    Refuse(Input<Id>, Failure<Id>),
}

/// `line_work` is what is left of the [`LINE_WORK`].
pub(crate) fn repair<W: World, A>(
    scene: &Scene<'_, W, A>,
    allowed: Repairs,
    input: &Input<W::Id>,
    failure: Failure<W::Id>,
    line_work: &mut u32,
) -> Repair<W::Id> {
    let work = WORK.min(*line_work);
    scene.work.set(work);
    let mut search = RepairSearch::new(scene, allowed);
    if is_about_words(&failure.problem) {
        search.propose(Draft::new(input.clone()), failure.clone());
        search.run();
    }
    *line_work -= work - scene.work.left();
    match search.best() {
        Some(found) if found.cost.is_sure() && allowed.contains(Repairs::UNASKED) => found.act(),
        Some(found) => match found.offer(scene) {
            Some(offer) => Repair::Offer(offer, Some(failure)),
            None => Repair::Refuse(input.clone(), failure),
        },
        None => {
            let (input, failure) = search.clearest.unwrap_or_else(|| (input.clone(), failure));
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

    let is_catch_all = plan.free_text.is_some()
        && understood.named != Some(plan.entry)
        && scene.command(plan.entry).is_minor();
    let is_about_me = plan.indirect.is_some() && plan.acts_on(scene.actor);
    if !is_catch_all && !is_about_me {
        return None;
    }
    scene.work.set(WORK);
    // The line has a meaning as it stands, so a draft that fails may be mended no further than a
    // slip.
    let mut search = RepairSearch::new(scene, allowed & Repairs::SLIPS);
    let draft = Draft::new(input.clone());
    if is_catch_all && allowed.contains(Repairs::SLIPS) {
        search.propose_for_whole(&draft, slips::propose_sure);
    }
    if is_about_me && allowed.contains(Repairs::PHRASING) {
        search.propose_for_whole(&draft, phrasing::answer_question);
        search.propose_for_whole(&draft, phrasing::propose_doubtful_opening);
    }
    search.run();
    match search.best()? {
        found if found.cost.is_sure() && allowed.contains(Repairs::UNASKED) => Some(found.act()),
        found => Some(Repair::Offer(found.offer(scene)?, None)),
    }
}

/// The command that may have been meant by one whose verb could not apply, and which the game has
/// refused: `put the matches on the bag`.
pub(crate) fn after_refusal<W: World, A>(
    scene: &Scene<'_, W, A>,
    allowed: Repairs,
    input: &Input<W::Id>,
) -> Option<Input<W::Id>> {
    scene.work.set(WORK);
    let mut search = RepairSearch::new(scene, Repairs::empty());
    if allowed.contains(Repairs::PHRASING) {
        search.propose_for_whole(&Draft::new(input.clone()), phrasing::swap_in_and_on);
    }
    search.run();
    search.best()?.offer(scene)
}

/// The game has just spoken of a noun that is in the room's description, so it must not deny it.
fn as_unimportant<W: World, A>(
    scene: &Scene<'_, W, A>,
    input: &Input<W::Id>,
    mut failure: Failure<W::Id>,
) -> Failure<W::Id> {
    if let Problem::NotFound { words, searched: Searched::Nearby } = &failure.problem
        && let Some(blame) = &failure.blame
        && let Some(noun) = FoldedWords::new(&input.text[blame.phrase.clone()]).texts().last()
        && scene.room_mentions(noun)
        && !scene.is_noun(noun)
    {
        failure.problem = Problem::Unimportant { words: words.clone() };
    }
    failure
}
