//! The commands for playing together, which only a server has.

use truename::command::{Command, CommandSet, Follow, Outcome, Syntax, World};
use truename::names::{fold, join_list};

use crate::engine::{Effect, HostRequest, Message, Request, Turn};
use crate::state::ThingId;

/// Above the stock verbs, and below a game's own.
const PRIORITY: i32 = -60;
const MOST_LISTED: usize = 200;

fn command(key: &str, help: &str, run: fn(&mut Turn<'_>) -> Outcome) -> Command<Effect> {
    Command::new(key)
        .syntax(Syntax::Text)
        .help(help)
        .category("Other players")
        .runs(Effect::new(run))
}

pub(super) fn commands() -> CommandSet<Effect> {
    let commands = [
        command("emote", "emote waves: Show the others here what you do.", emote)
            .aliases(["pose", ":"])
            .follow(Follow::Symbols),
        command("whisper", "whisper NAME WORDS: Say something to one player here.", whisper),
        command(
            "page",
            "page NAME WORDS, or tell NAME WORDS: Say something to a player anywhere.",
            page,
        ),
        command("who", "List the players who are connected.", who),
    ];
    commands.into_iter().fold(CommandSet::new("other players").priority(PRIORITY), CommandSet::with)
}

/// Those that must work even in a menu.
pub(super) fn for_the_host() -> CommandSet<Effect> {
    let password = |turn: &mut Turn<'_>| turn.request(Request::Host(HostRequest::ChangePassword));
    CommandSet::new("hosting")
        .with(command("@password", "Change your password.", password).category("The game"))
        .with(command("@boot", "@boot NAME: disconnect a player.", boot).category("Staff").staff())
}

/// The name and the words in `ann hello`, `to Ann: hello` or `ann=hello`.
pub(super) fn addressed(text: &str) -> (&str, &str) {
    const AFTER_NAME: [char; 4] = [' ', ',', ':', '='];
    let text = text.trim().strip_prefix("to ").unwrap_or(text).trim_start();
    let (name, words) = text.split_once(AFTER_NAME).unwrap_or((text, ""));
    let words = words.trim_start().strip_prefix('=').unwrap_or(words).trim();
    let unquoted = words.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    (name, unquoted.filter(|inner| !inner.contains('"')).unwrap_or(words))
}

/// Only by the whole name, so that no secret goes to the wrong player.
fn connected(turn: &Turn<'_>, name: &str) -> Option<ThingId> {
    turn.present.get(&fold(name)).copied()
}

fn emote(turn: &mut Turn<'_>) -> Outcome {
    let action = turn.call().text();
    if action.is_empty() {
        return turn.refuse("emote-nothing");
    }
    let gap = if action.starts_with(['\'', '’', ',']) { "" } else { " " };
    let message = Message::new("emote").value("action", format!("{gap}{action}"));
    let name = turn.name(turn.actor()).text().to_owned();
    let shown = if turn.has_light(turn.actor()) { &name } else { "Someone" };
    turn.tell_others(message.clone().value("name", shown));
    turn.reply(message.value("name", name))
}

fn whisper(turn: &mut Turn<'_>) -> Outcome {
    let (name, speech) = addressed(turn.call().text());
    if speech.is_empty() {
        return turn.refuse("whisper-nothing");
    }
    let Some(listener) = connected(turn, name).filter(|&one| turn.perceives(turn.actor(), one))
    else {
        return turn.refuse(Message::new("whisper-absent").value("name", name));
    };
    let message = Message::new("whisper").direct([listener]).value("speech", speech);
    turn.tell_to(listener, message.clone());
    turn.tell_others_but(listener, Message::new("whisper-seen").direct([listener]));
    turn.reply(message)
}

fn page(turn: &mut Turn<'_>) -> Outcome {
    turn.take_no_time();
    let (name, speech) = addressed(turn.call().text());
    let Some(listener) = connected(turn, name).filter(|_| !speech.is_empty()) else {
        let id = if speech.is_empty() { "page-nothing" } else { "page-absent" };
        return turn.refuse(Message::new(id).value("name", name));
    };
    let [sent, received] = [("page-sent", listener), ("page", turn.actor())].map(|(id, other)| {
        Message::new(id).value("name", turn.name(other).text()).value("speech", speech)
    });
    turn.tell(sent);
    turn.tell_to(listener, received);
    Outcome::Done
}

fn who(turn: &mut Turn<'_>) -> Outcome {
    turn.take_no_time();
    let names: Vec<&str> =
        turn.present.values().take(MOST_LISTED).map(|&one| turn.name(one).text()).collect();
    let message = match turn.present.len().saturating_sub(MOST_LISTED) {
        0 => Message::new("who").value("names", join_list(&names, "and")),
        more => Message::new("who-many")
            .value("names", names.join(", "))
            .value("count", more.to_string()),
    };
    turn.reply(message)
}

fn boot(turn: &mut Turn<'_>) -> Outcome {
    let name = turn.call().text();
    let Some(player) = connected(turn, name) else {
        return turn.refuse(Message::new("page-absent").value("name", name));
    };
    if turn.request(Request::Host(HostRequest::Boot(player))) == Outcome::Refused {
        return Outcome::Refused;
    }
    turn.reply(Message::new("staff-boot").value("name", turn.name(player).text()))
}
