//! Lines past a limit are refused whole; lines up to it work.

use std::cell::Cell;

use truename::command::{Flags, Problem, Session, Step, World, stock};
use truename::internal::{MOST_COMMANDS, MOST_LINE_BYTES, MOST_WORDS};
use truename::names::Name;

use crate::toy::{BOX, Id, Player, Toy};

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

#[test]
fn corrections_and_answers_cannot_lengthen_a_line_past_the_limit() {
    let refusal = "That line is too long: the limit is 8192 bytes.";
    let padding = "x".repeat(MOST_LINE_BYTES / 2 + 1);
    let coins =
        || Player::new(Toy::new().all("room", &[("a", "a tin coin"), ("b", "a lead coin")]));

    let mut player = coins();
    player.types(&format!("zzz {padding}"));
    assert_eq!(player.types(&format!("oops say {padding}")), refusal);

    let mut player = coins();
    let question = player.types("take coin");
    assert_eq!(player.types(&format!("coin. say {padding}")), question);
    assert_eq!(player.types(&format!("coin. say {padding}")), refusal);
    assert!(player.session.question().is_none());
}

#[test]
fn only_a_short_correction_is_matched_by_likeness() {
    for (letters, is_matched) in [(100, true), (101, false), (8000, false)] {
        let mut player = Player::new(Toy::new());
        player.types(&format!("say {}", "x".repeat(letters)));
        player.types(&format!("*{}y", "x".repeat(letters - 1)));
        assert_eq!(player.calls.len(), usize::from(is_matched), "{letters}");
    }
}

#[test]
fn a_long_command_is_not_repaired() {
    let line = |words: usize| format!("tkae key{}", " and key".repeat((words - 2) / 2));
    assert!(types(&line(48)).ends_with("take(key)"));
    assert_eq!(types(&line(50)), "I don't know the verb \"tkae\".");
}

/// A world that counts how often it is asked about a thing, as a measure of the parser's work.
struct Counting(Toy, Cell<usize>);

impl World for Counting {
    type Id = Id;

    fn name(&self, thing: Id) -> &Name {
        self.0.name(thing)
    }

    fn location(&self, thing: Id) -> Option<Id> {
        self.0.location(thing)
    }

    fn contents(&self, holder: Id) -> impl Iterator<Item = Id> {
        self.0.contents(holder)
    }

    fn flags(&self, thing: Id) -> Flags {
        self.1.set(self.1.get() + 1);
        self.0.flags(thing)
    }
}

#[test]
fn completing_a_tangled_sentence_is_not_a_whole_parse_for_every_word() {
    let mut toy =
        Toy::new().with("coin", "a coin", "room").with("box", "a box", "room").that_is(BOX);
    for number in 0..60 {
        let id: Id = format!("token{number}").leak();
        toy = toy.with(id, id, "room");
    }
    let (world, commands) = (Counting(toy, Cell::new(0)), stock::commands());
    let line = format!("put {}", "coin in box and ".repeat(48));
    let mut session = Session::new("me");
    session.start(&format!("{line}coin"));
    assert!(matches!(session.step(&world, &commands), Some(Step::Problem(Problem::TooTangled))));
    let one_parse = world.1.take();
    session.complete(&world, &commands, &line);
    assert!(world.1.get() < 20 * one_parse, "{} against {one_parse}", world.1.get());
}
