//! `truename._native`: the part of the Python package that is written in Rust.
//!
//! Its classes hold numbers and never Python objects, so the garbage collector can see every
//! reference. Only the classic matcher's bounded cache keeps any. The package's Python half turns
//! numbers into the host's things and commands.

#![cfg(feature = "python")]

mod boundary;
mod classic;
mod grammar;
mod names;
mod rulebook;
mod session;
mod world;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::classic::{
        adj_match, after_my, r#match, match_all, name_match, parse_ordinal, pmatch, prep_match,
        smatch, split_on_prep, strip_articles,
    };
    #[pymodule_export]
    use crate::grammar::{Command, CommandSet, Commands, Slot, compass, custom_flag, flags};
    #[pymodule_export]
    use crate::names::Name;
    #[pymodule_export]
    use crate::rulebook::{Book, Tree};
    #[pymodule_export]
    use crate::session::{Call, Session, Wording};
    #[pymodule_export]
    use crate::world::{around, lends};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
