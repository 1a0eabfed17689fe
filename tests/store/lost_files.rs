//! A SQLite file that is deleted or replaced by hand, under a server or after it was killed.

use std::fs;
use std::path::Path;
use std::process::Command;

use rusqlite::Connection;

use crate::server::{Server, nimcat};
use crate::sqlite::Folder;
use crate::support::{count_intact, games, succeeds};

#[track_caller]
fn refuses_changes(server: &Server, game: &str) {
    for path in [format!("{game}/undo"), "/cat/sessions".to_owned()] {
        let (status, problem) = server.post(&path, b"");
        assert!(status == 503 && problem.contains("store_unavailable"), "{problem}");
    }
    assert_eq!(server.metric("nimcat_store_up"), Some(0.0));
}

/// Runs the command that a line of the log quotes.
fn follow_advice(line: &str) {
    let command = line.split('`').nth(1).unwrap();
    succeeds(nimcat().args(command.split(' ').skip(1)));
}

#[test]
fn a_file_that_goes_takes_no_more_moves_and_the_log_says_how_to_get_every_game_back() {
    let other = Folder::new();
    other.server(&[]).terminate();
    let mishaps: [&dyn Fn(&Folder); 5] = [
        &|folder| fs::remove_file(folder.file()).unwrap(),
        &|folder| fs::remove_file(folder.path("games.db-wal")).unwrap(),
        &|folder| fs::remove_file(folder.path("games.db-shm")).unwrap(),
        &|folder| {
            for name in folder.names() {
                fs::remove_file(folder.path(&name)).unwrap();
            }
        },
        &|folder| {
            fs::copy(other.file(), folder.path("new.db")).unwrap();
            fs::rename(folder.path("new.db"), folder.file()).unwrap();
        },
    ];
    for mishap in mishaps {
        let folder = Folder::new();
        let server = folder.server(&[]);
        let games = games(&server, 20);
        mishap(&folder);
        refuses_changes(&server, &games[0]);
        assert_eq!(count_intact(&server, &games), 20);
        let line = server.await_log("was deleted, moved or replaced");
        drop(server);

        follow_advice(&line);
        assert_eq!(count_intact(&folder.server(&[]), &games), 20);
    }
}

#[test]
fn an_idle_server_notices_too_and_plays_on_when_the_file_is_back() {
    let folder = Folder::new();
    let server = folder.server(&[]);
    let mut played = games(&server, 5);
    fs::rename(folder.file(), folder.path("moved.db")).unwrap();
    server.await_metric("nimcat_store_up", 0.0);
    fs::rename(folder.path("moved.db"), folder.file()).unwrap();
    server.await_metric("nimcat_store_up", 1.0);
    played.extend(games(&server, 5));
    drop(server);
    assert_eq!(count_intact(&folder.server(&[]), &played), 10);
}

#[test]
fn a_file_that_is_overwritten_is_neither_served_nor_spoiled() {
    let folder = Folder::new();
    let copy = Folder::new();
    let mut server = folder.server(&[]);
    let saved = games(&server, 20);
    succeeds(&mut folder.command("backup", copy.file()));
    let later = games(&server, 1);
    fs::copy(copy.file(), folder.file()).unwrap();
    refuses_changes(&server, &later[0]);
    server.get(&saved[0]).assert_problem(503, "store_unavailable");
    assert!(server.await_log("was overwritten").contains("nimcat restore"));
    server.terminate();
    assert!(fs::read(folder.file()).unwrap() == fs::read(copy.file()).unwrap());
}

#[test]
fn a_log_that_is_emptied_or_put_back_takes_no_more_moves() {
    for mishap in
        [": > games.db-wal", "cp old/games.db-wal .", "cp old/games.db old/games.db-wal .", "cp old/* ."]
    {
        let folder = Folder::new();
        let run =
            |script: &str| succeeds(Command::new("sh").args(["-c", script]).current_dir(folder.path("")));
        let server = folder.server(&[]);
        let early = games(&server, 20);
        run("mkdir old && cp games.db* old");
        games(&server, 1);
        run(mishap);
        refuses_changes(&server, &early[0]);
        server.await_log("was overwritten");
    }
}

