//! The third-person pronouns.

/// The pronoun that stands for a thing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pronoun {
    /// `it`
    #[default]
    It,
    /// `he`, `him`
    He,
    /// `she`, `her`
    She,
    /// `they`, `them`
    They,
}
