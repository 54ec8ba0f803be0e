//! Groups whose words name things: `the red key`, `the red one`, `key-2`, `the box that is open`.
//!
//! Prefixes and lone adjectives are a convenience, and must never move the wrong thing. So where
//! the player has typed a real noun, the things that it only begins or only describes are left out:
//!
//! ```text
//! eat pot      with only a potato                         no pot is found
//! drop bell    a bell on the floor, a bell rope in hand   the player has no bell
//! ```

use std::ops::Range;

use super::matcher::Hits;
use super::phrase::{Group, Head};
use super::reader::{PhraseReader, PossibleGroups, Situation};
use crate::command::tokens::{Ordinal, Quantity};
use crate::command::{Filter, Flags, World};
use crate::names::english::{self, Function, Having};
use crate::names::{numbers, plurals};

impl<W: World, A> PhraseReader<'_, '_, W, A> {
    /// Adds the groups whose words name things, the longest first. `blank` has their determiners.
    pub(super) fn add_named(
        &mut self,
        blank: &Group<W::Id>,
        end: usize,
        situation: Situation,
        groups: &mut PossibleGroups<W::Id>,
    ) {
        // A name is stored without its article, so none starts here.
        if self.tokens.function(blank.noun) == Some(Function::The) {
            return;
        }
        let longest =
            self.matcher.longest(self.pool_for(situation), blank.noun).min(end - blank.noun);
        let mut unlikely = Vec::new();
        for length in (1..=longest).rev() {
            let mut group = blank.with_words(length);
            let Some(hits) = self.read_name(&mut group, end, situation) else { continue };
            // `salt and pepper` is two things before it is part of a shaker's name.
            let words = &self.tokens.list[blank.noun..blank.noun + length];
            let is_likelier_a_list =
                words.iter().any(|token| token.function == Some(Function::And))
                    && !hits.iter().any(|hit| hit.quality.head);
            group.head = Head::Words(hits);
            if is_likelier_a_list { unlikely.push(group) } else { groups.push(group) }
        }
        groups.extend(unlikely);
    }

    /// The things that a group's words name, if any could be meant. The group takes in its
    /// suffixes.
    fn read_name(
        &mut self,
        group: &mut Group<W::Id>,
        end: usize,
        situation: Situation,
    ) -> Option<Hits<W::Id>> {
        let tokens = self.tokens;
        let words = group.noun..group.span.end;
        let has_stand_in = self.take_suffixes(group, end);
        let next = group.span.end;
        // No word is ignored, so a group cannot stop short of one that might be part of it.
        if next < end
            && tokens.list[next].is_content_word()
            && tokens.after_except(next..end).is_none()
        {
            return None;
        }
        let last = tokens.word(words.end - 1);
        let mut hits = self.matcher.hits(self.pool_for(situation), words);
        group.may_be_modifier = has_stand_in || english::is_colour(last);

        // A place, an exception or an owner need not be in the slot's scope.
        let anywhere = situation.in_place
            || situation.in_exception
            || tokens.function(next) == Some(Function::Apostrophe);
        // In `the desk one`, and in an answer, a word need not be the noun.
        let needs_no_noun = has_stand_in || self.nounless;
        if !needs_no_noun && !situation.in_exception && self.slot.list.is_none() {
            hits = self.without_longer_words(hits, last);
            if !anywhere && !group.may_be_modifier {
                hits = self.without_modified(hits);
            }
        }
        // `the open one` and `all worn` name things, but `open` alone does not.
        let may_be_states = needs_no_noun || group.determiners.quantity == Quantity::All;
        let is_usable = hits.iter().any(|hit| {
            (hit.quality.named || may_be_states) && (anywhere || self.could_be_in_scope(hit.thing))
        });
        if is_usable { Some(hits) } else { None }
    }

    /// `eat pot` is about a pot, even where there is only a potato. But a grape is one of `some
    /// grapes`.
    fn without_longer_words(&self, hits: Hits<W::Id>, last: &str) -> Hits<W::Id> {
        let is_meant_in_full = hits.has_prefix
            && english::is_everyday_noun(last)
            && (self.is_at_stake || self.scene.room_mentions(last));
        if !is_meant_in_full {
            return hits;
        }
        let plurals = plurals::of(last);
        hits.only(|hit| {
            let name = self.scene.world.name(hit.thing);
            !hit.quality.ends_in_prefix || plurals.iter().any(|plural| name.answers_to(plural))
        })
    }

    /// `drop bell` is about the bell on the floor, and not the bell rope in hand.
    fn without_modified(&self, hits: Hits<W::Id>) -> Hits<W::Id> {
        if !hits.has_noun_and_modifier {
            return hits;
        }
        // If what it names is in scope, the rank will choose that.
        let is_in_scope = hits.iter().any(|hit| {
            hit.quality.head && hit.quality.prefixes == 0 && self.could_be_in_scope(hit.thing)
        });
        if is_in_scope { hits } else { hits.only(|hit| hit.quality.head) }
    }

    /// Extends a group over `one`, `-2`, `that is open` or `I'm wearing`. True if it took `one` or
    /// `ones`.
    pub(super) fn take_suffixes(&self, group: &mut Group<W::Id>, end: usize) -> bool {
        let tokens = self.tokens;
        let Some(next) = tokens.list[..end].get(group.span.end) else { return false };
        let is_stand_in = matches!(next.function, Some(Function::One | Function::Ones));
        if is_stand_in {
            group.plural = next.function == Some(Function::Ones);
            group.span.end += 1;
        } else if next.hyphenated
            && !group.determiners.picks()
            && let Some(place) = numbers::digits(tokens.word(group.span.end))
        {
            group.determiners.ordinal = Some(Ordinal::Nth(place));
            group.span.end += 1;
        }
        if let Some((state, after)) = self.state_clause(group.span.end..end) {
            group.determiners.state = Some(state);
            group.span.end = after;
        }
        is_stand_in
    }

    /// The state that `that is open`, `I'm wearing` or `that I have` speaks of, and where those
    /// words end.
    fn state_clause(&self, mut span: Range<usize>) -> Option<(Filter, usize)> {
        if span.len() < 2 || self.tokens.list[span.start].is_connector() {
            return None;
        }
        if let Some(after) = self.after_relative(span.clone())
            && let Some(state) = self.tokens.list[after].state
        {
            return Some((state, after + 1));
        }
        if self.is_which(span.start) {
            span.start += 1;
        }
        let (having, length) = english::having(self.tokens.opening(span.clone()))?;
        let state = match having {
            Having::Wearing => Filter::is(Flags::WORN | Flags::HELD),
            Having::Carrying => Filter::is(Flags::CARRIED),
        };
        Some((state, span.start + length))
    }
}
