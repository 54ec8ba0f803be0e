//! Taking out of a line what could only be used to disturb other players' screens.

use textwrap::core::display_width;
use truename::internal::clean;

/// Letters that are not white space, but are drawn as a blank.
const BLANKS: [char; 5] = ['\u{115f}', '\u{1160}', '\u{2800}', '\u{3164}', '\u{ffa0}'];
/// Some people put two after a full stop.
const MOST_SPACES: usize = 2;
/// No script needs more accents and joiners on one letter, and a tall stack draws over other lines.
const MOST_MARKS: usize = 3;

/// Cuts each run of spaces, or of marks on one letter, down to what real writing needs.
pub(super) fn tidy(line: &str) -> String {
    let line = clean(line);
    if line.is_ascii() && !line.contains("   ") {
        return line;
    }
    let mut tidied = String::with_capacity(line.len());
    let (mut spaces, mut marks) = (0, 0);
    for letter in line.chars() {
        let letter = if BLANKS.contains(&letter) { ' ' } else { letter };
        let is_kept = if letter == ' ' {
            spaces += 1;
            spaces <= MOST_SPACES
        } else if display_width(letter.encode_utf8(&mut [0; 4])) == 0 {
            marks += 1;
            marks <= MOST_MARKS && spaces == 0
        } else {
            (spaces, marks) = (0, 0);
            true
        };
        if is_kept {
            tidied.push(letter);
        }
    }
    tidied
}

#[cfg(test)]
mod tests {
    #[test]
    fn padding_and_stacks_go_and_real_writing_stays() {
        for (typed, tidied) in [
            ("a     b\u{2800}\u{2800} \u{3164}c", "a  b  c"),
            ("a \u{200d} \u{200d} \u{200d} b", "a  b"),
            ("e\u{301}\u{301}\u{200d}\u{301}\u{301}x", "e\u{301}\u{301}\u{200d}x"),
            (
                "Hi.  Tiếng Vie\u{323}\u{302}t हिन्दी 👨‍👩‍👧 ❤️",
                "Hi.  Tiếng Vie\u{323}\u{302}t हिन्दी 👨‍👩‍👧 ❤️",
            ),
        ] {
            assert_eq!(super::tidy(typed), tidied);
        }
    }
}
