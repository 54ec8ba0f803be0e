//! Saves and server databases, which are SQLite files with the same `tables`.
//!
//! A `save` is written whole, beside its place, and then renamed into it. A server's `database` is
//! changed in place, by one transaction for each commit, and also holds the `accounts` and the
//! `community`.

mod accounts;
mod backup;
mod community;
mod community_tables;
mod database;
mod file;
mod format_1;
mod sanctions;
mod save;
mod tables;
mod wal;

pub use accounts::{Account, Accounts};
pub use backup::restore_backup;
pub use community::Note;
pub(crate) use community::{Community, Edit};
pub(crate) use database::Database;
pub(crate) use sanctions::{Penalty, Sanction, Whom};
pub use save::SaveFolder;
