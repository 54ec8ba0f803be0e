//! How well a run of typed words fits one name.
//!
//! Each typed word must use up a different word of the name, in any order. A joining word such as
//! `of` or `in` must keep its neighbours on the right sides, so that `bottle in ship` is not the
//! ship in a bottle.

use std::ops::Range;

use crate::command::tokens::{Token, Tokens};
use crate::command::{Filter, Flags};
use crate::names::english::Function;
use crate::names::{Name, Usage, WordRole, is_grammatical};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Quality {
    /// How many words were cut short.
    pub prefixes: u8,
    /// The last word was cut short.
    pub ends_in_prefix: bool,
    /// The last word is the last of the name, as `twine` is of `ball of twine`.
    pub ends_name: bool,
    /// The words include the noun that says what the thing is.
    pub head: bool,
    pub by_kind: bool,
    pub by_state: bool,
    pub out_of_order: bool,
    pub plural: bool,
    /// A number before it is a count, as in `2 sheep`.
    pub countable: bool,
    /// Some word is from the name, not just a state or a joining word.
    pub named: bool,
    /// The words do not stop at a joining word, as `jack in` does.
    pub finished: bool,
    /// Every word that the name shows was typed, in full.
    pub is_all_that_shows: bool,
    /// Which of the name's words were typed.
    pub used: u64,
}

impl Quality {
    /// That of a thing which is referred to, and not named.
    pub(super) fn plain() -> Self {
        Self { head: true, named: true, finished: true, ..Self::default() }
    }

    /// Whether every word of the name, or of one of its aliases, was typed.
    pub(super) fn covers(&self, name: &Name) -> bool {
        let usages = || name.usages().map(|(_, usage)| usage);
        let mut nouns = usages()
            .filter(|usage| usage.role & (WordRole::HEAD | WordRole::KIND) == WordRole::HEAD);
        nouns.any(|noun| {
            usages().all(|usage| usage.section != noun.section || self.used & usage.bit() != 0)
        })
    }
}

/// `facts` is asked only if a word is a state adjective.
pub(super) fn quality(
    name: &Name,
    tokens: &Tokens<'_>,
    span: Range<usize>,
    facts: impl Fn() -> Flags,
) -> Option<Quality> {
    let mut quality = Quality::default();
    let mut previous: Option<(&Usage, &Token)> = None;
    let mut states: smallvec::SmallVec<[Filter; 2]> = smallvec::SmallVec::new();
    for at in span.clone() {
        let token = &tokens.list[at];
        let after_joiner = previous.is_some_and(|(_, token)| !token.is_content_word());
        if after_joiner
            && at + 1 < tokens.list.len()
            && token.is_article()
            && !tokens.list[at - 1].is_article()
        {
            quality.finished = false;
            continue;
        }
        let is_last = at + 1 == span.end;
        let found = best_usage(name, token, tokens.word(at), previous, quality.used, is_last);
        let state = token.state.filter(|state| !states.contains(state) && state.passes(facts()));
        let (usage, whole) = match (found, state) {
            (Some((usage, true)), _) => (usage, true),
            (_, Some(state)) => {
                states.push(state);
                (quality.by_state, quality.finished) = (true, true);
                continue;
            }
            (found, None) => found?,
        };
        // In `a stag`, the `a` is not the one in `the antler of a stag`. It may be that of `the A key`.
        if at == span.start && token.is_article() && follows_a_joiner(name, usage) {
            return None;
        }
        quality.used |= usage.bit();
        let role = usage.role;
        let head_before_joiner = previous.is_some_and(|(before, _)| {
            before.role.contains(WordRole::HEAD)
                && !before.role.contains(WordRole::LAST)
                && follows(usage, before)
        });
        quality.head |= head_before_joiner || (is_last && role.contains(WordRole::HEAD));
        quality.prefixes = quality.prefixes.saturating_add(u8::from(!whole));
        quality.ends_in_prefix = !whole;
        quality.ends_name = role.contains(WordRole::LAST);
        quality.by_kind |= role.contains(WordRole::KIND);
        quality.plural |= role.contains(WordRole::PLURAL);
        quality.countable |= role.contains(WordRole::COUNTABLE);
        quality.out_of_order |=
            previous.is_some_and(|(before, _)| usage.position < before.position);
        quality.named |= token.is_content_word() || role.contains(WordRole::HEAD);
        quality.finished = token.is_content_word()
            || role.contains(WordRole::LAST)
            || token.function == Some(Function::Apostrophe);
        previous = Some((usage, token));
    }
    quality.is_all_that_shows = quality.prefixes == 0 && name.shown_words() & !quality.used == 0;
    Some(quality)
}

fn follows_a_joiner(name: &Name, usage: &Usage) -> bool {
    name.usages().any(|(word, before)| {
        follows(usage, before) && usage.position - before.position == 1 && is_grammatical(word)
    })
}

fn follows(usage: &Usage, before: &Usage) -> bool {
    usage.section == before.section && usage.position > before.position
}

/// The unused word of the name that suits a typed word best, and whether it was typed in full.
fn best_usage<'n>(
    name: &'n Name,
    token: &Token,
    typed: &str,
    previous: Option<(&Usage, &Token)>,
    used: u64,
    is_last: bool,
) -> Option<(&'n Usage, bool)> {
    let mut best = None;
    for (usage, whole) in name.usages_begun_by(typed) {
        if (token.whole && !whole) || used & usage.bit() != 0 {
            continue;
        }
        let in_order = previous.is_none_or(|(before, _)| usage.position > before.position);
        let keeps_sides =
            previous.is_none_or(|(before, before_token)| match before_token.is_content_word() {
                false => follows(usage, before),
                true => token.is_content_word() || in_order || usage.section != before.section,
            });
        let role = usage.role;
        let merit = (
            whole,
            is_last && role.contains(WordRole::HEAD),
            in_order,
            !role.contains(WordRole::KIND),
            !role.contains(WordRole::PLURAL),
        );
        if keeps_sides && best.is_none_or(|(_, best_merit)| merit > best_merit) {
            best = Some((usage, merit));
        }
    }
    best.map(|(usage, (whole, ..))| (usage, whole))
}
