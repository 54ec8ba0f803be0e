//! What a world's own commands take over from the built-in ones, and what they leave.
//!
//! A command that shares any name with another hides all of that other. `study` is an alias of
//! `examine`, so a world's own `study` would take `examine` and `x` away too. To prevent that:
//!
//! 1. The stock verb gives up the alias.
//! 2. The alias becomes a command of its own, below the stock verbs, which performs that verb. So
//!    it works as before wherever the world's command is not in force.
//! 3. Any declared command that covers the verb, and so has its aliases, gives up the same one.

use std::sync::Arc;

use truename::command::stock::MINOR;
use truename::command::{Command, CommandSet, Follow, Merge, Syntax};
use truename::internal::STOCK_PRIORITY;

use super::{DeclaredSet, Sets};
use crate::engine::Effect;

/// An alias that a stock verb has given up.
#[derive(Debug)]
pub(super) struct Yielded {
    /// The verb's key.
    key: String,
    alias: String,
}

impl Sets {
    /// Has the stock verbs give up each alias that the set uses for some other command.
    pub(super) fn yield_aliases_to(&mut self, set: CommandSet<Effect>) -> CommandSet<Effect> {
        let already = self.yielded.len();
        for command in set.commands() {
            for name in command.names() {
                self.yield_alias(name, command);
            }
        }
        let just_yielded = &self.yielded[already..];
        for DeclaredSet { set, .. } in self.declared.values_mut() {
            let is_affected = just_yielded.iter().any(|one| set.get(&one.key).is_some());
            if is_affected && set.merging().1 == Merge::Union {
                *set = without_yielded(CommandSet::clone(set), just_yielded).shared();
            }
        }
        without_yielded(set, &self.yielded)
    }

    fn yield_alias(&mut self, alias: &str, claimant: &Command<Effect>) {
        for set in &mut self.stock {
            let Some(verb) = set.get(alias) else { continue };
            // A command that has the verb's key too means to cover the verb.
            if claimant.names().iter().any(|name| name == verb.key()) {
                continue;
            }
            let key = verb.key().to_owned();
            let mut aliases = match self.aliases.take() {
                Some(aliases) => Arc::unwrap_or_clone(aliases),
                None => CommandSet::new("stock aliases").priority(STOCK_PRIORITY - 1),
            };
            if !verb.is_builtin() {
                let key = key.clone();
                let effect = Effect::new(move |turn| turn.perform_as(&key));
                aliases = aliases.with(verb.extend(alias).category(MINOR).runs(effect));
            }
            self.aliases = Some(aliases.shared());
            self.yielded.push(Yielded { key, alias: alias.to_owned() });
            let without_it = |own: Command<Effect>| Some(own.without_aliases(|name| name == alias));
            *set = CommandSet::clone(set).filter_map(without_it).shared();
            return;
        }
    }

    /// A declared command that has the key of one of these, and takes no objects, is taken to cover
    /// it, and so reads its line in the same way.
    pub(in crate::engine) fn inherit_syntax_from(&mut self, covered: &CommandSet<Effect>) {
        for DeclaredSet { set, .. } in self.declared.values_mut() {
            if set.commands().iter().any(|own| parent_of(own, covered).is_some()) {
                *set =
                    CommandSet::clone(set).filter_map(|own| Some(inherit(own, covered))).shared();
            }
        }
    }
}

fn without_yielded(set: CommandSet<Effect>, yielded: &[Yielded]) -> CommandSet<Effect> {
    set.filter_map(|command| {
        let key = command.key().to_owned();
        Some(command.without_aliases(|name| is_yielded(yielded, &key, name)))
    })
}

fn is_yielded(yielded: &[Yielded], key: &str, alias: &str) -> bool {
    yielded.iter().any(|one| one.key == key && one.alias == alias)
}

fn parent_of<'c>(
    command: &Command<Effect>,
    covered: &'c CommandSet<Effect>,
) -> Option<&'c Command<Effect>> {
    let Syntax::Sentence(sentence) = command.reads() else { return None };
    if sentence.slots()[0].is_some() {
        return None;
    }
    covered.get(command.key()).filter(|parent| parent.key() == command.key())
}

fn inherit(command: Command<Effect>, covered: &CommandSet<Effect>) -> Command<Effect> {
    match parent_of(&command, covered) {
        Some(parent) => {
            command.syntax(Syntax::Text).aliases(parent.names()).follow(Follow::Symbols)
        }
        None => command,
    }
}
