//! The five ways to read what follows a command's name.
//!
//! Only a sentence goes to the parser and the binder. The others hand the command strings.
//!
//! ```text
//! Sentence  put the key in the box   the key and the box, as things
//! Split     bet 5 onto red           "5", "on", "red"
//! Mux       page/quiet Ann = hello   ["quiet"], "Ann", "hello"
//! Text      say hello. north         "hello. north"
//! Custom    roll d20                 whatever the command's own parser returns
//! ```

mod mux;

use std::any::Any;
use std::fmt;
use std::sync::Arc;

pub use mux::{Mux, MuxArguments};

use super::{Sentence, classic};

type Parsed = Arc<dyn Any + Send + Sync>;
type Parse = dyn Fn(&str) -> Result<Parsed, String> + Send + Sync;

/// How a command reads the rest of its line. Only sentences can be chained; the others take
/// everything that follows.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Syntax {
    /// English, with its noun phrases bound to things.
    Sentence(Arc<Sentence>),
    /// MOO's `dobj`, `prep` and `iobj` strings.
    Split,
    /// `/switches lhs = rhs`
    Mux(Mux),
    /// The rest of the line, as typed.
    Text,
    /// The command's own parser. See [`Syntax::custom`].
    #[non_exhaustive]
    Custom(CustomParser),
}

/// A command's own parser.
#[derive(Clone)]
pub struct CustomParser(Arc<Parse>);

impl fmt::Debug for CustomParser {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("CustomParser")
    }
}

impl Syntax {
    /// A parser for the rest of the line. Its value comes back from
    /// [`Call::parsed`](super::Call::parsed), and its error is shown to the player. It must have no
    /// effects, since `explain` and completion run it too.
    pub fn custom<T: Any + Send + Sync>(
        parse: impl Fn(&str) -> Result<T, String> + Send + Sync + 'static,
    ) -> Self {
        Self::Custom(CustomParser(Arc::new(move |text| Ok(Arc::new(parse(text)?) as Parsed))))
    }

    /// `rest` is everything after the name, untrimmed.
    pub(crate) fn arguments(&self, rest: &str) -> Result<Arguments, String> {
        Ok(match self {
            Self::Sentence(_) | Self::Text => Arguments::None,
            Self::Split => Arguments::Split(Arc::new(SplitArguments::parse(rest))),
            Self::Mux(mux) => Arguments::Mux(Arc::new(mux.parse(rest))),
            Self::Custom(parser) => Arguments::Custom(parser.0(rest.trim())?),
        })
    }
}

impl From<Sentence> for Syntax {
    fn from(sentence: Sentence) -> Self {
        Self::Sentence(Arc::new(sentence))
    }
}

impl From<Mux> for Syntax {
    fn from(mux: Mux) -> Self {
        Self::Mux(mux)
    }
}

/// What a syntax other than the sentence made of the line.
#[derive(Clone, Debug, Default)]
pub(crate) enum Arguments {
    #[default]
    None,
    Split(Arc<SplitArguments>),
    Mux(Arc<MuxArguments>),
    Custom(Parsed),
}

/// The strings of a [split](Syntax::Split) command, ready for the [`classic`] matcher.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SplitArguments {
    /// What stands before the preposition.
    pub dobj: String,
    /// The first preposition, in its canonical spelling.
    pub prep: Option<&'static str>,
    /// What stands after it.
    pub iobj: String,
}

impl SplitArguments {
    fn parse(rest: &str) -> Self {
        let split = classic::split_from_word(rest.trim(), 0);
        Self { dobj: split.before.to_owned(), prep: split.prep, iobj: split.after.to_owned() }
    }
}
