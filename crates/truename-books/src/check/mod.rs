//! The warnings about a book: what loads, but probably not as its author meant.
//!
//! 1. What loading passed over, which is the book's advice.
//! 2. Signs that its entries were badly guessed, from its [`summary`].
//! 3. Entries that require one another.
//! 4. [`names`] that are ambiguous, or that mean nothing.
//!
//! If Hen requires Egg and Egg requires Hen, step 3 gives one warning, at whichever is written
//! first.

mod names;
mod summary;

use truename::names::Diagnostic;

pub use self::summary::Summary;
use crate::book::Book;
use crate::linked::Linked;

impl Linked<'_> {
    /// The book's [advice](Book::advice), signs that its entries were badly guessed, cycles,
    /// ambiguous names and names that mean nothing. Repeats make one warning, and the most repeated
    /// come first.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let mut warnings = self.book.advice().to_vec();
        warnings.extend(self.summary().warnings(self.book));
        warnings.extend(cycle_warnings(self.book));
        warnings.extend(names::warnings(self));
        warnings
    }
}

/// A cycle that lies wholly in a book that this one uses is not its author's to mend.
fn cycle_warnings(book: &Book) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for cycle in book.graph().cycles() {
        let mut places = cycle.iter().filter_map(|&entry| book.place(entry));
        let Some(place) = places.find(|place| book.chapters[place.chapter].is_own) else {
            continue;
        };
        let names: Vec<&str> =
            cycle.iter().map(|&entry| book.rules.entry(entry).name.as_str()).collect();
        let message = format!("these are among each other's prerequisites: {}", names.join(", "));
        warnings.push(book.chapters[place.chapter].warning_at_section(
            "cycle",
            message,
            place.section,
        ));
    }
    warnings
}
