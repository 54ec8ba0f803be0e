//! What a stored snapshot must pass before it is used, however it was stored.

use super::StoreFault;
use crate::state::{Snapshot, number_in};

/// No play could count this far. It leaves room to count on, below the numbers of missing things.
const LARGEST_COUNT: u64 = 1 << 48;

impl Snapshot {
    /// Refuses numbers that no play could have reached, and that counting on from would overflow.
    pub(super) fn checked(self) -> Result<Self, StoreFault> {
        let is_possible = self.counts().into_iter().all(|count| count <= LARGEST_COUNT)
            && self.times().into_iter().all(|time| time.is_finite() && time >= 0.0);
        if !is_possible {
            return Err(StoreFault::Damaged("a count or a time in it is impossible".to_owned()));
        }
        Ok(self)
    }

    fn counts(&self) -> Vec<u64> {
        let mut counts = vec![self.overall.next_number];
        counts.extend(self.timers.keys());
        for (id, record) in &self.records {
            counts.push(record.turns);
            if let Some(number) = record.made {
                counts.push(number);
                counts.extend(number_in(id));
            }
        }
        counts
    }

    fn times(&self) -> Vec<f64> {
        let mut times = vec![self.overall.clock];
        for timer in self.timers.values() {
            times.push(timer.due);
            times.extend(timer.own_delay);
        }
        times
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
