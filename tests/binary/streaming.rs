//! How the commands that take one body on each line read and write.

use std::io::Write;
use std::process::{Child, Stdio};

use serde_json::json;

use crate::pipes::{first_line, json_lines, run, wait_for_exit};
use crate::server::nimcat;

/// Each command, with a body that it accepts.
const COMMANDS: [(&str, &str); 2] = [
    ("batch classic", r#"{"heaps":[1,2]}"#),
    ("cat move --threads 3", r#"{"rows":5,"cols":5,"strategy":"greedy"}"#),
];

fn start(args: &str) -> Child {
    let mut command = nimcat();
    command.args(args.split(' ')).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().unwrap()
}

fn assert_ends_quietly(mut child: Child, args: &str) {
    assert_eq!(wait_for_exit(&mut child), Some(0), "{args}");
    assert_eq!(std::io::read_to_string(child.stderr.take().unwrap()).unwrap(), "", "{args}");
}

#[test]
fn a_file_as_people_save_it_gives_the_replies_of_the_clean_file() {
    for (args, body) in COMMANDS {
        let clean = format!("{body}\n\nnonsense\n{body}\n");
        let expected = run(args, &clean);
        let replies = json_lines(&expected.1);
        assert_eq!((expected.0, replies.len(), &replies[1]["line"]), (Some(1), 3, &json!(3)), "{args}");
        assert_eq!(replies[0], replies[2], "{args}");

        let from_windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
        for saved in [
            from_windows.clone().into_bytes(),
            from_windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            from_windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            clean.replace('\n', "\r").into_bytes(),
            clean.replace('\n', " \t\n").into_bytes(),
            clean.trim_end().into(),
            format!("{clean}\n\u{1a}").into_bytes(),
        ] {
            assert_eq!(run(args, &saved), expected, "{args}: {saved:?}");
        }
    }
}

#[test]
fn json_in_another_layout_is_refused_with_advice() {
    for (args, body) in COMMANDS {
        for input in [format!("[\n{body},\n{body}\n]"), body.replace(',', ",\n")] {
            let (code, output, errors) = run(args, &input);
            assert_eq!((code, output.as_str()), (Some(1), ""), "{args}: {input}");
            assert!(errors.contains("jq -c"), "{args}: {errors}");
        }
    }
}

#[test]
fn the_limit_is_on_a_line_and_not_on_the_input() {
    for (args, body) in COMMANDS {
        let padded_lines = format!("{body}{}\n", " ".repeat(100_000)).repeat(400);
        let too_long = "x".repeat(33 << 20);
        let (code, output, _) = run(args, format!("{padded_lines}{too_long}\n{body}\n"));

        let replies = json_lines(&output);
        assert_eq!((code, replies.len()), (Some(1), 402), "{args}");
        assert_eq!((&replies[400]["code"], &replies[400]["line"]), (&json!("body_too_large"), &json!(401)));
        assert_eq!(replies[401], replies[0], "{args}");
    }
}

#[test]
fn a_program_that_writes_a_line_and_waits_gets_its_answer() {
    for (args, body) in COMMANDS {
        let mut child = start(args);
        let mut stdin = child.stdin.take().unwrap();
        let mut stdout = child.stdout.take().unwrap();
        for (text, is_good) in [
            ("{\"unfinished\":\n".to_owned(), false),
            (format!("{body}\n"), true),
            (format!("{body}\r\n\r\n"), true),
            (format!("{body}\n{{"), true),
            ("\n".to_owned(), false),
        ] {
            stdin.write_all(text.as_bytes()).unwrap();
            let reply;
            (reply, stdout) = first_line(stdout);
            assert_eq!(json_lines(&reply)[0]["code"].is_null(), is_good, "{args}: {text}");
        }
        drop(stdin);
        assert_eq!(wait_for_exit(&mut child), Some(1), "{args}");
    }
}

#[test]
fn a_closed_pipe_ends_a_command_quietly_while_its_input_stays_open() {
    for (args, body) in COMMANDS {
        let mut child = start(args);
        drop(child.stdout.take());
        // Another test may be starting a process, which holds the pipe open for a moment. So one line may not do.
        let mut stdin = child.stdin.take().unwrap();
        while writeln!(stdin, "{body}").is_ok() {
            std::thread::sleep(std::time::Duration::from_millis(100));
        }
        assert_ends_quietly(child, args);
    }
}

#[test]
fn a_closed_pipe_ends_a_long_output_quietly() {
    let contest_file = format!("200000\n{}", "1 1\n".repeat(200_000));
    for (args, input) in [
        ("judge classic", contest_file.as_str()),
        ("cat deal --count 4000000000", ""),
        ("cat match --cat random --catcher greedy --count 4000000000 --positions -", ""),
    ] {
        let mut child = start(args);
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let (line, stdout) = first_line(child.stdout.take().unwrap());
        assert_ne!(line, "", "{args}");
        drop(stdout);
        assert_ends_quietly(child, args);
    }
}

#[cfg(unix)]
#[test]
fn a_long_run_shows_its_progress_only_on_a_terminal() {
    use crate::pipes::{has_python, pipe, shell};

    if !has_python() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let slow_run = "(echo {}; until test -s out; do sleep 0.1; done; sleep 2; echo {}) \
                    | nimcat cat verdict > out; rm out";
    let on_terminal =
        format!("TERM=xterm python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])' sh -c '{slow_run}'");

    let (_, screen, _) = pipe(&mut shell(&on_terminal, folder.path()), b"");
    assert!(screen.contains("2 lines in "), "{screen}");
    assert_eq!(pipe(&mut shell(slow_run, folder.path()), b""), (Some(0), String::new(), String::new()));
}
