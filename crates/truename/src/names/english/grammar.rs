//! The words that shape a command: function words, prepositions, adverbs and directions.

use crate::names::Pronoun;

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

/// What a word does in a sentence, unless it is a content word: one that could be in any name.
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

/// Whether a word is one of the [`ARTICLES`]. It need not be folded.
pub(crate) fn is_article(word: &str) -> bool {
    ARTICLES.iter().any(|article| article.eq_ignore_ascii_case(word))
}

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

/// Whether a word can introduce an exception by itself.
pub(crate) fn opens_exception(word: &str) -> bool {
    exception([word, "", ""]).is_some()
}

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

/// The full name of the direction that a word spells.
pub(crate) fn direction(word: &str) -> Option<&'static str> {
    let spellings = DIRECTIONS.iter().find(|spellings| spellings.contains(&word))?;
    Some(spellings[0])
}

/// The full name of each direction.
pub(crate) fn direction_names<'w>() -> impl Iterator<Item = &'w str> {
    DIRECTIONS.iter().map(|spellings| spellings[0])
}

/// Whether a folded word is one that the parser reads as grammar, such as `all`, `it` or `with`.
pub fn is_grammatical(word: &str) -> bool {
    function(word).is_some() || opens_exception(word)
}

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
