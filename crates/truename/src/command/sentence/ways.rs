//! A way out that is described, and not just named: `down the stairs`, `out into the corridor`.
//!
//! Each word must be a direction, part of the name of a room next door or of a door, a word for
//! stairs, or a word that goes with any way. A room that is named decides, since people say `up to
//! the house` of a house to the north.

use std::ops::Range;

use super::direction_named;
use crate::command::scene::Scene;
use crate::command::tokens::Tokens;
use crate::command::{WayOut, World};
use crate::names::english::{self, Function};
use crate::names::{Name, fold, is_grammatical};

/// The direction of the one way that the words describe.
pub(super) fn described<W: World, A>(
    scene: &Scene<'_, W, A>,
    tokens: &Tokens<'_>,
    span: Range<usize>,
) -> Option<String> {
    // `to` may have been taken as the verb's particle.
    let is_to = |at: usize| matches!(tokens.word(at), "to" | "toward" | "towards");
    let after_to = span.start > 0 && is_to(span.start - 1);
    let has_to = after_to || span.clone().any(is_to);
    if !has_to && english::travels_only_with_to(&fold(tokens.verb())) {
        return None;
    }
    let mut ways: Vec<&WayOut<W::Id>> = scene.ways_out().iter().collect();
    let mut direction: Option<String> = None;
    let (mut names_a_room, mut names_a_door, mut stairs) = (false, false, None);
    let mut at = span.start;
    while at < span.end {
        let length_of = |thing: Option<W::Id>| {
            thing.map_or(0, |thing| named_length(scene.world.name(thing), tokens, at..span.end))
        };
        let as_room = ways.iter().map(|way| length_of(way.to)).max().unwrap_or(0);
        let as_door = ways.iter().map(|way| length_of(way.door)).max().unwrap_or(0);
        let word = tokens.word(at);
        let as_direction = direction_named(scene.commands, word);
        // `north` is a direction even beside the North Tower, unless more of that name follows.
        let shortest = if as_direction.is_some() { 2 } else { 1 };
        if as_room >= shortest.max(as_door) {
            // Without `to`, it takes the room's noun to show that a room is meant.
            let is_led_to = at > span.start || after_to;
            let has_noun = |way: &&WayOut<W::Id>| {
                way.to.is_some_and(|room| {
                    (at..at + as_room)
                        .any(|at| scene.world.name(room).has_noun_or_ends_in(tokens.word(at)))
                })
            };
            if !is_led_to && as_room == 1 && !ways.iter().any(has_noun) {
                return None;
            }
            ways.retain(|way| length_of(way.to) == as_room);
            (names_a_room, at) = (true, at + as_room);
            continue;
        }
        if as_door >= shortest {
            ways.retain(|way| length_of(way.door) == as_door);
            (names_a_door, at) = (true, at + as_door);
            continue;
        }
        match (as_direction, &direction) {
            (Some(typed), None) => direction = Some(typed),
            // `down in the cellar`
            (Some(typed), Some(_)) if typed == "in" => {}
            (Some(_), Some(_)) => return None,
            (None, _) if english::is_stairs(word) => stairs = Some(word),
            (None, _) if english::is_said_of_any_way(word) || tokens.list[at].is_comma => {}
            (None, _) => return None,
        }
        at += 1;
    }

    let is_loose = |typed: &str| matches!(typed, "up" | "down" | "in" | "out");
    match direction {
        Some(typed) if ways.iter().any(|way| way.direction == typed) => return Some(typed),
        Some(typed) if !names_a_room && !names_a_door => return Some(typed),
        Some(typed) if !is_loose(&typed) => return None,
        // `walk up to the door` does not go through it.
        Some(typed) if !names_a_room && (has_to || matches!(&*typed, "up" | "down")) => {
            return None;
        }
        Some(_) => {}
        None if names_a_room => {}
        // The way down may be a pit, unless the room speaks of stairs.
        None if !has_to && stairs.is_some_and(|word| has_stairs(scene, word)) => {
            ways.retain(|way| matches!(&*way.direction, "up" | "down"))
        }
        // `go to the door` does not say to go through it.
        None => return None,
    }
    let first = ways.first()?;
    ways.iter().all(|way| way.to == first.to).then(|| first.direction.clone())
}

/// Whether the room's description has this word for stairs, or one like it.
fn has_stairs<W: World, A>(scene: &Scene<'_, W, A>, word: &str) -> bool {
    scene.room_mentions(word)
        || english::synonyms(word).any(|(other, _)| scene.room_mentions(other))
}

/// How many tokens from the start of `span` are words of a name, in any order.
fn named_length(name: &Name, tokens: &Tokens<'_>, span: Range<usize>) -> usize {
    let (mut at, mut end) = (span.start, span.start);
    while at < span.end {
        let word = tokens.word(at);
        let joins = matches!(
            tokens.function(at),
            Some(Function::Of | Function::The | Function::Apostrophe)
        );
        if !is_grammatical(word) && name.answers_to(word) {
            at += 1;
            end = at;
        } else if at + 1 < span.end && name.answers_to(&[word, tokens.word(at + 1)].concat()) {
            // `dark room`, for the Darkroom
            at += 2;
            end = at;
        } else if joins && end > span.start {
            at += 1;
        } else {
            break;
        }
    }
    end - span.start
}
