//! Everything that one step may consult: the world as one actor finds it, and their commands.
//!
//! A scene lasts for one step, during which the world cannot change. So it asks the host what the
//! actor perceives at most once, and not at all for `north`. Every later stage sees things only
//! through it, which is what keeps a hidden thing out of every reply.
//!
//! `facts` works out how a thing stands to the actor, and `words` says what a word could name.

mod facts;
mod words;

use std::cell::OnceCell;

use smallvec::SmallVec;

pub(crate) use facts::Related;

use super::allowance::Allowance;
use super::pronouns::Pronouns;
use super::trace::Tracer;
use super::{Command, Commands, Flags, Identified, Identifier, Slot, WayOut, World, holders};
use crate::names::Sieve;

pub(crate) struct Scene<'a, W: World, A> {
    pub world: &'a W,
    pub actor: W::Id,
    pub commands: &'a Commands<W::Id, A>,
    pub pronouns: &'a Pronouns<W::Id>,
    pub work: Allowance,
    pub trace: Tracer<W::Id>,
    identifier: Option<&'a Identifier<W::Id, A>>,
    perceived: OnceCell<Vec<W::Id>>,
    /// The words of all their names together.
    sieve: OnceCell<Sieve>,
    ways_out: OnceCell<Vec<WayOut<W::Id>>>,
    /// What the actor is in, from the inside out.
    enclosure: SmallVec<[W::Id; 4]>,
}

impl<'a, W: World, A> Scene<'a, W, A> {
    pub(crate) fn new(
        world: &'a W,
        actor: W::Id,
        commands: &'a Commands<W::Id, A>,
        pronouns: &'a Pronouns<W::Id>,
        identifier: Option<&'a Identifier<W::Id, A>>,
    ) -> Self {
        Self {
            world,
            actor,
            commands,
            pronouns,
            work: Allowance::full(),
            trace: Tracer::off(),
            identifier,
            perceived: OnceCell::new(),
            sieve: OnceCell::new(),
            ways_out: OnceCell::new(),
            enclosure: holders(world, actor).collect(),
        }
    }

    /// Filtered again here, so that a host's oversight cannot leak a hidden thing.
    pub(crate) fn perceived(&self) -> &[W::Id] {
        self.perceived.get_or_init(|| self.existing(self.world.perceived(self.actor)))
    }

    /// What is in one of the host's lists, filtered in the same way.
    pub(crate) fn listed(&self, list: &str) -> Vec<W::Id> {
        self.existing(self.world.listed(self.actor, list))
    }

    fn existing(&self, mut things: Vec<W::Id>) -> Vec<W::Id> {
        // A host has nearly always left them out itself, and looking is quicker than sifting.
        if !things.iter().all(|&thing| self.exists(thing)) {
            things.retain(|&thing| self.exists(thing));
        }
        things
    }

    fn exists(&self, thing: W::Id) -> bool {
        !self.world.flags(thing).intersects(Flags::HIDDEN | Flags::VANISHING)
    }

    /// What the actor perceives, and then what is in these lists of the host's.
    pub(crate) fn nameable(&self, lists: &[&str]) -> impl Iterator<Item = W::Id> {
        let listed = lists.iter().flat_map(|list| self.listed(list));
        self.perceived().iter().copied().chain(listed)
    }

    /// Whether a slot could bind `thing` at all, before its scope's parts are considered.
    pub(crate) fn can_name(&self, slot: &Slot, thing: W::Id) -> bool {
        if let Some(list) = &slot.list {
            return self.listed(list).contains(&thing);
        }
        if thing == self.actor || Some(thing) == self.here() {
            return true;
        }
        if Some(thing) == self.outermost() && self.world.sees_room(self.actor) {
            return true;
        }
        match self.perceived.get() {
            Some(perceived) => perceived.contains(&thing),
            // This is asked before each call of a plural, which must not list the room each time.
            None => self.world.perceives(self.actor, thing) && self.exists(thing),
        }
    }

    /// What the actor is directly in or on.
    pub(crate) fn here(&self) -> Option<W::Id> {
        self.enclosure.first().copied()
    }

    /// The room, or whatever else the actor is in that is in nothing.
    pub(crate) fn outermost(&self) -> Option<W::Id> {
        self.enclosure.last().copied()
    }

    /// The room, if the actor can see it.
    pub(crate) fn seen_room(&self) -> Option<W::Id> {
        let room = self.outermost()?;
        if self.world.sees_room(self.actor) { Some(room) } else { None }
    }

    /// Doors that the actor does not perceive are left out of them.
    pub(crate) fn ways_out(&self) -> &[WayOut<W::Id>] {
        self.ways_out.get_or_init(|| {
            let mut ways = self.world.ways_out(self.actor);
            for way in &mut ways {
                way.door = way.door.filter(|door| self.perceived().contains(door));
            }
            ways
        })
    }

    /// The command at an entry of the merge.
    pub(crate) fn command(&self, entry: usize) -> &'a Command<A> {
        self.commands.merged.command(entry)
    }

    /// The command that `line` begins with. The answer of a host's own identifier is checked, since
    /// the parser slices the line by it.
    pub(crate) fn identify(&self, line: &str) -> Option<Identified<'a, W::Id, A>> {
        match self.identifier {
            None => self.commands.identify(line),
            Some(identifier) => identifier(line, self.commands)
                .filter(|found| !found.commands.is_empty() && line.is_char_boundary(found.rest)),
        }
    }

    /// Runs a trial parse that `explain` should not show.
    pub(crate) fn untraced<T>(&self, trial: impl FnOnce() -> T) -> T {
        let stages = self.trace.replace(None);
        let result = trial();
        self.trace.replace(stages);
        result
    }
}
