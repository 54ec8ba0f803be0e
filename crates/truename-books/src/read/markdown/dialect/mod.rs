//! The syntax that other programs add to Markdown, and that its parser takes for text.
//!
//! Obsidian has comments, tags and fields. Jekyll, Hugo, MkDocs, Homebrewery and Foundry have their
//! own tags. Each becomes a few [`Zone`]s, which say what to do with some bytes of the file. In
//! `[Bane]{.spell}` the bracket and the braces are hidden, and `Bane` is marked.

mod brackets;
mod obsidian;
mod templates;

use std::ops::Range;

use truename::rules::Role;

use crate::document::Style;
use crate::read::html::Sheets;

/// A closing bracket or brace is looked for no further on than this many bytes.
const LONGEST_BRACKET: usize = 600;

/// Two pairs of asterisks that are farther apart than this have nothing to do with each other.
const LONGEST_LOOSE_BOLD: usize = 60;

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// Never shown: a comment, or marks that only say how to show something else.
    Hidden,
    /// An instruction to another program, whose result is not known here.
    Template,
    /// Shown, and never linked.
    Opaque,
    /// Shown as the title of a box, on a line of its own.
    Title,
    /// Prose that a link would change the meaning of, so that none is written in the file.
    Fixed,
    Styled(Style),
    /// In the link at this place among the document's.
    Linked(u32),
    /// In a link to the address at these bytes, which is not yet among the document's.
    Addressed(Range<usize>),
    Role(Role),
}

#[derive(Clone, Debug)]
pub struct Zone {
    pub span: Range<usize>,
    pub effect: Effect,
}

impl Zone {
    /// Whether a mark at this byte is the one that ends it.
    fn closes_at(&self, at: usize) -> bool {
        self.effect == Effect::Fixed && (at + 1..=at + 2).contains(&self.span.end)
    }
}

/// Lines that only make room or end a page, in Homebrewery, GM Binder and MkDocs.
const SPACING_LINES: [&str; 8] =
    ["\\page", "\\pagebreak", "\\pagebreakNum", "\\column", "\\columnbreak", ":", "::", "///"];

/// What may come before a tag, besides a space.
const BEFORE_TAGS: [char; 7] = ['*', '_', '~', '=', '(', '|', '>'];

/// The bytes with which any syntax here may begin, in the middle of a line.
const OPENERS: [bool; 256] = {
    let (mut openers, marks) = ([false; 256], b"%{}<#@^[=:($`*");
    let mut at = 0;
    while at < marks.len() {
        openers[marks[at] as usize] = true;
        at += 1;
    }
    openers
};

pub struct Dialect<'a> {
    source: &'a str,
    is_vault: bool,
    has_fields: bool,
    /// Each closing mark that has been looked for, where the search began, and where it was found.
    closers: Vec<(&'static str, usize, Option<usize>)>,
    /// The last line whose end was looked for: its line feed, and the end of its last word.
    last_line: Option<(usize, usize)>,
    pub sheets: Sheets<'a>,
    /// The zones that have not yet ended, with some that have not yet begun.
    pub zones: Vec<Zone>,
    /// The comments and hidden blocks so far, which a program that does not know them would show.
    pub concealed: Vec<Range<usize>>,
    /// Whether braces are a heading's, and so not to be hidden here.
    pub is_in_heading: bool,
}

impl<'a> Dialect<'a> {
    pub fn new(source: &'a str, is_vault: bool) -> Self {
        let (closers, zones, has_fields) = (Vec::new(), Vec::new(), source.contains("::"));
        let (last_line, sheets) = (None, Sheets::new(source));
        Self {
            source,
            is_vault,
            has_fields,
            closers,
            last_line,
            sheets,
            zones,
            concealed: Vec::new(),
            is_in_heading: false,
        }
    }

    pub fn add(&mut self, span: Range<usize>, effect: Effect) {
        // A line of openers that share one closer would otherwise have a zone for each.
        let holds = |zone: &Zone| {
            zone.span.start <= span.start && span.end <= zone.span.end && zone.effect == effect
        };
        if !span.is_empty() && !self.zones.iter().any(holds) {
            self.zones.push(Zone { span, effect });
        }
    }

