//! Keeping snapshots: as JSON for any host, and with the feature `sqlite` as saves and as a server's
//! database. This layer sees only the state.

#[cfg(feature = "sqlite")]
mod sqlite;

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
