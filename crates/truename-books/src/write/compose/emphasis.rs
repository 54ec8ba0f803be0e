//! Setting text in its styles. Markdown's own marks are used where they work, and HTML elsewhere:
//! `**Cost:**5` shows its stars, so that is written `<b>Cost:</b>5`.

use crate::document::Style;

/// The styles as HTML that GitHub keeps, innermost first.
const TAGS: [(Style, &str); 9] = [
    (Style::CODE, "code"),
    (Style::RAISED, "sup"),
    (Style::LOWERED, "sub"),
    (Style::SMALL, "small"),
    (Style::UNDERLINED, "ins"),
    (Style::HIGHLIGHTED, "mark"),
    (Style::STRUCK, "del"),
    (Style::ITALIC, "i"),
    (Style::BOLD, "b"),
];

/// The styles that Markdown has marks for, in the order in which they are tried.
const MARKS: [(Style, &str); 4] = [
    (Style::BOLD.union(Style::ITALIC), "***"),
    (Style::BOLD, "**"),
    (Style::ITALIC, "*"),
    (Style::STRUCK, "~~"),
];

/// Some Markdown that is all to be in one style.
#[derive(Default)]
pub struct Piece {
    pub markdown: String,
    pub style: Style,
}

pub fn emphasise(pieces: &[Piece]) -> String {
    let mut line = String::new();
    let mut groups = pieces.chunk_by(|one, next| one.style == next.style).peekable();
    while let Some(group) = groups.next() {
        let mut text = String::new();
        group.iter().for_each(|piece| append(&mut text, &piece.markdown));
        let style = group[0].style;
        if style.is_empty() || text.trim().is_empty() {
            append(&mut line, &text);
            continue;
        }
        // No mark may have a space on its inner side.
        let (before, rest) = text.split_at(text.len() - text.trim_start().len());
        let (core, after) = rest.split_at(rest.trim_end().len());
        line.push_str(before);
        let next = after.chars().next().or_else(|| first_sign(groups.peek()?));
        let styled = styled(core, style, line.chars().next_back(), next);
        line.extend([&styled, after]);
    }
    line
}

/// The sign with which a group will begin, if the one before it ends in a mark.
fn first_sign(group: &[Piece]) -> Option<char> {
    let first = group[0].markdown.chars().next()?;
    Some(if group[0].style.is_empty() || first.is_whitespace() { first } else { '<' })
}

/// Adds Markdown, so that its first sign does not combine with the last one before it.
fn append(line: &mut String, markdown: &str) {
    let follows_bracket = line.ends_with(']') && !line.ends_with("\\]");
    if line.ends_with('!') && markdown.starts_with('[') {
        line.insert(line.len() - 1, '\\');
    } else if follows_bracket && markdown.starts_with(['(', ':']) {
        line.push('\\');
    }
    line.push_str(markdown);
}

/// Text in a style, to stand between two signs or at an end of its line.
fn styled(core: &str, style: Style, before: Option<char>, after: Option<char>) -> String {
    // A mark needs a letter on its inner side, or else no letter on its outer side.
    let works = |inner_is_letter: bool, outer: Option<char>| match outer {
        None => true,
        Some('*' | '~') => false,
        Some(outer) => inner_is_letter || outer.is_whitespace() || outer.is_ascii_punctuation(),
    };
    if let Some((own, mark)) = MARKS.iter().find(|(own, _)| style.contains(*own)) {
        let inner = in_tags(core, style - *own);
        if works(inner.starts_with(char::is_alphanumeric), before)
            && works(inner.ends_with(char::is_alphanumeric), after)
        {
            return [mark, inner.as_str(), mark].concat();
        }
    }
    in_tags(core, style)
}

fn in_tags(core: &str, style: Style) -> String {
    let tags = TAGS.iter().filter(|(own, _)| style.contains(*own));
    tags.fold(core.to_owned(), |inner, (_, tag)| format!("<{tag}>{inner}</{tag}>"))
}
