use std::fs;

use crate::support::{Home, PASSWORD, assert_has};

#[test]
fn a_password_is_checked_and_never_kept_or_logged() {
    let home = Home::new();
    let server = home.serve_with("", &["--log", "debug"]);
    let mut ann = server.visitor();
    assert!(
        ann.has_received(b"connect NAME PASSWORD") && ann.has_received(b"create NAME PASSWORD")
    );
    assert_has(&ann.types("create ann short"), "8 to 200 characters");
    assert_has(&ann.types("create <b>ann</b> open sesame"), "one word");
    assert_has(&ann.types("CREATE  ann  open sesame "), "Hall");
    assert_has(&ann.types("@password wrongword newsesame"), "Nothing was changed");
    let mut other = server.visitor();
    assert_has(&other.types("create ANN open sesame"), "taken");
    assert_eq!(other.types("connect ann not sesame"), other.types("connect opensesame ann"));

    let (ended_well, log) = server.stop("TERM");
    let stored = String::from_utf8_lossy(&fs::read(home.path("a.db")).unwrap()).into_owned();
    assert!(ended_well && log.contains("wrong password") && stored.contains("$argon2id$"));
    assert!(!(log + &stored).contains("sesame"));
}

#[test]
fn prompts_turn_echo_off_and_a_password_can_be_changed() {
    let home = Home::new();
    let server = home.serve();
    let mut ann = server.visitor();
    let prompts = ["create", "ann", PASSWORD].map(|line| ann.types(line));
    assert_eq!(prompts, ["Name:", "Choose a password:", "Type it again:"]);
    assert!(ann.has_received(b"\xff\xfb\x01Choose a password:"));
    assert_has(&ann.types(PASSWORD), "Hall");
    assert!(ann.has_received(b"\xff\xfc\x01"));

    let replies =
        ["@password", PASSWORD, "first change", "first chnage"].map(|line| ann.types(line));
    assert_eq!(replies[3], "Those were not the same. Nothing was changed.");
    let replies =
        ["@password", PASSWORD, "second-change", "second-change"].map(|line| ann.types(line));
    assert_eq!(replies[3], "Your password is changed.");
    assert_eq!(ann.types("@password second-change=third-change"), "Your password is changed.");
    let mut again = server.visitor();
    assert_eq!(again.types("ann"), "Password:");
    assert_has(&again.types("third-change"), "Hall");
}

#[test]
fn connecting_again_takes_the_session_over() {
    let home = Home::new();
    let server = home.serve();
    let (mut first, mut bob) = (server.player("ann"), server.player("bob"));
    first.reply();
    first.types("take coin");
    bob.reply();
    let mut second = server.player("ann");
    assert_has(&first.farewell(), "somewhere else");
    assert_has(&second.types("i"), "a coin");
    assert_eq!(bob.types("who"), "Connected: Ann and Bob.");
    second.send("quit\r\n");
    assert_eq!(second.farewell(), "Goodbye.");
    assert_eq!(bob.reply(), "Ann fades away.");
}

#[test]
fn an_operator_makes_staff_and_resets_passwords_while_it_runs() {
    let home = Home::new();
    let server = home.serve();
    let admin = |words: &[&str]| home.run(&[&["admin", "--db", "a.db"], words].concat());
    let mut ann = server.player("ann");
    assert!(!ann.types("@find crown").contains("$crown"));
    assert!(admin(&["staff", "Ann"]).0 && !admin(&["staff", "nobody"]).0);
    assert_has(&ann.types("@find crown"), "$crown");

    let bob = server.player("bob");
    ann.reply();
    assert_has(&ann.types("@boot bob"), "Bob has been disconnected.");
    assert_has(&bob.farewell(), "The staff have disconnected you.");
    assert_eq!(admin(&["list"]).1, "ann (staff)\nbob\n");
    admin(&["staff", "ann", "--revoke"]);
    assert_has(&ann.types("@boot ann"), "don't know the verb");

    let password = admin(&["password", "ann"]).1;
    assert_has(&ann.farewell(), "has been reset");
    let mut ann = server.visitor();
    assert_has(&ann.types(&format!("connect ann {PASSWORD}")), "do not match");
    assert_has(&ann.types(&format!("connect ann {}", password.trim())), "Hall");
}

#[test]
fn guessing_and_making_accounts_are_throttled() {
    let home = Home::new();
    let server = home.serve_with("", &[]);
    assert!(
        (0..40)
            .any(|_| server.visitor().types("connect nobody whatever1").contains("too many tries"))
    );
    let create = |letter| server.visitor().types(&format!("create Tester{letter} {PASSWORD}"));
    assert_eq!(
        ('a'..='l').filter(|&letter| create(letter).contains("Too many characters")).count(),
        2
    );

    let idle: Vec<_> = (0..110).map(|_| crate::support::Server::socket(server.telnet)).collect();
    let last = crate::support::Client::new(idle.last().unwrap().try_clone().unwrap());
    assert_has(&last.farewell(), "too many connections");
}

#[test]
fn right_passwords_are_not_counted_as_guesses_or_passed_to_the_game() {
    let home = Home::new();
    let server = home.serve_with("", &[]);
    server.player("ann");
    for _ in 0..25 {
        assert_has(&server.visitor().types(&format!("connect ann {PASSWORD}")), "Hall");
    }
    let mut ann = server.player("ann");
    for line in ["@passw old newer1234", "look. @password old newer1234"] {
        assert_has(&ann.types(line), "Nothing was changed.");
    }
}

#[test]
fn a_world_needs_an_id_to_use_the_usual_database() {
    let (succeeded, said) = Home::new().run(&["serve", ".", "--telnet", "0", "--web", "0"]);
    assert!(!succeeded && said.contains("id = \"Test <World>\""), "{said}");
}

#[test]
fn one_clients_guesses_do_not_lock_out_a_neighbour_who_knows_their_password() {
    let home = Home::new();
    let server = home.serve_with("", &[]);
    drop((server.player("ann"), server.player("bob")));
    for name in ["nobody", "bob"] {
        let guess = || server.visitor().types(&format!("connect {name} whatever1"));
        assert!((0..40).any(|_| guess().contains("too many tries")));
    }
    assert_has(&server.visitor().types(&format!("connect ann {PASSWORD}")), "Hall");
}

#[test]
fn the_game_goes_on_at_a_password_prompt_and_answers_typed_ahead_stay_out_of_it() {
    let home = Home::new();
    let server = home.serve();
    let (mut ann, mut bob) = (server.player("ann"), server.player("bob"));
    ann.expects("@password", "Your present password:");
    bob.types("take coin. give it to ann");
    assert!(ann.awaits(&["Bob gives the coin to you."]).is_some());
    ann.send("wrong one\r\nsay secret\r\n");
    ann.expects("say secret", "do not match. Nothing was changed.");
    assert_eq!(bob.types("tell ann ok, @pass the rum"), "You tell Ann, \"ok, @pass the rum\"");
    ann.reply();
    ann.expects("@pasword open-sesame close-sesame", "assword");
    assert!(!ann.has_received(b"secret") && !ann.has_received(b"sesame"));
}

#[test]
fn a_line_that_has_the_players_password_never_reaches_the_game() {
    let home = Home::new();
    let server = home.serve();
    let mut wiz = home.staff(&server, "wiz");
    for start in ["", "connect wiz ", "create wiz ", "say it is "] {
        assert_has(&wiz.types(&format!("{start}{PASSWORD}")), "had your password in it");
    }
    assert!(!wiz.has_received(b"sesame") && !server.stop("TERM").1.contains("sesame"));
}
