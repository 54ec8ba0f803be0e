//! Several players in one world.

use truename_world::{Game, ThingId};

use crate::support::{HALL, Play, hall_with, load};

/// What the actor is told, then what each other player is.
fn act(game: &mut Game, actor: ThingId, line: &str) -> Vec<String> {
    let reply = game.play(actor, line);
    let heard = reply.heard.iter().map(|(listener, text)| {
        format!("{}: {text}", truename::command::World::name(game.state(), *listener))
    });
    std::iter::once(reply.text()).chain(heard).collect()
}

#[test]
fn each_is_told_from_their_own_side() {
    let mut game = hall_with("a: a coin; b: a coin; hat: a hat @hall wearable");
    game.types("north");
    let (ann, bob, _) = (game.join("Ann"), game.join("Bob"), game.join("Cy"));
    assert_eq!(
        act(&mut game, ann, "take coins"),
        ["You take two coins.", "Bob: Ann takes two coins.", "Cy: Ann takes two coins."]
    );
    assert_eq!(
        act(&mut game, ann, "give bob both coins"),
        [
            "You give two coins to Bob.",
            "Bob: Ann gives two coins to you.",
            "Cy: Ann gives two coins to Bob."
        ]
    );
    assert_eq!(act(&mut game, ann, "take coin from bob"), ["Bob is holding on to a coin."]);
    assert_eq!(
        act(&mut game, bob, "wear hat")[..3],
        [
            "(first taking the hat)\nYou put on the hat.",
            "Ann: Bob takes the hat.",
            "Cy: Bob takes the hat."
        ]
    );
    assert_eq!(act(&mut game, ann, "x bob"), ["Bob is carrying two coins.\nBob is wearing a hat."]);
    assert_eq!(
        act(&mut game, bob, "n")[1..],
        ["Ann: Bob goes north.", "Cy: Bob goes north.", "the player: Bob arrives."]
    );
}

#[test]
fn questions_and_pronouns_belong_to_one_player() {
    let mut game = hall_with("red: a red key; blue: a blue key");
    let (ann, bob) = (game.join("Ann"), game.join("Bob"));
    game.play(ann, "take key");
    assert_eq!(game.play(bob, "blue").text(), "I don't know the verb \"blue\".");
    game.play(bob, "take red");
    assert_eq!(game.play(ann, "take it").text(), "\"it\" doesn't stand for anything yet.");
    game.play(ann, "take key");
    assert_eq!(game.inside(game.state().id(ann)), "blue");
}

#[test]
fn what_a_witness_cannot_perceive_is_not_named() {
    let mut game = load(&format!(
        "{}[things.gem]\nname = 'a gem'\nin = 'player'",
        HALL.replacen("name = \"Hall\"", "name = 'Hall'\ndark = true", 1)
    ));
    let player = game.player();
    game.join("Ann");
    assert_eq!(
        act(&mut game, player, "drop gem"),
        ["You drop the gem.", "Ann: Someone drops something."]
    );
}

#[test]
fn what_one_player_types_reaches_another_as_text() {
    let mut game = hall_with("");
    let ann = game.join("A\u{1b}[31mnn");
    assert_eq!(
        act(&mut game, ann, "say {actor} \u{1b}[2Jhi\r\nthere")[1],
        "the player: Ann says, \"{actor} hi  there\""
    );
}

#[test]
fn a_first_name_is_enough_before_what_is_given() {
    let reply = |line: &str| {
        let mut game = hall_with("mary: Mary Smith @hall person; coin: a coin @player");
        game.play(game.player(), line).text()
    };
    for line in ["give mary the coin", "give mary coin", "give smith the coin"] {
        assert_eq!(reply(line), reply("give coin to mary"));
    }
}
