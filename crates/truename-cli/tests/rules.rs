//! `truename rules`, run as a user runs it.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, SystemTime};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

fn run(folder: impl AsRef<Path>, arguments: &[&str]) -> (bool, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_truename"));
    let output = command.current_dir(folder).args(arguments).output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn the_manuals_commands_print_what_it_shows() {
    let read = |name| fs::read_to_string(format!("{ROOT}/docs/{name}.md")).unwrap();
    let page = (read("rulebooks") + &read("publishers")).replace("\r\n", "\n");
    let blocks = page.split("```console\n$ truename ").skip(1);
    let examples: Vec<_> =
        blocks.map(|block| block.split("```").next().unwrap().split_once('\n').unwrap()).collect();
    assert!(examples.len() >= 4);
    for (line, shown) in examples {
        let mut arguments = Vec::new();
        for (place, part) in line.split('"').enumerate() {
            let is_quoted = place % 2 == 1;
            if is_quoted {
                arguments.push(part);
            } else {
                arguments.extend(part.split_whitespace());
            }
        }
        assert_eq!(run(format!("{ROOT}/examples"), &arguments).1, shown);
    }
}

#[test]
fn the_built_in_sample_is_the_example_and_is_clean() {
    let built_in = run(ROOT, &["rules", "link", "--format", "json"]);
    assert_eq!(
        built_in,
        run(ROOT, &["rules", "link", "examples/saltwick-rules", "--format", "json", "--strict"])
    );
    assert!(built_in.0 && built_in.1.lines().count() > 55);
}

#[test]
fn a_new_rulebook_links_and_its_sources_change_only_when_named() {
    let root = tempfile::tempdir().unwrap();
    let read = |name: &str| fs::read_to_string(root.path().join(name)).unwrap();
    assert!(
        run(&root, &["new", "rulebook", "book"]).0 && run(&root, &["check", "book", "--strict"]).0
    );
    let source = read("book/rules.md");
    for _ in 0..2 {
        assert!(
            run(&root, &["rules", "link", "book", "--format", "markdown", "--out", "book/out"]).0
        );
    }
    assert!(read("book/out/rules.md").contains("*[soft landing](#soft-landing-spell)*"));
    assert!(
        !run(&root, &["rules", "link", "book", "--format", "json", "--out", "book/rules.md"]).0
    );
    assert_eq!(read("book/rules.md"), source);
    assert!(!run(&root, &["rules", "link", "book", "--out", "book"]).0);
    assert!(run(&root, &["rules", "link", "book", "--format", "markdown", "--out", "book"]).0);
    assert_eq!(read("book/rules.md"), read("book/out/rules.md"));
}

#[test]
fn linking_in_place_touches_only_files_that_gain_a_link() {
    let root = tempfile::tempdir().unwrap();
    let long_ago = SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000);
    let texts = [
        ("feats.md", "# Feats\n## Sea Legs\n## Rigger\nWith Sea Legs."),
        ("notes.md", "Take Sea Legs."),
        ("story.md", "Nothing here."),
    ];
    for (name, text) in texts {
        fs::write(root.path().join(name), text).unwrap();
        let file = fs::File::options().write(true).open(root.path().join(name)).unwrap();
        file.set_modified(long_ago).unwrap();
    }
    let changed = || {
        let files = fs::read_dir(&root).unwrap().map(Result::unwrap);
        let changed = files.filter(|file| file.metadata().unwrap().modified().unwrap() != long_ago);
        let mut names: Vec<_> = changed.map(|file| file.file_name()).collect();
        names.sort();
        names
    };
    assert!(run(&root, &["rules", "link", "feats.md", "--format", "markdown", "--out", "."]).0);
    assert_eq!(changed(), ["feats.md"]);
    assert!(run(&root, &["rules", "link", ".", "--format", "markdown", "--out", "."]).0);
    assert_eq!(changed(), ["feats.md", "notes.md", "truename-index.md"]);
}

#[test]
fn a_converted_file_is_replaced_only_while_it_is_as_truename_wrote_it() {
    let root = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(root.path().join(name), text).unwrap();
    let link = || run(&root, &["rules", "link", ".", "--format", "markdown", "--out", "."]);
    for table in ["name,text\nDodge,Step.", "name,text\nDodge,Leap."] {
        write("feats.csv", table);
        assert!(link().0);
    }
    let converted = fs::read_to_string(root.path().join("feats.csv.md")).unwrap();
    for mine in ["Mine.".to_owned(), converted.replace("Leap", "Vault")] {
        write("feats.csv.md", &mine);
        let (succeeded, said) = link();
        assert!(!succeeded && said.contains("feats.csv.md is there already"), "{said}");
        assert_eq!(fs::read_to_string(root.path().join("feats.csv.md")).unwrap(), mine);
    }
}

