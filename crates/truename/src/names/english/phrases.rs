//! Other ways to say a command, and the words for what a sentence may mention in passing.

/// Openings, and the verbs that they stand for. Several are tried in turn.
#[rustfmt::skip]
pub(crate) const PARAPHRASES: &[(&str, &str)] = &[
    ("take a look", "look"), ("have a look", "look"), ("take a closer look", "look"),
    ("have a closer look", "look"), ("take a good look", "look"), ("take another look", "look"),
    ("take a peek", "look"), ("have a peek", "look"), ("look around", "look"),
    ("take a bite of", "eat"), ("take a bite from", "eat"), ("have a bite of", "eat"),
    ("take a sip of", "drink"), ("take a sip from", "drink"), ("have a sip of", "drink"),
    ("take a drink of", "drink"), ("take a drink from", "drink"), ("have a drink of", "drink"),
    ("take a seat", "sit"), ("have a seat", "sit"), ("take hold of", "take"),
    ("get hold of", "take"), ("get rid of", "drop"), ("get dressed in", "wear"),
    ("dress in", "wear"), ("change into", "wear"), ("make your way", "go"), ("make my way", "go"),
    ("come", "go"), ("continue", "go"), ("wander", "go"), ("stroll", "go"), ("hurry", "go"),
    ("goto", "go to"), ("pickup", "pick up"), ("take the stairs", "climb the stairs"),
    ("take stairs", "climb stairs"), ("use the stairs", "climb the stairs"),
    ("use stairs", "climb stairs"), ("take the steps", "climb the steps"),
    ("use the steps", "climb the steps"), ("nab", "take"), ("snag", "take"), ("pocket", "take"),
    ("gobble", "eat"), ("nibble", "eat"), ("gulp", "drink"), ("chug", "drink"), ("equip", "wear"),
    ("unequip", "remove"), ("unwear", "remove"), ("undress", "remove"), ("unbolt", "unlock"),
    ("unlatch", "open"), ("unseal", "open"), ("enable", "switch on"), ("disable", "switch off"),
    ("explore", "search"), ("investigate", "examine"), ("g", "get"), ("k", "kill"),
    ("recite", "read"), ("fire up", "switch on"), ("ask to", "ask"), ("tell to", "tell"),
    ("eq", "inventory"), ("equipment", "inventory"),
];

/// Openings that may only be near to what the player wants.
#[rustfmt::skip]
pub(crate) const LOOSE_PARAPHRASES: &[(&str, &str)] = &[
    ("give me", "take"), ("bring me", "take"), ("hand me", "take"), ("get me", "take"),
    ("bring", "take"), ("want", "take"), ("need", "take"), ("choose", "take"),
    ("select", "take"), ("remove", "take"), ("lift", "take"), ("catch", "take"), ("have", "eat"),
    ("loot", "take all from"), ("add", "put"), ("move", "put"), ("return", "put"),
    ("pack", "put"), ("position", "put"), ("climb the stairs", "go up"), ("climb stairs", "go up"),
];

/// Questions that a command answers, with that command.
#[rustfmt::skip]
pub(crate) const QUESTIONS: &[(&str, &str)] = &[
    ("where am i", "look"), ("where are we", "look"), ("what is here", "look"),
    ("what is around", "look"), ("what do i see", "look"), ("what can i see", "look"),
    ("what do you see", "look"), ("what is this place", "look"), ("who is here", "look"),
    ("what am i carrying", "inventory"), ("what am i holding", "inventory"),
    ("what am i wearing", "inventory"), ("what do i have on me", "inventory"),
    ("what do i have", "inventory"),
    ("what have i got", "inventory"), ("what is in my inventory", "inventory"),
    ("what is in my pockets", "inventory"), ("check my inventory", "inventory"),
    ("show my inventory", "inventory"), ("show me my inventory", "inventory"),
    ("open inventory", "inventory"), ("open my inventory", "inventory"),
    ("look at my inventory", "inventory"), ("where can i go", "exits"),
    ("what are the exits", "exits"), ("which way can i go", "exits"), ("what can i do", "help"),
    ("what do i do", "help"), ("what should i do", "help"), ("how do i play", "help"),
    ("who am i", "examine me"), ("what is in", "look in"), ("what is inside", "look in"),
    ("what is on", "look on"), ("what is under", "look under"), ("what is behind", "look behind"),
    ("what is written on", "read"), ("what is", "examine"), ("what are", "examine"),
    ("who is", "examine"), ("who are", "examine"), ("tell me more about", "examine"),
    ("tell me about", "examine"), ("show me", "examine"),
];

