//! Splitting a line at its semicolons, commas, `or`s and `and`s, loosest first.

use std::ops::Range;

use super::numeral::{Numeral, count};
use super::share::RankOffer;
use super::spelled::Spelled;
use super::{DEEPEST_BRACKET, PrerequisiteParser, TooBig, Tree};
use crate::names::english::is_comparative;
use crate::rules::tokens::{Class, Joint, Tokens};
use crate::rules::{Origin, Role};

pub(super) type Places = Range<usize>;

pub(super) struct Line<'a> {
    pub parser: &'a PrerequisiteParser<'a>,
    pub tokens: &'a Spelled<'a>,
    pub from: Origin<'a>,
    /// How many brackets each token is in, counting the brackets themselves.
    pub depths: Vec<usize>,
    pub is_all_italic: bool,
    /// Tokens at which the line is never split.
    pub protected: Vec<bool>,
    /// Tokens that only go with a joining word: the `and/` before `or`, the brackets round `(or B)`,
    /// and each `as` of `as well as`.
    spare: Vec<bool>,
}

impl<'a> Line<'a> {
    pub fn new(
        parser: &'a PrerequisiteParser<'a>,
        tokens: &'a Spelled<'a>,
        from: Origin<'a>,
    ) -> Result<Self, TooBig> {
        let (mut depths, mut spare) = (bracket_depths(tokens)?, vec![false; tokens.len()]);
        for at in (1..tokens.len()).filter(|&at| tokens.word_at(at) == "or") {
            if at > 1 && tokens.word_at(at - 2) == "and" && tokens[at - 1].is_any_of("/") {
                spare[at - 2..at].fill(true);
            } else if tokens[at - 1].is_any_of("(")
                && depths[at] == 1
                && !parser.book.lexicon.matches(tokens, at + 1).is_empty()
                && let Some(close) =
                    (at..tokens.len()).find(|&at| depths[at] == 1 && tokens[at].is_any_of(")"))
            {
                depths[at - 1..=close].iter_mut().for_each(|depth| *depth -= 1);
                (spare[at - 1], spare[close]) = (true, true);
            }
        }
        for at in (1..tokens.len()).filter(|&at| tokens.word_at(at) == "well") {
            if tokens.word_at(at - 1) == "as" && tokens.word_at(at + 1) == "as" && depths[at] == 0 {
                (spare[at - 1], spare[at + 1]) = (true, true);
            }
        }
        // Italics that began before the line, or that hold a list, mark no one name.
        let is_all_italic = tokens.iter().all(|token| token.run.italic || token.is_mark())
            && tokens.iter().any(|token| token.is_any_of(",;") || token.stretch == 0);
        let protected = depths.iter().map(|&depth| depth > 0).collect();
        let mut line = Self { parser, tokens, from, depths, is_all_italic, protected, spare };
        (0..tokens.len()).for_each(|at| line.protect_from(at));
        line.protect_forbidden();
        Ok(line)
    }

    fn protect_from(&mut self, at: usize) {
        let (tokens, token) = (self.tokens, &self.tokens[at]);
        if let Some(&(end, _)) = self.parser.book.lexicon.matches(tokens, at).first() {
            self.protected[at + 1..end].fill(true);
        }
        let is_styled = matches!(token.run.role, Role::Marked(_))
            || (token.run.italic
                && !self.is_all_italic
                && tokens.get(at + 1).is_some_and(|next| next.stretch == token.stretch));
        let is_comparison = tokens.word_at(at) == "or"
            && is_comparative(tokens.word_at(at + 1))
            && (tokens.get(at + 2).is_none_or(|next| next.is_mark())
                || tokens.joins_items(at + 2)
                || (at > 0
                    && (tokens[at - 1].class == Class::Number
                        || Numeral::at(tokens, at - 1).is_some())));
        let is_in_number = token.is_any_of(",")
            && tokens
                .get(at + 1)
                .is_some_and(|next| next.class == Class::Number && next.joint == Joint::Nothing)
            && tokens.before(at).is_some_and(|previous| previous.class == Class::Number);
        self.protected[at] |=
            is_styled || is_comparison || is_in_number || token.joint == Joint::Hyphen;
    }

