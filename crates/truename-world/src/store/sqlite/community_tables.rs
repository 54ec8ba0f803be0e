//! The tables that hold a [`Community`]. A database that lacks them is given them when it is
//! opened.

use rusqlite::{Connection, Row, params};

use super::community::{Community, Edit, MOST_RECENT, Note};
use super::sanctions::{Penalty, Sanction, Whom};

pub(super) const SCHEMA: &str = "
    CREATE TABLE IF NOT EXISTS sanctions (penalty TEXT NOT NULL, whom TEXT NOT NULL, until INTEGER, reason TEXT NOT NULL, PRIMARY KEY (penalty, whom)) STRICT, WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS ignored (account TEXT NOT NULL, other TEXT NOT NULL, PRIMARY KEY (account, other)) STRICT, WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS not_listening (account TEXT NOT NULL, channel TEXT NOT NULL, PRIMARY KEY (account, channel)) STRICT, WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS posts (number INTEGER PRIMARY KEY, time INTEGER NOT NULL, account TEXT NOT NULL, text TEXT NOT NULL, channel TEXT NOT NULL) STRICT;
    CREATE TABLE IF NOT EXISTS staff_log (number INTEGER PRIMARY KEY, time INTEGER NOT NULL, account TEXT NOT NULL, text TEXT NOT NULL) STRICT;
    CREATE TABLE IF NOT EXISTS addresses (account TEXT PRIMARY KEY, address TEXT NOT NULL) STRICT, WITHOUT ROWID;";

const DELETE_AN_ACCOUNT: [&str; 6] = [
    "DELETE FROM accounts WHERE name = ?1",
    "DELETE FROM sanctions WHERE penalty = 'mute' AND whom = ?1",
    "DELETE FROM ignored WHERE account = ?1 OR other = ?1",
    "DELETE FROM not_listening WHERE account = ?1",
    "DELETE FROM posts WHERE account = ?1",
    "DELETE FROM addresses WHERE account = ?1",
];

pub(super) fn write(database: &Connection, edit: &Edit) -> rusqlite::Result<()> {
    let run = |sql, values: &[&dyn rusqlite::ToSql]| database.execute(sql, values).map(drop);
    match edit {
        Edit::Impose(Sanction { penalty, whom, until, reason }) => run(
            "REPLACE INTO sanctions VALUES (?, ?, ?, ?)",
            params![penalty.name(), whom.to_string(), until, reason],
        ),
        Edit::Lift(penalty, whom) => run(
            "DELETE FROM sanctions WHERE penalty = ? AND whom = ?",
            params![penalty.name(), whom.to_string()],
        ),
        Edit::Ignore { account, other, is_ignored: true } => {
            run("REPLACE INTO ignored VALUES (?, ?)", params![account, other])
        }
        Edit::Ignore { account, other, is_ignored: false } => {
            run("DELETE FROM ignored WHERE account = ? AND other = ?", params![account, other])
        }
        Edit::Listen { account, channel, is_listening: false } => {
            run("REPLACE INTO not_listening VALUES (?, ?)", params![account, channel])
        }
        Edit::Listen { account, channel, is_listening: true } => run(
            "DELETE FROM not_listening WHERE account = ? AND channel = ?",
            params![account, channel],
        ),
        Edit::Post { channel, note: Note { time, account, text } } => {
            let add = "INSERT INTO posts VALUES (NULL, ?, ?, ?, ?)";
            run(add, params![time, account, text, channel])?;
            run(
                "DELETE FROM posts WHERE number IN (SELECT number FROM posts WHERE channel = ? ORDER BY number DESC LIMIT -1 OFFSET ?)",
                params![channel, MOST_RECENT as i64],
            )
        }
        Edit::Log(Note { time, account, text }) => {
            run("INSERT INTO staff_log VALUES (NULL, ?, ?, ?)", params![time, account, text])
        }
        Edit::Seen { account, address } => {
            run("REPLACE INTO addresses VALUES (?, ?)", params![account, address.to_string()])
        }
        Edit::Delete { account } => {
            for sql in DELETE_AN_ACCOUNT {
                run(sql, params![account])?;
            }
            Ok(())
        }
    }
}

pub(super) fn read(database: &Connection) -> rusqlite::Result<Community> {
    let mut community = Community::default();
    let mut read_table =
        |sql: &str, edit: fn(&Row<'_>) -> rusqlite::Result<Edit>| -> rusqlite::Result<()> {
            for edit in database.prepare(sql)?.query_map([], edit)? {
                community.apply(edit?);
            }
            Ok(())
        };
    read_table("SELECT penalty = 'ban', whom, until, reason FROM sanctions", |row| {
        let penalty = if row.get(0)? { Penalty::Ban } else { Penalty::Mute };
        let whom = Whom::named(row.get_ref(1)?.as_str()?);
        Ok(Edit::Impose(Sanction { penalty, whom, until: row.get(2)?, reason: row.get(3)? }))
    })?;
    read_table("SELECT account, other FROM ignored", |row| {
        Ok(Edit::Ignore { account: row.get(0)?, other: row.get(1)?, is_ignored: true })
    })?;
    read_table("SELECT account, channel FROM not_listening", |row| {
        Ok(Edit::Listen { account: row.get(0)?, channel: row.get(1)?, is_listening: false })
    })?;
    read_table("SELECT time, account, text, channel FROM posts ORDER BY number", |row| {
        Ok(Edit::Post { channel: row.get(3)?, note: note(row)? })
    })?;
    let recent = format!(
        "SELECT time, account, text FROM staff_log WHERE number > (SELECT max(number) FROM staff_log) - {MOST_RECENT} ORDER BY number"
    );
    read_table(&recent, |row| note(row).map(Edit::Log))?;
    read_table("SELECT account, address FROM addresses", |row| {
        let address =
            row.get_ref(1)?.as_str()?.parse().map_err(rusqlite::types::FromSqlError::other)?;
        Ok(Edit::Seen { account: row.get(0)?, address })
    })?;
    Ok(community)
}

pub(super) fn whole_staff_log(database: &Connection) -> rusqlite::Result<Vec<Note>> {
    let mut query =
        database.prepare("SELECT time, account, text FROM staff_log ORDER BY number")?;
    query.query_map([], note)?.collect()
}

fn note(row: &Row<'_>) -> rusqlite::Result<Note> {
    Ok(Note { time: row.get(0)?, account: row.get(1)?, text: row.get(2)? })
}
