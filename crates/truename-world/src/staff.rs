//! The staff commands, in MUX syntax. They can name anything, by `#number` or `$id`.

use truename::command::{
    Command, CommandSet, Flags, Mux, MuxArguments, World, classic, holders, stock,
};
use truename::names::{Name, fold};

use crate::game::Request;
use crate::state::{DARK, RESERVED, direction_key};
use crate::{Effect, HostRequest, Message, ThingId, Turn, Value, flag_named, flag_names};

/// A command's work, or why it cannot be done.
type Run = fn(&mut Turn<'_>, &MuxArguments) -> Result<Message, Message>;

const COMMANDS: [(&str, &[&str], Run, &str); 11] = [
    (
        "@teleport",
        &["quiet"],
        teleport,
        "@teleport PLACE, or @teleport THING = PLACE: move yourself or a thing.",
    ),
    (
        "@create",
        &["drop"],
        create,
        "@create NAME;ALIAS = KIND: make a thing, in your hands or with /drop here.",
    ),
    ("@destroy", &[], destroy, "@destroy THING: take it out of the world, leaving what it held."),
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
    ("@reload", &[], reload, "@reload: read the world's files again, keeping the state."),
];

pub(crate) fn commands() -> CommandSet<Effect> {
    let command = |(key, switches, run, help): (&str, &[&str], Run, &str)| {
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
        let aliases = [("@teleport", "@tel"), ("@describe", "@desc"), ("@examine", "@ex")];
        let aliases = aliases.into_iter().filter(|(own, _)| *own == key).map(|(_, alias)| alias);
        // With no switches listed any would be accepted, so each command has one that does nothing.
        let syntax = Mux::new()
            .switches(switches.iter().copied().chain(switches.is_empty().then_some("quiet")));
        Command::new(key)
            .aliases(aliases)
            .staff()
            .category("Staff")
            .help(help)
            .syntax(syntax)
            .runs(effect)
    };
    COMMANDS.into_iter().map(command).fold(CommandSet::new("staff"), CommandSet::with)
}

fn usage(turn: &Turn<'_>) -> Message {
    Message::verbatim(turn.call().command().help_text())
}

fn label(turn: &Turn<'_>, thing: ThingId) -> String {
    format!("{} (#{}, ${})", turn.name(thing), thing.number(), turn.id(thing))
}

fn about(turn: &Turn<'_>, id: &'static str, thing: ThingId) -> Message {
    Message::new(id).value("thing", label(turn, thing))
}

/// The one thing that `words` name: in this room, hidden or not, or else any room by its name.
fn target(turn: &Turn<'_>, words: &str) -> Result<ThingId, Message> {
    let (actor, state) = (turn.actor(), &**turn);
    let staff = turn.call().staff().filter(|_| !words.is_empty()).ok_or_else(|| usage(turn))?;
    let room = turn.room_of(actor);
    let near: Vec<ThingId> = turn
        .all()
        .filter(|&thing| {
            thing != actor
                && holders(state, thing).last().is_some_and(|outermost| Some(outermost) == room)
        })
        .collect();
    let rooms: Vec<ThingId> =
        turn.all().filter(|&thing| turn.is_room(thing) && turn.exists(thing)).collect();
    for candidates in [near, rooms] {
        let Some(found) = classic::bmatch(state, words, actor, candidates.iter().copied(), staff)
        else {
            continue;
        };
        let mut rivals = classic::match_all(state, words, candidates);
        let is_counted = classic::strip_articles(words)
            .split(' ')
            .next()
            .and_then(classic::parse_ordinal)
            .is_some();
        if is_counted
            || !rivals.contains(&found)
            || classic::omatch(state, words, actor, staff).is_some()
        {
            return Ok(found);
        }
        // The classic matcher takes the first, which is no way to choose what to destroy.
        let typed = fold(classic::strip_articles(words));
        let is_exact = |rival: &ThingId| fold(turn.name(*rival).bare()) == typed;
        if rivals.iter().any(is_exact) {
            rivals.retain(is_exact);
        }
        if rivals.iter().all(|&rival| turn.name(rival).is_like(turn.name(rivals[0]))) {
            return Ok(rivals[0]);
        }
        return Err(Message::new("staff-ambiguous").value("things", listing(turn, rivals)));
    }
    Err(Message::new("staff-not-found").value("words", words))
}

fn listing(turn: &Turn<'_>, things: Vec<ThingId>) -> String {
    const MOST_LISTED: usize = 50;
    let lines = things.iter().take(MOST_LISTED).map(|&thing| format!("\n  {}", label(turn, thing)));
    lines
        .chain(
            (things.len() > MOST_LISTED)
                .then(|| format!("\n  and {} more", things.len() - MOST_LISTED)),
        )
        .collect()
}

fn teleport(turn: &mut Turn<'_>, arguments: &MuxArguments) -> Result<Message, Message> {
    let (thing, place) = match &arguments.rhs {
        Some(place) => (target(turn, &arguments.lhs)?, target(turn, place)?),
        None => (turn.actor(), target(turn, &arguments.lhs)?),
    };
    // Going to a thing means going to where it is, unless one can get into it.
    let is_visit =
        turn.is(thing, Flags::PERSON) && !turn.is_room(place) && !turn.is(place, Flags::ENTERABLE);
    let place = if is_visit { turn.room_of(place).unwrap_or(place) } else { place };
    let done = about(turn, "staff-teleport", thing).value("place", label(turn, place));
    let walks = thing == turn.actor() && !arguments.has("quiet");
    match if walks { turn.arrive(place) } else { turn.move_to(thing, Some(place)) } {
        true if walks => Ok(Message::verbatim("")),
        true => Ok(done),
        false => Err(about(turn, "staff-teleport-failed", thing)),
    }
}

/// The name and aliases in `name;alias;alias`.
fn names<'a>(turn: &Turn<'_>, text: &'a str) -> Result<(&'a str, Value), Message> {
    let mut names = text.split(';').map(str::trim).filter(|name| !name.is_empty());
    Ok((names.next().ok_or_else(|| usage(turn))?, names.map(Value::from).collect()))
}

