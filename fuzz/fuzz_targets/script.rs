//! A script, which is checked and rewritten before Luau is given it.
#![no_main]

use libfuzzer_sys::fuzz_target;
use truename_fuzz::worlds::{WORLD, load, play};
use truename_world::Sources;

fuzz_target!(|text: &str| {
    let sources = Sources::from_iter([("world.toml", WORLD), ("game.luau", text)]);
    if let Some(mut game) = load(&sources) {
        play(&mut game);
    }
});
