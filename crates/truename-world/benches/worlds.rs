//! The cost of loading worlds and playing in them.
//!
//! Run with `cargo bench --profile dist -p truename-world`.

use std::fmt::Write;
use std::path::Path;

use divan::{Bencher, black_box};
use truename_world::{Game, Sources};

const SIZES: [usize; 2] = [100, 100_000];

/// `things` things, a hundred to a room, and one scripted command.
fn sources(things: usize) -> Sources {
    let adjectives =
        ["red", "blue", "oak", "iron", "old", "small", "silver", "heavy", "green", "black"];
    let nouns = ["sword", "lamp", "coin", "key", "book", "chest", "ring", "rope", "bottle", "hat"];
    let mut world = "[world]\ntitle = 'Big'\nstart = 'room0'\n[kinds.junk]\n".to_owned();
    for thing in 0..things {
        let (room, adjective, noun) = (thing / 100, adjectives[thing % 10], nouns[thing / 10 % 10]);
        if thing % 100 == 0 {
            let next = (room + 1) % (things / 100);
            writeln!(world, "[rooms.room{room}]\nname = 'Room {room}'\ndescription = 'Bare.'\nexits = {{ north = 'room{next}' }}").ok();
        }
        writeln!(world, "[things.thing{thing}]\nname = 'a {adjective} {noun} of room{room}'\nin = 'room{room}'\nkind = 'junk'\ndescription = 'Number {thing}.'\nflags = ['container', 'open']").ok();
    }
    let script = "command { key = 'idle', run = function(call) call.actor.idled = (call.actor.idled or 0) + 1 say('Time passes.') end }";
    Sources::from_iter([("world.toml", world.as_str()), ("game.luau", script)])
}

fn start(sources: &Sources) -> Game {
    let mut game = Game::load(sources).expect("the world has no mistakes").game;
    black_box(game.opening(game.player()));
    game
}

#[divan::bench(sample_count = 30)]
fn built_in_game_to_first_prompt() -> Game {
    start(&Sources::read(Path::new(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../examples/gannet-light"
    ))))
}

#[divan::bench(args = [10_000, 100_000], sample_count = 3)]
fn load(bencher: Bencher<'_, '_>, things: usize) {
    let sources = sources(things);
    bencher.bench_local(|| start(&sources));
}

fn play(bencher: Bencher<'_, '_>, things: usize, line: &str, reply: &str) {
    let mut game = start(&sources(things));
    let player = game.player();
    assert_eq!(game.play(player, line).text(), reply);
    bencher.bench_local(|| game.play(player, black_box(line)));
}

#[divan::bench(args = SIZES, sample_size = 100)]
fn take_and_drop(bencher: Bencher<'_, '_>, things: usize) {
    play(
        bencher,
        things,
        "take blue sword. drop it",
        "You take the blue sword of room0.\nYou drop the blue sword of room0.",
    );
}

#[divan::bench(sample_size = 200)]
fn stock_command(bencher: Bencher<'_, '_>) {
    play(bencher, 100, "wait", "Time passes.");
}

/// Reads and writes a property, and says the same as the stock command.
#[divan::bench(sample_size = 200)]
fn scripted_command(bencher: Bencher<'_, '_>) {
    play(bencher, 100, "idle", "Time passes.");
}

fn main() {
    divan::main();
    // Linux alone reports this without a further library.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    status
        .lines()
        .filter_map(|line| line.strip_prefix("VmHWM:"))
        .for_each(|peak| println!("Peak memory: {}", peak.trim()));
}
