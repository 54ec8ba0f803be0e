//! Words that a player wrote, which on a server must never pass for anyone else's.

use truename::command::{CommandSet, Object, Syntax};

use super::{Call, Turn};

/// The category of the commands by which players talk to each other.
pub(crate) const COMPANY: &str = "Other players";

/// Each with the marks that look like it.
const COMMAS: [char; 4] = [',', '‚', '¸', '，'];
const DOUBLE_QUOTES: [char; 10] = ['"', '“', '”', '„', '‟', '″', '＂', 'ʺ', '˝', '״'];

/// Whether a call has words of the player's own choosing, which its effect may pass on to others.
pub(super) fn is_speech(call: &Call) -> bool {
    let has_own_words = match call.command().reads() {
        Syntax::Sentence(_) => [&call.direct, &call.indirect]
            .into_iter()
            .any(|object| matches!(object, Some(Object::Text(_)))),
        _ => !call.text().is_empty(),
    };
    let is_in_a_menu = call.in_force().set().merging().0 == CommandSet::<()>::MENU_PRIORITY;
    has_own_words && !is_in_a_menu && call.staff().is_none()
}

impl Turn<'_> {
    /// A player's words as others are to read them. The game shows who is speaking by a comma and a
    /// double quote, so words that have those get single quotes. No line that a client breaks in the
    /// middle of them can then read `Ann tells you, "…"`.
    pub(crate) fn spoken(&self, words: &str) -> String {
        let opens_a_quote =
            |after: &str| after.starts_with(' ') && after.trim_start().starts_with(DOUBLE_QUOTES);
        if self.is_served && words.split(COMMAS).skip(1).any(opens_a_quote) {
            return words.replace(DOUBLE_QUOTES, "'");
        }
        words.to_owned()
    }
}
