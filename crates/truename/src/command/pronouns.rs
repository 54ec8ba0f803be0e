//! What the last commands were about: what `it`, `them`, `the other one` and `back` refer to.
//!
//! Each command that is bound updates them, whether or not the game then carries it out. `him`,
//! `her` and `them` follow either object, but `it` follows only the first. The actor and their
//! surroundings never take a pronoun, so `x me` leaves `it` alone.
//!
//! ```text
//! give the fig to Bob  ->  it = the fig, him = Bob
//! ```

use smallvec::SmallVec;

use crate::command::{Flags, World};
use crate::names::{Name, Pronoun};

/// How many things can be put back. A session may last for days, so the oldest are forgotten.
const MOST_ORIGINS: usize = 32;

#[derive(Clone, Debug)]
pub(crate) struct Pronouns<Id> {
    /// The last first object that was not a person.
    it: Option<Id>,
    /// The last that was also an "it" by its own pronoun, as a cat or a pair of boots is not.
    neuter: Option<Id>,
    /// The second object of the command that set `it`.
    beside_it: Option<Id>,
    him: Option<Id>,
    her: Option<Id>,
    them: Vec<Id>,
    /// The last first object, with its name, which outlasts it.
    last: Option<(Id, Name)>,
    /// Whether that was one of `them`.
    last_was_plural: bool,
    /// Things, each with where it was when it was last named while not in hand. The latest is last.
    origins: Vec<(Id, Id)>,
}

impl<Id> Default for Pronouns<Id> {
    fn default() -> Self {
        Self {
            it: None,
            neuter: None,
            beside_it: None,
            him: None,
            her: None,
            them: Vec::new(),
            last: None,
            last_was_plural: false,
            origins: Vec::new(),
        }
    }
}

/// The objects of a command that has just been bound.
#[derive(Clone, Debug)]
pub(crate) struct ActedOn<Id> {
    pub direct: SmallVec<[Id; 4]>,
    pub indirect: Option<Id>,
    pub plural: bool,
}

impl<Id: Copy + Eq> Pronouns<Id> {
    /// For a singular pronoun, the likeliest thing first.
    pub(crate) fn referents(&self, pronoun: Pronoun) -> Vec<Id> {
        match pronoun {
            Pronoun::It => self.it.into_iter().chain(self.neuter).collect(),
            Pronoun::He => self.him.into_iter().collect(),
            Pronoun::She => self.her.into_iter().collect(),
            Pronoun::They => self.them.clone(),
        }
    }

    /// What `it` means if the verb can never apply to what it usually would.
    pub(crate) fn beside_it(&self) -> Option<Id> {
        self.beside_it
    }

    /// The first objects of the last command that had any.
    pub(crate) fn latest(&self) -> &[Id] {
        match &self.last {
            Some(_) if self.last_was_plural => &self.them,
            Some((thing, _)) => std::slice::from_ref(thing),
            None => &[],
        }
    }

    pub(crate) fn last_was_plural(&self) -> bool {
        self.last_was_plural
    }

    pub(crate) fn last_name(&self) -> Option<&Name> {
        self.last.as_ref().map(|(_, name)| name)
    }

    /// Where a thing was taken from.
    pub(crate) fn origin(&self, thing: Id) -> Option<Id> {
        let &(_, origin) = self.origins.iter().find(|(own, _)| *own == thing)?;
        Some(origin)
    }

    /// Every thing that is remembered, perhaps more than once.
    pub(crate) fn things(&self) -> impl Iterator<Item = Id> {
        let singles = [self.it, self.neuter, self.beside_it, self.him, self.her];
        let origins = self.origins.iter().flat_map(|&(thing, origin)| [thing, origin]);
        let several = self.them.iter().chain(self.latest()).copied();
        singles.into_iter().flatten().chain(several).chain(origins)
    }

    /// Makes the pronouns stand for the objects of a command, before it has moved them.
    pub(crate) fn note<W: World<Id = Id>>(&mut self, world: &W, actor: Id, objects: &ActedOn<Id>) {
        let here = world.location(actor);
        let is_third_party = |thing: &Id| *thing != actor && Some(*thing) != here;
        let indirect = objects.indirect.filter(is_third_party);
        if let Some(thing) = indirect {
            self.note_either_object(world.name(thing), thing);
        }
        let mut last = None;
        for thing in objects.direct.iter().copied().filter(is_third_party) {
            let name = world.name(thing);
            self.note_either_object(name, thing);
            let is_neuter = name.pronoun() == Pronoun::It;
            if is_neuter {
                self.neuter = Some(thing);
            }
            // A cat may be `she` and still be called `it`. A person may not.
            if is_neuter || !world.flags(thing).contains(Flags::PERSON) {
                (self.it, self.beside_it) = (Some(thing), indirect);
            }
            if let Some(origin) = world.location(thing)
                && origin != actor
            {
                self.note_origin(thing, origin);
            }
            last = Some(thing);
        }
        if objects.plural {
            self.them = objects.direct.to_vec();
        }
        if let Some(thing) = last {
            self.last = Some((thing, world.name(thing).clone()));
            self.last_was_plural = objects.plural;
        }
    }

    fn note_either_object(&mut self, name: &Name, thing: Id) {
        match name.pronoun() {
            Pronoun::He => self.him = Some(thing),
            Pronoun::She => self.her = Some(thing),
            Pronoun::It if !name.is_plural() => {}
            Pronoun::It | Pronoun::They => self.them = vec![thing],
        }
    }

    fn note_origin(&mut self, thing: Id, origin: Id) {
        self.origins.retain(|(own, _)| *own != thing);
        if self.origins.len() == MOST_ORIGINS {
            self.origins.remove(0);
        }
        self.origins.push((thing, origin));
    }
}
