//! `nimcat cat deal`, the questions, and `nimcat cat bot`.

use serde_json::{Value, json};

use crate::pipes::{json_lines, run};
use crate::server::Server;

const SOLVED_POSITIONS: &str = include_str!("../data/cat-positions.jsonl");

fn without_search(mut reply: Value) -> Value {
    reply.as_object_mut().unwrap().remove("search");
    reply
}

#[test]
fn deal_prints_what_the_route_answers_for_each_seed() {
    let server = Server::start(&[]);
    for (flags, body) in [
        ("", json!({})),
        (
            "--rows 7 --cols 9 --cat 2,3 --wall-count 5 --to-move CAT --win-rule enclosed",
            json!({"rows":7, "cols":9, "cat":{"row":2,"col":3}, "wall_count":5, "to_move":"cat",
                   "win_rule":"enclosed"}),
        ),
        (
            "--deal winnable --play-as cat --opponent random",
            json!({"deal":"winnable", "play_as":"cat", "opponent":"random"}),
        ),
        ("--deal trap --depth 3", json!({"deal":"trap", "depth":3})),
        (
            "--walls 1,2 3,4 --max-walls 5",
            json!({"walls":[{"row":1,"col":2}, {"row":3,"col":4}], "max_walls":5}),
        ),
        ("--board '.#. .C. ...'", json!({"board":".#. .C. ..."})),
    ] {
        let mut expected = String::new();
        for seed in 7..12 {
            let mut body = body.clone();
            body["seed"] = json!(seed);
            expected += &server.post("/cat/deal", body.to_string().as_bytes()).1;
        }
        assert_eq!(
            run(&format!("cat deal --seed 7 --count 5 {flags}"), ""),
            (Some(0), expected, String::new()),
            "{flags}"
        );
    }
}

#[test]
fn deal_starts_from_a_random_seed() {
    let seeds = || {
        let records = json_lines(&run("cat deal --count 2", "").1);
        records.iter().map(|record| record["seed"].as_u64().unwrap()).collect::<Vec<_>>()
    };
    let first_run = seeds();
    assert_eq!(first_run[1], first_run[0] + 1);
    assert_ne!(first_run, seeds());
}

#[test]
fn a_seed_without_a_board_gets_a_problem_on_its_line() {
    let (code, output, errors) =
        run("cat deal --rows 5 --cols 5 --wall-count 0 --deal winnable --count 2", "");
    let problems = json_lines(&output);
    assert_eq!(code, Some(1));
    assert_eq!((&problems[1]["code"], &problems[1]["line"]), (&json!("no_such_deal"), &json!(2)));
    assert!(errors.contains("2 problems. The first is for line 1: None of the 512 boards"), "{errors}");
}

#[test]
fn each_question_prints_what_its_route_answers() {
    let server = Server::start(&[]);
    let (_, boards, _) = run("cat deal --seed 1 --count 4 --rows 7 --cols 7", "");
    let input = boards
        + r#"{"board":"..... .#... .#C#. .##.. .....","moves":[{"row":0,"col":0},{"row":3,"col":3}]}"#
        + "\n{\"rows\":5,\"cols\":5,\"strategy\":\"greedy\"}\n{\"rows\":99}\n{\"seed\":1}\n{\"max_walls\":1}\n";

    let with_fields = ("analysis --fields position,winning_moves", "analysis?fields=position,winning_moves");
    let plain =
        ["verdict", "move", "analysis", "enclosure", "review", "par", "proof"].map(|name| (name, name));
    for (command, route) in plain.into_iter().chain([with_fields]) {
        // Par on the empty default board would take as long as its budget allows.
        let input = if command == "par" { input.replace("{\"max_walls\":1}\n", "") } else { input.clone() };
        let (code, output, _) = run(&format!("cat {command} --budget-ms 30000"), &input);
        let replies = json_lines(&output);
        assert_eq!((code, replies.len()), (Some(1), input.lines().count()), "{command}");

        let separator = if route.contains('?') { '&' } else { '?' };
        for ((number, line), reply) in (1..).zip(input.lines()).zip(replies) {
            let (status, expected) =
                server.post(&format!("/cat/{route}{separator}budget_ms=30000"), line.as_bytes());
            let mut expected: Value = serde_json::from_str(&expected).unwrap();
            if status != 200 {
                expected["line"] = json!(number);
            }
            assert_eq!(without_search(reply), without_search(expected), "{command}: {line}");
        }
    }
}

