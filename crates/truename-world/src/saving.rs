//! Saving a bare game to a file, for a host that has its own commands for that.

use std::path::Path;

use crate::engine::Game;
use crate::state::Snapshot;
use crate::store::StoreError;

impl Game {
    /// Writes all that play has changed to a file.
    ///
    /// # Errors
    /// If it cannot be written, or if some file other than a save of this world is there. Whatever
    /// was there is untouched.
    pub fn save(&self, path: &Path) -> Result<(), StoreError> {
        let written = self.state().snapshot().write_file(path);
        written.map_err(|cause| cause.in_file(path))
    }

    /// Replaces the state with a saved one. Returns the ids in it that the world no longer has.
    ///
    /// # Errors
    /// If the file is damaged, newer than this release or from another world. Neither it nor the
    /// game is changed.
    pub fn restore(&mut self, path: &Path) -> Result<Vec<String>, StoreError> {
        let read = Snapshot::read_file(path).and_then(|saved| saved.of_world(self.world_id()));
        let snapshot = read.map_err(|cause| cause.in_file(path))?;
        let gone = self.restore_state(&snapshot);
        self.start_running();
        Ok(gone)
    }
}
