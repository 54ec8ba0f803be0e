//! Slips of the fingers: wrong keys, missing and extra spaces, and a phone's own corrections.
//!
//! A word that is not English can only be a slip, so it is mended. A real word may have been meant,
//! so anything else is only a guess.

use super::draft::Cost;
use super::stuck::{Stuck, is_number};
use crate::command::grammar::{GO, MINOR};
use crate::command::interpret::Edit;
use crate::command::{Flags, Problem, World};
use crate::names::english::{self, DIRECTIONS, Function};
use crate::names::{WordRole, near_misses};

/// Each near miss costs a parse.
const MOST_NEAR: usize = 6;

/// The keys beside a phone's space bar.
const BESIDE_SPACE: [char; 5] = ['c', 'v', 'b', 'n', 'm'];

pub(super) fn propose_sure<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    let blamed = stuck.blamed;
    drop_stray(stuck, blamed);
    join(stuck, blamed);
    if blamed > stuck.start {
        join(stuck, blamed - 1);
    }
    if let Some(word) = english::shorthand(stuck.word(blamed)).filter(|_| stuck.may_replace(blamed))
    {
        stuck.replace(blamed..blamed + 1, word, Cost::sure(1));
    }
    // The parser may have stopped short of the slip, as it does at the `to` of `go to teh lane`.
    let is_slip = |at: &usize| stuck.may_replace(*at) && !is_meant(stuck, stuck.word(*at));
    match (blamed..stuck.phrase.end).find(is_slip) {
        Some(at) => {
            respell(stuck, at);
            split(stuck, at);
            start_a_command(stuck, at);
        }
        None => split_compound(stuck, blamed),
    }
}

pub(super) fn propose_doubtful<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    let (blamed, word) = (stuck.blamed, stuck.word(stuck.blamed));
    for at in stuck.phrase.start..=blamed {
        if let Some(meant) = english::mistaken_for(stuck.word(at)).filter(|_| stuck.may_replace(at))
        {
            stuck.replace(at..at + 1, meant, Cost::doubtful(1));
        }
    }
    if !stuck.may_replace(blamed)
        || !stuck.is_content_word(blamed)
        || !english::is_known(word)
        || stuck.is_known(word)
    {
        return;
    }
    if blamed == stuck.start {
        if matches!(stuck.problem, Problem::UnknownVerb { .. }) {
            // Only one slip, and only for an everyday verb: `seal` is not `sell`.
            for (verb, effort) in
                near_verbs(stuck, word).into_iter().filter(|(_, effort)| *effort == 2)
            {
                stuck.replace(blamed..blamed + 1, verb, Cost::doubtful(effort + 1));
            }
        }
        return;
    }
    // A real word draws out only the words that the game shows, and no alias.
    let shown = shown_words(stuck);
    let mut begun: Vec<&str> = Vec::new();
    for &own in shown.iter().filter(|own| own.starts_with(word)) {
        if begun.len() < MOST_NEAR && !begun.iter().any(|known| own.starts_with(known)) {
            begun.push(own);
        }
    }
    for own in begun {
        stuck.replace(blamed..blamed + 1, own, Cost::doubtful(2));
    }
    let directions = DIRECTIONS.iter().map(|spellings| spellings[0]);
    let near = near_misses(word, shown.into_iter().chain(directions));
    for own in near.into_iter().filter(|own| slips_between(word, own) == 1).take(MOST_NEAR) {
        // It is likelier that `black` describes the table than that it is a slip for `block`.
        stuck.replace(blamed..blamed + 1, own, Cost::doubtful(5));
    }
}

/// Whether a word is English, or means something here.
fn is_meant<W: World, A>(stuck: &Stuck<'_, W, A>, word: &str) -> bool {
    let scene = stuck.scene;
    english::is_known(word)
        || scene.is_name_word(word, false)
        || scene.verb_at(word, 0).is_some()
        || scene.room_mentions(word)
}

pub(super) fn slips_between(typed: &str, meant: &str) -> usize {
    strsim::osa_distance(typed, meant)
}

/// The `known` words that a word which is not English may stand for, each with its cost.
pub(super) fn corrections<'w>(typed: &str, known: &[&'w str]) -> Vec<(&'w str, Cost)> {
    /// In a shorter word, two slips leave too little to be sure of.
    const LONG: usize = 8;
    let mut found = Vec::new();
    for word in near_misses(typed, known.iter().copied()) {
        let cost = match slips_between(typed, word) {
            1 => Cost::sure(2),
            _ if typed.len() >= LONG => Cost::sure(4),
            _ => Cost::doubtful(4),
        };
        found.push((word, cost));
    }
    // `blk`, for `black`
    if typed.len() >= 3 && !typed.contains(['a', 'e', 'i', 'o', 'u']) {
        for &word in known.iter().filter(|word| is_skeleton(typed, word)) {
            if found.iter().all(|(own, _)| *own != word) {
                found.push((word, Cost::sure(3)));
            }
        }
    }
    found.retain(|(word, _)| may_be_meant(typed, word));
    // Of two that are as near, the one that begins alike is offered.
    found.sort_by_key(|(word, cost)| (cost.order(), word.bytes().next() != typed.bytes().next()));
    found.truncate(MOST_NEAR);
    found
}

