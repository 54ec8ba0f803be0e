//! Text for a player, and how it is laid out.

use std::ops::Range;

use crate::state::Style;

/// Some bytes of a text, and a style that they have.
pub type Styled = (Range<usize>, Style);

/// Some text for a player, which starts on a new line. It is not wrapped, and holds no control
/// characters but line breaks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Passage {
    /// The text.
    pub text: String,
    /// Whether it is a title, such as a room's name.
    pub is_heading: bool,
    /// Whether it holds words that another player wrote. No line of it may look like the start of another.
    pub is_speech: bool,
    /// Its emphasis and colours, the outer before the inner.
    pub styles: Vec<Styled>,
    /// Whether a client that can should wait for a key before it shows any more.
    pub pauses: bool,
}

impl Passage {
    /// Some text, without its control characters.
    pub fn plain(text: &str) -> Self {
        // Nearly all text is like this, and need not be copied letter by letter.
        if text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
            return Self { text: text.to_owned(), ..Self::default() };
        }
        let printable = text.chars().filter_map(|letter| match letter {
            '\t' => Some(' '),
            _ => (letter == '\n' || !letter.is_control()).then_some(letter),
        });
        Self { text: printable.collect(), ..Self::default() }
    }

    /// Its lines, wrapped to a width. What was indented hangs, and speech goes on after a bar.
    #[doc(hidden)]
    pub fn wrapped(&self, width: usize) -> Vec<String> {
        if self.is_speech {
            let options = textwrap::Options::new(width).subsequent_indent("  | ");
            return textwrap::wrap(&self.text, options).into_iter().map(String::from).collect();
        }
        let lines = self.text.split('\n').flat_map(|line| {
            let indent = &line[..line.len() - line.trim_start().len()];
            let hanging = if indent.is_empty() { String::new() } else { format!("{indent}    ") };
            let options = textwrap::Options::new(width).subsequent_indent(&hanging);
            textwrap::wrap(line, options).into_iter().map(String::from).collect::<Vec<_>>()
        });
        lines.collect()
    }

    /// Its text in pieces, each with the styles that it has throughout.
    pub fn runs(&self) -> Vec<(&str, Vec<Style>)> {
        let ends = self.styles.iter().flat_map(|(span, _)| [span.start, span.end]);
        let mut cuts: Vec<usize> = ends.chain([0, self.text.len()]).collect();
        cuts.sort_unstable();
        cuts.dedup();
        let run = |cut: &[usize]| {
            let styles = self.styles.iter().filter(|(span, _)| span.contains(&cut[0]));
            Some((self.text.get(cut[0]..cut[1])?, styles.map(|(_, style)| *style).collect()))
        };
        cuts.windows(2).filter_map(run).collect()
    }

    /// The same with its styles, and bold for a title, as a terminal's codes in its text.
    #[must_use]
    pub fn for_a_terminal(&self) -> Self {
        let mut text = String::with_capacity(self.text.len());
        for (run, styles) in self.runs() {
            let styles = styles.into_iter().chain(self.is_heading.then_some(Style::Bold));
            let codes = styles.map(terminal_code).collect::<Vec<_>>().join(";");
            for line in run.split_inclusive('\n') {
                let words = line.trim_end();
                match codes.is_empty() || words.is_empty() {
                    true => text += line,
                    false => {
                        text.extend(["\x1b[", &codes, "m", words, "\x1b[0m", &line[words.len()..]])
                    }
                }
            }
        }
        Self { text, styles: Vec::new(), ..*self }
    }

    /// A title.
    pub fn heading(text: &str) -> Self {
        Self { is_heading: true, ..Self::plain(text) }
    }
}

fn terminal_code(style: Style) -> &'static str {
    match style {
        Style::Bold => "1",
        Style::Italic => "3",
        Style::Red => "31",
        Style::Green => "32",
        Style::Yellow => "33",
        Style::Blue => "34",
        Style::Magenta => "35",
        Style::Cyan => "36",
    }
}