    pub fn tree(&self) -> Option<Tree> {
        let end = self.tokens.len() - usize::from(self.tokens.last()?.is_any_of("."));
        let words = self
            .tokens
            .iter()
            .enumerate()
            .filter(|(_, token)| !token.is_mark() || token.is_opaque());
        let words: Vec<&str> = words.map(|(at, _)| self.tokens.word_at(at)).take(3).collect();
        if matches!(words[..], [] | ["none"] | ["n", "a"]) {
            return None;
        }
        let clauses = self.split(0..end, ";");
        let is_one_of_several = clauses.len() > 1;
        let mut parts: Vec<Tree> = Vec::new();
        for clause in clauses {
            // `A, B; or C, D` offers two ways.
            match self.after(clause.clone(), "or").filter(|_| !parts.is_empty()) {
                Some(rest) => {
                    let ways = [Tree::all(parts), self.clause(rest, true)];
                    parts =
                        Tree::any(1, ways.into_iter().flatten().collect()).into_iter().collect();
                }
                None => parts.extend(self.clause(clause, is_one_of_several)),
            }
        }
        Tree::all(parts)
    }

    pub fn is_at(&self, at: usize, word: &str) -> bool {
        let own = self.tokens.word_at(at);
        let means_and = own == "&" || (own == "well" && at > 0 && self.spare[at - 1]);
        (own == word || (means_and && word == "and")) && !self.protected[at] && !self.spare[at]
    }

    pub fn split(&self, places: Places, separator: &str) -> Vec<Places> {
        let cuts = places.clone().filter(|&at| self.is_at(at, separator)).chain([places.end]);
        let mut start = places.start;
        let pieces = cuts.map(|cut| std::mem::replace(&mut start, cut + 1)..cut);
        pieces.map(|piece| self.trimmed(piece)).filter(|piece| !piece.is_empty()).collect()
    }

    /// A piece without the spare tokens at its ends.
    fn trimmed(&self, piece: Places) -> Places {
        let mut kept = piece.filter(|&at| !self.spare[at]);
        let Some(first) = kept.next() else { return 0..0 };
        first..kept.next_back().unwrap_or(first) + 1
    }

    /// What follows a word, if the piece begins with it and has more.
    fn after(&self, piece: Places, word: &str) -> Option<Places> {
        (piece.len() > 1 && self.is_at(piece.start, word))
            .then(|| self.trimmed(piece.start + 1..piece.end))
    }

    /// The count and the rest of `any two of…` or `either…`.
    fn counted(&self, piece: Places) -> Option<(usize, Places)> {
        let skip = |piece: Places, word| self.after(piece.clone(), word).unwrap_or(piece);
        if let Some(rest) = self.after(piece.clone(), "either") {
            return Some((1, rest));
        }
        let start = piece.start;
        let rest = ["any", "at", "least"].into_iter().fold(piece, skip);
        let (count, rest) = match count(self.tokens.word_at(rest.start)) {
            Some(count) => (count, rest.start + 1..rest.end),
            None => (rest.start > start).then_some((1, rest))?,
        };
        let rest = self.after(rest, "of")?;
        let listed = self.after(rest.clone(), "the").and_then(|rest| self.after(rest, "following"));
        Some((count, skip(listed.unwrap_or(rest), ":")))
    }

    /// The rank's words and the rest of `trained in either…` or `expert in one of…`.
    fn rank_before_count(&self, piece: Places) -> Option<(RankOffer, Places)> {
        let rest = self.after(self.rank_end(piece.start)?..piece.end, "in")?;
        self.counted(rest.clone())?;
        let opening = (piece.start..rest.start).collect();
        Some((RankOffer { opening, kind: None, is_in_list: true }, rest))
    }

