//! Why a line did nothing, as data. [`Wording`](super::Wording) turns it into a reply.
//!
//! A host sees a [`Problem`]. Inside the engine that travels in a [`Failure`], with the bytes of
//! the line that are to blame, which `oops` and repairs need.

use std::ops::Range;

/// Where a noun phrase was looked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Searched<Id> {
    /// Among what the actor perceives.
    Nearby,
    /// Among what the actor carries.
    Carried,
    /// In or on a thing.
    Inside(Id),
    /// Under or behind a thing.
    Beside(super::Placement, Id),
    /// In one of the host's lists.
    Listed,
}

/// Why a command was not carried out. Each `words` is as the player typed it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Problem<Id> {
    /// The line is over 8 KiB, or corrections and answers have made it so.
    LineTooLong,
    /// The line is over 200 words.
    TooManyWords,
    /// The line is over 50 commands.
    TooManyCommands,
    /// The sentence can be read in too many ways to try them all.
    TooTangled,
    /// The line has no words.
    Empty,
    /// No command has this name.
    UnknownVerb {
        /// The word.
        words: String,
    },
    /// The command exists, but the actor's state has taken it away.
    Unavailable {
        /// Its name.
        words: String,
    },
    /// The sentence forbids something, or declines an offer.
    Negation,
    /// The sentence asks something.
    Inquiry,
    /// These words fit nowhere in the sentence.
    Leftover {
        /// The words.
        words: String,
    },
    /// Nothing in scope answers to the words. A hidden thing, a thing elsewhere and a thing that
    /// does not exist all give this same value.
    NotFound {
        /// The noun phrase.
        words: String,
        /// Where it was looked for.
        searched: Searched<Id>,
    },
    /// The words are for something that only the room's description has.
    Unimportant {
        /// The noun phrase.
        words: String,
    },
    /// Nothing was done, but another command may have been meant. If the next line is `yes`, that
    /// runs.
    Offer {
        /// The command, with any that were chained after it.
        command: String,
        /// Why the line would not do as it was typed. There is none if the game has refused it
        /// already.
        cause: Option<Box<Self>>,
    },
    /// A pronoun or `me` stands for something that the verb needs the actor to be carrying.
    NotCarried,
    /// A pronoun has nothing to stand for yet.
    PronounUnset {
        /// The pronoun.
        words: String,
    },
    /// There are fewer things than a count or an ordinal needs.
    TooFew {
        /// The noun phrase.
        words: String,
        /// How many there are.
        available: usize,
    },
    /// `both` was said of more than two things.
    NotTwo {
        /// How many there are.
        available: usize,
    },
    /// A count or ordinal is zero.
    Zero,
    /// `all` covers nothing, or its exceptions leave nothing.
    NothingToActOn,
    /// Several things were named where one belongs.
    OnlyOne {
        /// The noun phrase.
        words: String,
    },
    /// The slot takes a direction.
    NotADirection {
        /// What stood there.
        words: String,
    },
    /// The slot takes a number.
    NotANumber {
        /// What stood there.
        words: String,
    },
    /// A MUX switch fits no option of the command, or several.
    UnknownSwitch {
        /// The switch.
        words: String,
    },
    /// A command's own parser refused the line.
    Rejected {
        /// What it said.
        reason: String,
    },
    /// The line neither answers the open question nor is a command. The question stays open.
    NotAChoice {
        /// The line.
        words: String,
    },
    /// `again` was the first command.
    NothingToRepeat,
    /// `oops` did not follow a mistake, or had no word to put in its place.
    NothingToCorrect,
    /// A correction changes nothing, since the last command was read that way.
    AlreadyCorrected,
    /// A thing that was meant has left the command's scope, or a submitted one was never in it.
    OutOfScope,
    /// A needed step is not among the commands in force.
    StepUnavailable {
        /// The step's command.
        words: String,
    },
}

impl<Id> Problem<Id> {
    /// A lasting name for its variant, such as `not-found`, for a host in another language.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::LineTooLong => "line-too-long",
            Self::TooManyWords => "too-many-words",
            Self::TooManyCommands => "too-many-commands",
            Self::TooTangled => "too-tangled",
            Self::Empty => "empty",
            Self::UnknownVerb { .. } => "unknown-verb",
            Self::Unavailable { .. } => "unavailable",
            Self::Negation => "negation",
            Self::Inquiry => "inquiry",
            Self::Leftover { .. } => "leftover",
            Self::NotFound { .. } => "not-found",
            Self::Unimportant { .. } => "unimportant",
            Self::Offer { .. } => "offer",
            Self::NotCarried => "not-carried",
            Self::PronounUnset { .. } => "pronoun-unset",
            Self::TooFew { .. } => "too-few",
            Self::NotTwo { .. } => "not-two",
            Self::Zero => "zero",
            Self::NothingToActOn => "nothing-to-act-on",
            Self::OnlyOne { .. } => "only-one",
            Self::NotADirection { .. } => "not-a-direction",
            Self::NotANumber { .. } => "not-a-number",
            Self::UnknownSwitch { .. } => "unknown-switch",
            Self::Rejected { .. } => "rejected",
            Self::NotAChoice { .. } => "not-a-choice",
            Self::NothingToRepeat => "nothing-to-repeat",
            Self::NothingToCorrect => "nothing-to-correct",
            Self::AlreadyCorrected => "already-corrected",
            Self::OutOfScope => "out-of-scope",
            Self::StepUnavailable { .. } => "step-unavailable",
        }
    }

    /// The command that `yes` would run.
    pub fn offer(&self) -> Option<&str> {
        match self {
            Self::Offer { command, .. } => Some(command),
            _ => None,
        }
    }

    /// The problem itself or, if it is an offer, the one that led to that.
    pub fn cause(&self) -> &Self {
        match self {
            Self::Offer { cause: Some(cause), .. } => cause,
            _ => self,
        }
    }
}

/// A problem, with where it is in the line.
#[derive(Clone, Debug)]
pub(crate) struct Failure<Id> {
    pub problem: Problem<Id>,
    pub blame: Option<Blame>,
}

/// The bytes of a line that a problem is about.
#[derive(Clone, Debug)]
pub(crate) struct Blame {
    /// The word that the parser stopped at, which `oops` would replace.
    pub word: Range<usize>,
    /// The words that the problem is about.
    pub phrase: Range<usize>,
    /// Where their command ends, at the latest.
    pub command_end: usize,
}

impl<Id> From<Problem<Id>> for Failure<Id> {
    fn from(problem: Problem<Id>) -> Self {
        Self { problem, blame: None }
    }
}
