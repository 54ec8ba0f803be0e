//! The command engine, through its public API and a toy world.

mod binding;
mod classic;
mod dialogue;
mod examples;
mod grammar;
mod limits;
mod problems;
mod properties;
mod references;
mod repairs;
mod sets;
mod syntaxes;
mod toy;
