//! The number of a list's item, in digits, letters or roman numerals: 28 is `ab` or `xxviii`.

const ROMAN: [(u32, &str); 13] = [
    (1000, "m"),
    (900, "cm"),
    (500, "d"),
    (400, "cd"),
    (100, "c"),
    (90, "xc"),
    (50, "l"),
    (40, "xl"),
    (10, "x"),
    (9, "ix"),
    (5, "v"),
    (4, "iv"),
    (1, "i"),
];

/// A number, written as 1 is in `one`: `1`, `a`, `A`, `i` or `I`. One that has no such form is
/// written in digits.
pub fn numeral(number: u32, one: char) -> String {
    let lower = match (one.to_ascii_lowercase(), number) {
        ('a', 1..) => letters(number),
        // Roman numerals have no letter for 5,000.
        ('i', 1..4000) => roman(number),
        _ => number.to_string(),
    };
    if one.is_ascii_uppercase() { lower.to_ascii_uppercase() } else { lower }
}

fn letters(mut number: u32) -> String {
    let mut letters = String::new();
    while number > 0 {
        letters.insert(0, char::from(b'a' + ((number - 1) % 26) as u8));
        number = (number - 1) / 26;
    }
    letters
}

fn roman(mut number: u32) -> String {
    let mut roman = String::new();
    for (worth, letters) in ROMAN {
        while number >= worth {
            roman.push_str(letters);
            number -= worth;
        }
    }
    roman
}
