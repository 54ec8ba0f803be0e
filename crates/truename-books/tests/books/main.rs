//! Rulebooks, from their files to their output.

mod faults;
mod generators;
mod guessing;
mod habits;
mod harmless;
mod inputs;
mod mentions;
mod output;
mod prerequisites;
mod requirements;
mod resolution;
mod review;
mod sheets;
mod support;
mod untidy;
mod vaults;
mod word;
mod word_links;
