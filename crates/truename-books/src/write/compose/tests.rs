//! Whatever a paragraph holds, its Markdown shows the same letters in the same styles.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::compose;
use crate::document::{Builder, Pen, RunOrigin, Style};

/// Each letter that some Markdown shows, with its style and whether it is in a link.
fn shown(markdown: &str) -> Vec<(char, Style, bool)> {
    let options = Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TABLES | Options::ENABLE_MATH;
    let (mut letters, mut style, mut is_linked) = (Vec::new(), Style::empty(), false);
    for event in Parser::new_ext(markdown, options) {
        match event {
            Event::Text(text) => letters.extend(text.chars().map(|one| (one, style, is_linked))),
            Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) => style ^= Style::BOLD,
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) => style ^= Style::ITALIC,
            Event::Start(Tag::Strikethrough) | Event::End(TagEnd::Strikethrough) => {
                style ^= Style::STRUCK
            }
            Event::Start(Tag::Link { .. }) | Event::End(TagEnd::Link) => is_linked = !is_linked,
            Event::InlineHtml(tag) => match tag.trim_matches(['<', '/', '>']) {
                "b" => style ^= Style::BOLD,
                "i" => style ^= Style::ITALIC,
                _ => style ^= Style::STRUCK,
            },
            _ => {}
        }
    }
    letters.retain(|(letter, ..)| !letter.is_whitespace());
    letters
}

proptest! {
    #![proptest_config(Config {
        cases: 1000,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn markdown_shows_the_letters_styles_and_links_of_its_document(
        runs in prop::collection::vec((r"\n|[a1é— .:!()*~_$<&`\\\[\]=+-]{1,4}", 0..8_u16, any::<bool>()), 1..7),
    ) {
        let (mut builder, mut expected) = (Builder::default(), Vec::new());
        for (at, (text, bits, is_linked)) in (0..).zip(&runs) {
            // A run's origin says whether it is to be linked.
            let origin = RunOrigin::Cell { sheet: u16::from(*is_linked), row: at, column: 0 };
            let style = Style::from_bits_truncate(*bits);
            match text.as_str() {
                "\n" => builder.line_break(RunOrigin::bytes(0..0)),
                text => builder.text(text, &Pen { style, ..Pen::default() }, origin),
            }
            let letters = text.chars().filter(|letter| !letter.is_whitespace());
            expected.extend(letters.map(|letter| (letter, style, *is_linked)));
        }
        let document = builder.finish();
        let runs = document.runs.iter().zip(&document.looks);
        let linked = runs.filter(|(_, look)| matches!(look.origin, RunOrigin::Cell { sheet: 1, .. }));
        let links: Vec<_> = linked.map(|(run, _)| run.span.clone()).collect();
        let text = compose(&document, &links, &|words, _, _| format!("[{words}](#a)"), "").text;
        prop_assert_eq!(shown(&text), expected, "{}", text);
    }
}
