//! A workbook's numbers as its sheets show them: `0.25` may be `25%`, `1/4` or `06:00`.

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
pub struct Display {
    form: Form,
    /// Whether it is a format such as `;;;`, by which authors hide a cell.
    hides_numbers: bool,
    pub hides_text: bool,
}

#[derive(Default)]
enum Form {
    #[default]
    General,
    Code(NumberFormat),
    /// The rest of a code such as `\+General;\-General`, from which the library would drop the number.
    AroundGeneral(Vec<String>),
}

impl Display {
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
            Form::General
        } else if let Some(pieces) = split_at_general(code) {
            Form::AroundGeneral(pieces)
        } else {
            NumberFormat::parse(code).map_or(Form::General, Form::Code)
        };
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
        let filled;
        let format = match &self.form {
            Form::General => return general(value),
            Form::Code(format) => format,
            Form::AroundGeneral(pieces) => {
                let decimals = general(value).split_once('.').map_or(0, |(_, after)| after.len());
                let code = pieces.join(&format!("{:.decimals$}", 0.0));
                filled = NumberFormat::parse(&code);
                match &filled {
                    Ok(format) if is_modest(&code) => format,
                    _ => return general(value),
                }
            }
        };
        if !can_show(format, value) {
            return general(value);
        }
        let date_system =
            if counts_from_1904 { DateSystem::Date1904 } else { DateSystem::Date1900 };
        let options = FormatOptions { date_system, ..FormatOptions::default() };
        // Excel rounds the decimal that was typed, so 1.005 goes up though its binary is just under.
        let typed = if value.fract() == 0.0 { value } else { value * (1.0 + 2.0 * f64::EPSILON) };
        let is_compared = format.sections().iter().any(|section| section.condition.is_some());
        let value = if is_compared { value } else { typed };
        format.try_format(value, &options).unwrap_or_else(|_| general(value))
    }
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

/// Whether a format asks for few enough digits that the library's arithmetic cannot overflow. With
/// any other the number is shown in the General format, which is still true.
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

    use super::Display;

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
            Display::from_code(&code).show(&value.to_string(), false);
        }
    }
}