#[test]
fn a_restart_without_the_file_points_to_the_rescued_games() {
    let folder = Folder::new();
    let server = folder.server(&[]);
    let games = games(&server, 3);
    fs::remove_file(folder.file()).unwrap();
    server.await_log("Every game was saved");
    drop(server);
    let line = folder.server(&[]).await_log("the store is empty");
    follow_advice(&line);
    assert_eq!(count_intact(&folder.server(&[]), &games), 3);
}

#[test]
fn an_operators_own_views_and_page_size_raise_no_alarm() {
    for page_size in [512, 4096, 65536] {
        let folder = Folder::new();
        folder.server(&[]).terminate();
        let resize = format!("PRAGMA journal_mode = DELETE; PRAGMA page_size = {page_size}; VACUUM");
        folder.execute(&resize);
        let server = folder.server(&[]);
        let mut played = Vec::new();
        for number in 0..40 {
            let view = format!(
                "CREATE VIEW report_{number} AS SELECT creator, count(*) AS games, max(expires) AS latest \
                 FROM sessions GROUP BY creator; PRAGMA wal_checkpoint"
            );
            folder.execute(&view);
            played.extend(games(&server, 1));
        }
        drop(server);
        assert_eq!(count_intact(&folder.server(&[]), &played), 40, "{page_size}");
    }
}

#[test]
fn a_file_that_does_not_belong_with_its_log_is_refused_until_it_is_restored() {
    let folder = Folder::new();
    let copies = Folder::new();
    let copy = |name: &str| fs::copy(folder.file(), copies.path(name)).unwrap();
    let mut server = folder.server(&[]);
    let saved = games(&server, 200);
    server.terminate();
    copy("after-a-stop.db");
    let mut server = folder.server(&[]);
    games(&server, 1);
    server.terminate();
    copies.server(&[]).terminate();

    let server = folder.server(&[]);
    games(&server, 20);
    succeeds(&mut folder.command("backup", copies.path("backup.db")));
    let vacuum =
        |to: &Path| Connection::open(folder.file()).unwrap().execute("VACUUM INTO ?", [to.to_str()]).unwrap();
    vacuum(&copies.path("vacuumed.db"));
    drop(server);
    let log = fs::read(folder.path("games.db-wal")).unwrap();

    fs::remove_file(folder.file()).unwrap();
    assert!(folder.refusal(nimcat()).contains("missing, though its -wal"));
    for name in ["games.db", "after-a-stop.db", "vacuumed.db", "backup.db"] {
        fs::copy(copies.path(name), folder.file()).unwrap();
        assert!(folder.refusal(nimcat()).contains("does not belong with the -wal"), "{name}");
        assert!(!folder.command("backup", "-").output().unwrap().status.success(), "{name}");
        assert!(fs::read(folder.file()).unwrap() == fs::read(copies.path(name)).unwrap(), "{name}");
        assert!(fs::read(folder.path("games.db-wal")).unwrap() == log, "{name}");
    }
    assert!(succeeds(&mut folder.command("restore", folder.file())).contains("221 games"));
    assert_eq!(count_intact(&folder.server(&[]), &saved), 200);
}

#[test]
fn a_file_belongs_with_its_log_after_any_checkpoint_and_in_any_folder() {
    let folder = Folder::new();
    let server = folder.server(&[]);
    let mut played = Vec::new();
    let other_program = Connection::open(folder.file()).unwrap();
    let reader = Connection::open(folder.file()).unwrap();
    for step in
        ["PASSIVE", "TRUNCATE", "begin reading", "PASSIVE", "PASSIVE", "end reading", "RESTART", "PASSIVE"]
    {
        played.extend(games(&server, 3));
        match step {
            "begin reading" => reader.execute_batch("BEGIN; SELECT count(*) FROM sessions").unwrap(),
            "end reading" => reader.execute_batch("COMMIT").unwrap(),
            mode => other_program.execute_batch(&format!("PRAGMA wal_checkpoint({mode})")).unwrap(),
        }
        played.extend(games(&server, 3));

        // What a kill would leave now. Another process copies it, since closing the file would release the locks here.
        let snapshot = Folder::new();
        let files = [folder.file(), folder.path("games.db-wal")];
        succeeds(Command::new("cp").args(files).arg(snapshot.path("")));
        assert_eq!(count_intact(&snapshot.server(&[]), &played), played.len(), "{step}");
    }
}
