//! The blocks of the body, a cell, a note or a text box, and what one leaves for the next.

use std::mem;

use super::format::RunFormat;
use super::line::TextLine;
use super::lists::Lists;
use super::runs::bookmark_name;
use super::{WordReader, chosen_alternative, is_deleted};
use crate::document::{Container, Purpose};
use crate::read::office::xml::Element;

/// How far one series of blocks has been read.
#[derive(Default)]
pub struct Flow {
    pub lists: Lists,
    /// The text of a paragraph that runs on into the next.
    pub carried: Option<CarriedLine>,
    /// Those that stand just before the next paragraph.
    pub bookmarks: Vec<String>,
    /// The format that its table gives it.
    pub format: RunFormat,
    /// Whether it is a cell or a note, where no section can begin.
    pub is_contained: bool,
}

/// A paragraph whose end is deleted or hidden, or that is only the first letter of the next.
pub struct CarriedLine {
    pub line: TextLine,
    /// A deleted break or a drop cap joins anything. A hidden break does not spoil a heading.
    pub joins_heading: bool,
}

impl WordReader<'_> {
    /// Reads a paragraph, a table, or whatever wraps some of those.
    pub fn block(&mut self, block: Element) {
        match block.name() {
            "p" => self.paragraph(block),
            "tbl" => self.table(block),
            "bookmarkStart" => self.flow.bookmarks.extend(bookmark_name(block)),
            "altChunk" => self.builder.omit("an inserted document", self.origin(block)),
            "AlternateContent" => {
                if let Some(chosen) = chosen_alternative(block) {
                    self.block(chosen);
                }
            }
            "sdt" if is_table_of_contents(block) => {}
            "tcPr" | "sdtPr" | "sectPr" => {}
            _ if is_deleted(block) => {}
            _ => block.children().for_each(|child| self.block(child)),
        }
    }

    /// Reads a cell or a note into a container of its own.
    pub fn read_container(&mut self, container: Container, parent: Element, format: RunFormat) {
        self.builder.open(container);
        let inner = Flow { format, is_contained: true, ..Flow::default() };
        let outer = mem::replace(&mut self.flow, inner);
        self.block(parent);
        self.end_open_blocks();
        self.flow = outer;
        self.builder.close();
    }

    /// Ends all that a block may leave open, before something that is no part of it.
    pub fn end_open_blocks(&mut self) {
        if let Some(mut carried) = self.flow.carried.take() {
            carried.line.tidy();
            carried.line.write(&mut self.builder, true);
            self.builder.end_paragraph(Purpose::Text);
        }
        self.flow.lists.close_from(0, &mut self.builder);
        for name in self.flow.bookmarks.drain(..) {
            self.builder.bookmark(&name);
        }
        if !self.flow.is_contained {
            self.write_notes();
        }
    }
}

fn is_table_of_contents(control: Element) -> bool {
    control.value(&["sdtPr", "docPartObj", "docPartGallery"]) == Some("Table of Contents")
}
