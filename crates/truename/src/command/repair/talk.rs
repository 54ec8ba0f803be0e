//! Talk around a command: remarks before it, and reasons after.
//!
//! Set phrases such as `can you` are plain grammar. What is left for a repair is a clause of any
//! words, which is surely talk only if it opens as a remark or a reason does.

use std::ops::Range;

use super::draft::Cost;
use super::stuck::{FoldedWords, Stuck, openings};
use crate::command::bind::Pin;
use crate::command::interpret::Edit;
use crate::command::{Problem, World};
use crate::names::Pronoun;
use crate::names::english::{self, Function, phrase_length};

pub(super) fn propose_sure<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    let is_polite = stuck.words[..stuck.end].iter().any(|word| english::is_please(word));
    if is_polite {
        drop_opening(stuck, english::ASKING_PERMISSION, Cost::sure(1));
    }
    if !stuck.has_verb || stuck.start > 0 {
        drop_remark(stuck);
    }
    if stuck.has_verb {
        drop_reason(stuck);
    }
}

pub(super) fn propose_doubtful<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    drop_opening(stuck, english::ASKING_PERMISSION, Cost::doubtful(1));
    drop_opening(stuck, english::HESITATIONS, Cost::doubtful(1));
    // One word before a comma is a name: `Bob, drop it` is not for the player to do.
    if let Some(end) = clause_end(stuck, stuck.start)
        && end > stuck.start + 1
        && !stuck.has_verb
        && *stuck.problem != Problem::Inquiry
        && !(stuck.start..end)
            .any(|at| stuck.is_number(at) || english::qualifies_command(stuck.words[at]))
    {
        drop_clause(stuck, stuck.start..end, Cost::doubtful(6));
    }
}

/// Whether what is left of a line, once its commands have run, is only thanks or a remark.
pub(crate) fn is_only_talk(text: &str) -> bool {
    let folded = FoldedWords::new(text);
    let words = folded.texts();
    let opens_remark = |&at: &usize| {
        let rest = &words[at..];
        let sentence = rest.iter().take_while(|word| !english::is_mark(word)).count();
        let is_last = rest[sentence..].iter().all(|word| english::is_mark(word));
        rest.is_empty() || (is_last && phrase_length(english::REMARKS, rest).is_some())
    };
    openings(&words).iter().any(opens_remark)
}

fn drop_opening<W: World, A>(stuck: &mut Stuck<'_, W, A>, phrases: &[&str], cost: Cost) {
    for at in stuck.openings.clone() {
        let length = phrase_length(phrases, &stuck.words[at..stuck.end]);
        if let Some(length) = length.filter(|length| at + length < stuck.end) {
            stuck.remove(at..at + length, cost);
        }
    }
}

/// Where a clause that starts at `from` ends, if more words follow it.
fn clause_end<W: World, A>(stuck: &Stuck<'_, W, A>, from: usize) -> Option<usize> {
    let words = &stuck.words;
    // `so` parts two clauses in `it's dark so I'll…`, but not in `it's so dark`.
    let parts = |at: usize| {
        let opens_another =
            || english::framing(&words[at + 1..]).is_some() || stuck.is_verb(at + 1);
        english::is_mark(words[at]) || (words[at] == "so" && at > from + 1 && opens_another())
    };
    let end = (from + 1..words.len()).find(|&at| parts(at))?;
    words[end..].iter().any(|word| !english::is_mark(word)).then_some(end)
}

/// `I'm starving, let me eat`
fn drop_remark<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    for at in stuck.openings.clone() {
        let words = &stuck.words[at..];
        let denial = phrase_length(english::HARMLESS_DENIALS, words);
        let Some(length) = denial.or_else(|| phrase_length(english::REMARKS, words)) else {
            continue;
        };
        let Some(end) = clause_end(stuck, at) else { continue };
        let said = (at + length).min(end)..end;
        if said.clone().any(|at| stuck.is_number(at)) {
            continue;
        }
        let is_unsafe =
            |word: &&str| english::is_reversal(word) || english::qualifies_command(word);
        if stuck.words[said.clone()].iter().any(is_unsafe) || stuck.words[end] == "?" {
            continue;
        }
        // In `I'm afraid to take it, open the door and go`, the verbs after the comma may be feared too.
        let lists_verbs = said.clone().any(|to| stuck.words[to] == "to" && stuck.is_verb(to + 1));
        drop_clause(stuck, at..end, if lists_verbs { Cost::doubtful(1) } else { Cost::sure(1) });
    }
}

