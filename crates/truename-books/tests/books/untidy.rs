//! Loading never fails on an untidy book.

use truename_books::{Book, Files};

use crate::support::{assert_says, json, links_in, load, on_disk, outline, report, small};

fn ids(files: &Files) -> Vec<String> {
    let book = load(files);
    book.entries().map(|entry| book.rules().id(entry).to_owned()).collect()
}

#[test]
fn one_mistake_is_a_warning_and_the_rest_is_linked() {
    for (text, warning) in [
        ("---\nBenefit: Choose one: stand or fall.\n---\n", "front matter"),
        ("+++\ntitle = oops\n+++\n", "front matter"),
        ("# Broken {.fe\n", "must close"),
        ("# Odd {.faet}\n", "did you mean `feat`?"),
        ("# Orphan {.feat parent=Nobody}\n", "no such parent"),
        ("# Twin {.feat}\n# Twin {.feat}\n", "the first is at trial.md:1"),
        (&format!("{}deep\n", ">".repeat(70)), "64 deep"),
    ] {
        let text = format!("{text}# Sea Legs {{.feat}}\n# Trial {{.feat}}\nWith Sea Legs.");
        let files = small("kinds.feat = {}", &text);
        assert_eq!(links_in(&files), "Sea Legs=feat.sea-legs");
        assert_says(&report(&files), &["warning[", warning]);
    }
}

#[test]
fn the_sound_keys_of_bad_front_matter_still_count() {
    let note = "---\nBenefit: a: b\naliases: [Pluck]\n---\nEndure.";
    let files =
        Files::from_iter([("Feats/Grit.md", note), ("Feats/Trial.md", "Show the Pluck feat.")]);
    assert_eq!(links_in(&files), "Pluck=feat.grit");
}

#[test]
fn text_between_rules_at_the_top_is_no_front_matter() {
    let files = small("kinds.feat = {}", "---\nFoo\n---\nBar\n---\n# Dodge {.feat}");
    assert_eq!((outline(&files), report(&files)), ("feat.dodge".to_owned(), String::new()));
}

#[test]
fn a_site_generators_parent_is_only_its_menu() {
    let note = "---\nlayout: default\nparent: Beasts\n---\n# Bog Hound\nIt howls.";
    let files = Files::from_iter([
        ("rulebook.toml", "files.beasts.kind = 'monster'"),
        ("beasts/Bog Hound.md", note),
    ]);
    assert_eq!((outline(&files), report(&files)), ("monster.bog-hound".to_owned(), String::new()));
}

#[test]
fn a_file_that_cannot_be_read_is_passed_over_unless_it_is_the_only_one() {
    let bad: (&str, &[u8]) = ("bad.docx", b"no zip");
    let folder = on_disk(&[bad, ("a.md", b"# Dodge {.feat}")]);
    let files = Files::read(folder.path());
    assert_eq!(outline(&files), "feat.dodge");
    assert_says(&report(&files), &["warning[damaged]", "bad.docx"]);
    assert!(Book::load(&Files::read(on_disk(&[bad]).path())).is_err());
}

#[test]
fn one_name_in_two_folders_is_two_entries_and_the_nearest_wins() {
    let files = |trial: &'static str| {
        Files::from_iter([
            ("rulebook.toml", "files.Feats.kind = 'feat'"),
            ("Feats/Fighter/Iron Will.md", "a"),
            ("Feats/Rogue/Iron Will.md", "b"),
            (trial, "As Iron Will."),
        ])
    };
    let (first, second) =
        ("feat.iron-will:local!book", "feat.iron-will:local!book.feats-rogue-iron-will");
    assert_eq!(ids(&files("Feats/Trial.md"))[..2], [first, second]);
    for (trial, target) in [("Feats/Fighter/Trial.md", first), ("Feats/Rogue/Trial.md", second)] {
        assert_says(&json(&files(trial)), &[&format!("\"target\":\"{target}\"")]);
        assert_eq!(report(&files(trial)), "");
    }
    assert_says(&report(&files("Feats/Trial.md")), &["could be any of 2"]);
}

#[test]
fn a_mistake_in_the_settings_is_pointed_at_where_it_is() {
    let settings = "[kinds.spell]\n[kinds.feat]\n[mentions.cues]\nspel = ['cast _']";
    assert_says(
        &report(&small(settings, "# A {.feat}")),
        &["rulebook.toml:4:1", "did you mean `spell`?"],
    );
}

#[test]
fn check_says_how_many_names_were_found_and_what_would_help() {
    let feats: String = (0..9)
        .map(|at| format!("## Knot {at}\n**Prerequisites:** Sea Legs, born at sea\n"))
        .collect();
    let text = format!("# Basics\n### Sea Legs\n# Knots\n{feats}\nWe sail *close hauled*.");
    let files = small("files.'trial.md'.headings.2 = 'feat'", &text);
    assert_says(
        &report(&files),
        &["only 0 of 9 prerequisites", "`Sea Legs` (9)", "sections = { \"Basics\" ="],
    );
    let summary = load(&files).link().summary().to_string();
    assert_says(&summary, &["Entries: 9.", "0 of 9 name an entry", "`close hauled` (1)"]);
}

#[test]
fn a_prerequisite_whose_entry_was_renamed_is_a_warning() {
    let text = "# Evade {.feat}\n# Weave {.feat}\n**Prerequisites:** Dodge, Str 13, born at sea";
    let report = report(&small("kinds.feat = {}", text));
    assert_says(&report, &["names no entry: `Dodge`"]);
    assert_eq!(report.matches("warning").count(), 1);
}