    fn clause(&self, clause: Places, is_one_of_several: bool) -> Option<Tree> {
        // `A and either B or C` reads as if it had a comma.
        let before_choice = |piece: Places| {
            let after = |at: usize| self.trimmed(at + 1..piece.end);
            let is_cut = |&at: &usize| self.is_at(at, "and") && self.counted(after(at)).is_some();
            match piece.clone().find(is_cut) {
                Some(cut) => [self.trimmed(piece.start..cut), after(cut)],
                None => [piece, 0..0],
            }
        };
        let pieces = self.split(clause, ",").into_iter().flat_map(before_choice);
        let pieces: Vec<Places> = pieces.filter(|piece| !piece.is_empty()).collect();
        let mut parts = Vec::new();
        let mut waiting: Vec<Places> = Vec::new();
        let mut offer = None;
        let ends_in_and = pieces.last().is_some_and(|last| self.is_at(last.start, "and"));
        let single = |piece: Places, offer: &mut Option<RankOffer>| {
            // Only `expert in A, B, and C` shows that a mere comma carries a rank on.
            if let Some(offer) = offer {
                offer.is_in_list = ends_in_and && self.tokens[piece.start].has_capital();
            }
            self.choice(1, &[piece], offer)
        };
        let mut at = 0;
        while let Some(piece) = pieces.get(at) {
            let (mut own_offer, rest) = self.rank_before_count(piece.clone()).unzip();
            let rest = rest.unwrap_or(piece.clone());
            let counted = self.counted(rest).and_then(|(count, first)| {
                let is_last = |piece: &Places| piece.clone().any(|at| self.is_at(at, "or"));
                let end = pieces[at..]
                    .iter()
                    .position(is_last)
                    .map_or(pieces.len(), |last| at + last + 1);
                let options = [&[first], &pieces[at + 1..end]].concat();
                let options = options
                    .into_iter()
                    .map(|piece| self.after(piece.clone(), "and").unwrap_or(piece));
                let options: Vec<Places> =
                    options.flat_map(|piece| self.split(piece, "or")).collect();
                (options.len() > 1).then_some((count, options, end))
            });
            if counted.is_none() {
                own_offer = None;
            }
            let choice = counted.or_else(|| {
                let options =
                    self.list_ending_at(piece.clone(), &mut waiting, is_one_of_several)?;
                Some((1, options, at + 1))
            });
            match choice {
                Some((count, options, end)) => {
                    parts.extend(waiting.drain(..).filter_map(|piece| single(piece, &mut offer)));
                    if let Some(offer) = &mut offer {
                        offer.is_in_list = self.tokens[options[0].start].has_capital();
                    }
                    offer = own_offer.or(offer);
                    parts.extend(self.choice(count, &options, &mut offer));
                    at = end;
                }
                None => {
                    waiting.push(self.after(piece.clone(), "and").unwrap_or(piece.clone()));
                    at += 1;
                }
            }
        }
        parts.extend(waiting.into_iter().filter_map(|piece| single(piece, &mut offer)));
        Tree::all(parts)
    }

    /// If a piece ends a list of options, takes the rest of that list from the pieces before it.
    fn list_ending_at(
        &self,
        piece: Places,
        before: &mut Vec<Places>,
        is_one_of_several: bool,
    ) -> Option<Vec<Places>> {
        if before.is_empty() || !piece.clone().any(|at| self.is_at(at, "or")) {
            return None;
        }
        let last = self.after(piece.clone(), "or");
        let has_last_comma = last.is_some();
        before.push(last.unwrap_or(piece));
        let start = match self.start_of_ranked_list(before, has_last_comma) {
            Some(start) => start,
            None if !has_last_comma => {
                before.pop();
                return None;
            }
            None if is_one_of_several => 0,
            None => self.start_of_list(before),
        };
        Some(before.split_off(start))
    }
}

/// A bracket that is never closed protects nothing.
fn bracket_depths(tokens: &Tokens) -> Result<Vec<usize>, TooBig> {
    let mut depths = vec![0; tokens.len()];
    let mut open = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        if token.is_any_of("([") {
            open.push(at);
            if open.len() > DEEPEST_BRACKET {
                return Err(TooBig::Nesting);
            }
        } else if let Some(start) = open.pop_if(|_| token.is_any_of(")]")) {
            depths[start..=at].iter_mut().for_each(|depth| *depth += 1);
        }
    }
    Ok(depths)
}
