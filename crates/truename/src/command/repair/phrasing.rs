//! Other ways to put a command, each turned into one that the grammar has.

use super::draft::Cost;
use super::stuck::Stuck;
use crate::command::grammar::GO;
use crate::command::interpret::{Edit, Input, interpret_within_allowance};
use crate::command::sentence::direction_named;
use crate::command::{Problem, World};
use crate::names::english::{self, Function, PLURAL_ENDINGS, VERB_ENDINGS};

/// Proposes another verb for the words that open the command.
pub(super) fn propose_sure_opening<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    answer_question(stuck);
    paraphrase(stuck, english::PARAPHRASES, Cost::sure(1));
}

pub(super) fn propose_sure<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    if !stuck.has_verb {
        return examine_noun(stuck);
    }
    use_to(stuck, true);
    repeat_verb(stuck);
    put_attribute_first(stuck);
    drop_body_part(stuck);
    name_door(stuck);
    look_toward(stuck);
    swap_preposition(stuck, true);
    // `up the stairs`
    if direction_named(stuck.scene.commands, stuck.word(stuck.start)).is_some() {
        put_verb_first(stuck, GO, Cost::sure(1));
    }
}

pub(super) fn propose_doubtful<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    propose_doubtful_opening(stuck);
    if stuck.has_verb {
        use_to(stuck, false);
        return swap_preposition(stuck, false);
    }
    let (start, word) = (stuck.start, stuck.word(stuck.start));
    // `taking the lamp`
    let irregular = english::irregular_verb(word).map(str::to_owned);
    for verb in irregular.into_iter().chain(english::stems(word, VERB_ENDINGS)) {
        if verb.len() > 1 && start + 1 < stuck.end && stuck.scene.verb_at(&verb, 0).is_some() {
            stuck.replace(start..start + 1, verb, Cost::doubtful(1));
        }
    }
    if (start..stuck.end).any(|at| names_a_room_next_door(stuck, at)) {
        put_verb_first(stuck, &format!("{GO} to"), Cost::doubtful(1));
    }
}

/// `where am I`, `what's in the box`
pub(super) fn answer_question<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    let start = stuck.start;
    let mut words: Vec<&str> = stuck.words[start..stuck.end].to_vec();
    let run_together = english::without_is(words[0]);
    match run_together {
        Some(first) => drop(words.splice(..1, [first, "is"])),
        None if words.get(1) == Some(&"'s") => words[1] = "is",
        None => {}
    }
    if let ["what", "does" | "do", _, .., "say"] = words[..] {
        let read = format!("{} {}", english::READ, stuck.typed(start + 2..stuck.end - 1));
        stuck.replace(start..stuck.end, read, Cost::sure(1));
    }
    // Only the fullest phrase counts, or `what is in the box` would also examine some `in the box`.
    let mut phrases = english::QUESTIONS.iter();
    let found = phrases
        .find_map(|(phrase, command)| Some((english::length_of_opening(phrase, &words)?, command)));
    if let Some((length, command)) = found {
        let length = length - usize::from(run_together.is_some());
        stuck.replace(start..start + length, *command, Cost::sure(1));
    }
}

/// `give me the lamp` is understood, but is hardly ever meant as it stands.
pub(super) fn propose_doubtful_opening<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    paraphrase(stuck, english::LOOSE_PARAPHRASES, Cost::doubtful(3));
}

fn paraphrase<W: World, A>(stuck: &mut Stuck<'_, W, A>, table: &[(&str, &str)], cost: Cost) {
    let start = stuck.start;
    if !stuck.may_replace(start) {
        return;
    }
    for (order, (length, verb)) in
        english::paraphrases(table, &stuck.words[start..stuck.end]).into_iter().enumerate()
    {
        stuck.replace(start..start + length, verb, cost + Cost::sure(order));
    }
}

fn put_verb_first<W: World, A>(stuck: &mut Stuck<'_, W, A>, verb: &str, cost: Cost) {
    let at = stuck.bytes(stuck.start..stuck.start + 1).start;
    stuck.propose(&Edit::new(at..at, format!("{verb} ")), cost).is_reshaped = true;
}

