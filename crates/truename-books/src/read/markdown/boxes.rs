//! Homebrewery's boxes, which begin with a line such as `{{note` and end with `}}`.
//!
//! The parser knows nothing of them, and takes a `}}` under a list for part of it. So a
//! box ends only when Markdown's own containers have.

use super::MarkdownReader;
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

impl MarkdownReader<'_> {
    /// Begins or ends a box, if the line that begins at this byte does.
    pub(super) fn box_edge(&mut self, at: usize) {
        let rest = &self.source[at..];
        if !rest.starts_with(['{', '}']) || self.is_in_code || self.dialect.hides_byte(at) {
            return;
        }
        let line = rest.lines().next().unwrap_or_default().trim_end();
        if line == "}}" {
            if let Some(Some(depth)) = self.boxes.open.pop() {
                self.boxes.ended = Some(depth);
            }
            self.close_ended_boxes();
        } else if let Some(classes) = line.strip_prefix("{{")
            && !line.contains("}}")
        {
            // A hidden block's last line is hidden with it, and so ends nothing here.
            self.scan(at);
            if !self.dialect.hides_byte(at + line.len()) {
                self.open_braces(classes);
            }
        }
    }

    fn open_braces(&mut self, classes: &str) {
        let depth = self.builder.containers().len();
        let is_box = classes.split(',').any(|class| FRAMED.contains(&class.trim()))
            && self.blocks.are_all_closed()
            && depth < DEEPEST_NESTING
            && !self.html.is_hidden();
        if is_box {
            self.builder.open(Container::Quote);
            self.boxes.open.push(Some(depth));
        } else {
            self.boxes.open.push(None);
        }
    }

    pub(super) fn close_ended_boxes(&mut self) {
        if self.blocks.are_all_closed()
            && let Some(depth) = self.boxes.ended.take()
        {
            self.builder.close_to(depth);
        }
    }
}
