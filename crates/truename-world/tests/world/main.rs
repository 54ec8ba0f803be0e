//! Worlds, through their files and what players type at them.

mod actors;
mod company;
mod conditions;
mod database;
mod diagnostics;
mod edits;
mod help;
mod known_faults;
mod layers;
mod making;
mod moderation;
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
