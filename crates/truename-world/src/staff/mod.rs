//! The staff commands, in MUX syntax. They can name anything, by `#number` or `$id`.

mod building;
mod inspecting;
mod naming;
mod timers;
mod waiting;

use truename::command::{Command, CommandSet, Mux, MuxArguments};

use crate::engine::{Effect, HostRequest, Message, Request, Turn};
use building::{create, describe, destroy, dig, link, set, teleport};
use inspecting::{examine, find, sets};
pub(crate) use naming::{lines, usage};
use timers::timers;
use waiting::{release, waiting};

/// A command's work, or why it cannot be done.
type Run = fn(&mut Turn<'_>, &MuxArguments) -> Result<Message, Message>;

const COMMANDS: [(&str, &[&str], Run, &str); 14] = [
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
    let aliases = [("@teleport", "@tel"), ("@describe", "@desc"), ("@examine", "@ex")];
    let commands = COMMANDS.into_iter().map(|(key, switches, run, help)| {
        let aliases = aliases.into_iter().filter(|(own, _)| *own == key).map(|(_, alias)| alias);
        command(key, switches, help, run).aliases(aliases)
    });
    commands.fold(CommandSet::new("staff"), CommandSet::with)
}

pub(crate) fn command(
    key: &str,
    switches: &[&str],
    help: &str,
    run: impl Fn(&mut Turn<'_>, &MuxArguments) -> Result<Message, Message> + 'static,
) -> Command<Effect> {
    let effect = Effect::new(move |turn| {
        turn.take_no_time();
        // A script that a staff member sets off must not borrow their powers.
        let Some(arguments) = turn.call().mux().filter(|_| turn.is_typed()) else {
            return turn.refuse("unavailable");
        };
        match run(turn, arguments) {
            Ok(message) => turn.reply(message),
            Err(message) => turn.refuse(message),
        }
    });
    // With no switches listed any would be accepted, so each command has one that does nothing.
    let switches = switches.iter().copied().chain(switches.is_empty().then_some("quiet"));
    let syntax = Mux::new().switches(switches);
    Command::new(key).staff().category("Staff").help(help).syntax(syntax).runs(effect)
}

fn reload(turn: &mut Turn<'_>, _: &MuxArguments) -> Result<Message, Message> {
    turn.request(Request::Host(HostRequest::Reload));
    Ok(Message::verbatim(""))
}
