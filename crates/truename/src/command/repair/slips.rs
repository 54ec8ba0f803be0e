//! Slips of the fingers: wrong keys, missing and extra spaces, and a phone's own corrections.
//!
//! A word that is not English can only be a slip, so it is mended. A real word may have been meant,
//! so anything else is only a guess. Either way it is compared only with words that the player
//! could use here, so that no correction gives a secret away.
//!
//! ```text
//! take lapm    take lamp, which runs
//! take lamb    take lamp, which is offered
//! ```

use super::cost::Cost;
use super::spelling::{MOST_NEAR, corrections, verb_corrections};
use super::stuck::{Stuck, is_number};
use crate::command::interpret::Edit;
use crate::command::{Flags, Problem, World};
use crate::names::english::{self, Function};
use crate::names::{WordRole, near_misses, slips_between};

/// The keys beside a phone's space bar.
const BESIDE_SPACE: [char; 5] = ['c', 'v', 'b', 'n', 'm'];

/// One of those for a space. It costs more than a plain missing space, which explains every letter.
const KEY_FOR_SPACE: Cost = Cost::sure(3);

/// A real word that begins a thing's: `pot` for the potato. Every letter of it is right.
const REAL_WORD_CUT_SHORT: Cost = Cost::doubtful(2);

/// A real word that is one slip from a verb, where a verb must be.
const REAL_WORD_FOR_VERB: Cost = Cost::doubtful(3);

/// A real word that is one slip from a thing's. It is likelier that `black` describes the table
/// than that it is a slip for `block`, so this costs more than to drop it.
const REAL_WORD_FOR_THING: Cost = Cost::doubtful(5);

/// Ending the command at an `and`. It is more effort than two slips, so that it never beats mending
/// the word to a thing's.
const NEW_COMMAND: Cost = Cost::sure(5);

pub(super) fn propose_sure<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    let blamed = stuck.blamed;
    drop_stray(stuck, blamed);
    join(stuck, blamed);
    if blamed > stuck.start {
        join(stuck, blamed - 1);
    }
    if let Some(word) = english::shorthand(stuck.word(blamed))
        && stuck.may_replace(blamed)
    {
        stuck.replace(blamed..blamed + 1, word, Cost::REWORDING);
    }
    // The parser may have stopped short of the slip, as it does at the `to` of `go to teh lane`.
    let is_slip = |at: &usize| stuck.may_replace(*at) && !is_meant(stuck, stuck.word(*at));
    let Some(at) = (blamed..stuck.phrase.end).find(is_slip) else {
        split_compound(stuck, blamed);
        return;
    };
    if at == stuck.start {
        for (verb, cost) in verb_corrections(stuck.scene, stuck.word(at)) {
            stuck.replace(at..at + 1, verb, cost);
        }
    } else {
        respell(stuck, at);
    }
    split(stuck, at);
    start_a_command(stuck, at);
}

pub(super) fn propose_doubtful<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    let (blamed, word) = (stuck.blamed, stuck.word(stuck.blamed));
    for at in stuck.phrase.start..=blamed {
        if let Some(meant) = english::mistaken_for(stuck.word(at))
            && stuck.may_replace(at)
        {
            stuck.replace(at..at + 1, meant, Cost::GUESS);
        }
    }
    let is_real_but_useless =
        stuck.is_content_word(blamed) && english::is_known(word) && !stuck.is_name_word(word);
    if !is_real_but_useless || !stuck.may_replace(blamed) {
        return;
    }
    if blamed > stuck.start {
        respell_real_word(stuck, blamed);
    } else if matches!(stuck.problem, Problem::UnknownVerb { .. }) {
        // Only one slip, and only for an everyday verb: `seal` is not `sell`.
        for (verb, cost) in verb_corrections(stuck.scene, word) {
            if cost == Cost::ONE_WORD {
                stuck.replace(blamed..blamed + 1, verb, REAL_WORD_FOR_VERB);
            }
        }
    }
}

/// Whether a word is English, or means something here.
fn is_meant<W: World, A>(stuck: &Stuck<'_, W, A>, word: &str) -> bool {
    let scene = stuck.scene;
    english::is_known(word)
        || scene.is_name_word(word, false)
        || scene.is_verb(word)
        || scene.room_mentions(word)
}

