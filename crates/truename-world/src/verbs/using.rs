//! Wearing, opening, locking, switching and consuming.

use truename::command::{Flags, Object, Outcome, World};

use super::carrying::not_in_hand;
use super::looking::tell_contents;
use crate::engine::{Message, Turn};
use crate::state::{ThingId, Value};

/// A verb that sets or clears one flag.
struct Toggle {
    /// The stem of its messages' ids.
    id: &'static str,
    /// What a thing must be for the verb to apply.
    fits: Flags,
    flag: Flags,
    on: bool,
}

impl Toggle {
    /// `obstacle` is a reason to refuse that counts only if the verb applies and is needed.
    fn apply(&self, turn: &mut Turn<'_>, thing: ThingId, obstacle: Option<Message>) -> Outcome {
        let message = |suffix: &str| Message::new(format!("{}{suffix}", self.id));
        if !turn.is(thing, self.fits) {
            return turn.refuse(message("-unfit"));
        }
        if let Some(bearer) = turn.bearer(turn.actor(), thing) {
            return turn.refuse(Message::new("take-borne").indirect(bearer));
        }
        if turn.is(thing, self.flag) == self.on {
            return turn.already(message("-already"));
        }
        if let Some(obstacle) = obstacle {
            return turn.refuse(obstacle);
        }
        let had_light = turn.has_light(turn.actor());
        turn.set_flags(thing, self.flag, self.on);
        turn.announce(message(""));
        match (had_light, turn.has_light(turn.actor())) {
            (true, false) => turn.tell("dark-now"),
            (false, true) => drop(turn.perform("look", None, None)),
            _ => {}
        }
        Outcome::Done
    }
}

pub(super) fn wear(turn: &mut Turn<'_>, thing: ThingId) -> Outcome {
    let obstacle = not_in_hand(turn, thing);
    Toggle { id: "wear", fits: Flags::WEARABLE, flag: Flags::WORN, on: true }
        .apply(turn, thing, obstacle)
}

pub(super) fn remove(turn: &mut Turn<'_>, thing: ThingId) -> Outcome {
    let obstacle = turn.is_full(turn.actor()).then(|| Message::new("take-full"));
    Toggle { id: "remove", fits: Flags::WEARABLE, flag: Flags::WORN, on: false }
        .apply(turn, thing, obstacle)
}

pub(super) fn open(turn: &mut Turn<'_>, thing: ThingId) -> Outcome {
    let key = turn.indirect().filter(|_| turn.is(thing, Flags::LOCKED | Flags::OPENABLE));
    if key.is_some() && turn.first("unlock", thing, key) == Outcome::Refused {
        return Outcome::Refused;
    }
    let obstacle = turn.is(thing, Flags::LOCKED).then(|| Message::new("open-locked"));
    let reveals = turn.flags(thing).is_opaque() && !turn.is_within(turn.actor(), thing);
    let outcome = Toggle { id: "open", fits: Flags::OPENABLE, flag: Flags::OPEN, on: true }
        .apply(turn, thing, obstacle);
    if outcome == Outcome::Done && reveals && !turn.call().is_implied() {
        tell_contents(turn, thing);
    }
    outcome
}

pub(super) fn close(turn: &mut Turn<'_>, thing: ThingId) -> Outcome {
    Toggle { id: "close", fits: Flags::OPENABLE, flag: Flags::OPEN, on: false }
        .apply(turn, thing, None)
}

pub(super) fn lock(turn: &mut Turn<'_>, thing: ThingId) -> Outcome {
    let obstacle = turn
        .is(thing, Flags::OPEN)
        .then(|| Message::new("is-open"))
        .or_else(|| wrong_key(turn, thing));
    Toggle { id: "lock", fits: Flags::LOCKABLE, flag: Flags::LOCKED, on: true }
        .apply(turn, thing, obstacle)
}

pub(super) fn unlock(turn: &mut Turn<'_>, thing: ThingId) -> Outcome {
    let obstacle = wrong_key(turn, thing);
    Toggle { id: "unlock", fits: Flags::LOCKABLE, flag: Flags::LOCKED, on: false }
        .apply(turn, thing, obstacle)
}

fn wrong_key(turn: &Turn<'_>, thing: ThingId) -> Option<Message> {
    let keys = turn.property(thing, "key").map_or(&[][..], Value::items);
    match turn
        .indirect()
        .filter(|&key| keys.contains(&Value::Thing(turn.original(key).unwrap_or(key))))
    {
        Some(key) => not_in_hand(turn, key),
        None => Some(Message::new("wrong-key")),
    }
}

pub(super) fn switch_on(turn: &mut Turn<'_>, thing: ThingId) -> Outcome {
    Toggle { id: "switch-on", fits: Flags::SWITCHABLE, flag: Flags::ON, on: true }
        .apply(turn, thing, None)
}

pub(super) fn switch_off(turn: &mut Turn<'_>, thing: ThingId) -> Outcome {
    Toggle { id: "switch-off", fits: Flags::SWITCHABLE, flag: Flags::ON, on: false }
        .apply(turn, thing, None)
}

pub(super) fn switch(turn: &mut Turn<'_>, thing: ThingId) -> Outcome {
    let key = if turn.is(thing, Flags::ON) { "switch off" } else { "switch on" };
    turn.perform(key, Some(Object::Thing(thing)), None)
}

pub(super) fn light(turn: &mut Turn<'_>, thing: ThingId) -> Outcome {
    if turn.shines(thing) {
        turn.already("light-already")
    } else if turn.is(thing, Flags::LIGHT) {
        turn.perform("switch on", Some(Object::Thing(thing)), None)
    } else {
        turn.perform("burn", Some(Object::Thing(thing)), turn.call().indirect.clone())
    }
}

pub(super) fn eat(turn: &mut Turn<'_>, thing: ThingId) -> Outcome {
    let obstacle = if turn.is(thing, Flags::EDIBLE) {
        not_in_hand(turn, thing)
    } else {
        Some("eat-unfit".into())
    };
    consume(turn, thing, "eat", obstacle)
}

/// Drinking from a container drinks what is in it. A fountain never runs dry.
pub(super) fn drink(turn: &mut Turn<'_>, thing: ThingId) -> Outcome {
    let actor = turn.actor();
    let inside = turn
        .contents(thing)
        .find(|&liquid| turn.is(liquid, Flags::DRINKABLE) && turn.perceives(actor, liquid));
    if let Some(liquid) = inside.filter(|_| !turn.is(thing, Flags::DRINKABLE)) {
        return turn.perform("drink", Some(Object::Thing(liquid)), None);
    }
    let borne = turn.bearer(actor, thing).map(|bearer| Message::new("take-borne").indirect(bearer));
    let obstacle =
        if turn.is(thing, Flags::DRINKABLE) { borne } else { Some("drink-unfit".into()) };
    if obstacle.is_none() && turn.flags(thing).intersects(Flags::FIXED | Flags::SCENERY) {
        return turn.announce("drink-some");
    }
    consume(turn, thing, "drink", obstacle)
}

fn consume(
    turn: &mut Turn<'_>,
    thing: ThingId,
    id: &'static str,
    obstacle: Option<Message>,
) -> Outcome {
    if let Some(obstacle) = obstacle {
        return turn.refuse(obstacle);
    }
    // Announced first, while those watching can still see it.
    let outcome = turn.announce(id);
    turn.destroy(thing);
    outcome
}
