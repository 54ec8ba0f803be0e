//! What a client can let its player choose with a finger, after a reply.

use truename::command::{Flags, World};

use super::menu::option_line;
use super::{Game, Reply};
use crate::state::ThingId;

/// A room may hold thousands of things, and each is looked for in the text.
const MOST_LOOKED_FOR: usize = 300;

/// What a player may pick, instead of typing it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Prompt {
    /// The answers to the question that was asked, or the options of the menu.
    pub choices: Vec<String>,
    /// Whether the choices are a menu's, which are picked by their numbers.
    pub is_menu: bool,
    /// The command that `yes` would run.
    pub offer: Option<String>,
    /// The names in the reply that mean something in sight, in lower case. So it gives nothing
    /// away.
    pub names: Vec<String>,
}

impl Game {
    /// What an actor may pick after this reply to them.
    #[doc(hidden)]
    pub fn prompt(&self, actor: ThingId, reply: &Reply) -> Prompt {
        let is_in_a_menu = self.is_in_a_menu(actor);

        Prompt {
            choices: reply.choices.clone(),
            is_menu: is_in_a_menu && lists_options(reply),
            offer: reply.offer.clone(),
            names: if is_in_a_menu { Vec::new() } else { self.names_in(&reply.text(), actor) },
        }
    }

    fn names_in(&self, text: &str, actor: ThingId) -> Vec<String> {
        let text = text.to_lowercase();
        let mut in_sight = self.state.perceived(actor);
        in_sight.retain(|&thing| !self.state.is(thing, Flags::HIDDEN));
        let mut names = Vec::new();
        for &thing in in_sight.iter().take(MOST_LOOKED_FOR) {
            let name = self.state.name(thing);
            let nouns = name.words().filter(|(_, is_head)| *is_head).map(|(word, _)| word);
            let forms = nouns.chain([name.bare()]).chain(name.aliases().iter().map(String::as_str));
            let forms = forms.map(str::to_lowercase).chain([name.plural().to_lowercase()]);
            names.extend(forms.filter(|form| has_whole_words(&text, form)));
        }
        names.sort_unstable();
        names.dedup();
        names
    }
}

/// Whether a reply's choices are a menu's options. `restart` can ask its own question in a menu.
fn lists_options(reply: &Reply) -> bool {
    let Some(last) = reply.choices.last() else { return false };
    let line = option_line(reply.choices.len(), last);
    reply.passages.iter().any(|passage| passage.text == line)
}

fn has_whole_words(text: &str, words: &str) -> bool {
    !words.is_empty()
        && text.match_indices(words).any(|(at, _)| {
            !text[..at].ends_with(char::is_alphanumeric)
                && !text[at + words.len()..].starts_with(char::is_alphanumeric)
        })
}
