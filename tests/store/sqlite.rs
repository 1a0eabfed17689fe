//! The real binary on a SQLite file: killed, refused, backed up and short of space.

use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use rusqlite::Connection;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::server::{Server, eventually, nimcat, request};
use crate::support::place_once;

pub const OPEN_BOARD: &str = r#"{"rows":31,"cols":31,"walls":[]}"#;
pub const WALL: &[u8] = br#"{"row":0,"col":0}"#;

/// A temporary folder for a store, whose file is `games.db`.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A folder whose store's file has these contents.
    pub fn holding(file: &[u8]) -> Self {
        let folder = Self::new();
        std::fs::write(folder.file(), file).unwrap();
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn file(&self) -> PathBuf {
        self.path("games.db")
    }

    /// A command of nimcat on the store, such as `backup`.
    pub fn command(&self, name: &str, file: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = nimcat();
        command.args([name, "--store", &self.store()]).arg(file);
        command
    }

    pub fn store(&self) -> String {
        format!("sqlite:{}", self.file().display())
    }

    pub fn server(&self, flags: &[&str]) -> Server {
        Server::start(&[&["--store", &self.store(), "--stop-delay", "0"], flags].concat())
    }

    /// The names of all files in the folder, in order.
    pub fn names(&self) -> Vec<String> {
        let entries = self.0.path().read_dir().unwrap();
        let mut names =
            Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
        names.sort();
        names
    }

    /// Runs SQL on the store's file, as another program would.
    pub fn execute(&self, statements: &str) {
        Connection::open(self.file()).unwrap().execute_batch(statements).unwrap();
    }

    /// The result of a query for one number on the store's file.
    pub fn number(&self, query: &str) -> i64 {
        Connection::open(self.file()).unwrap().query_row(query, [], |row| row.get(0)).unwrap()
    }

    /// Why `program` does not start on the file.
    pub fn refusal(&self, mut program: Command) -> String {
        let output = program.args(["--listen", "127.0.0.1:0", "--store", &self.store()]).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(1) && message.lines().count() == 1, "{message}");
        assert!(message.contains(self.file().to_str().unwrap()), "{message}");
        message
    }
}

#[test]
fn a_stop_leaves_one_private_file_with_every_game_and_retry() {
    let folder = Folder::new();
    let mut server = folder.server(&[]);
    let game = server.session(OPEN_BOARD);
    let place = |server: &Server| place_once(server, &game).json();
    let first = place(&server);
    assert_eq!(server.terminate().0, Some(0));
    assert_eq!(folder.names(), ["games.db", "games.db-lock"]);
    assert_eq!(folder.file().metadata().unwrap().permissions().mode() & 0o777, 0o600);
    let server = folder.server(&[]);
    assert_eq!(place(&server), first);
    assert_eq!(server.metric("nimcat_sessions"), Some(1.0));
}

/// Plays until the server dies, and gives the last acknowledged state of each session that it made.
fn play_until_cut_off(address: &str) -> Vec<Value> {
    let post = |path: &str, body: &str| {
        let reply = request(address, "POST", path, &[], body.as_bytes()).ok()?;
        assert!(reply.status < 300, "{}", reply.text);
        Some(reply.json())
    };
    let mut states = Vec::new();
    while let Some(mut state) = post("/cat/sessions", OPEN_BOARD) {
        let walls = format!("/cat/sessions/{}/walls", state["id"].as_str().unwrap());
        for col in 0..8 {
            let Some(mut turn) = post(&walls, &json!({"row": 0, "col": col}).to_string()) else { break };
            state = turn["session"].take();
        }
        states.push(state);
    }
    states
}

#[test]
fn no_acknowledged_move_is_lost_in_a_hundred_kills() {
    let folder = Folder::new();
    let mut acknowledged = Vec::new();
    for _ in 0..100 {
        let mut server = folder.server(&["--log-level", "info"]);
        std::thread::scope(|scope| {
            let clients = [(); 4].map(|()| scope.spawn(|| play_until_cut_off(&server.address)));
            server.await_log("/walls");
            let random_micros = getrandom::u64().unwrap() % 20_000;
            std::thread::sleep(Duration::from_micros(random_micros));
            server.child.kill().unwrap();
            acknowledged.extend(clients.into_iter().flat_map(|client| client.join().unwrap()));
        });
    }
    let server = folder.server(&[]);
    for state in &acknowledged {
        let stored = server.get(&format!("/cat/sessions/{}", state["id"].as_str().unwrap())).json();
        let stored_moves = stored["moves"].as_array().unwrap();
        let acknowledged_moves = state["moves"].as_array().unwrap();
        assert!(stored_moves.starts_with(acknowledged_moves), "{stored}");
        // One more move and its reply may have been stored, and never acknowledged.
        assert!([0, 2].contains(&(stored_moves.len() - acknowledged_moves.len())), "{stored}");
    }
    assert!(acknowledged.len() >= 100);
    assert_eq!(folder.number("SELECT integrity_check = 'ok' FROM pragma_integrity_check"), 1);
    assert_eq!(server.metric("nimcat_sessions"), Some(folder.number("SELECT count(*) FROM sessions") as f64));
}

