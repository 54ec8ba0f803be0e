//! Everything that one step may consult: the world as one actor finds it, and their commands.

use std::cell::{Cell, OnceCell, RefCell};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::pronouns::Pronouns;
use super::{
    Commands, Flags, Identified, Identifier, Placement, Slot, Stages, Test, WayOut, World, holders,
};
use crate::names::{Probe, WordRole, has_word};

/// Units of parsing work for one command. A sentence that a person would type needs some tens.
const WORK: u32 = 12_000;

pub(crate) struct Scene<'a, W: World, A> {
    pub world: &'a W,
    pub actor: W::Id,
    pub commands: &'a Commands<W::Id, A>,
    pub pronouns: &'a Pronouns<W::Id>,
    identifier: Option<&'a Identifier<W::Id, A>>,
    perceived: OnceCell<Vec<W::Id>>,
    ways_out: OnceCell<Vec<WayOut<W::Id>>>,
    /// What the actor is in, from the inside out.
    enclosure: SmallVec<[W::Id; 4]>,
    work: Cell<u32>,
    /// Present only for `explain`.
    trace: RefCell<Option<Box<Stages<W::Id>>>>,
}

/// The things that a command relates a candidate to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Related<Id> {
    pub other: Option<Id>,
    pub lender: Option<Id>,
}

