//! Reading a line as the answer to an open question.
//!
//! A player need never cancel a question, so each line after one may be an answer or a new command:
//!
//! 1. A whole command is a new command, unless its verb could start an answer too.
//! 2. Otherwise the line is an answer if it can be: as it is, past its framing, or with one word
//!    mended.
//! 3. If it cannot, and it starts like a command, it is a new one. Else the question stays open.
//!
//! An answer binds nothing. It adds a pin or some words to the command, which is then read again in
//! the world as it now is.
//!
//! ```text
//! put fig    Where do you want to put the fig?
//! bowl       `put fig on bowl` does not suit a bowl, and `put fig in bowl` does
//! ```

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::chain::split_first_command;
use super::choices::{self, AnswerWords, named_among};
use crate::command::bind::{Pin, Pinned, Tie};
use crate::command::interpret::{Edit, Input, Interpretation, after_all_framing, interpret};
use crate::command::repair::mended_answers;
use crate::command::scene::Scene;
use crate::command::sentence::Gap;
use crate::command::{Problem, Question, Repairs, Wants, World};
use crate::names::english::{self, Function};
use crate::names::{fold, words};

/// A question that has been asked, with all that is needed to go on once it is answered.
#[derive(Clone, Debug)]
pub(super) struct OpenQuestion<Id> {
    pub question: Question<Id>,
    pub awaiting: Awaiting<Id>,
    /// The command that raised it, and the rest of its line.
    pub input: Input<Id>,
    /// What was to come after that line.
    pub later: VecDeque<Input<Id>>,
}

/// What the answer is to supply.
#[derive(Clone, Debug)]
pub(super) enum Awaiting<Id> {
    /// `likenesses` match the choices one for one.
    Thing {
        tie: Tie<Id>,
        likenesses: Vec<u64>,
    },
    Object(Gap<Id>),
    Command,
}

pub(super) enum Reply<Id> {
    /// The command with its answer in place, and what was chained after the answer.
    Answer(Input<Id>, String),
    NewCommand,
    Neither,
}

impl<Id: Copy + Eq + std::hash::Hash> OpenQuestion<Id> {
    pub(super) fn reply<W: World<Id = Id>, A>(
        &self,
        scene: &Scene<'_, W, A>,
        repairs: Repairs,
        line: &str,
    ) -> Reply<Id> {
        // Reading the command again shows whether it still exists.
        if let Err(failure) = interpret(scene, &self.input)
            && matches!(failure.problem, Problem::UnknownVerb { .. } | Problem::Unavailable { .. })
        {
            return Reply::NewCommand;
        }
        let as_command = interpret(scene, &Input::new(line));
        let first_word = words(line).next().map(|word| fold(&line[word.span])).unwrap_or_default();
        let starts_with_verb = scene.is_verb(line);
        let is_label = choices::with_label(self.question.choices(), line).is_some();
        let is_whole_command =
            starts_with_verb && as_command.as_ref().is_ok_and(|read| read.plan().is_some());
        if is_whole_command && !is_label && !self.may_start_answer(scene, &first_word) {
            return Reply::NewCommand;
        }

        // A label may have an `and` or a full stop in it.
        let (text, rest) = if is_label {
            (line, "")
        } else {
            split_first_command(scene, &self.lists(scene), line)
        };
        if let Some(input) =
            self.answered_by(scene, AnswerWords { text, first_is_whole: starts_with_verb })
        {
            return Reply::Answer(input, rest.to_owned());
        }
        // `I mean the wooden one`, `oh, the red one`
        let unframed = after_all_framing(scene, line);
        if unframed > 0 && unframed < line.len() && as_command.is_err() {
            match self.reply(scene, repairs, &line[unframed..]) {
                Reply::NewCommand => {}
                reply => return reply,
            }
        }
        if !starts_with_verb && let Some(input) = self.mended(scene, repairs, text) {
            return Reply::Answer(input, rest.to_owned());
        }

        let starts_like_a_command = match &as_command {
            Ok(_) => true,
            // `in the wardrobe` is a wrong answer, though `in` is a verb.
            Err(_) if english::function(&first_word).is_some() => false,
            Err(failure) => {
                !matches!(failure.problem, Problem::UnknownVerb { .. } | Problem::Empty)
            }
        };
        match &self.awaiting {
            _ if starts_like_a_command => Reply::NewCommand,
            // Let the command say what is wrong with the answer, so that `oops` can mend it.
            Awaiting::Object(gap) => {
                let (input, _) = self.fillings(gap, text).swap_remove(0);
                Reply::Answer(input, rest.to_owned())
            }
            Awaiting::Thing { .. } | Awaiting::Command => Reply::Neither,
        }
    }

