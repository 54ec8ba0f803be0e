//! Which kinds of repair may be tried on a draft, and what none of them may touch.
//!
//! Each kind proposes in two rounds. The doubtful round comes only when no sure draft has read, so
//! that an everyday slip pays for none of it. Of drafts that cost the same, the one proposed first
//! is read first.
//!
//! A *reversal* is a word such as `not`, `but` or `or`. To drop or change words near one could do
//! the opposite of what was asked. So `dorp all but knife` is mended, but `drop all but knfie` is
//! not.

use super::stuck::Stuck;
use super::{Repairs, descriptions, inference, phrasing, slips, synonyms, talk, trimming};
use crate::command::{Problem, World};
use crate::names::english;

/// Proposes the edits that nobody would dispute.
pub(super) fn propose_sure<W: World, A>(stuck: &mut Stuck<'_, W, A>, allowed: Repairs) {
    if allowed.contains(Repairs::TALK) {
        talk::propose_sure(stuck);
    }
    let reversal = stuck.first_reversal();
    if !may_edit(stuck, reversal) {
        return;
    }
    if matches!(stuck.problem, Problem::PronounUnset { .. }) {
        if allowed.contains(Repairs::INFERENCE) {
            inference::name_the_only_one(stuck);
        }
        return;
    }
    if allowed.contains(Repairs::PHRASING) {
        phrasing::propose_sure_opening(stuck);
    }
    // A question that no command answers has no word to blame.
    if *stuck.problem == Problem::Inquiry {
        return;
    }
    // Reading every description is slow, and needless if the blamed words may be talk or a verb.
    if allowed.contains(Repairs::DESCRIPTIONS) && reversal.is_none() && stuck.proposals.is_empty() {
        descriptions::propose_sure(stuck);
    }
    if allowed.contains(Repairs::SYNONYMS) && !is_scenery(stuck) {
        synonyms::propose_sure(stuck);
    }
    if allowed.contains(Repairs::SLIPS) {
        slips::propose_sure(stuck);
    }
    if allowed.contains(Repairs::PHRASING) && reversal.is_none() {
        phrasing::propose_sure(stuck);
    }
}

/// Proposes the edits that change or drop a word which might matter.
pub(super) fn propose_doubtful<W: World, A>(stuck: &mut Stuck<'_, W, A>, allowed: Repairs) {
    let reversal = stuck.first_reversal();
    if !may_edit(stuck, reversal) || matches!(stuck.problem, Problem::PronounUnset { .. }) {
        return;
    }
    if allowed.contains(Repairs::TALK) {
        talk::propose_doubtful(stuck);
    }
    if allowed.contains(Repairs::PHRASING) {
        phrasing::propose_doubtful(stuck);
    }
    if *stuck.problem == Problem::Inquiry {
        return;
    }
    if !is_scenery(stuck) {
        if allowed.contains(Repairs::SYNONYMS) {
            synonyms::propose_doubtful(stuck);
        }
        if allowed.contains(Repairs::SLIPS) {
            slips::propose_doubtful(stuck);
        }
    }
    if allowed.contains(Repairs::TRIMMING) && reversal.is_none() {
        trimming::propose_doubtful(stuck);
    }
}

/// Nothing is repaired in a command that forbids, or from its exceptions on.
fn may_edit<W: World, A>(stuck: &Stuck<'_, W, A>, reversal: Option<usize>) -> bool {
    let is_later_exception =
        |at: usize| at >= stuck.phrase.end && english::opens_exception(stuck.word(at));
    *stuck.problem != Problem::Negation && reversal.is_none_or(is_later_exception)
}

/// A word that the room's description has was meant just as it was typed.
fn is_scenery<W: World, A>(stuck: &Stuck<'_, W, A>) -> bool {
    stuck.is_content_word(stuck.blamed) && stuck.scene.room_mentions(stuck.word(stuck.blamed))
}
