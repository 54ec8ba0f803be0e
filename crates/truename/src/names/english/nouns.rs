//! Where the head of a name ends, and the plurals that break the rules.

/// Participles that end the head of a name: `a box marked fragile`.
pub(crate) fn opens_description(word: &str) -> bool {
    matches!(word, "marked" | "labelled" | "labeled" | "named" | "called" | "titled" | "entitled")
}

/// Words that end the head of a name when a preposition follows: `a jar full of eyes`.
pub(crate) fn leads_to_preposition(word: &str) -> bool {
    matches!(
        word,
        "full"
            | "made"
            | "filled"
            | "covered"
            | "pinned"
            | "tied"
            | "nailed"
            | "carved"
            | "wrapped"
            | "studded"
            | "hanging"
            | "written"
            | "bound"
    )
}

/// Nouns whose plurals follow no rule, the usual plural first.
pub(crate) fn irregular_plurals(noun: &str) -> &'static [&'static str] {
    match noun {
        "child" => &["children"],
        "person" => &["people", "persons"],
        "foot" => &["feet"],
        "tooth" => &["teeth"],
        "goose" => &["geese"],
        "mouse" => &["mice"],
        "dormouse" => &["dormice"],
        "louse" => &["lice"],
        "ox" => &["oxen"],
        "die" => &["dice"],
        "penny" => &["pennies", "pence"],
        "sheep" => &["sheep"],
        "deer" => &["deer"],
        "moose" => &["moose"],
        "swine" => &["swine"],
        "fish" => &["fish", "fishes"],
        "cod" => &["cod", "cods"],
        "trout" => &["trout", "trouts"],
        "salmon" => &["salmon", "salmons"],
        "staff" => &["staves", "staffs"],
        "quiz" => &["quizzes"],
        "cactus" => &["cacti", "cactuses"],
        "fungus" => &["fungi", "funguses"],
        "octopus" => &["octopuses", "octopi"],
        "magus" => &["magi"],
        "sarcophagus" => &["sarcophagi", "sarcophaguses"],
        "homunculus" => &["homunculi"],
        "larva" => &["larvae", "larvas"],
        "amphora" => &["amphorae", "amphoras"],
        "formula" => &["formulas", "formulae"],
        "codex" => &["codices", "codexes"],
        "index" => &["indexes", "indices"],
        "vortex" => &["vortices", "vortexes"],
        "automaton" => &["automata", "automatons"],
        "cherub" => &["cherubs", "cherubim"],
        "oasis" => &["oases"],
        "stomach" => &["stomachs"],
        "monarch" => &["monarchs"],
        _ => &[],
    }
}

/// Endings whose `f` becomes `ves`.
pub(crate) const VOICED_ENDINGS: [&str; 15] = [
    "knife", "wife", "life", "leaf", "loaf", "sheaf", "thief", "elf", "half", "calf", "wolf",
    "dwarf", "scarf", "wharf", "hoof",
];

/// Nouns in `o` that usually take `es`.
pub(crate) const OES_NOUNS: [&str; 8] =
    ["potato", "tomato", "hero", "echo", "torpedo", "volcano", "domino", "mosquito"];

/// Nouns in `s` that are their own plurals.
pub(crate) const UNCHANGING_NOUNS: [&str; 3] = ["species", "subspecies", "series"];

/// Endings of nouns whose plurals look like those of nouns with no `e`: `houses`, not `bonuses`.
pub(crate) const NOUNS_IN_E: [&str; 20] = [
    "ouse", "ause", "fuse", "muse", "cuse", "buse", "shoe", "foe", "canoe", "woe", "axe", "cache",
    "niche", "zombie", "pixie", "nixie", "genie", "faerie", "brownie", "movie",
];

/// Nouns that only look like compounds of `man`.
pub(crate) const NOT_MEN: [&str; 7] =
    ["talisman", "shaman", "human", "ottoman", "caiman", "german", "roman"];