/// A noun alone examines the thing. Its words must be typed in full, or a slip of two letters would.
fn examine_noun<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    let is_in_a_name = |at: usize| !stuck.is_content_word(at) || stuck.is_known(stuck.word(at));
    let has_noun = (stuck.start..stuck.end)
        .any(|at| stuck.is_content_word(at) && stuck.is_noun(stuck.word(at)));
    // `Jeeves! Eat the cake` is an order, or meant for one.
    let is_order = (stuck.start..stuck.end).any(|at| stuck.word(at) == ",")
        || !stuck.words[stuck.end..].iter().all(|word| english::is_mark(word));
    if has_noun && !is_order && (stuck.start..stuck.end).all(is_in_a_name) {
        put_verb_first(stuck, english::EXAMINE, Cost::sure(1));
    }
}

/// `use the key to unlock the chest`. A verb that takes no tool can be offered without it.
fn use_to<W: World, A>(stuck: &mut Stuck<'_, W, A>, keeps_tool: bool) {
    let (start, end) = (stuck.start, stuck.end);
    if !english::is_using(stuck.word(start)) {
        return;
    }
    let opens_verb = |&at: &usize| stuck.word(at) == "to" && stuck.is_verb(at + 1);
    let Some(to) = (start + 2..end.saturating_sub(1)).find(opens_verb) else { return };
    let (tool, command) = (stuck.typed(start + 1..to), stuck.typed(to + 1..end));
    let (words, cost) = match keeps_tool {
        true => (format!("{command} {} {tool}", english::WITH), Cost::sure(1)),
        false => (command.to_owned(), Cost::doubtful(1)),
    };
    let length = words.len();
    stuck.replace(start..end, words, cost).keep_as_typed(length);
}

/// `turn the lamp on and the radio off`
fn repeat_verb<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    let (scene, start, end) = (stuck.scene, stuck.start, stuck.end);
    let has_modifier = |mut words: std::ops::Range<usize>| {
        words.any(|at| stuck.function(at) == Some(Function::Preposition))
    };
    let is_joint = |at: usize| stuck.function(at) == Some(Function::And) || stuck.word(at) == ",";
    let parts = |&at: &usize| {
        is_joint(at - 1)
            && !is_joint(at)
            && has_modifier(start + 2..at)
            && has_modifier(at + 1..end)
    };
    let Some(second) = (start + 3..end).find(parts) else { return };
    let verb = stuck.word(start);
    // The first half must not run unless the second makes sense too.
    let next =
        (second + 1..end).find(|&at| is_joint(at) && has_modifier(second..at)).unwrap_or(end);
    let trial = Input::new(format!("{verb} {}", stuck.typed(second..next)));
    let is_whole = scene
        .untraced(|| interpret_within_allowance(scene, &trial))
        .is_ok_and(|read| read.is_sound());
    if is_whole {
        let at = stuck.bytes(second..second + 1).start;
        let joint = if stuck.word(second - 1) == "," { "and then" } else { "then" };
        stuck.propose(&Edit::new(at..at, format!("{joint} {verb} ")), Cost::sure(1)).is_reshaped =
            true;
    }
}

/// `the key of bone`, `the pie with plums`, `the scarf which is red`
fn put_attribute_first<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    let world = stuck.scene.world;
    for link in stuck.start + 2..stuck.end.min(stuck.phrase.end + 1) {
        let Some(length) =
            english::phrase_length(english::BEFORE_ATTRIBUTES, &stuck.words[link..stuck.end])
        else {
            continue;
        };
        let first = link + length + usize::from(stuck.is_article(link + length));
        let last = (first..).find(|&at| !stuck.is_content_word(at)).unwrap_or(first);
        if last == first
            || !stuck.is_content_word(link - 1)
            || (first..last).any(|at| stuck.is_number(at))
        {
            continue;
        }
        let (noun, typed) = (stuck.word(link - 1), stuck.word(last - 1));
        let mut forms = vec![typed.to_owned()];
        forms.extend(english::stems(typed, PLURAL_ENDINGS));
        let describes_noun = |form: &String| {
            let names = stuck.scene.perceived().iter().map(|&thing| world.name(thing));
            names.filter(|name| name.answers_to(form)).any(|name| {
                name.has_noun(noun)
                    || english::synonyms(noun).any(|(other, _)| name.has_noun(other))
            })
        };
        if let Some(form) = forms.into_iter().find(describes_noun) {
            let turned = format!("{} {form} {noun}", stuck.typed(first..last - 1));
            let draft = stuck.replace(link - 1..last, turned.trim_start(), Cost::sure(1));
            draft.keep_as_typed(noun.len()).is_reshaped = true;
        }
    }
}

