//! Each kind of problem, with a line that provokes it and the reply that it gets.

use truename::command::{
    Command, CommandSet, Flags, Merge, Mux, Sentence, Slot, Step, Syntax, Wording,
};

use crate::toy::{BOX, Player, Toy};

fn player() -> Player {
    let mut toy = Toy::new()
        .all("room", &[("gold", "a gold coin"), ("tin", "a tin coin"), ("lead", "a lead coin")])
        .with("lamp", "a lamp", "room")
        .with("hat", "a hat", "me")
        .that_is(Flags::WEARABLE | Flags::WORN)
        .with("box", "a box", "room")
        .that_is(BOX)
        .with("jar", "a jar", "box")
        .that_is(BOX);
    toy.get_mut("room").description = Some("Sand has blown in.");
    let game = CommandSet::new("game")
        .with(Command::new("page").syntax(Mux::new().switches(["list"])))
        .with(Command::new("roll").syntax(Syntax::custom(|_| Err::<(), _>("No dice.".to_owned()))))
        .with(Command::new("tally").syntax(Sentence::new().direct(Slot::number())));
    let cursed = CommandSet::new("cursed").merge(Merge::Remove).with(Command::new("remove"));
    Player::new(toy).with(game).with(cursed)
}

/// The kind and the wording of the first problem in the last of some lines, which are parted by
/// `|`.
fn problem(lines: &str) -> (&'static str, String) {
    let mut player = player();
    let mut lines: Vec<&str> = lines.split('|').collect();
    let last = lines.pop().unwrap();
    for line in lines {
        player.types(line);
    }
    player.session.start(last);
    match player.session.step(&player.toy, &player.commands()) {
        Some(Step::Problem(problem)) => {
            (problem.kind(), Wording::english().problem(&player.toy, &problem))
        }
        other => panic!("`{last}` gave {other:?}"),
    }
}

#[test]
fn each_kind_has_its_reply() {
    let (long, wordy, chained) = ("x".repeat(9000), "take ".repeat(300), "n.".repeat(60));
    let tangled = format!("put {}lamp", "coin in box and ".repeat(49));
    for (lines, kind, reply) in [
        (long.as_str(), "line-too-long", "That line is too long"),
        (&wordy, "too-many-words", "That is too many words"),
        (&chained, "too-many-commands", "That is too many commands"),
        (&tangled, "too-tangled", "That can be read in too many ways."),
        ("", "empty", "What would you like to do?"),
        ("xyzzy", "unknown-verb", "I don't know the verb \"xyzzy\"."),
        ("the", "unknown-verb", "I see no command in that."),
        ("remove hat", "unavailable", "You can't do that just now."),
        ("don't go", "negation", "Very well, you don't."),
        ("why", "inquiry", "I follow commands, not questions."),
        ("north wind", "leftover", "I understood the verb, but not \"wind\"."),
        ("take unicorn", "not-found", "You see no \"unicorn\" here."),
        ("take sand", "unimportant", "That isn't important."),
        ("take lamb", "offer", "You see no \"lamb\" here. Did you mean: take lamp?"),
        ("drop me", "not-carried", "You aren't carrying that."),
        ("take it", "pronoun-unset", "\"it\" doesn't stand for anything yet."),
        ("take 4 coins", "too-few", "There are only three of those."),
        ("take 2nd lamp", "too-few", "There is only one of those."),
        ("take both coins", "not-two", "There are three of those"),
        ("take 0 coins", "zero", "Counting starts at one."),
        ("drop all", "nothing-to-act-on", "There is nothing to do that with."),
        ("put hat in box and jar", "only-one", "You can use only one thing there"),
        ("go sideways", "not-a-direction", "\"sideways\" isn't a way you can go."),
        ("tally ho", "not-a-number", "\"ho\" isn't a number."),
        ("page/quiet Ann", "unknown-switch", "\"/quiet\" isn't one of that command's switches."),
        ("roll d6", "rejected", "No dice."),
        ("take coin|9", "not-a-choice", "\"9\" doesn't pick one of those."),
        ("again", "nothing-to-repeat", "There is nothing to repeat yet."),
        ("oops lamp", "nothing-to-correct", "After a mistyped word"),
        ("x lamp|*lamp", "already-corrected", "That is how it was read."),
        (
            "x lamp and jar|break hat with lamp|break hat with jar|take them",
            "out-of-scope",
            "That isn't there now.",
        ),
        ("drop hat", "step-unavailable", "You would have to remove it first"),
    ] {
        let (actual_kind, actual_reply) = problem(lines);
        assert!(
            actual_kind == kind && actual_reply.starts_with(reply),
            "{lines}: {actual_kind}, {actual_reply}"
        );
    }
}
