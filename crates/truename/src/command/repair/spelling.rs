//! The words that a mistyped word may stand for, and what each costs.
//!
//! One slip is sure. Two are sure only in a long word. A word with no vowels may be another with
//! its vowels left out. No correction is a number or a negation, or undoes a prefix such as `un`.
//!
//! ```text
//! among  sword, black, cursed
//!
//! swrod     sword, for 2
//! blk       black, for 3
//! uncursed  nothing, though it is only two slips from `cursed`
//! ```

use super::cost::Cost;
use super::stuck::is_number;
use crate::command::World;
use crate::command::grammar::GO;
use crate::command::scene::Scene;
use crate::names::{english, near_misses, slips_between};

/// How many corrections of one word are tried. Each costs a parse, and the nearest come first.
pub(super) const MOST_NEAR: usize = 6;

/// In a shorter word, two slips leave too little to be sure of.
const SURE_WITH_TWO_SLIPS: usize = 8;

/// Leaving out vowels is one decision, however many there are, but it is rarer than a slip.
const NO_VOWELS: Cost = Cost::sure(3);

/// Few games give the minor verbs an effect, so few players mean them. It is enough to lose a tie.
const MINOR_VERB: Cost = Cost::sure(1);

const VOWELS: [char; 5] = ['a', 'e', 'i', 'o', 'u'];

/// The `known` words that a word which is not English may stand for, the likeliest first.
pub(super) fn corrections<'w>(typed: &str, known: &[&'w str]) -> Vec<(&'w str, Cost)> {
    let mut found = Vec::new();
    for word in near_misses(typed, known.iter().copied()) {
        found.push((word, cost_of_slips(typed, word)));
    }
    // Two consonants could be the bones of too many words.
    if typed.len() >= 3 && !typed.contains(VOWELS) {
        for &word in known.iter().filter(|word| is_without_vowels(typed, word)) {
            if found.iter().all(|(own, _)| *own != word) {
                found.push((word, NO_VOWELS));
            }
        }
    }
    found.retain(|(word, _)| may_be_meant(typed, word));
    found.sort_by_key(|(word, cost)| (cost.order(), begins_otherwise(typed, word)));
    found.truncate(MOST_NEAR);
    found
}

/// The verbs and opening courtesies that a word is near, the likeliest first.
pub(super) fn verb_corrections<'s, W: World, A>(
    scene: &Scene<'s, W, A>,
    typed: &str,
) -> Vec<(&'s str, Cost)> {
    let names = scene.commands.merged.index().public_names().map(|named| named.name.as_str());
    let mut found = Vec::new();
    for verb in near_misses(typed, names.chain(["please"])) {
        // Nearly any three letters are one slip from `se` or `dr`.
        if !may_be_meant(typed, verb) || (verb.len() <= 2 && verb != GO) {
            continue;
        }
        let mut cost = cost_of_slips(typed, verb);
        if scene.commands.get(verb).is_some_and(|found| found.command().is_minor()) {
            cost = cost + MINOR_VERB;
        }
        found.push((verb, cost));
    }
    found.sort_by_key(|(verb, cost)| (cost.effort, begins_otherwise(typed, verb)));
    found.truncate(MOST_NEAR);
    found
}

fn cost_of_slips(typed: &str, word: &str) -> Cost {
    match slips_between(typed, word) {
        1 => Cost::ONE_WORD,
        _ => (Cost::ONE_WORD + Cost::ONE_WORD).doubtful_if(typed.len() < SURE_WITH_TWO_SLIPS),
    }
}

/// People seldom mistype a first letter. So of two words that are as near, the other comes first.
fn begins_otherwise(typed: &str, word: &str) -> bool {
    word.bytes().next() != typed.bytes().next()
}

fn may_be_meant(typed: &str, word: &str) -> bool {
    !is_number(word) && !english::is_reversal(word) && !english::are_opposites(typed, word)
}

/// Whether `typed` is `word` without its vowels, and with at most one consonant fewer.
fn is_without_vowels(typed: &str, word: &str) -> bool {
    let mut consonants = word.chars().filter(|letter| !VOWELS.contains(letter));
    word.chars().next() == typed.chars().next()
        && consonants.clone().count() <= typed.len() + 1
        && typed.chars().all(|letter| consonants.any(|own| own == letter))
        && consonants.next().is_none()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_correction_has_its_cost() {
        let known = ["sword", "black", "cursed", "lantern", "harpsichord", "three"];
        for (typed, expected) in [
            ("swrod", &[("sword", Cost::sure(2))][..]),
            ("blk", &[("black", Cost::sure(3))]),
            ("lnatren", &[("lantern", Cost::doubtful(4))]),
            ("hrapsichrod", &[("harpsichord", Cost::sure(4))]),
            ("uncursed", &[]),
            ("thre", &[]),
        ] {
            assert_eq!(corrections(typed, &known), expected, "{typed}");
        }
    }
}
