//! `nimcat cat match` between strategies: its boards, its figures and its files.

use std::fs;

use serde_json::{Value, json};

use crate::pipes::{json_lines, pipe, run};
use crate::server::{Server, nimcat};

/// The result of a match, and the files that it saved.
pub struct Played {
    pub summary: Value,
    pub errors: String,
    pub records: Vec<Value>,
    positions: Vec<Value>,
    blunders: Vec<Value>,
}

/// Plays a match that must succeed, with `input` as its standard input.
pub fn play(args: &[&str], input: &str) -> Played {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("records"), "to be replaced\n".repeat(10_000)).unwrap();
    let mut command = nimcat();
    command.current_dir(folder.path()).args(["cat", "match", "--json"]).args(args);
    command.args(["--records", "records", "--positions", "positions", "--blunders", "blunders"]);

    let (code, output, errors) = pipe(&mut command, input.as_bytes());
    assert_eq!(code, Some(0), "{args:?}: {errors}");
    let saved = |name: &str| json_lines(&fs::read_to_string(folder.path().join(name)).unwrap());
    Played {
        summary: serde_json::from_str(&output).unwrap(),
        errors,
        records: saved("records"),
        positions: saved("positions"),
        blunders: saved("blunders"),
    }
}

fn play_with(flags: &str, input: &str) -> Played {
    play(&flags.split(' ').collect::<Vec<_>>(), input)
}

fn ask(command: &str, bodies: impl IntoIterator<Item = Value>) -> Vec<Value> {
    let input: String = bodies.into_iter().map(|body| format!("{body}\n")).collect();
    let (code, output, errors) = run(&format!("cat {command} --budget-ms 60000"), input);
    assert_eq!(code, Some(0), "{errors}");
    json_lines(&output)
}

/// How many of `values` are `cat`, and how many are `catcher`.
fn by_side<'a>(values: impl Iterator<Item = &'a Value> + Clone) -> Value {
    let count = |side: &str| values.clone().filter(|&value| value == side).count();
    json!({"cat": count("cat"), "catcher": count("catcher")})
}

#[test]
fn the_figures_agree_with_sessions_and_reviews_of_the_records() {
    let boards = "--seed 5 --count 30 --wall-count 6";
    let played = play_with(&format!("--cat two_distance --catcher greedy --budget-ms 60000 {boards}"), "");
    let dealt = json_lines(&run(&format!("cat deal {boards}"), "").1);
    for (record, board) in played.records.iter().zip(&dealt) {
        assert_eq!((&record["walls"], &record["seed"]), (&board["walls"], &board["seed"]));
    }

    let server = Server::start(&[]);
    let load =
        |record: &Value| json_lines(&server.post("/cat/sessions", record.to_string().as_bytes()).1).remove(0);
    let sessions: Vec<Value> = played.records.iter().map(load).collect();
    let walls: u64 = sessions.iter().map(|session| session["walls_used"].as_u64().unwrap()).sum();
    let reviews = ask("review", played.records);
    let moves = reviews.iter().flat_map(|review| review["moves"].as_array().unwrap());
    let mistakes = moves.clone().filter(|reviewed| reviewed["mistake"] == true);

    let mut summary = played.summary;
    let mean_walls = summary.as_object_mut().unwrap().remove("mean_walls").unwrap();
    assert_eq!((mean_walls.as_f64().unwrap() * 30.0).round() as u64, walls);
    let expected = json!({
        "seed": 5,
        "games": 30,
        "wins": by_side(sessions.iter().map(|session| &session["winner"])),
        "winnable": by_side(reviews.iter().map(|review| &review["winner_at_start"])),
        "forfeits": {"cat": 0, "catcher": 0},
        "blunders": by_side(mistakes.clone().map(|reviewed| &reviewed["side"])),
        "unjudged": {"cat": 0, "catcher": 0},
    });
    assert_eq!(summary, expected);
    assert_eq!(played.positions.len(), moves.count());
    assert_eq!(played.blunders.len(), mistakes.count());
}

#[test]
fn a_blunder_has_a_position_that_the_better_move_wins() {
    let played = play_with("--cat random --catcher random --seed 1 --count 10 --budget-ms 60000", "");
    assert!(played.blunders.len() >= 10);
    let positions = played.blunders.iter().map(|blunder| blunder["position"].clone());
    for (blunder, analysis) in
        played.blunders.iter().zip(ask("analysis --fields winner,winning_moves", positions))
    {
        let winning_moves = analysis["winning_moves"].as_array().unwrap();
        assert_eq!(analysis["winner"], blunder["side"]);
        assert!(winning_moves.contains(&blunder["better"]), "{blunder}");
        assert!(!winning_moves.contains(&blunder["played"]), "{blunder}");

        let record = &played.records[blunder["game"].as_u64().unwrap() as usize - 1];
        let mut played_move = blunder["played"].clone();
        played_move["side"] = blunder["side"].clone();
        assert!(record["moves"].as_array().unwrap().contains(&played_move), "{blunder}");
    }
}

