//! A save file from a published page, restored and then played.
#![no_main]

use libfuzzer_sys::fuzz_target;
use truename_fuzz::worlds::{WORLD, load, play};
use truename_world::{SavesInMemory, Snapshot, Solo, Sources};

fuzz_target!(|text: &str| {
    let Ok(snapshot) = Snapshot::from_json(text) else { return };
    let game = load(&Sources::from_iter([("world.toml", WORLD)])).expect("it has no mistakes");
    let mut solo = Solo::new(game, SavesInMemory::default());
    if solo.resume(snapshot).is_ok() {
        play(solo.game_mut());
        let saved = solo.game().state().snapshot().to_json();
        Snapshot::from_json(&saved).expect("what was saved can be read");
    }
});
