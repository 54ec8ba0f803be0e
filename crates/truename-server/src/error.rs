//! Why a server could not start or stop.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::{fmt, io};

use truename_world::StoreError;

/// Why a server could not start or could not stop cleanly.
#[derive(Debug)]
#[non_exhaustive]
pub enum ServerError {
    /// Its database could not be used.
    Database(StoreError),
    /// It could not listen at an address.
    Listen(SocketAddr, io::Error),
    /// A certificate or key could not be used.
    Tls(PathBuf, String),
    /// One of the origins is no site's address.
    Origin(String),
    /// The system would not give it a thread or a signal.
    System(io::Error),
}

impl fmt::Display for ServerError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Database(error) => error.fmt(formatter),
            Self::Listen(address, error) => {
                write!(formatter, "cannot listen at {address}: {error}")
            }
            Self::Tls(path, cause) => write!(formatter, "{}: {cause}", path.display()),
            Self::Origin(origin) => write!(
                formatter,
                "no browser would give the origin `{origin}`; write one site's address in ASCII, as in https://example.org"
            ),
            Self::System(error) => error.fmt(formatter),
        }
    }
}

impl std::error::Error for ServerError {}