#[test]
fn perfect_wins_every_board_that_was_dealt_for_its_side() {
    for (side, deal) in [("cat", "winnable"), ("catcher", "winnable"), ("catcher", "trap")] {
        let flags = format!(
            "--cat perfect --catcher perfect --count 5 --seed 1 --move-time 1m --deal {deal} --play-as {side}"
        );
        let summary = play_with(&flags, "").summary;
        assert_eq!((&summary["wins"][side], &summary["winnable"][side]), (&json!(5), &json!(5)), "{flags}");
        assert_eq!(summary["blunders"], json!({"cat": 0, "catcher": 0}), "{flags}");
    }
}

#[test]
fn without_time_a_strategy_still_moves_and_no_move_is_judged_a_blunder() {
    let summary =
        play_with("--cat perfect --catcher perfect --count 3 --seed 1 --move-time 1ns --budget-ms 0", "")
            .summary;
    let none = json!({"cat": 0, "catcher": 0});
    assert_eq!([&summary["forfeits"], &summary["blunders"], &summary["winnable"]], [&none; 3]);
    assert_ne!(summary["unjudged"], none);
}

#[test]
fn a_file_of_dealt_boards_gives_the_same_games_as_their_seeds() {
    let players = "--cat random --catcher greedy";
    let dealt = play_with(&format!("{players} --seed 3 --count 4"), "");
    let file = format!("\u{feff}{}", run("cat deal --seed 3 --count 6", "").1.replace('\n', "\r\n\r\n"));
    let read = play_with(&format!("{players} --boards - --count 4"), &file);
    assert_eq!(read.records, dealt.records);
    assert_eq!(read.summary["seed"], Value::Null);
}

#[test]
fn a_seed_without_a_board_is_skipped_and_fails_the_match() {
    let flags =
        "--cat random --catcher greedy --rows 5 --cols 5 --wall-count 0 --deal winnable --seed 8 --count 2";
    let (code, _, errors) = run(&format!("cat match {flags}"), "");
    assert_eq!(code, Some(1));
    assert!(errors.contains("seed 9 is skipped") && errors.contains("2 seeds dealt no board"), "{errors}");
}

#[test]
fn a_match_that_cannot_be_played_is_refused_before_any_file_is_touched() {
    let folder = tempfile::tempdir().unwrap();
    let kept = folder.path().join("kept");
    fs::write(&kept, "{}\n").unwrap();
    let bot = format!("gameguild:{}", env!("CARGO_BIN_EXE_nimcat"));

    for (cat, flags, input, words) in [
        ("greedy", "", "", "does not play the cat"),
        ("python3 bot.py", "", "", "give exec:COMMAND"),
        ("exec:", "", "", "give a command"),
        ("exec:'open quote", "", "", "missing closing quote"),
        ("exec:no-such-program", "", "", "cannot start `no-such-program`"),
        ("gameguild:no-such-program", "", "", "cannot start `no-such-program`"),
        (&bot, "--rows 11 --cols 11", "", "cannot carry 11×11"),
        (&bot, "--rows 9", "", "cannot carry 9×21"),
        (&bot, "--boards -", "{\"rows\":5,\"cols\":5}\n{}", "line 2 of --boards: the gameguild protocol"),
        ("random", "--boards -", "{}\n\n{\"rows\":1}", "line 3 of --boards: `rows`"),
        ("random", "--boards -", r#"{"cat":{"row":0,"col":0}}"#, "already over"),
        ("random", "--boards -", "\n", "no position"),
        ("random", "--boards - --rows 5", "{}", "cannot be used with"),
        ("random", "--boards ./kept", "", "named twice"),
        ("random", "--blunders kept", "", "named twice"),
        ("random", "--blunders no-such-folder/file", "", "cannot write no-such-folder"),
        ("random", "--wall-count 500", "", "--wall-count is out of range"),
    ] {
        let mut command = nimcat();
        command.current_dir(folder.path()).args(["cat", "match", "--catcher", "greedy", "--records", "kept"]);
        let (code, output, errors) =
            pipe(command.args(["--cat", cat]).args(flags.split_whitespace()), input.as_bytes());
        assert_ne!(code, Some(0), "{cat} {flags}");
        assert_eq!(output, "", "{cat} {flags}");
        assert!(errors.contains(words), "{cat} {flags}: {errors}");
        assert_eq!(fs::read_to_string(&kept).unwrap(), "{}\n", "{cat} {flags}");
    }
}