/// Mends a word that is not English, and stands after the verb.
fn respell<W: World, A>(stuck: &mut Stuck<'_, W, A>, at: usize) {
    let typed = stuck.word(at);
    for (word, cost) in corrections(typed, &usable_words(stuck)) {
        let function = english::function(word);
        // `thre coins` may be three of them, but `teh` has just the letters of `the`.
        let is_jumbled =
            word.len() == typed.len() && word.chars().all(|letter| typed.contains(letter));
        if function.is_some() && !is_jumbled && may_be_a_count(stuck, at) {
            continue;
        }
        let start = stuck.bytes(at..at + 1).start;
        let guesses_a_name = is_someones_name(stuck, word);
        // A slip of one key must not sweep up everything.
        let draft =
            stuck.replace(at..at + 1, word, cost.doubtful_if(function == Some(Function::All)));
        // The new word is already a guess, and must not be stretched into a prefix as well.
        draft.input.whole_words = start..start + word.len();
        draft.guesses_a_name |= guesses_a_name;
    }
}

/// The words that could stand after a verb here.
fn usable_words<'s, W: World, A>(stuck: &Stuck<'s, W, A>) -> Vec<&'s str> {
    let scene = stuck.scene;
    let mut words = scene.vocabulary(&stuck.lists);
    words.extend(english::CORRECTABLE_GRAMMAR);
    words.extend(english::direction_names());
    words.extend(scene.commands.merged.states().map(|(state, _)| state));
    for way in scene.ways_out() {
        words.extend(way.direction.split(' '));
        let Some(room) = way.to else { continue };
        // A slip must not spell out the name of a room that the game has not spoken of.
        let own = scene.world.name(room).words().map(|(word, _)| word);
        words.extend(own.filter(|word| scene.room_mentions(word)));
    }
    words
}

fn may_be_a_count<W: World, A>(stuck: &Stuck<'_, W, A>, at: usize) -> bool {
    stuck.may_be_number(at) && (at + 1..stuck.end).any(|later| stuck.is_plural(later))
}

fn is_someones_name<W: World, A>(stuck: &Stuck<'_, W, A>, word: &str) -> bool {
    let world = stuck.scene.world;
    stuck.scene.nameable(&stuck.lists).any(|thing| {
        let name = world.name(thing);
        world.flags(thing).contains(Flags::PERSON) && name.is_proper() && name.answers_to(word)
    })
}

/// Proposes the words that a real word begins, or is one slip from.
fn respell_real_word<W: World, A>(stuck: &mut Stuck<'_, W, A>, at: usize) {
    let word = stuck.word(at);
    // One slip leaves a word at most one letter shorter.
    let shown = shown_words(stuck, word.chars().count().saturating_sub(1));
    let mut begun: Vec<&str> = Vec::new();
    for &own in shown.iter().filter(|own| own.starts_with(word)) {
        if begun.len() < MOST_NEAR && !begun.iter().any(|known| own.starts_with(known)) {
            begun.push(own);
            stuck.replace(at..at + 1, own, REAL_WORD_CUT_SHORT);
        }
    }
    let near = near_misses(word, shown.into_iter().chain(english::direction_names()));
    for own in near.into_iter().filter(|own| slips_between(word, own) == 1).take(MOST_NEAR) {
        stuck.replace(at..at + 1, own, REAL_WORD_FOR_THING);
    }
}

/// The words that the names of nameable things show, but for short ones. A real word must not draw
/// out an alias, or `x murdered` would give away that the butler answers to `murderer`.
fn shown_words<'s, W: World, A>(stuck: &Stuck<'s, W, A>, fewest_bytes: usize) -> Vec<&'s str> {
    let mut words = Vec::new();
    for thing in stuck.scene.nameable(&stuck.lists) {
        let name = stuck.scene.world.name(thing);
        for (word, usage) in name.usages() {
            if word.len() >= fewest_bytes
                && usage.bit() & name.shown_words() != 0
                && !usage.role.intersects(WordRole::VARIANT | WordRole::PLURAL)
            {
                words.push(word);
            }
        }
    }
    words
}