    /// Whether a verb could be the start of an answer: `north`, `sing`, or `light` for the light
    /// one.
    fn may_start_answer<W: World<Id = Id>, A>(&self, scene: &Scene<'_, W, A>, verb: &str) -> bool {
        match &self.awaiting {
            Awaiting::Command => true,
            Awaiting::Object(gap) if gap.wants == Wants::Direction => true,
            Awaiting::Object(_) | Awaiting::Thing { .. } => scene.is_name_word(verb, true),
        }
    }

    /// The command with its answer, if just one repair makes `words` an answer.
    fn mended<W: World<Id = Id>, A>(
        &self,
        scene: &Scene<'_, W, A>,
        repairs: Repairs,
        words: &str,
    ) -> Option<Input<Id>> {
        let Awaiting::Thing { tie, .. } = &self.awaiting else { return None };
        let [text] = &mended_answers(scene, repairs, &self.present(scene, tie), words)[..] else {
            return None;
        };
        let input = self.answered_by(scene, AnswerWords { text, first_is_whole: true })?;
        Some(Input { read_as: Some(text.clone()), ..input })
    }

    /// The command with this as its answer, if it is one.
    pub(super) fn answered_by<W: World<Id = Id>, A>(
        &self,
        scene: &Scene<'_, W, A>,
        answer: AnswerWords<'_>,
    ) -> Option<Input<Id>> {
        match &self.awaiting {
            Awaiting::Object(gap) => self.fill(scene, gap, answer),
            Awaiting::Command => {
                let picked = self.pick_command(scene, answer)?;
                let mut input = self.input.clone();
                input.picks.push(self.question.choices()[picked].label.clone());
                Some(input)
            }
            Awaiting::Thing { tie, likenesses } => {
                let pin = self.pick_things(scene, tie, likenesses, answer)?;
                let is_one = match &pin.pinned {
                    Pinned::Among | Pinned::Only(_) => true,
                    Pinned::These(things) => things.len() == 1,
                    Pinned::OneOfEach | Pinned::All => false,
                };
                if tie.single && !is_one {
                    return None;
                }
                let mut input = self.input.clone();
                input.pins.push(pin);
                Some(input)
            }
        }
    }

    /// The index of the command that an answer picks, by its label, its number or its lender.
    fn pick_command<W: World<Id = Id>, A>(
        &self,
        scene: &Scene<'_, W, A>,
        answer: AnswerWords<'_>,
    ) -> Option<usize> {
        let all = self.question.choices();
        let picked = choices::by_label_or_number(all, answer.text)
            .or_else(|| choices::by_part_of_label(all, answer.text));
        if let Some(index) = picked
            && index < all.len()
        {
            return Some(index);
        }
        let mut lenders: Vec<Id> = all.iter().filter_map(|choice| choice.thing).collect();
        lenders.retain(|lender| scene.perceived().contains(lender));
        let (named, _) = named_among(scene, &[], &lenders, answer)?;
        let [lender] = named[..] else { return None };
        all.iter().position(|choice| choice.thing == Some(lender))
    }

