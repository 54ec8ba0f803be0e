//! A server's files after a crash, in an operator's hands.

use std::fs;
use std::path::{Path, PathBuf};

use truename_world::StoreFault;
use truename_world::internal::{Accounts, restore_backup};

use crate::support::{Play, Server, furnished, scratch, scripted_sources, sources};

fn start(path: &Path) -> Server {
    Server::start(path, &scripted_sources(""))
}

fn beside(path: &Path, suffix: &str) -> PathBuf {
    format!("{}{suffix}", path.display()).into()
}

/// Leaves the files as they would be if the server had been killed.
fn crash(server: Server, path: &Path) {
    let files = ["", "-wal", "-shm"].map(|suffix| beside(path, suffix));
    let bytes = files.clone().map(|file| fs::read(file).unwrap());
    drop(server);
    files.iter().zip(bytes).for_each(|(file, bytes)| fs::write(file, bytes).unwrap());
}

/// A crashed database in which Ann has dropped her cup, and three sorts of backup from before that.
fn crashed_with_backups(path: &Path) -> [PathBuf; 3] {
    let backups = ["-stopped", "-ours", "-sqlite"].map(|suffix| beside(path, suffix));
    start(path).types("n");
    fs::copy(path, &backups[0]).unwrap();
    let mut server = start(path);
    server.served.accounts().back_up(&backups[1]).unwrap();
    // This is all that tells the copy that `sqlite3 .backup` makes from its original.
    fs::copy(path, &backups[2]).unwrap();
    rusqlite::Connection::open(&backups[2])
        .unwrap()
        .execute_batch("PRAGMA schema_version = 2")
        .unwrap();
    server.types("s. drop cup");
    crash(server, path);
    backups
}

#[test]
fn a_crashed_servers_own_log_is_replayed_wherever_the_two_are_moved() {
    let (folder, path) = scratch();
    crashed_with_backups(&path);
    let moved = folder.path().join("b 50%?#.db");
    for suffix in ["", "-wal"] {
        fs::copy(beside(&path, suffix), beside(&moved, suffix)).unwrap();
    }
    for path in [path, moved] {
        let mut server = start(&path);
        assert_eq!(
            (server.types("i"), server.notes),
            ("You are empty-handed.".into(), String::new())
        );
    }
}

#[test]
fn a_stale_log_is_never_replayed_into_a_backup() {
    for (sort, operator_looks_first) in [(0, false), (1, false), (2, false), (0, true)] {
        let (_folder, path) = scratch();
        fs::copy(&crashed_with_backups(&path)[sort], &path).unwrap();
        if operator_looks_first {
            Accounts::open(&path).unwrap().all().unwrap();
        }
        assert_eq!(start(&path).types("look. i"), "Yard\nExits: south.\nYou are carrying a cup.");
        assert!(beside(&path, "-stale-wal").exists());
    }
}

#[test]
fn a_backup_that_is_served_keeps_its_own_log() {
    let (_folder, path) = scratch();
    for backup in crashed_with_backups(&path) {
        let mut server = start(&backup);
        server.types("drop cup");
        let operator = rusqlite::Connection::open(&backup).unwrap();
        operator
            .execute_batch("CREATE INDEX places ON things (place); PRAGMA wal_checkpoint")
            .unwrap();
        drop(operator);
        server.types("s");
        crash(server, &backup);
        assert!(start(&backup).types("look. i").ends_with("Exits: north.\nYou are empty-handed."));
    }
}

#[test]
fn a_server_starts_and_loses_nothing_while_another_program_is_reading() {
    let (folder, path) = scratch();
    crashed_with_backups(&path);
    let reader = rusqlite::Connection::open(&path).unwrap();
    reader.execute_batch("BEGIN; SELECT count(*) FROM things").unwrap();
    let mut server = start(&path);
    server.types("take cup");
    let moved = folder.path().join("b.db");
    for suffix in ["", "-wal"] {
        fs::copy(beside(&path, suffix), beside(&moved, suffix)).unwrap();
    }
    assert_eq!(start(&moved).types("i"), "You are carrying a cup.");
}

#[test]
fn a_stale_log_is_never_replayed_into_a_new_world() {
    let (_folder, path) = scratch();
    crashed_with_backups(&path);
    fs::remove_file(&path).unwrap();
    let mut server = start(&path);
    assert!(server.notes.contains("was not replayed"), "{}", server.notes);
    assert_eq!(server.types("i"), "You are carrying a cup.");
}

#[test]
fn restoring_a_backup_keeps_what_it_replaces() {
    let (_folder, path) = scratch();
    let [_, backup, _] = crashed_with_backups(&path);
    let kept = restore_backup(&backup, &path).unwrap().unwrap();
    assert_eq!(start(&path).types("i"), "You are carrying a cup.");
    assert_eq!(start(&kept).types("i"), "You are empty-handed.");

    fs::write(&path, "What a disk left.").unwrap();
    let kept = restore_backup(&backup, &path).unwrap().unwrap();
    assert_eq!(fs::read(kept).unwrap(), b"What a disk left.");
    fs::remove_file(&path).unwrap();
    assert_eq!(restore_backup(&backup, &path).unwrap(), None);
    assert_eq!(start(&path).types("i"), "You are carrying a cup.");
}

#[test]
fn a_restore_that_would_do_harm_is_refused() {
    let (folder, path) = scratch();
    let [other, save, text] = ["other.db", "a.save", "a.txt"].map(|name| folder.path().join(name));
    drop(Server::start(&other, &sources(&furnished().replace("Test", "Other"), "")));
    crate::support::scripted("").save(&save).unwrap();
    fs::write(&text, "Dear diary, today I was mistaken for a backup.").unwrap();
    let cause = |backup| restore_backup(backup, &path).unwrap_err().cause;

    let server = start(&path);
    assert!(matches!(cause(&other), StoreFault::InUse));
    drop(server);
    let before = fs::read(&path).unwrap();
    assert!(matches!(cause(&other), StoreFault::OtherWorld(_)));
    assert!(matches!(cause(&save), StoreFault::OfOnePlayer));
    assert!(matches!(cause(&text), StoreFault::NotASave));
    assert_eq!(fs::read(&path).unwrap(), before);
}
