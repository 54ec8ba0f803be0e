//! Lines past a limit are refused whole; lines up to it work.

use truename::internal::{MOST_COMMANDS, MOST_LINE_BYTES, MOST_WORDS};

use crate::toy::{Player, Toy};

fn types(line: &str) -> String {
    Player::new(Toy::new().all("room", &[("key", "a key"), ("net", "a net")])).types(line)
}

#[test]
fn bytes() {
    assert_eq!(types(&format!("say {}", "x".repeat(MOST_LINE_BYTES - 4))), "say()");
    assert_eq!(
        types(&format!("say {}", "x".repeat(MOST_LINE_BYTES - 3))),
        "That line is too long: the limit is 8192 bytes."
    );
}

#[test]
fn words() {
    let refusal = "That is too many words for one line: the limit is 200.";
    assert_eq!(types(&format!("take key{}", ", key".repeat(MOST_WORDS - 2))), "take(key)");
    assert_eq!(types(&format!("take key{}", ", key".repeat(MOST_WORDS - 1))), refusal);
    assert_eq!(types(&format!("s. take key{}", " quietly".repeat(900))), refusal);
    assert_eq!(types(&format!("s and say {}", "a. b. ".repeat(MOST_WORDS))), "go(south) say()");
}

#[test]
fn commands() {
    for separator in [".", " then ", ",", " and "] {
        let line = |count| vec!["n"; count].join(separator);
        assert_eq!(
            types(&line(MOST_COMMANDS)),
            vec!["go(north)"; MOST_COMMANDS].join(" "),
            "{separator}"
        );
        assert_eq!(
            types(&line(MOST_COMMANDS + 1)),
            "That is too many commands for one line: the limit is 50."
        );
    }
}