fn create(turn: &mut Turn<'_>, arguments: &MuxArguments) -> Result<Message, Message> {
    let (name, aliases) = names(turn, &arguments.lhs)?;
    let kinds = arguments.rhs_list();
    if let Some(unknown) = kinds.iter().find(|kind| turn.kind(kind).is_none()) {
        return Err(Message::new("staff-no-kind").value("words", *unknown));
    }
    let needs_article = !Name::new(name).is_proper() && Name::new(name).article().is_none();
    let article = if name.starts_with(['a', 'e', 'i', 'o', 'u']) { "an " } else { "a " };
    let thing = turn.make(&format!("{}{name}", if needs_article { article } else { "" }), &kinds);
    if !aliases.items().is_empty() {
        turn.set_property(thing, "aliases", aliases);
    }
    let place =
        if arguments.has("drop") { turn.location(turn.actor()) } else { Some(turn.actor()) };
    turn.move_to(thing, place);
    Ok(about(turn, "staff-create", thing))
}

fn destroy(turn: &mut Turn<'_>, arguments: &MuxArguments) -> Result<Message, Message> {
    let thing = target(turn, &arguments.args)?;
    let is_destroyed = turn.exists(thing) && turn.destroy(thing);
    let message =
        about(turn, if is_destroyed { "staff-destroy" } else { "staff-destroy-failed" }, thing);
    if is_destroyed { Ok(message) } else { Err(message) }
}

fn dig(turn: &mut Turn<'_>, arguments: &MuxArguments) -> Result<Message, Message> {
    let (name, _) = names(turn, &arguments.lhs)?;
    let here = turn.room_of(turn.actor()).ok_or_else(|| usage(turn))?;
    let ways: Vec<String> = arguments
        .rhs_list()
        .iter()
        .map(|way| direction_key(way.split(';').next().unwrap_or(way)))
        .collect();
    if ways.len() > 2 || ways.iter().any(String::is_empty) {
        return Err(usage(turn));
    }
    if let Some(taken) =
        ways.first().filter(|way| turn.exits(here).any(|exit| exit.direction == **way))
    {
        return Err(Message::new("staff-exit-taken").value("words", taken));
    }
    let room = turn.make_room(name);
    for (way, (from, to)) in ways.iter().zip([(here, room), (room, here)]) {
        turn.set_exit(from, way, Some(to));
    }
    turn.tell(about(turn, "staff-create", room));
    if arguments.has("teleport") {
        turn.arrive(room);
    }
    Ok(Message::verbatim(""))
}

