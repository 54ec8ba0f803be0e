//! Which things a noun phrase means.

use truename::command::{Command, CommandSet, Filter, Flags, Sentence, Slot};
use truename::names::{Name, Pronoun};

use crate::toy::{BOX, Player, Toy, check, of_kind};

fn vault() -> Player {
    let toy = Toy::new()
        .with("ruby1", of_kind("a ruby", "gem"), "me")
        .with("ruby2", of_kind("a ruby", "gem"), "me")
        .with("diamond0", of_kind("a diamond", "gem"), "me")
        .with("diamond2", of_kind("a diamond", "gem"), "me")
        .with("ring7", of_kind("a gold ring", "treasure"), "me")
        .with("lamp", "a lamp", "me")
        .with("box2", "a box", "room")
        .that_is(BOX | Flags::FIXED)
        .with("box5", "a box", "room")
        .that_is(BOX | Flags::FIXED)
        .with("crown", of_kind("a crown", "treasure"), "room");
    Player::new(toy)
}

const THREE_INSERTS: &str = "insert(ruby1, box2) insert(ruby2, box2) insert(ring7, box2)";

#[test]
fn treasure_except_diamonds_goes_in_the_first_box() {
    check(
        vault,
        &[
            ("dr t x diamons\u{8}ds in box", THREE_INSERTS),
            ("drop all treasure excluding diamonds in the box", THREE_INSERTS),
            ("put treasure in the box, except for the diamonds", THREE_INSERTS),
        ],
    );
}

#[test]
fn exceptions() {
    check(
        vault,
        &[
            ("drop gems but not the 2nd ruby", "drop(ruby1) drop(diamond0) drop(diamond2)"),
            ("drop gems except a ruby and a diamond", "drop(ruby2) drop(diamond2)"),
            ("drop rubies but one", "drop(ruby2)"),
            ("drop rubies but the last", "drop(ruby1)"),
            ("drop gem other than ruby", "drop(diamond0)"),
            ("drop rubies except crown", "drop(ruby1) drop(ruby2)"),
            ("put all down but treasure", "drop(lamp)"),
            ("drop rubies except unicorn", "You see no \"unicorn\" here."),
            ("drop rubies except gems", "There is nothing to do that with."),
            ("drop rubies but three", "There are only two of those."),
        ],
    );
}

fn mint() -> Player {
    let toy = Toy::new()
        .all(
            "room",
            &[
                ("g1", "a gold coin"),
                ("g2", "a gold coin"),
                ("g3", "a gold coin"),
                ("c1", "a copper coin"),
            ],
        )
        .all(
            "room",
            &[
                ("s1", "a sheep"),
                ("s2", "a sheep"),
                ("seven", "7"),
                ("y1", "a yo-yo"),
                ("y2", "a yo-yo"),
            ],
        )
        .all("room", &[("tent", "a tent"), ("kit", "a first aid kit")])
        .with("g4", "a gold coin", "me")
        .with("g5", "a gold coin", "room")
        .that_is(Flags::HIDDEN)
        .with("g6", "a gold coin", "room")
        .that_is(Flags::VANISHING)
        .with("purse", "a purse", "me")
        .that_is(BOX);
    Player::new(toy)
}

#[test]
fn counts_and_ordinals() {
    check(
        mint,
        &[
            ("take 2 coins", "take(g1) take(g2)"),
            ("take 2 coin", "take(g2)"),
            ("take 2.coin", "take(g2)"),
            ("take coin-2", "take(g2)"),
            ("take the last coin", "take(c1)"),
            ("take the last two gold coins", "take(g2) take(g3)"),
            ("take a couple of the coins", "take(g1) take(g2)"),
            ("take any coin", "take(g1)"),
            ("take a coin and another coin", "take(g1) take(g2)"),
            ("take coins and gold coins", "take(g1) take(g2) take(g3) take(c1)"),
            ("take all.gold", "take(g1) take(g2) take(g3)"),
            ("take sheep", "take(s1)"),
            ("take 2 sheep", "take(s1) take(s2)"),
            ("take both yo-yos", "take(y1) take(y2)"),
            ("take yoyo-2", "take(y2)"),
            ("take both the tent and the kit", "take(tent) take(kit)"),
            ("take 7", "take(seven)"),
            ("take ten", "take(tent)"),
            ("take first aid kit", "take(kit)"),
            ("drop 1st coin", "drop(g4)"),
            ("take 4 gold coins", "There are only three of those."),
            ("take twenty-first coin", "There are only four of those."),
            ("take 99999999999999999999999 coins", "There are only four of those."),
            ("take both coins", "There are four of those, so \"both\" doesn't say which."),
            ("take 0 coins", "Counting starts at one."),
            ("take 2nd", "I understood the verb, but not \"2nd\"."),
            (
                "put coin in purse and tent",
                "You can use only one thing there, and \"purse and tent\" is several.",
            ),
        ],
    );
}

