//! Books that were never marked up for truename.

use truename_books::Files;

use crate::support::{
    assert_says, json, links_in, load, on_disk, outline, report, small, sorted_json,
};
use crate::word::{document, paragraph};

const KINDS: &str =
    "kinds = { feat = {}, skill = {}, spell = {}, class = {}, 'class feature' = {} }\n";
const NEEDS: &str = "Rowing 3 ranks or Sea Legs, weather eye class feature";

#[test]
fn one_book_in_five_forms_gives_the_same_entries_trees_and_links() {
    let marked = format!(
        "# Rowing {{.skill}}\n# Calm Water {{.spell}}\n# Pilot {{.class}}\n## Weather Eye {{.class-feature}}\n\
         # Sea Legs {{.feat}}\nAdd 2 to a Rowing check.\n# Strong Oar {{.feat}}\n**Prerequisites:** {NEEDS}.\n\nAs *calm water*."
    );
    let expected = sorted_json(&small(KINDS, &marked));
    assert_says(
        &expected.concat(),
        &[r#""any":[{"text":"Rowing 3 ranks""#, r#""text":"calm water","target":"spell."#],
    );

    let rules = format!(
        "{KINDS}[files]\n'skills.md'.kind = 'skill'\nmagic.headings.1 = 'spell'\n'cl*.md'.headings = {{ 2 = 'class', 3 = 'class feature' }}"
    );
    let feats = format!(
        "---\nheadings: {{h2: feat}}\n---\n# Knacks\n## Sea Legs\nAdd 2 to a Rowing check.\n## Strong Oar\nPrerequisites: {NEEDS}\n\nAs *calm water*."
    );
    let plain = Files::from_iter([
        ("rulebook.toml", &*rules),
        ("skills.md", "# Skills\n## Rowing"),
        ("magic/sea.md", "# Calm Water"),
        ("core/classes.md", "# Callings\n## Pilot\n### Weather Eye"),
        ("knacks.md", &feats),
    ]);
    assert_eq!(sorted_json(&plain), expected);

    let vault = Files::from_iter([
        ("rulebook.toml", KINDS),
        (".obsidian/app.json", "{}"),
        ("Skills/Rowing.md", ""),
        ("Calm Water.md", "---\ntype: spell\ntags: [magic]\n---\n"),
        ("Classes/Pilot.md", "# Pilot"),
        ("Class Features/Weather Eye.md", "---\nparent: \"[[Pilot]]\"\n---"),
        ("Feats/Sea Legs.md", "Add 2 to a [[Rowing]] check."),
        (
            "Feats/Strong Oar.md",
            "## Prerequisites\n- [[Rowing]] 3 ranks or [[Sea Legs]]\n- weather eye class feature\n\nAs *calm water*.",
        ),
    ]);
    assert_eq!(sorted_json(&vault), expected);

    let sheet = format!(
        "Name,Kind,Parent,Prerequisites,Description\nWeather Eye,class feature,Pilot\nPilot,Class\nRowing,skill\nCalm Water,spell\n\
         Sea Legs,feat,,—,Add 2 to a Rowing check.\nStrong Oar,feat,,\"{NEEDS}\",As *calm water*."
    );
    assert_eq!(
        sorted_json(&Files::from_iter([("rulebook.toml", KINDS), ("all.csv", &sheet)])),
        expected
    );

    let paragraphs = [
        ("S1", "Rowing"),
        ("S2", "Calm Water"),
        ("S3", "Pilot"),
        ("S4", "Weather Eye"),
        ("F", "Sea Legs"),
        ("", "Add 2 to a Rowing check."),
        ("F", "Strong Oar"),
        ("P", NEEDS),
    ];
    let body = paragraphs.map(|(style, text)| paragraph(style, text)).concat()
        + "<w:p><w:r><w:t>As </w:t></w:r><w:r><w:rPr><w:i/></w:rPr><w:t>calm water</w:t></w:r><w:r><w:t>.</w:t></w:r></w:p>";
    let settings = format!("{KINDS}[styles]\nCalling = 'class'");
    let folder =
        on_disk(&[("rulebook.toml", settings.as_bytes()), ("book.docx", &document(&body))]);
    assert_eq!(sorted_json(&Files::read(folder.path())), expected);
}

#[test]
fn patterns_give_sources_and_the_later_one_wins() {
    let files = Files::from_iter([
        (
            "rulebook.toml",
            "[files]\n'*.MD' = { headings.1 = 'feat', publisher = 'us', source = 'core' }\n'./extra/'.source = 'more'\ndrafts.ignore = true\n'lost.md'.kind = 'feat'",
        ),
        ("a.md", "# One\n# Contents {.nolink}"),
        ("extra/deep/b.md", "# Two"),
        ("extra/c.md", "---\nsource: own\n---\n# Three"),
        ("drafts/d.md", "# Four"),
    ]);
    let book = load(&files);
    let ids: Vec<&str> = book.entries().map(|entry| book.rules().id(entry)).collect();
    assert_eq!(ids, ["feat.one:us!core", "feat.two:us!more", "feat.three:us!own"]);
    assert_says(&report(&files), &["no file fits this pattern", "rulebook.toml:5"]);
}

#[test]
fn a_folder_with_no_settings_links_by_its_headings_and_says_how_to_do_better() {
    let files = Files::from_iter([(
        "book.md",
        "# My Game\n## Introduction\n## Combat Feats\n### Sea Legs\n#### Benefit\n### Trial\n#### Benefit\nNeeds Sea Legs and *calm water*.\n\
         ## Spells\n### Calm Water\n## Pilot\n### Soundings\n### Twice\n### Twice",
    )]);
    assert_eq!(
        outline(&files),
        "feat.sea-legs feat.trial spell.calm-water entry.pilot entry.pilot.soundings"
    );
    assert_eq!(links_in(&files), "Sea Legs=feat.sea-legs calm water=spell.calm-water");
    assert_says(&report(&files), &["there is no rulebook.toml", "give its heading a kind"]);
    assert_says(
        &report(&Files::read(on_disk(&[]).path())),
        &["has no Markdown files, Word files or"],
    );
}

#[test]
fn an_adventure_that_only_cites_a_book_gains_no_entries() {
    let folder = on_disk(&[
        ("core/rulebook.toml", b""),
        ("core/a.md", b"# Sea Legs {.feat}"),
        ("tale/rulebook.toml", b"uses = ['../core']"),
        ("tale/a.md", b"# The Wreck\nYou need Sea Legs."),
    ]);
    assert_eq!(outline(&Files::read(&folder.path().join("tale"))), "");
}

#[test]
fn requirements_may_be_listed_under_their_label() {
    let text = "# A {.feat}\n# B {.feat}\n# C {.feat}\n**Prerequisites:**\n\n- *A*\n- B\n\nNot this.\n\n- Nor this.";
    let expected = r#"{"all":[{"text":"*A*","target":"feat.a:local!book"},{"text":"B","target":"feat.b:local!book"}]}"#;
    assert_says(&json(&small("kinds.feat = {}", text)), &[expected]);
}

#[test]
fn mistakes_in_the_settings_are_named_with_their_line() {
    for (setting, id, part) in [
        ("titel = 'x'", "settings", "unknown field `titel`"),
        ("preset = 'chess'", "unknown-preset", "no preset `chess`"),
        ("url = 'javascript:x'", "url", "https://"),
        ("files.'a['.kind = 'x'", "pattern", "unclosed"),
        ("files.'*'.headings.7 = 'x'", "level", "not a level"),
        ("files.'*'.encoding = 'klingon'", "encoding", "no encoding `klingon`"),
        ("files.'*'.columns.a = 'colour'", "column", "cannot be `colour`"),
    ] {
        let files = small(&format!("title = 'Quay'\n{setting}"), "");
        assert_says(&report(&files), &[&format!("error[{id}]"), part, "rulebook.toml:2"]);
    }
}

#[test]
fn mistakes_in_kinds_and_parents_are_named() {
    for (settings, text, part) in [
        ("kinds.feat = {}\nfiles.'*'.headings.1 = 'faet'", "# A", "did you mean `feat`?"),
        ("", "# Pilot {.class}\n# A {.feat parent=Pilto}", "did you mean `Pilot`?"),
        ("", "# A {.feat parent=B}\n# B {.feat parent=A}", "its own ancestor"),
        ("", "# A {.feat}\n# A {.spell}\n# B {.feat parent=A}", "any of 2"),
    ] {
        assert_says(&report(&small(settings, text)), &[part]);
    }
}

#[test]
fn a_mistake_in_markdown_is_named_with_its_line() {
    let long_key = "k".repeat(300);
    for (text, id, part) in [
        ("\n# A {.feat", "heading", "must close"),
        ("\n# A {.class feature}", "heading", "neither a `.kind` nor"),
        ("\n---\na: b: c\n---", "front-matter", "not valid"),
        (&format!("\n---\n{long_key}: [a, b]\n---"), "front-matter", "limit of 256 bytes"),
        (&format!("\n+++\n{long_key} = [1, 2]\n+++"), "front-matter", "limit of 256 bytes"),
        (&format!("\n{} a", ">".repeat(65)), "too-deep", "64 deep"),
    ] {
        assert_says(&report(&small("", text)), &[&format!("warning[{id}]"), part, "trial.md:2"]);
    }
}

#[test]
fn a_file_that_is_not_text_is_named_with_the_cause() {
    for (bytes, parts) in [
        (&b"# A\n\xc9lan"[..], ["line 2 of this file is not in UTF-8", "windows-1252"]),
        (b"#\0 \0A\0", ["line 1 of this file has a NUL character", "utf-16"]),
    ] {
        let report = report(&Files::read(on_disk(&[("a.md", bytes)]).path()));
        assert_says(&report, &["error[encoding]", "a.md"]);
        assert_says(&report, &parts);
    }
}

#[test]
fn a_file_over_the_limit_is_not_read() {
    let folder = on_disk(&[]);
    std::fs::File::create(folder.path().join("a.md")).unwrap().set_len(257 << 20).unwrap();
    assert_says(&report(&Files::read(folder.path())), &["error[unreadable]", "a.md", "256 MiB"]);
}

/// The paragraphs that a reader sees of an entry with this text.
fn shown(text: &str) -> Vec<String> {
    let book = load(&small("", &format!("# Trial {{.feat}}\n\n{text}")));
    book.text(book.entries().next().unwrap())
}

#[test]
fn what_mends_a_table_leaves_other_text_alone() {
    for code in ["x = a |\n}}", "| a |\n|\t-\t|"] {
        let book = load(&small("", &format!("```lua\n{code}\n```")));
        assert_eq!(book.chapters()[0].document().text.trim_end(), code);
    }
    assert_eq!(shown("{{note\nEither |\n}}"), ["Either |"]);
    for line_end in ["\n", "\r\n"] {
        let text = "{{note\n| a |\n|-|\n| b |\n}}\n# Next {.feat}".replace('\n', line_end);
        assert_eq!(shown(&text), ["a", "b"]);
    }
    assert_eq!(shown("```ad-note\n| a |\n|\t-\t|\n| b |\n```"), ["a", "b"]);
}

#[test]
fn text_that_css_hides_is_not_shown() {
    for hidden in [
        "<style>p.gm { display: none }</style>\n\n<p class='gm'>Secret</p>",
        "<STYLE>.GM{display:none}</STYLE>\n\n<p class='GM'>Secret</p>",
        "<style>main>#key{visibility:hidden}</style>\n\n<p id='key'>Secret</p>",
        "~~~css\n.gm { display: none }\n~~~\n\n<p class='gm'>Secret</p>",
        "<p style='font-size: 0rem'>Secret</p>",
        "<p style='opacity: 0.00 !important'>Secret</p>",
    ] {
        let text = shown(&format!("{hidden}\n\n<p style='font-size: 0.5em'>Open</p>")).concat();
        assert!(text.ends_with("Open") && !text.contains("Secret"), "{text}");
    }
}

#[test]
fn a_space_in_bold_is_no_label() {
    let text = "# Trial {.feat}\n**Prerequisites:** Sea Legs;<b> </b>Rigger\n# Sea Legs {.feat}\n# Rigger {.feat}";
    assert_eq!(json(&small("", text)), json(&small("", &text.replace("<b> </b>", " "))));
}

/// Each of these would take minutes if its time grew by the square of its length.
#[test]
fn many_of_one_thing_are_all_read() {
    let boxes = "```ad-note\n<b class=a>x</b>\n```\n".repeat(10_000);
    assert_eq!(shown(&boxes).len(), 10_000);
    let spaces = format!("a{}b", "<b> </b> ".repeat(30_000));
    assert_eq!(shown(&spaces).concat().replace(' ', ""), "ab");
}

#[test]
fn carriage_returns_alone_end_lines() {
    let text = "---\nsource: deep\n---\n# A {.feat}\n# B {.feat}\nPrerequisites: A\n\nText";
    assert_eq!(json(&small("", &text.replace('\n', "\r"))), json(&small("", text)));
}
