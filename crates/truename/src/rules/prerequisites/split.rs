//! Splitting a line at its semicolons and commas.
//!
//! 1. Semicolons part *clauses*. All are required, unless one begins with `or`.
//! 2. Commas part a clause into *pieces*. A piece waits until it is clear what it belongs to.
//! 3. A piece such as `any two of A` begins a choice, which runs to the first piece with an `or`.
//! 4. A piece such as `or C` ends one, and takes its other options from those that are waiting.
//! 5. Any other piece is required by itself. [`choice`](super::choice) reads what is within a
//!    piece.
//!
//! In `Str 13, dwarf, goblin, or elf`, three pieces are waiting when `or elf` comes. It takes the
//! two that are races as it is, and so the tree is `all of [Str 13; one of [dwarf; goblin; elf]]`.

use super::line::{Line, Places};
use super::numeral::count;
use super::share::RankOffer;
use super::tree::Tree;

/// A choice that runs over some pieces of a clause.
struct ListedChoice {
    count: usize,
    options: Vec<Places>,
    /// The rank that its own first words ask for: `expert in one of…`.
    rank: Option<RankOffer>,
    /// The place of the piece after its last.
    end: usize,
}

impl Line<'_> {
    pub fn tree(&self) -> Option<Tree> {
        if self.requires_nothing() {
            return None;
        }
        let end = self.tokens.len() - usize::from(self.tokens.last()?.is_any_of("."));
        let clauses = self.split(0..end, ";");
        let is_one_of_several = clauses.len() > 1;
        let mut parts: Vec<Tree> = Vec::new();
        for clause in clauses {
            match self.after(&clause, "or") {
                // `A, B; or C, D` offers two ways.
                Some(rest) if !parts.is_empty() => {
                    let ways = [Tree::all(parts), self.clause(rest, true)];
                    parts = Vec::from_iter(Tree::any(1, ways.into_iter().flatten().collect()));
                }
                _ => parts.extend(self.clause(clause, is_one_of_several)),
            }
        }
        Tree::all(parts)
    }

    /// Whether it has no words, or only `None` or `n/a`.
    fn requires_nothing(&self) -> bool {
        let is_word = |&at: &usize| !self.tokens[at].is_mark() || self.tokens[at].is_opaque();
        let words = (0..self.tokens.len()).filter(is_word).map(|at| self.tokens.word_at(at));
        matches!(words.take(3).collect::<Vec<_>>()[..], [] | ["none"] | ["n", "a"])
    }

    fn clause(&self, clause: Places, is_one_of_several: bool) -> Option<Tree> {
        let pieces = self.pieces(clause);
        let ends_in_and = pieces.last().is_some_and(|last| self.is_at(last.start, "and"));
        let (mut parts, mut waiting, mut offer) = (Vec::new(), Vec::new(), None);
        let mut at = 0;
        while let Some(piece) = pieces.get(at) {
            let choice = self
                .choice_beginning_at(&pieces, at)
                .or_else(|| self.choice_ending_at(&pieces, at, &mut waiting, is_one_of_several));
            let Some(ListedChoice { count, options, rank, end }) = choice else {
                waiting.push(self.without_leading(piece, "and"));
                at += 1;
                continue;
            };
            for piece in waiting.drain(..) {
                parts.extend(self.by_itself(piece, ends_in_and, &mut offer));
            }
            if rank.is_some() {
                offer = rank;
            } else if let Some(offer) = &mut offer {
                offer.is_in_list = self.tokens[options[0].start].has_capital();
            }
            parts.extend(self.choice(count, &options, &mut offer));
            at = end;
        }
        for piece in waiting {
            parts.extend(self.by_itself(piece, ends_in_and, &mut offer));
        }
        Tree::all(parts)
    }

    /// What lies between a clause's commas. `A and either B or C` reads as if it had one.
    fn pieces(&self, clause: Places) -> Vec<Places> {
        let mut pieces = Vec::new();
        for piece in self.split(clause, ",") {
            let after = |at: usize| self.trimmed(at + 1..piece.end);
            let is_cut = |&at: &usize| self.is_at(at, "and") && self.counted(&after(at)).is_some();
            match piece.clone().find(is_cut) {
                Some(cut) => pieces.extend([self.trimmed(piece.start..cut), after(cut)]),
                None => pieces.push(piece),
            }
        }
        pieces.retain(|piece| !piece.is_empty());
        pieces
    }

    /// The tree of a piece that is no option of a longer choice.
    fn by_itself(
        &self,
        piece: Places,
        ends_in_and: bool,
        offer: &mut Option<RankOffer>,
    ) -> Option<Tree> {
        // Only `expert in A, B, and C` shows that a mere comma carries a rank on.
        if let Some(offer) = offer {
            offer.is_in_list = ends_in_and && self.tokens[piece.start].has_capital();
        }
        self.choice(1, &[piece], offer)
    }

    /// The count and the rest of `any two of…` or `either…`.
    fn counted(&self, piece: &Places) -> Option<(usize, Places)> {
        if let Some(rest) = self.after(piece, "either") {
            return Some((1, rest));
        }
        let mut rest = piece.clone();
        for word in ["any", "at", "least"] {
            rest = self.without_leading(&rest, word);
        }
        let (count, rest) = match count(self.tokens.word_at(rest.start)) {
            Some(count) => (count, rest.start + 1..rest.end),
            None if rest.start > piece.start => (1, rest),
            None => return None,
        };
        let mut rest = self.after(&rest, "of")?;
        if let Some(after_article) = self.after(&rest, "the")
            && let Some(options) = self.after(&after_article, "following")
        {
            rest = options;
        }
        Some((count, self.without_leading(&rest, ":")))
    }

    /// The rank's words and the rest of `trained in either…` or `expert in one of…`.
    fn rank_before_count(&self, piece: &Places) -> Option<(RankOffer, Places)> {
        let rest = self.after(&(self.rank_end(piece.start)?..piece.end), "in")?;
        self.counted(&rest)?;
        let opening = (piece.start..rest.start).collect();
        Some((RankOffer { opening, kind: None, is_in_list: true }, rest))
    }

    /// The choice that the piece at a place begins, with a count or with `either`.
    fn choice_beginning_at(&self, pieces: &[Places], at: usize) -> Option<ListedChoice> {
        let (rank, rest) = match self.rank_before_count(&pieces[at]) {
            Some((rank, rest)) => (Some(rank), rest),
            None => (None, pieces[at].clone()),
        };
        let (count, first) = self.counted(&rest)?;
        let end = match pieces[at..].iter().position(|piece| self.has(piece, "or")) {
            Some(last) => at + last + 1,
            None => pieces.len(),
        };
        let mut options = Vec::new();
        for piece in [&first].into_iter().chain(&pieces[at + 1..end]) {
            options.extend(self.split(self.without_leading(piece, "and"), "or"));
        }
        if options.len() < 2 {
            return None;
        }
        Some(ListedChoice { count, options, rank, end })
    }

    /// The choice that the piece at a place ends. Its other options are taken from `waiting`.
    fn choice_ending_at(
        &self,
        pieces: &[Places],
        at: usize,
        waiting: &mut Vec<Places>,
        is_one_of_several: bool,
    ) -> Option<ListedChoice> {
        let piece = &pieces[at];
        if waiting.is_empty() || !self.has(piece, "or") {
            return None;
        }
        let has_last_comma = self.after(piece, "or").is_some();
        waiting.push(self.without_leading(piece, "or"));
        let start = match self.start_of_ranked_list(waiting, has_last_comma) {
            Some(start) => start,
            // In `A, B or C`, the choice lies within the last piece.
            None if !has_last_comma => {
                waiting.pop();
                return None;
            }
            // Its author has used semicolons to show where the list begins.
            None if is_one_of_several => 0,
            None => self.start_of_list(waiting),
        };
        Some(ListedChoice { count: 1, options: waiting.split_off(start), rank: None, end: at + 1 })
    }
}
