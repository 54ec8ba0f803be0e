//! What an answer or a repair has settled about one group of words.

/// An answer to "which do you mean?". It names kinds of look-alike rather than things, so that
/// `again` can take another gold coin.
#[derive(Clone, Debug)]
pub(crate) struct Pin<Id> {
    /// A byte of the group's words.
    pub at: usize,
    /// The [likenesses](crate::names::Name::likeness) of the things that the group may mean.
    pub likenesses: Vec<u64>,
    pub pinned: Pinned<Id>,
}

/// Which of the things with a [`Pin`]'s likenesses are meant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Pinned<Id> {
    /// Choose among them as before.
    Among,
    /// The answer was a list, or `both`.
    OneOfEach,
    All,
    /// Just these, for as long as any of them is among the best.
    These(Vec<Id>),
    /// Just this, which a repair has named, whatever its likeness.
    Only(Id),
}

impl<Id> Pin<Id> {
    pub(crate) fn only(at: usize, thing: Id) -> Self {
        Self { at, likenesses: Vec::new(), pinned: Pinned::Only(thing) }
    }
}
