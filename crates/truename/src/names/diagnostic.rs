//! A mistake in an author's file, as data.

use std::fmt;
use std::ops::{Deref, Range};

/// How much a [`Diagnostic`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Severity {
    /// The file cannot be used.
    Error,
    /// The file works, but probably not as its author meant.
    Warning,
}

/// One mistake: what is wrong, where, and how to mend it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Diagnostic {
    /// How much it matters.
    pub severity: Severity,
    /// A stable name for this kind of mistake, such as `unknown-key`.
    pub id: &'static str,
    /// What is wrong, in the author's terms.
    pub message: String,
    /// The file, as the author would name it.
    pub file: String,
    /// The bytes at fault in the file's decoded text, unless the whole file is.
    pub span: Option<Range<usize>>,
    /// Where it is in a file that has no such text, in words that follow the file's name: `:12`
    /// for a row of a spreadsheet, or `, under "Dodge"`.
    pub place: Option<String>,
    /// How to mend it.
    pub help: Option<String>,
}

impl Diagnostic {
    /// An error about a whole file.
    #[doc(hidden)]
    pub fn error(id: &'static str, file: impl Into<String>, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            id,
            message: message.into(),
            file: file.into(),
            span: None,
            place: None,
            help: None,
        }
    }

    /// Points at the bytes at fault.
    #[doc(hidden)]
    pub fn at(self, span: Range<usize>) -> Self {
        Self { span: Some(span), ..self }
    }

    /// Says how to mend it.
    #[doc(hidden)]
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// If a word processor or a web page has left its mark on the line at fault in `text`, which a
    /// parser would only call unexpected, says so.
    #[doc(hidden)]
    pub fn blame_pasting(self, text: &str) -> Self {
        let before = match &self.span {
            Some(span) => text.get(..span.start).unwrap_or_default(),
            None => "",
        };
        let line_start = before.trim_end_matches(|letter| letter != '\n').len();
        let line = text[line_start..].lines().next().unwrap_or_default();
        if line.contains(['“', '”', '‘']) {
            self.help("text goes between straight quotes (\"), and this line has curly ones")
        } else if line.contains(['\u{a0}', '\u{202f}', '\u{200b}', '\u{3000}']) {
            self.help("this line has a non-breaking or invisible space; type an ordinary one")
        } else if line.starts_with("```") {
            self.help("a Markdown fence is no part of the file; remove this line")
        } else {
            self
        }
    }

    /// Makes it a warning.
    #[doc(hidden)]
    pub fn as_warning(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }

    /// Shows it as a compiler would, with a line of its file's `text` and a caret. `colour` adds
    /// ANSI escape codes.
    #[cfg(feature = "render")]
    pub fn render(&self, path: &str, text: Option<&str>, colour: bool) -> String {
        use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};

        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let place = self.place.as_deref().unwrap_or_default().replace(char::is_control, " ");
        let title = level.primary_title(&self.message).id(self.id);
        let group = match (text, self.span.clone()) {
            (Some(text), Some(span)) => title.element(
                Snippet::source(text).path(path).annotation(AnnotationKind::Primary.span(span)),
            ),
            _ => title.element(Origin::path(format!("{path}{place}"))),
        };
        let is_unsafe = |letter: char| letter.is_control() && letter != '\n';
        let help = self.help.iter().map(|help| Level::HELP.message(help.replace(is_unsafe, " ")));
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        renderer.render(&[group.elements(help)])
    }
}

/// One line, such as ``world.toml: error[unknown-key]: there is no key `nmae` ``.
impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let severity = match self.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
        };
        let place = self.place.as_deref().unwrap_or_default();
        let line = format!("{}{place}: {severity}[{}]: {}", self.file, self.id, self.message);
        // The message may quote the author's file, which must not drive a terminal.
        out.write_str(&line.replace(char::is_control, " "))
    }
}

impl std::error::Error for Diagnostic {}

/// Why some files could not be loaded: all their mistakes, of which at least one is an error.
/// It derefs to a slice of them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Diagnostics(Vec<Diagnostic>);

impl From<Vec<Diagnostic>> for Diagnostics {
    fn from(all: Vec<Diagnostic>) -> Self {
        Self(all)
    }
}

impl From<Diagnostics> for Vec<Diagnostic> {
    fn from(all: Diagnostics) -> Self {
        all.0
    }
}

impl Deref for Diagnostics {
    type Target = [Diagnostic];

    fn deref(&self) -> &[Diagnostic] {
        &self.0
    }
}

impl IntoIterator for Diagnostics {
    type Item = Diagnostic;
    type IntoIter = std::vec::IntoIter<Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a> IntoIterator for &'a Diagnostics {
    type Item = &'a Diagnostic;
    type IntoIter = std::slice::Iter<'a, Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

/// A line for each.
impl fmt::Display for Diagnostics {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let lines: Vec<String> = self.0.iter().map(Diagnostic::to_string).collect();
        out.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Diagnostics {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_mistake_is_one_harmless_line() {
        let error = Diagnostic::error("unknown-key", "world.toml", "no key `a\u{1b}[2J\n`");
        let mut warning = Diagnostic::error("bad-row", "feats.csv", "no name").as_warning();
        warning.place = Some(":12".to_owned());
        assert_eq!(
            Diagnostics::from(vec![error, warning]).to_string(),
            "world.toml: error[unknown-key]: no key `a [2J `\nfeats.csv:12: warning[bad-row]: no name"
        );
    }
}
