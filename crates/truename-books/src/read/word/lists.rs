//! Putting paragraphs in lists. Word has no lists as such, only paragraphs that have a level.
//!
//! An item goes on with the list that is open at its level if it has the next number, and otherwise
//! begins another.
//!
//! ```text
//! 1. at level 0, a) at level 1, 2. at 0, 7. at 0
//!   ->  a list of 1, which holds a list of a, and 2; and then a list of 7
//! ```

use super::numbering::Marker;
use crate::document::{Builder, Container, Numbering};

/// A list that is open, with its last item.
struct OpenList {
    level: usize,
    numbering: Numbering,
    number: Option<u32>,
}

/// The lists that are open, outermost first.
#[derive(Default)]
pub struct Lists(Vec<OpenList>);

impl Lists {
    /// Opens and closes lists and items, ready for a paragraph with this marker.
    pub fn enter(&mut self, level: usize, marker: &Marker, builder: &mut Builder) {
        let (numbering, number) = match marker {
            Marker::Blank => return self.close_from(level + 1, builder),
            Marker::Text(_) => return self.close_from(level, builder),
            Marker::Bullet => (Numbering::Bullets, None),
            Marker::Number { value, one, .. } => (Numbering::Numbers(*one), Some(*value)),
        };
        self.close_from(level + 1, builder);
        let goes_on = |list: &mut OpenList| {
            let next = list.number.map(|last| last.saturating_add(1));
            (list.level, list.numbering, next) == (level, numbering, number)
        };
        if self.0.pop_if(goes_on).is_some() {
            builder.close();
        } else {
            self.close_from(level, builder);
            builder.open(Container::List(numbering));
        }
        builder.open(Container::Item(number));
        self.0.push(OpenList { level, numbering, number });
    }

    /// Closes the lists at this level and deeper, each with its item.
    pub fn close_from(&mut self, level: usize, builder: &mut Builder) {
        while self.0.pop_if(|list| list.level >= level).is_some() {
            builder.close();
            builder.close();
        }
    }
}
