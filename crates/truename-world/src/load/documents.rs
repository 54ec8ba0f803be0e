//! Parsing a TOML file.

use std::collections::HashSet;

use toml::de::DeTable;
use truename::names::Diagnostic;

/// While it works, the parser holds some fifteen times the size of its text.
const LARGEST_PIECE: usize = 1 << 20;

/// A parsed file, or one piece of a large one.
pub(super) struct Document<'d> {
    pub file: &'d str,
    /// Where in the file the table's spans count from.
    pub offset: usize,
    pub table: DeTable<'d>,
}

pub(super) fn parse<'d>(
    file: &'d str,
    text: &'d str,
) -> Result<Vec<Document<'d>>, Vec<Diagnostic>> {
    if let Some(pieces) = parse_in_pieces(file, text) {
        return Ok(pieces);
    }
    match DeTable::parse_recoverable(text) {
        (table, errors) if errors.is_empty() => {
            Ok(vec![Document { file, offset: 0, table: table.into_inner() }])
        }
        (_, errors) => Err(syntax_errors(file, text, &errors).collect()),
    }
}

/// Cuts a large file before the headers of things. `None` if it is small, or if the pieces might
/// not mean what the whole does: one does not parse, or two speak of the same entry.
fn parse_in_pieces<'d>(file: &'d str, text: &'d str) -> Option<Vec<Document<'d>>> {
    let is_own_header = |&(at, _): &(usize, &str)| {
        text[at + 1..]
            .split([']', '\n'])
            .next()
            .is_some_and(|header| header.matches('.').count() == 1)
    };
    let mut cuts = vec![0];
    for (at, _) in text.match_indices("\n[things.").filter(is_own_header) {
        cuts.extend((at > cuts[cuts.len() - 1] + LARGEST_PIECE).then_some(at + 1));
    }
    cuts.push(Some(text.len()).filter(|_| cuts.len() > 1)?);
    let piece = |cut: &[usize]| {
        Some(Document {
            file,
            offset: cut[0],
            table: DeTable::parse(&text[cut[0]..cut[1]]).ok()?.into_inner(),
        })
    };
    let pieces: Vec<Document<'d>> = cuts.windows(2).map(piece).collect::<Option<_>>()?;

    let mut seen = HashSet::new();
    let is_distinct =
        pieces.iter().flat_map(|piece| piece.table.iter()).all(|(section, entries)| {
            let section: &str = section.get_ref();
            match entries.get_ref().as_table().filter(|_| !matches!(section, "world" | "player")) {
                Some(entries) => {
                    entries.keys().all(|key| seen.insert((section, key.get_ref().as_ref())))
                }
                None => seen.insert((section, "")),
            }
        });
    is_distinct.then_some(pieces)
}

/// The first error on each line; the rest there follow from it.
fn syntax_errors(
    file: &str,
    text: &str,
    errors: &[toml::de::Error],
) -> impl Iterator<Item = Diagnostic> {
    let mut lines = HashSet::new();
    errors.iter().filter_map(move |error| {
        let span = error.span().unwrap_or(0..0);
        let start = text.get(..span.start)?.rfind('\n').map_or(0, |at| at + 1);
        let diagnostic = Diagnostic::error("syntax", file, error.message()).at(span);
        lines.insert(start).then(|| diagnostic.blame_pasting(text))
    })
}
