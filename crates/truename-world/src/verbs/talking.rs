//! Speech.

use truename::command::{Flags, Outcome};

use crate::{Message, ThingId, Turn};

pub(super) fn say(turn: &mut Turn<'_>) -> Outcome {
    const QUOTES: [char; 3] = ['"', '“', '”'];
    let call = turn.call();
    // The quote that stands for `say` may be closed, and the speech may be in quotes of its own.
    let unquoted = match call.verb() {
        "\"" => call.text().strip_suffix(QUOTES),
        "'" => call.text().strip_suffix('\''),
        _ => call.text().strip_prefix(QUOTES).and_then(|rest| rest.strip_suffix(QUOTES)),
    };
    match unquoted.filter(|inner| !inner.contains(QUOTES)).unwrap_or(call.text()) {
        "" => turn.refuse("say-nothing"),
        speech => turn.announce(Message::new("say").value("speech", speech)),
    }
}

/// `talk`, `ask`, `tell` and `order`.
pub(super) fn address(turn: &mut Turn<'_>, listener: ThingId) -> Outcome {
    if listener == turn.actor() {
        turn.refuse("talk-self")
    } else if turn.is(listener, Flags::PERSON) {
        turn.refuse(Message::new(turn.call().key().to_owned()))
    } else {
        turn.refuse("talk-unfit")
    }
}
