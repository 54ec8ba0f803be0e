//! Settling what the words of a condition mean in one world.
//!
//! A word is the first of these that it can be: a flag or a relation such as `held`; `served` or
//! `visited`; a declared property; an entry of the rulebook. One that is both a flag and an entry
//! is a mistake, since either reading would surprise someone.
//!
//! With a rulebook, the text may instead be one prerequisite line, in which `and` and `or` have the
//! book's own meaning. `Angling or Rowing 2 ranks` is read so, and asks for two ranks in either.

use std::collections::BTreeSet;
use std::fmt;
use std::rc::Rc;

use truename::command::{Filter, Flags};
use truename::rules::Tree;

use super::syntax::{self, Comparison, Logic, Operand, WrittenTerm};
use crate::state::{
    Reserved, SheetKey, State, ThingId, Value, all_flag_names, flag_named, reserved,
};
use crate::suggest::suggestion;

pub(super) type Condition = Logic<Term>;

#[derive(Clone, Debug)]
pub(super) enum Term {
    Flag(Subject, Flags),
    Relation(Subject, Relation),
    /// It lent the command. Only a slot can know.
    Lender,
    /// On a server. A property of this name, where there is one, wins.
    Served(Subject),
    /// The actor has seen this room. A world that has a property of this name means that instead.
    Visited(Subject),
    /// A property is true. Where the subject lacks it, the word may be an entry instead.
    Property(Subject, Rc<str>, Option<Rc<Tree>>),
    Comparison(Side, Comparison, Side),
    Requirement(Subject, Rc<Tree>),
}

/// What a term is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Subject {
    /// The thing that the condition is written on or, for a requirement, the actor.
    Unstated,
    Actor,
    Thing(ThingId),
}

/// One side of a comparison.
#[derive(Clone, Debug)]
pub(super) enum Side {
    Value(Value),
    /// Where the subject lacks the property, the word may name a number on a sheet instead.
    Property(Subject, Rc<str>, Option<SheetKey>),
    Thing(Subject),
}

/// A word that is neither a flag nor a property.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    Held,
    Carried,
    Entered,
    Here,
    Exists,
    Lit,
}

const RELATIONS: [(&str, Relation); 6] = [
    ("held", Relation::Held),
    ("carried", Relation::Carried),
    ("entered", Relation::Entered),
    ("here", Relation::Here),
    ("exists", Relation::Exists),
    ("lit", Relation::Lit),
];

impl Relation {
    pub(crate) fn named(word: &str) -> Option<Self> {
        RELATIONS.iter().find(|(own, _)| *own == word).map(|(_, relation)| *relation)
    }
}

#[derive(Debug)]
pub(super) struct ConditionMistake {
    pub message: String,
    pub help: Option<String>,
}

impl ConditionMistake {
    fn new(message: String, help: impl Into<String>) -> Self {
        Self { message, help: Some(help.into()) }
    }

    fn without_help(message: String) -> Self {
        Self { message, help: None }
    }
}

impl fmt::Display for ConditionMistake {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)?;
        match &self.help {
            Some(help) => write!(formatter, "; {help}"),
            None => Ok(()),
        }
    }
}

pub(super) struct ConditionCompiler<'c> {
    pub state: &'c State,
    /// The names that a property may have, or `None` if it may have any.
    pub declared: Option<&'c BTreeSet<Rc<str>>>,
    pub is_in_slot: bool,
}

