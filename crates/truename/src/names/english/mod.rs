//! What the library knows of English. All entries are folded.

mod dictionary;
mod phrases;
mod synonyms;
mod talk;

pub(crate) use dictionary::*;
pub(crate) use phrases::*;
pub(crate) use synonyms::*;
pub(crate) use talk::*;

use super::Pronoun;

/// How many of `words` spell `phrase`, if they begin with it.
pub(crate) fn length_of_opening(phrase: &str, words: &[&str]) -> Option<usize> {
    // Nearly every phrase is turned away by its first letter.
    if !phrase.is_empty() && phrase.as_bytes().first() != words.first()?.as_bytes().first() {
        return None;
    }
    let (mut rest, mut length) = (phrase, 0);
    while !rest.is_empty() {
        let after = rest.strip_prefix(words.get(length)?)?;
        rest = if after.is_empty() { after } else { after.strip_prefix(' ')? };
        length += 1;
    }
    Some(length)
}

/// How many of `words` spell the first of `phrases` that they begin with.
pub(crate) fn phrase_length(phrases: &[&str], words: &[&str]) -> Option<usize> {
    phrases.iter().find_map(|phrase| length_of_opening(phrase, words))
}

/// A word that shapes a sentence rather than naming something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Function {
    /// `the`, `some`
    The,
    /// `a`, `any`
    Any,
    All,
    Both,
    Other,
    Last,
    My,
    /// `his`, `its`, `their`
    Whose(Pronoun),
    Pronoun(Pronoun),
    /// `this`, `those`: a pronoun alone, an article before a noun.
    Pointer(Pronoun),
    Me,
    Here,
    /// The stand-in noun of `the red one`.
    One,
    Ones,
    Of,
    /// The `'s` of a possessive.
    Apostrophe,
    And,
    Except,
    Then,
    Not,
    Preposition,
    /// `which`, `who`
    Which,
    Is,
}

pub(crate) fn function(word: &str) -> Option<Function> {
    Some(match word {
        "the" | "some" => Function::The,
        "a" | "an" | "any" | "another" | "either" => Function::Any,
        "all" | "every" | "each" | "everything" => Function::All,
        "both" => Function::Both,
        "other" => Function::Other,
        "last" | "latter" => Function::Last,
        "my" | "your" => Function::My,
        "his" => Function::Whose(Pronoun::He),
        "its" => Function::Whose(Pronoun::It),
        "their" => Function::Whose(Pronoun::They),
        "it" => Function::Pronoun(Pronoun::It),
        "him" => Function::Pronoun(Pronoun::He),
        "her" => Function::Pronoun(Pronoun::She),
        "them" => Function::Pronoun(Pronoun::They),
        "this" | "that" => Function::Pointer(Pronoun::It),
        "these" | "those" => Function::Pointer(Pronoun::They),
        "me" | "myself" | "self" | "yourself" => Function::Me,
        "here" => Function::Here,
        "one" | "thing" | "item" => Function::One,
        "ones" | "things" | "items" | "stuff" => Function::Ones,
        "of" => Function::Of,
        "'s" => Function::Apostrophe,
        "and" | "&" | "plus" => Function::And,
        "except" | "but" | "excluding" | "excepting" => Function::Except,
        "then" => Function::Then,
        "not" | "no" | "never" | "nothing" | "none" | "neither" | "or" | "without" => Function::Not,
        "about" | "above" | "across" | "against" | "along" | "among" | "around" | "at" | "atop"
        | "away" | "behind" | "below" | "beneath" | "beside" | "between" | "by" | "down"
        | "for" | "from" | "in" | "inside" | "into" | "near" | "off" | "on" | "onto" | "out"
        | "over" | "through" | "thru" | "to" | "toward" | "towards" | "under" | "underneath"
        | "up" | "upon" | "using" | "with" | "within" => Function::Preposition,
        "which" | "who" => Function::Which,
        "is" | "are" => Function::Is,
        _ => return None,
    })
}

