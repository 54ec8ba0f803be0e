//! Gathering an actor's sets, and remembering merges.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::merge::{HolderKind, Layer};
use super::{CommandSet, Commands, Merged};
use crate::command::{Flags, World, holders};

/// Whose a gathered set is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder<Id> {
    /// The actor's own.
    Actor,
    /// Lent by a thing or a room.
    Lender(Id),
    /// The ways out, which `no_exits` drops.
    Exit,
}

/// When a thing lends its set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum When {
    /// While the actor holds or wears it.
    Held,
    /// While the actor wears it.
    Worn,
    /// While the actor can perceive it, or is in it.
    Nearby,
    /// While the actor is in or on it.
    Inside,
}

impl When {
    /// Whether `lender` lends to `actor` now. What they cannot perceive lends nothing.
    pub fn applies<W: World>(self, world: &W, actor: W::Id, lender: W::Id) -> bool {
        let flags = world.flags(lender);
        if flags.intersects(Flags::HIDDEN | Flags::VANISHING) {
            return false;
        }
        let inside = || holders(world, actor).any(|holder| holder == lender);
        let held = world.location(lender) == Some(actor);
        let perceived = || world.perceives(actor, lender);
        match self {
            Self::Held => held && perceived(),
            Self::Worn => held && flags.contains(Flags::WORN) && perceived(),
            Self::Nearby => inside() || perceived(),
            Self::Inside => inside(),
        }
    }
}

/// The sets that apply to an actor now, in the order gathered.
#[derive(Debug)]
pub struct Stack<'a, Id, A = ()> {
    sets: SmallVec<[(&'a Arc<CommandSet<A>>, Holder<Id>); 8]>,
}

impl<Id, A> Default for Stack<'_, Id, A> {
    fn default() -> Self {
        Self { sets: SmallVec::new() }
    }
}

impl<'a, Id: Copy, A> Stack<'a, Id, A> {
    /// An empty stack.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a set. Of sets with equal priority, the last added is on top.
    pub fn push(&mut self, set: &'a Arc<CommandSet<A>>, holder: Holder<Id>) {
        self.sets.push((set, holder));
    }

    /// Merges the sets. `passes` says whether the actor passes a lock. A game whose sets change
    /// should keep a [`Merger`] instead.
    pub fn merge(&self, passes: impl Fn(&str) -> bool) -> Commands<Id, A> {
        let layers = self.sets.iter().map(|(set, holder)| Layer {
            set: Arc::clone(set),
            holder: kind_of(holder),
            failed_locks: set.locks.iter().filter(|lock| !passes(lock)).cloned().collect(),
        });
        self.with_lenders(Arc::new(Merged::new(layers.collect())))
    }

    fn with_lenders(&self, merged: Arc<Merged<A>>) -> Commands<Id, A> {
        let lenders = self.sets.iter().map(|(_, holder)| match holder {
            Holder::Lender(lender) => Some(*lender),
            Holder::Actor | Holder::Exit => None,
        });
        Commands { merged, lenders: lenders.collect(), has_stand_ins: true }
    }
}

fn kind_of<Id>(holder: &Holder<Id>) -> HolderKind {
    match holder {
        Holder::Actor => HolderKind::Actor,
        Holder::Lender(_) => HolderKind::Lent,
        Holder::Exit => HolderKind::Exit,
    }
}

/// Remembers merges, so that sets are merged only when they change, and so that players in the
/// same state share one result. Keep one for the whole game.
#[derive(Debug)]
pub struct Merger<A = ()> {
    /// Keyed by each set's address, its holder and its locks' answers. A result keeps its sets
    /// alive, so no address is reused while it is a key.
    merges: FxHashMap<Box<[usize]>, Arc<Merged<A>>>,
}

impl<A> Default for Merger<A> {
    fn default() -> Self {
        Self { merges: FxHashMap::default() }
    }
}

impl<A> Merger<A> {
    /// Past this many, all are forgotten at once. That frees the sets that nobody has any more, and
    /// a merge is cheap enough to redo that an order of last use would not pay.
    const MOST_REMEMBERED: usize = 512;

    /// A merger that remembers nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same as [`Stack::merge`], but quick when the sets and locks have been seen before.
    pub fn merge<Id: Copy>(
        &mut self,
        stack: &Stack<'_, Id, A>,
        passes: impl Fn(&str) -> bool,
    ) -> Commands<Id, A> {
        let mut key = SmallVec::<[usize; 32]>::new();
        for (set, holder) in &stack.sets {
            key.extend([Arc::as_ptr(set).addr(), kind_of(holder) as usize]);
            key.extend(set.locks.iter().map(|lock| usize::from(passes(lock))));
        }
        if let Some(merged) = self.merges.get(&key[..]) {
            return stack.with_lenders(Arc::clone(merged));
        }
        if self.merges.len() >= Self::MOST_REMEMBERED {
            self.merges.clear();
        }
        let commands = stack.merge(passes);
        self.merges.insert(key[..].into(), Arc::clone(&commands.merged));
        commands
    }
}
