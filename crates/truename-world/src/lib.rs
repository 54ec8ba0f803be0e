//! Worlds for the [`truename`] command engine: rooms and things, the effects of the stock verbs,
//! Luau scripts and saves.
//!
//! [`Sources`] holds a world's files. [`Game::load`] checks them and makes a [`Game`], which takes
//! lines from any number of actors and tells each what happened from their own side.
//!
//! ```
//! use truename_world::{Game, Sources};
//!
//! let sources = Sources::from_iter([(
//!     "world.toml",
//!     r#"
//!     world = { title = "Shed", start = "shed" }
//!     rooms.shed = { name = "Shed", description = "It smells of creosote." }
//!     things.rake = { name = "a rake", in = "shed" }
//!     "#,
//! )]);
//! let mut game = Game::load(&sources).expect("the world has no mistakes").game;
//! let (player, ann) = (game.player(), game.join("Ann"));
//!
//! let reply = game.play(ann, "take rake");
//! assert_eq!(reply.text(), "You take the rake.");
//! assert_eq!(reply.heard, [(player, "Ann takes the rake.".to_owned())]);
//! ```
//!
//! [`Solo`] adds `undo` and saves for one player. The crate `truename-server` hosts a game for
//! many.
//!
//! | Feature, on by default | Gives |
//! | --- | --- |
//! | `scripts` | Luau scripts. It needs a C++ compiler. |
//! | `sqlite` | Saves as files, and what a server needs. It needs a C compiler. |
//! | `rulebooks` | A rulebook in play. |
//!
//! The crate starts no thread, and needs no disk or clock of its own: a host can collect
//! [`Sources`] from texts, give [`Game::load_with_clock`] a clock, and implement [`Saves`].

// Parts of the lower layers are there only for a layer that a feature adds.
#![cfg_attr(
    not(all(feature = "scripts", feature = "sqlite", feature = "rulebooks")),
    allow(dead_code, unused_imports)
)]

// The layers, from the lowest. Each may use only earlier ones, and `tests/world/layers.rs` holds
// them to that.
mod sources;
mod suggest;

mod state;

mod engine;
mod store;

#[cfg(feature = "rulebooks")]
mod rulebook;
#[cfg(feature = "scripts")]
mod script;
mod staff;
mod verbs;

mod load;
#[cfg(feature = "sqlite")]
mod saving;

#[cfg(feature = "sqlite")]
mod served;
mod solo;

mod check;
mod map;
mod transcript;

pub use engine::{
    Call, Delay, Effect, Game, LineOutcome, Message, Passage, Reply, Status, Target, Trigger, Turn,
};
pub use load::Loaded;
pub use solo::Solo;
pub use sources::Sources;
pub use state::{Exit, Snapshot, State, Style, ThingId, Value};
#[cfg(feature = "sqlite")]
pub use store::SaveFolder;
pub use store::{Saves, SavesInMemory, StoreError, StoreFault};
pub use truename;

/// What truename's other crates need. It is no part of the API, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::check::{check, find_markup};
    pub use crate::engine::{
        About, CallRecord, Cause, HostRequest, Menu, MenuOption, OUT_OF_WORLD_PRIORITY, Prompt,
        Styled,
    };
    pub use crate::load::schema;
    pub use crate::map::map;
    #[cfg(feature = "scripts")]
    pub use crate::script::TYPE_DEFINITIONS;
    #[cfg(feature = "sqlite")]
    pub use crate::served::{NameFault, Served};
    pub use crate::state::{flag_named, flag_names};
    #[cfg(feature = "sqlite")]
    pub use crate::store::{Account, Accounts, Note, restore_backup};
    pub use crate::transcript::{Replayed, replay};
}
