//! A prerequisite is never falsely met, never silently dropped, and never read from prose.

use proptest::prelude::*;
use truename::internal::Ranks;
use truename::rules::{Origin, Tree, Verdict};
use truename_books::{Book, Files};

use crate::support::{library, load, on_disk, parse, seeded, small};
use crate::word::document;

const FEATS: &str = "## Dodge {.feat}\n## Cleave {.feat}\n## Run {.feat}\n";

fn trial(files: &Files) -> Option<Tree> {
    let book = load(files);
    let trial = book.entries().find(|&entry| book.rules().entry(entry).name == "Trial").unwrap();
    book.prerequisites(trial).cloned()
}

fn shown(files: &Files) -> String {
    trial(files).map(|tree| tree.to_string()).unwrap_or_default()
}

#[track_caller]
fn assert_read(rows: &[(&str, &str)]) {
    let read = rows.iter().map(|&(text, wanted)| (text, wanted, shown(&library(text))));
    let wrong: Vec<_> = read.filter(|(_, wanted, read)| wanted != read).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// What Trial requires, in a Word file in which these runs follow its heading.
fn in_word(runs: &[(&str, &str)]) -> String {
    let run =
        |(style, content): &(&str, &str)| format!("<w:r><w:rPr>{style}</w:rPr>{content}</w:r>");
    let runs: String = runs.iter().map(run).collect();
    let heading = r#"<w:p><w:pPr><w:pStyle w:val="F"/></w:pPr><w:r><w:t>Trial</w:t></w:r></w:p>"#;
    let word = document(&format!("{heading}<w:p>{runs}</w:p>"));
    let folder = on_disk(&[("trial.docx", &word), ("feats.md", FEATS.as_bytes())]);
    shown(&Files::read(folder.path()))
}

#[test]
fn a_footnote_or_a_correction_changes_no_number() {
    for (line, wording) in [
        ("Dex 13<sup>1</sup>", "Dex 13¹"),
        ("Dex 13<sub>12</sub>", "Dex 13₁₂"),
        ("Str ~~13~~15", "Str 15"),
        ("Str <s>13</s> 15", "Str 15"),
        ("Str or Dex ~~13~~15", "Str 15 or Dex 15"),
        ("Dodge, ~~Cleave~~", "Dodge"),
    ] {
        assert_eq!(trial(&library(&format!("Prerequisites: {line}"))).unwrap().wording(), wording);
    }
    let raised = (r#"<w:vertAlign w:val="superscript"/>"#, "<w:t>1</w:t>");
    assert_eq!(in_word(&[("", "<w:t>Prerequisites: Dex 13</w:t>"), raised]), "Dex 13¹");
    let (label, struck) =
        (("", "<w:t>Prerequisites: Str </w:t>"), ("<w:strike/>", "<w:t>13</w:t>"));
    assert_eq!(in_word(&[label, struck, ("", "<w:t>15</w:t>")]), "Str 15");
}

#[test]
fn part_of_a_requirement_does_not_meet_it() {
    let book = load(&library(""));
    let sheet = "has = ['Dodge', 'Weapon Focus (longsword)', 'Fighter']\nnumbers = { level = 1, Fighter = 2 }";
    let character = book.character("hero.toml", sheet, Origin::default()).unwrap();
    for (line, expected) in [
        ("Weapon Focus (longsword, greataxe)", "unknown"),
        ("Weapon Focus (longsword or greataxe)", "met"),
        ("Weapon Focus (club, longsword or greataxe)", "met"),
        ("two of Dodge, Dodge, Cleave", "unmet"),
        ("two of Dodge, Dodge feat, Cleave", "unmet"),
        ("two of Dodge, Dodge, Fighter", "met"),
        ("Level 8 and Cleric or Fighter", "unmet"),
        ("Level 8 and Cleric, Rogue, or Fighter", "unmet"),
        ("Fighter or Cleric and Level 8", "unmet"),
        ("Level 1 and Cleric or Fighter", "met"),
        ("Level 8 and Cleric, or Fighter", "met"),
        ("Fighter level 4", "unmet"),
        ("Fighter level 2, Fighter", "met"),
    ] {
        let verdict = match character.check(book.rules(), &parse(&book, line)) {
            Verdict::Met => "met",
            Verdict::Unmet(_) => "unmet",
            Verdict::Unknown(_) => "unknown",
        };
        assert_eq!(verdict, expected, "{line}");
    }
}

#[test]
fn what_is_forbidden_is_no_option() {
    let book = load(&library(""));
    for line in [
        "must not have Cleave or Dodge",
        "can't have Cleave and Dodge",
        "any race except Elf or Half-Elf",
        "any race other than Elf, Goblin, or Dwarf",
        "no levels in Cleric or Fighter",
    ] {
        let tree = parse(&book, &format!("Run, {line}, Str 13"));
        assert_eq!(tree.to_string(), format!("all of [Run; {line}; Str 13]"));
    }
    let tree = parse(&book, "must not be evil, Dodge or Run");
    assert_eq!(tree.to_string(), "all of [must not be evil; one of [Dodge; Run]]");
}

#[test]
fn a_line_goes_on_past_a_break_until_a_label_or_a_sentence() {
    assert_read(&[
        ("**Prerequisites:** Dodge<br>Cleave", "all of [Dodge; Cleave]"),
        ("**Prerequisites:** Dodge  \nCleave  \nStr 13.", "all of [Dodge; Cleave; Str 13]"),
        ("**Prerequisites:** Dodge<br>born at sea", "all of [Dodge; born at sea]"),
        ("**Prerequisites:** Str 13, Dodge or<br>Run", "all of [Str 13; one of [Dodge; Run]]"),
        ("**Prerequisites:** Dodge  \n**Benefit** Cleave", "Dodge"),
        ("**Prerequisites:** Dodge  \nCasting Time: 1 round", "Dodge"),
        ("**Prerequisites:** Dodge  \nYou hit things, or Cleave.", "Dodge"),
        ("**Prerequisites:** Dodge  \nStrike twice, or Cleave.", "Dodge"),
        ("*Prerequisite: Dodge*\nYou hit things, or Cleave.", "Dodge"),
        ("**Prerequisite: Dodge**\nStrike twice, or Cleave.", "Dodge"),
        ("**Prerequisite:** Dodge\n:\nYou hit things, or Cleave.", "Dodge"),
        ("**Prerequisites:**\nDodge,\nCleave", "all of [Dodge; Cleave]"),
        ("**Cost:** 3 | **Requires:** Dodge | **Action:** Free", "Dodge"),
        ("Requires: Dodge | Action: Free", "Dodge"),
    ]);
}

#[test]
fn a_label_has_many_forms_and_a_sentence_is_none() {
    assert_read(&[
        ("**Pre-requisites:** Dodge", "Dodge"),
        ("**Requirements** Dodge", "Dodge"),
        ("Requirements: born at sea", "born at sea"),
        ("Prerequisites - Dodge", "Dodge"),
        ("Prerequisites—Dodge", "Dodge"),
        ("**Prerequisites** – Dodge", "Dodge"),
        ("**Requirements** You are wielding a shield.", ""),
        ("**Requirements** The target has fallen", ""),
        ("**Requirements** Dodge, *wish*; **Cost** 500 gp", ""),
        ("Prerequisites vary by campaign", ""),
        ("Requires Attunement", ""),
    ]);
    assert_eq!(in_word(&[("", "<w:t>Prerequisites</w:t><w:tab/><w:t>Dodge</w:t>")]), "Dodge");
}

#[test]
fn a_list_may_be_a_choice() {
    assert_read(&[
        ("**Prerequisites:**\n- Dodge, or\n- Cleave", "one of [Dodge; Cleave]"),
        ("**Prerequisites:**\n- Dodge\n- or Cleave\n- elf", "all of [one of [Dodge; Cleave]; elf]"),
        (
            "**Prerequisites:**\n- Str 13,\n- Run,\n- Dodge, or\n- Cleave",
            "all of [Str 13; one of [Run; Dodge; Cleave]]",
        ),
        ("**Prerequisites:** one of:\n- Dodge\n- Cleave", "one of [Dodge; Cleave]"),
        ("**Prerequisites:** one of:<br>Dodge<br>Cleave", "one of [Dodge; Cleave]"),
        ("**Prerequisites:** all of:\n- Dodge\n- Cleave", "all of [Dodge; Cleave]"),
        (
            "**Prerequisites:** elf and any two of the following:\n- Dodge\n- Cleave\n- Run",
            "all of [elf; two of [Dodge; Cleave; Run]]",
        ),
        (
            "**Prerequisites:**\n- One of:\n  - Dodge\n  - Cleave\n- elf",
            "all of [one of [Dodge; Cleave]; elf]",
        ),
        (
            "**Prerequisites:** elf, one of:\n- ~~Run~~\n- Dodge\n- Cleave",
            "all of [elf; one of [Dodge; Cleave]]",
        ),
        ("**Prerequisites:** at most one of:\n- Dodge\n- Cleave", "at most one of:"),
    ]);
}

#[test]
fn a_list_within_an_item_is_left_for_a_person_to_judge() {
    let text = "**Prerequisites:**\n- Dodge\n  - and also Cleave\n  - ~~Run~~\n- elf";
    assert_read(&[
        (text, "all of [Dodge; and also Cleave; elf]"),
        (
            "**Prerequisites:** one of:\n- Dodge\n  - Run\n- elf",
            "one of [all of [Dodge; Run]; elf]",
        ),
        (
            "#### Prerequisites\n- Dodge\n  - You must have Run.",
            "all of [Dodge; You must have Run.]",
        ),
        ("**Prerequisites:**\n- Dodge, or\n  - Run\n- elf", "one of [all of [Dodge; Run]; elf]"),
        ("- **Prerequisites:** Dodge\n  - It is no part of them.", "Dodge"),
    ]);
    let book = load(&library(text));
    let character =
        book.character("hero.toml", "has = ['Dodge', 'Elf']", Origin::default()).unwrap();
    let verdict = character.check(book.rules(), &trial(&library(text)).unwrap());
    assert!(matches!(verdict, Verdict::Unknown(open) if open.to_string() == "and also Cleave"));
}

#[test]
fn very_many_lines_are_read_in_one_pass() {
    let lines: String = (0..3000).map(|at| format!("Requires: knot{at}\n\n")).collect();
    assert_eq!(trial(&library(&lines)).unwrap().leaves().len(), 3000);
    assert_eq!(trial(&library(&"Requirements you must meet\n".repeat(20_000))), None);
}

#[test]
fn a_map_or_several_columns_hold_prerequisites() {
    for (map, tree) in [
        ("{feats: [Dodge, Run], str: 15}", "all of [Dodge; Run; str 15]"),
        ("{any: [Dodge, Run], scores: {dex: 13}}", "all of [one of [Dodge; Run]; dex 13]"),
        ("{excludes: [Dodge], feats: none}", "excludes: Dodge"),
    ] {
        let note = format!("---\nname: Trial\nkind: feat\nprerequisites: {map}\n---\nText.\n");
        assert_eq!(shown(&Files::from_iter([("feats.md", FEATS), ("Trial.md", &note)])), tree);
    }
    let sheet = "Name,Kind,Prereq 1,Prereq 2\nTrial,feat,Dodge,Str 13\n";
    let files = Files::from_iter([("feats.md", FEATS), ("more.csv", sheet)]);
    assert_eq!(shown(&files), "all of [Dodge; Str 13]");
}

#[test]
fn an_unknown_rank_is_told_the_known_ones() {
    let error = |names: &[&str]| {
        let names: Vec<String> = names.iter().map(|&name| name.to_owned()).collect();
        Ranks::new(&names).worth("trained").unwrap_err()
    };
    assert!(error(&[]).ends_with("nor a rank; this book has no ranks"));
    assert!(error(&["green", "old hand"]).ends_with("ranks are `green` and `old hand`"));
}

#[test]
fn no_layout_panics() {
    let pieces = "Prerequisites|Requirements|Requires: |**|*|~~|<br>|\n|\n- |\n  - |\n:\n|:| |—|é|Dodge|Level 8| or | and |, |not |one of|<sup>1</sup>|![](a)|(|)";
    let pieces: Vec<&str> = pieces.split('|').collect();
    let config = proptest::test_runner::Config { cases: 400, ..seeded() };
    proptest!(config, |(text in prop::collection::vec(prop::sample::select(pieces), 1..12))| {
        let text = text.concat();
        let text = format!("{FEATS}## Trial {{.feat}}\n{text}\n## Other {{.feat}}\nRequires: {text}");
        let _ = Book::load(&small("", &text)).map(|book| book.link().warnings());
    });
}

#[test]
fn a_line_may_be_a_paragraph_below_its_label_or_hold_a_templates_tag() {
    assert_read(&[
        ("**Prerequisites:**\n\nDodge", "Dodge"),
        ("**Prerequisites:**\n\nDodge is what you need.", ""),
        ("#### Prerequisites\nDodge\n\nStr 13", "all of [Dodge; Str 13]"),
        (
            "**Prerequisites:** Dodge, {{ site.feat }}",
            "all of [Dodge; what a template's tag stands for]",
        ),
        ("**Prerequisites:** Dodge\n**Benefit:** {{ site.feat }}", "Dodge"),
    ]);
}

#[test]
fn a_title_in_bold_is_no_requirement_and_an_ordinal_level_is_a_number() {
    assert_read(&[("#### Prerequisites\nYou must qualify.\n\n**Table of Scores**", "")]);
    let files = Files::from_iter([(
        "a.md",
        "# Game\n## Spells\n### 9th Level\nWish.\n## Feats\n### Trial\nPrerequisite: 9th level",
    )]);
    let tree = trial(&files).unwrap();
    assert_eq!((tree.leaves()[0].minimum, tree.leaves()[0].target.found()), (Some(9.0), None));
}