/// How words are typed in haste, where nothing else could be meant.
pub(crate) fn shorthand(word: &str) -> Option<&'static str> {
    Some(match word {
        "w" | "w/" => "with",
        "n" | "nd" | "+" => "and",
        "da" | "th" => "the",
        "em" => "them",
        "ur" | "our" => "my",
        _ => return None,
    })
}

/// The word that a phone is apt to have turned into this one.
pub(crate) fn mistaken_for(word: &str) -> Option<&'static str> {
    Some(match word {
        "they" | "there" | "then" | "them" | "thee" | "he" | "tho" => "the",
        "of" => "off",
        "too" => "to",
        "im" | "un" => "in",
        "if" | "is" | "at" => "it",
        "an" => "and",
        _ => return None,
    })
}

/// The prepositions that a learner may have meant by this one, and whether they surely did. A game
/// can tell `in` from `on`, but has no other use for `put the rope to the bag`.
pub(crate) fn confused_with(preposition: &str) -> (&'static [&'static str], bool) {
    match preposition {
        "to" | "at" => (&["in", "on", "to"], true),
        "by" => (&["with"], true),
        "for" => (&["to"], false),
        "in" | "into" | "inside" => (&["on"], false),
        "on" | "onto" => (&["in"], false),
        "over" | "above" => (&["on"], false),
        _ => (&[], false),
    }
}

/// Where on the body things are worn or held.
pub(crate) fn is_body_part(word: &str) -> bool {
    #[rustfmt::skip]
    const PARTS: [&str; 21] = [
        "head", "face", "eyes", "ears", "nose", "neck", "shoulder", "shoulders", "back", "body",
        "arm", "arms", "wrist", "hand", "hands", "finger", "waist", "legs", "foot", "feet",
        "myself",
    ];
    PARTS.contains(&word)
}

/// What leads up or down in most houses, whether or not the game has a thing for it.
pub(crate) fn is_stairs(word: &str) -> bool {
    matches!(word, "stairs" | "stair" | "staircase" | "stairway" | "steps" | "ladder")
}

/// Words that may stand among the words for a way, and say nothing about which.
pub(crate) fn is_said_of_any_way(word: &str) -> bool {
    #[rustfmt::skip]
    const WORDS: [&str; 17] = [
        "the", "a", "my", "to", "into", "onto", "on", "toward", "towards", "through", "by", "via",
        "back", "over", "straight", "using", "at",
    ];
    WORDS.contains(&word)
}

/// Words that open a phrase which says more about the thing before it, besides the prepositions.
pub(crate) fn opens_detail(word: &str) -> bool {
    #[rustfmt::skip]
    const WORDS: [&str; 20] = [
        "that", "which", "where", "next", "left", "right", "located", "sitting", "lying", "laying",
        "standing", "hanging", "resting", "closest", "nearest", "opposite", "if", "while", "when",
        "there",
    ];
    WORDS.contains(&word)
}

/// Nouns that say how much of something there is, so that the noun after `of` says what it is too.
pub(crate) fn is_portion(noun: &str) -> bool {
    #[rustfmt::skip]
    const NOUNS: [&str; 26] = [
        "piece", "pair", "loaf", "slice", "bar", "bunch", "coil", "length", "lump", "chunk",
        "block", "handful", "pile", "heap", "stack", "set", "sheet", "scrap", "bit", "roll",
        "bundle", "wedge", "hunk", "strip", "suit", "sprig",
    ];
    NOUNS.contains(&noun)
}

