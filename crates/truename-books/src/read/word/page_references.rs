//! The bookmarks by which truename knows its own work in a Word file.
//!
//! A heading that is linked to has one such as `_tn_dodge`. A page reference to it, with its words,
//! lies in one such as `_tn12_dodge`. The reader leaves those words out, or `Dodge (p. 4)` would be
//! a feat with a choice. Word hides a bookmark whose name begins with `_`.

use super::line::{Checkpoint, TextLine};
use crate::read::office::xml::Element;

const PREFIX: &str = "_tn";
pub const HEADING_PREFIX: &str = "_tn_";

/// The most characters that the wording of a page reference may have.
pub const LONGEST_WORDING: usize = 24;

/// With a space and the page's number. Anything longer holds words that the author has typed in.
const LONGEST_REFERENCE: usize = LONGEST_WORDING + 8;

/// Whether a name is one that truename gives to a heading.
pub fn is_of_heading(name: &str) -> bool {
    name.starts_with(HEADING_PREFIX)
        && name.bytes().all(|one| one.is_ascii_alphanumeric() || one == b'_')
}

/// The name for a page reference to a heading's bookmark. `number` tells it from all others.
pub fn name(number: u32, cited: &str) -> String {
    format!("{PREFIX}{number}_{}", cited.strip_prefix(HEADING_PREFIX).unwrap_or(cited))
}

/// The heading's bookmark that is cited, if this is the name of a page reference.
pub fn cited_by(name: &str) -> Option<String> {
    let (number, rest) = name.strip_prefix(PREFIX)?.split_once('_')?;
    number.parse::<u32>().ok()?;
    Some(format!("{HEADING_PREFIX}{rest}"))
}

/// The page reference that is being read: its bookmark's id, and where its words begin.
#[derive(Default)]
pub struct OpenReference(Option<(String, Checkpoint)>);

impl OpenReference {
    /// Takes the start of any bookmark.
    pub fn start(&mut self, bookmark: Element, line: &TextLine) {
        if bookmark.attribute("name").and_then(cited_by).is_some() {
            self.0 = bookmark.attribute("id").map(|id| (id.to_owned(), line.checkpoint()));
        }
    }

    /// Takes the end of any bookmark. If it is a page reference's, its words leave the line.
    pub fn end(&mut self, bookmark: Element, line: &mut TextLine) {
        if let Some((_, start)) = self.0.take_if(|(id, _)| bookmark.attribute("id") == Some(id))
            && line.since(start).chars().count() <= LONGEST_REFERENCE
        {
            line.rewind(start);
        }
    }
}
