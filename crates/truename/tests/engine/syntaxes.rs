//! The syntaxes other than the sentence.

use truename::command::{Command, CommandSet, Mux, Syntax};

use crate::toy::{Player, Toy};

fn player() -> Player {
    let dice = |text: &str| {
        text.strip_prefix('d')
            .and_then(|sides| sides.parse::<u32>().ok())
            .ok_or_else(|| "Try d6.".to_owned())
    };
    let set = CommandSet::new("game")
        .with(Command::new("bet").syntax(Syntax::Split))
        .with(
            Command::new("page")
                .syntax(Mux::new().switches(["list", "lock", "quiet"]).separators(["=", " to "])),
        )
        .with(Command::new("roll").syntax(Syntax::custom(dice)));
    Player::new(Toy::new()).with(set)
}

#[test]
fn text_is_kept_as_typed() {
    let mut player = player();
    for (line, text) in [
        ("say It isn’t  mine. go north", "It isn’t  mine. go north"),
        ("\"hello, then", "hello, then"),
        ("please say again", "again"),
    ] {
        assert_eq!(player.types(line), "say()");
        assert_eq!(player.calls[0].text(), text);
    }
}

#[test]
fn split_gives_strings_either_side_of_a_preposition() {
    let mut player = player();
    player.types("bet 5 Coins onto Red. n");
    let split = player.calls[0].split().unwrap();
    assert_eq!((player.calls.len(), split.prep), (1, Some("on")));
    assert_eq!((split.dobj.as_str(), split.iobj.as_str()), ("5 Coins", "Red. n"));
}

#[test]
fn mux_has_switches_and_two_sides() {
    let mut player = player();
    player.types("page/QUIET//li Ann, Bob = go  to bed");
    let parsed = player.calls[0].mux().unwrap();
    assert_eq!(parsed.switches, ["quiet", "list"]);
    assert_eq!(
        (parsed.lhs_list(), parsed.rhs.as_deref()),
        (vec!["Ann", "Bob"], Some("go  to bed"))
    );
    player.types("page/ foo");
    assert_eq!(player.calls[0].mux().unwrap().words(), ["foo"]);
    assert_eq!(player.types("page/l Ann"), "\"/l\" isn't one of that command's switches.");
}

#[test]
fn a_command_may_have_its_own_parser() {
    let mut player = player();
    player.types("roll d20");
    assert_eq!(player.calls[0].parsed::<u32>(), Some(&20));
    assert_eq!(player.types("roll over"), "Try d6.");
}