/// Words for all but what was last handled: `the rest`.
pub(crate) fn is_remainder(word: &str) -> bool {
    matches!(word, "rest" | "remainder" | "others")
}

/// Colours. Said alone, one points at a thing as surely as a noun does: `wear orange`.
#[rustfmt::skip]
pub(crate) fn is_colour(word: &str) -> bool {
    matches!(
        word,
        "red" | "orange" | "yellow" | "green" | "blue" | "violet" | "purple" | "pink" | "brown"
            | "black" | "white" | "grey" | "gray"
    )
}

/// What the speaker says that they are doing with a thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Having {
    Wearing,
    Carrying,
}

/// Reads `I'm wearing` or `I have`, and says how many words that took.
pub(crate) fn having(words: [&str; 3]) -> Option<(Having, usize)> {
    let (verb, length) = match words {
        ["i'm" | "im" | "you're", verb, _] => (verb, 2),
        ["i", "am", verb] | ["you", "are", verb] => (verb, 3),
        ["i" | "you", "have", "on"] => ("wearing", 3),
        ["i" | "you", "have" | "hold" | "carry", _] | ["i've", "got", _] => ("carrying", 2),
        ["i" | "you", "wear", _] => ("wearing", 2),
        ["in", "my" | "your", "hand" | "hands" | "inventory"] => ("carrying", 3),
        _ => return None,
    };
    match verb {
        "wearing" => Some((Having::Wearing, length)),
        "carrying" | "holding" => Some((Having::Carrying, length)),
        _ => None,
    }
}

/// The verbs that a table has for the opening of `words`, each with how many words it stands for.
pub(crate) fn paraphrases<'t>(table: &[(&str, &'t str)], words: &[&str]) -> Vec<(usize, &'t str)> {
    let mut found = Vec::new();
    for &(phrase, verb) in table {
        if let Some(length) = super::length_of_opening(phrase, words) {
            found.push((length, verb));
        }
    }
    found
}

/// The first word of `whats`, which is `what is` in haste.
pub(crate) fn without_is(word: &str) -> Option<&'static str> {
    match word {
        "whats" => Some("what"),
        "whos" => Some("who"),
        _ => None,
    }
}

// Words that repairs write into a line.
pub(crate) const EXAMINE: &str = "examine";
pub(crate) const LOOK_TOWARD: &str = "look toward";
pub(crate) const READ: &str = "read";
pub(crate) const WITH: &str = "with";
pub(crate) const BACK: &str = "back";
pub(crate) const DOOR: &str = "door";
pub(crate) const FLOOR: &str = "the floor";

/// The preposition for putting something in a container, or else on a surface.
pub(crate) fn link_for(is_container: bool) -> &'static str {
    if is_container { "in" } else { "on" }
}

/// The ways to start looking at a thing.
pub(crate) const LOOKING_AT: &[&str] =
    &["examine", "x", "look at", "look into", "look in", "look inside", "l at", "l in"];

pub(crate) fn is_using(verb: &str) -> bool {
    matches!(verb, "use" | "try")
}

pub(crate) fn is_dressing(verb: &str) -> bool {
    matches!(verb, "wear" | "don" | "remove" | "doff")
}

pub(crate) fn is_putting(verb: &str) -> bool {
    matches!(verb, "put" | "place" | "insert" | "drop" | "lay" | "set" | "store" | "stash" | "hang")
}

/// What joins a noun to a word that could stand before it: `a key made of bone` is a bone key.
pub(crate) const BEFORE_ATTRIBUTES: &[&str] = &[
    "of",
    "with",
    "made of",
    "made from",
    "which is",
    "that is",
    "that 's",
    "which are",
    "that are",
];

