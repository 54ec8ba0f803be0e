//! What an author hid is never published, and what they showed is shown truly.

use truename_books::Files;

use crate::pages::{build, site, text_of, trial};
use crate::support::{assert_says, on_disk};

fn vault(note: &str) -> Files {
    Files::from_iter([
        (".obsidian/app.json", "{}"),
        ("Feats/Cleave.md", "Hit."),
        ("Feats/Trial.md", note),
    ])
}

fn everything(files: &Files) -> String {
    site(files).into_values().collect::<String>()
}

fn note(text: &str) -> String {
    let page = &site(&vault(text))["entries/feat_trial_local_book.html"];
    text_of(page).to_owned()
}

#[test]
fn no_comment_or_hidden_style_is_published() {
    for hidden in [
        "%% xyzzy %%",
        "%%\n# Xyzzy {.feat}\n\n- xyzzy\n\n```\nxyzzy\n```\n![xyzzy](a.png)\n%%",
        "Run `printf \"100%%\"` first.\n\n%% xyzzy %%",
        "```mermaid\n%% a note\n```\n\n%% xyzzy %%",
        "It costs $5 %% xyzzy %% or 6$.",
        "<!-- xyzzy -->",
        "Words <!-- xyzzy\n\n## xyzzy\n\nxyzzy -->",
        "<div>\n<!-- xyzzy\n\nxyzzy -->\n</div>",
        "<div hidden>\n\n## Xyzzy\n\nxyzzy\n\n</div>",
        "A <span style=\"color: red; DISPLAY : none\">xyzzy</span> word.",
        "<table><tr><td style='visibility:hidden'>xyzzy<td>b</table>",
        "<style>.gm { display: none }</style>\n\n<p class=\"box gm\">xyzzy</p>",
        "{% comment %}\nxyzzy\n\nxyzzy\n{% endcomment %}",
        "{::comment}\nxyzzy\n{:/comment}",
        "[//]: # (xyzzy)",
        "!!! note\n\n    A <!-- xyzzy --> <b hidden>xyzzy</b>\n\n    === \"B\"\n\n\t\t%% xyzzy %%",
        "Roll 2d6%%xyzzy%% or 5%% xyzzy %% more.",
        "{{gm,display:none\nxyzzy\n{{note\nxyzzy\n}}\n\nxyzzy\n}}",
        "<style>@media screen { .gm {/* a */display:none} }</style>\n\nA {{gm xyzzy}} word.",
        "A [xyzzy]{.hidden} or *xyzzy*{: .hidden} word.",
        "xyzzy\n{: style=\"display:none\"}\n\n{: .hidden}\nxyzzy",
        "::: {.hidden}\n::: note\nxyzzy\n:::\n\nxyzzy\n:::",
        "<div hidden/>xyzzy</div>",
        "It costs $5 and <span hidden>xyzzy</span>$6.",
        "{% if a %}{% if b %}xyzzy{% endif %}\n\nxyzzy{% endif %}",
        "{% capture a %}xyzzy{% endcapture %} {{< comment >}}xyzzy{{< /comment >}}",
        "**Prerequisites:** Cleave %% xyzzy %% or *luck*<!-- xyzzy -->",
    ] {
        let text = format!("Before.\n\n{hidden}\n\nAfter.");
        for files in
            [vault(&text), Files::from_iter([("a.md", format!("# Trial {{.feat}}\n{text}"))])]
        {
            let all = everything(&files);
            assert!(!all.to_lowercase().contains("xyzzy"), "{hidden}");
            assert_says(&all, &["Before.", "After."]);
        }
    }
}

#[test]
fn a_draft_and_a_template_have_no_page_and_are_named_nowhere() {
    let files = Files::from_iter([
        ("Feats/Cleave.md", "Hit."),
        (
            "Feats/Xyzzy.md",
            "---\ndraft: true\n---\n**Prerequisites:** Cleave\n\nAs the Cleave feat.",
        ),
        ("Feats/Plugh.md", "+++\ndraft = true\ntitle = a b\n+++\nxyzzy"),
        ("Feats/Hush.md", "---\nprivate: yes\n---\n**Prerequisites:** Xyzzy 5"),
        ("Feats/Loud.md", "**Prerequisites:** Hush"),
        ("Feats/Xyzzy Two.md", "---\ndraft: true\naliases: [Murmur]\n---\nHit."),
        ("Feats/Shout.md", "**Prerequisites:** Murmur"),
        ("_drafts/plot.md", "xyzzy"),
        ("gm/_index.md", "---\ncascade: {draft: true}\n---"),
        ("gm/plot.md", "xyzzy"),
        ("Templates/Feat.md", "---\ntitle: {{title}}\n---\nxyzzy"),
    ]);
    let site = site(&files);
    assert!(site.contains_key("entries/feat_cleave_local_book.html"));
    assert!(
        site.iter().all(|(name, page)| !format!("{name}{page}").to_lowercase().contains("xyzzy"))
    );
}