#[test]
fn a_singular_goes_to_the_best_ranked() {
    let player = || {
        let toy = Toy::new()
            .all(
                "room",
                &[
                    ("carpet", "a carpet"),
                    ("car", "a car"),
                    ("rope", "a bell rope"),
                    ("bell", "a brass bell"),
                ],
            )
            .all(
                "room",
                &[
                    ("fruit", "an orange"),
                    ("bb", "a big blue ball"),
                    ("bigblue", "a blue big ball of wool"),
                ],
            )
            .with("scarf", "an orange scarf", "room")
            .that_is(Flags::WEARABLE)
            .with("axe", of_kind("an axe", "weapon"), "room")
            .with("odd", "a strange weapon", "room")
            .with("open", "a red door", "room")
            .that_is(Flags::OPENABLE | Flags::OPEN)
            .with("shut", "a green door", "room")
            .that_is(Flags::OPENABLE);
        Player::new(toy)
    };
    check(
        player,
        &[
            ("x or", "examine(fruit)"),
            ("x car", "examine(car)"),
            ("x carp", "examine(carpet)"),
            ("x bell", "examine(bell)"),
            ("x orange", "examine(fruit)"),
            ("wear orange", "+take(scarf) wear(scarf)"),
            ("x weapon", "examine(odd)"),
            ("x weapons", "examine(axe) examine(odd)"),
            ("x big blue ball", "examine(bb)"),
            ("x blue big ball", "examine(bigblue)"),
            ("open door", "open(shut)"),
            ("close door", "close(open)"),
            ("x closed door", "examine(shut)"),
            ("x the open one", "examine(open)"),
            ("x the door that is shut", "examine(shut)"),
            ("x red door|x the other door", "examine(shut)"),
            ("x door", "Which do you mean, the red door or the green door?"),
            ("x car car", "You see no \"car car\" here. Did you mean: x car?"),
        ],
    );
}

fn study() -> Player {
    let toy = Toy::new()
        .with("table", "a table", "room")
        .that_is(Flags::SUPPORTER | Flags::FIXED)
        .with("jar", "a jar", "table")
        .that_is(BOX)
        .with("box1", "a box", "room")
        .that_is(BOX)
        .with("box2", "a box", "room")
        .that_is(BOX)
        .with("coin1", "a coin", "jar")
        .with("coin2", "a coin", "box2")
        .with("key", "a key", "table")
        .with("ann", Name::builder("Ann").pronoun(Pronoun::She).build(), "room")
        .that_is(Flags::PERSON)
        .with("hers", "a hat", "ann")
        .with("mine", "a hat", "me")
        .with("bag", "a bag", "me")
        .that_is(BOX)
        .with("pen", "a pen", "bag");
    Player::new(toy)
}

#[test]
fn places_and_owners() {
    check(
        study,
        &[
            ("x coin in the jar on the table", "examine(coin1)"),
            ("x the coin that's in a box", "examine(coin2)"),
            ("x coin on table", "examine(coin1)"),
            ("take coin from box", "take(coin2, box2)"),
            ("take coin from 1st box", "You see no \"coin\" in the box."),
            ("put coin in box in bag", "+take(coin2) insert(coin2, bag)"),
            ("put hat in jar on table", "insert(mine, jar)"),
            ("put box in box", "+take(box1) insert(box1, box2)"),
            ("x ann's hat", "examine(hers)"),
            ("x ann|x her hat", "examine(hers)"),
            ("x my hat", "examine(mine)"),
            ("x my key", "You have no \"key\"."),
            ("x me and here", "examine(me) examine(room)"),
            ("put hat on the floor", "put(mine, room)"),
            ("drop me", "You aren't carrying that."),
        ],
    );
}

