//! Writing the Markdown that a Word file or a spreadsheet becomes.

use truename::names::collapse_spaces;

use super::attributes::{Attributes, QUOTES};

#[derive(Default)]
pub struct Composed {
    text: String,
    landmarks: Vec<(usize, String)>,
}

impl Composed {
    /// Says where in the original file the next blocks come from.
    pub fn landmark(&mut self, place: String) {
        self.landmarks.push((self.text.len(), place));
    }

    pub fn heading(&mut self, level: usize, name: &str, attributes: &Attributes) {
        let mut parts: Vec<String> = attributes.id.iter().map(|id| format!("#{id}")).collect();
        parts.extend(attributes.classes.iter().map(|class| format!(".{class}")));
        // Names are compared by their words, so these marks can give way to harmless ones.
        let quotable = |value: &str| value.replace(QUOTES, "'").replace('{', "(").replace('}', ")");
        let pairs = attributes.pairs.iter();
        parts.extend(pairs.map(|(key, value)| format!("{key}=\"{}\"", escape(&quotable(value)))));
        let name = escape(&collapse_spaces(name));
        let line = match parts.is_empty() {
            true => name.replace('{', "(").replace('}', ")"),
            false => format!("{name} {{{}}}", collapse_spaces(&parts.join(" "))),
        };
        self.block(&format!("{} {line}", "#".repeat(level.clamp(1, 6))));
    }

    pub fn block(&mut self, markdown: &str) {
        if !markdown.trim().is_empty() {
            self.text.extend([markdown.trim_end(), "\n\n"]);
        }
    }

    /// Adds a block with no empty line before it, as the later items of a list have.
    pub fn next_line(&mut self, markdown: &str) {
        self.text.pop();
        self.block(markdown);
    }

    pub fn finish(mut self) -> (String, Vec<(usize, String)>) {
        self.text.pop();
        (self.text, self.landmarks)
    }
}

/// Text that Markdown will show as it is, within a line.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for letter in text.chars() {
        escaped.extend("\\`*_[]<>&|#~{}".contains(letter).then_some('\\'));
        escaped.push(letter);
    }
    escaped
}

/// A line of escaped text that will not begin a list or underline a heading.
pub fn as_paragraph(line: &str) -> String {
    let line = line.trim_start();
    let (digits, rest) = line.split_at(line.bytes().take_while(u8::is_ascii_digit).count());
    let mut marks = rest.chars();
    let is_block = match marks.next() {
        Some('.' | ')') if !digits.is_empty() => marks.next().is_none_or(char::is_whitespace),
        Some('-' | '+' | '=') if digits.is_empty() => {
            !marks.next().is_some_and(char::is_alphanumeric)
        }
        _ => false,
    };
    if is_block { format!("{digits}\\{rest}") } else { line.to_owned() }
}
