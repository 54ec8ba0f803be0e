use std::path::Path;

use truename::rules::{Origin, Query, Resolution, Tree};
use truename_books::{Book, Files, LinkStyle, MarkdownOptions};

const SETTINGS: &str = "preset = 'pathfinder'\nprefer = ['prd']\nsources = ['crb', 'ue']";

const CORE: &str = "---\npublisher: prd\nsource: crb\n---
## Strength {.ability-score aka=Str}\n## Dexterity {.ability-score aka=Dex}
## Base Attack Bonus {.rule}\n## Prone {.condition}
## Spellcraft {.skill}\n## Stealth {.skill}\n## Perform {.skill}\n## Climb {.skill}
## Alertness {.feat}\n## Arcane Strike {.feat}\n## Weapon Focus {.feat}\n## Skill Focus {.feat}
## Spell Focus {.feat}\n## Dodge {.feat}\n## Run {.feat}\n## Cleave {.feat}
## Mobility {.feat}\n**Prerequisites:** Dodge.\n## Spring Attack {.feat}\n**Prerequisites:** Mobility.
## Cleave Through {.feat}\n## Duck and Cover {.feat}\n## Armor Proficiency, Light {.feat}
## Point-Blank Shot {.feat}\n## Augment Summoning {.feat}\n## Ranger's Mark {.feat}
## Fireball {.spell}\n## Bane {.spell}\n## Wish {.spell}\n## Light {.spell}\n## Rage {.spell}
## Shield {.spell}\n## Dispel Magic {.spell}\n## Dispel Magic, Greater {.spell}
## Summon Monster I {.spell}\n## Bane {.weapon-quality}
## Dwarf {.race}\n## Elf {.race}\n## Goblin {.race}\n## Fighter {.class}\n## Cleric {.class}
## Barbarian {.class}\n### Rage {.class-feature}\n### Dodge {.class-feature}
## Rogue {.class}\n### Sneak Attack {.class-feature}\n### Ambush {.class-feature}\nAdd sneak attack dice.
## Assassin {.prestige-class}\n### Sneak Attack {.class-feature}
";

const LATER: &str = "---\npublisher: prd\nsource: ue\n---
## Bane {.weapon-quality}
## Forgemaster {.archetype modifies=cleric alternate=dwarf}\n### Artificer {.class-feature}
## Duelist {.archetype modifies=fighter}
### Alertness {.class-feature}\n### Arcane Strike {.class-feature}\n### Weapon Focus {.class-feature}
# Mythic {source=ma}
## Alertness {.mythic-feat}\n**Prerequisites:** Alertness.\n## Fireball {.mythic-spell}
";

const THIRD_PARTY: &str = "---\npublisher: EGD\nsource: Test\n---
## Alertness {.feat}\n# Break Stuff {source=BreakStuff}\n## Skill Focus {.feat}\n## Splinter Storm {.spell}
";

/// A small library, and a third party's entry whose text is `text`.
pub fn library(text: &str) -> Files {
    let own = format!("---\npublisher: egd\nsource: test\n---\n## Trial {{.feat}}\n\n{text}\n");
    let files = [
        ("rulebook.toml", SETTINGS),
        ("core.md", CORE),
        ("later.md", LATER),
        ("third.md", THIRD_PARTY),
    ];
    files.into_iter().chain([("trial.md", &*own)]).collect()
}

pub fn small(settings: &str, text: &str) -> Files {
    Files::from_iter([("rulebook.toml", settings), ("trial.md", text)])
}

pub fn origin(code: &str) -> Origin<'_> {
    let (publisher, source) = code.split_once('!').unwrap_or_default();
    Origin { publisher, source, ..Origin::default() }
}

pub fn find(name: &str, hints: &[&str], from: &str) -> String {
    let files = library("");
    let book = Book::load(&files).unwrap();
    let hints: Vec<String> = hints.iter().map(|hint| hint.to_string()).collect();
    match book
        .rules()
        .search(&Query { name, kind: None, hints: &hints, from: origin(from) })
        .resolution
    {
        Resolution::Found(entry) => book.rules().id(entry).to_owned(),
        Resolution::Ambiguous(entries) => format!("ambiguous among {}", entries.len()),
        Resolution::None => "none".to_owned(),
    }
}

/// The links of the entry called Trial, as `words=kind.name`.
pub fn links_in(files: &Files) -> String {
    let book = Book::load(files).unwrap();
    let trial = book.entries().find(|&entry| book.rules().entry(entry).name == "Trial").unwrap();
    let linked = book.link();
    let links = linked.links(trial).map(|(words, target)| {
        format!("{words}={}", book.rules().id(target).split(':').next().unwrap())
    });
    links.collect::<Vec<_>>().join(" ")
}

pub fn links(text: &str) -> String {
    links_in(&library(text))
}

pub fn parse(book: &Book, line: &str) -> Tree {
    book.parse(line, origin("egd!test")).unwrap().unwrap()
}

pub fn page(files: &Files, name: &str, style: LinkStyle, first_only: bool) -> String {
    let book = Book::load(files).unwrap();
    let pages = book.link().pages(&MarkdownOptions { style, first_only, folder: Path::new("out") });
    String::from_utf8(pages.into_iter().find(|page| page.name == name).unwrap().bytes).unwrap()
}

pub fn json(files: &Files) -> String {
    let mut out = Vec::new();
    truename_books::internal::json::entries(&Book::load(files).unwrap().link(), false, &mut out)
        .unwrap();
    String::from_utf8(out).unwrap()
}

pub fn seeded() -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(7);
    proptest::test_runner::Config {
        cases: 200,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}

pub fn report(files: &Files) -> String {
    let found = Book::load(files).map_or_else(Vec::from, |book| book.link().warnings());
    found.iter().map(|one| files.render(one, false)).collect::<Vec<_>>().join("\n")
}

#[track_caller]
pub fn assert_says(report: &str, parts: &[&str]) {
    for part in parts {
        assert!(report.contains(part), "no {part:?} in:\n{report}");
    }
}

pub fn load(files: &Files) -> Book {
    Book::load(files).unwrap_or_else(|_| panic!("{}", report(files)))
}

/// Each entry's id, without its publisher and source.
pub fn outline(files: &Files) -> String {
    let book = load(files);
    let ids = book.entries().map(|entry| book.rules().id(entry).split(':').next().unwrap());
    ids.collect::<Vec<_>>().join(" ")
}

pub fn on_disk(files: &[(&str, &[u8])]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    folder
}

/// The JSON of each entry, in the order of their ids.
pub fn sorted_json(files: &Files) -> Vec<String> {
    load(files);
    let mut lines: Vec<String> = json(files).lines().map(str::to_owned).collect();
    lines.sort();
    lines
}
