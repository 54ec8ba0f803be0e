//! What people say around a command. Words are folded, and `'s` is a word of its own.

use super::{Function, first_three, function, phrase_length};

/// Words that open a line and mean nothing to the game.
#[rustfmt::skip]
const INTERJECTIONS: &[&str] = &[
    "good morning", "good afternoon", "good evening", "hello there", "hi there", "hey there",
    "all right", "very well", "excuse me", "you know what", "of course", "in that case",
    "on second thought", "on second thoughts", "to start with", "first of all", "after that",
    "hello", "hi", "hey", "hiya", "howdy", "greetings", "yo", "ok", "okay", "alright", "well",
    "oh", "ooh", "ah", "aha", "hm", "hmm", "hmmm", "um", "umm", "uh", "erm", "wow", "whoa", "ugh",
    "phew", "yay", "lol", "haha", "whoops", "actually", "anyway", "anyhow", "meanwhile", "just",
    "first", "firstly", "next", "afterwards", "afterward", "later", "finally", "lastly",
    "after", "instead", "so", "and", "but", "then",
];

/// Words that are interjections only if a mark sets them apart. `no take lamp` may forbid it.
#[rustfmt::skip]
const SET_APART: &[&str] = &[
    "never mind", "got it", "i see", "no problem", "oh no", "oh dear", "yes", "yeah", "yep", "no",
    "nope", "nah", "sure", "right", "fine", "good", "great", "cool", "nice", "perfect",
    "excellent", "awesome", "brilliant", "lovely", "interesting", "sorry", "damn", "darn",
];

/// Whole openings that ask for something or announce it.
#[rustfmt::skip]
const REQUESTS: &[&str] = &[
    "would you be so kind as to", "be so kind as to", "how about we", "how about i",
    "how about you", "why don't we", "why don't you", "why not", "please to", "go ahead and",
    "it 's time to", "it is time to", "its time to", "time to", "can you", "could you", "would you",
    "will you", "can u", "could u", "let 's", "let us", "let me", "lets", "lemme", "try to",
    "try and", "attempt to", "proceed to", "be sure to", "make sure to", "make sure you", "i think",
    "i guess", "i suppose", "i reckon", "i said", "i mean", "i meant", "gonna", "wanna", "imma",
    "want to", "need to",
];

/// Who is to act, and for each what may stand between that and the verb. The longest come first.
#[rustfmt::skip]
const INTENTIONS: &[(&[&str], &[&str])] = &[
    (&["i'd", "we'd", "id"], &["like you to", "like to", "love to", "better", "rather"]),
    (&["i'm", "we're", "im"], &["going to", "gonna", "trying to", "about to"]),
    (&["i'll", "we'll", "ill"], &["have to", ""]),
    (
        &["i", "we", "you"],
        &[
            "would like you to", "would like to", "would love to", "want you to", "need you to",
            "am going to", "are going to", "am trying to", "had better", "want to", "wish to",
            "need to", "have to", "decide to", "choose to", "ought to", "wanna", "gotta", "will",
            "shall", "should", "must", "want", "",
        ],
    ),
];

/// The most words that one piece of framing may have. The longest above has seven.
pub(crate) const LONGEST_FRAMING: usize = 8;

/// How many of these words frame a command that follows them: `well`, `can you`, `I'd like to`.
pub(crate) fn framing(words: &[&str]) -> Option<usize> {
    if let Some(length) = interjection(words).or_else(|| phrase_length(REQUESTS, words)) {
        return Some(length);
    }
    let (subject, rest) = words.split_first()?;
    let (_, helpers) = INTENTIONS.iter().find(|(subjects, _)| subjects.contains(subject))?;
    Some(1 + phrase_length(helpers, rest)?)
}

/// The same, or else how many are a courtesy.
pub(crate) fn framing_or_courtesy(words: &[&str]) -> Option<usize> {
    framing(words).or_else(|| courtesy(first_three(words)))
}

/// Framing that comes after an `and`. In `take it and but…` there is none.
pub(crate) fn framing_in_a_chain(words: &[&str]) -> Option<usize> {
    match words {
        ["but" | "and", ..] => None,
        _ => framing(words),
    }
}

