//! Finding each `and` or comma at which a command may end.
//!
//! An `and` joins things in `take bell and book`, and commands in `take bell and go north`. It is a
//! break if a verb follows it. If that verb is in no name the break is certain, and the tokens stop
//! there. Otherwise it is only noted, and the parser tries the longer command first.
//!
//! ```text
//! take bell and pick up pick    where there is a pick
//!
//! bell and pick up pick    fails
//! bell                     binds, and the next command is `pick up pick`
//! ```

use smallvec::SmallVec;

use super::{Break, Token, Tokens};
use crate::command::World;
use crate::command::scene::Scene;
use crate::names::english::{self, Function, LONGEST_FRAMING};

/// How far ahead the verb of `and with the brass key unlock it` is looked for.
const LONGEST_FRONTED_PHRASE: usize = 8;

impl Tokens<'_> {
    pub(super) fn find_breaks<W: World, A>(&mut self, scene: &Scene<'_, W, A>) {
        let mut at = self.fronted;
        while at < self.list.len() {
            let connectors =
                self.list[at..].iter().take_while(|token| token.is_connector() && !token.quoted);
            let after = at + connectors.count();
            if after == at || after == self.list.len() {
                at = after + 1;
                continue;
            }
            let found = Break {
                token: at,
                end: self.list[at].span.start,
                next: self.list[after - 1].span.end,
            };

            let verb = self.after_framing(scene, after);
            let is_alone = self.list.get(verb + 1).is_none_or(Token::is_connector);
            let is_command = self.opens_command(scene, verb, is_alone);
            let is_content_word = self.list[verb].is_content_word();
            // A verb in full beats a prefix, except a single letter with more to come: `and t in
            // box`.
            let whole = is_alone || self.word(verb).len() > 1;
            if is_command && is_content_word && !scene.is_name_word(self.word(verb), whole) {
                self.list.truncate(at);
                self.breaks[0] = found;
                return;
            }
            if is_command && (is_content_word || is_alone) {
                // In `take bell and open box`, the longer command must not take the open box.
                (self.list[verb].state, self.list[verb].whole) = (None, whole);
                self.breaks.insert(1, found);
            } else if self.opens_fronted_command(scene, verb) {
                self.breaks.insert(1, found);
            }
            at = verb;
        }
    }

    /// Whether a command could start at a token. If that `is_alone`, it must be a whole command.
    fn opens_command<W: World, A>(
        &self,
        scene: &Scene<'_, W, A>,
        at: usize,
        is_alone: bool,
    ) -> bool {
        let Some(verb) = scene.verb_at(self.text, self.list[at].span.start) else { return false };
        // In `take coins, I need two`, the `I` is no inventory.
        if is_alone { scene.stands_alone(&verb) } else { self.word(at) != "i" }
    }

    /// Where the verb stands in `and I'll go` or `and finally go`. It is `at` if there is none.
    fn after_framing<W: World, A>(&self, scene: &Scene<'_, W, A>, at: usize) -> usize {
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
        let Some(verb) = self.list.get(at + length) else { return at };
        if length == 0 || !scene.has_verb_at(self.text, verb.span.start) {
            return at;
        }
        // In `coin and first ring`, nothing is framed.
        if length == 1 && scene.is_name_word(self.word(at + 1), true) {
            return at;
        }
        at + length
    }

    /// Whether a preposition stands at `at`, and a verb after it and at least one more word.
    fn opens_fronted_command<W: World, A>(&self, scene: &Scene<'_, W, A>, at: usize) -> bool {
        let mut later = self.list.iter().skip(at + 2).take(LONGEST_FRONTED_PHRASE);
        self.function(at) == Some(Function::Preposition)
            && later.any(|token| scene.has_verb_at(self.text, token.span.start))
    }
}
