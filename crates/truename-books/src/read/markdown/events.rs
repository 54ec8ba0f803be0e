//! The parser's events, for a long file a few sections at a time.
//!
//! The parser makes a tree of all its text before it gives any event, and that tree is larger than
//! the text. A heading after an empty line ends every list, quotation and table, so the text can be
//! cut there, and the small trees then take turns in the same memory.
//!
//! ```text
//! "- a\n\n# B\n"  ->  the events of "- a\n\n", and then those of "# B\n", each 5 bytes further on
//! ```

use std::ops::Range;

use memchr::memchr3_iter;
use pulldown_cmark::{Event, Parser};

use super::OPTIONS;

/// Long enough that starting a parser costs little, and short enough that its tree stays in cache.
const SHORTEST_PIECE: usize = 16 << 10;

/// Gives `visit` each event of the text from a byte on, with its bytes.
pub fn each_event(source: &str, start: usize, visit: impl FnMut(&Event, Range<usize>)) {
    each_event_in_pieces(source, start, SHORTEST_PIECE, visit);
}

fn each_event_in_pieces(
    source: &str,
    mut start: usize,
    shortest: usize,
    mut visit: impl FnMut(&Event, Range<usize>),
) {
    // A link's definition, or a footnote's, holds for the whole file.
    let may_cut = source.len() > shortest && !source.contains("]:");
    while start < source.len() {
        let rest = &source[start..];
        let length = if may_cut { piece_length(rest, shortest) } else { rest.len() };
        // The parser is shown the next `#` too, so that the last block ends as it would in the
        // whole.
        let shown = &rest[..rest.len().min(length + "#".len())];
        for (event, span) in Parser::new_ext(shown, OPTIONS).into_offset_iter() {
            if span.start >= length && length < rest.len() {
                break;
            }
            visit(&event, start + span.start..start + span.end);
        }
        start += length;
    }
}

/// The length of the text before a heading that is at least `shortest` bytes in, or else of it all.
fn piece_length(text: &str, shortest: usize) -> usize {
    let from = text.ceil_char_boundary(shortest);
    let Some(offset) = text[from..].find("\n\n#") else { return text.len() };
    let length = from + offset + "\n\n".len();
    if may_stay_open(&text[..length]) { text.len() } else { length }
}

/// Whether some text may begin a fence or a block of HTML, which alone go on over a heading.
fn may_stay_open(text: &str) -> bool {
    let begins_line = |at: usize| {
        let before = text[..at].trim_end_matches([' ', '\t']);
        before.is_empty() || before.ends_with(['\n', '\r'])
    };
    // This searches every byte of a book, and `str::contains` is slow for a repeated letter.
    memchr3_iter(b'`', b'~', b'<', text.as_bytes()).any(|at| {
        let rest = &text[at..];
        rest.starts_with("```")
            || rest.starts_with("~~~")
            || (rest.starts_with('<') && begins_line(at))
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::each_event_in_pieces;

    fn events(text: &str, shortest: usize) -> Vec<String> {
        let mut events = Vec::new();
        each_event_in_pieces(text, 0, shortest, |event, span| {
            events.push(format!("{event:?} {span:?}"))
        });
        events
    }

    fn any_text() -> impl Strategy<Value = String> {
        let marks = "\n\n# ¦\n\n# ¦\n\n#¦\n¦\n¦\n\n¦\r¦ ¦    ¦\t¦é¦a¦- ¦1. ¦> ¦```¦~~~¦`¦<!--¦-->¦<pre>¦\
            <div>¦*¦$¦$$¦{¦}¦[a]¦[a]: b¦[^a]¦[[¦]]¦| a |\n|-|\n¦---¦===¦\\";
        let marks: Vec<_> = marks.split('¦').collect();
        prop::collection::vec(prop::sample::select(marks), 0..20).prop_map(|marks| marks.concat())
    }

    proptest! {
        #![proptest_config(Config {
            cases: 3000,
            rng_seed: RngSeed::Fixed(7),
            failure_persistence: None,
            ..Config::default()
        })]

        #[test]
        fn pieces_give_the_events_that_the_whole_does(text in any_text()) {
            prop_assert_eq!(events(&text, 1), events(&text, usize::MAX));
        }
    }
}
