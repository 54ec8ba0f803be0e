//! HTML as tags and text, each with its bytes.
//!
//! ```text
//! <i>R&amp;D</i>  ->  the tokens Start(i) at 0..3, Text at 3..10 and End(i) at 10..14
//! R&amp;D         ->  the pieces "R" at 0..1, "&" at 1..6 and "D" at 6..7
//! ```

use std::ops::Range;
use std::str::FromStr;

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

/// No character reference is longer than this many bytes. The longest that HTML names is
/// `&CounterClockwiseContourIntegral;`.
const LONGEST_ENTITY: usize = 34;

/// The only attributes that change what is shown.
const KEPT_ATTRIBUTES: [&str; 15] = [
    "align", "alt", "class", "colspan", "hidden", "href", "id", "name", "reversed", "rowspan",
    "src", "start", "style", "type", "value",
];

/// A start tag.
#[derive(Debug, Default)]
pub struct Tag {
    /// In lower case.
    pub name: String,
    pub closes_itself: bool,
    attributes: Vec<(&'static str, String)>,
}

impl Tag {
    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(own, _)| *own == name).map(|(_, value)| value.as_str())
    }

    pub fn has(&self, attribute: &str) -> bool {
        self.attribute(attribute).is_some()
    }

    pub fn number<T: FromStr>(&self, attribute: &str) -> Option<T> {
        self.attribute(attribute)?.trim().parse().ok()
    }
}

pub enum Token<'a> {
    Start(&'a Tag),
    End(&'a str),
    Text,
    Comment,
}

/// Gives `visit` each token of some HTML, with its bytes.
pub fn each_token(html: &str, mut visit: impl FnMut(Token, Range<usize>)) {
    let mut tag = Tag::default();
    let mut tag_start = 0;
    let mut keeps_attribute = false;
    let mut emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, span: Span<usize>| {
        // The tokenizer counts bytes, and its caller will cut the text at them.
        let mut give = |token: Token, span: Range<usize>| {
            if html.get(span.clone()).is_some() {
                visit(token, span);
            }
        };
        match event {
            CallbackEvent::OpenStartTag { name } => {
                tag.name.clear();
                tag.name.push_str(&String::from_utf8_lossy(name));
                tag.attributes.clear();
                tag_start = span.start;
            }
            CallbackEvent::AttributeName { name } => {
                let kept = KEPT_ATTRIBUTES.iter().find(|kept| kept.as_bytes() == name);
                tag.attributes.extend(kept.map(|&kept| (kept, String::new())));
                keeps_attribute = kept.is_some();
            }
            CallbackEvent::AttributeValue { value } if keeps_attribute => {
                if let Some((_, own)) = tag.attributes.last_mut() {
                    *own = String::from_utf8_lossy(value).into_owned();
                }
            }
            CallbackEvent::CloseStartTag { self_closing } => {
                tag.closes_itself = self_closing;
                give(Token::Start(&tag), tag_start..span.end);
            }
            CallbackEvent::EndTag { name } => {
                give(Token::End(&String::from_utf8_lossy(name)), span.start..span.end);
            }
            CallbackEvent::String { .. } => give(Token::Text, span.start..span.end),
            CallbackEvent::Comment { .. } => give(Token::Comment, span.start..span.end),
            _ => {}
        }
        None::<()>
    });
    // Otherwise a `<` in a script or a style sheet would begin a tag.
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(html, emitter).for_each(drop);
}

/// Cuts text at its character references, and gives `visit` each piece as it reads, with its bytes.
pub fn each_piece(text: &str, mut visit: impl FnMut(&str, Range<usize>)) {
    let mut plain_start = 0;
    for (start, _) in text.match_indices('&') {
        let Some(entity) = entity_at_start(&text[start..]) else { continue };
        let Some(decoded) = decode(entity) else { continue };
        visit(&text[plain_start..start], plain_start..start);
        plain_start = start + entity.len();
        visit(&decoded, start..plain_start);
    }
    visit(&text[plain_start..], plain_start..text.len());
}

/// The `&name;` with which some text begins. Without its semicolon it is more likely words.
fn entity_at_start(text: &str) -> Option<&str> {
    let mut name = text.bytes().skip(1).take(LONGEST_ENTITY);
    let end = 1 + name.position(|byte| !byte.is_ascii_alphanumeric() && byte != b'#')?;
    if text.as_bytes()[end] == b';' { Some(&text[..=end]) } else { None }
}

/// What a character reference stands for, if HTML knows it.
fn decode(entity: &str) -> Option<String> {
    let emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, _: Span<()>| match event {
        CallbackEvent::String { value } => Some(String::from_utf8_lossy(value).into_owned()),
        _ => None,
    });
    let decoded: String = Tokenizer::new_with_emitter(entity, emitter).flatten().collect();
    // An unknown name comes back with its semicolon. `&semi;` is one by right.
    if decoded.ends_with(';') && decoded != ";" { None } else { Some(decoded) }
}
