//! Lines that are the options of a choice.
//!
//! Either words such as `one of:` come before a list, or `or` stands between its items. These two
//! lists both require Dodge or Cleave:
//!
//! ```text
//! Prerequisites: one of:      Prerequisites:
//! - Dodge                     - Dodge, or
//! - Cleave                    - Cleave
//! ```

use truename::names::numbers::spell;

use super::found::{FoundLine, Joint};
use super::prose::{begins_with, without_last};
use crate::document::{Document, Purpose};

/// Words at the end of a line that say a list follows.
struct ListOpening {
    /// The length of what comes before them in the line.
    start: usize,
    /// How many of the list's items are needed, unless it is all of them.
    count: Option<usize>,
}

/// Some text whose last words are taken off one by one.
struct LastWords<'a>(&'a str);

impl LastWords<'_> {
    /// Takes off a word if it is the last, and says whether it was.
    fn take(&mut self, word: &str) -> bool {
        let Some(before) = without_last(self.0, word) else { return false };
        self.0 = before;
        true
    }

    /// Takes off a count from one to nine, as a word or a digit.
    fn take_count(&mut self) -> Option<usize> {
        (1..10).find(|&count| self.take(&spell(count)) || self.take(&count.to_string()))
    }
}

/// If one of a paragraph's lines ends in words such as `one of:`, makes a choice of the lines after
/// it, or else of the list under it.
pub fn add_options(document: &Document, lines: &mut Vec<FoundLine>) {
    for at in 0..lines.len() {
        let Some(opening) = list_opening(&document.text[lines[at].span.clone()]) else { continue };
        if at + 1 == lines.len() {
            lines.extend(items_under(document, lines[at].paragraph));
        }
        let [line, first, others @ ..] = &mut lines[at..] else { return };
        line.span.end = line.span.start + opening.start;
        if let Some(count) = opening.count {
            first.joint = Joint::Choice(count);
            for other in others {
                other.joint = Joint::Option;
            }
        }
        return;
    }
}

/// The items of the list under the paragraph at a place.
fn items_under(document: &Document, place: usize) -> Vec<FoundLine> {
    let (depth, mut items) = (document.paragraphs[place].list_depth, Vec::new());
    for (place, item) in document.paragraphs.iter().enumerate().skip(place + 1) {
        if item.list_depth <= depth || item.purpose == Purpose::Heading {
            break;
        }
        if item.list_depth - 1 == depth {
            items.push(FoundLine::unlabelled(place, document.span(item)));
        }
    }
    items
}

/// Reads a line such as `Dodge and any two of the following:`, from its end.
fn list_opening(text: &str) -> Option<ListOpening> {
    let mut rest = LastWords(text.trim_end_matches([':', ' ']));
    for word in ["feats", "these", "following", "the"] {
        rest.take(word);
    }
    let has_of = rest.take("of");
    let number = if has_of { rest.take_count() } else { None };
    let count = if rest.take("any") || rest.take("either") {
        Some(number.unwrap_or(1))
    } else if number.is_some() {
        number
    } else if has_of && (rest.take("all") || rest.take("both")) {
        None
    } else {
        return None;
    };
    for word in ["least", "at"] {
        rest.take(word);
    }
    // Other words before it may change its sense: `no more than one of`.
    let is_apart =
        rest.take("and") || rest.take("plus") || rest.0.is_empty() || rest.0.ends_with([',', ';']);
    if is_apart { Some(ListOpening { start: rest.0.len(), count }) } else { None }
}

/// Makes a choice of the items of a list that have `or` between them.
pub fn join_at_ors(document: &Document, found: &mut [FoundLine]) {
    let text = |line: &FoundLine| document.text[line.span.clone()].trim();
    let are_neighbours = |one: &FoundLine, next: &FoundLine| {
        let depth = |line: &FoundLine| document.paragraphs[line.paragraph].list_depth;
        let is_next = one.paragraph + 1 + one.sublist.len() == next.paragraph;
        is_next && depth(one) == depth(next) && depth(one) > 0
    };
    let has_number = |line: &FoundLine| text(line).contains(|one: char| one.is_ascii_digit());
    for at in (1..found.len()).rev() {
        let [one, next, later @ ..] = &mut found[at - 1..] else { continue };
        let has_or = without_last(text(one), "or").is_some() || begins_with(text(next), "or");
        // `- Dodge,` before `- Run, or` is in the same choice, where `- Str 13,` is not.
        let is_in_series = text(one).ends_with(',')
            && has_number(one) == has_number(next)
            && next.joint == Joint::Choice(1)
            && !later.is_empty();
        if one.joint == Joint::Apart && are_neighbours(one, next) && (has_or || is_in_series) {
            (one.joint, next.joint) = (Joint::Choice(1), Joint::Option);
        }
    }
}
