//! Collecting what happens during a command, and telling it once the command is over.
//!
//! 1. An effect records an [`Event`]: a message, who is to be told, and what each could not see
//!    then.
//! 2. When the command is over, each event is joined to an earlier one that differs only in its
//!    first objects.
//! 3. Each is rendered for each of its listeners.
//!
//! So `take coins`, which is four calls with an event each, reads "You take four gold coins."

use truename::command::{Flags, Wording, World, visible_within};
use truename::internal::horizon;

use super::view::View;
use super::{Cause, Message, Passage, Reply};
use crate::state::{State, ThingId};

/// How many events back a like one is looked for. Without a bound, a command that acts on many
/// things in many ways would take quadratic time.
const MOST_LOOKED_BACK: usize = 16;

/// One message, and who is to be told.
#[derive(Clone, Debug)]
pub(super) struct Event {
    pub actor: ThingId,
    pub message: Message,
    pub audience: Vec<Listener>,
    /// Part of a needed step.
    pub is_aside: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Listener {
    pub player: ThingId,
    /// The things in the message that they could not perceive when it happened.
    unseen: Vec<ThingId>,
}

impl Listener {
    /// One who is told every name.
    pub(super) fn new(player: ThingId) -> Self {
        Self { player, unseen: Vec::new() }
    }
}

/// The other players who are in a position to notice what `actor` does.
pub(super) fn witnesses(state: &State, actor: ThingId, message: &Message) -> Vec<Listener> {
    // A game with one player need not search the room.
    if state.characters().all(|character| character == actor) {
        return Vec::new();
    }
    let mut witnesses = Vec::new();
    for player in visible_within(state, horizon(state, actor), actor) {
        if state.is_played(player) {
            let mentioned = message.things().chain([actor]);
            let unseen = mentioned.filter(|&thing| !can_name(state, player, thing)).collect();
            witnesses.push(Listener { player, unseen });
        }
    }
    witnesses
}

fn can_name(state: &State, witness: ThingId, thing: ThingId) -> bool {
    thing == witness
        || state.is_room(thing)
        || (state.is_entry(thing) && !state.is(thing, Flags::HIDDEN))
        || state.perceives(witness, thing)
}

#[derive(Debug, Default)]
pub(super) struct Narration {
    pub events: Vec<Event>,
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
            event.render_for_each(state, wording, |player, passage| {
                if player == reader {
                    add_passage(&mut reply.passages, passage);
                } else if !passage.text.is_empty() {
                    reply.heard.push((player, passage.text));
                    reply.causes.push(Cause { styles: passage.styles, ..*cause });
                }
            });
        }
    }
}

/// A passage with no text can still have the one before it pause.
fn add_passage(passages: &mut Vec<Passage>, passage: Passage) {
    if !passage.text.is_empty() {
        passages.push(passage);
    } else if let Some(last) = passages.last_mut() {
        last.pauses |= passage.pauses;
    }
}

impl Event {
    fn render_for_each(
        &self,
        state: &State,
        wording: &Wording,
        mut tell: impl FnMut(ThingId, Passage),
    ) {
        // Those whom it is not about, and who saw the same, are told the same.
        let mut for_bystanders: Option<(&[ThingId], Passage)> = None;
        for Listener { player, unseen } in &self.audience {
            let is_bystander = !self.is_about(*player);
            if is_bystander
                && let Some((same, passage)) = &for_bystanders
                && same == unseen
            {
                tell(*player, passage.clone());
                continue;
            }
            let view = View { state, actor: self.actor, observer: *player, unseen };
            let passage = self.message.render(wording, &view);
            if is_bystander {
                for_bystanders = Some((unseen, passage.clone()));
            }
            tell(*player, passage);
        }
    }

    fn is_about(&self, player: ThingId) -> bool {
        player == self.actor || self.message.things().any(|thing| thing == player)
    }

    fn is_like(&self, other: &Self) -> bool {
        self.actor == other.actor
            && self.is_aside == other.is_aside
            && self.audience == other.audience
            && self.message.differs_only_in_direct(&other.message)
    }
}

fn joined(events: Vec<Event>, wording: &Wording) -> Vec<Event> {
    let mut told: Vec<Event> = Vec::with_capacity(events.len());
    for event in events {
        let Some(at) = position_of_like(&told, &event, wording) else {
            told.push(event);
            continue;
        };
        let objects = event.message.direct.unwrap_or_default();
        told[at].message.direct.get_or_insert_default().extend(objects);
        // The steps that this event needed come before it.
        if !event.is_aside && told.last().is_some_and(|last| last.is_aside) {
            told[at..].rotate_left(1);
        }
    }
    told
}

/// The event to which another can be joined. Nothing is joined across a message that is not part of
/// a list, since that would change the order in which things are told.
fn position_of_like(told: &[Event], event: &Event, wording: &Wording) -> Option<usize> {
    for (at, earlier) in told.iter().enumerate().rev().take(MOST_LOOKED_BACK) {
        if !earlier.message.lists_things(wording) {
            return None;
        }
        if earlier.is_like(event) && event.message.lists_things(wording) {
            return Some(at);
        }
    }
    None
}
