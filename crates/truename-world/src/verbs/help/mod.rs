//! Help, made from the commands in force.

use indexmap::IndexMap;
use truename::command::{InForce, Outcome, stock};
use truename::names::{fold, join_list, nearest};

use crate::engine::{Effect, Message, Turn};
use crate::state::ThingId;

pub(super) fn help(turn: &mut Turn<'_>) -> Outcome {
    turn.take_no_time();
    let call = turn.call();
    let topic = fold(call.text().trim_end_matches(['.', '?', '!']))
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ");
    let commands = call.commands();
    match commands.get(&topic) {
        _ if topic.is_empty() => list(turn, call.verb() == "verbs"),
        _ if matches!(topic.as_str(), "all" | "verbs") => list(turn, true),
        Some(found) => describe(turn, found, &topic),
        None => {
            // `help pick up` is about what `pick up` leads to, which the verb's usage shows.
            let first = topic.split(' ').next().unwrap_or_default();
            if let Some(found) = commands.get(first) {
                return describe(turn, found, first);
            }
            let names = commands
                .iter()
                .filter(|found| !found.command().is_system())
                .flat_map(|found| found.command().names());
            let message = match nearest(&topic, names.map(String::as_str)) {
                Some(near) => Message::new("help-near").value("suggestion", near),
                None => Message::new("help-unknown"),
            };
            turn.refuse(message.value("words", topic))
        }
    }
}

fn list(turn: &mut Turn<'_>, with_minor: bool) -> Outcome {
    let mut categories: IndexMap<&str, Vec<&str>> = IndexMap::new();
    let own = turn.wording().get("help-uncategorised").unwrap_or_default().to_owned();
    for command in turn.call().commands().iter().map(InForce::command) {
        let category =
            Some(command.category_name()).filter(|name| !name.is_empty()).unwrap_or(&own);
        if !command.is_system() && !command.is_exit() && (with_minor || category != stock::MINOR) {
            let keys = categories.entry(category).or_default();
            keys.extend((!keys.contains(&command.key())).then(|| command.key()));
        }
    }
    for (category, keys) in categories {
        turn.tell(
            Message::new("help-category")
                .value("category", category)
                .value("commands", keys.join(", ")),
        );
    }
    turn.reply("help")
}

fn describe(turn: &mut Turn<'_>, found: InForce<'_, ThingId, Effect>, name: &str) -> Outcome {
    let command = found.command();
    let text = match command.help_text() {
        "" if command.is_exit() => "help-exit",
        "" => "help-undescribed",
        own if own.starts_with(command.key()) => "help-usage",
        _ => "help-command",
    };
    turn.tell(
        Message::new(text).value("command", command.key()).value("help", command.help_text()),
    );
    let aliases: Vec<&String> = command.names().iter().skip(1).collect();
    if !aliases.is_empty() {
        turn.tell(Message::new("help-aliases").value("aliases", join_list(&aliases, "or")));
    }
    let usage = found.usage(name).into_iter().map(|(form, key)| {
        if key == command.key() { format!("  {form}") } else { format!("  {form}  (means {key})") }
    });
    turn.reply(Message::verbatim(usage.collect::<Vec<_>>().join("\n")))
}
