//! Reading a number that may span several tokens: `-2`, `1,000`, `2.5`, `1/2`, `twenty-one`.
//!
//! Where a number could be misread, there is none, and so its requirement stays as text.

use super::spelled::Spelled;
use crate::names::numbers;
use crate::rules::tokens::{Class, Joint};

/// A game's fractions go no further than tenths, so a greater number after `/` is a second number.
const GREATEST_DIVISOR: f64 = 10.0;

const DASHES: &str = "-‐‑−–";
const FRACTIONS: [(&str, f64); 6] =
    [("½", 0.5), ("¼", 0.25), ("¾", 0.75), ("⅓", 1.0 / 3.0), ("⅔", 2.0 / 3.0), ("⅛", 0.125)];

/// How a number is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Notation {
    /// `5`, `5th`
    Digits,
    /// `five`, `fifth`
    Words,
    /// `5d6`, whose value is how many dice there are.
    Dice,
    /// `5k`, `5ft`: the letters may change what it is worth.
    WithUnit,
}

pub(super) struct WrittenNumber {
    pub value: f64,
    pub notation: Notation,
    /// The place after its last token.
    pub end: usize,
}

impl WrittenNumber {
    /// The number that begins at a token. Its sign is the token before.
    pub fn at(tokens: &Spelled, at: usize) -> Option<Self> {
        let class = tokens.get(at)?.class;
        if class != Class::Number && fraction_sign(tokens.word_at(at)).is_none() {
            return in_words(tokens, at);
        }
        if is_tied_to_number(tokens, at) {
            return None;
        }
        let mut numeral = in_digits(tokens, at)?;
        // What is left over makes a range or the like: `3-5`, `2,5`, `1:30`.
        let goes_on = (numeral.end..numeral.end + 2).any(|next| is_tied_to_number(tokens, next));
        if goes_on || has_dash_after(tokens, numeral.end - 1) || !numeral.value.is_finite() {
            return None;
        }
        if is_led_by(tokens, at, ".") {
            numeral.value = format!("0.{}", tokens.word_at(at)).parse().ok()?;
        } else if is_led_by(tokens, at, DASHES) {
            // Plain negation would make `-0` print with its sign.
            numeral.value = 0.0 - numeral.value;
        }
        Some(numeral)
    }
}

/// The value of `½` and its like, which are marks and not words.
pub(super) fn fraction_sign(word: &str) -> Option<f64> {
    FRACTIONS.iter().find(|(sign, _)| *sign == word).map(|&(_, value)| value)
}

fn in_words(tokens: &Spelled, at: usize) -> Option<WrittenNumber> {
    let value_at = |at| {
        let word = tokens.word_at(at);
        numbers::cardinal(word).or_else(|| numbers::ordinal(word))
    };
    let mut value = value_at(at)?;
    // The second half of `twenty-one` or `no-one` is no number of its own.
    if at > 0
        && (value_at(at - 1).is_some() || tokens[at].joint == Joint::Hyphen)
        && tokens.word_at(at - 1) != "level"
    {
        return None;
    }
    let mut end = at + 1;
    if let Some(units @ 1..10) = value_at(end)
        && value >= 20
    {
        value += units;
        end += 1;
    }
    Some(WrittenNumber { value: value as f64, notation: Notation::Words, end })
}

