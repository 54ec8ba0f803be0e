//! Making the tokens of one command.
//!
//! The scan stops at a full stop or `then`, unless that is inside quotes or belongs to a noun
//! phrase. Whether it does depends on what is in sight:
//!
//! ```text
//! x dr. west. west    x | dr | west    where there is a Dr. West; the next command is `west`
//! ```

use smallvec::{SmallVec, smallvec};

use super::{Break, Source, Token, Tokens};
use crate::command::scene::Scene;
use crate::command::tokens::folded::push_folded;
use crate::command::{World, limits};
use crate::names::english::{self, Function};
use crate::names::{Initials, Probe, Word, WordKind, WordRole, fold, numbers, words};

/// A word brings at most a comma and a possessive with it, so this many tokens are over the limit.
const MOST_TOKENS: usize = 4 * limits::MOST_WORDS;

/// Room for an everyday command, so that each buffer is allocated once.
const USUAL_TOKENS: usize = 12;
const USUAL_BYTES: usize = 256;

impl<'t> Tokens<'t> {
    /// Reads up to the end of the command. `None` if a command ends before the verb.
    pub(crate) fn read<W: World, A>(scene: &Scene<'_, W, A>, source: Source<'t>) -> Option<Self> {
        let Source { text, front, rest, whole_words, lists, names_first } = source;
        let mut tokens = Self {
            text,
            whole_words,
            lists,
            letters: String::with_capacity(text.len().min(USUAL_BYTES)),
            list: Vec::with_capacity(USUAL_TOKENS),
            fronted: 0,
            rest,
            breaks: SmallVec::new(),
            adverbs: Vec::new(),
            courtesies: Vec::new(),
            initials: Initials::default(),
            kept_adverb: false,
        };
        if !front.is_empty() {
            let (end, _) = tokens.scan(scene, &text[..front.end], front.start);
            if end < front.end {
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
        while self.list.len() < MOST_TOKENS
            && let Some(word) = words.next()
        {
            let previous = (first..self.list.len()).next_back();
            match word.kind {
                WordKind::Quote => quoted = !quoted,
                WordKind::Stop | WordKind::Comma => {
                    if let (Some(previous), Some(next)) = (previous, words.peek())
                        && next.kind == WordKind::Plain
                        && self.absorb_mark(scene, previous, &word, next)
                    {
                        continue;
                    }
                    if word.kind == WordKind::Stop && !quoted {
                        return (word.span.start, word.span.end);
                    }
                    let is_repeated = previous.is_some_and(|last| self.list[last].is_comma);
                    if word.kind == WordKind::Comma && !is_repeated {
                        self.push(scene, &word, quoted);
                    }
                }
                WordKind::Plain | WordKind::Possessive => {
                    self.push(scene, &word, quoted);
                    let is_then = self.function(self.list.len() - 1) == Some(Function::Then);
                    if is_then && !quoted && !self.is_then_in_a_name(scene, previous) {
                        return (self.drop_then(first), word.span.end);
                    }
                }
            }
        }
        (text.len(), text.len())
    }

    /// Whether `then` follows the `previous` token in some name, such as that of a book.
    fn is_then_in_a_name<W: World, A>(
        &self,
        scene: &Scene<'_, W, A>,
        previous: Option<usize>,
    ) -> bool {
        let Some(previous) = previous else { return false };
        scene.are_adjacent_in_a_name(self.lists, [self.word(previous), "then"], WordRole::empty())
    }

    /// Drops the last token, which is `then`, and any `, and` before it. Returns where they
    /// started.
    fn drop_then(&mut self, first: usize) -> usize {
        let mut kept = self.list.len() - 1;
        while kept > first && self.list[kept - 1].is_connector() {
            kept -= 1;
        }
        let end = self.list[kept].span.start;
        self.list.truncate(kept);
        end
    }

    /// Takes a mark as part of a noun phrase, as in `2.sword`, `gold.ring` and `Dr. West`, if it is
    /// one.
    fn absorb_mark<W: World, A>(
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
            let is_command = scene.has_verb_at(self.text, next.span.start)
                && !scene.is_name_word(&following, before == "all");
            self.list[previous].dotted = !is_command;
            return !is_command;
        }
        if tight_dot && self.is_dotted_name(scene, [before, &following], next) {
            return true;
        }
        // A semicolon always ends a command, so that a player has one sure way to.
        &self.text[mark.span.clone()] != ";"
            && scene.are_adjacent_in_a_name(self.lists, [before, &following], WordRole::STOPPED)
    }

    /// Whether two words with only a dot between are one name, as Diku has it, and not the end of
    /// one command and the start of the next. `next` is the second.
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
        // The `'` of `cooks'` is the same word as the `'s` of `cook's`.
        let typed =
            if word.kind == WordKind::Possessive { "'s" } else { &self.text[word.span.clone()] };
        let letters = push_folded(typed, &mut self.letters);
        let folded = &self.letters[letters.clone()];
        let function = english::function(folded);
        let state =
            if function.is_none() { scene.commands.merged.index().state(folded) } else { None };
        self.list.push(Token {
            span: word.span.clone(),
            letters,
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
            // `in` is not the start of `ink`, nor `1` of `12`.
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
                // `ten coins` is a count even beside a tenpenny coin, though `ten` alone can be a
                // tent.
                self.list[at].whole = numbers::cardinal(self.word(at)).is_some();
            }
        }
    }
}
