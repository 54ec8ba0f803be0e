//! Splitting a line at its semicolons, commas, `or`s and `and`s, loosest first.

use std::ops::Range;

use super::leaf::Item;
use super::pattern::number;
use super::{DEEPEST_BRACKET, PrerequisiteParser, TooBig, Tree};
use crate::names::english::is_comparative;
use crate::rules::tokens::{Class, Joint, Tokens};
use crate::rules::{Origin, Resolution, Role};

type Places = Range<usize>;

pub(super) struct Line<'a> {
    pub parser: &'a PrerequisiteParser<'a>,
    pub tokens: &'a Tokens<'a>,
    pub from: Origin<'a>,
    /// How many brackets each token is in, counting the brackets themselves.
    pub depths: Vec<usize>,
    pub is_all_italic: bool,
    span: Range<usize>,
    /// Tokens at which the line is never split.
    protected: Vec<bool>,
    /// Tokens that only go with an `or`: the `and/` before one, or the brackets round `(or B)`.
    spare: Vec<bool>,
}

impl<'a> Line<'a> {
    pub fn new(
        parser: &'a PrerequisiteParser<'a>,
        tokens: &'a Tokens<'a>,
        span: Range<usize>,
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
        // Italics that began before the line, or that hold a list, mark no one name.
        let is_all_italic = tokens.iter().all(|token| token.run.italic || token.is_mark())
            && tokens.iter().any(|token| token.is_any_of(",;") || token.stretch == 0);
        let protected = depths.iter().map(|&depth| depth > 0).collect();
        let mut line = Self { parser, tokens, from, depths, is_all_italic, span, protected, spare };
        (0..tokens.len()).for_each(|at| line.protect_from(at));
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
                || (at > 0 && number(tokens.word_at(at - 1)).is_some()));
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

    fn is_at(&self, at: usize, word: &str) -> bool {
        let own = self.tokens.word_at(at);
        (own == word || (own, word) == ("&", "and")) && !self.protected[at] && !self.spare[at]
    }

    fn split(&self, places: Places, separator: &str) -> Vec<Places> {
        let cuts = places.clone().filter(|&at| self.is_at(at, separator)).chain([places.end]);
        let mut start = places.start;
        let pieces = cuts.map(|cut| std::mem::replace(&mut start, cut + 1)..cut);
        let trimmed = |piece: Places| {
            let mut kept = piece.filter(|&at| !self.spare[at]);
            let first = kept.next()?;
            Some(first..kept.next_back().unwrap_or(first) + 1)
        };
        pieces.filter_map(trimmed).collect()
    }

    /// What follows a word, if the piece begins with it and has more.
    fn after(&self, piece: Places, word: &str) -> Option<Places> {
        (piece.len() > 1 && self.is_at(piece.start, word)).then(|| piece.start + 1..piece.end)
    }

    /// The count and the rest of `any two of…` or `either…`.
    fn counted(&self, piece: Places) -> Option<(usize, Places)> {
        let skip = |piece: Places, word| self.after(piece.clone(), word).unwrap_or(piece);
        if let Some(rest) = self.after(piece.clone(), "either") {
            return Some((1, rest));
        }
        let start = piece.start;
        let rest = ["any", "at", "least"].into_iter().fold(piece, skip);
        let (count, rest) = match number(self.tokens.word_at(rest.start)) {
            Some(count) => (count, rest.start + 1..rest.end),
            None => (rest.start > start).then_some((1, rest))?,
        };
        let rest = self.after(rest, "of")?;
        let listed = self.after(rest.clone(), "the").and_then(|rest| self.after(rest, "following"));
        Some((count, skip(listed.unwrap_or(rest), ":")))
    }

