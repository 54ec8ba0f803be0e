//! The character style that a link's words are given.
//!
//! LibreOffice 7 leaves a link out of a PDF unless its first run names a character style. Word's
//! *Default Paragraph Font* is one, and it changes nothing.

use crate::read::office::OfficeError;
use crate::read::office::xml::{Element, Tree};

const USUAL_ID: &str = "DefaultParagraphFont";

pub struct PlainStyle {
    pub id: String,
    /// The styles with this one added, if they lacked it. Word takes it for granted anyway.
    pub new_styles: Option<String>,
}

impl PlainStyle {
    /// Finds it in the XML of a document's styles. Its id depends on Word's language.
    pub fn of(styles: &str) -> Result<Self, OfficeError> {
        let tree = Tree::parse(styles)?;
        let mut plain = tree.root().all("style").filter(|style| is_plain(*style));
        if let Some(id) = plain.find_map(|style| style.attribute_text("styleId")) {
            return Ok(Self { id: id.into_owned(), new_styles: None });
        }
        let new_styles = tree.root().children().last().map(|last| added_after(last, styles));
        Ok(Self { id: USUAL_ID.to_owned(), new_styles })
    }
}

fn is_plain(style: Element) -> bool {
    let name = style.value(&["name"]).unwrap_or_default();
    style.attribute("styleId") == Some(USUAL_ID)
        || name.eq_ignore_ascii_case("Default Paragraph Font")
        || (style.attribute("type") == Some("character") && style.has_flag("default"))
}

/// The XML of the styles, with the plain one after one of their elements.
fn added_after(element: Element, styles: &str) -> String {
    let w = element.prefix(styles);
    let (before, after) = styles.split_at(element.bytes().end);
    format!(
        "{before}<{w}style {w}type=\"character\" {w}default=\"1\" {w}styleId=\"{USUAL_ID}\">\
         <{w}name {w}val=\"Default Paragraph Font\"/><{w}semiHidden/></{w}style>{after}"
    )
}
