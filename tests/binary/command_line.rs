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
        assert!(help.contains(&format!("env: NIMCAT_{}", flag.to_uppercase().replace('-', "_"))), "{flag}");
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
fn port_fills_in_only_a_missing_port() {
    let from_port = Server::spawn(nimcat().env("PORT", "0").env("NIMCAT_LISTEN", "127.0.0.1"));
    assert_ne!(from_port.address, "127.0.0.1:8080");
    let port = from_port.address.rsplit(':').next().unwrap();
    assert!(nimcat().env("PORT", port).arg("health").status().unwrap().success());
    let explicit = Server::spawn(nimcat().env("PORT", port).args(["--listen", "127.0.0.1:0"]));
    assert_ne!(explicit.address, from_port.address);
}

#[test]
fn a_wrong_store_is_refused_without_its_password() {
    for url in [
        "redis://:hunter2@",
        "redis://hunter2:1#x@a",
        "rediss://:hunter2@a#insecure",
        "http://:hunter2@a",
        "hunter2",
    ] {
        let (code, message) = run(&["--listen", "127.0.0.1:0", "--store", url]);
        assert!(code == Some(1) && message.contains("--store") && !message.contains("hunter2"), "{message}");
    }
    assert!(!run(&["redis://:hunter2@a"]).1.contains("hunter2"));
    let help = nimcat().env("NIMCAT_STORE", "redis://:hunter2@a").arg("--help").output().unwrap().stdout;
    assert!(!String::from_utf8(help).unwrap().contains("hunter2"));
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
        let (code, message) =
            run(&["--listen", "127.0.0.1:0", "--store", &format!("redis://127.0.0.1:1/0{options}")]);
        assert!(code == Some(1) && message.contains(words) && !message.contains("hunter2"), "{message}");
    }
    for url in
        ["redis://store/0?protocol=resp3", "redis://store?", "redis+unix:///run/redis.sock?db=2&pass=a"]
    {
        assert!(url.parse::<nimcat::service::sessions::RedisAddress>().is_ok() || cfg!(not(unix)), "{url}");
    }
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
        let (code, message) = run(&["--listen", "127.0.0.1:0", "--store", store]);
        assert!(code == Some(1) && message.contains(words), "{message}");
    }
}

#[test]
fn the_manual_has_every_flag() {
    let manual = include_str!("../../docs/deployment.md");
    for flag in
        run(&["--help"]).1.lines().filter_map(|line| line.trim().strip_prefix("--")?.split(' ').next())
    {
        assert!(manual.contains(&format!("| `--{flag}` |")), "{flag}");
    }
}

#[test]
fn an_empty_variable_counts_as_unset() {
    let server = Server::start(&[]);
    let status =
        nimcat().env("NIMCAT_MAX_SESSIONS", "").args(["health", "--listen", &server.address]).status();
    assert!(status.unwrap().success());
}
