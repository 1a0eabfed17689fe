//! Whole requests, for the readers of JSON, queries and headers behind them. None may get a 500.
//!
//! An input is `METHOD PATH`, header lines, an empty line and the body. `ID` in the path stands for a live session.
#![no_main]

use std::sync::LazyLock;

use axum::body::Body;
use axum::http::Request;
use nimcat::http::{App, Config, SharedState, app};
use tokio::runtime::{Builder, Runtime};
use tower::ServiceExt;

static RUNTIME: LazyLock<Runtime> =
    LazyLock::new(|| Builder::new_current_thread().enable_time().build().unwrap());
static APP: LazyLock<App> = LazyLock::new(|| {
    let rate_limit = "1000000/s".parse().ok();
    let trusted_proxies = vec!["127.0.0.0/8".parse().unwrap()];
    app(&SharedState::new(Config { rate_limit, trusted_proxies, ..Config::default() }).unwrap())
});

fn read(bytes: &[u8], id: &str) -> Option<Request<Body>> {
    let end = bytes.windows(2).position(|pair| pair == b"\n\n")?;
    let mut lines = str::from_utf8(&bytes[..end]).ok()?.lines();
    let (method, path) = lines.next()?.split_once(' ')?;
    let request = Request::builder().method(method).uri(path.replace("ID", id));
    let headers = lines.filter_map(|line| line.split_once(": "));
    let request = headers.fold(request, |request, (name, value)| request.header(name, value));
    request.body(bytes[end + 2..].to_vec().into()).ok()
}

/// Gives the path of the session that the request created, if any.
async fn send(request: Request<Body>) -> Option<String> {
    // A long search finds nothing in a parser. It is called off, as when its client leaves.
    let answer = APP.clone().oneshot(request);
    let response = tokio::time::timeout(std::time::Duration::from_millis(20), answer).await.ok()?.unwrap();
    assert_ne!(response.status(), 500);
    Some(response.headers().get("location")?.to_str().unwrap().to_owned())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| RUNTIME.block_on(async {
    let create = Request::post("/cat/sessions").body(r#"{"seed":1,"rows":5,"cols":5}"#.into()).unwrap();
    let session = send(create).await.unwrap();
    let created = match read(bytes, session.rsplit('/').next().unwrap()) {
        Some(request) => send(request).await,
        None => None,
    };
    for path in created.into_iter().chain([session]) {
        send(Request::delete(path).body(Body::empty()).unwrap()).await;
    }
}));
