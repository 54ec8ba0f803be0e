//! Groups that refer to a thing without naming it: `it`, `me`, `the other one`, `the rest`, `#12`.
//!
//! Most lean on what the last command was about. Where that leaves them unclear they mean nothing,
//! since a wrong guess at `the rest` could move everything.
//!
//! ```text
//! take the red ball. take the rest  ->  the other balls, if there are any
//! ```

use super::matcher::Hits;
use super::phrase::{Group, Head};
use super::reader::{PhraseReader, Situation};
use crate::command::tokens::Quantity;
use crate::command::{Flags, Reference, World};
use crate::names::Pronoun;
use crate::names::english::{Function, SURROUNDINGS};

const CONSUMABLE: Flags = Flags::EDIBLE.union(Flags::DRINKABLE);
const HOLDER: Flags = Flags::CONTAINER.union(Flags::SUPPORTER);

impl<W: World, A> PhraseReader<'_, '_, W, A> {
    /// The group whose noun is a pronoun, `me`, `here`, `one`, the room or a staff reference.
    /// `blank` has its determiners. `is_named` says whether some thing answers to the same words.
    pub(super) fn unnamed(
        &self,
        blank: &Group<W::Id>,
        end: usize,
        situation: Situation,
        is_named: bool,
    ) -> Option<Group<W::Id>> {
        let (scene, noun) = (self.scene, blank.noun);
        let mut group = blank.with_words(1);
        let bare = blank.span.is_empty();
        let after_of = !bare && self.tokens.function(noun - 1) == Some(Function::Of);
        group.head = match self.tokens.function(noun) {
            Some(Function::Pronoun(pronoun) | Function::Pointer(pronoun)) if bare || after_of => {
                // `it all`, `them both`
                let is_quantified = match self.tokens.function(noun + 1) {
                    Some(Function::All) => true,
                    Some(Function::Both) => pronoun == Pronoun::They,
                    _ => false,
                };
                if bare && noun + 1 < end && is_quantified {
                    group.span.end += 1;
                    self.all_of(pronoun, &mut group)?
                } else {
                    Head::Pronoun(pronoun)
                }
            }
            Some(Function::Me) if bare => Head::Thing(scene.actor),
            Some(Function::Here) if bare => Head::Thing(scene.here()?),
            Some(Function::One | Function::Ones) => {
                group.span.end = noun;
                self.take_suffixes(&mut group, end);
                self.stand_in(&group, end, situation)?
            }
            None if is_named => return None,
            None if SURROUNDINGS.contains(&self.tokens.word(noun)) => Head::Thing(scene.here()?),
            None => match self.reference(&mut group, end) {
                Some(thing) => Head::Thing(thing),
                None => Head::Thing(self.room(&mut group, end)?),
            },
            _ => return None,
        };
        Some(group)
    }

    /// The group that is only its determiners: `all`, `both`, `the rest`.
    pub(super) fn nounless_group(
        &self,
        blank: &Group<W::Id>,
        situation: Situation,
    ) -> Option<Group<W::Id>> {
        let last = blank.span.clone().next_back()?;
        // These need a noun after them.
        let dangles =
            matches!(self.tokens.function(last), Some(Function::The | Function::Of | Function::My))
                || matches!(self.tokens.word(last), "a" | "an" | "every" | "each")
                || self.tokens.list[last].dotted;
        if dangles {
            return None;
        }
        let head = if blank.determiners.other && !situation.in_place {
            self.others(blank)?
        } else if self.picks_without_noun(blank, situation) {
            Head::Anything
        } else if self.tokens.word(last) == "another" && !situation.in_place {
            Head::Words(Hits::of(self.like_the_last())?)
        } else {
            return None;
        };
        Some(Group { span: blank.span.clone(), head, ..*blank })
    }

    /// `them all` is `them`. `it all` is what was last handled, if that was several things,
    /// something to finish, or something to take things from. Otherwise it is everything.
    fn all_of(&self, pronoun: Pronoun, group: &mut Group<W::Id>) -> Option<Head<W::Id>> {
        if pronoun != Pronoun::It {
            return Some(Head::Pronoun(pronoun));
        }
        if self.scene.pronouns.last_was_plural() {
            return Some(Head::Pronoun(Pronoun::They));
        }
        let last = self.last_in_sight();
        let flags = last.map(|thing| self.scene.world.flags(thing)).unwrap_or_default();
        if flags.intersects(CONSUMABLE) || self.slot.fits.requires(CONSUMABLE) {
            return Some(Head::Pronoun(Pronoun::It));
        }
        group.determiners.quantity = Quantity::All;
        match last {
            Some(holder) if self.slot.inside_other && flags.intersects(HOLDER) => {
                self.contents(holder)
            }
            _ => Some(Head::Anything),
        }
    }

