//! What a drawing holds: pictures and text boxes, which are kept, and charts, which cannot be.

use truename::internal::collapse_spaces;

use super::line::Shown;
use super::runs::{Gathering, RunContext};
use super::{WordReader, chosen_alternative};
use crate::document::Picture;
use crate::read::office::xml::Element;

impl WordReader<'_> {
    pub fn drawing<'e>(
        &mut self,
        drawing: Element<'e>,
        run: &RunContext,
        into: &mut Gathering<'e>,
    ) {
        if !self.drawing_part(drawing, "", run, into) {
            self.builder.omit("a drawing", run.origin);
        }
    }

    /// Reads a part of a drawing, and says whether anything in it was accounted for.
    fn drawing_part<'e>(
        &mut self,
        element: Element<'e>,
        description: &str,
        run: &RunContext,
        into: &mut Gathering<'e>,
    ) -> bool {
        if is_hidden(element) {
            return true;
        }
        match element.name() {
            "txbxContent" => into.boxes.push(element),
            "blip" => self.picture(element.attribute("embed"), description, run, into),
            "imagedata" => self.picture(element.attribute("id"), description, run, into),
            "chart" => self.builder.omit("a chart", run.origin),
            "relIds" => self.builder.omit("a SmartArt diagram", run.origin),
            "rect" if element.attribute("hr") == Some("t") => into.line.has_rule = true,
            // WordArt.
            "textpath" if element.attribute("string").is_some() => {
                let words = element.attribute_text("string").unwrap_or_default();
                into.line.text(&words, &run.appearance, run.origin);
            }
            "AlternateContent" => {
                let Some(chosen) = chosen_alternative(element) else { return false };
                return self.drawing_part(chosen, description, run, into);
            }
            _ => return self.drawing_children(element, description, run, into),
        }
        true
    }

    /// A description is given once, and holds for all that lies within.
    fn drawing_children<'e>(
        &mut self,
        parent: Element<'e>,
        description: &str,
        run: &RunContext,
        into: &mut Gathering<'e>,
    ) -> bool {
        let own = parent.child("docPr").and_then(|about| about.attribute_text("descr"));
        let own = own.or(parent.attribute_text("alt"));
        let description = own.as_deref().unwrap_or(description);
        let mut is_accounted_for = false;
        for child in parent.children() {
            is_accounted_for |= self.drawing_part(child, description, run, into);
        }
        is_accounted_for
    }

    fn picture(
        &mut self,
        id: Option<&str>,
        description: &str,
        run: &RunContext,
        into: &mut Gathering,
    ) {
        let part = id.and_then(|id| self.part.relations.part(id)).unwrap_or_default();
        // Every picture in a group has a copy of its one description.
        let bytes = self.package.charge(description.len()).and_then(|()| self.package.bytes(&part));
        let bytes = match bytes {
            Ok(bytes) if bytes.is_empty() => {
                return self.builder.omit("a picture that is not in the file", run.origin);
            }
            Ok(bytes) => bytes,
            Err(_) => return self.builder.omit("a damaged or oversized picture", run.origin),
        };
        let Some(ending) = ending_of(&bytes) else {
            return self.builder.omit("a picture that is not PNG, JPEG, GIF or WebP", run.origin);
        };
        // The part's own name may be anything, and this one becomes the name of a file.
        let number = self.picture_names.len() + 1;
        let name =
            self.picture_names.entry(part).or_insert_with(|| format!("image{number}.{ending}"));
        let description = collapse_spaces(description);
        let picture = Picture { address: name.clone(), description, bytes: Some(bytes) };
        into.line.add(Shown::Picture(Box::new(picture)), &run.appearance, run.origin);
    }
}

/// Whether a shape has been hidden in Word's selection pane.
fn is_hidden(shape: Element) -> bool {
    let paths: [&[&str]; 3] = [&["docPr"], &["cNvPr"], &["nvPicPr", "cNvPr"]];
    let old_style = shape.attribute("style").unwrap_or_default();
    paths.iter().filter_map(|path| shape.at(path)).any(|about| about.has_flag("hidden"))
        || old_style.replace(' ', "").contains("visibility:hidden")
}

/// The ending for a picture that any browser shows, by its first bytes.
fn ending_of(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => Some("png"),
        [0xff, 0xd8, 0xff, ..] => Some("jpg"),
        [b'G', b'I', b'F', b'8', ..] => Some("gif"),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some("webp"),
        _ => None,
    }
}
