//! Saves and server databases, which are SQLite files with the same tables.

mod accounts;
mod backup;
mod database;
mod file;
mod format_1;
mod save;
mod tables;
mod wal;

pub use accounts::{Account, Accounts};
pub use backup::restore_backup;
pub(crate) use database::Database;
pub use save::SaveFolder;
