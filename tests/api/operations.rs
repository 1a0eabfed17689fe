//! What operators rely on: rates, request ids and metrics.

use std::net::SocketAddr;
use std::time::Duration;

use axum::Router;
use axum::body::{Body, Bytes};
use axum::extract::ConnectInfo;
use axum::http::Request;
use axum::routing::get;
use futures_util::stream;
use nimcat::http::{Config, SharedState, middleware};
use serde_json::json;
use tower::ServiceExt;

use crate::client::{Client, Reply};

fn limited(trusted: &[&str]) -> Client {
    let trusted_proxies = trusted.iter().map(|network| network.parse().unwrap()).collect();
    Client::with(Config { rate_limit: Some("1/min".parse().unwrap()), trusted_proxies, ..Config::default() })
}

fn from(client: &Client, path: &str, address: &str, forwarded: &[&str]) -> Reply {
    let peer = ConnectInfo(SocketAddr::new(address.parse().unwrap(), 4711));
    let request = Request::get(path).extension(peer).header("origin", "https://example.com");
    let request = forwarded.iter().fold(request, |request, &list| request.header("x-forwarded-for", list));
    client.request(request.body(Body::empty()).unwrap())
}

#[test]
fn each_client_has_its_own_rate_and_probes_have_none() {
    let client = limited(&[]);
    assert_eq!(from(&client, "/nim", "192.0.2.1", &[]).status, 200);
    let refused = from(&client, "/nim", "::ffff:192.0.2.1", &["198.51.100.7"]);
    refused.problem(429, "rate_limited");
    assert!((2..=60).contains(&refused.header("retry-after").parse::<u32>().unwrap()));
    assert_eq!(refused.header("access-control-allow-origin"), "*");
    assert_eq!(from(&client, "/readyz", "192.0.2.1", &[]).status, 200);
    let others = ["192.0.2.2", "2001:db8::1", "2001:db8::2", "2001:db8:0:1::1"];
    assert_eq!(others.map(|address| from(&client, "/nim", address, &[]).status), [200, 200, 429, 200]);
}

#[test]
fn forwarded_addresses_count_only_as_far_as_trusted_proxies_gave_them() {
    let client = limited(&["10.0.0.0/8"]);
    for (peer, forwarded, status) in [
        ("10.0.0.1", &["192.0.2.1"][..], 200),
        ("10.0.0.1", &["192.0.2.2:4711"], 200),
        ("10.0.0.2", &["192.0.2.2, 10.0.0.1"], 429),
        ("10.0.0.1", &["198.51.100.7, 192.0.2.1"], 429),
        ("10.0.0.1", &["junk", "192.0.2.1"], 429),
        ("192.0.2.1", &["198.51.100.7"], 429),
        ("10.0.0.1", &[], 200),
        ("10.0.0.1", &["198.51.100.7, unknown"], 429),
    ] {
        assert_eq!(from(&client, "/nim", peer, forwarded).status, status, "{peer} {forwarded:?}");
    }
}

#[test]
fn by_default_only_a_proxy_on_the_same_machine_is_believed() {
    let client = Client::with(Config { rate_limit: Some("1/min".parse().unwrap()), ..Config::default() });
    let twice = |peer: &str, network: &str| {
        [1, 2].map(|host| from(&client, "/nim", peer, &[&format!("{network}.{host}")]).status)
    };
    assert_eq!(twice("127.0.0.1", "192.0.2"), [200, 200]);
    assert_eq!(twice("::1", "198.51.100"), [200, 200]);
    assert_eq!(twice("127.0.0.2", "203.0.113"), [200, 429]);
}

#[test]
fn a_request_keeps_a_plain_id_and_otherwise_gets_a_new_one() {
    let client = Client::new();
    let id = |given: &str| {
        client
            .send_with("GET", "/nope", &[("x-request-id", given)], json!({}))
            .header("x-request-id")
            .to_owned()
    };
    assert_eq!(id("edge-7:42"), "edge-7:42");
    let made = ["", "a b=c", &"x".repeat(65)].map(id);
    assert!(made.iter().all(|id| id.len() == 16) && made[0] != made[1], "{made:?}");
}

/// The clock is simulated.
#[test]
fn a_dripping_body_times_out_and_a_large_one_earns_its_time() {
    let client = Client::new();
    client.runtime.block_on(async { tokio::time::pause() });
    let upload = |pieces: usize, size: usize, pause_ms: u64| {
        let body = stream::unfold(0, move |sent| async move {
            tokio::time::sleep(Duration::from_millis(pause_ms)).await;
            let piece = if sent == 0 { "1 1 5".to_owned() } else { " ".repeat(size) };
            (sent < pieces).then_some((Ok::<_, std::io::Error>(Bytes::from(piece)), sent + 1))
        });
        client.send("POST", "/nim/classic/judge", Body::from_stream(body))
    };
    assert_eq!(upload(20, 1, 1000).text, "first\n");
    upload(40, 1, 1000).problem(408, "body_timeout");
    assert_eq!(upload(40, 1 << 20, 1000).text, "first\n");
    upload(2, 40 << 20, 31_000).problem(408, "body_timeout");
}

#[test]
fn the_metrics_follow_requests_sessions_and_searches() {
    let client = Client::new();
    let sessions = [client.session(json!({})), client.session(json!({}))];
    client.get(&format!("{}/hint", sessions[0])).ok();
    client.send("DELETE", &sessions[1], ());
    client.send("BREW", "/no/such/route", ());
    let metrics = client.get("/metrics");
    for line in [
        r#"nimcat_http_requests_total{method="POST",route="/cat/sessions",status="201"} 2"#,
        r#"nimcat_http_requests_total{method="(other)",route="(none)",status="404"} 1"#,
        r#"nimcat_http_request_duration_seconds_count{method="GET",route="/cat/sessions/{id}/hint"} 1"#,
        r#"nimcat_problems_total{code="not_found"} 1"#,
        "nimcat_sessions 1",
        "nimcat_store_up 1",
        "nimcat_solver_queued 0",
        "nimcat_solver_run_seconds_count 1",
    ] {
        metrics.says(&format!("\n{line}\n"));
    }
}

#[test]
fn the_metrics_are_closed_to_pages_and_to_a_path_that_a_proxy_may_not_hide() {
    for cors_origins in [vec![], vec!["https://example.com".parse().unwrap()]] {
        let client = Client::with(Config { cors_origins, ..Config::default() });
        let is_readable = |path: &str| {
            from(&client, path, "192.0.2.1", &[]).headers.contains_key("access-control-allow-origin")
        };
        assert_eq!(["/healthz", "/metrics", "/metrics/"].map(is_readable), [true, false, false]);
    }
    for path in ["//metrics", "///metrics/", "//metrics?a"] {
        Client::new().get(path).problem(404, "not_found");
    }
}

#[tokio::test]
async fn a_panic_becomes_a_problem() {
    async fn broken() {
        panic!("on purpose")
    }
    let state = SharedState::new(Config::default()).unwrap();
    let router = middleware::wrap(Router::new().route("/", get(broken)), &state).with_state(state);
    let response = router.oneshot(Request::new(Body::empty())).await.unwrap();
    assert_eq!(response.status(), 500);
    assert_eq!(response.headers()["content-type"], "application/problem+json");
    assert!(response.headers().contains_key("x-request-id"));
}
