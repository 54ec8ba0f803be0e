//! A snapshot as text, for a host that keeps saves in some place of its own.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::json;

use super::{FORMAT, StoreFault};
use crate::state::{Overall, Record, Snapshot, StoredTimer, TimerNumber};

/// How every snapshot's JSON begins.
pub(super) const JSON_START: &str = r#"{"truename""#;

#[derive(Deserialize)]
struct Header {
    truename: i32,
}

#[derive(Deserialize)]
struct Body {
    game: Overall,
    things: BTreeMap<String, Record>,
    timers: BTreeMap<TimerNumber, StoredTimer>,
}

impl Snapshot {
    /// The snapshot as JSON, which [`from_json`](Self::from_json) reads in this and later releases.
    pub fn to_json(&self) -> String {
        let Self { overall, records, timers } = self;
        json!({"truename": FORMAT, "game": overall, "things": records, "timers": timers})
            .to_string()
    }

    /// Reads what [`to_json`](Self::to_json) wrote.
    ///
    /// # Errors
    /// If it is some other text, is damaged, or is from a newer release.
    pub fn from_json(text: &str) -> Result<Self, StoreFault> {
        let damaged = |error: serde_json::Error| StoreFault::Damaged(error.to_string());
        match serde_json::from_str::<Header>(text) {
            Ok(Header { truename: FORMAT }) => {}
            Ok(Header { truename }) if truename > FORMAT => {
                return Err(StoreFault::Newer(truename));
            }
            Err(error) if text.starts_with(JSON_START) => return Err(damaged(error)),
            _ => return Err(StoreFault::NotASave),
        }
        let Body { game, things, timers } = serde_json::from_str(text).map_err(damaged)?;
        Self { overall: game, records: things, timers }.checked()
    }
}
