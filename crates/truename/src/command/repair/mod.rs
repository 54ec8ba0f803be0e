//! Repairs: what a line that failed would have meant, had it been typed a little differently.
//!
//! A repair is an edit to the line, the real parser's reading of the result, and a `cost`.
//!
//! 1. The failure says which word the parser was `stuck` at.
//! 2. Each of the `kinds` of repair proposes edits there, and each edit makes a `draft`. Those that
//!    nobody would dispute come first.
//! 3. `search` reads the cheapest draft. If that fails too, it proposes edits to the draft in turn.
//! 4. The `outcome` is to act on the cheapest `read_draft`, if it has no doubt in its cost and no
//!    rival. Any other is only offered.
//!
//! ```text
//! Put teh knife on the table by the sink
//!
//! stuck at `teh`   `slips` makes it `the`, with no doubt
//! stuck at `by`    `trimming` cuts the line there, which may lose something that matters
//! offered          put the knife on the table
//! ```
//!
//! `inference` stands apart, since it finishes a command that did not fail. So does `answers`.

mod answers;
mod cost;
mod descriptions;
mod draft;

mod inference;
mod kinds;
mod outcome;
mod phrasing;
mod prose;
mod read_draft;
mod search;
mod slips;
mod spelling;
mod stuck;
mod synonyms;
mod talk;
mod trimming;

pub(crate) use answers::mended_answers;
pub(crate) use draft::as_read;
pub(crate) use inference::infer;
pub(crate) use outcome::{LINE_WORK, Repair, after_refusal, reconsider, repair};

pub(crate) use talk::is_only_talk;

bitflags::bitflags! {
    /// The kinds of repair that a [`Session`](super::Session) may make. The default is all of them.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Repairs: u8 {
        /// Typos, missing and extra spaces, stray keys, and `*sword`.
        const SLIPS = 1;
        /// Remarks and reasons around a command: `It's dark, so take the lamp`.
        const TALK = 1 << 1;
        /// Other ways to say a command: `take a look at`, `use X to open Y`, `where am I`.
        const PHRASING = 1 << 2;
        /// Other words for a thing, and British and American spellings.
        const SYNONYMS = 1 << 3;
        /// The words with which [descriptions](super::World::descriptions) call a thing.
        const DESCRIPTIONS = 1 << 4;
        /// Supplying an object that was left out, if only one makes sense.
        const INFERENCE = 1 << 5;
        /// Offering the command without the words that mean nothing here.
        const TRIMMING = 1 << 6;
        /// Acting on a repair that nobody would dispute. Without this, every repair is an offer,
        /// and nothing is inferred.
        const UNASKED = 1 << 7;
    }
}

impl Repairs {
    /// The name of each kind in a settings file, in the order of the constants.
    pub const NAMES: [&str; 8] = [
        "slips",
        "talk",
        "phrasing",
        "synonyms",
        "descriptions",
        "inference",
        "trimming",
        "unasked",
    ];

    /// The kind with one of the [`NAMES`](Self::NAMES).
    pub fn named(name: &str) -> Option<Self> {
        let index = Self::NAMES.iter().position(|own| *own == name)?;
        Self::all().iter().nth(index)
    }
}

impl Default for Repairs {
    fn default() -> Self {
        Self::all()
    }
}
