//! A world and its rulebook as bytes, to be loaded where there is no disk.

use super::Sources;

impl Sources {
    /// `rulebook` is the world's, already packed, or else empty.
    pub(crate) fn pack(&self, rulebook: &[u8]) -> Vec<u8> {
        // Only a sequence of unknown length could fail.
        postcard::to_stdvec(&(self.all().collect::<Vec<_>>(), rulebook)).unwrap_or_default()
    }

    /// The files that [`Loaded::pack`](crate::Loaded::pack) packed, in the same build of this
    /// crate. `None` if the bytes are anything else.
    #[doc(hidden)]
    pub fn unpack(bytes: &[u8]) -> Option<Self> {
        let (files, rulebook): (Vec<(&str, &str)>, &[u8]) = postcard::from_bytes(bytes).ok()?;
        Some(Self {
            files: files.into_iter().map(|(name, text)| (name.to_owned(), text.into())).collect(),
            packed_rulebook: rulebook.into(),
            #[cfg(feature = "rulebooks")]
            open_rulebook: Some(super::rulebook::packed),
            ..Self::default()
        })
    }
}
