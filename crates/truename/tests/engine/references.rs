//! Words that are easily taken for the wrong thing, and ways to refer to a thing or a way out.

use truename::command::{Command, CommandSet, Flags, Syntax};
use truename::names::Name;

use crate::toy::{BOX, Player, Toy, check};

#[test]
fn a_word_for_something_else_moves_nothing() {
    let player = || {
        let toy = Toy::new()
            .with("potato", "a potato", "me")
            .that_is(Flags::EDIBLE)
            .with("grapes", "some grapes", "me")
            .that_is(Flags::EDIBLE)
            .with("bell", "a bell", "room")
            .that_is(Flags::FIXED)
            .all("room", &[("rope", "a bell rope"), ("band", "a gold bracelet")])
            .all("room", &[("sword", "a silver sword"), ("loaf", "a loaf of bread")])
            .all("me", &[("knife", "a bread knife"), ("hook", "a sword hook")])
            .with("antler", Name::builder("the antler of a stag").alias("stag").build(), "room")
            .with("stag", "a stag", "room")
            .with("dragon", "a red dragon", "room")
            .with("rug", Name::builder("a rug").alias("dragon's").build(), "room");
        Player::new(toy)
    };
    check(
        player,
        &[
            ("eat pot", "You see no \"pot\" here. Did you mean: eat potato?"),
            ("eat pot|yes", "eat(potato)"),
            ("eat pota", "eat(potato)"),
            ("x pot", "examine(potato)"),
            (
                "eat potato and drop the rest",
                "eat(potato) I understood the verb, but not \"the rest\".",
            ),
            ("x potato|drop it all", "drop(potato)"),
            ("eat grape", "eat(grapes)"),
            ("take sil swo", "take(sword)"),
            ("pull bell", "pull(bell)"),
            ("take bell", "take(bell)"),
            ("take the bell one", "take(rope)"),
            ("drop sword", "You have no \"sword\"."),
            ("x bread", "examine(loaf)"),
            ("x stag", "examine(stag)"),
            ("x a stag", "examine(stag)"),
            ("x dragon", "examine(dragon)"),
            ("get gold.ring", "You see no \"gold.ring\" here."),
            ("get gold.bracelet", "take(band)"),
            ("get silver.sword.n", "take(sword) go(north)"),
            ("get silver.s", "take(sword) go(south)"),
            ("get rope.ring bell", "take(rope) ring(bell)"),
            ("get rope.dro it", "take(rope) drop(rope)"),
        ],
    );
}

fn player() -> Player {
    let mut toy = Toy::new()
        .all("room", &[("red", "a red ball"), ("blue", "a blue ball"), ("green", "a green ball")])
        .all("room", &[("safe-key", "a brass key"), ("iron", "an iron key")])
        .with("safe", "a safe", "room")
        .that_is(Flags::LOCKABLE | Flags::FIXED)
        .with("trunk", "a trunk", "room")
        .that_is(BOX | Flags::OPENABLE | Flags::FIXED)
        .with("map", "a map", "trunk")
        .with("boots", "a pair of boots", "room")
        .with("gold", "a gold ring", "me")
        .that_is(Flags::WEARABLE | Flags::WORN)
        .with("jade", "a jade ring", "me")
        .that_is(Flags::WEARABLE)
        .with("bob", "Bob", "room")
        .that_is(Flags::PERSON)
        .with("hat", "the captain's hat", "me")
        .that_is(Flags::WEARABLE)
        .with("door", "an oak door", "room")
        .that_is(Flags::DOOR | Flags::OPENABLE)
        .with("cellar", "Wine Cellar", "")
        .with("office", "Editor's Office", "")
        .way("north", "away", None)
        .way("down", "cellar", None)
        .way("east", "office", Some("door"));
    toy.get_mut("room").description = Some("Steps lead down, and the yard is north.");
    Player::new(toy)
}

#[test]
fn things_are_referred_to_by_what_came_before() {
    check(
        player,
        &[
            ("x brass key|take the other one", "take(iron)"),
            ("take red ball|take the rest", "take(blue) take(green)"),
            ("take red ball|take the rest of the balls", "take(blue) take(green)"),
            ("take map|drop the rest", "drop(jade) drop(hat)"),
            ("take the rest", "I understood the verb, but not \"the rest\"."),
            ("x balls|take the second one", "take(blue)"),
            ("take keys|put it all in the trunk", "insert(safe-key, trunk) insert(iron, trunk)"),
            ("drop it all", "drop(jade) drop(hat)"),
            ("x trunk|take it all", "take(map)"),
            ("take red ball|take another", "take(blue)"),
            ("take keys|drop them both", "drop(safe-key) drop(iron)"),
            ("x iron key|take that key", "take(iron)"),
            ("x boots|take them", "take(boots)"),
            ("put hat in trunk and close it", "insert(hat, trunk) close(trunk)"),
            ("put hat in trunk|drop it", "You aren't carrying that."),
        ],
    );
}

#[test]
fn things_are_told_apart_by_what_they_go_with() {
    check(
        player,
        &[
            ("take the key of the safe", "take(safe-key)"),
            ("take the key to the safe", "take(safe-key)"),
            ("x the map of the trunk", "examine(map)"),
            ("x the ring I'm wearing", "examine(gold)"),
            ("x the one that I am wearing", "examine(gold)"),
            ("I put on the captain's hat", "wear(hat)"),
        ],
    );
}

#[test]
fn rooms_and_stairs_are_nouns() {
    check(
        player,
        &[
            ("go to the yard", "go(north)"),
            ("head up to the yard", "go(north)"),
            ("go down to the wine cellar", "go(down)"),
            ("enter the office of the editor", "go(east)"),
            ("return to the cellar", "go(down)"),
            ("go down the stairs", "go(down)"),
            ("climb stairs", "go(down)"),
            ("go east through the oak door", "go(east)"),
            ("go west to the yard", "\"west to the yard\" isn't a way you can go."),
            ("go to the attic", "find(\"the attic\")"),
            ("move wine", "You see no \"wine\" here."),
            ("enter wine", "You see no \"wine\" here."),
            ("move to the cellar", "go(down)"),
            ("go to the stairs", "find(\"the stairs\")"),
            ("walk up to the oak door", "find(\"the oak door\")"),
            ("climb the ladder", "You see no \"ladder\" here."),
            ("go to the celar", "find(\"the celar\")"),
            ("cellar", "I don't know the verb \"cellar\"."),
            ("hello, Bob", "greet(bob)"),
            ("x hall", "examine(room)"),
            ("x the yard", "(look toward the yard) look toward(north)"),
            ("down the stairs", "(go down the stairs) go(down)"),
            ("take the stairs", "(climb the stairs) go(down)"),
            ("open east", "(open the oak door) open(door)"),
            ("open the door to the east", "(open the oak door) open(door)"),
        ],
    );
}

#[test]
fn an_order_is_given_whatever_the_games_own_order_does() {
    let player =
        || player().with(CommandSet::new("bar").with(Command::new("order").syntax(Syntax::Text)));
    check(
        player,
        &[
            ("bob, go north", "order(bob, \"go north\")"),
            ("tell bob to go north", "order(bob, \"go north\")"),
            ("order a beer", "order()"),
        ],
    );
}
