//! The classic matcher.

use truename::command::classic::{
    adj_match, bmatch, r#match, match_all, name_match, omatch, parse_ordinal, pmatch, prep_match,
    smatch, split_on_prep, strip_articles,
};
use truename::command::{Flags, Staff, World};
use truename::names::Name;

use crate::toy::{BOX, Id, Toy};

fn toy() -> Toy {
    Toy::new()
        .all(
            "room",
            &[("silver", "a silver sword"), ("blue1", "a blue sword"), ("blue2", "a blue sword")],
        )
        .all("room", &[("sack", "a sack"), ("stranger", "a stranger"), ("ball", "a big blue ball")])
        .all(
            "room",
            &[
                ("red", "a big red ball"),
                ("tart", "a blueberry tart"),
                ("door1", "a door"),
                ("door2", "a door"),
            ],
        )
        .with(
            "drape",
            Name::builder("a drape")
                .adjective("blue")
                .adjective("velvet")
                .adjective("heavy")
                .build(),
            "room",
        )
        .with("seven", Name::builder("7").alias("numeral").build(), "room")
        .with("chest", "a chest", "room")
        .that_is(BOX)
        .with("pearl", "a pearl", "chest")
        .all("me", &[("mine", "a short sword"), ("key", "a key")])
        .with("trash_bin", "a bin", "away")
}

fn nearby(toy: &Toy) -> Vec<Id> {
    toy.contents("room").chain(toy.contents("me")).collect()
}

#[test]
fn a_phrase_is_an_article_an_ordinal_adjectives_and_a_noun() {
    let toy = toy();
    for (input, expected) in [
        ("the 2nd blue sword", Some("blue2")),
        ("the big red ball", Some("red")),
        ("2 door", Some("door2")),
        ("second door", Some("door2")),
        ("3rd door", None),
        ("2nd", None),
        ("swo", Some("silver")),
        ("sw", Some("silver")),
        ("sil", Some("silver")),
        ("silver", Some("silver")),
        ("s", Some("silver")),
        ("a", None),
        ("big blue ball", Some("ball")),
        ("blue big ball", None),
        ("berry", None),
        ("blue tart", Some("tart")),
        ("blue drape", Some("drape")),
        ("blue heavy drape", Some("drape")),
        ("heavy blue drape", None),
        ("numeral", Some("seven")),
        ("7", None),
        ("  THE\tSACK ", Some("sack")),
        ("", None),
    ] {
        assert_eq!(pmatch(&toy, input, "me", nearby(&toy)), expected, "{input}");
    }
}

#[test]
fn the_candidates_are_the_boundary_and_their_order_decides() {
    let toy = toy();
    assert_eq!(pmatch(&toy, "pearl", "me", nearby(&toy)), None);
    assert_eq!(pmatch(&toy, "pearl", "me", toy.contents("chest")), Some("pearl"));
    assert_eq!(
        pmatch(&toy, "sword", "me", toy.contents("me").chain(toy.contents("room"))),
        Some("mine")
    );
    assert_eq!(pmatch(&toy, "s", "me", ["stranger", "sack", "silver"]), Some("stranger"));
}

#[test]
fn only_staff_reach_past_the_candidates() {
    let (toy, staff) = (toy(), Staff::outside_any_command());
    for (input, player, builder, keyword) in [
        ("me", Some("me"), Some("me"), Some("me")),
        ("here", Some("room"), Some("room"), Some("room")),
        ("my key", None, Some("key"), None),
        ("#1", None, Some("away"), Some("away")),
        ("#4711", None, None, None),
        ("$trash_bin", None, Some("trash_bin"), Some("trash_bin")),
        ("$owner", None, None, None),
    ] {
        assert_eq!(pmatch(&toy, input, "me", []), player, "{input}");
        assert_eq!(bmatch(&toy, input, "me", [], staff), builder, "{input}");
        assert_eq!(omatch(&toy, input, "me", staff), keyword, "{input}");
    }
    assert_eq!(pmatch(&toy, "my sword", "me", nearby(&toy)), Some("mine"));
}

#[test]
fn an_unknown_reference_does_not_fall_through_to_a_name() {
    let toy = Toy::new().with("tag", "a #99", "room");
    assert_eq!(bmatch(&toy, "#99", "me", ["tag"], Staff::outside_any_command()), None);
    assert_eq!(pmatch(&toy, "#99", "me", ["tag"]), Some("tag"));
}

#[test]
fn a_thing_being_destroyed_matches_only_for_staff() {
    let toy = Toy::new().with("ash", "a scroll", "room").that_is(Flags::VANISHING);
    assert_eq!(pmatch(&toy, "scroll", "me", ["ash"]), None);
    assert_eq!(bmatch(&toy, "scroll", "me", ["ash"], Staff::outside_any_command()), Some("ash"));
}

#[test]
fn match_has_no_keywords_and_match_all_shows_ambiguity() {
    let toy = toy();
    assert_eq!(r#match(&toy, "me", nearby(&toy), 0), None);
    assert_eq!(r#match(&toy, "blue sword", nearby(&toy), 1), Some("blue2"));
    assert_eq!(r#match(&toy, "1st blue sword", nearby(&toy), 1), Some("blue1"));
    assert_eq!(match_all(&toy, "2nd door", nearby(&toy)), ["door1", "door2"]);
}

#[test]
fn one_name_can_be_tested_alone() {
    let name = Name::builder("a two-handed Épée").alias("magic blade").build();
    for (token, expected) in [
        ("ÉP", true),
        ("ep", false),
        ("two-h", true),
        ("handed", false),
        ("mag", true),
        ("blade", false),
        ("", false),
    ] {
        assert_eq!(name_match(&name, token), expected, "{token}");
    }
    assert!(
        adj_match(&["a", "two"], &name) && adj_match(&[], &name) && !adj_match(&["magic"], &name)
    );
}

#[test]
fn ordinals_count_from_zero() {
    let huge = "9".repeat(5000);
    for (word, expected) in [
        ("first", Some(0)),
        ("Twentieth", Some(19)),
        ("1st", Some(0)),
        ("2nd", Some(1)),
        ("3rd", Some(2)),
        ("21st", Some(20)),
        ("2", Some(1)),
        ("5", Some(4)),
        ("0", None),
        ("-1", None),
        ("²", None),
        ("sword", None),
        (&huge, Some(usize::MAX - 1)),
    ] {
        assert_eq!(parse_ordinal(word), expected, "{word}");
    }
}

#[test]
fn the_string_helpers() {
    assert_eq!(
        ["the big red ball", "An\tegg", "some a b", "then"].map(strip_articles),
        ["big red ball", "egg", "a b", "then"]
    );
    assert!(smatch("Straße", "STRASS", 0) && smatch("ΟΔΟΣ", "οδος", 0));
    assert!(smatch("sword", "SW", 0) && !smatch("sword", "sw", 3) && !smatch("sword", "word", 0));
    assert_eq!(
        ["onto", "fro", "out of", "fr", "on it"].map(prep_match),
        [Some("on"), Some("from"), Some("from"), None, None]
    );
    for (text, before, prep, after) in [
        ("put Ball into Box", "put Ball", Some("in"), "Box"),
        ("get key out of bag", "get key", Some("from"), "bag"),
        ("put cup on top of desk", "put cup", Some("on"), "desk"),
        ("bet 5 on red", "bet 5", Some("on"), "red"),
        ("look", "look", None, ""),
    ] {
        let split = split_on_prep(text);
        assert_eq!((split.before, split.prep, split.after), (before, prep, after));
    }
}
