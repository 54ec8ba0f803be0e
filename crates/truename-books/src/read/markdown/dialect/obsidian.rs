//! Obsidian's comments, tags, callouts and highlights, and Dataview's fields.

use truename::rules::Role;

use super::{Dialect, Effect};
use crate::document::Style;

/// No field's key is longer than this many bytes. What is longer is a sentence with `::` in it.
const LONGEST_KEY: usize = 60;

/// Obsidian makes up ids of this many characters. A shorter number after `^` is a power.
const BLOCK_ID_LENGTH: usize = 6;

impl Dialect<'_> {
    /// `%%comment%%`. A vault is not always kept with the folder that marks it as one.
    pub(super) fn comment(&mut self, at: usize) {
        // Outside one, `100%%` may be a percentage.
        if !self.is_vault && self.follows_digit(at) {
            if let Some(end) = self.ahead.after_in_line("%%", at + 2)
                && !self.follows_digit(end - 2)
            {
                self.conceal(at..end);
            }
            return;
        }
        match self.ahead.after("%%", at + 2) {
            Some(end) => self.conceal(at..end),
            // Obsidian hides all the rest of a note.
            None if self.is_vault && self.follows_space(at) => {
                self.conceal(at..self.source.len());
            }
            None => {}
        }
    }

    fn follows_digit(&self, at: usize) -> bool {
        self.source[..at].ends_with(|digit: char| digit.is_ascii_digit())
    }

    /// Dataview's `Key:: value`.
    pub(super) fn line_field(&mut self, at: usize) {
        if let Some(colons) = self.key_end(at) {
            let end = self.ahead.line_end(colons);
            self.field(at, colons, end);
        }
    }

    /// The place of the `::` after a key that begins at a byte.
    fn key_end(&self, start: usize) -> Option<usize> {
        if !self.has_fields {
            return None;
        }
        let mut bytes = self.source[start..].bytes().take(LONGEST_KEY + 1);
        let end = start + bytes.position(|byte| b"\n:[(|`".contains(&byte))?;
        if end > start && self.source[end..].starts_with("::") { Some(end) } else { None }
    }

    /// A field shows its key and one colon as a label. A link in it would change its value.
    fn field(&mut self, start: usize, colons: usize, end: usize) {
        self.add(start..colons + 1, Effect::Role(Role::Label));
        // Homebrewery's `Term :: meaning` shows neither colon.
        let hidden = if self.follows_space(colons) { colons } else { colons + 1 };
        self.add(hidden..colons + 2, Effect::Hidden);
        self.add(start..end, Effect::Fixed);
    }

    /// `#tag`. One of nothing but digits is a number.
    pub(super) fn tag(&mut self, at: usize) {
        let end = self.word_end(at + 1, "/-_");
        if self.source[at + 1..end].contains(|letter: char| !letter.is_ascii_digit()) {
            self.add(at..end, Effect::Opaque);
        }
    }

    /// `^name`, at the end of a line.
    pub(super) fn block_id(&mut self, at: usize) {
        let end = self.word_end(at + 1, "-");
        let is_number = self.source[at + 1..end].bytes().all(|byte| byte.is_ascii_digit());
        if end == self.ahead.line_end(at) && (!is_number || end - (at + 1) >= BLOCK_ID_LENGTH) {
            self.add(at..end, Effect::Hidden);
        }
    }

    /// `[!warning]- Title`, at the top of a quotation.
    pub(super) fn callout(&mut self, at: usize) {
        let Some(closed) = self.ahead.after_in_line("]", at) else { return };
        // It is a link whose words begin with `!`, or hold a picture.
        if self.source[closed..].starts_with(['(', '[']) || self.source[at + 2..].starts_with('[') {
            return self.brackets(at);
        }
        let folded = closed + usize::from(self.source[closed..].starts_with(['-', '+']));
        let end = self.ahead.line_end(folded);
        if end > folded {
            self.add(at..folded, Effect::Hidden);
            self.add(folded..end, Effect::Title);
        } else {
            // With no title, its sort is shown.
            let name_end = self.word_end(at + 2, "-");
            self.add_between_marks(at..folded, at + 2..name_end, Effect::Title);
        }
    }

    /// Dataview's `[key:: value]` or `(key:: value)`.
    pub(super) fn inline_field(&mut self, at: usize, closer: &'static str) {
        if let Some(colons) = self.key_end(at + 1)
            && let Some(end) = self.ahead.after_in_line(closer, colons)
        {
            self.field(at + 1, colons, end);
        }
    }

    /// `==words==`. In `a==b` they are a sign.
    pub(super) fn highlight(&mut self, at: usize) {
        if self.source[..at].ends_with(|before: char| before.is_alphanumeric() || before == '=') {
            return;
        }
        if let Some(end) = self.ahead.after_in_line("==", at + 2)
            && !self.follows_space(end - 2)
        {
            self.add_between_marks(at..end, at + 2..end - 2, Effect::Styled(Style::HIGHLIGHTED));
        }
    }
}
