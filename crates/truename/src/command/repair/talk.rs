//! Talk around a command: remarks before it, and reasons after.
//!
//! Set phrases such as `can you` are plain grammar. What is left for a repair is a clause of any
//! words, which is surely talk only if it opens as a remark or a reason does. A clause stays if it
//! has a number, or a word such as `not`, `if` or `said` that might change what the command means.
//!
//! ```text
//! Someone left the radio on. Turn it off  ->  turn the radio off
//! ```

use std::ops::Range;

use super::cost::Cost;
use super::stuck::{Stuck, openings};
use crate::command::bind::Pin;
use crate::command::interpret::Edit;
use crate::command::tokens::FoldedWords;
use crate::command::{Problem, World};
use crate::names::Pronoun;
use crate::names::english::{self, Function, phrase_length};

/// Dropping a clause about which nothing is known. It would mend nearly any line, so it is a last
/// resort.
const UNKNOWN_CLAUSE: Cost = Cost::doubtful(6);

pub(super) fn propose_sure<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    let is_polite = stuck.words[..stuck.end].iter().any(|word| english::is_please(word));
    if is_polite {
        drop_opening(stuck, english::ASKING_PERMISSION, Cost::REWORDING);
    }
    if !stuck.has_verb || stuck.start > 0 {
        drop_remark(stuck);
    }
    if stuck.has_verb {
        drop_reason(stuck);
    }
}

pub(super) fn propose_doubtful<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    drop_opening(stuck, english::ASKING_PERMISSION, Cost::GUESS);
    drop_opening(stuck, english::HESITATIONS, Cost::GUESS);
    if stuck.has_verb || *stuck.problem == Problem::Inquiry {
        return;
    }
    let Some(end) = clause_end(stuck, stuck.start) else { return };
    let clause = stuck.start..end;
    // One word before a comma is a name: `Bob, drop it` is not for the player to do.
    if clause.len() > 1
        && !stuck.may_have_number(clause.clone())
        && !stuck.words[clause.clone()].iter().any(|word| english::qualifies_command(word))
    {
        drop_clause(stuck, clause, UNKNOWN_CLAUSE);
    }
}

/// Whether what is left of a line, once its commands have run, is only thanks or a remark.
pub(crate) fn is_only_talk(text: &str) -> bool {
    let folded = FoldedWords::new(text);
    let words = folded.texts();
    for at in openings(&words) {
        let rest = &words[at..];
        let length = rest.iter().take_while(|word| !english::is_mark(word)).count();
        let is_last_clause = rest[length..].iter().all(|word| english::is_mark(word));
        if rest.is_empty() || (is_last_clause && phrase_length(english::REMARKS, rest).is_some()) {
            return true;
        }
    }
    false
}

/// Drops one of `phrases` from wherever the command might start.
fn drop_opening<W: World, A>(stuck: &mut Stuck<'_, W, A>, phrases: &[&str], cost: Cost) {
    for index in 0..stuck.openings.len() {
        let at = stuck.openings[index];
        if let Some(length) = phrase_length(phrases, &stuck.words[at..stuck.end])
            && at + length < stuck.end
        {
            stuck.remove(at..at + length, cost);
        }
    }
}

/// Where a clause that starts at `from` ends, if more words follow it.
fn clause_end<W: World, A>(stuck: &Stuck<'_, W, A>, from: usize) -> Option<usize> {
    let words = &stuck.words;
    // `so` parts two clauses in `it's dark so I'll…`, but not in `it's so dark`.
    let is_joining_so = |at: usize| {
        words[at] == "so"
            && at > from + 1
            && (english::framing(&words[at + 1..]).is_some() || stuck.is_verb(at + 1))
    };
    let end =
        (from + 1..words.len()).find(|&at| english::is_mark(words[at]) || is_joining_so(at))?;
    if words[end..].iter().all(|word| english::is_mark(word)) { None } else { Some(end) }
}

/// Whether some words have one that could make them more than talk.
fn may_matter(words: &[&str]) -> bool {
    words.iter().any(|word| english::is_reversal(word) || english::qualifies_command(word))
}

/// `I'm starving, let me eat`
fn drop_remark<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    for index in 0..stuck.openings.len() {
        let at = stuck.openings[index];
        let words = &stuck.words[at..];
        let denial = phrase_length(english::HARMLESS_DENIALS, words);
        let Some(length) = denial.or_else(|| phrase_length(english::REMARKS, words)) else {
            continue;
        };
        let Some(end) = clause_end(stuck, at) else { continue };
        let said = (at + length).min(end)..end;
        if stuck.may_have_number(said.clone())
            || may_matter(&stuck.words[said.clone()])
            || stuck.words[end] == "?"
        {
            continue;
        }
        // In `I'm afraid to take it, open the door and go`, the verbs after the comma may be feared
        // too.
        let lists_verbs = said.clone().any(|to| stuck.words[to] == "to" && stuck.is_verb(to + 1));
        drop_clause(stuck, at..end, Cost::REWORDING.doubtful_if(lists_verbs));
    }
}

