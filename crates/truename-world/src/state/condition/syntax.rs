//! Reading a condition's text, with no knowledge of any world.
//!
//! ```text
//! any  = all { "or" all }
//! all  = one { "and" one }
//! one  = "not" one | "(" any ")" | WORD "(" QUOTED ")" | value COMPARISON value | WORD { WORD }
//! ```

pub(super) const NOT_JOINED: &str = "two terms have no `and` or `or` between them";

/// Brackets and `not`s nested deeper than this are refused, since each level takes some of the
/// stack.
const DEEPEST: usize = 32;
const TOO_DEEP: &str = "it is nested more than 32 deep";

/// A longer text is refused unread, since its tokens would take many times its own size.
const LONGEST: usize = 64 << 10;
pub(super) const TOO_LONG: &str = "it is longer than 64 KiB";

/// Terms of any sort, joined by `or`, `and` and `not`.
#[derive(Clone, Debug)]
pub(super) enum Logic<T> {
    Any(Vec<Self>),
    All(Vec<Self>),
    Not(Box<Self>),
    Term(T),
}

impl<T> Logic<T> {
    pub(super) fn holds(&self, is_so: &impl Fn(&T) -> bool) -> bool {
        match self {
            Self::Any(parts) => parts.iter().any(|part| part.holds(is_so)),
            Self::All(parts) => parts.iter().all(|part| part.holds(is_so)),
            Self::Not(part) => !part.holds(is_so),
            Self::Term(term) => is_so(term),
        }
    }

    /// Whether it is one term, or terms all joined by the same word, with no `not` or brackets.
    pub(super) fn is_flat(&self) -> bool {
        match self {
            Self::Any(parts) | Self::All(parts) => {
                parts.iter().all(|part| matches!(part, Self::Term(_)))
            }
            Self::Not(_) => false,
            Self::Term(_) => true,
        }
    }

    pub(super) fn has_term(&self, is_wanted: &impl Fn(&T) -> bool) -> bool {
        match self {
            Self::Any(parts) | Self::All(parts) => {
                parts.iter().any(|part| part.has_term(is_wanted))
            }
            Self::Not(part) => part.has_term(is_wanted),
            Self::Term(term) => is_wanted(term),
        }
    }

    /// Changes every term, even after one has given `None`, so that all mistakes are found.
    pub(super) fn try_map<U>(&self, change: &mut impl FnMut(&T) -> Option<U>) -> Option<Logic<U>> {
        let mut each = |parts: &[Self]| {
            let changed: Vec<_> = parts.iter().map(|part| part.try_map(change)).collect();
            changed.into_iter().collect::<Option<Vec<_>>>()
        };
        Some(match self {
            Self::Any(parts) => Logic::Any(each(parts)?),
            Self::All(parts) => Logic::All(each(parts)?),
            Self::Not(part) => Logic::Not(Box::new(part.try_map(change)?)),
            Self::Term(term) => Logic::Term(change(term)?),
        })
    }
}