/// How many of these words are a greeting or an exclamation.
pub(crate) fn interjection(words: &[&str]) -> Option<usize> {
    if let Some(length) = phrase_length(SET_APART, words)
        && words.get(length).is_some_and(|next| is_mark(next))
    {
        return Some(length);
    }
    phrase_length(INTERJECTIONS, words)
}

/// Whether a word is only punctuation that parts clauses.
pub(crate) fn is_mark(word: &str) -> bool {
    matches!(word, "," | "." | ";" | "!" | "?" | "...")
}

/// How many of these words are a courtesy, which may stand anywhere and changes nothing.
pub(crate) fn courtesy(words: [&str; 3]) -> Option<usize> {
    match words {
        ["if", "you", "please"] => Some(3),
        ["thank", "you", _] => Some(2),
        ["please" | "pls" | "plz" | "kindly" | "thanks" | "thx" | "now" | "also", ..] => Some(1),
        _ => None,
    }
}

/// How many of these words add nothing at the end of a command, if the verb has no use for them.
pub(crate) fn afterthought(words: [&str; 3]) -> Option<usize> {
    match words {
        ["one", "more", "time"]
        | ["where", "it", "was" | "belongs"]
        | ["for", "a", "moment" | "while" | "second"] => Some(3),
        ["for" | "with", "me" | "us" | "you", _]
        | ["for", "myself" | "later", _]
        | ["as", "well", _]
        | ["once", "more" | "again", _]
        | ["right" | "straight", "away", _]
        | ["will" | "would" | "could", "you", _]
        | ["i", "guess" | "think" | "suppose" | "mean", _] => Some(2),
        ["too" | "instead" | "again" | "anyway" | "first" | "next" | "lol" | "ok" | "okay", ..] => {
            Some(1)
        }
        _ => None,
    }
}

/// How many of these words say yes to an offer, if they are all of their line or of its first
/// command.
pub(crate) fn assent(words: &[&str]) -> Option<usize> {
    #[rustfmt::skip]
    const AGREEMENTS: &[&str] = &[
        "yes", "y", "yeah", "yea", "yep", "yup", "ya", "sure", "ok", "okay", "go ahead", "do it",
        "do that",
    ];
    let mut at = phrase_length(AGREEMENTS, words)?;
    loop {
        let rest = &words[at..];
        match rest {
            [] => return Some(at),
            // `ok. take the lamp` passes over the offer.
            ["." | ";" | "!" | "and" | "then", ..] | [",", "and" | "then", ..] => {
                let is_last = rest.iter().all(|word| is_mark(word));
                let is_plain_yes = words[0].starts_with('y');
                return if is_last || is_plain_yes { Some(at) } else { None };
            }
            ["," | "please" | "pls" | "thanks", ..] => at += 1,
            _ => at += phrase_length(AGREEMENTS, rest)?,
        }
    }
}

/// How many of these words take back the command before them, or begin to put it right.
pub(crate) fn retraction(words: &[&str]) -> Option<usize> {
    #[rustfmt::skip]
    const ALONE: &[&str] = &[
        "no thanks", "no way", "no wait", "wait no", "wait , no", "actually no", "actually , no",
        "just kidding", "only joking", "jk", "never mind", "nevermind", "not really",
        "scratch that", "cancel that", "forget it", "forget that", "yes or no", "or not", "no",
        "nope", "nah", "oops", "whoops",
    ];
    const OPENINGS: &[&str] = &["i mean", "i meant", "or rather", "or"];
    if let Some(length) = phrase_length(ALONE, words)
        && words.get(length).is_none_or(|next| is_mark(next))
    {
        // `no, I mean the apple`
        let after_mark = words.get(length + 1..).unwrap_or_default();
        return match phrase_length(SECOND_THOUGHTS, after_mark) {
            Some(more) => Some(length + 1 + more),
            None => Some(length),
        };
    }
    match words {
        ["sorry", ",", "the" | "a" | "my", ..] => Some(1),
        ["sorry", ",", rest @ ..] => Some(2 + phrase_length(SECOND_THOUGHTS, rest)?),
        // What is excepted is no other object for the command.
        ["except", ..] | ["but", "not", ..] => Some(words.len()),
        _ => phrase_length(OPENINGS, words),
    }
}

