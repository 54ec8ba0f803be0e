//! What each page holds, and building a site again in its folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use truename_books::Files;
use truename_site::internal::Pages;
use truename_site::{Published, Site, SiteError, SiteOptions};

use crate::support::{assert_says, library, load, on_disk, small};

pub fn build(files: &Files) -> Site {
    Site::build(&load(files).link(), SiteOptions::default())
}

pub fn site(files: &Files) -> BTreeMap<String, String> {
    let site = build(files);
    site.pages()
        .iter()
        .map(|page| (page.name.clone(), String::from_utf8_lossy(&page.bytes).into_owned()))
        .collect()
}

pub fn text_of(page: &str) -> &str {
    page.split("<div class=\"text\">").nth(1).unwrap().split("</div><aside>").next().unwrap()
}

pub fn trial(text: &str) -> String {
    let page = &site(&library(text))["entries/feat_trial_egd_test.html"];
    text_of(page).trim().to_owned()
}

fn publish(text: &str, folder: &Path) -> Result<Published, SiteError> {
    build(&small("kinds.feat = {}", text)).publish(folder, None)
}

#[test]
fn no_link_is_broken() {
    let long = format!("# {} {{.feat}}\n# Élan {{.feat}}\n", "Long ".repeat(80));
    let site = site(&library(&format!(
        "[a](gone.md) [[gone]] <a href='x.html'>b</a> [c](#gone) ![d](gone.png)\n{long}"
    )));
    for (name, page) in site.iter().filter(|(name, _)| name.ends_with(".html")) {
        assert!(name.len() < 160);
        for link in page
            .split(" href=\"")
            .chain(page.split(" src=\""))
            .filter(|part| !part.starts_with('<'))
        {
            let link = percent_encoding::percent_decode_str(link.split('"').next().unwrap())
                .decode_utf8()
                .unwrap();
            let link = link.split('?').next().unwrap();
            let (path, id) = link.split_once('#').unwrap_or((link, "content"));
            let up = if name.contains('/') { "../" } else { "" };
            let target = if path.is_empty() {
                Some(page)
            } else {
                path.strip_prefix(up).and_then(|own| site.get(own))
            };
            let has_id = |target: &String| {
                !path.ends_with(".html") || target.contains(&format!("id=\"{id}\""))
            };
            let is_whole = link == "data:," || target.is_some_and(has_id);
            assert!(is_whole, "{name} links to {link}");
        }
    }
}

#[test]
fn a_page_drawn_alone_is_the_one_in_the_whole_site() {
    let folder = on_disk(&[
        ("a.md", b"# Rules\n![](map.png)\n## Dodge {.feat}\n## Run {.feat}\nPrerequisites: Dodge"),
        ("map.png", b"map"),
        ("LICENSE", b"Free."),
    ]);
    let book = load(&Files::read(folder.path()));
    let linked = book.link();
    for page in Site::build(&linked, SiteOptions::default()).pages() {
        assert_eq!(
            Pages::new(&linked, false).get(&page.name).as_ref(),
            Some(&page.bytes),
            "{}",
            page.name
        );
    }
    assert_eq!(Pages::new(&linked, false).get("a.md"), None);
}

#[test]
fn a_child_that_is_written_elsewhere_follows_the_rest() {
    let site = site(&Files::from_iter([
        ("a.md", "# Later {.feature parent=Pilot}\nThird.\n### Notes\nFourth."),
        ("b.md", "# Pilot {.class}\n## Eye {.feature}\nFirst.\n## Notes\nSecond."),
    ]));
    let text = text_of(&site["entries/class_pilot_local_book.html"]);
    let places = ["First.", "Second.", "Third.", "Fourth."].map(|words| text.find(words).unwrap());
    assert!(places.is_sorted(), "{text}");
    assert_eq!(text.matches("id=\"h-notes\"").count(), 1);
}