    fn clause(&self, clause: Places, is_one_of_several: bool) -> Option<Tree> {
        // `A and either B or C` reads as if it had a comma.
        let before_choice = |piece: Places| {
            let is_cut =
                |&at: &usize| self.is_at(at, "and") && self.counted(at + 1..piece.end).is_some();
            match piece.clone().find(is_cut) {
                Some(cut) => [piece.start..cut, cut + 1..piece.end],
                None => [piece, 0..0],
            }
        };
        let pieces = self.split(clause, ",").into_iter().flat_map(before_choice);
        let pieces: Vec<Places> = pieces.filter(|piece| !piece.is_empty()).collect();
        let mut parts = Vec::new();
        let mut waiting: Vec<Places> = Vec::new();
        let mut at = 0;
        while let Some(piece) = pieces.get(at) {
            let counted = self.counted(piece.clone()).and_then(|(count, first)| {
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
            let choice = counted.or_else(|| {
                let last = self.after(piece.clone(), "or").filter(|_| !waiting.is_empty())?;
                waiting.push(last);
                let start = if is_one_of_several { 0 } else { self.start_of_list(&waiting) };
                Some((1, waiting.split_off(start), at + 1))
            });
            match choice {
                Some((count, options, end)) => {
                    parts.extend(waiting.drain(..).filter_map(|piece| self.choice(1, &[piece])));
                    parts.extend(self.choice(count, &options));
                    at = end;
                }
                None => {
                    waiting.push(self.after(piece.clone(), "and").unwrap_or(piece.clone()));
                    at += 1;
                }
            }
        }
        parts.extend(waiting.into_iter().filter_map(|piece| self.choice(1, &[piece])));
        Tree::all(parts)
    }

    /// Where `A, B, or C` begins among other requirements. Only the items' likeness shows it.
    fn start_of_list(&self, pieces: &[Places]) -> usize {
        let items: Vec<Item> = pieces.iter().map(|piece| self.item(piece.clone())).collect();
        let are_alike = |one: &Item, other: &Item| {
            let is_lower = |item: &Item| !self.tokens[item.places.start].has_capital();
            match (self.kind_of(&one.reading), self.kind_of(&other.reading)) {
                _ if one.reading.minimum.is_some() != other.reading.minimum.is_some() => false,
                (Some(one), Some(other)) => one == other,
                _ => is_lower(one) && is_lower(other),
            }
        };
        let last = items.len() - 1;
        let mut start = last - 1;
        while start > 0 {
            let (item, next) = (&items[start - 1], &items[start]);
            let opens =
                |item: &Item| !item.reading.opening.is_empty() && item.reading.minimum.is_none();
            if opens(next) && items[last].reading.opening.is_empty() {
                break;
            }
            // A comma before `or` suggests three items, unless the last two are plainly a pair.
            let is_third = start + 1 == last
                && (item.reading.minimum.is_some() == next.reading.minimum.is_some()
                    || !are_alike(next, &items[last]) && next.reading.minimum.is_none())
                && !next.places.clone().any(|at| self.is_at(at, "and"));
            if !(is_third || are_alike(item, next) || (opens(item) && next.reading.is_bare())) {
                break;
            }
            start -= 1;
        }
        start
    }

    /// So many of the alternatives in some pieces.
    fn choice(&self, count: usize, pieces: &[Places]) -> Option<Tree> {
        let options = pieces.iter().flat_map(|piece| self.split(piece.clone(), "or"));
        let groups: Vec<Vec<Item>> = options.map(|option| self.conjuncts(option)).collect();
        let mut items = groups.concat();
        self.share(&mut items);
        let mut leaves = items.into_iter().map(|item| Tree::Leaf(Box::new(self.leaf(item))));
        let options = groups
            .iter()
            .filter_map(|group| Tree::all(leaves.by_ref().take(group.len()).collect()));
        Tree::any(count, options.collect())
    }

    /// The items that `and` joins. Where it joins mere words, they stay one item.
    fn conjuncts(&self, option: Places) -> Vec<Item> {
        let mut items: Vec<Item> = Vec::new();
        let mut pieces: Vec<Places> = Vec::new();
        for piece in self.split(option, "and") {
            let item = self.item(piece.clone());
            let is_whole = |item: &Item| {
                item.reading.target != Resolution::None || item.reading.minimum.is_some()
            };
            let is_apart = self.tokens[piece.start].has_capital()
                || item.reading.minimum.is_some()
                || items.last().is_some_and(is_whole);
            match pieces.last_mut().filter(|_| !is_apart) {
                Some(last) => last.end = piece.end,
                None => pieces.push(piece),
            }
            items.push(item);
        }
        if pieces.len() == items.len() {
            items
        } else {
            pieces.into_iter().map(|piece| self.item(piece)).collect()
        }
    }

    /// The bytes between the tokens on either side, without markup that closes elsewhere.
    pub fn span_with_markup(&self, places: Places) -> Range<usize> {
        let start =
            self.tokens.before(places.start).map_or(self.span.start, |token| token.span.end);
        let end = self.tokens.get(places.end).map_or(self.span.end, |token| token.span.start);
        let whole = self.tokens.passage.text.get(start..end).unwrap_or_default();
        let is_unpaired = |mark: char| {
            (whole.matches(mark).count() - whole.matches(&format!("\\{mark}")).count()) % 2 == 1
        };
        let is_spare =
            |mark: char| mark.is_whitespace() || (matches!(mark, '*' | '_') && is_unpaired(mark));
        let start = end - whole.trim_start_matches(is_spare).len();
        start..start + whole.trim_matches(is_spare).len()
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
