//! Collecting what happens during a command, and telling it once the command is over.
//!
//! Waiting lets four calls of `take` read as "You take four gold coins."

use truename::command::{Flags, Wording, World, visible_within};

use super::view::View;
use super::{Cause, Message, Passage, Reply};
use crate::state::{PLAYED, State, ThingId};

/// One message, and who is to be told.
#[derive(Clone, Debug)]
pub(super) struct Event {
    pub actor: ThingId,
    pub message: Message,
    /// Each listener, with the things in the message that they could not perceive.
    pub audience: Vec<(ThingId, Vec<ThingId>)>,
    /// Part of a needed step.
    pub is_aside: bool,
}

#[derive(Debug, Default)]
pub(super) struct Narration {
    pub events: Vec<Event>,
}

impl Event {
    /// The other players who are in a position to notice what `actor` does.
    pub(super) fn witnesses(
        state: &State,
        actor: ThingId,
        message: &Message,
    ) -> Vec<(ThingId, Vec<ThingId>)> {
        let near = visible_within(state, truename::internal::horizon(state, actor), actor);
        let unseen_by = |witness: ThingId| {
            let mentioned = message.things().chain([actor]);
            mentioned
                .filter(|&thing| {
                    let is_known = state.is_room(thing)
                        || (state.is_entry(thing) && !state.is(thing, Flags::HIDDEN));
                    thing != witness && !is_known && !state.perceives(witness, thing)
                })
                .collect()
        };
        near.into_iter()
            .filter(|&thing| state.is(thing, PLAYED))
            .map(|witness| (witness, unseen_by(witness)))
            .collect()
    }
}

impl Narration {
    /// Tells everything so far. `reader` is whose reply it is; the rest goes to `reply.heard`.
    pub(super) fn flush(
        &mut self,
        state: &State,
        wording: &Wording,
        reader: ThingId,
        cause: &Cause,
        reply: &mut Reply,
    ) {
        for event in joined(std::mem::take(&mut self.events), wording) {
            // Those whom it is not about, and who saw the same, are told the same.
            let mut for_bystanders: Option<(&[ThingId], Passage)> = None;
            for (observer, unseen) in &event.audience {
                let view = View { state, actor: event.actor, observer: *observer, unseen };
                let is_bystander = *observer != event.actor
                    && event.message.things().all(|thing| thing != *observer);
                let passage = match &for_bystanders {
                    Some((same, told)) if is_bystander && same == unseen => told.clone(),
                    _ if !is_bystander => event.message.render(wording, &view),
                    _ => for_bystanders
                        .insert((unseen, event.message.render(wording, &view)))
                        .1
                        .clone(),
                };
                match passage.text.is_empty() {
                    true if passage.pauses && *observer == reader => {
                        reply.passages.last_mut().into_iter().for_each(|last| last.pauses = true);
                    }
                    true => {}
                    false if *observer == reader => reply.passages.push(passage),
                    false => {
                        reply.heard.push((*observer, passage.text));
                        reply.causes.push(Cause { styles: passage.styles, ..*cause });
                    }
                }
            }
        }
    }
}

/// Joins each event to a like one before it, unless something that is not part of a list has been
/// said in between.
fn joined(events: Vec<Event>, wording: &Wording) -> Vec<Event> {
    const LOOK_BACK: usize = 16;
    let mut told: Vec<Event> = Vec::with_capacity(events.len());
    for event in events {
        let is_like = |earlier: &Event| {
            (earlier.actor, earlier.is_aside, &earlier.audience)
                == (event.actor, event.is_aside, &event.audience)
                && earlier.message.differs_only_in_direct(&event.message)
        };
        let recent = told.iter().enumerate().rev().take(LOOK_BACK);
        let like = recent
            .take_while(|(_, earlier)| earlier.message.lists_things(wording))
            .find(|(_, earlier)| is_like(earlier));
        let Some((at, _)) = like.filter(|_| event.message.lists_things(wording)) else {
            told.push(event);
            continue;
        };
        told[at]
            .message
            .direct
            .get_or_insert_default()
            .extend(event.message.direct.into_iter().flatten());
        // The steps that this event needed come before it.
        if !event.is_aside && told.last().is_some_and(|last| last.is_aside) {
            told[at..].rotate_left(1);
        }
    }
    told
}