fn in_digits(tokens: &Spelled, at: usize) -> Option<WrittenNumber> {
    let word = tokens.word_at(at);
    let mut end = at + 1;
    if let Some(value) = fraction_sign(word) {
        return Some(WrittenNumber { value, notation: Notation::Digits, end });
    }
    let (digits, letters) = word.split_at(word.bytes().take_while(u8::is_ascii_digit).count());
    let mut value: f64 = digits.parse().ok()?;
    if !letters.is_empty() {
        let notation = if numbers::ordinal(word).is_some() {
            Notation::Digits
        } else if letters.strip_prefix('d').and_then(numbers::digits).is_some() {
            Notation::Dice
        } else {
            Notation::WithUnit
        };
        return Some(WrittenNumber { value, notation, end });
    }
    while let Some(group) = thousands_group(tokens, end) {
        value = value * 1000.0 + tokens.word_at(group).parse::<f64>().ok()?;
        end = group + 1;
    }
    if let Some(decimals) = digits_after(tokens, end, ".") {
        // `1.500` is fifteen hundred in much of the world.
        if decimals.len() == 3 && value > 0.0 {
            return None;
        }
        value = format!("{value}.{decimals}").parse().ok()?;
        end += 2;
    } else if let Some(divisor) = digits_after(tokens, end, "/⁄") {
        let divisor: f64 = divisor.parse().ok()?;
        // `1/2` is a fraction, but `6/1` and `15/20` are pairs of numbers.
        if value >= divisor || divisor > GREATEST_DIVISOR {
            return None;
        }
        value /= divisor;
        end += 2;
    } else if let Some(part) = fraction_sign(tokens.word_at(end)) {
        value += part;
        end += 1;
    }
    Some(WrittenNumber { value, notation: Notation::Digits, end })
}

/// The place of three more digits, as in `1,000`, `1 000` and `1'000`.
fn thousands_group(tokens: &Spelled, at: usize) -> Option<usize> {
    let group = if digits_after(tokens, at, ",").is_some() { at + 1 } else { at };
    let word = tokens.word_at(group);
    if word.len() != 3 || numbers::digits(word).is_none() || tokens[group].joint == Joint::Hyphen {
        return None;
    }
    Some(group)
}

/// The digits that follow one of some marks, with no space on either side of it.
fn digits_after<'a>(tokens: &'a Spelled, at: usize, marks: &str) -> Option<&'a str> {
    let (mark, next) = (tokens.get(at)?, tokens.get(at + 1)?);
    if !mark.is_any_of(marks) || mark.joint != Joint::Nothing || next.joint != Joint::Nothing {
        return None;
    }
    let word = tokens.word_at(at + 1);
    numbers::digits(word).map(|_| word)
}

/// Whether a token is digits that carry on from an earlier number.
fn is_tied_to_number(tokens: &Spelled, at: usize) -> bool {
    let is_number = |at: usize| tokens.get(at).is_some_and(|token| token.class == Class::Number);
    if at == 0 || !is_number(at) {
        return false;
    }
    if is_number(at - 1) {
        return true;
    }
    let mark = &tokens[at - 1];
    let is_tie =
        mark.is_any_of(DASHES) || (mark.is_any_of(",./⁄:—") && tokens[at].joint == Joint::Nothing);
    is_tie && at > 1 && is_number(at - 2)
}

/// Whether a mark belongs to the digits after it, and not to the word before: `Luck -2`, but not
/// `Luck - 2` or `Luck–2`.
fn is_led_by(tokens: &Spelled, at: usize, marks: &str) -> bool {
    let Some(mark) = tokens.before(at) else { return false };
    let follows_word =
        mark.joint == Joint::Nothing && tokens.before(at - 1).is_some_and(|one| !one.is_mark());
    mark.is_any_of(marks)
        && tokens[at].joint == Joint::Nothing
        && (!follows_word || mark.is_any_of("−"))
}

/// `8-` is eight or less, as `8+` is eight or more. A hyphen after a word is no token.
fn has_dash_after(tokens: &Spelled, at: usize) -> bool {
    let mut after = tokens.passage.text.get(tokens[at].span.end..).unwrap_or_default().chars();
    after.next().is_some_and(|mark| DASHES.contains(mark))
        && !after.next().is_some_and(char::is_alphanumeric)
        && numbers::digits(tokens.word_at(at)).is_some()
}

/// The number that one word gives, for counting options: `any two of`.
pub(super) fn count(word: &str) -> Option<usize> {
    numbers::digits(word).or_else(|| numbers::cardinal(word)).or_else(|| numbers::ordinal(word))
}
