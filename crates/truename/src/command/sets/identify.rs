//! Finding the command that a line begins with, by Evennia's rules.
//!
//! The longest name wins, and commands that share it are a tie. If no name fits, a `-2` after one
//! picks from the tie. Last, sigils are ignored on both sides.
//!
//! ```text
//! look under bed  ->  `look under`, and not `look`
//! reel-2          ->  the second command called `reel`
//! dig north       ->  `@dig`, if there is no `dig`
//! ```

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

/// The commands whose name begins some text.
struct NameMatch<'a, Id, A> {
    commands: Vec<InForce<'a, Id, A>>,
    name: &'a str,
    /// How many bytes follow the name. Counted from the end, it holds for the untrimmed line too.
    rest_length: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sigils {
    Compared,
    Ignored,
}

impl<Id: Copy, A> Commands<Id, A> {
    /// Finds the longest name that begins `line`. Failing that, `name-2` picks the second of a
    /// tie; failing that, leading `@`, `&`, `/` and `+` are ignored on both sides.
    pub fn identify(&self, line: &str) -> Option<Identified<'_, Id, A>> {
        let trimmed = line.trim();
        let found = if let Some(found) = self.longest(trimmed, Sigils::Compared) {
            found
        } else if let Some((before, number, after)) = split_at_number(trimmed)
            && let Some(tie) = self.longest([before, after].concat().trim_end(), Sigils::Compared)
        {
            let chosen = *tie.commands.get(number.checked_sub(1)?)?;
            NameMatch {
                commands: vec![chosen],
                rest_length: tie.rest_length.min(after.len()),
                ..tie
            }
        } else {
            self.longest(trimmed.trim_start_matches(SIGILS), Sigils::Ignored)?
        };
        let rest = line.trim_end().len() - found.rest_length;
        Some(Identified { commands: found.commands, name: found.name, rest })
    }

    /// The commands with the longest name that begins `line`.
    fn longest(&self, line: &str, sigils: Sigils) -> Option<NameMatch<'_, Id, A>> {
        let index = self.merged.index();
        // Most verbs are typed just as they fold.
        let word = first_word(line);
        let by_first_word = if word.bytes().all(|letter| letter.is_ascii_lowercase()) {
            index.with_first_word(word)
        } else {
            index.with_first_word(&fold(word))
        };
        let broken = by_first_word.filter(|named| named.follow != Follow::Anything);

        let mut longest: Option<(&str, usize)> = None;
        let mut tie = SmallVec::<[&CommandName; 4]>::new();
        for named in broken.chain(index.unbroken()) {
            let name = match sigils {
                Sigils::Compared => &named.name,
                Sigils::Ignored => named.name.trim_start_matches(SIGILS),
            };
            let Some(rest) = strip_folded_prefix(line, name) else { continue };
            if name.is_empty() || !allows(named.follow, rest) {
                continue;
            }
            match longest {
                Some((_, shortest_rest)) if rest.len() > shortest_rest => continue,
                Some((_, shortest_rest)) if rest.len() == shortest_rest => {}
                _ => {
                    longest = Some((name, rest.len()));
                    tie.clear();
                }
            }
            tie.push(named);
        }
        let (name, rest_length) = longest?;
        tie.sort_by_key(|named| named.position);
        tie.dedup_by_key(|named| named.entry);
        let commands = tie.iter().map(|named| self.at(named.entry)).collect();
        Some(NameMatch { commands, name, rest_length })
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
fn split_at_number(line: &str) -> Option<(&str, usize, &str)> {
    for (at, _) in line.match_indices('-') {
        let tail = &line[at + 1..];
        let after = tail.trim_start_matches(|digit: char| digit.is_ascii_digit());
        if let Some(number) = numbers::digits(&tail[..tail.len() - after.len()])
            && after.chars().next().is_none_or(char::is_whitespace)
        {
            return Some((&line[..at], number, after));
        }
    }
    None
}
