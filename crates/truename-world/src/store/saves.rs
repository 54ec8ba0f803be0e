//! Where a lone player's saves go, which is for the host to say.

use std::collections::BTreeMap;

use truename::names::fold;

use super::StoreFault;
use crate::state::Snapshot;

pub(super) const EXTENSION: &str = ".save";
pub(super) const TRANSCRIPT: &str = "transcript.txt";

/// The most bytes in a save's name, which leaves room for suffixes within any file system's limit.
const LONGEST_NAME: usize = 100;

/// A place to keep saves. Each is known by a file name, such as `game.save`.
pub trait Saves {
    /// The save that a player means by what they typed after `save`, or `None` if no save may have
    /// that name. By default, `Before the Storm` means `before-the-storm.save`.
    fn locate(&self, typed: &str) -> Option<String> {
        plain_name(typed)
    }

    /// A save as the player should see it named.
    fn show(&self, name: &str) -> String {
        name.to_owned()
    }

    /// The save with this name, or `None` if there is none.
    ///
    /// # Errors
    /// If something is there that cannot be read as a save. It will not be written over.
    fn read(&self, name: &str) -> Result<Option<Snapshot>, StoreFault>;

    /// Keeps a snapshot under this name.
    ///
    /// # Errors
    /// If it cannot be kept whole. What was there must then be as it was.
    fn write(&mut self, name: &str, snapshot: &Snapshot) -> Result<(), StoreFault>;

    /// The names of all the saves, in order, for a player who asks for one that is not there.
    fn names(&self) -> Vec<String>;

    /// Whether the host keeps the game and its text after every turn, so that `quit` loses nothing.
    fn keeps_every_turn(&self) -> bool {
        false
    }

    /// Adds some text to the player's transcript, and returns where they will find that.
    ///
    /// # Errors
    /// If it cannot be kept, which by default it cannot.
    fn add_to_transcript(&mut self, _text: &str) -> Result<String, StoreFault> {
        Err(StoreFault::Io(std::io::ErrorKind::Unsupported.into()))
    }
}

/// The file name for what a player typed, unless it could be anything more than a name.
pub(super) fn plain_name(typed: &str) -> Option<String> {
    let typed = fold(typed.trim_matches(['"', '\'']).trim_end_matches(['.', '!']));
    let words: Vec<&str> = typed.split_whitespace().collect();
    let stem = if words.is_empty() { "game".to_owned() } else { words.join("-") };
    let is_plain = stem.len() <= LONGEST_NAME
        && stem.chars().all(|letter| letter.is_alphanumeric() || "-_".contains(letter));
    if is_plain { Some(stem + EXTENSION) } else { None }
}

/// Saves that last only as long as the program, as for a test.
#[derive(Clone, Debug, Default)]
pub struct SavesInMemory(BTreeMap<String, Snapshot>);

impl Saves for SavesInMemory {
    fn read(&self, name: &str) -> Result<Option<Snapshot>, StoreFault> {
        Ok(self.0.get(name).cloned())
    }

    fn write(&mut self, name: &str, snapshot: &Snapshot) -> Result<(), StoreFault> {
        self.0.insert(name.to_owned(), snapshot.clone());
        Ok(())
    }

    fn names(&self) -> Vec<String> {
        self.0.keys().cloned().collect()
    }

    /// Nobody could read it, so nothing is kept.
    fn add_to_transcript(&mut self, _: &str) -> Result<String, StoreFault> {
        Ok(TRANSCRIPT.to_owned())
    }
}
