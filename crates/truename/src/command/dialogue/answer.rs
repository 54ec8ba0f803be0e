//! Reading a line as the answer to an open question.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use crate::command::bind::{Binder, Head, Matcher, PhraseReader, Pin, Pinned};
use crate::command::interpret::{Edit, Input, Interpretation, after_all_framing, interpret};
use crate::command::repair::mended_answers;
use crate::command::scene::Scene;
use crate::command::sentence::Gap;
use crate::command::tokens::{Quantity, Source, Tokens};
use crate::command::{Choice, Problem, Question, Repairs, Slot, Wants, World};
use crate::names::english::{self, Function};
use crate::names::{WordKind, fold, numbers, words};

/// A question that has been asked, with all that is needed to go on once it is answered.
#[derive(Clone, Debug)]
pub(super) struct OpenQuestion<Id> {
    pub question: Question<Id>,
    pub awaiting: Awaiting<Id>,
    /// The command that raised it, and the rest of its line.
    pub input: Input<Id>,
    pub later: VecDeque<Input<Id>>,
}

#[derive(Clone, Debug)]
pub(super) enum Awaiting<Id> {
    /// `likenesses` match the choices one for one.
    Thing {
        at: usize,
        likenesses: Vec<u64>,
        rivals: Vec<Id>,
        single: bool,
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
        let first = words(line).next().map_or(0..0, |word| word.span);
        let starts_with_verb = scene.verb_at(line, 0).is_some();
        let may_be_answer = match &self.awaiting {
            Awaiting::Command => true,
            Awaiting::Object(gap) if gap.wants == Wants::Direction => true,
            _ => scene.is_name_word(&fold(&line[first.clone()]), true),
        };
        let is_whole_command = as_command.as_ref().is_ok_and(|found| found.plan().is_some());
        if starts_with_verb && is_whole_command && !may_be_answer && !self.has_label(line) {
            return Reply::NewCommand;
        }

        let (words, rest) = self.split(scene, line);
        if let Some(input) = self.answered_by(scene, words, starts_with_verb) {
            return Reply::Answer(input, rest.to_owned());
        }
        // `I mean the wooden one`, `oh, the red one`
        let unframed = after_all_framing(scene, line);
        let is_framed = unframed > 0 && unframed < line.len() && as_command.is_err();
        if is_framed {
            match self.reply(scene, repairs, &line[unframed..]) {
                Reply::NewCommand => {}
                reply => return reply,
            }
        }
        if let Some(input) = self.mended(scene, repairs, words).filter(|_| !starts_with_verb) {
            return Reply::Answer(input, rest.to_owned());
        }
        let is_command = match &as_command {
            Err(failure) => {
                !matches!(failure.problem, Problem::UnknownVerb { .. } | Problem::Empty)
            }
            Ok(_) => true,
        };
        let is_phrase = english::function(&fold(&line[first])).is_some() && as_command.is_err();
        match &self.awaiting {
            _ if is_command && !is_phrase => Reply::NewCommand,
            // Let the command say what is wrong with the answer, so that `oops` can mend it.
            Awaiting::Object(gap) => {
                Reply::Answer(self.filled(gap, words).swap_remove(0).0, rest.to_owned())
            }
            _ => Reply::Neither,
        }
    }

    /// The command with its answer, if just one repair makes `words` an answer.
    fn mended<W: World<Id = Id>, A>(
        &self,
        scene: &Scene<'_, W, A>,
        repairs: Repairs,
        words: &str,
    ) -> Option<Input<Id>> {
        let Awaiting::Thing { rivals, .. } = &self.awaiting else { return None };
        let mut rivals = rivals.clone();
        let nameable: FxHashSet<Id> = self.nameable(scene).into_iter().collect();
        rivals.retain(|rival| nameable.contains(rival));
        let [answer] = &mended_answers(scene, repairs, &rivals, words)[..] else { return None };
        let input = self.answered_by(scene, answer, true)?;
        Some(Input { read_as: Some(answer.clone()), ..input })
    }

