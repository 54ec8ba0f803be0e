//! Finding the labels in a paragraph. A label says what follows it, and is never linked.
//!
//! Each stretch of bold or italics is judged by the text on either side of it.
//!
//! ```text
//! **AC** 14 **Speed** 30 feet, and **never** less  ->  AC and Speed are labels, and never is stress
//! ```

use truename::rules::{Role, Run};

use super::{Look, Style};

/// Italics over more bytes than this are a sentence, such as a line of flavour text.
const LONGEST_ITALIC_LABEL: usize = 80;

/// Makes labels of all the prose, as in the head of a table.
pub fn mark_all(runs: &mut [Run]) {
    for run in runs.iter_mut().filter(|run| run.role == Role::Prose) {
        run.role = Role::Label;
    }
}

/// Marks the labels among the runs of one paragraph, whose bytes are in `text`.
pub fn mark(text: &str, runs: &mut [Run], looks: &[Look]) {
    let whole = runs[0].span.start..runs[runs.len() - 1].span.end;
    let mut start = 0;
    while start < runs.len() {
        let is_bold = looks[start].style.contains(Style::BOLD);
        let style = if is_bold { Style::BOLD } else { Style::ITALIC };
        let length = looks[start..].iter().take_while(|look| look.style.contains(style)).count();
        if length == 0 {
            start += 1;
            continue;
        }
        let end = start + length;
        let (from, to) = (runs[start].span.start, runs[end - 1].span.end);
        let emphasis = Emphasis {
            before: &text[whole.start..from],
            words: text[from..to].trim_end(),
            after: &text[to..whole.end],
        };
        let is_label = if is_bold {
            emphasis.is_bold_label(runs[0].role == Role::Label)
        } else {
            emphasis.is_italic_label()
        };
        if is_label {
            mark_all(&mut runs[start..end]);
        }
        start = end;
    }
}

/// Some words in bold or italics, with the rest of their paragraph.
struct Emphasis<'a> {
    before: &'a str,
    words: &'a str,
    after: &'a str,
}

impl Emphasis<'_> {
    /// Bold is a label at the start of a line or a field, or with a colon. Elsewhere it is stress.
    fn is_bold_label(&self, paragraph_begins_with_label: bool) -> bool {
        // Word leaves stray spaces in bold, which nobody can see.
        if self.words.is_empty() {
            return false;
        }
        let begins_field = matches!(self.sign_before(), None | Some(';' | '.' | '\n'));
        if begins_field || self.words.ends_with(':') || self.after.starts_with(':') {
            return true;
        }
        // In `**AC** 14 **Initiative** +2`, nothing parts the fields.
        let begins_number = |first: char| first.is_ascii_digit() || "+-−–".contains(first);
        paragraph_begins_with_label && self.after.trim_start().starts_with(begins_number)
    }

    /// Italics are a label if they begin a line with a capital, and a stop or a colon ends them
    /// before more text. With a colon they may begin any sentence. In `*Glimmer*. It shines.` the
    /// stop is outside, and the word is a name.
    fn is_italic_label(&self) -> bool {
        let has_form = self.words.ends_with(['.', ':'])
            && self.words.starts_with(char::is_uppercase)
            && self.words.len() <= LONGEST_ITALIC_LABEL;
        if !has_form || self.after.trim_start().is_empty() {
            return false;
        }
        match self.sign_before() {
            None | Some('\n') => true,
            Some('.') => self.words.ends_with(':'),
            Some(_) => false,
        }
    }

    /// The last character before the words that is not a space. A line break is not one.
    fn sign_before(&self) -> Option<char> {
        self.before.chars().rfind(|&sign| sign == '\n' || !sign.is_whitespace())
    }
}
