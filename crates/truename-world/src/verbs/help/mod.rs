//! Help, made from the commands in force and the world's own topics.
//!
//! The words after `help` are taken for the first of these that they fit:
//!
//! 1. The whole name of a topic. If a command has that name too, its help follows.
//! 2. Nothing, `all`, `verbs` or `topics`, which ask for a list.
//! 3. The name of a command. Topics that the words could mean are mentioned after it.
//! 4. Some words for a topic, as `topics` matches them.
//! 5. A command's name and then other words, or a misspelling of one.
//!
//! ```text
//! With a topic called "Lights":
//! help lights     shows the topic
//! help light      describes the verb, and then says "See also: Lights."
//! ```

mod topics;

use indexmap::{IndexMap, IndexSet};
use truename::command::stock::MINOR;
use truename::command::{Command, InForce, Outcome};
use truename::internal::{join_list, nearest};
use truename::names::fold;

use crate::engine::{Call, Effect, HelpTopic, Message, Turn};
use crate::state::ThingId;

/// The `help` command.
pub(super) fn help(turn: &mut Turn<'_>) -> Outcome {
    turn.take_no_time();
    let (call, all_topics) = (turn.call(), turn.game.help_topics());
    let typed = fold(call.text().trim_end_matches(['.', '?', '!']));
    let words = typed.split_whitespace().collect::<Vec<_>>().join(" ");
    let command = public_command(call, &words);
    if let Some(topic) = topics::named(&all_topics, &words) {
        show_topic(turn, topic);
        if let Some(command) = command {
            describe_command(turn, command, &words);
        }
        return Outcome::Done;
    }
    match words.as_str() {
        "" => return list_commands(turn, call.verb() == "verbs"),
        "all" | "verbs" => return list_commands(turn, true),
        "topics" if !all_topics.is_empty() => {
            return turn.reply(titles("help-topics", &*all_topics));
        }
        _ => {}
    }
    let related = topics::matching(&all_topics, &words);
    if let Some(command) = command {
        describe_command(turn, command, &words);
        if !related.is_empty() {
            turn.tell(titles("help-related", related));
        }
        return Outcome::Done;
    }
    match related[..] {
        [] => guess_the_command(turn, words),
        [topic] => show_topic(turn, topic),
        _ => turn.refuse(titles("help-which", related)),
    }
}

/// The command in force that has this name, unless the name is a secret.
fn public_command<'c>(call: &'c Call, name: &str) -> Option<InForce<'c, ThingId, Effect>> {
    call.commands().get(name).filter(|found| !found.command().is_secret(name))
}

fn guess_the_command(turn: &mut Turn<'_>, words: String) -> Outcome {
    let call = turn.call();
    // `help pick up` is about what `pick up` leads to, which the verb's usage shows.
    let first = words.split(' ').next().unwrap_or_default();
    if let Some(command) = public_command(call, first) {
        return describe_command(turn, command, first);
    }
    let commands = call.commands().iter().map(InForce::command);
    let names = commands.filter(|command| !command.is_system()).flat_map(public_names);
    let message = match nearest(&words, names) {
        Some(near) => Message::new("help-near").value("suggestion", near),
        None => Message::new("help-unknown"),
    };
    turn.refuse(message.value("words", words))
}

fn public_names(command: &Command<Effect>) -> impl Iterator<Item = &str> {
    command.names().iter().map(String::as_str).filter(|name| !command.is_secret(name))
}

fn show_topic(turn: &mut Turn<'_>, topic: &HelpTopic) -> Outcome {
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

fn list_commands(turn: &mut Turn<'_>, with_minor: bool) -> Outcome {
    let mut categories: IndexMap<&str, IndexSet<&str>> = IndexMap::new();
    let uncategorised = turn.wording().get("help-uncategorised").unwrap_or_default().to_owned();
    for command in turn.call().commands().iter().map(InForce::command) {
        let category = match command.category_name() {
            "" => &uncategorised,
            name => name,
        };
        let is_listed =
            !command.is_system() && !command.is_exit() && !command.is_secret(command.key());
        if is_listed && (with_minor || category != MINOR) {
            categories.entry(category).or_default().insert(command.key());
        }
    }
    for (category, keys) in categories {
        let keys = Vec::from_iter(keys).join(", ");
        turn.tell(
            Message::new("help-category").value("category", category).value("commands", keys),
        );
    }
    let topics = turn.game.help_topics();
    if !topics.is_empty() {
        turn.tell(titles("help-topics", &*topics));
    }
    turn.reply("help")
}

fn describe_command(
    turn: &mut Turn<'_>,
    found: InForce<'_, ThingId, Effect>,
    name: &str,
) -> Outcome {
    let command = found.command();
    let id = match command.help_text() {
        "" if command.is_exit() => "help-exit",
        "" => "help-undescribed",
        text if text.starts_with(command.key()) => "help-usage",
        _ => "help-command",
    };
    turn.tell(Message::new(id).value("command", command.key()).value("help", command.help_text()));
    let aliases: Vec<&str> =
        public_names(command).filter(|alias| *alias != command.key()).collect();
    if !aliases.is_empty() {
        turn.tell(Message::new("help-aliases").value("aliases", join_list(&aliases, "or")));
    }
    let usage = found.usage(name).into_iter().map(|(form, key)| {
        if key == command.key() { format!("  {form}") } else { format!("  {form}  (means {key})") }
    });
    turn.reply(Message::verbatim(usage.collect::<Vec<_>>().join("\n")))
}
