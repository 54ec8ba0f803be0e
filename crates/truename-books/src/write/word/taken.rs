//! The ids and the names of bookmarks that a Word file has, so that ours are new.
//!
//! Bookmarks, comments and tracked changes share one series of ids, over all the parts of a file.
//! Word numbers them again whenever it saves, so an id says nothing of the names that are in use.

use rustc_hash::FxHashSet;

use crate::read::office::OfficeError;
use crate::read::office::xml::{self, Element};

#[derive(Default)]
pub struct Taken {
    ids: FxHashSet<u32>,
    last_id: u32,
    /// In lower case, as Word compares them.
    bookmarks: FxHashSet<String>,
}

impl Taken {
    /// Notes what one element takes, without its children.
    pub fn note(&mut self, element: Element) {
        if let Some(id) = element.attribute("id").and_then(|id| id.parse().ok()) {
            self.ids.insert(id);
        }
        if element.name() == "bookmarkStart"
            && let Some(name) = element.attribute_text("name")
        {
            self.claim_bookmark(&name);
        }
    }

    /// Notes all that is taken in the XML of a part.
    pub fn note_part(&mut self, xml: &str) -> Result<(), OfficeError> {
        xml::visit(xml, 1, |element| {
            self.note_tree(element);
            Ok(())
        })
    }

    fn note_tree(&mut self, element: Element) {
        self.note(element);
        for child in element.children() {
            self.note_tree(child);
        }
    }

    /// The lowest id that is free.
    pub fn new_id(&mut self) -> u32 {
        loop {
            self.last_id += 1;
            if !self.ids.contains(&self.last_id) {
                return self.last_id;
            }
        }
    }

    /// Takes a name for a bookmark, and says whether it was free.
    pub fn claim_bookmark(&mut self, name: &str) -> bool {
        self.bookmarks.insert(name.to_lowercase())
    }
}