#[test]
fn a_file_that_is_not_ours_or_is_newer_is_left_as_it_is() {
    let refuses = |folder: &Folder, words: &str| {
        let before = (std::fs::read(folder.file()).unwrap(), folder.names());
        assert!(folder.refusal(nimcat()).contains(words), "{words}");
        assert_eq!((std::fs::read(folder.file()).unwrap(), folder.names()), before);
    };
    for text in ["x", "a shopping list\n", &"a long shopping list\n".repeat(1000)] {
        let folder = Folder::new();
        std::fs::write(folder.file(), text).unwrap();
        refuses(&folder, "not a store of nimcat");
    }
    let folder = Folder::new();
    folder.execute("CREATE TABLE sessions (id)");
    refuses(&folder, "not a store of nimcat");

    let folder = Folder::new();
    folder.server(&[]).terminate();
    folder.execute("PRAGMA user_version = 3");
    refuses(&folder, "a later release");
}

#[test]
fn a_second_server_is_refused_under_any_name_and_the_first_plays_on() {
    let folder = Folder::new();
    let alias = Folder::new();
    let server = folder.server(&[]);
    let session = server.session(OPEN_BOARD);
    std::os::unix::fs::symlink(folder.file(), alias.file()).unwrap();
    for second in [&folder, &alias] {
        assert!(second.refusal(nimcat()).contains("another nimcat is serving"));
    }
    assert_eq!(server.post(&format!("{session}/walls"), WALL).0, 200);
    drop(server);
    assert_eq!(alias.server(&[]).get(&session).json()["version"], 1);
}

#[test]
fn a_folder_that_is_read_only_or_missing_is_named() {
    let folder = Folder::new();
    let elsewhere = Folder::new();
    let set_mode = |path: &std::path::Path, mode| {
        std::fs::set_permissions(path, PermissionsExt::from_mode(mode)).unwrap()
    };
    // Root may write anywhere, so root runs a copy as another user.
    let is_root = std::os::unix::fs::MetadataExt::uid(&folder.0.path().metadata().unwrap()) == 0;
    let copy = elsewhere.0.path().join("nimcat");
    assert!(Command::new("cp").arg(env!("CARGO_BIN_EXE_nimcat")).arg(&copy).status().unwrap().success());
    set_mode(elsewhere.0.path(), 0o755);
    let refused = || {
        set_mode(folder.0.path(), 0o555);
        let mut program = Command::new(&copy);
        if is_root {
            program.uid(65532);
        }
        let message = folder.refusal(program);
        set_mode(folder.0.path(), 0o755);
        assert!(message.contains("read-only"), "{message}");
    };
    refused();
    let mut server = folder.server(&[]);
    let session = server.session("");
    server.terminate();
    set_mode(&folder.file(), 0o666);
    refused();
    assert_eq!(folder.server(&[]).get(&session).status, 200);

    std::fs::remove_dir_all(folder.0.path()).unwrap();
    assert!(folder.refusal(nimcat()).contains("folder does not exist"));
}

#[test]
#[ignore = "mounts a small disk, with unshare"]
fn a_full_disk_refuses_changes_until_there_is_room_and_loses_nothing() {
    let folder = Folder::new();
    let script = r#"mount -t tmpfs -o size=4m none "$1" && head -c 3000000 /dev/zero > "$1/ballast" && shift && exec "$@""#;
    let mut program = Command::new("unshare");
    program.args(["--map-root-user", "--mount", "sh", "-c", script, "sh"]).arg(folder.0.path());
    program.args([env!("CARGO_BIN_EXE_nimcat"), "--listen", "127.0.0.1:0", "--store", &folder.store()]);
    let server = Server::spawn(&mut program);
    let create = || request(&server.address, "POST", "/cat/sessions", &[], b"").unwrap();
    let mut created = Vec::new();
    // The first refusals end when the log is moved into the file. At last there is no room for that either.
    let refusal = eventually(|| {
        loop {
            let reply = create();
            if reply.status != 201 {
                std::thread::sleep(Duration::from_millis(1500));
                return (server.metric("nimcat_store_up") == Some(0.0)).then_some(reply);
            }
            created.push(reply.json());
        }
    });
    refusal.assert_problem(503, "store_unavailable");
    assert!(refusal.text.contains("disk is full"), "{}", refusal.text);
    server.await_log("its disk is full");
    let all_are_kept = || {
        for session in &created {
            assert_eq!(
                &server.get(&format!("/cat/sessions/{}", session["id"].as_str().unwrap())).json(),
                session
            );
        }
        assert_eq!(server.metric("nimcat_sessions"), Some(created.len() as f64));
    };
    all_are_kept();

    std::fs::remove_file(format!("/proc/{}/root{}/ballast", server.child.id(), folder.0.path().display()))
        .unwrap();
    server.await_metric("nimcat_store_up", 1.0);
    all_are_kept();
    assert_eq!(create().status, 201);
}

#[test]
fn expired_games_are_removed_and_their_space_is_used_again() {
    let folder = Folder::new();
    let generation = || {
        let mut server = folder.server(&[]);
        for _ in 0..300 {
            server.session("");
        }
        server.terminate();
        folder.execute("UPDATE sessions SET expires = 1");
        let mut server = folder.server(&["--session-ttl", "1s"]);
        eventually(|| (folder.number("SELECT count(*) FROM sessions") == 0).then_some(()));
        server.terminate();
        folder.file().metadata().unwrap().len()
    };
    let first = generation();
    let second = generation();
    assert!(first > 100_000 && second < first + first / 5, "{first} and then {second}");
}

#[test]
fn a_restart_gives_a_client_no_new_share() {
    let folder = Folder::new();
    for expected in [18, 0] {
        let server = folder.server(&["--max-sessions", "20"]);
        let mut created = 0;
        for _ in 0..20 {
            let (status, _) = server.post("/cat/sessions", b"");
            created += usize::from(status == 201);
        }
        assert_eq!(created, expected);
    }
}
