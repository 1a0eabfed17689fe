use nimcat::http::{Config, Origin};
use serde_json::json;

use crate::client::Client;

#[test]
fn any_origin_may_call_and_read_the_headers_that_matter() {
    let client = Client::new();
    let origin = ("origin", "https://game.example");
    let asked = [
        origin,
        ("access-control-request-method", "DELETE"),
        ("access-control-request-headers", "if-match,idempotency-key,authorization"),
    ];
    let preflight = client.send_with("OPTIONS", "/cat/sessions/any", &asked, json!({}));
    assert_eq!((preflight.status, preflight.header("access-control-allow-origin")), (200, "*"));
    assert_eq!(preflight.header("access-control-allow-headers"), "if-match,idempotency-key,authorization");
    assert!(preflight.header("access-control-allow-methods").contains("DELETE"));

    for path in ["/cat/sessions", "/nim/classic", "/nope"] {
        let reply = client.send_with("POST", path, &[origin], json!({}));
        assert_eq!(reply.header("access-control-allow-origin"), "*");
        assert_eq!(
            reply.header("access-control-expose-headers"),
            "etag,location,retry-after,www-authenticate,x-request-id"
        );
    }
    client.send("OPTIONS", "/nim", ()).problem(405, "method_not_allowed");
}

#[test]
fn a_list_of_origins_shuts_out_the_rest() {
    let client = Client::with(Config {
        cors_origins: vec![" HTTPS://Game.example:443/".parse().unwrap()],
        ..Config::default()
    });
    for (origin, allowed) in [("https://game.example", "https://game.example"), ("https://other.example", "")]
    {
        let reply = client.send_with("POST", "/cat/sessions", &[("origin", origin)], json!({}));
        assert_eq!(reply.header("access-control-allow-origin"), allowed);
    }
    for wrong in ["game.example", "https://game.example/play", "https://*.example", ""] {
        assert!(wrong.parse::<Origin>().is_err(), "{wrong}");
    }
}

/// The folder from which the page loads its files.
fn folder_of_files(client: &Client) -> String {
    let page = client.get("/").text;
    let script = page.split('"').find(|value| value.ends_with("/main.js")).unwrap();
    format!("/{}", script.trim_end_matches("main.js"))
}

#[test]
fn every_file_of_the_page_is_served_under_a_strict_policy() {
    let client = Client::new();
    let policy = client.get("/").says("<title>").header("content-security-policy").to_owned();
    assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe"));
    let served = folder_of_files(&client);
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src/web");
    let mut folders = vec![root.clone()];
    while let Some(folder) = folders.pop() {
        for entry in std::fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            let name = path.strip_prefix(&root).unwrap().to_str().unwrap();
            if name.ends_with(".js") || name.ends_with(".css") {
                assert_eq!(client.get(&format!("{served}{name}")).status, 200, "{name}");
            } else if path.is_dir() {
                folders.push(path);
            }
        }
    }
}

#[test]
fn a_browser_checks_the_page_and_keeps_its_files_which_no_other_release_serves() {
    let client = Client::new();
    let script = folder_of_files(&client) + "main.js";
    for (path, caching) in [("/", "no-cache"), (&script, "max-age=31536000, immutable")] {
        let first = client.get(path);
        assert_eq!(first.header("cache-control"), caching);
        let status_with =
            |tag: &str| client.send_with("GET", path, &[("if-none-match", tag)], json!({})).status;
        assert_eq!(status_with(first.header("etag")), 304);
        assert_eq!(status_with(&format!("W/{}", first.header("etag"))), 304);
        assert_eq!(status_with("\"0123456789abcdef\""), 200);
    }
    client.get("/web/0123456789abcdef/main.js").problem(404, "not_found");
}

#[test]
fn the_page_and_its_files_pass_the_rate_limit_and_spend_none_of_it() {
    let client = Client::with(Config { rate_limit: Some("1/min".parse().unwrap()), ..Config::default() });
    let script = folder_of_files(&client) + "main.js";
    let statuses = [&script, "/nim", "/nim", "/", &script].map(|path| client.get(path).status);
    assert_eq!(statuses, [200, 200, 429, 200, 200]);
}
