//! Moving things, and setting their flags and properties. A thing that has been forgotten, or is
//! missing from the files, ignores all of these.

use std::rc::Rc;

use truename::command::{Flags, World};
use truename::internal::holders;

use super::items::Item;
use super::journal::Change;
use super::{DEEPEST, PLAYED, State, ThingId, Value, lookup};

impl State {
    /// Puts a thing in or on another, or nowhere. It stops being worn, or being a part. Returns
    /// false, and does nothing, if the thing is a room, if either has been destroyed, if it would
    /// end up inside itself or nested too deeply, or if a player would end up nowhere.
    #[must_use = "it may have done nothing"]
    pub fn move_to(&mut self, thing: ThingId, holder: Option<ThingId>) -> bool {
        if !self.can_move(thing, holder) {
            return false;
        }
        if self.is(thing, Flags::WORN) && self.location(thing) != holder {
            self.set_flags(thing, Flags::WORN, false);
        }
        self.dislodge(thing, holder);
        self.relocate(thing, holder, true);
        true
    }

    pub(crate) fn can_move(&self, thing: ThingId, holder: Option<ThingId>) -> bool {
        if !self.can_take_part_in_a_move(thing) || self.is_room(thing) {
            return false;
        }
        let Some(holder) = holder else { return !self.holds_a_player(thing) };
        self.can_take_part_in_a_move(holder)
            && self.fits_within(thing, holder)
            && (self.room_of(holder).is_some() || !self.holds_a_player(thing))
    }

    /// The world and a rulebook's entries are never anywhere, and never hold anything.
    fn can_take_part_in_a_move(&self, thing: ThingId) -> bool {
        self.exists(thing) && thing != ThingId::WORLD && !self.is_entry(thing)
    }

    /// Takes a thing out of a holder that is about to go, even if [`move_to`](Self::move_to) would
    /// refuse. So it can go on waiting for a missing place, though nothing can be moved there.
    pub(super) fn evict(&mut self, thing: ThingId, holder: Option<ThingId>) {
        if !self.move_to(thing, holder) {
            let holder = holder.filter(|&holder| self.fits_within(thing, holder));
            self.relocate(thing, holder, true);
        }
    }

    /// Whether the things would still form a tree, and not too deep a one.
    pub(super) fn fits_within(&self, thing: ThingId, holder: ThingId) -> bool {
        holder != thing
            && !self.is_within(holder, thing)
            && holders(self, holder).count() + self.height(thing) <= DEEPEST
    }

    /// Moves a thing with no checks. Unless `is_written`, it counts as being where its file has it.
    pub(super) fn relocate(&mut self, thing: ThingId, holder: Option<ThingId>, is_written: bool) {
        let Some(own) = self.things.get_mut(thing) else { return };
        let written = std::mem::replace(&mut own.written.location, is_written);
        let was = own.location;
        self.journal.push(Change::Location { thing, was, written });
        self.things.place(thing, holder);
        // Its timers were set aside while it waited.
        if was.is_some_and(|was| self.is_missing_or_waiting(was)) {
            self.requeue_timers();
        }
    }

    /// How many things deep it goes, counting itself.
    fn height(&self, thing: ThingId) -> usize {
        1 + self.contents(thing).map(|inner| self.height(inner)).max().unwrap_or(0)
    }

    /// Whether it is a player, or has one anywhere inside it.
    pub(crate) fn holds_a_player(&self, thing: ThingId) -> bool {
        self.is_played(thing) || self.contents(thing).any(|inner| self.holds_a_player(inner))
    }

    /// Sets or clears flags.
    pub fn set_flags(&mut self, thing: ThingId, flags: Flags, on: bool) {
        let Some(own) = self.things.get_mut(thing) else { return };
        self.journal.push(Change::Flags { thing, were: own.flags, written: own.written.flags });
        own.flags.set(flags, on);
        own.written.flags |= flags;
        if flags.contains(PLAYED) {
            self.once_played.insert(thing);
        }
    }

    /// Sets a property. Setting `name`, `aliases` and the like renames the thing at once.
    pub fn set_property(&mut self, thing: ThingId, key: &str, value: impl Into<Value>) {
        let Some(own) = self.things.get_mut(thing) else { return };
        let (key, value): (Rc<str>, Value) = (key.into(), value.into());
        // Clearing what the files do not set leaves no trace, or made-up keys would pile up.
        let leaves_no_trace =
            value == Value::Nil && lookup(&own.defined.properties, &key).is_none();
        let value = if leaves_no_trace { None } else { Some(value) };
        let written = own.write(Rc::clone(&key), value, &self.taxonomy.kinds);
        self.journal.push(Change::Property { thing, key, written });
    }

    pub(super) fn write_item(&mut self, thing: ThingId, item: Item) {
        let is_needless = self.removes_nothing_defined(thing, &item);
        if matches!(item, Item::Lending { .. }) {
            self.note_lender(thing);
        }
        let Some(own) = self.things.get_mut(thing) else { return };
        let items = &mut own.written.items;
        let written = if is_needless { items.remove(&item) } else { items.write(item.clone()) };
        self.journal.push(Change::Item {
            thing,
            item: Box::new(item),
            written: written.map(Box::new),
        });
    }

    /// Whether it takes away what only play had added, which needs no record.
    fn removes_nothing_defined(&self, thing: ThingId, item: &Item) -> bool {
        let defined = &self.thing(thing).defined;
        match item {
            Item::Exit { direction, to: None } => {
                defined.exits.iter().all(|exit| exit.direction != *direction)
            }
            Item::Lending { set, when: None } => defined.lends.iter().all(|(own, _)| own != set),
            Item::Set { is_given, .. } => !is_given,
            Item::Sheet { key, is_held: false, .. } => {
                let key = self.current_key(key);
                defined.sheet.as_deref().unwrap_or_default().iter().all(|own| own.key != key)
            }
            _ => false,
        }
    }

    pub(crate) fn set_came_from(&mut self, actor: ThingId, room: Option<ThingId>) {
        let Some(own) = self.things.get_mut(actor) else { return };
        let was = std::mem::replace(&mut own.written.came_from, room);
        self.journal.push(Change::CameFrom { actor, was });
    }
}
