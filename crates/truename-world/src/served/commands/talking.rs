//! Talking to one player or to a room, and choosing not to hear one.

use truename::command::{Object, Outcome, World};
use truename::internal::join_list;
use truename::names::fold;

use super::{connected_player, display_name};
use crate::engine::{Message, Turn};
use crate::served::company::SharedCompany;
use crate::state::ThingId;
use crate::store::Edit;

/// A tell from someone new that is fresher than this, in seconds, came while the reply was being typed.
const TIME_TO_NOTICE: f64 = 3.0;
/// Each is stored, so one player's list must have an end.
const MOST_IGNORED: usize = 200;

/// The name and the words in `ann hello`, `to Ann: hello` or `ann=hello`.
pub(in crate::served) fn name_and_words(text: &str) -> (&str, &str) {
    const AFTER_NAME: [char; 4] = [' ', ',', ':', '='];
    let text = text.trim().strip_prefix("to ").unwrap_or(text).trim_start();
    let (name, words) = text.split_once(AFTER_NAME).unwrap_or((text, ""));
    (name, unquoted(words.trim_start().strip_prefix('=').unwrap_or(words).trim()))
}

/// Takes off quotes that are round the whole of it.
pub(super) fn unquoted(words: &str) -> &str {
    let inner = words.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner.filter(|inner| !inner.contains('"')).unwrap_or(words)
}

/// What follows a name: ` waves`, or `'s hat falls off`.
pub(super) fn after_a_name(turn: &Turn<'_>, action: &str) -> String {
    let gap = if action.starts_with(['\'', '’', ',']) { "" } else { " " };
    format!("{gap}{}", turn.spoken(action))
}

pub(super) fn emote(turn: &mut Turn<'_>, _: &SharedCompany) -> Outcome {
    let action = turn.call().text();
    if action.is_empty() {
        return turn.refuse("emote-nothing");
    }
    let message = Message::new("emote").value("action", after_a_name(turn, action));
    let name = turn.name(turn.actor()).text().to_owned();
    let seen_as = if turn.has_light(turn.actor()) { &name } else { "Someone" };
    turn.tell_others(message.clone().value("name", seen_as));
    turn.reply(message.value("name", name))
}

pub(super) fn whisper(turn: &mut Turn<'_>, _: &SharedCompany) -> Outcome {
    let (name, speech) = name_and_words(turn.call().text());
    if speech.is_empty() {
        return turn.refuse("whisper-nothing");
    }
    let Some(listener) =
        connected_player(turn, name).filter(|&one| turn.perceives(turn.actor(), one))
    else {
        return turn.refuse(Message::new("whisper-absent").value("name", name));
    };
    let message = Message::new("whisper").direct([listener]).value("speech", turn.spoken(speech));
    turn.tell_to(listener, message.clone());
    turn.tell_others_but(listener, Message::new("whisper-seen").direct([listener]));
    turn.reply(message)
}

pub(super) fn page(turn: &mut Turn<'_>, company: &SharedCompany) -> Outcome {
    turn.take_no_time();
    let (name, speech) = name_and_words(turn.call().text());
    if speech.is_empty() {
        return turn.refuse(Message::new("page-nothing").value("name", name));
    }
    let Some(listener) = connected_player(turn, name) else {
        return turn.refuse(Message::new("page-absent").value("name", name));
    };
    let speech = turn.spoken(speech);
    let [sent, received] = [("page-sent", listener), ("page", turn.actor())].map(|(id, other)| {
        Message::new(id).value("name", turn.name(other).text()).value("speech", &speech)
    });
    turn.tell(sent);
    turn.tell_to(listener, received);
    remember_teller(turn, company, listener);
    Outcome::Done
}

/// Makes the actor the one whom the listener's `reply` goes to, if the listener heard them.
fn remember_teller(turn: &Turn<'_>, company: &SharedCompany, listener: ThingId) {
    let mut company = company.borrow_mut();
    if company.can_hear(turn.game, listener, turn.actor())
        && let Some(teller) = turn.account(turn.actor())
        && let Some(account) = turn.account(listener)
        && let Some(connection) = company.connections.get_mut(account)
    {
        let former = connection.last_teller.replace(teller.to_owned());
        if former.is_some_and(|former| former != teller) {
            connection.teller_changed_at = Some(turn.clock());
        }
    }
}

/// The account that the actor's `reply` goes to, and whether that changed too lately for them to know.
fn last_teller(turn: &Turn<'_>, company: &SharedCompany) -> Option<(String, bool)> {
    let company = company.borrow();
    let connection = company.connections.get(turn.account(turn.actor())?)?;
    let is_new =
        connection.teller_changed_at.is_some_and(|time| turn.clock() - time < TIME_TO_NOTICE);
    Some((connection.last_teller.clone()?, is_new))
}

/// It runs `page`, so that a world which covers or removes that has done so for both.
pub(super) fn reply(turn: &mut Turn<'_>, company: &SharedCompany) -> Outcome {
    let speech = turn.call().text();
    if speech.is_empty() {
        turn.take_no_time();
        return turn.refuse("reply-nothing");
    }
    let Some((teller, is_new)) = last_teller(turn, company) else {
        // With nobody to write back to, it is the stock verb that it is in single play.
        return turn.perform("answer", Some(Object::Text(speech.to_owned())), None);
    };
    turn.take_no_time();
    if is_new {
        return turn
            .refuse(Message::new("reply-unsure").value("name", display_name(turn, &teller)));
    }
    let line = format!("page {teller}={speech}");
    let sent = turn.command_without_trial(turn.actor(), &line, |key| key == "page");
    sent.unwrap_or_else(|| turn.refuse("unavailable"))
}

pub(super) fn ignore(turn: &mut Turn<'_>, company: &SharedCompany) -> Outcome {
    set_ignored(turn, company, true)
}

pub(super) fn unignore(turn: &mut Turn<'_>, company: &SharedCompany) -> Outcome {
    set_ignored(turn, company, false)
}

/// With no name, it lists them.
fn set_ignored(turn: &mut Turn<'_>, company: &SharedCompany, is_ignored: bool) -> Outcome {
    turn.take_no_time();
    let Some(account) = turn.account(turn.actor()).map(str::to_owned) else {
        return turn.refuse("unavailable");
    };
    let community = &mut company.borrow_mut().community;
    let names: Vec<String> =
        community.ignored_by(&account).map(|one| display_name(turn, one)).collect();
    let typed = turn.call().text().trim_end_matches(['.', '!']);
    if typed.is_empty() {
        let id = if names.is_empty() { "ignore-none" } else { "ignore-list" };
        return turn.reply(Message::new(id).value("names", join_list(&names, "and")));
    }
    let other = fold(typed);
    let Some(character) = turn.character(&other) else {
        return turn.refuse(Message::new("no-such-player").value("name", typed));
    };
    if is_ignored && (other == account || turn.game.is_staff(character)) {
        return turn.refuse("ignore-unfit");
    }
    if is_ignored && names.len() >= MOST_IGNORED {
        return turn.refuse(Message::new("ignore-full").value("count", MOST_IGNORED.to_string()));
    }
    let message = Message::new(if is_ignored { "ignore" } else { "unignore" });
    let message = message.value("name", display_name(turn, &other));
    community.edit(Edit::Ignore { account, other, is_ignored });
    turn.reply(message)
}
