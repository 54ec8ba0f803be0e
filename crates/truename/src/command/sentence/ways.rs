//! A way out that is described, and not just named: `down the stairs`, `out into the corridor`.
//!
//! 1. Each word must be a direction, part of the name of a room next door or of a door, a word for
//!    stairs, or a word that goes with any way. Each name rules out the ways that lack it.
//! 2. What is left must agree with any direction that was typed, and lead to one room.
//!
//! A room that is named outweighs `up`, `down`, `in` and `out`, which people use loosely:
//!
//! ```text
//! with the yard to the north
//!
//! head up to the yard    north
//! go west to the yard    no way that can be gone
//! ```

use std::ops::Range;

use super::direction_named;
use crate::command::scene::Scene;
use crate::command::tokens::Tokens;
use crate::command::{WayOut, World};
use crate::names::english::{self, Function};
use crate::names::{Name, fold, is_grammatical};

/// What the words have said about a way so far.
struct WayDescription<'w, Id> {
    /// The ways that are not yet ruled out.
    ways: Vec<&'w WayOut<Id>>,
    direction: Option<String>,
    names_a_room: bool,
    names_a_door: bool,
    /// The word for stairs, if there was one.
    stairs: Option<&'w str>,
}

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
    let mut description = WayDescription {
        ways: scene.ways_out().iter().collect(),
        direction: None,
        names_a_room: false,
        names_a_door: false,
        stairs: None,
    };
    let mut at = span.start;
    while at < span.end {
        let is_led_to = at > span.start || after_to;
        at = description.read(scene, tokens, at..span.end, is_led_to)?;
    }
    description.decide(scene, has_to)
}

impl<'w, Id: Copy + Eq> WayDescription<'w, Id> {
    /// Reads the name or word that opens `span`, and returns where it ends. `None` if no way has
    /// it. `is_led_to` says whether `to` or some other word for a way came before it.
    fn read<W: World<Id = Id>, A>(
        &mut self,
        scene: &Scene<'_, W, A>,
        tokens: &'w Tokens<'_>,
        span: Range<usize>,
        is_led_to: bool,
    ) -> Option<usize> {
        let (at, word) = (span.start, tokens.word(span.start));
        let length_of = |thing: Option<Id>| match thing {
            Some(thing) => named_length(scene.world.name(thing), tokens, span.clone()),
            None => 0,
        };
        let as_room = self.ways.iter().map(|way| length_of(way.to)).max().unwrap_or(0);
        let as_door = self.ways.iter().map(|way| length_of(way.door)).max().unwrap_or(0);
        let as_direction = direction_named(scene.commands, word);
        // `north` is a direction even beside the North Tower, unless more of that name follows.
        let shortest = if as_direction.is_some() { 2 } else { 1 };
        if as_room >= shortest.max(as_door) {
            // `enter wine` is not the Wine Cellar. One word by itself must be the room's noun.
            let mut rooms = self.ways.iter().filter_map(|way| way.to);
            if !is_led_to
                && as_room == 1
                && !rooms.any(|room| scene.world.name(room).has_noun_or_ends_in(word))
            {
                return None;
            }
            self.ways.retain(|way| length_of(way.to) == as_room);
            self.names_a_room = true;
            return Some(at + as_room);
        }
        if as_door >= shortest {
            self.ways.retain(|way| length_of(way.door) == as_door);
            self.names_a_door = true;
            return Some(at + as_door);
        }
        match as_direction {
            Some(typed) if self.direction.is_none() => self.direction = Some(typed),
            // `down in the cellar`
            Some(typed) if typed == "in" => {}
            None if english::is_stairs(word) => self.stairs = Some(word),
            None if english::is_said_of_any_way(word) || tokens.list[at].is_comma => {}
            _ => return None,
        }
        Some(at + 1)
    }

    fn decide<W: World<Id = Id>, A>(
        mut self,
        scene: &Scene<'_, W, A>,
        has_to: bool,
    ) -> Option<String> {
        let is_vertical = |direction: &str| matches!(direction, "up" | "down");
        if let Some(typed) = self.direction {
            let names_nothing = !self.names_a_room && !self.names_a_door;
            if names_nothing || self.ways.iter().any(|way| way.direction == typed) {
                return Some(typed);
            }
            let is_loose = is_vertical(&typed) || matches!(&*typed, "in" | "out");
            // `walk up to the door` does not go through it.
            let only_approaches = !self.names_a_room && (has_to || is_vertical(&typed));
            if !is_loose || only_approaches {
                return None;
            }
        } else if !self.names_a_room {
            // Nor does `go to the door`. And the way down may be a pit, unless the room speaks of
            // stairs.
            if has_to || !has_stairs(scene, self.stairs?) {
                return None;
            }
            self.ways.retain(|way| is_vertical(&way.direction));
        }
        let first = self.ways.first()?;
        if self.ways.iter().all(|way| way.to == first.to) {
            Some(first.direction.clone())
        } else {
            None
        }
    }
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