#[test]
fn all_covers_what_the_verb_can_use_and_leaves_contents_where_they_are() {
    check(
        study,
        &[
            ("take all", "take(jar) take(key) take(box1) take(box2)"),
            ("take all|take all", "There is nothing to do that with."),
            ("take all from table", "take(jar, table) take(key, table)"),
            ("take all jar", "take(coin1, jar)"),
            ("take all.box", "take(box1) take(box2)"),
            ("drop hat|drop all in bag", "There is nothing to do that with."),
            ("take all in bag", "take(pen, bag)"),
            ("put all bag", "insert(mine, bag)"),
            ("drop all|put all in jar", "There is nothing to do that with."),
        ],
    );
}

#[test]
fn a_game_can_add_scopes_states_and_preferences_of_its_own() {
    const WET: Flags = Flags::custom(0);
    let player = || {
        let toy = Toy::new()
            .with("spells", "spells", "")
            .all("spells", &[("bane", "Bane"), ("bless", "Bless")])
            .with("sword", "a bane sword", "me")
            .with("dry", "a red towel", "room")
            .with("wet", "a blue towel", "room")
            .that_is(WET);
        let set = CommandSet::new("game")
            .with(
                Command::new("cast").syntax(
                    Sentence::new()
                        .direct(Slot::listed("spells"))
                        .indirect(["on"], Slot::nearby().optional()),
                ),
            )
            .with(
                Command::new("wring")
                    .syntax(Sentence::new().direct(Slot::nearby().prefer(Filter::is(WET)))),
            )
            .state("wet", Filter::is(WET));
        Player::new(toy).with(set)
    };
    check(
        player,
        &[
            ("cast bane on bane", "cast(bane, sword)"),
            ("cast b", "Which do you mean, Bane or Bless?"),
            ("cast b|bl", "cast(bless)"),
            ("cast blses", "(cast bless) cast(bless)"),
            ("cast sword", "There is no \"sword\" to choose."),
            ("x bless", "You see no \"bless\" here."),
            ("wring towel", "wring(wet)"),
            ("x wet towel", "examine(wet)"),
        ],
    );
    assert_eq!(player().completes("cast b"), "bane bless both");
}

#[test]
fn each_call_is_checked_again_just_before_it_runs() {
    let mut player = mint();
    player.session.start("take gold coins");
    assert!(player.session.step(&player.toy, &player.commands()).is_some());
    player.toy.things.retain(|thing| thing.id != "g2");
    assert_eq!(player.finish(), "That isn't there now. take(g3)");

    // The host forgets the second object during the first call.
    assert_eq!(mint().types("break coins with purse"), "break(g4, purse) That isn't there now.");
}

#[test]
fn needed_steps_are_taken_only_towards_a_call_that_can_work() {
    let player = || {
        let toy = Toy::new()
            .with("hat", "a hat", "me")
            .that_is(Flags::WEARABLE | Flags::WORN)
            .with("rock", "a rock", "room")
            .with("tin", "a tin", "room")
            .that_is(Flags::CONTAINER | Flags::OPENABLE)
            .with("safe", "a safe", "room")
            .that_is(Flags::CONTAINER | Flags::OPENABLE | Flags::LOCKED);
        Player::new(toy)
    };
    check(
        player,
        &[
            ("drop hat", "+remove(hat) drop(hat)"),
            ("put rock in tin", "+open(tin) +take(rock) insert(rock, tin)"),
            ("put rock in safe. look", "+open(safe)"),
            ("wear rock", "wear(rock)"),
            ("put tin in rock", "insert(tin, rock)"),
        ],
    );
}
