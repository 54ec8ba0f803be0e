//! The words before a noun that say which and how many.
//!
//! They are taken one at a time, and each is accepted only if those before it leave room for it.
//! The binder tries a noun after each, since `first` may be the start of `first aid kit`.
//!
//! ```text
//! the first two of my  ->  ordinal 1, count 2, owned by the actor
//! ```

use std::ops::Range;

use super::Tokens;
use crate::command::Filter;
use crate::names::english::{self, Function};
use crate::names::{Pronoun, numbers};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Quantity {
    /// The noun's own number decides.
    #[default]
    Unstated,
    Any,
    All,
    Both,
    Count(usize),
    /// Digits, which count a plural but pick from a singular: `2 swords`, `2 sword`.
    Digits(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ordinal {
    /// From 1.
    Nth(usize),
    Last,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Owner {
    Actor,
    Pronoun(Pronoun),
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Determiners {
    pub quantity: Quantity,
    pub ordinal: Option<Ordinal>,
    pub owner: Option<Owner>,
    /// `the other glove`: not the one last mentioned.
    pub other: bool,
    /// `this glove`: the one last mentioned, if that is one.
    pub points: bool,
    /// From a trailing `that is open`.
    pub state: Option<Filter>,
    /// Whether there has been a `the` since the last `of`.
    article: bool,
}

impl Determiners {
    /// Takes one more determiner from the start of `span`, and returns where it ends.
    pub(crate) fn take(&mut self, tokens: &Tokens<'_>, span: Range<usize>) -> Option<usize> {
        let at = span.start;
        let token = tokens.list[span.clone()].first()?;
        let unquantified = self.quantity == Quantity::Unstated;
        match token.function {
            Some(Function::The) if !self.article => self.article = true,
            Some(Function::Pointer(_)) if !self.article => {
                (self.article, self.points) = (true, true)
            }
            Some(Function::Any) if unquantified && !self.article => self.quantity = Quantity::Any,
            Some(Function::All) if unquantified => self.quantity = Quantity::All,
            Some(Function::Both) if unquantified => self.quantity = Quantity::Both,
            Some(Function::Other) if !self.other => self.other = true,
            Some(Function::Last) if self.ordinal.is_none() => self.ordinal = Some(Ordinal::Last),
            Some(Function::My) if self.owner.is_none() => self.owner = Some(Owner::Actor),
            Some(Function::Whose(whose) | Function::Pronoun(whose @ Pronoun::She))
                if self.owner.is_none() =>
            {
                self.owner = Some(Owner::Pronoun(whose));
            }
            // `a couple of the`, `any of my`. After `of`, digits can only be a count.
            Some(Function::Of) if self.picks() && tokens.function(at - 1) != token.function => {
                self.article = false;
                self.quantity = match self.quantity {
                    Quantity::Any => Quantity::Count(1),
                    Quantity::Digits(count) => Quantity::Count(count),
                    other => other,
                };
            }
            None if unquantified && english::is_remainder(tokens.word(at)) => {
                (self.other, self.quantity) = (true, Quantity::All);
            }
            None | Some(Function::One) => return self.take_number(tokens, span),
            _ => return None,
        }
        Some(at + 1)
    }

    /// Whether the determiners choose among things by themselves, as `the second` and `two` do.
    pub(crate) fn picks(&self) -> bool {
        self.quantity != Quantity::Unstated || self.ordinal.is_some()
    }

    /// The one place in a list that they name, where nothing can be counted: `2 box` is the second
    /// box.
    pub(crate) fn as_ordinal(&self) -> Option<Ordinal> {
        match self.quantity {
            Quantity::Digits(place) => Some(Ordinal::Nth(place)),
            _ => self.ordinal,
        }
    }

    fn take_number(&mut self, tokens: &Tokens<'_>, span: Range<usize>) -> Option<usize> {
        let (numeral, end) = numeral(tokens, span.clone())?;
        let countable = matches!(self.quantity, Quantity::Unstated | Quantity::Any | Quantity::All);
        match numeral {
            Numeral::Digits(place) if tokens.list[span.start].dotted && self.ordinal.is_none() => {
                self.ordinal = Some(Ordinal::Nth(place));
            }
            Numeral::Ordinal(place) if self.ordinal.is_none() => {
                self.ordinal = Some(Ordinal::Nth(place))
            }
            Numeral::Digits(number) if !self.picks() => self.quantity = Quantity::Digits(number),
            Numeral::Digits(count) | Numeral::Cardinal(count) if countable => {
                self.quantity = Quantity::Count(count);
            }
            _ => return None,
        }
        Some(end)
    }
}

pub(crate) enum Numeral {
    Digits(usize),
    Cardinal(usize),
    Ordinal(usize),
}

/// The number that opens `span`, and where it ends: `7`, `7th`, `twenty-one`, `two dozen`.
pub(crate) fn numeral(tokens: &Tokens<'_>, span: Range<usize>) -> Option<(Numeral, usize)> {
    let (first, next) = (tokens.word(span.start), span.start + 1);
    if first == "former" {
        return Some((Numeral::Ordinal(1), next));
    }
    if !tokens.list[span.start].is_numeral {
        return None;
    }
    if let Some(number) = numbers::digits(first) {
        return Some((Numeral::Digits(number), next));
    }
    if let Some(place) = numbers::ordinal(first) {
        return Some((Numeral::Ordinal(place), next));
    }
    let number = numbers::cardinal(first)?;
    let second = if next < span.end { tokens.word(next) } else { "" };
    let is_tens = number >= 20 && number % 10 == 0;
    Some(match (numbers::cardinal(second), numbers::ordinal(second)) {
        (Some(units @ 1..=9), _) if is_tens => (Numeral::Cardinal(number + units), next + 1),
        (_, Some(units @ 1..=9)) if is_tens => (Numeral::Ordinal(number + units), next + 1),
        (Some(lot), _) if matches!(second, "dozen" | "hundred") => {
            (Numeral::Cardinal(number * lot), next + 1)
        }
        _ => (Numeral::Cardinal(number), next),
    })
}
