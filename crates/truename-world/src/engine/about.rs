//! What a catalogue would say of a game.

use super::Game;

/// The keys of `[world]` that describe the game and take no part in it. Any may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct About {
    /// Who wrote it.
    pub author: String,
    /// Which release of it this is.
    pub version: String,
    /// A few sentences for someone who has yet to play. A blank line ends a paragraph.
    pub blurb: String,
    /// A picture, by its path within the world's folder.
    pub cover: String,
    /// The identifier that catalogues know it by in every release, in upper case.
    pub ifid: String,
}

impl Game {
    /// The game's author, version, blurb, cover and IFID.
    #[doc(hidden)]
    pub fn about(&self) -> &About {
        &self.about
    }
}
