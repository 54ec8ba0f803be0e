//! The `[world.repairs]` table, which turns off kinds of repair.

use truename::command::Repairs;

use super::outline::Outline;
use super::reader::Reader;

pub(super) fn read(reader: &Reader, outline: &Outline<'_>) -> Repairs {
    let mut repairs = Repairs::default();
    let Some(table) = outline.world_key("repairs") else { return repairs };
    if !table.is_table() {
        return if reader.truth(table) == Some(false) { Repairs::empty() } else { repairs };
    }
    for entry in reader.table(table) {
        match Repairs::named(entry.key) {
            Some(kind) => repairs.set(kind, reader.truth(entry).unwrap_or(true)),
            None => reader.unknown_key(entry, "`repairs`", &Repairs::NAMES),
        }
    }
    repairs
}
