//! Finding the head of a name: the noun that says what the thing is.
//!
//! 1. Cut the name at the first word that opens a description, such as `of`, `in` or `marked`.
//! 2. If the last word left is a hyphenated phrase, cut that in the same way.
//! 3. The head is the last word left that is not a number or an `'s`.
//!
//! ```text
//! a red jack-in-the-box marked fragile  ->  red jack-in-the-box  ->  red jack  ->  jack
//! ```

use std::ops::Range;

use super::english::{self, ARTICLES, Function};
use super::{WordKind, fold, numbers, words};

/// One word of a name.
pub(super) struct Piece {
    pub folded: String,
    pub span: Range<usize>,
    /// Joined to the word before by a hyphen or an apostrophe.
    pub attached: bool,
    /// Followed by punctuation that would otherwise end a command: `Dr.`
    pub stopped: bool,
}

/// The words of a name, without its leading article.
pub(super) fn pieces(text: &str) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = Vec::new();
    for word in words(text) {
        let folded = match word.kind {
            WordKind::Plain => fold(&text[word.span.clone()]),
            WordKind::Possessive => "'s".to_owned(),
            WordKind::Stop | WordKind::Comma | WordKind::Quote => {
                if let Some(last) = pieces.last_mut() {
                    last.stopped |= word.kind != WordKind::Quote;
                }
                continue;
            }
        };
        let attached = word.hyphenated || word.kind == WordKind::Possessive;
        pieces.push(Piece { folded, span: word.span, attached, stopped: false });
    }
    // `A-frame` and `A. Smith` have no article.
    if let [first, second, ..] = &pieces[..]
        && ARTICLES.contains(&first.folded.as_str())
        && !second.attached
        && !first.stopped
    {
        pieces.remove(0);
    }
    pieces
}

/// The index of the word that takes the plural: `bottle` in `tall bottle of rum`.
pub(super) fn head(pieces: &[Piece]) -> usize {
    // A word at either end joins nothing: `up button`, `pick-me-up`.
    let inner = |range: Range<usize>| range.start + 1..range.end.saturating_sub(1);
    let stands_apart = |at: usize| !pieces[at].attached && !pieces[at + 1].attached;
    let end = inner(0..pieces.len())
        .find(|&at| stands_apart(at) && ends_head(&pieces[at..]))
        .unwrap_or(pieces.len());

    let last_word = pieces[..end].iter().rposition(|piece| !piece.attached).unwrap_or(0);
    let end = inner(last_word..end).find(|&at| ends_head(&pieces[at..])).unwrap_or(end);

    let is_noun = |piece: &Piece| numbers::digits(&piece.folded).is_none() && piece.folded != "'s";
    pieces[..end].iter().rposition(is_noun).unwrap_or(end.saturating_sub(1))
}

/// Whether the first of at least two words starts the part that follows the head.
fn ends_head(rest: &[Piece]) -> bool {
    let joins = |piece: &Piece| {
        matches!(
            english::function(&piece.folded),
            Some(Function::Of | Function::Preposition | Function::The)
        )
    };
    joins(&rest[0])
        || english::opens_description(&rest[0].folded)
        || (english::leads_to_preposition(&rest[0].folded) && joins(&rest[1]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_noun_that_says_what_it_is() {
        for (name, noun) in [
            ("a bell rope", "rope"),
            ("a map of the Isle of Skye", "map"),
            ("a salt and pepper shaker", "shaker"),
            ("a jack-in-the-box", "jack"),
            ("a red jack-in-the-box marked fragile", "jack"),
            ("a small built-in oven", "oven"),
            ("a red pick-me-up", "up"),
            ("Conan the Bold", "conan"),
            ("a jar full of eyes", "jar"),
            ("a box marked fragile", "box"),
            ("button 9", "button"),
            ("7", "7"),
            ("the cook's hat", "hat"),
        ] {
            let pieces = pieces(name);
            assert_eq!(pieces[head(&pieces)].folded, noun, "{name}");
        }
    }
}
