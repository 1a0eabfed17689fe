//! `nimcat judge` and `nimcat batch`.

use crate::pipes::{pipe, run};
use crate::server::{Server, nimcat};

/// A contest file with three cases.
const CONTEST_FILE: &str = "3\n1\n21\n2\n4 4\n3\n1 1 0\n";
/// A batch with two positions and an empty line.
const BATCH: &str = "{\"heaps\":[21]}\n\n{\"heaps\":[3,4]}\n";

#[test]
fn the_commands_print_what_the_routes_answer() {
    let server = Server::start(&[]);
    let with_bad_line = format!("{BATCH}nonsense\n{BATCH}");
    for (args, path, input, expected_code) in [
        ("judge misere", "misere/judge", CONTEST_FILE, 0),
        ("judge sum - --rule kayles --misere", "sum/judge?rule=kayles&misere=true", CONTEST_FILE, 0),
        ("batch classic", "classic/batch", BATCH, 0),
        ("batch classic", "classic/batch", &with_bad_line, 1),
        (
            "batch sum --rule bash:4 --misere --after --limit 0 --numbers string",
            "sum/batch?rule=bash:4&misere=true&after=true&limit=0&numbers=string",
            BATCH,
            0,
        ),
    ] {
        let (code, output, _) = run(args, input);
        let (status, reply) = server.post(&format!("/nim/{path}"), input.as_bytes());
        assert_eq!(code, Some(expected_code), "{args}");
        assert_eq!(status, 200, "{args}");
        assert_eq!(output, reply, "{args}");
    }
}

#[test]
fn a_refusal_names_its_cause() {
    for (args, input, words) in [
        ("judge classic", "2\n1\n5\n1\nx\n", "line 5: 'x' is not a digit"),
        ("judge moore", CONTEST_FILE, "Give `classic`"),
        ("batch chess", BATCH, "`hackenbush`"),
        ("judge sum", CONTEST_FILE, "--rule bash:3"),
        ("judge classic --misere", CONTEST_FILE, "for the game `sum`"),
        ("batch classic --budget-ms 5", BATCH, "for the game `sum`"),
        ("batch classic", "[\n{\"heaps\":[1]},\n{\"heaps\":[2]}\n]", "one body per line"),
        ("judge classic no-such-file", "", "cannot read no-such-file"),
    ] {
        let (code, output, errors) = run(args, input);
        assert_eq!(code, Some(1), "{args}: {errors}");
        assert_eq!(output, "", "{args}");
        assert!(errors.contains(words), "{args}: {errors}");
    }
}

#[test]
fn the_commands_ignore_the_variables_of_a_server() {
    let variables = [("PORT", "http"), ("NIMCAT_MAX_SESSIONS", "many")];
    let (code, output, _) = pipe(nimcat().args(["judge", "classic"]).envs(variables), b"1 1 1");
    assert_eq!(code, Some(0));
    assert_eq!(output, "first\n");
}

/// The lines and the replies are each more than the sockets hold, and the client reads none until it has sent everything.
#[test]
fn a_batch_serves_a_client_that_sends_before_it_reads() {
    let server = Server::start(&[]);
    let padded_batch = BATCH.to_owned() + &" ".repeat(1000);
    let (status, replies) = server.post("/nim/classic/batch", padded_batch.repeat(15_000).as_bytes());
    assert_eq!(status, 200);
    assert_eq!(replies.lines().count(), 30_000);
}
