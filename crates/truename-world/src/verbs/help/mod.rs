//! Help, made from the commands in force and the world's own topics.

mod topics;

use indexmap::IndexMap;
use truename::command::{Command, InForce, Outcome};
use truename::internal::{MINOR, fold, join_list, nearest};

use crate::engine::{Effect, HelpTopic, Message, Turn};
use crate::state::ThingId;

/// The words are a topic's very name, a command's, or else whatever comes nearest to either.
pub(super) fn help(turn: &mut Turn<'_>) -> Outcome {
    turn.take_no_time();
    let (call, all_topics) = (turn.call(), turn.game.help_topics());
    let words = fold(call.text().trim_end_matches(['.', '?', '!']))
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ");
    let command = call.commands().get(&words).filter(|found| !found.command().is_secret(&words));
    if let Some(topic) = topics::named(&all_topics, &words) {
        show(turn, topic);
        return command.map_or(Outcome::Done, |found| describe(turn, found, &words));
    }
    match words.as_str() {
        "" => return list(turn, call.verb() == "verbs"),
        "all" | "verbs" => return list(turn, true),
        "topics" if !all_topics.is_empty() => {
            return turn.reply(titles("help-topics", &*all_topics));
        }
        _ => {}
    }
    match (command, &topics::matching(&all_topics, &words)[..]) {
        (Some(found), []) => describe(turn, found, &words),
        (Some(found), related) => {
            describe(turn, found, &words);
            turn.reply(titles("help-related", related.iter().copied()))
        }
        (None, []) => guess_the_command(turn, words),
        (None, [topic]) => show(turn, topic),
        (None, several) => turn.refuse(titles("help-which", several.iter().copied())),
    }
}

fn guess_the_command(turn: &mut Turn<'_>, words: String) -> Outcome {
    let commands = turn.call().commands();
    // `help pick up` is about what `pick up` leads to, which the verb's usage shows.
    let first = words.split(' ').next().unwrap_or_default();
    if let Some(found) = commands.get(first).filter(|found| !found.command().is_secret(first)) {
        return describe(turn, found, first);
    }
    let names = commands
        .iter()
        .filter(|found| !found.command().is_system())
        .flat_map(|found| open_names(found.command()));
    let message = match nearest(&words, names) {
        Some(near) => Message::new("help-near").value("suggestion", near),
        None => Message::new("help-unknown"),
    };
    turn.refuse(message.value("words", words))
}

fn open_names(command: &Command<Effect>) -> impl Iterator<Item = &str> {
    command.names().iter().map(String::as_str).filter(|name| !command.is_secret(name))
}

fn show(turn: &mut Turn<'_>, topic: &HelpTopic) -> Outcome {
    turn.tell(Message::verbatim(topic.name.text()).heading());
    for passage in &topic.passages {
        let message = Message::verbatim(&passage.text);
        turn.tell(if passage.is_heading { message.heading() } else { message });
    }
    Outcome::Done
}

fn titles<'t>(id: &'static str, topics: impl IntoIterator<Item = &'t HelpTopic>) -> Message {
    let titles: Vec<&str> = topics.into_iter().map(|topic| topic.name.text()).collect();
    Message::new(id).value("topics", titles.join(", "))
}

fn list(turn: &mut Turn<'_>, with_minor: bool) -> Outcome {
    let mut categories: IndexMap<&str, Vec<&str>> = IndexMap::new();
    let own = turn.wording().get("help-uncategorised").unwrap_or_default().to_owned();
    for command in turn.call().commands().iter().map(InForce::command) {
        let category =
            Some(command.category_name()).filter(|name| !name.is_empty()).unwrap_or(&own);
        let is_listed =
            !command.is_system() && !command.is_exit() && !command.is_secret(command.key());
        if is_listed && (with_minor || category != MINOR) {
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
    let topics = turn.game.help_topics();
    if !topics.is_empty() {
        turn.tell(titles("help-topics", &*topics));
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
    let aliases: Vec<&str> = open_names(command).filter(|own| *own != command.key()).collect();
    if !aliases.is_empty() {
        turn.tell(Message::new("help-aliases").value("aliases", join_list(&aliases, "or")));
    }
    let usage = found.usage(name).into_iter().map(|(form, key)| {
        if key == command.key() { format!("  {form}") } else { format!("  {form}  (means {key})") }
    });
    turn.reply(Message::verbatim(usage.collect::<Vec<_>>().join("\n")))
}
