//! The tags of site generators, and of Homebrewery and Foundry.
//!
//! What a template would put in a page is not known here. So its tags are left out, with any text
//! that hangs on them, which may be meant only for some readers.
//!
//! ```text
//! Row{% if gm %} to the wreck{% endif %} {{hidden now}} {{red fast}}  ->  Row   fast
//! ```

use std::ops::Range;

use super::{Dialect, Effect};
use crate::read::html::hides;

/// Liquid's blocks whose text may or may not be shown, or be shown elsewhere, each with its end.
const UNCERTAIN_BLOCKS: [(&str, &str); 4] =
    [("if", "endif"), ("unless", "endunless"), ("case", "endcase"), ("capture", "endcapture")];

/// Homebrewery's classes for what belongs to a printed page, and not to the text on it.
const PAGE_FURNITURE: [&str; 3] = ["pageNumber", "footnote", "watermark"];

impl Dialect<'_> {
    /// Jekyll's `{% tag %}`.
    pub(super) fn liquid(&mut self, at: usize) {
        let Some(end) = self.ahead.after("%}", at + 2) else { return };
        let name = first_word(&self.source[at + 2..end]);
        if name == "comment" {
            return self.conceal(at..self.liquid_end(name, end));
        }
        if let Some((_, closer)) = UNCERTAIN_BLOCKS.iter().find(|(opener, _)| *opener == name)
            && self.ahead.after(closer, end).is_some()
        {
            return self.add(at..self.liquid_end(name, end), Effect::Template);
        }
        self.add(at..end, Effect::Template);
        if name == "highlight" {
            self.enclosed(at, "endhighlight", Effect::Opaque);
        }
    }

    /// The end of the tag that closes a block, or else of the file.
    fn liquid_end(&self, name: &str, from: usize) -> usize {
        let mut depth = 1;
        for (offset, _) in self.source[from..].match_indices("{%") {
            let start = from + offset + 2;
            let word = first_word(&self.source[start..]);
            if word == name {
                depth += 1;
            } else if word.strip_prefix("end") == Some(name) {
                depth -= 1;
            }
            if depth == 0 {
                return self.source[start..]
                    .find("%}")
                    .map_or(self.source.len(), |at| start + at + 2);
            }
        }
        self.source.len()
    }

    /// `{{ value }}` is a template's. `{{note` begins one of Homebrewery's boxes, and
    /// `{{note some words}}` is one within a line.
    pub(super) fn double_braces(&mut self, at: usize) {
        match self.ahead.after_in_line("}}", at + 2) {
            Some(end) => self.braces_within_line(at, end),
            None => self.braces_over_lines(at),
        }
    }

    fn braces_within_line(&mut self, at: usize, end: usize) {
        let inside = &self.source[at + 2..end - 2];
        let classes = classes_in(inside);
        // One bare word, as in `{{title}}`, is a template's too.
        let is_one_word = classes == inside && !classes.contains([',', ':']);
        if self.hides_text(classes) {
            self.conceal(at..end);
        } else if is_one_word || !classes.starts_with(char::is_alphabetic) {
            self.add(at..end, Effect::Template);
            self.shortcode_body(at, end);
        } else {
            self.add_between_marks(at..end, at + 2 + classes.len()..end - 2, Effect::Opaque);
        }
    }

    fn braces_over_lines(&mut self, at: usize) {
        let line_end = self.ahead.line_end(at);
        let inside = &self.source[at + 2..line_end];
        let classes = classes_in(inside);
        if self.hides_text(classes) {
            let opens = |line: &str| line.starts_with("{{") && !line.contains("}}");
            self.conceal(at..self.block_end(line_end, opens, |line| line == "}}"));
        } else if inside.is_empty() || classes.starts_with(char::is_alphabetic) {
            self.add(at..at + 2 + classes.len(), Effect::Hidden);
        } else {
            self.enclosed(at, "}}", Effect::Template);
        }
    }

    /// Whether any of Homebrewery's classes and styles, with commas between them, hides its text.
    fn hides_text(&self, classes: &str) -> bool {
        let is_hiding =
            |name| hides(name) || self.sheets.hides_class(name) || PAGE_FURNITURE.contains(&name);
        classes.starts_with(char::is_alphabetic) && classes.split(',').any(is_hiding)
    }

    /// Hugo reads no Markdown between `{{< name >}}` and `{{< /name >}}`.
    fn shortcode_body(&mut self, at: usize, start: usize) {
        let name = first_word(&self.source[at + 2..start]);
        if self.source[at + 2..].starts_with(['<', '%'])
            && !name.is_empty()
            && let Some(closer) = self.ahead.after(" /", start)
            && ["{{< /", "{{% /"].iter().any(|own| self.source[..closer].ends_with(own))
            && first_word(&self.source[closer..]) == name
        {
            let body = start..closer - "{{< /".len();
            if name == "comment" { self.conceal(body) } else { self.add(body, Effect::Fixed) }
        }
    }

    /// `!!! note "Title"` or `::: note`, which begins a box or a tab.
    pub(super) fn box_line(&mut self, at: usize, end: usize) {
        let line = &self.source[at..end];
        let words = line.trim_start_matches(['!', '?', '+', '=', ':', '/', ' ']);
        let braces = words.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
        if line.starts_with(":::")
            && (self.sheets.hides_class(words) || braces.is_some_and(|own| self.is_hiding(own)))
        {
            let opens = |line: &str| line.starts_with(":::") && !is_bare_fence(line);
            return self.conceal(at..self.block_end(end, opens, is_bare_fence));
        }
        let title = if braces.is_some() { 0..0 } else { box_title(line, words) };
        self.add_between_marks(at..end, at + title.start..at + title.end, Effect::Title);
    }

    /// The end of the line that closes a block, in which others may lie, or else of the file.
    fn block_end(&self, from: usize, opens: fn(&str) -> bool, closes: fn(&str) -> bool) -> usize {
        let (mut depth, mut end) = (1, from);
        for line in self.source[from..].split_inclusive('\n') {
            if opens(line.trim()) {
                depth += 1;
            } else if closes(line.trim()) {
                depth -= 1;
            }
            if depth == 0 {
                return end + line.trim_end().len();
            }
            end += line.len();
        }
        end
    }

    /// Foundry's `@UUID[code]{words}`, or a citation.
    pub(super) fn at_sign(&mut self, at: usize) {
        let mut code_end = self.word_end(at + 1, "-_");
        if self.source[code_end..].starts_with('[')
            && let Some(closed) = self.ahead.after_in_line("]", code_end)
        {
            code_end = closed;
            if self.source[code_end..].starts_with('{')
                && let Some(end) = self.ahead.after_in_line("}", code_end)
            {
                return self.add_between_marks(at..end, code_end + 1..end - 1, Effect::Opaque);
            }
        }
        self.add(at..code_end, Effect::Opaque);
    }
}

/// What stands in double braces before the first space.
fn classes_in(inside: &str) -> &str {
    inside.split(' ').next().unwrap_or_default()
}

/// The bytes of a box's first line that are its title, where `words` are all that follow its marks.
/// One word alone only says what sort of box it is.
fn box_title(line: &str, words: &str) -> Range<usize> {
    match line.find(['"', '[']) {
        Some(open) if line[open + 1..].ends_with(['"', ']']) => open + 1..line.len() - 1,
        _ if words.contains(' ') => line.len() - words.len()..line.len(),
        _ => 0..0,
    }
}

/// The name at the start of a tag.
fn first_word(tag: &str) -> &str {
    let tag = tag.trim_start_matches(['-', ' ', '<', '%']);
    &tag[..tag.find(|letter: char| !letter.is_ascii_alphanumeric()).unwrap_or(tag.len())]
}

/// Whether a line is such as `:::`, which ends a box.
fn is_bare_fence(line: &str) -> bool {
    line.len() > 2 && line.bytes().all(|byte| byte == b':')
}