impl ConditionCompiler<'_> {
    /// There is at least one mistake if there is no condition.
    pub(super) fn compile(&self, text: &str) -> Result<Condition, Vec<ConditionMistake>> {
        let written = match syntax::parse(text) {
            Ok(written) => written,
            Err(cause @ syntax::TOO_LONG) => {
                let message = format!("this is not a condition: {cause}");
                return Err(vec![ConditionMistake::without_help(message)]);
            }
            Err(cause) => return self.whole_line(text, cause),
        };
        let has_phrases = written.has_term(&|term| matches!(term, WrittenTerm::Phrase(_)));
        // Commas are a line's own grammar.
        if has_phrases && text.contains([',', ';']) {
            return self.whole_line(text, syntax::NOT_JOINED);
        }
        // A flag is never part of a line, even if the book has an entry of its name.
        let may_be_a_line = has_phrases && !written.has_term(&|term| self.is_built_in(term));
        // In `Angling or Rowing 2 ranks` both take the ranks, so the line's reading comes first.
        if may_be_a_line
            && written.is_flat()
            && let Some(line) = self.as_one_line(text)
        {
            return Ok(line);
        }
        match self.terms(&written) {
            // An `and` or an `or` may be part of a name, as in `Sword and Board`.
            Err(mistakes) if may_be_a_line => self.as_one_line(text).ok_or(mistakes),
            compiled => compiled,
        }
    }

    fn terms(&self, written: &Logic<WrittenTerm<'_>>) -> Result<Condition, Vec<ConditionMistake>> {
        let mut mistakes = Vec::new();
        let compiled = written.try_map(&mut |term| match self.term(*term) {
            Ok(term) => Some(term),
            Err(mistake) => {
                mistakes.push(mistake);
                None
            }
        });
        compiled.ok_or(mistakes)
    }

    fn is_built_in(&self, term: &WrittenTerm<'_>) -> bool {
        let WrittenTerm::Word(word) = term else { return false };
        self.built_in(Subject::Unstated, word).is_some()
    }

    fn as_one_line(&self, text: &str) -> Option<Condition> {
        Some(Logic::Term(Term::Requirement(Subject::Unstated, self.requirement(text)?)))
    }

    /// Reads the text as one prerequisite line. `cause` is why it was not read as terms.
    fn whole_line(&self, text: &str, cause: &str) -> Result<Condition, Vec<ConditionMistake>> {
        let message = format!("`{text}` is not a condition: {cause}");
        let Some(book) = &self.state.rulebook else {
            let help = "write terms such as `open`, `not lamp.on` or `charges > 2`, joined by `and` or `or`";
            return Err(vec![ConditionMistake::new(message, help)]);
        };
        match book.requirement(text) {
            Ok(tree) => Ok(Logic::Term(Term::Requirement(Subject::Unstated, tree))),
            Err(causes) if cause == syntax::NOT_JOINED => {
                let help = "a prerequisite line with commas or brackets stands alone, or is written `meets(\"…\")`";
                Err(vec![ConditionMistake::new(causes.join("; "), help)])
            }
            Err(_) => Err(vec![ConditionMistake::without_help(message)]),
        }
    }

    fn term(&self, written: WrittenTerm<'_>) -> Result<Term, ConditionMistake> {
        match written {
            WrittenTerm::Word(path) => {
                let (subject, word) = self.split(path)?;
                self.word(subject, word)
            }
            WrittenTerm::Phrase(words) if self.state.rulebook.is_some() => {
                self.call(Subject::Unstated, "meets", words)
            }
            WrittenTerm::Phrase(words) => Err(ConditionMistake::new(
                format!("`{words}` is not a condition: {}", syntax::NOT_JOINED),
                "a line of prerequisites needs a rulebook",
            )),
            WrittenTerm::Call { word, argument } => {
                let (subject, function) = self.split(word)?;
                self.call(subject, function, argument)
            }
            WrittenTerm::Comparison(left, comparison, right) => {
                self.comparison(left, comparison, right)
            }
        }
    }

    /// The subject and the word of `lamp.on`.
    fn split<'t>(&self, path: &'t str) -> Result<(Subject, &'t str), ConditionMistake> {
        let Some((id, word)) = path.rsplit_once('.') else { return Ok((Subject::Unstated, path)) };
        match self.subject(id) {
            Some(subject) => Ok((subject, word)),
            None => {
                let ids = self.state.all().map(|thing| self.state.id(thing));
                let message = format!("there is no room or thing with the id `{id}`");
                Err(ConditionMistake { message, help: suggestion(id, ids.chain(["actor"])) })
            }
        }
    }

    fn subject(&self, id: &str) -> Option<Subject> {
        if id == "actor" { Some(Subject::Actor) } else { self.state.find(id).map(Subject::Thing) }
    }

    fn requirement(&self, line: &str) -> Option<Rc<Tree>> {
        self.state.rulebook.as_ref()?.requirement(line).ok()
    }

    fn is_declared(&self, word: &str) -> bool {
        self.declared.is_none_or(|declared| declared.contains(word))
    }

    /// What a word means to the engine itself, if anything.
    fn built_in(&self, subject: Subject, word: &str) -> Option<Term> {
        if let Some(flag) = flag_named(word) {
            return Some(Term::Flag(subject, flag));
        }
        let word = if self.is_in_slot { word.to_lowercase() } else { word.to_owned() };
        if self.is_in_slot && subject == Subject::Unstated && word == "lender" {
            return Some(Term::Lender);
        }
        Relation::named(&word).map(|relation| Term::Relation(subject, relation))
    }

    fn word(&self, subject: Subject, word: &str) -> Result<Term, ConditionMistake> {
        match (self.built_in(subject, word), self.requirement(word)) {
            (Some(_), Some(_)) => Err(ConditionMistake::new(
                format!("`{word}` is both a flag and an entry of the rulebook"),
                format!("write `flag(\"{}\")` or `meets(\"{word}\")`", word.to_lowercase()),
            )),
            (Some(term), None) => Ok(term),
            (None, _) if word == "served" => Ok(Term::Served(subject)),
            (None, None) if word == "visited" && !self.state.is_a_declared_property(word) => {
                Ok(Term::Visited(subject))
            }
            (None, entry) if self.is_declared(word) => {
                Ok(Term::Property(subject, word.into(), entry))
            }
            (None, Some(entry)) => Ok(Term::Requirement(subject, entry)),
            (None, None) => Err(self.unknown_word(word)),
        }
    }

    fn unknown_word(&self, word: &str) -> ConditionMistake {
        // A word with a capital was meant for an entry, and the book can say which.
        if word.starts_with(char::is_uppercase)
            && let Some(book) = &self.state.rulebook
            && let Err(causes) = book.requirement(word)
            && let Some(cause) = causes.into_iter().next()
        {
            return ConditionMistake::without_help(cause);
        }
        let message = format!("`{word}` is neither a flag nor a property of anything");
        if reserved(word) == Some(Reserved::Field) {
            let help = "only a script can read that; for places, see `here`, `held` and `entered`";
            return ConditionMistake::new(message, help);
        }
        if !could_be_a_property(word) {
            return ConditionMistake::without_help(message);
        }
        let mut known: Vec<&str> = self.state.declared_properties().collect();
        known.push("visited");
        known.extend(all_flag_names().map(|name| name as &str));
        known.extend(RELATIONS.map(|(name, _)| name));
        match suggestion(word, known) {
            Some(help) => ConditionMistake::new(message, help),
            None => ConditionMistake::new(
                message,
                format!("declare it: `properties = {{ {word} = false }}`"),
            ),
        }
    }

    fn call(
        &self,
        subject: Subject,
        function: &str,
        argument: &str,
    ) -> Result<Term, ConditionMistake> {
        match (function, &self.state.rulebook) {
            ("flag", _) => self.built_in(subject, argument).ok_or_else(|| ConditionMistake {
                message: format!("there is no flag `{argument}`"),
                help: suggestion(argument, all_flag_names().map(|name| name as &str)),
            }),
            ("meets", Some(book)) => match book.requirement(argument) {
                Ok(tree) => Ok(Term::Requirement(subject, tree)),
                Err(causes) => Err(ConditionMistake::without_help(causes.join("; "))),
            },
            ("meets", None) => Err(ConditionMistake::new(
                "`meets` needs a rulebook".to_owned(),
                "name its folder under `[world]`: `rulebook = \"rules\"`",
            )),
            _ => Err(ConditionMistake::new(
                format!("a condition has no function `{function}`"),
                "expected `flag` or `meets`",
            )),
        }
    }

    fn comparison(
        &self,
        left: Operand<'_>,
        comparison: Comparison,
        right: Operand<'_>,
    ) -> Result<Term, ConditionMistake> {
        let sides = (self.side(left)?, self.side(right)?);
        let is_ordering = !matches!(comparison, Comparison::Equal | Comparison::Unequal);
        let may_be_a_number =
            |side: &Side| matches!(side, Side::Value(Value::Number(_)) | Side::Property(..));
        if is_ordering && !(may_be_a_number(&sides.0) && may_be_a_number(&sides.1)) {
            let message = format!("`{}` compares only numbers", comparison.sign());
            return Err(ConditionMistake::new(message, "for anything else, use `==` or `!=`"));
        }
        // `Dodge == true` would never hold, since what is on a sheet reads as a number.
        if let (Side::Property(_, word, Some(_)), other) | (other, Side::Property(_, word, Some(_))) =
            &sides
            && !self.is_declared(word)
            && !may_be_a_number(other)
        {
            let message = format!("`{word}` is compared as a number on a sheet");
            return Err(ConditionMistake::new(
                message,
                format!("to ask who has it, write `{word}` or `not {word}`"),
            ));
        }
        Ok(Term::Comparison(sides.0, comparison, sides.1))
    }

    fn side(&self, operand: Operand<'_>) -> Result<Side, ConditionMistake> {
        let path = match operand {
            Operand::Quoted(text) => return Ok(Side::Value(text.into())),
            Operand::Word("true") => return Ok(Side::Value(true.into())),
            Operand::Word("false") => return Ok(Side::Value(false.into())),
            Operand::Word("nil") => return Ok(Side::Value(Value::Nil)),
            Operand::Word(path) => path,
        };
        if let Some(number) = number(path) {
            return Ok(Side::Value(number.into()));
        }
        // An id means its thing, unless the world has a property of that name.
        let is_property = self.state.conditions.is_known_to_be_declared(path);
        if let Some(subject) = self.subject(path)
            && (subject == Subject::Actor || !is_property)
        {
            return Ok(Side::Thing(subject));
        }
        let (subject, word) = self.split(path)?;
        if self.built_in(subject, word).is_some() {
            let message = format!("`{word}` is not a property, so it cannot be compared");
            return Err(ConditionMistake::new(message, format!("write `{path}` or `not {path}`")));
        }
        let on_sheet = self.state.rulebook.as_ref().and_then(|book| book.number_named(word));
        if self.is_declared(word) || on_sheet.is_some() {
            return Ok(Side::Property(subject, word.into(), on_sheet));
        }
        let mut mistake = self.unknown_word(word);
        if subject == Subject::Unstated {
            let quote = format!("if it is text, write `\"{word}\"`");
            mistake.help = Some(match mistake.help {
                Some(help) => format!("{help} Or, {quote}"),
                None => quote,
            });
        }
        Err(mistake)
    }
}

