//! The command engine, through its public API and a toy world.

mod binding;
mod classic;
mod dialogue;
mod grammar;
mod limits;
mod properties;
mod references;
mod repairs;
mod sets;
mod syntaxes;
mod toy;
