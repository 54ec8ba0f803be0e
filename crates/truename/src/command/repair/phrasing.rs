//! Other ways to put a command, each turned into one that the grammar has.
//!
//! Each function here knows one turn of phrase, and rewrites the line without judging the result.
//! The parser does that, so a rewrite that a game's verbs cannot take simply comes to nothing.
//!
//! ```text
//! use the key to unlock the chest  ->  unlock the chest with the key
//! ```

use std::ops::Range;

use super::cost::Cost;
use super::stuck::Stuck;
use crate::command::grammar::GO;
use crate::command::interpret::{Input, interpret_within_allowance};
use crate::command::sentence::direction_named;
use crate::command::{Problem, World};
use crate::names::english::{self, PLURAL_ENDINGS, VERB_ENDINGS};

/// Another verb or preposition, which is only near in meaning. It costs more than a near noun does,
/// since it changes what is done.
const NEAR_MEANING: Cost = Cost::doubtful(3);

/// Proposes another verb for the words that open the command.
pub(super) fn propose_sure_opening<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    answer_question(stuck);
    paraphrase(stuck, english::PARAPHRASES, Cost::REWORDING);
}

/// `give me the lamp` is understood, but is hardly ever meant as it stands.
pub(super) fn propose_doubtful_opening<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    paraphrase(stuck, english::LOOSE_PARAPHRASES, NEAR_MEANING);
}

pub(super) fn propose_sure<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    if !stuck.has_verb {
        examine_noun(stuck);
        return;
    }
    if let Some((tool, command)) = tool_and_command(stuck) {
        replace_command(stuck, format!("{command} {} {tool}", english::WITH), Cost::REWORDING);
    }
    repeat_verb(stuck);
    put_attribute_first(stuck);
    drop_body_part(stuck);
    name_door(stuck);
    look_toward(stuck);
    if let (others, true) = english::confused_with(stuck.word(stuck.blamed)) {
        swap_preposition(stuck, others, Cost::ONE_WORD);
    }
    // `up the stairs`
    if stuck.is_direction(stuck.start) {
        stuck.insert(stuck.start, GO, Cost::REWORDING).reshape();
    }
}

pub(super) fn propose_doubtful<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    propose_doubtful_opening(stuck);
    if !stuck.has_verb {
        uninflect_verb(stuck);
        if (stuck.start..stuck.end).any(|at| names_a_room_next_door(stuck, at)) {
            stuck.insert(stuck.start, &format!("{GO} to"), Cost::GUESS).reshape();
        }
        return;
    }
    // A verb that takes no tool can be offered without it.
    if let Some((_, command)) = tool_and_command(stuck) {
        replace_command(stuck, command.to_owned(), Cost::GUESS);
    }
    if let (others, false) = english::confused_with(stuck.word(stuck.blamed)) {
        swap_preposition(stuck, others, NEAR_MEANING);
    }
}

/// `where am I`, `what's in the box`
pub(super) fn answer_question<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    let start = stuck.start;
    let mut words: Vec<&str> = stuck.words[start..stuck.end].to_vec();
    let mut words_added = 0;
    if let Some(first) = english::without_is(words[0]) {
        words.splice(..1, [first, "is"]);
        words_added = 1;
    } else if words.get(1) == Some(&"'s") {
        words[1] = "is";
    }
    if let ["what", "does" | "do", _, .., "say"] = words[..] {
        let read = format!("{} {}", english::READ, stuck.typed(start + 2..stuck.end - 1));
        stuck.replace(start..stuck.end, read, Cost::REWORDING);
    }
    // Only the fullest phrase counts, or `what is in the box` would also examine some `in the box`.
    if let Some(&(length, command)) = english::paraphrases(english::QUESTIONS, &words).first() {
        stuck.replace(start..start + length - words_added, command, Cost::REWORDING);
    }
}

fn paraphrase<W: World, A>(stuck: &mut Stuck<'_, W, A>, table: &[(&str, &str)], cost: Cost) {
    let start = stuck.start;
    if !stuck.may_replace(start) {
        return;
    }
    let found = english::paraphrases(table, &stuck.words[start..stuck.end]);
    for (order, (length, verb)) in found.into_iter().enumerate() {
        // Each costs more than the one before, so that two from one table are not rivals.
        stuck.replace(start..start + length, verb, cost + Cost::sure(order));
    }
}

/// `taking the lamp`, `took the lamp`
fn uninflect_verb<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    let (start, word) = (stuck.start, stuck.word(stuck.start));
    if start + 1 == stuck.end {
        return;
    }
    let irregular = english::irregular_verb(word).map(str::to_owned);
    for verb in irregular.into_iter().chain(english::stems(word, VERB_ENDINGS)) {
        if verb.len() > 1 && stuck.scene.is_verb(&verb) {
            stuck.replace(start..start + 1, verb, Cost::GUESS);
        }
    }
}