    fn pick_things<W: World<Id = Id>, A>(
        &self,
        scene: &Scene<'_, W, A>,
        tie: &Tie<Id>,
        likenesses: &[u64],
        answer: AnswerWords<'_>,
    ) -> Option<Pin<Id>> {
        if let Some(index) = choices::by_label_or_number(self.question.choices(), answer.text) {
            return Some(Pin {
                at: tie.at,
                likenesses: vec![*likenesses.get(index)?],
                pinned: Pinned::Among,
            });
        }
        let (present, lists) = (self.present(scene, tie), self.lists(scene));
        let likeness = |thing: &Id| scene.world.name(*thing).likeness();
        // `both` is about the choices that were shown, so the answer is first read among one of
        // each.
        let mut seen = FxHashSet::default();
        let mut examples = present.clone();
        examples.retain(|thing| seen.insert(likeness(thing)));
        if let Some((named, pinned)) = named_among(scene, &lists, &examples, answer) {
            return Some(Pin {
                at: tie.at,
                likenesses: named.iter().map(likeness).collect(),
                pinned,
            });
        }
        // `two gold` and `the one on the shelf` are about particular things, not kinds of
        // look-alike.
        let (named, pinned) = named_among(scene, &lists, &present, answer)?;
        let likenesses = named.iter().map(likeness).collect();
        let is_still_a_tie = pinned == Pinned::Among && named.len() > 1;
        let pinned = if is_still_a_tie { pinned } else { Pinned::These(named) };
        Some(Pin { at: tie.at, likenesses, pinned })
    }

    /// The host's lists that the command looks in.
    pub(super) fn lists<'a, W: World<Id = Id>, A>(&self, scene: &Scene<'a, W, A>) -> Vec<&'a str> {
        scene.lists_in(&self.input.text)
    }

    /// What the actor perceives, and what is in those lists.
    pub(super) fn nameable<W: World<Id = Id>, A>(&self, scene: &Scene<'_, W, A>) -> FxHashSet<Id> {
        scene.nameable(&self.lists(scene)).collect()
    }

    /// The rivals that can still be named. The others may have been deleted, so the host is not
    /// asked about them.
    fn present<W: World<Id = Id>, A>(&self, scene: &Scene<'_, W, A>, tie: &Tie<Id>) -> Vec<Id> {
        let nameable = self.nameable(scene);
        tie.rivals.iter().copied().filter(|rival| nameable.contains(rival)).collect()
    }

    /// Puts the answer into the command, with the first preposition that makes sense of it.
    fn fill<W: World<Id = Id>, A>(
        &self,
        scene: &Scene<'_, W, A>,
        gap: &Gap<Id>,
        answer: AnswerWords<'_>,
    ) -> Option<Input<Id>> {
        let mut unfit = None;
        for (input, start) in self.fillings(gap, answer.text) {
            let whole_words = start..start + usize::from(answer.first_is_whole);
            match interpret(scene, &Input { whole_words, ..input.clone() }) {
                // The words were read as the next command, and the gap is still there.
                Ok(Interpretation::Command(command)) if command.reading.end <= start => {}
                Ok(Interpretation::Command(command)) if command.reading.rank.is_unfit => {
                    unfit.get_or_insert(input);
                }
                Ok(_) => return Some(input),
                Err(_) => {}
            }
        }
        unfit
    }

    /// Each way to put `words` in the gap, with the byte at which they then start. There is always
    /// one.
    fn fillings(&self, gap: &Gap<Id>, words: &str) -> Vec<(Input<Id>, usize)> {
        let first = fold(words.split(' ').next().unwrap_or_default());
        // As a direction, `in` or `up` is the answer itself.
        let brings_a_link = english::function(&first) == Some(Function::Preposition)
            && gap.wants != Wants::Direction;
        let mut openings = Vec::new();
        if !gap.link_typed && !brings_a_link {
            openings.extend(gap.links.iter().map(|link| format!(" {link} ")));
        }
        openings.push(" ".to_owned());
        let fill_after = |opening: &String| {
            let input = self.input.edited(&Edit::new(gap.at..gap.at, format!("{opening}{words} ")));
            (input, gap.at + opening.len())
        };
        openings.iter().map(fill_after).collect()
    }
}
