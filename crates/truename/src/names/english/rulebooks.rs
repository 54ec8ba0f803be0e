//! The words that the linker looks for around a name in a rulebook's prose.

/// A word that joins the items of a list.
pub(crate) const JOINERS: [&str; 4] = ["and", "or", "nor", "plus"];

/// Words that send a reader to the title after them: `see Movement`.
pub(crate) const BEFORE_TITLES: [&str; 3] = ["see", "under", "also"];

/// Words that show what comes before them to be a title: `the Weather table`.
pub(crate) const AFTER_TITLES: [&str; 10] = [
    "table", "tables", "section", "sections", "chapter", "appendix", "sidebar", "rules", "above",
    "below",
];

/// Words after which an adjective says what state something is in: `falls prone`.
pub(crate) const BEFORE_STATES: [&str; 24] = [
    "is", "are", "be", "been", "being", "was", "were", "re", "s", "t", "not", "become", "becomes",
    "becoming", "remain", "remains", "while", "longer", "knocked", "fall", "falls", "also",
    "already", "rendered",
];

/// Nouns before which an adjective says what state something is in: `a prone creature`.
pub(crate) const AFTER_STATES: [&str; 14] = [
    "creature",
    "creatures",
    "target",
    "targets",
    "character",
    "characters",
    "foe",
    "foes",
    "enemy",
    "enemies",
    "ally",
    "allies",
    "opponent",
    "value",
];

/// The commonest words that are no nouns.
pub(crate) const SMALL_WORDS: [&str; 52] = [
    "and", "or", "for", "to", "the", "a", "until", "by", "with", "against", "in", "as", "if", "is",
    "on", "at", "of", "from", "that", "while", "unless", "but", "when", "instead", "are", "it",
    "you", "can", "up", "has", "have", "was", "would", "into", "this", "an", "your", "its",
    "using", "after", "before", "during", "because", "so", "than", "then", "only", "s", "below",
    "above", "due", "even",
];

/// A word that makes a comparison of the `or` before it: `three or more`.
pub(crate) fn is_comparative(word: &str) -> bool {
    const WORDS: &str = "more fewer less higher lower greater larger smaller bigger better worse \
        older younger above below later earlier faster slower longer shorter";
    WORDS.split(' ').any(|known| known == word)
}

/// A word that ends the head of a name: the plural of `ring of fire` is `rings of fire`.
pub(crate) fn ends_head(word: &str) -> bool {
    matches!(word, "of" | "from" | "against")
}
