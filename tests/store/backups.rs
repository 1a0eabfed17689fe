//! `nimcat backup` and `nimcat restore`.

use std::fs::{self, File};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::process::{Command, Stdio};
use std::time::{Duration, SystemTime};

use crate::server::{Server, eventually};
use crate::sqlite::{Folder, OPEN_BOARD};
use crate::support::{count_intact, games, place_once, succeeds};

/// Runs a command that must fail with a message that has these words.
#[track_caller]
fn fails(command: &mut Command, words: &str) {
    let output = command.output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(1) && message.contains(words), "{words}: {message}");
}

#[test]
fn a_backup_of_a_running_server_serves_its_games() {
    let folder = Folder::new();
    let copy = Folder::new();
    fails(&mut folder.command("backup", copy.file()), "no such file");
    assert!(folder.names().is_empty() && copy.names().is_empty());
    let server = folder.server(&[]);
    let games = games(&server, 1);
    succeeds(&mut folder.command("backup", copy.file()));
    assert_eq!(copy.names(), ["games.db"]);
    assert_eq!(copy.file().metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert_eq!(server.post(&format!("{}/undo", games[0]), b"").0, 200);
    fails(&mut folder.command("backup", copy.file()), "exists");
    assert_eq!(count_intact(&copy.server(&[]), &games), 1);
}

#[test]
fn a_backup_that_is_killed_leaves_no_copy_and_the_next_clears_up_after_it() {
    let folder = Folder::new();
    let copy = Folder::new();
    folder.server(&[]).terminate();
    let ballast = "WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < 500) \
                   INSERT INTO sessions (id, revision, expires, session) SELECT randomblob(16), 0, 0, zeroblob(100000) FROM n";
    folder.execute(ballast);
    let has_begun = || copy.names().iter().any(|name| copy.path(name).join("draft").exists());
    eventually(|| {
        let mut backup = folder.command("backup", copy.file()).spawn().unwrap();
        // This polls without sleeping, because the backup takes only a moment.
        while !has_begun() {
            if backup.try_wait().unwrap().is_some() {
                break;
            }
        }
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

#[test]
fn a_copy_goes_through_a_pipe_into_a_new_store_and_leaves_nothing_behind() {
    let folder = Folder::new();
    let new = Folder::new();
    let server = folder.server(&[]);
    let games = games(&server, 50);
    let names = folder.names();
    let mut backup = folder.command("backup", "-").stdout(Stdio::piped()).spawn().unwrap();
    let report = succeeds(new.command("restore", "-").stdin(backup.stdout.take().unwrap()));
    assert!(backup.wait().unwrap().success());
    assert!(report.contains("50 games"), "{report}");
    assert_eq!(folder.names(), names);
    assert_eq!(new.names(), ["games.db", "games.db-lock"]);
    assert_eq!(count_intact(&new.server(&[]), &games), 50);

    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    fails(folder.command("backup", "-").stdout(writer), "cannot write the copy");
    assert_eq!(folder.names(), names);
}

#[test]
fn a_restore_replaces_the_file_of_a_killed_server_and_can_be_taken_back() {
    let folder = Folder::new();
    let copy = Folder::new();
    let server = folder.server(&[]);
    let early = games(&server, 200);
    succeeds(&mut folder.command("backup", copy.file()));
    let late = games(&server, 20);
    fails(&mut folder.command("restore", copy.file()), "another nimcat is serving");
    drop(server);

    let report = succeeds(&mut folder.command("restore", copy.file()));
    assert!(report.contains("Restored 200 games"), "{report}");
    assert_eq!(folder.file().metadata().unwrap().permissions().mode() & 0o777, 0o600);
    let server = folder.server(&[]);
    assert_eq!(count_intact(&server, &early), 200);
    assert_eq!(count_intact(&server, &late), 0);
    drop(server);

    let replaced = report.trim_end().trim_end_matches('.').rsplit(' ').next().unwrap();
    assert!(succeeds(&mut folder.command("restore", replaced)).contains("Restored 220 games"));
    assert_eq!(count_intact(&folder.server(&[]), &late), 20);
}

#[test]
fn an_old_backup_says_that_it_has_expired_and_a_restore_renews_it() {
    let folder = Folder::new();
    let mut server = folder.server(&[]);
    let game = server.session(OPEN_BOARD);
    let place = |server: &Server| place_once(server, &game);
    let first = place(&server);
    server.terminate();
    folder.execute("UPDATE sessions SET expires = 1");

    let mut server = folder.server(&[]);
    assert!(server.await_log("1 of the store's 1 games have expired").contains("nimcat restore"));
    assert_eq!(place(&server).status, 404);
    assert_eq!(server.metric("nimcat_sessions"), Some(0.0));
    server.terminate();

    succeeds(folder.command("restore", folder.file()).args(["--session-ttl", "7d"]));
    let server = folder.server(&[]);
    assert_eq!(place(&server).text, first.text);
    let session = server.get(&game).json();
    let expires_at = humantime::parse_rfc3339(session["expires_at"].as_str().unwrap()).unwrap();
    assert!(expires_at > SystemTime::now() + Duration::from_hours(6 * 24));
}

#[test]
fn a_file_of_each_schema_is_restored() {
    for (name, games) in [("sqlite-file-1.db", "2 games"), ("sqlite-file-2.db", "3 games")] {
        let folder = Folder::new();
        let fixture = File::open(format!("{}/tests/data/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        assert!(succeeds(folder.command("restore", "-").stdin(fixture)).contains(games));
        assert_eq!(
            folder.server(&[]).get("/cat/sessions/fc53353e-ef6b-49a4-a7d4-7c8ed099a94f").json()["version"],
            1
        );
    }
}

#[test]
fn root_restores_for_the_user_of_the_server() {
    let folder = Folder::new();
    let copy = Folder::new();
    copy.server(&[]).terminate();
    // This fails for any user but root, and the test then checks only that the files keep that user.
    let _ = chown(folder.path(""), Some(65532), None);
    let owner_of = |name: &str| folder.path(name).metadata().unwrap().uid();
    for files in [2, 3] {
        succeeds(&mut folder.command("restore", copy.file()));
        let owners: Vec<u32> = folder.names().iter().map(|name| owner_of(name)).collect();
        assert_eq!(owners, vec![owner_of(""); files]);
    }
}

#[test]
fn a_copy_that_is_not_whole_changes_nothing() {
    let folder = Folder::new();
    let copy = Folder::new();
    let mut server = folder.server(&[]);
    games(&server, 50);
    server.terminate();
    succeeds(&mut folder.command("backup", copy.file()));
    let good = fs::read(copy.file()).unwrap();
    let altered = |statement: &str| {
        fs::write(copy.file(), &good).unwrap();
        copy.execute(statement);
        fs::read(copy.file()).unwrap()
    };
    let mut zeroed = good.clone();
    zeroed[good.len() - 4096..].fill(0);

    let before = (fs::read(folder.file()).unwrap(), folder.names());
    for (bytes, words) in [
        (Vec::new(), "not a copy"),
        (b"a shopping list\n".repeat(100), "not a copy"),
        (good[..good.len() / 2].to_vec(), "cut short"),
        (good[..good.len() - 1].to_vec(), "cut short"),
        (zeroed, "damaged"),
        (altered("UPDATE sessions SET session = x'7b7d' WHERE number = 7"), "damaged"),
        (altered("PRAGMA user_version = 99"), "later release"),
    ] {
        fs::write(copy.file(), bytes).unwrap();
        fails(&mut folder.command("restore", copy.file()), words);
        assert!((fs::read(folder.file()).unwrap(), folder.names()) == before, "{words}");
    }
    fails(&mut folder.command("restore", copy.path("missing.db")), "missing.db");
}
