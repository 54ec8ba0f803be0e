//! Reading format 1, in which timers, exits and the rest were properties with reserved names.
//!
//! Each such property is taken out of its record, and put where the present format has it. A room's
//! `exits` of `{"table": {"down": {"thing": "cave"}}}` becomes one item, with a note that the list
//! was whole. The state settles what that means when it has the room's file.

use rusqlite::Connection;
use serde_json::{Map, Value as Json, json};

use super::tables::{self, Records};
use crate::state::{List, Overall, Record, Snapshot, StoredItem, StoredTimer, WholeLists};
use crate::store::StoreFault;

pub(super) const DROP_TABLES: &str =
    "DROP TABLE game; DROP TABLE things; DROP TABLE flags; DROP TABLE properties";

pub(super) fn read(database: &Connection) -> Result<Snapshot, StoreFault> {
    let (world, clock) =
        database.query_row("SELECT world, clock FROM game", [], |row| row.try_into())?;
    let mut records = Records::new();
    tables::each_row(database, "SELECT id, made, moved, place FROM things", |row| {
        let (id, made, moved, place): (_, Option<i64>, bool, _) = row.try_into()?;
        // The place of a thing that had not moved was only a note of where the files had it.
        let place = if moved { place } else { None };
        records.insert(
            id,
            Record { made: made.map(i64::cast_unsigned), moved, place, ..Record::default() },
        );
        Ok(())
    })?;
    tables::read_flags_and_properties(database, &mut records)?;

    let random = take_random(&mut records);
    let mut timers = Vec::new();
    for (id, record) in &mut records {
        timers.extend(take_timers(record));
        take_origin(id, record);
        take_lists(record);
        record.came_from = record.properties.remove("came_from").as_ref().and_then(thing);
    }
    records.retain(|_, record| !record.is_blank());
    // `on_start` had always run. Which timers it starts was not stored.
    let start_timers = Some(Vec::new());
    let overall = Overall { world, clock, random, next_number: 0, start_timers };
    Ok(Snapshot { overall, records, timers: (0..).zip(timers).collect() })
}

/// The state of the random numbers was a property of the world, in decimal.
fn take_random(records: &mut Records) -> Option<u64> {
    let luck = records.get_mut("world")?.properties.remove("luck")?;
    luck.as_str()?.parse().ok()
}

/// The id in `{"thing": id}`.
fn thing(json: &Json) -> Option<String> {
    json["thing"].as_str().map(str::to_owned)
}

/// The entries of `{"table": {…}}`, if the record has a property of this name.
fn take_table(record: &mut Record, key: &str) -> Option<Map<String, Json>> {
    let json = record.properties.remove(key)?;
    Some(json["table"].as_object().cloned().unwrap_or_default())
}

fn take_list(record: &mut Record, key: &str) -> Vec<Json> {
    let json = record.properties.remove(key).unwrap_or_default();
    json.as_array().cloned().unwrap_or_default()
}

/// A timer in turns held how many were left. Each count of turns starts at 0, so that is its due.
fn take_timers(record: &mut Record) -> Vec<StoredTimer> {
    let timer = |json: &Json| {
        let fields = &json["table"];
        Some(StoredTimer {
            name: fields["name"].as_str()?.to_owned(),
            subject: thing(&fields["subject"]),
            actor: thing(&fields["actor"])?,
            counts_turns: fields["turns"].is_number(),
            due: fields["turns"].as_f64().or(fields["due"].as_f64())?.max(0.0),
            own_delay: None,
        })
    };
    take_list(record, "timers").iter().filter_map(timer).collect()
}

/// Every copy was a character or one of their starting things, with an id such as `cap#ann`.
fn take_origin(id: &str, record: &mut Record) {
    record.properties.remove("starting things");
    record.original = record.properties.remove("copy of").as_ref().and_then(thing);
    if record.original.is_some() {
        record.character = id.rsplit_once('#').map(|(_, name)| format!("player#{name}"));
    }
}

fn take_lists(record: &mut Record) {
    let mut items: Vec<StoredItem> = Vec::new();
    let mut add = |list, name: &str, choice: &str, value| {
        let (name, choice, position) = (name.to_owned(), choice.to_owned(), items.len() as i64);
        items.push(StoredItem { list, name, choice, position, value });
    };
    let mut whole = WholeLists::default();
    if let Some(exits) = take_table(record, "exits") {
        // Play could only make plain exits, so one with a door or a condition came from the file.
        for (direction, exit) in &exits {
            if let Some(room) = thing(exit) {
                add(List::Exits, direction, "", json!(room));
            }
        }
        whole.exits = Some(exits.keys().cloned().collect());
    }
    if let Some(lends) = take_table(record, "lends") {
        for (set, when) in lends {
            add(List::Lending, &set, "", when);
        }
        whole.lending = true;
    }
    if let Some(sheet) = take_table(record, "character sheet") {
        for (key, value) in sheet {
            let chosen = key.strip_suffix(')').and_then(|rest| rest.split_once(" ("));
            let (name, choice) = chosen.unwrap_or((&key, ""));
            add(List::Sheet, name, choice, value);
        }
        whole.sheet = true;
    }
    for name in take_list(record, "sets").iter().filter_map(Json::as_str) {
        add(List::Sets, name, "", json!(true));
    }
    record.items = items;
    if whole != WholeLists::default() {
        record.whole_lists = Some(whole);
    }
}
