//! Replacing some bytes of a text, and copying the rest.

use std::ops::Range;

/// Some bytes of a text, and what takes their place.
#[derive(Clone)]
pub struct Splice {
    pub bytes: Range<usize>,
    pub text: String,
}

impl Splice {
    pub fn removal(bytes: Range<usize>) -> Self {
        Self { bytes, text: String::new() }
    }
}

/// A whole text with its splices, which may be in any order.
pub fn spliced(source: &str, mut splices: Vec<Splice>) -> String {
    splices.sort_by_key(|splice| (splice.bytes.start, splice.bytes.end));
    spliced_span(source, 0..source.len(), &splices)
}

/// A part of a text with its splices, which are in order. Of two that overlap the later is dropped,
/// unless it is a removal: what that hides must never be left in.
pub fn spliced_span<'a>(
    source: &str,
    span: Range<usize>,
    splices: impl IntoIterator<Item = &'a Splice>,
) -> String {
    // Links make most texts a little longer.
    let mut result = String::with_capacity(span.len() * 5 / 4);
    let mut copied = span.start;
    for Splice { bytes, text } in splices {
        if bytes.end > span.end {
            continue;
        }
        if bytes.start >= copied {
            result.extend([&source[copied..bytes.start], text]);
            copied = bytes.end;
        } else if text.is_empty() {
            copied = copied.max(bytes.end);
        }
    }
    result + &source[copied..span.end]
}
