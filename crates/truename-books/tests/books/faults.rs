//! The errors and warnings of loading and checking a book.

use truename::rules::Origin;
use truename_books::{Book, Files};

use crate::support::{assert_says, library, links_in, load, on_disk, report, small};
use crate::word::document;

/// Asserts that a book has a diagnostic under this heading, such as `warning[cycle]`, that says this.
#[track_caller]
fn assert_raises(files: &Files, heading: &str, part: &str) {
    let found = Book::load(files).map_or_else(Vec::from, |book| book.link().warnings());
    let shown: Vec<String> = found.iter().map(|one| files.render(one, false)).collect();
    let is_wanted = |one: &String| one.starts_with(heading) && one.contains(part);
    assert!(shown.iter().any(is_wanted), "no {heading} with {part:?} in {shown:#?}");
}

#[test]
fn each_warning_about_the_text_has_its_id_and_line() {
    let too_long = format!("# A {{.feat}}\nRequires: {}", "x ".repeat(5000));
    for (id, line, text) in [
        ("unknown-kind", 2, "# A {.feat}\n# B {.faet}"),
        ("no-name", 2, "# A {.feat}\n# ? {.feat}"),
        ("unknown-key", 2, "# A {.feat}\n# B {.feat colour=red}"),
        ("parent", 2, "# A {.feat}\n# B {.feat parent=Nobody}"),
        ("parent", 3, "# A {.feat}\n# A {.spell}\n# B {.feat parent=A}"),
        ("parent", 1, "# A {.feat parent=B}\n# B {.feat parent=A}"),
        ("duplicate-id", 2, "# A {.feat}\n# A {.feat}"),
        ("too-big", 2, &too_long),
        ("ambiguous", 4, "# Bane {.feat}\n# Bane {.spell}\n# A {.feat}\nUse Bane."),
        ("misspelt", 3, "# Dodge {.feat}\n# A {.feat}\nRequires: Dodje"),
        ("not-found", 2, "# A {.feat}\nRequires: Sea Legs"),
        ("not-found", 2, "# A {.feat}\nThe [moon]{.spell}."),
        ("cycle", 1, "# Hen {.feat}\nRequires: Egg\n# Egg {.feat}\nRequires: Hen"),
    ] {
        let files = small("kinds = { feat = {}, spell = {} }", text);
        assert_raises(&files, &format!("warning[{id}]"), &format!("trial.md:{line}:"));
    }
}

#[test]
fn each_mistake_in_the_settings_has_its_id_and_line() {
    for (heading, setting) in [
        ("error[kinds]", "kinds.a.is = 'b'"),
        ("error[unknown-kind]", "mentions.always = ['class']"),
        ("error[unknown-kind]", "styles.Gift = 'gift'"),
        ("error[pattern]", "prerequisites.patterns = { 'N ranks' = [] }"),
        ("error[cue]", "mentions.cues.feat = ['take']"),
        ("error[unknown-id]", "overrule.a = { always = 'b' }"),
        ("warning[no-heading]", "files.'*'.skip = ['Tactics']"),
    ] {
        let files = small(&format!("kinds.feat = {{}}\n{setting}"), "# A {.feat}");
        assert_raises(&files, heading, "rulebook.toml:2:");
    }
}

#[test]
fn each_warning_about_a_whole_book_or_file_has_its_id() {
    let empty = Files::from_iter([("rulebook.toml", "")]);
    assert_raises(&empty, "warning[no-files]", "has no Markdown files");
    let unmarked = "# Feats\n## Dodge\n## Run";
    assert_raises(&Files::from_iter([("a.md", unmarked)]), "warning[guessed]", "no rulebook.toml");
    assert_raises(&small("", unmarked), "warning[guessed]", "nothing says what is an entry");
    let unmet: String =
        (0..8).map(|at| format!("# A{at} {{.feat}}\nRequires: Sea Legs\n")).collect();
    assert_raises(&small("", &unmet), "warning[unresolved]", "only 0 of 8 prerequisites");

    let word = document("<w:p><w:r><w:t>Text</w:t><w:object/></w:r></w:p>");
    let settings = b"files.'*.md'.encoding = 'shift_jis'";
    let folder = on_disk(&[("a.docx", &word), ("b.md", b"\x87\x90"), ("rulebook.toml", settings)]);
    let files = Files::read(folder.path());
    assert_raises(&files, "warning[no-headings]", "a.docx");
    assert_raises(&files, "warning[left-out]", "a.docx");
    assert_raises(&files, "warning[encoding]", "b.md");
}

#[test]
fn a_mistake_in_a_character_has_its_id_and_place() {
    let book = load(&library(""));
    for (sheet, place) in [("hass = []", "hass"), ("has = ['Dodge', 'no Run']", "'no Run'")] {
        let errors = book.character("hero.toml", sheet, Origin::default()).unwrap_err();
        assert_eq!((errors[0].id, &sheet[errors[0].span.clone().unwrap()]), ("character", place));
    }
}

