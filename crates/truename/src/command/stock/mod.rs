//! The grammar of the usual verbs: their names, slots, rules and preferences, with no effects.
//!
//! A host gives them effects by matching on [`Call::key`](super::Call::key), or with
//! [`CommandSet::filter_map`], which can also drop the ones that it does not want. They are
//! declared with the builders that a game's own verbs use.
//!
//! ```text
//! pick up the lamp, get lamp, t lamp  ->  one call each, with the key `take`
//! ```

mod everyday;
mod minor;
mod rules;

pub use super::grammar::MINOR;
use super::grammar::{GO, ORDER};
use super::{Command, CommandSet, Commands, Filter, Flags, Holder, Rule, Sentence, Slot, Stack};
use crate::names::english::{self, DIRECTIONS};

/// The priority of the stock sets: low, so that a game's own sets cover them by default.
#[doc(hidden)]
pub const STOCK_PRIORITY: i32 = -100;

/// Every stock verb but `go`, with the rules and state adjectives. Its priority is -100, so that a
/// game's own sets cover it.
pub fn verbs<A>() -> CommandSet<A> {
    let mut set = CommandSet::new("stock").priority(STOCK_PRIORITY);
    for command in everyday::commands().into_iter().chain(minor::commands()) {
        set = set.with(command);
    }
    for (command, patterns) in rules::RULES {
        // A test checks that each of them is well formed.
        for rule in patterns.iter().flat_map(|pattern| Rule::new(pattern, command)) {
            set = set.rule(rule);
        }
    }
    for (adjective, filter) in STATES {
        set = set.state(adjective, filter);
    }
    set
}

/// `go` and the twelve directions. Gather it as [`Holder::Exit`], so that `no_exits` stops every
/// way of walking.
pub fn movement<A>() -> CommandSet<A> {
    let go = Command::new(GO)
        .aliases(["walk", "run", "head", "travel", "proceed", "step", "crawl"])
        .category("Moving")
        .help("Leave by an exit. The direction alone will do: north, or n.")
        .syntax(Sentence::new().direct(Slot::direction()).particles(["to", "through", "back"]));
    let exits = DIRECTIONS.iter().map(|names| {
        // `nor` is north, not northeast.
        let precedence = i32::from(names.iter().any(|name| name.len() == 1));
        Command::exit(names[0]).aliases(&names[1..]).precedence(precedence)
    });
    exits.fold(CommandSet::new("movement").priority(STOCK_PRIORITY).with(go), CommandSet::with)
}

/// The stock verbs and movement, merged: all that a game with no states of its own needs.
pub fn commands<Id: Copy>() -> Commands<Id> {
    let (verbs, movement) = (verbs().shared(), movement().shared());
    let mut stack = Stack::new();
    stack.push(&verbs, Holder::Actor);
    stack.push(&movement, Holder::Exit);
    stack.merge(|_| false)
}

/// The full name of a compass direction, from any of its folded spellings.
#[doc(hidden)]
pub fn compass(name: &str) -> Option<&'static str> {
    english::direction(name)
}

const STATES: [(&str, Filter); 11] = [
    ("open", Filter::is(Flags::OPEN)),
    ("opened", Filter::is(Flags::OPEN)),
    ("closed", Filter::is(Flags::OPENABLE).but_not(Flags::OPEN)),
    ("shut", Filter::is(Flags::OPENABLE).but_not(Flags::OPEN)),
    ("locked", Filter::is(Flags::LOCKED)),
    ("unlocked", Filter::is(Flags::LOCKABLE).but_not(Flags::LOCKED)),
    ("worn", Filter::is(Flags::WORN)),
    ("lit", Filter::is(Flags::SHINING)),
    ("unlit", Filter::is(Flags::LIGHT.union(Flags::SWITCHABLE)).but_not(Flags::ON)),
    ("held", Filter::is(Flags::HELD)),
    ("carried", Filter::is(Flags::CARRIED)),
];

/// A command from its key and aliases, separated by commas.
fn named<A>(names: &str) -> Command<A> {
    let mut names = names.split(", ");
    Command::new(names.next().unwrap_or_default()).aliases(names)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_stock_command_evicts_another() {
        let declared = everyday::commands::<()>().into_iter().chain(minor::commands());
        let in_force = commands::<u8>();
        for command in declared.chain(movement().commands().to_vec()) {
            for name in command.names() {
                assert_eq!(
                    in_force.identify(name).map(|found| found.commands.len()),
                    Some(1),
                    "{name}"
                );
                assert_eq!(
                    in_force.get(name).map(|found| found.command().key()),
                    Some(command.key())
                );
            }
        }
    }

    #[test]
    fn every_rule_is_well_formed_and_leads_to_a_command() {
        let in_force = commands::<u8>();
        for (command, patterns) in rules::RULES {
            assert!(in_force.get(command).is_some(), "{command}");
            assert!(
                patterns.iter().all(|pattern| Rule::new(pattern, command).is_ok()),
                "{command}"
            );
        }
    }
}
