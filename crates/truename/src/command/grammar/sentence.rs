//! A command's sentence: its slots, and the modifiers that go with them.

use super::Slot;
use crate::names::fold;

/// The sentence that follows a verb: up to two objects, and the modifiers that go with them.
///
/// ```
/// use truename::command::{Sentence, Slot};
///
/// // tie rope, tie up the rope, tie rope to post, to the post tie the rope
/// let tie = Sentence::new()
///     .direct(Slot::nearby())
///     .indirect(["to", "on"], Slot::nearby().optional())
///     .particles(["up"]);
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Sentence {
    pub(crate) direct: Option<Slot>,
    pub(crate) indirect: Option<Slot>,
    pub(crate) links: Vec<String>,
    pub(crate) particles: Vec<String>,
}

impl Sentence {
    /// A verb alone.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives it a first object.
    pub fn direct(self, slot: Slot) -> Self {
        Self { direct: Some(slot), ..self }
    }

    /// Gives it a second object, introduced by any of these prepositions. Their usual other
    /// spellings are understood: `in` covers `into` and `inside`.
    pub fn indirect(self, links: impl IntoIterator<Item = impl AsRef<str>>, slot: Slot) -> Self {
        Self { indirect: Some(slot), links: fold_all(links), ..self }
    }

    /// Lets any one of these words go with the verb: the `up` of `open up`, the `to` of `listen
    /// to`.
    pub fn particles(self, particles: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self { particles: fold_all(particles), ..self }
    }

    /// The slots of its first and second objects.
    #[doc(hidden)]
    pub fn slots(&self) -> [Option<&Slot>; 2] {
        [self.direct.as_ref(), self.indirect.as_ref()]
    }
}

fn fold_all(words: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<String> {
    words.into_iter().map(|word| fold(word.as_ref())).collect()
}
