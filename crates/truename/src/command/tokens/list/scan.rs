//! Making the tokens of one command: scanning its words, setting its adverbs aside, and finding the
//! places where it may end.

use smallvec::{SmallVec, smallvec};

use super::{Break, Source, Token, Tokens};
use crate::command::scene::Scene;
use crate::command::{World, limits};
use crate::names::english::{self, Function};
use crate::names::{Initials, Probe, Word, WordKind, WordRole, fold, fold_into, numbers, words};

/// A word brings at most a comma and a possessive with it, so this many tokens are over the limit.
const MOST_TOKENS: usize = 4 * limits::MOST_WORDS;

impl<'t> Tokens<'t> {
    /// Reads up to the end of the command. `None` if a command ends before the verb.
    pub(crate) fn read<W: World, A>(scene: &Scene<'_, W, A>, source: Source<'t>) -> Option<Self> {
        let Source { text, front, rest, whole_words, lists, names_first } = source;
        let mut tokens = Self {
            text,
            whole_words,
            lists,
            letters: String::with_capacity(text.len().min(256)),
            list: Vec::with_capacity(12),
            fronted: 0,
            rest,
            breaks: SmallVec::new(),
            adverbs: Vec::new(),
            initials: Initials::default(),
            kept_adverb: false,
        };
        if !front.is_empty() {
            if tokens.scan(scene, &text[..front.end], front.start).0 < front.end {
                return None;
            }
            tokens.set_adverbs_aside(scene, names_first);
            tokens.fronted = tokens.list.len();
        }
        let (end, next) = tokens.scan(scene, text, rest);
        tokens.set_adverbs_aside(scene, names_first);
        tokens.breaks = smallvec![Break { token: tokens.list.len(), end, next }];
        tokens.find_breaks(scene);
        tokens.read_in_context();
        Some(tokens)
    }

    /// Adds tokens up to a full stop or `then`. Returns where the command ends and the next starts.
    fn scan<W: World, A>(
        &mut self,
        scene: &Scene<'_, W, A>,
        text: &str,
        from: usize,
    ) -> (usize, usize) {
        let first = self.list.len();
        let mut quoted = false;
        let mut words = words(text).starting_at(from).peekable();
        while let Some(word) = words.next().filter(|_| self.list.len() < MOST_TOKENS) {
            let previous = self.list.len().checked_sub(1).filter(|&last| last >= first);
            match word.kind {
                WordKind::Quote => quoted = !quoted,
                WordKind::Stop | WordKind::Comma => {
                    let next = words.peek().filter(|next| next.kind == WordKind::Plain);
                    let joins = previous
                        .zip(next)
                        .is_some_and(|(previous, next)| self.joins(scene, previous, &word, next));
                    match word.kind {
                        _ if joins => {}
                        WordKind::Comma
                            if previous.is_some_and(|last| self.list[last].is_comma) => {}
                        WordKind::Comma => self.push(scene, &word, quoted),
                        _ if quoted => {}
                        _ => return (word.span.start, word.span.end),
                    }
                }
                WordKind::Plain | WordKind::Possessive => {
                    self.push(scene, &word, quoted);
                    let is_then = self.function(self.list.len() - 1) == Some(Function::Then);
                    let in_name = |previous| {
                        let pair = [self.word(previous), "then"];
                        scene.are_adjacent_in_a_name(self.lists, pair, WordRole::empty())
                    };
                    if is_then && !quoted && !previous.is_some_and(in_name) {
                        let kept = self.list[first..self.list.len() - 1]
                            .iter()
                            .rposition(|token| !token.is_connector())
                            .map_or(first, |last| first + last + 1);
                        let end = self.list[kept].span.start;
                        self.list.truncate(kept);
                        return (end, word.span.end);
                    }
                }
            }
        }
        (text.len(), text.len())
    }

    /// Whether a mark belongs to a noun phrase, as in `2.sword`, `gold.ring` and `Dr. West`.
    fn joins<W: World, A>(
        &mut self,
        scene: &Scene<'_, W, A>,
        previous: usize,
        mark: &Word,
        next: &Word,
    ) -> bool {
        let following = fold(&self.text[next.span.clone()]);
        let before = self.word(previous);
        let tight_dot = &self.text[self.list[previous].span.end..next.span.start] == ".";
        if tight_dot && (before == "all" || numbers::digits(before).is_some()) {
            // `drop all.north` is two commands, but `get 2.s` is the second sword.
            let is_command = scene.verb_at(self.text, next.span.start).is_some()
                && !scene.is_name_word(&following, before == "all");
            self.list[previous].dotted = !is_command;
            return !is_command;
        }
        if tight_dot && self.is_dotted_name(scene, [before, &following], next) {
            return true;
        }
        &self.text[mark.span.clone()] != ";"
            && scene.are_adjacent_in_a_name(self.lists, [before, &following], WordRole::STOPPED)
    }