#[test]
fn what_the_authors_own_generator_leaves_out_has_no_page() {
    let mkdocs = "x: !!python/name:a.b\nexclude_docs: |\n  /gm/ # secrets\n  !gm/map.md\ndraft_docs: '*.wip.md'";
    for (settings, text, pages, book) in [
        ("_config.yml", "exclude: [gm/plot.md, '*.wip.md', LICENSE.md]", "", ""),
        ("mkdocs.yml", mkdocs, "docs/", ""),
        ("mkdocs.yml", mkdocs, "docs/", "docs"),
        // The book is a part of the site.
        ("_config.yml", "exclude: [rules/gm/pl, '*.wip.md', rules/]", "rules/", "rules"),
        (
            "mkdocs.yml",
            "exclude_docs: plot.md\ndraft_docs: \"ice*\\n!plot.md\"",
            "docs/a/",
            "docs/a",
        ),
    ] {
        let texts = [
            ("gm/plot.md", "# Plot\nxyzzy"),
            ("spells/ice.wip.md", "# Ice\nxyzzy"),
            ("gm/map.md", "# Map\nNorth is up."),
            ("LICENSE.md", "Share alike."),
        ];
        let texts = texts.map(|(name, text)| (format!("{pages}{name}"), text));
        let mut files = vec![(settings, text.as_bytes())];
        files.extend(texts.iter().map(|(name, text)| (name.as_str(), text.as_bytes())));
        let folder = on_disk(&files);
        let site = site(&Files::read(&folder.path().join(book)));
        let all: String = site.values().map(String::as_str).collect();
        assert!(!all.contains("xyzzy"), "{settings} {book}");
        assert_says(&all, &["North is up.", "Share alike."]);
    }
}

#[test]
fn a_handout_that_the_generator_leaves_out_is_not_published() {
    let folder = on_disk(&[
        ("_config.yml", b"exclude: [gm, README.md]"),
        ("a.md", b"# Dodge {.feat}\n[Plot](gm/plot.pdf) [Map](map.pdf)"),
        ("README.md", b"# About\nNamed alone."),
        ("gm/plot.pdf", b"xyzzy"),
        ("map.pdf", b"North is up."),
    ]);
    let all = everything(&Files::read(folder.path()));
    assert!(all.contains("North is up.") && !all.contains("xyzzy"));
    assert_says(&everything(&Files::read(&folder.path().join("README.md"))), &["Named alone."]);
}

#[test]
fn a_picture_is_never_one_that_is_ignored() {
    let folder = on_disk(&[
        ("rulebook.toml", b"[files.'GM/**']\nignore = true"),
        ("a.md", b"# Dodge {.feat}\n![[map.png]] ![[old.png]] ![](GM/map.png)\n# Run {.feat}\n<img src='art/public/map.png'>"),
        ("GM/map.png", b"secret"),
        (".trash/old.png", b"secret"),
        ("art/public/map.png", b"public"),
    ]);
    let files = Files::read(folder.path());
    let site = build(&files);
    let pictures = site.pages().iter().filter(|page| page.name.starts_with("files/"));
    assert_eq!(pictures.map(|page| &page.bytes[..]).collect::<Vec<_>>(), [b"public"]);
    let warnings: Vec<String> =
        site.warnings().iter().map(|one| files.render(one, false)).collect();
    assert_eq!(warnings.len(), 2);
    assert_says(&warnings[0], &["this picture is left out", "a.md:2"]);
}

