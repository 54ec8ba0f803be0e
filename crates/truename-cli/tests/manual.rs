//! The manual's examples work.

use std::fs;
use std::path::Path;

use truename_world::internal::{TYPE_DEFINITIONS, check, replay};
use truename_world::{Game, Sources};

const RECIPES: &str = "docs/recipes.md";

fn root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
}

fn page(name: &str) -> String {
    fs::read_to_string(root().join(name)).unwrap().replace("\r\n", "\n")
}

/// A page's `toml` and `luau` blocks add up to a world, and each transcript plays from its start.
#[test]
fn every_transcript_plays_as_shown() {
    let docs = fs::read_dir(root().join("docs"))
        .unwrap()
        .map(|entry| format!("docs/{}", entry.unwrap().file_name().display()))
        .filter(|name| name.ends_with(".md"));
    let mut played = 0;
    for name in docs.chain(["README.md".to_owned()]).filter(|name| name != RECIPES) {
        let (mut world, mut script) = (String::new(), String::new());
        for block in page(&name).split("\n```").skip(1).step_by(2) {
            let (language, text) = block.split_once('\n').unwrap();
            match language {
                "toml" => world = format!("{world}{text}\n"),
                "luau" => script = format!("{script}{text}\n"),
                "transcript" => played += 1,
                _ => continue,
            }

            let sources = match world.as_str() {
                "" => Sources::read(&root().join("examples/gannet-light")),
                _ => {
                    let book = ["rulebook.toml", "harbour-book.md", "deep-water.md", "wreckers.md"];
                    let book = book.map(|name| {
                        (
                            format!("saltwick-rules/{name}"),
                            page(&format!("examples/saltwick-rules/{name}")),
                        )
                    });
                    let own = [
                        ("world.toml".to_owned(), world.clone()),
                        ("game.luau".to_owned(), script.clone()),
                    ];
                    own.into_iter().chain(book).collect()
                }
            };
            if language == "transcript" || page(&name).trim_end().ends_with(&format!("{text}\n```"))
            {
                let show = |found: Vec<_>| {
                    found
                        .iter()
                        .map(|one| sources.render(one, false))
                        .collect::<Vec<_>>()
                        .join("\n")
                };
                let game = Game::load(&sources)
                    .unwrap_or_else(|found| panic!("{name}:\n{}", show(found.into())))
                    .game;
                let expected = if language == "transcript" { text } else { "" };
                let replayed = replay(game, expected);
                assert!(
                    replayed.actual == expected && replayed.faults.is_empty(),
                    "{name}:\n{}\n{:?}",
                    replayed.actual,
                    replayed.faults
                );
            }
        }
    }
    assert!(played >= 15);
}

fn blocks(section: &str, wanted: &str) -> String {
    let all =
        section.split("\n```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap());
    all.filter(|(language, _)| *language == wanted).map(|(_, text)| format!("{text}\n")).collect()
}

/// A recipe's lines under a header that the world has already go under that one.
fn with_recipe(world: &str, recipe: &str) -> String {
    let mut world = world.to_owned();
    for table in format!("\n{recipe}").split("\n[").skip(1) {
        let (header, lines) = table.split_once('\n').unwrap();
        let header = format!("[{header}\n");
        match world.find(&header) {
            Some(at) => world.insert_str(at + header.len(), &format!("{lines}\n")),
            None => world += &format!("{header}{lines}\n"),
        }
    }
    world
}

#[test]
fn every_recipe_is_short_has_no_warning_and_plays_as_shown() {
    let page = page(RECIPES);
    let mut sections = page.split("\n## ");
    let base = blocks(sections.next().unwrap(), "toml");
    let mut faults = Vec::new();
    for section in sections.clone() {
        let [toml, luau, transcript] =
            ["toml", "luau", "transcript"].map(|own| blocks(section, own));
        let title = section.lines().next().unwrap();
        assert!(toml.lines().count() + luau.lines().count() <= 15, "{title} is too long");
        assert!(!transcript.is_empty(), "{title} has no transcript");
        let sources =
            Sources::from_iter([("world.toml", with_recipe(&base, &toml)), ("game.luau", luau)]);
        faults.extend(
            check(&sources).iter().map(|one| format!("{title}: {}", sources.render(one, false))),
        );
        let Ok(loaded) = Game::load(&sources) else { continue };
        let replayed = replay(loaded.game, &transcript);
        if replayed.actual != transcript || !replayed.faults.is_empty() {
            faults.push(format!("{title}:\n{}\n{:?}", replayed.actual, replayed.faults));
        }
    }
    assert!(faults.is_empty() && sections.count() >= 25, "{}", faults.join("\n"));
}

#[test]
fn the_type_definitions_and_the_manual_cover_the_whole_api() {
    let standard = "_G _VERSION assert bit32 error getmetatable ipairs math next pairs pcall print rawequal rawget rawlen rawset \
        require select setmetatable string table tonumber tostring type typeof unpack utf8 xpcall";
    let script = "for name in _G do print(name) end for name in classic do print(name) end for name in rulebook do print(name) end";
    let sources = Sources::from_iter([
        ("world.toml", "world = { title = 'T', start = 'r' }\nrooms.r.name = 'R'"),
        ("list.luau", script),
    ]);
    let mut game = Game::load(&sources).unwrap().game;
    let names = game.opening(game.player()).notes;
    let manual = page("docs/scripts.md") + &page("docs/rules-in-play.md");
    for name in names.iter().filter(|name| {
        !name.starts_with("__") && !standard.split_whitespace().any(|own| own == *name)
    }) {
        assert!(
            [format!("{name}("), format!("{name}:")]
                .iter()
                .any(|form| TYPE_DEFINITIONS.contains(form)),
            "{name} has no type"
        );
        assert!(manual.contains(name), "{name} is not in the manual");
    }
    assert!(names.len() > 50);
}
