//! Turning the whole lists that format 1 stored into items that lie over the files.
//!
//! If a room's file has the exits `north` and `east`, and the stored list has `north` and `down`,
//! then the items are "`east` was taken away" and "`down` was added". `north` follows the file
//! again.

use super::WholeLists;
use crate::state::items::{Item, Items};
use crate::state::{DefinedExit, Definition, SheetItem, State, ThingId};

impl State {
    /// Takes away each of the files' items that the lists lack, so that the thing is as it was when
    /// it was stored. Unwrites each that they only repeat, so that later edits to it will show.
    pub(super) fn itemise(&mut self, thing: ThingId, lists: &WholeLists) {
        let own = self.thing(thing);
        let mut items = own.written.items.clone();
        if let Some(directions) = &lists.exits {
            itemise_exits(&mut items, &own.defined.exits, directions);
        }
        if lists.lending {
            itemise_lending(&mut items, &own.defined);
        }
        if lists.sheet {
            self.itemise_sheet(&mut items, own.defined.sheet.as_deref().unwrap_or_default());
        }
        if let Some(own) = self.things.get_mut(thing) {
            own.written.items = items;
        }
    }

    fn itemise_sheet(&self, items: &mut Items, defined: &[SheetItem]) {
        for SheetItem { key, number } in defined {
            match self.stored_key(items, key) {
                Some(key) => unwrite(items, &Item::Sheet { key, is_held: true, number: *number }),
                None => {
                    items.write(Item::Sheet { key: key.clone(), is_held: false, number: None });
                }
            }
        }
    }
}

fn itemise_exits(items: &mut Items, defined: &[DefinedExit], stored_directions: &[String]) {
    for exit in defined {
        let direction = exit.direction.clone();
        let is_plain = exit.door.is_none() && exit.condition.is_none() && exit.refusal.is_none();
        if !stored_directions.iter().any(|stored| **stored == *direction) {
            items.write(Item::Exit { direction, to: None });
        } else if is_plain {
            unwrite(items, &Item::Exit { direction, to: exit.to });
        }
    }
}

fn itemise_lending(items: &mut Items, definition: &Definition) {
    for (set, when) in &definition.lends {
        let removal = Item::Lending { set: set.clone(), when: None };
        if items.get(&removal).is_none() {
            items.write(removal);
        }
        unwrite(items, &Item::Lending { set: set.clone(), when: Some(*when) });
    }
}

/// Unwrites an item if it is exactly `repeated`.
fn unwrite(items: &mut Items, repeated: &Item) {
    if items.iter().any(|item| item == repeated) {
        items.remove(repeated);
    }
}