#[test]
fn the_syntax_of_other_programs_is_shown_as_they_would_show_it() {
    let cleave = "<a href=\"../entries/feat_cleave_local_book.html\">Cleave</a>";
    for (text, expected) in [
        (
            "> [!warning]- Mind\n> the gap",
            "<blockquote><p><strong> Mind</strong><br>the gap</p></blockquote>".into(),
        ),
        ("A ==bold== rule. ^abc123", "<p>A <mark>bold</mark> rule. </p>".into()),
        ("**Range:** :: 60 feet", "<p class=\"stats\"><strong>Range:</strong> 60 feet</p>".into()),
        ("{{note\n- Cheap.\n}}\n\nDear.", "<blockquote><ul><li>Cheap.</li></ul></blockquote><p>Dear.</p>".into()),
        ("{{wide\nA.\n}}\n\n{{footnote Part 1}}\n\\pagebreak", "<p>A.</p>".into()),
        ("**AC** :: 15", "<p class=\"stats\"><strong>AC</strong>  15</p>".into()),
        ("[[Feats/Cleave.md#^a1]]", format!("<p>{cleave}</p>")),
        ("[Cleave](Cleave.md#no such)", format!("<p>{cleave}</p>")),
        ("A **loose **rule.", "<p>A <strong>loose </strong>rule.</p>".into()),
        ("```dataview\nLIST\n```", String::new()),
        (
            "```statblock\nlayout: Basic\nhp: 9\nactions:\n- name: Bite\n  desc: As [[Cleave]]\n```",
            format!("<blockquote><p class=\"stats\"><strong>HP</strong> 9</p><p class=\"stats\"><strong>Bite</strong> As {cleave}</p></blockquote>"),
        ),
        (
            "<div>A **big** [Cleave](Cleave.md), 2*3*4 <code>*a*</code></div>",
            format!("<p>A <strong>big</strong> {cleave}, 2*3*4 <code>*a*</code></p>"),
        ),
        (
            "|a|b|\n|c|d|",
            "<div class=\"table\"><table><tr><td>a</td><td>b</td></tr><tr><td>c</td><td>d</td></tr></table></div>".into(),
        ),
        (
            "{{wide\n|a|\n|-|\n|b|\n}}\n\\page\nAfter.",
            "<div class=\"table\"><table><tr><th>a</th></tr><tr><td>b</td></tr></table></div><p>After.</p>".into(),
        ),
        ("- [ ] task", "<ul><li>☐ task</li></ul>".into()),
        ("![[Cleave]]", format!("<p>{cleave}</p>")),
        ("{{note\nCheap.\n}}\n\n{{pageNumber,auto}}\n\\page", "<blockquote><p>Cheap.</p></blockquote>".into()),
        (
            "```ad-note\ntitle: Use\ncollapse: open\nTake [Cleave](Cleave.md).\n```",
            format!("<blockquote><p><strong> Use</strong><br>Take {cleave}.</p></blockquote>"),
        ),
        (
            "<table><tr><th>Feat<tr><td colspan=2><i>Cleave</i></table>",
            format!(
                "<div class=\"table\"><table><tr><th>Feat</th></tr><tr><td colspan=\"2\"><em>{cleave}</em></td></tr></table></div>"
            ),
        ),
    ] {
        assert_eq!(note(text), expected);
    }
}

#[test]
fn no_number_sign_or_strike_changes() {
    for (text, expected) in [
        (
            "<ol reversed start=2><li>b<li>a</ol>",
            "<ol><li value=\"2\">b</li><li value=\"1\">a</li></ol>",
        ),
        ("3. a\n1. b", "<ol><li value=\"3\">a</li><li value=\"4\">b</li></ol>"),
        (
            "<ol type=a start=2><li>b<li value=9>i</ol>",
            "<ol type=\"a\"><li value=\"2\">b</li><li value=\"9\">i</li></ol>",
        ),
        (
            "+~~3~~ <s>4</s>5, 10<sup>2</sup> &minus;1",
            "<p>+<del>3</del> <del>4</del>5, 10<sup>2</sup> −1</p>",
        ),
        ("2 ** 3 ** 4", "<p>2 ** 3 ** 4</p>"),
        ("$a*b*c$ at 100%% of <Str>", "<p>$a*b*c$ at 100%% of &lt;Str&gt;</p>"),
    ] {
        assert_eq!(trial(text), expected);
    }
}

#[test]
fn a_cell_is_shown_as_it_was_typed() {
    let sheet = "name,text\nTrial,\"[Special]: None\nx*y*z, see <Combat>\n> 5 feet\"";
    let all = everything(&Files::from_iter([("feats.csv", sheet)]));
    assert_says(&all, &["[Special]: None", "x*y*z, see &lt;Combat&gt;", "&gt; 5 feet"]);
}

#[test]
fn a_templates_tag_is_left_out_with_a_warning() {
    let files = vault("Text.\n\n{% include card.html %}");
    let site = build(&files);
    assert_says(
        &files.render(&site.warnings()[0], false),
        &["[left-out]", "a template's tag is left out", "Trial.md:3"],
    );
}

#[test]
fn a_link_to_a_title_leads_to_its_heading() {
    let site = site(&Files::from_iter([
        ("spells.md", "# Spells\n## Wind Spells\n### Gust\n### Lull"),
        ("play.md", "# Play\n## Sailing\nSee Wind Spells, in the Spells chapter."),
    ]));
    let (name, chapter) =
        site.iter().find(|(name, _)| name.starts_with("chapters/spells")).unwrap();
    assert_says(chapter, &["<h2 id=\"h-wind-spells\">"]);
    let links = [format!("../{name}#h-wind-spells\">Wind Spells"), format!("../{name}\">Spells")];
    assert_says(&site["entries/entry_sailing_local_play.html"], &[&links[0], &links[1]]);
}
