//! Acknowledged means saved.

use std::collections::BTreeSet;
use std::io::Write;
use std::time::Duration;

use crate::support::{Client, Home, assert_has};

const NAMES: [&str; 4] = ["ann", "bob", "cy", "di"];
const GEMS: [&str; 4] = ["coin", "ruby", "opal", "jade"];

fn next(seed: &mut u64) -> usize {
    *seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
    (*seed >> 33) as usize
}

/// What one player has been told, and the line that they were still waiting on.
#[derive(Clone, Debug, Default)]
struct Ledger {
    minted: usize,
    held: BTreeSet<&'static str>,
    unanswered: String,
}

fn play_until_cut_off(client: &mut Client, ledger: &mut Ledger, mut seed: u64) -> Option<()> {
    loop {
        let gem = GEMS[next(&mut seed) % GEMS.len()];
        ledger.unanswered = match next(&mut seed) % 3 {
            0 => "mint".to_owned(),
            _ => format!("{} {gem}", if ledger.held.contains(gem) { "drop" } else { "take" }),
        };
        client.stream.get_mut().write_all(format!("{}\r\n", ledger.unanswered).as_bytes()).ok()?;
        match client.awaits(&["Minted", "You ", "holding on"])?.split(' ').collect::<Vec<_>>()[..] {
            ["Minted", count] => ledger.minted = count.trim_end_matches('.').parse().unwrap(),
            ["You", "take", ..] => assert!(ledger.held.insert(gem)),
            ["You", "drop", ..] => assert!(ledger.held.remove(gem)),
            _ => {}
        }
    }
}

/// Checks a player against their ledger, which it brings up to date. Returns how many medals there are.
fn audit(client: &mut Client, ledger: &mut Ledger) -> usize {
    let tally = client.types("tally");
    let [minted, medals] =
        tally.split(' ').map(|count| count.parse().unwrap()).collect::<Vec<usize>>()[..]
    else {
        panic!("{tally}");
    };
    assert!(
        minted == ledger.minted || (minted == ledger.minted + 1 && ledger.unanswered == "mint"),
        "{minted} {ledger:?}"
    );
    let inventory = client.types("i");
    let held: BTreeSet<&str> = GEMS.into_iter().filter(|gem| inventory.contains(gem)).collect();
    assert!(
        held.symmetric_difference(&ledger.held).all(|gem| ledger.unanswered.ends_with(gem)),
        "{held:?} {ledger:?}"
    );
    *ledger = Ledger { minted, held, unanswered: String::new() };
    medals
}

#[test]
fn every_acknowledged_action_outlasts_a_kill_and_nothing_is_doubled_or_lost() {
    let (home, mut seed) = (Home::new(), 7);
    let mut ledgers = vec![Ledger::default(); NAMES.len()];
    for _ in 0..30 {
        let mut server = home.serve();
        let (mut clients, mut medals, mut floor) = (Vec::new(), 0, String::new());
        for (name, ledger) in NAMES.iter().zip(&mut ledgers) {
            let mut client = server.player(name);
            (medals, floor) = (audit(&mut client, ledger), client.types("look"));
            clients.push(client);
        }
        assert_eq!(medals, ledgers.iter().map(|ledger| ledger.minted).sum::<usize>());
        for gem in GEMS {
            let holders = ledgers.iter().filter(|ledger| ledger.held.contains(gem)).count();
            assert_eq!(holders + floor.matches(gem).count(), 1, "{gem}");
        }
        std::thread::scope(|scope| {
            for (client, ledger) in clients.iter_mut().zip(&mut ledgers) {
                let own = next(&mut seed) as u64;
                scope.spawn(move || play_until_cut_off(client, ledger, own));
            }
            std::thread::sleep(Duration::from_micros(next(&mut seed) as u64 % 200_000));
            server.process.kill().unwrap();
        });
    }
    assert!(ledgers.iter().all(|ledger| ledger.minted > 0));
}

