//! The first stage: from what a terminal sent to what the player meant to type.
//!
//! A telnet client may send each key as it is pressed, so the line can hold backspaces, and the
//! escape codes of arrow keys. What is left is what the player saw on their screen.

use std::iter::Peekable;
use std::str::Chars;

/// Applies backspace and DEL, turns every kind of white space into a space, trims, and drops
/// escape sequences and other invisible controls. Spacing inside the line is kept for free text.
///
/// ```
/// assert_eq!(truename::internal::clean(" diamons\u{8}ds\t\u{1b}[1min"), "diamonds in");
/// ```
pub fn clean(line: &str) -> String {
    if line.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
        return line.trim().to_owned();
    }
    let mut cleaned = String::with_capacity(line.len());
    let mut letters = line.chars().peekable();
    while let Some(letter) = letters.next() {
        match letter {
            '\u{8}' | '\u{7f}' => {
                // One key takes away a letter together with its accents.
                while cleaned.pop().is_some_and(unicode_normalization::char::is_combining_mark) {}
            }
            '\u{1b}' => skip_escape(&mut letters),
            '\u{9b}' => skip_parameters(&mut letters),
            space if space.is_whitespace() => cleaned.push(' '),
            hidden if hidden.is_control() || is_invisible(hidden) => {}
            other => cleaned.push(other),
        }
    }
    cleaned.trim().to_owned()
}

/// Byte order marks, soft hyphens, zero-width spaces and the controls that reorder text.
fn is_invisible(letter: char) -> bool {
    matches!(
        letter,
        '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'
            | '\u{2066}'..='\u{2069}' | '\u{feff}'
    )
}

/// Skips what follows ESC. A terminal parser would also swallow the backspaces that we apply.
fn skip_escape(letters: &mut Peekable<Chars<'_>>) {
    match letters.next_if(|next| "[O]PX^_()".contains(*next)) {
        Some('[') => skip_parameters(letters),
        // A function key or a character set, which has one more letter.
        Some('O' | '(' | ')') => {
            letters.next();
        }
        // A string, such as a window's title. It ends in BEL, ST, or ESC and a backslash.
        Some(_) => {
            let end = letters.find(|end| matches!(end, '\u{7}' | '\u{1b}' | '\u{9c}'));
            if end == Some('\u{1b}') {
                letters.next_if_eq(&'\\');
            }
        }
        // A stray press of the Esc key must not eat the letter typed after it.
        None => {}
    }
}

/// Skips the rest of a control sequence, such as the `31;1m` of a colour.
fn skip_parameters(letters: &mut Peekable<Chars<'_>>) {
    while letters.next_if(|next| (' '..='?').contains(next)).is_some() {}
    letters.next_if(|last| ('@'..='~').contains(last));
}

#[cfg(test)]
mod tests {
    #[test]
    fn leaves_what_the_player_saw() {
        for (sent, meant) in [
            ("\u{8}\u{8}take watcj\u{7f}h", "take watch"),
            ("cafe\u{301}\u{8}", "caf"),
            ("\u{feff}take\u{a0}spoon\r", "take spoon"),
            ("a\u{1b}[31;1mb\u{1b}OAc\u{9b}2Jd", "abcd"),
            ("a\u{1b}]0;title\u{7}b\u{1b}]8;;x\u{1b}\\c", "abc"),
            ("\u{1b}look\0\u{202e}", "look"),
            ("say a  b", "say a  b"),
        ] {
            assert_eq!(super::clean(sent), meant);
        }
    }
}
