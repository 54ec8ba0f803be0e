//! Small worlds, and checking what is typed at them.

use std::path::Path;

use truename::command::World;
use truename_world::internal::Served;
use truename_world::{Game, SavesInMemory, Solo, Sources, State, ThingId};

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
    fn world(&self) -> &State;

    fn id(&self, id: &str) -> ThingId {
        self.world().find(id).unwrap()
    }

    /// The ids of what is directly in a thing or room.
    fn inside(&self, id: &str) -> String {
        let state = self.world();
        let things = state.contents(self.id(id)).filter(|&thing| !state.is_played(thing));
        things.map(|thing| state.id(thing)).collect::<Vec<_>>().join(" ")
    }

    /// Plays each `> line` and compares the whole exchange.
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

impl Play for Game {
    fn types(&mut self, line: &str) -> String {
        self.play(self.player(), line).text()
    }

    fn world(&self) -> &State {
        self.state()
    }
}

impl Play for Solo {
    fn types(&mut self, line: &str) -> String {
        self.play(line).text()
    }

    fn world(&self) -> &State {
        self.game().state()
    }
}

/// A lone player's game, past its opening, with the staff commands.
pub fn solo(mut game: Game) -> Solo {
    game.set_staff(game.player(), true);
    let mut solo = Solo::new(game, SavesInMemory::default());
    solo.opening();
    solo
}

/// A server's world, on which Ann is staff and is the one who types.
pub struct Server {
    pub served: Served,
    pub ann: ThingId,
    /// What the operator was told as it started.
    pub notes: String,
}

impl Server {
    pub fn start(path: &Path, sources: &Sources) -> Self {
        // A server cuts slow work short, and by a real clock any work is slow on a busy computer.
        let game = Game::load_with_clock(sources, || std::time::Duration::ZERO).unwrap().game;
        let (mut served, notes) = Served::open(game, path).unwrap();
        let is_new = served.create_character("ann").is_ok();
        served.connect("ann", is_new).unwrap();
        let ann = served.game().state().character("ann").unwrap();
        served.game_mut().set_staff(ann, true);
        Self { served, ann, notes: notes.join("\n") }
    }

    /// What Ann hears, and then what the author is told, as some seconds pass.
    pub fn wait(&mut self, seconds: u64) -> String {
        let reply = self.served.game_mut().advance(std::time::Duration::from_secs(seconds));
        self.served.commit(None).unwrap();
        let heard = reply.heard.into_iter().map(|(_, text)| text);
        heard.chain(reply.notes).collect::<Vec<_>>().join("\n")
    }
}

impl Play for Server {
    fn types(&mut self, line: &str) -> String {
        let text = self.served.play(self.ann, line).text();
        self.served.commit(None).unwrap();
        text
    }

    fn world(&self) -> &State {
        self.served.game().state()
    }
}

pub fn sources(world: &str, script: &str) -> Sources {
    Sources::from_iter([("world.toml", world), ("game.luau", script)])
}

/// A folder, and the path of a database in it.
pub fn scratch() -> (tempfile::TempDir, std::path::PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.db");
    (folder, path)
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

/// A server with any number of players.
pub struct Table(pub Served);

pub fn serve(path: &Path, things: &str, script: &str) -> Table {
    let game = load_sources(&sources(&format!("{HALL}{things}"), script));
    Table(Served::open(game, path).unwrap().0)
}

impl Table {
    /// Whoever is called `wiz` is staff.
    pub fn enter(&mut self, name: &str) -> ThingId {
        let is_new = self.0.create_character(name).is_ok();
        self.0.connect(name, is_new).unwrap();
        let character = self.0.game().state().character(name).unwrap();
        self.0.game_mut().set_staff(character, name == "wiz");
        character
    }

    pub fn types(&mut self, actor: ThingId, line: &str) -> String {
        let text = self.0.play(actor, line).text();
        self.0.commit(None).unwrap();
        text
    }

    /// What `listener` hears of another's line.
    pub fn hears(&mut self, listener: ThingId, actor: ThingId, line: &str) -> String {
        let heard = self.0.play(actor, line).heard.into_iter();
        self.0.commit(None).unwrap();
        let own = heard.filter(|(one, _)| *one == listener).map(|(_, text)| text);
        own.collect::<Vec<_>>().join("\n")
    }
}