    /// Hides what the author means no reader to see.
    fn conceal(&mut self, span: Range<usize>) {
        self.concealed.push(span.clone());
        self.add(span, Effect::Hidden);
    }

    /// The first of these bytes at which some syntax may begin.
    pub fn next_opener(&self, span: Range<usize>) -> Option<usize> {
        let mut bytes = self.source.as_bytes()[span.clone()].iter();
        bytes.position(|&byte| OPENERS[usize::from(byte)]).map(|offset| span.start + offset)
    }

    /// The end of the next `closer`. The answer is kept, so that a file full of openers that are
    /// never closed is not searched again for each.
    fn after(&mut self, closer: &'static str, from: usize) -> Option<usize> {
        let known = self.closers.iter().position(|(own, ..)| *own == closer);
        let search = |end: usize| self.source[from..end].find(closer).map(|offset| from + offset);
        let found = match known.map(|place| self.closers.swap_remove(place)) {
            Some((_, begun, found)) if from < begun => {
                search(self.source.ceil_char_boundary(begun + closer.len())).or(found)
            }
            Some((.., found)) if found.is_none_or(|at| at >= from) => found,
            _ => search(self.source.len()),
        };
        self.closers.push((closer, from, found));
        Some(found? + closer.len())
    }

    fn line_end(&mut self, from: usize) -> usize {
        let end = self.after("\n", from).unwrap_or(self.source.len());
        let known = self.last_line.filter(|&(own, _)| own == end);
        let line = known.unwrap_or_else(|| (end, self.source[..end].trim_end().len()));
        self.last_line = Some(line);
        line.1.max(from)
    }

    fn after_near(&mut self, closer: &'static str, from: usize) -> Option<usize> {
        self.after(closer, from).filter(|&after| after - from < LONGEST_BRACKET)
    }

    fn after_in_line(&mut self, closer: &'static str, from: usize) -> Option<usize> {
        let end = self.line_end(from);
        self.after(closer, from).filter(|&after| after <= end)
    }

    fn follows_space(&self, at: usize) -> bool {
        self.source[..at].chars().next_back().is_none_or(char::is_whitespace)
    }

    /// The end of the letters, digits and `extras` that begin at a byte.
    fn word_end(&self, from: usize, extras: &str) -> usize {
        let is_in_word = |letter: char| letter.is_alphanumeric() || extras.contains(letter);
        self.source.len() - self.source[from..].trim_start_matches(is_in_word).len()
    }

    /// Notes any syntax that takes up the line that begins here.
    pub fn scan_line(&mut self, at: usize) {
        let rest = &self.source[at..];
        let begins = |marks: &[&str]| marks.iter().any(|mark| rest.starts_with(mark));
        if rest.starts_with(char::is_alphanumeric) || rest.starts_with("**") {
            return self.line_field(at);
        }
        let end = self.line_end(at);
        if begins(&["!!! ", "??? ", "???+ ", "=== \"", ":::", "/// "]) {
            self.box_line(at, end);
        } else if begins(&["--8<--"]) {
            self.add(at..end, Effect::Template);
        } else if SPACING_LINES.contains(&&self.source[at..end])
            || (begins(&["*["]) && self.source[at..end].contains("]:"))
        {
            self.add(at..end, Effect::Hidden);
        } else {
            self.line_field(at);
        }
    }

