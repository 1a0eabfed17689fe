//! `nimcat judge`, `nimcat batch` and `nimcat values`.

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
        (
            "judge euclid --until-zero --words '-1,No way'",
            "euclid/judge?until_zero=true&words=-1,No+way",
            "3 4\n6 1\n0 0\n",
            0,
        ),
        (
            "judge sum --rule fraction:3 --per-case 1 --counted false --prefix case-hash",
            "sum/judge?rule=fraction:3&per_case=1&counted=false&prefix=case-hash",
            CONTEST_FILE,
            0,
        ),
        (
            "judge sum --rule subtraction:primes --explain",
            "sum/judge?rule=subtraction:primes&explain=true",
            CONTEST_FILE,
            0,
        ),
        ("batch graph --nodes", "graph/batch?nodes=true", r#"{"moves":[[[]]],"tokens":[0]}"#, 0),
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
        ("judge matrix --per-case 2", CONTEST_FILE, "--per-case does not fit"),
        ("judge fibonacci", "5\n8\n", "give --counted false or --until-zero."),
        ("values subtraction:primes --from 2000000 --count 1 --budget-ms 0", "", "Raise --budget-ms.\n"),
        (
            "judge euclid --until-zero",
            "3 4\n",
            "line 1: The file ends after 1 case, without the closing `0 0`",
        ),
        ("batch classic --nodes", BATCH, "for the game `graph`"),
        ("values grundy --from 3000000", "", "heaps go up to 2000000"),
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

/// Only curl loses line ends, so the shell needs no guard against that.
#[test]
fn a_file_of_one_number_needs_no_line_end() {
    assert_eq!(run("judge fibonacci --counted false", "13").1, "second\n");
}

#[test]
fn values_are_printed_beside_their_heaps_or_as_the_route_gives_them() {
    assert_eq!(run("values subtraction:primes --from 8 --count 3", "").1, "8\t4\n9\t0\n10\t0\n");
    assert_eq!(run("values nim", "").1.lines().count(), 100);

    let reply = Server::start(&[]).get("/nim/values?rule=kayles&from=5&count=3").text;
    assert!(reply.contains(r#""period":{"start":71"#), "{reply}");
    assert_eq!(run("values kayles --from 5 --count 3 --json", "").1, reply);
}

#[test]
fn the_commands_ignore_the_variables_of_a_server() {
    let variables = [("PORT", "http"), ("NIMCAT_MAX_SESSIONS", "many")];
    let (code, output, _) = pipe(nimcat().args(["judge", "classic"]).envs(variables), b"1 1 1");
    assert_eq!(code, Some(0));
    assert_eq!(output, "first\n");
}

/// The lines and the replies are each more than the sockets hold, and the client reads none until it has sent all.
#[test]
fn a_batch_serves_a_client_that_sends_before_it_reads() {
    let server = Server::start(&[]);
    let padded_batch = BATCH.to_owned() + &" ".repeat(1000);
    let (status, replies) = server.post("/nim/classic/batch", padded_batch.repeat(15_000).as_bytes());
    assert_eq!(status, 200);
    assert_eq!(replies.lines().count(), 30_000);
}
