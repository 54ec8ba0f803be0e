//! Homebrewery's boxes, which begin with a line such as `{{note` and end with `}}`.
//!
//! The parser knows nothing of them, and takes a `}}` under a list for part of it. So a
//! box ends only when Markdown's own containers have.

use std::borrow::Cow;

use super::Reader;
use crate::document::Container;
use crate::read::DEEPEST_NESTING;

/// The classes that Homebrewery draws a frame round.
const FRAMED: [&str; 4] = ["note", "descriptive", "quote", "monster"];

#[derive(Default)]
pub struct Boxes {
    /// For each open pair of braces that is a box, how many containers were open before it.
    open: Vec<Option<usize>>,
    /// The same, for the outermost box that has ended and is not yet closed.
    ended: Option<usize>,
}

/// Ends each table that is the last thing in its braces, or all that follows would be its rows. The
/// last bar of a row may be left out, so it makes room for an empty line and no byte moves.
pub fn end_tables(text: Cow<str>) -> Cow<str> {
    if !text.contains("\n}}") {
        return text;
    }
    text.replace("|\n}}", "\n\n}}").replace("|\r\n}}", "\n\r\n}}").into()
}

impl Reader<'_, '_> {
    /// Begins or ends a box, if the line that begins at this byte does.
    pub(super) fn box_edge(&mut self, at: usize) {
        let rest = &self.source[at..];
        if !rest.starts_with(['{', '}']) || self.is_in_code || self.is_hidden(&(at..at)) {
            return;
        }
        let line = rest.lines().next().unwrap_or_default().trim_end();
        if line == "}}" {
            self.boxes.ended = self.boxes.open.pop().flatten().or(self.boxes.ended);
            self.close_ended_boxes();
        } else if let Some(classes) = line.strip_prefix("{{").filter(|_| !line.contains("}}")) {
            // A hidden block's last line is hidden with it, and so ends nothing here.
            self.scan(at, false);
            let line_end = at + line.len();
            if self.is_hidden(&(line_end..line_end)) {
                return;
            }
            let depth = self.builder.containers().len();
            let is_box = classes.split(',').any(|class| FRAMED.contains(&class.trim()))
                && self.depths.is_empty()
                && depth < DEEPEST_NESTING
                && !self.html.is_hidden();
            if is_box {
                self.builder.open(Container::Quote);
            }
            self.boxes.open.push(is_box.then_some(depth));
        }
    }

    pub(super) fn close_ended_boxes(&mut self) {
        if let Some(depth) = self.boxes.ended.take_if(|_| self.depths.is_empty()) {
            self.builder.close_to(depth);
        }
    }
}