    /// Notes any syntax that begins at this byte.
    pub fn scan(&mut self, at: usize) {
        let before = &self.source[..at];
        match self.source.as_bytes()[at..] {
            [b'%', b'%', ..] => self.comment(at),
            [b'<', b'!', b'-', b'-', ..] => self.enclosed(at, "-->", Effect::Hidden),
            [b'<', b'%', ..] => self.enclosed(at, "%>", Effect::Template),
            // It is nearly a tag, and some program may take it for one.
            [b'<', next, ..] if next.is_ascii_alphabetic() => {
                if let Some(end) = self.after_in_line(">", at) {
                    self.add(at..end, Effect::Fixed);
                }
            }
            [b'{', b'%', ..] => self.liquid(at),
            [b'{', b'{', ..] => self.double_braces(at),
            [b'{', b'#', b' ', ..] => self.comment_until("#}", at),
            [b'{', b'>', b'>', ..] => self.comment_until("<<}", at),
            [b'{', b'@', ..] => self.fixed_until("}", at + 1),
            [b'{', ..] if before.ends_with("\\begin") => self.enclosed(at, "\\end{", Effect::Fixed),
            [b'{', ..] if self.is_in_heading => {}
            [b'{', b':' | b'.' | b'#', ..] => self.attribute_list(at),
            [b'{', ..] if before.ends_with(')') => self.attribute_list(at),
            // Maths and code that the parser has not seen as such: in HTML, or over empty lines.
            [b'(', ..] if before.ends_with('\\') => self.fixed_until("\\)", at),
            [b'[', ..] if before.ends_with('\\') => self.fixed_until("\\]", at),
            [b'$' | b'`', ..] if self.zones.iter().any(|zone| zone.closes_at(at)) => {}
            [b'$', b'$', ..] => self.fixed_until("$$", at + 2),
            [b'$', next, ..] if next.is_ascii_alphabetic() || next == b'\\' => {
                self.fixed_until("$", at + 1);
            }
            [b'`', ..] => self.fixed_until("`", at + 1),
            [b'}', b'}', ..] if self.follows_space(at) => self.add(at..at + 2, Effect::Hidden),
            [b'#', ..] if self.follows_space(at) || before.ends_with(BEFORE_TAGS) => self.tag(at),
            [b'@', next, ..] if next.is_ascii_alphabetic() => self.at_sign(at),
            [b'^', b'[', ..] => self.add(at..at + 1, Effect::Hidden),
            [b'^', ..] if self.follows_space(at) => self.block_id(at),
            [b'*', b'*', ..] if self.follows_space(at) => self.loose_bold(at),
            [b'[', b'!', ..] => self.callout(at),
            [b'[', ..] => self.brackets(at),
            [b'(', ..] => self.inline_field(at, ")"),
            [b'=', b'=', next, ..] if next != b'=' && next != b' ' => self.highlight(at),
            [b':', b':', b' ', ..] if before.ends_with(":** ") => {
                self.add(at..at + 3, Effect::Hidden)
            }
            [b':', next, ..] if next.is_ascii_lowercase() && self.follows_space(at) => {
                let end = self.word_end(at + 1, "-_");
                if self.source[end..].starts_with(':') {
                    self.add(at..end + 1, Effect::Opaque);
                }
            }
            _ => {}
        }
    }

    /// `**Red. **The` or `**1-**Take`, which is bold to most programs and not to the parser.
    fn loose_bold(&mut self, at: usize) {
        let Some(end) = self.after_in_line("**", at + 2) else { return };
        let words = &self.source[at + 2..end - 2];
        // In `2 ** 3 ** 4` they are signs.
        let has_words =
            || words.starts_with(char::is_alphanumeric) || words.contains(char::is_alphabetic);
        if words.len() < LONGEST_LOOSE_BOLD && has_words() {
            self.add(at..at + 2, Effect::Hidden);
            self.add(at + 2..end - 2, Effect::Styled(Style::BOLD));
            self.add(end - 2..end, Effect::Hidden);
        }
    }

    fn fixed_until(&mut self, closer: &'static str, from: usize) {
        if let Some(end) = self.after_near(closer, from) {
            self.add(from..end, Effect::Fixed);
        }
    }

    fn comment_until(&mut self, closer: &'static str, at: usize) {
        if let Some(end) = self.after(closer, at + 2) {
            self.conceal(at..end);
        }
    }

    /// Two bytes open it.
    fn enclosed(&mut self, at: usize, closer: &'static str, effect: Effect) {
        if let Some(end) = self.after(closer, self.source.ceil_char_boundary(at + 2)) {
            self.add(at..end, effect);
        }
    }
}