/// `takelamp`, and `takeblamp` where the thumb missed the space bar.
fn split<W: World, A>(stuck: &mut Stuck<'_, W, A>, at: usize) {
    /// Room for two long words. Each letter costs a look at every name.
    const LONGEST: usize = 24;
    let typed = stuck.word(at);
    if typed.len() > LONGEST || !typed.is_ascii() {
        return;
    }
    for middle in 1..typed.len() - 1 {
        let (first, second) = typed.split_at(middle);
        let opens = if at == stuck.start {
            stuck.scene.is_verb(first)
        } else {
            middle > 1 && may_be_half(stuck, first)
        };
        if !opens {
            continue;
        }
        let mut readings = vec![(second, Cost::ONE_WORD)];
        if let Some(rest) = second.strip_prefix(BESIDE_SPACE)
            && rest.len() > 1
        {
            readings.push((rest, KEY_FOR_SPACE));
        }
        for (second, cost) in readings {
            if may_be_half(stuck, second) && !is_number(second) {
                // `tlamp` is likelier a slip for `lamp` than a way to say `take lamp`.
                stuck.replace(
                    at..at + 1,
                    format!("{first} {second}"),
                    cost.doubtful_if(middle == 1),
                );
            }
        }
    }
}

/// Whether a word could be one of two that were run together.
fn may_be_half<W: World, A>(stuck: &Stuck<'_, W, A>, word: &str) -> bool {
    let is_grammar = english::function(word).is_some() && !english::is_reversal(word);
    is_grammar || english::direction(word).is_some() || stuck.is_name_word(word)
}

/// `notebook`, for a thing whose name has `note book`.
fn split_compound<W: World, A>(stuck: &mut Stuck<'_, W, A>, at: usize) {
    /// With shorter parts, too many real words would come apart by chance.
    const SHORTEST_PART: usize = 3;
    let typed = stuck.word(at);
    if !stuck.may_replace(at) || !typed.is_ascii() {
        return;
    }
    for middle in SHORTEST_PART..=typed.len().saturating_sub(SHORTEST_PART) {
        let (first, second) = typed.split_at(middle);
        if stuck.scene.are_adjacent_in_a_name(&stuck.lists, [first, second], WordRole::empty()) {
            stuck.replace(at..at + 1, format!("{first} {second}"), Cost::REWORDING);
        }
    }
}

/// `tooth brush`, and `ta ke`.
fn join<W: World, A>(stuck: &mut Stuck<'_, W, A>, at: usize) {
    if !stuck.may_replace(at) || !stuck.may_replace(at + 1) {
        return;
    }
    let joined = [stuck.word(at), stuck.word(at + 1)].concat();
    let is_word =
        if at == stuck.start { stuck.scene.is_verb(&joined) } else { stuck.is_name_word(&joined) };
    if is_word {
        stuck.replace(at..at + 2, joined, Cost::REWORDING);
    }
}

/// An article or a preposition that was typed twice, or a symbol by itself. Any other word that is
/// doubled may have been meant for two things.
fn drop_stray<W: World, A>(stuck: &mut Stuck<'_, W, A>, at: usize) {
    let word = stuck.word(at);
    let is_small = matches!(stuck.function(at), Some(Function::The | Function::Preposition));
    let is_doubled =
        is_small && (stuck.word(at + 1) == word || (at > 0 && stuck.word(at - 1) == word));
    let is_symbol = word.bytes().all(|key| b"\\/=*_`^~<>{}|".contains(&key));
    if stuck.may_replace(at) && (is_doubled || is_symbol) {
        stuck.remove(at..at + 1, Cost::REWORDING);
    }
}

/// In `take lamp and opne door`, the first command is sound. It ends at the `and`, and the second
/// is mended in its turn, in the world as it then is.
fn start_a_command<W: World, A>(stuck: &mut Stuck<'_, W, A>, at: usize) {
    let typed = stuck.word(at);
    if at < stuck.start + 2 || !stuck.is_connector(at - 1) {
        return;
    }
    let is_near = verb_corrections(stuck.scene, typed)
        .iter()
        .any(|(verb, _)| slips_between(typed, verb) == 1);
    if is_near || stuck.scene.begins_a_verb(typed) {
        let between = stuck.bytes(at - 2..at - 1).end..stuck.bytes(at..at + 1).start;
        // In `drop lamp and xat in box`, the word is likelier a thing, and the lamp bound for the
        // box.
        let is_placed =
            stuck.is_preposition(at + 1) && english::is_putting(stuck.word(stuck.start));
        stuck.propose(&Edit::new(between, ". "), NEW_COMMAND.doubtful_if(is_placed));
    }
}
