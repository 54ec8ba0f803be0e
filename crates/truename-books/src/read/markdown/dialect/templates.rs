//! The tags of site generators, and of Homebrewery, Foundry and 5etools.

use super::{Dialect, Effect};
use crate::read::html::hides;

/// The ends of Liquid's blocks whose text may or may not be shown, or be shown elsewhere.
const UNCERTAIN_ENDS: [&str; 4] = ["endif", "endunless", "endcase", "endcapture"];

/// Homebrewery's classes for what belongs to a printed page, and not to the text on it.
const PAGE_FURNITURE: [&str; 3] = ["pageNumber", "footnote", "watermark"];

impl Dialect<'_> {
    /// Jekyll's `{% tag %}`.
    pub(super) fn liquid(&mut self, at: usize) {
        let Some(end) = self.after("%}", at + 2) else { return };
        let name = first_word(&self.source[at + 2..end]);
        let closer = UNCERTAIN_ENDS.into_iter().find(|own| own.strip_prefix("end") == Some(name));
        match name {
            "comment" => self.conceal(at..self.liquid_end("comment", end)),
            _ if closer.is_some_and(|closer| self.after(closer, end).is_some()) => {
                self.add(at..self.liquid_end(name, end), Effect::Template);
            }
            _ => {
                self.add(at..end, Effect::Template);
                if name == "highlight" {
                    self.enclosed(at, "endhighlight", Effect::Opaque);
                }
            }
        }
    }

    /// The end of the tag that closes a block, or else of the file.
    fn liquid_end(&self, name: &str, from: usize) -> usize {
        let mut depth = 1;
        for (offset, _) in self.source[from..].match_indices("{%") {
            let rest = &self.source[from + offset + 2..];
            let word = first_word(rest);
            depth += i32::from(word == name) - i32::from(word.strip_prefix("end") == Some(name));
            if depth == 0 {
                return self.source.len()
                    - rest.split_once("%}").map_or(0, |(_, after)| after.len());
            }
        }
        self.source.len()
    }

    /// `{{ value }}` is a template's. `{{note` begins one of Homebrewery's boxes, and
    /// `{{note some words}}` is one within a line.
    pub(super) fn double_braces(&mut self, at: usize) {
        let is_named = self.source[at + 2..].starts_with(|first: char| first.is_alphabetic());
        let closed = self.after_in_line("}}", at + 2);
        let end = closed.map_or_else(|| self.line_end(at), |closed| closed - 2);
        let names_end = self.source[at..end].find(' ').map_or(end, |space| at + space);
        let names = &self.source[at + 2..names_end];
        let hides_text =
            |name| hides(name) || self.sheets.hides_class(name) || PAGE_FURNITURE.contains(&name);
        let is_hidden = is_named && names.split(',').any(hides_text);
        match closed {
            Some(closed) if is_hidden => self.conceal(at..closed),
            Some(closed) if !is_named || (names_end == end && !names.contains([',', ':'])) => {
                self.add(at..closed, Effect::Template);
                self.shortcode_body(at, closed);
            }
            Some(closed) => {
                self.add(at..names_end, Effect::Hidden);
                self.add(names_end..end, Effect::Opaque);
                self.add(end..closed, Effect::Hidden);
            }
            None if is_hidden => {
                let opens = |line: &str| line.starts_with("{{") && !line.contains("}}");
                self.conceal(at..self.block_end(end, opens, |line| line == "}}"));
            }
            None if is_named || end == at + 2 => self.add(at..names_end, Effect::Hidden),
            None => self.enclosed(at, "}}", Effect::Template),
        }
    }

    /// Hugo reads no Markdown between `{{< name >}}` and `{{< /name >}}`.
    fn shortcode_body(&mut self, at: usize, start: usize) {
        let name = first_word(&self.source[at + 2..start]);
        if self.source[at + 2..].starts_with(['<', '%'])
            && !name.is_empty()
            && let Some(closer) = self.after(" /", start)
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
        let title = match line.find(['"', '[']) {
            _ if braces.is_some() => end..end,
            Some(open) if line[open + 1..].ends_with(['"', ']']) => at + open + 1..end - 1,
            _ if words.contains(' ') => end - words.len()..end,
            _ => end..end,
        };
        self.add(at..title.start, Effect::Hidden);
        self.add(title.end..end, Effect::Hidden);
        self.add(title, Effect::Title);
    }

    /// The end of the line that closes a block, in which others may lie, or else of the file.
    fn block_end(&self, from: usize, opens: fn(&str) -> bool, closes: fn(&str) -> bool) -> usize {
        let (mut depth, mut end) = (1, from);
        for line in self.source[from..].split_inclusive('\n') {
            depth += i32::from(opens(line.trim())) - i32::from(closes(line.trim()));
            if depth == 0 {
                return end + line.trim_end().len();
            }
            end += line.len();
        }
        end
    }

    /// Foundry's `@UUID[code]{words}`, or a citation.
    pub(super) fn at_sign(&mut self, at: usize) {
        let name_end = self.word_end(at + 1, "-_");
        let has_code = self.source[name_end..].starts_with('[');
        let code_end = if has_code { self.after_in_line("]", name_end) } else { None };
        let has_words = code_end.is_some_and(|end| self.source[end..].starts_with('{'));
        match code_end.filter(|_| has_words).zip(self.after_in_line("}", code_end.unwrap_or(at))) {
            Some((code_end, end)) => {
                self.add(at..code_end + 1, Effect::Hidden);
                self.add(code_end + 1..end - 1, Effect::Opaque);
                self.add(end - 1..end, Effect::Hidden);
            }
            None => self.add(at..code_end.unwrap_or(name_end), Effect::Opaque),
        }
    }
}

/// The name at the start of a tag.
fn first_word(tag: &str) -> &str {
    let tag = tag.trim_start_matches(['-', ' ', '<', '%']);
    &tag[..tag.find(|letter: char| !letter.is_ascii_alphanumeric()).unwrap_or(tag.len())]
}

fn is_bare_fence(line: &str) -> bool {
    line.len() > 2 && line.bytes().all(|byte| byte == b':')
}
