//! Only prose is linked, every link works where it is read, and nothing else changes.

use proptest::prelude::*;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use truename_books::{Files, LinkStyle, MarkdownOptions};

use crate::support::{assert_says, load, on_disk, page, report, seeded};

const FEATS: &str = "## Power Attack {.feat}\n## Cleave {.feat}";

fn linked(text: &str, style: LinkStyle) -> String {
    let files = [("rulebook.toml", "kinds.feat = {}"), ("feats.md", FEATS), ("page.md", text)];
    page(&Files::from_iter(files), "page.md", style, false)
}

#[test]
fn nothing_but_prose_is_touched() {
    for text in [
        "Tagged #feat/Cleave and #Power-Attack today. ^power-attack",
        "So $x + \\text{Power Attack}$ holds.\n\n$$\nPower Attack\n$$",
        "[Power Attack:: 2] and (feat:: Power Attack)\n\nPower Attack:: yes\n\nFeat:: Power Attack",
        "<% include(\"Power Attack\") %> {% include a.html title=\"Power Attack\" %}",
        "{{< spell \"Power Attack\" >}} {{ Power Attack }} {{#include power-attack.md}}",
        "!!! note \"Using Power Attack\"\n\n=== \"Power Attack\"\n\n:::tip[Power Attack]\n\n--8<-- \"power-attack\"",
        "> [!power-attack] Using Power Attack",
        "A rule\n{: .power-attack }\n\n*[PA]: Power Attack\n\n:power-attack: ![a](b.png){.power-attack}",
        "@UUID[Item.abc]{Power Attack} and @power-attack",
        "Mail power.attack@example.org, or open notes/Power Attack.md",
        "<Feat name=\"Power Attack\" /> <a href=\"x\">\nPower Attack</a>",
        "+++\ntitle = \"Using Power Attack\"\n+++",
        "title: Using Power Attack\nlayout: page",
        "- [Power Attack [R](icons.md), *Feat 2*](a.md) and [Power Attack][nowhere]",
        "[2]: Using Power Attack needs two hands.",
        "*Power Attack.* You swing.\n\n**AC** 14 **Power Attack** +2",
        "```ad-note\nUse Power Attack.\n```",
        "It was ~~Power Attack~~ once.",
        "Use *(*Power Attack*)* now.",
        "So \\(x + Power Attack\\), \\[ Power Attack \\] and \\begin{a} the Power Attack \\end{a}",
        "$$\n\\text{the Power Attack}\n\n$$",
        "<table><tr><td>$the Power Attack$ or `the Power Attack`</td></tr></table>",
        "{% highlight lua %}\ncast(the Power Attack)\n{% endhighlight %}",
        "{{< box >}}\nUse Power Attack.\n{{< /box >}} {@feat Power Attack|PHB}",
        "Tagged **#Power-Attack** and (#Power-Attack).",
        "<a href=\"x\">\n\nUse Power Attack now\n\n</a>\n\n<code>\n\nUse Power Attack\n\n</code>",
        "![a](x.png){width=50% alt=\"the Power Attack\"}",
    ] {
        for style in [LinkStyle::Markdown, LinkStyle::Wiki] {
            assert_eq!(linked(text, style), text);
        }
    }
}

#[test]
fn a_link_is_written_as_its_place_needs() {
    let (plain, wiki) = ("feats.md#power-attack-feat", "./feats#Power Attack {.feat}");
    for (text, in_markdown, in_wiki) in [
        ("Use (*_*).", format!("[Power Attack]({plain})"), format!("[[{wiki}|Power Attack]]")),
        (
            "| a\t|\n|---\t|\n| _\t|",
            format!("[Power Attack]({plain})"),
            format!("[[{wiki}\\|Power Attack]]"),
        ),
        (
            "<table><tr><td>R&amp;D, <i>_</i></td></tr></table>",
            format!("<a href=\"{plain}\">Power Attack</a>"),
            format!("<a class=\"internal-link\" href=\"{wiki}\">Power Attack</a>"),
        ),
    ] {
        let source = text.replace('_', "Power Attack");
        assert_eq!(linked(&source, LinkStyle::Markdown), text.replace('_', &in_markdown));
        assert_eq!(linked(&source, LinkStyle::Wiki), text.replace('_', &in_wiki));
    }
}

#[test]
fn an_anchor_is_the_one_that_github_makes() {
    let headings = "# Feats\n## Cafe\u{301} Legs <small>[A]</small>\n## Sea Legs {#own}\n## Trial\nUse Café Legs or Sea Legs.";
    let text = page(&Files::from_iter([("a.md", headings)]), "a.md", LinkStyle::Markdown, false);
    assert!(text.ends_with("[Café Legs](#cafe%CC%81-legs-a) or [Sea Legs](#own)."), "{text}");
}

