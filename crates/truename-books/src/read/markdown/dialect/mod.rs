//! The syntax that other programs add to Markdown, and that its parser takes for text.
//!
//! Obsidian has comments, tags and fields. Jekyll, Hugo, MkDocs, Homebrewery and Foundry have their
//! own tags. The reader calls [`Dialect::scan_line`] at the start of each line, and
//! [`Dialect::scan`] at each byte that may open something. What they find becomes a few [`Zone`]s,
//! which say what to do with some bytes of the file, and may reach over many paragraphs.
//!
//! ```text
//! [Bane]{.spell}  ->  0..1 is hidden, 1..5 is marked as a spell, and 5..14 is hidden
//! ```

mod brackets;
mod lookahead;
mod obsidian;
mod templates;

use std::ops::Range;

use truename::rules::Role;

use self::lookahead::Lookahead;
use crate::document::Style;
use crate::read::html::StyleSheets;

/// Two pairs of asterisks that are farther apart than this have nothing to do with each other.
const LONGEST_LOOSE_BOLD: usize = 60;

/// What becomes of the text in a zone.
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
    /// Set in a further style.
    Styled(Style),
    /// In the link at this place among the document's.
    Linked(u32),
    /// In a link to the address at these bytes, which is not yet among the document's.
    Addressed(Range<usize>),
    /// A label, or a reference that the author has marked.
    Role(Role),
}

/// Some bytes of the file that are not plain text.
pub struct Zone {
    pub span: Range<usize>,
    pub effect: Effect,
}

impl Zone {
    /// Whether a mark at this byte is the one that ends it.
    fn closes_at(&self, at: usize) -> bool {
        self.effect == Effect::Fixed && (at + 1..=at + 2).contains(&self.span.end)
    }

    fn hides(&self, at: usize) -> bool {
        matches!(self.effect, Effect::Hidden | Effect::Template) && self.span.contains(&at)
    }
}

/// Lines that only make room or end a page, in Homebrewery, GM Binder and MkDocs.
const SPACING_LINES: [&str; 8] =
    ["\\page", "\\pagebreak", "\\pagebreakNum", "\\column", "\\columnbreak", ":", "::", "///"];

/// What begins a box or a tab, in MkDocs, Docusaurus and pandoc.
const BOX_MARKS: [&str; 6] = ["!!! ", "??? ", "???+ ", "=== \"", ":::", "/// "];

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
    /// Whether the file has any `::`. Most have none, and need not be searched for Dataview's keys.
    has_fields: bool,
    ahead: Lookahead<'a>,
    sheets: &'a StyleSheets<'a>,
    /// The zones that have not yet ended, with some that have not yet begun.
    pub zones: Vec<Zone>,
    /// The comments and hidden blocks so far, which a program that does not know them would show.
    pub concealed: Vec<Range<usize>>,
    /// Whether braces are a heading's, and so not to be hidden here.
    pub is_in_heading: bool,
}

