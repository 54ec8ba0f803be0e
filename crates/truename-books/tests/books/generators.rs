//! Pages for MkDocs and mdBook. `.ci/publishers` gives them to the real programs.

use std::collections::BTreeMap;

use truename_books::Files;
use truename_books::internal::Generator;

use crate::support::{assert_says, load, on_disk};

fn pages_of(files: &Files, generator: Generator) -> BTreeMap<String, String> {
    let pages = load(files).link().pages_for(generator, files, false).into_iter();
    pages.map(|page| (page.name, String::from_utf8(page.bytes).unwrap())).collect()
}

fn pages(generator: Generator, texts: &[(&str, &str)]) -> BTreeMap<String, String> {
    pages_of(&texts.iter().copied().collect(), generator)
}

#[test]
fn only_a_heading_that_is_linked_to_gets_an_anchor_and_only_our_marks_go() {
    let text = "---\nsource: x\n---\n# Épée\n## Épée {.feat .wide aka='A B' #own}\n## Trial {.feat}\n\
                Use [it]{target=feat.épée:local!x}, [light]{.nolink}, [red]{.red} or `[a]{.feat}`.\n";
    let body = "# Épée\n## <span id=\"tn-epee_2\"></span>Épée {#own .wide}\n\
                ## <span id=\"tn-trial\"></span>Trial\n\
                Use [it](#tn-epee_2), light, [red]{.red} or `[a]{.feat}`.\n";
    assert_eq!(pages(Generator::MdBook, &[("a.md", text)])["a.md"], body);
    assert_eq!(
        pages(Generator::MkDocs, &[("a.md", text)])["a.md"],
        format!("---\nsource: x\n---\n{body}")
    );
}

#[test]
fn addresses_suit_each_generator() {
    let text = "## Trial {.feat}\n<table><tr><td>Sea Legs</td></tr></table>\n\n<div>\n\nUse Sea Legs.\n\n</div>\n\n\
                [Mine][1], [other](../README.md#elsewhere), [web](https://example.org/a.md#b).\n\n\
                [1]: ../README.md#sea-legs-feat\n";
    let texts = [("README.md", "## Sea Legs {.feat}"), ("more/b.md", text)];
    assert_says(
        &pages(Generator::MkDocs, &texts)["more/b.md"],
        &[
            "<td><a href=\"../../#tn-sea-legs\">",
            "Use <a href=\"../../#tn-sea-legs\">Sea Legs</a>.",
            "(../README.md#elsewhere), [web](https://example.org/a.md#b)",
            "[1]: ../README.md#tn-sea-legs",
        ],
    );
    assert_says(
        &pages(Generator::MdBook, &texts)["more/b.md"],
        &["<td><a href=\"../index.md#tn-sea-legs\">", "Use [Sea Legs](../index.md#tn-sea-legs)."],
    );
}

#[test]
fn mdbook_gets_a_summary_or_keeps_the_authors() {
    let feats = [
        ("a.md", "# Trial {.feat}\nUse Sea Legs."),
        ("x/b.md", "# Sea Legs {.feat}"),
        ("rulebook.toml", "title = 'Rules'"),
    ];
    assert_eq!(
        pages(Generator::MdBook, &feats)["SUMMARY.md"].split_once("\n\n").unwrap().1,
        "- [Rules](<index.md>)\n- [Trial](<a.md>)\n- [x]()\n    - [Sea Legs](<x/b.md>)\n\
         - [Index](<truename-index.md>)\n"
    );
    let own =
        pages(Generator::MdBook, &[feats[0], feats[1], ("SUMMARY.md", "- [Sea Legs](a.md)\n")]);
    assert_eq!(own["SUMMARY.md"], "- [Sea Legs](a.md)\n\n[Index](truename-index.md)\n");
    assert!(
        own["a.md"].ends_with("Use Sea Legs.") && !own["truename-index.md"].contains("Sea Legs")
    );
}

#[test]
fn only_what_is_public_and_referred_to_is_copied() {
    let text = "## Trial {.feat}\nUse Secret Art. ![](art/a.svg) [a](hand%20out.pdf) [b](.env) \
                [c](private/c.pdf) [d](../outside.pdf) [e](draft.md) [f](rulebook.toml) \
                [g](keys.env) %% [h](gm.pdf) %% <!-- <a href=\"gm.pdf\">i</a> -->\n\n<div hidden><img src=\"art/unused.svg\"></div>";
    let folder = on_disk(&[
        ("book/a.md", text.as_bytes()),
        ("book/draft.md", b"---\ndraft: true\n---\n## Secret Art {.feat}"),
        ("book/rulebook.toml", b"files.private.ignore = true"),
        ("book/art/a.svg", b""),
        ("book/art/unused.svg", b""),
        ("book/hand out.pdf", b""),
        ("book/.env", b""),
        ("book/keys.env", b""),
        ("book/LICENSE", b""),
        ("book/gm.pdf", b""),
        ("book/private/c.pdf", b""),
        ("outside.pdf", b""),
    ]);
    let pages = pages_of(&Files::read(&folder.path().join("book")), Generator::MkDocs);
    let names = ["LICENSE", "a.md", "art/a.svg", "hand out.pdf", "index.md", "truename-index.md"];
    assert_eq!(Vec::from_iter(pages.keys()), names);
    assert_says(&pages["a.md"], &["Use Secret Art.", "pdf) e [f]"]);
}

