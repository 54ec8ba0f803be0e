//! Linked Markdown and JSON, and which of a folder's files are read.

use std::fs;

use proptest::prelude::*;
use truename_books::internal::WordOptions;
use truename_books::{Book, Files, LinkStyle, MarkdownOptions};

use crate::support::{assert_says, json, library, load, on_disk, page, seeded, small};
use crate::word::{document, paragraph};

const SETTINGS: &str = "kinds = { feat = {}, spell = { plurals = true } }";
const ENTRIES: &str =
    "# Fireball {.spell aka=Boom}\n# Dodge {.feat}\n# Iron Will {.feat}\n# Trial {.feat}\n\n";

fn linked(text: &str, style: LinkStyle, first_only: bool) -> String {
    let files = small(SETTINGS, &format!("{ENTRIES}{text}"));
    page(&files, "trial.md", style, first_only)[ENTRIES.len()..].to_owned()
}

#[test]
fn first_mentions_of_a_title_within_an_entry_are_linked_once() {
    let text = "## Monk {.class}\n### Ki\nSee Dim Corners. Again, see Dim Corners.\n#### Dim Corners\nDark.";
    let link =
        |text: &str| page(&Files::from_iter([("a.md", text)]), "a.md", LinkStyle::Markdown, true);
    let once = link(text);
    assert_eq!(once.matches("](#dim-corners)").count(), 1, "{once}");
    assert_eq!(link(&once), once);
}

#[test]
fn links_keep_the_wording_and_the_tables() {
    assert_eq!(
        linked("Two FIREBALLS", LinkStyle::Markdown, false),
        "Two [FIREBALLS](#fireball-spell-akaboom)"
    );
    assert_eq!(
        linked("| a | b |\n|-|-|\n| fireballs | 2 |", LinkStyle::Wiki, false),
        "| a | b |\n|-|-|\n| [[#Fireball {.spell aka=Boom}\\|fireballs]] | 2 |"
    );
    assert_eq!(
        linked("Use Dodge, then Dodge.", LinkStyle::Markdown, true),
        "Use [Dodge](#dodge-feat), then Dodge."
    );
}

#[test]
fn a_link_that_would_undo_emphasis_is_not_written() {
    for text in ["Two *fireball*s", "A cafe\u{301}*fireball*"] {
        assert_eq!(linked(text, LinkStyle::Markdown, false), text);
    }
}

#[test]
fn unresolved_prerequisites_are_in_every_format() {
    let line = "**Prerequisites:** Dodge, at least 100 years old";
    assert!(
        linked(line, LinkStyle::Markdown, false)
            .ends_with("[Dodge](#dodge-feat), at least 100 years old")
    );
    assert!(linked(line, LinkStyle::Wiki, false).ends_with("|Dodge]], at least 100 years old"));
    let tree = r#"{"all":[{"text":"Dodge","target":"feat.dodge:prd!crb"},{"text":"at least 100 years old","target":null}]}"#;
    assert!(json(&library(line)).contains(tree));
}

