//! The first pass: what the files declare, and under which ids.

use std::borrow::Cow;
use std::collections::HashMap;

use indexmap::IndexMap;
use truename::internal::fold;
use truename::names::Diagnostic;

use super::documents::Document;
use super::keys::Sort;
use super::reader::{Entry, Reader};
use crate::sources::MAIN_FILE;
use crate::state::ThingId;

const SECTIONS: [&str; 7] = ["world", "player", "kinds", "rooms", "things", "names", "messages"];

pub(super) struct Declared<'d> {
    pub id: Cow<'d, str>,
    pub sort: Sort,
    /// Only the player may go undeclared.
    pub entry: Option<Entry<'d>>,
    /// For scenery, the room or the kind that has it.
    pub owner: Option<(&'d str, Sort)>,
}

pub(super) struct Outline<'d> {
    /// In id order: the world, the player, then rooms and things as the files have them, then scenery.
    pub declared: Vec<Declared<'d>>,
    pub ids: HashMap<Cow<'d, str>, ThingId>,
    /// By folded name.
    pub kinds: IndexMap<String, Entry<'d>>,
    pub names: Vec<Entry<'d>>,
    pub messages: Vec<Entry<'d>>,
}

impl<'d> Outline<'d> {
    pub(super) fn new(reader: &Reader, documents: &'d [Document<'d>]) -> Self {
        let fixed = [("world", Sort::World), ("player", Sort::Player)];
        let mut outline = Self {
            declared: fixed
                .map(|(id, sort)| Declared { id: id.into(), sort, entry: None, owner: None })
                .into(),
            ids: HashMap::from([
                ("world".into(), ThingId::WORLD),
                ("player".into(), ThingId::PLAYER),
            ]),
            kinds: IndexMap::new(),
            names: Vec::new(),
            messages: Vec::new(),
        };
        for section in documents
            .iter()
            .flat_map(|document| Entry::all(document.file, document.offset, &document.table))
        {
            match section.key {
                "world" | "player" => {
                    let fixed = &mut outline.declared[outline.ids[section.key].index()];
                    if let Some(earlier) = fixed.entry.replace(section) {
                        reader.report(duplicate(section, earlier));
                    }
                }
                "rooms" => reader
                    .table(section)
                    .for_each(|entry| outline.declare(reader, entry, Sort::Room)),
                "things" => reader
                    .table(section)
                    .for_each(|entry| outline.declare(reader, entry, Sort::Thing)),
                "kinds" => {
                    for entry in reader.table(section) {
                        if let Some(earlier) = outline.kinds.insert(fold(entry.key), entry) {
                            reader.report(duplicate(entry, earlier));
                        }
                    }
                }
                "names" => outline.names.extend(reader.table(section)),
                "messages" => outline.messages.extend(reader.table(section)),
                _ => reader.unknown_key(section, "a world file", &SECTIONS),
            }
        }
        outline.declare_scenery(reader);
        if outline.declared[0].entry.is_none() {
            let main = documents
                .iter()
                .map(|document| document.file)
                .find(|file| file.eq_ignore_ascii_case(MAIN_FILE));
            reader.report(match main {
                Some(file) => Diagnostic::error("missing-key", file, "there is no `[world]` table")
                    .help("add `[world]` with a `title`, and the id of the first room as `start`"),
                None => Diagnostic::error(
                    "no-world",
                    "",
                    format!("there is no `{MAIN_FILE}` in this folder"),
                ),
            });
        }
        outline
    }

    pub(super) fn places(&self) -> Vec<super::Place> {
        let mut file: std::rc::Rc<str> = MAIN_FILE.into();
        let place = |declared: &Declared<'_>| {
            if let Some(entry) = declared.entry.filter(|entry| entry.file != &*file) {
                file = entry.file.into();
            }
            (file.clone(), declared.entry.map_or(0..0, |entry| entry.key_span()))
        };
        self.declared.iter().map(place).collect()
    }

    fn declare_scenery(&mut self, reader: &Reader) {
        let rooms = self.declared.iter().filter(|declared| declared.sort == Sort::Room);
        let rooms = rooms.filter_map(|room| Some((room.entry?, Sort::Room)));
        let owners: Vec<_> =
            rooms.chain(self.kinds.values().map(|&kind| (kind, Sort::Kind))).collect();
        for (owner, sort) in owners {
            let table = owner.get("scenery").filter(|table| sort == Sort::Room || table.is_table());
            for line in table.into_iter().flat_map(|table| reader.table(table)) {
                let id: Cow<'_, str> = super::scenery::id(owner.key, line).into();
                if self.ids.contains_key(&id) {
                    let diagnostic =
                        line.at_key("duplicate-id", format!("`{id}` is declared twice"));
                    reader
                        .report(diagnostic.help("start each line of scenery with different words"));
                    continue;
                }
                self.ids.insert(id.clone(), ThingId::from_index(self.declared.len()));
                let owner = Some((owner.key, sort));
                self.declared.push(Declared { id, sort: Sort::Scenery, entry: Some(line), owner });
            }
        }
    }

    fn declare(&mut self, reader: &Reader, entry: Entry<'d>, sort: Sort) {
        let earlier = self.ids.get(entry.key).map(|earlier| &self.declared[earlier.index()]);
        match earlier {
            Some(Declared { sort: Sort::Room | Sort::Thing, entry: Some(earlier), .. }) => {
                reader.report(duplicate(entry, *earlier))
            }
            _ if earlier.is_some() || entry.key == "actor" || entry.key.contains('#') => {
                reader.report(
                    entry
                        .at_key("reserved-id", format!("the id `{}` is reserved", entry.key))
                        .help("choose another id; the name can stay"),
                );
            }
            _ => {
                self.ids.insert(entry.key.into(), ThingId::from_index(self.declared.len()));
                self.declared.push(Declared {
                    id: entry.key.into(),
                    sort,
                    entry: Some(entry),
                    owner: None,
                });
            }
        }
    }
}

fn duplicate(entry: Entry<'_>, earlier: Entry<'_>) -> Diagnostic {
    entry
        .at_key("duplicate-id", format!("`{}` is declared twice", entry.key))
        .help(format!("the other is in `{}`", earlier.file))
}
