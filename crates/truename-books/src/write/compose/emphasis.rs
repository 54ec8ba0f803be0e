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
pub struct Fragment {
    pub markdown: String,
    pub style: Style,
}

pub fn emphasise(fragments: &[Fragment]) -> String {
    let mut line = String::new();
    let mut groups = fragments.chunk_by(|one, next| one.style == next.style).peekable();
    while let Some(group) = groups.next() {
        let mut text = String::new();
        for fragment in group {
            append(&mut text, &fragment.markdown);
        }
        let style = group[0].style;
        if style.is_empty() || text.trim().is_empty() {
            append(&mut line, &text);
            continue;
        }
        // No mark may have a space on its inner side.
        let (before, core, after) = split_outer_spaces(&text);
        line.push_str(before);
        let next = after.chars().next().or_else(|| first_sign(groups.peek()?));
        let styled = styled(core, style, line.chars().next_back(), next);
        line.extend([&styled, after]);
    }
    line
}

/// The spaces before some text, the rest of it, and the spaces after.
pub fn split_outer_spaces(text: &str) -> (&str, &str, &str) {
    let (before, rest) = text.split_at(text.len() - text.trim_start().len());
    let (core, after) = rest.split_at(rest.trim_end().len());
    (before, core, after)
}

/// The sign with which a group will begin, if the one before it ends in a mark.
fn first_sign(group: &[Fragment]) -> Option<char> {
    let first = group[0].markdown.chars().next()?;
    // A mark straight after another gives way to a tag.
    let begins_with_tag = !group[0].style.is_empty() && !first.is_whitespace();
    Some(if begins_with_tag { '<' } else { first })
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
    let Some(&(marked, mark)) = MARKS.iter().find(|(marked, _)| style.contains(*marked)) else {
        return in_tags(core, style);
    };
    let inner = in_tags(core, style - marked);
    let can_open = mark_works(inner.starts_with(char::is_alphanumeric), before);
    let can_close = mark_works(inner.ends_with(char::is_alphanumeric), after);
    if can_open && can_close { [mark, &inner, mark].concat() } else { in_tags(core, style) }
}

/// A mark needs a letter on its inner side, or else no letter on its outer side.
fn mark_works(inner_is_letter: bool, outer: Option<char>) -> bool {
    match outer {
        None => true,
        Some('*' | '~') => false,
        Some(outer) => inner_is_letter || outer.is_whitespace() || outer.is_ascii_punctuation(),
    }
}

fn in_tags(core: &str, style: Style) -> String {
    let mut html = core.to_owned();
    for (tagged, tag) in TAGS {
        if style.contains(tagged) {
            html = format!("<{tag}>{html}</{tag}>");
        }
    }
    html
}
