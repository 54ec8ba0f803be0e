//! The start of a line: whether it is a command, or a reply to what was last said.
//!
//! It is the first of these that fits:
//!
//! 1. `yes` or `no`, if a command has just been offered.
//! 2. A correction such as `*lamp`, unless that is a command.
//! 3. An answer, if a question is open and the line is not a new command.
//! 4. `I mean the lamp`, unless that is a command.
//! 5. A command. `oops` is one, and comes back here once it is read.
//!
//! ```text
//! take lamb             Did you mean: take lamp?
//! yes, then go north    two inputs: `take lamp`, and `go north`
//! ```

use super::Step;
use super::answer::Reply;
use super::chain::{chained, check_limits, split_first_command};
use super::conversation::{FailedCommand, Pending};
use super::corrections::{announced, meant, starred, with_nearest_replaced, with_object_replaced};
use super::flow::{Flow, HostInput, Next, Transition};
use crate::command::interpret::{Edit, Input, interpret, system};
use crate::command::scene::Scene;
use crate::command::tokens::FoldedWords;
use crate::command::{Problem, Repairs, SystemCommand, World};
use crate::names::english;

impl<Id: Copy + Eq + std::hash::Hash, A> Flow<Id, A> {
    pub(super) fn open<W: World<Id = Id>>(
        &mut self,
        scene: &Scene<'_, W, A>,
        line: String,
    ) -> Transition<Id, A> {
        if line.is_empty() {
            return self.open_empty(scene);
        }
        check_limits(scene, &line)?;
        self.set_aside = self.conversation.pending.take();
        if let Some(transition) = self.reply_to_offer(&line) {
            return transition;
        }
        let is_no_command =
            || scene.untraced(|| interpret(scene, &Input::new(line.as_str()))).is_err();
        if let Some(words) = starred(&line)
            && self.repairs.contains(Repairs::SLIPS | Repairs::UNASKED)
            && is_no_command()
        {
            return self.star(words);
        }
        if self.set_aside.question.is_some() {
            return self.answer(scene, line);
        }
        // A bare `no, the lamp` corrects only a command that failed.
        if self.repairs.contains(Repairs::TALK | Repairs::UNASKED)
            && (line.contains(" mean") || self.set_aside.failed.is_some())
            && let Some(words) = meant(&line)
            && is_no_command()
            && let Some(transition) = self.second_thought(scene, words)
        {
            return transition;
        }
        self.inputs.push_back(Input::new(line));
        Ok(None)
    }

    /// An empty line asks any open question again.
    fn open_empty<W: World<Id = Id>>(&mut self, scene: &Scene<'_, W, A>) -> Transition<Id, A> {
        if let Some(understood) = system(scene, SystemCommand::NoInput, "") {
            self.conversation.pending.failed = None;
            return self.accept(scene, Input::new(""), understood);
        }
        let Some(open) = &self.conversation.pending.question else { return Err(Problem::Empty) };
        // Its wording would name things that may since have gone.
        let nameable = open.nameable(scene);
        if !open.question.given().all(|thing| nameable.contains(&thing)) {
            return Err(Problem::Empty);
        }
        Ok(Some(Next::Step(Step::Question(open.question.clone()))))
    }

    /// `None` if there is no offer, or the line says neither yes nor no to it.
    fn reply_to_offer(&mut self, line: &str) -> Option<Transition<Id, A>> {
        let offer = self.set_aside.offer()?;
        // A line that opens with a quote is speech.
        if !line.starts_with(char::is_alphabetic) {
            return None;
        }
        let folded = FoldedWords::new(line);
        let mut words = folded.texts();
        if let Some(length) = english::assent(&words) {
            self.inputs.push_back(offer.clone());
            let is_joint = |word: &str| english::is_mark(word) || matches!(word, "and" | "then");
            if let Some(next) = (length..words.len()).find(|&at| !is_joint(words[at])) {
                self.inputs.push_back(Input::new(&line[folded.span(next).start..]));
            }
            return Some(Ok(None));
        }
        words.retain(|word| !english::is_mark(word));
        if english::is_dissent(&words) { Some(Err(Problem::Negation)) } else { None }
    }