/// The articles that may open a name.
pub(crate) const ARTICLES: [&str; 4] = ["the", "a", "an", "some"];

/// The verb modifier that some words spell, if it is not just the first of them, and how many words
/// that takes.
pub(crate) fn respelled(words: [&str; 3]) -> Option<(&'static str, usize)> {
    Some(match words {
        ["on", "top", "of"] => ("on", 3),
        ["out", "from", "under" | "underneath" | "beneath"] => ("under", 3),
        ["out", "from", "behind"] => ("behind", 3),
        ["from", "under" | "underneath" | "beneath" | "below", _] => ("under", 2),
        ["from", "behind", _] => ("behind", 2),
        ["from", "out", "of"] => ("from", 3),
        ["in", "to", _] | ["inside", "of", _] => ("in", 2),
        ["on", "to", _] => ("on", 2),
        ["out", "of" | "from", _]
        | ["away", "from", _]
        | ["from", "inside" | "in" | "off" | "on", _] => ("from", 2),
        ["off", "of", _] => ("off", 2),
        ["by", "using", _] => ("with", 2),
        ["into" | "inside" | "within", ..] => ("in", 1),
        ["onto" | "upon" | "atop", ..] => ("on", 1),
        ["using", ..] => ("with", 1),
        ["toward" | "towards", ..] => ("to", 1),
        ["underneath" | "beneath" | "below", ..] => ("under", 1),
        ["above", ..] => ("over", 1),
        ["thru", ..] => ("through", 1),
        _ => return None,
    })
}

/// The modifiers that can say where a thing is: `the coin in the box`.
pub(crate) const PLACES: [&str; 4] = ["from", "in", "on", "off"];

/// How many of these words introduce an exception.
pub(crate) fn exception(words: [&str; 3]) -> Option<usize> {
    match words {
        ["but" | "and", "not", _]
        | ["except", "for", _]
        | ["apart" | "aside", "from", _]
        | ["other", "than", _] => Some(2),
        ["except" | "but" | "excluding" | "excepting" | "not" | "x", ..] => Some(1),
        _ => None,
    }
}

/// Names for wherever the actor stands, when no thing answers to them.
pub(crate) const SURROUNDINGS: [&str; 3] = ["floor", "ground", "room"];

/// Whether a word strengthens the adverb after it: `very quietly`.
pub(crate) fn is_intensifier(word: &str) -> bool {
    matches!(word, "very" | "really" | "quite" | "extremely" | "rather" | "more" | "most")
}

/// Adverbs are listed, not told by their ending: `take jelly lamp` must not drop a word.
const ADVERBS: &str = "\
    absently accurately angrily anxiously awkwardly blindly boldly bravely briefly briskly \
    brutally calmly carefully carelessly casually cautiously cheerfully cleanly closely \
    clumsily completely confidently covertly curiously daintily deeply deftly deliberately \
    delicately desperately discreetly eagerly easily entirely excitedly fast fiercely firmly \
    fondly forcefully forcibly frantically fully furiously furtively gently gingerly gladly \
    gracefully gradually gratefully greedily happily hard harder hastily heavily hesitantly \
    hungrily hurriedly idly immediately impatiently instantly intently lazily lightly loosely \
    loudly lovingly madly methodically meticulously neatly nervously nicely nimbly noiselessly \
    noisily nonchalantly openly patiently politely precisely promptly properly proudly quickly \
    quietly rapidly recklessly reluctantly respectfully reverently roughly rudely sadly safely \
    savagely secretly securely sharply shyly silently simply skilfully skillfully slightly \
    slowly slyly smoothly sneakily softly solemnly speedily steadily stealthily sternly \
    strongly subtly suddenly surreptitiously suspiciously sweetly swiftly tenderly tentatively \
    thoroughly thoughtfully tidily tightly timidly urgently viciously vigorously violently \
    warily warmly weakly wearily wildly";

