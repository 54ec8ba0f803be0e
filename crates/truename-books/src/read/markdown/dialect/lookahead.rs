//! Looking ahead for the mark that closes some syntax.
//!
//! The last answer for each mark is kept. Otherwise a file full of openers that are never closed
//! would be searched to its end for each, in time by the square of its length.
//!
//! ```text
//! {% a {% b {% c   ->  the first search for `%}` finds none, and so answers the other two
//! ```

/// A closing bracket or brace is looked for no further on than this many bytes. One that is farther
/// belongs to something else.
pub const LONGEST_BRACKET: usize = 600;

pub struct Lookahead<'a> {
    source: &'a str,
    /// The last search for each mark.
    searches: Vec<PastSearch>,
    /// The last line whose end was looked for: the byte after it, and the end of its last word.
    last_line: Option<(usize, usize)>,
}

struct PastSearch {
    mark: &'static str,
    from: usize,
    found: Option<usize>,
}

impl<'a> Lookahead<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { source, searches: Vec::new(), last_line: None }
    }

    /// The byte after the next `mark`.
    pub fn after(&mut self, mark: &'static str, from: usize) -> Option<usize> {
        let source = self.source;
        let search_to = |end: usize| Some(from + source[from..end].find(mark)?);
        let Some(past) = self.searches.iter_mut().find(|past| past.mark == mark) else {
            let found = search_to(source.len());
            self.searches.push(PastSearch { mark, from, found });
            return Some(found? + mark.len());
        };
        if from < past.from {
            // Only the bytes before the last search are new.
            past.found =
                search_to(source.ceil_char_boundary(past.from + mark.len())).or(past.found);
        } else if past.found.is_some_and(|found| found < from) {
            past.found = search_to(source.len());
        }
        past.from = from;
        Some(past.found? + mark.len())
    }

    /// The same, if it is near enough to close a bracket.
    pub fn after_near(&mut self, mark: &'static str, from: usize) -> Option<usize> {
        self.after(mark, from).filter(|&after| after - from < LONGEST_BRACKET)
    }

    /// The same, if it is in this line.
    pub fn after_in_line(&mut self, mark: &'static str, from: usize) -> Option<usize> {
        let end = self.line_end(from);
        self.after(mark, from).filter(|&after| after <= end)
    }

    /// The end of the last word in the rest of a line.
    pub fn line_end(&mut self, from: usize) -> usize {
        let next_line = self.after("\n", from).unwrap_or(self.source.len());
        let word_end = match self.last_line {
            Some((known, word_end)) if known == next_line => word_end,
            _ => self.source[..next_line].trim_end().len(),
        };
        self.last_line = Some((next_line, word_end));
        word_end.max(from)
    }
}
