//! What the engine itself has to keep about a thing, such as the rooms that a player has seen.
//!
//! A memo is held as a property, under a name that no author's has. So it is inherited from kinds,
//! taken back by `undo` and stored, one at a time, as any property is.

use std::rc::Rc;

use super::journal::Change;
use super::{Mark, State, ThingId, Value};

const PREFIX: &str = "truename:";

/// What follows the prefix in the name of a player's memory of a thing.
const MEMORY: &str = "memory ";

/// The names of the memos that there is one of.
pub(crate) mod memo {
    /// On a thing: `part`, `under` or `behind`.
    pub(crate) const PLACEMENT: &str = "truename:placement";
    /// On a thing: it is hidden only until someone looks where it is.
    pub(crate) const CONCEALED: &str = "truename:concealed";
    /// On a thing: it has been moved, but only by scripts.
    pub(crate) const KEEPS_LISTING: &str = "truename:keeps listing";
    /// On a backdrop: the rooms that it is in.
    pub(crate) const ROOMS: &str = "truename:rooms";
    /// On a window: the rooms that are seen through it.
    pub(crate) const VIEW: &str = "truename:view";
    /// On a thing: a condition, or `true`.
    pub(crate) const LIKELY: &str = "truename:likely";
    pub(crate) const UNLIKELY: &str = "truename:unlikely";
    /// On a holder: how many things it has room for.
    pub(crate) const CAPACITY: &str = "truename:capacity";
    pub(crate) const VEHICLE: &str = "truename:vehicle";
    pub(crate) const PUSHABLE: &str = "truename:pushable";
    /// On a character: whom they follow.
    pub(crate) const FOLLOWS: &str = "truename:follows";
    /// On a character: the rooms that they walk round, and the index of the next.
    pub(crate) const ROUTE: &str = "truename:route";
    pub(crate) const NEXT_STOP: &str = "truename:next stop";
    /// On a character: the rooms that a script has sent them to, and that they have yet to reach.
    pub(crate) const ERRAND: &str = "truename:errand";
    /// On the world: the characters who have an errand.
    pub(crate) const SENT: &str = "truename:sent";
    /// On a player: rooms that they have seen are not described on arrival.
    pub(crate) const BRIEF: &str = "truename:brief";
    /// On the world: the text of the status line.
    pub(crate) const STATUS: &str = "truename:status";
    /// On the world: whom a lone player plays, and will once the command is over.
    pub(crate) const PLAYER: &str = "truename:player";
    pub(crate) const NEXT_PLAYER: &str = "truename:next player";
}

pub(super) fn is_a_memo(name: &str) -> bool {
    name.starts_with(PREFIX)
}

/// What a player's memory of a thing is kept under. The thing's id comes last.
fn memory_name(topic: &str, id: &str) -> String {
    [PREFIX, MEMORY, topic, " ", id].concat()
}

/// The id in a [`memory_name`].
fn remembered_id(name: &str) -> Option<&str> {
    let (_topic, id) = name.strip_prefix(PREFIX)?.strip_prefix(MEMORY)?.split_once(' ')?;
    Some(id)
}

/// No id in the files can have this mark.
fn is_of_a_made_thing(id: &str) -> bool {
    id.contains('#')
}

impl State {
    /// Whether a memo is there, and is not false.
    pub(crate) fn has_memo(&self, thing: ThingId, memo: &str) -> bool {
        self.property(thing, memo).is_some_and(Value::is_true)
    }

    /// The things in a memo or a property.
    pub(crate) fn things_in(&self, thing: ThingId, memo: &str) -> impl Iterator<Item = ThingId> {
        self.property(thing, memo).into_iter().flat_map(Value::items).filter_map(Value::thing)
    }

    /// A number that a player keeps about a thing, such as their place in its alternatives, or else
    /// 0. `topic` is one word.
    pub(crate) fn remembered_count(&self, player: ThingId, topic: &str, thing: ThingId) -> u32 {
        let memories = &self.thing(player).written.properties;
        let under = |id: &str| memories.get(memory_name(topic, id).as_str())?.number();
        let count = under(self.id(thing)).or_else(|| self.former_ids(thing).find_map(under));
        count.unwrap_or(0.0) as u32
    }

    pub(crate) fn set_remembered_count(
        &mut self,
        player: ThingId,
        topic: &str,
        thing: ThingId,
        count: u32,
    ) {
        let name = memory_name(topic, self.id(thing));
        if is_of_a_made_thing(self.id(thing)) && self.property(player, &name).is_none() {
            self.forget_memories_of_the_destroyed(player);
        }
        self.set_property(player, &name, f64::from(count));
    }

    /// Rooms and things can be made without end, so a memory of one must not outlast it for long.
    fn forget_memories_of_the_destroyed(&mut self, player: ThingId) {
        let is_stale = |name: &&Rc<str>| {
            let Some(id) = remembered_id(name) else { return false };
            is_of_a_made_thing(id) && self.find(id).is_none() && !self.orphans.contains_key(id)
        };
        let names = self.thing(player).written.properties.keys();
        for name in names.filter(is_stale).cloned().collect::<Vec<_>>() {
            self.set_property(player, &name, Value::Nil);
        }
    }

    /// Whether a player has been shown a room.
    pub fn has_visited(&self, player: ThingId, room: ThingId) -> bool {
        self.remembered_count(player, "visit", room) > 0
    }

    /// The rooms that a player has been shown, in listing order.
    pub(crate) fn visited_rooms(&self, player: ThingId) -> Vec<ThingId> {
        self.all().filter(|&room| self.is_room(room) && self.has_visited(player, room)).collect()
    }

    /// Notes that a player has seen the room that they are in, if they can.
    pub(crate) fn note_visit(&mut self, player: ThingId) {
        if let Some(room) = self.room_of(player)
            && self.is_played(player)
            && !self.has_visited(player, room)
            && self.has_light(player)
        {
            self.set_remembered_count(player, "visit", room, 1);
        }
    }

    /// Takes back every change since `mark`, but for what a player has come to remember.
    pub(crate) fn roll_back_all_but_memories(&mut self, mark: Mark, player: ThingId) {
        let mut memories = Vec::new();
        for change in self.journal.since(mark) {
            if let Change::Property { thing, key, .. } = change
                && *thing == player
                && is_a_memo(key)
            {
                let value = self.property(player, key).cloned().unwrap_or_default();
                memories.push((Rc::clone(key), value));
            }
        }
        self.roll_back(mark);
        for (key, value) in memories {
            self.set_property(player, &key, value);
        }
    }
}
