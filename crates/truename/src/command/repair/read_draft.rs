//! A draft that reads as a command: what it then costs, and how it is run or offered.
//!
//! Nearly any words can be edited into some command, so a reading must be a convincing one. It is
//! dropped, or costs more, if it lacks an object, does not suit its verb, or only reads because the
//! verb takes any words at all.
//!
//! ```text
//! sya hello  ->  say hello    one slip, but any words would do for `say`, so it is only offered
//! ```

use std::cmp::Reverse;
use std::ops::Range;

use super::Repair;
use super::cost::Cost;
use super::draft::{Draft, as_read};
use crate::command::bind::Pin;
use crate::command::interpret::{Edit, Input, Interpretation, Understood};
use crate::command::scene::Scene;
use crate::command::sentence::{Meaning, Plan, Reading, Tier};
use crate::command::{Command, Object, World};
use crate::names::{english, fold_words};

/// Past the effort of three slips and a rewording, even sure edits add up to a doubt.
const MOST_SURE_EFFORT: usize = 7;

/// In bytes. An offer is never cut short, since the player must see all that they agree to. So a
/// longer one is not made.
const LONGEST_OFFER: usize = 300;

/// A reading that must ask something is a little worse than one that can run.
const ASKS: Cost = Cost::sure(1);

/// A verb that cannot apply is as bad a sign as one more slip.
const UNFIT: Cost = Cost::ONE_WORD;

/// Any words will do for a verb such as `say`, so they are no sign that it was the one meant.
const MENDED_TO_SPEECH: Cost = Cost::doubtful(2);

pub(super) struct ReadDraft<Id> {
    draft: Draft<Id>,
    pub interpretation: Interpretation<Id>,
    /// The draft's, and that of whatever is still amiss with its reading.
    pub cost: Cost,
}

impl<Id: Copy + Eq> ReadDraft<Id> {
    /// `None` if the reading will not do at all.
    pub(super) fn new<W: World<Id = Id>, A>(
        scene: &Scene<'_, W, A>,
        draft: Draft<Id>,
        interpretation: Interpretation<Id>,
    ) -> Option<Self> {
        let own = draft.cost.doubtful_if(draft.cost.effort > MOST_SURE_EFFORT);
        let cost = match &interpretation {
            Interpretation::Command(understood) => {
                own + cost_of_reading(scene, &draft, understood)?
            }
            Interpretation::Tie(_) if own.is_sure() => own + ASKS,
            // An offer must be one command.
            Interpretation::Tie(_) => return None,
        };
        Some(Self { draft, interpretation, cost })
    }

