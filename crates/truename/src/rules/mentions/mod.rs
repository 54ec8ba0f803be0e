//! Mentions: names in running text.
//!
//! Most matches of a name are everyday words, so a match counts only with [`Evidence`], which also
//! gives the kind to search as.

mod conventions;
mod evidence;
mod habits;
mod site;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

pub use conventions::Conventions;

use self::conventions::{Signs, Suggested};
use self::evidence::Judgement;
use self::site::Site;
use super::tokens::{Joint, Tokens};
use super::{Origin, Passage, Resolution, Role, Rulebook};

/// Why some words were taken for a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Evidence {
    /// The author said so.
    Marked,
    /// The name of a kind, or one of its cues, is beside them.
    KindWord,
    /// They are an item after a label.
    Label,
    /// They are in italics.
    Italics,
    /// They have capitals in mid-sentence.
    Capitals,
    /// They fill a table cell or a list item.
    Alone,
    /// They are in a list with a name of the same kind.
    List,
    /// They are a name of several words.
    Phrase,
    /// Their kind is always linked.
    Always,
}

/// A name in a passage.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    /// Its bytes in the passage's text.
    pub span: Range<usize>,
    /// What it means. Only a marked name can mean nothing.
    pub resolution: Resolution,
    /// Why it was taken for a name.
    pub evidence: Evidence,
    /// Whether any of it is in a link already.
    pub linked: bool,
}

/// Finds the [`Mention`]s of a rulebook's entries.
pub struct Linker<'a> {
    book: &'a Rulebook,
    signs: Arc<Signs>,
}

/// What a [`Linker`] was told and has learnt, to keep beside its rulebook.
#[derive(Clone, Debug)]
pub struct Habits(Arc<Signs>);

/// A match, with what it means if there is evidence for it yet.
type Sighting<'a> = (Site<'a>, Option<(Resolution, Evidence)>);

impl<'a> Linker<'a> {
    /// A linker for one rulebook.
    pub fn new(book: &'a Rulebook, conventions: &Conventions) -> Self {
        Self { book, signs: Arc::new(Signs::new(book, conventions)) }
    }

    /// A linker that goes on from another's [habits](Self::habits), for the same rulebook.
    pub fn with_habits(book: &'a Rulebook, habits: &Habits) -> Self {
        Self { book, signs: Arc::clone(&habits.0) }
    }

    /// Its conventions, with whatever it has [studied](Self::study).
    pub fn habits(&self) -> Habits {
        Habits(Arc::clone(&self.signs))
    }

    /// The names in a passage, in order. They never overlap.
    pub fn mentions(&self, passage: Passage, from: Origin) -> Vec<Mention> {
        let tokens = Tokens::of(passage);
        let mention = |places: Range<usize>, resolution, evidence| Mention {
            linked: tokens[places.clone()].iter().any(|token| token.run.linked),
            span: tokens.span(places),
            resolution,
            evidence,
        };
        let mut mentions = Vec::new();
        let mut sightings = Vec::new();
        let mut label = None;
        let mut at = 0;
        while let Some(token) = tokens.get(at) {
            let role = &token.run.role;
            let length = || tokens[at..].iter().take_while(|next| next.run.role == *role).count();
            at = match role {
                Role::Label => {
                    label = self.kinds_after(&tokens.key(at..at + length()));
                    at + length()
                }
                Role::Marked(marking) => {
                    let end = at
                        + tokens[at..]
                            .iter()
                            .take_while(|next| {
                                next.stretch == token.stretch && next.run.role == *role
                            })
                            .count();
                    let resolution = self.book.resolve_marked(&tokens.key(at..end), marking, from);
                    mentions.push(mention(at..end, resolution, Evidence::Marked));
                    end
                }
                _ if token.is_any_of(",.") || !self.book.lexicon.may_match(&tokens, at) => at + 1,
                _ if token.joint == Joint::Apostrophe && token.span.len() == 1 => at + 1,
                _ if label.as_deref().is_some_and(|kinds| kinds.kinds().is_empty()) => at + 1,
                _ => self.sight(&tokens, at, label.as_deref(), from, &mut sightings),
            };
        }
        self.follow_lists(&mut sightings, from);
        for (site, meaning) in sightings {
            if let Some((resolution, evidence)) = meaning.filter(|(one, _)| !self.is_own(one, from))
            {
                mentions.push(mention(site.start..site.end, resolution, evidence));
            }
        }
        mentions.sort_by_key(|mention| mention.span.start);
        mentions
    }