/// A noun alone examines the thing. Its words must be typed in full, or a slip of two letters
/// would.
fn examine_noun<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    let words = stuck.start..stuck.end;
    let has_noun = words.clone().any(|at| stuck.is_content_word(at) && stuck.is_noun(at));
    // `Jeeves! Eat the cake` is an order, or meant for one.
    let is_order = words.clone().any(|at| stuck.word(at) == ",")
        || !stuck.words[stuck.end..].iter().all(|word| english::is_mark(word));
    let is_in_a_name = |at: usize| !stuck.is_content_word(at) || stuck.is_name_word(stuck.word(at));
    if has_noun && !is_order && words.clone().all(is_in_a_name) {
        stuck.insert(stuck.start, english::EXAMINE, Cost::REWORDING).reshape();
    }
}

/// The two halves of `use the key to unlock the chest`, as they were typed.
fn tool_and_command<'s, W: World, A>(stuck: &Stuck<'s, W, A>) -> Option<(&'s str, &'s str)> {
    let (start, end) = (stuck.start, stuck.end);
    if !english::is_using(stuck.word(start)) {
        return None;
    }
    let to = (start + 2..end - 1).find(|&at| stuck.word(at) == "to" && stuck.is_verb(at + 1))?;
    Some((stuck.typed(start + 1..to), stuck.typed(to + 1..end)))
}

/// Proposes a command that is made of the player's own words, which may yet have slips to mend.
fn replace_command<W: World, A>(stuck: &mut Stuck<'_, W, A>, words: String, cost: Cost) {
    let length = words.len();
    stuck.replace(stuck.start..stuck.end, words, cost).keep_as_typed(length);
}

/// `turn the lamp on and the radio off`
fn repeat_verb<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    let (scene, start, end) = (stuck.scene, stuck.start, stuck.end);
    let has_modifier = |mut words: Range<usize>| words.any(|at| stuck.is_preposition(at));
    let opens_second_half = |&at: &usize| {
        stuck.is_connector(at - 1)
            && !stuck.is_connector(at)
            && has_modifier(start + 2..at)
            && has_modifier(at + 1..end)
    };
    let Some(second) = (start + 3..end).find(opens_second_half) else { return };
    let second_end = (second + 1..end)
        .find(|&at| stuck.is_connector(at) && has_modifier(second..at))
        .unwrap_or(end);

    // The first half must not run unless the second makes sense too.
    let verb = stuck.word(start);
    let trial = Input::new(format!("{verb} {}", stuck.typed(second..second_end)));
    let read = scene.untraced(|| interpret_within_allowance(scene, &trial));
    if read.is_ok_and(|read| read.is_sound()) {
        let joint = if stuck.word(second - 1) == "," { "and then" } else { "then" };
        stuck.insert(second, &format!("{joint} {verb}"), Cost::REWORDING).reshape();
    }
}

/// `the key of bone`, `the pie with plums`, `the scarf which is red`
fn put_attribute_first<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    for link in stuck.start + 2..stuck.end.min(stuck.phrase.end + 1) {
        let Some(length) =
            english::phrase_length(english::BEFORE_ATTRIBUTES, &stuck.words[link..stuck.end])
        else {
            continue;
        };
        let attribute = stuck.noun_phrase_at(link + length);
        if attribute.is_empty()
            || !stuck.is_content_word(link - 1)
            || stuck.may_have_number(attribute.clone())
        {
            continue;
        }
        let (noun, typed) = (stuck.word(link - 1), stuck.word(attribute.end - 1));
        // Before a noun it is singular: a pie with plums is a plum pie.
        let mut forms = vec![typed.to_owned()];
        forms.extend(english::stems(typed, PLURAL_ENDINGS));
        if let Some(form) = forms.iter().find(|form| describes(stuck, form, noun)) {
            let turned =
                format!("{} {form} {noun}", stuck.typed(attribute.start..attribute.end - 1));
            let draft =
                stuck.replace(link - 1..attribute.end, turned.trim_start(), Cost::REWORDING);
            draft.keep_as_typed(noun.len()).reshape();
        }
    }
}

/// Whether something perceived answers to `word`, and has `noun` or a synonym of it as its noun.
fn describes<W: World, A>(stuck: &Stuck<'_, W, A>, word: &str, noun: &str) -> bool {
    for name in stuck.scene.names_that_may_have(&[], word).filter(|name| name.answers_to(word)) {
        if name.has_noun(noun) || english::synonyms(noun).any(|(other, _)| name.has_noun(other)) {
            return true;
        }
    }
    false
}

