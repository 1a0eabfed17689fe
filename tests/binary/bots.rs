//! Matches with programs as players. Most are shell scripts that fail in some way.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use serde_json::json;
use tempfile::TempDir;

use crate::matches::{Played, play};
use crate::pipes::{json_lines, pipe, run, shell, wait_for_exit};
use crate::server::{Server, eventually, nimcat, signal};

const NIMCAT: &str = env!("CARGO_BIN_EXE_nimcat");

/// The cat's only step is to the right, at row 2 and column 3. A wall there wins the game.
const BOARD: &str = "{\"board\":\"..... .##.. .#C.. .##.. .....\"}\n";
const EXEC_BOT: &str = r#"while read position; do echo '{"row":2,"col":3}'; done"#;
const GAMEGUILD_BOT: &str = "echo 12; echo 1,0";

/// Starts two processes that would run for minutes, and adds their ids and the script's own to the file `pids`. Where
/// nimcat can find such a process, the second leaves the script's process group.
const LEAVE_CHILDREN: &str = if cfg!(target_os = "linux") {
    "sleep 200 2>&- & first=$!; setsid sleep 200 2>&- & echo $first $! $$ >> pids"
} else {
    "sleep 200 2>&- & first=$!; sleep 200 2>&- & echo $first $! $$ >> pids"
};

/// A shell script that runs in a folder of its own, whose path has a space.
struct Script(TempDir);

impl Script {
    fn new(text: &str) -> Self {
        let folder = tempfile::Builder::new().prefix("my bot").tempdir().unwrap();
        fs::write(folder.path().join("bot.sh"), format!("cd \"$(dirname \"$0\")\"\n{text}\n")).unwrap();
        Self(folder)
    }

    fn player(&self, protocol: &str) -> String {
        format!("{protocol}:sh '{}/bot.sh'", self.0.path().display())
    }

    fn file(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap_or_default()
    }

    /// Plays three games on [`BOARD`] as the catcher, with this time for a move and no more for starting.
    fn play(&self, protocol: &str, time: &str) -> Played {
        let catcher = self.player(protocol);
        let args = [
            "--cat",
            "perfect",
            "--catcher",
            &catcher,
            "--boards",
            "-",
            "--move-time",
            time,
            "--start-time",
            "0",
        ];
        play(&args, &BOARD.repeat(3))
    }

    fn assert_nothing_is_left(&self) {
        let pids = self.file("pids");
        assert_ne!(pids, "");
        for pid in pids.split_whitespace() {
            let probe = Command::new("sh").args(["-c", &format!("kill -0 {pid}")]).output().unwrap();
            assert!(!probe.status.success(), "process {pid} has outlived the match");
        }
    }
}

/// Checks that `failure`, which happens on the first run only, costs the first game and no other.
fn assert_costs_one_game(protocol: &str, failure: &str, words: &str) {
    let good_bot = if protocol == "exec" { EXEC_BOT } else { GAMEGUILD_BOT };
    let script =
        Script::new(&format!("{LEAVE_CHILDREN}\nif mkdir failed 2>&-; then {failure}; exit; fi\n{good_bot}"));
    let time = if words.contains("within") { "3s" } else { "1m" };
    let played = script.play(protocol, time);

    assert_eq!(played.summary["forfeits"], json!({"cat": 0, "catcher": 1}), "{failure}: {}", played.errors);
    assert_eq!(played.summary["wins"], json!({"cat": 1, "catcher": 2}), "{failure}");
    assert_eq!(played.records[0]["ending"], json!({"status": "resigned", "winner": "cat"}), "{failure}");
    assert!(played.errors.contains("game 1: the catcher forfeits."), "{failure}: {}", played.errors);
    assert!(played.errors.contains(words), "{failure}: {}", played.errors);
    assert!(played.errors.len() < 1000, "{failure}");
    script.assert_nothing_is_left();
}

