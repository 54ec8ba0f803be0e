//! Channels, which everyone hears until they turn them off. Each is a command of its own name.

use truename::command::{Command, Outcome, World};
use truename::names::fold;

use super::command;
use super::talking::{after_a_name, unquoted};
use crate::engine::{COMPANY, Effect, Message, Turn};
use crate::served::company::SharedCompany;
use crate::state::{State, ThingId};
use crate::store::{Edit, Note};

/// In characters. A message goes to everyone, and is stored.
const LONGEST_MESSAGE: usize = 500;

pub(super) fn commands(state: &State, company: &SharedCompany) -> Vec<Command<Effect>> {
    let mut commands = Vec::new();
    for name in &state.channels {
        let help = format!(
            "{name} WORDS: Say something to everyone on this channel. \"{name} :waves\" acts, \"{name}\" shows what was last said, and \"{name} off\" and \"{name} on\" leave and join it."
        );
        commands.push(command(name, &help, company, channel));
    }
    if !commands.is_empty() {
        commands.push(command("channels", "List the channels.", company, list));
    }
    commands.into_iter().map(|command| command.exact().category(COMPANY)).collect()
}

fn list(turn: &mut Turn<'_>, company: &SharedCompany) -> Outcome {
    turn.take_no_time();
    let account = turn.account(turn.actor()).unwrap_or_default().to_owned();
    for channel in turn.channels.clone() {
        let is_listening = company.borrow().community.is_listening(&account, &channel);
        let id = if is_listening { "channel-on" } else { "channel-off" };
        turn.tell(Message::new(id).value("channel", channel));
    }
    Outcome::Done
}

/// The command of any one channel, whose key is that channel's name.
fn channel(turn: &mut Turn<'_>, company: &SharedCompany) -> Outcome {
    turn.take_no_time();
    let (channel, words) = (turn.call().key(), turn.call().text());
    let account = turn.account(turn.actor()).unwrap_or_default().to_owned();
    let about = |id| Message::new(id).value("channel", channel);
    match fold(words).as_str() {
        "" | "history" => show_history(turn, company, channel),
        choice @ ("on" | "off") if !account.is_empty() => {
            let (channel, is_listening) = (channel.to_owned(), choice == "on");
            company.borrow_mut().community.edit(Edit::Listen { account, channel, is_listening });
            turn.reply(about(if is_listening { "channel-on" } else { "channel-off" }))
        }
        _ if !company.borrow().community.is_listening(&account, channel) => {
            turn.refuse(about("channel-off"))
        }
        _ if words.chars().count() > LONGEST_MESSAGE => {
            turn.refuse(about("channel-too-long").value("count", LONGEST_MESSAGE.to_string()))
        }
        _ => post(turn, company, &account),
    }
}

fn post(turn: &mut Turn<'_>, company: &SharedCompany, account: &str) -> Outcome {
    let (channel, words) = (turn.call().key(), turn.call().text());
    let mut company = company.borrow_mut();
    let message = match words.strip_prefix(':').filter(|action| starts_an_action(action)) {
        Some(action) => Message::new("channel-emote").value("action", after_a_name(turn, action)),
        None => Message::new("channel").value("speech", turn.spoken(unquoted(words))),
    };
    let message = message.value("channel", channel).value("name", turn.name(turn.actor()).text());
    let listeners: Vec<ThingId> = (turn.present.iter())
        .filter(|(listener, _)| company.community.is_listening(listener, channel))
        .map(|(_, &character)| character)
        .collect();
    if company.mute_of(turn.game, turn.actor()).is_none() {
        let note = Note::new(account, &turn.as_a_bystander_reads(&message));
        company.community.edit(Edit::Post { channel: channel.to_owned(), note });
    }
    turn.tell_each(listeners, message);
    Outcome::Done
}

/// `:waves` is one, and `:)` and `:D` are not.
fn starts_an_action(text: &str) -> bool {
    text.len() > 1 && text.starts_with(|first: char| first.is_alphabetic() || "'’".contains(first))
}

fn show_history(turn: &mut Turn<'_>, company: &SharedCompany, channel: &str) -> Outcome {
    let company = company.borrow();
    let is_heard = |note: &&Note| {
        let speaker = turn.character(&note.account);
        speaker.is_none_or(|speaker| company.can_hear(turn.game, turn.actor(), speaker))
    };
    let notes: Vec<&Note> = company.community.history(channel).filter(is_heard).collect();
    if notes.is_empty() {
        return turn.reply(Message::new("channel-quiet").value("channel", channel));
    }
    for note in notes {
        let message = Message::new("channel-history").value("date", note.date());
        turn.tell(message.value("message", &note.text).speech());
    }
    Outcome::Done
}
