//! How well a run of typed words fits one name.
//!
//! Each typed word must use up a different word of the name, in any order, or else be a state that
//! the thing is in. A joining word such as `of` or `in` must keep its neighbours on the right
//! sides. An article after one is skipped.
//!
//! ```text
//! against "a ship in a bottle"
//!
//! sh in the bot    fits, with its head and two prefixes
//! bottle           fits, but not as its head
//! bottle in ship   does not fit
//! ```

use std::ops::Range;

use smallvec::SmallVec;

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
    /// Some word is from one of its kinds.
    pub by_kind: bool,
    /// Some word is a state that it is in.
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
        for (_, noun) in name.usages() {
            let is_own_noun =
                noun.role.contains(WordRole::HEAD) && !noun.role.contains(WordRole::KIND);
            let mut section = name.usages().filter(|(_, usage)| usage.section == noun.section);
            if is_own_noun && section.all(|(_, usage)| self.used & usage.bit() != 0) {
                return true;
            }
        }
        false
    }

    /// Takes account of one more typed word.
    fn add(&mut self, word: Matched<'_>, previous: Option<Matched<'_>>, is_last: bool) {
        let Matched { token, usage, whole } = word;
        let role = usage.role;
        self.used |= usage.bit();
        // The head need not be typed last if the name goes on after it: `bottle of rum`.
        let is_past_head = previous.is_some_and(|before| {
            before.usage.role.contains(WordRole::HEAD)
                && !before.usage.role.contains(WordRole::LAST)
                && usage.is_after(before.usage)
        });
        self.head |= is_past_head || (is_last && role.contains(WordRole::HEAD));
        self.prefixes = self.prefixes.saturating_add(u8::from(!whole));
        self.ends_in_prefix = !whole;
        self.ends_name = role.contains(WordRole::LAST);
        self.by_kind |= role.contains(WordRole::KIND);
        self.plural |= role.contains(WordRole::PLURAL);
        self.countable |= role.contains(WordRole::COUNTABLE);
        self.out_of_order |= previous.is_some_and(|before| usage.position < before.usage.position);
        self.named |= token.is_content_word() || role.contains(WordRole::HEAD);
        self.finished = token.is_content_word()
            || role.contains(WordRole::LAST)
            || token.function == Some(Function::Apostrophe);
    }
}

/// A typed word, and the word of the name that it uses up.
#[derive(Clone, Copy)]
struct Matched<'a> {
    token: &'a Token,
    usage: &'a Usage,
    /// Whether it was typed in full.
    whole: bool,
}

/// `None` if the words do not fit the name. `facts` is asked only if a word is a state adjective.
pub(super) fn quality(
    name: &Name,
    tokens: &Tokens<'_>,
    span: Range<usize>,
    facts: impl Fn() -> Flags,
) -> Option<Quality> {
    let mut quality = Quality::default();
    let mut previous: Option<Matched<'_>> = None;
    let mut states = SmallVec::<[Filter; 2]>::new();
    for at in span.clone() {
        let token = &tokens.list[at];
        let is_after_joiner = previous.is_some_and(|before| !before.token.is_content_word());
        if is_after_joiner
            && at + 1 < tokens.list.len()
            && token.is_article()
            && !tokens.list[at - 1].is_article()
        {
            quality.finished = false;
            continue;
        }
        let is_last = at + 1 == span.end;
        let found = best_usage(name, token, tokens.word(at), previous, quality.used, is_last);
        // A whole word of the name beats a state, which beats a prefix. So for a little lamp that
        // is lit, `lit` is the state.
        if !found.is_some_and(|word| word.whole)
            && let Some(state) = token.state
            && !states.contains(&state)
            && state.passes(facts())
        {
            states.push(state);
            (quality.by_state, quality.finished) = (true, true);
            continue;
        }
        let word = found?;
        // In `a stag`, the `a` is not the one in `the antler of a stag`. It may be that of `the A
        // key`.
        if at == span.start && token.is_article() && follows_a_joiner(name, word.usage) {
            return None;
        }
        quality.add(word, previous, is_last);
        previous = Some(word);
    }
    quality.is_all_that_shows = quality.prefixes == 0 && name.shown_words() & !quality.used == 0;
    Some(quality)
}

fn follows_a_joiner(name: &Name, usage: &Usage) -> bool {
    name.usages().any(|(word, before)| usage.is_next_after(before) && is_grammatical(word))
}

/// The unused word of the name that suits a typed word best. The choice is never taken back, which
/// keeps matching linear, and could only go wrong where two words of one name begin alike.
fn best_usage<'a>(
    name: &'a Name,
    token: &'a Token,
    typed: &str,
    previous: Option<Matched<'_>>,
    used: u64,
    is_last: bool,
) -> Option<Matched<'a>> {
    let mut best = None;
    for (usage, whole) in name.usages_begun_by(typed) {
        if (token.whole && !whole) || used & usage.bit() != 0 {
            continue;
        }
        if previous.is_some_and(|before| !keeps_sides(before, token, usage)) {
            continue;
        }
        let in_order = previous.is_none_or(|before| usage.position > before.usage.position);
        let role = usage.role;
        // These follow the candidates' rank, so that a thing is judged at its best. The singular
        // comes before the plural, so that `swo` is one sword.
        let merit = (
            whole,
            is_last && role.contains(WordRole::HEAD),
            in_order,
            !role.contains(WordRole::KIND),
            !role.contains(WordRole::PLURAL),
        );
        if best.is_none_or(|(_, best_merit)| merit > best_merit) {
            best = Some((Matched { token, usage, whole }, merit));
        }
    }
    best.map(|(word, _)| word)
}

/// Whether a word may follow the one `before` it. Only a joining word cares about the order.
fn keeps_sides(before: Matched<'_>, token: &Token, usage: &Usage) -> bool {
    if !before.token.is_content_word() {
        return usage.is_after(before.usage);
    }
    token.is_content_word()
        || usage.position > before.usage.position
        || usage.section != before.usage.section
}
