//! Completing a line on a server, where some commands take a player's name as free text.

use truename::command::{Completion, World};
use truename::names::fold;

use super::Served;
use crate::state::ThingId;

/// The keys of the commands whose first word is the name of a player who may be anywhere.
const TO_ANYONE: [&str; 4] = ["page", "tell", "ignore", "unignore"];
/// Anyone who is offered more than this will type another letter sooner than read them.
const MOST_NAMES: usize = 50;

impl Served {
    /// The words that can finish or follow `line`, which is the text up to the cursor.
    pub fn complete(&mut self, character: ThingId, line: &str) -> Completion {
        let mut completion = self.game.complete(character, line);
        let (before, begun) = line.split_at(completion.start);
        let commands = self.game.commands_under_menus(character);
        let Some(found) = commands.identify(before) else { return completion };
        let Some(verb) = found.commands.first() else { return completion };
        let is_first_word = matches!(before[found.rest..].trim(), "" | "to");
        if !is_first_word {
            return completion;
        }
        let (state, begun) = (self.game.state(), fold(begun));
        let can_be_addressed = |other: ThingId| match verb.command().key() {
            "whisper" => state.perceives(character, other),
            key => TO_ANYONE.contains(&key) && other != character,
        };
        let names = (state.present.iter())
            .filter(|&(name, &other)| name.starts_with(&begun) && can_be_addressed(other));
        completion.words.extend(names.map(|(name, _)| name.clone()).take(MOST_NAMES));
        completion.words.sort_unstable();
        completion.words.dedup();
        completion
    }
}