fn may_be_meant(typed: &str, word: &str) -> bool {
    !is_number(word) && !english::is_reversal(word) && !english::are_opposites(typed, word)
}

/// Whether `typed` is `word` without its vowels, and with at most one consonant fewer.
fn is_skeleton(typed: &str, word: &str) -> bool {
    let mut consonants = word.chars().filter(|letter| !"aeiou".contains(*letter));
    word.starts_with(&typed[..typed.ceil_char_boundary(1)])
        && consonants.clone().count() <= typed.len() + 1
        && typed.chars().all(|letter| consonants.any(|own| own == letter))
        && consonants.next().is_none()
}

fn respell<W: World, A>(stuck: &mut Stuck<'_, W, A>, at: usize) {
    let (scene, typed) = (stuck.scene, stuck.word(at));
    if at == stuck.start {
        for (verb, effort) in near_verbs(stuck, typed) {
            let is_sure = slips_between(typed, verb) == 1 || typed.len() >= 8;
            stuck.replace(at..at + 1, verb, Cost { doubts: usize::from(!is_sure), effort });
        }
        return;
    }
    let merged = &scene.commands.merged;
    let mut known = scene.vocabulary(&stuck.lists);
    known.extend(english::CORRECTABLE_GRAMMAR);
    known.extend(DIRECTIONS.iter().map(|spellings| spellings[0]));
    known.extend(merged.states().map(|(state, _)| state));
    for way in scene.ways_out() {
        known.extend(way.direction.split(' '));
        let room = way.to.into_iter().flat_map(|room| scene.world.name(room).words());
        // A slip must not spell out the name of a room that the game has not spoken of.
        known.extend(room.map(|(word, _)| word).filter(|word| scene.room_mentions(word)));
    }
    for (word, mut cost) in corrections(typed, &known) {
        // A slip of one key must not sweep up everything.
        cost.doubts += usize::from(english::function(word) == Some(Function::All));
        // `thre coins` may be three of them, but `teh` has just the letters of `the`.
        let is_jumbled =
            word.len() == typed.len() && word.chars().all(|letter| typed.contains(letter));
        let may_count =
            || stuck.is_number(at) && (at + 1..stuck.end).any(|at| stuck.is_plural(stuck.word(at)));
        if english::function(word).is_some() && !is_jumbled && may_count() {
            continue;
        }
        let is_someones = |&thing: &W::Id| {
            let name = scene.world.name(thing);
            scene.world.flags(thing).contains(Flags::PERSON)
                && name.is_proper()
                && name.answers_to(word)
        };
        let start = stuck.bytes(at..at + 1).start;
        let guesses_a_name = scene.nameable(&stuck.lists).iter().any(is_someones);
        let draft = stuck.replace(at..at + 1, word, cost);
        draft.input.whole_words = start..start + word.len();
        draft.guesses_a_name |= guesses_a_name;
    }
}

/// The verbs and opening courtesies that a word is near, each with the effort of the change.
fn near_verbs<'s, W: World, A>(stuck: &Stuck<'s, W, A>, typed: &str) -> Vec<(&'s str, usize)> {
    let (commands, index) = (stuck.scene.commands, stuck.scene.commands.merged.index());
    let names = index.public_names().map(|named| named.name.as_str());
    let mut near = Vec::new();
    for verb in near_misses(typed, names.chain(["please"])) {
        // Few games give the minor verbs an effect, so few players mean them.
        let is_minor =
            commands.get(verb).is_some_and(|found| found.command().category_name() == MINOR);
        near.push((verb, 2 * slips_between(typed, verb) + usize::from(is_minor)));
    }
    // Nearly any three letters are one slip from `se` or `dr`.
    near.retain(|(verb, _)| may_be_meant(typed, verb) && (verb.len() > 2 || *verb == GO));
    near.sort_by_key(|(verb, effort)| (*effort, verb.bytes().next() != typed.bytes().next()));
    near.truncate(MOST_NEAR);
    near
}

