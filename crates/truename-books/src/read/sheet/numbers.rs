//! A workbook's numbers as its sheets show them: `0.25` may be `25%`, `1/4` or `06:00`.
//!
//! The `ssfmt` library applies Excel's format codes. Where it cannot be trusted with a code or a
//! number, the number is shown in the General format, which is still true.

use ssfmt::ast::{DatePart, FormatPart, FractionDenom};
use ssfmt::{DateSystem, FormatOptions, NumberFormat};

/// Excel allows no longer format.
const LONGEST_CODE: usize = 255;

/// The day after 9999-12-31, at which Excel's dates end.
const END_OF_DATES: f64 = 2_958_466.0;

/// Excel keeps no more than fifteen digits.
const END_OF_DIGITS: f64 = 1e15;

/// The library's arithmetic for fractions may overflow on a larger number.
const END_OF_FRACTIONS: f64 = 10_000.0;

/// How many digits the General format shows of a fraction.
const GENERAL_DIGITS: usize = 10;

/// How a cell shows its value. The default is Excel's General.
#[derive(Default)]
pub struct CellFormat {
    form: NumberForm,
    /// Whether it is a format such as `;;;`, by which authors hide a cell.
    hides_numbers: bool,
    pub hides_text: bool,
}

#[derive(Default)]
enum NumberForm {
    #[default]
    General,
    Code(NumberFormat),
    /// The rest of a code such as `\+General;\-General`, from which the library would drop the
    /// number.
    AroundGeneral(Vec<String>),
}

impl CellFormat {
    /// One of the formats that a workbook names only by number.
    pub fn built_in(id: u32) -> Self {
        Self::from_code(match id {
            // These follow the reader's country, so they are given in the form that all can read.
            14 | 27..=31 | 36 | 50..=58 => "yyyy-mm-dd",
            22 => "yyyy-mm-dd h:mm",
            _ => ssfmt::format_code_from_id(id).unwrap_or_default(),
        })
    }

    pub fn from_code(code: &str) -> Self {
        if code.is_empty() || code.len() > LONGEST_CODE || code.eq_ignore_ascii_case("General") {
            return Self::default();
        }
        let is_blank = |section: &str| section.trim_matches([' ', '"']).is_empty();
        let form = if ends_in_quotes(code) || !is_modest(code) {
            NumberForm::General
        } else if let Some(pieces) = split_at_general(code) {
            NumberForm::AroundGeneral(pieces)
        } else {
            NumberFormat::parse(code).map_or(NumberForm::General, NumberForm::Code)
        };
        // The sections are for positive numbers, negative ones, zero and text.
        Self {
            form,
            hides_numbers: code.split(';').take(3).all(is_blank),
            hides_text: code.split(';').nth(3).is_some_and(is_blank),
        }
    }

    /// What is shown for a number as the file stores it.
    pub fn show(&self, stored: &str, counts_from_1904: bool) -> String {
        if self.hides_numbers {
            return String::new();
        }
        let value = match stored.trim().parse::<f64>() {
            Ok(value) if value.abs() < END_OF_DIGITS => value,
            _ => return stored.to_owned(),
        };
        let shown = match &self.form {
            NumberForm::General => None,
            NumberForm::Code(format) => formatted(value, format, counts_from_1904),
            NumberForm::AroundGeneral(pieces) => fill_general(pieces, value)
                .and_then(|format| formatted(value, &format, counts_from_1904)),
        };
        shown.unwrap_or_else(|| general(value))
    }
}

fn formatted(mut value: f64, format: &NumberFormat, counts_from_1904: bool) -> Option<String> {
    if !can_show(format, value) {
        return None;
    }
    // Excel rounds the decimal that was typed, so 1.005 goes up though its binary is just under. A
    // number that the format compares with another must stay as it is.
    let is_compared = format.sections().iter().any(|section| section.condition.is_some());
    if value.fract() != 0.0 && !is_compared {
        value *= 1.0 + 2.0 * f64::EPSILON;
    }
    let date_system = if counts_from_1904 { DateSystem::Date1904 } else { DateSystem::Date1900 };
    format.try_format(value, &FormatOptions { date_system, ..FormatOptions::default() }).ok()
}