#[test]
fn a_page_holds_only_so_many_generations() {
    let chain = (1..40).map(|at| format!("# F{at} {{.feat parent=F{}}}\nText {at}.\n", at - 1));
    let site =
        site(&small("kinds.feat = {}", &format!("# F0 {{.feat}}\n{}", String::from_iter(chain))));
    let text = text_of(&site["entries/feat_f0_local_book.html"]);
    assert_says(text, &["Text 12.", ">F13</a>"]);
    assert!(!text.contains("Text 13."));
}

#[test]
fn the_front_page_opens_with_the_readme() {
    let readme =
        b"# Rules\nStart with [this](a.md). ![](map.png)\n\n- Run make.\n## Building\nRun make.";
    let folder = on_disk(&[
        ("README.md", readme),
        ("map.png", b"map"),
        (
            "a.md",
            b"# Dodge {.feat}\nYou step aside, and the blow that was meant for you goes wide.",
        ),
    ]);
    let front = &site(&Files::read(folder.path()))["index.html"];
    assert_says(
        front,
        &["Start with <a href=\"entries/feat_dodge", "src=\"files/map-", ">Read on</a>"],
    );
    assert!(!front.contains("Run make") && !front.contains("../"));
    let draft = [("README.md", "---\ndraft: true\n---\nxyzzy"), ("a.md", "# Dodge {.feat}\nStep.")];
    assert!(!site(&Files::from_iter(draft))["index.html"].contains("xyzzy"));
}

#[test]
fn a_page_has_what_leads_to_it_and_from_it() {
    let site = site(&library("With Mobility."));
    let page = &site["entries/feat_mobility_prd_crb.html"];
    assert_says(
        page,
        &["<h2>Prerequisites</h2><ul><li><a href=\"../entries/feat_dodge_prd_crb.html\">", "<svg"],
    );
    assert_says(
        page,
        &[
            "Leads to</h2><ul><li><a href=\"../entries/feat_spring-attack",
            "Mentioned in</h2><ul><li><a href=\"../entries/feat_trial",
        ],
    );
    assert_says(
        &site["entries/class-feature_sneak-attack_stub.html"],
        &["of Rogue", "of Assassin"],
    );
    assert_says(&site["indexes/kind_spell.html"], &["Fireball"]);
    assert_says(&site["indexes/source_prd_ue.html"], &["Forgemaster"]);
    assert_says(&site["assets/names.js"], &["[\"Str\"]"]);
}

#[test]
fn text_keeps_its_look_and_gains_its_links() {
    let link = |words: &str| {
        format!("<a href=\"../entries/feat_point-blank-shot_prd_crb.html\">{words}</a>")
    };
    for (text, expected) in [
        ("With Point-Blank\nShot.", format!("<p>With {}.</p>", link("Point-Blank\nShot"))),
        (
            "*[Point&nbsp;Blank Shot]{.feat}* [light]{.nolink}",
            format!("<p><em>{}</em> light</p>", link("Point\u{a0}Blank Shot")),
        ),
        (
            "[that](core.md#point-blank-shot) `a<b`",
            format!("<p>{} <code>a&lt;b</code></p>", link("that")),
        ),
        (
            "[With Dodge](https://example.org)",
            "<p><a href=\"https://example.org\">With Dodge</a></p>".to_owned(),
        ),
        (
            "### Special\nA[^n]\n\n# Notes\n[^n]: B",
            "<h2 id=\"h-special\">Special</h2><p>A<sup>1</sup></p><div class=\"note\"><sup>1</sup> B</div>"
                .to_owned(),
        ),
    ] {
        assert_eq!(trial(text), expected);
    }
}

