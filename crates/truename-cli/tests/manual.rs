//! The manual's examples work.

use std::fs;
use std::path::Path;

use truename_world::{Game, Sources, TYPE_DEFINITIONS, replay};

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
        .map(|entry| format!("docs/{}", entry.unwrap().file_name().display()));
    let mut played = 0;
    for name in docs.chain(["README.md".to_owned()]) {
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
                    .unwrap_or_else(|found| panic!("{name}:\n{}", show(found)))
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