fn link(turn: &mut Turn<'_>, arguments: &MuxArguments) -> Result<Message, Message> {
    let way = direction_key(&arguments.lhs);
    let (Some(here), Some(words), false) =
        (turn.room_of(turn.actor()), &arguments.rhs, way.is_empty())
    else {
        return Err(usage(turn));
    };
    let room = if words.is_empty() { None } else { Some(target(turn, words)?) };
    if room.is_some_and(|room| !turn.is_room(room)) {
        return Err(usage(turn));
    }
    turn.set_exit(here, &way, room);
    Ok(about(turn, "staff-set", here))
}

fn describe(turn: &mut Turn<'_>, arguments: &MuxArguments) -> Result<Message, Message> {
    let text = arguments.rhs.as_deref().ok_or_else(|| usage(turn))?;
    let thing = target(turn, &arguments.lhs)?;
    turn.set_property(thing, "description", text);
    Ok(about(turn, "staff-set", thing))
}

fn set(turn: &mut Turn<'_>, arguments: &MuxArguments) -> Result<Message, Message> {
    let text = arguments.rhs.as_deref().ok_or_else(|| usage(turn))?;
    let (words, key) = arguments
        .lhs
        .split_once('/')
        .map_or((&*arguments.lhs, None), |(words, key)| (words.trim(), Some(key.trim())));
    let thing = target(turn, words)?;
    match key {
        Some(key) if key.is_empty() || RESERVED.contains(&key) || flag_named(key).is_some() => {
            return Err(Message::new("staff-reserved").value("words", key));
        }
        Some("name") if text.is_empty() => return Err(usage(turn)),
        Some(key @ ("aliases" | "adjectives")) => turn.set_property(
            thing,
            key,
            arguments.rhs_list().into_iter().map(Value::from).collect::<Value>(),
        ),
        Some(key @ ("name" | "description")) => turn.set_property(thing, key, text),
        Some(key) => {
            let value = value(turn, text)?;
            turn.set_property(thing, key, value);
        }
        None => {
            let flag = |word: &str| {
                let flag = flag_named(word.trim_start_matches('!'))
                    .filter(|&flag| flag != DARK || turn.is_room(thing));
                Ok((
                    flag.ok_or_else(|| Message::new("staff-no-flag").value("words", word))?,
                    !word.starts_with('!'),
                ))
            };
            let flags: Result<Vec<_>, Message> =
                text.split([',', ' ']).filter(|word| !word.is_empty()).map(flag).collect();
            flags?.into_iter().for_each(|(flag, on)| turn.set_flags(thing, flag, on));
        }
    }
    Ok(about(turn, "staff-set", thing))
}

/// Nothing, a truth, a number, a thing by reference, or else text.
fn value(turn: &Turn<'_>, text: &str) -> Result<Value, Message> {
    Ok(match text {
        "" => Value::Nil,
        "true" | "false" => Value::Bool(text == "true"),
        _ if text.starts_with(['#', '$']) => Value::Thing(target(turn, text)?),
        _ => match text.parse::<f64>() {
            Ok(number) if number.is_finite() => Value::Number(number),
            _ => Value::from(
                text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text),
            ),
        },
    })
}

fn show(turn: &Turn<'_>, value: &Value) -> String {
    match value {
        Value::Nil => "nothing".to_owned(),
        Value::Bool(truth) => truth.to_string(),
        Value::Number(number) => number.to_string(),
        Value::Text(text) => format!("{text:?}"),
        Value::Thing(thing) => format!("${}", turn.id(*thing)),
        Value::List(items) => format!(
            "[{}]",
            items.iter().map(|item| show(turn, item)).collect::<Vec<_>>().join(", ")
        ),
        Value::Table(entries) => format!(
            "{{{}}}",
            entries
                .iter()
                .map(|(key, value)| format!("{key} = {}", show(turn, value)))
                .collect::<Vec<_>>()
                .join(", ")
        ),
    }
}

