//! Obsidian's comments, tags, callouts and highlights, and Dataview's fields.

use truename::rules::Role;

use super::{Dialect, Effect};
use crate::document::Style;

/// No field's key is longer than this many bytes.
const LONGEST_KEY: usize = 60;

impl Dialect<'_> {
    /// `%%comment%%`. A vault is not always kept with the folder that marks it as one.
    pub(super) fn comment(&mut self, at: usize) {
        // Outside one, `100%%` may be a percentage.
        if !self.is_vault && self.follows_digit(at) {
            if let Some(end) = self.after_in_line("%%", at + 2)
                && !self.follows_digit(end - 2)
            {
                self.conceal(at..end);
            }
            return;
        }
        match self.after("%%", at + 2) {
            Some(end) => self.conceal(at..end),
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
            let end = self.line_end(colons);
            self.field(at, colons, end);
        }
    }

    fn key_end(&self, start: usize) -> Option<usize> {
        if !self.has_fields {
            return None;
        }
        let mut bytes = self.source[start..].bytes().take(LONGEST_KEY + 1);
        let end = start + bytes.position(|byte| b"\n:[(|`".contains(&byte))?;
        (end > start && self.source[end..].starts_with("::")).then_some(end)
    }

    fn field(&mut self, start: usize, colons: usize, end: usize) {
        self.add(start..colons + 1, Effect::Role(Role::Label));
        // Homebrewery's `Term :: meaning` shows neither colon.
        let hidden = if self.follows_space(colons) { colons } else { colons + 1 };
        self.add(hidden..colons + 2, Effect::Hidden);
        self.add(start..end, Effect::Fixed);
    }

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
        if end == self.line_end(at) && (!is_number || end - at > 6) {
            self.add(at..end, Effect::Hidden);
        }
    }

    /// `[!warning]- Title`, at the top of a quotation.
    pub(super) fn callout(&mut self, at: usize) {
        let Some(closed) = self.after_in_line("]", at) else { return };
        if self.source[closed..].starts_with(['(', '[']) || self.source[at + 2..].starts_with('[') {
            return self.brackets(at);
        }
        let folded = closed + usize::from(self.source[closed..].starts_with(['-', '+']));
        let end = self.line_end(folded);
        if end > folded {
            self.add(at..folded, Effect::Hidden);
            self.add(folded..end, Effect::Title);
        } else {
            // With no title, its sort is shown.
            let name_end = self.word_end(at + 2, "-");
            self.add(at..at + 2, Effect::Hidden);
            self.add(at + 2..name_end, Effect::Title);
            self.add(name_end..folded, Effect::Hidden);
        }
    }

    pub(super) fn inline_field(&mut self, at: usize, closer: &'static str) {
        if let Some(colons) = self.key_end(at + 1)
            && let Some(end) = self.after_in_line(closer, colons)
        {
            self.field(at + 1, colons, end);
        }
    }

    pub(super) fn highlight(&mut self, at: usize) {
        if let Some(end) = self.after_in_line("==", at + 2)
            && !self.follows_space(end - 2)
            && !self.source[..at]
                .ends_with(|before: char| before.is_alphanumeric() || before == '=')
        {
            self.add(at..at + 2, Effect::Hidden);
            self.add(at + 2..end - 2, Effect::Styled(Style::HIGHLIGHTED));
            self.add(end - 2..end, Effect::Hidden);
        }
    }
}
