//! The staff commands that deal with players.

use std::rc::Rc;

use truename::command::{Command, MuxArguments};
use truename::names::fold;

use super::{connected_player, display_name};
use crate::engine::{Effect, HostRequest, Message, Request, Turn};
use crate::served::company::SharedCompany;
use crate::staff::{Report, command, indented_list, nothing_more, usage};
use crate::state::ThingId;
use crate::store::{Community, Edit, Penalty, Sanction, Whom};

/// A command's key, its switches, its work and its help.
type ModeratingCommand = (
    &'static str,
    &'static [&'static str],
    fn(&mut Turn<'_>, &MuxArguments, &mut Community) -> Report,
    &'static str,
);

const COMMANDS: [ModeratingCommand; 9] = [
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
    if name.is_empty() {
        return Err(usage(turn));
    }
    let account = fold(name);
    let Some(character) = turn.character(&account) else {
        return Err(Message::new("no-such-player").value("name", name));
    };
    if turn.game.is_staff(character) {
        return Err(Message::new("staff-is-staff").value("name", display_name(turn, &account)));
    }
    Ok(character)
}

fn message_about(turn: &Turn<'_>, id: &'static str, sanction: &Sanction) -> Message {
    let name = display_name(turn, &sanction.whom.to_string());
    Message::new(id).value("name", name).value("terms", sanction.terms())
}

/// Reads `NAME = TERMS`, or the same without its `=`.
fn read_sanction(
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

fn boot(turn: &mut Turn<'_>, arguments: &MuxArguments, _: &mut Community) -> Report {
    let name = arguments.lhs.split(' ').next().unwrap_or_default();
    let player =
        connected_player(turn, name).ok_or(Message::new("page-absent").value("name", name))?;
    turn.request(Request::Host(HostRequest::Boot(player)));
    Ok(Message::new("staff-boot").value("name", display_name(turn, &fold(name))))
}

fn ban(turn: &mut Turn<'_>, arguments: &MuxArguments, community: &mut Community) -> Report {
    let mut bans = vec![read_sanction(turn, Penalty::Ban, arguments)?];
    if arguments.has("address")
        && let Whom::Account(account) = &bans[0].whom
    {
        let Some(whom) = community.last_address(account).map(Whom::at) else {
            return Err(message_about(turn, "staff-no-address", &bans[0]));
        };
        // Behind a proxy that is not trusted, that would be everyone's.
        let own = turn.account(turn.actor()).and_then(|own| community.last_address(own));
        if own.is_some_and(|own| Whom::at(own) == whom) {
            let refusal = message_about(turn, "staff-own-address", &bans[0]);
            return Err(refusal.value("address", whom.to_string()));
        }
        bans.push(Sanction { whom, ..bans[0].clone() });
    }
    for ban in bans {
        turn.tell(message_about(turn, "staff-ban", &ban));
        community.edit(Edit::Impose(ban));
    }
    turn.request(Request::Host(HostRequest::ReviewPlayers));
    nothing_more()
}

fn mute(turn: &mut Turn<'_>, arguments: &MuxArguments, community: &mut Community) -> Report {
    let mute = read_sanction(turn, Penalty::Mute, arguments)?;
    if let Some(player) = connected_player(turn, &mute.whom.to_string()) {
        turn.tell_to(player, message_about(turn, "mute", &mute));
    }
    let done = message_about(turn, "staff-mute", &mute);
    community.edit(Edit::Impose(mute));
    Ok(done)
}

fn lift(turn: &Turn<'_>, penalty: Penalty, name: &str, community: &mut Community) -> Report {
    let whom = Whom::named(name);
    let Some(sanction) = community.sanction(penalty, whom.clone()) else {
        let none = Message::new("staff-no-sanction").value("penalty", penalty.name());
        return Err(if name.is_empty() { usage(turn) } else { none.value("name", name) });
    };
    let done = message_about(turn, "staff-lifted", sanction).value("penalty", penalty.name());
    community.edit(Edit::Lift(penalty, whom));
    Ok(done)
}

fn unban(turn: &mut Turn<'_>, arguments: &MuxArguments, community: &mut Community) -> Report {
    let done = lift(turn, Penalty::Ban, &arguments.args, community)?;
    let account = fold(&arguments.args);
    let Some(address) = community.last_address(&account) else { return Ok(done) };
    let Some(other) = community.ban_of(&account, address) else { return Ok(done) };
    turn.tell(done);
    Ok(Message::new("staff-still-banned").value("address", other.whom.to_string()))
}

fn unmute(turn: &mut Turn<'_>, arguments: &MuxArguments, community: &mut Community) -> Report {
    let done = lift(turn, Penalty::Mute, &arguments.args, community)?;
    if let Some(player) = connected_player(turn, &arguments.args) {
        turn.tell_to(player, "unmute");
    }
    Ok(done)
}

fn list(turn: &mut Turn<'_>, _: &MuxArguments, community: &mut Community) -> Report {
    let line = |one: &Sanction| {
        format!(
            "\n  {}: {}{}",
            one.penalty.name(),
            display_name(turn, &one.whom.to_string()),
            one.terms()
        )
    };
    let sanctions: String = community.sanctions().map(line).collect();
    let id = if sanctions.is_empty() { "staff-no-sanctions" } else { "staff-sanctions" };
    Ok(Message::new(id).value("sanctions", sanctions))
}

fn announce(turn: &mut Turn<'_>, arguments: &MuxArguments, _: &mut Community) -> Report {
    if arguments.args.is_empty() {
        return Err(usage(turn));
    }
    let name = display_name(turn, turn.account(turn.actor()).unwrap_or_default());
    let message = Message::new("announce").value("name", name).value("speech", &arguments.args);
    turn.tell_each(turn.players(), message);
    nothing_more()
}

fn delete(turn: &mut Turn<'_>, arguments: &MuxArguments, _: &mut Community) -> Report {
    let character = player(turn, &arguments.args)?;
    let name = display_name(turn, &fold(&arguments.args));
    if !arguments.has("force") {
        turn.request(Request::Confirm(format!("@delete/force {}", arguments.args)));
        return Err(Message::new("confirm-delete").value("name", name));
    }
    turn.request(Request::Host(HostRequest::Delete(character)));
    Ok(Message::new("staff-delete").value("name", name))
}

fn log(turn: &mut Turn<'_>, _: &MuxArguments, community: &mut Community) -> Report {
    let actions: Vec<String> = (community.staff_log())
        .map(|note| format!("{} {}: {}", note.date(), display_name(turn, &note.account), note.text))
        .collect();
    let id = if actions.is_empty() { "staff-log-empty" } else { "staff-log" };
    Ok(Message::new(id).value("actions", indented_list(actions.into_iter())))
}
