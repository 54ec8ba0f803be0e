//! A prerequisite tree, a node at a time.

use pyo3::prelude::*;
use truename::rules::Tree as Node;

use super::Book;
use crate::boundary::guarded;

#[pyclass(frozen, module = "truename._native")]
pub struct Tree(pub Node);

#[derive(IntoPyObject)]
struct Leaf {
    text: String,
    meanings: Vec<String>,
    choice: Option<String>,
    minimum: Option<f64>,
    negated: bool,
}

#[pymethods]
impl Tree {
    /// How many of its parts are needed, and the parts.
    fn branch(&self) -> (usize, Vec<Self>) {
        let (count, parts) = match &self.0 {
            Node::All(parts) => (parts.len(), &parts[..]),
            Node::Any(count, parts) => (*count, &parts[..]),
            Node::Leaf(_) => (0, &[][..]),
        };
        (count, parts.iter().cloned().map(Self).collect())
    }

    fn leaf(&self, book: &Book) -> PyResult<Option<Leaf>> {
        let Node::Leaf(leaf) = &self.0 else { return Ok(None) };
        guarded(|| {
            Ok(Some(Leaf {
                text: leaf.text.clone(),
                meanings: book.meanings(&leaf.target).into_iter().map(Into::into).collect(),
                choice: leaf.choice.clone(),
                minimum: leaf.minimum,
                negated: leaf.negated,
            }))
        })
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }
}
