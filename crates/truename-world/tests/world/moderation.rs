//! What staff do to players, and the guards on what else they do on a server.

use truename_world::internal::HostRequest;

use crate::support::{scratch, serve};

const KIT: &str = "[things]
bag = { name = 'a bag', in = 'player', flags = ['container', 'open'] }
cup = { name = 'a cup', in = 'player' }
gem = { name = 'a gem', in = 'hall' }
opal = { name = 'an opal', in = 'hall' }\n";

#[test]
fn nobody_hears_a_muted_player_who_is_told_so() {
    let (_folder, path) = scratch();
    let mut table = serve(&path, "", "");
    let [bob, wiz] = ["bob", "wiz"].map(|name| table.enter(name));
    assert!(table.types(wiz, "@mute bob = 7 rude").contains("does not start with a time"));
    assert!(table.types(wiz, "@mute wiz").contains("is staff"));
    assert_eq!(
        table.hears(bob, wiz, "@mute bob rude"),
        "The staff have muted you for good (rude)."
    );
    drop(table);

    let mut table = serve(&path, "", "");
    let [bob, wiz] = ["bob", "wiz"].map(|name| table.enter(name));
    for verb in ["say", ":", "tell wiz", "whisper wiz", "public"] {
        let reply = table.0.play(bob, &format!("{verb} boo"));
        assert!(
            reply.heard.is_empty() && reply.text().ends_with("muted for good (rude)."),
            "{verb}"
        );
    }
    assert_eq!(table.hears(bob, wiz, "@unmute bob"), "The staff have unmuted you.");
    assert_eq!(table.types(wiz, "public"), "Nothing has been said on \"public\".");
    assert!(table.types(wiz, "@mute bob = for 10 minutes").starts_with("Bob is muted until"));
    table.types(wiz, "@mute bob = 0s");
    assert_ne!(table.hears(wiz, bob, "say boo"), "");
    assert!(table.types(wiz, "@ban bob = 99999999y").ends_with("Bob is banned for good."));
    assert!(table.types(wiz, "@log").contains(" UTC Wiz: @mute bob rude\n"));
}

#[test]
fn deleting_a_character_loses_nothing_of_others_and_leaves_a_namesake_nothing() {
    let script = "command { key = 'claim', run = function(call) world.owners = { call.actor } start_timer('t', { seconds = 9 }) end }
        timer('t', function() end)
        command { key = 'owner', run = function(call) say(`{world.owners[1] == call.actor} {world.owners[1].exists}`) end }";
    let (_folder, path) = scratch();
    let mut table = serve(&path, KIT, script);
    let [bob, wiz] = ["bob", "wiz"].map(|name| table.enter(name));
    table.types(bob, "claim. take gem and opal. put opal in my bag. give my bag to wiz. public hi");
    assert!(table.types(wiz, "@delete bob").contains("Are you sure?"));
    assert_eq!(table.types(wiz, "no"), "Carry on, then.");
    table.types(wiz, "@delete bob");
    assert_eq!(table.0.play(wiz, "y").request, Some(HostRequest::Delete(bob)));
    table.0.disconnect("bob");
    table.0.delete(bob);
    table.0.commit(None).unwrap();
    assert_eq!(table.types(wiz, "@timers"), "No timers are running.");
    table.enter("bob");
    table.0.commit(None).unwrap();
    drop(table);

    let mut table = serve(&path, KIT, script);
    let [bob, wiz] = ["bob", "wiz"].map(|name| table.enter(name));
    assert_eq!(table.types(bob, "owner"), "false false");
    assert_eq!(table.types(bob, "i"), "You are carrying a bag and a cup.");
    assert!(table.types(wiz, "i").contains("an opal"));
    assert!(table.types(wiz, "look").contains("You can see a gem here."));
    assert!(table.types(wiz, "public").starts_with("Nothing has been said"));
}

#[test]
fn staff_are_asked_before_they_change_what_new_characters_start_with() {
    let (_folder, path) = scratch();
    let mut table = serve(&path, KIT, "");
    let [ann, wiz] = ["ann", "wiz"].map(|name| table.enter(name));
    assert!(table.types(wiz, "@destroy cup").contains("$cup#wiz"));
    for line in ["@tel $cup = here", "@destroy $cup"] {
        assert!(table.types(wiz, line).starts_with("New characters start with a cup"), "{line}");
        table.types(wiz, "look");
        assert!(!table.types(wiz, "yes").contains("cup"));
    }
    let bob = table.enter("bob");
    table.types(wiz, "@destroy $cup");
    assert_eq!(table.0.play(wiz, "yes").staff_actions, ["@destroy/force $cup"]);
    let cy = table.enter("cy");
    assert_eq!(
        [ann, bob, cy].map(|one| table.types(one, "i").contains("cup")),
        [true, true, false]
    );
}

#[test]
fn an_exit_cannot_be_given_the_name_of_a_command() {
    let (_folder, path) = scratch();
    let mut table = serve(&path, "", "");
    let wiz = table.enter("wiz");
    for line in
        ["@dig Shed = back", "@dig Shed = shed, quit", "@link who = yard", "@link look = yard"]
    {
        assert!(table.types(wiz, line).contains("is a command"), "{line}");
    }
    assert_eq!(table.types(wiz, "exits"), "Exits: north.");
    assert!(table.types(wiz, "@dig Shed = ladder, out").starts_with("Made"));
}

#[test]
fn to_other_players_the_staff_commands_are_unknown_verbs() {
    let (_folder, path) = scratch();
    let mut table = serve(&path, KIT, "");
    let ann = table.enter("ann");
    for line in [
        "@dig Shed = a, b",
        "@destroy gem",
        "@set gem = open",
        "@examine gem",
        "@dig/teleport A",
        "look. @find gem",
        "@ban ann",
    ] {
        let reply = table.0.play(ann, line);
        assert!(
            reply.text().contains("I don't know the verb") && reply.offer.is_none(),
            "{line}: {}",
            reply.text()
        );
    }
    assert!(table.types(ann, "@look").starts_with("Hall"));
}
