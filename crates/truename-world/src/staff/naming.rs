//! Finding the thing that staff name, and naming things to them.

use truename::command::{World, classic};
use truename::internal::{fold, holders};

use crate::engine::{Message, Turn};
use crate::state::ThingId;

/// More lines than this in one list are counted.
const MOST_LISTED: usize = 50;

pub(crate) fn usage(turn: &Turn<'_>) -> Message {
    Message::verbatim(turn.call().command().help_text())
}

pub(super) fn label(turn: &Turn<'_>, thing: ThingId) -> String {
    if thing == ThingId::WORLD {
        return "the world (#0, $world)".to_owned();
    }
    if turn.is_missing(thing) {
        return format!("${}, which is missing from the files", turn.id(thing));
    }
    if !turn.contains(thing) {
        return format!("#{}, which was destroyed", thing.number());
    }
    format!("{} (#{}, ${})", turn.name(thing), thing.number(), turn.id(thing))
}

pub(super) fn about(turn: &Turn<'_>, id: &'static str, thing: ThingId) -> Message {
    Message::new(id).value("thing", label(turn, thing))
}

/// The one thing that `words` name: in this room, hidden or not, or else any room by its name.
pub(super) fn target(turn: &Turn<'_>, words: &str) -> Result<ThingId, Message> {
    let (actor, state) = (turn.actor(), &**turn);
    let staff = turn.call().staff().filter(|_| !words.is_empty()).ok_or_else(|| usage(turn))?;
    let room = turn.room_of(actor);
    let mut near: Vec<ThingId> = turn
        .all()
        .filter(|&thing| {
            thing != actor
                && holders(state, thing).last().is_some_and(|outermost| Some(outermost) == room)
                && !state.is_in_the_pattern(thing)
        })
        .collect();
    // On a server everyone starts with things alike, and the first of those is chosen.
    near.sort_by_key(|&thing| state.is_served && !state.is_within(thing, actor));
    let rooms: Vec<ThingId> =
        turn.all().filter(|&thing| turn.is_room(thing) && turn.exists(thing)).collect();
    for candidates in [near, rooms] {
        let Some(found) = classic::bmatch(state, words, actor, candidates.iter().copied(), staff)
        else {
            continue;
        };
        let mut rivals = classic::match_all(state, words, candidates);
        let is_counted = classic::strip_articles(words)
            .split(' ')
            .next()
            .and_then(classic::parse_ordinal)
            .is_some();
        if is_counted
            || !rivals.contains(&found)
            || classic::omatch(state, words, actor, staff).is_some()
        {
            return Ok(found);
        }
        // The classic matcher takes the first, which is no way to choose what to destroy.
        let typed = fold(classic::strip_articles(words));
        let is_exact = |rival: &ThingId| fold(turn.name(*rival).bare()) == typed;
        if rivals.iter().any(is_exact) {
            rivals.retain(is_exact);
        }
        if rivals.iter().all(|&rival| turn.name(rival).is_like(turn.name(rivals[0]))) {
            return Ok(rivals[0]);
        }
        return Err(Message::new("staff-ambiguous").value("things", listing(turn, rivals)));
    }
    state.character(&fold(words)).ok_or(Message::new("staff-not-found").value("words", words))
}

pub(super) fn listing(turn: &Turn<'_>, things: Vec<ThingId>) -> String {
    lines(things.into_iter().map(|thing| label(turn, thing)))
}

/// An indented list, which starts with a line break.
pub(crate) fn lines(items: impl ExactSizeIterator<Item = String>) -> String {
    let more = items.len().saturating_sub(MOST_LISTED);
    let mut text: String = items.take(MOST_LISTED).map(|item| format!("\n  {item}")).collect();
    if more > 0 {
        text += &format!("\n  and {more} more");
    }
    text
}