#[test]
fn prose_beside_other_syntax_is_still_linked() {
    for text in [
        "Get <object> or <title>.\n\nUse _.",
        "It costs $5, and with _ it costs $6.",
        "<div>`a` then use _ and `b`, or $a$ and $b$</div>",
        "<a href=\"x\">\n\na\n\n</a>\n\nUse _.",
        "{% if a %} friend\n\nUse _.",
    ] {
        let linked = linked(&text.replace('_', "Power Attack"), LinkStyle::Markdown);
        assert!(linked.contains("feats.md#power-attack"), "{linked}");
    }
}

#[test]
fn a_comment_in_a_heading_is_never_copied_into_a_link() {
    let feats = "## Deep Breath %%xyzzy%% {.feat}\n## Last Stand <!-- xyzzy --> {.feat}";
    let files = Files::from_iter([("a.md", feats), ("b.md", "Use Deep Breath or Last Stand.")]);
    let text = page(&files, "b.md", LinkStyle::Wiki, false);
    assert_eq!(text, "Use [[./a|Deep Breath]] or [[./a|Last Stand]].");
}

#[test]
fn a_file_that_its_encoding_would_change_is_left_as_it_is() {
    let bytes = b"# Sea Legs {.feat}\n# Run {.feat}\nUse Sea Legs. \x87\x90";
    let settings = b"[files.'a.md']\nencoding = 'shift_jis'";
    let folder = on_disk(&[("rulebook.toml", settings), ("a.md", bytes)]);
    let files = Files::read(folder.path());
    let options =
        MarkdownOptions { style: LinkStyle::Markdown, first_only: false, folder: folder.path() };
    assert_eq!(load(&files).link().pages(&options)[0].bytes, bytes);
    assert_says(&report(&files), &["would not give back the same bytes"]);
}

#[test]
fn many_openers_that_share_one_closer_are_all_kept() {
    for (opener, closer) in [("<a, ", ">"), ("{{a ", "}}"), ("@a[ ", "]"), ("(k:: v ", ")")] {
        let text = format!("x {}{closer}", opener.repeat(20_000));
        assert!(linked(&text, LinkStyle::Markdown) == text);
    }
}

fn any_text() -> impl Strategy<Value = String> {
    let pieces = "Power Attack¦Power Attack¦Cleave¦Power\nAttack¦use¦ ¦ ¦ ¦, ¦. ¦*¦*¦**¦_¦~~¦`¦[¦]¦!¦\\¦(¦)¦{.feat}¦\
        [Cleave]{.feat}¦\n\n¦\n¦> ¦- ¦1. ¦# ¦#¦$¦%%¦==¦:¦::¦{{¦}}¦<¦>¦<b>¦</b>¦<!--¦-->¦&amp;¦&¦é¦s¦^¦|¦\
        **Prerequisites:** ¦ or ¦\n\n<div>¦</div>\n\n¦\n\n| a | b |\n|-|-|\n| ¦[x]: y\n¦[x]¦[a](b)";
    let pieces: Vec<_> = pieces.split('¦').collect();
    prop::collection::vec(prop::sample::select(pieces), 0..24).prop_map(|pieces| pieces.concat())
}

/// The text without the links that lead to `feats.md`.
fn unlinked(text: &str) -> String {
    let mut text = text.to_owned();
    let mut remove = |opening: &str, closing: &str, middle: &str| {
        while let Some(start) = text.find(opening) {
            let words = start + text[start..].find(middle).unwrap() + middle.len();
            let end = words + text[words..].find(closing).unwrap();
            text.replace_range(end..end + closing.len(), "");
            text.replace_range(start..words, "");
        }
    };
    remove("[[./feats", "]]", "|");
    remove("<a href=\"feats", "</a>", ">");
    remove("<a class=", "</a>", ">");
    while let Some(middle) = text.find("](feats.md").or(text.find("](./feats.md")) {
        let (open, close) =
            (text[..middle].rfind('[').unwrap(), middle + text[middle..].find(')').unwrap());
        text.replace_range(middle..=close, "");
        text.remove(open);
    }
    text
}

/// The text as HTML, without the links that lead to `feats.md`.
fn rendered(text: &str) -> String {
    let options =
        Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_WIKILINKS;
    let mut are_ours = Vec::new();
    let events = Parser::new_ext(text, options).filter(|event| match event {
        Event::Start(Tag::Link { dest_url, .. }) => {
            let is_ours = dest_url.contains("feats");
            are_ours.push(is_ours);
            !is_ours
        }
        Event::End(TagEnd::Link) => !are_ours.pop().unwrap(),
        _ => true,
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    // A link that was not read as one must stay, to be seen.
    unlinked(&html.replace("[[./", "[[ ./").replace("](", "] ("))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, ..seeded() })]

    #[test]
    fn removing_our_links_gives_back_the_source_and_it_renders_the_same(text in any_text(), is_wiki: bool) {
        let style = if is_wiki { LinkStyle::Wiki } else { LinkStyle::Markdown };
        let once = linked(&text, style);
        prop_assert_eq!(&unlinked(&once), &text);
        prop_assert_eq!(rendered(&once), rendered(&text), "{:?}", once);
        prop_assert_eq!(linked(&once, style), once);
    }
}
