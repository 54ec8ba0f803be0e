//! Text with its styles, whatever format it came from.

use std::ops::Range;

use crate::names::collapse_spaces;

/// What an author has said about some words, in the text itself.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Marking {
    /// The kind of entry that they name.
    pub kind: Option<String>,
    /// Hints that the entry must fit.
    pub hints: Vec<String>,
    /// The id of the entry that they mean, whatever they say.
    pub id: Option<String>,
}

/// What a [`Run`] is for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Role {
    /// Ordinary text.
    #[default]
    Prose,
    /// A label such as **Feats**. It is never linked, and says what follows it.
    Label,
    /// Text that is never linked, such as code.
    Opaque,
    /// A reference that the author has marked. It is never split.
    Marked(Box<Marking>),
}

/// Visible text in one style.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Run {
    /// Its bytes in the [`Passage`]'s text.
    pub span: Range<usize>,
    /// What it is for.
    pub role: Role,
    /// Whether it is in italics.
    pub italic: bool,
    /// Whether it is in a link already.
    pub linked: bool,
    /// Whether a style begins or ends just before it. No name reaches across such a place.
    pub after_markup: bool,
    /// The one character that its bytes stand for, as `&nbsp;` does.
    pub reads_as: Option<char>,
}

/// A paragraph, a table cell or a prerequisite line. Bytes that lie in no run are markup.
#[derive(Clone, Copy, Debug)]
pub struct Passage<'a> {
    /// The text that the runs point into, which may be a whole file.
    pub text: &'a str,
    /// The visible parts, in order.
    pub runs: &'a [Run],
}

impl Passage<'_> {
    /// What a reader sees of some of its bytes, on one line.
    #[doc(hidden)]
    pub fn visible(&self, span: Range<usize>) -> String {
        let mut visible = String::new();
        let first = self.runs.partition_point(|run| run.span.end <= span.start);
        for run in self.runs[first..].iter().take_while(|run| run.span.start < span.end) {
            let bytes = run.span.start.max(span.start)..run.span.end.min(span.end);
            match run.reads_as {
                Some(letter) => visible.push(letter),
                None => visible.push_str(self.text.get(bytes).unwrap_or_default()),
            }
        }
        collapse_spaces(&visible)
    }
}

impl Run {
    /// All of `text`, with no style.
    pub fn plain(text: &str) -> Self {
        Self { span: 0..text.len(), ..Self::default() }
    }
}