    /// Whether two words with only a dot between are one name, as Diku has it, and not the end of one
    /// command and the start of the next. `next` is the second.
    fn is_dotted_name<W: World, A>(
        &self,
        scene: &Scene<'_, W, A>,
        pair: [&str; 2],
        next: &Word,
    ) -> bool {
        let has_more = self.text[next.span.end..].starts_with(' ');
        match scene.verb_at(self.text, next.span.start) {
            // `get red.s` goes south, since a single letter is far likelier to be a command.
            Some(_) if scene.are_in_one_name(self.lists, pair, pair[1].len() == 1) => true,
            // `get gold.ring`, with no gold ring here, must not take the gold bracelet.
            Some(verb) => !has_more && !scene.stands_alone(&verb),
            // It may yet be framing, or a verb that is cut short.
            None => {
                let is_opening = english::framing(&[pair[1]]).is_some()
                    || english::function(pair[1]) == Some(Function::Preposition)
                    || scene.begins_a_verb(pair[1]);
                !is_opening || scene.is_name_word(pair[1], false)
            }
        }
    }

    fn push<W: World, A>(&mut self, scene: &Scene<'_, W, A>, word: &Word, quoted: bool) {
        let start = self.letters.len();
        match word.kind {
            WordKind::Possessive => self.letters.push_str("'s"),
            _ => fold_into(&self.text[word.span.clone()], &mut self.letters),
        }
        if self.letters.len() == start {
            // A stray accent folds to nothing, which would be a prefix of every name.
            self.letters.push_str(&self.text[word.span.clone()]);
        }
        let folded = &self.letters[start..];
        let function = english::function(folded);
        let state =
            if function.is_none() { scene.commands.merged.index().state(folded) } else { None };
        self.list.push(Token {
            span: word.span.clone(),
            letters: start..self.letters.len(),
            initial: folded.bytes().next().unwrap_or_default(),
            respelled: None,
            is_comma: word.kind == WordKind::Comma,
            function,
            state,
            is_numeral: matches!(function, None | Some(Function::One))
                && numbers::is_numeral(folded),
            hyphenated: word.hyphenated,
            quoted,
            dotted: false,
            whole: function.is_some()
                || folded.starts_with(|first: char| first.is_ascii_digit())
                || self.whole_words.contains(&word.span.start),
            probe: Probe::of(folded),
        });
    }

    /// Settles what depends on a token's neighbours.
    fn read_in_context(&mut self) {
        for at in 0..self.list.len() {
            self.initials.add(&self.letters[self.list[at].letters.clone()]);
            if self.function(at) == Some(Function::Preposition) {
                let respelled = english::respelled(self.opening(at..self.list.len()));
                if let Some((modifier, _)) = respelled {
                    self.initials.add(modifier);
                }
                self.list[at].respelled = respelled;
            } else if self.list.len() == 1 && matches!(self.word(at), "no" | "or") {
                // With nothing to negate or join, these can only be the start of `note` or `orb`.
                (self.list[at].function, self.list[at].whole) = (None, false);
            } else if !self.list[at].whole
                && self.list[at].is_numeral
                && self.list.get(at + 1).is_some_and(Token::is_content_word)
            {
                // `ten coins` is a count even beside a tenpenny coin, though `ten` alone can be a tent.
                self.list[at].whole = numbers::cardinal(self.word(at)).is_some();
            }
        }
    }

    /// Takes adverbs and courtesies out of the list, since they may stand anywhere.
    fn set_adverbs_aside<W: World, A>(&mut self, scene: &Scene<'_, W, A>, names_first: bool) {
        let mut at = self.fronted;
        while at < self.list.len() {
            if self.function(at) == Some(Function::The) {
                at += 1;
                continue;
            }
            let opening = self.opening(at..self.list.len());
            let courtesy = english::courtesy(opening).map(|length| at + length);
            if let Some(length) = english::afterthought(opening)
                && self.ends_clause(at + length)
                && at > self.fronted
            {
                // `dance with me` needs the words, so they go only if the sentence fails with them.
                self.kept_adverb |= names_first;
                if !names_first {
                    self.list.drain(at..at + length);
                    continue;
                }
            }
            let Some(end) = courtesy.or_else(|| self.after_adverb(scene, at)) else {
                at += 1;
                continue;
            };
            if names_first && scene.is_name_word(self.word(end - 1), true) {
                self.kept_adverb = true;
                at = end;
                continue;
            }
            let mut removed = at..end;
            if courtesy.is_none() {
                self.initials.add(&self.letters[self.list[at].letters.clone()]);
                self.adverbs.push(self.list[at].span.start..self.list[end - 1].span.end);
                removed.end += usize::from(self.pairs_adverbs(scene, end));
            }
            self.list.drain(removed);
        }
    }

