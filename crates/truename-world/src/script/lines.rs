//! Finding a script's lines by their numbers, which is how the interpreter says where it is.

use std::ops::Range;

/// The bytes of each line of a text, without the space round it.
pub(super) struct Lines(Vec<Range<usize>>);

impl Lines {
    pub(super) fn new(text: &str) -> Self {
        let (mut spans, mut offset) = (Vec::new(), 0);
        for line in text.split('\n') {
            let content = line.trim_end();
            let indent = content.len() - content.trim_start().len();
            spans.push(offset + indent..offset + content.len());
            offset += line.len() + 1;
        }
        Self(spans)
    }

    /// Lines are counted from 1. One past the end is taken for the last.
    pub(super) fn span(&self, line: usize) -> Range<usize> {
        self.0[line.clamp(1, self.0.len()) - 1].clone()
    }
}
