//! What a run's properties say, whether they stand in the run or in a style.
//!
//! A run's format is made of layers. From the bottom they are the document's defaults, the styles
//! of its table, its paragraph and its characters, and then its own properties.
//!
//! ```text
//! a character style of <b/><i/>, under a run's own <i val="0"/>  ->  bold
//! ```

use super::symbols::Font;
use crate::document::Style;
use crate::read::office::xml::Element;

/// What one layer of formatting says. It leaves the rest to the layers under it.
#[derive(Clone, Copy, Default)]
pub struct RunFormat {
    /// The styles of which it speaks, and those of them that it turns on.
    stated: Style,
    on: Style,
    double_strike: Option<bool>,
    hidden: Option<bool>,
    hidden_on_web: Option<bool>,
    font: Option<Font>,
}

impl RunFormat {
    /// The format in an element's `rPr`. A run in an equation has two of those.
    pub fn of(owner: Element) -> Self {
        let mut format = Self::default();
        for property in owner.all("rPr").flat_map(Element::children) {
            let is_on = || property.is_on(&[]);
            match property.name() {
                "b" => format.set(Style::BOLD, is_on()),
                "i" => format.set(Style::ITALIC, is_on()),
                "u" => format.set(Style::UNDERLINED, is_on()),
                "highlight" => format.set(Style::HIGHLIGHTED, is_on()),
                "strike" => format.set(Style::STRUCK, is_on()),
                "dstrike" => format.double_strike = Some(is_on()),
                "vanish" => format.hidden = Some(is_on()),
                "webHidden" => format.hidden_on_web = Some(is_on()),
                "vertAlign" => {
                    let place = property.attribute("val");
                    format.set(Style::RAISED, place == Some("superscript"));
                    format.set(Style::LOWERED, place == Some("subscript"));
                }
                "rFonts" => {
                    let names = ["asciiTheme", "ascii", "hAnsi"];
                    let name = names.iter().find_map(|name| property.attribute(name));
                    format.font = name.map(Font::called);
                }
                _ => {}
            }
        }
        format
    }

    fn set(&mut self, style: Style, is_on: bool) {
        self.stated.insert(style);
        self.on.set(style, is_on);
    }

    /// This, with the last word over a layer under it.
    pub fn over(self, under: Self) -> Self {
        Self {
            stated: self.stated | under.stated,
            on: self.on | (under.on - self.stated),
            double_strike: self.double_strike.or(under.double_strike),
            hidden: self.hidden.or(under.hidden),
            hidden_on_web: self.hidden_on_web.or(under.hidden_on_web),
            font: self.font.or(under.font),
        }
    }

    /// This style's format over another sort of style's. Programs differ on whether one can reveal
    /// what the other hides, so it does not.
    pub fn over_style(self, under: Self) -> Self {
        let mut format = self.over(under);
        if under.is_hidden() {
            format.hidden = self.hidden.max(under.hidden);
            format.hidden_on_web = self.hidden_on_web.max(under.hidden_on_web);
        }
        format
    }

    /// The part of a paragraph's or a table's format that changes what its text says. Bold over a
    /// whole paragraph is design, and would be mistaken for a label.
    pub fn without_emphasis(self) -> Self {
        let kept = Style::STRUCK | Style::RAISED | Style::LOWERED;
        Self { stated: self.stated & kept, on: self.on & kept, ..self }
    }

    /// The style that it gives its text.
    pub fn style(self) -> Style {
        if self.double_strike == Some(true) { self.on | Style::STRUCK } else { self.on }
    }

    pub fn is_hidden(self) -> bool {
        self.hidden == Some(true) || self.hidden_on_web == Some(true)
    }

    pub fn font(self) -> Font {
        self.font.unwrap_or(Font::Text)
    }
}
