//! Reading the keys of one table: the world's, the player's, a kind's, a room's or a thing's.

use std::cell::{OnceCell, RefCell};
use std::collections::HashSet;
use std::rc::Rc;

use truename::command::{CommandSet, Flags, stock};
use truename::internal::fold;
use truename::names::Diagnostic;

use super::keys::{KEYS, Sort};
use super::outline::Outline;
use super::reader::{Entry, Reader};
use super::relations::{PLACE_KEYS, memo_for};
use super::rulebook::Book;
use super::texts::{Text, Use};
use crate::state::{
    DARK, Definition, PRONOUNS, Reserved, ThingId, Value, all_flag_names, flag_named, reserved,
};

/// The keys of `[world]` that other modules read. None of them becomes a property.
const READ_ELSEWHERE: [&str; 10] = [
    "author", "blurb", "channels", "cover", "ifid", "person", "repairs", "rulebook", "tense",
    "version",
];

pub(super) struct Fields<'f, 'd> {
    pub reader: &'f Reader,
    pub outline: &'f Outline<'d>,
    /// One copy of each key, since a large world has very many of a few.
    keys: RefCell<HashSet<Rc<str>>>,
    book: &'f Book,
    verbs: OnceCell<[CommandSet; 2]>,
    /// The conditions, each with its place. They are compiled once every property is known.
    pub conditions: RefCell<Vec<(String, Diagnostic)>>,
    /// The same for the texts that have braces.
    pub texts: RefCell<Vec<Text>>,
}

impl<'f, 'd> Fields<'f, 'd> {
    pub(super) fn new(reader: &'f Reader, outline: &'f Outline<'d>, book: &'f Book) -> Self {
        Self {
            reader,
            outline,
            keys: RefCell::default(),
            verbs: OnceCell::new(),
            book,
            conditions: RefCell::default(),
            texts: RefCell::default(),
        }
    }

    pub(super) fn read(&self, table: Entry<'_>, sort: Sort) -> Definition {
        let reader = self.reader;
        let (mut definition, mut place_key) = (Definition::default(), None);
        for entry in reader.table(table) {
            let mut value = None;
            match entry.key {
                "scenery" if sort == Sort::Room || (sort == Sort::Kind && entry.is_table()) => {}
                key if (!sort.has(key) || key == "scenery")
                    && sort.has("flags")
                    && flag_named(key).is_some() =>
                {
                    reader.report(
                        entry
                            .at_key("unknown-key", format!("`{key}` is a flag, not a key"))
                            .help(format!("write `flags = [\"{key}\"]`")),
                    );
                }
                key if !sort.has(key) => {
                    let known: Vec<&str> = sort.keys().map(|key| key.name).collect();
                    reader.unknown_key(entry, sort.noun(), &known);
                }
                key if PLACE_KEYS.contains(&key) => match place_key.replace(key) {
                    None => self.place(entry, sort, &mut definition),
                    Some(other) => {
                        let message = format!("`{}` has both `{other}` and `{key}`", table.key);
                        reader.report(
                            entry.at_key("contradiction", message).help("a thing has one place"),
                        );
                    }
                },
                "flags" => {
                    definition.flags |= entry.items().filter_map(|item| self.flag(item)).collect()
                }
                "dark" => definition.flags.set(DARK, reader.truth(entry).unwrap_or(false)),
                key if READ_ELSEWHERE.contains(&key) => {}
                "sheet" => definition.sheet = self.book.sheet(reader, entry),
                "exits" => definition.exits = self.exits(entry),
                "properties" => definition
                    .properties
                    .extend(reader.table(entry).filter_map(|entry| self.property(entry))),
                key if memo_for(key).is_some() => value = self.memo(entry),
                _ => value = self.value(entry),
            }
            let name = memo_for(entry.key).unwrap_or(entry.key);
            definition.properties.extend(value.map(|value| (self.key(name), value)));
        }
        for key in sort.required().iter().filter(|key| table.is_table() && table.get(key).is_none())
        {
            // A misspelt key has been reported already, with this one as its suggestion.
            if !reader.table(table).any(|entry| {
                truename::internal::nearest(entry.key, [*key]).is_some()
                    || entry.key.eq_ignore_ascii_case(key)
            }) {
                reader.report(
                    table.at_key("missing-key", format!("`{}` needs a `{key}`", table.key)),
                );
            }
        }
        definition
    }

