//! An entry's neighbourhood: all that it builds on, and the nearest of what it leads to.
//!
//! 1. [`gather`] chooses the nodes and edges, less those that are [`implied`].
//! 2. [`languages`] writes them for Graphviz or Mermaid, which lay them out for themselves.
//! 3. For a picture, [`layout`] places them, by way of [`tree`] if it can, and [`svg`] draws them.
//!
//! Rigger needs `Sea Legs or Brawn 3`, and Old Hand needs Rigger. The dots are optional edges:
//!
//! ```text
//! Sea Legs ..>
//!              one of --> Rigger --> Old Hand
//! Brawn 3  ..>
//! ```

mod gather;
mod implied;
mod languages;
mod layout;
mod svg;
mod tree;

use truename::rules::EntryId;
use truename_books::Book;

pub(crate) use self::gather::Neighbourhoods;
use crate::addresses::Addresses;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Shape {
    /// The entry that the diagram is about.
    Focus,
    Entry,
    /// A number, a choice or plain words.
    Condition,
    /// `one of`, `two of` or `all of`.
    Junction,
    /// Stands for entries that there was no room for.
    More,
}

#[derive(Clone, Debug)]
struct Node {
    label: String,
    shape: Shape,
    link: Option<String>,
}

/// From what is needed to what needs it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Edge {
    from: usize,
    to: usize,
    /// Whether it is one option among several.
    is_optional: bool,
}

/// What an entry needs and leads to, without the edges that others imply.
#[derive(Clone, Debug)]
pub struct Diagram {
    title: String,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
}

impl Diagram {
    /// An entry's diagram. Its nodes link to the pages of the book's site, at its `url` or else
    /// from the site's top folder.
    pub fn of(book: &Book, entry: EntryId) -> Self {
        let addresses = Addresses::new(book);
        Neighbourhoods::new(book).around(entry, &|entry| addresses.link_from_outside(entry))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.edges.is_empty()
    }

    pub(crate) fn has_options(&self) -> bool {
        self.edges.iter().any(|edge| edge.is_optional)
    }
}
