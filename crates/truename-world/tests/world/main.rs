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
mod markup;
mod moderation;
mod properties;
mod relations;
mod repairs;
mod rulebook;
mod saves;
mod scripts;
mod served;
mod staff;
mod steering;
mod support;
mod timers;
mod tools;
mod travel;
mod verbs;
