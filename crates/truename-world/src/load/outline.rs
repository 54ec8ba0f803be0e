//! The first pass: what the files declare, and under which ids.

use std::borrow::Cow;
use std::collections::HashMap;
use std::rc::Rc;

use indexmap::IndexMap;
use truename::names::{Diagnostic, fold};

use super::documents::Document;
use super::keys::Sort;
use super::reader::{Entry, Reader};
use super::{Place, scenery};
use crate::sources::MAIN_FILE;
use crate::state::ThingId;

const SECTIONS: [&str; 7] = ["world", "player", "kinds", "rooms", "things", "names", "messages"];

/// The world, the player, a room, a thing or a line of scenery, not yet read.
pub(super) struct OutlineItem<'d> {
    pub id: Cow<'d, str>,
    pub sort: Sort,
    /// Only the player may go undeclared.
    pub entry: Option<Entry<'d>>,
    /// For scenery, the room or the kind that has it.
    pub owner: Option<(&'d str, Sort)>,
}

#[derive(Default)]
pub(super) struct Outline<'d> {
    /// In id order: the world, the player, then rooms and things as the files have them, then scenery.
    pub items: Vec<OutlineItem<'d>>,
    pub ids: HashMap<Cow<'d, str>, ThingId>,
    /// By folded name.
    pub kinds: IndexMap<String, Entry<'d>>,
    pub names: Vec<Entry<'d>>,
    pub messages: Vec<Entry<'d>>,
}

impl<'d> Outline<'d> {
    pub(super) fn new(reader: &Reader, documents: &'d [Document<'d>]) -> Self {
        let mut outline = Self::default();
        outline.add(OutlineItem {
            id: "world".into(),
            sort: Sort::World,
            entry: None,
            owner: None,
        });
        outline.add(OutlineItem {
            id: "player".into(),
            sort: Sort::Player,
            entry: None,
            owner: None,
        });
        for document in documents {
            for section in Entry::all(document.file, document.offset, &document.table) {
                outline.read_section(reader, section);
            }
        }
        outline.declare_scenery(reader);
        if outline.items[ThingId::WORLD.index()].entry.is_none() {
            reader.report(no_world(documents));
        }
        outline
    }

    /// One key of `[world]`.
    pub(super) fn world_key(&self, key: &str) -> Option<Entry<'d>> {
        self.items[ThingId::WORLD.index()].entry?.get(key)
    }

    /// Where each item is declared.
    pub(super) fn places(&self) -> Vec<Place> {
        let mut places = Vec::with_capacity(self.items.len());
        // Neighbours share one copy of their file's name.
        let mut file: Rc<str> = MAIN_FILE.into();
        for item in &self.items {
            let mut span = 0..0;
            if let Some(entry) = item.entry {
                if entry.file != &*file {
                    file = entry.file.into();
                }
                span = entry.key_span();
            }
            places.push((Rc::clone(&file), span));
        }
        places
    }

    fn add(&mut self, item: OutlineItem<'d>) {
        self.ids.insert(item.id.clone(), ThingId::from_index(self.items.len()));
        self.items.push(item);
    }

    fn read_section(&mut self, reader: &Reader, section: Entry<'d>) {
        match section.key {
            "world" | "player" => {
                let item = &mut self.items[self.ids[section.key].index()];
                if let Some(earlier) = item.entry.replace(section) {
                    reader.report(duplicate(section, earlier));
                }
            }
            "rooms" | "things" => {
                let sort = if section.key == "rooms" { Sort::Room } else { Sort::Thing };
                for entry in reader.table(section) {
                    self.declare(reader, entry, sort);
                }
            }
            "kinds" => {
                for entry in reader.table(section) {
                    if let Some(earlier) = self.kinds.insert(fold(entry.key), entry) {
                        reader.report(duplicate(entry, earlier));
                    }
                }
            }
            "names" => self.names.extend(reader.table(section)),
            "messages" => self.messages.extend(reader.table(section)),
            _ => reader.unknown_key(section, "a world file", &SECTIONS),
        }
    }

    fn declare(&mut self, reader: &Reader, entry: Entry<'d>, sort: Sort) {
        let id = entry.key;
        // Conditions say `actor`, and a `#` marks the id of a thing that was made in play.
        if matches!(id, "world" | "player" | "actor") || id.contains('#') {
            let error = entry.at_key("reserved-id", format!("the id `{id}` is reserved"));
            reader.report(error.help("choose another id; the name can stay"));
        } else if let Some(earlier) = self.ids.get(id)
            && let Some(earlier) = self.items[earlier.index()].entry
        {
            reader.report(duplicate(entry, earlier));
        } else {
            self.add(OutlineItem { id: id.into(), sort, entry: Some(entry), owner: None });
        }
    }

    fn declare_scenery(&mut self, reader: &Reader) {
        let rooms = self.items.iter().filter(|item| item.sort == Sort::Room);
        let rooms = rooms.filter_map(|room| Some((room.entry?, Sort::Room)));
        let kinds = self.kinds.values().map(|&kind| (kind, Sort::Kind));
        for (owner, sort) in rooms.chain(kinds).collect::<Vec<_>>() {
            let Some(table) = owner.get("scenery") else { continue };
            // A kind's `scenery = true` is reported with its other keys, as a flag.
            if sort == Sort::Kind && !table.is_table() {
                continue;
            }
            for line in reader.table(table) {
                let id: Cow<'_, str> = scenery::id(owner.key, line).into();
                if self.ids.contains_key(&id) {
                    let error = line.at_key("duplicate-id", format!("`{id}` is declared twice"));
                    reader.report(error.help("start each line of scenery with different words"));
                } else {
                    let owner = Some((owner.key, sort));
                    self.add(OutlineItem { id, sort: Sort::Scenery, entry: Some(line), owner });
                }
            }
        }
    }
}

fn duplicate(entry: Entry<'_>, earlier: Entry<'_>) -> Diagnostic {
    entry
        .at_key("duplicate-id", format!("`{}` is declared twice", entry.key))
        .help(format!("the other is in `{}`", earlier.file))
}

fn no_world(documents: &[Document<'_>]) -> Diagnostic {
    match documents.iter().find(|document| document.file.eq_ignore_ascii_case(MAIN_FILE)) {
        Some(main) => Diagnostic::error("missing-key", main.file, "there is no `[world]` table")
            .help("add `[world]` with a `title`, and the id of the first room as `start`"),
        None => {
            Diagnostic::error("no-world", "", format!("there is no `{MAIN_FILE}` in this folder"))
        }
    }
}
