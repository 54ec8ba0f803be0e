//! Why a save or a database could not be used.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use super::FORMAT;

/// Why a save could not be read or written. The file is as it was.
#[derive(Debug)]
#[non_exhaustive]
pub struct StoreError {
    /// The file.
    pub path: PathBuf,
    /// What is wrong.
    pub cause: StoreFault,
}

/// What is wrong with a save.
#[derive(Debug)]
#[non_exhaustive]
pub enum StoreFault {
    /// The system would not read or write it.
    Io(io::Error),
    /// It is some other sort of file.
    NotASave,
    /// It is a save, but not all of it is there or in order.
    Damaged(String),
    /// A later release wrote it, in this version of the format.
    Newer(i32),
    /// It belongs to the world with this id.
    OtherWorld(String),
    /// It is a server's database, where a lone player's save was wanted.
    OfAServer,
    /// It is a lone player's save, where a server's database was wanted.
    OfOnePlayer,
    /// It is a published game's save, which that page could not read if it were written over.
    OfAPage,
    /// A server has it open.
    InUse,
}

impl StoreFault {
    pub(crate) fn in_file(self, path: &Path) -> StoreError {
        StoreError { path: path.to_owned(), cause: self }
    }
}

impl fmt::Display for StoreError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {}", self.path.display(), self.cause)
    }
}

impl fmt::Display for StoreFault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => error.fmt(formatter),
            Self::NotASave => formatter.write_str("it is not a truename save"),
            Self::OfAServer => formatter.write_str("it is a server's database"),
            Self::OfOnePlayer => {
                formatter.write_str("it is one player's save, and not a server's database")
            }
            Self::OfAPage => {
                formatter.write_str("it is a published page's save, so choose another name")
            }
            Self::InUse => formatter.write_str("another truename server is using it"),
            Self::Damaged(detail) => {
                write!(formatter, "it is damaged or cut short ({detail})")
            }
            Self::Newer(version) => {
                write!(
                    formatter,
                    "a newer truename wrote it (format {version}; this one reads up to {FORMAT})"
                )
            }
            Self::OtherWorld(world) => {
                write!(
                    formatter,
                    "it is a save of another world, \"{world}\"; if that is this one's old title, make it the world's `id`"
                )
            }
        }
    }
}

impl std::error::Error for StoreError {}

impl std::error::Error for StoreFault {}

impl From<io::Error> for StoreFault {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}