    fn answer<W: World<Id = Id>>(
        &mut self,
        scene: &Scene<'_, W, A>,
        line: String,
    ) -> Transition<Id, A> {
        let Some(open) = &self.set_aside.question else { return Ok(None) };
        match scene.untraced(|| open.reply(scene, self.repairs, &line)) {
            Reply::NewCommand => self.inputs.push_back(Input::new(line)),
            // The rest of the first line comes before what was chained to the answer.
            Reply::Answer(input, rest) => {
                // An answer that is given through `oops` has had its own chain queued already.
                let mut after_oops = std::mem::take(&mut self.inputs);
                self.inputs.push_back(input);
                self.inputs.extend(open.later.iter().cloned());
                self.inputs.extend(chained(&rest));
                self.inputs.append(&mut after_oops);
                self.set_aside = Pending::none();
            }
            Reply::Neither => {
                self.conversation.pending.question = self.set_aside.question.take();
                return Err(Problem::NotAChoice { words: line });
            }
        }
        Ok(None)
    }

    /// `oops`: puts some words in the place of the one that was blamed.
    pub(super) fn oops<W: World<Id = Id>>(
        &mut self,
        scene: &Scene<'_, W, A>,
        text: &str,
    ) -> Transition<Id, A> {
        // In `oops lamp. north`, only `lamp` is the correction.
        let (words, rest) = split_first_command(scene, &[], text);
        if words.is_empty() {
            self.conversation.pending = self.set_aside.take();
            return Err(Problem::NothingToCorrect);
        }
        self.inputs.extend(chained(rest));
        let Some(FailedCommand { input, blame: Some(blame), .. }) =
            self.set_aside.failed.as_deref()
        else {
            return self.star(words);
        };
        self.inputs.push_front(input.edited(&Edit::new(blame.word.clone(), words)));
        self.set_aside = Pending::none();
        Ok(None)
    }

    /// `*lamp`: puts some words in the place of those that are most like them, or else of the one
    /// that was blamed. After a mistyped answer it is just another answer.
    fn star(&mut self, words: &str) -> Transition<Id, A> {
        let pending = self.set_aside.take();
        if pending.question.is_some() {
            self.conversation.pending.question = pending.question;
            self.host_input = Some(HostInput::Line(words.to_owned()));
            return Ok(None);
        }
        let last = &self.conversation.last.as_ref().ok_or(Problem::NothingToCorrect)?.input;
        let corrected = match (with_nearest_replaced(last, words), pending.blame()) {
            (Ok(nearest), _) => nearest,
            (Err(_), Some(blame)) => last.edited(&Edit::new(blame.word.clone(), words)),
            (Err(problem), None) => return Err(problem),
        };
        self.inputs.push_front(announced(corrected));
        Ok(None)
    }

    /// `I mean the red one`: runs the last command on that. If it could take the place of either
    /// object, that is only offered. `None` if it can take the place of neither.
    fn second_thought<W: World<Id = Id>>(
        &mut self,
        scene: &Scene<'_, W, A>,
        words: &str,
    ) -> Option<Transition<Id, A>> {
        let mut last = self.conversation.last.clone()?;
        if let Some(blame) = self.set_aside.blame() {
            let mut replaced = blame.phrase.clone();
            // The new words bring their own article.
            let before = last.input.text[..replaced.start].trim_end();
            if let Some(word) = before.rsplit(' ').next()
                && english::ARTICLES.contains(&word)
            {
                replaced.start = before.len() - word.len();
            }
            last.objects[0] = replaced;
        }
        let mut inputs = with_object_replaced(scene, &last, words).into_iter();
        let input = inputs.next()?;
        if inputs.next().is_some() {
            return Some(Err(self.offer(Input { is_settled: true, ..input })));
        }
        self.inputs.push_front(announced(input));
        Some(Ok(None))
    }
}
