//! The `channels` of `[world]`, which only a server has.

use truename::command::stock;
use truename::command::stock::MINOR;
use truename::names::fold;

use super::outline::Outline;
use super::reader::Reader;
use crate::engine::SERVERS_KEYS;

const USUAL: &str = "public";

pub(super) fn read(reader: &Reader, outline: &Outline<'_>) -> Vec<String> {
    let Some(list) = outline.world_key("channels") else { return vec![USUAL.to_owned()] };
    let (verbs, movement) = (stock::verbs::<()>(), stock::movement::<()>());
    let is_a_command = |name: &str| {
        // An alias or a minor verb is given up, as it would be to a script's command.
        verbs.get(name).is_some_and(|verb| verb.key() == name && verb.category_name() != MINOR)
            || movement.get(name).is_some()
            || SERVERS_KEYS.contains(&name)
    };
    let mut channels = Vec::new();
    for item in list.items() {
        let Some(name) = reader.text(item).map(fold) else { continue };
        if name.is_empty() || !name.chars().all(char::is_alphabetic) {
            reader.report(item.at_value("bad-channel", "a channel's name is one word of letters"));
        } else if is_a_command(&name) {
            let error = item.at_value("bad-channel", format!("`{name}` is a command already"));
            reader.report(error.help("players speak on a channel by typing its name"));
        } else if !channels.contains(&name) {
            channels.push(name);
        }
    }
    channels
}