#[test]
fn five_thousand_entries_link_in_one_run() {
    let entries = (1..=5000).map(|at| format!("# Knot {at} {{.feat}}\nAs Knot {}.\n", at - 1));
    let rows = json(&small(SETTINGS, &entries.collect::<String>()));
    assert_eq!(rows.matches(r#""target":"feat.knot-"#).count(), 4999);
}

#[test]
fn the_index_has_mentions_aliases_and_stubs() {
    let index = page(
        &small(SETTINGS, &format!("{ENTRIES}Use Dodge.")),
        "truename-index.md",
        LinkStyle::Markdown,
        false,
    );
    assert!(index.contains("- Boom: see [Fireball](trial.md#fireball-spell-akaboom).\n- [Dodge](trial.md#dodge-feat): feat. Mentioned in [Trial](trial.md#trial-feat).\n"));
    let files = library("Add sneak attack.");
    let [trial, index] = ["trial.md", "truename-index.md"]
        .map(|name| page(&files, name, LinkStyle::Markdown, false));
    assert!(trial.contains("(truename-index.md#sneak-attack-class-feature)"));
    assert!(index.contains("## Sneak Attack (class feature)\n\n- [Sneak Attack](core.md#sneak-attack-class-feature-1): class feature of Assassin"));
}

#[test]
fn a_used_book_is_linked_to_and_not_written() {
    let root = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("srd/rulebook.toml", "kinds.feat = {}\nuses = ['../mine']"),
        ("srd/all feats.md", "# Dodge {.feat}"),
        ("mine/rulebook.toml", "uses = ['../srd']\nsource = 'mine'"),
        ("mine/new.md", "# Weave {.feat}\nAs Dodge."),
    ] {
        let path = root.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let folder = root.path().join("mine");
    let files = Files::read(&folder);
    let options =
        MarkdownOptions { style: LinkStyle::Markdown, first_only: false, folder: &folder };
    let pages = Book::load(&files).unwrap().link().pages(&options);
    assert_eq!(pages.len(), 2);
    assert_eq!(pages[0].bytes, b"# Weave {.feat}\nAs [Dodge](../srd/all%20feats.md#dodge-feat).");
}

#[test]
fn markdown_as_people_save_it_gives_the_same_result() {
    let clean = format!(
        "---\nsource: mine\n---\n{ENTRIES}**Prerequisites:** Dodge or Iron Will.\n\nUse *fireball* and Iron Will.\n"
    );
    let result = |bytes: &[u8]| {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("rulebook.toml"), SETTINGS).unwrap();
        fs::write(folder.path().join("a.MD"), bytes).unwrap();
        json(&Files::read(folder.path()))
    };
    let expected = result(clean.as_bytes());
    assert!(
        expected.contains(r#"{"any":[{"text":"Dodge""#)
            && expected.contains("spell.fireball:local!mine\"},")
    );
    let utf16: Vec<u8> =
        format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(result(&utf16), expected);
    for (from, to) in [
        ("---\nsource", "\u{feff}---\nsource"),
        ("\n", "\r\n"),
        ("source", "Source"),
        (".feat", ".Feat"),
        ("Prerequisites:** ", "Prerequisite:** "),
        ("Prerequisites:** ", "PREREQUISITES**: "),
        ("Prerequisites:** ", "Prerequisites** "),
        ("**Prerequisites:** ", "Prerequisites: "),
        ("**Prerequisites:** ", "_Prerequisites:_ "),
        ("**Prerequisites:** Dodge or Iron Will.", "*Prerequisites: Dodge or Iron Will.*"),
        ("Will.\n\nUse", "Will.\n**Benefit:** Use"),
        ("Will.\n\nUse", "Will.  \nUse"),
        ("*fireball*", "_fireball_"),
        ("Iron Will", "Iron\u{a0}Will"),
        ("** Dodge or ", "**\u{a0}Dodge\u{a0}or\u{a0}"),
        ("Iron Will.", "Iron\nWill."),
    ] {
        assert_eq!(result(clean.replace(from, to).as_bytes()), expected, "{to}");
    }
}

fn book_with_drafts() -> Files {
    Files::from_iter([
        ("rulebook.toml", "kinds = { feat = {}, class = {} }"),
        ("a.md", "# Dodge {.feat}\nUse Secret Art or Dark Gift.\n# Heir {.feat parent=Cabal}"),
        (
            "_drafts/plot.md",
            "# Secret Art {.feat}\nUse Dodge.\n# Ruse {.feat}\nUse Secret Art or Dark Gift.\n\
             # Cabal {.class}\n## Dark Gift {.feat}\n# Coven {.class}\n## Dark Gift {.feat}",
        ),
    ])
}

#[test]
fn only_a_draft_links_to_a_draft() {
    for style in [LinkStyle::Markdown, LinkStyle::Wiki] {
        let [public, draft, index] = ["a.md", "_drafts/plot.md", "truename-index.md"]
            .map(|name| page(&book_with_drafts(), name, style, false));
        assert_says(&public, &["Use Secret Art or Dark Gift."]);
        assert!(!draft.contains("Use Dodge") && !draft.contains("Use Secret"), "{draft}");
        assert!(
            ["plot", "Secret", "Dark", "of Cabal"].iter().all(|one| !index.contains(one)),
            "{index}"
        );
    }
}

#[test]
fn json_marks_a_draft_and_a_link_to_one() {
    let rows = json(&book_with_drafts());
    assert_says(
        &rows,
        &[
            r#""name":"Secret Art","kind":"feat","draft":true,"#,
            r#""name":"Dodge","kind":"feat","prerequisites""#,
            r#""target":"feat.secret-art:local!book","draft":true}"#,
            r#""target":"feat.dodge:local!book"}"#,
        ],
    );
}

#[test]
fn only_a_licence_at_the_top_of_the_book_is_its_own() {
    let folder = on_disk(&[
        ("a.md", b"# Dodge {.feat}"),
        ("OGL.txt", b""),
        ("handouts/legal.txt", b""),
        ("fonts/LICENSE", b""),
    ]);
    let book = load(&Files::read(folder.path()));
    assert_eq!(Vec::from_iter(book.licences().iter().map(|one| &one.name)), ["OGL.txt"]);
}

#[test]
fn a_linked_word_copy_that_differs_from_its_original_is_warned_of() {
    let word_file = |texts: &[&str]| {
        let feats = [paragraph("F", "Sea Legs"), paragraph("F", "Trial")].concat();
        document(&(feats + &String::from_iter(texts.iter().map(|text| paragraph("", text)))))
    };
    let original = word_file(&["You keep your feet, if you have Sea Legs."]);
    let folder = on_disk(&[("book.docx", &original)]);
    let copies = load(&Files::read(folder.path())).link().word_copies(&WordOptions::default());
    fs::write(folder.path().join("linked.docx"), &copies.unwrap()[0].page.bytes).unwrap();
    let warning_beside = |texts: &[&str]| {
        fs::write(folder.path().join("book.docx"), word_file(texts)).unwrap();
        let files = Files::read(folder.path());
        let warning = load(&files).advice().iter().find(|one| one.id == "linked-copy").cloned();
        warning.map(|warning| files.render(&warning, false))
    };
    assert_eq!(warning_beside(&["You keep your feet, if you have Sea Legs."]), None);
    assert_eq!(warning_beside(&["This is another chapter, which has the same headings."]), None);
    assert_says(
        &warning_beside(&["You keep your feet, if you have Sea Legs.", "And more."]).unwrap(),
        &["linked.docx", "a linked copy of book.docx", "ignore = true"],
    );
}

#[cfg(unix)]
#[test]
fn what_is_passed_over_in_a_folder_is_named() {
    let folder = on_disk(&[
        ("book/a.md", b"# Dodge {.feat}"),
        ("book/rulebook.toml", b"files.gone.link = false"),
        ("elsewhere/COPYING", b""),
    ]);
    let root = folder.path().join("book");
    std::os::unix::fs::symlink("../elsewhere", root.join("more")).unwrap();
    std::os::unix::fs::symlink("../elsewhere/COPYING", root.join("LICENSE")).unwrap();
    let book = load(&Files::read(&root));
    for (id, file) in
        [("linked-folder", "more"), ("unreadable", "LICENSE"), ("no-files", "rulebook.toml")]
    {
        let warning = book.advice().iter().find(|warning| warning.id == id).expect(id);
        assert!(warning.file.ends_with(file), "{warning:?}");
    }
    let errors = Book::load(&Files::read(&root.join("absent"))).unwrap_err();
    assert!(errors[0].id == "unreadable" && errors[0].file.ends_with("absent"));
}

fn any_text() -> impl Strategy<Value = String> {
    let pieces = "Dodge|Iron Will|Iron\nWill|fireball|*fireball*|_Dodge_|use| | | |, |. |*|**|`|[|]|!|\\|(|)|{.feat}|\
        [Dodge]{.feat}|\n\n|\n|> |- |**Prerequisites:** | or |<b>|&amp;|é|s|spell|\n\n| a |\n";
    let pieces: Vec<_> = pieces.split('|').collect();
    prop::collection::vec(prop::sample::select(pieces), 0..24).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn linking_twice_changes_nothing(text in any_text(), is_wiki: bool, first_only: bool) {
        let style = if is_wiki { LinkStyle::Wiki } else { LinkStyle::Markdown };
        let once = linked(&text, style, first_only);
        prop_assert_eq!(linked(&once, style, first_only), once);
    }

    #[test]
    fn the_order_of_files_does_not_change_the_result(order in Just(vec![0, 1, 2, 3]).prop_shuffle()) {
        let texts = [
            "# Rogue {.class}\n## Ambush {.feat}\n# Dodge {.feat source=a}",
            "# Ninja {.class}\n## AMBUSH {.feat}\n# Dodge {.feat source=b}",
            "# Weave {.feat source=a}\nSee Dodge, Ambush and Bane.\n# Bane {.class}",
            "# Bane {.feat}\n**Prerequisites:** Dodge, Ambush, Weave",
        ];
        let rows = |order: &[usize]| {
            let pages = order.iter().enumerate().map(|(place, &text)| (format!("{place}.md"), texts[text]));
            let files = pages.chain([("rulebook.toml".to_owned(), "kinds = { feat = {}, class = {} }")]).collect();
            json(&files).lines().map(str::to_owned).collect::<std::collections::BTreeSet<_>>()
        };
        prop_assert_eq!(rows(&order), rows(&[0, 1, 2, 3]));
    }
}
