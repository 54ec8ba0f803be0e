//! Wearing, opening, locking, switching and consuming.

use truename::command::{Flags, Object, Outcome, World};

use super::carrying::not_in_hand;
use super::listing::tell_contents;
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
            (false, true) => {
                turn.perform("look", None, None);
            }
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
    let obstacle = if turn.is_full(turn.actor()) { Some(Message::new("take-full")) } else { None };
    Toggle { id: "remove", fits: Flags::WEARABLE, flag: Flags::WORN, on: false }
        .apply(turn, thing, obstacle)
}

/// `open the chest with the key` unlocks it first.
pub(super) fn open(turn: &mut Turn<'_>, thing: ThingId) -> Outcome {
    if let Some(key) = turn.indirect()
        && turn.is(thing, Flags::LOCKED | Flags::OPENABLE)
        && turn.first("unlock", thing, Some(key)) == Outcome::Refused
    {
        return Outcome::Refused;
    }
    let is_locked = turn.is(thing, Flags::LOCKED);
    let obstacle = if is_locked { Some(Message::new("open-locked")) } else { None };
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
    let is_open = turn.is(thing, Flags::OPEN);
    let obstacle = if is_open { Some(Message::new("is-open")) } else { wrong_key(turn, thing) };
    Toggle { id: "lock", fits: Flags::LOCKABLE, flag: Flags::LOCKED, on: true }
        .apply(turn, thing, obstacle)
}

pub(super) fn unlock(turn: &mut Turn<'_>, thing: ThingId) -> Outcome {
    let obstacle = wrong_key(turn, thing);
    Toggle { id: "unlock", fits: Flags::LOCKABLE, flag: Flags::LOCKED, on: false }
        .apply(turn, thing, obstacle)
}

/// Why the call's second object will not turn this lock. A copy of a key does as well as the original.
fn wrong_key(turn: &Turn<'_>, lock: ThingId) -> Option<Message> {
    if let Some(key) = turn.indirect()
        && let Some(keys) = turn.property(lock, "key")
        && keys.items().contains(&Value::Thing(turn.original(key).unwrap_or(key)))
    {
        return not_in_hand(turn, key);
    }
    Some(Message::new("wrong-key"))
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
    if !turn.is(thing, Flags::EDIBLE) {
        return turn.refuse("eat-unfit");
    }
    if let Some(refusal) = not_in_hand(turn, thing) {
        return turn.refuse(refusal);
    }
    consume(turn, thing, "eat")
}

/// Drinking from a container drinks what is in it. A fountain never runs dry.
pub(super) fn drink(turn: &mut Turn<'_>, thing: ThingId) -> Outcome {
    let actor = turn.actor();
    if !turn.is(thing, Flags::DRINKABLE) {
        let liquid = turn
            .contents(thing)
            .find(|&liquid| turn.is(liquid, Flags::DRINKABLE) && turn.perceives(actor, liquid));
        return match liquid {
            Some(liquid) => turn.perform("drink", Some(Object::Thing(liquid)), None),
            None => turn.refuse("drink-unfit"),
        };
    }
    if let Some(bearer) = turn.bearer(actor, thing) {
        return turn.refuse(Message::new("take-borne").indirect(bearer));
    }
    if turn.flags(thing).intersects(Flags::FIXED | Flags::SCENERY) {
        return turn.announce("drink-some");
    }
    consume(turn, thing, "drink")
}

fn consume(turn: &mut Turn<'_>, thing: ThingId, id: &'static str) -> Outcome {
    // Announced first, while those watching can still see it.
    let outcome = turn.announce(id);
    // Only a script can make a player or the first room edible, and like a fountain they never run out.
    let _ = turn.destroy(thing);
    outcome
}
