//! Worlds, through their files and what players type at them.

mod actors;
mod diagnostics;
mod known_faults;
mod properties;
mod rulebook;
mod saves;
mod scripts;
mod served;
mod staff;
mod support;
mod tools;
mod verbs;