#[test]
fn an_edited_index_is_kept_and_a_withdrawn_sheet_is_not_published() {
    let root = tempfile::tempdir().unwrap();
    let path = |name: &str| root.path().join(name);
    let link = || run(&root, &["rules", "link", ".", "--format", "markdown", "--out", "."]);
    fs::write(path("feats.md"), "# Dodge {.feat}").unwrap();
    fs::write(path("items.csv"), "name,text\nDoom Hoe,Secret.").unwrap();
    fs::write(path("truename-index.md"), "# Index").unwrap();
    assert!(link().0);

    fs::remove_file(path("items.csv")).unwrap();
    let (succeeded, said) = link();
    assert!(succeeded && said.contains("[orphan]"), "{said}");
    let index = fs::read_to_string(path("truename-index.md")).unwrap();
    assert!(index.contains("Dodge") && !index.contains("Doom Hoe"), "{index}");

    fs::write(path("truename-index.md"), index + "Mine.").unwrap();
    assert!(link().1.contains("truename-index.md is there already"));
}

#[test]
fn a_broken_or_doubtful_book_writes_nothing() {
    let root = tempfile::tempdir().unwrap();
    run(&root, &["new", "rulebook", "book"]);
    for text in ["# Climbing {.feat}\n# Other {.feat}\nsee Climbing", "# Broken {.feat"] {
        fs::write(root.path().join("book/more.md"), text).unwrap();
        let (succeeded, said) = run(&root, &["rules", "link", "book", "--out", "out", "--strict"]);
        assert!(!succeeded && said.contains("more.md:") && !root.path().join("out").exists());
        assert!(!run(&root, &["check", "book", "--strict"]).0);
    }
}

#[test]
fn the_manuals_diagram_is_what_the_sample_gives() {
    let drawn = run(ROOT, &["rules", "graph", "examples/saltwick-rules", "old hand"]);
    let shown = fs::read_to_string(format!("{ROOT}/docs/old-hand.svg")).unwrap();
    assert_eq!(drawn.1.trim(), shown.trim());
    let (succeeded, said) = run(ROOT, &["rules", "graph", "examples/saltwick-rules", "fogbane"]);
    assert!(!succeeded && said.contains("ambiguous"));
}

#[test]
fn a_bare_folder_becomes_a_site_with_advice() {
    let root = tempfile::tempdir().unwrap();
    fs::write(root.path().join("feats.md"), "# Feats\n## Sea Legs\n## Rigger\nWith Sea Legs.")
        .unwrap();
    for _ in 0..2 {
        let (succeeded, said) = run(&root, &["rules", "link", ".", "--out", "site"]);
        assert!(succeeded && said.contains("there is no rulebook.toml"), "{said}");
    }
    let page = fs::read_to_string(root.path().join("site/entries/feat_rigger_local_feats.html"));
    assert!(page.unwrap().contains(">Sea Legs</a>"));
}

#[test]
fn linked_markdown_replaces_only_its_own_and_hides_no_source() {
    let root = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| {
        fs::create_dir_all(root.path().join(name).parent().unwrap()).unwrap();
        fs::write(root.path().join(name), bytes).unwrap();
    };
    write("book/feats/notes.md", b"# Rigger {.feat}");
    write("other/notes.md", b"Mine.");
    let link = |book, out| run(&root, &["rules", "link", book, "--format", "wiki", "--out", out]);
    assert!(link("book/feats", "other").1.contains("is there already"));
    assert_eq!(fs::read(root.path().join("other/notes.md")).unwrap(), b"Mine.");
    assert!(
        link("book/feats", "book/feats").0 && run(&root, &["rules", "find", "book", "rigger"]).0
    );

    let wide: Vec<u8> = "# Café {.feat}".encode_utf16().flat_map(u16::to_le_bytes).collect();
    write("wide/a.md", &wide);
    write("wide/rulebook.toml", b"files.'a.md'.encoding = 'utf-16le'");
    assert!(link("wide", "wide").0 && run(&root, &["rules", "link", "wide"]).1.contains("Café"));
    assert_eq!(fs::read(root.path().join("wide/a.md")).unwrap(), wide);
}

#[test]
fn a_failed_check_fails_whoever_is_reading() {
    let root = tempfile::tempdir().unwrap();
    fs::write(root.path().join("world.toml.txt"), "").unwrap();
    fs::write(root.path().join("README.md"), "# A game\n## To do").unwrap();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut check = Command::new(env!("CARGO_BIN_EXE_truename"));
    let output = check.arg("check").arg(root.path()).stdout(writer).output().unwrap();
    assert!(!output.status.success());
}
