//! Taking adverbs, courtesies and afterthoughts out of the tokens, since they may stand anywhere.
//!
//! Such a word may also be needed where it is: `hard hat`, `dance with me`. The first parse leaves
//! it in and notes that it did. Only if that parse fails is there a second, without it.
//!
//! ```text
//! drop the key slowly and carefully, please
//!
//! tokens   the | key | ,
//! adverbs  slowly, carefully
//! ```

use super::{Token, Tokens};
use crate::command::World;
use crate::command::scene::Scene;
use crate::names::english::{self, Function};

impl Tokens<'_> {
    /// If `names_first`, words that the sentence may need are left in.
    pub(super) fn set_adverbs_aside<W: World, A>(
        &mut self,
        scene: &Scene<'_, W, A>,
        names_first: bool,
    ) {
        let mut at = self.fronted;
        while at < self.list.len() {
            // The commonest word is spared the lookups.
            if self.function(at) == Some(Function::The) {
                at += 1;
                continue;
            }
            let opening = self.opening(at..self.list.len());
            let (courtesy, afterthought) =
                (english::courtesy(opening), english::afterthought(opening));
            if let Some(length) = afterthought
                && at > self.fronted
                && self.ends_clause(at + length)
            {
                if !names_first {
                    self.list.drain(at..at + length);
                    continue;
                }
                self.kept_adverb = true;
            }
            let end = match courtesy {
                Some(length) => Some(at + length),
                None => self.after_adverb(scene, at),
            };
            let Some(mut end) = end else {
                at += 1;
                continue;
            };
            if names_first && scene.is_name_word(self.word(end - 1), true) {
                self.kept_adverb = true;
                at = end;
                continue;
            }
            // A rule may want either, and the command is given its adverbs.
            self.initials.add(&self.letters[self.list[at].letters.clone()]);
            if courtesy.is_some() {
                self.courtesies.push(self.bytes(at..end));
            } else {
                self.adverbs.push(self.bytes(at..end));
                if self.joins_adverbs(scene, end) {
                    end += 1;
                }
            }
            self.list.drain(at..end);
        }
    }

    /// Whether the clause ends at `at`, or goes on only with a courtesy or an afterthought.
    fn ends_clause(&self, at: usize) -> bool {
        let rest = self.opening(at..self.list.len());
        self.list.get(at).is_none_or(Token::is_connector)
            || english::afterthought(rest).is_some()
            || english::courtesy(rest).is_some()
    }

    /// Where an adverb ends that starts at `at`, perhaps with a `very`.
    fn after_adverb<W: World, A>(&self, scene: &Scene<'_, W, A>, at: usize) -> Option<usize> {
        let last = (at..self.list.len()).find(|&at| !english::is_intensifier(self.word(at)))?;
        let token = &self.list[last];
        if scene.is_adverb(self.word(last)) && !token.quoted && !token.hyphenated {
            Some(last + 1)
        } else {
            None
        }
    }

    /// True for the `and` of `quickly and quietly`, unless a new command starts there.
    fn joins_adverbs<W: World, A>(&self, scene: &Scene<'_, W, A>, at: usize) -> bool {
        if !self.list.get(at).is_some_and(Token::is_connector) {
            return false;
        }
        let Some(end) = self.after_adverb(scene, at + 1) else { return false };
        match self.list.get(end) {
            Some(next) if next.is_content_word() => !scene.has_verb_at(self.text, next.span.start),
            _ => true,
        }
    }
}
