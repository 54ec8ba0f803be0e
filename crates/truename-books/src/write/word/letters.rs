//! Finding some words of a document in the XML of their run.
//!
//! The reader drops some spaces and soft hyphens, and turns tabs into spaces. So both sides count
//! only *letters*: the characters that are none of those. In `<t> Needs Dodge</t>`, `Dodge` is
//! letters 5 to 10 of its run, whatever became of the spaces.

use std::ops::Range;

use quick_xml::escape::unescape;

use super::layout::{ChildContent, XmlRun};
use crate::document::{Document, RunOrigin, WordPart};

/// The part of some words that is in one run of the XML.
pub struct Piece {
    pub part: WordPart,
    /// The byte at which the run begins.
    pub run: usize,
    /// How many of the run's letters come before it.
    pub skipped: usize,
    pub letters: Vec<char>,
}

/// One letter in a run's XML.
#[derive(Clone)]
pub struct Letter {
    /// None for a sign, which the reader may show as anything.
    pub shown: Option<char>,
    /// The place of the run's child that holds it.
    pub child: usize,
    pub bytes: Range<usize>,
}

fn is_letter(one: &char) -> bool {
    !one.is_whitespace() && !one.is_control() && !matches!(one, '\u{ad}' | '\u{200b}')
}

/// The pieces of some bytes of a document's text, in order. Each has a letter.
pub fn pieces(document: &Document, span: &Range<usize>) -> Vec<Piece> {
    let letters = |span: Range<usize>| document.text[span].chars().filter(is_letter);
    let mut pieces: Vec<Piece> = Vec::new();
    for place in document.runs_within(span) {
        let (own, origin) = (&document.runs[place].span, document.looks[place].origin);
        let RunOrigin::Xml { part, offset } = origin else { continue };
        let start = own.start.max(span.start);
        let within = letters(start..own.end.min(span.end));
        match pieces.last_mut() {
            Some(last) if last.run == offset as usize => last.letters.extend(within),
            _ => {
                let skipped = letters(xml_run_start(document, place)..start).count();
                let letters = within.collect();
                pieces.push(Piece { part, run: offset as usize, skipped, letters });
            }
        }
    }
    pieces.retain(|piece| !piece.letters.is_empty());
    pieces
}

/// The byte of the text at which the XML's run begins that the document's run at `place` is from. A
/// line break or a label may have cut the one into several.
fn xml_run_start(document: &Document, place: usize) -> usize {
    let origin = document.looks[place].origin;
    let earlier = document.looks[..place].iter().rev().take_while(|look| look.origin == origin);
    document.runs[place - earlier.count()].span.start
}

/// The first and last letters of a piece, if the run does hold its letters there.
pub fn ends_of(piece: &Piece, run: &XmlRun, xml: &str) -> Option<(Letter, Letter)> {
    let found: Vec<Letter> =
        letters_of(run, xml).skip(piece.skipped).take(piece.letters.len()).collect();
    let agrees = |(letter, wanted): (&Letter, &char)| letter.shown.is_none_or(|own| own == *wanted);
    if found.len() < piece.letters.len() || !found.iter().zip(&piece.letters).all(agrees) {
        return None;
    }
    Some((found.first()?.clone(), found.last()?.clone()))
}

fn letters_of<'a>(run: &'a XmlRun, xml: &'a str) -> impl Iterator<Item = Letter> + 'a {
    run.children.iter().enumerate().flat_map(move |(child, own)| {
        let (sign, text) = match &own.content {
            ChildContent::Sign => {
                (Some(Letter { shown: None, child, bytes: own.bytes.clone() }), 0..0)
            }
            ChildContent::Text { bytes, .. } => (None, bytes.clone()),
            ChildContent::Other => (None, 0..0),
        };
        let letters = characters(xml, text).filter(|(one, _)| is_letter(one));
        let letters = letters.map(move |(one, bytes)| Letter { shown: Some(one), child, bytes });
        sign.into_iter().chain(letters)
    })
}

/// Each character with its bytes, which for `&amp;` are five. It stops at a comment or CDATA.
fn characters(xml: &str, mut rest: Range<usize>) -> impl Iterator<Item = (char, Range<usize>)> {
    std::iter::from_fn(move || {
        let text = &xml[rest.clone()];
        let (shown, length) = match text.chars().next()? {
            '<' => return None,
            '&' => {
                let entity = &text[..=text.find(';')?];
                (unescape(entity).ok()?.chars().next()?, entity.len())
            }
            plain => (plain, plain.len_utf8()),
        };
        rest.start += length;
        Some((shown, rest.start - length..rest.start))
    })
}
