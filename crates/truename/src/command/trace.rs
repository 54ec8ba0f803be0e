//! What the parser records for `explain` as it runs.

use super::{Object, Problem, Question};

/// A sentence that is tried in more ways than this is explained by the first of them and the last.
const MOST_READINGS: usize = 24;

/// How one command was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stages<Id> {
    /// Each word, with the parts of speech that it has here.
    pub tokens: Vec<(String, Vec<&'static str>)>,
    /// The key of the command that the verb names and the set that it is from, then the same for
    /// each command that it covers.
    pub named: Vec<(String, String)>,
    /// The readings that were tried, in order.
    pub readings: Vec<Tried<Id>>,
    /// The command as it would be read, if it needs a repair.
    pub read_as: Option<String>,
    /// The calls that would be made: each command's key, its objects, and whether it is a needed
    /// step.
    pub calls: Vec<(String, Vec<Object<Id>>, bool)>,
    /// The question that would be asked.
    pub question: Option<Question<Id>>,
    /// Why the command would not run.
    pub problem: Option<Problem<Id>>,
}

/// One reading of a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tried<Id> {
    /// The command and how its words were divided: `insert: (t x diamonds) in (box)`.
    pub reading: String,
    /// For each group of words, the things that it could mean and what became of them.
    pub candidates: Vec<(String, Vec<(Id, Fate)>)>,
    /// How it ended.
    pub verdict: Verdict<Id>,
}

/// How one reading ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict<Id> {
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
#[non_exhaustive]
pub enum Fate {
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
        self.readings.push(Tried { reading, candidates: Vec::new(), verdict: Verdict::Bound });
    }

    pub(crate) fn add_candidates(&mut self, words: &str, fates: Vec<(Id, Fate)>) {
        if let Some(tried) = self.readings.last_mut() {
            tried.candidates.push((words.to_owned(), fates));
        }
    }

    pub(crate) fn close_reading(&mut self, verdict: Verdict<Id>) {
        if let Some(tried) = self.readings.last_mut() {
            tried.verdict = verdict;
        }
    }
}