    /// Whether nothing but courtesies and afterthoughts stands from `at` to the end of its clause.
    fn ends_clause(&self, at: usize) -> bool {
        let rest = self.opening(at..self.list.len());
        self.list.get(at).is_none_or(Token::is_connector)
            || english::afterthought(rest).or(english::courtesy(rest)).is_some()
    }

    fn after_adverb<W: World, A>(&self, scene: &Scene<'_, W, A>, at: usize) -> Option<usize> {
        let last = (at..self.list.len()).find(|&at| !english::is_intensifier(self.word(at)))?;
        let word = self.word(last);
        let is_adverb = english::is_adverb(word) || scene.commands.merged.declares_adverb(word);
        (is_adverb && !self.list[last].quoted && !self.list[last].hyphenated).then_some(last + 1)
    }

    /// True for the `and` of `quickly and quietly`, unless a new command starts there.
    fn pairs_adverbs<W: World, A>(&self, scene: &Scene<'_, W, A>, at: usize) -> bool {
        self.list.get(at).is_some_and(Token::is_connector)
            && self.after_adverb(scene, at + 1).is_some_and(|end| {
                let next = self.list.get(end).filter(|next| next.is_content_word());
                next.is_none_or(|next| scene.verb_at(self.text, next.span.start).is_none())
            })
    }

    /// Adds a break at each `and` or comma that stands before a verb. One whose verb can be in no
    /// name is certain, and ends the list.
    fn find_breaks<W: World, A>(&mut self, scene: &Scene<'_, W, A>) {
        let mut at = self.fronted;
        while at < self.list.len() {
            let run =
                self.list[at..].iter().take_while(|token| token.is_connector() && !token.quoted);
            let next = at + run.count();
            if next == at || next == self.list.len() {
                at = next + 1;
                continue;
            }
            let found = Break {
                token: at,
                end: self.list[at].span.start,
                next: self.list[next - 1].span.end,
            };
            let next = self.after_framing(scene, next);
            let lone = self.list.get(next + 1).is_none_or(Token::is_connector);
            let verb = scene.verb_at(self.text, self.list[next].span.start);
            // In `take coins, I need two`, the `I` is no inventory.
            let is_subject = !lone && self.word(next) == "i";
            let is_command =
                !is_subject && verb.is_some_and(|verb| !lone || scene.stands_alone(&verb));
            let is_content_word = self.list[next].is_content_word();
            // A verb in full beats a prefix, except a single letter with more to come: `and t in box`.
            let whole = lone || self.word(next).len() > 1;
            if is_command && is_content_word && !scene.is_name_word(self.word(next), whole) {
                self.list.truncate(at);
                self.breaks[0] = found;
                return;
            }
            if is_command && (is_content_word || lone) {
                (self.list[next].state, self.list[next].whole) = (None, whole);
                self.breaks.insert(1, found);
            } else if self.opens_fronted_command(scene, next) {
                self.breaks.insert(1, found);
            }
            at = next;
        }
    }

    /// Where the verb stands in `and I'll go` or `and finally go`. It is `at` if there is none.
    fn after_framing<W: World, A>(&self, scene: &Scene<'_, W, A>, at: usize) -> usize {
        const LONGEST_FRAMING: usize = 8;
        // Most words after an `and` are names, and a name that opens with framing is still a name.
        if self.list[at].is_content_word() && scene.is_name_word(self.word(at), true) {
            return at;
        }
        let words: SmallVec<[&str; LONGEST_FRAMING]> =
            (at..self.list.len()).take(LONGEST_FRAMING).map(|at| self.word(at)).collect();
        let mut length = 0;
        while let Some(more) = english::framing_in_a_chain(&words[length..]) {
            length += more;
        }
        let is_framed = |verb: &Token| scene.verb_at(self.text, verb.span.start).is_some();
        // In `coin and first ring`, nothing is framed.
        let is_name = || length == 1 && scene.is_name_word(self.word(at + 1), true);
        if length > 0 && self.list.get(at + length).is_some_and(is_framed) && !is_name() {
            return at + length;
        }
        at
    }

    fn opens_fronted_command<W: World, A>(&self, scene: &Scene<'_, W, A>, at: usize) -> bool {
        const LONGEST_PHRASE: usize = 8;
        let mut later = self.list.iter().skip(at + 2).take(LONGEST_PHRASE);
        self.function(at) == Some(Function::Preposition)
            && later.any(|token| scene.verb_at(self.text, token.span.start).is_some())
    }
}
