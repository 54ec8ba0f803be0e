//! The commands that only a server has. A world covers or removes them as it does the stock verbs.

mod channels;
mod moderation;
mod talking;

use std::rc::Rc;

use truename::command::{Command, CommandSet, Follow, Outcome, Syntax, World};
use truename::internal::{STOCK_PRIORITY, join_list};
use truename::names::fold;

pub(super) use talking::name_and_words;

use super::company::SharedCompany;
use crate::engine::{COMPANY, Effect, Game, HostRequest, Message, Request, Turn};
use crate::state::{State, ThingId, Value};

/// Above the stock verbs, and below a game's own.
const PRIORITY: i32 = -60;
/// `who` only counts the rest, so that its reply stays short on a full server.
const MOST_LISTED: usize = 200;

pub(super) fn declare(game: &mut Game, company: &SharedCompany) {
    let set = other_players(game.state(), company);
    game.inherit_syntax_from(&set);
    game.declare_standing(set, None);

    // Beneath the exits, since one of those may be called `home`.
    let home =
        Command::new("home").exact().help("Go back to where you began.").category("The game");
    let set = CommandSet::new("going home").priority(STOCK_PRIORITY - 1);
    game.declare_standing(set.with(home.runs(Effect::new(go_home))), None);

    let password = command("@password", "Change your password.", company, password);
    let set = CommandSet::new("hosting").with(password.category("The game"));
    game.declare_out_of_world(moderation::commands(company).fold(set, CommandSet::with));
}

fn other_players(state: &State, company: &SharedCompany) -> CommandSet<Effect> {
    let talk = |key, run: Work, help| command(key, help, company, run).category(COMPANY);
    let commands = [
        talk("emote", talking::emote, "emote waves: Show the others here what you do.")
            .aliases(["pose", ":"])
            .follow(Follow::Symbols),
        talk("whisper", talking::whisper, "whisper NAME WORDS: Say something to one player here."),
        talk(
            "page",
            talking::page,
            "page NAME WORDS, or tell NAME WORDS: Say something to a player anywhere.",
        ),
        talk(
            "reply",
            talking::reply,
            "reply WORDS: Answer the last player who told you something.",
        )
        .exact(),
        talk("who", who, "List the players who are connected."),
        talk("ignore", talking::ignore, "ignore NAME: Stop hearing what a player says.").exact(),
        talk("unignore", talking::unignore, "unignore NAME: Hear them again.").exact(),
    ];
    let set = CommandSet::new("other players").priority(PRIORITY);
    commands.into_iter().chain(channels::commands(state, company)).fold(set, CommandSet::with)
}

/// What a command does.
type Work = fn(&mut Turn<'_>, &SharedCompany) -> Outcome;

fn command(key: &str, help: &str, company: &SharedCompany, run: Work) -> Command<Effect> {
    let company = Rc::clone(company);
    Command::new(key)
        .syntax(Syntax::Text)
        .help(help)
        .runs(Effect::new(move |turn| run(turn, &company)))
}

/// Only by the whole name, so that no secret goes to the wrong player.
fn connected_player(turn: &Turn<'_>, name: &str) -> Option<ThingId> {
    turn.present.get(&fold(name)).copied()
}

/// An account's name as it is shown.
fn display_name(turn: &Turn<'_>, account: &str) -> String {
    match turn.character(account) {
        Some(character) => turn.name(character).text().to_owned(),
        None => account.to_owned(),
    }
}

fn who(turn: &mut Turn<'_>, _: &SharedCompany) -> Outcome {
    turn.take_no_time();
    let names: Vec<&str> =
        turn.present.values().take(MOST_LISTED).map(|&one| turn.name(one).text()).collect();
    let message = match turn.present.len().saturating_sub(MOST_LISTED) {
        0 => Message::new("who").value("names", join_list(&names, "and")),
        more => Message::new("who-many")
            .value("names", names.join(", "))
            .value("count", more.to_string()),
    };
    let staff = turn.present.values().filter(|&&one| turn.game.is_staff(one));
    let staff: Vec<String> = staff.map(|&one| turn.name(one).text().to_owned()).collect();
    turn.tell(message);
    if !staff.is_empty() {
        turn.tell(Message::new("who-staff").value("names", join_list(&staff, "and")));
    }
    Outcome::Done
}

/// Home is the room in the character's property `home`, or else the start.
fn go_home(turn: &mut Turn<'_>) -> Outcome {
    let actor = turn.actor();
    // Or anyone could send away a character who takes orders.
    if !turn.is_played(actor) {
        return turn.refuse("unavailable");
    }
    let chosen = turn.property(actor, "home").and_then(Value::thing);
    let chosen = chosen.filter(|&room| turn.is_room(room) && turn.exists(room));
    let Some(home) = chosen.or(turn.start()) else { return turn.refuse("unavailable") };
    if turn.location(actor) == Some(home) {
        return turn.already("home-already");
    }
    turn.announce("home");
    // A player can always be put in a room that exists.
    let _ = turn.arrive(home);
    // There is no exit to go back by.
    turn.set_came_from(actor, None);
    Outcome::Done
}

fn password(turn: &mut Turn<'_>, _: &SharedCompany) -> Outcome {
    let arguments = turn.call().text().to_owned();
    turn.request(Request::Host(HostRequest::ChangePassword { arguments }))
}
