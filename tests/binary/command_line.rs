use crate::server::{Server, nimcat};

fn run(args: &[&str]) -> (Option<i32>, String) {
    let output = nimcat().args(args).output().unwrap();
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn help_gives_every_flag_a_variable() {
    let (code, help) = run(&["--help"]);
    assert_eq!(code, Some(0));
    assert!(help.contains("127.0.0.1:8080"));
    let flags: Vec<&str> =
        help.lines().filter_map(|line| line.trim().strip_prefix("--")?.split(' ').next()).collect();
    assert!(flags.contains(&"listen"));
    for flag in flags {
        assert!(help.contains(&format!("NIMCAT_{}=", flag.to_uppercase().replace('-', "_"))), "{flag}");
    }
    assert_eq!(run(&["--version"]).1, format!("nimcat {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn a_wrong_flag_or_a_port_in_use_gives_a_clear_message() {
    let server = Server::start(&[]);
    let (code, message) = run(&["--listen", &server.address]);
    assert!(
        code == Some(1) && message.contains("already in use") && message.contains("--listen"),
        "{message}"
    );
    assert!(run(&["--listen", "http://localhost:80"]).1.contains("HOST:PORT"));
    assert!(run(&["--session-ttl", "0"]).1.contains("above 0"));
}

#[test]
fn the_health_command_follows_the_server() {
    let server = Server::start(&[]);
    assert_eq!(run(&["health", "--listen", &server.address]).0, Some(0));
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    assert_eq!(run(&["health", "--listen", &silent.local_addr().unwrap().to_string()]).0, Some(1));
}

#[test]
fn requests_are_logged_by_route_and_never_by_session_id() {
    let server = Server::start(&["--max-sessions", "1"]);
    let session: serde_json::Value = serde_json::from_str(&server.post("/cat/sessions", b"").1).unwrap();
    let id = session["id"].as_str().unwrap();
    server.post(&format!("/cat/sessions/{id}/undo"), b"");
    server.post(&format!("/cat/sessions/{id}/nope"), b"");
    server.post("/cat/sessions", b"");
    for expected in [
        "route=/cat/sessions status=201",
        "route=/cat/sessions/{id}/undo status=409",
        "status=404",
        "status=503",
    ] {
        let line = server.next_log();
        assert!(line.contains(expected) && !line.contains(id), "{line}");
    }
}

#[test]
fn an_empty_variable_counts_as_unset() {
    let server = Server::start(&[]);
    let status =
        nimcat().env("NIMCAT_MAX_SESSIONS", "").args(["health", "--listen", &server.address]).status();
    assert!(status.unwrap().success());
}
