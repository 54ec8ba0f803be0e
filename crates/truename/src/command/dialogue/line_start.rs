//! The start of a line: whether it is a command, or a reply to what was last said.

use super::Step;
use super::answer::Reply;
use super::chain::{chained, check_limits};
use super::corrections::{
    FailedCommand, announced, meant, starred, with_nearest_replaced, with_object_replaced,
};
use super::flow::{Flow, HostInput, Next, Transition};
use crate::command::interpret::{Edit, Input, interpret, system};
use crate::command::repair::FoldedWords;
use crate::command::scene::Scene;
use crate::command::tokens::{Source, Tokens};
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
        self.set_aside = (self.conversation.question.take(), self.conversation.failed.take());
        if let Some(offer) = self.set_aside.1.as_ref().and_then(|failed| failed.offer.as_ref()) {
            // A line that opens with a quote is speech.
            let is_speech = !line.starts_with(char::is_alphabetic);
            let folded = FoldedWords::new(if is_speech { "" } else { &line });
            let mut words = folded.texts();
            if let Some(length) = english::assent(&words) {
                let is_joint = |at: &usize| {
                    english::is_mark(words[*at]) || matches!(words[*at], "and" | "then")
                };
                let next = (length..words.len()).find(|at| !is_joint(at));
                self.inputs.push_back(offer.clone());
                self.inputs.extend(next.map(|at| Input::new(&line[folded.span(at).start..])));
                return Ok(None);
            }
            words.retain(|word| !english::is_mark(word));
            if english::is_dissent(&words) {
                return Err(Problem::Negation);
            }
        }
        if let Some(words) = starred(&line)
            && self.repairs.contains(Repairs::SLIPS | Repairs::UNASKED)
            && scene.untraced(|| interpret(scene, &Input::new(line.as_str()))).is_err()
        {
            return self.star(words);
        }
        if self.set_aside.0.is_some() {
            return self.answer(scene, line);
        }
        if self.repairs.contains(Repairs::TALK | Repairs::UNASKED)
            && (line.contains(" mean") || self.set_aside.1.is_some())
            && let Some(words) = meant(&line)
            && scene.untraced(|| interpret(scene, &Input::new(line.as_str()))).is_err()
            && let Some(transition) = self.second_thought(scene, words)
        {
            return transition;
        }
        self.inputs.push_back(Input::new(line));
        Ok(None)
    }

    fn open_empty<W: World<Id = Id>>(&mut self, scene: &Scene<'_, W, A>) -> Transition<Id, A> {
        if let Some(understood) = system(scene, SystemCommand::NoInput, "") {
            self.conversation.failed = None;
            return self.accept(scene, Input::new(""), understood);
        }
        match &self.conversation.question {
            Some(open)
                if open.question.given().all(|thing| open.nameable(scene).contains(&thing)) =>
            {
                Ok(Some(Next::Step(Step::Question(open.question.clone()))))
            }
            _ => Err(Problem::Empty),
        }
    }

    fn answer<W: World<Id = Id>>(
        &mut self,
        scene: &Scene<'_, W, A>,
        line: String,
    ) -> Transition<Id, A> {
        let Some(open) = &self.set_aside.0 else { return Ok(None) };
        match scene.untraced(|| open.reply(scene, self.repairs, &line)) {
            Reply::NewCommand => self.inputs.push_back(Input::new(line)),
            Reply::Answer(input, rest) => {
                self.inputs.clone_from(&open.later);
                self.inputs.extend(chained(&rest));
                self.inputs.push_front(input);
                self.set_aside = (None, None);
            }
            Reply::Neither => {
                self.conversation.question = self.set_aside.0.take();
                return Err(Problem::NotAChoice { words: line });
            }
        }
        Ok(None)
    }

    /// `oops`: puts some words in the place of the one at fault.
    pub(super) fn oops<W: World<Id = Id>>(
        &mut self,
        scene: &Scene<'_, W, A>,
        text: &str,
    ) -> Transition<Id, A> {
        // In `oops lamp. north`, only `lamp` is the correction.
        let end = Tokens::read(scene, Source::new(text, 0)).map(|tokens| tokens.breaks[0]);
        let (words, rest) =
            end.map_or((text, ""), |end| (text[..end.end].trim(), &text[end.next..]));
        if words.is_empty() {
            (self.conversation.question, self.conversation.failed) =
                std::mem::take(&mut self.set_aside);
            return Err(Problem::NothingToCorrect);
        }
        self.inputs.extend(chained(rest));
        let Some(FailedCommand { input, blame: Some(blame), .. }) = self.set_aside.1.as_deref()
        else {
            return self.star(words);
        };
        self.inputs.push_front(input.edited(&Edit::new(blame.word.clone(), words)));
        self.set_aside = (None, None);
        Ok(None)
    }

    /// `*lamp`: puts some words in the place of those that are most like them, or else of the one at
    /// fault. After a mistyped answer it is just another answer.
    fn star(&mut self, words: &str) -> Transition<Id, A> {
        let (question, failed) = std::mem::take(&mut self.set_aside);
        if question.is_some() {
            (self.conversation.question, self.host_input) =
                (question, Some(HostInput::Line(words.to_owned())));
            return Ok(None);
        }
        let last = &self.conversation.last.as_ref().ok_or(Problem::NothingToCorrect)?.input;
        let corrected =
            match (with_nearest_replaced(last, words), failed.and_then(|failed| failed.blame)) {
                (Err(_), Some(blame)) => last.edited(&Edit::new(blame.word, words)),
                (nearest, _) => nearest?,
            };
        self.inputs.push_front(announced(corrected));
        Ok(None)
    }

    /// `I mean the red one`: runs the last command on that. If it could take the place of either
    /// object, that is only offered.
    fn second_thought<W: World<Id = Id>>(
        &mut self,
        scene: &Scene<'_, W, A>,
        words: &str,
    ) -> Option<Transition<Id, A>> {
        let mut last = self.conversation.last.clone()?;
        if let Some(blame) = self.set_aside.1.as_ref().and_then(|failed| failed.blame.as_ref()) {
            // The new words bring their own article.
            let before = last.input.text[..blame.phrase.start].trim_end();
            let article = before.rsplit(' ').next().filter(|word| english::ARTICLES.contains(word));
            let start = article.map_or(blame.phrase.start, |word| before.len() - word.len());
            last.objects[0] = start..blame.phrase.end;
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