/// Drops the line up to the end of a clause. An `it` in the command then means the thing that the
/// clause spoke of, and not whatever the last command was about.
fn drop_clause<W: World, A>(stuck: &mut Stuck<'_, W, A>, clause: Range<usize>, mut cost: Cost) {
    let (scene, words) = (stuck.scene, stuck.words.clone());
    let Some(next) = (clause.end..words.len()).find(|&at| !english::is_mark(words[at])) else {
        return;
    };
    // A mark inside quotes parts no clauses.
    if words[..next].contains(&"\"") {
        return;
    }
    let cut = Edit::new(0..stuck.bytes(next..next + 1).start, "");
    let is_pronoun = |at: &usize| {
        matches!(
            english::function(words[*at]),
            Some(Function::Pronoun(Pronoun::It | Pronoun::They))
        )
    };
    let mut sentence = (next..words.len()).take_while(|&at| !english::is_mark(words[at]));
    // Only a pronoun that comes before any noun can reach back to the clause.
    let pronoun =
        sentence.find(|at| is_pronoun(at) || stuck.is_noun(words[*at])).filter(is_pronoun);
    let Some(pronoun) = pronoun else {
        stuck.propose(&cut, cost);
        return;
    };
    let mut spoken_of = scene.perceived().to_vec();
    spoken_of.retain(|&thing| clause.clone().any(|at| scene.world.name(thing).has_noun(words[at])));
    let has_own_noun = clause.clone().any(|at| {
        english::is_everyday_noun(words[at]) && at > 0 && english::function(words[at - 1]).is_some()
    });
    let Some(&thing) = spoken_of.first() else {
        cost.doubts += usize::from(has_own_noun);
        stuck.propose(&cut, cost);
        return;
    };
    cost.doubts += usize::from(spoken_of.len() > 1);
    let bytes = stuck.bytes(pronoun..pronoun + 1);
    let named = Edit::new(bytes.clone(), scene.world.name(thing).definite());
    let mut draft = stuck.draft.edited(&named, cost);
    draft.input.pins.push(Pin::only(bytes.start + named.words.len() - 1, thing));
    stuck.proposals.push(draft.edited(&cut, Cost::default()));
}

/// `take the lamp because it's dark`, `wear the helmet for protection`
fn drop_reason<W: World, A>(stuck: &mut Stuck<'_, W, A>) {
    let end = stuck.end;
    for at in stuck.start + 1..end.min(stuck.blamed + 2) {
        let words = &stuck.words[at..end];
        let is_plain = || {
            !words.iter().any(|word| english::is_reversal(word) || english::qualifies_command(word))
        };
        // Without a comma, `that is rotten` says which.
        let is_remark = (stuck.word(at - 1) == ","
            || (at == stuck.blamed && stuck.word(at) != "that"))
            && phrase_length(english::REMARKS, words).is_some();
        // A reason may deny what it likes, as in `because I can't see`, so long as it is all one clause.
        let is_reason = phrase_length(english::REASONS, words).is_some()
            && !words.iter().any(|word| english::is_mark(word) || *word == "but");
        if is_reason || ((is_remark || is_purpose(stuck, at)) && is_plain()) {
            let comma = usize::from(stuck.word(at - 1) == ",");
            if (at..end).any(|at| stuck.is_number(at)) {
                return;
            }
            // `drop all, since I need my sword` may be sparing it.
            let is_sweeping = (stuck.start..at).any(|at| {
                stuck.function(at) == Some(Function::All) || stuck.is_plural(stuck.word(at))
            });
            let may_except = is_sweeping
                && (at..end).any(|at| stuck.is_content_word(at) && stuck.is_known(stuck.word(at)));
            stuck.remove(at - comma..end, Cost { doubts: usize::from(may_except), effort: 1 });
            return;
        }
    }
}

/// Whether the rest of the command is `for` something that is no thing, and the verb takes no `for`.
fn is_purpose<W: World, A>(stuck: &Stuck<'_, W, A>, at: usize) -> bool {
    let is_abstract = |at: usize| {
        let word = stuck.word(at);
        stuck.is_article(at)
            || (stuck.is_content_word(at)
                && english::is_known(word)
                && !stuck.is_number(at)
                && !stuck.is_known(word))
    };
    stuck.word(at) == "for"
        && at > stuck.start + 1
        && at + 1 < stuck.end
        && (at + 1..stuck.end).all(is_abstract)
        && !stuck.verb_takes("for")
}
