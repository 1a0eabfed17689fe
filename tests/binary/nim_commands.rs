//! `nimcat judge` and `nimcat batch`.

use std::io::Read;
use std::process::Stdio;

use crate::pipes::pipe;
use crate::server::{Server, nimcat};

const CASES: &str = "3\n1\n21\n2\n4 4\n3\n1 1 0\n";
const LINES: &str = "{\"heaps\":[21]}\n\n{\"heaps\":[3,4]}\n";

fn run(args: &str, input: &str) -> (Option<i32>, String, String) {
    pipe(nimcat().args(args.split(' ')), input.as_bytes())
}

#[test]
fn the_commands_print_what_the_routes_answer() {
    let server = Server::start(&[]);
    let bad = format!("{LINES}nonsense\n{LINES}");
    for (args, path, input, code) in [
        ("judge misere", "misere/judge", CASES, 0),
        ("judge sum - --rule kayles --misere", "sum/judge?rule=kayles&misere=true", CASES, 0),
        ("batch classic", "classic/batch", LINES, 0),
        ("batch classic", "classic/batch", &bad, 1),
        (
            "batch sum --rule bash:4 --misere --after --limit 0 --numbers string",
            "sum/batch?rule=bash:4&misere=true&after=true&limit=0&numbers=string",
            LINES,
            0,
        ),
    ] {
        let ((exit, out, _), (status, reply)) =
            (run(args, input), server.post(&format!("/nim/{path}"), input.as_bytes()));
        assert_eq!((exit, status, out), (Some(code), 200, reply), "{args}");
    }
}

#[test]
fn a_refusal_names_its_cause() {
    for (args, input, words) in [
        ("judge classic", "2\n1\n5\n1\nx\n", "line 5: 'x' is not a digit"),
        ("judge wythoff", CASES, "Give `classic`"),
        ("batch chess", LINES, "`hackenbush`"),
        ("judge sum", CASES, "--rule bash:3"),
        ("judge classic --misere", CASES, "for the game `sum`"),
        ("batch classic --budget-ms 5", LINES, "for the game `sum`"),
        ("batch classic", "[\n{\"heaps\":[1]},\n{\"heaps\":[2]}\n]", "one body a line"),
        ("judge classic no-such-file", "", "cannot read no-such-file"),
    ] {
        let (code, out, errors) = run(args, input);
        assert!(code == Some(1) && out.is_empty() && errors.contains(words), "{args}: {errors}");
    }
}

#[test]
fn the_variables_of_a_server_do_not_concern_them() {
    let variables = [("PORT", "http"), ("NIMCAT_MAX_SESSIONS", "many")];
    let (code, out, _) = pipe(nimcat().args(["judge", "classic"]).envs(variables), b"1 1 1");
    assert_eq!((code, out.as_str()), (Some(0), "first\n"));
}

#[test]
fn a_closed_pipe_ends_them_quietly() {
    let folder = tempfile::tempdir().unwrap();
    for (command, input) in
        [("judge", format!("200000\n{}", "1 1\n".repeat(200_000))), ("batch", LINES.repeat(20_000))]
    {
        let file = folder.path().join(command);
        std::fs::write(&file, input).unwrap();
        let mut child = nimcat()
            .args([command, "classic"])
            .arg(file)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    }
}

/// The lines and the replies are each more than the sockets hold, and the client reads none until it has sent everything.
#[test]
fn a_batch_serves_a_client_that_sends_before_it_reads() {
    let (status, replies) = Server::start(&[])
        .post("/nim/classic/batch", (LINES.to_owned() + &" ".repeat(1000)).repeat(15_000).as_bytes());
    assert_eq!((status, replies.lines().count()), (200, 30_000));
}
