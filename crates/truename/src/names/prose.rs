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
/// use truename::internal::{Article::Definite, list_names};
/// use truename::names::Name;
///
/// let (coin, lamp) = (Name::new("a gold coin"), Name::new("a lamp"));
/// let names = [(&coin, Definite, ""), (&lamp, Definite, " (lit)"), (&coin, Definite, "")];
/// assert_eq!(list_names(names), "two gold coins and the lamp (lit)");
/// ```
pub fn list_names<'a>(names: impl IntoIterator<Item = (&'a Name, Article, &'a str)>) -> String {
    let mut groups: Vec<Namesakes<'_>> = Vec::new();
    let mut group_of = FxHashMap::default();
    for (name, article, note) in names {
        // There are no `two Anns`, and no `two waters`.
        let is_countable = !name.is_proper() && name.article() != Some("some");
        let mut group = groups.len();
        if is_countable {
            group = *group_of.entry((name.text(), note)).or_insert(group);
        }
        match groups.get_mut(group) {
            Some(earlier) => earlier.count += 1,
            None => groups.push(Namesakes { name, article, note, count: 1 }),
        }
    }
    let items: Vec<String> = groups.iter().map(Namesakes::text).collect();
    join_list(&items, "and")
}

/// Things that read the same, and so are one item of a list.
struct Namesakes<'a> {
    name: &'a Name,
    article: Article,
    note: &'a str,
    count: usize,
}

impl Namesakes<'_> {
    fn text(&self) -> String {
        let Self { name, article, note, count } = *self;
        match (count, article) {
            (1, Article::Definite) => name.definite() + note,
            (1, Article::Indefinite) => [name.text(), note].concat(),
            _ => format!("{} {}{note}", numbers::spell(count), name.plural()),
        }
    }
}

/// `text` with its first letter in upper case.
pub fn capitalise(text: &str) -> String {
    let mut letters = text.chars();
    match letters.next() {
        Some(first) => first.to_uppercase().chain(letters).collect(),
        None => String::new(),
    }
}