pub(crate) fn is_adverb(word: &str) -> bool {
    if word.ends_with("ly") {
        ADVERBS.split(' ').any(|adverb| adverb == word)
    } else {
        matches!(word, "fast" | "hard" | "harder")
    }
}

/// The compass and its neighbours: each direction's name, then its other spellings.
pub(crate) const DIRECTIONS: [&[&str]; 12] = [
    &["north", "n", "northward", "northwards"],
    &["south", "s", "southward", "southwards"],
    &["east", "e", "eastward", "eastwards"],
    &["west", "w", "westward", "westwards"],
    &["northeast", "ne", "north east", "north-east"],
    &["northwest", "nw", "north west", "north-west"],
    &["southeast", "se", "south east", "south-east"],
    &["southwest", "sw", "south west", "south-west"],
    &["up", "u", "upward", "upwards", "upstairs", "ascend"],
    &["down", "d", "downward", "downwards", "downstairs", "descend"],
    &["in", "inside", "inward", "indoors"],
    &["out", "outside", "outward", "outdoors"],
];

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

pub(crate) const UNITS: [(&str, &str); 20] = [
    ("zero", "zeroth"),
    ("one", "first"),
    ("two", "second"),
    ("three", "third"),
    ("four", "fourth"),
    ("five", "fifth"),
    ("six", "sixth"),
    ("seven", "seventh"),
    ("eight", "eighth"),
    ("nine", "ninth"),
    ("ten", "tenth"),
    ("eleven", "eleventh"),
    ("twelve", "twelfth"),
    ("thirteen", "thirteenth"),
    ("fourteen", "fourteenth"),
    ("fifteen", "fifteenth"),
    ("sixteen", "sixteenth"),
    ("seventeen", "seventeenth"),
    ("eighteen", "eighteenth"),
    ("nineteen", "nineteenth"),
];

/// From twenty up.
pub(crate) const TENS: [(&str, &str); 8] = [
    ("twenty", "twentieth"),
    ("thirty", "thirtieth"),
    ("forty", "fortieth"),
    ("fifty", "fiftieth"),
    ("sixty", "sixtieth"),
    ("seventy", "seventieth"),
    ("eighty", "eightieth"),
    ("ninety", "ninetieth"),
];

pub(crate) const COLLECTIVE_NUMBERS: [(&str, usize); 3] =
    [("couple", 2), ("dozen", 12), ("hundred", 100)];

pub(crate) const ORDINAL_SUFFIXES: [&str; 4] = ["st", "nd", "rd", "th"];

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

/// MOO's prepositions: the canonical word, then its spellings. What follows a `*` may be cut.
pub(crate) const CLASSIC_PREPOSITIONS: [(&str, &[&str]); 19] = [
    ("in", &["in", "ins*ide", "int*o"]),
    ("on", &["on top of", "on", "ont*o", "upo*n", "ato*p"]),
    ("from", &["fro*m", "out of"]),
    ("with", &["wit*h", "usi*ng"]),
    ("about", &["abou*t", "con*cerning"]),
    ("through", &["throu*gh", "thru"]),
    ("under", &["und*er", "under*neath", "ben*eath"]),
    ("behind", &["beh*ind"]),
    ("over", &["ove*r", "abov*e"]),
    ("across", &["acr*oss"]),
    ("between", &["bet*ween"]),
    ("among", &["amo*ngst"]),
    ("at", &["at"]),
    ("as", &["as"]),
    ("for", &["for"]),
    ("off", &["off"]),
    ("to", &["to"]),
    ("=", &["="]),
    ("?", &["?"]),
];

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

/// Whether a folded word is one that the parser reads as grammar, such as `all`, `it` or `with`.
pub fn is_grammatical(word: &str) -> bool {
    function(word).is_some() || exception([word, "", ""]).is_some()
}
