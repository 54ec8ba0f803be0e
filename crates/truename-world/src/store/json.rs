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

    /// Refuses numbers that no play could have reached, and that counting on from would overflow.
    pub(super) fn checked(self) -> Result<Self, StoreFault> {
        const LARGEST_COUNT: u64 = 1 << 48;
        let of_things = self.records.values().flat_map(|one| [one.made.unwrap_or(0), one.turns]);
        let mut counts =
            of_things.chain(self.timers.keys().copied()).chain([self.overall.next_number]);
        let of_timers =
            self.timers.values().flat_map(|one| [one.due, one.own_delay.unwrap_or(0.0)]);
        let mut times = of_timers.chain([self.overall.clock]);
        if counts.any(|count| count > LARGEST_COUNT)
            || times.any(|time| !time.is_finite() || time < 0.0)
        {
            return Err(StoreFault::Damaged("a count or a time in it is impossible".to_owned()));
        }
        Ok(self)
    }

    /// Fails unless it is a snapshot of the world with this id.
    ///
    /// # Errors
    /// With the id of the world that it is of.
    #[doc(hidden)]
    pub fn of_world(self, world: &str) -> Result<Self, StoreFault> {
        if self.overall.world == world {
            Ok(self)
        } else {
            Err(StoreFault::OtherWorld(self.overall.world))
        }
    }
}
