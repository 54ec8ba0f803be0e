//! Finding the thing that staff name, and naming things to them.
//!
//! Words are tried in this order, and the first step that finds anything settles them:
//!
//! 1. `#12`, `$id`, `me` and `here`.
//! 2. The things in this room, hidden or not.
//! 3. The rooms, wherever they are.
//! 4. On a server, the players.
//!
//! ```text
//! With a red plum and a blue plum here:
//! red plum    the red one
//! plum        refused, with the number of each
//! ```

use truename::command::{World, classic};
use truename::internal::holders;
use truename::names::fold;

use crate::engine::{Message, Turn};
use crate::state::ThingId;

/// Further lines of a list are only counted, so that a search of a large world cannot flood a screen.
const MOST_LISTED: usize = 50;

pub(crate) fn usage(turn: &Turn<'_>) -> Message {
    Message::verbatim(turn.call().command().help_text())
}

/// `a box (#5, $box)`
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

/// A message whose `{thing}` is this one.
pub(super) fn message_about(turn: &Turn<'_>, id: &'static str, thing: ThingId) -> Message {
    Message::new(id).value("thing", label(turn, thing))
}

/// The one thing that `words` name.
pub(super) fn target(turn: &Turn<'_>, words: &str) -> Result<ThingId, Message> {
    if words.is_empty() {
        return Err(usage(turn));
    }
    let (actor, state) = (turn.actor(), &**turn);
    let staff = turn.call().staff().ok_or_else(|| usage(turn))?;
    let is_exact_reference = classic::omatch(state, words, actor, staff).is_some();
    let rooms = turn.all().filter(|&thing| turn.is_room(thing) && turn.exists(thing)).collect();
    for candidates in [things_here(turn), rooms] {
        let Some(found) = classic::bmatch(state, words, actor, candidates.iter().copied(), staff)
        else {
            continue;
        };
        let rivals = classic::match_all(state, words, candidates);
        if is_exact_reference || starts_with_ordinal(words) || !rivals.contains(&found) {
            return Ok(found);
        }
        return choose_among(turn, words, rivals);
    }
    state.character(&fold(words)).ok_or(Message::new("staff-not-found").value("words", words))
}

/// All that is in the actor's room, however deeply.
fn things_here(turn: &Turn<'_>) -> Vec<ThingId> {
    let (actor, state) = (turn.actor(), &**turn);
    let Some(room) = turn.room_of(actor) else { return Vec::new() };
    let is_here = |&thing: &ThingId| {
        thing != actor
            && holders(state, thing).last() == Some(room)
            && !state.is_in_character_template(thing)
    };
    let mut things: Vec<ThingId> = turn.all().filter(is_here).collect();
    if state.is_served {
        // Everyone starts with things alike, and of those the actor's own must come first.
        things.sort_by_key(|&thing| !state.is_within(thing, actor));
    }
    things
}

fn starts_with_ordinal(words: &str) -> bool {
    let first = classic::strip_articles(words).split(' ').next().unwrap_or_default();
    classic::parse_ordinal(first).is_some()
}

/// The classic matcher takes the first of several, which is no way to choose what to destroy. So a whole
/// name wins, and the first is taken only if all that are left are alike. `rivals` is not empty.
fn choose_among(
    turn: &Turn<'_>,
    words: &str,
    mut rivals: Vec<ThingId>,
) -> Result<ThingId, Message> {
    let typed = fold(classic::strip_articles(words));
    let is_whole_name = |rival: &ThingId| fold(turn.name(*rival).bare()) == typed;
    if rivals.iter().any(is_whole_name) {
        rivals.retain(is_whole_name);
    }
    let first = rivals[0];
    if rivals.iter().all(|&rival| turn.name(rival).is_like(turn.name(first))) {
        return Ok(first);
    }
    Err(Message::new("staff-ambiguous").value("things", list_of_labels(turn, rivals)))
}

pub(super) fn list_of_labels(turn: &Turn<'_>, things: Vec<ThingId>) -> String {
    indented_list(things.into_iter().map(|thing| label(turn, thing)))
}

/// An indented list, which starts with a line break.
pub(crate) fn indented_list(items: impl ExactSizeIterator<Item = String>) -> String {
    let more = items.len().saturating_sub(MOST_LISTED);
    let mut text: String = items.take(MOST_LISTED).map(|item| format!("\n  {item}")).collect();
    if more > 0 {
        text += &format!("\n  and {more} more");
    }
    text
}
