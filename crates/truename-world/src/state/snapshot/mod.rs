//! What play has changed, by id, so that it can be laid over a later edition of the world's files.
//!
//! `capture` makes a snapshot of a state, and `restore` a state of a snapshot. Take a gem that play
//! put in a chest. Its record says `place: "chest"`. If the files have no `chest`, the gem is put
//! in a stand-in of that id, which is nowhere. The next snapshot says `place: "chest"` again, so
//! the gem is in the chest whenever that comes back.

mod capture;
mod restore;
mod values;
mod whole_lists;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

pub(crate) use values::number_in;

use super::TimerNumber;

/// All that play has changed in a world. Two states are the same if their snapshots are.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Snapshot {
    pub(crate) overall: Overall,
    pub(crate) records: BTreeMap<String, Record>,
    pub(crate) timers: BTreeMap<TimerNumber, StoredTimer>,
}

/// What belongs to no one thing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Overall {
    /// The id of the world.
    pub world: String,
    /// Seconds of play.
    pub clock: f64,
    /// Where the random numbers have got to, if any has been drawn.
    pub random: Option<u64>,
    /// The number of the next thing to be made.
    pub next_number: u64,
    /// On a server, once `on_start` has run: the names of the timers that it started.
    pub start_timers: Option<Vec<String>>,
}

/// What play has changed about one thing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Record {
    /// For a thing that is not from the files, its number.
    pub made: Option<u64>,
    /// What it is a copy of.
    pub original: Option<String>,
    /// The character who is this copy, or who started with it.
    pub character: Option<String>,
    /// Whether play put it where it is. If not, it has no `place`.
    pub moved: bool,
    pub place: Option<String>,
    pub came_from: Option<String>,
    pub turns: u64,
    pub flags: BTreeMap<String, bool>,
    pub properties: BTreeMap<String, Json>,
    /// In the order of their positions.
    pub items: Vec<StoredItem>,
    pub whole_lists: Option<WholeLists>,
}

/// The four lists of a thing that play changes item by item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum List {
    Exits,
    Lending,
    Sets,
    Sheet,
}

impl List {
    pub(crate) const ALL: [Self; 4] = [Self::Exits, Self::Lending, Self::Sets, Self::Sheet];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Exits => "exits",
            Self::Lending => "lending",
            Self::Sets => "sets",
            Self::Sheet => "sheet",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredItem {
    pub list: List,
    pub name: String,
    /// Empty, but for a choice on a sheet.
    pub choice: String,
    pub position: i64,
    /// A room's id, a time to lend, a number or `true`. It is null if the item was taken away.
    pub value: Json,
}

/// The lists that format 1 stored whole, so that any other item of the files had been taken away.
/// Only the thing's definition can say which those are, so this stays until that has been seen.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct WholeLists {
    /// The directions of all its exits. Those with no item are as the file has them.
    pub exits: Option<Vec<String>>,
    pub lending: bool,
    pub sheet: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredTimer {
    pub name: String,
    pub subject: Option<String>,
    pub actor: String,
    pub counts_turns: bool,
    pub due: f64,
    pub own_delay: Option<f64>,
}

/// What has changed since the last commit.
#[derive(Debug)]
pub(crate) struct Changes {
    /// The things whose records are to be dropped, before any others are written.
    pub erased: BTreeSet<String>,
    /// By its thing's id, each property and item that is no longer written.
    pub unwritten_properties: Vec<(String, String)>,
    pub unwritten_items: Vec<(String, StoredItem)>,
    pub stopped_timers: BTreeSet<TimerNumber>,
    /// Of each record, only the flags, properties and items that have changed.
    pub written: Snapshot,
}

impl Record {
    /// Whether it says nothing that the files do not.
    pub(crate) fn is_blank(&self) -> bool {
        *self == Self::default()
    }
}
