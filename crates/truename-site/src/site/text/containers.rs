//! The tags round a list, a table or a box.

use truename_books::document::{Alignment, Cell, Container, Numbering};

/// A wide table scrolls by itself on a phone.
pub const TABLE_START: &str = "<div class=\"table\"><table>";
pub const TABLE_END: &str = "</table></div>";

/// What begins a container, and what ends it. A footnote has neither.
pub fn tags(container: &Container) -> (String, &'static str) {
    match container {
        Container::Note(_) => (String::new(), ""),
        Container::Quote => ("<blockquote>".into(), "</blockquote>"),
        Container::Details => ("<details>".into(), "</details>"),
        Container::List(Numbering::Bullets) => ("<ul>".into(), "</ul>"),
        Container::List(Numbering::Numbers(first @ ('a' | 'A' | 'i' | 'I'))) => {
            (format!("<ol type=\"{first}\">"), "</ol>")
        }
        Container::List(Numbering::Numbers(_)) => ("<ol>".into(), "</ol>"),
        Container::Item(Some(number)) => (format!("<li value=\"{number}\">"), "</li>"),
        Container::Item(None) => ("<li>".into(), "</li>"),
        Container::Table => (TABLE_START.into(), TABLE_END),
        Container::Row => ("<tr>".into(), "</tr>"),
        Container::Cell(cell) => (cell_tag(cell), if cell.is_head { "</th>" } else { "</td>" }),
    }
}

fn cell_tag(cell: &Cell) -> String {
    let mut tag = String::from(if cell.is_head { "<th" } else { "<td" });
    for (name, count) in [("colspan", cell.columns), ("rowspan", cell.rows)] {
        if count > 1 {
            tag += &format!(" {name}=\"{count}\"");
        }
    }
    tag + match cell.alignment {
        Alignment::Left => ">",
        Alignment::Centre => " class=\"centre\">",
        Alignment::Right => " class=\"right\">",
    }
}
