//! The staff commands that deal with players.

use std::rc::Rc;

use truename::command::{Command, MuxArguments};
use truename::internal::fold;

use super::{connected, shown};
use crate::engine::{Effect, HostRequest, Message, Request, Turn};
use crate::served::company::SharedCompany;
use crate::staff::{command, lines, usage};
use crate::state::ThingId;
use crate::store::{Community, Edit, Penalty, Sanction, Whom};

/// A command's work, or why it cannot be done.
type Run = fn(&mut Turn<'_>, &MuxArguments, &mut Community) -> Result<Message, Message>;

const COMMANDS: [(&str, &[&str], Run, &str); 9] = [
    ("@boot", &[], boot, "@boot NAME: disconnect a player."),
    (
        "@ban",
        &["address"],
        ban,
        "@ban NAME or ADDRESS = TIME REASON: keep them out, as in \"@ban bob = 7d spamming\". With no time, it is for good. @ban/address NAME bans their address too.",
    ),
    ("@unban", &[], unban, "@unban NAME or ADDRESS: let them in again."),
    ("@mute", &[], mute, "@mute NAME = TIME REASON: keep other players from hearing them."),
    ("@unmute", &[], unmute, "@unmute NAME: let them be heard again."),
    ("@bans", &[], list, "@bans: list the bans and mutes."),
    ("@announce", &[], announce, "@announce WORDS: tell everyone who is connected."),
    ("@delete", &["force"], delete, "@delete NAME: delete an account and its character."),
    ("@log", &[], log, "@log: show what staff have lately done."),
];

pub(super) fn commands(company: &SharedCompany) -> impl Iterator<Item = Command<Effect>> {
    COMMANDS.into_iter().map(|(key, switches, run, help)| {
        let company = Rc::clone(company);
        command(key, switches, help, move |turn, arguments| {
            run(turn, arguments, &mut company.borrow_mut().community)
        })
    })
}

/// The character of this name, who must not be staff.
fn player(turn: &Turn<'_>, name: &str) -> Result<ThingId, Message> {
    match turn.character(&fold(name)) {
        _ if name.is_empty() => Err(usage(turn)),
        None => Err(Message::new("no-such-player").value("name", name)),
        Some(character) if turn.game.is_staff(character) => {
            Err(Message::new("staff-is-staff").value("name", shown(turn, &fold(name))))
        }
        Some(character) => Ok(character),
    }
}

fn about(turn: &Turn<'_>, id: &'static str, sanction: &Sanction) -> Message {
    let name = shown(turn, &sanction.whom.to_string());
    Message::new(id).value("name", name).value("terms", sanction.terms())
}

/// Reads `NAME = TERMS`, or the same without its `=`.
fn sanction(
    turn: &Turn<'_>,
    penalty: Penalty,
    arguments: &MuxArguments,
) -> Result<Sanction, Message> {
    let (name, terms) = match &arguments.rhs {
        Some(terms) => (arguments.lhs.as_str(), terms.as_str()),
        None => arguments.args.split_once(' ').unwrap_or((&arguments.args, "")),
    };
    let whom = Whom::named(name);
    if penalty == Penalty::Mute || matches!(whom, Whom::Account(_)) {
        player(turn, name)?;
    }
    Sanction::new(penalty, whom, terms).ok_or(Message::new("staff-bad-time").value("words", terms))
}

fn boot(
    turn: &mut Turn<'_>,
    arguments: &MuxArguments,
    _: &mut Community,
) -> Result<Message, Message> {
    let name = arguments.lhs.split(' ').next().unwrap_or_default();
    let player = connected(turn, name).ok_or(Message::new("page-absent").value("name", name))?;
    turn.request(Request::Host(HostRequest::Boot(player)));
    Ok(Message::new("staff-boot").value("name", shown(turn, &fold(name))))
}

fn ban(
    turn: &mut Turn<'_>,
    arguments: &MuxArguments,
    community: &mut Community,
) -> Result<Message, Message> {
    let mut bans = vec![sanction(turn, Penalty::Ban, arguments)?];
    if let (Whom::Account(account), true) = (&bans[0].whom, arguments.has("address")) {
        let address_of = |account: &str| community.last_address(account).map(Whom::at);
        let whom = address_of(account).ok_or(about(turn, "staff-no-address", &bans[0]))?;
        // Behind a proxy that is not trusted, that would be everyone's.
        if turn.account(turn.actor()).and_then(address_of).as_ref() == Some(&whom) {
            return Err(
                about(turn, "staff-own-address", &bans[0]).value("address", whom.to_string())
            );
        }
        bans.push(Sanction { whom, ..bans[0].clone() });
    }
    for ban in bans {
        turn.tell(about(turn, "staff-ban", &ban));
        community.edit(Edit::Impose(ban));
    }
    turn.request(Request::Host(HostRequest::ReviewPlayers));
    Ok(Message::verbatim(""))
}

fn mute(
    turn: &mut Turn<'_>,
    arguments: &MuxArguments,
    community: &mut Community,
) -> Result<Message, Message> {
    let mute = sanction(turn, Penalty::Mute, arguments)?;
    if let Some(player) = connected(turn, &mute.whom.to_string()) {
        turn.tell_to(player, about(turn, "mute", &mute));
    }
    let done = about(turn, "staff-mute", &mute);
    community.edit(Edit::Impose(mute));
    Ok(done)
}

fn lift(
    turn: &Turn<'_>,
    penalty: Penalty,
    name: &str,
    community: &mut Community,
) -> Result<Message, Message> {
    let whom = Whom::named(name);
    let Some(sanction) = community.sanction(penalty, whom.clone()) else {
        let none = Message::new("staff-no-sanction").value("penalty", penalty.name());
        return Err(if name.is_empty() { usage(turn) } else { none.value("name", name) });
    };
    let done = about(turn, "staff-lifted", sanction).value("penalty", penalty.name());
    community.edit(Edit::Lift(penalty, whom));
    Ok(done)
}

fn unban(
    turn: &mut Turn<'_>,
    arguments: &MuxArguments,
    community: &mut Community,
) -> Result<Message, Message> {
    let done = lift(turn, Penalty::Ban, &arguments.args, community)?;
    let account = fold(&arguments.args);
    let other = community.last_address(&account).and_then(|own| community.ban_of(&account, own));
    let Some(other) = other else { return Ok(done) };
    turn.tell(done);
    Ok(Message::new("staff-still-banned").value("address", other.whom.to_string()))
}

fn unmute(
    turn: &mut Turn<'_>,
    arguments: &MuxArguments,
    community: &mut Community,
) -> Result<Message, Message> {
    let done = lift(turn, Penalty::Mute, &arguments.args, community)?;
    if let Some(player) = connected(turn, &arguments.args) {
        turn.tell_to(player, "unmute");
    }
    Ok(done)
}

fn list(
    turn: &mut Turn<'_>,
    _: &MuxArguments,
    community: &mut Community,
) -> Result<Message, Message> {
    let line = |one: &Sanction| {
        format!("\n  {}: {}{}", one.penalty.name(), shown(turn, &one.whom.to_string()), one.terms())
    };
    let sanctions: String = community.sanctions().map(line).collect();
    let id = if sanctions.is_empty() { "staff-no-sanctions" } else { "staff-sanctions" };
    Ok(Message::new(id).value("sanctions", sanctions))
}

fn announce(
    turn: &mut Turn<'_>,
    arguments: &MuxArguments,
    _: &mut Community,
) -> Result<Message, Message> {
    if arguments.args.is_empty() {
        return Err(usage(turn));
    }
    let name = shown(turn, turn.account(turn.actor()).unwrap_or_default());
    let message = Message::new("announce").value("name", name).value("speech", &arguments.args);
    turn.tell_each(turn.players(), message);
    Ok(Message::verbatim(""))
}

fn delete(
    turn: &mut Turn<'_>,
    arguments: &MuxArguments,
    _: &mut Community,
) -> Result<Message, Message> {
    let character = player(turn, &arguments.args)?;
    let name = shown(turn, &fold(&arguments.args));
    if !arguments.has("force") {
        turn.request(Request::Confirm(format!("@delete/force {}", arguments.args)));
        return Err(Message::new("confirm-delete").value("name", name));
    }
    turn.request(Request::Host(HostRequest::Delete(character)));
    Ok(Message::new("staff-delete").value("name", name))
}

fn log(
    turn: &mut Turn<'_>,
    _: &MuxArguments,
    community: &mut Community,
) -> Result<Message, Message> {
    let actions: Vec<String> = (community.staff_log())
        .map(|note| format!("{} {}: {}", note.date(), shown(turn, &note.account), note.text))
        .collect();
    let id = if actions.is_empty() { "staff-log-empty" } else { "staff-log" };
    Ok(Message::new(id).value("actions", lines(actions.into_iter())))
}
