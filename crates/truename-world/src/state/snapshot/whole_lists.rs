//! Turning the whole lists that format 1 stored into items that lie over the files.

use super::WholeLists;
use crate::state::items::{Item, Items};
use crate::state::{DefinedExit, State, ThingId};

impl State {
    /// Takes away each of the files' items that the lists lack, so that the thing is as it was when it
    /// was stored. Unwrites each that they only repeat, so that later edits to it will show.
    pub(super) fn itemise(&mut self, thing: ThingId, lists: &WholeLists) {
        let own = self.thing(thing);
        let mut items = own.written.items.clone();
        if let Some(directions) = &lists.exits {
            for exit in &own.defined.exits {
                let direction = exit.direction.clone();
                let plain = DefinedExit { direction, to: exit.to, ..DefinedExit::default() };
                if !directions.iter().any(|own| **own == *exit.direction) {
                    items.write(Item::Exit { direction: plain.direction, to: None });
                } else if *exit == plain {
                    unwrite(&mut items, &Item::Exit { direction: plain.direction, to: exit.to });
                }
            }
        }
        if lists.lending {
            for (set, when) in &own.defined.lends {
                let removal = Item::Lending { set: set.clone(), when: None };
                if !items.iter().any(|item| item.has_key_of(&removal)) {
                    items.write(removal);
                }
                unwrite(&mut items, &Item::Lending { set: set.clone(), when: Some(*when) });
            }
        }
        if lists.sheet {
            for defined in own.defined.sheet.as_deref().unwrap_or_default() {
                let stored = items.iter().find_map(|item| match item {
                    Item::Sheet { key, .. } if self.current_key(key) == defined.key => Some(key),
                    _ => None,
                });
                match stored.cloned() {
                    Some(key) => {
                        let number = defined.number;
                        unwrite(&mut items, &Item::Sheet { key, is_held: true, number });
                    }
                    None => {
                        let key = defined.key.clone();
                        items.write(Item::Sheet { key, is_held: false, number: None });
                    }
                }
            }
        }
        if let Some(own) = self.things.get_mut(thing) {
            own.written.items = items;
        }
    }
}

/// Unwrites an item if it is exactly `repeated`.
fn unwrite(items: &mut Items, repeated: &Item) {
    if items.iter().any(|item| item == repeated) {
        items.remove(repeated);
    }
}
