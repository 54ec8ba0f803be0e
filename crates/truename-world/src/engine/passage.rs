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
    /// Whether it holds words that another player wrote. No line of it may look like the start of
    /// another.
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
            '\n' => Some('\n'),
            _ if letter.is_control() => None,
            _ => Some(letter),
        });
        Self { text: printable.collect(), ..Self::default() }
    }

    /// Its lines, wrapped to a width. What was indented hangs, and speech goes on after a bar.
    #[doc(hidden)]
    pub fn wrapped(&self, width: usize) -> Vec<String> {
        if self.is_speech {
            return wrap(&self.text, width, "  | ");
        }
        let mut lines = Vec::new();
        for line in self.text.split('\n') {
            let indent = &line[..line.len() - line.trim_start().len()];
            let hanging = if indent.is_empty() { String::new() } else { format!("{indent}    ") };
            lines.extend(wrap(line, width, &hanging));
        }
        lines
    }

    /// Its text in pieces, each with the styles that it has throughout.
    pub fn runs(&self) -> Vec<(&str, Vec<Style>)> {
        let ends = self.styles.iter().flat_map(|(span, _)| [span.start, span.end]);
        let mut cuts: Vec<usize> = ends.chain([0, self.text.len()]).collect();
        cuts.sort_unstable();
        cuts.dedup();
        // The run from each cut to the next has these styles.
        let mut styles = vec![Vec::new(); cuts.len()];
        for (span, style) in &self.styles {
            let first = cuts.partition_point(|&cut| cut < span.start);
            let end = cuts.partition_point(|&cut| cut < span.end);
            for own in &mut styles[first..end.max(first)] {
                own.push(*style);
            }
        }
        let runs = cuts.windows(2).zip(styles);
        runs.filter_map(|(cut, styles)| Some((self.text.get(cut[0]..cut[1])?, styles))).collect()
    }

    /// The same with its styles, and bold for a title, as a terminal's codes in its text.
    #[must_use]
    pub fn for_a_terminal(&self) -> Self {
        let mut text = String::with_capacity(self.text.len());
        for (run, mut styles) in self.runs() {
            if self.is_heading {
                styles.push(Style::Bold);
            }
            let codes = styles.into_iter().map(terminal_code).collect::<Vec<_>>().join(";");
            // Each line has its own codes, so that no style runs on over a line break.
            for line in run.split_inclusive('\n') {
                let (words, space) = line.split_at(line.trim_end().len());
                if codes.is_empty() || words.is_empty() {
                    text += line;
                } else {
                    text.extend(["\x1b[", &codes, "m", words, "\x1b[0m", space]);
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

fn wrap(text: &str, width: usize, hanging: &str) -> Vec<String> {
    let options = textwrap::Options::new(width).subsequent_indent(hanging);
    textwrap::wrap(text, options).into_iter().map(String::from).collect()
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
