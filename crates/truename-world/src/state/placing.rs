//! Parts, things under and behind others, and what a move does to those and to a listing.

use truename::command::{Flags, Placement, World};
use truename::internal::holders;

use super::{State, ThingId, Value, lookup, memo};

pub(crate) const PLACEMENTS: [(&str, Placement); 3] =
    [("part", Placement::Part), ("under", Placement::Under), ("behind", Placement::Behind)];

/// `None` for [`Placement::Within`], which needs no word.
pub(crate) fn word_for_placement(placement: Placement) -> Option<&'static str> {
    PLACEMENTS.iter().find(|(_, own)| *own == placement).map(|(word, _)| *word)
}

fn placement_of(memo: Option<&Value>) -> Placement {
    let Some(word) = memo.and_then(Value::text) else { return Placement::Within };
    match PLACEMENTS.iter().find(|(own, _)| *own == word) {
        Some((_, placement)) => *placement,
        None => Placement::Within,
    }
}

impl State {
    /// What the files say holds only while a thing is where they put it.
    pub(super) fn current_placement(&self, thing: ThingId) -> Placement {
        let own = self.thing(thing);
        if own.written.location {
            placement_of(own.written.properties.get(memo::PLACEMENT))
        } else {
            self.defined_placement(thing)
        }
    }

    pub(super) fn defined_placement(&self, thing: ThingId) -> Placement {
        placement_of(lookup(&self.thing(thing).defined.properties, memo::PLACEMENT))
    }

    /// Moves a thing as [`move_to`](Self::move_to) does, but under or behind another, or to be a
    /// part of it.
    #[must_use = "it may have done nothing"]
    pub fn place(&mut self, thing: ThingId, placement: Placement, holder: ThingId) -> bool {
        if !self.move_to(thing, Some(holder)) {
            return false;
        }
        self.write_placement(thing, placement);
        if placement == Placement::Part {
            self.set_flags(thing, Flags::FIXED | Flags::SCENERY, true);
        }
        true
    }

    fn write_placement(&mut self, thing: ThingId, placement: Placement) {
        if let Some(word) = word_for_placement(placement) {
            self.set_property(thing, memo::PLACEMENT, word);
        }
    }

    /// Puts a copy in the copy of its original's holder, just as the original is placed.
    pub(super) fn place_like(
        &mut self,
        copy: ThingId,
        placement: Placement,
        holder: Option<ThingId>,
    ) {
        self.keep_listing(copy);
        self.relocate(copy, holder, true);
        self.write_placement(copy, placement);
    }

    /// Does what is due before a thing is moved: a part breaks off, and what was concealed comes
    /// out.
    pub(super) fn dislodge(&mut self, thing: ThingId, holder: Option<ThingId>) {
        let placement = self.current_placement(thing);
        if placement == Placement::Part {
            self.set_flags(thing, Flags::FIXED | Flags::SCENERY, false);
        }
        if placement != Placement::Within {
            self.reveal(thing);
            self.set_property(thing, memo::PLACEMENT, Value::Nil);
        }
        if holder.is_some_and(|holder| self.is_played(holder)) {
            self.drop_listing(thing);
        } else {
            self.keep_listing(thing);
        }
    }

    /// Shows a thing that was hidden only by where it is.
    pub(crate) fn reveal(&mut self, thing: ThingId) {
        let is_hidden_by_play = self.thing(thing).written.flags.contains(Flags::HIDDEN);
        if self.has_memo(thing, memo::CONCEALED) && !is_hidden_by_play {
            self.set_flags(thing, Flags::HIDDEN, false);
        }
    }

    /// What is directly in, on, under or behind a thing, or is a part of it.
    pub(crate) fn placed(&self, placement: Placement, holder: ThingId) -> Vec<ThingId> {
        self.contents(holder).filter(|&thing| self.placement(thing) == placement).collect()
    }

    /// Whether the files put anything there.
    pub(crate) fn is_a_hiding_place(&self, placement: Placement, holder: ThingId) -> bool {
        let contents = self.defined_contents(self.original_or_self(holder));
        contents.iter().any(|&thing| self.defined_placement(thing) == placement)
    }

    /// Each thing that holds `thing`, outwards, with whether it has that shut inside it.
    pub(super) fn enclosures(&self, thing: ThingId) -> impl Iterator<Item = (ThingId, bool)> {
        let inners = std::iter::once(thing).chain(holders(self, thing));
        holders(self, thing).zip(inners).map(|(holder, inner)| {
            (holder, self.flags(holder).is_shut() && self.placement(inner) == Placement::Within)
        })
    }

    /// Whether an actor is shut in a holder that a thing is under or behind.
    pub(super) fn is_shut_off(&self, thing: ThingId, holder: ThingId, actor: ThingId) -> bool {
        let is_outside = |one| {
            self.location(one) == Some(holder)
                && matches!(self.placement(one), Placement::Under | Placement::Behind)
        };
        self.is_shut_in(actor, holder) && holders(self, thing).chain([thing]).any(is_outside)
    }

    pub(crate) fn is_shut_in(&self, actor: ThingId, holder: ThingId) -> bool {
        self.flags(holder).is_shut() && self.enclosures(actor).any(|own| own == (holder, true))
    }

    /// Whether a room's description should still use the thing's `listing`.
    pub(crate) fn shows_listing(&self, thing: ThingId) -> bool {
        !self.has_moved(thing) || self.has_memo(thing, memo::KEEPS_LISTING)
    }

    /// For a thing that is about to be moved, but not into a player's hands.
    fn keep_listing(&mut self, thing: ThingId) {
        if !self.has_moved(thing) && self.property(thing, "listing").is_some() {
            self.set_property(thing, memo::KEEPS_LISTING, true);
        }
    }

    /// For a thing that someone has handled.
    pub(crate) fn drop_listing(&mut self, thing: ThingId) {
        if self.thing(thing).written.properties.contains_key(memo::KEEPS_LISTING) {
            self.set_property(thing, memo::KEEPS_LISTING, Value::Nil);
        }
    }

    /// Whether one more thing would be too many. What is worn takes no room.
    pub(crate) fn is_full(&self, holder: ThingId) -> bool {
        let Some(capacity) = self.property(holder, memo::CAPACITY).and_then(Value::number) else {
            return false;
        };
        let held = self.placed(Placement::Within, holder).into_iter();
        held.filter(|&thing| !self.is(thing, Flags::WORN)).count() as f64 >= capacity
    }
}
