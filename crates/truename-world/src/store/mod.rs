//! Keeping snapshots: as JSON for any host, and with the feature `sqlite` as saves and as a
//! server's database. This layer sees only the state.
//!
//! Whatever is read is checked before any of it is used: that it is ours, that its format is no
//! newer than this release's, that it is whole, and that it is of this world. A file that fails is
//! neither used nor written over. So with a diary at `game.save`, both `restore` and `save` answer
//! that "it is not a truename save".

#[cfg(feature = "sqlite")]
mod sqlite;

mod checking;
mod error;
mod json;
mod saves;

pub use error::{StoreError, StoreFault};
pub use saves::{Saves, SavesInMemory};
#[cfg(feature = "sqlite")]
pub use sqlite::{Account, Accounts, Note, SaveFolder, restore_backup};
#[cfg(feature = "sqlite")]
pub(crate) use sqlite::{Community, Database, Edit, Penalty, Sanction, Whom};

/// The format that this release writes.
const FORMAT: i32 = 2;
