//! What the parser records for `explain` as it runs.

use std::cell::RefCell;

use super::{Object, Problem, Question};

/// A sentence that is tried in more ways than this is explained by the first of them and the last.
const MOST_READINGS: usize = 24;

/// Where the parser records what it does. It is off unless a line is being explained.
pub(crate) struct Tracer<Id>(RefCell<Option<Box<Stages<Id>>>>);

impl<Id> Tracer<Id> {
    pub(crate) fn off() -> Self {
        Self(RefCell::new(None))
    }

    pub(crate) fn is_on(&self) -> bool {
        self.0.borrow().is_some()
    }

    /// Starts or stops recording, and returns what was recorded before.
    pub(crate) fn replace(&self, stages: Option<Box<Stages<Id>>>) -> Option<Box<Stages<Id>>> {
        self.0.replace(stages)
    }

    /// Runs `record` only if it is on, so that a line which is just being played pays nothing.
    pub(crate) fn record(&self, record: impl FnOnce(&mut Stages<Id>)) {
        if let Some(stages) = self.0.borrow_mut().as_mut() {
            record(stages);
        }
    }
}

/// How one command was read.
#[derive(Clone, Debug, PartialEq, Eq)]

pub(crate) struct Stages<Id> {
    /// Each word, with the parts of speech that it has here.
    pub tokens: Vec<(String, Vec<&'static str>)>,
    /// The key of the command that the verb names and the set that it is from, then the same for
    /// each command that it covers.
    pub named: Vec<(String, String)>,
    /// The readings that were tried, in order.
    pub readings: Vec<Tried<Id>>,
    /// The command as it would be read, if it needs a repair.
    pub read_as: Option<String>,
    /// The calls that would be made.
    pub calls: Vec<TracedCall<Id>>,
    /// The question that would be asked.
    pub question: Option<Question<Id>>,
    /// Why the command would not run.
    pub problem: Option<Problem<Id>>,
}

/// One call that a line would make.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TracedCall<Id> {
    pub key: String,
    pub objects: Vec<Object<Id>>,
    /// Whether it is a needed step.
    pub is_implied: bool,
}

/// One reading of a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tried<Id> {
    /// The command and how its words were divided: `insert: (t x diamonds) in (box)`.
    pub reading: String,
    /// For each group of words, the things that it could mean and what became of them.
    pub candidates: Vec<(String, Vec<(Id, Fate)>)>,
    /// How it ended.
    pub verdict: ReadingVerdict<Id>,
}

/// How one reading ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ReadingVerdict<Id> {
    /// It bound.
    Bound,
    /// It bound, but to something that the verb cannot apply to, so it is used only if no reading
    /// like it does better.
    Unfit,
    /// It did not bind.
    Failed(Problem<Id>),
}

/// What became of one candidate, for `explain`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]

pub(crate) enum Fate {
    /// It was bound.
    Chosen,
    /// It suits as well as another, so the player is asked.
    Tied,
    /// An exception names it.
    Excepted,
    /// A word only begins its name, and is the whole of another's.
    Prefix,
    /// The words are only part of its name, and the whole of another's.
    PartOfName,
    /// The verb can never apply to it.
    Unfit,
    /// The word describes it, but says what another is.
    Modifier,
    /// It answers only through its kind or its state.
    Indirectly,
    /// Its name has the words in another order.
    Order,
    /// The verb prefers another.
    NotPreferred,
    /// It is in a later part of the scope.
    LaterPart,
    /// It is as good, but another comes first or the count is met.
    Passed,
}

impl<Id> Default for Stages<Id> {
    fn default() -> Self {
        Self {
            tokens: Vec::new(),
            named: Vec::new(),
            readings: Vec::new(),
            read_as: None,
            calls: Vec::new(),
            question: None,
            problem: None,
        }
    }
}

impl<Id> Stages<Id> {
    pub(crate) fn restart(&mut self) {
        *self = Self::default();
    }

    pub(crate) fn open_reading(&mut self, reading: String) {
        self.readings.truncate(MOST_READINGS - 1);
        self.readings.push(Tried {
            reading,
            candidates: Vec::new(),
            verdict: ReadingVerdict::Bound,
        });
    }

    pub(crate) fn add_candidates(&mut self, words: &str, fates: Vec<(Id, Fate)>) {
        if let Some(tried) = self.readings.last_mut() {
            tried.candidates.push((words.to_owned(), fates));
        }
    }

    pub(crate) fn close_reading(&mut self, verdict: ReadingVerdict<Id>) {
        if let Some(tried) = self.readings.last_mut() {
            tried.verdict = verdict;
        }
    }
}
