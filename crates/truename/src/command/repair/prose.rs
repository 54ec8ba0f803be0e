//! The words with which a piece of prose calls the thing that it is about.
//!
//! With no grammar of English to go on, only the plainest ways count:
//!
//! | Text | Adjectives | Noun |
//! | --- | --- | --- |
//! | `A bruised green pear lies here.` | bruised, green | its own |
//! | `A black rubber flashlight, with a strap.` | black, rubber | flashlight |
//! | `Bright orange, and as big as a cabbage.` | bright, orange | |
//!
//! So the strap and the cabbage are no names for it.

use crate::names::english::{self, Function};
use crate::names::{Name, fold_words};

/// The folded words with which some texts call one thing.
#[derive(Debug, Default)]
pub(super) struct DescribingWords {
    adjectives: Vec<String>,
    nouns: Vec<String>,
}

impl DescribingWords {
    /// Adds what a text that is about the thing calls it.
    pub(super) fn add_own_text(&mut self, name: &Name, text: &str) {
        let folded = fold_words(text);
        let folded: Vec<&str> = folded.iter().map(String::as_str).collect();
        for (index, sentence) in folded.split(|word| is_stop(word)).enumerate() {
            self.add_before_own_noun(name, sentence);
            // A later sentence may be about anything, unless it opens with `It is` or the like.
            match english::phrase_length(english::INTRODUCTIONS, sentence) {
                Some(length) => self.add_opening(name, &sentence[length..]),
                None if index == 0 => self.add_opening(name, sentence),
                None => {}
            }
        }
    }

    /// Adds what some other text, such as the room's, puts before the thing's noun.
    pub(super) fn add_other_text(&mut self, name: &Name, text: &str) {
        let folded = fold_words(text);
        let folded: Vec<&str> = folded.iter().map(String::as_str).collect();
        self.add_before_own_noun(name, &folded);
    }

    pub(super) fn has_adjective(&self, word: &str) -> bool {
        self.adjectives.iter().any(|own| own == word)
    }

    pub(super) fn has_noun(&self, word: &str) -> bool {
        self.nouns.iter().any(|own| own == word)
    }

    /// Adds the words between an article and the thing's own noun: `a bruised green pear`.
    fn add_before_own_noun(&mut self, name: &Name, sentence: &[&str]) {
        for noun in (0..sentence.len()).filter(|&at| name.has_noun(sentence[at])) {
            let run = sentence[..noun].iter().rev().take_while(|word| is_in_a_run(word)).count();
            let Some(article) = (noun - run).checked_sub(1) else { continue };
            // A later `the` is for some other thing: `It is smaller than the red key`.
            let introduces = match sentence[article] {
                "a" | "an" | "some" => true,
                "the" | "your" => article == 0,
                _ => false,
            };
            if introduces {
                self.add_adjectives(&sentence[noun - run..noun]);
            }
        }
    }

    /// Adds the phrase that opens a sentence about the thing. Only after `a` can it have a noun.
    fn add_opening(&mut self, name: &Name, sentence: &[&str]) {
        let has_article = matches!(sentence.first(), Some(&("a" | "an")));
        let words = if has_article { &sentence[1..] } else { sentence };
        let phrase = opening_phrase(name, words, has_article);
        if has_article && let Some(noun) = noun_of(phrase) {
            self.add_adjectives(&phrase[..noun]);
            self.nouns.push(phrase[noun].to_owned());
        } else {
            self.add_adjectives(phrase);
        }
    }

    fn add_adjectives(&mut self, words: &[&str]) {
        let words = words.iter().filter(|word| !matches!(**word, "," | "and"));
        self.adjectives.extend(words.map(|word| (*word).to_owned()));
    }
}

/// The first of `words`, as far as they describe the thing. That may be none of them.
fn opening_phrase<'w>(name: &Name, words: &'w [&'w str], has_article: bool) -> &'w [&'w str] {
    let mut length = words.iter().take_while(|word| is_in_a_run(word) || **word == "and").count();
    let is_verb = |word: &&str| english::function(word) == Some(Function::Is) || ends_in_s(word);
    if let Some(verb) = words.iter().take(length + 1).position(is_verb) {
        // `A trumpet lies here` is about the thing. `A spider sits on it` is not.
        let rest = &words[verb..];
        let is_about_another = rest.iter().any(|word| name.has_noun(word) || is_it(word));
        length = if has_article && english::says_where_it_is(rest) && !is_about_another {
            verb
        } else {
            // The part before a comma may still have no verb: `White, with black spots`.
            words[..verb].iter().rposition(|word| *word == ",").unwrap_or(0)
        };
    }
    let (phrase, rest) = words.split_at(length);
    // `A goblin dropped it here` is a sentence, where `A rag soaked in oil` is not.
    let has_object =
        rest.first().is_some_and(|next| is_it(next) || matches!(*next, "the" | "a" | "this"));
    let ends_in_a_verb = phrase.last().is_some_and(|last| last.ends_with("ed"));
    if has_object && ends_in_a_verb { &[] } else { phrase }
}

/// Where the noun of a phrase is, if it surely has one.
fn noun_of(phrase: &[&str]) -> Option<usize> {
    let is_known_noun = |word: &str| english::is_everyday_noun(word) && !english::is_colour(word);
    let ends_noun_phrase = |word: &&str| {
        matches!(*word, "," | "and") || word.ends_with("ed") || english::opens_detail(word)
    };
    // An everyday noun counts if it is the last word, or comes before a comma, an `and` or a
    // participle.
    for (at, word) in phrase.iter().enumerate() {
        if is_known_noun(word) && phrase.get(at + 1).is_none_or(ends_noun_phrase) {
            return Some(at);
        }
    }
    // A rarer noun is known by its place: `a wickedly sharp stiletto`. But `a bit heavy`, `a little
    // worn` and `a lamp aglow` end in none, and a last word in -y or -ing seldom is one.
    let (last, before) = phrase.split_last()?;
    let is_one_phrase =
        phrase.iter().all(|word| !ends_noun_phrase(word) && !english::is_portion(word));
    let is_noun = is_one_phrase
        && !last.ends_with(['y', 'g'])
        && !before.contains(&"little")
        && !before.last().is_some_and(|word| is_known_noun(word));
    if is_noun { Some(before.len()) } else { None }
}

fn is_stop(word: &str) -> bool {
    word != "," && english::is_mark(word)
}

/// Whether a word can stand in a run of adjectives. A comma can.
fn is_in_a_run(word: &str) -> bool {
    english::function(word).is_none() && !is_stop(word) && !english::opens_clause(word)
}

/// Whether a word could be a verb such as `lies`, and is not like `brass`, `curious` or `canvas`.
fn ends_in_s(word: &str) -> bool {
    word.ends_with('s') && !["ss", "us", "as"].iter().any(|ending| word.ends_with(ending))
}

fn is_it(word: &str) -> bool {
    matches!(english::function(word), Some(Function::Pronoun(_) | Function::Whose(_)))
}
