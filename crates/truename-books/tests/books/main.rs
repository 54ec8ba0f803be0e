//! Rulebooks, from their files to their output.

mod faults;
mod mentions;
mod output;
mod prerequisites;
mod resolution;
mod support;
