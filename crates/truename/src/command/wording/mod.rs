//! Wording: the one table of sentences that the engine says, which a game can override.
//!
//! A problem or a question picks a template by its id, and supplies the values for its
//! placeholders.
//!
//! ```text
//! NotFound { words: "key", searched: Inside(box) }
//! not-found-in    You see no "{words}" in {place}.  ->  You see no "key" in the box.
//! ```

mod explanation;
mod table;

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::{Choice, Flags, Object, Placement, Problem, Question, Searched, Wants, World, limits};

use crate::names::{Article, english, fold, join_list, list_names, numbers};

/// More choices than this are hard to read in a sentence, and are numbered, one to a line.
const MOST_INLINE: usize = 4;
/// More choices than this would scroll off a terminal of 24 rows, and are cut short.
const MOST_SHOWN: usize = 20;
/// A player's words are quoted back up to this many characters, which is a terminal's line.
const LONGEST_QUOTE: usize = 80;

/// Templates by id. A template is text with `{placeholders}`; `{{` and `}}` are braces.
///
/// ```
/// use truename::command::Wording;
///
/// let mut wording = Wording::english();
/// wording.set("empty", "Speak up!");
/// assert_eq!(wording.fill("empty", |_| None), "Speak up!");
/// ```
#[derive(Clone, Debug)]
pub struct Wording {
    templates: BTreeMap<Cow<'static, str>, Cow<'static, str>>,
}

impl Default for Wording {
    fn default() -> Self {
        Self::english()
    }
}

impl Wording {
    /// The stock wording.
    pub fn english() -> Self {
        Self {
            templates: table::ENGLISH.iter().map(|&(id, text)| (id.into(), text.into())).collect(),
        }
    }

    /// Replaces a template, or adds one of the game's own.
    pub fn set(
        &mut self,
        id: impl Into<Cow<'static, str>>,
        template: impl Into<Cow<'static, str>>,
    ) {
        self.templates.insert(id.into(), template.into());
    }

    /// The template with this id.
    pub fn get(&self, id: &str) -> Option<&str> {
        self.templates.get(id).map(AsRef::as_ref)
    }

