//! The tables of the present format. Each flag, property, item and timer is a row of its own, so a
//! server writes only those that have changed.

use std::collections::BTreeMap;

use rusqlite::{Connection, Row, params};
use serde::de::DeserializeOwned;
use serde_json::json;

use crate::state::{
    Changes, List, Overall, Record, Snapshot, StoredItem, StoredTimer, TimerNumber,
};
use crate::store::{FORMAT, StoreFault};

const SCHEMA: &str = "
    CREATE TABLE game (world TEXT NOT NULL, clock REAL NOT NULL, random INTEGER, next_number INTEGER NOT NULL, start_timers TEXT, stamp TEXT, commits INTEGER NOT NULL) STRICT;
    CREATE TABLE things (id TEXT PRIMARY KEY, made INTEGER, original TEXT, character TEXT, moved INTEGER NOT NULL, place TEXT, came_from TEXT, turns INTEGER NOT NULL, whole_lists TEXT) STRICT, WITHOUT ROWID;
    CREATE TABLE flags (thing TEXT NOT NULL, flag TEXT NOT NULL, value INTEGER NOT NULL, PRIMARY KEY (thing, flag)) STRICT, WITHOUT ROWID;
    CREATE TABLE properties (thing TEXT NOT NULL, key TEXT NOT NULL, json TEXT NOT NULL, PRIMARY KEY (thing, key)) STRICT, WITHOUT ROWID;
    CREATE TABLE items (thing TEXT NOT NULL, list TEXT NOT NULL, name TEXT NOT NULL, choice TEXT NOT NULL, position INTEGER NOT NULL, json TEXT NOT NULL, PRIMARY KEY (thing, list, name, choice)) STRICT, WITHOUT ROWID;
    CREATE TABLE timers (number INTEGER PRIMARY KEY, name TEXT NOT NULL, subject TEXT, actor TEXT NOT NULL, counts_turns INTEGER NOT NULL, due REAL NOT NULL, own_delay REAL) STRICT;
    INSERT INTO game VALUES ('', 0, NULL, 0, NULL, NULL, 0);";

const ERASE_A_THING: [&str; 4] = [
    "DELETE FROM things WHERE id = ?",
    "DELETE FROM flags WHERE thing = ?",
    "DELETE FROM properties WHERE thing = ?",
    "DELETE FROM items WHERE thing = ?",
];

pub(super) type Records = BTreeMap<String, Record>;

pub(super) fn create(database: &Connection) -> rusqlite::Result<()> {
    database.execute_batch(SCHEMA)?;
    database.pragma_update(None, "user_version", FORMAT)
}

pub(super) fn erase_all(database: &Connection) -> rusqlite::Result<()> {
    database.execute_batch(
        "DELETE FROM things; DELETE FROM flags; DELETE FROM properties; DELETE FROM items; DELETE FROM timers",
    )
}

pub(super) fn write_changes(database: &Connection, changes: &Changes) -> rusqlite::Result<()> {
    for id in &changes.erased {
        for statement in ERASE_A_THING {
            database.prepare_cached(statement)?.execute([id])?;
        }
    }
    for (id, key) in &changes.unwritten_properties {
        let erase = "DELETE FROM properties WHERE thing = ? AND key = ?";
        database.prepare_cached(erase)?.execute([id, key])?;
    }
    for (id, StoredItem { list, name, choice, .. }) in &changes.unwritten_items {
        let erase = "DELETE FROM items WHERE thing = ? AND list = ? AND name = ? AND choice = ?";
        database.prepare_cached(erase)?.execute([id, list.name(), name, choice])?;
    }
    for number in &changes.stopped_timers {
        let mut stop = database.prepare_cached("DELETE FROM timers WHERE number = ?")?;
        stop.execute([number.cast_signed()])?;
    }
    write(database, &changes.written)
}

/// Adds or replaces the rows that a snapshot has. SQLite's integers have a sign, so ours are stored
/// by their bits.
pub(super) fn write(database: &Connection, snapshot: &Snapshot) -> rusqlite::Result<()> {
    let Overall { world, clock, random, next_number, start_timers } = &snapshot.overall;
    // Counting the commits makes each one change this row, and so puts its stamp in the log.
    let update = "UPDATE game SET world = ?, clock = ?, random = ?, next_number = ?, start_timers = ?, commits = commits + 1";
    database.prepare_cached(update)?.execute(params![
        world,
        clock,
        random.map(u64::cast_signed),
        next_number.cast_signed(),
        start_timers.as_ref().map(|names| json!(names).to_string()),
    ])?;
    for (id, record) in &snapshot.records {
        write_record(database, id, record)?;
    }
    for (number, timer) in &snapshot.timers {
        let StoredTimer { name, subject, actor, counts_turns, due, own_delay } = timer;
        database.prepare_cached("REPLACE INTO timers VALUES (?, ?, ?, ?, ?, ?, ?)")?.execute(
            params![number.cast_signed(), name, subject, actor, counts_turns, due, own_delay],
        )?;
    }
    Ok(())
}