    pub(super) fn act(self) -> Repair<Id> {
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

    /// The line from its verb on. A thing that it only hints at is named in full, so that the
    /// player knows what they are agreeing to.
    pub(super) fn offer<W: World<Id = Id>, A>(self, scene: &Scene<'_, W, A>) -> Option<Input<Id>> {
        let Interpretation::Command(understood) = &self.interpretation else { return None };
        let mut input = self.draft.input;
        let is_chain = input.text[understood.reading.next..].contains(char::is_alphanumeric);
        let mut is_speech = false;
        if let Meaning::Plan(plan) = &understood.reading.meaning {
            is_speech = plan.free_text.is_some();
            let mut hinted = hinted_at(scene, &input.text, plan);
            // From the right, so that no edit moves the next.
            hinted.sort_by_key(|(span, _)| Reverse(span.start));
            for (span, thing) in hinted {
                let name = scene.world.name(thing).definite();
                let at = span.start + name.len() - 1;
                input = input.edited(&Edit::new(span, name));
                input.pins.push(Pin::only(at, thing));
            }
        }
        let mut input = input.edited(&Edit::new(0..understood.start, ""));
        // The marks that end a speech are part of it, and a later command may be one.
        let marks: &[char] = if is_speech || is_chain { &[] } else { &['.', '!', '?', ' '] };
        input.text = as_read(input.text.trim_end_matches(marks));
        input.is_settled = true;
        if input.text.len() <= LONGEST_OFFER { Some(input) } else { None }
    }
}

/// What a reading adds to the cost of its draft. `None` if it will not do at all.
fn cost_of_reading<W: World, A>(
    scene: &Scene<'_, W, A>,
    draft: &Draft<W::Id>,
    understood: &Understood<W::Id>,
) -> Option<Cost> {
    let reading = &understood.reading;
    if !is_convincing(draft, reading) {
        return None;
    }
    let mut cost = Cost::default();
    if reading.rank.is_unfit {
        cost = cost + UNFIT;
    }
    if reading.is_unfinished {
        cost = cost + ASKS;
    }
    let mut entry = understood.named;
    if let Meaning::Plan(plan) = &reading.meaning {
        entry = Some(plan.entry);
        cost = cost + cost_of_free_text(draft, understood, plan)?;
        if draft.is_a_guess() {
            // Of two cuts, the better is the one that keeps the noun.
            cost.effort += hinted_at(scene, &draft.input.text, plan).len();
        }
    }
    match entry {
        Some(entry) => Some(cost + cost_of_command(draft, understood, scene.command(entry))?),
        None => Some(cost),
    }
}

fn is_convincing<Id: Clone>(draft: &Draft<Id>, reading: &Reading<Id>) -> bool {
    if draft.is_a_guess() && (reading.rank.is_unfit || reading.is_unfinished) {
        return false;
    }
    // A slip that is mended to `and` or to `then` must not leave half a command before it.
    if reading.is_unfinished && draft.changed.iter().any(|span| span.start >= reading.end) {
        return false;
    }
    // Nor may a slip be mended into the verb of a command that has not been read.
    if draft.changed.iter().any(|span| !span.is_empty() && span.start >= reading.next) {
        return false;
    }
    // Words that an edit has brought together must not be taken for two objects.
    !(draft.is_reshaped && reading.rank.tier == Tier::Adjacent)
}

fn cost_of_free_text<Id: Clone>(
    draft: &Draft<Id>,
    understood: &Understood<Id>,
    plan: &Plan<Id>,
) -> Option<Cost> {
    let speech = match &plan.free_text {
        Some(speech) if !speech.is_empty() => speech,
        _ => return Some(Cost::default()),
    };
    // What a player says is never changed.
    if draft.changed.iter().any(|span| span.start <= speech.end && speech.start < span.end) {
        return None;
    }
    // A guess that ends in `find some words` has explained nothing.
    if draft.is_a_guess() && understood.named != Some(plan.entry) {
        return None;
    }
    Some(if draft.has_changed(&understood.verb_span()) {
        MENDED_TO_SPEECH
    } else {
        Cost::default()
    })
}

fn cost_of_command<Id: Clone, A>(
    draft: &Draft<Id>,
    understood: &Understood<Id>,
    command: &Command<A>,
) -> Option<Cost> {
    // A game's own reply to an unknown verb takes any line, so it has understood nothing.
    if command.is_system() {
        return None;
    }
    // `plugh` is not the start of a sentence about a plug.
    if command.is_minor()
        && understood.reading.is_unfinished
        && draft.has_changed(&understood.verb_span())
    {
        return None;
    }
    // `Jon` may be someone who is not here, and not a slip for John.
    let may_wrong_someone = draft.guesses_a_name && !command.is_passive();
    // What may not be abbreviated, such as `quit`, may not be guessed at either. Nor may `again`,
    // which could do anything.
    let is_risky = command.is_exact() || (command.is_builtin() && !command.is_exit());
    Some(Cost::default().doubtful_if(may_wrong_someone).doubtful_if(is_risky))
}

/// The single things that a command names without their nouns or a pronoun, each with its words.
fn hinted_at<W: World, A>(
    scene: &Scene<'_, W, A>,
    text: &str,
    plan: &Plan<W::Id>,
) -> Vec<(Range<usize>, W::Id)> {
    let direct = if plan.plural { None } else { plan.direct.first() };
    let mut hinted = Vec::new();
    for (object, span) in [direct, plan.indirect.as_ref()].into_iter().zip(&plan.objects) {
        let Some(thing) = object.and_then(Object::thing) else { continue };
        let (name, words) = (scene.world.name(thing), fold_words(&text[span.clone()]));
        let hints = words
            .iter()
            .any(|word| english::function(word).is_none() && name.has_word(word, false));
        if hints && !words.iter().any(|word| name.has_noun(word)) {
            hinted.push((span.clone(), thing));
        }
    }
    hinted
}