impl<Id> Related<Id> {
    pub(crate) const NONE: Self = Self { other: None, lender: None };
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
            identifier,
            perceived: OnceCell::new(),
            ways_out: OnceCell::new(),
            enclosure: holders(world, actor).collect(),
            work: Cell::new(WORK),
            trace: RefCell::default(),
        }
    }

    /// Filtered again here, so that a host's oversight cannot leak a hidden thing.
    pub(crate) fn perceived(&self) -> &[W::Id] {
        self.perceived.get_or_init(|| self.existing(self.world.perceived(self.actor)))
    }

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

    pub(crate) fn here(&self) -> Option<W::Id> {
        self.enclosure.first().copied()
    }

    /// The room, or whatever else the actor is in that is in nothing.
    pub(crate) fn outermost(&self) -> Option<W::Id> {
        self.enclosure.last().copied()
    }

    pub(crate) fn seen_room(&self) -> Option<W::Id> {
        self.outermost().filter(|_| self.world.sees_room(self.actor))
    }

    /// Whether the description of the room has a folded word, in the singular or the plural.
    pub(crate) fn room_mentions(&self, word: &str) -> bool {
        let Some(room) = self.seen_room() else { return false };
        self.world.descriptions(self.actor, room).any(|text| has_word(text, word))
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

    /// Whether a slot could bind `thing` at all, before its scope's parts are considered.
    pub(crate) fn can_name(&self, slot: &Slot, thing: W::Id) -> bool {
        match (&slot.list, self.perceived.get()) {
            (Some(list), _) => self.listed(list).contains(&thing),
            _ if thing == self.actor || Some(thing) == self.here() => true,
            _ if Some(thing) == self.outermost() && self.world.sees_room(self.actor) => true,
            (None, Some(perceived)) => perceived.contains(&thing),
            (None, None) => self.world.perceives(self.actor, thing) && self.exists(thing),
        }
    }

    /// The host's flags for a thing, and those that follow from where it is.
    pub(crate) fn facts(&self, thing: W::Id, related: Related<W::Id>) -> Flags {
        let mut facts = self.world.flags(thing);
        facts.set(Flags::SHINING, facts.shines());
        facts.set(Flags::IS_OTHER, related.other == Some(thing));
        facts.set(Flags::LENDER, related.lender == Some(thing));
        if self.enclosure.last() == Some(&thing) {
            // The floor can have things put on it, and is going nowhere.
            facts |= Flags::SUPPORTER | Flags::FIXED;
        }
        if facts.contains(Flags::DISTANT) {
            facts |= Flags::SHUT_AWAY;
        }
        let (mut meeting, mut inner) = (None, thing);
        for holder in holders(self.world, thing) {
            let is_within = || self.world.placement(inner) == Placement::Within;
            let directly = |near: Flags, far: Flags| {
                if inner == thing && is_within() { near | far } else { far }
            };
            if related.other == Some(holder) {
                facts |= directly(Flags::IN_OTHER, Flags::WITHIN_OTHER);
            }
            if holder == self.actor {
                return facts | directly(Flags::HELD, Flags::CARRIED);
            }
            meeting = self.enclosure.iter().position(|&around| around == holder);
            if meeting.is_some() {
                break;
            }
            let flags = self.world.flags(holder);
            if flags.contains(Flags::PERSON) {
                facts |= Flags::BORNE;
            }
            if flags.contains(Flags::DISTANT) || (flags.is_shut() && is_within()) {
                facts |= Flags::SHUT_AWAY;
            }
            inner = holder;
        }
        if meeting.is_none() && !self.world.reaches(self.actor, thing) {
            facts |= Flags::SHUT_AWAY;
        }
        let mut walls = self.enclosure[..meeting.unwrap_or(0)].iter();
        if walls.any(|&wall| wall != thing && self.world.flags(wall).is_shut()) {
            facts |= Flags::SHUT_AWAY;
        }
        facts
    }

    /// Whether a thing, whose [`facts`](Self::facts) these are, passes a slot's test.
    pub(crate) fn passes(&self, test: Test, thing: W::Id, facts: Flags) -> bool {
        match test {
            Test::Flags(filter) => filter.passes(facts),
            Test::Host(number) => self.world.passes(number, self.actor, thing, facts),
        }
    }

    /// Whether anything perceived has a word that is `folded` or, unless `whole`, begins with it.
    pub(crate) fn is_name_word(&self, folded: &str, whole: bool) -> bool {
        let probe = Probe::of(folded);
        let names = self.perceived().iter().map(|&thing| self.world.name(thing));
        names
            .filter(|name| name.might_match(probe))
            .any(|name| name.usages_begun_by(folded).any(|(_, in_full)| in_full || !whole))
    }

    /// Whether one name has both words, the first perhaps cut short. So may the second be, unless
    /// `whole`.
    pub(crate) fn are_in_one_name(&self, lists: &[&str], words: [&str; 2], whole: bool) -> bool {
        self.nameable(lists).into_iter().map(|thing| self.world.name(thing)).any(|name| {
            name.usages_begun_by(words[0]).next().is_some()
                && name.usages_begun_by(words[1]).any(|(_, in_full)| in_full || !whole)
        })
    }

    /// Whether `second` follows `first` in the name of anything nameable, where `first` has `role`.
    pub(crate) fn are_adjacent_in_a_name(
        &self,
        lists: &[&str],
        [first, second]: [&str; 2],
        role: WordRole,
    ) -> bool {
        let probe = Probe::of(first);
        let names = self.nameable(lists).into_iter().map(|thing| self.world.name(thing));
        names.filter(|name| name.might_match(probe)).any(|name| {
            let firsts =
                name.usages().filter(|(word, usage)| *word == first && usage.role.contains(role));
            firsts.into_iter().any(|(_, before)| {
                name.usages().any(|(word, after)| {
                    word == second
                        && after.section == before.section
                        && after.position.wrapping_sub(before.position) == 1
                })
            })
        })
    }

    /// What the actor perceives, and what is in these lists of the host's.
    pub(crate) fn nameable(&self, lists: &[&str]) -> Vec<W::Id> {
        let mut things = self.perceived().to_vec();
        things.extend(lists.iter().flat_map(|list| self.listed(list)));
        things
    }

    /// The words that name things in scope, in listing order, with repeats. A plural is among them
    /// only if there are several of the thing.
    pub(crate) fn vocabulary(&self, lists: &[&str]) -> Vec<&'a str> {
        let world = self.world;
        let mut plurals = FxHashMap::default();
        let mut words = Vec::new();
        for thing in self.nameable(lists) {
            for (word, usage) in world
                .name(thing)
                .usages()
                .filter(|(_, usage)| !usage.role.contains(WordRole::VARIANT))
            {
                let is_lone_plural = usage.role & (WordRole::PLURAL | WordRole::COUNTABLE)
                    == WordRole::PLURAL
                    && *plurals.entry(word).or_insert(thing) == thing;
                words.extend((!is_lone_plural).then_some(word));
            }
        }
        words
    }

    pub(crate) fn identify(&self, line: &str) -> Option<Identified<'a, W::Id, A>> {
        match self.identifier {
            None => self.commands.identify(line),
            Some(identifier) => identifier(line, self.commands)
                .filter(|found| !found.commands.is_empty() && line.is_char_boundary(found.rest)),
        }
    }

    /// Takes one unit of work. False when there is none left.
    pub(crate) fn spend(&self) -> bool {
        self.spend_many(1)
    }

    /// Takes the work of reading some prose. False when there is none left.
    pub(crate) fn spend_on(&self, text: &str) -> bool {
        const BYTES_A_UNIT: usize = 8;
        self.spend_many((text.len() / BYTES_A_UNIT).try_into().unwrap_or(u32::MAX))
    }

    pub(crate) fn spend_many(&self, units: u32) -> bool {
        self.work.set(self.work.get().saturating_sub(units));
        !self.is_spent()
    }

    pub(crate) fn allowance(&self) -> u32 {
        self.work.get()
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.work.get() == 0
    }

    /// Starts or stops recording for `explain`, and returns what was recorded before.
    pub(crate) fn replace_trace(
        &self,
        trace: Option<Box<Stages<W::Id>>>,
    ) -> Option<Box<Stages<W::Id>>> {
        self.trace.replace(trace)
    }

    pub(crate) fn is_tracing(&self) -> bool {
        self.trace.borrow().is_some()
    }

    pub(crate) fn record(&self, record: impl FnOnce(&mut Stages<W::Id>)) {
        if let Some(stages) = self.trace.borrow_mut().as_mut() {
            record(stages);
        }
    }

    /// Runs a trial parse that `explain` should not show.
    pub(crate) fn untraced<T>(&self, trial: impl FnOnce() -> T) -> T {
        let trace = self.trace.take();
        let result = trial();
        self.trace.replace(trace);
        result
    }

    /// Gives the next parse a full allowance of work.
    pub(crate) fn renew_allowance(&self) {
        self.work.set(WORK);
    }

    pub(crate) fn set_allowance(&self, work: u32) {
        self.work.set(work);
    }
}