fn examine(turn: &mut Turn<'_>, arguments: &MuxArguments) -> Result<Message, Message> {
    let thing = target(turn, if arguments.args.is_empty() { "here" } else { &arguments.args })?;
    let mut lines = vec![label(turn, thing)];
    lines.extend(turn.location(thing).map(|place| format!("  in: {}", label(turn, place))));
    let flags: Vec<&str> =
        flag_names(turn.flags(thing)).chain((!turn.exists(thing)).then_some("destroyed")).collect();
    lines.extend((!flags.is_empty()).then(|| format!("  flags: {}", flags.join(", "))));
    for key in turn.property_names(thing) {
        lines.extend(
            turn.property(thing, key).map(|value| format!("  {key}: {}", show(turn, value))),
        );
    }
    let contents: Vec<ThingId> = turn.contents(thing).collect();
    lines.extend(
        (!contents.is_empty())
            .then(|| format!("  holds:{}", listing(turn, contents).replace('\n', "\n  "))),
    );
    Ok(Message::verbatim(lines.join("\n")))
}

fn find(turn: &mut Turn<'_>, arguments: &MuxArguments) -> Result<Message, Message> {
    let everything = turn.all().filter(|&thing| thing != ThingId::WORLD && turn.exists(thing));
    match classic::match_all(&**turn, &arguments.args, everything) {
        _ if arguments.args.is_empty() => Err(usage(turn)),
        found if found.is_empty() => {
            Err(Message::new("staff-not-found").value("words", &arguments.args))
        }
        found => Ok(Message::new("staff-found").value("things", listing(turn, found))),
    }
}

fn sets(turn: &mut Turn<'_>, arguments: &MuxArguments) -> Result<Message, Message> {
    let actor = arguments.rhs.as_ref().map_or(Ok(turn.actor()), |who| target(turn, who))?;
    let commands = turn.game.commands(actor);
    let mut lines = vec![format!("Sets of {}, from the top:", label(turn, actor))];
    for report in commands.sets() {
        let lent = report.lender.and_then(|lender| {
            Some((lender, turn.lent_by(lender).find(|(name, _)| *name == report.name)?.1))
        });
        let why = match lent {
            Some((lender, when)) => format!(
                "lent by {} when {}",
                label(turn, lender),
                format!("{when:?}").to_lowercase()
            ),
            None if turn.sets(actor).any(|name| name == report.name) => "added in play".to_owned(),
            None if turn.sets(ThingId::WORLD).any(|name| name == report.name) => {
                "added in play for everyone".to_owned()
            }
            None => "always".to_owned(),
        };
        let condition = turn
            .game
            .condition_of(&report.name)
            .map(|condition| format!(", if {condition}"))
            .unwrap_or_default();
        let own = commands
            .iter()
            .filter(|found| found.set().name() == report.name && found.lender() == report.lender);
        let keys: Vec<&str> = own.map(|found| found.command().key()).collect();
        let result = match keys.len() {
            _ if report.dropped => "dropped by no_objs or no_exits".to_owned(),
            count @ 1..=8 if report.priority != stock::PRIORITY => {
                format!("{count} in force ({})", keys.join(", "))
            }
            count => format!("{count} in force"),
        };
        lines.push(format!(
            "  {}: {:?} at {}, {why}{condition}; {result}",
            report.name, report.merge, report.priority
        ));
    }
    if !arguments.lhs.is_empty() {
        let covering =
            std::iter::successors(commands.get(&fold(&arguments.lhs)), |found| found.covered());
        let chain: Vec<String> = covering
            .map(|found| format!("{} from {}", found.command().key(), found.set().name()))
            .collect();
        let chain =
            if chain.is_empty() { "not in force".to_owned() } else { chain.join(", covering ") };
        lines.push(format!("\"{}\" is {chain}.", arguments.lhs));
    }
    Ok(Message::verbatim(lines.join("\n")))
}

fn reload(turn: &mut Turn<'_>, _: &MuxArguments) -> Result<Message, Message> {
    turn.request(Request::Host(HostRequest::Reload));
    Ok(Message::verbatim(""))
}
