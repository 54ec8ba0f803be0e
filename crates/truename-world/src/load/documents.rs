//! Parsing a TOML file. A large one is parsed in pieces, to bound what the parser holds at once.
//!
//! 1. It is cut before a header such as `[things.cup]`, about once in each mebibyte.
//! 2. Each piece is parsed by itself.
//! 3. If one does not parse, or two speak of the same entry, the pieces might not mean what the whole
//!    does. The whole is then parsed instead.
//!
//! ```text
//! [things.cup] ... | [things.mug] ...                          two documents
//! [things.cup] ... | [things.mug] ... [things.cup.replies]     one, since both pieces have `cup`
//! ```

use std::collections::HashSet;

use toml::de::DeTable;
use truename::names::Diagnostic;

use super::reader::Reader;

/// While it works, the parser holds some fifteen times the size of its text.
const LARGEST_PIECE: usize = 1 << 20;

/// A parsed file, or one piece of a large one.
pub(super) struct Document<'d> {
    pub file: &'d str,
    /// Where in the file the table's spans count from.
    pub offset: usize,
    pub table: DeTable<'d>,
}

/// Empty if errors have been reported.
pub(super) fn parse<'d>(reader: &Reader, file: &'d str, text: &'d str) -> Vec<Document<'d>> {
    if let Some(pieces) = parse_in_pieces(file, text) {
        return pieces;
    }
    let (table, errors) = DeTable::parse_recoverable(text);
    if errors.is_empty() {
        return vec![Document { file, offset: 0, table: table.into_inner() }];
    }
    report_syntax_errors(reader, file, text, &errors);
    Vec::new()
}

/// `None` if the file is small, or must be parsed whole.
fn parse_in_pieces<'d>(file: &'d str, text: &'d str) -> Option<Vec<Document<'d>>> {
    let starts = starts_of_pieces(text);
    if starts.len() == 1 {
        return None;
    }
    let mut pieces = Vec::new();
    for (index, &offset) in starts.iter().enumerate() {
        let end = starts.get(index + 1).copied().unwrap_or(text.len());
        let table = DeTable::parse(&text[offset..end]).ok()?.into_inner();
        pieces.push(Document { file, offset, table });
    }
    if share_an_entry(&pieces) { None } else { Some(pieces) }
}

fn starts_of_pieces(text: &str) -> Vec<usize> {
    let (mut starts, mut last, mut offset) = (vec![0], 0, 0);
    for line in text.split_inclusive('\n') {
        if offset > last + LARGEST_PIECE && starts_an_entry(line) {
            starts.push(offset);
            last = offset;
        }
        offset += line.len();
    }
    starts
}

/// `[things.cup]` and `[rooms.hall]` do, but not `[things.cup.replies]`.
fn starts_an_entry(line: &str) -> bool {
    let header = line.split(']').next().unwrap_or(line);
    let id = header.strip_prefix("[things.").or(header.strip_prefix("[rooms."));
    id.is_some_and(|id| !id.contains('.'))
}

fn share_an_entry(pieces: &[Document<'_>]) -> bool {
    let mut seen = HashSet::new();
    for (section, value) in pieces.iter().flat_map(|piece| piece.table.iter()) {
        let section: &str = section.get_ref();
        let is_new = match value.get_ref().as_table() {
            Some(entries) if !matches!(section, "world" | "player") => {
                entries.keys().all(|key| seen.insert((section, key.get_ref().as_ref())))
            }
            _ => seen.insert((section, "")),
        };
        if !is_new {
            return true;
        }
    }
    false
}

/// Reports the first error on each line, since the rest there follow from it.
fn report_syntax_errors(reader: &Reader, file: &str, text: &str, errors: &[toml::de::Error]) {
    let line_ends: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
    let mut reported = HashSet::new();
    for error in errors {
        let span = error.span().unwrap_or(0..0);
        let line = line_ends.partition_point(|&end| end < span.start);
        if reported.insert(line) {
            let error = Diagnostic::error("syntax", file, error.message()).at(span);
            reader.report(error.blame_pasting(text));
        }
    }
}
