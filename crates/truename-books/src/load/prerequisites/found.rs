//! A prerequisite line that has been found in a document, and is not yet parsed.

use std::ops::Range;

/// How a line stands to those around it.
#[derive(Clone, Copy, PartialEq)]
pub enum Joint {
    /// It is required.
    Apart,
    /// It is the first option of a choice of so many.
    Choice(usize),
    /// It is a further option of that choice.
    Option,
}

/// Some bytes of a document's text that are a prerequisite line.
pub struct FoundLine {
    pub paragraph: usize,
    /// The requirements.
    pub span: Range<usize>,
    /// The same, with their label.
    pub whole: Range<usize>,
    pub joint: Joint,
    /// If it is an item of a list, the places of the paragraphs of any list within it.
    pub sublist: Range<usize>,
}

impl FoundLine {
    pub fn unlabelled(paragraph: usize, span: Range<usize>) -> Self {
        Self { paragraph, whole: span.clone(), span, joint: Joint::Apart, sublist: 0..0 }
    }
}