    /// What is listed after a label: what the conventions say, or the kind that it names.
    fn kinds_after(&self, label: &str) -> Option<Cow<'_, Suggested>> {
        self.signs.labels.get(label).map(Cow::Borrowed).or_else(|| {
            let endings = [0].into_iter().chain(label.match_indices(' ').map(|(at, _)| at + 1));
            let kind =
                endings.take(8).find_map(|at| self.book.taxonomy().find_key(&label[at..]))?;
            self.book.has_entries_of(kind).then(|| Cow::Owned(Suggested::InTurn(vec![kind])))
        })
    }

    /// Notes the longest name at `start` that has evidence, and returns where to look next.
    fn sight<'t>(
        &'t self,
        tokens: &'t Tokens<'t>,
        start: usize,
        label: Option<&Suggested>,
        from: Origin,
        sightings: &mut Vec<Sighting<'t>>,
    ) -> usize {
        let matches = self.book.lexicon.matches(tokens, start);
        let is_covered = sightings.last().is_some_and(|(last, _)| last.end > start);
        for &(end, term) in &matches {
            let site = Site { tokens, start, end, term };
            match self.judge(&site, label, from) {
                Judgement::NoSign => continue,
                // The `goblin` of `goblin dog` needs a sign of its own.
                Judgement::Name(_, Evidence::Phrase | Evidence::Always)
                    if is_covered || end < matches[0].0 =>
                {
                    continue;
                }
                Judgement::LeftAlone => {}
                Judgement::Name(resolution, evidence) => {
                    sightings.truncate(sightings.len() - usize::from(is_covered));
                    sightings.push((site, Some((resolution, evidence))));
                }
            }
            return end;
        }
        if let Some(&(end, term)) = matches.first().filter(|_| !is_covered) {
            sightings.push((Site { tokens, start, end, term }, None));
        }
        start + 1
    }

    /// Lets each item of a list vouch for its neighbours.
    fn follow_lists(&self, sightings: &mut [Sighting], from: Origin) {
        let forwards = (1..sightings.len()).map(|at| (at - 1, at));
        for (known, doubtful) in
            forwards.clone().chain(forwards.rev().map(|(one, other)| (other, one)))
        {
            let ((witness, meaning), (site, current)) = (&sightings[known], &sightings[doubtful]);
            let Some(entry) = meaning.as_ref().and_then(|(resolution, _)| resolution.found())
            else {
                continue;
            };
            let kind = self.book.entry(entry).kind;
            let is_item =
                current.as_ref().is_none_or(|(resolution, _)| resolution.found().is_none())
                    && if known < doubtful {
                        witness.is_listed_before(site) && site.ends_item()
                    } else {
                        site.is_listed_before(witness)
                    };
            if is_item
                && site.may_be(kind)
                && site.is_styled_like(witness)
                && !self.is_forbidden(site)
            {
                let resolution = self.book.resolve(&site.term.key, Some(kind), &[], from);
                if resolution.found().is_some() {
                    sightings[doubtful].1 = Some((resolution, Evidence::List));
                }
            }
        }
    }

    /// A link to the entry that the reader is in, or to one around it, leads nowhere new.
    fn is_own(&self, resolution: &Resolution, from: Origin) -> bool {
        resolution.found().zip(from.entry).is_some_and(|(target, citing)| {
            self.book.ancestry(citing).any(|own| self.book.are_alike(own, target))
        })
    }
}