    fn value(&self, entry: Entry<'_>) -> Option<Value> {
        let reader = self.reader;
        let words = |entry| reader.words(entry).map(|words| Value::from(words.as_str()));
        match entry.key {
            "aliases" | "adjectives" | "was" => Some(entry.items().filter_map(words).collect()),
            "kind" | "is" => Some(entry.items().filter_map(|item| self.kind(item)).collect()),
            "pronoun" => self.pronoun(entry),
            "start" => self.reference(entry, &[Sort::Room]).map(Value::Thing),
            "key" => Some(
                entry
                    .items()
                    .filter_map(|item| self.reference(item, &[Sort::Thing]))
                    .map(Value::Thing)
                    .collect(),
            ),
            "description" | "listing" | "text" | "intro" => self.varying(entry, Use::Prose),
            "topics" => Some(Value::Table(
                reader
                    .table(entry)
                    .filter_map(|topic| {
                        Some((topic.key.into(), self.varying(topic, Use::action())?))
                    })
                    .collect(),
            )),
            "obeys" if entry.value.get_ref().is_bool() => reader.truth(entry).map(Value::Bool),
            "obeys" => Some(
                entry
                    .items()
                    .filter_map(|item| {
                        self.verb(reader.text(item)?, item.at_value("unknown-verb", ""))
                            .map(Value::Text)
                    })
                    .collect(),
            ),
            "replies" => Some(Value::Table(
                reader.table(entry).filter_map(|reply| self.reply(reply)).collect(),
            )),
            _ => words(entry),
        }
    }

    pub(super) fn key(&self, key: &str) -> Rc<str> {
        let mut keys = self.keys.borrow_mut();
        keys.get(key).cloned().unwrap_or_else(|| {
            let key: Rc<str> = key.into();
            keys.insert(Rc::clone(&key));
            key
        })
    }

    /// The thing or room whose id is the entry's value.
    pub(super) fn reference(&self, entry: Entry<'_>, sorts: &[Sort]) -> Option<ThingId> {
        let id = self.reader.text(entry)?;
        let wanted = match sorts {
            [Sort::Room] => "room",
            [Sort::Thing, ..] => "thing",
            _ => "room or thing",
        };
        let declared = &self.outline.declared;
        match self.outline.ids.get(id) {
            Some(&found) if sorts.contains(&declared[found.index()].sort) => return Some(found),
            Some(found) => {
                let actual = declared[found.index()].sort.noun();
                self.reader.report(
                    entry.at_value("wrong-sort", format!("`{id}` is {actual}, not a {wanted}")),
                );
            }
            None => {
                let known = declared
                    .iter()
                    .filter(|declared| sorts.contains(&declared.sort))
                    .map(|declared| &*declared.id);
                self.reader.report_unknown(
                    entry
                        .at_value("unknown-id", format!("there is no {wanted} with the id `{id}`")),
                    id,
                    known,
                );
            }
        }
        None
    }

    fn flag(&self, entry: Entry<'_>) -> Option<Flags> {
        let name = self.reader.text(entry)?.trim();
        let flag = flag_named(name).filter(|flag| *flag != DARK);
        if flag.is_none() {
            let diagnostic =
                entry.at_value("unknown-flag", format!("there is no flag `{name}` for things"));
            match name.contains([',', ' ']) {
                true => self.reader.report(
                    diagnostic.help("give each flag its own quotes: [\"container\", \"open\"]"),
                ),
                false => self.reader.report_unknown(
                    diagnostic,
                    name,
                    all_flag_names().filter(|name| *name != "dark"),
                ),
            }
        }
        flag
    }

    fn kind(&self, entry: Entry<'_>) -> Option<Value> {
        let name = self.reader.text(entry)?;
        let found = self.outline.kinds.get(&fold(name));
        if found.is_none() {
            let diagnostic = entry
                .at_value("unknown-kind", format!("there is no kind `{name}`"))
                .help(format!("declare it with `[kinds.{name}]`"));
            self.reader.report_unknown(
                diagnostic,
                name,
                self.outline.kinds.values().map(|kind| kind.key),
            );
        }
        found.map(|kind| Value::Text(self.key(kind.key)))
    }

    fn pronoun(&self, entry: Entry<'_>) -> Option<Value> {
        let word = fold(self.reader.text(entry)?.trim());
        let known = PRONOUNS.map(|(word, _)| word);
        if !known.contains(&word.as_str()) {
            self.reader.report_unknown(
                entry.at_value("unknown-pronoun", format!("there is no pronoun `{word}`")),
                "",
                known,
            );
            return None;
        }
        Some(Value::Text(self.key(&word)))
    }