/// Drops the line up to the end of a clause. An `it` in the command then means the thing that the
/// clause spoke of, and not whatever the last command was about.
fn drop_clause<W: World, A>(stuck: &mut Stuck<'_, W, A>, clause: Range<usize>, cost: Cost) {
    let (scene, words) = (stuck.scene, &stuck.words);
    let Some(next) = (clause.end..words.len()).find(|&at| !english::is_mark(words[at])) else {
        return;
    };
    // A mark inside quotes parts no clauses.
    if words[..next].contains(&"\"") {
        return;
    }
    let cut = Edit::new(0..stuck.bytes(next..next + 1).start, "");
    let Some(pronoun) = pronoun_before_any_noun(stuck, next) else {
        stuck.propose(&cut, cost);
        return;
    };
    let is_spoken_of = |thing: &W::Id| {
        let name = scene.world.name(*thing);
        words[clause.clone()].iter().any(|word| name.has_noun(word))
    };
    let spoken_of: Vec<W::Id> = scene.perceived().iter().copied().filter(is_spoken_of).collect();
    let Some(&thing) = spoken_of.first() else {
        // In `There's a spider, kill it`, the `it` is the spider, though the game has none.
        let is_noun = |at: usize| {
            at > 0
                && english::is_everyday_noun(words[at])
                && english::function(words[at - 1]).is_some()
        };
        let has_own_noun = clause.clone().any(is_noun);
        stuck.propose(&cut, cost.doubtful_if(has_own_noun));
        return;
    };
    let bytes = stuck.bytes(pronoun..pronoun + 1);
    let named = Edit::new(bytes.clone(), scene.world.name(thing).definite());
    let mut draft = stuck.draft.edited(&named, cost.doubtful_if(spoken_of.len() > 1));
    draft.input.pins.push(Pin::only(bytes.start + named.words.len() - 1, thing));
    stuck.proposals.push(draft.edited(&cut, Cost::default()));
}

/// Only such an `it` or `them`, in the clause that starts at `from`, can reach back to the one
/// before.
fn pronoun_before_any_noun<W: World, A>(stuck: &Stuck<'_, W, A>, from: usize) -> Option<usize> {
    for (at, word) in stuck.words.iter().enumerate().skip(from) {
        if matches!(english::function(word), Some(Function::Pronoun(Pronoun::It | Pronoun::They))) {
            return Some(at);
        }
        if english::is_mark(word) || stuck.scene.is_noun(word) {
            break;
        }
    }
    None
}

/// `take the lamp because it's dark`, `wear the helmet for protection`
fn drop_reason<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    let (start, end) = (stuck.start, stuck.end);
    // The parser stops at a reason, or at the comma before it.
    let Some(at) = (start + 1..end.min(stuck.blamed + 2)).find(|&at| opens_reason(stuck, at))
    else {
        return;
    };
    if stuck.may_have_number(at..end) {
        return;
    }
    // `drop all, since I need my sword` may be sparing it.
    let is_sweeping =
        (start..at).any(|at| stuck.function(at) == Some(Function::All) || stuck.is_plural(at));
    let may_except = is_sweeping
        && (at..end).any(|at| stuck.is_content_word(at) && stuck.is_name_word(stuck.word(at)));
    let cut = if stuck.word(at - 1) == "," { at - 1 } else { at };
    stuck.remove(cut..end, Cost::REWORDING.doubtful_if(may_except));
}

/// Whether the rest of the command, from `at` on, is only a reason, a remark or a purpose.
fn opens_reason<W: World, A>(stuck: &Stuck<'_, W, A>, at: usize) -> bool {
    let words = &stuck.words[at..stuck.end];
    // A reason may deny what it likes, as in `because I can't see`, so long as it is all one
    // clause.
    if phrase_length(english::REASONS, words).is_some()
        && !words.iter().any(|word| english::is_mark(word) || *word == "but")
    {
        return true;
    }
    // Without a comma, `that is rotten` says which.
    let is_set_apart =
        stuck.word(at - 1) == "," || (at == stuck.blamed && stuck.word(at) != "that");
    let is_remark = is_set_apart && phrase_length(english::REMARKS, words).is_some();
    (is_remark || is_purpose(stuck, at)) && !may_matter(words)
}

/// Whether the rest of the command is `for` something that is no thing, and the verb takes no
/// `for`.
fn is_purpose<W: World, A>(stuck: &Stuck<'_, W, A>, at: usize) -> bool {
    let is_abstract = |at: usize| {
        let word = stuck.word(at);
        stuck.is_content_word(at)
            && english::is_known(word)
            && !stuck.may_be_number(at)
            && !stuck.is_name_word(word)
    };
    stuck.word(at) == "for"
        && at > stuck.start + 1
        && at + 1 < stuck.end
        && (at + 1..stuck.end).all(|at| stuck.is_article(at) || is_abstract(at))
        && !stuck.verb_takes("for")
}
