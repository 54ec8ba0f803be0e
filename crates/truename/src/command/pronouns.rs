//! What `it`, `him`, `her` and `them` stand for.

use crate::command::{Flags, World};
use crate::names::Pronoun;

#[derive(Clone, Debug)]
pub(crate) struct Pronouns<Id> {
    /// The last first object that was not a person.
    it: Option<Id>,
    /// The last that was also an "it" by its own pronoun, as a cat or a pair of boots is not.
    neuter: Option<Id>,
    him: Option<Id>,
    her: Option<Id>,
    them: Vec<Id>,
    last: Option<Id>,
}

impl<Id> Default for Pronouns<Id> {
    fn default() -> Self {
        Self { it: None, neuter: None, him: None, her: None, them: Vec::new(), last: None }
    }
}

/// The objects of a command that has just been bound.
#[derive(Clone, Debug)]
pub(crate) struct Mention<Id> {
    pub direct: smallvec::SmallVec<[Id; 4]>,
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

    pub(crate) fn last(&self) -> Option<Id> {
        self.last
    }

    pub(crate) fn note<W: World<Id = Id>>(&mut self, world: &W, actor: Id, mention: &Mention<Id>) {
        let is_third_party = |thing: &Id| *thing != actor && Some(*thing) != world.location(actor);
        for thing in mention.indirect.iter().chain(&mention.direct).copied().filter(is_third_party)
        {
            match world.name(thing).pronoun() {
                Pronoun::He => self.him = Some(thing),
                Pronoun::She => self.her = Some(thing),
                Pronoun::They => self.them = vec![thing],
                Pronoun::It => {}
            }
        }
        for thing in mention.direct.iter().copied().filter(is_third_party) {
            let is_neuter = world.name(thing).pronoun() == Pronoun::It;
            self.last = Some(thing);
            if is_neuter {
                self.neuter = Some(thing);
            }
            if is_neuter || !world.flags(thing).contains(Flags::PERSON) {
                self.it = Some(thing);
            }
        }
        if mention.plural {
            self.them = mention.direct.to_vec();
        }
    }
}
