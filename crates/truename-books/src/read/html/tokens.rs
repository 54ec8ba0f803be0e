//! HTML as tags and text, each with its bytes.

use std::borrow::Cow;
use std::ops::Range;

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

/// No character reference is longer than this many bytes.
const LONGEST_ENTITY: usize = 34;

/// The only attributes that change what is shown.
const KEPT_ATTRIBUTES: [&str; 15] = [
    "align", "alt", "class", "colspan", "hidden", "href", "id", "name", "reversed", "rowspan",
    "src", "start", "style", "type", "value",
];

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
}

pub enum Token<'a> {
    Start(&'a Tag),
    End(&'a str),
    Text,
    Comment,
}

/// Gives `visit` each token of some HTML, with its bytes.
pub fn each_token(html: &str, mut visit: impl FnMut(Token, Range<usize>)) {
    let (mut tag, mut start, mut is_kept) = (Tag::default(), 0, false);
    let mut emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, span: Span<usize>| {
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
                start = span.start;
            }
            CallbackEvent::AttributeName { name } => {
                let kept = KEPT_ATTRIBUTES.iter().find(|kept| kept.as_bytes() == name);
                tag.attributes.extend(kept.map(|&kept| (kept, String::new())));
                is_kept = kept.is_some();
            }
            CallbackEvent::AttributeValue { value } if is_kept => {
                if let Some((_, own)) = tag.attributes.last_mut() {
                    *own = String::from_utf8_lossy(value).into_owned();
                }
            }
            CallbackEvent::CloseStartTag { self_closing } => {
                tag.closes_itself = self_closing;
                give(Token::Start(&tag), start..span.end);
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
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(html, emitter).for_each(drop);
}

/// Cuts text at its character references, and gives `visit` each piece as it reads, with its bytes.
pub fn each_piece(text: &str, mut visit: impl FnMut(Cow<str>, Range<usize>)) {
    let mut plain = 0;
    for (start, _) in text.match_indices('&') {
        let mut name = text[start + 1..].bytes().take(LONGEST_ENTITY);
        let length = name.position(|byte| !byte.is_ascii_alphanumeric() && byte != b'#');
        let Some(last) = length.map(|length| start + 1 + length) else { continue };
        if text.as_bytes()[last] == b';'
            && let Some(decoded) = decode(&text[start..=last])
        {
            visit(text[plain..start].into(), plain..start);
            visit(decoded.into(), start..last + 1);
            plain = last + 1;
        }
    }
    visit(text[plain..].into(), plain..text.len());
}

fn decode(entity: &str) -> Option<String> {
    let emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, _: Span<()>| match event {
        CallbackEvent::String { value } => Some(String::from_utf8_lossy(value).into_owned()),
        _ => None,
    });
    let decoded: String = Tokenizer::new_with_emitter(entity, emitter).flatten().collect();
    (!decoded.ends_with(';') || decoded == ";").then_some(decoded)
}
