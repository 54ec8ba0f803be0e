//! Gathering the command sets that apply to an actor.

use std::collections::HashMap;
use std::sync::Arc;

use indexmap::IndexMap;
use truename::command::{
    Command, CommandSet, Commands, Follow, Holder, Merge, Merger, Stack, Syntax, stock,
};
use truename::internal::{MINOR, STAFF_LOCK, STOCK_PRIORITY, compass};

use super::Effect;
use crate::state::{State, ThingId};

/// The priority of `quit`, saving and the staff commands, which must work even in a menu.
pub const OUT_OF_WORLD_PRIORITY: i32 = 2000;

/// The key of the command whose call stands for something that nobody typed.
pub(super) const EVENT: &str = "__event";

const MOST_EXIT_LISTS: usize = 10_000;

type Shared = Arc<CommandSet<Effect>>;

#[derive(Clone, Debug)]
struct Declared {
    set: Shared,
    /// Without which it is not in force.
    condition: Option<String>,
}

#[derive(Debug, Default)]
pub(super) struct Sets {
    /// The stock verbs, then movement.
    stock: Vec<Shared>,
    /// Aliases that the stock verbs have given up.
    aliases: Option<Shared>,
    /// Each of those, after the key of the verb that had it.
    yielded: Vec<(String, String)>,
    /// For players, and not for characters who are only given orders.
    out_of_world: Vec<Shared>,
    declared: IndexMap<String, Declared>,
    /// The declared sets that are in force for everyone, whenever their conditions hold.
    standing: Vec<String>,
    /// For each list of exits that are not on the compass, their commands.
    exits: HashMap<Vec<String>, Shared>,
    merger: Merger<Effect>,
}

impl Sets {
    pub(super) fn new([verbs, movement]: [CommandSet<Effect>; 2]) -> Self {
        let quit = verbs.get("quit").cloned();
        let stock = vec![verbs.with(Command::new(EVENT)).shared(), movement.shared()];
        let mut sets = Self { stock, ..Self::default() };
        sets.add_out_of_world(quit.into_iter().fold(CommandSet::new("leaving"), CommandSet::with));
        sets
    }

    pub(super) fn add_out_of_world(&mut self, set: CommandSet<Effect>) {
        self.out_of_world.retain(|known| known.name() != set.name());
        self.out_of_world.push(set.priority(OUT_OF_WORLD_PRIORITY).shared());
    }

    pub(super) fn declare(
        &mut self,
        mut set: CommandSet<Effect>,
        condition: Option<String>,
        is_standing: bool,
    ) {
        let name = set.name().to_owned();
        self.standing.retain(|known| *known != name);
        self.standing.extend(is_standing.then(|| name.clone()));
        if set.merging().1 == Merge::Union {
            self.yield_aliases(&set);
            set = without_yielded(set, &self.yielded);
        }
        self.declared.insert(name, Declared { set: set.shared(), condition });
    }

    /// A game's own `study` should not take `examine` away, as sharing a name with it would. So the
    /// alias becomes a command of its own, which does what it did wherever the game's is not in force.
    fn yield_aliases(&mut self, set: &CommandSet<Effect>) {
        let already = self.yielded.len();
        for command in set.commands() {
            for name in command.names() {
                let is_others_alias = |stock: &&mut Shared| {
                    stock
                        .get(name)
                        .is_some_and(|own| !command.names().iter().any(|name| name == own.key()))
                };
                let Some(stock) = self.stock.iter_mut().find(is_others_alias) else { continue };
                let key = stock.get(name).map(Command::key).unwrap_or_default();
                self.yielded.push((key.to_owned(), name.clone()));
                let parted = stock.get(name).filter(|own| !own.is_builtin()).map(|own| {
                    let key = own.key().to_owned();
                    own.extend(name)
                        .category(MINOR)
                        .runs(Effect::new(move |turn| turn.perform_as(&key)))
                });
                *stock = CommandSet::clone(stock)
                    .filter_map(|own| Some(own.without_aliases(|alias| alias == name)))
                    .shared();
                let aliases = self.aliases.take().map_or_else(
                    || CommandSet::new("stock aliases").priority(STOCK_PRIORITY - 1),
                    Arc::unwrap_or_clone,
                );
                self.aliases = Some(parted.into_iter().fold(aliases, CommandSet::with).shared());
            }
        }
        let just_yielded = &self.yielded[already..];
        for Declared { set, .. } in self.declared.values_mut() {
            let is_affected = just_yielded.iter().any(|(key, _)| set.get(key).is_some());
            if is_affected && set.merging().1 == Merge::Union {
                *set = without_yielded(CommandSet::clone(set), just_yielded).shared();
            }
        }
    }

