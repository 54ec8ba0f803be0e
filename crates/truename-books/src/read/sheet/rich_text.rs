//! A workbook's texts, whose runs may each have a font.

use super::cells::SheetCell;
use crate::document::Style;
use crate::read::office::is_ordinal_suffix;
use crate::read::office::xml::Element;

/// A text that may be in runs. The phonetic guide that may follow them is no part of it.
pub fn rich_text(string: Element) -> SheetCell {
    let mut cell = SheetCell::of_text(text_of(string));
    for run in string.all("r") {
        let text = text_of(run);
        if let Some(font) = run.child("rPr") {
            let mut style = style_of(font);
            if is_ordinal_suffix(&cell.text, &text) {
                style.remove(Style::RAISED);
            }
            cell.styles.push((cell.text.len(), style));
        } else if !cell.styles.is_empty() {
            cell.styles.push((cell.text.len(), Style::empty()));
        }
        cell.text += &text;
    }
    cell
}

fn text_of(element: Element) -> String {
    unescape(element.child("t").map_or("", Element::text))
}

pub fn style_of(font: Element) -> Style {
    let mut style = Style::empty();
    style.set(Style::BOLD, font.is_on(&["b"]));
    style.set(Style::ITALIC, font.is_on(&["i"]));
    style.set(Style::STRUCK, font.is_on(&["strike"]));
    style.set(Style::RAISED, font.value(&["vertAlign"]) == Some("superscript"));
    style.set(Style::LOWERED, font.value(&["vertAlign"]) == Some("subscript"));
    style
}

/// Excel writes a letter that XML cannot hold as `_x000D_`.
pub fn unescape(mut text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    while let Some((before, after)) = text.split_once("_x") {
        plain.push_str(before);
        if let Some(letter) = escaped_letter(after) {
            plain.push(letter);
            text = &after["000D_".len()..];
        } else {
            plain.push_str("_x");
            text = after;
        }
    }
    (plain + text).replace("\r\n", "\n").replace('\r', "\n")
}

/// The letter whose code, such as `000D_`, begins some text.
fn escaped_letter(text: &str) -> Option<char> {
    let digits = text.get(.."000D_".len())?.strip_suffix('_')?;
    char::from_u32(u32::from_str_radix(digits, 16).ok()?)
}