#[test]
fn nothing_in_a_book_can_run_or_call_the_network() {
    let page = trial(
        "<script>x()</script>\n\n<img src='https://example.org/a.png' onerror='x()'> [a](javascript:x()) <b style='x' onclick='x()'>b</b>\n\
         ![c](https://example.org/c.png) <iframe src='x'></iframe> </div></main><!-- secret -->",
    );
    assert_says(&page, &["<strong>b</strong>", "<a href=\"https://example.org/c.png\">c</a>"]);
    assert!(
        ["x()", "src=", "style", "iframe", "</div>", "secret"]
            .iter()
            .all(|part| !page.contains(part)),
        "{page}"
    );
}

#[test]
fn text_outside_entries_has_a_page_and_only_the_books_own_pictures_are_copied() {
    let folder = on_disk(&[
        ("private.png", b"private"),
        ("book/art/map.png", b"map"),
        ("book/rulebook.toml", b"kinds.feat = {}"),
        ("book/a.md", b"# Welcome\nRead on. ![A map](art/map.png) ![[map.png]] ![x](../private.png)\n## Dodge {.feat}"),
    ]);
    let site = site(&Files::read(&folder.path().join("book")));
    let chapter = site.iter().find(|(name, _)| name.starts_with("chapters/")).unwrap().1;
    assert_says(chapter, &["<h1>Welcome</h1>", "Read on.", "alt=\"A map\"", ">Dodge</a>"]);
    assert_eq!(chapter.matches("<img src=\"../files/map-").count(), 2);
    assert!(
        site.values().any(|bytes| bytes == "map") && site.values().all(|bytes| bytes != "private")
    );
}

#[test]
fn a_used_books_entries_are_linked_only_if_it_has_a_site() {
    for (url, expected) in [
        ("", "With Sea Legs."),
        (
            "url = 'https://example.org/srd/'",
            "href=\"https://example.org/srd/entries/feat_sea-legs_local_book.html\"",
        ),
    ] {
        let folder = on_disk(&[
            ("core/rulebook.toml", url.as_bytes()),
            ("core/a.md", b"# Sea Legs {.feat}"),
            ("own/rulebook.toml", b"uses = ['../core']"),
            ("own/a.md", b"# Trial {.feat}\nWith Sea Legs."),
        ]);
        let site = site(&Files::read(&folder.path().join("own")));
        assert_says(&site["entries/feat_trial_local_book.html"], &[expected]);
        assert!(site.keys().all(|name| !name.contains("sea-legs")));
    }
}

#[test]
fn building_again_removes_our_old_pages_and_touches_nothing_else() {
    let folder = on_disk(&[("entries/mine.html", b"mine"), ("CNAME", b"mine")]);
    let (root, read) =
        (folder.path(), |name: &str| fs::read_to_string(folder.path().join(name)).ok());
    publish("# A {.feat}\n# B {.feat}\n# C {.feat}", root).unwrap();
    fs::write(root.join("entries/feat_c_local_book.html"), "edited").unwrap();
    assert!(publish("# A {.feat}", root).unwrap().removed > 0);
    let left_behind = publish("# A {.feat}", root).unwrap().left_behind;
    assert_eq!(left_behind, [root.join("entries/feat_c_local_book.html")]);
    assert_eq!(read("entries/feat_b_local_book.html"), None);
    let kept = ["entries/feat_c_local_book.html", "entries/mine.html", "CNAME"]
        .map(|name| read(name).unwrap());
    assert_eq!(kept, ["edited", "mine", "mine"]);

    let before = read("index.html");
    let refusal = publish("# A {.feat}\n# B {.feat}\n# C {.feat}", root).unwrap_err();
    assert!(
        matches!(refusal, SiteError::InTheWay(path) if path.ends_with("feat_c_local_book.html"))
    );
    assert_eq!((read("index.html"), read("entries/feat_b_local_book.html")), (before, None));
}

#[test]
fn a_list_of_our_files_cannot_reach_outside_the_folder() {
    let folder = on_disk(&[("outside", b""), ("site/.truename-site", b"811c9dc5 ../outside")]);
    publish("# A {.feat}", &folder.path().join("site")).unwrap();
    assert!(folder.path().join("outside").exists());
}
