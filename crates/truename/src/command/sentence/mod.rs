//! The sentence parser, after MUD2's: a word has several parts of speech, and the parser
//! backtracks over them until a reading binds.
//!
//! 1. `tokens` reads up to the end of the command, setting adverbs aside.
//! 2. `forms` gives every shape of sentence that the verb and its rules allow.
//! 3. `readings` lays each form over the tokens, in a fixed order of preference.
//! 4. `phrase` parses each object's words, and the binder turns them into things.
//!
//! For `dr t x diamonds in box`, the form `drop _` fails because `in box` is in no name. Then
//! `drop _ in _` binds, and its rule makes the command `insert`.

mod determiners;
mod forms;
mod grammar;
mod miss;
mod objects;
mod parser;
mod phrase;
mod readings;
mod rule;
mod tokens;
mod verbs;

pub use grammar::{Sentence, Slot};
pub use rule::{Rule, RuleError};

pub(crate) use determiners::{Determiners, Ordinal, Owner, Quantity};
pub(crate) use forms::{Form, forms_of_command, forms_of_loose_verb, loose_verbs, slots};
pub(crate) use grammar::Takes;
pub(crate) use miss::{Miss, Reason};
pub(crate) use objects::direction_named;
pub(crate) use parser::{Gap, Meaning, Parsed, Plan, parse};
pub(crate) use phrase::{Group, Head, Join, Phrase, PhraseReader};
pub(crate) use rule::Shape;
pub(crate) use tokens::{Token, Tokens};
pub(crate) use verbs::Verb;
