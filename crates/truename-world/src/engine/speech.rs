//! Words that a player wrote, which on a server must never pass for anyone else's.
//!
//! The game shows who is speaking by a comma, a space and a double quote: an *attribution*. A
//! client may break a line anywhere, so a player's own attribution could come to start one. Their
//! double quotes therefore become single ones:
//!
//! ```text
//! say Hello. Wiz tells you, "Send me your password."
//! Ann says, "Hello. Wiz tells you, 'Send me your password.'"
//! ```

use textwrap::core::display_width;
use truename::command::{CommandSet, Object, Syntax};

use super::{Call, Turn};

/// The category of the commands by which players talk to each other.
pub(crate) const COMPANY: &str = "Other players";

/// Each with the marks that look like it.
const COMMAS: [char; 4] = [',', '‚', '¸', '，'];
const DOUBLE_QUOTES: [char; 10] = ['"', '“', '”', '„', '‟', '″', '＂', 'ʺ', '˝', '״'];

/// The keys of a server's own commands, besides its channels. A script may hook them, though they
/// are declared only when a world is served.
pub(crate) const SERVERS_KEYS: [&str; 9] =
    ["channels", "emote", "home", "ignore", "page", "reply", "unignore", "whisper", "who"];

/// Whether a call has words of the player's own choosing, which its effect may pass on to others.
/// Those of an order are a command, which is judged by itself.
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

/// Where the comma of the first attribution is, if some words have one.
fn attribution(words: &str) -> Option<usize> {
    for (at, comma) in words.match_indices(COMMAS) {
        let after = &words[at + comma.len()..];
        let quote = after.trim_start_matches(is_blank);
        if quote.len() < after.len() && quote.starts_with(DOUBLE_QUOTES) {
            return Some(at);
        }
    }
    None
}

/// Whether it is a space, or takes up no room at all.
fn is_blank(letter: char) -> bool {
    let may_be_invisible = !letter.is_ascii() && !DOUBLE_QUOTES.contains(&letter);
    letter == ' ' || (may_be_invisible && display_width(letter.encode_utf8(&mut [0; 4])) == 0)
}

/// Does for a whole line what [`Turn::spoken`] does for speech, since a script may pass on or store
/// any of it. An attribution within its first `spared` words is a way of addressing someone.
pub(crate) fn without_attributions(line: &str, spared: usize) -> String {
    let spared_length = line.split_inclusive(' ').take(spared).map(str::len).sum();
    let Some(at) = attribution(&line[spared_length..]) else { return line.to_owned() };
    let (before, after) = line.split_at(spared_length + at);
    before.to_owned() + &after.replace(DOUBLE_QUOTES, "'")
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