#[test]
fn comments_are_left_out_since_a_generator_would_show_them() {
    let text = "# Dodge\nSeen%% secret %%, `%%code%%`.\n\n%%\n## A secret\n\nOr %%\n\n{% comment %}secret{% endcomment %}{>>secret<<}Last.\n";
    for generator in [Generator::MkDocs, Generator::MdBook] {
        let pages = pages(generator, &[("feats.md", text)]);
        assert!(pages.values().all(|page| !page.contains("secret")), "{pages:?}");
        assert!(
            pages["feats.md"].contains("Seen, `%%code%%`.") && pages["feats.md"].contains("Last.")
        );
    }
}

#[test]
fn a_draft_is_withheld_whatever_slip_its_front_matter_has() {
    for front in
        ["---\ndraft:true\n---\n", "---\ntitle: Plot\ndraft: true\n", "---\ndraft: true\n--\n"]
    {
        let draft = format!("{front}# Plot\nsecret");
        let summary = "- [Front](README.md)\n- [The secret](index.md)\n";
        let texts = [("README.md", "# Front"), ("index.md", &draft), ("SUMMARY.md", summary)];
        let pages = pages(Generator::MdBook, &texts);
        assert!(pages.values().all(|page| !page.contains("secret")), "{pages:?}");
        assert!(pages.contains_key("README.md") && pages["SUMMARY.md"].contains("[Front]"));
    }
}

#[test]
fn what_html_or_attributes_hide_is_not_left_for_a_search_to_find() {
    for (hidden, kept) in [
        ("A <span hidden>xyzzy</span> word.", "A <span hidden></span> word."),
        ("<div hidden>\n\n## Xyzzy\n\n[xyzzy](a.md)\n\n</div>", "<div hidden></div>"),
        ("<div><b style='display: none'>xyzzy</div>", "<div><b style='display: none'></div>"),
        ("<table><tr><td hidden>xyzzy<td>b</table>", "<td hidden><td>b</table>"),
        ("<style>.gm { display: none }</style>\n\n<p class=gm>xyzzy</p>", "none }</style>"),
        ("<template>xyzzy</template>\n\n<svg><text>map</text></svg>", "<text>map</text>"),
        ("A <!-- xyzzy --> word. <!-- more -->", "A <!----> word. <!-- more -->"),
        ("A <!-- xyzzy\n\n## xyzzy\n\nxyzzy --> word.", "A <!----> word."),
        ("<div>\n<!-- xyzzy\n\nxyzzy -->\n</div>", "<div>\n<!---->\n</div>"),
        ("A [xyzzy]{.hidden}, *xyzzy*{: .hidden} or [b]{.red}.", "A ,  or [b]{.red}."),
        ("xyzzy\n{: style=\"display:none\"}\n\nWide.\n{: .wide}", "Wide.\n{: .wide}"),
        ("[a <i hidden>xyzzy</i>](_drafts/b.md)", "a <i hidden></i>"),
        ("!!! note\n\n    A <!-- xyzzy --> <b hidden>xyzzy</b>", "    A <!----> <b hidden></b>"),
        ("!!! note\n\n    ```\n    <!-- code -->\n    ```", "<!-- code -->"),
        ("!!! note\n\n    A [link](_drafts/b.md).", "    A link."),
        ("=== \"A\"\n    One.\n\n    ??? tip\n\n        B %% xyzzy %%<!-- xyzzy -->", "B <!---->"),
        ("```ad-note\nA <!-- xyzzy -->\n```", "A <!---->\n```"),
        ("[//]: # (xyzzy)\n[//]: # (xyzzy)\n\n[comment]: <> (xyzzy)\n[1]: a.md", "[1]: a.md"),
        ("Code:\n\n    <!-- code -->", "<!-- code -->"),
        ("`<i hidden>code</i> <!-- code -->`", "`<i hidden>code</i> <!-- code -->`"),
    ] {
        let text = format!("# Trial {{.feat}}\nBefore.\n\n{hidden}\n\nAfter.");
        for generator in [Generator::MkDocs, Generator::MdBook] {
            let pages = pages(generator, &[("a.md", &text), ("_drafts/b.md", "Plot.")]);
            assert!(pages.values().all(|page| !page.to_lowercase().contains("xyzzy")), "{pages:?}");
            assert_says(&pages["a.md"], &["Before.", kept, "After."]);
        }
    }
}

#[test]
fn a_rewrite_in_draft_takes_no_link_from_the_published_entry() {
    let texts = [
        ("_drafts/feats.md", "# Sure Foot {.feat}"),
        ("feats.md", "# Sure Foot {.feat}"),
        ("items.md", "# Boots {.item}\nPrerequisites: Sure Foot"),
    ];
    assert_says(&pages(Generator::MdBook, &texts)["items.md"], &["[Sure Foot](feats.md#"]);
}

#[test]
fn a_link_to_a_draft_becomes_its_words_however_it_is_written() {
    let text = "[a](plot.md 'Title'), [*b*][1], [](plot.md#end), <a href=\"plot.md\">d</a>.\n\n[1]: plot.md";
    let texts = [("a.md", text), ("plot.md", "---\ndraft: true\n---\n# End")];
    assert_eq!(pages(Generator::MdBook, &texts)["a.md"].trim_end(), "a, *b*, , <a>d</a>.");
}