/// Words after which prose says what the thing in hand is.
#[rustfmt::skip]
pub(crate) const INTRODUCTIONS: &[&str] = &[
    "it is", "it 's", "this is", "they are", "they're", "he is", "he 's", "she is", "she 's",
    "there is", "there 's", "you see", "you can see", "just",
];

/// Words that begin a new part of a sentence, though they are no grammar of ours.
pub(crate) fn opens_clause(word: &str) -> bool {
    #[rustfmt::skip]
    const WORDS: [&str; 16] = [
        "you", "i", "he", "she", "they", "we", "whose", "where", "when", "as", "like", "than", "so",
        "has", "was", "someone",
    ];
    WORDS.contains(&word)
}

/// Whether these words go on to say only that their subject is there: `lies in the corner`.
pub(crate) fn says_where_it_is(words: &[&str]) -> bool {
    matches!(
        words,
        ["lies" | "stands" | "sits" | "rests" | "hangs" | "leans" | "waits", ..]
            | ["is", "here" | "lying" | "standing" | "sitting" | "hanging" | "leaning", ..]
    )
}

/// The words of grammar that a slip may be mended to.
#[rustfmt::skip]
pub(crate) const CORRECTABLE_GRAMMAR: [&str; 27] = [
    "the", "on", "and", "then", "with", "from", "into", "onto", "inside", "under", "behind",
    "through", "about", "around", "off", "them", "all", "everything", "please", "stairs", "floor",
    "myself", "back", "that", "this", "other", "it",
];

/// `a` or `an`, whichever suits the first sound of the next word: `a unicorn`, `an hourglass`.
pub(crate) fn indefinite_article(next: &str) -> &'static str {
    const SILENT_H: [&str; 4] = ["heir", "honest", "hono", "hour"];
    const SOUNDED_AS_Y: [&str; 12] =
        ["eu", "ewe", "uk", "unic", "unif", "unio", "uniq", "unit", "univ", "uri", "use", "ute"];
    let starts_with_any = |starts: &[&str]| starts.iter().any(|start| next.starts_with(start));
    let has_vowel = next.starts_with(['a', 'e', 'i', 'o', 'u']) && !starts_with_any(&SOUNDED_AS_Y);
    if has_vowel || starts_with_any(&SILENT_H) { "an" } else { "a" }
}

/// Nouns for a part of a thing, so that to name that part is to name the thing.
pub(crate) fn is_part(noun: &str) -> bool {
    #[rustfmt::skip]
    const NOUNS: [&str; 14] = [
        "top", "bottom", "side", "edge", "corner", "centre", "center", "middle", "end", "back",
        "surface", "section", "part", "rear",
    ];
    is_portion(noun) || NOUNS.contains(&noun)
}

/// Verbs that mean going somewhere only with `to`: `move the stone` is no walk to Stone Bridge.
pub(crate) fn travels_only_with_to(verb: &str) -> bool {
    matches!(verb, "move" | "return" | "swim")
}

/// Whether one word is the other with a prefix that turns it round: `uncursed`, `cursed`.
pub(crate) fn are_opposites(one: &str, other: &str) -> bool {
    let reverses = |longer: &str, word: &str| {
        matches!(longer.strip_suffix(word), Some("un" | "in" | "im" | "ir" | "de" | "non" | "dis"))
    };
    reverses(one, other) || reverses(other, one)
}

/// Words that say how many, though they are no numbers.
pub(crate) fn is_amount(word: &str) -> bool {
    let is_roman = word.len() > 1 && word.bytes().all(|letter| b"ivx".contains(&letter));
    is_roman || matches!(word, "half" | "few" | "several" | "many" | "most" | "only")
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_article_goes_by_sound() {
        let words = ["unicorn", "ewer", "house", "hourglass", "unlit", "urn"];
        assert_eq!(words.map(super::indefinite_article), ["a", "a", "a", "an", "an", "an"]);
    }
}
