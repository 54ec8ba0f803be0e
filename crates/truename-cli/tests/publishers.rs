//! A publisher's commands: reviewing, trying a run, and writing Word files and generators' pages.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

const WORD_BOOK: &[u8] = include_bytes!("../../truename-books/tests/books/word/pandoc.docx");
const FEATS: &[u8] =
    b"## Sea Legs {.feat}\r\n## Trial {.feat}\r\nUse \x1b[2J it, or your Sea Legs.\r\n";

fn folder_of(files: &[(&str, &[u8])]) -> TempDir {
    let root = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = root.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    root
}

fn read_text(root: &TempDir, name: &str) -> Option<String> {
    fs::read_to_string(root.path().join(name)).ok()
}

/// The standard output of `truename rules`, or if it fails its standard error.
fn rules(folder: impl AsRef<Path>, line: &str) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_truename"));
    let output = command.current_dir(folder).arg("rules").args(line.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[test]
fn a_dry_run_shows_the_change_and_makes_none() {
    let root = folder_of(&[("book/feats.md", FEATS)]);
    let diff = rules(&root, "link book --dry-run").unwrap();
    assert!(
        diff.starts_with("--- a/feats.md\n+++ b/feats.md\n@@ -2,2 +2,2 @@\n ## Trial {.feat}\r\n")
    );
    assert!(diff.contains("your [Sea Legs](#sea-legs-feat).\r\n") && !diff.contains('\x1b'));
    assert!(diff.contains("--- /dev/null\n+++ b/truename-index.md\n"));
    assert_eq!(fs::read(root.path().join("book/feats.md")).unwrap(), FEATS);
    assert_eq!(fs::read_dir(root.path().join("book")).unwrap().count(), 1);

    rules(&root, "link book --format markdown --out book").unwrap();
    assert_eq!(rules(&root, "link book --dry-run").unwrap(), "");
    assert!(rules(&root, "link book --dry-run --format json").unwrap_err().contains("Markdown"));
}

#[test]
fn a_reviews_line_can_be_pasted_from_the_terminal() {
    let root = folder_of(&[("book/feats.md", FEATS)]);
    let shown = rules(&root, "review book").unwrap();
    assert!(
        shown.contains("feats.md:3: Use [2J it, or your [Sea Legs].") && !shown.contains('\x1b')
    );
    let header = shown.split_once("under:\n").unwrap().1;
    let line = shown.lines().find(|line| line.contains("\" = ")).unwrap();
    fs::write(root.path().join("book/rulebook.toml"), format!("{header}{line}\n")).unwrap();
    let json: serde_json::Value =
        serde_json::from_str(&rules(&root, "review book --json").unwrap()).unwrap();
    assert_eq!(json["links"], serde_json::json!([]));
    assert_eq!(json["unmentioned"][0]["name"], "Sea Legs");
}

#[test]
fn a_word_file_is_never_replaced_by_accident() {
    let root = folder_of(&[("book.docx", WORD_BOOK), ("mine.docx", b"my work")]);
    let read = |name: &str| fs::read(root.path().join(name)).unwrap();
    for (line, cause) in [
        ("link book.docx --out ./book.docx --overwrite", "is a source"),
        ("link book.docx --out mine.docx", "--overwrite"),
        ("link book.docx --format html --out mine.docx", "names a file"),
        ("link book.docx --format docx --out new.md", "must end in .docx"),
        ("link . --out new.docx", "a folder is copied to a folder"),
        ("link . --format docx --out . --overwrite", "is a source"),
        ("link book.docx --page-references", "--format docx"),
        ("link book.docx --out new.docx --page-references=page", "one `#`"),
    ] {
        assert!(rules(&root, line).unwrap_err().contains(cause), "{line}");
    }
    assert_eq!((&read("book.docx")[..], &read("mine.docx")[..]), (WORD_BOOK, &b"my work"[..]));
    assert_eq!(fs::read_dir(&root).unwrap().count(), 2);

    for line in ["--out new.docx", "--out new.docx", "--out mine.docx --overwrite"] {
        rules(&root, &format!("link book.docx --format docx {line}")).unwrap();
    }
    assert!(read("new.docx") == read("mine.docx") && read("new.docx") != WORD_BOOK);
}

#[test]
fn a_page_does_not_outlive_its_source_and_the_authors_files_stay() {
    let root = folder_of(&[("book/feats.md", FEATS), ("book/old.md", b"# Old")]);
    let path = |name: &str| root.path().join(name);
    assert!(rules(&root, "link book --format mkdocs --out book").is_err());
    rules(&root, "link book --format mkdocs --out docs").unwrap();
    fs::write(path("docs/extra.css"), "").unwrap();
    fs::write(path("book/old.md"), "---\ndraft: true\n---\n# Old").unwrap();
    let mark = fs::read_to_string(path("docs/.truename-copy")).unwrap();
    fs::write(
        path("docs/.truename-copy"),
        format!("{mark}{:08x} ../book/feats.md\n", truename_books::internal::fingerprint(FEATS)),
    )
    .unwrap();

    let diff = rules(&root, "link book --format mkdocs --out docs --dry-run").unwrap();
    assert!(diff.ends_with("Only in a: old.md\n") && path("docs/old.md").exists());
    rules(&root, "link book --format mkdocs --out docs").unwrap();
    let are_there =
        ["docs/old.md", "docs/extra.css", "book/feats.md"].map(|name| path(name).exists());
    assert_eq!(are_there, [false, true, true]);
}

#[test]
fn a_generators_folder_keeps_what_the_author_wrote_or_edited_there() {
    let root = folder_of(&[("rules/a.md", FEATS), ("rules/b.md", b"# Old")]);
    let (link, path) = ("link rules --format mkdocs --out docs", |name| root.path().join(name));
    rules(&root, link).unwrap();
    fs::write(path("docs/b.md"), "edited").unwrap();
    fs::remove_file(path("rules/b.md")).unwrap();
    rules(&root, link).unwrap();
    fs::write(path("docs/about.md"), "mine").unwrap();
    fs::write(path("rules/about.md"), "# About").unwrap();
    assert!(rules(&root, link).unwrap_err().contains("about.md is there already"));
    let kept = ["docs/b.md", "docs/about.md"].map(|name| fs::read_to_string(path(name)).unwrap());
    assert_eq!(kept, ["edited", "mine"]);
    let around = rules(&root, "link rules --format mkdocs --out .");
    assert!(around.unwrap_err().contains("cannot hold the book"));
    let root = folder_of(&[("rules/a.md", FEATS), ("rules/more/b.md", b"# More")]);
    let within = rules(&root, "link rules --format mkdocs --out rules/more");
    assert!(within.unwrap_err().contains("holds some of the book"));
}

#[test]
fn a_linked_copy_beside_its_word_file_is_no_second_book() {
    let root = folder_of(&[("book.docx", WORD_BOOK)]);
    let before = rules(&root, "link . --format json").unwrap();
    rules(&root, "link book.docx --out linked.docx --page-references").unwrap();
    assert_eq!(rules(&root, "link . --format json").unwrap(), before);
}

#[test]
fn a_copy_keeps_its_edits_and_follows_its_book() {
    for format in ["markdown", "wiki"] {
        let root = folder_of(&[
            ("book/feats.md", FEATS),
            ("book/old/gone.md", b"![](../art/old.png)"),
            ("book/notes.md", b"![[map.png]] [a](art/hand%20out.pdf) %% [b](art/gm.png) %%"),
            ("book/art/old.png", b"old"),
            ("book/art/map.png", b"map"),
            ("book/art/hand out.pdf", b"handout"),
            ("book/art/gm.png", b"secret"),
        ]);
        let link = || rules(&root, &format!("link book --format {format} --out copy"));
        let path = |name: &str| root.path().join(name);
        link().unwrap();
        let are_copied = ["old.png", "map.png", "hand out.pdf", "gm.png"]
            .map(|name| path("copy/art").join(name).exists());
        assert_eq!(are_copied, [true, true, true, false]);

        fs::remove_file(path("book/old/gone.md")).unwrap();
        link().unwrap();
        assert!(!path("copy/old").exists() && !path("copy/art/old.png").exists());

        fs::write(path("copy/feats.md"), "edited").unwrap();
        fs::write(path("book/new.md"), "New.").unwrap();
        assert!(link().unwrap_err().contains("feats.md is there already"));
        assert!(!path("copy/new.md").exists());
        fs::remove_file(path("book/feats.md")).unwrap();
        link().unwrap();
        assert_eq!(read_text(&root, "copy/feats.md").unwrap(), "edited");
    }
}

#[test]
fn the_authors_file_stays_theirs_though_a_copy_would_write_the_same() {
    let root = folder_of(&[
        ("rules/a.md", b"![](logo.png)"),
        ("rules/logo.png", b"logo"),
        ("docs/logo.png", b"logo"),
    ]);
    rules(&root, "link rules --format mkdocs --out docs").unwrap();
    fs::write(root.path().join("rules/a.md"), "No picture.").unwrap();
    rules(&root, "link rules --format mkdocs --out docs").unwrap();
    assert_eq!(read_text(&root, "docs/logo.png").unwrap(), "logo");
}

#[test]
fn files_may_be_linked_one_at_a_time_into_one_folder() {
    let root = folder_of(&[("a.md", b"One."), ("b.md", FEATS)]);
    rules(&root, "link a.md --format markdown --out copy").unwrap();
    rules(&root, "link b.md --format markdown --out copy").unwrap();
    assert_eq!(read_text(&root, "copy/a.md").unwrap(), "One.");
    fs::write(root.path().join("a.md"), "Two.").unwrap();
    rules(&root, "link a.md --format markdown --out copy").unwrap();
    assert_eq!(read_text(&root, "copy/a.md").unwrap(), "Two.");
    assert!(read_text(&root, "copy/b.md").is_some());
}

#[test]
fn a_copy_with_no_list_is_taken_over_only_while_it_is_up_to_date() {
    let root = folder_of(&[("book/a.md", b"One."), ("book/feats.md", FEATS)]);
    let link = || rules(&root, "link book --format markdown --out copy");
    let write = |name: &str, text: &str| fs::write(root.path().join(name), text).unwrap();
    let old_mark = "This folder holds a linked copy of a rulebook, which truename replaces.\n";
    link().unwrap();
    write("copy/.truename-copy", old_mark);
    link().unwrap();
    write("book/a.md", "Two.");
    link().unwrap();

    write("copy/.truename-copy", old_mark);
    write("book/a.md", "Three.");
    assert!(link().unwrap_err().contains("delete the copy, and run this again"));
    assert_eq!(read_text(&root, "copy/a.md").unwrap(), "Two.");
}

#[test]
fn a_copy_never_takes_or_hides_a_file_of_the_book() {
    let root = folder_of(&[("book/in/a.md", b"![](map.png)"), ("book/art/map.png", b"map")]);
    let error = rules(&root, "link book --format wiki --out book/art").unwrap_err();
    assert!(error.contains("holds some of the book"), "{error}");

    // A page of the copy is listed as truename's, and is now a book's source too.
    rules(&root, "link book --format markdown --out copy").unwrap();
    rules(&root, "link copy/in --format markdown --out copy").unwrap();
    assert!(read_text(&root, "copy/in/a.md").is_some());
}

#[test]
fn a_folder_of_word_copies_follows_its_book_unless_it_is_edited() {
    let root = folder_of(&[("book/a.docx", WORD_BOOK), ("book/b.docx", WORD_BOOK)]);
    let (link, path) = ("link book --format docx --out copy", |name| root.path().join(name));
    rules(&root, link).unwrap();
    fs::remove_file(path("book/b.docx")).unwrap();
    rules(&root, &format!("{link} --page-references")).unwrap();
    assert!(!path("copy/b.docx").exists());
    fs::write(path("copy/a.docx"), "edited").unwrap();
    assert!(rules(&root, link).unwrap_err().contains("a.docx is there already"));
    rules(&root, &format!("{link} --overwrite")).unwrap();
    assert_ne!(fs::read(path("copy/a.docx")).unwrap(), b"edited");
}
