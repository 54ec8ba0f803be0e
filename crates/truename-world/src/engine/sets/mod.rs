//! Gathering the command sets that apply to an actor.
//!
//! They are stacked in this order, and the parser merges them by their priorities:
//!
//! 1. The stock verbs and movement, and the aliases that those have given up (see `covering`).
//! 2. A command for each exit of the room that is not on the compass.
//! 3. For a player, the commands that are outside the story, such as `quit`.
//! 4. The declared sets that stand for everyone, or were given to the world or to the actor.
//! 5. Those that the things around the actor lend.
//!
//! A player in a room with the exit `chute`, who holds a wand that lends `zap`, has all but the
//! fourth. When they drop the wand and go down the chute, the second and the fifth change.

mod covering;

use std::collections::HashMap;
use std::sync::Arc;

use indexmap::IndexMap;
use truename::command::{
    Command, CommandSet, Commands, Holder, Merge, Merger, STAFF_LOCK, Stack, stock,
};
use truename::internal::{STOCK_PRIORITY, compass};

use super::Effect;
use crate::state::{State, ThingId};

/// The priority of `quit`, saving and the staff commands, which must work even in a menu.
pub const OUT_OF_WORLD_PRIORITY: i32 = 2000;

/// The key of the command whose call stands for something that nobody typed.
pub(super) const EVENT: &str = "__event";

/// Scripts can make up exits without end, so the cache of their sets is emptied at this size.
const MOST_EXIT_LISTS: usize = 10_000;

type SharedSet = Arc<CommandSet<Effect>>;

#[derive(Clone, Debug)]
struct DeclaredSet {
    set: SharedSet,
    /// Without which it is not in force.
    condition: Option<String>,
}

impl DeclaredSet {
    fn applies(&self, state: &State, subject: ThingId, actor: ThingId) -> bool {
        self.condition.as_ref().is_none_or(|condition| state.holds(condition, subject, actor))
    }
}

#[derive(Debug, Default)]
pub(super) struct Sets {
    /// The stock verbs, then movement.
    stock: Vec<SharedSet>,
    /// A command for each alias that the stock verbs have given up.
    aliases: Option<SharedSet>,
    yielded: Vec<covering::Yielded>,
    /// For players, and not for characters who are only given orders.
    out_of_world: Vec<SharedSet>,
    declared: IndexMap<String, DeclaredSet>,
    /// The declared sets that are in force for everyone, whenever their conditions hold.
    standing: Vec<String>,
    /// For each list of exits that are not on the compass, their commands.
    exits: HashMap<Vec<String>, SharedSet>,
    merger: Merger<Effect>,
}

impl Sets {
    pub(super) fn new([verbs, movement]: [CommandSet<Effect>; 2]) -> Self {
        let mut leaving = CommandSet::new("leaving");
        if let Some(quit) = verbs.get("quit") {
            leaving = leaving.with(quit.clone());
        }
        let stock = vec![verbs.with(Command::new(EVENT)).shared(), movement.shared()];
        let mut sets = Self { stock, ..Self::default() };
        sets.add_out_of_world(leaving);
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
        if is_standing {
            self.standing.push(name.clone());
        }
        if set.merging().1 == Merge::Union {
            set = self.yield_aliases_to(set);
        }
        self.declared.insert(name, DeclaredSet { set: set.shared(), condition });
    }

    pub(super) fn is_stock(&self, key: &str) -> bool {
        let mut named = self.stock.iter().filter_map(|set| set.get(key));
        named.any(|command| command.key() == key)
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

    /// Whether a word for an exit would be taken for a command, or would hide one that needs no
    /// more.
    pub(super) fn clashes_with_exit(&self, word: &str) -> bool {
        if compass(word).is_some() {
            return false;
        }
        let hides_the_exit = |set: &CommandSet<Effect>| {
            let (priority, merge) = set.merging();
            priority > STOCK_PRIORITY && merge == Merge::Union && set.get(word).is_some()
        };
        let is_stock = self.stock.iter().any(|set| set.get(word).is_some());
        self.all().any(hides_the_exit) || (is_stock && is_a_whole_command(word))
    }

    /// `is_wanted` chooses among the sets that the actor has been given.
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
        if let Some(aliases) = &self.aliases {
            stack.push(aliases, Holder::Actor);
        }
        if let Some(exits) = &exits {
            stack.push(exits, Holder::Exit);
        }
        if state.is_played(actor) {
            for set in &self.out_of_world {
                stack.push(set, Holder::Actor);
            }
        }

        let standing = self.standing.iter().map(String::as_str);
        let given = state.sets(actor).filter(|name| is_wanted(name));
        for name in standing.chain(state.sets(ThingId::WORLD)).chain(given) {
            if let Some(declared) = self.declared.get(name)
                && declared.applies(state, actor, actor)
            {
                stack.push(&declared.set, Holder::Actor);
            }
        }
        // Of like lenders the first listed should run, and the last pushed is on top.
        for lender in state.lenders(actor).into_iter().rev() {
            for (name, when) in state.lent_by(lender) {
                if when.applies(state, actor, lender)
                    && let Some(declared) = self.declared.get(name)
                    && declared.applies(state, lender, actor)
                {
                    stack.push(&declared.set, Holder::Lender(lender));
                }
            }
        }
        self.merger.merge(&stack, |lock| {
            if lock == STAFF_LOCK { is_staff } else { state.holds(lock, actor, actor) }
        })
    }

    /// The same list of exits always gives the same set, so that the merger knows it again.
    fn exit_set(&mut self, state: &State, actor: ThingId) -> Option<SharedSet> {
        let room = state.room_of(actor)?;
        let exits = state.exits(room).filter(|exit| {
            compass(exit.direction).is_none() && !state.is_secret(exit, room, actor)
        });
        let words: Vec<String> = exits.map(|exit| exit.direction.to_owned()).collect();
        if words.is_empty() {
            return None;
        }
        if self.exits.len() >= MOST_EXIT_LISTS {
            self.exits.clear();
        }
        Some(Arc::clone(self.exits.entry(words).or_insert_with_key(|words| set_of_exits(words))))
    }
}

fn set_of_exits(words: &[String]) -> SharedSet {
    let set = CommandSet::new("exits").priority(STOCK_PRIORITY);
    words.iter().map(|word| Command::exit(word)).fold(set, CommandSet::with).shared()
}

/// Whether a stock verb can be typed with nothing after it, as `jump` can.
fn is_a_whole_command(word: &str) -> bool {
    let stock = stock::commands::<ThingId>();
    let Some(verb) = stock.get(word) else { return false };
    verb.usage(word).iter().any(|(form, _)| form == word)
}
