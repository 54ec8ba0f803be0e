//! A world file, with its conditions and markup.
#![no_main]

use libfuzzer_sys::fuzz_target;
use truename_fuzz::worlds::{WORLD, load, play};
use truename_world::Sources;

fuzz_target!(|text: &str| {
    let sources = Sources::from_iter([("world.toml", WORLD), ("more.toml", text)]);
    if let Some(mut game) = load(&sources) {
        play(&mut game);
    }
});
