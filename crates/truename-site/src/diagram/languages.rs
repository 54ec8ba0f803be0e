//! A diagram in the languages of Graphviz and Mermaid.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::svg::legible;
use super::{Diagram, Edge, Shape};

const UNSAFE_IN_QUOTES: &AsciiSet =
    &CONTROLS.add(b'"').add(b'\\').add(b' ').add(b'<').add(b'>').add(b'`');

impl Diagram {
    /// It in Graphviz's DOT language.
    pub fn dot(&self) -> String {
        let mut dot = "digraph prerequisites {\n  rankdir=LR\n  node [shape=box, style=rounded, fontname=Helvetica]\n".to_owned();
        for (at, node) in self.nodes.iter().enumerate() {
            let look = match node.shape {
                Shape::Focus => ", style=\"rounded,bold\"",
                Shape::Entry => "",
                Shape::Condition => ", style=\"rounded,filled\", color=\"#f1ebdd\"",
                Shape::Junction => ", shape=ellipse",
                Shape::More => ", shape=plaintext",
            };
            dot += &format!("  n{at} [label=\"{}\"{look}", dot_text(&node.label));
            if let Some(link) = &node.link {
                dot += &format!(", URL=\"{}\"", address(link));
            }
            dot += "]\n";
        }
        for Edge { from, to, is_optional } in &self.edges {
            let look = if *is_optional { " [style=dashed]" } else { "" };
            dot += &format!("  n{from} -> n{to}{look}\n");
        }
        dot + "}\n"
    }

    /// It as a Mermaid flowchart.
    pub fn mermaid(&self) -> String {
        let mut chart = "flowchart LR\n".to_owned();
        for (at, node) in self.nodes.iter().enumerate() {
            let (opening, closing) = match node.shape {
                Shape::Focus | Shape::Entry => ("(", ")"),
                Shape::Condition | Shape::More => ("[", "]"),
                Shape::Junction => ("{{", "}}"),
            };
            chart += &format!("  n{at}{opening}\"{}\"{closing}\n", mermaid_text(&node.label));
            if let Some(link) = &node.link {
                chart += &format!("  click n{at} href \"{}\"\n", address(link));
            }
        }
        for Edge { from, to, is_optional } in &self.edges {
            chart += &format!("  n{from} {} n{to}\n", if *is_optional { "-.->" } else { "-->" });
        }
        chart + "  style n0 stroke-width:3px\n"
    }
}

fn address(link: &str) -> String {
    utf8_percent_encode(link, UNSAFE_IN_QUOTES).to_string()
}

/// Graphviz reads both backslashes and entities in a label.
fn dot_text(text: &str) -> String {
    let text = legible(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    text.replace('\\', "\\\\").replace('"', "\\\"")
}

/// Mermaid reads HTML, Markdown and its own directives in a label, so most marks go by number.
fn mermaid_text(text: &str) -> String {
    let mut coded = String::new();
    for letter in legible(text).chars() {
        if letter.is_ascii_punctuation() && !",'()".contains(letter) {
            coded += &format!("#{};", u32::from(letter));
        } else {
            coded.push(letter);
        }
    }
    coded
}
