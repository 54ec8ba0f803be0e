//! The runtime, asked as a page asks it, but with no browser.

use serde_json::{Value, json};
use truename_runtime::Runtime;
use truename_world::{Game, SavesInMemory, Solo, Sources};

const SHED: &str = "
world = { title = 'Shed', start = 'shed' }
rooms.shed = { name = 'Shed' }
things.rake = { name = 'a rake', in = 'shed' }
things.hoe = { name = 'a hoe', in = 'shed' }";

/// A page, with what its browser has kept.
struct Page {
    runtime: Runtime,
    autosave: Value,
    saves: Value,
    seed: u64,
}

fn shed(world: &str) -> Sources {
    Sources::from_iter([("world.toml", world)])
}

fn text(response: &Value) -> String {
    let events = response["events"].as_array().unwrap().iter();
    let texts = events.filter_map(|event| event["text"].as_str().or(event["heading"].as_str()));
    texts.collect::<Vec<_>>().join("\n")
}

impl Page {
    fn open(sources: &Sources) -> Self {
        let mut page =
            Self { runtime: Runtime::default(), autosave: Value::Null, saves: json!({}), seed: 7 };
        page.reload(sources);
        page
    }

    fn reload(&mut self, sources: &Sources) -> Value {
        self.runtime = Runtime::new(Game::load(sources).unwrap().pack());
        let start = json!({"seed": self.seed.to_string(), "saves": self.saves, "autosave": self.autosave, "replays": true});
        self.ask(json!({ "start": start }))
    }

    fn ask(&mut self, request: Value) -> Value {
        let response = self.runtime.answer(request.to_string().as_bytes());
        let response: Value = serde_json::from_str(&response).unwrap();
        if !response["autosave"].is_null() {
            self.autosave = response["autosave"].clone();
        }
        self.saves.as_object_mut().unwrap().extend(response["saves"].as_object().unwrap().clone());
        response
    }

    fn types(&mut self, line: &str) -> String {
        text(&self.ask(json!({"line": {"text": line, "after": 0}})))
    }
}

#[test]
fn a_reload_after_any_line_changes_nothing_that_is_said() {
    let sources = Sources::from_iter(truename_examples::GANNET_LIGHT);
    let mut game = Game::load(&sources).unwrap().game;
    game.set_seed(7);
    let (mut solo, mut page) = (Solo::new(game, SavesInMemory::default()), Page::open(&sources));
    solo.opening();
    let lines = "x coin|silver|drop it|undo|rules sea legs|rules old hand|n. w. talk to marrin|1|bye|e. n|cast|fly|again|undo";
    for line in lines.split('|') {
        assert_eq!(page.types(line), solo.play(line).text(), "{line}");
        assert_eq!(text(&page.reload(&sources)), "", "{line}");
    }
}

#[test]
fn resuming_writes_over_no_save() {
    let (sources, mut page) = (shed(SHED), Page::open(&shed(SHED)));
    page.types("take rake. save");
    page.types("take hoe");
    let saves = page.saves.clone();
    page.reload(&sources);
    assert_eq!(page.types("undo"), "Undone: take hoe");
    page.types("take hoe");
    assert_eq!(page.saves, saves);
    assert!(page.types("restore").contains("Restore anyway?"));
    page.types("yes");
    page.reload(&sources);
    assert_eq!(page.types("i"), "You are carrying a rake.");
}

#[test]
fn a_later_version_that_would_have_played_differently_keeps_the_state() {
    let mut page = Page::open(&shed(SHED));
    page.types("take rake");
    let resumed = page.reload(&shed(&SHED.replace("'a rake'", "'a bent fork'")));
    assert!(text(&resumed).starts_with("Shed"));
    assert_eq!(page.types("i"), "You are carrying a bent fork.");
    assert!(page.types("restart").contains("Restart anyway?"));
}

#[test]
fn each_sitting_brings_new_luck_and_keeps_what_was_drawn() {
    let script = "command { key = 'dice', run = function() thing('rake').luck = math.random(1, 1e9); say(`{thing('rake').luck}`) end }";
    let sources = Sources::from_iter([("world.toml", SHED), ("game.luau", script)]);
    let mut page = Page::open(&sources);
    let mut rolls = Vec::new();
    for seed in [8, 9] {
        page.types("take hoe");
        page.seed = seed;
        page.reload(&sources);
        rolls.push(page.types("dice"));
        page.reload(&sources);
        assert_eq!(page.types("undo"), "Undone: dice");
        page.types("restart");
        page.types("yes");
    }
    assert_ne!(rolls[0], rolls[1]);
}

#[test]
fn a_long_game_keeps_a_bounded_autosave() {
    let (sources, mut page) = (shed(SHED), Page::open(&shed(SHED)));
    for _ in 0..700 {
        page.types("take rake");
        page.types("drop rake");
    }
    let autosave: Value = serde_json::from_str(page.autosave.as_str().unwrap()).unwrap();
    assert!(autosave["steps"].as_array().unwrap().len() <= 1000);
    page.types("take hoe");
    page.reload(&sources);
    assert_eq!(page.types("i"), "You are carrying a hoe.");
}

#[test]
fn a_loaded_file_takes_no_other_saves_place() {
    let mut page = Page::open(&shed(SHED));
    page.types("save shed");
    page.types("take hoe");
    let file = page.ask(json!("export"))["result"].clone();
    for (name, kept_as) in
        [("Shed.save", "shed-2.save"), ("shed.txt", "shed-2.save"), ("?", "game.save")]
    {
        assert_eq!(page.ask(json!({"import": {"name": name, "text": file}}))["result"], kept_as);
    }
}

#[test]
fn what_cannot_be_read_is_refused_with_its_cause() {
    let mut page = Page::open(&shed(SHED));
    for (autosave, cause) in [("{", "damaged"), (r#"{"autosave": 2}"#, "newer")] {
        page.autosave = autosave.into();
        assert!(page.reload(&shed(SHED))["refusal"].as_str().unwrap().contains(cause));
    }
    assert!(page.ask(json!("export"))["refusal"].as_str().unwrap().contains("not started"));
}
