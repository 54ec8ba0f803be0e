//! A thing's name.

use pyo3::prelude::*;
use truename::internal::{nearest, words};
use truename::names::{self, Kind, Pronoun, fold};

use crate::boundary::{Text, guarded, one_of};

/// What a thing is called, folded and ready to match.
///
/// `text` is as a list would show it: "a red key", "Ann". `aliases` are other nouns, `adjectives`
/// are words that the text does not show, and `kinds` are nouns that it shares with others, such as
/// "weapon". `pronoun` is "it", "he", "she" or "they".
#[pyclass(frozen, module = "truename")]
pub struct Name(pub names::Name);

#[pymethods]
impl Name {
    #[new]
    #[pyo3(
        signature = (text, *, aliases=vec![], adjectives=vec![], kinds=vec![], plural=None, pronoun="it"),
        text_signature = "(text, *, aliases=(), adjectives=(), kinds=(), plural=None, pronoun='it')"
    )]
    fn new(
        text: Text,
        aliases: Vec<Text>,
        adjectives: Vec<Text>,
        kinds: Vec<Text>,
        plural: Option<Text>,
        pronoun: &str,
    ) -> PyResult<Self> {
        use Pronoun::{He, It, She, They};
        let pronoun =
            one_of("pronoun", pronoun, &[("it", It), ("he", He), ("she", She), ("they", They)])?;
        guarded(|| {
            let mut name = names::Name::builder(text.0).pronoun(pronoun);
            for alias in aliases {
                name = name.alias(alias.0);
            }
            for adjective in adjectives {
                name = name.adjective(adjective.0);
            }
            for kind in kinds {
                name = name.kind(&Kind::new(kind.0));
            }
            if let Some(plural) = plural {
                name = name.plural(plural.0);
            }
            Ok(Self(name.build()))
        })
    }

    /// The name as it was written.
    #[getter]
    fn text(&self) -> &str {
        self.0.text()
    }

    /// The name with "the", unless it is a proper name.
    #[getter]
    fn definite(&self) -> PyResult<String> {
        guarded(|| Ok(self.0.definite()))
    }

    /// The plural, without an article.
    #[getter]
    fn plural(&self) -> PyResult<String> {
        guarded(|| Ok(self.0.plural()))
    }

    /// Whether any word of `phrase` is one of the name's words or plurals, or begins one.
    fn shares_a_word(&self, phrase: Text) -> PyResult<bool> {
        let fits = |typed: String| {
            self.0.answers_to(&typed) || self.0.words().any(|(word, _)| word.starts_with(&typed))
        };
        guarded(|| Ok(folded_words(&phrase.0).any(fits)))
    }

    /// Whether it shares a word with `phrase`, or would but for a typo or a missing space.
    fn resembles(&self, phrase: Text) -> PyResult<bool> {
        // Words of one or two letters are inside too many others to be a sign of anything.
        let own = || self.0.words().map(|(word, _)| word).filter(|word| word.len() > 2);
        let is_near = |typed: String| {
            own().any(|word| typed.contains(word)) || nearest(&typed, own()).is_some()
        };
        Ok(guarded(|| Ok(folded_words(&phrase.0).any(is_near)))? || self.shares_a_word(phrase)?)
    }

    fn __str__(&self) -> &str {
        self.0.text()
    }

    fn __repr__(&self) -> String {
        format!("{:?}", self.0)
    }
}

fn folded_words(phrase: &str) -> impl Iterator<Item = String> {
    words(phrase).map(|word| fold(&phrase[word.span]))
}
