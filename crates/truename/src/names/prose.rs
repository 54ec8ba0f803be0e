//! Writing names into sentences.

use rustc_hash::FxHashMap;

use super::{Name, numbers};

/// How [`list_names`] introduces a single thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Article {
    /// `the lamp`
    Definite,
    /// As the name was written: `a lamp`.
    Indefinite,
}

/// A list as a sentence has it: `a, b and c`.
pub fn join_list<S: AsRef<str>>(items: &[S], conjunction: &str) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => items.concat(),
    }
}

/// Lists names, counting those that read the same. Each comes with the article to use if it stands
/// alone, and a note to follow it, which may be empty.
///
/// ```
/// use truename::names::{Article::Definite, Name, list_names};
///
/// let (coin, lamp) = (Name::new("a gold coin"), Name::new("a lamp"));
/// let names = [(&coin, Definite, ""), (&lamp, Definite, " (lit)"), (&coin, Definite, "")];
/// assert_eq!(list_names(names), "two gold coins and the lamp (lit)");
/// ```
pub fn list_names<'a>(names: impl IntoIterator<Item = (&'a Name, Article, &'a str)>) -> String {
    let mut groups = Vec::new();
    let mut group_of = FxHashMap::default();
    for (name, article, note) in names {
        let countable = !name.is_proper() && name.article() != Some("some");
        let fresh = groups.len();
        let group =
            if countable { *group_of.entry((name.text(), note)).or_insert(fresh) } else { fresh };
        if group == fresh {
            groups.push((name, article, note, 0));
        }
        groups[group].3 += 1;
    }
    let write = |(name, article, note, count): (&Name, Article, &str, usize)| match (count, article)
    {
        (1, Article::Definite) => format!("{}{note}", name.definite()),
        (1, Article::Indefinite) => format!("{name}{note}"),
        _ => format!("{} {}{note}", numbers::spell(count), name.plural()),
    };
    join_list(&groups.into_iter().map(write).collect::<Vec<_>>(), "and")
}

/// `text` with its first letter in upper case.
pub fn capitalise(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map_or_else(String::new, |first| first.to_uppercase().chain(letters).collect())
}
