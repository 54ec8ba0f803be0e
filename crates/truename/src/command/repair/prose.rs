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
use crate::names::{Name, fold, words};

#[derive(Debug, Default)]
pub(super) struct DescribingWords {
    pub adjectives: Vec<String>,
    pub nouns: Vec<String>,
}

impl DescribingWords {
    /// Adds what a text that is about the thing calls it.
    pub(super) fn add_own_text(&mut self, name: &Name, text: &str) {
        let folded: Vec<String> = words(text).map(|word| fold(&text[word.span])).collect();
        let folded: Vec<&str> = folded.iter().map(String::as_str).collect();
        for (index, sentence) in folded.split(|word| is_stop(word)).enumerate() {
            self.add_before_own_noun(name, sentence);
            let lead = english::phrase_length(english::INTRODUCTIONS, sentence);
            if lead.is_some() || index == 0 {
                self.add_opening(name, &sentence[lead.unwrap_or(0)..]);
            }
        }
    }

    /// Adds what some other text, such as the room's, puts before the thing's noun.
    pub(super) fn add_other_text(&mut self, name: &Name, text: &str) {
        let folded: Vec<String> = words(text).map(|word| fold(&text[word.span])).collect();
        let folded: Vec<&str> = folded.iter().map(String::as_str).collect();
        self.add_before_own_noun(name, &folded);
    }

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

    fn add_opening(&mut self, name: &Name, sentence: &[&str]) {
        let has_article = matches!(sentence.first(), Some(&("a" | "an")));
        let words = &sentence[usize::from(has_article)..];
        let run = words.iter().take_while(|word| is_in_a_run(word) || **word == "and");
        let mut run = &words[..run.count()];
        let is_verb =
            |word: &&str| english::function(word) == Some(Function::Is) || ends_in_s(word);
        if let Some(verb) = words.iter().take(run.len() + 1).position(is_verb) {
            // `A trumpet lies here` is about the thing. `A spider sits on it` is not.
            let rest = &words[verb..];
            let is_about_another = rest.iter().any(|word| name.has_noun(word) || is_it(word));
            if has_article && english::says_where_it_is(rest) && !is_about_another {
                run = &run[..verb];
            } else {
                // The part before a comma may still have no verb: `White, with black spots`.
                run = &run[..run[..verb].iter().rposition(|word| *word == ",").unwrap_or(0)];
            }
        }
        // `A goblin dropped it here` is a sentence, where `A rag soaked in oil` is not.
        let has_object = words
            .get(run.len())
            .is_some_and(|next| is_it(next) || matches!(*next, "the" | "a" | "this"));
        if has_object && run.last().is_some_and(|last| last.ends_with("ed")) {
            return;
        }
        if !has_article {
            return self.add_adjectives(run);
        }
        // The noun is the last word before a comma, an `and` or a participle, if that is a noun.
        let ends_phrase = |next: &&str| {
            matches!(*next, "," | "and") || next.ends_with("ed") || english::opens_detail(next)
        };
        let is_noun = |&at: &usize| {
            english::is_everyday_noun(run[at])
                && !english::is_colour(run[at])
                && run.get(at + 1).is_none_or(ends_phrase)
        };
        // A rarer noun is known by its place: `a wickedly sharp stiletto`, but not `a bit heavy`.
        let is_one_phrase = run.iter().all(|word| !ends_phrase(word) && !english::is_portion(word));
        let by_place = run.len().checked_sub(1).filter(|&last| {
            is_one_phrase
                && !run[last].ends_with(['y', 'g'])
                && !run[..last].contains(&"little")
                && run[..last]
                    .iter()
                    .rev()
                    .take(1)
                    .all(|word| english::is_colour(word) || !english::is_everyday_noun(word))
        });
        if let Some(noun) = (0..run.len()).find(is_noun).or(by_place) {
            self.add_adjectives(&run[..noun]);
            self.nouns.push(run[noun].to_owned());
        } else {
            self.add_adjectives(run);
        }
    }

    fn add_adjectives(&mut self, words: &[&str]) {
        let words = words.iter().filter(|word| !matches!(**word, "," | "and"));
        self.adjectives.extend(words.map(|word| (*word).to_owned()));
    }
}

fn is_stop(word: &str) -> bool {
    word != "," && english::is_mark(word)
}

fn is_in_a_run(word: &str) -> bool {
    english::function(word).is_none() && !is_stop(word) && !english::opens_clause(word)
}

fn ends_in_s(word: &str) -> bool {
    word.ends_with('s') && !["ss", "us", "as"].iter().any(|ending| word.ends_with(ending))
}

fn is_it(word: &str) -> bool {
    matches!(english::function(word), Some(Function::Pronoun(_) | Function::Whose(_)))
}