/// `put the hat on my head`, `wear ring finger`
fn drop_body_part<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    let (start, end) = (stuck.start, stuck.end);
    let part = stuck.word(end - 1);
    if end < start + 3 || !english::is_body_part(part) || stuck.is_name_word(part) {
        return;
    }
    // Where `my left hand` starts.
    let mut first = end - 1;
    if matches!(stuck.word(first - 1), "left" | "right") {
        first -= 1;
    }
    if first > start + 1 && stuck.is_article(first - 1) {
        first -= 1;
    }
    let has_preposition = stuck.is_preposition(first - 1);
    let is_dressing = english::is_dressing(stuck.word(start));
    // `on` and `off` are what make `put` and `take` verbs of dressing.
    if matches!(stuck.word(first - 1), "on" | "off") || (is_dressing && !has_preposition) {
        stuck.remove(first..end, Cost::REWORDING).reshape();
    }
    if has_preposition && is_dressing && first > start + 2 {
        stuck.remove(first - 1..end, Cost::REWORDING).reshape();
    }
}

/// `unlock east`, `open the north door`, `open the door to the east`
fn name_door<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    let scene = stuck.scene;
    for at in stuck.phrase.start.max(stuck.start + 1)..stuck.phrase.end {
        let Some(direction) = direction_named(scene.commands, stuck.word(at)) else { continue };
        let way = scene.ways_out().iter().find(|way| way.direction == direction);
        let Some(door) = way.and_then(|way| way.door) else { continue };
        let is_its = |at: usize| {
            stuck.word(at) == english::DOOR
                || (stuck.is_content_word(at) && scene.world.name(door).answers_to(stuck.word(at)))
        };
        let mut words = at..at + 1;
        while is_its(words.end) {
            words.end += 1;
        }
        let to = if at > stuck.start + 1 && stuck.is_article(at - 1) { at - 2 } else { at - 1 };
        if stuck.word(to) == "to" && to > stuck.start + 1 && is_its(to - 1) {
            words.start = to - 1;
            // The verb stays, even if the door's name has that word too.
            while words.start > stuck.start + 1 && is_its(words.start - 1) {
                words.start -= 1;
            }
        }
        stuck.propose_name(words, door, Cost::REWORDING);
    }
}

/// `examine the kitchen`, from next door. It costs more than [`name_door`], so `x east` is the door
/// if there is one.
fn look_toward<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    let (start, blamed) = (stuck.start, stuck.blamed);
    let Some(length) = english::phrase_length(english::LOOKING_AT, &stuck.words[start..stuck.end])
    else {
        return;
    };
    let is_way = stuck.is_direction(blamed) || names_a_room_next_door(stuck, blamed);
    if is_way && blamed >= start + length && matches!(stuck.problem, Problem::NotFound { .. }) {
        stuck.replace(start..start + length, english::LOOK_TOWARD, Cost::ONE_WORD);
    }
}

/// Only by a word of this room's description, so that no repair gives away what lies beyond.
fn names_a_room_next_door<W: World, A>(stuck: &Stuck<'_, W, A>, at: usize) -> bool {
    let mut rooms = stuck.scene.ways_out().iter().filter_map(|way| way.to);
    stuck.is_content_word(at)
        && rooms.any(|room| stuck.scene.world.name(room).answers_to(stuck.word(at)))
        && stuck.scene.room_mentions(stuck.word(at))
}

/// `put the rope to the bag`. Proposes each of `others` that the verb takes, for the blamed word.
fn swap_preposition<W: World, A>(stuck: &mut Stuck<'_, W, A>, others: &[&str], cost: Cost) {
    let at = stuck.blamed;
    if !matches!(stuck.problem, Problem::Leftover { .. }) || !stuck.may_replace(at) {
        return;
    }
    // Only a verb of putting is sure to want a place. `take the egg to the sink` is not `in the
    // sink`.
    let is_putting = english::is_putting(stuck.word(stuck.start));
    for &other in others {
        let suits = is_putting || !matches!(other, "in" | "on");
        if suits && other != stuck.word(at) && stuck.verb_takes(other) {
            stuck.replace(at..at + 1, other, cost).reshape();
        }
    }
}

/// Proposes `in` for each `on`, and `on` for each `in`.
pub(super) fn swap_in_and_on<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    for at in stuck.start + 2..stuck.end - 1 {
        if let (&[other @ ("in" | "on")], _) = english::confused_with(stuck.word(at))
            && stuck.may_replace(at)
        {
            stuck.replace(at..at + 1, other, Cost::GUESS);
        }
    }
}