impl<'a> Dialect<'a> {
    pub fn new(source: &'a str, sheets: &'a StyleSheets<'a>, is_vault: bool) -> Self {
        Self {
            source,
            is_vault,
            has_fields: source.contains("::"),
            ahead: Lookahead::new(source),
            sheets,
            zones: Vec::new(),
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

    /// Hides the marks at the ends of `whole`, and gives an effect to the `words` between them.
    pub fn add_between_marks(&mut self, whole: Range<usize>, words: Range<usize>, effect: Effect) {
        self.add(whole.start..words.start, Effect::Hidden);
        self.add(words.end..whole.end, Effect::Hidden);
        self.add(words, effect);
    }

    /// Whether a byte is in a comment or a template's tag.
    pub fn hides_byte(&self, at: usize) -> bool {
        self.zones.iter().any(|zone| zone.hides(at))
    }

    /// Whether all of some bytes are in one, but for spaces at their end.
    pub fn hides_all(&self, span: &Range<usize>) -> bool {
        let mut hiding = self.zones.iter().filter(|zone| zone.hides(span.start));
        hiding.any(|zone| self.source[zone.span.end.min(span.end)..span.end].trim().is_empty())
    }

    /// The next place after `at` where a zone begins or ends, or else `limit`.
    pub fn next_edge(&self, at: usize, limit: usize) -> usize {
        let edges = self.zones.iter().flat_map(|zone| [zone.span.start, zone.span.end]);
        edges.filter(|&edge| edge > at).fold(limit, usize::min)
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
        // Nearly every line begins so, and its end need not be found.
        if rest.starts_with(char::is_alphanumeric) || rest.starts_with("**") {
            return self.line_field(at);
        }
        let end = self.ahead.line_end(at);
        let line = &self.source[at..end];
        let defines_abbreviation = line.starts_with("*[") && line.contains("]:");
        if BOX_MARKS.iter().any(|mark| rest.starts_with(mark)) {
            self.box_line(at, end);
        } else if line.starts_with("--8<--") {
            // MkDocs puts another file here.
            self.add(at..end, Effect::Template);
        } else if SPACING_LINES.contains(&line) || defines_abbreviation {
            self.add(at..end, Effect::Hidden);
        } else {
            self.line_field(at);
        }
    }

    /// Notes any syntax that begins at this byte.
    pub fn scan(&mut self, at: usize) {
        let before = &self.source[..at];
        match self.source.as_bytes()[at..] {
            [b'<', ..] => self.angle_bracket(at),
            [b'{', ..] => self.brace(at),
            [b'$' | b'`', ..] => self.unseen_maths_or_code(at),
            // LaTeX's maths.
            [b'(', ..] if before.ends_with('\\') => self.fixed_until("\\)", at),
            [b'[', ..] if before.ends_with('\\') => self.fixed_until("\\]", at),
            [b'[', b'!', ..] => self.callout(at),
            [b'[', ..] => self.brackets(at),
            [b'(', ..] => self.inline_field(at, ")"),
            [b'%', b'%', ..] => self.comment(at),
            // The end of one of Homebrewery's boxes.
            [b'}', b'}', ..] if self.follows_space(at) => self.add(at..at + 2, Effect::Hidden),
            [b'#', ..] if self.follows_space(at) || before.ends_with(BEFORE_TAGS) => self.tag(at),
            [b'@', next, ..] if next.is_ascii_alphabetic() => self.at_sign(at),
            // A footnote within a line, which is shown in its brackets.
            [b'^', b'[', ..] => self.add(at..at + 1, Effect::Hidden),
            [b'^', ..] if self.follows_space(at) => self.block_id(at),
            [b'*', b'*', ..] if self.follows_space(at) => self.loose_bold(at),
            [b'=', b'=', next, ..] if next != b'=' && next != b' ' => self.highlight(at),
            // Homebrewery's `**Term:** :: meaning`.
            [b':', b':', b' ', ..] if before.ends_with(":** ") => {
                self.add(at..at + 3, Effect::Hidden)
            }
            [b':', next, ..] if next.is_ascii_lowercase() && self.follows_space(at) => {
                self.emoji(at)
            }
            _ => {}
        }
    }

    fn angle_bracket(&mut self, at: usize) {
        match self.source.as_bytes()[at + 1..] {
            [b'!', b'-', b'-', ..] => self.enclosed(at, "-->", Effect::Hidden),
            [b'%', ..] => self.enclosed(at, "%>", Effect::Template),
            // It is nearly a tag, and some program may take it for one.
            [next, ..] if next.is_ascii_alphabetic() => {
                if let Some(end) = self.ahead.after_in_line(">", at) {
                    self.add(at..end, Effect::Fixed);
                }
            }
            _ => {}
        }
    }

    fn brace(&mut self, at: usize) {
        let before = &self.source[..at];
        match self.source.as_bytes()[at + 1..] {
            [b'%', ..] => self.liquid(at),
            [b'{', ..] => self.double_braces(at),
            // Jinja's comment, and CriticMarkup's.
            [b'#', b' ', ..] => self.comment_until("#}", at),
            [b'>', b'>', ..] => self.comment_until("<<}", at),
            // A tag of 5etools.
            [b'@', ..] => self.fixed_until("}", at + 1),
            _ if before.ends_with("\\begin") => self.enclosed(at, "\\end{", Effect::Fixed),
            _ if self.is_in_heading => {}
            [b':' | b'.' | b'#', ..] => self.attribute_list(at),
            // After a picture or a link.
            _ if before.ends_with(')') => self.attribute_list(at),
            _ => {}
        }
    }

    /// Maths and code that the parser has not seen as such: in HTML, or over empty lines.
    fn unseen_maths_or_code(&mut self, at: usize) {
        if self.zones.iter().any(|zone| zone.closes_at(at)) {
            return;
        }
        match self.source.as_bytes()[at..] {
            [b'`', ..] => self.fixed_until("`", at + 1),
            [b'$', b'$', ..] => self.fixed_until("$$", at + 2),
            // Before a digit it is a price.
            [b'$', next, ..] if next.is_ascii_alphabetic() || next == b'\\' => {
                self.fixed_until("$", at + 1)
            }
            _ => {}
        }
    }

    /// `:crossed-swords:`, which many programs draw as a picture.
    fn emoji(&mut self, at: usize) {
        let end = self.word_end(at + 1, "-_");
        if self.source[end..].starts_with(':') {
            self.add(at..end + 1, Effect::Opaque);
        }
    }

    /// `**Red. **The` or `**1-**Take`, which is bold to most programs and not to the parser.
    fn loose_bold(&mut self, at: usize) {
        let Some(end) = self.ahead.after_in_line("**", at + 2) else { return };
        let words = &self.source[at + 2..end - 2];
        if words.len() >= LONGEST_LOOSE_BOLD {
            return;
        }
        // In `2 ** 3 ** 4` they are signs.
        if words.starts_with(char::is_alphanumeric) || words.contains(char::is_alphabetic) {
            self.add_between_marks(at..end, at + 2..end - 2, Effect::Styled(Style::BOLD));
        }
    }

    fn fixed_until(&mut self, closer: &'static str, from: usize) {
        if let Some(end) = self.ahead.after_near(closer, from) {
            self.add(from..end, Effect::Fixed);
        }
    }

    fn comment_until(&mut self, closer: &'static str, at: usize) {
        if let Some(end) = self.ahead.after(closer, at + 2) {
            self.conceal(at..end);
        }
    }

    /// Gives an effect to all from an opener of two bytes to its closer, if it has one.
    fn enclosed(&mut self, at: usize, closer: &'static str, effect: Effect) {
        if let Some(end) = self.ahead.after(closer, self.source.ceil_char_boundary(at + 2)) {
            self.add(at..end, effect);
        }
    }
}
