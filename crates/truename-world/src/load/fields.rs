//! Reading the keys of one table: the world's, the player's, a kind's, a room's or a thing's.
//!
//! Most keys become a property of their own name. `exits`, `relations` and `scenery` read those that
//! become something else. Conditions and texts with braces are only noted, since they may name a
//! property that has yet to be read.

use std::cell::{OnceCell, RefCell};
use std::collections::HashSet;
use std::rc::Rc;

use truename::command::{CommandSet, Flags, stock};
use truename::internal::nearest;
use truename::names::{Diagnostic, fold};

use super::keys::{KEYS, Sort, flags_of_things};
use super::outline::Outline;
use super::reader::{Entry, Reader};
use super::relations::{PLACE_KEYS, memo_for};
use super::rulebook::WorldRulebook;
use super::texts::{BracedText, Usage};
use crate::state::{DARK, Definition, PRONOUNS, Reserved, ThingId, Value, flag_named, reserved};

/// The keys of `[world]` that other modules read. None of them becomes a property.
const READ_ELSEWHERE: [&str; 10] = [
    "author", "blurb", "channels", "cover", "ifid", "person", "repairs", "rulebook", "tense",
    "version",
];

pub(super) struct Fields<'f, 'd> {
    pub reader: &'f Reader,
    pub outline: &'f Outline<'d>,
    /// One copy of each key and the like, since a large world has very many of a few.
    shared: RefCell<HashSet<Rc<str>>>,
    rulebook: &'f WorldRulebook,
    /// The stock verbs, which most worlds' files never name.
    verbs: OnceCell<[CommandSet; 2]>,
    /// The conditions, each with its place. They are compiled once every property is known.
    pub conditions: RefCell<Vec<(String, Diagnostic)>>,
    /// The same for the texts that have braces.
    pub texts: RefCell<Vec<BracedText>>,
}

impl<'f, 'd> Fields<'f, 'd> {
    pub(super) fn new(
        reader: &'f Reader,
        outline: &'f Outline<'d>,
        rulebook: &'f WorldRulebook,
    ) -> Self {
        Self {
            reader,
            outline,
            shared: RefCell::default(),
            rulebook,
            verbs: OnceCell::new(),
            conditions: RefCell::default(),
            texts: RefCell::default(),
        }
    }

    pub(super) fn read(&self, table: Entry<'_>, sort: Sort) -> Definition {
        let (mut definition, mut place_key) = (Definition::default(), None);
        for entry in self.reader.table(table) {
            // Scenery is a room's or a region's table. On any other kind, the flag must be meant.
            let is_the_flag_scenery =
                entry.key == "scenery" && sort == Sort::Kind && !entry.is_table();
            if is_the_flag_scenery || !sort.has(entry.key) {
                self.report_unknown_key(entry, sort);
            } else if !PLACE_KEYS.contains(&entry.key) {
                self.read_key(entry, &mut definition);
            } else if let Some(other) = place_key.replace(entry.key) {
                let message = format!("`{}` has both `{other}` and `{}`", table.key, entry.key);
                let error = entry.at_key("contradiction", message);
                self.reader.report(error.help("a thing has one place"));
            } else {
                self.place(entry, sort, &mut definition);
            }
        }
        self.report_missing_keys(table, sort);
        definition
    }

    fn report_unknown_key(&self, entry: Entry<'_>, sort: Sort) {
        let key = entry.key;
        if sort.has("flags") && flag_named(key).is_some() {
            let error = entry.at_key("unknown-key", format!("`{key}` is a flag, not a key"));
            self.reader.report(error.help(format!("write `flags = [\"{key}\"]`")));
        } else {
            let known: Vec<&str> = sort.keys().map(|key| key.name).collect();
            self.reader.unknown_key(entry, sort.noun(), &known);
        }
    }