/// `put the hat on my head`, `wear ring finger`
fn drop_body_part<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    let (start, last) = (stuck.start, stuck.end - 1);
    if last < start + 2
        || !english::is_body_part(stuck.word(last))
        || stuck.is_known(stuck.word(last))
    {
        return;
    }
    let mut first = last - usize::from(matches!(stuck.word(last - 1), "left" | "right"));
    first -= usize::from(first > start + 1 && stuck.is_article(first - 1));
    let has_preposition = stuck.function(first - 1) == Some(Function::Preposition);
    let is_dressing = english::is_dressing(stuck.word(start));
    // `on` and `off` are what make `put` and `take` verbs of dressing.
    if matches!(stuck.word(first - 1), "on" | "off") || (is_dressing && !has_preposition) {
        stuck.remove(first..last + 1, Cost::sure(1)).is_reshaped = true;
    }
    if has_preposition && is_dressing && first > start + 2 {
        stuck.remove(first - 1..last + 1, Cost::sure(1)).is_reshaped = true;
    }
}

/// `unlock east`, `open the north door`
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
        let mut words = at..(at + 1..).find(|&next| !is_its(next)).unwrap_or(at);
        // `the door to the east`
        let to = at - 1 - usize::from(at > stuck.start + 1 && stuck.is_article(at - 1));
        if stuck.word(to) == "to" && to > stuck.start + 1 && is_its(to - 1) {
            words.start = (stuck.start..to)
                .rev()
                .find(|&before| !is_its(before))
                .map_or(to, |other| other + 1);
        }
        stuck.name(words, door, Cost::sure(1));
    }
}

/// `examine the kitchen`, from next door
fn look_toward<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    let (start, blamed) = (stuck.start, stuck.blamed);
    let Some(length) = english::phrase_length(english::LOOKING_AT, &stuck.words[start..stuck.end])
    else {
        return;
    };
    let is_way = direction_named(stuck.scene.commands, stuck.word(blamed)).is_some()
        || names_a_room_next_door(stuck, blamed);
    if is_way && blamed >= start + length && matches!(stuck.problem, Problem::NotFound { .. }) {
        stuck.replace(start..start + length, english::LOOK_TOWARD, Cost::sure(2));
    }
}

/// Only by a word of this room's description, so that no repair gives away what lies beyond.
fn names_a_room_next_door<W: World, A>(stuck: &Stuck<'_, W, A>, at: usize) -> bool {
    let mut rooms = stuck.scene.ways_out().iter().filter_map(|way| way.to);
    stuck.is_content_word(at)
        && stuck.scene.room_mentions(stuck.word(at))
        && rooms.any(|room| stuck.scene.world.name(room).answers_to(stuck.word(at)))
}

/// `put the rope to the bag`
fn swap_preposition<W: World, A>(stuck: &mut Stuck<'_, W, A>, sure: bool) {
    let at = stuck.blamed;
    let (others, is_sure) = english::confused_with(stuck.word(at));
    if is_sure != sure
        || !matches!(stuck.problem, Problem::Leftover { .. })
        || !stuck.may_replace(at)
    {
        return;
    }
    // Only a verb of putting is sure to want a place. `take the egg to the sink` is not `in the sink`.
    let is_putting = english::is_putting(stuck.word(stuck.start));
    let suits = |other: &&&str| {
        (is_putting || !matches!(**other, "in" | "on")) && **other != stuck.word(at)
    };
    let others: Vec<&&str> =
        others.iter().filter(suits).filter(|other| stuck.verb_takes(other)).collect();
    for other in others {
        let cost = if sure { Cost::sure(2) } else { Cost::doubtful(3) };
        stuck.replace(at..at + 1, *other, cost).is_reshaped = true;
    }
}

/// Proposes `in` for each `on`, and `on` for each `in`.
pub(super) fn swap_in_and_on<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    for at in stuck.start + 2..stuck.end.saturating_sub(1) {
        if let (&[other @ ("in" | "on")], _) = english::confused_with(stuck.word(at))
            && stuck.may_replace(at)
        {
            stuck.replace(at..at + 1, other, Cost::doubtful(1));
        }
    }
}
