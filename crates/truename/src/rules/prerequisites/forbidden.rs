//! Lists of what is forbidden, in words that no pattern explains.
//!
//! In `any race except Elf or Dwarf`, Dwarf is no option. The list stays in one requirement with
//! the words that forbid it, for a person to judge.

use super::line::Line;

impl Line<'_> {
    pub fn protect_forbidden(&mut self) {
        let mut at = 0;
        while at < self.tokens.len() {
            let mut end = at + 1;
            if self.forbids(at) {
                end = self.end_of_forbidden(end);
                self.protected[at..end].fill(true);
            }
            at = end;
        }
    }

    /// Whether a token forbids what follows it, and is not the start of a name such as *Never
    /// Yield*.
    fn forbids(&self, at: usize) -> bool {
        let previous = if at > 0 { self.tokens.word_at(at - 1) } else { "" };
        let is_negative = match self.tokens.word_at(at) {
            // A pattern reads `no Dodge or Cleave`.
            "no" | "not" => !(self.begins_name(at + 1) && (at == 0 || self.is_separator(at - 1))),
            "never" | "cannot" | "neither" | "none" | "without" | "except" | "excluding"
            | "but" => true,
            "than" => previous == "other",
            // The end of `can't` or `mustn't`.
            "t" => previous.ends_with('n'),
            _ => false,
        };
        is_negative && !self.protected[at] && !self.begins_name(at)
    }

    fn is_separator(&self, at: usize) -> bool {
        [";", ",", "or", "and"].iter().any(|word| self.is_at(at, word))
    }

    /// A list goes on past `or`, and past a comma or `and` that has like things on both sides.
    fn end_of_forbidden(&self, mut start: usize) -> usize {
        let length = self.tokens.len();
        let end_from = |start| (start..length).find(|&at| self.is_separator(at)).unwrap_or(length);
        let mut end = end_from(start);
        while let Some(next) = (end..length).find(|&at| !self.is_separator(at)) {
            let item = self.item(next..end_from(next));
            let is_alike = match self.kind_of(&item.reading) {
                _ if item.reading.minimum.is_some() => false,
                Some(_) => (start..end).any(|at| self.end_of_like_name(at, &item) == Some(end)),
                None => self.tokens[end - 1].has_capital() && self.tokens[next].has_capital(),
            };
            if self.is_at(end, ";") || !(is_alike || self.is_at(end, "or")) {
                break;
            }
            (start, end) = (next, item.places.end);
        }
        end
    }
}