    fn report_missing_keys(&self, table: Entry<'_>, sort: Sort) {
        if !table.is_table() {
            return;
        }
        for &key in sort.required() {
            // A misspelt key has been reported already, with this one as its suggestion.
            let is_misspelt = |entry: Entry<'_>| {
                !sort.has(entry.key)
                    && (entry.key.eq_ignore_ascii_case(key) || nearest(entry.key, [key]).is_some())
            };
            if table.get(key).is_none() && !self.reader.table(table).any(is_misspelt) {
                let message = format!("`{}` needs a `{key}`", table.key);
                self.reader.report(table.at_key("missing-key", message));
            }
        }
    }

    fn read_key(&self, entry: Entry<'_>, definition: &mut Definition) {
        let reader = self.reader;
        match entry.key {
            // Each of its lines is in the outline, as a thing.
            "scenery" => {}
            key if READ_ELSEWHERE.contains(&key) => {}
            "flags" => {
                definition.flags |= entry.items().filter_map(|item| self.flag(item)).collect()
            }
            "dark" => definition.flags.set(DARK, reader.truth(entry).unwrap_or(false)),
            "sheet" => definition.sheet = self.rulebook.sheet(reader, entry),
            "exits" => definition.exits = self.exits(entry),
            "properties" => {
                let properties = reader.table(entry).filter_map(|entry| self.property(entry));
                definition.properties.extend(properties);
            }
            key => {
                let (name, value) = match memo_for(key) {
                    Some(memo) => (memo, self.memo(entry)),
                    None => (key, self.value(entry)),
                };
                if let Some(value) = value {
                    definition.properties.push((self.shared(name), value));
                }
            }
        }
    }

    /// Reads a key that is kept as a property of its own name.
    fn value(&self, entry: Entry<'_>) -> Option<Value> {
        let reader = self.reader;
        let words = |entry| Some(Value::from(reader.words(entry)?.as_str()));
        let topic =
            |topic: Entry<'_>| Some((topic.key.into(), self.varying(topic, &Usage::action())?));
        let obeyed = |item: Entry<'_>| {
            let verb = self.verb(reader.text(item)?, item.at_value("unknown-verb", ""))?;
            Some(Value::Text(verb))
        };
        match entry.key {
            "aliases" | "adjectives" | "was" => Some(entry.items().filter_map(words).collect()),
            "kind" | "is" => Some(entry.items().filter_map(|item| self.kind(item)).collect()),
            "pronoun" => self.pronoun(entry),
            "start" => self.reference(entry, &[Sort::Room]).map(Value::Thing),
            "key" => Some(self.references(entry, Sort::Thing)),
            "description" | "listing" | "text" | "intro" => self.varying(entry, &Usage::Prose),
            "topics" => Some(Value::Table(reader.table(entry).filter_map(topic).collect())),
            "obeys" if entry.value.get_ref().is_bool() => reader.truth(entry).map(Value::Bool),
            "obeys" => Some(entry.items().filter_map(obeyed).collect()),
            "replies" => {
                let replies = reader.table(entry).filter_map(|reply| self.reply(reply));
                Some(Value::Table(replies.collect()))
            }
            _ => words(entry),
        }
    }

    /// The one copy of a text.
    pub(super) fn shared(&self, text: &str) -> Rc<str> {
        let mut shared = self.shared.borrow_mut();
        if let Some(known) = shared.get(text) {
            return Rc::clone(known);
        }
        let text: Rc<str> = text.into();
        shared.insert(Rc::clone(&text));
        text
    }

    /// The thing or room whose id is the entry's value.
    pub(super) fn reference(&self, entry: Entry<'_>, sorts: &[Sort]) -> Option<ThingId> {
        let id = self.reader.text(entry)?;
        let wanted = match sorts {
            [Sort::Room] => "room",
            [Sort::Thing, ..] => "thing",
            _ => "room or thing",
        };
        let items = &self.outline.items;
        let Some(&found) = self.outline.ids.get(id) else {
            let message = format!("there is no {wanted} with the id `{id}`");
            let known =
                items.iter().filter(|item| sorts.contains(&item.sort)).map(|item| &*item.id);
            self.reader.report_unknown(entry.at_value("unknown-id", message), id, known);
            return None;
        };
        let sort = items[found.index()].sort;
        if !sorts.contains(&sort) {
            let message = format!("`{id}` is {}, not a {wanted}", sort.noun());
            self.reader.report(entry.at_value("wrong-sort", message));
            return None;
        }
        Some(found)
    }

    /// A list of things, from one id or several.
    pub(super) fn references(&self, entry: Entry<'_>, sort: Sort) -> Value {
        entry.items().filter_map(|item| self.reference(item, &[sort])).map(Value::Thing).collect()
    }

    fn flag(&self, entry: Entry<'_>) -> Option<Flags> {
        let name = self.reader.text(entry)?.trim();
        if let Some(flag) = flag_named(name)
            && flag != DARK
        {
            return Some(flag);
        }
        let error = entry.at_value("unknown-flag", format!("there is no flag `{name}` for things"));
        if name.contains([',', ' ']) {
            let help = "give each flag its own quotes: [\"container\", \"open\"]";
            self.reader.report(error.help(help));
        } else {
            self.reader.report_unknown(error, name, flags_of_things());
        }
        None
    }

    fn kind(&self, entry: Entry<'_>) -> Option<Value> {
        let name = self.reader.text(entry)?;
        if let Some(kind) = self.outline.kinds.get(&fold(name)) {
            return Some(Value::Text(self.shared(kind.key)));
        }
        let error = entry
            .at_value("unknown-kind", format!("there is no kind `{name}`"))
            .help(format!("declare it with `[kinds.{name}]`"));
        self.reader.report_unknown(error, name, self.outline.kinds.values().map(|kind| kind.key));
        None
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
        Some(Value::Text(self.shared(&word)))
    }

    fn property(&self, entry: Entry<'_>) -> Option<(Rc<str>, Value)> {
        let error = |consequence: &str| {
            let message = format!("`{}` has a meaning of its own{consequence}", entry.key);
            entry.at_key("reserved-property", message).help("give the property another name")
        };
        let reserved = reserved(entry.key);
        if is_kept_as_a_property(entry.key) || !matches!(reserved, None | Some(Reserved::InScripts))
        {
            self.reader.report(error(""));
            return None;
        }
        if reserved.is_some() {
            self.reader.report(error(" in scripts, so they cannot read this").as_warning());
        }
        let value = self.reader.value(entry)?;
        let cases = value.entries().iter().filter_map(|(_, text)| text.text());
        for text in value.texts().chain(cases) {
            self.note_text(text, &Usage::Property, entry);
        }
        Some((self.shared(entry.key), value))
    }

    /// Keeps a text to be read for markup.
    fn note_text(&self, text: &str, usage: &Usage, entry: Entry<'_>) {
        if text.contains('{') {
            let (text, place) = (text.to_owned(), entry.at_value("", ""));
            self.texts.borrow_mut().push(BracedText {
                text,
                usage: usage.clone(),
                place,
                owner: None,
            });
        }
    }

    /// Text to be shown, which may have markup.
    pub(super) fn prose(&self, entry: Entry<'_>, usage: &Usage) -> Option<String> {
        let prose = self.reader.prose(entry)?;
        self.note_text(&prose, usage, entry);
        Some(prose)
    }

    /// A value that is a condition.
    pub(super) fn condition<'e>(&self, entry: Entry<'e>) -> Option<&'e str> {
        let text = self.reader.text(entry)?;
        self.conditions.borrow_mut().push((text.to_owned(), entry.at_value("bad-condition", "")));
        Some(text)
    }

    /// Text, or a table from conditions to text.
    pub(super) fn varying(&self, entry: Entry<'_>, usage: &Usage) -> Option<Value> {
        if !entry.is_table() {
            return Some(self.prose(entry, usage)?.as_str().into());
        }
        let mut cases = Vec::new();
        for case in self.reader.table(entry) {
            for (condition, text) in self.conditions_under(case) {
                if condition != "otherwise" {
                    let place = case.at_key("bad-condition", "");
                    self.conditions.borrow_mut().push((condition.clone(), place));
                }
                if let Some(text) = self.prose(text, usage) {
                    cases.push((condition.into(), text.as_str().into()));
                }
            }
        }
        Some(Value::Table(cases.into()))
    }

    /// One condition and its text, or several: TOML reads an unquoted `lamp.on` and `lamp.lit` as one table.
    fn conditions_under<'e>(&self, case: Entry<'e>) -> Vec<(String, Entry<'e>)> {
        if case.value.get_ref().as_table().is_none_or(|table| table.is_empty()) {
            return vec![(case.key.to_owned(), case)];
        }
        self.reader
            .table(case)
            .map(|inner| (format!("{}.{}", case.key, inner.key), inner))
            .collect()
    }

    /// A reply under the key of the stock verb that it names.
    fn reply(&self, entry: Entry<'_>) -> Option<(Rc<str>, Value)> {
        let verb = self.verb(entry.key, entry.at_key("unknown-verb", ""))?;
        Some((verb, self.varying(entry, &Usage::action())?))
    }

    /// The key of a stock verb. `place` says where its name is written.
    fn verb(&self, written: &str, place: Diagnostic) -> Option<Rc<str>> {
        let sets = self.verbs.get_or_init(|| [stock::verbs(), stock::movement()]);
        let name = fold(written).replace(['_', '-'], " ");
        if let Some(command) = sets.iter().find_map(|set| set.get(&name))
            && !command.is_builtin()
        {
            return Some(self.shared(command.key()));
        }
        let error = Diagnostic { message: format!("there is no stock verb `{written}`"), ..place };
        let known = sets.iter().flat_map(CommandSet::commands).flat_map(|command| command.names());
        self.reader.report_unknown(error, &name, known.map(String::as_str));
        None
    }

    /// The `[names]` table, by which staff say `$name`.
    pub(super) fn staff_names(&self) -> Vec<(String, ThingId)> {
        let name = |entry: &Entry<'_>| {
            let thing = self.reference(*entry, &[Sort::Room, Sort::Thing, Sort::Player])?;
            Some((fold(entry.key.trim_start_matches('$')), thing))
        };
        self.outline.names.iter().filter_map(name).collect()
    }
}

/// Whether a name is a key's that an author's property would be confused with.
fn is_kept_as_a_property(name: &str) -> bool {
    let is_kept_otherwise = memo_for(name).is_some()
        || READ_ELSEWHERE.contains(&name)
        || matches!(name, "part_of" | "under" | "behind" | "sheet");
    !is_kept_otherwise && KEYS.iter().any(|key| key.name == name)
}
