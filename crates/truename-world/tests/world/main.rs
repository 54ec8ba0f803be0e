//! Worlds, through their files and what players type at them.

mod actors;
mod conditions;
mod database;
mod diagnostics;
mod edits;
mod known_faults;
mod layers;
mod making;
mod properties;
mod repairs;
mod rulebook;
mod saves;
mod scripts;
mod served;
mod staff;
mod support;
mod timers;
mod tools;
mod verbs;
