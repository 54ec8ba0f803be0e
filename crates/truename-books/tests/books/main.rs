//! Rulebooks, from their files to their output.

mod diagrams;
mod faults;
mod habits;
mod inputs;
mod mentions;
mod output;
mod prerequisites;
mod resolution;
mod sheets;
mod site;
mod support;
mod vaults;
mod word;
