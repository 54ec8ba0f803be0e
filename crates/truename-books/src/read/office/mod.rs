//! What Word files and Excel workbooks share: each is a zip archive of XML parts.
//!
//! No part but the first has a fixed name. Each is found by the relations of another:
//!
//! ```text
//! _rels/.rels                   officeDocument -> word/document.xml
//! word/_rels/document.xml.rels  styles         -> word/styles.xml
//! ```

mod error;
mod package;
pub mod xml;

pub use self::error::{OfficeError, Program};
pub use self::package::{Package, Relations};

/// Whether a superscript only ends an ordinal, as in `2nd`. Office raises these as they are typed,
/// and they are still part of the word.
pub fn is_ordinal_suffix(before: &str, raised: &str) -> bool {
    let is_suffix = |suffix: &&str| raised.trim_end().eq_ignore_ascii_case(suffix);
    before.ends_with(|letter: char| letter.is_ascii_digit())
        && ["st", "nd", "rd", "th"].iter().any(is_suffix)
}