    /// A declared command that has the key of one of these, and takes no objects, is taken to cover it,
    /// and so reads its line in the same way.
    pub(super) fn let_inherit(&mut self, covered: &CommandSet<Effect>) {
        let parent = |own: &Command<Effect>| {
            let is_bare = matches!(own.reads(), Syntax::Sentence(one) if one.slots()[0].is_none());
            covered.get(own.key()).filter(|parent| is_bare && parent.key() == own.key())
        };
        for Declared { set, .. } in self.declared.values_mut() {
            if set.commands().iter().any(|own| parent(own).is_some()) {
                let heir = |own: Command<Effect>| match parent(&own) {
                    Some(parent) => {
                        own.syntax(Syntax::Text).aliases(parent.names()).follow(Follow::Symbols)
                    }
                    None => own,
                };
                *set = CommandSet::clone(set).filter_map(|own| Some(heir(own))).shared();
            }
        }
    }

    pub(super) fn is_stock(&self, key: &str) -> bool {
        self.stock.iter().any(|set| set.get(key).is_some_and(|own| own.key() == key))
    }

    pub(super) fn get(&self, name: &str) -> Option<&CommandSet<Effect>> {
        self.declared.get(name).map(|declared| &*declared.set)
    }

    pub(super) fn condition(&self, name: &str) -> Option<&str> {
        self.declared.get(name)?.condition.as_deref()
    }

    /// The stock sets, the players' and then the declared ones.
    pub(super) fn all(&self) -> impl DoubleEndedIterator<Item = &CommandSet<Effect>> {
        self.stock
            .iter()
            .chain(&self.out_of_world)
            .chain(self.declared.values().map(|declared| &declared.set))
            .map(AsRef::as_ref)
    }

    /// Whether a word for an exit would be taken for a command, or would hide one that needs no more.
    pub(super) fn clashes_with_exit(&self, word: &str) -> bool {
        let is_hidden = self.all().any(|set| {
            set.merging().0 > STOCK_PRIORITY
                && set.merging().1 == Merge::Union
                && set.get(word).is_some()
        });
        let stands_alone = || {
            let stock = stock::commands::<ThingId>();
            stock.get(word).is_some_and(|own| own.usage(word).iter().any(|(form, _)| form == word))
        };
        let is_stock = self.stock.iter().any(|set| set.get(word).is_some());
        compass(word).is_none() && (is_hidden || (is_stock && stands_alone()))
    }

    pub(super) fn in_force(
        &mut self,
        state: &State,
        actor: ThingId,
        is_staff: bool,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Commands<ThingId, Effect> {
        let exits = self.exit_set(state, actor);
        let mut stack = Stack::new();
        for (set, holder) in self.stock.iter().zip([Holder::Actor, Holder::Exit]) {
            stack.push(set, holder);
        }
        self.aliases.iter().for_each(|set| stack.push(set, Holder::Actor));
        exits.iter().for_each(|set| stack.push(set, Holder::Exit));
        self.out_of_world
            .iter()
            .filter(|_| state.is_played(actor))
            .for_each(|set| stack.push(set, Holder::Actor));

        let applying = |name: &str, subject: ThingId| {
            let declared = self.declared.get(name)?;
            declared
                .condition
                .as_ref()
                .is_none_or(|condition| state.holds(condition, subject, actor))
                .then_some(&declared.set)
        };
        let own = self
            .standing
            .iter()
            .map(String::as_str)
            .chain(state.sets(ThingId::WORLD))
            .chain(state.sets(actor).filter(|set| is_wanted(set)));
        own.filter_map(|name| applying(name, actor)).for_each(|set| stack.push(set, Holder::Actor));
        // Looking for lenders is slow, and the one set that every game declares, its ending, is not lent.
        let lenders = if self.declared.len() > self.standing.len() + 1 {
            state.lenders(actor)
        } else {
            Vec::new()
        };
        // Of like lenders the first listed should run, and the last pushed is on top.
        for lender in lenders.into_iter().rev() {
            let lent = state.lent_by(lender).filter(|(_, when)| when.applies(state, actor, lender));
            lent.filter_map(|(name, _)| applying(name, lender))
                .for_each(|set| stack.push(set, Holder::Lender(lender)));
        }
        self.merger.merge(&stack, |lock| {
            if lock == STAFF_LOCK { is_staff } else { state.holds(lock, actor, actor) }
        })
    }

    fn exit_set(&mut self, state: &State, actor: ThingId) -> Option<Shared> {
        let room = state.room_of(actor)?;
        let exits = state.exits(room).filter(|exit| {
            compass(exit.direction).is_none() && !state.is_secret(exit, room, actor)
        });
        let words: Vec<String> = exits.map(|exit| exit.direction.to_owned()).collect();
        if self.exits.len() >= MOST_EXIT_LISTS {
            self.exits.clear();
        }
        let set = |words: &Vec<String>| {
            let set = CommandSet::new("exits").priority(STOCK_PRIORITY);
            words.iter().map(|word| Command::exit(word)).fold(set, CommandSet::with).shared()
        };
        (!words.is_empty()).then(|| Arc::clone(self.exits.entry(words).or_insert_with_key(set)))
    }
}

/// A command that covers a stock verb has that verb's aliases, and so gives up the same ones.
fn without_yielded(set: CommandSet<Effect>, yielded: &[(String, String)]) -> CommandSet<Effect> {
    set.filter_map(|command| {
        let own = command.key().to_owned();
        Some(command.without_aliases(|name| {
            yielded.iter().any(|(key, alias)| *key == own && alias == name)
        }))
    })
}
