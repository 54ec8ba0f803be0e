//! Finding the verb at a place in the line.
//!
//! A name must be followed by a space, so `n.n` would name nothing. The line is therefore
//! identified twice, whole and cut at its first chain mark, and the longer name wins. Failing both,
//! the first word may be one that only rules know, as `slip` is in `slip _ in _`.

use crate::command::grammar::Shape;
use crate::command::scene::Scene;
use crate::command::sets::Form;
use crate::command::{Identified, World, limits};
use crate::names::{WordKind, collapse_spaces, fold, words};

/// The verb that some text begins with. Offsets count from the start of the line.
pub(crate) enum Verb<'a, Id, A> {
    Named(Identified<'a, Id, A>),
    /// A word that only rules know.
    RuleOnly {
        name: String,
        rest: usize,
        forms: &'a [Form],
    },
}

impl<'a, W: World, A> Scene<'a, W, A> {
    /// The verb at `at`: the longest name, whether or not chain punctuation cuts it short.
    pub(crate) fn verb_at(&self, text: &str, at: usize) -> Option<Verb<'a, W::Id, A>> {
        let line = &text[at..];
        let whole = self.identify_spaced(line);
        let cut = chain_mark(line).and_then(|end| self.identify_spaced(&line[..end]));
        if let Some(found) = cut.into_iter().chain(whole).max_by_key(|found| found.rest) {
            return Some(Verb::Named(Identified { rest: at + found.rest, ..found }));
        }
        let word = words(line).next().filter(|word| word.kind == WordKind::Plain)?;
        let name = fold(&line[word.span.clone()]);
        let forms = self.commands.merged.rule_only_forms(&name)?;
        Some(Verb::RuleOnly { name, rest: at + word.span.end, forms })
    }

    /// Whether there is a verb at a byte of `text`.
    pub(crate) fn has_verb_at(&self, text: &str, at: usize) -> bool {
        self.verb_at(text, at).is_some()
    }

    /// Whether some words begin with a verb.
    pub(crate) fn is_verb(&self, words: &str) -> bool {
        self.has_verb_at(words, 0)
    }

    /// The verb that `text` would have if its words up to `end` were `name`.
    pub(crate) fn verb_spelled_out(
        &self,
        text: &str,
        end: usize,
        name: &str,
    ) -> Option<Verb<'a, W::Id, A>> {
        let mut verb = self.verb_at(&[name, &text[end..]].concat(), 0)?;
        let (Verb::Named(Identified { rest, .. }) | Verb::RuleOnly { rest, .. }) = &mut verb;
        *rest = end + rest.saturating_sub(name.len());
        Some(verb)
    }

    /// Whether a folded word could be an abbreviation.
    pub(crate) fn begins_a_verb(&self, word: &str) -> bool {
        let mut names = self.commands.merged.index().public_names();
        word.len() > 1 && names.any(|named| named.name.starts_with(word))
    }

    /// The forms of every verb in some text, wherever it stands.
    pub(crate) fn forms_in(&self, text: &str) -> Vec<&'a Form> {
        let merged = &*self.commands.merged;
        let mut forms = Vec::new();
        for word in words(text).take(limits::MOST_WORDS) {
            forms.extend(match self.verb_at(text, word.span.start) {
                Some(Verb::Named(found)) => merged.forms(found.commands[0].entry, found.name),
                Some(Verb::RuleOnly { forms, .. }) => forms,
                None => &[],
            });
        }
        forms
    }

    /// The host's lists that any verb in some text looks in.
    pub(crate) fn lists_in(&self, text: &str) -> Vec<&'a str> {
        let merged = &*self.commands.merged;
        if merged.index().has_lists { merged.lists_of(self.forms_in(text)) } else { Vec::new() }
    }

    /// The identifier sees single spaces, but free text keeps what was typed.
    fn identify_spaced(&self, line: &str) -> Option<Identified<'a, W::Id, A>> {
        if !line.contains("  ") {
            return self.identify(line);
        }
        let collapsed = collapse_spaces(line);
        let found = self.identify(&collapsed)?;
        // The name ends after as many letters of the line as it has.
        let letters =
            collapsed[..found.rest].chars().filter(|letter| !letter.is_whitespace()).count();
        let typed = line.char_indices().filter(|(_, letter)| !letter.is_whitespace());
        let rest = match typed.take(letters).last() {
            Some((at, letter)) => at + letter.len_utf8(),
            None => 0,
        };
        Some(Identified { rest, ..found })
    }

    /// Whether the verb is a whole command with nothing after it.
    pub(crate) fn stands_alone(&self, verb: &Verb<'a, W::Id, A>) -> bool {
        let alone = |forms: &[Form]| {
            forms.iter().any(|form| form.shape == Shape::Alone && form.particles.is_empty())
        };
        let merged = &self.commands.merged;
        match verb {
            Verb::RuleOnly { forms, .. } => alone(forms),
            Verb::Named(found) => found.commands.iter().any(|command| {
                command.command().sentence().is_none()
                    || alone(merged.forms(command.entry, found.name))
            }),
        }
    }
}

impl<Id: Copy, A> Verb<'_, Id, A> {
    /// Whether it takes the rest of the line, so that nothing can be chained after it.
    pub(crate) fn takes_the_line(&self) -> bool {
        matches!(self, Self::Named(found)
            if found.commands.iter().any(|found| found.command().sentence().is_none()))
    }
}

/// Where the first mark or word that could end a command stands, unless it opens the line.
fn chain_mark(line: &str) -> Option<usize> {
    let bytes = line.as_bytes();
    let has_word = |at: usize, word: &[u8]| {
        bytes.get(at..at + word.len()).is_some_and(|found| found.eq_ignore_ascii_case(word))
    };
    (1..bytes.len()).find(|&at| match bytes[at] {
        b'.' | b';' | b'!' | b'?' | b',' | b'"' => true,
        // The usual case, which is spared the tests below.
        b'a'..=b'z' => false,
        b' ' => has_word(at, b" then ") || has_word(at, b" and "),
        other => {
            !other.is_ascii() && line.get(at..).is_some_and(|rest| rest.starts_with(['…', '“']))
        }
    })
}
