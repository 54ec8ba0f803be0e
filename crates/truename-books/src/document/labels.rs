//! Finding the labels in a paragraph: `**Level** wizard 3`, or `*Spell Slots.* You have none.`
//!
//! A label says what follows it, and is never linked.

use truename::rules::{Role, Run};

use super::{Look, Style};

/// Bold or italics over more bytes than this are a sentence.
const LONGEST_LABEL: usize = 80;

/// Makes labels of all the prose, as in the head of a table.
pub fn mark_all(runs: &mut [Run]) {
    for run in runs.iter_mut().filter(|run| run.role == Role::Prose) {
        run.role = Role::Label;
    }
}

pub fn find(text: &str, runs: &mut [Run], looks: &[Look]) {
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
        let (before, own, after) =
            (&text[whole.start..from], &text[from..to], &text[to..whole.end]);
        let is_label = match is_bold {
            true => is_bold_label(before, own.trim_end(), after, runs[0].role == Role::Label),
            false => is_italic_label(before, own.trim_end(), after),
        };
        if is_label {
            mark_all(&mut runs[start..end]);
        }
        start = end;
    }
}

/// Bold is a label at the start of a line or a field, or with a colon. Elsewhere it is stress.
fn is_bold_label(before: &str, own: &str, after: &str, follows_label: bool) -> bool {
    let before = trim_spaces(before);
    // In `**AC** 14 **Initiative** +2`, nothing parts the fields.
    let is_number = after
        .trim_start()
        .starts_with(|first: char| first.is_ascii_digit() || "+-−–".contains(first));
    before.is_empty()
        || before.ends_with([';', '.', '\n'])
        || own.ends_with(':')
        || after.starts_with(':')
        || (follows_label && is_number)
}

/// Italics are a label if they begin a line with a capital, and a stop or a colon ends them before
/// more text. With a colon they may begin any sentence. In `*Glimmer*. It shines.` the stop is outside, and the word is a name.
fn is_italic_label(before: &str, own: &str, after: &str) -> bool {
    let before = trim_spaces(before);
    (before.is_empty() || before.ends_with('\n') || (before.ends_with('.') && own.ends_with(':')))
        && own.len() <= LONGEST_LABEL
        && own.starts_with(char::is_uppercase)
        && own.ends_with(['.', ':'])
        && !after.trim_start().is_empty()
}

fn trim_spaces(text: &str) -> &str {
    text.trim_end_matches(|letter: char| letter != '\n' && letter.is_whitespace())
}
