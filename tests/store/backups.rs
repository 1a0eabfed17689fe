//! `nimcat backup`.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use rusqlite::Connection;

use crate::server::eventually;
use crate::sqlite::Folder;
use crate::support::{games, succeeds, whole};

#[track_caller]
fn fails(command: &mut Command, words: &str) {
    let output = command.output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(1) && message.contains(words), "{words}: {message}");
}

#[test]
fn a_backup_of_a_running_server_serves_its_games() {
    let (folder, copy) = (Folder::new(), Folder::new());
    fails(&mut folder.command("backup", copy.file()), "no such file");
    assert!(folder.names().is_empty() && copy.names().is_empty());
    let server = folder.server(&[]);
    let games = games(&server, 1);
    succeeds(&mut folder.command("backup", copy.file()));
    assert_eq!(copy.names(), ["games.db"]);
    assert_eq!(copy.file().metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert_eq!(server.post(&format!("{}/undo", games[0]), b"").0, 200);
    fails(&mut folder.command("backup", copy.file()), "exists");
    assert_eq!(whole(&copy.server(&[]), &games), 1);
}

#[test]
fn a_backup_that_is_killed_leaves_no_copy_and_the_next_clears_up_after_it() {
    let (folder, copy) = (Folder::new(), Folder::new());
    folder.server(&[]).terminate();
    let ballast = "WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < 500) \
                   INSERT INTO sessions (id, revision, expires, session) SELECT randomblob(16), 0, 0, zeroblob(100000) FROM n";
    Connection::open(folder.file()).unwrap().execute_batch(ballast).unwrap();
    let has_begun = || copy.names().iter().any(|name| copy.path(name).join("draft").exists());
    eventually(|| {
        let mut backup = folder.command("backup", copy.file()).spawn().unwrap();
        while !has_begun() && backup.try_wait().unwrap().is_none() {}
        backup.kill().unwrap();
        backup.wait().unwrap();
        if !copy.file().exists() {
            return Some(());
        }
        // It finished first.
        assert_eq!(copy.number("SELECT count(*) FROM sessions"), 500);
        fs::remove_file(copy.file()).unwrap();
        None
    });
    succeeds(&mut folder.command("backup", copy.file()));
    assert_eq!(copy.names(), ["games.db"]);
    assert_eq!(copy.number("SELECT count(*) FROM sessions"), 500);
}
