//! Reading markup. It cannot fail: whatever is not well formed is only text.
//!
//! ```text
//! A {b}{colour}{/b} wand {i} {{x}}
//! Text("A ") Styled(Bold, [Field("colour")]) Text(" wand ") Field("i") Text(" ") Escaped("x")
//! ```
//!
//! `{i}` has no end, so it is a field, which will turn out to name nothing and be shown as it is.

use crate::state::lasting_hash;

/// Markup inside more than this much other markup is only text. Each level reads its text again,
/// and takes some of the stack.
const DEEPEST: usize = 8;

/// Emphasis or a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// `{b}`
    Bold,
    /// `{i}`
    Italic,
    /// `{red}`
    Red,
    /// `{green}`
    Green,
    /// `{yellow}`
    Yellow,
    /// `{blue}`
    Blue,
    /// `{magenta}`
    Magenta,
    /// `{cyan}`
    Cyan,
}

pub(crate) const STYLES: [(&str, Style); 8] = [
    ("b", Style::Bold),
    ("i", Style::Italic),
    ("red", Style::Red),
    ("green", Style::Green),
    ("yellow", Style::Yellow),
    ("blue", Style::Blue),
    ("magenta", Style::Magenta),
    ("cyan", Style::Cyan),
];

impl Style {
    /// The word in its tag, such as `b` or `red`.
    pub fn tag(self) -> &'static str {
        STYLES.iter().find(|(_, own)| *own == self).map_or("", |(tag, _)| tag)
    }
}

/// How one of some alternatives is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Choosing {
    Random,
    /// Each in turn, and then round again.
    Cycle,
    /// Each in turn, and then the last for ever.
    First,
}

pub(crate) const CHOOSINGS: [(&str, Choosing); 3] =
    [("random:", Choosing::Random), ("cycle:", Choosing::Cycle), ("first:", Choosing::First)];

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Node {
    Text(String),
    /// What stands between two braces, which may or may not name something.
    Field(String),
    /// The same between doubled braces, which are shown as single ones.
    Escaped(String),
    Styled(Style, Vec<Node>),
    /// With a hash of how it is written, under which a reader's place in it is kept.
    Choice(Choosing, u32, Vec<Vec<Node>>),
}

pub(super) fn parse(text: &str) -> Vec<Node> {
    sequence(text, 0)
}

fn sequence(mut rest: &str, depth: usize) -> Vec<Node> {
    let mut nodes = Vec::new();
    while let Some(at) = rest.find(['{', '}']) {
        add_text(&mut nodes, &rest[..at]);
        let (brace, after) = rest[at..].split_at(1);
        let opens = brace == "{" && !after.starts_with('{') && depth < DEEPEST;
        let found = if opens { tag(after, depth) } else { escaped(&rest[at..]) };
        match found {
            Some((node, after)) => {
                nodes.push(node);
                rest = after;
            }
            None => {
                add_text(&mut nodes, brace);
                rest = after.strip_prefix(brace).unwrap_or(after);
            }
        }
    }
    add_text(&mut nodes, rest);
    nodes
}

fn add_text(nodes: &mut Vec<Node>, text: &str) {
    match nodes.last_mut() {
        Some(Node::Text(before)) => before.push_str(text),
        _ if text.is_empty() => {}
        _ => nodes.push(Node::Text(text.to_owned())),
    }
}

fn escaped(text: &str) -> Option<(Node, &str)> {
    let inside = text.strip_prefix("{{")?;
    let (name, after) = inside.split_at(inside.find(['{', '}'])?);
    Some((Node::Escaped(name.to_owned()), after.strip_prefix("}}")?))
}

/// What an opening brace begins, given the text after it, and the text after that.
fn tag(text: &str, depth: usize) -> Option<(Node, &str)> {
    if let Some((word, choosing)) = CHOOSINGS.iter().find(|(word, _)| text.starts_with(word)) {
        return choice(text, word.len(), *choosing, depth);
    }
    let (name, after) = text.split_at(text.find(['{', '}'])?);
    let after = after.strip_prefix('}')?;
    if let Some((_, style)) = STYLES.iter().find(|(own, _)| *own == name)
        && let Some((inside, after)) = after.split_once(&format!("{{/{name}}}"))
    {
        return Some((Node::Styled(*style, sequence(inside, depth + 1)), after));
    }
    Some((Node::Field(name.to_owned()), after))
}

/// The same for a text that starts with a word such as `cycle:`, of this length.
fn choice(
    text: &str,
    word_length: usize,
    choosing: Choosing,
    depth: usize,
) -> Option<(Node, &str)> {
    let body = &text[word_length..];
    let (texts, after) = alternatives(body.strip_prefix(' ').unwrap_or(body))?;
    let mut options: Vec<_> = texts.iter().map(|own| sequence(own, depth + 1)).collect();
    // `{first: a}` is `{first: a|}`.
    if choosing == Choosing::First && options.len() == 1 {
        options.push(Vec::new());
    }
    let hash = lasting_hash(&text[..text.len() - after.len()]);
    Some((Node::Choice(choosing, hash, options), after))
}

/// The texts between bars, up to the brace that closes them, and the text after that.
fn alternatives(body: &str) -> Option<(Vec<&str>, &str)> {
    let (mut texts, mut start, mut open) = (Vec::new(), 0, 0);
    for (at, mark) in body.match_indices(['{', '}', '|']) {
        if mark == "{" {
            open += 1;
        } else if open == 0 {
            texts.push(&body[start..at]);
            start = at + 1;
            if mark == "}" {
                return Some((texts, &body[start..]));
            }
        } else if mark == "}" {
            open -= 1;
        }
    }
    None
}

/// Calls `visit` on each node, and then on those within it.
pub(crate) fn walk<'n>(nodes: &'n [Node], visit: &mut impl FnMut(&'n Node)) {
    for node in nodes {
        visit(node);
        match node {
            Node::Styled(_, inside) => walk(inside, visit),
            Node::Choice(_, _, options) => {
                for option in options {
                    walk(option, visit);
                }
            }
            Node::Text(_) | Node::Field(_) | Node::Escaped(_) => {}
        }
    }
}