    fn property(&self, entry: Entry<'_>) -> Option<(Rc<str>, Value)> {
        // These keys are not kept under their own names.
        let is_free = memo_for(entry.key).is_some()
            || PLACE_KEYS[1..].contains(&entry.key)
            || READ_ELSEWHERE.contains(&entry.key)
            || entry.key == "sheet";
        let is_key = !is_free && KEYS.iter().any(|key| key.name == entry.key);
        let fault = |consequence: &str| {
            let message = format!("`{}` has a meaning of its own{consequence}", entry.key);
            entry.at_key("reserved-property", message).help("give the property another name")
        };
        match reserved(entry.key) {
            None if !is_key => {}
            Some(Reserved::InScripts) if !is_key => {
                self.reader.report(fault(" in scripts, so they cannot read this").as_warning());
            }
            _ => {
                self.reader.report(fault(""));
                return None;
            }
        }
        let value = self.reader.value(entry)?;
        let cases = value.entries().iter().filter_map(|(_, text)| text.text());
        value.texts().chain(cases).for_each(|text| self.note_text(text, &Use::Property, entry));
        Some((self.key(entry.key), value))
    }

    /// Keeps a text to be read for markup.
    pub(super) fn note_text(&self, text: &str, usage: &Use, entry: Entry<'_>) {
        if text.contains('{') {
            let (text, place) = (text.to_owned(), entry.at_value("", ""));
            self.texts.borrow_mut().push(Text { text, usage: usage.clone(), place, owner: None });
        }
    }

    /// `place` says where the condition is written.
    pub(super) fn condition(&self, text: &str, place: Diagnostic) {
        self.conditions.borrow_mut().push((text.to_owned(), place));
    }

    /// Text, or a table from conditions to text.
    pub(super) fn varying(&self, entry: Entry<'_>, usage: Use) -> Option<Value> {
        let prose = |entry| {
            let prose = self.reader.prose(entry)?;
            self.note_text(&prose, &usage, entry);
            Some(Value::from(prose.as_str()))
        };
        if !entry.is_table() {
            return prose(entry);
        }
        let mut cases = Vec::new();
        for case in self.reader.table(entry) {
            // TOML reads an unquoted `lamp.on` as a table within a table.
            let dotted: Vec<_> = self
                .reader
                .table(if case.is_table() { case } else { entry })
                .filter(|_| case.is_table())
                .collect();
            let spelled =
                dotted.iter().map(|inner| (format!("{}.{}", case.key, inner.key), *inner));
            for (condition, text) in
                spelled.chain(dotted.is_empty().then(|| (case.key.to_owned(), case)))
            {
                if condition != "otherwise" {
                    self.condition(&condition, case.at_key("bad-condition", ""));
                }
                cases.extend(prose(text).map(|text| (condition.into(), text)));
            }
        }
        Some(Value::Table(cases.into()))
    }

    /// A reply under the key of the stock verb that it names.
    fn reply(&self, entry: Entry<'_>) -> Option<(Rc<str>, Value)> {
        Some((
            self.verb(entry.key, entry.at_key("unknown-verb", ""))?,
            self.varying(entry, Use::action())?,
        ))
    }

    /// The key of a stock verb. `place` says where its name is written.
    fn verb(&self, written: &str, place: Diagnostic) -> Option<Rc<str>> {
        let sets = self.verbs.get_or_init(|| [stock::verbs(), stock::movement()]);
        let name = fold(written).replace(['_', '-'], " ");
        let command =
            sets.iter().find_map(|set| set.get(&name)).filter(|command| !command.is_builtin());
        if command.is_none() {
            let known = sets
                .iter()
                .flat_map(CommandSet::commands)
                .flat_map(|command| command.names())
                .map(String::as_str);
            self.reader.report_unknown(
                Diagnostic { message: format!("there is no stock verb `{written}`"), ..place },
                &name,
                known,
            );
        }
        command.map(|command| self.key(command.key()))
    }

    /// The `[names]` table, by which staff say `$name`.
    pub(super) fn names(&self) -> Vec<(String, ThingId)> {
        let name = |entry: &Entry<'_>| {
            let thing = self.reference(*entry, &[Sort::Room, Sort::Thing, Sort::Player])?;
            Some((fold(entry.key.trim_start_matches('$')), thing))
        };
        self.outline.names.iter().filter_map(name).collect()
    }
}
