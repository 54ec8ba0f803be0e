//! The `channels` of `[world]`, which only a server has.

use truename::command::stock;
use truename::internal::{MINOR, fold};

use super::outline::Outline;
use super::reader::Reader;
use crate::engine::SERVERS_KEYS;
use crate::state::ThingId;

const USUAL: &str = "public";

pub(super) fn read(reader: &Reader, outline: &Outline<'_>) -> Vec<String> {
    let world = outline.declared[ThingId::WORLD.index()].entry;
    let Some(list) = world.and_then(|world| world.get("channels")) else {
        return vec![USUAL.to_owned()];
    };
    let (verbs, movement) = (stock::verbs::<()>(), stock::movement::<()>());
    let mut channels = Vec::new();
    for item in list.items() {
        let Some(name) = reader.text(item).map(fold) else { continue };
        // An alias is given up, as it would be to a script's command.
        let is_a_verb = verbs
            .get(&name)
            .is_some_and(|verb| verb.key() == name && verb.category_name() != MINOR);
        if name.is_empty() || !name.chars().all(char::is_alphabetic) {
            reader.report(item.at_value("bad-channel", "a channel's name is one word of letters"));
        } else if is_a_verb
            || movement.get(&name).is_some()
            || SERVERS_KEYS.contains(&name.as_str())
        {
            let diagnostic = item.at_value("bad-channel", format!("`{name}` is a command already"));
            reader.report(diagnostic.help("players speak on a channel by typing its name"));
        } else if !channels.contains(&name) {
            channels.push(name);
        }
    }
    channels
}