fn write_record(database: &Connection, id: &str, record: &Record) -> rusqlite::Result<()> {
    let statement = |sql| database.prepare_cached(sql);
    statement("REPLACE INTO things VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)")?.execute(params![
        id,
        record.made.map(u64::cast_signed),
        record.original,
        record.character,
        record.moved,
        record.place,
        record.came_from,
        record.turns.cast_signed(),
        record.whole_lists.as_ref().map(|lists| json!(lists).to_string()),
    ])?;
    for (flag, value) in &record.flags {
        statement("REPLACE INTO flags VALUES (?, ?, ?)")?.execute(params![id, flag, value])?;
    }
    for (key, json) in &record.properties {
        let row = params![id, key, json.to_string()];
        statement("REPLACE INTO properties VALUES (?, ?, ?)")?.execute(row)?;
    }
    for StoredItem { list, name, choice, position, value } in &record.items {
        let row = params![id, list.name(), name, choice, position, value.to_string()];
        statement("REPLACE INTO items VALUES (?, ?, ?, ?, ?, ?)")?.execute(row)?;
    }
    Ok(())
}

pub(super) fn read(database: &Connection) -> Result<Snapshot, StoreFault> {
    let overall = read_overall(database)?;
    let mut records = read_things(database)?;
    read_flags_and_properties(database, &mut records)?;
    read_items(database, &mut records)?;
    Ok(Snapshot { overall, records, timers: read_timers(database)? })
}

fn read_overall(database: &Connection) -> Result<Overall, StoreFault> {
    let query = "SELECT world, clock, random, next_number, start_timers FROM game";
    database.query_row_and_then(query, [], |row| {
        Ok(Overall {
            world: row.get(0)?,
            clock: row.get(1)?,
            random: row.get::<_, Option<i64>>(2)?.map(i64::cast_unsigned),
            next_number: row.get::<_, i64>(3)?.cast_unsigned(),
            start_timers: json_in(row, 4, "the game")?,
        })
    })
}

fn read_items(database: &Connection, records: &mut Records) -> Result<(), StoreFault> {
    let query = "SELECT thing, list, name, choice, position, json FROM items ORDER BY position";
    each_row(database, query, |row| {
        let (id, list): (String, String) = (row.get(0)?, row.get(1)?);
        let list = List::ALL.into_iter().find(|own| own.name() == list);
        record_of(records, &id)?.items.push(StoredItem {
            list: list.ok_or_else(|| StoreFault::Damaged(format!("{id} has an unknown list")))?,
            name: row.get(2)?,
            choice: row.get(3)?,
            position: row.get(4)?,
            value: json_in(row, 5, &id)?,
        });
        Ok(())
    })
}

fn read_timers(database: &Connection) -> Result<BTreeMap<TimerNumber, StoredTimer>, StoreFault> {
    let mut timers = BTreeMap::new();
    let query = "SELECT number, name, subject, actor, counts_turns, due, own_delay FROM timers";
    each_row(database, query, |row| {
        let (number, name, subject, actor, counts_turns, due, own_delay) = row.try_into()?;
        let timer = StoredTimer { name, subject, actor, counts_turns, due, own_delay };
        timers.insert(i64::cast_unsigned(number), timer);
        Ok(())
    })?;
    Ok(timers)
}

fn read_things(database: &Connection) -> Result<Records, StoreFault> {
    let mut records = Records::new();
    let query = "SELECT id, made, original, character, moved, place, came_from, turns, whole_lists FROM things";
    each_row(database, query, |row| {
        let id: String = row.get(0)?;
        let record = Record {
            made: row.get::<_, Option<i64>>(1)?.map(i64::cast_unsigned),
            original: row.get(2)?,
            character: row.get(3)?,
            moved: row.get(4)?,
            place: row.get(5)?,
            came_from: row.get(6)?,
            turns: row.get::<_, i64>(7)?.cast_unsigned(),
            whole_lists: json_in(row, 8, &id)?,
            ..Record::default()
        };
        records.insert(id, record);
        Ok(())
    })?;
    Ok(records)
}

/// These two tables are the same in every format.
pub(super) fn read_flags_and_properties(
    database: &Connection,
    records: &mut Records,
) -> Result<(), StoreFault> {
    each_row(database, "SELECT thing, flag, value FROM flags", |row| {
        let (id, flag, value): (String, _, _) = row.try_into()?;
        record_of(records, &id)?.flags.insert(flag, value);
        Ok(())
    })?;
    each_row(database, "SELECT thing, key, json FROM properties", |row| {
        let (id, key): (String, String) = (row.get(0)?, row.get(1)?);
        let value = json_in(row, 2, &format!("{id}.{key}"))?;
        record_of(records, &id)?.properties.insert(key, value);
        Ok(())
    })
}

pub(super) fn each_row(
    database: &Connection,
    query: &str,
    mut read: impl FnMut(&Row<'_>) -> Result<(), StoreFault>,
) -> Result<(), StoreFault> {
    let mut statement = database.prepare(query)?;
    let mut rows = statement.query([])?;
    while let Some(row) = rows.next()? {
        read(row)?;
    }
    Ok(())
}

fn record_of<'r>(records: &'r mut Records, id: &str) -> Result<&'r mut Record, StoreFault> {
    let unlisted =
        || StoreFault::Damaged(format!("\"{id}\" has fields but is not among its things"));
    records.get_mut(id).ok_or_else(unlisted)
}

/// SQL's null is read as JSON's.
fn json_in<T: DeserializeOwned>(
    row: &Row<'_>,
    column: usize,
    owner: &str,
) -> Result<T, StoreFault> {
    let text: Option<String> = row.get(column)?;
    serde_json::from_str(text.as_deref().unwrap_or("null"))
        .map_err(|error| StoreFault::Damaged(format!("{owner}: {error}")))
}
