//! Finding the command that a line begins with, by Evennia's rules.

use smallvec::SmallVec;

use super::index::{CommandName, SIGILS, first_word};
use super::{Commands, Follow, InForce};
use crate::names::{fold, numbers, strip_folded_prefix};

/// A replacement for [`Commands::identify`]. It is given each chained command in its turn.
pub type Identifier<Id, A> =
    dyn for<'c> Fn(&str, &'c Commands<Id, A>) -> Option<Identified<'c, Id, A>> + Send + Sync;

/// The command that a line begins with.
#[derive(Clone, Debug)]
pub struct Identified<'a, Id, A = ()> {
    /// The commands that answer to the name, in merged order. Several are a tie.
    pub commands: Vec<InForce<'a, Id, A>>,
    /// The name that matched, folded.
    pub name: &'a str,
    /// The byte offset in the line at which the arguments start.
    pub rest: usize,
}

impl<Id: Copy, A> Commands<Id, A> {
    /// Finds the longest name that begins `line`. Failing that, `name-2` picks the second of a
    /// tie; failing that, leading `@`, `&`, `/` and `+` are ignored on both sides.
    pub fn identify(&self, line: &str) -> Option<Identified<'_, Id, A>> {
        let trimmed = line.trim();
        let end = line.trim_end().len();
        let with_rest = |(commands, name, rest_length): (Vec<_>, _, usize)| Identified {
            commands,
            name,
            rest: end - rest_length,
        };
        if let Some(found) = self.longest(trimmed, false) {
            return Some(with_rest(found));
        }
        if let Some((before, place, after)) = split_at_index(trimmed)
            && let Some((tie, name, rest_length)) =
                self.longest(format!("{before}{after}").trim_end(), false)
        {
            let chosen = *tie.get(place.checked_sub(1)?)?;
            return Some(with_rest((vec![chosen], name, rest_length.min(after.len()))));
        }
        self.longest(trimmed.trim_start_matches(SIGILS), true).map(with_rest)
    }

    /// The commands with the longest matching name, that name, and the length of what follows.
    fn longest(&self, line: &str, bare: bool) -> Option<(Vec<InForce<'_, Id, A>>, &str, usize)> {
        let index = self.merged.index();
        // Most verbs are typed just as they fold.
        let word = first_word(line);
        let broken = match word.bytes().all(|letter| letter.is_ascii_lowercase()) {
            true => index.with_first_word(word),
            false => index.with_first_word(&fold(word)),
        };
        let broken = broken.filter(|named| named.follow != Follow::Anything);
        let mut found = SmallVec::<[(&CommandName, &str, usize); 4]>::new();
        for named in broken.chain(index.unbroken()) {
            let name = if bare { named.name.trim_start_matches(SIGILS) } else { &named.name };
            let rest = strip_folded_prefix(line, name).filter(|rest| allows(named.follow, rest));
            found.extend(rest.filter(|_| !name.is_empty()).map(|rest| (named, name, rest.len())));
        }
        let &(_, name, rest_length) =
            found.iter().min_by_key(|(_, _, rest_length)| *rest_length)?;
        found.retain(|(_, _, length)| *length == rest_length);
        found.sort_by_key(|(named, ..)| named.position);
        found.dedup_by_key(|(named, ..)| named.entry);
        Some((found.iter().map(|(named, ..)| self.at(named.entry)).collect(), name, rest_length))
    }
}

fn allows(follow: Follow, rest: &str) -> bool {
    match follow {
        Follow::Anything | Follow::Symbols => true,
        Follow::Nothing => rest.is_empty(),
        Follow::Break => rest.chars().next().is_none_or(|next| next == '/' || next.is_whitespace()),
    }
}

/// Splits at the first `-N` that stands before a space or the end.
fn split_at_index(line: &str) -> Option<(&str, usize, &str)> {
    line.match_indices('-').find_map(|(at, _)| {
        let tail = &line[at + 1..];
        let (number, after) =
            tail.split_at(tail.find(|c: char| !c.is_ascii_digit()).unwrap_or(tail.len()));
        let at_break = after.chars().next().is_none_or(char::is_whitespace);
        Some((&line[..at], numbers::digits(number).filter(|_| at_break)?, after))
    })
}
