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

mod check;
mod game;
mod load;
mod rulebook;
mod script;
mod staff;
mod state;
mod store;
mod transcript;
mod verbs;

pub use check::check;
pub use game::{
    Call, CallRecord, Delay, Effect, Game, HostRequest, LineOutcome, Loaded, Menu, MenuOption,
    Message, NameFault, OUT_OF_WORLD_PRIORITY, Passage, Reply, Saves, Status, Target, Trigger,
    Turn,
};
pub use load::Sources;
pub use script::TYPE_DEFINITIONS;
pub use state::{Exit, Snapshot, State, ThingId, Value, flag_named, flag_names};
pub use store::{Account, Accounts, Database, StoreError, StoreFault};
pub use transcript::{Replayed, replay};
