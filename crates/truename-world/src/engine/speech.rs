//! Words that a player wrote, which on a server must never pass for anyone else's.

use textwrap::core::display_width;
use truename::command::{CommandSet, Object, Syntax};

use super::{Call, Turn};

/// The category of the commands by which players talk to each other.
pub(crate) const COMPANY: &str = "Other players";

/// Each with the marks that look like it.
const COMMAS: [char; 4] = [',', '‚', '¸', '，'];
const DOUBLE_QUOTES: [char; 10] = ['"', '“', '”', '„', '‟', '″', '＂', 'ʺ', '˝', '״'];

/// The keys of a server's own commands, besides its channels. A script may hook them, though they are
/// declared only when a world is served.
pub(crate) const SERVERS_KEYS: [&str; 9] =
    ["channels", "emote", "home", "ignore", "page", "reply", "unignore", "whisper", "who"];

/// Whether a call has words of the player's own choosing, which its effect may pass on to others. Those
/// of an order are a command, which is judged by itself.
pub(super) fn is_speech(call: &Call) -> bool {
    let has_own_words = match call.command().reads() {
        Syntax::Sentence(_) => [&call.direct, &call.indirect]
            .into_iter()
            .any(|object| matches!(object, Some(Object::Text(_)))),
        _ => !call.text().is_empty(),
    };
    let is_in_a_menu = call.in_force().set().merging().0 == CommandSet::<()>::MENU_PRIORITY;
    has_own_words && !is_in_a_menu && call.staff().is_none() && call.key() != "order"
}

/// The game shows who is speaking by a comma and a double quote. This is where the first such
/// comma is, if some words have one.
fn attribution(words: &str) -> Option<usize> {
    let is_gap = |letter: char| {
        let may_be_invisible = !letter.is_ascii() && !DOUBLE_QUOTES.contains(&letter);
        letter == ' ' || (may_be_invisible && display_width(letter.encode_utf8(&mut [0; 4])) == 0)
    };
    let (comma, _) = words.match_indices(COMMAS).find(|(at, comma)| {
        let after = &words[at + comma.len()..];
        let quote = after.trim_start_matches(is_gap);
        quote.len() < after.len() && quote.starts_with(DOUBLE_QUOTES)
    })?;
    Some(comma)
}

/// Does for a whole line what [`Turn::spoken`] does for speech, since a script may pass on or store any
/// of it. An attribution within its first `spared` words is a way of addressing someone.
pub(crate) fn without_attributions(line: &str, spared: usize) -> String {
    let start = line.match_indices(' ').nth(spared - 1).map_or(line.len(), |(space, _)| space);
    match attribution(&line[start..]) {
        Some(at) => line[..start + at].to_owned() + &line[start + at..].replace(DOUBLE_QUOTES, "'"),
        None => line.to_owned(),
    }
}

impl Turn<'_> {
    /// A player's words as others are to read them. If they have an attribution they get single
    /// quotes, so that no line which a client breaks among them can read `Ann tells you, "…"`.
    pub(crate) fn spoken(&self, words: &str) -> String {
        if self.is_served && attribution(words).is_some() {
            return words.replace(DOUBLE_QUOTES, "'");
        }
        words.to_owned()
    }

    /// Has all that the current command tells others count as its player's speech.
    pub(crate) fn mark_as_speech(&mut self) {
        self.game.progress.is_speech = true;
    }
}