/// `takelamp`, and `takeblamp` where the thumb missed the space bar.
fn split<W: World, A>(stuck: &mut Stuck<'_, W, A>, at: usize) {
    const LONGEST: usize = 24;
    let typed = stuck.word(at);
    if typed.len() > LONGEST || !typed.is_ascii() {
        return;
    }
    let is_word = |stuck: &Stuck<'_, W, A>, word: &str| {
        let is_grammar = english::function(word).is_some() && !english::is_reversal(word);
        is_grammar
            || DIRECTIONS.iter().any(|spellings| spellings.contains(&word))
            || stuck.is_known(word)
    };
    for middle in 1..typed.len() - 1 {
        let (first, second) = typed.split_at(middle);
        let opens = if at == stuck.start {
            stuck.scene.verb_at(first, 0).is_some()
        } else {
            middle > 1 && is_word(stuck, first)
        };
        if !opens {
            continue;
        }
        let unstruck = second.strip_prefix(BESIDE_SPACE).filter(|rest| rest.len() > 1);
        for (second, effort) in [(Some(second), 2), (unstruck, 3)] {
            if let Some(second) = second.filter(|word| is_word(stuck, word) && !is_number(word)) {
                // `tlamp` is likelier a slip for `lamp` than a way to say `take lamp`.
                let cost = Cost { doubts: usize::from(middle == 1), effort };
                stuck.replace(at..at + 1, format!("{first} {second}"), cost);
            }
        }
    }
}

/// `notebook`, for a thing whose name has `note book`.
fn split_compound<W: World, A>(stuck: &mut Stuck<'_, W, A>, at: usize) {
    const SHORTEST_PART: usize = 3;
    let typed = stuck.word(at);
    if !stuck.may_replace(at) || !typed.is_ascii() {
        return;
    }
    for middle in SHORTEST_PART..=typed.len().saturating_sub(SHORTEST_PART) {
        let (first, second) = typed.split_at(middle);
        if stuck.is_known(first)
            && stuck.scene.are_adjacent_in_a_name(&stuck.lists, [first, second], WordRole::empty())
        {
            stuck.replace(at..at + 1, format!("{first} {second}"), Cost::sure(1));
        }
    }
}

/// `tooth brush`, and `ta ke`.
fn join<W: World, A>(stuck: &mut Stuck<'_, W, A>, at: usize) {
    if !stuck.may_replace(at) || !stuck.may_replace(at + 1) {
        return;
    }
    let joined = [stuck.word(at), stuck.word(at + 1)].concat();
    let is_word = if at == stuck.start {
        stuck.scene.verb_at(&joined, 0).is_some()
    } else {
        stuck.is_known(&joined)
    };
    if is_word {
        stuck.replace(at..at + 2, joined, Cost::sure(1));
    }
}

/// A word that was typed twice, or a symbol by itself.
fn drop_stray<W: World, A>(stuck: &mut Stuck<'_, W, A>, at: usize) {
    let word = stuck.word(at);
    let is_small = matches!(stuck.function(at), Some(Function::The | Function::Preposition));
    let is_doubled =
        is_small && (stuck.word(at + 1) == word || (at > 0 && stuck.word(at - 1) == word));
    let is_symbol = word.bytes().all(|key| b"\\/=*_`^~<>{}|".contains(&key));
    if stuck.may_replace(at) && (is_doubled || is_symbol) {
        stuck.remove(at..at + 1, Cost::sure(1));
    }
}

/// In `take lamp and opne door`, the first command is sound. It ends at the `and`, and the second is
/// mended in its turn, in the world as it then is.
fn start_a_command<W: World, A>(stuck: &mut Stuck<'_, W, A>, at: usize) {
    let typed = stuck.word(at);
    let is_joined = |at: usize| stuck.word(at) == "," || stuck.function(at) == Some(Function::And);
    if at < stuck.start + 2 || !is_joined(at - 1) {
        return;
    }
    let is_near = near_verbs(stuck, typed).iter().any(|(verb, _)| slips_between(typed, verb) == 1);
    if is_near || stuck.scene.begins_a_verb(typed) {
        let between = stuck.bytes(at - 2..at - 1).end..stuck.bytes(at..at + 1).start;
        // In `drop lamp and xat in box`, the word is likelier a thing, and the lamp bound for the box.
        let is_placed = stuck.function(at + 1) == Some(Function::Preposition)
            && english::is_putting(stuck.word(stuck.start));
        stuck
            .propose(&Edit::new(between, ". "), Cost { doubts: usize::from(is_placed), effort: 5 });
    }
}

/// The words that the names of nameable things show.
fn shown_words<'s, W: World, A>(stuck: &Stuck<'s, W, A>) -> Vec<&'s str> {
    let mut words = Vec::new();
    for thing in stuck.scene.nameable(&stuck.lists) {
        let name = stuck.scene.world.name(thing);
        let shown = name.usages().filter(|(_, usage)| {
            usage.bit() & name.shown_words() != 0
                && !usage.role.intersects(WordRole::VARIANT | WordRole::PLURAL)
        });
        words.extend(shown.map(|(word, _)| word));
    }
    words
}
