//! A spreadsheet's cell that holds HTML, as one exported from a site or a database does.

use super::elements::{Category, category};
use super::{Html, StyleSheets, Token, each_piece, each_token};
use crate::document::{Builder, Pen, RunOrigin};

/// Whether a cell is HTML, and not text that has angle brackets or ampersands in it. A start tag
/// alone proves nothing, since `<object>` may be a word.
pub fn is_html(cell: &str) -> bool {
    if !cell.contains(['<', '&']) {
        return false;
    }
    let mut is_html = false;
    each_token(cell, |token, span| match token {
        Token::Start(tag) => is_html |= category(&tag.name) == Category::Void,
        Token::End(name) => is_html |= category(name) != Category::Unknown,
        Token::Comment => is_html |= cell[span].starts_with("<!--"),
        Token::Text => each_piece(&cell[span], |text, own| is_html |= text.len() != own.len()),
    });
    is_html
}

/// Adds a cell's HTML to the paragraph that is being written, and leaves its last paragraph open.
pub fn read_cell(builder: &mut Builder, cell: &str, origin: RunOrigin) {
    let floor = builder.containers().len();
    let sheets = StyleSheets::new(cell);
    let mut html = Html::new(cell, &sheets, floor);
    each_token(cell, |token, span| {
        let mut pen = Pen::default();
        html.apply(&mut pen);
        match token {
            Token::Start(tag) if !html.is_words(tag) => html.start(tag, &pen, builder, origin),
            Token::End(name) => html.end(name, builder),
            Token::Start(_) | Token::Text if !html.is_hidden() => {
                each_piece(&cell[span], |text, _| builder.text(text, &pen, origin));
            }
            _ => {}
        }
    });
    builder.close_to(floor);
}

/// What a reader sees of a cell's HTML, with a line for each paragraph.
pub fn plain_text(cell: &str) -> String {
    let mut builder = Builder::default();
    read_cell(&mut builder, cell, RunOrigin::bytes(0..0));
    builder.finish().text.trim().to_owned()
}