fn could_be_a_property(word: &str) -> bool {
    word.starts_with(char::is_alphabetic)
        && word.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter))
        && !matches!(word, "true" | "false" | "nil")
}

/// Rust would also read `inf` and `nan`, which here are words.
fn number(word: &str) -> Option<f64> {
    word.parse().ok().filter(|number: &f64| number.is_finite())
}

/// The condition as a test of flags, if it only says that a thing has some and lacks others.
pub(super) fn as_filter(condition: &Condition) -> Option<Filter> {
    let parts = match condition {
        Logic::All(parts) => parts,
        other => std::slice::from_ref(other),
    };
    let flag = |part: &Condition| match part {
        Logic::Term(Term::Flag(Subject::Unstated, flag)) => Some(*flag),
        Logic::Term(Term::Relation(Subject::Unstated, Relation::Held)) => Some(Flags::HELD),
        Logic::Term(Term::Relation(Subject::Unstated, Relation::Carried)) => Some(Flags::CARRIED),
        Logic::Term(Term::Lender) => Some(Flags::LENDER),
        _ => None,
    };
    let (mut all, mut none) = (Flags::empty(), Flags::empty());
    for part in parts {
        match part {
            Logic::Not(inner) => none |= flag(inner)?,
            other => all |= flag(other)?,
        }
    }
    Some(Filter::is(all).but_not(none))
}
