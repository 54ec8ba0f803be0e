//! Why nothing at all could be read from a file.

/// What is wrong with a file, and how its owner can mend it.
#[derive(Debug)]
pub struct Unreadable {
    pub id: &'static str,
    pub message: String,
    pub help: String,
}