/// A term as it is written.
#[derive(Clone, Copy, Debug)]
pub(super) enum WrittenTerm<'t> {
    /// `open`, `lamp.on`
    Word(&'t str),
    /// `Angling 3 ranks`
    Phrase(&'t str),
    /// `meets("Angling 3 ranks")`
    Call { word: &'t str, argument: &'t str },
    /// `charges > 2`
    Comparison(Operand<'t>, Comparison, Operand<'t>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Operand<'t> {
    Word(&'t str),
    Quoted(&'t str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Comparison {
    Equal,
    Unequal,
    AtMost,
    AtLeast,
    Less,
    Greater,
}

/// The longer first. Luau's `~=` is here since authors write both languages in one file.
const COMPARISONS: [(&str, Comparison); 7] = [
    ("==", Comparison::Equal),
    ("!=", Comparison::Unequal),
    ("~=", Comparison::Unequal),
    ("<=", Comparison::AtMost),
    (">=", Comparison::AtLeast),
    ("<", Comparison::Less),
    (">", Comparison::Greater),
];

impl Comparison {
    pub(super) fn sign(self) -> &'static str {
        COMPARISONS.iter().find(|(_, own)| *own == self).map_or("", |(sign, _)| sign)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Token<'t> {
    Operand(Operand<'t>),
    Comparison(Comparison),
    Phrase(&'t str),
    And,
    Or,
    Not,
    Open,
    Close,
}

/// The terms, or else what is wrong with the text.
pub(super) fn parse(text: &str) -> Result<Logic<WrittenTerm<'_>>, &'static str> {
    if text.len() > LONGEST {
        return Err(TOO_LONG);
    }
    let tokens = tokens(text)?;
    let mut parser = ConditionParser { rest: &tokens };
    let logic = parser.any(0)?;
    match parser.rest.first() {
        None => Ok(logic),
        Some(Token::Close) => Err("a `)` closes nothing"),
        Some(_) => Err(NOT_JOINED),
    }
}

/// Words that follow each other become one phrase.
fn tokens(text: &str) -> Result<Vec<Token<'_>>, &'static str> {
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
    // Where the run of words that the last token ends began.
    let mut words_start = None;
    while !rest.is_empty() {
        let (token, length) = first_token(rest)?;
        let start = text.len() - rest.len();
        let is_word = matches!(token, Token::Operand(Operand::Word(_)));
        match (words_start, tokens.last_mut()) {
            (Some(first), Some(last)) if is_word => {
                *last = Token::Phrase(&text[first..start + length])
            }
            _ => {
                words_start = if is_word { Some(start) } else { None };
                tokens.push(token);
            }
        }
        rest = rest[length..].trim_start();
    }
    Ok(tokens)
}

/// The token with which `text` begins, and its length.
fn first_token(text: &str) -> Result<(Token<'_>, usize), &'static str> {
    if let Some((sign, comparison)) = COMPARISONS.iter().find(|(sign, _)| text.starts_with(sign)) {
        return Ok((Token::Comparison(*comparison), sign.len()));
    }
    match text.chars().next() {
        Some('(') => Ok((Token::Open, 1)),
        Some(')') => Ok((Token::Close, 1)),
        Some('=') => Err("the comparisons are `==`, `!=`, `<`, `<=`, `>` and `>=`"),
        Some('!' | '&' | '|') => Err("`!`, `&&` and `||` are written `not`, `and` and `or`"),
        Some('“' | '”' | '‘' | '’') => {
            Err("text goes between straight quotes, not curly ones")
        }
        Some(quote @ ('"' | '\'')) => {
            let (inner, _) = text[1..].split_once(quote).ok_or("a quote is never closed")?;
            Ok((Token::Operand(Operand::Quoted(inner)), inner.len() + 2))
        }
        _ => {
            let length = word_length(text);
            let token = match &text[..length] {
                "and" => Token::And,
                "or" => Token::Or,
                "not" => Token::Not,
                word => Token::Operand(Operand::Word(word)),
            };
            Ok((token, length))
        }
    }
}

fn word_length(text: &str) -> usize {
    for (at, letter) in text.char_indices() {
        // An entry's id has a `!` in it, so that ends a word only as part of `!=`.
        let starts_unequal = "!~".contains(letter) && text[at + 1..].starts_with('=');
        if letter.is_whitespace() || "()<>=".contains(letter) || starts_unequal {
            return at;
        }
    }
    text.len()
}

struct ConditionParser<'p, 't> {
    rest: &'p [Token<'t>],
}

type Parsed<'t> = Result<Logic<WrittenTerm<'t>>, &'static str>;

impl<'t> ConditionParser<'_, 't> {
    fn skip(&mut self, token: Token<'_>) -> bool {
        let is_next = self.rest.first() == Some(&token);
        if is_next {
            self.rest = &self.rest[1..];
        }
        is_next
    }

    fn any(&mut self, depth: usize) -> Parsed<'t> {
        let mut parts = vec![self.all(depth)?];
        while self.skip(Token::Or) {
            parts.push(self.all(depth)?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { Logic::Any(parts) })
    }

    fn all(&mut self, depth: usize) -> Parsed<'t> {
        let mut parts = vec![self.one(depth)?];
        while self.skip(Token::And) {
            parts.push(self.one(depth)?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { Logic::All(parts) })
    }

    fn one(&mut self, depth: usize) -> Parsed<'t> {
        if depth > DEEPEST {
            return Err(TOO_DEEP);
        }
        if self.skip(Token::Not) {
            return Ok(Logic::Not(Box::new(self.one(depth + 1)?)));
        }
        if self.skip(Token::Open) {
            let inner = self.any(depth + 1)?;
            return if self.skip(Token::Close) {
                Ok(inner)
            } else if self.rest.is_empty() {
                Err("a `(` is never closed")
            } else {
                Err(NOT_JOINED)
            };
        }
        self.term()
    }

    fn term(&mut self) -> Parsed<'t> {
        use Operand::{Quoted, Word};
        let (term, length) = match *self.rest {
            [Token::Operand(left), Token::Comparison(comparison), Token::Operand(right), ..] => {
                (WrittenTerm::Comparison(left, comparison, right), 3)
            }
            [Token::Operand(_), Token::Comparison(_), ..] | [Token::Comparison(_), ..] => {
                return Err("a comparison needs a value on each side");
            }
            [
                Token::Operand(Word(word)),
                Token::Open,
                Token::Operand(Quoted(argument)),
                Token::Close,
                ..,
            ] => (WrittenTerm::Call { word, argument }, 4),
            [Token::Operand(Word(word)), ..] => (WrittenTerm::Word(word), 1),
            [Token::Phrase(words), ..] => (WrittenTerm::Phrase(words), 1),
            [Token::Operand(Quoted(_)), ..] => {
                return Err("text in quotes is compared with nothing");
            }
            _ => return Err("a term is missing"),
        };
        self.rest = &self.rest[length..];
        Ok(Logic::Term(term))
    }
}
