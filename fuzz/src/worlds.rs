//! Loading a world, and playing a little of it.

use truename_world::{Game, Sources};

/// A world for the fuzzed file to add to.
pub const WORLD: &str = r#"
world = { id = "shed", title = "Shed", start = "shed" }
rooms.shed = { name = "Shed", exits = { north = "yard" } }
rooms.yard = { name = "Yard", exits = { south = "shed" } }
things.box = { name = "a box", in = "shed", flags = ["container", "open"] }
things.lamp = { name = "a lamp", in = "box", properties = { fuel = 3, colour = "red" } }
"#;

/// The game, if it loads. What is wrong with it is shown either way.
pub fn load(sources: &Sources) -> Option<Game> {
    let (game, diagnostics) = match Game::load(sources) {
        Ok(loaded) => (Some(loaded.game), loaded.warnings),
        Err(errors) => (None, errors.into()),
    };
    for diagnostic in &diagnostics {
        sources.render(diagnostic, false);
    }
    game
}

/// Types lines that reach descriptions, conditions, exits and hooks.
pub fn play(game: &mut Game) {
    let player = game.player();
    game.opening(player);
    for line in ["x wand", "take all", "x wand", "put wand in box", "north", "look", "i"] {
        game.play(player, line);
    }
}