#[test]
fn labels_are_right_and_in_order_on_any_number_of_threads() {
    let solved = json_lines(SOLVED_POSITIONS);
    let line_for =
        |case: &Value| format!("{}\n", json!({"board": case["board"], "to_move": case["to_move"]}));
    let input: String = solved.iter().map(line_for).collect();
    for threads in [1, 2, 7] {
        let command =
            format!("cat analysis --fields winner,winning_moves --budget-ms 600000 --threads {threads}");
        let labels = json_lines(&run(&command, &input).1);
        assert_eq!(labels.len(), solved.len());

        for (label, case) in labels.iter().zip(&solved) {
            let cols = case["board"][0].as_str().unwrap().len() as u64;
            let index_of =
                |cell: &Value| cell["row"].as_u64().unwrap() * cols + cell["col"].as_u64().unwrap();
            let moves: Vec<u64> = label["winning_moves"].as_array().unwrap().iter().map(index_of).collect();
            assert_eq!(
                (&label["winner"], &json!(moves)),
                (&case["winner"], &case["winning_moves"]),
                "{case}"
            );
        }
    }
}

#[test]
fn what_the_budget_leaves_open_is_unknown() {
    let (code, output, _) = run("cat verdict --budget-ms 0", "{}");
    assert_eq!(code, Some(0));
    assert_eq!(json_lines(&output)[0]["winner"], "unknown");
}

#[test]
fn the_bot_counts_its_move_from_the_centre() {
    // On each board the cat has one step, and the catcher must wall that cell.
    for (rows, expected) in [
        ("..... .#... .#C#. .##.. .....", "0,-1"),
        ("..... .##.. .#C#. ..#.. .....", "-1,1"),
        ("..... .##.. .#C.. .##.. .....", "1,0"),
    ] {
        let marks = rows.replace(' ', "");
        for turn in ["cat", "catcher"] {
            let (code, output, _) =
                run(&format!("cat bot --headless --turn {turn} --size 5 --board '{marks}'"), "");
            let (microseconds, played) = output.trim_end().split_once('\n').unwrap();
            assert_eq!((code, played), (Some(0), expected), "{turn}: {rows}");
            assert!(microseconds.parse::<u64>().is_ok(), "{output}");
        }
    }
}

#[test]
fn a_refusal_names_its_cause() {
    let bot = "cat bot --headless --turn catcher";
    let open_board = "............C............";
    for (args, words) in [
        ("cat deal --wall-count 500".to_owned(), "--wall-count is out of range. On 11×11, give 0 to 120"),
        ("cat deal --depth 3".to_owned(), "Set --deal to `trap`"),
        ("cat deal --cat 5".to_owned(), "such as 4,5"),
        ("cat deal --seed 9007199254740991 --count 2".to_owned(), "Lower --seed or --count"),
        ("cat analysis --fields winners".to_owned(), "`winning_moves`"),
        ("cat verdict no-such-file".to_owned(), "cannot read no-such-file"),
        (format!("{bot} --size 9 --board {open_board}"), "--size is 9, but --board is 5×5"),
        (format!("{bot} --size 3 --board ....C...."), "cannot carry 3×3"),
        (format!("{bot} --size 5 --board C........................"), "is over"),
        (format!("{bot} --size 5 --board {open_board} --strategy two_distance"), "does not play the catcher"),
    ] {
        let (code, output, errors) = run(&args, "");
        assert_ne!(code, Some(0), "{args}");
        assert_eq!(output, "", "{args}");
        assert!(errors.contains(words), "{args}: {errors}");
    }
}
