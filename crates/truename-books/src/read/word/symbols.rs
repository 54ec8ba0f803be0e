//! Fonts whose letters are signs: in Symbol a `´` is shown as `×`, and an `a` as `α`.

use std::ops::RangeInclusive;

/// Stands for a sign that is not known, so that the digits on either side do not run together.
pub const UNKNOWN: char = '\u{fffd}';

/// Word stores a sign either as its code in the font, or as that code in this private range.
const PRIVATE_CODES: RangeInclusive<u32> = 0xf020..=0xf0ff;

/// What the Symbol font shows, as rows of signs from a first code.
const SYMBOL: [(u32, &str); 7] = [
    (0x20, " !∀#∃%&∋()∗+,−./0123456789:;<=>?"),
    (0x40, "≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_"),
    (0x60, "‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼"),
    (0xa0, "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵"),
    (0xc0, "ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓"),
    (0xe0, "◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪"),
    (0xf1, "⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭"),
];

/// The same for Wingdings, less its ornaments and clocks.
const WINGDINGS: [(u32, &str); 13] = [
    (0x20, " ✏✂✁👓🔔📖🕯☎✆✉"),
    (0x36, "⌛⌨"),
    (0x3e, "✇✍"),
    (0x41, "✌👌👍👎☜☞☝☟✋☺😐☹💣☠⚐⚑✈☼💧❄🕆✞🕈✠✡☪☯ॐ☸♈♉♊♋♌♍♎♏♐♑♒♓"),
    (0x6c, "●❍■□◻❑❒⬧⧫◆❖⬥⌧⮹⌘❀✿❝❞"),
    (0x80, "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿"),
    (0x9e, "·•▪○"),
    (0xa4, "◉◎❍▪◻🟂✦★✶✴✹✵"),
    (0xb2, "⟡⌑⯑✪✰"),
    (0xd5, "⌫⌦⮘➢⮙⮛"),
    (0xdf, "←→↑↓↖↗↙↘←➔↑↓↖↗↙↘⇦⇨⇧⇩⬄⇳⬁⬀⬃⬂"),
    (0xf9, "▭▫"),
    (0xfb, "✗✓☒☑"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Font {
    /// Any that shows letters as letters.
    Text,
    Symbol,
    Wingdings,
    /// One whose signs are not known.
    OtherSigns,
}

impl Font {
    pub fn called(name: &str) -> Self {
        let is = |other: &str| name.eq_ignore_ascii_case(other);
        if is("Symbol") || is("SymbolMT") {
            Self::Symbol
        } else if is("Wingdings") {
            Self::Wingdings
        } else if ["Wingdings 2", "Wingdings 3", "Webdings", "ZapfDingbats"].into_iter().any(is) {
            Self::OtherSigns
        } else {
            Self::Text
        }
    }

    /// What a letter shows in this font, which may be [`UNKNOWN`].
    pub fn shown(self, letter: char) -> char {
        let code = u32::from(letter);
        let is_private = PRIVATE_CODES.contains(&code);
        if letter.is_whitespace() || (code > 0xff && !is_private) {
            return letter;
        }
        let rows: &[(u32, &str)] = match self {
            Self::Text if !is_private => return letter,
            Self::Text | Self::OtherSigns => &[],
            Self::Symbol => &SYMBOL,
            Self::Wingdings => &WINGDINGS,
        };
        let in_row = |(first, signs): &(u32, &str)| {
            signs.chars().nth((code & 0xff).checked_sub(*first)? as usize)
        };
        rows.iter().find_map(in_row).unwrap_or(UNKNOWN)
    }
}
