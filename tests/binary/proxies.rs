//! The server behind real nginx and Caddy. `cargo test --test binary -- --ignored` runs these.

use std::net::TcpListener;
use std::process::Command;

use nimcat::net::ConnectionConfig;
use serde_json::Value;
use tempfile::TempDir;

use crate::pipes::pipe;
use crate::server::{Server, eventually, post_head_expecting_continue, request};

const WALL: &str = r#"{"row":8,"col":7}"#;

/// Each set-up that `tests/proxies/run` knows, and the path under which it serves the API.
const PREFIXES: [(&str, &str); 3] = [("nginx", "/games"), ("caddy", "/games"), ("compose", "")];

/// Starts a server behind a proxy. Returns the proxy, the server, and the folder with the proxy's files.
fn proxied(kind: &str) -> (Server, Server, TempDir) {
    proxy_for(Server::start(&[]), kind)
}

fn proxy_for(server: Server, kind: &str) -> (Server, Server, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let mut command = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/proxies/run"));
    command.args([kind, &address.port().to_string(), &server.address]).arg(folder.path());
    let mut proxy = Server::of(command.spawn().unwrap(), &address.to_string());
    eventually(|| {
        assert_eq!(proxy.child.try_wait().unwrap(), None, "{kind} did not start");
        // Connecting is not proof enough. A process that another test is just starting may have inherited the listener
        // above, and holds it for a moment.
        request(&proxy.address, "GET", "/metrics", &[], b"").ok()
    });
    (proxy, server, folder)
}

