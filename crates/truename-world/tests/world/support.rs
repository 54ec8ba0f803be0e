//! Small worlds, and checking what is typed at them.

use truename::command::World;
use truename_world::{Game, Sources, ThingId};

pub const HALL: &str = r#"
[world]
title = "Test"
start = "hall"
[rooms.hall]
name = "Hall"
exits = { north = "yard" }
[rooms.yard]
name = "Yard"
exits = { south = "hall" }
"#;

pub fn load(text: &str) -> Game {
    load_sources(&Sources::from_iter([("world.toml", text)]))
}

pub fn load_sources(sources: &Sources) -> Game {
    match Game::load(sources) {
        Ok(loaded) => loaded.game,
        Err(faults) => panic!(
            "{}",
            faults.iter().map(|fault| sources.render(fault, false)).collect::<Vec<_>>().join("\n")
        ),
    }
}

/// The hall and the yard, with things given as `id: name @place flag flag`, separated by `;`.
pub fn hall_with(things: &str) -> Game {
    let table = |thing: &str| {
        let (id, rest) = thing.trim().split_once(": ").unwrap();
        let (name, rest) = rest.split_once(" @").unwrap_or((rest, "hall"));
        let (place, flags) = rest.split_once(' ').unwrap_or((rest, ""));
        let flags: Vec<&str> = flags.split_whitespace().collect();
        format!("[things.{id}]\nname = {name:?}\nin = {place:?}\nflags = {flags:?}\n")
    };
    load(&format!(
        "{HALL}{}",
        things.split(';').filter(|thing| !thing.is_empty()).map(table).collect::<String>()
    ))
}

pub trait Play {
    fn types(&mut self, line: &str) -> String;
    fn id(&self, id: &str) -> ThingId;
    /// The ids of what is directly in a thing or room.
    fn inside(&self, id: &str) -> String;
    /// Plays each `> line` and compares the whole exchange.
    fn transcript(&mut self, expected: &str);
}

impl Play for Game {
    fn types(&mut self, line: &str) -> String {
        self.play(self.player(), line).text()
    }

    fn id(&self, id: &str) -> ThingId {
        self.state().find(id).unwrap()
    }

    fn inside(&self, id: &str) -> String {
        let state = self.state();
        let things = state.contents(self.id(id)).filter(|&thing| !state.is_played(thing));
        things.map(|thing| state.id(thing)).collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    fn transcript(&mut self, expected: &str) {
        let expected: Vec<&str> = expected.trim().lines().map(str::trim).collect();
        let typed = expected.iter().filter_map(|line| line.strip_prefix("> "));
        let actual: Vec<String> =
            typed.map(|line| format!("> {line}\n{}", self.types(line))).collect();
        let actual = actual.join("\n").lines().map(str::trim).collect::<Vec<_>>().join("\n");
        assert!(actual == expected.join("\n"), "the transcript went:\n{actual}");
    }
}

/// The hall and the yard, with a cup in hand and a box on the floor.
pub fn furnished() -> String {
    format!(
        "{HALL}[kinds.fruit]\nflags = ['edible']\n[things]\ncup = {{ name = 'a cup', in = 'player' }}\n\
         box = {{ name = 'a box', in = 'hall', flags = ['container', 'openable'] }}\n"
    )
}

pub fn scripted_sources(script: &str) -> Sources {
    Sources::from_iter([
        ("world.toml", &*furnished()),
        ("game.luau", script),
        ("lib/answer.luau", "return { value = 42 }"),
    ])
}

pub fn scripted(script: &str) -> Game {
    load_sources(&scripted_sources(script))
}