#[test]
fn a_full_disk_undoes_what_it_cannot_hold_and_loses_nothing_acknowledged() {
    let home = Home::new();
    // No file may grow past this, and a write that would fails as it does on a full disk.
    let server = home.serve_with("trap '' XFSZ; ulimit -f 600;", &["--no-throttle"]);
    let mut ann = server.player("ann");
    let minted = (0..1000).take_while(|_| ann.types("mint").contains("Minted")).count();
    assert!((1..1000).contains(&minted));
    assert_has(&ann.types("mint"), "could not write to its disk, so that was undone");
    assert_has(&server.visitor().types("create bob open sesame"), "could not write");
    assert_eq!(ann.types("tally"), format!("{minted} {minted}"));
    drop(server);

    let server = home.serve();
    assert_eq!(server.player("ann").types("tally"), format!("{minted} {minted}"));
    assert_eq!(home.run(&["admin", "list", "--db", "a.db"]).1, "ann\n");
}

#[test]
fn a_signal_stops_it_cleanly_and_a_second_server_is_refused() {
    let home = Home::new();
    for (signal, gem) in [("INT", "ruby"), ("TERM", "opal")] {
        let server = home.serve();
        let (succeeded, said) =
            home.run(&["serve", ".", "--db", "./a.db", "--telnet", "0", "--web", "off"]);
        assert!(!succeeded && said.contains("another truename server is using it"), "{said}");
        let mut ann = server.player("ann");
        ann.types(&format!("take {gem}"));
        assert!(server.stop(signal).0);
        assert_has(&ann.farewell(), "The server is stopping.");
        assert!(!home.path("a.db-wal").exists());
    }
    assert_eq!(home.serve().player("ann").types("i"), "You are carrying a ruby and an opal.");
}

#[test]
fn a_backup_taken_under_load_is_a_whole_game() {
    let home = Home::new();
    let mut server = home.serve();
    let (mut ann, mut ledger) = (server.player("ann"), Ledger::default());
    ann.types("mint");
    std::thread::scope(|scope| {
        scope.spawn(|| play_until_cut_off(&mut ann, &mut ledger, 7));
        let succeeded = [0, 1].map(|_| home.run(&["admin", "backup", "copy.db", "--db", "a.db"]).0);
        server.process.kill().unwrap();
        assert_eq!(succeeded, [true, false]);
    });
    let elsewhere = Home::new();
    std::fs::copy(home.path("copy.db"), elsewhere.path("a.db")).unwrap();
    let tally = elsewhere.serve().player("ann").types("tally");
    let (minted, medals) = tally.split_once(' ').unwrap();
    assert!(minted == medals && minted != "0", "{tally}");
}

#[test]
fn a_backup_put_in_place_after_a_kill_is_what_is_served() {
    for by_hand in [true, false] {
        let home = Home::new();
        let server = home.serve();
        let mut ann = server.player("ann");
        ann.types("mint");
        assert!(home.run(&["admin", "backup", "copy.db", "--db", "a.db"]).0);
        ann.types("mint");
        let restore = || home.run(&["admin", "restore", "copy.db", "--db", "a.db"]);
        assert_has(&restore().1, "stop its server first");
        drop(server);
        if by_hand {
            std::fs::copy(home.path("copy.db"), home.path("a.db")).unwrap();
        } else {
            assert!(restore().0);
        }
        assert_eq!(home.serve().player("ann").types("tally"), "1 1");
    }
}

#[test]
fn what_a_player_has_seen_a_timer_do_outlasts_a_kill() {
    let home = Home::new();
    let script = "timer('toll', { seconds = 0.1, on = world }, function()
            world.tolls = (world.tolls or 0) + 1
            if world.tolls % 3 == 0 then world:tell(`Toll {world.tolls}`) end
        end)
        on_load(function() world.kept = world.tolls end)
        command { key = 'kept', run = function() say(`Kept {world.kept}`) end }";
    std::fs::write(home.path("more.luau"), script).unwrap();
    let number =
        |line: Option<String>| line.unwrap().rsplit(' ').next().unwrap().parse::<u32>().unwrap();
    let server = home.serve();
    let seen = number(server.player("ann").awaits(&["Toll"]));
    drop(server);
    let server = home.serve();
    let mut ann = server.player("ann");
    ann.send("kept\r\n");
    assert!(number(ann.awaits(&["Kept"])) >= seen);
}
