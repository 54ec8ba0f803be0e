//! The worked examples that open the engine's modules, where no other table has them.

use truename::command::{Flags, classic};

use crate::toy::{BOX, Player, Toy, check, of_kind};

#[test]
fn the_pipeline() {
    let player = || {
        let toy = Toy::new()
            .with("ruby1", of_kind("a ruby", "gem"), "me")
            .with("ruby2", of_kind("a ruby", "gem"), "me")
            .with("diamond", of_kind("a diamond", "gem"), "me")
            .with("crown", of_kind("a crown", "treasure"), "room")
            .with("box", "a box", "room")
            .that_is(Flags::CONTAINER | Flags::OPENABLE);
        Player::new(toy)
    };
    check(
        player,
        &[
            ("dr t x diamonds in box", "+open(box) insert(ruby1, box) insert(ruby2, box)"),
            ("drop t x diamonds", "drop(ruby1) drop(ruby2)"),
            ("drop gems except a ruby and the diamonds", "drop(ruby2)"),
            ("op box", "open(box)"),
        ],
    );
}

fn parlour() -> Player {
    let toy = Toy::new()
        .all("room", &[("bell", "a bell"), ("pick", "a pick"), ("ship", "a ship in a bottle")])
        .all("room", &[("g1", "a gold coin"), ("c1", "a copper coin"), ("brass", "a brass key")])
        .with("box1", "a box", "room")
        .that_is(BOX)
        .with("box2", "a box", "room")
        .that_is(BOX)
        .with("ring", "a ring", "box2")
        .with("table", "a table", "room")
        .that_is(Flags::SUPPORTER | Flags::FIXED)
        .with("lamp", "a lamp", "table")
        .all("me", &[("jack", "a jack in the box"), ("key", "a key"), ("knife", "a knife")]);
    Player::new(toy)
}

#[test]
fn sentences_and_noun_phrases() {
    check(
        parlour,
        &[
            ("take the bell and pick quietly. north", "take(bell) take(pick) go(north)"),
            ("x sh in the bot", "examine(ship)"),
            ("x the ring in the box", "examine(ring)"),
            ("take coin", "Which do you mean, the gold coin or the copper coin?"),
            ("take a coin", "take(g1)"),
            ("take key", "take(brass)"),
            ("x key", "examine(key)"),
            ("put jack in the box", "Where do you want to put the jack in the box?"),
            ("drop jack in the box in the box", "insert(jack, box1)"),
        ],
    );
}

#[test]
fn repairs() {
    for (line, offer) in [
        ("Put teh knife on the table by the sink", "put the knife on the table"),
        ("pick up the blue lamp from the edge of the table", "pick up the lamp from the table"),
    ] {
        let mut player = parlour();
        player.types(line);
        assert_eq!(player.session.offer(), Some(offer));
    }
}

#[test]
fn the_classic_matcher() {
    let swords =
        [("silver", "a silver sword"), ("blue", "a blue sword"), ("black", "a black sword")];
    let toy = Toy::new().all("room", &swords);
    assert_eq!(
        classic::pmatch(&toy, "the 2nd bl swo", "me", swords.map(|(id, _)| id)),
        Some("black")
    );
}