#[test]
fn a_failure_of_an_exec_bot_costs_it_one_game() {
    for (failure, words) in [
        (
            "echo Traceback >&2; exit 3",
            "Traceback\nnimcat: game 1: the catcher forfeits. It ended before it moved",
        ),
        ("kill -KILL $$", "SIGKILL"),
        ("cat", r#"It printed: {"rows":5,"#),
        (r#"echo '{"row":2,"col":3,"score":1}'"#, "`score`"),
        ("yes", "It printed: y"),
        ("yes | tr -d '\\n'", "longer than 64 KiB"),
        (r"printf '\033[2J\377\n'", "It printed: \\u{1b}[2J\u{fffd}"),
        (r#"echo '{"row":1,"col":1}'"#, "(1, 1) is already a wall"),
        (r#"echo '{"row":-1,"col":99999999999999999999}'"#, "off the 5×5 board"),
        ("sleep 200", "no move within 3s. Does it end each line, and flush it? It printed nothing"),
        ("yes ''", "no move within 3s"),
    ] {
        assert_costs_one_game("exec", failure, words);
    }
}

#[test]
fn a_failure_of_a_gameguild_bot_costs_it_one_game() {
    for (failure, words) in [
        ("echo 12; echo 1,0; exit 1", r"It ended with exit status: 1. It printed: 12\n1,0"),
        ("true", "It printed nothing"),
        ("echo 1,0", "not the microseconds and then x,y"),
        ("echo 12; echo 0,0", "The cat stands on (2, 2)"),
        ("echo 12; echo 9223372036854775807,0", "off the 5×5 board"),
        ("echo 12; echo 1,0; sleep 200", "no move within 3s"),
        ("yes", r"within 3s. It printed: …"),
    ] {
        assert_costs_one_game("gameguild", failure, words);
    }
}

#[test]
fn a_forfeited_game_loads_as_a_session() {
    let record = Script::new("exit 1").play("exec", "1m").records.remove(0);
    let (status, session) = Server::start(&[]).post("/cat/sessions", record.to_string().as_bytes());
    assert_eq!(status, 201);
    assert!(session.contains(r#""status":"resigned","winner":"cat""#), "{session}");
}

#[test]
fn an_exec_bot_runs_once_and_may_finish_after_its_input_ends() {
    let script =
        Script::new(&format!("echo started >> log; tee positions | {EXEC_BOT}; echo finished >> log"));
    assert_eq!(script.play("exec", "1m").summary["wins"]["catcher"], 3);
    assert_eq!(script.file("log"), "started\nfinished\n");

    let walls = [(1, 1), (1, 2), (2, 1), (3, 1), (3, 2)].map(|(row, col)| json!({"row": row, "col": col}));
    let position =
        json!({"rows": 5, "cols": 5, "cat": {"row": 2, "col": 2}, "walls": walls, "to_move": "catcher"});
    assert_eq!(json_lines(&script.file("positions")), vec![position; 3]);
}

#[test]
fn only_the_first_move_after_a_start_gets_the_time_to_load() {
    let script = Script::new(r#"while read position; do sleep 1; echo '{"row":2,"col":3}'; done"#);
    let args =
        ["--cat", "perfect", "--catcher", &script.player("exec"), "--boards", "-", "--move-time", "50ms"];
    let played = play(&args, &BOARD.repeat(3));
    let is_forfeited: Vec<bool> = played.records.iter().map(|record| !record["ending"].is_null()).collect();
    assert_eq!(is_forfeited, [false, true, false]);
}

#[test]
fn a_gameguild_bot_gets_its_arguments_untouched_and_may_print_much() {
    let script = Script::new(
        r#"printf '%s|' "$@" > arguments; seq 200000; seq 50000 >&2; printf '12.5\r\n\r\n 1,0 \r\n\r\n'"#,
    );
    let catcher = format!("{} '$(date) *' ; ", script.player("gameguild"));
    let played =
        play(&["--cat", "perfect", "--catcher", &catcher, "--boards", "-", "--move-time", "1m"], BOARD);
    assert_eq!(played.summary["wins"]["catcher"], 1);
    assert_eq!(played.errors.lines().count(), 50_000);
    let expected = "$(date) *|;|--headless|--turn|catcher|--size|5|--board|......##...#C...##.......|";
    assert_eq!(script.file("arguments"), expected);
}

#[test]
fn a_gameguild_bot_may_print_through_a_child_that_ends_after_it() {
    let script = Script::new(&format!("(sleep 0.05; {GAMEGUILD_BOT}) &"));
    assert_ne!(script.play("gameguild", "1m").summary["wins"]["catcher"], 0);
}

#[test]
fn a_surplus_line_is_named_as_the_cause_of_a_forfeit() {
    let script = Script::new(r#"while read position; do printf '{"row":2,"col":3}\nI win\n' | cat; done"#);
    let errors = script.play("exec", "1m").errors;
    assert!(errors.contains("earlier position with more than one line. It printed: I win"), "{errors}");
}

#[test]
fn the_time_for_which_the_match_is_suspended_does_not_count() {
    let script = Script::new(&format!(
        "if mkdir paused 2>&-; then sleep 0.2; kill -STOP $PPID; sleep 4; kill -CONT $PPID; sleep 0.2; fi; {EXEC_BOT}"
    ));
    assert_eq!(script.play("exec", "3s").summary["forfeits"]["catcher"], 0);
}

#[test]
fn the_bot_command_plays_the_same_games_as_its_strategy() {
    let boards =
        ["--seed", "1", "--count", "2", "--wall-count", "33", "--to-move", "cat", "--move-time", "1m"];
    let bot =
        |strategy: &str| format!("gameguild:'{NIMCAT}' cat bot --budget-ms 60000 --strategy {strategy}");
    let by_programs =
        play(&[&["--cat", &bot("two_distance"), "--catcher", &bot("perfect")], &boards[..]].concat(), "");
    let strategies = ["--cat", "two_distance", "--catcher", "perfect", "--rows", "21", "--cols", "21"];
    assert_eq!(by_programs.records, play(&[&strategies[..], &boards].concat(), "").records);
}

#[test]
fn a_script_that_cannot_be_started_ends_the_match_and_costs_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bot");
    fs::write(&path, "#!/bin/sh\r\necho\r\n").unwrap();
    let kept = folder.path().join("kept");
    fs::write(&kept, "earlier records").unwrap();

    for (mode, words) in [(0o755, "#! line"), (0o644, "chmod +x")] {
        fs::set_permissions(&path, fs::Permissions::from_mode(mode)).unwrap();
        for protocol in ["exec", "gameguild"] {
            let flags = format!("--catcher {protocol}:{} --records {}", path.display(), kept.display());
            let (code, output, errors) = run(&format!("cat match --cat random {flags}"), "");
            assert_eq!((code, output.as_str()), (Some(1), ""), "{errors}");
            assert!(errors.contains(words), "{errors}");
            assert_eq!(fs::read_to_string(&kept).unwrap(), "earlier records");
        }
    }
}

#[test]
fn nothing_outlives_a_match_that_a_signal_ends() {
    for (protocol, name, number) in [("exec", "INT", 2), ("gameguild", "INT", 2), ("exec", "TERM", 15)] {
        let script = Script::new(&format!("trap '' INT TERM; {LEAVE_CHILDREN}; sleep 200"));
        let mut command = nimcat();
        command.args([
            "cat",
            "match",
            "--cat",
            "random",
            "--move-time",
            "3m",
            "--catcher",
            &script.player(protocol),
        ]);
        let mut child = command.spawn().unwrap();
        eventually(|| script.file("pids").ends_with('\n').then_some(()));

        signal(&child, name);
        wait_for_exit(&mut child);
        assert_eq!(child.wait().unwrap().signal(), Some(number));
        script.assert_nothing_is_left();
    }
}

#[test]
fn a_match_under_nohup_survives_a_hangup() {
    let script = Script::new(r#"read position; kill -HUP $PPID; sleep 1; echo '{"row":2,"col":3}'"#);
    let mut command = Command::new("nohup");
    command.args([
        NIMCAT,
        "cat",
        "match",
        "--cat",
        "random",
        "--boards",
        "-",
        "--catcher",
        &script.player("exec"),
    ]);
    let (code, output, _) = pipe(&mut command, BOARD.as_bytes());
    assert_eq!(code, Some(0));
    assert!(output.starts_with("1 game."), "{output}");
}

#[test]
fn a_process_that_the_match_did_not_start_is_spared() {
    let script = Script::new(GAMEGUILD_BOT);
    fs::write(script.0.path().join("board"), BOARD).unwrap();
    // The shell becomes nimcat, which so inherits the reader of its records as a child.
    let line = format!(
        "mkfifo pipe; cat pipe > saved &
         exec nimcat cat match --cat random --boards board --records pipe --catcher \"{}\"",
        script.player("gameguild")
    );
    let status = shell(&line, script.0.path()).stdout(Stdio::null()).status().unwrap();
    assert!(status.success());
    eventually(|| script.file("saved").contains("\"moves\"").then_some(()));
}

#[cfg(target_os = "linux")]
#[test]
fn what_one_bot_leaves_goes_at_once_and_the_other_bots_helpers_stay() {
    // On each run, the catcher notes which of the processes of its earlier runs are still there.
    let catcher = Script::new(&format!(
        "for pid in $(cat pids 2>&-); do kill -0 $pid 2>&- && echo $pid >> survivors; done; {LEAVE_CHILDREN}; exit 1"
    ));
    // The cat never gets to move, and notes at the end whether its daemon is still there.
    let cat = Script::new(
        "(setsid sleep 200 2>&- & echo $! > pids); cat > /dev/null; kill -0 $(cat pids) && echo alive > log",
    );
    let players = ["--cat", &cat.player("exec"), "--catcher", &catcher.player("exec")];
    play(&[&players[..], &["--count", "4"]].concat(), "");

    assert_eq!(catcher.file("pids").lines().count(), 4);
    assert_eq!((catcher.file("survivors"), cat.file("log")), (String::new(), "alive\n".to_owned()));
    cat.assert_nothing_is_left();
}

#[cfg(target_os = "linux")]
#[test]
fn processes_that_a_bot_leaves_and_that_end_do_not_pile_up() {
    // Before each move, the bot notes whether the process that it left during the move before is still listed.
    let script = Script::new(
        r#"while read position; do
             test -f pids && test -d /proc/$(cat pids) && echo zombie >> log
             (sleep 0.1 & echo $! > pids)
             until grep -q zombie /proc/$(cat pids)/status; do sleep 0.05; done
             echo '{"row":2,"col":3}'
           done"#,
    );
    assert_eq!(script.play("exec", "1m").summary["wins"]["catcher"], 3);
    assert_eq!(script.file("log"), "");
}
