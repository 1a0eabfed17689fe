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

#[test]
fn every_file_of_the_page_is_served_under_a_strict_policy() {
    let client = Client::new();
    let policy = client.get("/").says("<title>").header("content-security-policy").to_owned();
    assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe"));
    for folder in ["", "cat/", "nim/"] {
        for file in std::fs::read_dir(format!("{}/src/web/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap() {
            let name = file.unwrap().file_name().into_string().unwrap();
            if name.ends_with(".js") || name.ends_with(".css") {
                assert_eq!(client.get(&format!("/web/{folder}{name}")).status, 200, "{name}");
            }
        }
    }
}