/// A format with as many decimals in place of each `General` as this number needs.
fn fill_general(pieces: &[String], value: f64) -> Option<NumberFormat> {
    let decimals = general(value).split_once('.').map_or(0, |(_, after)| after.len());
    let code = pieces.join(&format!("{:.decimals$}", 0.0));
    if is_modest(&code) { NumberFormat::parse(&code).ok() } else { None }
}

/// The pieces of a code on either side of each `General` that is not in quotes, if it has any.
fn split_at_general(code: &str) -> Option<Vec<String>> {
    const WORD: &str = "general";
    let (mut pieces, mut start) = (Vec::new(), 0);
    for (at, _) in code.to_ascii_lowercase().match_indices(WORD) {
        if !ends_in_quotes(&code[..at]) {
            pieces.push(code[start..at].to_owned());
            start = at + WORD.len();
        }
    }
    if pieces.is_empty() {
        return None;
    }
    pieces.push(code[start..].to_owned());
    Some(pieces)
}

fn ends_in_quotes(code: &str) -> bool {
    !code.replace("\\\"", "").matches('"').count().is_multiple_of(2)
}

/// Whether a number is within what a format is for.
fn can_show(format: &NumberFormat, value: f64) -> bool {
    let mut parts = format.sections().iter().flat_map(|section| &section.parts);
    !format.is_text_format()
        && parts.all(|part| match part {
            FormatPart::DatePart(DatePart::SubSecond(digits)) if *digits > 3 => false,
            FormatPart::Fraction { denominator: FractionDenom::UpToDigits(5..), .. } => false,
            FormatPart::Fraction { .. } => value.abs() < END_OF_FRACTIONS,
            _ => !part.is_date_part() || (0.0..END_OF_DATES).contains(&value),
        })
}

/// Whether a format asks for few enough digits that the library's arithmetic cannot overflow. 64
/// bits hold 18 digits, and a fraction multiplies two numbers. Each `%` adds two more.
fn is_modest(code: &str) -> bool {
    let is_digit = |sign: char| sign.is_ascii_digit() || matches!(sign, '#' | '?');
    code.split(';').all(|section| {
        let most_digits = if section.contains('/') { 9 } else { 18 };
        section.matches(is_digit).count() <= most_digits && section.matches('%').count() <= 2
    })
}

/// A number without the noise of binary fractions: `0.1 + 0.2` is `0.3`.
fn general(value: f64) -> String {
    let whole_digits = (value.abs().trunc() as u64).to_string().len();
    let decimals = GENERAL_DIGITS.max(whole_digits) - 1;
    let rounded: f64 = format!("{value:.decimals$e}").parse().unwrap_or(value);
    // Adding nothing takes the sign from a negative zero.
    (rounded + 0.0).to_string()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::CellFormat;

    proptest! {
        #![proptest_config(Config {
            cases: 2000,
            rng_seed: RngSeed::Fixed(7),
            failure_persistence: None,
            ..Config::default()
        })]

        #[test]
        fn no_format_fails_on_any_number(
            code in r#"([0#?.,%/ ;@_*\\"é+dmyhsEeBb1-9-]|0{1,12}|\?{1,12}|,{25}|%{25}|\[h\]|\[s\]|\[<5\]|\[\$€-7\]|\[|E\+|AM/PM|ss\.0|General){1,8}"#,
            value in prop_oneof![-3.0..3.0_f64, -1e7..1e7_f64, -1e15..1e15_f64, any::<f64>()],
        ) {
            CellFormat::from_code(&code).show(&value.to_string(), false);
        }
    }
}
