//! The game and the rulebook that are built into the `truename` command, as names and texts.

macro_rules! files {
    ($folder:literal: $($file:literal),*) => {
        [$(($file, include_str!(concat!($folder, "/", $file)))),*]
    };
}

/// A world, with the rulebook that it names.
pub const GANNET_LIGHT: [(&str, &str); 17] = files!("gannet-light":
    "beacon.luau", "boat.luau", "clock.luau", "dark.luau", "dizzy.luau", "fishing.luau",
    "hints.luau", "keeper.luau", "lore.luau", "shop.luau", "things.toml", "tide.luau", "world.toml",
    "../saltwick-rules/rulebook.toml", "../saltwick-rules/deep-water.md",
    "../saltwick-rules/harbour-book.md", "../saltwick-rules/wreckers.md"
);

/// A rulebook.
pub const SALTWICK_RULES: [(&str, &str); 4] =
    files!("saltwick-rules": "rulebook.toml", "deep-water.md", "harbour-book.md", "wreckers.md");
