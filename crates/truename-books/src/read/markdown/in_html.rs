//! Markdown's emphasis and links within a block of HTML: `<td>**Red.** See [Cover](a.md)</td>`.
//!
//! The parser leaves these as they are, and their authors' programs often do not.

use std::ops::Range;

use pulldown_cmark::{Event, LinkType, Options, Parser, Tag};

use super::MarkdownReader;
use super::dialect::Effect;
use crate::document::{Link, Style};

/// Longer text is left as it is. Its zones are all made at once, and each run is tried against all.
const LONGEST_TEXT: usize = 8 << 10;

impl MarkdownReader<'_> {
    /// Adds the zones for some text between two tags, which begins at byte `start` of the file.
    pub(super) fn markdown_in_html(&mut self, text: &str, start: usize) {
        if !self.is_in_html_block || text.len() > LONGEST_TEXT || !text.contains(['*', '_', '[']) {
            return;
        }
        if self.html.is_code() || self.html.is_hidden() {
            return;
        }
        let words = text.trim_start();
        let start = start + text.len() - words.len();
        let in_file = |span: Range<usize>| start + span.start..start + span.end;
        // The parser finds the marks. They are then hidden, and what lies between them is shown.
        for (event, span) in Parser::new_ext(words, Options::ENABLE_WIKILINKS).into_offset_iter() {
            let Event::Start(tag) = event else { continue };
            // In `2*3*4` they are signs.
            let is_in_word = words[..span.start].ends_with(char::is_alphanumeric)
                || words[span.end..].starts_with(char::is_alphanumeric);
            let within = |marks: usize| span.start + marks..span.end - marks;
            let (shown, effect) = match tag {
                Tag::Emphasis if !is_in_word => (within(1), Effect::Styled(Style::ITALIC)),
                Tag::Strong if !is_in_word => (within(2), Effect::Styled(Style::BOLD)),
                Tag::Link { link_type, dest_url, .. } => {
                    let Some(own) = words_of_link(&words[span.clone()], link_type) else {
                        continue;
                    };
                    let is_wiki = matches!(link_type, LinkType::WikiLink { .. });
                    let link = self.builder.link(Link { address: dest_url.to_string(), is_wiki });
                    (span.start + own.start..span.start + own.end, Effect::Linked(link))
                }
                _ => continue,
            };
            self.dialect.add_between_marks(in_file(span), in_file(shown), effect);
        }
    }
}

/// The bytes of a link's markup that are shown.
fn words_of_link(markup: &str, link_type: LinkType) -> Option<Range<usize>> {
    match link_type {
        LinkType::Inline => Some(1..markup.find("](")?),
        LinkType::WikiLink { .. } => {
            Some(markup.find('|').map_or(2, |bar| bar + 1)..markup.strip_suffix("]]")?.len())
        }
        _ => None,
    }
}
