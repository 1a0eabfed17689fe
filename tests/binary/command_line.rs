//! The flags, their variables, and `nimcat health`.

use std::net::TcpListener;
use std::process::Command;

use nimcat::service::sessions::RedisAddress;

use crate::pipes::pipe;
use crate::server::{Server, nimcat};

/// The exit code of a command, and everything that it printed.
struct Finished {
    code: Option<i32>,
    text: String,
}

fn run(args: &[&str]) -> Finished {
    run_command(nimcat().args(args))
}

fn run_command(command: &mut Command) -> Finished {
    let (code, output, errors) = pipe(command, b"");
    Finished { code, text: output + &errors }
}

/// Asserts that the server refuses to start with `store`, with a message that has `words` and not the password.
#[track_caller]
fn assert_store_is_refused(store: &str, words: &str) {
    let Finished { code, text } = run(&["--listen", "127.0.0.1:0", "--store", store]);
    assert_eq!(code, Some(1), "{store}: {text}");
    assert!(text.contains(words), "{store}: {text}");
    assert!(!text.contains("hunter2"), "{store}: {text}");
}

/// Returns the names of the flags that the text of `--help` lists, without their dashes.
fn flags_in(help: &str) -> Vec<&str> {
    let flag_lines = help.lines().filter_map(|line| line.trim().strip_prefix("--"));
    let flags: Vec<&str> = flag_lines.filter_map(|line| line.split(' ').next()).collect();
    assert!(flags.contains(&"listen"), "{help}");
    flags
}

#[test]
fn help_gives_every_flag_a_variable() {
    let help = run(&["--help"]);
    assert_eq!(help.code, Some(0));
    assert!(help.text.contains("127.0.0.1:8080"));
    for flag in flags_in(&help.text) {
        let variable = format!("NIMCAT_{}", flag.to_uppercase().replace('-', "_"));
        assert!(help.text.contains(&format!("env: {variable}")), "{flag}");
    }
}

#[test]
fn the_manual_has_every_flag() {
    let manual = include_str!("../../docs/deployment.md");
    for flag in flags_in(&run(&["--help"]).text) {
        assert!(manual.contains(&format!("| `--{flag}` |")), "{flag}");
    }
}

#[test]
fn the_version_is_that_of_the_package() {
    assert_eq!(run(&["--version"]).text, format!("nimcat {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn a_wrong_flag_or_a_port_in_use_gives_a_clear_message() {
    let server = Server::start(&[]);
    let Finished { code, text } = run(&["--listen", &server.address]);
    assert_eq!(code, Some(1), "{text}");
    assert!(text.contains("already in use"), "{text}");
    assert!(text.contains("--listen"), "{text}");

    assert!(run(&["--listen", "http://localhost:80"]).text.contains("HOST:PORT"));
    assert!(run(&["--listen", "127.0.0.1:0", "--session-ttl", "0"]).text.contains("above 0"));
}

#[test]
fn the_health_command_succeeds_only_if_a_server_answers() {
    let server = Server::start(&[]);
    assert_eq!(run(&["health", "--listen", &server.address]).code, Some(0));

    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let silent_address = silent.local_addr().unwrap().to_string();
    assert_eq!(run(&["health", "--listen", &silent_address]).code, Some(1));
}

#[test]
fn the_variable_port_fills_in_only_a_missing_port() {
    let from_variable = Server::spawn(nimcat().env("PORT", "0").env("NIMCAT_LISTEN", "127.0.0.1"));
    assert_ne!(from_variable.address, "127.0.0.1:8080");

    let (_, port) = from_variable.address.rsplit_once(':').unwrap();
    assert_eq!(run_command(nimcat().env("PORT", port).arg("health")).code, Some(0));

    let from_flag = Server::spawn(nimcat().env("PORT", port).args(["--listen", "127.0.0.1:0"]));
    assert_ne!(from_flag.address, from_variable.address);
}

#[test]
fn an_empty_variable_counts_as_unset() {
    let server = Server::start(&[]);
    let health =
        run_command(nimcat().env("NIMCAT_MAX_SESSIONS", "").args(["health", "--listen", &server.address]));
    assert_eq!(health.code, Some(0), "{}", health.text);
}

#[test]
fn a_wrong_store_is_refused_without_its_password() {
    for store in [
        "redis://:hunter2@",
        "redis://hunter2:1#x@a",
        "rediss://:hunter2@a#insecure",
        "http://:hunter2@a",
        "hunter2",
    ] {
        assert_store_is_refused(store, "--store");
    }

    let without_flag = run(&["redis://:hunter2@a"]);
    assert_eq!(without_flag.code, Some(2));
    assert!(!without_flag.text.contains("hunter2"));

    let help = run_command(nimcat().env("NIMCAT_STORE", "redis://:hunter2@a").arg("--help"));
    assert!(help.text.contains("NIMCAT_STORE"));
    assert!(!help.text.contains("hunter2"));
}

#[test]
fn an_option_of_the_store_that_would_be_ignored_is_refused() {
    for (options, words) in [
        ("?ssl=true", "TLS"),
        ("?protocol=3&TLS=1", "TLS"),
        ("?db=2", "not understood"),
        ("?password=hunter2", "not understood"),
        ("#insecure", "not understood"),
    ] {
        assert_store_is_refused(&format!("redis://127.0.0.1:1/0{options}"), words);
    }

    assert!("redis://store?".parse::<RedisAddress>().is_ok());
    #[cfg(unix)]
    assert!("redis+unix:///run/redis.sock?db=2&pass=a".parse::<RedisAddress>().is_ok());
}

#[test]
fn a_sqlite_address_that_could_mean_two_files_is_refused() {
    for (store, words) in [
        ("sqlite:", "give a file"),
        ("sqlite::memory:", "give a file"),
        ("sqlite:///games.db", "no `//`"),
        ("sqlite:games.db?mode=rwc", "no options"),
        ("games.db", "sqlite:PATH"),
    ] {
        assert_store_is_refused(store, words);
    }
}
