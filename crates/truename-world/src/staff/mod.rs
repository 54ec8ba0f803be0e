//! The staff commands, in MUX syntax. They can name anything, by `#number` or `$id`.
//!
//! Each is a function from its arguments to a [`Report`]. [`command`] makes a command of one: it takes no
//! time, runs only if it was typed, and tells the report as a reply or as a refusal.
//!
//! ```text
//! > @create/drop a plum;damson = fruit      switch `drop`, left side `a plum;damson`, right side `fruit`
//! Made a plum (#6, $fruit#6).
//! ```

mod building;
mod inspecting;
mod naming;
mod timers;
mod waiting;

use truename::command::{Command, CommandSet, Mux, MuxArguments};

use crate::engine::{Effect, HostRequest, Message, Request, Turn};
use building::{create, describe, destroy, dig, link, set, teleport};
use inspecting::{examine, find, sets};
pub(crate) use naming::{indented_list, usage};
use timers::timers;
use waiting::{release, waiting};

/// What to say that a command has done, or why it could not.
pub(crate) type Report = Result<Message, Message>;

/// A command's key, its switches, its work and its help.
type StaffCommand = (
    &'static str,
    &'static [&'static str],
    fn(&mut Turn<'_>, &MuxArguments) -> Report,
    &'static str,
);

const COMMANDS: [StaffCommand; 14] = [
    (
        "@teleport",
        &["quiet", "force"],
        teleport,
        "@teleport PLACE, or @teleport THING = PLACE: move yourself or a thing.",
    ),
    (
        "@create",
        &["drop"],
        create,
        "@create NAME;ALIAS = KIND: make a thing, in your hands or with /drop here.",
    ),
    (
        "@destroy",
        &["force"],
        destroy,
        "@destroy THING: take it out of the world, leaving what it held.",
    ),
    (
        "@dig",
        &["teleport"],
        dig,
        "@dig NAME = EXIT, EXIT BACK: make a room, and ways to and from it.",
    ),
    ("@link", &[], link, "@link EXIT = ROOM: add a way out of here or, with no room, remove it."),
    ("@describe", &[], describe, "@describe THING = TEXT: set a description."),
    (
        "@set",
        &[],
        set,
        "@set THING = FLAG or !FLAG, or @set THING/PROPERTY = VALUE: change a thing.",
    ),
    ("@examine", &[], examine, "@examine THING: show all that is known of it."),
    ("@find", &[], find, "@find WORDS: list the things and rooms so named, wherever they are."),
    ("@sets", &[], sets, "@sets, @sets VERB or @sets = WHO: show what is merged, and why."),
    (
        "@timers",
        &["stop"],
        timers,
        "@timers or @timers THING: list the timers that are running. @timers/stop NAME: stop all so named.",
    ),
    (
        "@waiting",
        &[],
        waiting,
        "@waiting: list the things whose room or container is missing from the files.",
    ),
    (
        "@release",
        &[],
        release,
        "@release ID: bring here what is waiting for that id, or one waiting thing.",
    ),
    ("@reload", &[], reload, "@reload: read the world's files again, keeping the state."),
];

pub(crate) fn commands() -> CommandSet<Effect> {
    let mut set = CommandSet::new("staff");
    for (key, switches, run, help) in COMMANDS {
        let alias = match key {
            "@teleport" => Some("@tel"),
            "@describe" => Some("@desc"),
            "@examine" => Some("@ex"),
            _ => None,
        };
        set = set.with(command(key, switches, help, run).aliases(alias));
    }
    set
}

/// The report of a command that has said all that it has to.
pub(crate) fn nothing_more() -> Report {
    Ok(Message::verbatim(""))
}

pub(crate) fn command(
    key: &str,
    switches: &[&str],
    help: &str,
    run: impl Fn(&mut Turn<'_>, &MuxArguments) -> Report + 'static,
) -> Command<Effect> {
    let effect = Effect::new(move |turn| {
        turn.take_no_time();
        // A script that a staff member sets off must not borrow their powers.
        if !turn.is_typed() {
            return turn.refuse("unavailable");
        }
        let Some(arguments) = turn.call().mux() else { return turn.refuse("unavailable") };
        match run(turn, arguments) {
            Ok(message) => turn.reply(message),
            Err(message) => turn.refuse(message),
        }
    });
    // With no switches listed any would be accepted, so each command has one that does nothing.
    let switches = if switches.is_empty() { &["quiet"] } else { switches };
    let syntax = Mux::new().switches(switches.iter().copied());
    Command::new(key).staff().category("Staff").help(help).syntax(syntax).runs(effect)
}

fn reload(turn: &mut Turn<'_>, _: &MuxArguments) -> Report {
    turn.request(Request::Host(HostRequest::Reload));
    nothing_more()
}