/// Whether a command asks for something to be done, so that a `?` after it is only good manners.
pub(crate) fn is_request(words: &[&str]) -> bool {
    let asks = |pair: &[&str]| {
        matches!(
            pair,
            ["can" | "could" | "would" | "will", "you" | "u"] | ["why", _] | ["how", "about"]
        )
    };
    words.windows(2).any(asks) || words.iter().any(|word| is_please(word))
}

pub(crate) fn is_please(word: &str) -> bool {
    matches!(word, "please" | "pls" | "plz")
}

/// Whether a line says no to an offer.
pub(crate) fn is_dissent(words: &[&str]) -> bool {
    matches!(words, ["no" | "nope" | "nah"] | ["no", "thanks"] | ["never", "mind"])
}

/// Whether a sentence that opens with this word forbids something.
pub(crate) fn opens_negation(word: &str) -> bool {
    word.ends_with("n't")
        || matches!(word, "not" | "never" | "cannot" | "dont" | "wont" | "cant" | "shouldnt")
}

/// Whether a word forbids, excepts or leaves a choice open. No repair may touch one.
pub(crate) fn is_reversal(word: &str) -> bool {
    opens_negation(word)
        || matches!(function(word), Some(Function::Not | Function::Except))
        || matches!(word, "nor" | "unless" | "avoid" | "apart" | "aside" | "than" | "instead")
}

/// The reversals for which even a slip is left alone: `excpet` must not be trimmed away as noise.
pub(crate) const STRONG_REVERSALS: [&str; 6] =
    ["not", "dont", "never", "except", "without", "unless"];

/// Whether a sentence that opens with this word asks something.
pub(crate) fn opens_inquiry(word: &str) -> bool {
    #[rustfmt::skip]
    const WORDS: [&str; 28] = [
        "what", "whats", "where", "wheres", "who", "whos", "why", "how", "when", "which", "is",
        "are", "am", "was", "do", "does", "did", "can", "could", "may", "might", "must", "shall",
        "should", "will", "would", "have", "if",
    ];
    WORDS.contains(&word)
}

/// Openings that ask permission. With `please` they are a request, and otherwise perhaps only a
/// question.
#[rustfmt::skip]
pub(crate) const ASKING_PERMISSION: &[&str] =
    &["can i", "could i", "may i", "can we", "could we", "is it possible to"];

/// Openings after which the speaker may not have made up their mind.
#[rustfmt::skip]
pub(crate) const HESITATIONS: &[&str] = &[
    "would you mind", "how about", "what about", "shall we", "maybe", "perhaps", "i could",
    "i might", "i can", "i would", "we could", "you could", "i'm", "i am", "im", "try",
];

/// Openings of a remark about how things are: `it's dark`, `I'm starving`.
#[rustfmt::skip]
pub(crate) const REMARKS: &[&str] = &[
    "i'm", "im", "i am", "i feel", "i need", "i have", "i've", "i like", "i love", "i hope",
    "it 's", "its", "it is", "it looks", "it seems", "it sounds", "it might", "it could", "it may",
    "that 's", "thats", "that is", "that looks", "that sounds", "that was", "this is", "this looks",
    "there 's", "there is", "there are", "we need", "we're", "they're", "they are", "they look",
    "someone", "somebody", "looks like", "sounds good",
];

/// Remarks that deny something, but never the command that follows them.
#[rustfmt::skip]
pub(crate) const HARMLESS_DENIALS: &[&str] = &[
    "i don't need", "i do not need", "i dont need", "i no longer need", "i can't see",
    "i cannot see", "i cant see",
];

/// Words that open the reason for a command.
#[rustfmt::skip]
pub(crate) const REASONS: &[&str] = &[
    "because", "cos", "cuz", "since", "so that", "so i", "so we", "so it", "just in case",
    "in order to", "as it", "as i",
];

/// Words that make a remark something other than plain support for the command.
pub(crate) fn qualifies_command(word: &str) -> bool {
    matches!(
        word,
        "said"
            | "says"
            | "say"
            | "told"
            | "tells"
            | "reads"
            | "wrote"
            | "if"
            | "whether"
            | "joking"
            | "kidding"
            | "wondering"
            | "only"
    )
}

/// Openings that put other words in place of those of the last command.
#[rustfmt::skip]
pub(crate) const SECOND_THOUGHTS: &[&str] = &["i mean", "i meant"];