    /// The answer, and whatever is chained after it.
    fn split<'l, W: World<Id = Id>, A>(
        &self,
        scene: &Scene<'_, W, A>,
        line: &'l str,
    ) -> (&'l str, &'l str) {
        let lists = scene.lists_in(&self.input.text);
        match Tokens::read(scene, Source { lists: &lists, ..Source::new(line, 0) }) {
            Some(tokens) if !self.has_label(line) => {
                (line[..tokens.breaks[0].end].trim(), &line[tokens.breaks[0].next..])
            }
            _ => (line, ""),
        }
    }

    /// The command with `words` as its answer. If `whole`, their first may not be a prefix.
    pub(super) fn answered_by<W: World<Id = Id>, A>(
        &self,
        scene: &Scene<'_, W, A>,
        words: &str,
        whole: bool,
    ) -> Option<Input<Id>> {
        let mut input = self.input.clone();
        match &self.awaiting {
            Awaiting::Object(gap) => return self.fill(scene, gap, words, whole),
            Awaiting::Command => {
                let choices = self.question.choices();
                let by_lender = || {
                    let lenders: Vec<Id> = choices
                        .iter()
                        .filter_map(|choice| choice.thing)
                        .filter(|thing| scene.perceived().contains(thing))
                        .collect();
                    let (named, _) = named_among(scene, &[], &lenders, words, whole)?;
                    choices
                        .iter()
                        .position(|choice| choice.thing.is_some_and(|thing| named == [thing]))
                };
                let picked = self.pick_by_label(words).or_else(by_lender)?;
                input.picks.push(choices[picked].label.clone());
            }
            Awaiting::Thing { at, likenesses, rivals, single } => {
                let (likenesses, pinned) =
                    self.pick_things(scene, likenesses, rivals, words, whole)?;
                let is_one = matches!(&pinned, Pinned::Among)
                    || matches!(&pinned, Pinned::These(things) if things.len() == 1);
                if *single && !is_one {
                    return None;
                }
                input.pins.push(Pin { at: *at, likenesses, pinned });
            }
        }
        Some(input)
    }

    fn pick_things<W: World<Id = Id>, A>(
        &self,
        scene: &Scene<'_, W, A>,
        likenesses: &[u64],
        rivals: &[Id],
        words: &str,
        whole: bool,
    ) -> Option<(Vec<u64>, Pinned<Id>)> {
        let choices = self.question.choices();
        if let Some(index) = exact_label(choices, words).or_else(|| place_in_list(choices, words)) {
            return Some((vec![*likenesses.get(index)?], Pinned::Among));
        }
        let nameable: FxHashSet<Id> = self.nameable(scene).into_iter().collect();
        let present: Vec<Id> =
            rivals.iter().copied().filter(|rival| nameable.contains(rival)).collect();
        let likeness = |thing: &Id| scene.world.name(*thing).likeness();
        let mut seen = FxHashSet::default();
        let examples: Vec<Id> =
            present.iter().copied().filter(|thing| seen.insert(likeness(thing))).collect();
        let lists = scene.lists_in(&self.input.text);
        // `two gold` and `the one on the shelf` are about particular things, not kinds of look-alike.
        let (named, pinned) =
            named_among(scene, &lists, &examples, words, whole).or_else(|| {
                let (named, pinned) = named_among(scene, &lists, &present, words, whole)?;
                let is_content_word = pinned == Pinned::Among && named.len() > 1;
                Some((named.clone(), if is_content_word { pinned } else { Pinned::These(named) }))
            })?;
        Some((named.iter().map(likeness).collect(), pinned))
    }

    /// What the actor perceives, and what is in the lists that the command looks in.
    pub(super) fn nameable<W: World<Id = Id>, A>(&self, scene: &Scene<'_, W, A>) -> Vec<Id> {
        scene.nameable(&scene.lists_in(&self.input.text))
    }

    fn has_label(&self, words: &str) -> bool {
        exact_label(self.question.choices(), words).is_some()
    }

    /// The choice with this label or number, or the only one whose label has all these words.
    fn pick_by_label(&self, words: &str) -> Option<usize> {
        let choices = self.question.choices();
        let typed = label_words(words);
        let has_words = |choice: &Choice<Id>| {
            let label = label_words(&choice.label);
            !typed.is_empty()
                && typed.iter().all(|word| label.iter().any(|own| own.starts_with(word)))
        };
        let only = || {
            choices
                .iter()
                .position(has_words)
                .filter(|_| choices.iter().filter(|choice| has_words(choice)).count() == 1)
        };
        exact_label(choices, words)
            .or_else(|| place_in_list(choices, words))
            .or_else(only)
            .filter(|&index| index < choices.len())
    }

    /// Puts the answer into the command, with the first preposition that makes sense of it.
    fn fill<W: World<Id = Id>, A>(
        &self,
        scene: &Scene<'_, W, A>,
        gap: &Gap<Id>,
        words: &str,
        whole: bool,
    ) -> Option<Input<Id>> {
        let mut unfit = None;
        for (input, start) in self.filled(gap, words) {
            let trial = Input { whole_words: start..start + usize::from(whole), ..input.clone() };
            match interpret(scene, &trial) {
                Ok(Interpretation::Command(command)) if command.reading.end <= start => {}
                Ok(Interpretation::Command(command)) if command.reading.rank.is_unfit => {
                    unfit = unfit.or(Some(input))
                }
                Ok(_) => return Some(input),
                Err(_) => {}
            }
        }
        unfit
    }

    /// Each way to put `words` in the gap, with the byte at which they then start.
    fn filled(&self, gap: &Gap<Id>, words: &str) -> Vec<(Input<Id>, usize)> {
        let first = fold(words.split(' ').next().unwrap_or_default());
        let has_link = gap.link_typed
            || (english::function(&first) == Some(Function::Preposition)
                && gap.wants != Wants::Direction);
        let mut links: Vec<String> =
            gap.links.iter().filter(|_| !has_link).map(|link| format!(" {link} ")).collect();
        links.push(" ".to_owned());
        let splice = |link: &String| {
            let input = self.input.edited(&Edit::new(gap.at..gap.at, format!("{link}{words} ")));
            (input, gap.at + link.len())
        };
        links.iter().map(splice).collect()
    }
}