#[test]
fn only_so_many_unknown_names_get_a_suggestion() {
    let mut text = "# Knots {.feat}\n".to_owned();
    text.extend((0..110).map(|at| format!("# A{at} {{.feat parent=Knotz}}\n")));
    // Each is `Knots` with another last letter.
    text.extend(('一'..).take(1010).map(|last| format!("Use [Knot{last}]{{.feat}}.\n\n")));
    let warnings = load(&small("kinds.feat = {}", &text)).link().warnings();
    let count = |id: &str, has_help: bool| {
        warnings.iter().filter(|one| one.id == id && one.help.is_some() == has_help).count()
    };
    assert_eq!((count("parent", true), count("parent", false)), (100, 10));
    assert_eq!((count("misspelt", true), count("not-found", false)), (1000, 10));
}

#[test]
fn a_name_of_very_many_kinds_loses_none() {
    let entries: String = (0..70).map(|at| format!("# Bane {{.k{at}}}\n")).collect();
    let files = small("", &format!("{entries}# Trial {{.feat}}\nUse Bane."));
    assert_raises(&files, "warning[ambiguous]", "any of 70 entries");
}

#[test]
fn every_error_comes_in_one_run_with_its_line() {
    let text = format!(
        "---\nsource: [\n---\n# A {{.faet}}\n# B {{.feat}}\n# b {{.feat}}\n# C {{.feat aka=\"x}}\n# D {{.feat colour=red}}\n\
         # E {{.feat}}\n**Prerequisites:** {}\n\n{}deep",
        "x ".repeat(5000),
        ">".repeat(70)
    );
    let report = report(&small("kinds.feat = {}\nmentions.always = ['class']", &text));
    assert_says(
        &report,
        &[
            "front matter",
            "trial.md:4",
            "did you mean `feat`?",
            "trial.md:6",
            "the first is at trial.md:5",
        ],
    );
    assert_says(&report, &["never closed", "no setting `colour`", "64 deep", "rulebook.toml:2"]);
}

#[test]
fn a_prerequisite_line_past_the_limit_is_a_warning_and_is_still_required() {
    let files = small("", &format!("# E {{.feat}}\n**Prerequisites:** {}", "x ".repeat(5000)));
    assert_says(&report(&files), &["warning[too-big]", "8 KiB"]);
    assert_says(&crate::support::json(&files), &["too long to read"]);
}

#[test]
fn broken_settings_are_named() {
    for (settings, part) in [
        ("titel = 'x'", "unknown field `titel`"),
        ("preset = 'chess'", "`pathfinder`"),
        ("kinds.a.is = 'b'", "no such kind"),
        ("kinds.a.is = 'a'", "a sort of itself"),
        ("prerequisites.patterns = { 'N ranks' = [] }", "exactly one `NAME`"),
        ("mentions.force = { a = 'b' }", "no entry has the id `b`"),
    ] {
        assert_says(&report(&small(settings, "")), &[part, "rulebook.toml:1"]);
    }
}

#[test]
fn an_ambiguous_name_is_reported_once_with_the_ways_to_settle_it() {
    let files = small(
        "kinds = { feat = {}, spell = {} }",
        "# Bane {.feat}\n# Bane {.spell}\n# Trial {.feat}\nsee Bane\n\nor see Bane",
    );
    let report = report(&files);
    assert_eq!((links_in(&files), report.matches("warning").count()), (String::new(), 1));
    assert_says(
        &report,
        &[
            "feat.bane:local!book: write [Bane]{.feat}",
            "write [Bane]{.spell}",
            "1 more like it: trial.md:6",
        ],
    );
}

#[test]
fn a_near_duplicate_wins_without_a_warning() {
    let files = small(
        "kinds.feat = {}",
        "# Dodge {.feat source=b}\n# A {source=a}\n## Dodge {.feat}\n## Trial {.feat}\nsee Dodge",
    );
    assert_eq!(report(&files), "");
    assert!(crate::support::json(&files).contains(r#""target":"feat.dodge:local!a""#));
}

#[test]
fn misspellings_and_cycles_are_warnings() {
    assert_says(
        &report(&library("**Prerequisites:** Augmented Summoning")),
        &["did you mean `Augment Summoning`?"],
    );
    assert_says(&report(&library("The [moon]{.spell}.")), &["no entry fits `moon`"]);
    let text = "# Hen {.feat}\n**Prerequisites:** Egg\n# Egg {.feat}\n**Prerequisites:** Hen";
    assert_says(&report(&small("kinds.feat = {}", text)), &["warning[cycle]", "Hen, Egg"]);
}