#[test]
#[ignore = "needs nginx and caddy"]
fn a_game_is_played_and_followed_under_a_prefix() {
    for kind in ["nginx", "caddy"] {
        let (proxy, _server, _folder) = proxied(kind);
        let created = request(&proxy.address, "POST", "/games/cat/sessions", &[], br#"{"seed":1}"#).unwrap();
        let session = created.header("location");
        assert_eq!(session, format!("/games/cat/sessions/{}", created.json()["id"].as_str().unwrap()));
        let mut stream = proxy.follow(session);
        assert_eq!(proxy.post(&format!("{session}/walls"), WALL.as_bytes()).0, 200);
        assert_eq!(stream.event()["version"], 1, "{kind}");
    }
}

#[test]
#[ignore = "needs nginx and caddy"]
fn the_tag_of_a_compressed_reply_is_good_for_conditions() {
    for (kind, coding) in [("nginx", "gzip"), ("caddy", "gzip"), ("caddy", "zstd")] {
        let (proxy, server, _folder) = proxied(kind);
        let session = format!("/games{}", server.session(r#"{"seed":1}"#));
        let send = |method: &str, route: &str, condition: &[(&str, &str)], body: &str| {
            let headers = [&[("accept-encoding", coding)], condition].concat();
            request(&proxy.address, method, &format!("{session}{route}"), &headers, body.as_bytes()).unwrap()
        };
        let shown = send("GET", "", &[], "");
        let tag = shown.header("etag");
        assert_eq!(shown.header("content-encoding"), coding, "{kind}");
        assert_eq!(send("GET", "", &[("if-none-match", tag)], "").status, 304, "{kind} {tag}");
        assert_eq!(send("POST", "/walls", &[("if-match", tag)], WALL).status, 200, "{kind} {tag}");
        assert_eq!(send("POST", "/undo", &[("if-match", tag)], "").status, 412, "{kind} {tag}");
    }
}

#[test]
#[ignore = "needs nginx and caddy"]
fn batches_the_spec_and_the_page_are_compressed() {
    let batch = "{\"heaps\":[1]}\n".repeat(100);
    for kind in ["nginx", "caddy"] {
        let (proxy, _server, _folder) = proxied(kind);
        for (method, path, body) in [
            ("POST", "/games/nim/classic/batch", batch.as_str()),
            ("POST", "/games/cat/board.svg", ""),
            ("GET", "/games/openapi.yaml", ""),
            ("GET", "/games/", ""),
        ] {
            let reply =
                request(&proxy.address, method, path, &[("accept-encoding", "gzip")], body.as_bytes())
                    .unwrap();
            assert_eq!(reply.status, 200, "{kind} {path}");
            assert_eq!(reply.header("content-encoding"), "gzip", "{kind} {path}");
        }
    }
}

#[test]
#[ignore = "needs nginx and caddy"]
fn caddy_gives_up_an_idle_connection_before_the_server_does() {
    for kind in ["caddy", "compose"] {
        let (_proxy, _server, folder) = proxied(kind);
        let (_, config, _) = pipe(Command::new("caddy").arg("adapt").current_dir(folder.path()), b"");
        let (_, after) = config.split_once(r#""keep_alive":{"idle_timeout":"#).expect(&config);
        let nanos: u128 = after.split(['}', ',']).next().unwrap().parse().unwrap();
        assert!(nanos < ConnectionConfig::default().idle_timeout.as_nanos(), "{kind}");
    }
}

#[test]
#[ignore = "needs nginx and caddy"]
fn no_log_has_an_id_or_a_key() {
    for (kind, prefix) in PREFIXES {
        let (mut proxy, mut server, folder) = proxied(kind);
        let created = eventually(|| {
            let (status, text) = proxy.post(&format!("{prefix}/cat/sessions"), br#"{"seed":1,"keys":true}"#);
            (status == 201).then(|| text.parse::<Value>().unwrap())
        });
        let id = created["id"].as_str().unwrap();
        let key = created["keys"]["owner"].as_str().unwrap();
        let session = format!("{prefix}/cat/sessions/{id}");
        let restart = || {
            let headers = [("session-key", key), ("authorization", &format!("Bearer {key}"))];
            request(&proxy.address, "POST", &format!("{session}/restart"), &headers, b"").unwrap().status
        };

        // A proxy may log a request that succeeds, that its client leaves, that is malformed, or that has no route.
        assert_eq!(restart(), 200);
        drop(proxy.follow(&session));
        server.await_metric("nimcat_event_streams", 0.0);
        proxy.raw(&format!("GET {session} HTTP/1.1\r\nHost: a\r\nNo header\r\n\r\n")).rest();
        request(&proxy.address, "GET", "/favicon.ico", &[("referer", &session)], b"").unwrap();

        // It may also log a request that fails because the server is down.
        server.child.kill().unwrap();
        let (_, mut logs) = server.finish();
        assert!(restart() >= 502);
        proxy.terminate();

        for file in folder.path().read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            if file.extension().is_some_and(|extension| extension == "log") {
                logs += &std::fs::read_to_string(file).unwrap();
            }
        }
        assert!(!logs.contains(id), "{kind}: {logs}");
        assert!(!logs.contains(key), "{kind}: {logs}");
        if kind != "nginx" {
            // Caddy did log the failure, so its filter has been tested.
            assert!(logs.contains("http.log.error"), "{kind}: {logs}");
        }
    }
}

#[test]
#[ignore = "needs nginx and caddy"]
fn no_spelling_of_metrics_gets_through() {
    for (kind, prefix) in PREFIXES {
        let (proxy, _server, _folder) = proxied(kind);
        assert_eq!(proxy.get(&format!("{prefix}/healthz")).status, 200, "{kind}");
        for path in [
            "/metrics",
            "/metrics/",
            "/metrics//",
            "//metrics",
            "/metrics?a",
            "/%6detrics",
            "/nim/../metrics",
        ] {
            assert_eq!(proxy.get(&format!("{prefix}{path}")).status, 404, "{kind} {path}");
        }
    }
}

#[test]
#[ignore = "needs nginx and caddy"]
fn a_large_file_gets_through_and_a_body_too_large_gets_its_problem() {
    for kind in ["nginx", "caddy"] {
        let (proxy, _server, _folder) = proxied(kind);
        let file = format!("1 2000001 {}", "1 ".repeat(2_000_001));
        assert_eq!(proxy.post("/games/nim/classic/judge", file.as_bytes()), (200, "first\n".to_owned()));

        let body = vec![b' '; 40 << 20];
        let mut connection = proxy.raw(&post_head_expecting_continue("/games/nim/classic", body.len()));
        let reply = connection.reply_while_sending(&body);
        assert_eq!(reply.status, 413, "{kind}");
        assert_eq!(reply.json()["code"], "body_too_large", "{kind}");
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs nginx and caddy"]
fn clients_are_told_apart_with_no_flag_for_it() {
    use crate::greedy::{assert_another_can_play, open_all_streams};

    for (kind, prefix) in PREFIXES {
        for (max_connections, max_streams) in [("20", "1000"), ("1000", "20")] {
            let server = Server::start(&["--max-connections", max_connections, "--max-streams", max_streams]);
            let (proxy, _server, _folder) = proxy_for(server, kind);
            let held = open_all_streams(&proxy, prefix);
            assert!((15..=18).contains(&held.len()), "{kind}: {}", held.len());
            assert_another_can_play(&proxy, prefix);
        }
    }
}