/// The things among `examples` that a noun phrase names, and how many of each it wants.
fn named_among<W: World, A>(
    scene: &Scene<'_, W, A>,
    lists: &[&str],
    examples: &[W::Id],
    words: &str,
    whole: bool,
) -> Option<(Vec<W::Id>, Pinned<W::Id>)> {
    scene.renew_allowance();
    let source = Source { lists, whole_words: 0..usize::from(whole), ..Source::new(words, 0) };
    let tokens = Tokens::read(scene, source);
    let tokens = tokens.filter(|tokens| tokens.breaks[0].end == words.len())?;
    let span = Some(tokens.without_commas(0..tokens.list.len())).filter(|span| !span.is_empty())?;
    let slot = Slot::listed("");
    let mut matcher = Matcher::new(scene, &tokens);
    let pool = matcher.pool_of(examples);
    let mut reader = PhraseReader {
        scene,
        tokens: &tokens,
        matcher: &mut matcher,
        slot: &slot,
        key: "",
        pool,
        lender: None,
        staff: None,
        places: true,
        exceptions: true,
        nounless: true,
        is_at_stake: false,
    };
    let phrase = reader.read(span, None).ok()?;
    let binder = Binder {
        scene,
        tokens: &tokens,
        pool: examples,
        slot: &slot,
        key: "",
        lender: None,
        pins: &[],
        single: false,
    };
    let binding = binder.bind(&phrase, None).ok()?;
    let (_, first) = &phrase[0];
    let is_plural = matches!(&first.head, Head::Words(hits) if hits.iter().all(|hit| hit.quality.plural))
        || first.plural;
    Some(match binding.question() {
        Some(tie) => (tie.rivals.clone(), Pinned::Among),
        None if is_plural || first.determiners.quantity == Quantity::All => {
            (binding.things.to_vec(), Pinned::All)
        }
        None if binding.things.len() > 1 => (binding.things.to_vec(), Pinned::OneOfEach),
        None => (binding.things.to_vec(), Pinned::Among),
    })
}

/// The folded words of a label or an answer, without articles.
fn label_words(text: &str) -> Vec<String> {
    let plain =
        words(text).filter(|word| word.kind == WordKind::Plain).map(|word| fold(&text[word.span]));
    plain.filter(|word| english::function(word) != Some(Function::The)).collect()
}

fn exact_label<Id>(choices: &[Choice<Id>], words: &str) -> Option<usize> {
    let typed = label_words(words);
    choices.iter().position(|choice| label_words(&choice.label) == typed)
}

/// The index that `2`, `second` or `the last one` names, unless that word is in a label.
fn place_in_list<Id>(choices: &[Choice<Id>], words: &str) -> Option<usize> {
    let typed = label_words(words);
    let typed: Vec<&str> = typed.iter().map(String::as_str).collect();
    let ([word] | [word, "one"] | ["number", word]) = typed[..] else { return None };
    if choices.iter().any(|choice| label_words(&choice.label).iter().any(|own| own == word)) {
        return None;
    }
    match english::function(word) {
        Some(Function::Last) => choices.len().checked_sub(1),
        _ => numbers::digits(word)
            .or_else(|| numbers::ordinal(word))
            .or_else(|| numbers::cardinal(word))?
            .checked_sub(1),
    }
}
