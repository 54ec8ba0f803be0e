use crate::support::{assert_says, library, links_in, report, small};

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