    /// Every id and its template, in alphabetical order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.templates.iter().map(|(id, template)| (id.as_ref(), template.as_ref()))
    }

    /// [Expands](Self::expand) the template with this id. An unknown id stands for itself.
    #[doc(hidden)]
    pub fn fill(&self, id: &str, value: impl FnMut(&str) -> Option<String>) -> String {
        Self::expand(self.get(id).unwrap_or(id), value)
    }

    /// Replaces each placeholder with its value, from left to right. One with no value is left as
    /// it is. Values are never expanded in turn, so a player's words stay words.
    #[doc(hidden)]
    pub fn expand(template: &str, mut value: impl FnMut(&str) -> Option<String>) -> String {
        let mut text = String::with_capacity(template.len() + 32);
        let mut rest = template;
        while let Some(at) = rest.find(['{', '}']) {
            text.push_str(&rest[..at]);
            let (brace, after) = rest[at..].split_at(1);
            if brace == "{"
                && !after.starts_with('{')
                && let Some((name, after_placeholder)) = after.split_once('}')
                && let Some(value) = value(name)
            {
                text.push_str(&value);
                rest = after_placeholder;
            } else {
                // A doubled brace stands for one.
                text.push_str(brace);
                rest = after.strip_prefix(brace).unwrap_or(after);
            }
        }
        text + rest
    }

    /// The template with this id, with these values for its placeholders.
    fn with(&self, id: &str, values: &[(&str, &str)]) -> String {
        let value_of = |name: &str| {
            let &(_, value) = values.iter().find(|(known, _)| *known == name)?;
            Some(value.to_owned())
        };
        self.fill(id, value_of)
    }

    /// The reply to a problem.
    pub fn problem<W: World>(&self, world: &W, problem: &Problem<W::Id>) -> String {
        let plain = |id| self.with(id, &[]);
        let about = |id, words: &str| self.with(id, &[("words", &shorten(words))]);
        let limit = |id, limit: usize| self.with(id, &[("limit", &limit.to_string())]);
        match problem {
            Problem::LineTooLong => limit("line-too-long", limits::MOST_LINE_BYTES),
            Problem::TooManyWords => limit("too-many-words", limits::MOST_WORDS),
            Problem::TooManyCommands => limit("too-many-commands", limits::MOST_COMMANDS),
            Problem::TooTangled => plain("too-tangled"),
            Problem::Empty => plain("empty"),
            // Nobody took `the` for a verb.
            Problem::UnknownVerb { words } if opens_no_command(words) => plain("no-verb"),
            Problem::UnknownVerb { words } => about("unknown-verb", words),
            Problem::Unavailable { words } => about("unavailable", words),
            Problem::Negation => plain("negation"),
            Problem::Inquiry => plain("inquiry"),
            Problem::Leftover { words } => about("leftover", words),
            Problem::NotFound { words, searched } => self.not_found(world, words, *searched),
            Problem::Unimportant { words } => about("unimportant", words),
            Problem::Offer { command, cause } => {
                let offer = self.offer(command);
                match cause.as_deref() {
                    // These replies speak of the line as a whole, and would only be in the way.
                    None | Some(Problem::Inquiry | Problem::Empty) => offer,
                    Some(cause) => format!("{} {offer}", self.problem(world, cause)),
                }
            }
            Problem::AlreadyCorrected => plain("already-corrected"),
            Problem::PronounUnset { words } => about("pronoun-unset", words),
            Problem::TooFew { words, available } => {
                let id = match available {
                    0 => "too-few-none",
                    1 => "too-few-one",
                    _ => "too-few",
                };
                self.with(id, &[("words", &shorten(words)), ("count", &numbers::spell(*available))])
            }
            Problem::NotTwo { available } => {
                self.with("not-two", &[("count", &numbers::spell(*available))])
            }
            Problem::NotCarried => plain("not-carried"),
            Problem::Zero => plain("zero"),
            Problem::NothingToActOn => plain("nothing-to-act-on"),
            Problem::OnlyOne { words } => about("only-one", words),
            Problem::NotADirection { words } => about("not-a-direction", words),
            Problem::NotANumber { words } => about("not-a-number", words),
            Problem::UnknownSwitch { words } => about("unknown-switch", words),
            Problem::Rejected { reason } => reason.clone(),
            Problem::NotAChoice { words } => about("not-a-choice", words),
            Problem::NothingToRepeat => plain("nothing-to-repeat"),
            Problem::NothingToCorrect => plain("nothing-to-correct"),
            Problem::OutOfScope => plain("out-of-scope"),
            Problem::StepUnavailable { words } => about("step-unavailable", words),
        }
    }

    /// The question that offers a command. It is never cut short.
    pub fn offer(&self, command: &str) -> String {
        self.with("suggestion", &[("words", command)])
    }

    /// What is said before a call whose command was [repaired](super::Call::read_as).
    pub fn read_as(&self, command: &str) -> String {
        self.with("read-as", &[("words", &shorten(command))])
    }

    fn not_found<W: World>(&self, world: &W, words: &str, searched: Searched<W::Id>) -> String {
        let (id, place) = match searched {
            Searched::Nearby => ("not-found", None),
            Searched::Carried => ("not-found-carried", None),
            Searched::Listed => ("not-found-listed", None),
            // The place is the room, which is just `here`.
            Searched::Inside(place) if world.location(place).is_none() => ("not-found", None),
            Searched::Inside(place)
                if world.flags(place).intersects(Flags::SUPPORTER | Flags::PERSON) =>
            {
                ("not-found-on", Some(place))
            }
            Searched::Beside(Placement::Behind, place) => ("not-found-behind", Some(place)),
            Searched::Beside(_, place) => ("not-found-under", Some(place)),
            Searched::Inside(place) => ("not-found-in", Some(place)),
        };
        let place = place.map(|place| world.name(place).definite()).unwrap_or_default();
        self.with(id, &[("words", &shorten(words)), ("place", &place)])
    }

    /// A question as it is put to the player.
    pub fn question<W: World>(&self, world: &W, question: &Question<W::Id>) -> String {
        let (verb, before, link, wants) = match question {
            Question::Which { choices } => return self.which(choices),
            Question::Missing { verb, before, link, wants } => (verb, before, link, wants),
        };
        let names = before
            .iter()
            .filter_map(Object::thing)
            .map(|thing| (world.name(thing), Article::Definite, ""));
        let mut action = vec![verb.clone(), list_names(names)];
        action.extend(before.iter().filter_map(Object::text).map(shorten).chain(link.clone()));
        action.retain(|part| !part.is_empty());
        let id = match wants {
            Wants::Thing | Wants::Text => "missing",
            Wants::Person => "missing-person",
            Wants::Place => "missing-place",
            Wants::Direction => "missing-direction",
            Wants::Number => "missing-number",
        };
        self.with(id, &[("action", &action.join(" "))])
    }

    fn which<Id>(&self, choices: &[Choice<Id>]) -> String {
        let labels: Vec<&str> =
            choices.iter().take(MOST_SHOWN).map(|choice| choice.label.as_str()).collect();
        if labels.len() <= MOST_INLINE {
            return self.with("which", &[("choices", &join_list(&labels, "or"))]);
        }
        // A number that is in a name means the name, so such a list is not numbered.
        let numbered =
            !labels.iter().any(|label| label.contains(|letter: char| letter.is_ascii_digit()));
        let mut lines = Vec::new();
        for (label, number) in labels.iter().zip(1..) {
            lines.push(if numbered {
                format!("  {number}. {label}")
            } else {
                format!("  {label}")
            });
        }
        let unshown = choices.len() - labels.len();
        if unshown > 0 {
            lines.push(self.with("which-more", &[("count", &unshown.to_string())]));
        }
        self.with("which-list", &[("choices", &lines.join("\n"))])
    }
}

fn opens_no_command(word: &str) -> bool {
    let word = fold(word);
    english::function(&word).is_some()
        || english::phrase_length(english::REMARKS, &[&word]).is_some()
}

fn shorten(words: &str) -> String {
    match words.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => format!("{}…", &words[..end]),
        None => words.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_not_expanded_again() {
        let value = |name: &str| if name == "said" { Some("{said}".to_owned()) } else { None };
        assert_eq!(Wording::expand("{{{said}}} {other} {", value), "{{said}} {other} {");
    }
}