    /// The last thing that was handled, if it is still perceived.
    fn last_in_sight(&self) -> Option<W::Id> {
        let last = *self.scene.pronouns.latest().last()?;
        if self.scene.perceived().contains(&last) { Some(last) } else { None }
    }

    fn contents(&self, holder: W::Id) -> Option<Head<W::Id>> {
        let mut things = self.scene.perceived().to_vec();
        things.retain(|&thing| self.scene.world.location(thing) == Some(holder));
        Hits::of(things).map(Head::Words)
    }

    /// What `one` stands for, with no adjective before it.
    fn stand_in(
        &self,
        group: &Group<W::Id>,
        end: usize,
        situation: Situation,
    ) -> Option<Head<W::Id>> {
        let (rest, determiners) = (group.span.end..end, &group.determiners);
        if determiners.other {
            return self.others(group);
        }
        let is_narrowed = determiners.state.is_some()
            || determiners.owner.is_some()
            || self.after_relative(rest.clone()).is_some()
            || (self.places && self.after_qualifier(rest).is_some());
        if is_narrowed || self.picks_without_noun(group, situation) {
            return Some(Head::Anything);
        }
        // `the second one`, `another one`
        let pronouns = self.scene.pronouns;
        if !determiners.picks() {
            None
        } else if determiners.ordinal.is_some() && pronouns.last_was_plural() {
            Some(Head::Pronoun(Pronoun::They))
        } else {
            Hits::of(self.like_the_last()).map(Head::Words)
        }
    }

    /// `the other one` and `the rest` are of the sort that was last handled. With no more of those,
    /// `the rest` is what is left where that was taken from, or else everything else.
    fn others(&self, group: &Group<W::Id>) -> Option<Head<W::Id>> {
        let latest = self.scene.pronouns.latest();
        if latest.is_empty() {
            return None;
        }
        if self.nounless {
            return Some(Head::Anything);
        }
        let mut others = self.like_the_last();
        others.retain(|thing| !latest.contains(thing) && self.could_be_in_scope(*thing));
        if !others.is_empty() || group.determiners.quantity != Quantity::All {
            return Hits::of(others).map(Head::Words);
        }
        // After `drink the potion`, the rest may be the rest of the potion.
        let last = self.last_in_sight()?;
        if self.scene.world.flags(last).intersects(CONSUMABLE)
            || self.slot.fits.requires(CONSUMABLE)
        {
            return None;
        }
        match self.scene.pronouns.origin(last) {
            Some(holder) if self.slot.inside_other && self.scene.perceived().contains(&holder) => {
                self.contents(holder)
            }
            _ => Some(Head::Anything),
        }
    }

    /// The things that have the noun of the last one handled.
    fn like_the_last(&self) -> Vec<W::Id> {
        let Some(last) = self.scene.pronouns.last_name() else { return Vec::new() };
        let things = self.matcher.things(self.pool).iter().copied();
        things.filter(|&thing| self.scene.world.name(thing).has_noun_of(last)).collect()
    }

    /// `all` and `both` need no noun. Nor does a number, where there is already a list to pick
    /// from.
    fn picks_without_noun(&self, group: &Group<W::Id>, situation: Situation) -> bool {
        let determiners = &group.determiners;
        !situation.in_place
            && (matches!(determiners.quantity, Quantity::All | Quantity::Both)
                || ((self.nounless || situation.in_exception) && determiners.picks()))
    }

    /// Reads `#12` or `$name`, which may have hyphens in it.
    fn reference(&self, group: &mut Group<W::Id>, end: usize) -> Option<W::Id> {
        let staff = self.staff?;
        if group.noun > group.span.start {
            return None;
        }
        let rest = self.tokens.list[group.span.end..end].iter();
        let last = group.span.end + rest.take_while(|token| token.hyphenated).count();
        let reference = Reference::parse(self.tokens.typed(group.span.start..last))?;
        let thing = self.scene.world.by_reference(staff, reference)?;
        group.span.end = last;
        Some(thing)
    }

    /// Reads the name of the room that the actor is in. It must end with the name's noun or its
    /// last word, so that `wine` is not the Wine Cellar.
    fn room(&self, group: &mut Group<W::Id>, end: usize) -> Option<W::Id> {
        let room = self.scene.outermost()?;
        let name = self.scene.world.name(room);
        let is_in_name = |at: &usize| {
            name.might_match(self.tokens.list[*at].probe) && name.answers_to(self.tokens.word(*at))
        };
        let is_noun = |at: &usize| name.has_noun_or_ends_in(self.tokens.word(*at));
        group.span.end = (group.noun..end).take_while(is_in_name).filter(is_noun).last()? + 1;
        self.scene.seen_room()
    }
}
