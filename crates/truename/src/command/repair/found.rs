//! A draft that is a command: what it costs, and how it is run or offered.

use std::ops::Range;

use super::Repair;
use super::draft::{Cost, Draft, as_read};
use crate::command::bind::Pin;
use crate::command::grammar::MINOR;
use crate::command::interpret::{Edit, Input, Interpretation, Understood};
use crate::command::scene::Scene;
use crate::command::sentence::{Meaning, Plan, Tier};
use crate::command::{Object, World};
use crate::names::{english, fold, words};

/// Past the effort of three slips and a little more, even sure edits add up to a doubt.
const MOST_SURE_EFFORT: usize = 7;

/// An offer is never cut short, so a longer one is not made.
const LONGEST_OFFER: usize = 300;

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
        let mut cost = draft.cost;
        cost.doubts += usize::from(cost.effort > MOST_SURE_EFFORT);
        match &interpretation {
            Interpretation::Command(understood) => {
                cost = cost + cost_of(scene, &draft, understood)?
            }
            Interpretation::Tie(_) if cost.doubts == 0 => cost.effort += 1,
            Interpretation::Tie(_) => return None,
        }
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

    /// The line from its verb on. A thing that it only hints at is named in full, so that the player
    /// knows what they are agreeing to.
    pub(super) fn offer<W: World<Id = Id>, A>(self, scene: &Scene<'_, W, A>) -> Option<Input<Id>> {
        let Interpretation::Command(understood) = &self.interpretation else { return None };
        let mut input = self.draft.input;
        let is_chain = input.text[understood.reading.next..].contains(char::is_alphanumeric);
        if let Meaning::Plan(plan) = &understood.reading.meaning {
            let mut hinted = hinted_at(scene, &input.text, plan);
            hinted.sort_by_key(|(span, _)| std::cmp::Reverse(span.start));
            for (span, thing) in hinted {
                let name = scene.world.name(thing).definite();
                let at = span.start + name.len() - 1;
                input = input.edited(&Edit::new(span, name));
                input.pins.push(Pin::only(at, thing));
            }
        }
        let mut input = input.edited(&Edit::new(0..understood.start, ""));
        // The marks that end a speech are part of it, and a later command may be one.
        let is_speech = self.interpretation.plan().is_some_and(|plan| plan.free_text.is_some());
        let marks: &[char] = if is_speech || is_chain { &[] } else { &['.', '!', '?', ' '] };
        input.text = as_read(input.text.trim_end_matches(marks));
        input.is_settled = true;
        Some(input).filter(|input| input.text.len() <= LONGEST_OFFER)
    }
}

/// What a reading adds to the cost of its draft. `None` if it will not do at all.
fn cost_of<W: World, A>(
    scene: &Scene<'_, W, A>,
    draft: &Draft<W::Id>,
    understood: &Understood<W::Id>,
) -> Option<Cost> {
    let reading = &understood.reading;
    let is_guess = draft.cost.doubts > 0 || draft.is_reshaped;
    if is_guess && (reading.rank.is_unfit || reading.is_unfinished) {
        return None;
    }
    // A slip that is mended to `and` or to `then` must not leave half a command before it.
    if reading.is_unfinished && draft.changed.iter().any(|span| span.start >= reading.end) {
        return None;
    }
    // Nor may a slip be mended into the verb of a command that has not been read.
    if draft.changed.iter().any(|span| !span.is_empty() && span.start >= reading.next) {
        return None;
    }
    // Words that an edit has brought together must not be taken for two objects.
    if draft.is_reshaped && reading.rank.tier == Tier::Adjacent {
        return None;
    }
    let mut cost =
        Cost::sure(2 * usize::from(reading.rank.is_unfit) + usize::from(reading.is_unfinished));
    let mut entry = understood.named;
    if let Meaning::Plan(plan) = &reading.meaning {
        entry = Some(plan.entry);
        if is_guess {
            cost.effort += hinted_at(scene, &draft.input.text, plan).len();
        }
        if let Some(speech) = plan.free_text.as_ref().filter(|speech| !speech.is_empty()) {
            let touches = |span: &Range<usize>| span.start <= speech.end && speech.start < span.end;
            if draft.changed.iter().any(touches) {
                return None;
            }
            // A guess that ends in `find some words` has explained nothing.
            if is_guess && understood.named != entry {
                return None;
            }
            // Any words will do for such a verb, so they are no sign that it was the one meant.
            if draft.has_changed(&(understood.start..understood.rest)) {
                cost = cost + Cost::doubtful(2);
            }
        }
    }
    if let Some(command) = entry.map(|entry| scene.commands.merged.command(entry)) {
        if command.is_system() {
            return None;
        }
        // `plugh` is not the start of a sentence about a plug.
        let is_verb_changed = draft.has_changed(&(understood.start..understood.rest));
        if is_verb_changed && reading.is_unfinished && command.category_name() == MINOR {
            return None;
        }
        // `Jon` may be someone who is not here, and not a slip for John.
        cost.doubts += usize::from(draft.guesses_a_name && !command.is_passive());
        // What may not be abbreviated, such as `quit`, may not be guessed at either. Nor may `again`,
        // which could do anything.
        let is_too_risky =
            command.abbreviation_rank().is_none() || (command.is_builtin() && !command.is_exit());
        cost.doubts += usize::from(is_too_risky);
    }
    Some(cost)
}

/// The single things that a command names without their nouns or a pronoun, each with its words.
fn hinted_at<W: World, A>(
    scene: &Scene<'_, W, A>,
    text: &str,
    plan: &Plan<W::Id>,
) -> Vec<(Range<usize>, W::Id)> {
    let direct = plan.direct.first().filter(|_| !plan.plural);
    let mut hinted = Vec::new();
    for (object, span) in [direct, plan.indirect.as_ref()].into_iter().zip(&plan.objects) {
        let Some(thing) = object.and_then(Object::thing) else { continue };
        let (name, typed) = (scene.world.name(thing), &text[span.clone()]);
        let folded: Vec<String> = words(typed).map(|word| fold(&typed[word.span])).collect();
        let is_in_name = |word: &String| name.usages_begun_by(word).next().is_some();
        let hints = folded.iter().any(|word| english::function(word).is_none() && is_in_name(word));
        if hints && !folded.iter().any(|word| name.has_noun(word)) {
            hinted.push((span.clone(), thing));
        }
    }
    hinted
}
